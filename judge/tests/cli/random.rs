//! The statistical verdict: that it is general, and what it can catch.

use crate::fixture::{Project, Ran, actor, compiled, shipped};

/// Each shipped case of the typist, with the faults of `faulty.rs` that it exposes best.
const PROBES: [(&str, &str); 5] = [
    (
        "inner-letter",
        "gaussian-2d uniform-distance four-directions sigma-high sigma-low coarse-coordinates \
         no-stagger tab-wide caps-wide shift-wide aim-off-centre corrects-mistakes caps-starts-on \
         newline-added fixed-seed clock-seed fixed-fallback-seed",
    ),
    (
        "shifted",
        "shift-never-misses shift-sticks shift-shares-miss aims-right-shift missed-shift-silent \
         missed-shift-repeats shift-mutes-blanks",
    ),
    (
        "beside-caps-lock",
        "caps-ignored caps-shifts-digits caps-overrides-shift caps-never-off caps-noticed \
         stray-shift-carries ctrl-is-space",
    ),
    ("edges-and-backspace", "clamped backspace-ignored backspace-printed backspace-underflows"),
    ("space-bar", "final-newline-exact ctrl-wide"),
];

/// One fault in the aim, one in the keyboard, and one in each kind of seed. CI tries all the rest.
const LIKELIEST: &str = "gaussian-2d caps-ignored fixed-seed fixed-fallback-seed";

fn shuffles(input: &str) -> Project {
    let project = Project::empty();
    project.helper("reference", include_str!("../programs/shuffle.rs"));
    project.settings("check = \"distribution\"").write("testdata/p/1.in", input);
    project
}

fn shuffle(project: &Project, manner: &str, flags: &[&str]) -> Ran {
    let command = format!("{} {manner}", compiled(&shipped("judge/tests/programs/shuffle.rs")));
    project.judge(&[&["test", "--command", &command], flags].concat())
}

/// A copy of the shipped typist's problem.
fn typists_problem() -> Project {
    let project = Project::empty();
    let read = |path: &str| std::fs::read_to_string(shipped(path)).unwrap();
    project.helper("reference", &read("problems/drunk_typist/reference.rs"));
    project.settings(&read("problems/drunk_typist/problem.toml"));
    for (case, _) in PROBES {
        project.write(
            &format!("testdata/p/{case}.in"),
            read(&format!("testdata/drunk_typist/{case}.in")),
        );
    }
    project
}

/// Judges `faulty.rs` on one case of that problem.
fn typist(project: &Project, fault: &str, case: &str) -> Ran {
    let faulty = compiled(&shipped("problems/drunk_typist/faulty.rs"));
    project.judge(&["test", "--case", case, "--command", &format!("{faulty} {fault}")])
}

#[test]
fn a_failure_says_what_differs_by_how_much_and_replays() {
    let project = shuffles("3 1000");
    let ran = shuffle(&project, "naive", &["--seed", "7", "--jobs", "3"]);
    // Each order should come 1000/6 times; the biased shuffle gives some 1000 × 4/27 or × 5/27.
    let line = ran.stdout.lines().find(|line| line.contains("averages")).unwrap();
    assert!(line.contains("the count of") && line.contains("% of runs"), "{line}");
    ran.gives("WA").says("--seed 7").says("that run had JUDGE_SEED=").says("150 runs");
    assert_eq!(project.read("target/judge/p/1.got").lines().count(), 1000);

    let message = |flags: &[&str]| shuffle(&project, "naive", flags).json()[0]["message"].clone();
    assert!(
        message(&["--json", "--seed", "7", "--jobs", "1"]).as_str().unwrap().contains(line.trim())
    );
    assert!(!message(&["--json", "--seed", "8"]).as_str().unwrap().contains(line.trim()));
}

#[test]
fn a_case_with_an_answer_is_compared_exactly() {
    let project = shuffles("1 1");
    shuffle(project.write("testdata/p/1.out", "1\n"), "fair", &[]).gives("AC").omits("runs");
    shuffle(project.write("testdata/p/1.out", "1 \n"), "fair", &[]).gives("WA");
}

#[test]
fn a_missing_or_broken_reference_is_err_and_a_crashing_solution_is_re() {
    let project = shuffles("3 1000");
    project.judge(&["test", "--command", &actor("abort")]).gives("RE");
    project
        .write("testdata/p/1.in", "three")
        .act("echo", &[])
        .gives("ERR")
        .says("reference crashed");
    std::fs::remove_dir_all(project.path("problems")).unwrap();
    project
        .settings("check = 'distribution'")
        .act("echo", &[])
        .gives("ERR")
        .says("there is no reference");
}

#[test]
fn the_probes_cover_every_faulty_typist() {
    let faulty = compiled(&shipped("problems/drunk_typist/faulty.rs"));
    let project = Project::empty();
    let mut list = project.program(faulty.trim_matches('\''));
    list.arg("--list");
    for fault in Ran::of(list, "").exits(0).stdout.split_whitespace() {
        assert!(PROBES.iter().any(|(_, faults)| faults.split(' ').any(|f| f == fault)), "{fault}");
    }
}

fn is_likeliest(fault: &str) -> bool {
    LIKELIEST.split(' ').any(|likely| likely == fault)
}

/// Each of these faults must fail the shipped case that is meant for it.
fn catches(is_wanted: impl Fn(&str) -> bool) {
    let project = typists_problem();
    for (case, faults) in PROBES {
        // A pass takes all the runs, so it goes with just one of the case's faults.
        let control = faults.split(' ').max_by_key(|fault| is_likeliest(fault)).unwrap();
        let faults: Vec<_> = faults.split(' ').filter(|fault| is_wanted(fault)).collect();
        // Otherwise a case could seem to catch a fault by failing every typist of this source.
        if faults.contains(&control) {
            typist(&project, "none", case).gives("AC");
        }
        for fault in faults {
            let ran = typist(&project, fault, case);
            assert_eq!(ran.code, Some(1), "{fault} was not caught:\n{}{}", ran.stdout, ran.stderr);
            let blames_seed = ran.stdout.contains("constant seed");
            assert_eq!(fault.ends_with("-seed"), blames_seed, "{}", ran.stdout);
        }
    }
}

#[test]
fn typists_with_the_likeliest_faults_are_caught() {
    catches(is_likeliest);
}

#[test]
#[ignore = "takes half a minute"]
fn typists_with_any_other_fault_are_caught() {
    catches(|fault| !is_likeliest(fault));
}

fn dice() -> Project {
    let project = shuffles("");
    project.helper("reference", include_str!("../programs/die.rs"));
    project
}

fn roll(project: &Project, fault: &str, flags: &[&str]) -> Ran {
    let command = format!("{} {fault}", compiled(&shipped("judge/tests/programs/die.rs")));
    project.judge(&[&["test", "--command", &command], flags].concat())
}

#[test]
fn a_checker_judges_each_run_of_a_random_problem() {
    let project = dice();
    let checker = "fn main() {
        let output = std::fs::read_to_string(std::env::args().nth(2).unwrap()).unwrap();
        if output.contains('7') { eprintln!(\"no die has a 7\"); std::process::exit(1) }
    }";
    project.helper("checker", checker).settings("check = 'distribution'\nruns = 50");
    roll(&project, "", &[]).gives("AC");
    roll(&project, "10", &[]).gives("WA").says("no die has a 7").says("JUDGE_SEED=");
}
