//! Shares the time of a search among its sources, until an input fails or the time is used up.

use std::iter;
use std::ops::ControlFlow::{Break, Continue};
use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::time::{Duration, Instant};

use anyhow::Result;
use judge_core::process::parallel;

use super::bench::Bench;
use super::extent::Aim;
use super::sources::Source;
use super::stock::Stock;
use super::summary::{SearchSummary, Suspect, Turn};
use super::trial::{Progress, Stress};

/// How many turns may be done while an earlier one is still running.
const LEAD: usize = 4096;
/// For programs that are slow to start, the opening is cut short after so much of their time.
const LONGEST_OPENING: Duration = Duration::from_secs(2);
/// A source that tries nothing in so many turns in a row has run dry.
const IDLE_TURNS: usize = 100;
/// A rare wrong answer takes some hundreds of runs to find, however slow the programs are to start.
const ENOUGH_RUNS: usize = 1000;

pub struct Search<'a> {
    pub stress: Stress<'a>,
    pub shares: Vec<Share<'a>>,
    /// The first source has this many turns before any other has one.
    pub opening: usize,
    pub turns: Option<usize>,
    pub time: Option<SearchTime>,
    /// Where its inputs are kept for the next time, if they are.
    pub stock: Option<Stock<'a>>,
}

/// A source, and its claim on the time.
pub struct Share<'a> {
    pub source: Box<dyn Source + 'a>,
    pub weight: u32,
    /// The turns that it takes to try each of its shapes.
    pub owed: usize,
}

/// How long a search goes on. The runs that are under way then are finished.
#[derive(Clone, Copy)]
pub enum SearchTime {
    /// The user asked for this.
    Exactly(Duration),
    /// It goes on until every shape has had its turn. One that compares answers takes up to twice
    /// as long, until it has made enough runs.
    About(Duration),
}

/// What one source has had so far.
#[derive(Clone, Copy, Default)]
struct Account {
    turns: usize,
    spent: Duration,
    idle_turns: usize,
}

impl Search<'_> {
    /// The first failure. It is told at once, while other runs may still be under way.
    pub fn run(&self, summary: &mut SearchSummary) -> Result<Option<Suspect>> {
        let (stress, began) = (self.stress, Instant::now());
        let accounts = Mutex::new(vec![Account::default(); self.shares.len()]);
        let (has_failure, runs_made) = (AtomicBool::new(false), AtomicUsize::new(0));
        let time_left = || self.time_left(began, runs_made.load(Relaxed));
        let is_late = || time_left() == Some(Duration::ZERO);
        let is_over = || has_failure.load(Relaxed) || is_late();

        let next = || self.next_turn(&mut accounts.lock().unwrap(), is_late());
        let turns = iter::from_fn(next).take_while(|_| !has_failure.load(Relaxed));
        let work = |(source, turn): (usize, usize)| -> Result<Turn> {
            let started = Instant::now();
            let mut bench = Bench::new(stress, self.stock.as_ref(), &is_over);
            self.shares[source].source.take_turn(turn, &mut bench)?;
            let turn = bench.turn;
            runs_made.fetch_add(turn.tried.len(), Relaxed);
            accounts.lock().unwrap()[source].charge(started.elapsed(), &turn);
            has_failure
                .fetch_or(turn.suspect.as_ref().is_some_and(|it| self.ends_with(it)), Relaxed);
            Ok(turn)
        };
        let receive = |turn: Result<Turn>| {
            let suspect = summary.add(turn?);
            let (run, runs, time_left) = (summary.runs, self.turns, time_left());
            (stress.progress)(Progress::Searching { run, runs, time_left });
            match suspect {
                Some(suspect) if self.ends_with(&suspect) => {
                    (stress.progress)(Progress::Found(&suspect));
                    return Ok(Break(suspect));
                }
                suspect => summary.first_undecided = summary.first_undecided.take().or(suspect),
            }
            Ok(Continue(()))
        };
        let (jobs, turns) = (stress.evaluator.jobs(), turns.take(self.turns.unwrap_or(usize::MAX)));
        let found = parallel::in_order_within(LEAD, jobs, stress.cancel(), turns, work, receive);

        let accounts = accounts.into_inner().unwrap();
        let unpaid = |(share, had): (&Share, &Account)| share.owed.saturating_sub(had.turns);
        summary.untried_shapes = self.shares.iter().zip(&accounts).map(unpaid).sum();
        found
    }

    /// The source that has had the least of its share, and the number of its turn.
    fn next_turn(&self, accounts: &mut [Account], is_late: bool) -> Option<(usize, usize)> {
        let is_due = |&source: &usize| match (is_late, self.time) {
            (false, _) => accounts[source].idle_turns < IDLE_TURNS,
            (true, Some(SearchTime::About(_))) => accounts[source].turns < self.shares[source].owed,
            (true, _) => source == 0 && accounts[source].turns == 0,
        };
        let used = |&source: &usize| accounts[source].spent / self.shares[source].weight;
        let is_opening = accounts[0].turns < self.opening && accounts[0].spent < LONGEST_OPENING;
        let open = if is_opening && !is_late { 1 } else { accounts.len() };
        let source = (0..open).filter(is_due).min_by_key(used)?;
        accounts[source].turns += 1;
        Some((source, accounts[source].turns - 1))
    }

    /// After an undecided run the search goes on, since a failure would say more. The trial at the
    /// limits has no time for that.
    fn ends_with(&self, suspect: &Suspect) -> bool {
        suspect.found.outcome.unknown.is_none() || self.stress.aim == Aim::Limits
    }

    fn time_left(&self, began: Instant, runs: usize) -> Option<Duration> {
        let time = self.time?.in_all(runs, self.stress.reach.is_some());
        Some(time.saturating_sub(began.elapsed()))
    }
}

impl SearchTime {
    fn in_all(self, runs: usize, compares_answers: bool) -> Duration {
        match self {
            Self::About(time) if compares_answers && runs < ENOUGH_RUNS => 2 * time,
            Self::Exactly(time) | Self::About(time) => time,
        }
    }
}

impl Account {
    fn charge(&mut self, time: Duration, turn: &Turn) {
        self.spent += time;
        let is_idle = turn.tried.is_empty() && turn.passed_over == 0;
        self.idle_turns = if is_idle { self.idle_turns + 1 } else { 0 };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_default_search_for_wrong_answers_with_too_few_runs_gets_more_time() {
        let time = Duration::from_secs(10);
        assert_eq!(SearchTime::About(time).in_all(999, true), 2 * time);
        assert_eq!(SearchTime::About(time).in_all(1000, true), time);
        assert_eq!(SearchTime::About(time).in_all(999, false), time);
        assert_eq!(SearchTime::Exactly(time).in_all(999, true), time);
    }
}
