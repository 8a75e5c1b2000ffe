//! A problem as Competitive Companion sends it, and as CPH saves it.

use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use judge_core::problem::case::Case;
use judge_core::problem::config::{Config, FileName};
use judge_core::problem::name::slug;
use judge_core::problem::site::page;
use judge_core::problem::site::profile::Sites;
use judge_core::util::seed::stable_hash;
use judge_core::util::text::show;
use judge_core::util::{decode, units};
use serde::Deserialize;

use super::archive::MOST_FILES;

pub const MOST_BYTES: u64 = 64 << 20;

/// One problem, with its limits and its samples. The other keys of a message, such as `testType`
/// and `languages`, bear on no verdict.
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
    tests: Vec<SentSample>,
    /// The problems of a contest come one by one, and share its `id`.
    #[serde(default)]
    batch: serde_json::Value,
    /// CPH's: where the solution was, on the machine that saved it.
    pub src_path: Option<PathBuf>,
    /// CPH's: a Python script that decides in place of a comparison.
    custom_checker_path: Option<String>,
}

/// Where a solution reads or writes.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Channel {
    r#type: String,
    file_name: Option<String>,
}

#[derive(Deserialize)]
struct SentSample {
    input: String,
    output: Option<String>,
}

impl SentSample {
    /// Editors store one for a task that is made by hand. Any program that prints nothing passes it.
    fn is_blank(&self) -> bool {
        self.input.is_empty() && self.output.as_deref() == Some("")
    }
}

impl Message {
    pub fn parse(json: &[u8]) -> Result<Self> {
        let message: Self = serde_json::from_slice(json)?;
        ensure!(message.tests.len() <= MOST_FILES / 2, "it has over {} tests", MOST_FILES / 2);
        Ok(message)
    }

    pub fn read(path: &Path) -> Result<Self> {
        let mut json = Vec::new();
        (decode::text_file(path)?.take(MOST_BYTES + 1).read_to_end(&mut json))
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

    /// What it shares with the other problems that one click sent.
    pub fn batch(&self) -> Option<&str> {
        self.batch["id"].as_str()
    }

    /// A name for it. With no URL to remember, the name itself must tell it from its namesakes.
    pub fn fingerprinted_name(&self) -> String {
        let inputs = self.tests.iter().map(|sample| &*sample.input);
        let texts =
            [self.title(), self.group.as_deref().unwrap_or_default()].into_iter().chain(inputs);
        let hash = stable_hash(texts.flat_map(|text| text.bytes().chain([0xFF])));
        format!("{}_{hash:08x}", slug(self.title())).trim_start_matches('_').to_owned()
    }

    /// Writes the samples as files in a scratch folder.
    pub fn samples(&self, folder: &Path) -> Result<Vec<Case>> {
        let case = |(number, sample): (usize, &SentSample)| {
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
        (1..).zip(&self.tests).filter(|(_, sample)| !sample.is_blank()).map(case).collect()
    }

    /// Its `problem.toml`. Values that the file would refuse are left out.
    pub fn config(&self, sites: &Sites) -> Config {
        self.rules().or(&page::settings(sites, self.url(), self.title()))
    }

    /// What it says that affects a verdict.
    pub fn rules(&self) -> Config {
        Config {
            time_limit: self.time_limit.and_then(|ms| format!("{ms}ms").parse().ok()),
            memory_limit: self.memory_limit.and_then(|mb| format!("{mb}MB").parse().ok()),
            interactive: self.interactive.filter(|&is_interactive| is_interactive),
            input_file: self.input.as_ref().and_then(Channel::file),
            output_file: self.output.as_ref().and_then(Channel::file),
            unsupported: self.obstacle(),
            ..Config::default()
        }
    }

    /// Why its cases cannot be judged.
    fn obstacle(&self) -> Option<String> {
        if let Some(path) = self.custom_checker_path.as_ref().filter(|path| !path.trim().is_empty())
        {
            return Some(format!(
                "CPH judged it by the checker {path}, whose protocol we lack; write a checker, and \
                 remove `unsupported`"
            ));
        }
        // A `regex` input is a file that the contestant downloads, and feeds to the solution.
        let is_unnamed = |channel: &Channel| channel.r#type == "file" && channel.file().is_none();
        let channels = [("input-file", &self.input), ("output-file", &self.output)];
        let (key, _) =
            channels.iter().find(|(_, channel)| channel.as_ref().is_some_and(is_unnamed))?;
        Some(format!(
            "it uses a file, but gave no plain name; set `{key}`, and remove `unsupported`"
        ))
    }
}

impl Channel {
    fn file(&self) -> Option<FileName> {
        if self.r#type == "file" { self.file_name.clone()?.try_into().ok() } else { None }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig::with_cases(2000))]

        #[test]
        fn any_title_stays_inside_its_string(title in r#"(["'\\\n\r\x00\x7f]|\ncheck = 1\n|.){1,12}"#) {
            let message = Message { name: Some(title.clone()), ..Message::default() };
            static SITES: std::sync::LazyLock<Sites> = std::sync::LazyLock::new(Sites::built_in);
            let table: toml::Table = message.config(&SITES).to_toml().parse()?;
            prop_assert_eq!(table, toml::Table::from_iter([("title".into(), title.into())]));
        }
    }
}
