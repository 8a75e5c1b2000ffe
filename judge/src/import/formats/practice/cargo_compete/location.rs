//! Where a problem's file of cases is: `test-suite` in `compete.toml`, a Liquid template.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use judge_core::util::decode::read_text;
use judge_core::util::text::{escape, show};
use serde::Deserialize;

const USUAL: &str = "{{ manifest_dir }}/testcases/{{ bin_alias }}.yml";

/// What we use of `compete.toml`. The rest is about starting and submitting solutions.
#[derive(Default, Deserialize)]
#[serde(rename_all = "kebab-case")]
struct Settings {
    test_suite: Option<String>,
}

/// The rule for one package.
pub struct SuiteLocation<'a> {
    package: &'a Path,
    /// The `compete.toml` that has the rule. Paths are relative to its folder.
    file: PathBuf,
    template: String,
}

impl<'a> SuiteLocation<'a> {
    /// By the `compete.toml` that the package names, or else the nearest.
    pub fn of(package: &'a Path, named: Option<&Path>) -> Result<Self> {
        let nearest = package.ancestors().map(|folder| folder.join("compete.toml"));
        let mut files = named.map(|path| package.join(path)).into_iter().chain(nearest);
        let file = files.find(|file| file.is_file());
        let settings: Settings = match &file {
            Some(file) => toml::from_str(&read_text(file)?).with_context(|| show(file))?,
            None => Settings::default(),
        };
        let template = settings.test_suite.unwrap_or(USUAL.into());
        Ok(Self { package, file: file.unwrap_or_default(), template })
    }

    pub fn path(&self, name: &str, alias: &str, url: Option<&str>) -> Result<PathBuf> {
        let package = self.package.to_string_lossy();
        let variables = [
            ("manifest_dir", &*package),
            ("contest", url.and_then(contest).unwrap_or_default()),
            ("bin_name", name),
            ("bin_alias", alias),
            ("problem", alias),
        ];
        let path = render(&self.template, &variables)
            .with_context(|| format!("{}: `test-suite`", show(&self.file)))?;
        let folder = self.file.parent().unwrap_or(self.package);
        Ok(folder.join(path).components().collect())
    }
}

/// The contest in an address of AtCoder or Codeforces.
fn contest(url: &str) -> Option<&str> {
    url.split('/').skip_while(|part| !matches!(*part, "contests" | "contest")).nth(1)
}

/// Fills in each `{{ variable }}` and `{{ variable | kebabcase }}`.
fn render(template: &str, variables: &[(&str, &str)]) -> Result<String> {
    const ADVICE: &str = "write the path with plain variables";
    ensure!(!template.contains("{%"), "Liquid's tags are not supported; {ADVICE}");
    let mut parts = template.split("{{");
    let mut text = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let (expression, after) = part.split_once("}}").context("a `{{` is not closed")?;
        let words: Vec<&str> = expression.split('|').map(str::trim).collect();
        let variable = variables.iter().find(|(name, _)| *name == words[0]);
        match (variable, &words[1..]) {
            (Some((_, value)), []) => text += value,
            (Some((_, value)), ["kebabcase"]) => text += &value.to_lowercase().replace('_', "-"),
            _ => bail!("`{}` is not supported; {ADVICE}", escape(expression.trim())),
        }
        text += after;
    }
    Ok(text)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_template_is_filled_in_or_refused() {
        for (template, expected) in [
            ("./{{a}}/{{ a | kebabcase }}.yml", Some("./X_1/x-1.yml")),
            ("{{ b }}", None),
            ("{{ a | upcase }}", None),
            ("{{ a", None),
            ("{% if a %}x{% endif %}", None),
        ] {
            assert_eq!(render(template, &[("a", "X_1")]).ok().as_deref(), expected, "{template}");
        }
    }
}
