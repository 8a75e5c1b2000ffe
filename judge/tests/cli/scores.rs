//! Scored problems: where a score comes from, the history, and `judge scores`.

use std::process::Stdio;

use serde_json::{Value, json};

use crate::fixture::{Project, Ran, compiled, shipped};

fn scored(objective: &str, inputs: &[&str]) -> Project {
    let project = Project::empty();
    project.helper("checker", include_str!("../programs/scorer.rs"));
    project.settings(&format!("objective = '{objective}'"));
    for (index, input) in inputs.iter().enumerate() {
        project.write(&format!("testdata/p/{index}.in"), input);
    }
    project
}

fn scale(factor: &str) -> String {
    format!("{} {factor}", compiled(&shipped("judge/tests/programs/scale.rs")))
}

/// Judges a solution whose score is its input times this factor.
fn run(project: &Project, factor: &str, flags: &[&str]) -> Ran {
    project.judge(&[&["test", "--command", &scale(factor)], flags].concat())
}

fn history(project: &Project) -> Value {
    project.judge(&["scores", "p", "--json"]).exits(0).json().remove(0)
}

#[test]
fn a_score_comes_from_points_a_file_or_a_line_and_without_one_the_case_is_err() {
    let testlib = [
        ("err points 12.5 good\nexit 7", json!(12.5)),
        ("out Score = 3\nexit 0", json!(3)),
        ("err ok\nerr Score = -4\nexit 0", json!(-4)),
        ("out Score = 0\nexit 0", json!(0)),
        ("out Score = 3\nexit 1", json!("WA")),
        ("err partially correct (7)\nexit 7", json!("WA")),
        ("err ok\nexit 0", json!("ERR")),
        ("exit 7", json!("ERR")),
        ("out Score = inf\nexit 0", json!("ERR")),
        ("out Score = 3\nerr Score = 4\nexit 0", json!("ERR")),
    ];
    let kattis = [
        ("score.txt 8\nout Score = 9\nexit 42", json!(8)),
        ("out Score = 9\nexit 42", json!(9)),
        ("score.txt 8\nexit 43", json!("WA")),
        ("score.txt eight\nexit 42", json!("ERR")),
        ("exit 42", json!("ERR")),
    ];
    let project = scored("max", &[]);
    for (protocol, table) in [("testlib", &testlib[..]), ("kattis", &kattis[..])] {
        project.settings(&format!("objective = 'max'\nprotocol = '{protocol}'"));
        for (index, (script, _)) in table.iter().enumerate() {
            project.write(&format!("testdata/p/{protocol}-{index}.in"), script);
        }
        let cases = project.act("echo", &["--json", "--case", &format!("{protocol}*")]).json();
        assert_eq!(cases.len(), table.len());
        for (case, (script, expected)) in cases.iter().zip(table) {
            assert_eq!(case.get("score").unwrap_or(&case["verdict"]), expected, "{script}");
        }
    }
    project.settings("");
    project.act("echo", &["--case", "testlib-[01]"]).gives("ERR AC").omits("total score");
}

#[test]
fn each_score_is_shown_against_the_best_for_that_very_input() {
    let project = scored("min", &["100", "300"]);
    run(&project, "1", &[]).gives("AC AC").says("total score 400\n").says("recorded as run 1");
    run(&project, "0.5", &[]).says("50  200.00%  new best").says("on average 200.00%");
    project.write("testdata/p/1.in", "1");
    let cases = run(&project, "2", &["--json"]).json();
    assert_eq!([cases[0].get("ratio"), cases[1].get("ratio")], [Some(&json!(0.25)), None]);
    assert_eq!(project.read("target/judge/p/0.got"), "200\n");
    project.judge(&["scores", "p"]).says("0 better, 1 worse").says("1 case left out");
}

#[test]
fn a_difference_is_called_real_only_when_chance_is_unlikely_to_give_it() {
    let project = scored("max", &["10", "20", "30", "40", "50"]);
    project.judge(&["scores", "p"]).exits(2).says("no run is recorded");
    run(&project, "1", &["--label", "greedy"]);
    project.judge(&["scores", "p"]).exits(0).says("greedy").omits("against");
    run(&project, "2", &["--label", "double"]);
    // Five heads or five tails come once in 16 tries, and six once in 32.
    project.judge(&["scores", "p"]).says("may be noise (p = 0.0625)").says("+100.00%");
    project.write("testdata/p/5.in", "60");
    run(&project, "3", &[]);
    run(&project, "1", &[]);
    let comparison = &history(&project)["comparison"];
    assert_eq!(comparison["p_value"], 1.0 / 32.0);
    assert_eq!([&comparison["losses"], &comparison["conclusion"]], [&json!(6), &json!("worse")]);
    project.judge(&["scores", "p", "--compare", "4", "3"]).says("run 3 is better");
    project.judge(&["scores", "p", "--compare", "greedy", "4"]).says("nothing changed");
    project.judge(&["scores", "p", "--compare", "1", "9"]).exits(2).says("`9`");

    run(&project, "crash", &[]).exits(1);
    project.judge(&["scores", "p"]).says("run 5 fails 6 cases that passed").says("run 5 is worse");
}

#[test]
fn a_total_that_contradicts_most_of_the_cases_leaves_no_winner() {
    let project = scored("max", &[&["1"; 11][..], &["-100"]].concat());
    run(&project, "1", &[]);
    run(&project, "2", &[]);
    let ran = project.judge(&["scores", "p"]);
    ran.says("11 better, 1 worse").says("neither is better");
}

#[test]
fn scores_from_another_scorer_are_not_compared() {
    let project = scored("max", &["1"; 12]);
    run(&project, "1", &[]);
    project.settings("objective = 'max'\nchecker-args = ['other']");
    run(&project, "2", &[]).omits("new best");
    let ran = project.judge(&["scores", "p", "--json"]);
    assert_eq!(ran.exits(2).json()[0]["comparison"]["conclusion"], "undecided");
    run(&project, "3", &[]).says("new best");
    project.judge(&["scores", "p"]).exits(0).says("run 3 is better");
    let scorer = include_str!("../programs/scorer.rs");
    run(
        project.helper("checker", &scorer.replace("fn main() {", "fn main() { eprint!(\"2\\n\");")),
        "4",
        &[],
    );
    project.judge(&["scores", "p"]).exits(2).says("the scoring or the inputs changed");
}

#[test]
fn only_whole_runs_are_recorded_each_with_its_source_and_its_own_number() {
    let project = scored("max", &["1", "2"]);
    run(&project, "9", &["--case", "0"]).gives("AC").omits("recorded");
    run(&project, "9", &["--case", "0", "--label", "x"]).exits(2).says("--label would be lost");
    project
        .write("mine.rs", "fn main() { oops }")
        .judge(&["test", "--solution", "mine.rs"])
        .exits(1);
    assert!(project.list("problems/p/scores").is_empty());

    let source = "fn main() { println!(\"5\") }";
    project.write("mine.rs", source).judge(&["test", "--solution", "mine.rs"]).exits(0);
    assert_eq!(project.read("problems/p/scores/1/mine.rs"), source);

    let start = |label: &str| {
        let mut command = project.command(&["test", "--command", &scale("1"), "--label", label]);
        command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap()
    };
    for mut process in ["a", "b", "c", "d"].map(start) {
        assert!(process.wait().unwrap().success());
    }
    assert_eq!(project.list("problems/p/scores"), ["1", "2", "3", "4", "5"]);

    project.write("problems/p/scores/2/run.json", "{");
    project.judge(&["scores", "p"]).exits(2).says("is damaged; mend or remove");
}

#[test]
#[cfg(unix)]
fn a_run_that_is_interrupted_is_not_recorded() {
    use crate::fixture::{signal, wait_until};

    let project = scored("max", &["1", "wait"]);
    let script = "sh -c 'read n; if [ $n = wait ]; then touch started; sleep 20; fi; echo 1'";
    let mut command = project.command(&["test", "--command", script, "--time-limit=20s", "-j1"]);
    let mut process = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    wait_until("the last case starts", || project.path("started").exists());
    signal(&process, "INT");
    assert_eq!(process.wait().unwrap().code(), Some(130));
    assert!(project.list("problems/p/scores").is_empty());
}

#[test]
fn an_objective_needs_a_helper_to_give_scores() {
    let project = Project::with_case("1", "1");
    project.judge(&["scores", "p"]).exits(2).says("set `objective`");
    project.settings("objective = 'max'").act("echo", &[]).gives("ERR").says("needs a checker");
}
