//! Takes a proven bundle the rest of the way: to the judge's page, or to the user's own tool.

use std::fs;
use std::path::{self, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, anyhow, ensure};
use judge_core::problem::site::origin::{is_web_address, submit_page};
use judge_core::problem::workspace::Place;
use judge_core::process::clipboard;
use judge_core::util::files;
use judge_core::util::text::{escape, show, substitute};

use crate::bundle::Bundling;

/// A bundle on disk, and where it is to go.
pub struct Submission {
    pub file: PathBuf,
    /// The problem's own address, if that is one that may be opened.
    url: Result<String>,
    pub page: Option<String>,
    /// The judge's `submit-command`, if the user has set one.
    command: Vec<String>,
}

/// How far a submission got.
pub enum Handed {
    /// The user's command, which is this program, took it.
    ToCommand(String),
    /// The user submits it. Neither the clipboard nor the browser is needed for that.
    ToUser { copied: Result<()>, opened: Result<()> },
}

/// Removes the file of an earlier submission, so that it is not taken for one that then fails.
pub fn withdraw(place: &Place) {
    let _ = fs::remove_file(file_of(place));
}

fn open_page(address: &str) -> Result<()> {
    opener::open_browser(address).context("cannot start a browser; set BROWSER to one")
}

fn file_of(place: &Place) -> PathBuf {
    place.outputs.join(format!("{}.rs", place.name))
}

impl Submission {
    /// Writes a bundle's text to the problem's file.
    pub fn write(bundling: &Bundling, text: &str) -> Result<Self> {
        let problem = bundling.problem()?;
        let file = file_of(&problem.place);
        files::replace(&file, text.as_bytes())?;
        let settings = show(&problem.place.settings());
        let url = match problem.config.url.as_deref().map(str::trim) {
            Some(url) if is_web_address(url) => Ok(url.to_owned()),
            Some(_) => Err(anyhow!("the `url` in {settings} is no http or https address")),
            None => Err(anyhow!("{settings} has no `url`")),
        };
        let title = problem.config.title.as_deref().unwrap_or_default();
        let page = url.as_ref().ok().map(|url| submit_page(&bundling.sites, url, title));
        Ok(Self { file, url, page, command: bundling.site.submit_command.clone() })
    }

    /// Runs the user's command, or else copies the text and opens the page.
    pub fn hand_over(self, text: &str) -> Result<Handed> {
        if self.command.is_empty() {
            let copied = clipboard::copy(text);
            let opened = self.url.and_then(|url| open_page(&self.page.unwrap_or(url)));
            return Ok(Handed::ToUser { copied, opened });
        }
        let needs_url = self.command.iter().any(|word| word.contains("{url}"));
        let url = if needs_url {
            self.url.context("`submit-command` needs {url}")?
        } else {
            String::new()
        };
        let file = path::absolute(&self.file)?.to_string_lossy().into_owned();
        let value_of = |name: &str| match name {
            "url" => Some(url.as_str()),
            "file" => Some(file.as_str()),
            _ => None,
        };
        let words: Vec<String> =
            self.command.iter().map(|word| substitute(word, value_of)).collect();
        let name = escape(&words[0]);
        // It has our terminal, since such tools ask before they submit.
        let status = Command::new(&words[0]).args(&words[1..]).status();
        let status = status.with_context(|| format!("cannot run the `submit-command` {name}"))?;
        ensure!(
            status.success(),
            "the `submit-command` {name} failed ({status}), so take it as not submitted"
        );
        Ok(Handed::ToCommand(name))
    }
}
