//! Compares an output with an answer in constant memory.
//!
//! Both streams advance together over whatever they share, which is fast. The rules are consulted
//! only where they diverge.

use std::io::{self, BufRead};

use crate::tolerance::is_within;
use crate::{Rules, Spacing, is_space};

/// A longer token is a word even if it is all digits. Any double fits, written out in full.
const LONGEST_NUMBER: usize = 2048;

/// A place in a stream.
#[derive(Clone, Copy, Debug, Default)]
pub struct Position {
    pub offset: u64,
    /// Counted from 0.
    pub line: u64,
}

/// Where two streams differ in a way that the rules do not forgive.
#[derive(Debug)]
pub struct Difference {
    pub answer: Position,
    pub output: Position,
    /// The streams diverge after the start of a token.
    pub mid_token: bool,
    /// The tokens that differ; both are empty if the spacing is what differs.
    pub expected: Vec<u8>,
    pub got: Vec<u8>,
}

/// How many lines differ, and how many each side has.
pub struct LineCounts {
    pub differing: u64,
    pub answer: u64,
    pub output: u64,
}

/// Walks an answer and an output together.
pub struct Comparer<R> {
    rules: Rules,
    answer: Cursor<R>,
    output: Cursor<R>,
    /// What the streams have shared of the present token.
    shared: Vec<u8>,
}

/// Whether two short texts are equal under the rules.
pub fn equal(rules: Rules, answer: &[u8], output: &[u8]) -> bool {
    matches!(Comparer::new(rules, answer, output).next_difference(), Ok(None))
}

impl<R: BufRead> Comparer<R> {
    pub fn new(rules: Rules, answer: R, output: R) -> Self {
        Self { rules, answer: Cursor::new(answer), output: Cursor::new(output), shared: Vec::new() }
    }

    /// Reads on to the next place where the rules tell the streams apart. `None` at the end of
    /// both.
    pub fn next_difference(&mut self) -> io::Result<Option<Difference>> {
        loop {
            self.skip_shared()?;
            let next = [self.answer.peek()?, self.output.peek()?];
            if next == [None, None] {
                return Ok(None);
            }
            let [a, b] = next.map(|byte| byte.is_some_and(|byte| !is_space(byte)));
            let in_token = if self.shared.is_empty() { a && b } else { a || b };
            let difference = if in_token { self.cross_tokens()? } else { self.cross_spacing()? };
            self.shared.clear();
            if difference.is_some() {
                return Ok(difference);
            }
        }
    }

    /// After a first difference, reads on to count the lines that differ, and each side's lines.
    pub fn count_lines(mut self, first: &Difference) -> io::Result<LineCounts> {
        let (mut count, mut last) = (1, (first.answer.line, first.output.line));
        loop {
            self.answer.recover(self.rules.spacing)?;
            self.output.recover(self.rules.spacing)?;
            let Some(next) = self.next_difference()? else { break };
            let lines = (next.answer.line, next.output.line);
            if lines != last {
                count += 1;
                last = lines;
            }
        }
        let (answer, output) = (self.answer.lines(), self.output.lines());
        Ok(LineCounts { differing: count.min(answer.max(output)), answer, output })
    }

    fn skip_shared(&mut self) -> io::Result<()> {
        loop {
            let (answer, output) = (self.answer.reader.fill_buf()?, self.output.reader.fill_buf()?);
            let shared = &answer[..shared_length(answer, output, self.rules)];
            if shared.is_empty() {
                return Ok(());
            }
            let space = shared.iter().rposition(|&byte| is_space(byte));
            if space.is_some() {
                self.shared.clear();
            }
            extend_token(&mut self.shared, &shared[space.map_or(0, |at| at + 1)..]);
            let step = Step::over(shared);
            self.answer.advance(step);
            self.output.advance(step);
        }
    }

    /// Reads to the end of two tokens that are not the same, and lets a tolerance decide.
    fn cross_tokens(&mut self) -> io::Result<Option<Difference>> {
        let answer = self.answer.position;
        let output = self.output.position;
        let mut expected = self.shared.clone();
        let mut got = self.shared.clone();
        self.answer.scan(|byte| !is_space(byte), |part| extend_token(&mut expected, part))?;
        self.output.scan(|byte| !is_space(byte), |part| extend_token(&mut got, part))?;
        let are_whole = expected.len().max(got.len()) <= LONGEST_NUMBER;
        if are_whole && is_within(self.rules, &expected, &got) {
            return Ok(None);
        }
        Ok(Some(Difference { answer, output, mid_token: !self.shared.is_empty(), expected, got }))
    }

    /// Skips whatever spacing the rules forgive, where the streams diverge between tokens.
    fn cross_spacing(&mut self) -> io::Result<Option<Difference>> {
        let before = [self.answer.position, self.output.position];
        let forgiven = match self.rules.spacing {
            Spacing::Exact => false,
            Spacing::Tokens => self.skip_both(is_space)?.map(|next| next.is_none()) == [false; 2],
            Spacing::Lines => match self.skip_both(is_blank)? {
                [None, Some(b'\n')] | [Some(b'\n'), None] => {
                    self.skip_both(|byte| is_blank(byte) || byte == b'\n')?;
                    false
                }
                next => next == [Some(b'\n'); 2],
            },
        };
        let ended = [self.answer.peek()?.is_none(), self.output.peek()?.is_none()];
        if forgiven || ended == [true; 2] {
            return Ok(None);
        }
        // If one stream has ended and the other goes on in a later line, that line is the difference.
        let [answer, output] = match ended {
            [true, _] if self.output.position.line > before[1].line => {
                [self.answer.beyond_end(), self.output.position]
            }
            [_, true] if self.answer.position.line > before[0].line => {
                [self.answer.position, self.output.beyond_end()]
            }
            _ => before,
        };
        Ok(Some(Difference { answer, output, mid_token: false, expected: vec![], got: vec![] }))
    }

    fn skip_both(&mut self, skip: fn(u8) -> bool) -> io::Result<[Option<u8>; 2]> {
        self.answer.scan(skip, |_| ())?;
        self.output.scan(skip, |_| ())?;
        Ok([self.answer.peek()?, self.output.peek()?])
    }
}

fn is_blank(byte: u8) -> bool {
    byte == b' ' || byte == b'\t'
}

/// Keeps one byte more than a number may have, to show that the token is too long.
fn extend_token(token: &mut Vec<u8>, more: &[u8]) {
    token.extend_from_slice(&more[..more.len().min(LONGEST_NUMBER + 1 - token.len())]);
}

/// How many bytes two texts start with in common.
fn shared_length(a: &[u8], b: &[u8], rules: Rules) -> usize {
    const BLOCK: usize = 32;
    let blocks = a.as_chunks::<BLOCK>().0.iter().zip(b.as_chunks::<BLOCK>().0);
    let start = BLOCK * blocks.take_while(|(a, b)| a == b).count();
    let same = |(a, b): &(&u8, &u8)| a == b || (rules.ignore_case && a.eq_ignore_ascii_case(b));
    start + a[start..].iter().zip(&b[start..]).take_while(same).count()
}

/// A move over some bytes of a stream.
#[derive(Clone, Copy)]
struct Step {
    bytes: usize,
    lines: u64,
    last: Option<u8>,
}

impl Step {
    fn over(bytes: &[u8]) -> Self {
        let lines = memchr::memchr_iter(b'\n', bytes).count() as u64;
        Self { bytes: bytes.len(), lines, last: bytes.last().copied() }
    }
}

/// One of the two streams, and how far it has been read.
struct Cursor<R> {
    reader: R,
    position: Position,
    last: u8,
}

impl<R: BufRead> Cursor<R> {
    fn new(reader: R) -> Self {
        Self { reader, position: Position::default(), last: b'\n' }
    }

    fn peek(&mut self) -> io::Result<Option<u8>> {
        Ok(self.reader.fill_buf()?.first().copied())
    }

    fn advance(&mut self, step: Step) {
        self.reader.consume(step.bytes);
        self.position.offset += step.bytes as u64;
        self.position.line += step.lines;
        self.last = step.last.unwrap_or(self.last);
    }

    /// Consumes bytes for as long as they are wanted, and shows them to `see`.
    fn scan(&mut self, wanted: impl Fn(u8) -> bool, mut see: impl FnMut(&[u8])) -> io::Result<()> {
        loop {
            let chunk = self.reader.fill_buf()?;
            let part = &chunk[..chunk.iter().take_while(|&&byte| wanted(byte)).count()];
            let is_last = part.is_empty() || part.len() < chunk.len();
            see(part);
            let step = Step::over(part);
            self.advance(step);
            if is_last {
                return Ok(());
            }
        }
    }

    /// Moves past a difference, to where the comparison can start afresh.
    fn recover(&mut self, spacing: Spacing) -> io::Result<()> {
        if spacing == Spacing::Tokens {
            return self.scan(|byte| !is_space(byte), |_| ());
        }
        self.scan(|byte| byte != b'\n', |_| ())?;
        if self.peek()?.is_some() {
            self.advance(Step { bytes: 1, lines: 1, last: Some(b'\n') });
        }
        Ok(())
    }

    /// The lines read so far, an unfinished one too.
    fn lines(&self) -> u64 {
        self.position.line + u64::from(self.last != b'\n')
    }

    fn beyond_end(&self) -> Position {
        Position { line: self.lines(), ..self.position }
    }
}

#[cfg(test)]
mod tests;
