//! Which groups a case is in, and the settings that follow from that.
//!
//! A group's settings outrank the problem's. A case in several groups must satisfy each of them, so
//! it may have several lists of arguments, or several tolerances.

use std::collections::HashSet;

use anyhow::{Context, Result, bail, ensure};
use glob::Pattern;
use judge_compare::Rules;

use super::case::Cases;
use super::config::{Config, Group};
use crate::util::text::{escape, suggest};

/// A problem's groups, for looking up the settings of a case.
#[derive(Clone)]
pub struct Groups {
    declared: Vec<Members>,
    /// The problem's own settings, for a case that is in no group.
    fallback: Group,
    full_marks: Vec<(Pattern, f64)>,
}

/// A group, with its globs parsed and the problem's settings filled in.
#[derive(Clone)]
pub struct Members {
    pub group: Group,
    patterns: Vec<Pattern>,
    /// The globs of the groups that it requires, directly or not.
    required: Vec<Pattern>,
}

impl Groups {
    /// `config` holds the settings in force. Those of them that are `flags` outrank a group's too.
    pub(crate) fn new(config: &Config, flags: &Config) -> Result<Self> {
        let fallback = Group {
            checker_args: config.checker_args.clone(),
            validator_args: config.validator_args.clone(),
            unsupported: config.unsupported.clone(),
            ..Group::default()
        };
        let mut declared: Vec<Members> = Vec::new();
        for group in config.groups.iter().flatten().cloned() {
            let name = escape(&group.name);
            let is_new = declared.iter().all(|other| other.group.name != group.name);
            ensure!(is_new, "two groups are named `{name}`; rename one");
            let group = Group {
                checker_args: group.checker_args.or(fallback.checker_args.clone()),
                validator_args: group.validator_args.or(fallback.validator_args.clone()),
                unsupported: group.unsupported.or(fallback.unsupported.clone()),
                absolute_error: flags.absolute_error.or(group.absolute_error),
                relative_error: flags.relative_error.or(group.relative_error),
                ..group
            };
            declared.push(Members::new(group).with_context(|| format!("the group `{name}`"))?);
        }
        for index in 0..declared.len() {
            declared[index].required = required_globs(&declared[index].group, &declared)?;
        }
        let mut full_marks = Vec::new();
        for (glob, &points) in config.full_marks.iter().flatten() {
            let entry = || format!("`{}` in `full-marks`", escape(glob));
            ensure!(points.is_finite() && points >= 0.0, "{} must be 0 or more", entry());
            full_marks.push((Pattern::new(glob).with_context(entry)?, points));
        }
        Ok(Self { declared, fallback, full_marks })
    }

    /// The groups that `problem.toml` lists.
    pub(crate) fn declared(&self) -> &[Members] {
        &self.declared
    }

    /// Fails if a glob matches no case: the cases that it meant would escape its settings.
    pub(crate) fn check_globs(&self, cases: &Cases) -> Result<()> {
        for Members { group, patterns, .. } in &self.declared {
            for pattern in patterns {
                check_glob(pattern, cases)
                    .with_context(|| format!("the group `{}`", escape(&group.name)))?;
            }
        }
        for (pattern, _) in &self.full_marks {
            check_glob(pattern, cases).context("`full-marks`")?;
        }
        Ok(())
    }

    /// Why a case cannot be judged.
    pub(crate) fn unsupported(&self, case: &str) -> Option<&str> {
        self.distinct(case, |group| group.unsupported.as_deref()).into_iter().flatten().next()
    }

    /// The points that are full marks on a case: the most that any entry asks.
    pub(crate) fn full_marks(&self, case: &str) -> Option<f64> {
        let entries = self.full_marks.iter().filter(|(pattern, _)| matches(pattern, case));
        entries.map(|(_, points)| *points).reduce(f64::max)
    }

    /// Each list of arguments that the checker is to judge a case with.
    pub(crate) fn checker_args(&self, case: &str) -> Vec<&[String]> {
        self.distinct(case, |group| group.checker_args.as_deref().unwrap_or_default())
    }

    /// Each list of arguments that the validators are to check a case with.
    pub(crate) fn validator_args(&self, case: &str) -> Vec<&[String]> {
        self.distinct(case, |group| group.validator_args.as_deref().unwrap_or_default())
    }

    /// The problem's `rules`, with each group's tolerance.
    pub(crate) fn rules(&self, case: &str, rules: Rules) -> Vec<Rules> {
        self.distinct(case, |group| Rules {
            absolute: group.absolute_error.map_or(rules.absolute, |error| error.0),
            relative: group.relative_error.map_or(rules.relative, |error| error.0),
            ..rules
        })
    }

    /// Whether any group of a case says what its tolerance is, if only that there is none.
    pub(crate) fn states_tolerance(&self, case: &str) -> bool {
        let states = |group: &Group| group.absolute_error.or(group.relative_error).is_some();
        self.distinct(case, states).contains(&true)
    }

    /// The different values that a setting has for a case. There is always at least one.
    fn distinct<'a, T: PartialEq>(&'a self, case: &str, get: impl Fn(&'a Group) -> T) -> Vec<T> {
        let mut values = Vec::new();
        for members in self.declared.iter().filter(|members| members.contains(case)) {
            let value = get(&members.group);
            if !values.contains(&value) {
                values.push(value);
            }
        }
        if values.is_empty() {
            values.push(get(&self.fallback));
        }
        values
    }
}

impl Members {
    fn new(group: Group) -> Result<Self> {
        ensure!(!group.cases.is_empty(), "`cases` is empty; list names or globs");
        let is_valid = |points: f64| points.is_finite() && points >= 0.0;
        ensure!(group.points.is_none_or(is_valid), "`points` must be a number, and not negative");
        let mut patterns = Vec::new();
        for glob in &group.cases {
            patterns.push(Pattern::new(glob).with_context(|| format!("`{}`", escape(glob)))?);
        }
        Ok(Self { group, patterns, required: Vec::new() })
    }

    /// Whether a case counts towards its points: one of its own, or of a group that it requires.
    pub(crate) fn counts(&self, case: &str) -> bool {
        self.contains(case) || self.required.iter().any(|pattern| matches(pattern, case))
    }

    /// Whether a case has its settings.
    fn contains(&self, case: &str) -> bool {
        self.patterns.iter().any(|pattern| matches(pattern, case))
    }
}

fn check_glob(pattern: &Pattern, cases: &Cases) -> Result<()> {
    let glob = pattern.as_str();
    if !cases.names().any(|name| matches(pattern, &name)) {
        bail!("no case matches `{}`{}", escape(glob), suggest(glob, cases.names()));
    }
    Ok(())
}

fn required_globs(group: &Group, declared: &[Members]) -> Result<Vec<Pattern>> {
    let mut globs = Vec::new();
    let mut seen = HashSet::new();
    let mut pending = Vec::from_iter(group.requires.iter().flatten());
    while let Some(name) = pending.pop() {
        let Some(other) = declared.iter().find(|other| other.group.name == *name) else {
            let names = declared.iter().map(|other| other.group.name.clone());
            bail!("`requires` names `{}`, which is no group{}", escape(name), suggest(name, names));
        };
        if seen.insert(name) {
            globs.extend(other.patterns.iter().cloned());
            pending.extend(other.group.requires.iter().flatten());
        }
    }
    Ok(globs)
}

/// A name is itself even if it holds `[`.
fn matches(pattern: &Pattern, case: &str) -> bool {
    pattern.as_str() == case || pattern.matches(case)
}
