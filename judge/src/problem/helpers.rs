//! Finds a problem's helper programs by their names.

use std::fmt;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use crate::build::language;
use crate::util::files;
use crate::util::normalize::read_text;
use crate::util::seed::stable_hash;
use crate::util::text::{natural_order, show};

/// The [`code_hash`] of every starter that `new --helpers` has written, in any release.
const STARTERS: [u32; 3] = [0x1DC2_5CE5, 0x4620_5426, 0x7E93_FB43];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Reference,
    Generator,
    Validator,
    Checker,
    Interactor,
}

impl Role {
    pub const ALL: [Self; 5] =
        [Self::Reference, Self::Generator, Self::Validator, Self::Checker, Self::Interactor];
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&format!("{self:?}").to_lowercase())
    }
}

/// The sources that claim each role.
#[derive(Clone, Default)]
pub struct Helpers(Vec<(Role, PathBuf)>);

impl Helpers {
    /// Looks in a problem's folder. `templates` is the folder of the user's own starters.
    pub fn find(home: &Path, templates: &Path) -> Result<Self> {
        let mut found = Vec::new();
        for source in sources_in(home)? {
            let stem = source.file_stem().unwrap_or_default();
            let role =
                Role::ALL.into_iter().find(|role| stem.eq_ignore_ascii_case(role.to_string()));
            if let Some(role) = role.filter(|&role| !is_untouched(role, &source, templates)) {
                found.push((role, source));
            }
        }
        Ok(Self(found))
    }

    /// The source of a helper, if the problem has one.
    pub fn source(&self, role: Role) -> Result<Option<&Path>> {
        let mut sources = self.0.iter().filter(|it| it.0 == role).map(|it| it.1.as_path());
        match (sources.next(), sources.next()) {
            (Some(one), Some(other)) => {
                bail!("{} and {} both claim to be the {role}; keep one", show(one), show(other))
            }
            (source, _) => Ok(source),
        }
    }

    pub fn has(&self, role: Role) -> bool {
        self.0.iter().any(|it| it.0 == role)
    }
}

/// The source files in a folder, in natural order.
pub fn sources_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut paths = files::entries(folder)?;
    paths.retain(|path| language::is_source(path));
    paths.sort_by(|a, b| {
        natural_order(a.as_os_str().as_encoded_bytes(), b.as_os_str().as_encoded_bytes())
    });
    Ok(paths)
}

/// Whether a helper is still the starter that `new` wrote, which counts as absent. A checker or an
/// interactor never does: without it, the problem would be judged by other rules.
fn is_untouched(role: Role, source: &Path, templates: &Path) -> bool {
    if matches!(role, Role::Checker | Role::Interactor) {
        return false;
    }
    let Some(code) = code_hash(source) else { return false };
    STARTERS.contains(&code) || code_hash(&templates.join(format!("{role}.rs"))) == Some(code)
}

/// A hash of a source without its comment lines and spacing, which a formatter may have changed.
fn code_hash(source: &Path) -> Option<u32> {
    let text = read_text(source).ok()?;
    let code = text.lines().filter(|line| !line.trim_start().starts_with("//"));
    Some(stable_hash(code.flat_map(str::split_whitespace).flat_map(str::bytes)))
}
