//! What incremental builds gain in waiting, and that they cost a solution no speed.

use std::cell::{Cell, RefCell};
use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use serde_json::Value;

use crate::builds::{BASELINE, baseline_judge};
use crate::measure::{median, run};
use crate::setup::{Bench, JUDGE, shipped, write};
use crate::table::at_most;

/// 20 lines with proconio and itertools. Each edit changes the word `EDIT` in its `main`.
pub const TYPICAL: &str = include_str!("typical.rs.txt");
const ROUNDS: usize = 11;

/// Makes a workspace for AtCoder, with the typical solution as its problem `p`.
pub fn start_contest(judge: &Path, root: &Path) {
    run(Command::new(judge).args(["init", "--for=atcoder"]).arg(root));
    write(&root.join("testdata/p/1.in"), "3 2\n5 1 2\n");
    write(&root.join("testdata/p/1.out"), "3\n1 2 5\n");
    write(&root.join("src/bin/p.rs"), &TYPICAL.replace("EDIT", "1"));
}

pub fn edit_to_verdict(bench: &Bench) {
    let old = baseline_judge(bench);
    let contenders = [(Path::new(JUDGE), bench.path("own")), (&*old, bench.path("old"))];
    let edits = Cell::new(0);
    let edit = |root: &Path| {
        let number = edits.replace(edits.get() + 1);
        write(&root.join("src/bin/p.rs"), &TYPICAL.replace("EDIT", &format!("-{number}")));
    };
    for (judge, root) in &contenders {
        start_contest(judge, root);
    }

    let [own, old] = in_turns(|side| {
        let (judge, root) = &contenders[side];
        let began = Instant::now();
        edit(root);
        run(Command::new(judge).args(["test", "p"]).current_dir(root));
        began.elapsed().as_secs_f64()
    });
    at_most("From an edit to its verdict, in `test`", own, (BASELINE, old), 1.0);

    let mut watchers = contenders.each_ref().map(|(judge, root)| {
        let mut watch = Command::new(judge);
        watch.arg("watch").current_dir(root).stdout(Stdio::piped()).stderr(Stdio::null());
        watch.spawn().unwrap()
    });
    let outputs =
        watchers.each_mut().map(|it| RefCell::new(BufReader::new(it.stdout.take().unwrap())));
    let verdict = |side: usize| {
        let mut output = outputs[side].borrow_mut();
        assert!((&mut *output).lines().any(|line| line.unwrap().starts_with("1 of 1 case passed")));
    };
    (0..2).for_each(verdict);
    let [own, old] = in_turns(|side| {
        sleep(Duration::from_millis(300));
        let began = Instant::now();
        edit(&contenders[side].1);
        verdict(side);
        began.elapsed().as_secs_f64()
    });
    at_most("The same, in `watch`", own, (BASELINE, old), 1.0);
    for mut watcher in watchers {
        watcher.kill().and_then(|()| watcher.wait()).unwrap();
    }
}

/// The CPU time that `test` reports for each heavy program just after an edit, against that of a
/// build by `rustc -O`.
pub fn speed_of_solutions(bench: &Bench) {
    let root = bench.path("heavy");
    run(Command::new(JUDGE).arg("init").arg(&root));
    let mut programs = Vec::from_iter(
        fs::read_dir(shipped("judge/benches/speed/programs"))
            .unwrap()
            .map(|entry| entry.unwrap().path()),
    );
    programs.sort();
    for source in programs {
        let name = source.file_stem().unwrap().to_str().unwrap();
        let plain = bench.path(name);
        run(Command::new("rustc").args(["--edition=2021", "-O", "-o"]).args([&plain, &source]));
        let answer = String::from_utf8(Command::new(&plain).output().unwrap().stdout).unwrap();
        write(&root.join(format!("testdata/{name}/1.in")), "");
        write(&root.join(format!("testdata/{name}/1.out")), &answer);
        let text = fs::read_to_string(&source).unwrap();
        let [own, judges] = in_turns(|side| {
            let mut test = Command::new(JUDGE);
            test.args(["test", name, "--json", "--time-limit=20"]).current_dir(&root);
            if side == 0 {
                write(
                    &root.join(format!("src/bin/{name}.rs")),
                    &format!("{text}// {:?}\n", Instant::now()),
                );
            } else {
                test.arg("--command").arg(&plain);
            }
            let row: Value = serde_json::from_slice(&test.output().unwrap().stdout).unwrap();
            assert_eq!(row["verdict"], "AC");
            row["cpu_ms"].as_f64().unwrap() / 1e3
        });
        at_most(&format!("`{name}.rs`, as `test` runs it"), own, ("`rustc -O`", judges), 1.15);
    }
}

/// The median of what each of two sides measures. A first round is not counted.
fn in_turns(measure: impl Fn(usize) -> f64) -> [f64; 2] {
    let rounds: Vec<[f64; 2]> = (0..=ROUNDS).map(|_| [0, 1].map(&measure)).collect();
    [0, 1].map(|side| median(rounds[1..].iter().map(|round| round[side]).collect()))
}
