//! Problem names that cargo and every file system accept.

use std::collections::HashSet;

use anyhow::{Result, bail};

use super::store::is_portable;
use super::workspace::Workspace;
use crate::build::cargo::RootPackage;
use crate::util::files;
use crate::util::text::{escape, wish_or_numbered};

const LONGEST: usize = 64;
/// Leaves room for a suffix, and keeps a name easy to type.
const LONGEST_SLUG: usize = 40;
/// Cargo keeps folders of these names beside the executables, and so do we.
const RESERVED: [&str; 5] = ["build", "deps", "examples", "incremental", "judge"];

/// The names in use in a workspace.
#[derive(Default)]
pub struct Names {
    problems: HashSet<String>,
    /// What Windows would make of each of them.
    folded: HashSet<String>,
    /// The name of the executable that `src/main.rs` makes, if there is that file.
    main: Option<String>,
}

impl Names {
    pub fn of(workspace: &Workspace) -> Result<Self> {
        let mut names = Self::of_problems(workspace)?;
        if workspace.root.join("src").join("main.rs").exists() {
            let root = RootPackage::ask(&workspace.root).ok().flatten();
            names.main = root.map(|root| fold(&root.package.name));
        }
        Ok(names)
    }

    /// The same without that of `src/main.rs`, which takes a run of cargo to learn.
    pub(crate) fn of_problems(workspace: &Workspace) -> Result<Self> {
        let mut names = Self::default();
        for folder in ["src/bin", "problems", "testdata"] {
            for path in files::entries(&workspace.root.join(folder))? {
                let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
                match name.strip_suffix(".rs") {
                    Some(stem) => names.insert(stem.to_owned()),
                    None if names.has(&name) || path.is_file() => {}
                    None => names.insert(name),
                }
            }
        }
        Ok(names)
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &String> {
        self.problems.iter()
    }

    pub fn has(&self, name: &str) -> bool {
        self.problems.contains(name)
    }

    /// A name like `wish` that is valid, and that nothing has.
    pub fn free(&self, wish: &str) -> String {
        let base = if is_valid(wish) { wish.to_owned() } else { valid(wish) };
        let prefix = format!("{base:.LONGEST_SLUG$}_");
        wish_or_numbered(&base, &prefix, |name| self.clash(name).is_some())
    }

    /// Fails, with a suggestion, unless a solution may have this name.
    pub fn check(&self, name: &str) -> Result<()> {
        let clash = if self.has(name) { None } else { self.clash(name) };
        let Some(cause) = flaw(name).or(clash) else { return Ok(()) };
        let wish = name.strip_suffix(".rs").unwrap_or(name);
        bail!("`{}` cannot name a problem: {cause}; try `{}`", escape(name), self.free(wish))
    }

    pub fn insert(&mut self, name: String) {
        if !self.has(&name) {
            self.folded.insert(fold(&name));
            self.problems.insert(name);
        }
    }

    /// Why a new problem cannot have this name beside those in use.
    fn clash(&self, name: &str) -> Option<&'static str> {
        let name = fold(name);
        if self.main.as_ref() == Some(&name) {
            return Some("src/main.rs has that name");
        }
        if self.folded.contains(&name) {
            return Some("another differs only in capitals, or `-` for `_`");
        }
        None
    }
}

/// Whether a solution may have this name, if no other does.
pub(crate) fn is_valid(name: &str) -> bool {
    flaw(name).is_none()
}

/// The ASCII words of a text, in lower case and joined by `_`. It may be empty.
pub fn slug(text: &str) -> String {
    let words = text.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let slug = words.collect::<Vec<_>>().join("_").to_ascii_lowercase();
    slug[..slug.len().min(LONGEST_SLUG)].trim_end_matches('_').to_owned()
}

/// A valid name like one that is not.
fn valid(wish: &str) -> String {
    match slug(wish) {
        slug if slug.is_empty() => "problem".into(),
        slug if !is_valid(&slug) => slug + "_problem",
        slug => slug,
    }
}

/// Why no problem can have this name.
fn flaw(name: &str) -> Option<&'static str> {
    let is_allowed = |c: char| c.is_ascii_alphanumeric() || c == '_' || c == '-';
    if !name.starts_with(|c: char| c.is_ascii_alphanumeric()) || !name.chars().all(is_allowed) {
        Some("a name is ASCII letters, digits, `_` and `-`, and starts with a letter or a digit")
    } else if name.len() > LONGEST {
        Some("it is too long")
    } else if RESERVED.contains(&&*name.to_lowercase()) {
        Some("the target folder needs that name")
    } else if !is_portable(name) {
        Some("Windows keeps that name for a device")
    } else {
        None
    }
}

/// Windows ignores case, and there cargo writes `a-b` as `a_b.exe` on the way.
fn fold(name: &str) -> String {
    name.to_lowercase().replace('-', "_")
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig::with_cases(2000))]

        #[test]
        fn any_wish_gives_plain_names_that_never_repeat(
            wish in r"\PC{0,90}|[a-bA_-]{60,70}|(?i)(con|nul|com1|build|deps)[. ]?",
        ) {
            let mut names = Names::default();
            let mut seen = String::from("con nul com1 build deps");
            for _ in 0..3 {
                let name = names.free(&wish);
                prop_assert!(name.bytes().all(|b| b.is_ascii_alphanumeric() || b"_-".contains(&b)));
                prop_assert!((1..=64).contains(&name.len()) && !name.starts_with('-'));
                prop_assert!(!seen.split(' ').any(|other| other.eq_ignore_ascii_case(&name)));
                seen += &format!(" {name}");
                names.insert(name);
            }
        }
    }
}
