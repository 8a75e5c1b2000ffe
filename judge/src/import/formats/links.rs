//! Symbolic links in a zip, which packages use to put one case in several groups.

use std::collections::{BTreeMap, HashMap};
use std::io::{Read, Seek};

use anyhow::{Result, ensure};
use zip::ZipArchive;

use super::paths::{join, parent, simplify};

/// A longer chain of links is taken for a loop.
const MOST_LINKS: usize = 8;

/// Makes each link among a zip's `paths` stand for what it leads to, if that is in the zip too.
/// Returns the entry that each path now has.
pub fn follow(
    zip: &mut ZipArchive<impl Read + Seek>,
    paths: &mut Vec<String>,
    most_files: usize,
) -> Result<Vec<usize>> {
    let mut entries: Vec<usize> = (0..zip.len()).collect();
    let mut targets = HashMap::new();
    for (at, path) in paths.iter().enumerate() {
        let mut target = String::new();
        if zip.by_index_raw(at).is_ok_and(|entry| entry.is_symlink())
            && zip
                .by_index(at)
                .is_ok_and(|link| link.take(4096).read_to_string(&mut target).is_ok())
            && !target.starts_with('/')
        {
            targets.extend(simplify(&join(parent(path), &target)).map(|target| (at, target)));
        }
    }
    for _ in 0..MOST_LINKS {
        if !entries.iter().any(|entry| targets.contains_key(entry)) {
            break;
        }
        let listed: BTreeMap<_, _> = paths.drain(..).zip(entries.drain(..)).collect();
        for (path, &entry) in &listed {
            let found = targets.get(&entry).map(|target| at_or_below(&listed, target));
            for (rest, entry) in
                found.filter(|found| !found.is_empty()).unwrap_or(vec![("", entry)])
            {
                paths.push(format!("{path}{rest}"));
                entries.push(entry);
            }
            ensure!(entries.len() <= most_files, "its links lead to over {most_files} files");
        }
    }
    Ok(entries)
}

/// The entry of a file, or those below a folder, each with the rest of its path.
fn at_or_below<'a>(listed: &'a BTreeMap<String, usize>, path: &str) -> Vec<(&'a str, usize)> {
    let later = listed.range(path.to_owned()..);
    let alike = later.map_while(|(other, &entry)| Some((other.strip_prefix(path)?, entry)));
    alike.filter(|(rest, _)| rest.is_empty() || rest.starts_with('/')).collect()
}
