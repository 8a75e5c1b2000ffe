//! What the commands that write files did, as data.

use std::path::PathBuf;

use anyhow::Result;

use super::merge::Merged;
use crate::problem::config::Config;

/// What a command has done so far, in order. It is passed down, so that it survives an error.
pub type ActionLog = Vec<Action>;

/// One thing that a command did, or that it has to point out.
pub enum Action {
    Made(PathBuf),
    MadeFolder(PathBuf),
    /// Something was appended to this file of the user's.
    Extended(PathBuf),
    /// Files that look like half a case, each with the reason that it was left out.
    Unpaired(Vec<String>),
    Merged(Merged),
    /// Why the problem's cases cannot be judged.
    Unsupported(String),
    /// The problem is interactive, and has no interactor yet.
    NeedsInteractor {
        problem: String,
    },
    /// These settings were written into this file.
    Saved {
        path: PathBuf,
        settings: Box<Config>,
    },
    /// These dependencies were built.
    BuiltCrates(Vec<String>),
    /// The package has solutions already, so it was not moved to the judge's edition.
    EditionKept {
        judges: String,
    },
    /// These settings were left alone, though the judge has other values.
    SettingsKept {
        path: PathBuf,
        judges: Box<Config>,
    },
}

impl Action {
    /// Says which of a judge's `rules` the settings in this file differ from, if any.
    pub fn settings_kept(path: PathBuf, rules: &Config) -> Result<Option<Self>> {
        let differing = rules.without(&Config::load(&path)?);
        Ok((!differing.is_empty()).then(|| Self::SettingsKept { path, judges: differing.into() }))
    }
}
