//! What the checks of a submission cost, for a solution with proconio and itertools.

use std::path::Path;
use std::process::Command;
use std::time::Instant;

use crate::builds::{BASELINE, baseline_judge};
use crate::incremental::start_contest;
use crate::measure::{race, run};
use crate::setup::{Bench, JUDGE};
use crate::table::{at_most, row, time};

/// The baseline only compiled the bundle and ran it on the cases.
pub fn checks(bench: &Bench) {
    let old = baseline_judge(bench);
    let contenders = [(Path::new(JUDGE), bench.path("checked")), (&*old, bench.path("unchecked"))];
    for (judge, root) in &contenders {
        start_contest(judge, root);
        run(Command::new(judge).args(["test", "p"]).current_dir(root));
    }
    let bundle = |side: usize, site: &str| {
        let (judge, root) = &contenders[side];
        run(Command::new(judge).args(["bundle", "p", "--for", site]).current_dir(root));
    };

    let began = Instant::now();
    bundle(0, "atcoder");
    let first = began.elapsed().as_secs_f64();
    for (site, name, most) in [("atcoder", "AtCoder", 1.0), ("codeforces", "Codeforces", 3.0)] {
        let [own, old] = race(7, [&|| bundle(0, site), &|| bundle(1, site)]);
        let target = Some((format!("adds ≤ {most} s"), own - old <= most));
        let added = format!("{:+.2} s", own - old);
        row(
            &format!("A checked bundle for {name}"),
            time(own),
            (BASELINE, time(old)),
            added,
            target,
        );
        if site == "atcoder" {
            at_most("The first one after `init`", first, ("later ones", own), 1.5);
        }
    }
}
