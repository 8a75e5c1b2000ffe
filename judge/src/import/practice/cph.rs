//! CPH keeps a message for each source file beside it, as `.cph/.NAME_HASH.prob`.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};

use super::{Practice, PracticeReader};
use crate::import::companion::Message;
use crate::problem::site::origin::Origin;
use crate::util::text::show;

/// Adds the problems that CPH keeps for this folder to those found.
pub fn read(folder: &Path, reader: &mut PracticeReader) -> Result<()> {
    let is_hidden_folder = folder.file_name().is_some_and(|name| name == ".cph");
    let saved = if is_hidden_folder { folder.to_owned() } else { folder.join(".cph") };
    if !saved.is_dir() {
        return Ok(());
    }
    let mut files = Vec::new();
    for entry in fs::read_dir(&saved).with_context(|| format!("cannot read {}", show(&saved)))? {
        files.push(entry?.path());
    }
    files.retain(|file| file.extension().is_some_and(|extension| extension == "prob"));
    files.sort();
    for file in files {
        let problem = problem(&file, reader);
        reader.found.push(problem);
    }
    Ok(())
}

fn problem(file: &Path, reader: &PracticeReader) -> Result<Practice> {
    let message = Message::read(file)?;
    // The path in the message is that of the machine which saved it, so go by the file's name.
    let stem = file.file_stem().unwrap_or_default().to_string_lossy();
    let source = stem.rsplit_once('_').map_or(&*stem, |(name, _)| name).trim_start_matches('.');
    let origin = Origin::of(reader.sites, message.url(), message.title());
    let mut config = message.config(reader.sites);
    if origin.is_none() {
        config.url = None;
    }
    let own_name = source.rsplit_once('.').map_or(source, |(stem, _)| stem);
    Ok(Practice {
        origin: file.to_owned(),
        wish: origin.map_or(own_name.to_owned(), |origin| origin.name),
        cases: message.samples(&reader.spare_folder()?)?,
        solution: file
            .ancestors()
            .nth(2)
            .map(|folder| folder.join(source))
            .filter(|path| path.is_file()),
        config,
        ..Practice::default()
    })
}
