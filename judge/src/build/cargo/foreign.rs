//! Makes a package of our own from the sources of somebody else's, which stays unchanged.
//!
//! Cargo refuses to build a package where it lies if that is inside the user's workspace, and would
//! write a lock file beside it.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use toml::{Table, Value, toml};

use crate::util::files;
use crate::util::normalize::read_text;
use crate::util::text::show;

/// Writes a `manifest` like the one in `folder`, whose only binary is `source` under a new `name`.
/// Returns the name of the package.
pub fn write(manifest: &Path, name: &str, source: &Path, folder: &Path) -> Result<String> {
    let original = folder.join("Cargo.toml");
    let mut table: Table = read_text(&original)?.parse().with_context(|| show(&original))?;
    let package = table.get("package").and_then(|package| package.get("name")?.as_str());
    let package = package.with_context(|| format!("{} names no package", show(&original)))?;
    let package = package.to_owned();

    for unused in ["example", "test", "bench"] {
        table.remove(unused);
    }
    let path =
        source.to_str().with_context(|| format!("{} is not named in UTF-8", show(source)))?;
    table.extend(toml! {
        bin = [{ name = name, path = path }]
        workspace = {}
    });
    if let Some(keys) = table.get_mut("package").and_then(Value::as_table_mut) {
        keys.remove("default-run");
    }
    // Cargo finds these two by looking beside the manifest.
    for (section, key, usual) in [("lib", "path", "src/lib.rs"), ("package", "build", "build.rs")] {
        if folder.join(usual).is_file()
            && let Value::Table(keys) = table.entry(section).or_insert(Table::new().into())
        {
            keys.entry(key).or_insert(usual.into());
        }
    }
    anchor_paths(&mut table, folder);

    files::write(manifest, table.to_string().as_bytes(), true)?;
    if let Ok(lock) = fs::read(folder.join("Cargo.lock")) {
        files::write(&manifest.with_extension("lock"), &lock[..], true)?;
    }
    Ok(package)
}

/// Makes absolute the paths of the library, the build script and the dependencies.
fn anchor_paths(table: &mut Table, folder: &Path) {
    for (key, value) in table.iter_mut() {
        match value {
            Value::Table(inner) => anchor_paths(inner, folder),
            Value::String(path) if key == "path" || key == "build" => {
                *path = folder.join(&path).to_string_lossy().into_owned();
            }
            _ => {}
        }
    }
}
