//! Workspaces that earlier releases wrote keep their meaning.
//!
//! In `tests/workspaces/`, `version-1` was made by the binary of commit 2886f47, `version-2` by
//! that of 223cf9f, and `version-3` by that of a21d68b. The expected values here are what those
//! binaries gave, unless that was wrong. Never edit any of them.

use serde_json::json;

use crate::fixture::{Project, shipped};

const TEST_FIELDS: [&str; 7] =
    ["problem", "case", "verdict", "cpu_ms", "wall_ms", "memory_kib", "message"];

fn version_1() -> Project {
    Project::copy_of(&shipped("judge/tests/workspaces/version-1"))
}

fn version_2() -> Project {
    Project::copy_of(&shipped("judge/tests/workspaces/version-2"))
}

fn version_3() -> Project {
    Project::copy_of(&shipped("judge/tests/workspaces/version-3"))
}

#[test]
fn version_1_keeps_its_verdicts_exit_statuses_and_json_fields() {
    let project = version_1();
    for (problem, verdicts, status) in [
        ("coin", "custom-1:AC", 0),
        ("echo", "custom-1:AC unanswered:ERR wrong:WA", 2),
        ("files", "sample-1:AC sample-2:WA", 1),
        ("guess", "custom-1:AC custom-2:WA", 1),
        ("loose", "long:OLE sample-1:AC sample-2:WA", 1),
    ] {
        let rows = project.judge(&["test", problem, "--json"]).exits(status).json();
        let brief = rows.iter().map(|row| format!("{}:{}", row["case"], row["verdict"]));
        assert_eq!(Vec::from_iter(brief).join(" ").replace('"', ""), verdicts);
        for row in &rows {
            assert!(TEST_FIELDS.iter().all(|field| !row[field].is_null()), "{row}");
        }
    }
    let ran = project.judge(&["bundle", "coin", "--for", "my-school", "--skip-tests"]);
    ran.exits(0).says("Ask before");
}

#[test]
fn the_untouched_starters_of_version_1_count_as_absent() {
    let project = version_1();
    project.judge(&["verify", "echo"]).exits(2).says("nothing was verified");
    let rows = project.judge(&["stress", "echo", "--runs", "10", "--json"]).exits(2).json();
    for field in TEST_FIELDS.iter().chain(&["seed", "runs", "unchecked"]) {
        assert!(!rows[0][field].is_null(), "no {field} in {}", rows[0]);
    }
}

/// Their `todo!` line stays, since it is `READY` that they tell the user to change.
#[test]
fn a_finished_starter_of_version_1_is_used() {
    let project = version_1();
    let validator = project.read("problems/echo/validator.rs");
    project.write("problems/echo/validator.rs", validator.replace("bool = false", "bool = true"));
    project.judge(&["verify", "echo"]).says("echo/validator").omits("nothing was verified");
}

/// `small-1` passes only by `defaults.toml`, and `large-1` only by its group's tolerance.
#[test]
fn version_2_keeps_its_defaults_groups_and_expectations() {
    let project = version_2();
    project.judge(&["test", "sums"]).gives("AC WA AC").says("sums: 30 of 100 points");
    let rows = project.judge(&["test", "sums", "--json"]).exits(1).json();
    assert_eq!([&rows[1]["groups"], &rows[1]["subtest"]], [&json!(["large"]), &json!(2)]);
    // Its three untouched starters add no check.
    project.judge(&["verify", "sums"]).exits(0).says("2 of 2 checks passed\n");
}

#[test]
fn version_2_keeps_its_specs() {
    let project = version_2();
    project.judge(&["spec", "sums"]).exits(0).says("fits 3 inputs").says("It is a guess");
    project.judge(&["spec", "notation"]).exits(0).says("fits 1 input");
    let input = project.read("testdata/notation/custom-1.in");
    project.write("testdata/notation/custom-1.in", input.replace("3 7", "7 3"));
    project.judge(&["spec", "notation"]).exits(2).says("line 3: in[1] is `3`");
}

#[test]
fn version_2_keeps_its_history_of_scores() {
    let history = version_2().judge(&["scores", "scored", "--json"]).exits(0).json().remove(0);
    let runs = json!([
        {
            "run": 1, "label": "double", "time": 1798274279, "flags": [],
            "passed": 2, "total": 60, "ratio": 0.75,
            "source": history["runs"][0]["source"],
            "cases": [
                {"case": "10", "verdict": "AC", "score": 20, "ratio": 0.5, "cpu_ms": 1, "wall_ms": 4},
                {"case": "20", "verdict": "AC", "score": 40, "ratio": 1.0, "cpu_ms": 1, "wall_ms": 6},
            ],
        },
        {
            "run": 2, "time": 1798274280, "flags": ["--time-limit", "3s"],
            "passed": 1, "total": 10, "ratio": 0.5,
            "source": history["runs"][1]["source"],
            "cases": [
                {"case": "10", "verdict": "AC", "score": 10, "ratio": 1.0, "cpu_ms": 1, "wall_ms": 2},
                {"case": "20", "verdict": "RE", "ratio": 0.0, "cpu_ms": 2, "wall_ms": 13},
            ],
        },
    ]);
    assert_eq!(history["runs"], runs);
    assert_eq!([&history["comparison"]["wins"], &history["comparison"]["losses"]], [1, 1]);
}

#[test]
fn a_new_run_is_held_against_the_scores_of_version_2() {
    let project = version_2();
    let ran = project.judge(&["test", "scored", "--json"]);
    ran.exits(1).says("recorded as run 3");
    assert_eq!(ran.json()[0]["ratio"], 1.0);
}

/// The example checker passes `3 2 1` for `1 2 3`, so `AC` from either example was wrong.
#[test]
fn version_3_keeps_its_verdicts_but_for_those_of_the_examples() {
    let project = version_3();
    for (problem, verdicts) in [
        ("crash", "AC AC"),
        ("echo", "AC"),
        ("marks", "AC AC"),
        ("notation", "AC"),
        ("strict", "AC WA"),
        ("tour", "AC AC"),
        ("guess", "ERR"),
        ("sorted", "ERR"),
    ] {
        project.judge(&["test", problem]).gives(verdicts);
    }
    let marks = project.judge(&["test", "marks"]);
    marks
        .says("30 of 100 points, with 70 undecided")
        .says("50% of full marks")
        .says("limits.stack");
    project.judge(&["verify", "marks"]).exits(1).says("gets a partial score on secret-b-1");
    project.judge(&["verify", "sorted"]).exits(2).says("nothing was verified");
}

#[test]
fn version_3_keeps_its_specs_scores_and_judges() {
    let project = version_3();
    project.judge(&["spec", "notation"]).exits(0).says("fits 1 input");
    project.judge(&["test", "tour"]).says("100.00% of the best").says("recorded as run 3");
    let history = project.judge(&["scores", "tour", "--json"]).exits(0).json().remove(0);
    assert_eq!(
        [&history["runs"][0]["label"], &history["runs"][0]["total"]],
        [&json!("first"), &json!(7)]
    );
    assert_eq!(history["comparison"]["ties"], 2);
    // Only its stored address tells that this page shows a whole contest.
    let contest = "https://judge.school.example/contest/1/problems";
    project.judge(&["new", contest]).exits(2).says("does not say which problem");
    project.judge(&["bundle", "echo", "--for", "my-school"]).exits(0);
}

/// `.origin` holds a hash of the path that the problem came from.
#[test]
fn version_3_keeps_an_imported_problem_apart_from_a_namesake() {
    let project = version_3();
    let origin = project.read("problems/echo/.origin");
    project.write("old/echo/test/sample-1.in", "2").write("old/echo/test/sample-1.out", "2");
    project.judge(&["import", "--all", "old"]).exits(0).omits("imported echo:");
    assert_eq!(project.read("problems/echo/.origin"), origin);
    assert_eq!(project.list("testdata/echo"), ["sample-1.in", "sample-1.out"]);
}
