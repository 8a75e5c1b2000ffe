//! Keeps count of what a search has shown.

use std::collections::HashSet;
use std::path::PathBuf;

use judge_core::evaluate::{Finding, InputPlan};
use judge_core::problem::spec_file::Misfit;
use judge_core::process::Usage;
use judge_core::util::files;
use judge_spec::Shape;

use super::growth::TimeGrowth;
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
    /// The digest of each distinct input.
    pub inputs: HashSet<u64>,
}

/// A run that did not pass.
pub struct Suspect {
    /// From 1.
    pub run: usize,
    pub plan: InputPlan,
    pub found: Counterexample,
}

/// One run of a search.
pub struct Tried {
    pub plan: InputPlan,
    pub digest: u64,
    pub trial: Trial,
    /// How many inputs gave way to this one.
    pub passed_over: usize,
}

/// The run that took the most CPU time.
#[derive(Clone, Copy, Default)]
pub struct Slowest {
    pub plan: InputPlan,
    pub bytes: u64,
}

/// The runs that went unchecked for one reason.
pub struct GapCount {
    pub gap: Gap,
    pub runs: usize,
    pub least_size: u8,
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

    pub(super) fn add(&mut self, &Tried { plan, digest, ref trial, passed_over }: &Tried) {
        self.passed_over += passed_over;
        let (size, bytes) = (plan.size, files::size(&trial.input));
        self.runs += 1;
        self.inputs.insert(digest);
        let (least, greatest) = self.sizes.unwrap_or((size, size));
        self.sizes = Some((least.min(size), greatest.max(size)));
        self.largest = self.largest.max(bytes);
        if let Some(shape) = plan.shape
            && !self.shapes.contains(&shape)
        {
            self.shapes.push(shape);
        }
        if trial.usage().cpu >= self.worst.cpu {
            self.slowest = Some(Slowest { plan, bytes });
        }
        self.worst = self.worst.max(trial.usage());
        match &trial.result {
            TrialResult::Passed(outcome) | TrialResult::Failed(outcome) => {
                self.largest_checked = self.largest_checked.max(bytes);
                self.unaided += usize::from(matches!(outcome.finding, Finding::AcceptedUnaided));
            }
            TrialResult::Undecided(_) => self.undecided += 1,
            TrialResult::Unchecked(gap, _) => self.add_gap(*gap, size),
        }
    }

    fn add_gap(&mut self, gap: Gap, size: u8) {
        match self.gaps.iter_mut().find(|count| count.gap == gap) {
            Some(count) => {
                count.runs += 1;
                count.least_size = count.least_size.min(size);
            }
            None => self.gaps.push(GapCount { gap, runs: 1, least_size: size }),
        }
    }
}
