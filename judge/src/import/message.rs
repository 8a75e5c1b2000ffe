//! A problem as Competitive Companion sends it, and as CPH saves it.

use std::fs;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;
use toml::{Table, Value};

use super::archive::MOST_FILES;
use super::site::Origin;
use crate::case::Case;
use crate::settings::is_file_name;
use crate::text::{self, Clean, escape, show, units};

pub const MOST_BYTES: u64 = 64 << 20;

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase", expecting = "one problem, as an object")]
pub struct Message {
    name: Option<String>,
    group: Option<String>,
    url: Option<String>,
    time_limit: Option<f64>,
    memory_limit: Option<f64>,
    interactive: Option<bool>,
    input: Option<Channel>,
    output: Option<Channel>,
    tests: Vec<Sample>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Channel {
    r#type: String,
    file_name: Option<String>,
}

#[derive(Deserialize)]
struct Sample {
    input: String,
    output: Option<String>,
}

impl Message {
    pub fn parse(json: &[u8]) -> Result<Self> {
        let message: Self = serde_json::from_slice(json)?;
        ensure!(message.tests.len() <= MOST_FILES / 2, "it has over {} tests", MOST_FILES / 2);
        Ok(message)
    }

    pub fn read(path: &Path) -> Result<Self> {
        let mut json = Vec::new();
        (Clean::case_file(path)?.take(MOST_BYTES + 1).read_to_end(&mut json))
            .with_context(|| format!("cannot read {}", show(path)))?;
        let name = show(path);
        ensure!(
            json.trim_ascii_start().starts_with(b"{"),
            "{name} is neither a zip nor a JSON object; unpack it, or name the folder of the cases"
        );
        ensure!(json.len() as u64 <= MOST_BYTES, "{name} is over {}", units::size(MOST_BYTES));
        Self::parse(&json).with_context(|| format!("{name} is no Companion or CPH problem"))
    }

    /// The one problem that CPH keeps in this folder or its `.cph`, under a hidden name.
    pub fn saved_in(folder: &Path) -> Result<Option<Self>> {
        let entries = [folder, &folder.join(".cph")].map(fs::read_dir).into_iter().flatten();
        let mut files: Vec<_> = entries.flatten().flatten().map(|entry| entry.path()).collect();
        files.retain(|file| file.extension().is_some_and(|extension| extension == "prob"));
        files.sort();
        if let [one, other, ..] = &files[..] {
            bail!("{} and {} are different problems; name one file", show(one), show(other));
        }
        files.first().map(|file| Self::read(file)).transpose()
    }

    pub fn title(&self) -> &str {
        self.name.as_deref().unwrap_or_default()
    }

    pub fn url(&self) -> &str {
        self.url.as_deref().unwrap_or_default()
    }

    /// All that can tell two problems apart when they have no URL.
    pub fn particulars(&self) -> impl Iterator<Item = &str> {
        let inputs = self.tests.iter().map(|sample| &*sample.input);
        [self.title(), self.group.as_deref().unwrap_or_default()].into_iter().chain(inputs)
    }

    /// Writes the samples as files in a scratch folder.
    pub fn samples(&self, folder: &Path) -> Result<Vec<Case>> {
        let case = |(number, sample): (usize, &Sample)| {
            let write = |extension: &str, text: &String| {
                let path = folder.join(format!("{number}.{extension}"));
                fs::write(&path, text).with_context(|| format!("cannot write {}", show(&path)))?;
                anyhow::Ok(path)
            };
            let answer = sample.output.as_ref().map(|text| write("out", text)).transpose()?;
            Ok(Case::new(
                format!("sample-{number}"),
                &write("in", &sample.input)?,
                answer.as_deref(),
            ))
        };
        (1..).zip(&self.tests).map(case).collect()
    }

    /// The text of its `problem.toml`.
    pub fn settings(&self) -> String {
        let judge = Origin::of(self.url(), self.title()).and_then(|origin| origin.judge);
        let labels = [("title", self.title()), ("url", self.url()), ("judge", judge.unwrap_or(""))];
        let labels = labels.into_iter().filter(|(_, text)| !text.is_empty());
        let entries = labels.map(|(key, text)| (key, text.into())).chain(self.rules());
        entries.map(|(key, value)| format!("{key} = {value}\n")).collect()
    }

    /// What it says that will not be in the settings at this path.
    pub fn notes(&self, path: &Path) -> Vec<String> {
        let mut notes = Vec::new();
        for (key, channel) in self.channels().filter(|(_, channel)| channel.file().is_none()) {
            if !channel.r#type.starts_with("std") {
                notes.push(format!("it uses a file, but gives no plain name for `{key}`"));
            }
        }
        if self.interactive == Some(true) {
            let interactor = show(&path.with_file_name("interactor.rs"));
            notes.push(format!("it is interactive, so judging it needs {interactor} or the like"));
        }
        if let Some(kept) = text::read(path).ok().and_then(|text| text.parse::<Table>().ok()) {
            let differing =
                self.rules().into_iter().filter(|(k, value)| kept.get(*k) != Some(value));
            let differing: Vec<_> =
                differing.map(|(key, value)| format!("{key} = {value}")).collect();
            if !differing.is_empty() {
                let differing = escape(differing.join(", "));
                notes.push(format!("{} was left alone, but the judge has {differing}", show(path)));
            }
        }
        notes
    }

    /// The settings that affect a verdict. Values that `problem.toml` would refuse are left out.
    fn rules(&self) -> Vec<(&'static str, Value)> {
        let time = self.time_limit.map(|ms| format!("{}s", ms / 1000.0));
        let memory = self.memory_limit.map(|megabytes| format!("{megabytes}MB"));
        let is_kattis =
            Origin::of(self.url(), "").is_some_and(|origin| origin.judge == Some("kattis"));
        let rules = [
            ("time-limit", time.filter(|time| units::parse_time(time).is_ok()).map(Value::from)),
            (
                "memory-limit",
                memory.filter(|size| units::parse_size(size).is_ok()).map(Value::from),
            ),
            ("check", is_kattis.then(|| "tokens".into())),
            ("ignore-case", is_kattis.then_some(true.into())),
            ("interactive", self.interactive.filter(|&is| is).map(Value::from)),
        ];
        let files = self.channels().map(|(key, channel)| (key, channel.file().map(Value::from)));
        rules.into_iter().chain(files).filter_map(|(key, value)| Some((key, value?))).collect()
    }

    fn channels(&self) -> impl Iterator<Item = (&'static str, &Channel)> {
        let channels = [("input-file", &self.input), ("output-file", &self.output)];
        channels.into_iter().filter_map(|(key, channel)| Some((key, channel.as_ref()?)))
    }
}

impl Channel {
    fn file(&self) -> Option<&str> {
        self.file_name.as_deref().filter(|name| self.r#type == "file" && is_file_name(name))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::seed::proptest_config())]

        #[test]
        fn any_title_stays_inside_its_string(title in r#"(["'\\\n\r\x00\x7f]|\ncheck = 1\n|.){1,12}"#) {
            let message = Message { name: Some(title.clone()), ..Message::default() };
            let table: Table = message.settings().parse()?;
            prop_assert_eq!(table, Table::from_iter([("title".into(), title.into())]));
        }
    }
}
