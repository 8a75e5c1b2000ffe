//! Shows as much of a file, of stderr or of a dialogue as fits.

use std::io::Read;
use std::path::Path;

use super::style::{DIM, clip, paint};
use crate::diagnose::Replay;
use crate::evaluate::transcript::{Speaker, Transcript};
use crate::evaluate::{Crash, Finding, Outcome};
use crate::util::decode;
use crate::util::text::escape;

/// How many lines of a text are shown, and how many bytes of each.
#[derive(Clone, Copy)]
pub struct Window {
    pub height: usize,
    pub width: usize,
}

/// What a window shows of a text.
pub struct Abridged {
    pub lines: Vec<String>,
    pub is_whole: bool,
}

impl Window {
    pub(crate) const SHORT: Self = Self { height: 8, width: 100 };
    pub(crate) const SCREEN: Self = Self { height: 30, width: 200 };
    pub const VERBOSE: Self = Self { height: 60, width: 400 };

    /// The first lines of a file.
    pub fn start_of(self, path: &Path) -> Vec<String> {
        self.draw(&self.read(path))
    }

    /// All of a file, or nothing if it does not fit.
    pub(crate) fn whole(self, path: &Path) -> Vec<String> {
        let text = self.read(path);
        let lines: Vec<_> = text.split_inclusive(|&byte| byte == b'\n').collect();
        let fits = lines.len() <= self.height && lines.iter().all(|line| line.len() <= self.width);
        if fits { self.draw(&text) } else { Vec::new() }
    }

    /// The start and the end of stderr, without what the explanation has said already.
    pub(crate) fn stderr(self, outcome: &Outcome) -> Abridged {
        let lines = outcome.stderr.trim_ascii_end().split(|&byte| byte == b'\n');
        let lines: Vec<_> = lines.filter(|line| !is_explained(line, &outcome.finding)).collect();
        let draw = |line: &&[u8]| clip(line.strip_suffix(b"\r").unwrap_or(line), self.width);
        let head = self.height / 2;
        if lines.len() <= head + 1 + self.height {
            let is_whole = lines.iter().all(|line| escape(line).len() <= self.width);
            return Abridged { lines: lines.iter().map(draw).collect(), is_whole };
        }
        let tail = &lines[lines.len() - self.height..];
        let mut shown: Vec<_> = lines[..head].iter().map(draw).collect();
        shown.push(paint(DIM, "…"));
        shown.extend(tail.iter().map(draw));
        Abridged { lines: shown, is_whole: false }
    }

    /// The end of a dialogue.
    pub(crate) fn transcript(self, transcript: &Transcript) -> Vec<String> {
        let hidden = transcript.lines.len().saturating_sub(self.height * 3 / 2);
        let earlier = transcript.dropped
            + transcript.lines.range(..hidden).map(|line| 1 + line.skipped).sum::<u64>();
        let mut text = Vec::new();

        if earlier > 0 {
            text.push(paint(DIM, format_args!("… {earlier} earlier lines")));
        }
        for line in transcript.lines.range(hidden..) {
            let speaker = match line.speaker {
                Speaker::Solution => "solution   >",
                Speaker::Interactor => "interactor <",
            };
            if line.skipped > 0 {
                text.push(paint(DIM, format_args!("{speaker} … {} more", line.skipped)));
            }
            text.push(format!("{} {}", paint(DIM, speaker), clip(&line.text, self.width)));
        }
        if transcript.lines.is_empty() {
            text.push(paint(DIM, "(neither side said anything)"));
        }
        text.into_iter().map(|line| format!("  {line}")).collect()
    }

    /// The same for the dialogue of a second run, which says that it is one.
    pub(crate) fn replay(self, replay: &Replay) -> Vec<String> {
        let other = if replay.has_same_verdict { "" } else { ", which got another verdict" };
        let heading = paint(DIM, format_args!("(the dialogue of a second run{other})"));
        [vec![format!("  {heading}")], self.transcript(&replay.transcript)].concat()
    }

    /// One byte more than could fit, to show that it does not.
    fn read(self, path: &Path) -> Vec<u8> {
        let mut start = Vec::new();
        if let Ok(file) = decode::case_file(path) {
            let _ = file.take((self.height * self.width) as u64 + 1).read_to_end(&mut start);
        }
        start
    }

    fn draw(self, text: &[u8]) -> Vec<String> {
        let mut shown = Vec::new();
        for line in text.split_inclusive(|&byte| byte == b'\n') {
            if shown.len() == self.height {
                shown.push(paint(DIM, "…"));
                break;
            }
            let line = clip(line.strip_suffix(b"\n").unwrap_or(line), self.width);
            shown.push(format!("{} {line}", paint(DIM, "|")));
        }
        if text.is_empty() {
            shown.push(paint(DIM, "(empty)"));
        }
        shown
    }
}

/// Blank lines, and what the Rust runtime prints about a crash that we have explained.
fn is_explained(line: &[u8], finding: &Finding) -> bool {
    let line = String::from_utf8_lossy(line);
    let line = line.trim_end();
    let is_panic = matches!(finding, Finding::Crashed(Crash::Panic { place, message })
        if (line.starts_with("thread '") && line.contains(place)) || line == message);
    line.is_empty() || is_panic || line.starts_with("note: run with `RUST_BACKTRACE")
}
