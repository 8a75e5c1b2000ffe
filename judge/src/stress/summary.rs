//! Keeps count of what a search has shown.

use std::collections::HashSet;
use std::path::PathBuf;

use anyhow::Error;
use judge_core::evaluate::{Finding, InputPlan};
use judge_core::problem::spec_file::Misfit;
use judge_core::process::Usage;
use judge_spec::Shape;

use super::growth::TimeGrowth;
use super::sources::Origin;
use super::trial::{Counterexample, Gap, Trial, TrialResult};

/// What the runs so far add up to.
#[derive(Default)]
pub struct SearchSummary {
    pub runs: usize,
    /// The least size and the greatest.
    pub sizes: Option<(u8, u8)>,
    pub worst: Usage,
    pub slowest: Option<Slowest>,
    /// The bytes in the largest input, and in the largest whose output was checked.
    pub largest: u64,
    pub largest_checked: u64,
    /// The shapes that were run, and how many the search was too short for.
    pub shapes: Vec<Shape>,
    pub untried_shapes: usize,
    pub growth: TimeGrowth,
    /// The search began by writing a spec.
    pub has_drafted: bool,
    /// The samples that the spec leaves out.
    pub misfits: Vec<Misfit>,
    /// Where there is no reference: the sources that may have been meant as one.
    pub unused_sources: Vec<PathBuf>,
    /// Runs that a checker accepted with no answer to go by.
    pub unaided: usize,
    pub gaps: Vec<GapCount>,
    pub undecided: usize,
    /// The first of those runs. The search goes on after it, since a failure would say more.
    pub first_undecided: Option<Suspect>,
    /// Inputs that were too much for the reference, and gave way to others.
    pub passed_over: usize,
    /// On how many inputs the reference itself failed, and the smallest of them.
    pub reference_failures: usize,
    pub reference_failure: Option<ReferenceFailure>,
    /// The digest of each distinct input.
    pub inputs: HashSet<u64>,
}

/// A run that did not pass.
pub struct Suspect {
    /// From 1.
    pub run: usize,
    pub origin: Origin,
    pub found: Counterexample,
}

/// An input that shows a fault of the reference's, or that is illegal.
pub struct ReferenceFailure {
    pub error: Error,
    pub input: Vec<u8>,
}

/// What came of one turn of a source.
#[derive(Default)]
pub struct Turn {
    pub tried: Vec<Tried>,
    /// How many inputs were too much for the reference.
    pub passed_over: usize,
    pub reference_failures: Vec<ReferenceFailure>,
    /// The last of those tried, if it did not pass.
    pub suspect: Option<Suspect>,
}

/// One run of a search, without its files.
pub struct Tried {
    origin: Origin,
    digest: u64,
    bytes: u64,
    usage: Usage,
    checking: Checking,
}

/// How far the output of a run was checked.
enum Checking {
    Whole,
    /// By a checker that had no answer to go by.
    Unaided,
    Undecided,
    Missing(Gap),
}

impl Tried {
    pub fn new(origin: Origin, digest: u64, bytes: u64, trial: &Trial) -> Self {
        let checking = match &trial.result {
            TrialResult::Passed(it) if matches!(it.finding, Finding::AcceptedUnaided) => {
                Checking::Unaided
            }
            TrialResult::Passed(_) | TrialResult::Failed(_) => Checking::Whole,
            TrialResult::Undecided(_) => Checking::Undecided,
            TrialResult::Unchecked(gap, _) => Checking::Missing(*gap),
        };
        Self { origin, digest, bytes, usage: trial.usage(), checking }
    }
}

impl Turn {
    pub fn keep_suspect(&mut self, origin: Origin, trial: Trial) {
        // Its number is known only once the turns before it are.
        self.suspect = trial.into_suspect().map(|found| Suspect { run: 0, origin, found });
    }
}

/// The run that took the most CPU time.
#[derive(Clone, Copy, Default)]
pub struct Slowest {
    /// `None` if it was not generated.
    pub plan: Option<InputPlan>,
    pub bytes: u64,
}

/// The runs that went unchecked for one reason.
pub struct GapCount {
    pub gap: Gap,
    pub runs: usize,
    /// Of those that were generated.
    pub least_size: Option<u8>,
}

impl SearchSummary {
    /// How many runs had their output left unchecked.
    pub fn unchecked(&self) -> usize {
        let gaps: usize = self.gaps.iter().map(|count| count.runs).sum();
        // A checker that once asked for an answer may have needed one whenever it accepted.
        let lacks_reference = self.gaps.iter().any(|count| count.gap == Gap::NoReference);
        gaps + self.undecided + if lacks_reference { self.unaided } else { 0 }
    }

    pub fn checked(&self) -> usize {
        self.runs - self.unchecked()
    }

    /// Counts the runs of a turn, and gives back the one that did not pass.
    pub(super) fn add(&mut self, turn: Turn) -> Option<Suspect> {
        self.passed_over += turn.passed_over;
        self.reference_failures += turn.reference_failures.len();
        let failures = self.reference_failure.take().into_iter().chain(turn.reference_failures);
        self.reference_failure = failures.min_by_key(|failure| failure.input.len());
        turn.tried.iter().for_each(|tried| self.add_run(tried));
        turn.suspect.map(|suspect| Suspect { run: self.runs, ..suspect })
    }

    fn add_run(&mut self, &Tried { origin, digest, bytes, usage, ref checking }: &Tried) {
        let plan = origin.plan();
        self.runs += 1;
        self.inputs.insert(digest);
        self.largest = self.largest.max(bytes);
        if let Some(InputPlan { size, shape, .. }) = plan {
            let (least, greatest) = self.sizes.unwrap_or((size, size));
            self.sizes = Some((least.min(size), greatest.max(size)));
            self.shapes.extend(shape.filter(|shape| !self.shapes.contains(shape)));
        }
        if usage.cpu >= self.worst.cpu {
            self.slowest = Some(Slowest { plan, bytes });
        }
        self.worst = self.worst.max(usage);
        match *checking {
            Checking::Whole | Checking::Unaided => {
                self.largest_checked = self.largest_checked.max(bytes);
                self.unaided += usize::from(matches!(checking, Checking::Unaided));
            }
            Checking::Undecided => self.undecided += 1,
            Checking::Missing(gap) => self.add_gap(gap, plan.map(|plan| plan.size)),
        }
    }

    fn add_gap(&mut self, gap: Gap, size: Option<u8>) {
        match self.gaps.iter_mut().find(|count| count.gap == gap) {
            Some(count) => {
                count.runs += 1;
                count.least_size = count.least_size.into_iter().chain(size).min();
            }
            None => self.gaps.push(GapCount { gap, runs: 1, least_size: size }),
        }
    }
}
