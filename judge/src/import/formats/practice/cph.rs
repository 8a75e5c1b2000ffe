//! CPH keeps a message for each source file as `.NAME_HASH.prob`: in `.cph/` beside it,
//! or in the one folder that the user chose.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use judge_core::util::text::show;

use super::{Practice, PracticeReader};
use crate::import::formats::companion::Message;

/// Adds the problems that CPH keeps in this folder, or for it, to those found.
pub fn read(folder: &Path, reader: &mut PracticeReader) -> Result<()> {
    for saved in [folder, &folder.join(".cph")].into_iter().filter(|saved| saved.is_dir()) {
        let mut files = Vec::new();
        for entry in fs::read_dir(saved).with_context(|| format!("cannot read {}", show(saved)))? {
            files.push(entry?.path());
        }
        files.retain(|file| is_message(file));
        files.sort();
        for file in files {
            let problem = problem(&file, reader);
            reader.found.problems.push(problem);
        }
    }
    Ok(())
}

fn is_message(file: &Path) -> bool {
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    name.ends_with(".prob") && (name.starts_with('.') || is_beside_its_source(file))
}

fn is_beside_its_source(file: &Path) -> bool {
    file.parent().and_then(Path::file_name).is_some_and(|folder| folder == ".cph")
}

/// The path in a message is that of the machine which saved it, so it is the last resort.
fn solution(file: &Path, name: &str, message: &Message) -> Option<PathBuf> {
    let path = if is_beside_its_source(file) {
        file.parent()?.with_file_name(name)
    } else {
        message.src_path.clone().filter(|path| path.ends_with(name))?
    };
    path.is_file().then_some(path)
}

fn problem(file: &Path, reader: &PracticeReader) -> Result<Practice> {
    let message = Message::read(file)?;
    let stem = file.file_stem().unwrap_or_default().to_string_lossy();
    let source = stem.rsplit_once('_').map_or(&*stem, |(name, _)| name).trim_start_matches('.');
    let own_name = source.rsplit_once('.').map_or(source, |(stem, _)| stem);
    let problem = Practice::of(&message, file, own_name, reader)?;
    Ok(Practice { solution: solution(file, source, &message), ..problem })
}
