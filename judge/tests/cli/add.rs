//! `judge add`.

use crate::fixture::{Project, Ran, actor, reading_n};

/// Adds to problem `p`, whose solution plays this part.
fn add(project: &Project, part: &str, args: &[&str], stdin: &str) -> Ran {
    let solution = actor(part);
    Ran::of(project.command(&[&["add", "p", "--command", &solution], args].concat()), stdin)
}

fn project() -> Project {
    Project::with_case("1\n", "1\n")
}

#[test]
fn files_are_saved_untouched_under_the_next_free_name_and_only_they_are_judged() {
    let project = project();
    project.write("testdata/p/Custom-1.IN", "0\n").write("in", "a  \r\n").write("out", "b");
    add(&project, "echo", &["--input", "in", "--output", "out"], "").gives("WA");
    assert_eq!(project.read("testdata/p/custom-2.in"), "a  \r\n");
    assert_eq!(project.read("testdata/p/custom-2.out"), "b");
}

#[test]
fn the_same_case_is_not_added_twice() {
    let project = project();
    add(&project, "echo", &["--accept"], "1\n").gives("AC").says("p/1 ");
    assert_eq!(project.list("testdata/p"), ["1.in", "1.out"]);
}

#[test]
fn the_reference_answers_and_the_solution_is_judged_against_it() {
    let project = project();
    project.helper("reference", &reading_n("println!(\"{}\", n * 2)"));
    add(&project, "echo", &[], "21\n").gives("WA").says("| 42");
    assert_eq!(project.read("testdata/p/custom-1.out").trim_end(), "42");
}

#[test]
fn a_reference_that_fails_or_declines_gives_no_answer_but_the_input_is_saved() {
    for (status, cause) in [(1, "exit status 1"), (3, "too large")] {
        let project = project();
        project.helper(
            "reference",
            &reading_n(&format!("println!(\"5\"); std::process::exit({status})")),
        );
        add(&project, "echo", &[], "5\n").gives("ERR").says(cause);
        assert_eq!(project.list("testdata/p"), ["1.in", "1.out", "custom-1.in"]);
    }
}

#[test]
fn accept_completes_an_input_with_no_answer_and_ignores_stdin() {
    let project = project();
    add(&project, "echo", &["2"], "shown\n").gives("ERR");
    add(&project, "echo", &["2", "--accept"], "other\n").gives("AC").says("| shown");
    assert_eq!(project.read("testdata/p/2.in"), "shown\n");
    assert_eq!(project.read("testdata/p/2.out"), "shown\n");
}

#[test]
fn the_output_of_a_crash_or_a_flood_is_never_accepted() {
    let project = project();
    project.settings("output-limit = \"1KB\"");
    add(&project, "exit 1", &["--accept"], "2\n").exits(2).says("got RE");
    add(&project, "flood", &["custom-1", "--accept"], "").exits(2).says("got OLE");
    add(&project, "exit 1", &["1", "--accept", "--force"], "3\n").exits(2);
    assert_eq!(project.list("testdata/p"), ["1.in", "1.out", "custom-1.in"]);
    assert_eq!(project.read("testdata/p/1.in"), "1\n");
}

#[test]
fn only_force_replaces_a_case_and_it_leaves_no_twin_or_stale_answer() {
    let project = Project::empty();
    project.write("testdata/p/a.IN", "1\n").write("testdata/p/a.ans", "old\n");
    add(&project, "echo", &["A", "--accept"], "2\n").exits(2).says("--force");
    add(&project, "echo", &["a", "--accept", "--force"], "").gives("AC");
    assert_eq!(project.read("testdata/p/a.ans"), "1\n");
    add(&project, "echo", &["a", "--accept", "--force"], "2\n").gives("AC");
    assert_eq!(project.list("testdata/p"), ["a.IN", "a.ans"]);
    add(&project, "echo", &["a", "--force"], "3\n").gives("ERR");
    assert_eq!(project.list("testdata/p"), ["a.IN"]);
}

#[test]
fn an_input_that_the_validator_rejects_is_kept_outside_the_cases() {
    let project = project();
    project.helper("validator", &reading_n("assert!(n <= 9, \"n is over 9\")"));
    add(&project, "echo", &["--accept"], "10\n").exits(2).says("n is over 9").says("unsaved-1.in");
    add(&project, "echo", &["--accept"], "11\n").exits(2);
    assert_eq!(project.read("target/judge/p/unsaved-1.in"), "10\n");
    assert_eq!(project.list("testdata/p"), ["1.in", "1.out"]);
    add(&project, "echo", &["--accept"], "9\n").gives("AC");
}

#[test]
fn a_random_problem_gets_only_the_input() {
    let project = project();
    project.settings("check = \"distribution\"\nruns = 50").helper("reference", "fn main() {}");
    add(&project, "echo", &["--accept"], "2\n").exits(2).says("distribution");
    add(&project, "exit 1", &[], "2\n").gives("RE");
    assert_eq!(project.list("testdata/p"), ["1.in", "1.out", "custom-1.in"]);
}

#[test]
fn bad_names_missing_files_and_an_empty_pipe_add_nothing() {
    let project = project();
    for name in ["../x", "/x", ".x", "nul", "a?", ""] {
        add(&project, "echo", &[name], "2\n").exits(2).says("cannot name a case");
    }
    add(&project, "echo", &["--output", "gone"], "2\n").exits(2).says("cannot read gone");
    add(&project, "echo", &["--output", "-"], "2\n").exits(2).says("no answer was left");
    add(&project, "echo", &["--accept"], "").exits(2).says("no input");
    assert_eq!(project.list("testdata"), ["p"]);
    assert_eq!(project.list("testdata/p"), ["1.in", "1.out"]);
}

#[test]
fn replacing_an_input_by_itself_keeps_its_answer() {
    let project = project();
    add(&project, "echo", &["1", "--force", "--input", "testdata/p/1.in"], "").gives("AC");
    assert_eq!(project.read("testdata/p/1.out"), "1\n");
}
