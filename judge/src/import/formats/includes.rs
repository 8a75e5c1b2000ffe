//! Gathers a source with the headers that it includes, from a package that keeps them apart.

use anyhow::{Context, Result};
use judge_core::util::text::escape;

use super::paths::{join, parent, simplify};
use super::tree::{Files, Tree};

/// The file `source` of the folder `base`, and its headers, laid out so that they compile with
/// their own folder as the include path. `search` is the include path within the package.
pub fn gather(tree: &mut Tree, base: &str, source: &str, search: &[&str]) -> Result<Files> {
    let path = join(base, source);
    let bytes = (tree.bytes(&path)?)
        .with_context(|| format!("the package names {}, but lacks it", escape(&path)))?;
    let mut program = Files::new();
    let mut pending = vec![(base, source.to_owned(), bytes)];
    while let Some((folder, path, bytes)) = pending.pop() {
        let names = included(&bytes);
        program.insert(path.clone(), bytes);
        for name in names {
            let beside = (folder, join(parent(&path), &name));
            let elsewhere = search.iter().map(|&folder| (folder, name.clone()));
            for (folder, header) in [beside].into_iter().chain(elsewhere) {
                let Some(header) = simplify(&header) else { continue };
                if program.contains_key(&header) {
                    break;
                }
                if let Some(bytes) = tree.bytes(&join(folder, &header))? {
                    pending.push((folder, header, bytes));
                    break;
                }
            }
        }
    }
    Ok(program)
}

fn included(source: &[u8]) -> Vec<String> {
    let name = |line: &str| {
        let directive = line.trim_start_matches(['\u{feff}', ' ', '\t']).strip_prefix('#')?;
        let quoted = directive.trim_start().strip_prefix("include")?.trim_start();
        let name = quoted.strip_prefix(['"', '<'])?.split(['"', '>']).next()?;
        (!name.contains(['\\', ':'])).then(|| name.to_owned())
    };
    String::from_utf8_lossy(source).lines().filter_map(name).collect()
}
