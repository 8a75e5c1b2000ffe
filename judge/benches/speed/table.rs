//! Rows of a Markdown table.

pub fn at_most(work: &str, own: f64, (name, theirs): (&str, f64), bound: f64) {
    let target = Some((format!("≤ {bound}×"), own <= bound * theirs));
    row(work, time(own), (name, time(theirs)), times(own / theirs), target);
}

pub fn faster(work: &str, own: f64, (name, theirs): (&str, f64), bound: f64) {
    let target = Some((format!("≥ {bound}×"), own * bound <= theirs));
    row(work, time(own), (name, time(theirs)), times(theirs / own) + " faster", target);
}

pub fn row(
    work: &str,
    own: String,
    (name, theirs): (&str, String),
    result: String,
    target: Option<(String, bool)>,
) {
    let against = if name.is_empty() { theirs } else { format!("{name}: {theirs}") };
    let (target, met) = target
        .map_or((String::new(), ""), |(text, met)| (text, if met { "yes" } else { "**no**" }));
    println!("| {work} | {own} | {against} | {result} | {target} | {met} |");
}

pub fn time(seconds: f64) -> String {
    if seconds < 1.0 { format!("{:.0} ms", seconds * 1e3) } else { format!("{seconds:.2} s") }
}

pub fn times(ratio: f64) -> String {
    if ratio < 10.0 { format!("{ratio:.2}×") } else { format!("{ratio:.0}×") }
}

pub fn mib(size: f64) -> String {
    format!("{size:.1} MiB")
}
