//! How unlikely a layout is. Each 10 of cost makes it half as likely, so costs add up.
//!
//! The figures were fitted to samples of Codeforces and AtCoder, against their statements.

use super::Hints;
use super::fit::{Evidence, Fit};
use super::layout::{self, Column, Count, CountForm, Layout, Part, Row, RowTail, SampleInput};

pub type Cost = i32;

/// Two layouts that differ by no more than this are about as likely.
pub const CLOSE: Cost = 15;
/// A layout that costs more is mostly a patchwork over an input of some other form.
pub const FAR_FETCHED: Cost = 280;

/// The cost of taking the first line for a number of tests. It is below 0 where that is likely.
pub fn of_tests(samples: &[SampleInput], hints: &Hints) -> Cost {
    let judge = if hints.usually_has_tests { 5 } else { 40 };
    // With many tests in an input, a statement needs few samples.
    let few_samples = match samples.len() {
        1 => -55,
        2 => -20,
        _ => 0,
    };
    let is_answer_short = |(sample, &lines): (&SampleInput, &usize)| match sample.line(0) {
        [tests] => tests.parse().is_ok_and(|tests: usize| lines < tests),
        _ => false,
    };
    let answers = match &hints.answer_lines[..] {
        [] => 45,
        lines if samples.iter().zip(lines).any(is_answer_short) => 125,
        _ => 0,
    };
    judge + few_samples + answers
}

/// The cost of the first lines of an input or of a test. More lines only add to it.
pub fn of_lines(parts: &[Part], fit: &Fit) -> Cost {
    let mixed = fit.columns.iter().filter(|column| column.has_numbers && column.has_words);
    of_parts(parts, fit) + of_counts(parts) + 50 * mixed.count() as Cost
}

/// What a layout costs besides, once it is known to be whole.
pub fn of_whole(layout: &Layout, fit: &Fit, hints: &Hints) -> Cost {
    let queries: Cost = fit.columns.iter().map(of_kinds).sum();
    queries
        + of_short_lists(layout.body(), fit)
        + of_idle_numbers(layout.body(), fit)
        + of_answers(layout, fit, hints)
}

fn of_parts(parts: &[Part], fit: &Fit) -> Cost {
    parts.iter().map(|part| of_part(part, fit)).sum()
}

fn of_part(part: &Part, fit: &Fit) -> Cost {
    let (count, body) = match part {
        Part::Row(row) => return of_row(*row),
        Part::Repeat(count, body) => (*count, body),
    };
    let shape = match body[..] {
        // Lines seldom make a tree by chance, which outweighs the cost of `n - 1`.
        _ if part.as_tree().is_some_and(|edge| !fit.columns[edge.first].is_no_tree) => -35,
        // A short row is as long as the count of rows by chance more often than by rule.
        [Part::Row(Row { singles: 0, tail: RowTail::List(width), .. })] => match width.column() {
            _ if width == count => 40,
            Some(column) if count.column() == Some(column) => 60,
            _ => 35,
        },
        [_] => 0,
        _ => 40,
    };
    shape + of_parts(body, fit)
}

fn of_row(row: Row) -> Cost {
    match (row.singles, row.tail) {
        (0, RowTail::Nothing) => 40,
        (1, RowTail::Nothing) => 25,
        (2, RowTail::Nothing) => 45,
        (3, RowTail::Nothing) => 50,
        (singles, RowTail::Nothing) => 65 + 30 * (singles as Cost - 4),
        (0, RowTail::List(_)) => 15,
        (singles, RowTail::List(_)) => 40 + 20 * singles as Cost,
        (_, RowTail::Arguments) => 65,
        (_, RowTail::Rising | RowTail::Falling) => 60,
    }
}

/// Rare forms cost more. So does a value that counts twice, or out of its turn.
fn of_counts(parts: &[Part]) -> Cost {
    let mut cost = 0;
    let mut used: Vec<Column> = Vec::new();
    for count in layout::counts(parts) {
        let Count::Of(column, form) = count else {
            cost += 95;
            continue;
        };
        cost += match form {
            CountForm::Same => 0,
            CountForm::OneLess => 30,
            CountForm::OneMore => 60,
            CountForm::PowerOfTwo => 65,
            // Two blocks of `n` lines are more common than one of `2 * n`.
            CountForm::Twice | CountForm::Thrice => 75,
        };
        cost += match used.last() {
            Some(&last) if last == column => 20,
            Some(&last) if last > column || used.contains(&column) => 30,
            _ => 0,
        };
        used.push(column);
    }
    cost
}

/// A number that stands before lists mostly counts one, and above all if it has a line to itself.
fn of_idle_numbers(parts: &[Part], fit: &Fit) -> Cost {
    let counts = layout::counts(parts);
    let is_count = |column: Column| counts.iter().any(|count| count.column() == Some(column));
    let is_idle = |&column: &Column| !is_count(column) && !fit.columns[column].has_words;
    let mut cost = 0;
    for (index, part) in parts.iter().enumerate() {
        let Part::Row(row) = part else { continue };
        if layout::counts(&parts[index + 1..]).is_empty() {
            break;
        }
        let idle = (row.first..row.first + row.singles).filter(is_idle).count();
        cost += idle as Cost * if row.singles == 1 { 40 } else { 10 };
        // The `n` of a graph counts nothing, but the height of a grid comes before its width.
        if row.singles > 1 && is_grid(&parts[index + 1]) && is_idle(&row.first) {
            cost += 20;
        }
    }
    cost
}

/// Whether these are lines of one token each.
fn is_grid(part: &Part) -> bool {
    let Part::Repeat(_, body) = part else { return false };
    matches!(body[..], [Part::Row(Row { singles: 1, tail: RowTail::Nothing, .. })])
}

/// `1 x` and `2 l r` are more likely queries or edges than lists after their lengths, and rows of
/// two values are more likely pairs than a matrix.
fn of_short_lists(parts: &[Part], fit: &Fit) -> Cost {
    let cost = |part: &Part| match part {
        Part::Row(row @ Row { singles: 1.., tail: RowTail::List(_), .. })
            if fit.columns[row.end() - 1].longest <= 2 =>
        {
            40
        }
        Part::Row(_) => 0,
        Part::Repeat(_, body) => match body[..] {
            [Part::Row(row @ Row { singles: 0, tail: RowTail::List(_), .. })]
                if fit.columns[row.first].longest <= 2 =>
            {
                25
            }
            _ => of_short_lists(body, fit),
        },
    };
    parts.iter().map(cost).sum()
}

/// An answer of several lines most often has one for each test, or each of the last rounds.
fn of_answers(layout: &Layout, fit: &Fit, hints: &Hints) -> Cost {
    if layout.has_tests || hints.answer_lines.iter().all(|&lines| lines <= 1) {
        return 0;
    }
    let mut ends = fit.stops.iter().zip(&hints.answer_lines);
    match layout.parts.last() {
        Some(Part::Repeat(count, _))
            if ends.all(|(end, &lines)| count.evaluate(&end.values) == Some(lines)) =>
        {
            0
        }
        _ => 20,
    }
}

/// Any lines can be taken for queries, so those must look the part.
fn of_kinds(Evidence { kinds, repeats_a_kind, .. }: &Evidence) -> Cost {
    let [(_, first_width), ..] = kinds[..] else { return 0 };
    let numbers: Vec<usize> = kinds.iter().filter_map(|(kind, _)| kind.parse().ok()).collect();
    let signs = [
        // Lines of one width need no kinds to be read.
        (100, kinds.iter().all(|&(_, width)| width == first_width)),
        // Kinds are numbered from 0 or 1, and are numbers or words but not both.
        (85, numbers.iter().any(|&number| number > numbers.len())),
        (70, (1..kinds.len()).contains(&numbers.len())),
        (20, !repeats_a_kind),
    ];
    let odd: Cost = signs.iter().filter(|(_, is_seen)| *is_seen).map(|(cost, _)| cost).sum();
    odd + 25 * kinds.len().saturating_sub(2) as Cost
}
