//! The crates that a contestant's Cargo packages offer to their solutions.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use judge_core::util::decode::read_text;
use toml::{Table, Value};

#[derive(Clone)]
pub enum Crate {
    /// The folder of one of the contestant's own.
    Library(PathBuf),
    /// What a manifest says of any other.
    Published(Value),
}

/// Adds the library in this folder, and what its package depends on.
pub fn read(folder: &Path, crates: &mut BTreeMap<String, Crate>) {
    let manifest = read_text(&folder.join("Cargo.toml")).unwrap_or_default();
    let manifest: Table = manifest.parse().unwrap_or_default();
    for (name, value) in
        manifest.get("dependencies").and_then(Value::as_table).into_iter().flatten()
    {
        let path = value.get("path").and_then(Value::as_str);
        match path.and_then(|path| folder.join(path).canonicalize().ok()) {
            Some(library) => crates.insert(name.clone(), Crate::Library(library)),
            None if crates.contains_key(name) => continue,
            None => crates.insert(name.clone(), Crate::Published(value.clone())),
        };
    }
    let name = manifest.get("package").and_then(|package| package.get("name")?.as_str());
    if let Some(name) = name.filter(|_| folder.join("src").join("lib.rs").is_file()) {
        crates.insert(name.to_owned(), Crate::Library(folder.to_owned()));
    }
}
