//! The whole check, on programs that are functions of their random numbers.

use std::io::Write;

use judge_compare::statistics::features::{Feature, FeatureExtractor};
use judge_spec::SplitMix;

use super::runs::Measured;
use super::*;
use crate::process::Usage;
use crate::util::seed::derive;

type Program = dyn Fn(&mut SplitMix) -> String;

struct Simulation<'a> {
    solution: &'a Program,
    reference: &'a Program,
    /// What the solution seeds itself with when it is given no seed. `None` is true randomness.
    fallback_seed: Option<u64>,
    runs_made: u64,
}

impl<'a> Simulation<'a> {
    fn new(solution: &'a Program, reference: &'a Program) -> Self {
        Self { solution, reference, fallback_seed: None, runs_made: 0 }
    }

    fn output(&self, cohort: Cohort, index: usize) -> String {
        let (program, seed) = match cohort {
            Cohort::Reference => (self.reference, derive(1, index as u64)),
            Cohort::Seeded => (self.solution, derive(2, index as u64)),
            Cohort::Unseeded => {
                (self.solution, self.fallback_seed.unwrap_or(derive(3, self.runs_made)))
            }
        };
        program(&mut SplitMix(seed))
    }

    fn check(mut self, runs: usize) -> Outcome {
        check(&mut self, runs).unwrap()
    }
}

impl Runs for Simulation<'_> {
    fn sample(
        &mut self,
        plan: impl Iterator<Item = (Cohort, usize)> + Send,
        receive: &mut (dyn FnMut(Measured) -> ControlFlow<()> + Send),
    ) -> Result<Option<Outcome>> {
        for (cohort, index) in plan {
            self.runs_made += 1;
            let mut extractor = FeatureExtractor::default();
            extractor.write_all(self.output(cohort, index).as_bytes())?;
            let run =
                Measured { cohort, index, features: extractor.finish(), usage: Usage::default() };
            if receive(run).is_break() {
                break;
            }
        }
        Ok(None)
    }

    /// The example's output is left where a test can read it, in `stderr`.
    fn with_example(&self, finding: Finding, cohort: Cohort, index: usize) -> Result<Outcome> {
        Ok(Outcome { stderr: self.output(cohort, index).into(), ..Outcome::new(finding) })
    }

    fn worst(&self) -> Usage {
        Usage::default()
    }
}

fn below(random: &mut SplitMix, bound: usize) -> usize {
    (random.draw() % bound as u64) as usize
}

/// Prints `times` shuffles of `cards` cards. Each is swapped with one of the first `choices(at)`.
fn shuffles(
    cards: usize,
    times: usize,
    choices: impl Fn(usize) -> usize,
) -> impl Fn(&mut SplitMix) -> String {
    move |random| {
        let mut output = String::new();
        for _ in 0..times {
            let mut deck: Vec<String> = (1..=cards).map(|card| card.to_string()).collect();
            for at in 0..cards {
                deck.swap(at, below(random, choices(at)));
            }
            output += &(deck.join(" ") + "\n");
        }
        output
    }
}

/// Prints 1 in `percent` runs of a hundred, and otherwise 0.
fn coin(percent: usize) -> impl Fn(&mut SplitMix) -> String {
    move |random| format!("{}\n", u8::from(below(random, 100) < percent))
}

fn die(random: &mut SplitMix) -> String {
    (0..1000).flat_map(|_| [char::from(b'1' + below(random, 6) as u8), ' ']).collect()
}

#[test]
fn a_fair_shuffle_passes_and_the_classic_biased_one_fails() {
    for (cards, times) in [(3, 1000), (1000, 1)] {
        let fair = shuffles(cards, times, |at| at + 1);
        let biased = shuffles(cards, times, move |_| cards);
        assert!(matches!(
            Simulation::new(&fair, &fair).check(150).finding,
            Finding::Plausible(150..)
        ));
        assert!(matches!(Simulation::new(&biased, &fair).check(150).finding, Finding::Deviates(_)));
    }
}

#[test]
fn a_constant_fallback_seed_shows_even_in_one_toss_of_a_coin() {
    let fair = coin(50);
    let outcome = Simulation { fallback_seed: Some(7), ..Simulation::new(&fair, &fair) }.check(150);
    let Finding::Deviates(deviation) = outcome.finding else { panic!("{outcome:?}") };
    assert_eq!(deviation.cohort, Cohort::Unseeded);
}

#[test]
fn a_suspicious_first_look_earns_a_longer_second_one() {
    let outcome = Simulation::new(&coin(14), &coin(0)).check(100);
    let Finding::Deviates(deviation) = outcome.finding else { panic!("{outcome:?}") };
    assert_eq!(deviation.runs, [400, 400]);
}

#[test]
fn a_fault_in_one_run_of_twenty_is_caught_and_its_run_is_the_example() {
    assert!(matches!(Simulation::new(&die, &die).check(150).finding, Finding::Plausible(_)));

    let garbage: fn(String) -> String = |_| "garbage\n".into();
    let seven: fn(String) -> String = |rolls| format!("{}7{}", &rolls[..1000], &rolls[1001..]);
    for (spoil, feature, mark) in
        [(garbage, Feature::Length, "garbage"), (seven, Feature::Byte(b'7'), "7")]
    {
        let faulty = move |random: &mut SplitMix| {
            let rolls = die(random);
            if below(random, 20) == 0 { spoil(rolls) } else { rolls }
        };
        let outcome = Simulation::new(&faulty, &die).check(150);
        let Finding::RareFault(fault) = &outcome.finding else { panic!("{outcome:?}") };
        assert_eq!(fault.outlier.feature, feature);
        assert!(String::from_utf8_lossy(&outcome.stderr).contains(mark));
    }
}
