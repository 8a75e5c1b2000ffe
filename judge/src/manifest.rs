//! The little that we need from the root `Cargo.toml`, read without the cost of asking cargo.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use toml::{Table, Value};

use crate::text::{self, show};

pub struct Manifest {
    root: PathBuf,
    table: Table,
}

impl Manifest {
    pub fn read(root: &Path) -> Result<Option<Self>> {
        let path = root.join("Cargo.toml");
        if !path.exists() {
            return Ok(None);
        }
        let table = text::read(&path)?.parse().with_context(|| show(&path))?;
        Ok(Some(Self { root: root.to_owned(), table }))
    }

    pub fn package(&self) -> Option<&str> {
        self.get(&["package", "name"])?.as_str()
    }

    pub fn edition(&self) -> Option<&str> {
        let own = self.get(&["package", "edition"])?.as_str();
        own.or_else(|| self.get(&["workspace", "package", "edition"])?.as_str())
    }

    /// The source of a binary declared with a path of its own.
    pub fn binary(&self, name: &str) -> Option<PathBuf> {
        let mut binaries = self.get(&["bin"])?.as_array()?.iter();
        let binary =
            binaries.find(|binary| binary.get("name").and_then(Value::as_str) == Some(name))?;
        Some(self.root.join(binary.get("path")?.as_str()?))
    }

    /// The folders of the package's path dependencies.
    pub fn libraries(&self) -> Vec<PathBuf> {
        let dependencies = self.portable(self.get(&["dependencies"]));
        dependencies
            .values()
            .filter_map(|entry| Some(entry.get("path")?.as_str()?.into()))
            .collect()
    }

    /// The tables that let a package elsewhere use this one's library and dependencies, and share
    /// their compiled files.
    pub fn shared_tables(&self) -> Table {
        let mut dependencies = self.portable(self.get(&["dependencies"]));
        let has_library = self.get(&["lib"]).is_some() || self.root.join("src/lib.rs").exists();
        if let Some(package) = self.package().filter(|_| has_library) {
            dependencies.insert(package.into(), one("path", &*self.root.to_string_lossy()));
        }
        let targets = self.each("target").map(|(platform, tables)| {
            (platform.clone(), one("dependencies", self.portable(tables.get("dependencies"))))
        });
        let patches = (self.each("patch"))
            .map(|(source, crates)| (source.clone(), self.portable(Some(crates)).into()));
        let release = self.each("profile").filter(|(name, _)| *name == "release");
        Table::from_iter([
            ("dependencies".into(), dependencies.into()),
            ("target".into(), Table::from_iter(targets).into()),
            ("patch".into(), Table::from_iter(patches).into()),
            (
                "profile".into(),
                release.map(|(k, v)| (k.clone(), v.clone())).collect::<Table>().into(),
            ),
        ])
    }

    /// Dependencies as they read from another folder: paths absolute, and nothing inherited.
    fn portable(&self, dependencies: Option<&Value>) -> Table {
        let mut dependencies = dependencies.and_then(Value::as_table).cloned().unwrap_or_default();
        for (name, entry) in &mut dependencies {
            let Some(entry) = entry.as_table_mut() else { continue };
            if let Some(inherited) = self.get(&["workspace", "dependencies", name])
                && entry.remove("workspace").is_some()
            {
                inherit(entry, inherited);
            }
            if let Some(Value::String(path)) = entry.get_mut("path") {
                *path = self.root.join(&path).to_string_lossy().into_owned();
            }
        }
        dependencies
    }

    fn get(&self, keys: &[&str]) -> Option<&Value> {
        keys[1..].iter().try_fold(self.table.get(keys[0])?, |value, key| value.get(key))
    }

    fn each(&self, key: &str) -> impl Iterator<Item = (&String, &Value)> {
        self.get(&[key]).and_then(Value::as_table).into_iter().flatten()
    }
}

fn inherit(entry: &mut Table, inherited: &Value) {
    let Some(inherited) = inherited.as_table() else {
        entry.insert("version".into(), inherited.clone());
        return;
    };
    for (key, value) in inherited {
        match (entry.get_mut(key), value) {
            (Some(Value::Array(own)), Value::Array(more)) => own.extend(more.iter().cloned()),
            _ => drop(entry.insert(key.clone(), value.clone())),
        }
    }
}

fn one(key: &str, value: impl Into<Value>) -> Value {
    Table::from_iter([(key.to_owned(), value.into())]).into()
}
