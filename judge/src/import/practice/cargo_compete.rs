//! cargo-compete keeps a Cargo package for each contest, with cases in `testcases/ALIAS.yml`.

use std::collections::BTreeMap;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail};
use toml::{Table, Value};
use yaml_rust2::Yaml;

use super::{Practice, PracticeReader};
use crate::import::yaml;
use crate::problem::case::Case;
use crate::problem::config::{Check, Config, Time};
use crate::problem::site::origin::Origin;
use crate::util::files;
use crate::util::normalize::read_text;
use crate::util::text::{escape, show};

/// Adds the problems of the package in this folder to those found, if it is cargo-compete's.
pub fn read(folder: &Path, reader: &mut PracticeReader) -> Result<()> {
    let path = folder.join("Cargo.toml");
    let Some(text) = read_text(&path).ok().filter(|text| text.contains("cargo-compete")) else {
        return Ok(());
    };
    let manifest = Value::Table(text.parse::<Table>().with_context(|| show(&path))?);
    for (binary, entry) in table(&manifest, &["package", "metadata", "cargo-compete", "bin"]) {
        let problem = problem(folder, &manifest, &binary, &entry, reader);
        reader.found.push(problem);
    }
    Ok(())
}

fn problem(
    folder: &Path,
    manifest: &Value,
    key: &str,
    entry: &Value,
    reader: &PracticeReader,
) -> Result<Practice> {
    let text = |value: &Value, key: &str| value.get(key).and_then(Value::as_str).map(str::to_owned);
    // Older releases keyed this table by the alias, and gave the name inside.
    let binary = text(entry, "name").unwrap_or(key.to_owned());
    let alias = text(entry, "alias").unwrap_or(key.to_owned());
    let url = text(entry, "problem").or_else(|| text(entry.get("problem")?, "url"));
    let mut targets = manifest.get("bin").and_then(Value::as_array).into_iter().flatten();
    let target = targets.find(|target| text(target, "name").as_ref() == Some(&binary));
    let source =
        target.and_then(|target| text(target, "path")).unwrap_or(format!("src/bin/{binary}.rs"));

    let origin = url.as_ref().and_then(|url| Origin::of(reader.sites, url, &binary));
    let site = origin.as_ref().and_then(|origin| origin.site);
    let mut problem = Practice {
        origin: folder.join("testcases").join(format!("{alias}.yml")),
        wish: origin.map_or(binary, |origin| origin.name),
        config: Config { url, judge: site.map(|site| site.name.clone()), ..Config::default() },
        solution: Some(folder.join(source)).filter(|source| source.is_file()),
        dependencies: dependencies(manifest),
        ..Practice::default()
    };
    let suite = problem.origin.clone();
    if suite.exists() {
        read_suite(&suite, &reader.spare_folder()?, &mut problem).with_context(|| show(&suite))?;
    } else {
        problem.notes.push(format!("there is no {}, so it has no cases", show(&suite)));
    }
    Ok(problem)
}

fn table(value: &Value, keys: &[&str]) -> Table {
    let inner = keys.iter().try_fold(value, |value, key| value.get(key));
    inner.and_then(Value::as_table).cloned().unwrap_or_default()
}

fn dependencies(manifest: &Value) -> BTreeMap<String, String> {
    let line = |(name, value): (String, Value)| (name.clone(), format!("{name} = {value}"));
    table(manifest, &["dependencies"]).into_iter().map(line).collect()
}

fn read_suite(path: &Path, spare: &Path, problem: &mut Practice) -> Result<()> {
    let suite = yaml::parse(&read_text(path)?)?;
    problem.config.time_limit =
        yaml::scalar(&suite["timelimit"]).map(|text| time(&text)).transpose()?;
    match suite["type"].as_str() {
        Some("Batch") => {
            read_match(&suite["match"], &mut problem.config)?;
            problem.states_comparison = problem.config.check.is_some();
        }
        Some("Interactive") => problem.config.interactive = Some(true),
        Some("Unsubmittable") => {}
        _ => bail!("`type` must be Batch, Interactive or Unsubmittable"),
    }
    for (number, case) in (1..).zip(suite["cases"].as_vec().into_iter().flatten()) {
        let write = |side: &str| -> Result<_> {
            let Some(text) = yaml::value::<String>(case, side, "")? else { return Ok(None) };
            let file = spare.join(format!("{number}.{side}"));
            files::replace(&file, text.as_bytes())?;
            Ok(Some(file))
        };
        let input = write("in")?.with_context(|| format!("case {number} has no `in`"))?;
        let name = yaml::scalar(&case["name"]).unwrap_or(format!("sample-{number}"));
        problem.cases.push(Case::new(name, &input, write("out")?.as_deref()));
        check_shared_rules(case, &mut problem.config);
    }
    for entry in suite["extend"].as_vec().into_iter().flatten() {
        match entry["type"].as_str() {
            Some("Text") => problem.cases.extend(text_cases(path, entry)?),
            kind => {
                problem.notes.push(format!("its `{}` cases are left out", kind.unwrap_or("extend")))
            }
        }
        check_shared_rules(entry, &mut problem.config);
    }
    Ok(())
}

fn check_shared_rules(cases: &Yaml, config: &mut Config) {
    if ["match", "timelimit"].iter().any(|key| !yaml::is_absent(&cases[*key])) {
        config.unsupported = Some("some cases had a `match` or a `timelimit` of their own".into());
    }
}

/// Such as `2s 500ms`.
fn time(text: &str) -> Result<Time> {
    let mut total = Duration::ZERO;
    for part in text.split(' ') {
        let Time(time) = part.parse().map_err(|cause| anyhow!("`timelimit`: {cause}"))?;
        total = total.saturating_add(time);
    }
    Ok(Time(total))
}

fn read_match(rule: &Yaml, config: &mut Config) -> Result<()> {
    let name = yaml::scalar(rule).or(yaml::entries(rule).pop().map(|(name, _)| name));
    match name.as_deref() {
        Some("Exact") => config.check = Some(Check::Exact),
        Some("Lines") => config.check = Some(Check::Lines),
        Some("SplitWhitespace") => config.check = Some(Check::Tokens),
        Some("Float") => {
            config.check = Some(Check::Lines);
            config.absolute_error = yaml::value(&rule["Float"], "absolute_error", "")?;
            config.relative_error = yaml::value(&rule["Float"], "relative_error", "")?;
        }
        _ => {
            let reason = "its `match` was a checker command, or not one that we know; write a \
                          checker, and remove `unsupported`";
            config.unsupported = Some(reason.into());
        }
    }
    Ok(())
}

/// The files that an `extend` entry names. Its folder is usually absent.
fn text_cases(suite: &Path, entry: &Yaml) -> Result<Vec<Case>> {
    let folder = suite.with_file_name(yaml::scalar(&entry["path"]).unwrap_or_default());
    let mut paths = files::below(&folder)?;
    files::sort_naturally(&mut paths);
    let matching = |side: &str| -> Result<Vec<_>> {
        let glob = yaml::scalar(&entry[side]).unwrap_or_default();
        let pattern = glob::Pattern::new(glob.trim_start_matches('/'))
            .with_context(|| format!("`{side}: {}`", escape(&glob)))?;
        Ok(paths.iter().filter(|path| pattern.matches_path(path)).collect())
    };
    let answers = matching("out")?;
    let mut cases = Vec::new();
    for input in matching("in")? {
        let answer = answers.iter().find(|answer| answer.file_stem() == input.file_stem());
        let name = input.file_stem().unwrap_or_default().to_string_lossy();
        cases.push(Case::new(
            name,
            &folder.join(input),
            answer.map(|answer| folder.join(answer)).as_deref(),
        ));
    }
    Ok(cases)
}
