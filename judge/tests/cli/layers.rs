//! The architecture that docs/architecture.md describes.

use std::fs;
use std::path::{Path, PathBuf};

use crate::fixture::shipped;

/// Each module of `lib.rs` and its depth: a comment there begins each layer.
fn layers() -> Vec<(String, usize)> {
    let mut depth = 0;
    let root = fs::read_to_string(shipped("judge/src/lib.rs")).unwrap();
    let module = |line: &str| {
        depth += usize::from(line.starts_with("// "));
        Some((line.strip_prefix("mod ")?.strip_suffix(';')?.to_owned(), depth))
    };
    root.lines().filter_map(module).collect()
}

fn sources(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| sources(&entry.unwrap().path())).collect(),
        Err(_) => vec![path.with_extension("rs")],
    }
}

#[test]
fn imports_never_point_up() {
    let layers = layers();
    assert!(layers.len() > 20);
    for (module, depth) in &layers {
        let folder = shipped("judge/src").join(module);
        for path in sources(&folder).into_iter().filter(|path| path.exists()) {
            let source = fs::read_to_string(&path).unwrap();
            for path_text in source.split("crate::").skip(1) {
                let group = path_text.strip_prefix('{').and_then(|group| group.split_once('}'));
                for name in group.map_or(vec![path_text], |(names, _)| names.split(',').collect()) {
                    let name = name.trim().split(|c: char| !c.is_alphanumeric()).next().unwrap();
                    let is_above = layers.iter().any(|(other, at)| other == name && at < depth);
                    assert!(!is_above, "{} imports {name}", path.display());
                }
            }
        }
    }
}
