//! Lays out one failure: the explanation, then the evidence, then what to do next.

use std::io::Read;
use std::iter;
use std::path::Path;

use super::command;
use super::explain::explain;
use super::style::{DIM, clip, paint};
use crate::case::Case;
use crate::evaluate::{Crash, Dialogue, Finding, Outcome};
use crate::seed;
use crate::text::{Clean, quote, show};

#[derive(Clone, Default)]
pub struct View {
    pub verbose: bool,
    /// The flags that a rerun needs besides the problem and the case.
    pub flags: Vec<String>,
    /// The cases belong to no problem that could be named.
    pub omits_problem: bool,
    /// The cases or the solution are not the problem's own, so `add --accept` would not serve.
    pub is_foreign: bool,
    /// The command that repeats a failure, where `test` would run some other program.
    pub rerun: Option<String>,
}

/// How much of a file is shown under its name.
#[derive(PartialEq)]
pub enum Preview {
    None,
    IfShort,
    Start,
}

impl View {
    pub fn in_full(&self, problem: &str, case: &Case, outcome: &Outcome) -> String {
        let mut text = indent(explain(outcome, self.verbose));
        if outcome.usage.is_none() {
            return text;
        }
        if let Some(dialogue) = &outcome.dialogue {
            text += &self.dialogue(dialogue);
        }
        text += &self.stderr(outcome);
        text += &self.file("input", &case.input, Preview::IfShort);
        if let Some(path) = &outcome.kept {
            let preview = match outcome.finding {
                Finding::NoAnswer | Finding::Refused(..) => Preview::Start,
                _ => Preview::None,
            };
            text += &self.file("output", path, preview);
        }
        if let Some(seed) = outcome.seed {
            text += &field("seed", [format!("that run had {}={seed}", seed::VARIABLE)]);
        }
        if let (Finding::NoAnswer, Some(output)) = (&outcome.finding, &outcome.kept) {
            text += &field("accept", [self.accept(problem, case, output)]);
        }
        text + &self.in_brief(problem, case)
    }

    /// Only the command that shows more.
    pub fn in_brief(&self, problem: &str, case: &Case) -> String {
        if let Some(command) = &self.rerun {
            return field("rerun", [command.clone()]);
        }
        let problem = Some(problem).filter(|_| !self.omits_problem);
        let flags = self.flags.iter().map(String::as_str);
        let words = problem.into_iter().chain(["--case", &case.name]).chain(flags);
        field("rerun", [command("test", words)])
    }

    /// Only the first line of the explanation.
    pub fn cause(&self, outcome: &Outcome) -> String {
        indent(explain(outcome, false).into_iter().take(1))
    }

    pub fn on_pass(&self, outcome: &Outcome) -> String {
        if self.verbose { self.stderr(outcome) } else { String::new() }
    }

    /// A file's name under a label, and perhaps its first lines.
    pub fn file(&self, label: &str, path: &Path, preview: Preview) -> String {
        field(label, iter::once(show(path)).chain(self.preview(path, preview)))
    }

    pub fn preview(&self, path: &Path, preview: Preview) -> Vec<String> {
        let (height, width) = self.size();
        let mut start = Vec::new();
        if let Ok(file) = Clean::case_file(path) {
            let _ = file.take((height * width) as u64 + 1).read_to_end(&mut start);
        }
        let lines: Vec<_> = start.split_inclusive(|&byte| byte == b'\n').collect();
        let is_short = lines.len() <= height && lines.iter().all(|line| line.len() <= width);
        let mut shown = Vec::new();
        if preview == Preview::Start || (preview == Preview::IfShort && is_short) {
            for line in lines.iter().take(height) {
                let line = clip(line.strip_suffix(b"\n").unwrap_or(line), width);
                shown.push(format!("{} {line}", paint(DIM, "|")));
            }
            shown.extend((lines.len() > height).then(|| paint(DIM, "…")));
            shown.extend(lines.is_empty().then(|| paint(DIM, "(empty)")));
        }
        shown
    }

    /// How many lines of a text are shown, and how many bytes of each.
    fn size(&self) -> (usize, usize) {
        if self.verbose { (60, 400) } else { (8, 100) }
    }

    fn accept(&self, problem: &str, case: &Case, output: &Path) -> String {
        if self.is_foreign {
            let answer = case.input.with_extension("out");
            return format!("cp {} {}", quote(&show(output)), quote(&show(&answer)));
        }
        command("add", [problem, &case.name, "--accept"])
    }

    fn stderr(&self, outcome: &Outcome) -> String {
        let (height, width) = self.size();
        let lines = outcome.stderr.trim_ascii_end().rsplit(|&byte| byte == b'\n');
        let mut lines: Vec<_> = (lines.filter(|line| !is_said_already(line, &outcome.finding)))
            .take(height + 1)
            .map(|line| clip(line.strip_suffix(b"\r").unwrap_or(line), width))
            .collect();
        if let Some(earlier) = lines.get_mut(height) {
            *earlier = paint(DIM, "…");
        }
        field("stderr", lines.into_iter().rev())
    }

    fn dialogue(&self, dialogue: &Dialogue) -> String {
        let (height, width) = self.size();
        let skipped = dialogue.lines.len().saturating_sub(height * 3 / 2);
        let earlier = dialogue.dropped
            + dialogue.lines.iter().take(skipped).map(|said| 1 + said.skipped).sum::<u64>();
        let earlier = (earlier > 0).then(|| paint(DIM, format_args!("… {earlier} earlier lines")));
        let lines = dialogue.lines.iter().skip(skipped).flat_map(|said| {
            let speaker = if said.by_solution { "solution   >" } else { "interactor <" };
            let gap = (said.skipped > 0)
                .then(|| paint(DIM, format_args!("{speaker} … {} more", said.skipped)));
            gap.into_iter().chain([format!("{} {}", paint(DIM, speaker), clip(&said.text, width))])
        });
        let silence = dialogue.lines.is_empty().then(|| paint(DIM, "(neither side said anything)"));
        indent(earlier.into_iter().chain(lines).chain(silence).map(|line| format!("  {line}")))
    }
}

/// Blank lines, and what the Rust runtime prints about a crash that we have explained.
fn is_said_already(line: &[u8], finding: &Finding) -> bool {
    let line = String::from_utf8_lossy(line);
    let line = line.trim_end();
    let is_panic = matches!(finding, Finding::Crashed(Crash::Panic { place, message })
        if (line.starts_with("thread '") && line.contains(place)) || line == message);
    line.is_empty() || is_panic || line.starts_with("note: run with `RUST_BACKTRACE")
}

pub fn indent(lines: impl IntoIterator<Item = String>) -> String {
    lines.into_iter().map(|line| format!("     {line}").trim_end().to_owned() + "\n").collect()
}

/// Lines under one label.
pub fn field(label: &str, lines: impl IntoIterator<Item = String>) -> String {
    let labels =
        iter::once(paint(DIM, format_args!("{label:<7}"))).chain(iter::repeat(" ".repeat(7)));
    indent(labels.zip(lines).map(|(label, line)| format!("{label} {line}")))
}
