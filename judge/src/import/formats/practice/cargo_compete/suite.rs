//! The YAML file that holds one problem's cases, and says how they are judged.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use judge_core::problem::case::Case;
use judge_core::problem::config::{Check, Config, Time};
use judge_core::util::decode::read_text;
use judge_core::util::files;
use judge_core::util::text::{escape, show};
use serde::Deserialize;

use crate::import::formats::practice::Practice;
use crate::import::formats::yaml;

/// `problem` belongs to `SystemTestCases`, and the others to a `Checker`. Each of those is named.
const HARMLESS: &str = "problem cmd shell";

#[derive(Default, Deserialize)]
struct Suite {
    r#type: Option<Kind>,
    timelimit: Option<String>,
    r#match: Option<Match>,
    cases: Option<Vec<InlineCase>>,
    extend: Option<Vec<Extension>>,
}

#[derive(Deserialize)]
enum Kind {
    Batch,
    Interactive,
    Unsubmittable,
}

#[derive(Deserialize)]
enum Match {
    Exact,
    Lines,
    SplitWhitespace,
    Float { relative_error: Option<String>, absolute_error: Option<String> },
    Checker {},
}

#[derive(Deserialize)]
struct InlineCase {
    name: Option<String>,
    r#in: String,
    out: Option<String>,
    timelimit: Option<String>,
    r#match: Option<Match>,
}

/// More cases, kept elsewhere.
#[derive(Deserialize)]
struct Extension {
    r#type: String,
    #[serde(default)]
    path: String,
    #[serde(default)]
    r#in: String,
    #[serde(default)]
    out: String,
    timelimit: Option<String>,
    r#match: Option<Match>,
}

/// Fills in a problem's cases and rules. Those within the file are written to `spare`.
pub fn read(path: &Path, spare: &Path, problem: &mut Practice) -> Result<()> {
    let parsed = yaml::parse(&read_text(path)?, HARMLESS)?;
    for key in parsed.unknown_keys {
        problem.notes.push(format!("`{key}` in {} is not known, and not used", show(path)));
    }
    let suite: Suite = parsed.value;
    if let Some(limit) = &suite.timelimit {
        let failure = || format!("`timelimit` cannot be `{}`", escape(limit));
        let seconds = humantime::parse_duration(limit).with_context(failure)?.as_secs_f64();
        problem.config.time_limit =
            Some(format!("{seconds}s").parse::<Time>().ok().with_context(failure)?);
    }
    match (suite.r#type, &suite.r#match) {
        (Some(Kind::Batch), Some(rule)) => {
            rule.apply(&mut problem.config)?;
            problem.states_comparison = problem.config.check.is_some();
        }
        (Some(Kind::Batch), None) => bail!("it has no `match`"),
        (Some(Kind::Interactive), _) => problem.config.interactive = Some(true),
        (Some(Kind::Unsubmittable), _) => {}
        (None, _) => bail!("`type` must be Batch, Interactive or Unsubmittable"),
    }
    let mut has_own_rules = false;
    for (number, case) in (1..).zip(suite.cases.iter().flatten()) {
        problem.cases.push(case.write(number, spare)?);
        has_own_rules |= case.timelimit.is_some() || case.r#match.is_some();
    }
    for extension in suite.extend.iter().flatten() {
        match extension.r#type.as_str() {
            "Text" => problem.cases.extend(extension.text_cases(path)?),
            kind => problem.notes.push(format!("its `{kind}` cases are left out")),
        }
        has_own_rules |= extension.timelimit.is_some() || extension.r#match.is_some();
    }
    if has_own_rules {
        let reason = "some cases had a `match` or a `timelimit` of their own";
        problem.config.unsupported = Some(reason.into());
    }
    Ok(())
}

impl Match {
    fn apply(&self, config: &mut Config) -> Result<()> {
        match self {
            Self::Exact => config.check = Some(Check::Exact),
            Self::Lines => config.check = Some(Check::Lines),
            Self::SplitWhitespace => config.check = Some(Check::Tokens),
            Self::Float { relative_error, absolute_error } => {
                config.check = Some(Check::Tokens);
                config.absolute_error = yaml::quantity("absolute_error", absolute_error, "")?;
                config.relative_error = yaml::quantity("relative_error", relative_error, "")?;
            }
            Self::Checker {} => {
                let reason =
                    "its `match` was a checker command; write a checker, and remove `unsupported`";
                config.unsupported = Some(reason.into());
            }
        }
        Ok(())
    }
}

impl InlineCase {
    fn write(&self, number: usize, folder: &Path) -> Result<Case> {
        let write = |extension: &str, text: &str| {
            let file = folder.join(format!("{number}.{extension}"));
            files::replace(&file, text.as_bytes()).map(|()| file)
        };
        let answer = self.out.as_ref().map(|text| write("out", text)).transpose()?;
        let name = self.name.clone().unwrap_or(format!("sample-{number}"));
        Ok(Case::new(name, &write("in", &self.r#in)?, answer.as_deref()))
    }
}

impl Extension {
    /// The files that it names. Its folder is usually absent.
    fn text_cases(&self, suite: &Path) -> Result<Vec<Case>> {
        let folder = suite.with_file_name(&self.path);
        let mut paths = files::below(&folder)?;
        files::sort_naturally(&mut paths);
        let matching = |glob: &str| -> Result<Vec<_>> {
            let pattern = glob::Pattern::new(glob.trim_start_matches('/'))
                .with_context(|| format!("`{}`", escape(glob)))?;
            Ok(paths.iter().filter(|path| pattern.matches_path(path)).collect())
        };
        let answers = matching(&self.out)?;
        let mut cases = Vec::new();
        for input in matching(&self.r#in)? {
            let name = input.file_stem().unwrap_or_default().to_string_lossy();
            let mut namesakes =
                answers.iter().filter(|answer| answer.file_stem() == input.file_stem());
            let answer = namesakes.next().map(|answer| folder.join(answer));
            ensure!(
                namesakes.next().is_none(),
                "two answers are named `{}`; rename one case",
                escape(&*name)
            );
            cases.push(Case::new(name, &folder.join(input), answer.as_deref()));
        }
        Ok(cases)
    }
}
