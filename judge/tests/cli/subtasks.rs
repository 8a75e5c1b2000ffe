//! Groups of cases: their points, and the settings that they give their cases.

use crate::fixture::Project;

/// A helper that refuses, unless its last argument is a word of the input.
const WANTS_WORD: &str = r#"fn main() {
    let args: Vec<String> = std::env::args().skip(1).collect();
    let input = match args.len() {
        1 => std::io::read_to_string(std::io::stdin()).unwrap(),
        _ => std::fs::read_to_string(&args[0]).unwrap(),
    };
    let word = args.last().unwrap();
    eprintln!("wanted {word}");
    std::process::exit(!input.split(' ').any(|it| it.trim() == word) as i32);
}"#;

fn group(name: &str, cases: &str, more: &str) -> String {
    format!("[[groups]]\nname = \"{name}\"\ncases = {cases}\n{more}\n")
}

#[test]
fn a_group_earns_its_points_only_when_all_its_cases_were_judged_and_passed() {
    let project = Project::empty();
    project.case("p/s1", "1", "1").case("p/s2", "2", "2").case("p/t1", "3", "4");
    let small = group("small", "['s*']", "points = 30");
    project.settings(&(small + &group("all", "['s*', 't1']", "points = 70.5")));
    project
        .act("echo", &[])
        .gives("AC AC WA")
        .says("p: 30 of 100.5 points\n")
        .says("30 of 30  2 of 2 cases passed\n")
        .says("0 of 70.5  2 of 3 cases passed\n");
    project
        .act("echo", &["--case", "s1"])
        .gives("AC")
        .says("p: 0 of 100.5 points, with 100.5 undecided")
        .says("? of 30  1 of 2 cases passed; the rest were not judged");
    let cases = project.act("echo", &["--json"]).json();
    assert_eq!(cases[0]["groups"], serde_json::json!(["small", "all"]));
    project.case("other/s1", "1", "1");
    project.act("echo", &["p", "--cases", "testdata/other"]).gives("AC").omits("points");
}

#[test]
fn a_group_needs_the_cases_of_those_that_it_requires_and_gives_them_no_settings() {
    let project = Project::empty();
    project.case("p/a", "1.01", "1").case("p/b", "2", "2").case("p/c", "3.01", "3");
    let groups = |a: &str| {
        group("a", "['a']", &format!("points = 1\nrequires = ['c']\n{a}"))
            + &group("b", "['b']", "points = 2\nrequires = ['a']\nabsolute-error = 0.001")
            + &group("c", "['c']", "points = 4\nrequires = ['b']\nabsolute-error = 0.1")
    };
    project.settings(&groups("")).act("echo", &[]).gives("WA AC AC").says("0 of 7 points");
    project.settings(&groups("absolute-error = 0.1")).act("echo", &[]).says("7 of 7 points");
    project.settings(&group("a", "['a']", "requires = ['x']"));
    project.act("echo", &[]).exits(2).says("`requires` names `x`");
}

#[test]
fn a_case_must_meet_the_tolerance_of_each_of_its_groups() {
    let project = Project::empty();
    for name in ["both", "loose", "none"] {
        project.case(&format!("p/{name}"), "1.05", "1.0");
    }
    let loose = group("loose", "['both', 'loose']", "absolute-error = 0.1");
    let tight = group("tight", "['both']", "absolute-error = 0.01");
    project.settings(&format!("absolute-error = 0.001\n{loose}{tight}"));
    project.act("echo", &[]).gives("WA AC WA").says("p: 0 of 2 groups passed");
    project.act("echo", &["--tolerance", "0.5"]).gives("AC AC AC");
}

#[test]
fn a_helper_is_called_with_the_arguments_of_each_group() {
    let project = Project::empty();
    for (name, words) in [("ab1", "a b"), ("ab2", "a own"), ("ab3", "b own"), ("x", "own")] {
        project.case(&format!("p/{name}"), words, words);
    }
    let settings = |key: &str| {
        let [a, b] = ["a", "b"].map(|it| group(it, "['ab*']", &format!("{key} = ['{it}']")));
        project.settings(&format!("{key} = ['own']\n{a}{b}"))
    };
    settings("validator-args").helper("validator", WANTS_WORD);
    project.judge(&["verify"]).says("wanted a").says("wanted b").omits("wanted own").omits("ab1");
    settings("checker-args").helper("checker", WANTS_WORD);
    project.act("echo", &[]).gives("AC WA WA AC").says("wanted a").says("wanted b");
}

#[test]
fn what_is_unsupported_is_err_with_its_reason() {
    let project = Project::with_case("1", "1");
    project.case("p/2", "2", "2");
    project.settings(&group("g", "['2']", "points = 5\nunsupported = 'a grader'"));
    project.act("echo", &[]).gives("AC ERR").says("not supported: a grader").says("? of 5");
    project.settings(&format!("unsupported = 'constants'\n{}", group("g", "['2']", "")));
    project.act("echo", &[]).gives("ERR ERR").says("not supported: constants");
}

#[test]
fn a_group_that_cannot_mean_what_it_says_is_refused() {
    let project = Project::with_case("1", "1");
    for (settings, cause) in [
        (group("g", "['1', 'big*']", ""), "the group `g`: no case matches `big*`"),
        (group("g", "[]", ""), "`cases` is empty"),
        (group("g", "['[']", ""), "the group `g`: `[`"),
        (group("g", "['1']", "points = nan"), "`points` must be a number"),
        (group("g", "['1']", "").repeat(2), "two groups are named `g`"),
        (group("g", "['1']", "checker-args = ['x']"), "there is no checker"),
        (group("g", "['1']", "point = 1"), "unknown field `point`"),
    ] {
        project.settings(&settings).act("echo", &[]).gives("ERR").says(cause);
    }
}

#[test]
fn points_from_testlib_are_accepted_only_if_they_are_full_marks() {
    let project = Project::empty();
    project.helper("checker", include_str!("../programs/scorer.rs"));
    for (case, points) in ["50", "20", "0"].iter().enumerate() {
        project.case(&format!("p/{case}"), format!("err points {points} scored\nexit 7"), "");
    }
    project.act("echo", &[]).gives("ERR ERR WA").says("set `full-marks`");
    project.settings("full-marks = { '*' = 50 }");
    project.act("echo", &[]).gives("AC WA WA").says("it earns 40% of full marks");
    project.settings("full-marks = { '*' = 20, 'x*' = 50 }");
    project.act("echo", &[]).exits(2).says("no case matches `x*`");
    project.settings("full-marks = { '*' = 0 }");
    project.act("echo", &[]).gives("ERR ERR ERR").says("use `quitf` here");
    project.settings("full-marks = { '*' = -1 }").act("echo", &[]).exits(2).says("0 or more");
}

#[test]
fn a_group_with_a_partial_score_has_no_points_shown() {
    let validator = r#"fn main() {
        let args: Vec<String> = std::env::args().collect();
        std::fs::copy(&args[1], format!("{}/score_multiplier.txt", args[3])).unwrap();
        std::process::exit(42);
    }"#;
    let project = Project::empty();
    project.helper("checker", validator).case("p/a", "1", "").case("p/b", "0.25", "");
    let groups = group("a", "['a']", "points = 30") + &group("b", "['b']", "points = 70");
    project
        .settings(&format!("protocol = 'kattis'\n{groups}"))
        .act("echo", &[])
        .gives("AC AC")
        .says("it earns 25% of full marks")
        .says("30 of 100 points, with 70 undecided")
        .says("it has a partial score");
    project.case("p/b", "0", "").act("echo", &[]).gives("AC WA").says("it earns 0% of full marks");
}

#[test]
fn a_caveat_is_shown_with_the_verdicts() {
    let project = Project::with_case("1", "1");
    project.settings("caveat = 'its judge is lenient'");
    project.act("echo", &[]).gives("AC").says("p: its judge is lenient");
    project.act("echo", &["--json"]).exits(0).says("p: its judge is lenient");
}
