//! Finds the simplest layout that fits every sample, by best-first search over its lines.

use std::collections::{BTreeMap, HashMap};

use super::fit::{Fit, ReadSoFar, fit};
use super::layout::{self, Column, Count, CountForm, FORMS, Part, Row, RowTail, SampleInput};

/// Tokens to visit before giving up. It is not a clock, so that a draft is repeatable.
const FUEL: usize = 8_000_000;
/// Samples with more tokens only confirm a layout, unless there are no others.
const SMALL_SAMPLE: usize = 5000;
/// How many ways of reaching the same lines are followed further.
const MAX_VISITS: usize = 8;
/// The same within a first test. That is often tiny, and then nearly anything fits it.
const MAX_FIRST_TEST_VISITS: usize = 300;
/// A line with more values is a list.
const MAX_SINGLES: usize = 12;
/// How far ahead an empty line is looked for.
const MAX_BLOCK: usize = 100;

/// `None` if no layout that fits was found before the fuel ran out.
pub fn simplest_layout(all: &[SampleInput]) -> Option<Vec<Part>> {
    let size = |sample: &SampleInput| sample.tokens.len();
    let largest = all.iter().map(size).min()?.max(SMALL_SAMPLE);
    let samples = all.iter().filter(|sample| size(sample) <= largest).collect();
    let mut search = LayoutSearch { samples, queue: BTreeMap::new(), offered: 0, fuel: FUEL };
    search.offer(Vec::new(), Mode::Plain);
    search.offer(vec![singles(0, 1)], Mode::FirstTest);

    let all: Vec<&SampleInput> = all.iter().collect();
    let mut visits = HashMap::new();
    while let Some((_, candidate)) = search.queue.pop_first() {
        if candidate.mode != Mode::FirstTest && candidate.fit.is_complete {
            if fit(&candidate.parts, &all, &mut search.fuel).is_some_and(|fit| fit.is_complete) {
                return Some(candidate.parts);
            }
            if search.fuel == 0 {
                return None;
            }
            continue;
        }
        let lines: Vec<usize> = candidate.fit.stops.iter().map(|stop| stop.line).collect();
        let visits = visits.entry((lines, candidate.mode)).or_insert(0);
        *visits += 1;
        let most =
            if candidate.mode == Mode::FirstTest { MAX_FIRST_TEST_VISITS } else { MAX_VISITS };
        if *visits <= most && search.fuel > 0 {
            search.expand(&candidate);
        }
    }
    None
}

/// How a candidate takes the first line.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Mode {
    Plain,
    /// The first line is taken to be `t`, and the parts after it to be the start of one test.
    FirstTest,
    /// Those parts, repeated `t` times.
    Tests,
}

/// A layout of the first lines, which fits them.
struct Candidate {
    parts: Vec<Part>,
    mode: Mode,
    fit: Fit,
}

struct LayoutSearch<'a> {
    samples: Vec<&'a SampleInput<'a>>,
    /// By cost, and then in the order offered.
    queue: BTreeMap<(usize, usize), Candidate>,
    offered: usize,
    fuel: usize,
}

impl LayoutSearch<'_> {
    /// Queues a layout if it fits.
    fn offer(&mut self, parts: Vec<Part>, mode: Mode) {
        if self.fuel == 0 {
            return;
        }
        let Some(fit) = fit(&parts, &self.samples, &mut self.fuel) else { return };
        if mode == Mode::Tests && !fit.is_complete {
            return;
        }
        // Judges that put many tests in a file tend to give one sample.
        let tests_cost = match mode {
            Mode::Plain => 0,
            _ if self.samples.len() == 1 => 3,
            _ => 9,
        };
        let unused_cost = if mode == Mode::Plain && has_unused_first_value(&parts) { 3 } else { 0 };
        // Any lines of one token each fit a constant count, but a number on top is seldom one of them.
        let swallows_header = matches!(parts.first(), Some(Part::Repeat(Count::Constant(_), _)))
            && self
                .samples
                .iter()
                .all(|sample| matches!(sample.line(0), [token] if token.parse::<u16>().is_ok()));
        let header_cost = if swallows_header { 20 } else { 0 };
        let cost = parts_cost(&parts)
            + counts_cost(&parts)
            + fit.doubt
            + tests_cost
            + unused_cost
            + header_cost;
        self.offered += 1;
        self.queue.insert((cost, self.offered), Candidate { parts, mode, fit });
    }

    fn expand(&mut self, candidate: &Candidate) {
        if candidate.mode == Mode::FirstTest && candidate.parts.len() > 2 {
            let tests = Part::Repeat(Count::Of(0, CountForm::Same), candidate.parts[1..].into());
            self.offer(vec![candidate.parts[0].clone(), tests], Mode::Tests);
        }
        for part in self.next_parts(candidate) {
            let mut parts = candidate.parts.clone();
            parts.push(part);
            self.offer(parts, candidate.mode);
        }
    }

    /// What might come next. `offer` weeds out those that do not fit.
    fn next_parts(&self, candidate: &Candidate) -> Vec<Part> {
        let first = layout::end(&candidate.parts);
        let counts = self.counts(candidate);
        let rows = self.next_rows(candidate, &counts);
        let mut parts = rows.clone();
        if self.next_widths(candidate).contains(&0) {
            parts.push(singles(first, 0));
        }
        let mut bodies: Vec<Vec<Part>> = rows.into_iter().map(|row| vec![row]).collect();
        for tail in [RowTail::Arguments, RowTail::Rising, RowTail::Falling] {
            bodies.push(vec![row(first, 0, tail)]);
        }
        // A length on one line, and its list on the next.
        for width in self.next_widths(candidate).into_iter().filter(|width| (1..=3).contains(width))
        {
            for column in first..first + width {
                let list =
                    row(first + width + 1, 0, RowTail::List(Count::Of(column, CountForm::Same)));
                bodies.push(vec![singles(first, width), list]);
            }
        }
        for &count in counts.iter().chain(&self.constant_counts(candidate)) {
            if self.has_room(candidate, count) {
                parts.extend(bodies.iter().map(|body| Part::Repeat(count, body.clone())));
            }
        }
        parts
    }

    /// A `repeat` may take all the lines that are left, or those up to an empty one.
    fn constant_counts(&self, candidate: &Candidate) -> Vec<Count> {
        let sample = self.samples[0];
        let left = candidate.fit.stops[0].line..sample.line_count();
        let mut counts = Vec::from_iter(
            left.clone().take(MAX_BLOCK).position(|line| sample.line(line).is_empty()),
        );
        if candidate.mode == Mode::Plain {
            counts.push(left.len());
        }
        counts.into_iter().filter(|&count| count > 1).map(Count::Constant).collect()
    }

    fn next_rows(&self, candidate: &Candidate, counts: &[Count]) -> Vec<Part> {
        let first = layout::end(&candidate.parts);
        let mut rows = Vec::new();
        for width in self.next_widths(candidate) {
            if (1..=MAX_SINGLES).contains(&width) {
                rows.push(singles(first, width));
            }
            if width > 3 {
                rows.push(row(first, 0, RowTail::List(Count::Constant(width))));
            }
        }
        for &count in counts {
            let matches = |(sample, stop): (&&SampleInput, &ReadSoFar)| {
                count.evaluate(&stop.values) == Some(sample.line(stop.line).len())
            };
            if self.samples.iter().zip(&candidate.fit.stops).any(matches) {
                rows.push(row(first, 0, RowTail::List(count)));
            }
        }
        // A list after its own length, as in `k a_1 … a_k`.
        for singles in 1..=2 {
            for column in first..first + singles {
                rows.push(row(first, singles, RowTail::List(Count::Of(column, CountForm::Same))));
            }
        }
        rows
    }

    fn next_widths(&self, candidate: &Candidate) -> Vec<usize> {
        let stops = self.samples.iter().zip(&candidate.fit.stops);
        let mut widths: Vec<usize> =
            stops.map(|(sample, stop)| sample.line(stop.line).len()).collect();
        if candidate.mode == Mode::FirstTest {
            // The first test may have none of the edges that later ones have.
            widths.extend([2, 3]);
        }
        widths.sort_unstable();
        widths.dedup();
        widths
    }

    /// The counts that the values so far offer.
    fn counts(&self, candidate: &Candidate) -> Vec<Count> {
        let mut counts = Vec::new();
        for part in &candidate.parts[usize::from(candidate.mode == Mode::FirstTest)..] {
            let Part::Row(row) = part else { continue };
            for column in row.first..row.first + row.singles {
                counts.extend(FORMS.map(|form| Count::Of(column, form)));
            }
        }
        counts.retain(|count| {
            candidate.fit.stops.iter().all(|stop| count.evaluate(&stop.values).is_some())
        });
        counts
    }

    /// Whether every sample has that many more lines, and the count is not always 0.
    fn has_room(&self, candidate: &Candidate, count: Count) -> bool {
        let mut is_seen = candidate.mode == Mode::FirstTest;
        for (sample, stop) in self.samples.iter().zip(&candidate.fit.stops) {
            let rounds = count.evaluate(&stop.values).unwrap_or(usize::MAX);
            if rounds > (sample.line_count() + 1).saturating_sub(stop.line) {
                return false;
            }
            is_seen |= rounds > 0;
        }
        is_seen
    }
}

fn row(first: Column, singles: usize, tail: RowTail) -> Part {
    Part::Row(Row { first, singles, tail })
}

fn singles(first: Column, count: usize) -> Part {
    row(first, count, RowTail::Nothing)
}

/// Whether the first line is one number that is no count, while some later number is one. Real
/// inputs are seldom like that: a number alone on top is nearly always `n` or `t`.
fn has_unused_first_value(parts: &[Part]) -> bool {
    let counts = layout::counts(parts);
    matches!(parts.first(), Some(Part::Row(Row { singles: 1, .. })))
        && !counts.is_empty()
        && counts.iter().all(|count| count.column() != Some(0))
}

/// About how long the lines take to describe.
fn parts_cost(parts: &[Part]) -> usize {
    let cost = |part: &Part| match part {
        Part::Repeat(_, body) => parts_cost(body),
        Part::Row(Row { tail: RowTail::Arguments, .. }) => 19,
        Part::Row(Row { tail: RowTail::Rising | RowTail::Falling, .. }) => 14,
        Part::Row(row) => {
            4 + row.singles + 2 * row.singles.min(3) + usize::from(row.tail != RowTail::Nothing)
        }
    };
    parts.iter().map(cost).sum()
}

/// Rarer forms cost more. So does a second use of a value, since each is there for a reason.
fn counts_cost(parts: &[Part]) -> usize {
    let counts = layout::counts(parts);
    let mut cost = 0;
    for (index, count) in counts.iter().enumerate() {
        cost += match count {
            Count::Of(_, CountForm::Same) => 3,
            Count::Of(_, CountForm::OneLess) => 5,
            Count::Of(_, CountForm::OneMore) => 8,
            // Two blocks of `n` lines are more common than one of `2n`.
            Count::Of(_, CountForm::Twice) => 18,
            Count::Of(_, CountForm::Thrice | CountForm::PowerOfTwo) => 20,
            Count::Constant(_) => 22,
        };
        cost +=
            usize::from(counts[..index].iter().any(|earlier| earlier.column() == count.column()));
    }
    cost
}
