//! The make-style rule in which rustc, cargo, GCC and Clang list what they read.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::util::text::show;

/// Whether a file that a compiler left holds such a rule.
pub(crate) fn is_dep_info(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "d")
}

/// What one compilation read.
pub struct DepInfo {
    /// The main source comes first. A relative path starts where the compiler ran.
    pub files: Vec<PathBuf>,
    /// The environment variables that rustc read and found set.
    pub variables: Vec<String>,
}

impl DepInfo {
    pub fn read(path: &Path) -> Result<Self> {
        let bytes = fs::read(path).with_context(|| format!("cannot read {}", show(path)))?;
        Ok(Self::parse(&String::from_utf8_lossy(&bytes)))
    }

    fn parse(text: &str) -> Self {
        let text = text.replace("\\\r\n", " ").replace("\\\n", " ").replace("\\ ", "\0");
        let first_rule = text.lines().next().unwrap_or_default();
        let names = first_rule.split_once(": ").map_or("", |(_, names)| names);
        let names = names.split(' ').filter(|name| !name.is_empty());
        let unescape = |name: &str| name.replace('\0', " ").replace("\\#", "#").replace("$$", "$");
        let settings =
            text.lines().filter_map(|line| line.strip_prefix("# env-dep:")?.split_once('='));
        Self {
            files: names.map(|name| unescape(name).into()).collect(),
            variables: settings.map(|(name, _)| name.to_owned()).collect(),
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig::with_cases(2000))]

        #[test]
        fn names_come_back_as_make_reads_them(
            names in prop::collection::vec("(C:)?/[a-c#$ é./]{0,8}[a-c]", 1..4),
            gap in " | \\\\\n ",
        ) {
            let escape = |name: &String| name.replace(' ', "\\ ").replace('#', "\\#").replace('$', "$$");
            let rule = format!("my\\ out: {}\n\nx:\n", Vec::from_iter(names.iter().map(escape)).join(&gap));
            prop_assert_eq!(DepInfo::parse(&rule).files, Vec::from_iter(names.iter().map(PathBuf::from)));
        }
    }
}
