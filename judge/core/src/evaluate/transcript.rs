//! The end of the dialogue between a solution and an interactor, in bounded memory.

use std::collections::VecDeque;

const LINES_KEPT: usize = 60;
/// Of more lines than this in a row from one side, the middle ones are dropped.
const MONOLOGUE: usize = 6;
const LINE_BYTES_KEPT: usize = 200;

/// Who wrote a line of a dialogue.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Speaker {
    Solution,
    Interactor,
}

/// The last lines of a dialogue.
#[derive(Debug, Default)]
pub struct Transcript {
    pub lines: VecDeque<TranscriptLine>,
    /// How many lines came before those.
    pub dropped: u64,
}

/// One line of a dialogue, cut short if it is long.
#[derive(Debug)]
pub struct TranscriptLine {
    pub speaker: Speaker,
    pub text: Vec<u8>,
    /// How many lines of the same speaker were dropped just before this one.
    pub skipped: u64,
    is_complete: bool,
}

impl Transcript {
    /// Adds what one side wrote. That need not be whole lines.
    pub(crate) fn record(&mut self, speaker: Speaker, bytes: &[u8]) {
        for part in bytes.split_inclusive(|&byte| byte == b'\n') {
            let goes_on = |last: &TranscriptLine| last.speaker == speaker && !last.is_complete;
            if !self.lines.back().is_some_and(goes_on) {
                let line =
                    TranscriptLine { speaker, text: Vec::new(), skipped: 0, is_complete: false };
                self.lines.push_back(line);
                self.shorten_monologue();
            }
            let line = self.lines.back_mut().expect("just pushed");
            let text = part.strip_suffix(b"\n");
            line.is_complete = text.is_some();
            line.text.extend(text.unwrap_or(part).iter().take(LINE_BYTES_KEPT - line.text.len()));
            if self.lines.len() > LINES_KEPT {
                self.dropped += self.lines.pop_front().map_or(0, |line| 1 + line.skipped);
            }
        }
    }

    /// Drops from the middle of one side's long run of lines, so that the other's stay in view.
    fn shorten_monologue(&mut self) {
        let Some(start) = self.lines.len().checked_sub(MONOLOGUE + 1) else { return };
        if self.lines.range(start..).all(|line| line.speaker == self.lines[start].speaker) {
            let dropped = self.lines.remove(start + 2).map_or(0, |line| 1 + line.skipped);
            self.lines[start + 2].skipped += dropped;
        }
    }
}
