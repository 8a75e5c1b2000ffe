//! Finds a problem's helper programs by their names.

use std::fmt;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::starter;
use crate::build::{language, sources};
use crate::util::files;
use crate::util::text::show;

/// The folder for a problem that has more than one validator.
pub const VALIDATORS: &str = "validators";

/// The folder for a package's validators that we cannot run.
pub const UNUSED_VALIDATORS: &str = "unused_validators";

/// Extensions of cases, notes and headers, which no program has.
pub(super) const NOT_PROGRAMS: [&str; 10] =
    ["in", "out", "ans", "md", "txt", "log", "h", "hh", "hpp", "pdf"];

/// What a helper program is for. Its file is named after this.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Reference,
    Generator,
    Validator,
    Checker,
    Interactor,
}

impl Role {
    pub(crate) const ALL: [Self; 5] =
        [Self::Reference, Self::Generator, Self::Validator, Self::Checker, Self::Interactor];

    pub(crate) fn gives_verdicts(self) -> bool {
        matches!(self, Self::Checker | Self::Interactor)
    }

    /// Whether a file or a folder is named after this role.
    pub fn names(self, path: &Path) -> bool {
        path.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case(self.to_string()))
    }
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&format!("{self:?}").to_lowercase())
    }
}

/// The programs that claim each role: source files, folders or executables.
#[derive(Clone, Default)]
pub struct Helpers {
    claims: Vec<(Role, PathBuf)>,
    /// Those in [`VALIDATORS`], which all apply.
    validators: Vec<PathBuf>,
    /// A checker or an interactor that is still the example from `new`.
    pub example: Option<(Role, PathBuf)>,
}

impl Helpers {
    /// Looks in a problem's folder. `templates` is the folder of the user's own starters.
    pub(crate) fn find(home: &Path, templates: &Path) -> Result<Self> {
        let entries = files::sorted_entries(home)?;
        let mut claims = Vec::new();
        for role in Role::ALL {
            let mut named: Vec<_> = entries.iter().filter(|path| role.names(path)).collect();
            let is_source = |path: &&PathBuf| language::is_source(path) && !path.is_dir();
            if named.iter().any(is_source) {
                // An executable beside a source was built from it, perhaps long ago.
                named.retain(|path| is_source(path) && !is_untouched(role, path, templates));
            } else {
                // `checker.old/` was put aside on purpose.
                named.retain(|path| !(path.is_dir() && path.extension().is_some()));
                named.retain(|path| sources::is_folder_or_executable(path));
            }
            claims.extend(named.into_iter().map(|path| (role, path.clone())));
        }
        let mut validators = files::sorted_entries(&home.join(VALIDATORS))?;
        validators.retain(|path| !is_no_program(path) || sources::is_folder_or_executable(path));
        let is_example = |(role, source): &&(Role, PathBuf)| {
            role.gives_verdicts() && language::is_source(source) && starter::is_example(source)
        };
        let example = claims.iter().find(is_example).cloned();
        Ok(Self { claims, validators, example })
    }

    /// The source of a helper, if the problem has one. Of several validators, the first.
    pub fn source(&self, role: Role) -> Result<Option<&Path>> {
        Ok(self.sources(role)?.first().copied())
    }

    /// Every program in a role. Only validators may be several.
    pub(crate) fn sources(&self, role: Role) -> Result<Vec<&Path>> {
        let claims = self.claims.iter().filter(|(claimed, _)| *claimed == role);
        let mut sources: Vec<_> = claims.map(|(_, source)| source.as_path()).collect();
        if let [one, other, ..] = sources[..] {
            bail!("{} and {} both claim to be the {role}; keep one", show(one), show(other))
        }
        if role == Role::Validator {
            sources.extend(self.validators.iter().map(PathBuf::as_path));
        }
        Ok(sources)
    }

    /// Whether any program claims this role.
    pub fn has(&self, role: Role) -> bool {
        !self.sources(role).is_ok_and(|sources| sources.is_empty())
    }
}

/// Whether something in a folder of programs is only a note, a header or a by-product.
pub fn is_no_program(path: &Path) -> bool {
    let Some(extension) = path.extension().map(|name| name.to_string_lossy().to_lowercase()) else {
        return !path.is_dir() || path.ends_with("__pycache__");
    };
    let is_by_product = matches!(&*extension, "bak" | "class" | "exe" | "o" | "orig");
    NOT_PROGRAMS.contains(&&*extension) || is_by_product || extension.ends_with('~')
}

/// Whether a helper is still the starter that `new` wrote, which counts as absent. A checker or an
/// interactor never does: without it, the problem would be judged by other rules.
fn is_untouched(role: Role, source: &Path, templates: &Path) -> bool {
    !role.gives_verdicts() && starter::is_unedited(source, &templates.join(format!("{role}.rs")))
}
