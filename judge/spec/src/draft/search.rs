//! Finds the likeliest layout that fits every sample, by best-first search over its lines.

use std::collections::{BTreeMap, HashMap};

use super::Hints;
use super::cost::{self, Cost};
use super::fit::{Fit, ReadSoFar, fit};
use super::layout::{
    self, Column, Count, CountForm, FORMS, Layout, Part, Row, RowTail, SampleInput,
};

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
/// A line with no more values is no list of a fixed length.
const USUAL_SINGLES: usize = 5;
/// How far ahead an empty line is looked for.
const MAX_BLOCK: usize = 100;
/// The count of the tests, in an input that has them.
const TESTS: Count = Count::Of(0, CountForm::Same);

/// The likeliest layout, if one that fits was found before the fuel ran out.
pub fn likeliest(all: &[SampleInput], hints: &Hints) -> Option<Likeliest> {
    let mut search = LayoutSearch::new(all, hints);
    let (cost, layout) = search.next_up_to(Cost::MAX)?;
    let mut is_sure = cost <= cost::FAR_FETCHED;
    while is_sure && let Some((_, rival)) = search.next_up_to(cost + cost::CLOSE) {
        is_sure = layout.reads_like(&rival);
    }
    Some(Likeliest { layout, is_sure })
}

pub struct Likeliest {
    pub layout: Layout,
    /// It is a usual one, and none that reads other tokens is about as likely.
    pub is_sure: bool,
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
struct Candidate<'a> {
    parts: Vec<Part>,
    mode: Mode,
    fit: Fit<'a>,
}

struct LayoutSearch<'a> {
    all: Vec<&'a SampleInput<'a>>,
    /// Those that are small enough to try every candidate on.
    samples: Vec<&'a SampleInput<'a>>,
    hints: &'a Hints,
    tests_cost: Cost,
    /// By cost, and then in the order offered.
    queue: BTreeMap<(Cost, usize), Candidate<'a>>,
    offered: usize,
    /// How many candidates have stopped at these lines of the samples.
    visits: HashMap<(Vec<usize>, Mode), usize>,
    fuel: usize,
}

impl<'a> LayoutSearch<'a> {
    fn new(all: &'a [SampleInput], hints: &'a Hints) -> Self {
        let size = |sample: &SampleInput| sample.tokens.len();
        let largest = all.iter().map(size).min().unwrap_or(0).max(SMALL_SAMPLE);
        let mut search = Self {
            all: all.iter().collect(),
            samples: all.iter().filter(|sample| size(sample) <= largest).collect(),
            hints,
            tests_cost: cost::of_tests(all, hints),
            queue: BTreeMap::new(),
            offered: 0,
            visits: HashMap::new(),
            fuel: FUEL,
        };
        if !all.is_empty() {
            search.offer(Vec::new(), Mode::Plain);
            search.offer(vec![singles(0, 1)], Mode::FirstTest);
        }
        search
    }

    /// The next layout that fits every sample, unless that costs more than `limit`.
    fn next_up_to(&mut self, limit: Cost) -> Option<(Cost, Layout)> {
        while let Some(((cost, _), candidate)) = self.queue.pop_first() {
            if cost > limit {
                break;
            }
            if candidate.mode == Mode::FirstTest || !candidate.fit.is_complete {
                self.visit(&candidate);
            } else if fit(&candidate.parts, &self.all, &mut self.fuel)
                .is_some_and(|it| it.is_complete)
            {
                let has_tests = candidate.mode == Mode::Tests;
                return Some((cost, Layout { parts: candidate.parts, has_tests }));
            } else if self.fuel == 0 {
                break;
            }
        }
        None
    }

    fn visit(&mut self, candidate: &Candidate) {
        let lines = candidate.fit.stops.iter().map(|stop| stop.line).collect();
        let visits = self.visits.entry((lines, candidate.mode)).or_insert(0);
        *visits += 1;
        let most =
            if candidate.mode == Mode::FirstTest { MAX_FIRST_TEST_VISITS } else { MAX_VISITS };
        if *visits <= most && self.fuel > 0 {
            self.expand(candidate);
        }
    }

    /// Queues a layout if it fits.
    fn offer(&mut self, parts: Vec<Part>, mode: Mode) {
        if self.fuel == 0 {
            return;
        }
        let Some(fit) = fit(&parts, &self.samples, &mut self.fuel) else { return };
        if mode == Mode::Tests && !fit.is_complete {
            return;
        }
        let layout = Layout { parts, has_tests: mode == Mode::Tests };
        let mut cost = match mode {
            Mode::Plain => cost::of_lines(&layout.parts, &fit),
            Mode::FirstTest => self.tests_cost + cost::of_lines(&layout.parts[1..], &fit),
            Mode::Tests => self.tests_cost + cost::of_lines(layout.body(), &fit),
        };
        if mode != Mode::FirstTest && fit.is_complete {
            cost += cost::of_whole(&layout, &fit, self.hints);
        }
        self.offered += 1;
        self.queue.insert((cost, self.offered), Candidate { parts: layout.parts, mode, fit });
    }

    fn expand(&mut self, candidate: &Candidate) {
        let has_values = |part: &Part| !matches!(part, Part::Row(row) if row.is_blank());
        if candidate.mode == Mode::FirstTest && candidate.parts[1..].iter().any(has_values) {
            let tests = Part::Repeat(TESTS, candidate.parts[1..].into());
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
                let repeats = bodies.iter().map(|body| Part::Repeat(count, body.clone()));
                parts.extend(repeats.filter(|part| !is_uncounted_queries(part)));
            }
        }
        parts
    }

    /// A `repeat` may take the lines up to an empty one, or all that are left of the input or of a
    /// test.
    fn constant_counts(&self, candidate: &Candidate) -> Vec<Count> {
        let sample = self.samples[0];
        let left = candidate.fit.stops[0].line..sample.line_count();
        let mut counts = Vec::from_iter(
            left.clone().take(MAX_BLOCK).position(|line| sample.line(line).is_empty()),
        );
        if candidate.mode == Mode::Plain {
            counts.push(left.len());
        } else if let Some(tests @ 1..) = TESTS.evaluate(&candidate.fit.stops[0].values) {
            let end_of_first = 1 + (sample.line_count() - 1) / tests;
            counts.push(end_of_first.saturating_sub(left.start));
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
            if width > USUAL_SINGLES {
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

/// Nearly any lines would fit that.
fn is_uncounted_queries(part: &Part) -> bool {
    matches!(part, Part::Repeat(Count::Constant(_), body)
        if matches!(body[..], [Part::Row(Row { tail: RowTail::Arguments, .. })]))
}

fn singles(first: Column, count: usize) -> Part {
    row(first, count, RowTail::Nothing)
}
