//! What each judge offers: the built-in profiles, and the user's changes to them.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use serde::Deserialize;
use toml::Table;

use super::version::Version;
use crate::files;
use crate::text::{self, escape, show, suggest, units};

const BUILT_IN: &str = include_str!("judges.toml");

const KEYS: [&str; 7] =
    ["rustc", "editions", "source-limit", "flags", "crates", "unverified", "note"];

/// Each edition, and the first compiler to have it.
const EDITIONS: [(&str, Version); 4] = [
    ("2015", Version(1, 0)),
    ("2018", Version(1, 31)),
    ("2021", Version(1, 56)),
    ("2024", Version(1, 85)),
];

/// Stands for a crate's version that nobody knows.
const UNKNOWN: &str = "?";

pub struct Judges(BTreeMap<String, Judge>);

/// Whatever is absent is unknown.
#[derive(Clone, Default, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
pub struct Judge {
    /// Empty for the cautious profile that serves when no judge is named.
    #[serde(skip)]
    name: String,
    rustc: Option<String>,
    editions: Vec<String>,
    source_limit: Option<String>,
    pub flags: Vec<String>,
    crates: BTreeMap<String, String>,
    unverified: Vec<String>,
    note: Option<String>,
}

impl Judges {
    pub fn load(root: &Path) -> Result<Self> {
        let file = root.join("judges.toml");
        let changes = if files::is_taken(&file) { text::read(&file)? } else { String::new() };
        Judges::with(&changes).with_context(|| format!("cannot use {}", show(&file)))
    }

    fn with(changes: &str) -> Result<Self> {
        let mut tables: BTreeMap<String, Table> = toml::from_str(BUILT_IN)?;
        for (name, changes) in toml::from_str::<BTreeMap<String, Table>>(changes)? {
            merge(tables.entry(name.to_lowercase()).or_default(), changes);
        }
        let judge = |(name, table): (String, Table)| {
            let judge =
                Judge::new(&name, table).with_context(|| format!("in [{}]", escape(&name)))?;
            Ok((name, judge))
        };
        tables.into_iter().map(judge).collect::<Result<_>>().map(Judges)
    }

    pub fn get(&self, name: Option<&str>) -> Result<Judge> {
        let Some(name) = name else {
            return Ok(Judge { source_limit: Some("64KB".to_owned()), ..Judge::default() });
        };
        let known: Vec<_> = self.0.keys().map(escape).collect();
        self.0.get(name).cloned().with_context(|| {
            let (name, nearest, known) = (escape(name), suggest(name, &known), known.join(", "));
            let advice = format!("known judges: {known}; add your own in judges.toml");
            format!("there is no judge `{name}`{nearest}\n{advice}")
        })
    }

    /// Why `judge` cannot take a crate that cannot be inlined, and which judges can.
    pub fn refusal(&self, judge: &Judge, krate: &str, version: Version, obstacle: &str) -> String {
        let lack = match (&*judge.name, judge.crate_version(krate)) {
            ("", _) => format!("with no --for there is only std, not {krate} {version}"),
            (name, Some(theirs)) => format!("{name} has {krate} {theirs}, not {version}"),
            (name, None) => format!("{name} does not have {krate} {version}"),
        };
        let label = |other: &Judge| match other.crate_version(krate) {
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

impl Judge {
    fn new(name: &str, table: Table) -> Result<Self> {
        let judge = Judge { name: name.to_owned(), ..table.clone().try_into()? };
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
    pub fn crate_doubt(&self, krate: &str, ours: Version) -> Option<String> {
        let theirs = match self.crate_version(krate)?.parse::<Version>() {
            Ok(theirs) if theirs >= ours => return None,
            Ok(theirs) => format!("the older {theirs}"),
            Err(_) => "an unknown version".to_owned(),
        };
        Some(format!("checked with {krate} {ours}, but {} has {theirs}", escape(&self.name)))
    }

    /// How far the check of a bundle may differ from what this judge will do.
    pub fn doubts(&self, checked_with: Version) -> Vec<String> {
        let name = escape(&self.name);
        let mut doubts: Vec<_> = self.note.iter().map(escape).collect();
        if let Some(theirs) = self.rustc().filter(|&theirs| theirs < checked_with) {
            doubts.push(format!(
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
            doubts.push(format!(
                "unverified for {name}: {}; judges.toml can settle that",
                unsure.join(", ")
            ));
        }
        doubts
    }
}
