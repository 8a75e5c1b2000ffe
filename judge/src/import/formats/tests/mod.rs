//! Packages, from their files to what we would store.

mod kattis;
mod polygon;

use judge_core::util::files;

use super::Package;
use super::archive::Archive;

/// Reads a folder that holds these files.
fn read(contents: &[(&str, &str)]) -> Package {
    let folder = tempfile::tempdir().unwrap();
    for (path, text) in contents {
        let path = folder.path().join(path);
        files::create_folder(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }
    let mut archive = Archive::open(folder.path()).unwrap().unwrap();
    super::read(&mut archive).unwrap().expect("it is a package")
}

/// Its `problem.toml`.
fn settings(package: &Package) -> toml::Table {
    let names: Vec<String> = package.cases.iter().map(|case| case.name.clone()).collect();
    package.config(&names).entries()
}

/// Its settings have these values, and may have others.
#[track_caller]
fn assert_sets(package: &Package, expected: &str) {
    let found = settings(package);
    for (key, value) in expected.parse::<toml::Table>().unwrap() {
        assert_eq!(found.get(&key), Some(&value), "{key} in {found}");
    }
}

fn files_in<'a>(package: &'a Package, folder: &str) -> Vec<&'a str> {
    package.files.keys().filter_map(|path| path.strip_prefix(folder)).collect()
}
