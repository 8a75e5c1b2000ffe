//! Measures `judge` beside other tools and beside the floor, and checks each ratio against its target.
//!
//! Needs Linux, GNU time, `taskset`, and `oj` and `pahcer` on the PATH. Arguments pick sections by name.
//!
//! Each time is the median of 3 to 21 rounds, in which the contenders take turns. The bare loop is two
//! threads that spawn a program and compare its output. `oj generate-input` is timed on 100 inputs,
//! and scaled.

mod builds;
mod helpers;
mod incremental;
mod measure;
mod setup;
mod submit;
mod table;
mod trial;

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, iter};

use measure::{bare_loop, expect, peak, race, run};
use setup::{Bench, JUDGE, read, shipped, solution, write};
use table::{at_most, faster, mib, row, time, times};

type Section = fn(&Bench);

const SECTIONS: [(&str, Section); 17] = [
    ("cases", many_cases),
    ("start", one_case),
    ("output", large_output),
    ("baseline", no_slower),
    ("failure", large_failures),
    ("edit", incremental::edit_to_verdict),
    ("trial", trial::at_the_limits),
    ("solutions", incremental::speed_of_solutions),
    ("submit", submit::checks),
    ("statistics", statistical_verdict),
    ("nimble", nimble),
    ("typist", typist),
    ("interactive", helpers::round_trips),
    ("stress", helpers::stress),
    ("tiny-inputs", helpers::tiny_inputs),
    ("scores", helpers::scored_cases),
    ("builds", builds::against_the_baseline),
];

fn main() {
    // Cargo sets this, and it would slow the start of every program alike, which flatters us.
    if env::var_os("LD_LIBRARY_PATH").is_some() {
        let mut again = Command::new(env::current_exe().unwrap());
        let status = again.args(env::args().skip(1)).env_remove("LD_LIBRARY_PATH").status();
        std::process::exit(status.unwrap().code().unwrap_or(1));
    }
    let picked: Vec<_> = env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let bench = Bench::new();
    println!("| Work | Ours | Against | Result | Target | Met |\n|---|---|---|---|---|---|");
    for (name, section) in SECTIONS {
        if picked.is_empty() || picked.iter().any(|word| word == name) {
            section(&bench);
        }
    }
}

fn many_cases(bench: &Bench) {
    let (program, folder) = (bench.adder(), bench.tiny_cases(1000));
    let file = |case: usize, extension| folder.join(format!("{case}.{extension}"));
    let runs = Vec::from_iter((0..1000).map(|n| (&*program, file(n, "in"), Some(file(n, "out")))));
    let ours = |folder: &Path| bench.judge_on(folder, &program, &["--jobs", "2"]);
    let oj = || run(bench.oj(&folder, &program).args(["-j", "2"]));
    let [own, floor, oj] = race(7, [&|| run(&mut ours(&folder)), &|| bare_loop(&runs), &oj]);
    at_most("1,000 tiny cases, 2 jobs", own, ("a bare loop", floor), 1.25);
    faster("1,000 tiny cases, 2 jobs", own, ("`oj -j 2`", oj), 8.0);
    let more = bench.tiny_cases(10_000);
    scale("10,000 tiny cases", "1,000", || ours(&folder), || ours(&more));
}

fn one_case(bench: &Bench) {
    let (program, folder) = (bench.adder(), bench.tiny_cases(1));
    let ours = || run(&mut bench.judge_on(&folder, &program, &[]));
    let [own, oj] = race(11, [&ours, &|| run(&mut bench.oj(&folder, &program))]);
    faster("One case, start to exit", own, ("`oj`", oj), 30.0);
}

fn large_output(bench: &Bench) {
    let text = |megabytes: usize| "12345 678\n".repeat(megabytes * 100_000);
    let folder = bench.one_case("100", &text(100), &text(100));
    let ours = |folder: &Path, flags: &[&str]| bench.judge_on(folder, "cat".as_ref(), flags);
    let floor =
        || run(Command::new("sh").args(["-c", "cat 1.in | cmp - 1.out"]).current_dir(&folder));
    let oj = || bench.oj(&folder, "cat".as_ref());
    let [own, floor, theirs] =
        race(7, [&|| run(&mut ours(&folder, &[])), &floor, &|| run(&mut oj())]);
    at_most("100 MB of matching output", own, ("`cat \\| cmp`", floor), 2.5);
    row(
        "100 MB of matching output",
        time(own),
        ("`oj`", time(theirs)),
        times(theirs / own) + " faster",
        None,
    );

    // One trailing space at the start sends all the rest through the comparison proper.
    let spaced = bench.one_case("spaced", &text(100).replacen('\n', " \n", 1), &text(100));
    let [slow] = race(5, [&|| run(&mut ours(&spaced, &[]))]);
    row(
        "100 MB, with a space too many",
        time(slow),
        ("`cat \\| cmp`", time(floor)),
        times(slow / floor),
        None,
    );
    let modes =
        ["--check=lines", "--check=tokens", "--check=exact", "--tolerance=1e-6", "--ignore-case"];
    let peaks =
        modes.iter().flat_map(|mode| [&folder, &spaced].map(|cases| peak(&ours(cases, &[mode]))));
    let most = peaks.fold(0.0, f64::max);
    let target = Some(("under 32 MiB".into(), most < 32.0));
    row(
        "Both, memory in the worst mode",
        mib(most),
        ("`oj`", mib(peak(&oj()))),
        String::new(),
        target,
    );
    let more = bench.one_case("1000", &text(1000), &text(1000));
    scale("1 GB of matching output", "100 MB", || ours(&folder, &[]), || ours(&more, &[]));
}

fn no_slower(bench: &Bench) {
    let old = builds::baseline_judge(bench);
    let text = "12345 678\n".repeat(10_000_000);
    for (work, folder, program) in [
        ("1,000 tiny cases, 2 jobs", bench.tiny_cases(1000), bench.adder()),
        ("100 MB of matching output", bench.one_case("100", &text, &text), "cat".into()),
    ] {
        let ours = || bench.judge_on(&folder, &program, &["--jobs", "2"]);
        let theirs = || run(bench.command(old.to_str().unwrap()).args(ours().get_args()));
        let [own, old] = race(21, [&|| run(&mut ours()), &theirs]);
        at_most(work, own, (builds::BASELINE, old), 1.0);
    }
}

fn large_failures(bench: &Bench) {
    let line = "1234 ".repeat(4_000_000);
    for (work, output, answer) in [
        ("A million wrong lines", "NO\n".repeat(1_000_000), "YES\n".repeat(1_000_000)),
        ("A 20 MB line, wrong at its end", format!("{line}1.5\n"), format!("{line}2.5\n")),
    ] {
        let folder = bench.one_case("wrong", &output, &answer);
        let [own] = race(5, [&|| expect(1, &mut bench.judge_on(&folder, "cat".as_ref(), &[]))]);
        row(
            work,
            time(own),
            ("", String::new()),
            String::new(),
            Some(("≤ 0.5 s".into(), own <= 0.5)),
        );
    }
}

fn statistical_verdict(bench: &Bench) {
    let (solution, reference) =
        (solution("drunk_typist"), bench.compile("problems/drunk_typist/reference.rs"));
    let mut runs = Vec::new();
    for entry in fs::read_dir(shipped("testdata/drunk_typist")).unwrap() {
        let input = entry.unwrap().path();
        let counts =
            match (input.extension().unwrap() == "in", input.with_extension("out").exists()) {
                (false, _) => continue,
                (true, true) => [1, 0],
                // 150 a side, 50 more with no seed, and the reference's pilot.
                (true, false) => [200, 151],
            };
        for (program, count) in [&*solution, &*reference].into_iter().zip(counts) {
            runs.extend(iter::repeat_n((program, input.clone(), None), count));
        }
    }
    let ours =
        || run(Command::new(JUDGE).args(["test", "drunk_typist", "-j2"]).current_dir(shipped("")));
    let [own, floor] = race(5, [&ours, &|| bare_loop(&runs)]);
    at_most("The typist's whole verdict", own, ("its runs in a bare loop", floor), 2.0);
}

fn nimble(bench: &Bench) {
    let games =
        format!("100\n{}\n", ["999999999", "123456780"].repeat(50).join(" ")).repeat(10_000);
    let input = bench.path("nimble.in");
    write(&input, &format!("10000\n{games}"));
    let programs =
        [bench.compile("problems/nimble_game/accepted/fast.rs"), solution("nimble_game")];
    let [own, plain] = race_on_one_core(&programs, &input);
    faster("Nimble's `fast.rs`, largest input", own, ("the plain solution", plain), 1.5);
    let memory = |input: &Path| {
        peak(Command::new("sh").args(["-c", "exec \"$0\" < \"$1\""]).args([&programs[0], input]))
    };
    let (large, small) = (memory(&input), memory(&shipped("testdata/nimble_game/sample-1.in")));
    let target = Some(("constant".into(), large < small + 1.0));
    row(
        "Nimble's `fast.rs`, memory",
        mib(large),
        ("the sample", mib(small)),
        String::new(),
        target,
    );
}

fn typist(bench: &Bench) {
    let prose = read("testdata/drunk_typist/prose-0.5.in");
    let text: String = prose.split_once('\n').unwrap().1.chars().cycle().take(1_000_000).collect();
    let input = bench.path("typist.in");
    write(&input, &format!("0.5\n{text}"));
    let programs = [solution("drunk_typist"), bench.compile("problems/drunk_typist/reference.rs")];
    let [own, plain] = race_on_one_core(&programs, &input);
    faster("Typist, a million characters", own, ("Box-Muller and a linear search", plain), 4.0);
}

/// Cores can differ in speed, which would decide so short a race.
fn race_on_one_core(programs: &[PathBuf; 2], input: &Path) -> [f64; 2] {
    let pinned = |program| {
        run(Command::new("taskset")
            .args(["-c", "0"])
            .arg(program)
            .stdin(File::open(input).unwrap()))
    };
    race(21, [&|| pinned(&programs[0]), &|| pinned(&programs[1])])
}

/// Ten times the work, in time and in memory.
fn scale(work: &str, base: &str, small: impl Fn() -> Command, large: impl Fn() -> Command) {
    let [before, after] = race(3, [&|| run(&mut small()), &|| run(&mut large())]);
    row(
        work,
        time(after),
        (base, time(before)),
        times(after / before),
        Some(("about 10×".into(), after < 12.0 * before)),
    );
    let [before, after] = [small(), large()].map(|command| peak(&command));
    let target = Some(("no growth".into(), after < before + 0.5));
    row(
        &format!("{work}, memory"),
        mib(after),
        (base, mib(before)),
        format!("{:+.1} MiB", after - before),
        target,
    );
}
