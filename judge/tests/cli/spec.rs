//! `input.spec`, in `spec`, `generate`, `add`, `verify` and `stress`.

use std::fs;

use crate::fixture::{Project, Ran, actor, compiled, shipped, utf16};

/// The input of `programs/planted.rs`.
pub const SUMS: &str = "t: 1..=1e4
repeat t {
    n: 1..=2e5
    a: [1..=1e9; n]
}
require sum(n) <= 2e5
";
const SAMPLE: &str = "3\n2\n10 20\n1\n50\n3\n10 70 10\n";

pub fn planted(part: &str) -> String {
    format!("{} {part}", compiled(&shipped("judge/tests/programs/planted.rs")))
}

fn with_spec(spec: impl AsRef<[u8]>) -> Project {
    let project = Project::with_case(SAMPLE, "30\n50\n90\n");
    project.write("problems/p/input.spec", spec);
    project
}

fn add_reference(project: &Project) {
    project.helper("reference", include_str!("../programs/planted.rs"));
}

fn stress(project: &Project, part: &str, flags: &[&str]) -> Ran {
    project.judge(&[&["stress", "p", "--seed", "1", "--command", &planted(part)], flags].concat())
}

#[test]
fn spec_drafts_once_then_checks_and_a_guess_refuses_nothing() {
    let project = Project::with_case(SAMPLE, "");
    project.judge(&["generate", "p"]).exits(2).says("judge spec p");
    let draft = project.judge(&["spec", "p"]).exits(0).says("repeat t").stdout.clone();
    assert_eq!(project.read("problems/p/input.spec"), draft);
    project.judge(&["generate", "p"]).exits(0).says("seed ");

    Ran::of(project.command(&["add", "p"]), "1\n1\n5000\n").says("saved");
    project.judge(&["spec", "p"]).exits(0).says("does not fit 1 of 2").says("refuses nothing");
    project.judge(&["verify"]).exits(2).says("nothing was verified");
    project.write("problems/p/input.spec", draft.replacen("guessed", "", 1));
    project.judge(&["spec", "p"]).exits(2).says("custom-1.in: line 3");
    project.judge(&["spec", "p", "--force"]).exits(0).says("1e4");
    project.judge(&["spec", "p"]).exits(0).says("fits 2 inputs");
}

#[test]
fn generate_repeats_itself_and_takes_a_shape() {
    let project = with_spec(utf16("n: 1..=4\r\na: [1..=9; n]\r\n"));
    let generate = |flags: &[&str]| project.judge(&[&["generate", "p"], flags].concat());
    assert_eq!(generate(&["--seed", "5"]).exits(0).stdout, generate(&["--seed", "5"]).stdout);
    assert_eq!(generate(&["--size", "100", "--shape", "highest values"]).stdout, "4\n9 9 9 9\n");
    generate(&["--shape", "round"]).exits(2).says("ascending values");
}

#[test]
fn add_and_verify_use_the_spec_as_the_validator() {
    let project = with_spec(SUMS);
    project.judge(&["verify"]).exits(0).says("accepts 1 input");
    Ran::of(project.command(&["add", "p"]), "1\n2\n5 0\n")
        .exits(2)
        .says("problems/p/input.spec rejects the input: line 3: a[1] is `0`");
    project.case("p/2", "0\n", "").judge(&["verify"]).exits(2).says("2.in: line 1: t is `0`");
}

#[test]
fn a_broken_or_misnamed_spec_stops_what_would_use_it_but_not_test() {
    for (name, text, cause) in [
        ("problems/p/input.spec", "t: 1..", "input.spec: line 1, column 7"),
        ("problems/p/input.spec.txt", SUMS, "input.spec.txt is not read"),
        ("problems/p/p.spec", SUMS, "p.spec is not read"),
        ("testdata/p/input.spec", SUMS, "input.spec is not read"),
    ] {
        let project = Project::with_case("1\n", "1\n");
        project.write(name, text).act("echo", &[]).gives("AC");
        for command in ["spec", "generate", "verify"] {
            project.judge(&[command, "p"]).exits(2).says(cause);
        }
        project.judge(&["stress", "p", "--command", &actor("echo")]).exits(2).says(cause);
    }
}

#[test]
fn stress_drafts_a_spec_and_proves_nothing_until_it_is_checked() {
    let project = Project::with_case(SAMPLE, "30\n50\n90\n");
    add_reference(&project);
    stress(&project, "", &["--runs", "10"]).exits(2).says("was drafted").says("t: 1..=10");
    assert_eq!(stress(&project, "", &["--runs", "10", "--json"]).json()[0]["verdict"], "ERR");
    stress(&project, "carry", &[])
        .exits(2)
        .says("not saved as a case: it is WA only if it is legal")
        .says("judge add p");
    stress(&project, "", &["--size", "100"]).exits(2).says("--size needs the real limits");
    assert_eq!(project.list("testdata/p"), ["1.in", "1.out"]);

    stress(project.write("problems/p/input.spec", SUMS), "carry", &[]).exits(1).says("carried");
    assert_eq!(project.read("testdata/p/stress-1.in"), "2\n1\n1\n1\n1\n");
    stress(&project, "unlucky", &[]).exits(1);
    assert_eq!(project.read("testdata/p/stress-2.in"), "1\n1\n7\n");
}

#[test]
fn at_the_limits_every_shape_is_tried_and_the_slowest_is_named() {
    let project = with_spec(SUMS.replace("2e5", "2000").replace("1e4", "100"));
    let ran = stress(&project, "", &["--size", "100"]);
    ran.exits(0).says("the slowest ").says(" 11 shapes").says("judge generate p --seed").omits("█");
    stress(&project, "", &["--size", "100", "--runs", "2"]).says("left 9 shapes untried");

    // Three values of at most 10^9 are the fewest that pass 2^31.
    stress(&project, "i32", &["--size", "100"]).exits(1).says("overflow");
    assert!(project.read("testdata/p/stress-1.in").starts_with("1\n3\n"));
}

#[test]
#[ignore = "takes several seconds"]
fn at_the_limits_slow_and_deep_solutions_are_found() {
    let tree = "n: 1..=2e5\ntree(n)";
    for (spec, part, verdict, shape) in [
        (SUMS, "quicksort", "TLE", "ascending values"),
        (SUMS, "clear", "TLE", " tests"),
        (tree, "depth", "RE", "path"),
    ] {
        let project = Project::empty();
        project.write("problems/p/input.spec", spec).write("testdata/p/.keep", "");
        project.settings("time-limit = 1\nstack-limit = \"8MB\"");
        let found = stress(&project, part, &["--size", "100", "--json"]).exits(1).json().remove(0);
        assert_eq!(found["verdict"], verdict, "{found}");
        assert!(found["shape"].as_str().unwrap().contains(shape), "{found}");
    }
}

#[test]
fn the_shipped_specs_refuse_what_the_statements_rule_out() {
    for (problem, input, reason) in [
        ("nimble_game", "0\n", "line 1: t is `0`"),
        ("nimble_game", "1\n101\n", "line 2: n is `101`"),
        ("nimble_game", "1\n1\n1000000001\n", "line 3: coins[0] is `1000000001`"),
        ("nimble_game", "1\n1\n-1\n", "line 3: coins[0] is `-1`"),
        ("nimble_game", "2\n1\n0\n", "line 4"),
        ("nimble_game", "1\n1\n0\n1\n", "expected the end"),
        ("dice_roll", "21 1 0 0 1\n", "line 1: n is `21`"),
        ("dice_roll", "1 2 1 0 1\n0 0\n1\n", "line 1: x is `1`"),
        ("dice_roll", "1 2 0 0 0\n0 0\n", "line 1: k is `0`"),
        ("dice_roll", "1 2 0 1 1\n0 5\n1\n", "map[x][y] == 0"),
        ("dice_roll", "1 2 0 0 1\n0 0 1\n", "line 2"),
        ("dice_roll", "1 2 0 0 1\n0 05\n1\n", "line 2: map[1] is `05`"),
        ("dice_roll", "1 2 0 0 1\n0 0\n5\n", "line 3: moves[0] is `5`"),
    ] {
        let project = Project::with_case(input, "");
        let spec = fs::read(shipped(&format!("problems/{problem}/input.spec"))).unwrap();
        project.write("problems/p/input.spec", spec).judge(&["verify"]).exits(2).says(reason);
    }
}
