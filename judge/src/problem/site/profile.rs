//! What each judge offers: the built-in profiles, and the user's changes to them.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use serde::Deserialize;
use toml::Table;

use super::version::Version;
use crate::problem::config::Config;
use crate::util::files;
use crate::util::normalize::read_text;
use crate::util::text::{escape, show, suggest};
use crate::util::units;

const BUILT_IN: &str = include_str!("judges.toml");

const KEYS: [&str; 12] = [
    "rustc",
    "editions",
    "source-limit",
    "flags",
    "crates",
    "unverified",
    "note",
    "hosts",
    "addresses",
    "output-path",
    "settings",
    "starter-crates",
];

/// Each edition, and the first compiler to have it.
const EDITIONS: [(&str, Version); 4] = [
    ("2015", Version(1, 0)),
    ("2018", Version(1, 31)),
    ("2021", Version(1, 56)),
    ("2024", Version(1, 85)),
];

/// Stands for a crate's version that nobody knows.
const UNKNOWN: &str = "?";

pub struct Sites(BTreeMap<String, SiteProfile>);

/// Whatever is absent is unknown.
#[derive(Clone, Default, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
pub struct SiteProfile {
    /// Empty for the cautious profile that serves when no judge is named.
    #[serde(skip)]
    pub name: String,
    rustc: Option<String>,
    editions: Vec<String>,
    source_limit: Option<String>,
    pub flags: Vec<String>,
    crates: BTreeMap<String, String>,
    unverified: Vec<String>,
    note: Option<String>,
    /// Its domains, mirrors too.
    pub hosts: Vec<String>,
    /// How the paths of its problems' pages give their names.
    pub addresses: Vec<Address>,
    /// It names a file in `OUTPUT_PATH`, which serves as well as stdout.
    pub output_path: bool,
    /// What a problem received from it starts with.
    pub settings: Config,
    /// The dependencies that `init --for` adds, as `Cargo.toml` declares them.
    pub starter_crates: Table,
}

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Address {
    /// Such as `**/contest/{}/problem/{}`: `{}` takes a part, `*` skips one, and `**` any number.
    pub path: String,
    /// Comes before the parts taken. With one, even an empty one, the name is the judge's own code.
    pub prefix: Option<String>,
}

impl Sites {
    pub fn load(root: &Path) -> Result<Self> {
        let file = root.join("judges.toml");
        let changes = if files::is_taken(&file) { read_text(&file)? } else { String::new() };
        Sites::with(&changes).with_context(|| format!("cannot use {}", show(&file)))
    }

    /// For the commands that do not need the user's `judges.toml` to be right, as `bundle` does.
    pub fn load_or_built_in(root: &Path) -> Self {
        Self::load(root).unwrap_or_else(|_| Self::built_in())
    }

    pub fn built_in() -> Self {
        Self::with("").expect("the built-in profiles are valid")
    }

    pub fn iter(&self) -> impl Iterator<Item = &SiteProfile> {
        self.0.values()
    }

    fn with(changes: &str) -> Result<Self> {
        let mut tables: BTreeMap<String, Table> = toml::from_str(BUILT_IN)?;
        for (name, changes) in toml::from_str::<BTreeMap<String, Table>>(changes)? {
            merge(tables.entry(name.to_lowercase()).or_default(), changes);
        }
        let judge = |(name, table): (String, Table)| {
            let judge = SiteProfile::new(&name, table)
                .with_context(|| format!("in [{}]", escape(&name)))?;
            Ok((name, judge))
        };
        tables.into_iter().map(judge).collect::<Result<_>>().map(Sites)
    }

    pub fn get(&self, name: Option<&str>) -> Result<SiteProfile> {
        let Some(name) = name else {
            return Ok(SiteProfile {
                source_limit: Some("64KB".to_owned()),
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

    /// Why `judge` cannot take a crate that cannot be inlined, and which judges can.
    pub fn refusal(
        &self,
        judge: &SiteProfile,
        krate: &str,
        version: Version,
        obstacle: &str,
    ) -> String {
        let lack = match (&*judge.name, judge.crate_version(krate)) {
            ("", _) => format!("with no --for there is only std, not {krate} {version}"),
            (name, Some(theirs)) => format!("{name} has {krate} {theirs}, not {version}"),
            (name, None) => format!("{name} does not have {krate} {version}"),
        };
        let label = |other: &SiteProfile| match other.crate_version(krate) {
            Some(UNKNOWN) => format!("{} (version unknown)", other.name),
            _ => other.name.clone(),
        };
        let others: Vec<_> =
            self.0.values().filter(|other| other.has(krate, version)).map(label).collect();
        let others = if others.is_empty() {
            "none; add it in judges.toml if yours does".to_owned()
        } else {
            others.join(", ")
        };
        format!("{lack}, and it cannot be inlined: {obstacle}\n  judges that have it: {others}")
    }
}

/// Crates are merged one by one, and `false` takes one away. What the user states is verified.
fn merge(judge: &mut Table, changes: Table) {
    if let Some(toml::Value::Array(unverified)) = judge.get_mut("unverified") {
        unverified.retain(|key| !key.as_str().is_some_and(|key| changes.contains_key(key)));
    }
    for (key, value) in changes {
        match (judge.get_mut(&key), value) {
            (Some(toml::Value::Table(crates)), toml::Value::Table(more)) => {
                crates.extend(more);
                crates.retain(|_, version| version.as_bool() != Some(false));
            }
            (_, value) => _ = judge.insert(key, value),
        }
    }
}

impl SiteProfile {
    fn new(name: &str, table: Table) -> Result<Self> {
        let judge = SiteProfile { name: name.to_owned(), ..table.clone().try_into()? };
        if let Some(key) =
            table.keys().chain(&judge.unverified).find(|key| !KEYS.contains(&key.as_str()))
        {
            bail!("unknown key `{}`{}", escape(key), suggest(key, KEYS));
        }
        for version in judge
            .rustc
            .iter()
            .filter(|it| *it != "stable")
            .chain(judge.crates.values().filter(|it| *it != UNKNOWN))
        {
            version.parse::<Version>()?;
        }
        for edition in &judge.editions {
            ensure!(
                EDITIONS.iter().any(|(known, _)| known == edition),
                "`{}` is not an edition such as \"2021\"",
                escape(edition)
            );
        }
        if let Some(limit) = &judge.source_limit {
            // A bare number would be read as megabytes.
            ensure!(
                limit.ends_with(char::is_alphabetic),
                "source-limit needs a unit, as in \"64KB\""
            );
            units::parse_size(limit).map_err(|why| anyhow!("source-limit: {why}"))?;
        }
        Ok(judge)
    }

    /// Absent if it is unknown, or always the latest.
    pub fn rustc(&self) -> Option<Version> {
        self.rustc.as_ref()?.parse().ok()
    }

    pub fn source_limit(&self) -> Option<u64> {
        units::parse_size(self.source_limit.as_ref()?).ok()
    }

    /// The package's edition if the judge has it, or else the judge's newest.
    pub fn edition<'a>(&'a self, own: &'a str) -> &'a str {
        let is_offered = |&(edition, since): &(&str, Version)| match self.editions.is_empty() {
            true => self.rustc().is_none_or(|rustc| rustc >= since),
            false => self.editions.iter().any(|offered| offered == edition),
        };
        let offered: Vec<_> =
            EDITIONS.into_iter().filter(is_offered).map(|(edition, _)| edition).collect();
        offered.last().filter(|_| !offered.contains(&own)).unwrap_or(&own)
    }

    /// The version as the profile writes it.
    fn crate_version(&self, krate: &str) -> Option<&str> {
        let is_it = |name: &String| name.replace('-', "_") == krate.replace('-', "_");
        self.crates.iter().find(|(name, _)| is_it(name)).map(|(_, version)| version.as_str())
    }

    pub fn has(&self, krate: &str, version: Version) -> bool {
        self.crate_version(krate).is_some_and(|theirs| {
            theirs == UNKNOWN || theirs.parse().is_ok_and(|it| version.is_compatible(it))
        })
    }

    /// What may go wrong when a crate that we have at `ours` passes through.
    pub fn crate_warning(&self, krate: &str, ours: Version) -> Option<String> {
        let theirs = match self.crate_version(krate)?.parse::<Version>() {
            Ok(theirs) if theirs >= ours => return None,
            Ok(theirs) => format!("the older {theirs}"),
            Err(_) => "an unknown version".to_owned(),
        };
        Some(format!("checked with {krate} {ours}, but {} has {theirs}", escape(&self.name)))
    }

    /// How far the check of a bundle may differ from what this judge will do.
    pub fn warnings(&self, checked_with: Version) -> Vec<String> {
        let name = escape(&self.name);
        let mut warnings: Vec<_> = self.note.iter().map(escape).collect();
        if let Some(theirs) = self.rustc().filter(|&theirs| theirs < checked_with) {
            warnings.push(format!(
                "checked with rustc {checked_with}, but {name} has the older {theirs}; \
                 run `rustup toolchain install {theirs}` or pass --rustc to check with that"
            ));
        }
        let unknown = [
            ("rustc", self.rustc.is_none()),
            ("editions", self.editions.is_empty()),
            ("source-limit", self.source_limit.is_none()),
        ];
        let unknown = unknown.into_iter().filter(|&(_, is_unknown)| is_unknown).map(|(key, _)| key);
        let unsure: Vec<_> = unknown.chain(self.unverified.iter().map(String::as_str)).collect();
        if !unsure.is_empty() && !name.is_empty() {
            warnings.push(format!(
                "unverified for {name}: {}; judges.toml can settle that",
                unsure.join(", ")
            ));
        }
        warnings
    }
}
