//! Says what `stress` found.

use anyhow::Result;
use serde::Serialize;

use super::style::{DIM, GOOD, WARN, paint};
use super::view::{Preview, field};
use super::{Format, Reporter, command, json, row};
use crate::case::Case;
use crate::evaluate::Outcome;
use crate::problem::Problem;
use crate::process::Usage;
use crate::stress::{Gap, Origin, Summary};
use crate::text::{count, escape, show, units};

pub struct Stressed<'a> {
    pub problem: &'a Problem,
    pub seed: u64,
    pub summary: &'a Summary,
    /// The flags that repeat this search.
    pub flags: Vec<String>,
}

/// A counterexample that has been saved.
pub struct Saved {
    pub case: Case,
    pub is_new: bool,
    pub origin: Origin,
    /// The bytes of the input, as found and as saved.
    pub sizes: [u64; 2],
    /// What may have kept it from shrinking further, or from being a whole case.
    pub caveats: Vec<&'static str>,
}

#[derive(Serialize)]
struct Json<'a> {
    #[serde(flatten)]
    case: json::Case<'a>,
    seed: u64,
    runs: usize,
    unchecked: usize,
}

impl Stressed<'_> {
    /// `outcome` is the failure, or an `AC` with the worst usage of all runs.
    pub fn report(
        &self,
        reporter: &Reporter,
        outcome: &Outcome,
        saved: Option<&Saved>,
    ) -> Result<()> {
        let (problem, summary) = (self.problem.name.as_str(), self.summary);
        let nameless = Case::new("", "".as_ref(), None);
        let case = saved.map_or(&nameless, |saved| &saved.case);
        if reporter.format() == Format::Json {
            let unchecked = summary.unchecked();
            let mut case = json::Case::new(problem, case, outcome);
            if case.message.is_empty() {
                case.message = self.gaps().collect::<Vec<_>>().join("\n");
            }
            return reporter.json(&Json { case, seed: self.seed, runs: summary.runs, unchecked });
        }
        let failure = || {
            let name = if saved.is_some() { &case.name } else { "stress" };
            row(problem, name, outcome, 0) + &reporter.view.in_full(problem, case, outcome)
        };
        reporter.say(&match (saved, outcome.usage) {
            (Some(saved), _) => failure() + &self.saved(reporter, saved),
            (None, Some(worst)) => self.passed(worst),
            (None, None) => failure(),
        })
    }

    fn saved(&self, reporter: &Reporter, saved: &Saved) -> String {
        let Saved { case, origin: Origin { seed, size }, sizes: [found, kept], .. } = saved;
        let answer =
            case.answer.as_ref().map(|path| reporter.view.file("answer", path, Preview::IfShort));
        let words = [self.problem.name.clone(), "--seed".into(), self.seed.to_string()];
        let mut story = format!("Found on run {} (`generator {seed} {size}`)", self.summary.runs);
        if kept < found {
            story += &format!(", shrunk from {} to {}", units::size(*found), units::size(*kept));
        }
        let verb = if saved.is_new { "and saved as" } else { "and is the same as" };
        let caveats: String =
            saved.caveats.iter().map(|caveat| paint(WARN, caveat) + "\n").collect();
        format!(
            "{}{}\n{story}, {verb} {}\n{caveats}",
            answer.unwrap_or_default(),
            field("again", [command("stress", words.iter().chain(&self.flags))]),
            show(&case.input),
        )
    }

    fn passed(&self, worst: Usage) -> String {
        let (summary, limits) = (self.summary, self.problem.limits(0));
        let sizes = match summary.sizes.unwrap_or_default() {
            (first, last) if first == last => format!("size {first}"),
            (first, last) => format!("sizes {first} to {last}"),
        };
        let (name, runs) = (escape(&self.problem.name), count(summary.runs, "run"));
        let headline = match summary.unchecked() < summary.runs {
            true => paint(GOOD.bold(), format_args!("{name}: no failure in {runs}")),
            false => paint(
                WARN.bold(),
                format_args!("{name}: answers not checked; no failure otherwise in {runs}"),
            ),
        };
        let mut text = format!(
            "{} {}\nat worst {} of {}, and {} of {}\n",
            headline,
            paint(DIM, format_args!("({sizes}, seed {})", self.seed)),
            units::time(worst.cpu),
            units::time(limits.cpu),
            units::size(worst.memory),
            units::size(limits.memory),
        );
        text.extend(self.gaps().map(|gap| paint(WARN, gap) + "\n"));
        text
    }

    fn gaps(&self) -> impl Iterator<Item = String> {
        let unaided = (self.summary.unaided > 0)
            .then(|| "there is no reference, so the checker had no answers to go by".to_owned());
        let gaps = self.summary.gaps.iter().map(|&(gap, runs, size)| {
            let why = match gap {
                Gap::NoReference => "there is no reference".to_owned(),
                Gap::Declined => format!("the reference declined, first at size {size}"),
                Gap::TooSlow => format!("the reference was too slow, from size {size}"),
            };
            format!("in {}, only RE, TLE and MLE were looked for: {why}", count(runs, "run"))
        });
        gaps.chain(unaided)
    }
}
