//! Times and sizes, read and written.

use std::time::Duration;

const KIB: f64 = 1024.0;
const MIB: f64 = KIB * KIB;

/// `2s`, `500ms`, or a bare number of seconds.
pub(crate) fn parse_time(text: &str) -> Result<Duration, String> {
    quantity(text, &[("", 1.0), ("s", 1.0), ("sec", 1.0), ("ms", 1e-3)])
        .filter(|seconds| (1e-3..=86_400.0).contains(seconds))
        .map(Duration::from_secs_f64)
        .ok_or_else(|| "expected a time from 1ms to a day, such as \"2s\" or \"500ms\"".into())
}

/// `256MB`, `64KB`, `1GB`, or a bare number of megabytes. MB means MiB, as on the judges.
pub(crate) fn parse_size(text: &str) -> Result<u64, String> {
    let units = [("", MIB), ("k", KIB), ("m", MIB), ("g", KIB * MIB)];
    let lower = text.trim().to_lowercase();
    let size = match lower.strip_suffix("ib").or(lower.strip_suffix('b')) {
        Some(rest) => quantity(rest, &[("", 1.0), units[1], units[2], units[3]]),
        None => quantity(&lower, &units),
    };
    size.filter(|bytes| (1.0..=MIB * MIB).contains(bytes))
        .map(|bytes| bytes as u64)
        .ok_or_else(|| "expected a size from 1B to 1024GB, such as \"256MB\" or \"64KB\"".into())
}

/// A number with one of these units after it, times the unit's scale.
fn quantity(text: &str, units: &[(&str, f64)]) -> Option<f64> {
    let text = text.trim();
    let number = text.trim_end_matches(char::is_alphabetic);
    let (_, scale) =
        units.iter().find(|unit| unit.0.eq_ignore_ascii_case(&text[number.len()..]))?;
    Some(number.trim().parse::<f64>().ok()? * scale)
}

/// `12 ms` or `1.25 s`.
pub fn time(time: Duration) -> String {
    match time.as_secs_f64() {
        seconds @ ..0.9995 => format!("{:.0} ms", seconds * 1e3),
        seconds => format!("{} s", (seconds * 100.0).round() / 100.0),
    }
}

/// `512 B`, `4 KiB` or `2.1 MiB`.
pub fn size(bytes: u64) -> String {
    match bytes as f64 {
        ..KIB => format!("{bytes} B"),
        bytes @ ..MIB => format!("{:.0} KiB", bytes / KIB),
        bytes if bytes < 99.95 * MIB => format!("{:.1} MiB", bytes / MIB),
        bytes => format!("{:.0} MiB", bytes / MIB),
    }
}

pub(crate) fn milliseconds(time: Duration) -> u64 {
    (time.as_secs_f64() * 1e3).round() as u64
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig::with_cases(2000))]

        #[test]
        fn every_spelling_of_a_quantity_means_the_same(n in 1..1000u64, gap in " ?") {
            for unit in ["", "M", "MB", "mb", "MiB"] {
                prop_assert_eq!(parse_size(&format!("{n}{gap}{unit}")), Ok(n << 20));
            }
            prop_assert_eq!(parse_size(&format!("{n}{gap}KB")), Ok(n << 10));
            prop_assert_eq!(parse_size(&format!("{n}{gap}B")), Ok(n));
            prop_assert_eq!(parse_time(&format!("{n}{gap}ms")), Ok(Duration::from_millis(n)));
            prop_assert_eq!(parse_time(&format!("{n}.5")), Ok(Duration::from_millis(n * 1000 + 500)));
        }

        #[test]
        fn nonsense_is_refused(text in "(-[0-9]+|0|nan|inf|1e99|[a-zé]*)(s|ms|MB)?") {
            prop_assert!(parse_time(&text).is_err() && parse_size(&text).is_err());
        }
    }
}
