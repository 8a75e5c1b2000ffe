//! Reads a problem's statement: its input as a spec, and how its output is judged.
//!
//! | Step | In |
//! |---|---|
//! | HTML, TeX or Markdown becomes sentences of `token`s, in sections | `page` |
//! | The values and the lines of the input are found | `layout` |
//! | Each sentence becomes facts about those values | `reader`, by `phrases` and `formula` |
//! | The facts become a spec | `write` |
//! | The samples choose among the readings, and what is left over is `unread` | `referee` |
//! | A tolerance, any letter case or a free answer is looked for | `rules` |
//!
//! Nothing here touches a file, runs a program or prints. There is no model and no network.

#![forbid(unsafe_code)]

mod fact;
mod formula;
mod layout;
mod page;
mod pattern;
mod phrases;
mod reader;
mod referee;
mod rules;
mod term;
#[cfg(test)]
mod tests;
mod token;
mod write;

use anyhow::{Result, ensure};

use page::Page;

pub use page::MAX_BYTES;
pub use rules::Rules;

pub struct Statement(Page);

/// A case that the problem has.
#[derive(Clone, Copy)]
pub struct Sample<'a> {
    pub input: &'a [u8],
    pub answer: Option<&'a [u8]>,
}

pub struct Reading {
    /// The text of a spec that accepts the samples. `None` if the problem is interactive, or if no
    /// bounds were found that fit them.
    pub spec: Option<String>,
    pub rules: Rules,
}

impl Statement {
    /// Takes a page's source, a browser's copy of it as HTML, TeX or Markdown.
    pub fn parse(text: &str) -> Result<Self> {
        Page::parse(text).map(Self)
    }

    /// Whether it has this case among its samples.
    pub fn shows(&self, Sample { input, answer }: &Sample) -> bool {
        let is_shown = |text: &[u8]| {
            let text = String::from_utf8_lossy(text);
            self.shown().any(|shown| shown.split_whitespace().eq(text.split_whitespace()))
        };
        is_shown(input) && answer.is_none_or(is_shown)
    }

    /// Fails if it seems to be about a problem with other samples. Given none, it takes its own.
    pub fn read(&self, samples: &[Sample]) -> Result<Reading> {
        let (page, has_own) = (&self.0, self.shown().next().is_some());
        // One of them may have been mended by hand.
        let shown = samples.iter().filter(|sample| self.shows(sample)).count();
        ensure!(
            !has_own || samples.is_empty() || 2 * shown > samples.len(),
            "it is another problem's statement, since its samples differ; copy this one's page"
        );
        let mut inputs: Vec<&[u8]> = samples.iter().map(|sample| sample.input).collect();
        let mut answers: Vec<&[u8]> = samples.iter().filter_map(|sample| sample.answer).collect();
        if samples.is_empty() {
            inputs.extend(page.sample_inputs.iter().map(|text| text.trim().as_bytes()));
        }
        if answers.is_empty() {
            answers.extend(page.sample_answers.iter().map(String::as_bytes));
        }
        let rules = Rules::of(page, &answers);
        ensure!(
            rules.is_interactive || !inputs.is_empty(),
            "neither it nor the problem has a sample; add one"
        );
        let spec = if rules.is_interactive { None } else { referee::spec(page, &inputs) };
        ensure!(
            spec.is_some() || has_own || samples.is_empty(),
            "its input was not understood, and it shows no samples by which to know it as this problem's"
        );
        Ok(Reading { spec, rules })
    }

    fn shown(&self) -> impl Iterator<Item = &String> {
        self.0.sample_inputs.iter().chain(&self.0.sample_answers)
    }
}
