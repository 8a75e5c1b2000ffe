//! The notice that goes out with someone else's code.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};

use super::crates::Crate;
use crate::util::text::show;

/// These licences ask for no copy of their text, which would only use up the size limit.
const NO_CONDITIONS: [&str; 4] = ["CC0-1.0", "Unlicense", "0BSD", "MIT-0"];

/// A comment that credits an inlined crate, or nothing for a local one with no licence file.
pub fn notice(krate: &Crate) -> Result<String> {
    let package = &krate.package;
    let files = licence_files(krate);
    if files.is_empty() && package.source.is_none() {
        return Ok(String::new());
    }
    let licence =
        package.license.as_deref().unwrap_or(if files.is_empty() { "not stated" } else { "below" });
    let mut text = format!("Includes {} {} (licence: {licence})\n", package.name, package.version);
    text.extend(package.repository.iter().map(|address| format!("{address}\n")));
    for file in required(licence, files) {
        let bytes = fs::read(&file).with_context(|| format!("cannot read {}", show(&file)))?;
        text += &format!("\n{}\n", String::from_utf8_lossy(&bytes).trim());
    }
    Ok(text.lines().map(|line| format!("\n// {line}").trim_end().to_owned()).collect::<String>()
        + "\n")
}

/// Of a choice of licences, the shortest will do.
fn required(licence: &str, files: Vec<PathBuf>) -> Vec<PathBuf> {
    let (notices, mut licences): (Vec<_>, Vec<_>) =
        files.into_iter().partition(|file| is_named(file, &["NOTICE"]));
    let choices: Vec<_> =
        licence.split(" OR ").flat_map(|choice| choice.split('/')).map(str::trim).collect();
    let is_choice = !licence.contains(" AND ");
    if is_choice && choices.iter().any(|choice| NO_CONDITIONS.contains(choice)) {
        licences.clear();
    } else if is_choice && choices.len() > 1 {
        licences.sort_by_key(|file| file.metadata().map_or(0, |metadata| metadata.len()));
        licences.truncate(1);
    }
    [licences, notices].concat()
}

fn licence_files(krate: &Crate) -> Vec<PathBuf> {
    let beside =
        fs::read_dir(&krate.folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let mut files: Vec<_> = beside
        .filter(|file| is_named(file, &["LICENSE", "LICENCE", "COPYING", "NOTICE"]))
        .collect();
    files.extend(krate.package.license_file.iter().map(|file| krate.folder.join(file)));
    files.retain(|file| file.is_file());
    files.sort();
    files.dedup();
    files
}

fn is_named(file: &std::path::Path, starts: &[&str]) -> bool {
    let name = file.file_name().unwrap_or_default().to_string_lossy().to_uppercase();
    starts.iter().any(|start| name.starts_with(start))
}
