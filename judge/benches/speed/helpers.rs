//! Work that goes through helper programs: an interactor, a reference, a scorer.

use std::path::Path;
use std::process::Command;
use std::{fs, io};

use crate::measure::{bare_loop, race, run};
use crate::setup::{ADDER, Bench, JUDGE, write};
use crate::table::{at_most, faster};

const ASKER: &str = r#"fn main() {
    for _ in 0..100_000 {
        println!("1");
        std::io::stdin().read_line(&mut String::new()).unwrap();
    }
}"#;

const ANSWERER: &str = r#"fn main() {
    std::io::stdin().lines().take(100_000).for_each(|line| println!("{}", line.unwrap()));
}"#;

const PYTHON_GENERATOR: &str = "import random
n: int = random.randint(1, 100)
print(n)
print(*(random.randint(1, 10**9) for _ in range(n)))
";

/// Takes INPUT OUTPUT, as both AtCoder's `vis` and a testlib checker do.
const SCORER: &str = r#"fn main() {
    let output = std::fs::read_to_string(std::env::args().nth(2).unwrap()).unwrap();
    println!("Score = {}", output.trim());
}"#;

pub fn round_trips(bench: &Bench) {
    let asker = bench.program("asker.rs", ASKER);
    let answerer = bench.program("talk/interactor.rs", ANSWERER);
    write(&bench.path("talk/1.in"), "");
    let joined = || {
        let (queries_in, queries_out) = io::pipe().unwrap();
        let (replies_in, replies_out) = io::pipe().unwrap();
        let mut one = Command::new(&asker).stdin(replies_in).stdout(queries_out).spawn().unwrap();
        let mut other =
            Command::new(&answerer).stdin(queries_in).stdout(replies_out).spawn().unwrap();
        assert!(one.wait().unwrap().success() && other.wait().unwrap().success());
    };
    let ours = || run(&mut bench.judge_on(&bench.path("talk"), &asker, &[]));
    let [own, floor] = race(5, [&ours, &joined]);
    at_most("100,000 interactive round trips", own, ("two programs joined by pipes", floor), 1.3);
}

pub fn stress(bench: &Bench) {
    const OUR_INPUTS: usize = 1000;
    const THEIR_INPUTS: usize = 100;
    let adder = bench.program("stress/problems/p/reference.rs", ADDER);
    write(&bench.path("stress/problems/p/input.spec"), "n: 1..=100\na: [1..=10^9; n]\n");
    write(&bench.path("stress/testdata/.gitkeep"), "");
    write(&bench.path("generate.py"), PYTHON_GENERATOR);
    let ours = || {
        let mut judge = bench.command(JUDGE);
        judge.args(["stress", "p", "-j2", "--runs", &OUR_INPUTS.to_string(), "--command"]);
        run(judge.arg(&adder).current_dir(bench.path("stress")));
    };
    // `oj` never gives up a hack, so it gets a solution that fails on the last input.
    let counter = bench.path("count");
    let failing = bench.program("tiring.rs", &ADDER.replace("    println!", &format!(
        "use std::io::Write;
        let mut count = std::fs::File::options().create(true).append(true).open({counter:?}).unwrap();
        count.write_all(b\".\").unwrap();
        if count.metadata().unwrap().len() >= {THEIR_INPUTS} {{ return }}
        println!"
    )));
    let oj = || {
        write(&counter, "");
        let mut oj = bench.command("oj");
        oj.args(["generate-input", "-j2", "--hack-expected"]).arg(&adder).arg("--hack-actual");
        run(oj.arg(&failing).arg("python3 generate.py"));
    };
    let [own, theirs] = race(3, [&ours, &oj]);
    let theirs = theirs * (OUR_INPUTS / THEIR_INPUTS) as f64;
    faster(
        "`stress`, 1,000 inputs from a spec",
        own,
        ("`oj generate-input --hack`, scaled", theirs),
        10.0,
    );
}

/// What `stress` adds to the cost of starting the reference and the solution.
pub fn tiny_inputs(bench: &Bench) {
    const RUNS: usize = 2000;
    let adder = bench.program("tiny/problems/p/reference.rs", ADDER);
    write(&bench.path("tiny/problems/p/input.spec"), "n: 1..=5\na: [1..=10^9; n]\n");
    write(&bench.path("tiny/testdata/.gitkeep"), "");
    let input = bench.path("tiny/input");
    write(&input, "3\n1 2 3\n");
    let ours = || {
        let mut judge = bench.command(JUDGE);
        judge.args(["stress", "p", "-j2", "--runs", &RUNS.to_string(), "--command"]);
        run(judge.arg(&adder).current_dir(bench.path("tiny")));
    };
    let runs = vec![(&*adder, input, None); 2 * RUNS];
    let [own, floor] = race(5, [&ours, &|| bare_loop(&runs)]);
    at_most(
        "`stress`, 2,000 tiny inputs",
        own,
        ("starting both programs in a bare loop", floor),
        1.25,
    );
}

pub fn scored_cases(bench: &Bench) {
    let adder = bench.adder();
    for folder in ["scored", "scored-by-source"] {
        write(&bench.path(&format!("{folder}/problem.toml")), "objective = \"max\"\n");
        for seed in 0..100 {
            write(&bench.path(&format!("{folder}/{seed:04}.in")), &format!("{seed} 1\n"));
        }
    }
    let ours = |folder| run(&mut bench.judge_on(&bench.path(folder), &adder, &["--jobs", "2"]));
    let pahcer = || run(bench.command("pahcer").arg("run"));

    let scorer = bench.program("tools/src/main.rs", SCORER);
    fs::copy(&scorer, bench.path("scored/checker")).unwrap();
    configure_pahcer(bench, &adder, &[scorer.to_str().unwrap()]);
    let [own, theirs] = race(11, [&|| ours("scored"), &pahcer]);
    at_most("100 short scored cases, scorer built already", own, ("`pahcer`", theirs), 1.0);

    // As `pahcer init` sets it up, each case calls `cargo run`.
    write(&bench.path("scored-by-source/checker.rs"), SCORER);
    write(&bench.path("tools/Cargo.toml"), "[package]\nname = \"vis\"\nedition = \"2021\"\n");
    let cargo_run = ["cargo", "run", "--release", "--manifest-path=tools/Cargo.toml"];
    configure_pahcer(bench, &adder, &cargo_run);
    let [own, theirs] = race(3, [&|| ours("scored-by-source"), &pahcer]);
    faster("100 short scored cases, scorer as source", own, ("`pahcer`", theirs), 1.0);
}

fn configure_pahcer(bench: &Bench, solution: &Path, scorer: &[&str]) {
    let program = scorer[0];
    let args = [&scorer[1..], &["scored/{SEED04}.in", "out/{SEED04}.txt"]].concat();
    let config = format!(
        r#"general.version = "0.4.0"
        problem = {{ problem_name = "p", objective = "Max", score_regex = 'Score = (?P<score>\d+)' }}
        [test]
        start_seed = 0
        end_seed = 100
        threads = 2
        out_dir = "pahcer"
        compile_steps = []
        [[test.test_steps]]
        program = {solution:?}
        args = []
        stdin = "scored/{{SEED04}}.in"
        stdout = "out/{{SEED04}}.txt"
        measure_time = true
        [[test.test_steps]]
        program = {program:?}
        args = {args:?}
        measure_time = false"#
    );
    write(&bench.path("pahcer_config.toml"), &config);
}
