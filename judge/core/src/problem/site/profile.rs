//! What each judge offers: the built-in profiles, and the user's changes to them.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use toml::Table;

use super::source_limit::SourceLimit;
use super::version::Version;
use crate::problem::config::{Config, Size};
use crate::util::decode::read_text;
use crate::util::text::{escape, show, suggest};
use crate::util::{files, toml_file};

const BUILT_IN: &str = include_str!("judges.toml");

/// Each edition, and the first compiler to have it.
const EDITIONS: [(&str, Version); 4] = [
    ("2015", Version(1, 0)),
    ("2018", Version(1, 31)),
    ("2021", Version(1, 56)),
    ("2024", Version(1, 85)),
];

/// Stands for a crate's version that nobody knows.
pub const UNKNOWN_VERSION: &str = "?";

/// Every judge that we know, by its name.
pub struct Sites(BTreeMap<String, SiteProfile>);

/// What one judge offers. Whatever is absent is unknown.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
pub struct SiteProfile {
    /// Empty for the cautious profile that serves when no judge is named.
    #[serde(skip)]
    pub name: String,
    pub system: Option<System>,
    rustc: Option<String>,
    pub editions: Vec<String>,
    pub source_limit: Option<SourceLimit>,
    pub flags: Vec<String>,
    /// Set while it compiles and while it runs.
    pub env: BTreeMap<String, String>,
    /// Of the main thread. It is absent too where there is no limit.
    pub stack: Option<Size>,
    crates: BTreeMap<String, String>,
    /// Those that each crate has besides its default ones.
    features: BTreeMap<String, Vec<String>>,
    /// Keys that rest on users' reports alone, to warn of when a bundle relies on them.
    pub reported: Vec<String>,
    /// Keys to warn of on every bundle.
    pub unverified: Vec<String>,
    pub note: Option<String>,
    /// Its domains, mirrors too.
    pub hosts: Vec<String>,
    /// How the paths of its problems' pages give their names.
    pub addresses: Vec<Address>,
    /// Where to submit a problem, by the path of its page.
    pub submit_pages: Vec<SubmitPage>,
    /// A program and its arguments, which takes the file in place of a page.
    pub submit_command: Vec<String>,
    /// It names a file in `OUTPUT_PATH`, which serves as well as stdout.
    pub output_path: bool,
    /// Most of its inputs begin with a number of tests.
    pub many_tests: bool,
    /// What a problem received from it starts with.
    pub settings: Config,
    /// What nearly all its problems have, for one that does not say.
    pub usual: Config,
    /// The dependencies that `init --for` adds, as `Cargo.toml` declares them.
    pub starter_crates: Table,
}

/// The operating system that a judge compiles for.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum System {
    Linux,
    Windows,
}

impl System {
    /// As `target_os` has it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Linux => "linux",
            Self::Windows => "windows",
        }
    }
}

/// One form that the addresses of a judge's problems take.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Address {
    /// Such as `**/contest/{}/problem/{}`: `{}` takes a part, `*` skips one, and `**` any number.
    pub path: String,
    /// Comes before the parts taken. With one, even an empty one, the name is the judge's own code.
    pub prefix: Option<String>,
    /// The page shows a whole contest, so the name ends with the letter of a title such as `C. Title`.
    #[serde(default)]
    pub letter_in_title: bool,
}

/// The page on which the problems of one form of address are submitted.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SubmitPage {
    /// Matches the end of a problem's path, as that of an [`Address`] does.
    pub path: String,
    /// Replaces that end. `{1}` is the first part taken, and so on. `{letter}` is that of a title
    /// such as `C. Title`.
    pub page: String,
}

impl Sites {
    /// The built-in profiles, with the changes in a workspace's `judges.toml`.
    pub fn load(root: &Path) -> Result<Self> {
        let file = root.join("judges.toml");
        let changes = if files::is_taken(&file) { read_text(&file)? } else { String::new() };
        Sites::with(&changes).with_context(|| format!("cannot use {}", show(&file)))
    }

    /// Passes over a `judges.toml` that cannot be used. Judging a problem warns of that.
    pub fn load_or_built_in(root: &Path) -> Self {
        Self::load(root).unwrap_or_else(|_| Self::built_in())
    }

    pub fn built_in() -> Self {
        Self::with("").expect("the built-in profiles are valid")
    }

    pub fn iter(&self) -> impl Iterator<Item = &SiteProfile> {
        self.0.values()
    }

    /// The built-in profiles, with the changes in this text.
    pub fn with(changes: &str) -> Result<Self> {
        let mut tables: BTreeMap<String, Table> = toml::from_str(BUILT_IN)?;
        for (name, changes) in toml::from_str::<BTreeMap<String, Table>>(changes)? {
            merge(tables.entry(name.to_lowercase()).or_default(), changes);
        }
        let mut sites = BTreeMap::new();
        for (name, table) in tables {
            let site = SiteProfile::new(&name, table)
                .with_context(|| format!("in [{}]", escape(&name)))?;
            sites.insert(name, site);
        }
        Ok(Self(sites))
    }

    /// The judge with this name. With none, a cautious profile that any judge would satisfy.
    pub fn get(&self, name: Option<&str>) -> Result<SiteProfile> {
        let Some(name) = name else {
            return Ok(SiteProfile {
                source_limit: Some(SourceLimit::bytes(64 << 10)),
                ..SiteProfile::default()
            });
        };
        let known: Vec<_> = self.0.keys().map(escape).collect();
        self.0.get(name).cloned().with_context(|| {
            let (name, nearest, known) = (escape(name), suggest(name, &known), known.join(", "));
            let advice = format!("known judges: {known}; add your own in judges.toml");
            format!("there is no judge `{name}`{nearest}\n{advice}")
        })
    }
}

/// Applies the user's changes to a judge's table. A table within it, such as `crates`, is merged
/// entry by entry. There `false` removes an entry, except among settings, where it is a value like
/// any other.
fn merge(judge: &mut Table, changes: Table) {
    // What the user states is verified, and the user's own list of doubts replaces ours.
    if changes.contains_key("unverified") {
        judge.remove("reported");
    }
    if let Some(toml::Value::Array(reported)) = judge.get_mut("reported") {
        reported.retain(|key| !key.as_str().is_some_and(|key| changes.contains_key(key)));
    }
    for (key, value) in changes {
        match (judge.get_mut(&key), value) {
            (Some(toml::Value::Table(entries)), toml::Value::Table(more)) => {
                entries.extend(more);
                let holds_settings = key == "settings" || key == "usual";
                entries.retain(|_, value| holds_settings || value.as_bool() != Some(false));
            }
            (_, value) => _ = judge.insert(key, value),
        }
    }
}

/// A crate's entry in a table, whether its name is spelled with `-` or with `_`.
fn entry_of<'t, T>(table: &'t BTreeMap<String, T>, krate: &str) -> Option<&'t T> {
    let is_it = |name: &String| name.replace('-', "_") == krate.replace('-', "_");
    table.iter().find(|(name, _)| is_it(name)).map(|(_, entry)| entry)
}

/// What code calls a crate, as far as its name tells: `ac-library-rs` is `ac_library`.
pub fn library_name(package: &str) -> String {
    package.trim_end_matches("-rs").replace('-', "_")
}

impl SiteProfile {
    fn new(name: &str, table: Table) -> Result<Self> {
        let site = SiteProfile { name: name.to_owned(), ..table.clone().try_into()? };
        let known = toml_file::keys_of::<Self>();
        for key in table.keys().chain(&site.unverified).chain(&site.reported) {
            ensure!(known.contains(key), "unknown key `{}`{}", escape(key), suggest(key, &known));
        }
        let rustc = site.rustc.iter().filter(|version| *version != "stable");
        let crates = site.crates.values().filter(|version| *version != UNKNOWN_VERSION);
        for version in rustc.chain(crates) {
            version.parse::<Version>()?;
        }
        for edition in &site.editions {
            let is_known = EDITIONS.iter().any(|(known, _)| known == edition);
            ensure!(is_known, "`{}` is not an edition such as \"2021\"", escape(edition));
        }
        Ok(site)
    }

    /// The version of its compiler. `None` if that is unknown, or always the latest.
    pub fn rustc(&self) -> Option<Version> {
        self.rustc.as_ref()?.parse().ok()
    }

    /// The package's edition if the judge has it, or else the judge's newest.
    pub fn edition<'a>(&self, own: &'a str) -> &'a str {
        let offered = self.offered_editions();
        if offered.contains(&own) { own } else { offered.last().copied().unwrap_or(own) }
    }

    /// The newest of the judge's editions that is older than this one.
    pub fn edition_before(&self, edition: &str) -> Option<&'static str> {
        self.offered_editions().into_iter().rfind(|&offered| offered < edition)
    }

    /// Oldest first. Where they are unknown, those that its compiler knows are assumed.
    fn offered_editions(&self) -> Vec<&'static str> {
        let mut offered = Vec::new();
        for (edition, since) in EDITIONS {
            let is_assumed =
                self.editions.is_empty() && self.rustc().is_none_or(|rustc| rustc >= since);
            if is_assumed || self.editions.iter().any(|listed| listed == edition) {
                offered.push(edition);
            }
        }
        offered
    }

    /// The judge's version of a crate, as the profile writes it.
    pub fn crate_version(&self, krate: &str) -> Option<&str> {
        entry_of(&self.crates, krate).map(String::as_str)
    }

    /// The features that it asks of a crate. `None` if even the version is unknown.
    pub fn crate_features(&self, krate: &str) -> Option<Vec<&str>> {
        self.crate_version(krate).filter(|&version| version != UNKNOWN_VERSION)?;
        let listed = entry_of(&self.features, krate).into_iter().flatten();
        Some(listed.map(String::as_str).chain(["default"]).collect())
    }

    /// rustc advises `cargo add NAME` for a crate that the package lacks. This makes that advice
    /// add the judge's version of it.
    pub fn with_own_versions(&self, errors: &str) -> String {
        let mut errors = errors.to_owned();
        for (name, version) in self.crates.iter().filter(|(_, version)| *version != UNKNOWN_VERSION)
        {
            let mut command = format!("cargo add {name}@={version}");
            if let Some(features) = self.features.get(name) {
                command += &format!(" --features {}", features.join(","));
            }
            let library = library_name(name);
            errors = errors.replace(&format!("`cargo add {library}`"), &format!("`{command}`"));
        }
        errors
    }

    /// Whether the judge has a crate in a version that would do for this one.
    pub fn has(&self, krate: &str, version: Version) -> bool {
        self.crate_version(krate).is_some_and(|theirs| {
            theirs == UNKNOWN_VERSION
                || theirs.parse().is_ok_and(|theirs| version.is_compatible(theirs))
        })
    }

    /// The names that its flags set with `--cfg`.
    pub fn cfgs(&self) -> impl Iterator<Item = &str> {
        let values = self.flags.windows(2).filter(|pair| pair[0] == "--cfg");
        values.filter_map(|pair| pair[1].split('=').next())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn mistakes_in_describing_a_judge_are_explained() {
        for (profile, complaint) in [
            ("edition = [\"2021\"]", "did you mean `editions`?"),
            ("editions = [\"2020\"]", "`2020` is not an edition"),
            ("rustc = \"new\"", "`new` is not a version"),
            ("source-limit = \"64\"", "needs a unit"),
            ("source-limit = \"9k characters\"", "whole number of characters"),
            ("flags = 3", "flags"),
        ] {
            let error = format!("{:#}", Sites::with(&format!("[mine]\n{profile}")).err().unwrap());
            assert!(error.starts_with("in [mine]") && error.contains(complaint), "{error}");
        }
    }
}
