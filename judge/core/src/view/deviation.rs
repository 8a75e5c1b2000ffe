//! Says how a random program differs from its reference.

use judge_compare::statistics::features::{Feature, SHORT};
use judge_compare::statistics::outlier::{RareFault, Tail};
use judge_compare::statistics::tally::{Cohort, Contrast, Deviation};

use super::style::{Verbosity, clip, figure, hint};
use crate::util::seed;

/// The strongest differences between the two sides, and their likely cause.
pub fn explain(deviation: &Deviation, verbosity: Verbosity) -> Vec<String> {
    let Deviation { cohort, runs, contrasts, distinct } = deviation;
    let unseeded = format!("with {} unset, ", seed::VARIABLE);
    let mut text = vec![format!(
        "{}its output is not distributed like the reference's ({} runs against {}, p {})",
        if *cohort == Cohort::Unseeded { &unseeded } else { "" },
        runs[0],
        runs[1],
        match contrasts[0].p {
            ..1e-300 => "< 1e-300".to_owned(),
            p => format!("= {p:.0e}"),
        }
    )];
    let shown = contrasts.iter().take(if verbosity == Verbosity::Verbose { usize::MAX } else { 3 });
    text.extend(shown.map(|contrast| format!("  {}", describe(contrast, *runs))));
    // A side repeats itself if it has far fewer different outputs than runs, and than the other.
    let repeats = |side: usize| 4 * distinct[side] <= runs[side].min(distinct[1 - side]);
    if repeats(0) || distinct[0] == 1 {
        text.push(hint(format_args!(
            "many runs are identical ({} different in {}); the likely cause is a constant seed, \
             or one from the clock's seconds",
            distinct[0], runs[0]
        )));
    } else if repeats(1) {
        text.push(hint("many of the reference's runs are identical; is its seed constant?"));
    }
    text
}

/// What a few of the solution's runs do, and none of the reference's.
pub fn rare_fault(fault: &RareFault) -> Vec<String> {
    let RareFault { outlier, hits, runs } = fault;
    let [least, greatest, unusual] =
        [outlier.usual.0, outlier.usual.1, outlier.unusual].map(|value| figure(value.into()));
    let usual = if least == greatest { least } else { format!("{least} to {greatest}") };
    let side = if outlier.tail == Tail::High { "more" } else { "less" };
    let event = match outlier.feature {
        Feature::Whole(..) | Feature::Token(..) if outlier.tail == Tail::High => {
            name(&outlier.feature)
        }
        Feature::Whole(..) | Feature::Token(..) => {
            format!("it is not so that {}", name(&outlier.feature))
        }
        _ => format!("{} is {unusual} or {side}, and not {usual}", name(&outlier.feature)),
    };
    vec![
        format!("in {hits} of {runs} runs it does what the reference did in none of as many:"),
        format!("  {event}"),
    ]
}

fn describe(contrast: &Contrast, runs: [usize; 2]) -> String {
    let Contrast { feature, means, threshold, above, .. } = contrast;
    let [own, reference] = [0, 1].map(|side| 100.0 * above[side] as f64 / runs[side] as f64);
    let shares = format!("in {own:.0}% of runs, not {reference:.0}%");
    if matches!(feature, Feature::Whole(..) | Feature::Token(..)) {
        return format!("{} {shares}", name(feature));
    }
    let [own, reference] = means.map(figure);
    let threshold = figure((*threshold).into());
    format!("{} averages {own}, not {reference} (above {threshold} {shares})", name(feature))
}

fn name(feature: &Feature) -> String {
    let quoted = |bytes: &[u8]| format!("\"{}\"", clip(bytes, SHORT));
    match feature {
        Feature::Length => "the length".into(),
        Feature::Byte(byte) => format!("the count of {}", quoted(&[*byte])),
        Feature::Pair(pair) => format!("the count of {}", quoted(&pair.to_be_bytes())),
        Feature::CaselessByte(byte) => format!("the count of {} in either case", quoted(&[*byte])),
        Feature::CaselessPair(pair) => {
            format!("the count of {} in any case", quoted(&pair.to_be_bytes()))
        }
        Feature::Number(position) => format!("token {position}"),
        Feature::Least => "the least number".into(),
        Feature::Greatest => "the greatest number".into(),
        Feature::Sum(0) => "the first number".into(),
        Feature::Sum(n) => format!("the sum of tokens {} to {}", 1u64 << n, (2u64 << n) - 1),
        Feature::Whole(_, start) => format!("the output is {}", quoted(start)),
        Feature::Token(position, token) => format!("token {position} is {}", quoted(token)),
        Feature::Line(line) => format!("the count of the line {}", quoted(line)),
    }
}
