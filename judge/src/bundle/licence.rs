//! The notice that goes out with someone else's code.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use cargo_metadata::Package;
use judge_core::util::text::show;

use super::crates::Crate;

/// These licences ask for no copy of their text, which would only use up the size limit.
const NO_CONDITIONS: [&str; 4] = ["CC0-1.0", "Unlicense", "0BSD", "MIT-0"];

/// The heading or first sentence of each of them, for a crate that gives only a licence file.
const OPENINGS: [(&str, &str); 3] = [
    ("CC0 1.0 Universal", "CC0-1.0"),
    ("This is free and unencumbered software released into the public domain", "Unlicense"),
    ("MIT No Attribution", "MIT-0"),
];

/// A comment that credits an inlined crate, or nothing for a local one with no licence file.
pub fn notice(krate: &Crate) -> Result<String> {
    let Some(package) = &krate.package else { return Ok(String::new()) };
    let files = licence_files(&krate.folder, package);
    if files.is_empty() && package.source.is_none() {
        return Ok(String::new());
    }
    let licence = match (&package.license, &files[..]) {
        (Some(licence), _) => licence,
        (None, []) => "not stated",
        (None, [file]) => recognise(&read(file)?).unwrap_or("below"),
        (None, _) => "below",
    };
    let mut text = format!("Includes {} {} (licence: {licence})\n", package.name, package.version);
    text.extend(package.repository.iter().map(|address| format!("{address}\n")));
    for file in required(licence, files) {
        text += &format!("\n{}\n", read(&file)?.trim());
    }
    let lines = text.lines().map(|line| format!("\n// {line}").trim_end().to_owned());
    Ok(lines.collect::<String>() + "\n")
}

fn read(file: &Path) -> Result<String> {
    let bytes = fs::read(file).with_context(|| format!("cannot read {}", show(file)))?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

/// The name of a licence that sets no conditions, if `text` opens as one does.
fn recognise(text: &str) -> Option<&'static str> {
    let opening = text.split_whitespace().take(20).collect::<Vec<_>>().join(" ");
    OPENINGS.iter().find(|(words, _)| opening.contains(words)).map(|&(_, name)| name)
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

fn licence_files(folder: &Path, package: &Package) -> Vec<PathBuf> {
    let beside = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let mut files: Vec<_> = beside
        .filter(|file| is_named(file, &["LICENSE", "LICENCE", "COPYING", "NOTICE"]))
        .collect();
    files.extend(package.license_file.iter().map(|file| folder.join(file)));
    files.retain(|file| file.is_file());
    files.sort();
    files.dedup();
    files
}

fn is_named(file: &Path, starts: &[&str]) -> bool {
    let name = file.file_name().unwrap_or_default().to_string_lossy().to_uppercase();
    starts.iter().any(|start| name.starts_with(start))
}
