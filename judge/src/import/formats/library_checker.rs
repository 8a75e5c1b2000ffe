//! A problem's folder in library-checker-problems, once its cases are generated.

use anyhow::{Context, Result, anyhow, bail};
use judge_core::problem::config::{Config, Protocol, Size};
use judge_core::problem::helpers::Role;
use judge_core::problem::submissions::{CRASHES, Expectation};
use judge_core::problem::verdict::Verdict::{Ac, Tle, Wa};
use judge_core::util::text::escape;
use serde::Deserialize;

use super::contents::Package;
use super::includes::gather;
use super::keys;
use super::tree::{Files, Tree};

/// The include path, from a problem's folder.
const COMMON: &str = "../../common";

/// The keys of `info.toml` that bear on no verdict.
const HARMLESS: &str = "forum";

#[derive(Deserialize)]
struct Info {
    title: Option<String>,
    timelimit: f64,
    tests: Vec<ListedTests>,
    #[serde(default)]
    solutions: Vec<ListedSolution>,
    /// The bounds, which the statement has by their names.
    #[serde(default)]
    params: toml::Table,
}

#[derive(Deserialize)]
struct ListedTests {
    name: String,
    number: u16,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct ListedSolution {
    name: String,
    expect: Option<String>,
    allow_wa: bool,
    allow_re: bool,
    allow_tle: bool,
    /// It is a function, which the grader calls.
    function: bool,
}

pub fn read(tree: &mut Tree) -> Result<Package> {
    let text = tree.text("info.toml")?.unwrap_or_default();
    let parsed = toml::Deserializer::parse(&text).and_then(|file| keys::read(file, HARMLESS));
    let parsed = parsed.context("info.toml")?;
    let info: Info = parsed.value;
    let limit = format!("{}s", info.timelimit).parse();
    let mut package = Package::new("Library Checker");
    package.config = Config {
        title: info.title,
        judge: Some("library-checker".into()),
        time_limit: Some(limit.map_err(|cause| anyhow!("info.toml: `timelimit`: {cause}"))?),
        memory_limit: Some(Size(1 << 30)),
        protocol: Some(Protocol::Testlib),
        ..Config::default()
    };
    package.add_unknown_keys("info.toml", parsed.unknown_keys);
    package.statement = tree.text("task.md")?.map(|task| statement(&task, &info.params));
    for tests in &info.tests {
        add_cases(tree, tests, &mut package)?;
    }
    let checker = gather(tree, "", "checker.cpp", &[COMMON])?;
    if !checker.contains_key("testlib.h") && tree.bytes(&format!("{COMMON}/testlib.h"))?.is_none() {
        package
            .notes
            .push("common/ is not two folders above it, so its programs may lack headers".into());
    }
    package.add_helper(Role::Checker, checker);
    if tree.position("verifier.cpp").is_some() {
        package.add_validator("verifier.cpp", gather(tree, "", "verifier.cpp", &[COMMON])?);
    }
    let correct = ListedSolution { name: "correct.cpp".into(), ..ListedSolution::default() };
    let listed = info.solutions.iter().filter(|solution| solution.name != correct.name);
    for solution in [&correct].into_iter().chain(listed) {
        let (folder, expectation) = solution.expectation().context("info.toml")?;
        package.add_submission(folder, &solution.name, solution.files(tree)?, expectation);
    }
    Ok(package)
}

fn add_cases(tree: &Tree, tests: &ListedTests, package: &mut Package) -> Result<()> {
    let stem = tests.name.rsplit_once('.').map_or(&*tests.name, |(stem, _)| stem);
    for index in 0..tests.number {
        let name = format!("{stem}_{index:02}");
        let [input, answer] =
            ["in", "out"].map(|side| tree.position(&format!("{side}/{name}.{side}")));
        let (Some(input), Some(_)) = (input, answer) else {
            bail!(
                "its case {} is not generated yet; run `./generate.py -p NAME` at the top of \
                 library-checker-problems",
                escape(name)
            );
        };
        package.add_case(&name, input, answer);
    }
    Ok(())
}

impl ListedSolution {
    fn files(&self, tree: &mut Tree) -> Result<Files> {
        let path = format!("sol/{}", self.name);
        let mut files = gather(tree, "", &path, &[COMMON, "grader"])?;
        if self.function {
            files.extend(gather(tree, "grader", "grader.cpp", &[COMMON])?);
        }
        if files.len() == 1 {
            files = files.into_values().map(|source| (self.name.clone(), source)).collect();
        }
        Ok(files)
    }

    /// Its folder, and what is expected of it.
    fn expectation(&self) -> Result<(&'static str, Expectation)> {
        let (mut folder, required) = match self.expect.as_deref() {
            None | Some("AC") => ("accepted", &[][..]),
            Some("WA") => ("wrong_answer", &[Wa][..]),
            Some("TLE") => ("time_limit_exceeded", &[Tle][..]),
            Some("RE") => ("run_time_error", CRASHES),
            Some(other) => bail!("`expect` cannot be `{}`", escape(other)),
        };
        let mut permitted = vec![Ac];
        for (is_allowed, verdicts) in
            [(self.allow_wa, &[Wa][..]), (self.allow_tle, &[Tle]), (self.allow_re, CRASHES)]
        {
            if is_allowed || verdicts == required {
                permitted.extend(verdicts);
            }
        }
        if required.is_empty() && permitted != [Ac] {
            folder = "";
        }
        Ok((folder, Expectation::new(&permitted, required)))
    }
}

/// Fills in the likes of `@{keyword.input}` and `@{param.N_MAX}`.
fn statement(task: &str, params: &toml::Table) -> String {
    let mut text = task.to_owned();
    for (name, value) in params {
        text = text.replace(&format!("@{{param.{name}}}"), &value.to_string());
    }
    for keyword in ["statement", "constraints", "input", "output", "sample"] {
        text = text.replace(&format!("@{{keyword.{keyword}}}"), keyword);
    }
    text
}
