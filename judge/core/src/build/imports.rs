//! The modules beside a script that it imports, which are as much the program as it is.

use std::path::{Path, PathBuf};

use crate::util::decode::read_text;

/// These scripts, and every neighbour that an `import` line in them names, however indirectly.
pub fn with_imports(scripts: &[PathBuf]) -> Vec<PathBuf> {
    let mut found = scripts.to_vec();
    let mut next = 0;
    while let Some(script) = found.get(next) {
        for module in imported_by(script) {
            if !found.contains(&module) {
                found.push(module);
            }
        }
        next += 1;
    }
    found
}

fn imported_by(script: &Path) -> Vec<PathBuf> {
    let text = read_text(script).unwrap_or_default();
    let is_import =
        |line: &&str| ["import ", "from "].iter().any(|start| line.trim().starts_with(start));
    let names = text.lines().filter(is_import).flat_map(|line| line.split([' ', ',', ';']));
    let paths = names.map(|name| script.with_file_name(name.replace('.', "/") + ".py"));
    paths.filter(|path| path.is_file()).collect()
}
