//! Draws how time grows with the size of the input.

use judge_core::util::units;
use judge_core::view::style::{DIM, indent, paint};

use crate::stress::growth::TimeGrowth;

const ROWS: usize = 6;
const WIDEST_BAR: f64 = 40.0;

/// A bar for each of the largest inputs, under the apparent exponent. Nothing if the
/// times are too short to give one.
pub fn chart(growth: &TimeGrowth) -> String {
    let points = &growth.points[growth.points.len().saturating_sub(ROWS)..];
    let Some(exponent) = growth.exponent() else { return String::new() };
    let heading = format!("time grows about as (input size)^{exponent:.1}");
    let longest = points.iter().map(|point| point.cpu.as_secs_f64()).fold(1e-3, f64::max);
    let mut rows = Vec::new();
    for point in points {
        let width = (point.cpu.as_secs_f64() / longest * WIDEST_BAR).round() as usize;
        let bar = paint(DIM, "█".repeat(width.max(1)));
        rows.push(format!("{:>8} {:>7} {bar}", units::size(point.bytes), units::time(point.cpu)));
    }
    format!("{heading}\n{}", indent(rows))
}
