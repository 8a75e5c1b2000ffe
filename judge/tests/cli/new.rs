//! `judge new`, and its templates.

use crate::fixture::{Project, Ran, actor};

#[test]
fn a_new_problem_gets_a_verdict_and_its_starter_helpers_stay_out_of_the_way() {
    let project = Project::package();
    project.judge(&["new", "p", "--helpers"]).exits(0).says("src/bin/p.rs").says("judge add p");
    project.write("answer", "-7\n");
    Ran::of(project.command(&["add", "p", "--output", "answer"]), "\r\n\t -7 8").gives("AC");
    // The starter reference answers nothing, and the end of the input is no endless loop.
    Ran::of(project.command(&["add", "p"]), "\n").gives("RE").says("the input ended early");
    assert_eq!(project.list("testdata/p"), ["custom-1.in", "custom-1.out", "custom-2.in"]);
}

#[test]
fn untouched_helpers_fail_and_once_ready_they_fit_each_other() {
    let project = Project::package();
    project.judge(&["new", "p", "--helpers"]).exits(0);
    let run = |role: &str, ready: &str, input: &str| {
        let source = project.read(&format!("problems/p/{role}.rs"));
        project.write("main.rs", source.replace("bool = false", &format!("bool = {ready}")));
        let mut rustc = project.program("rustc");
        rustc.args(["--edition=2024", "-Dwarnings", "main.rs"]);
        Ran::of(rustc, "").exits(0);
        let mut program = project.program(project.path("main"));
        program.args(["5", "100"]);
        Ran::of(program, input)
    };
    for role in ["generator", "reference", "validator"] {
        assert_eq!(run(role, "false", "1\n1\n").exits(101).says("set READY").stdout, "");
    }
    let input = run("generator", "true", "").stdout;
    run("validator", "true", &input).exits(0);
    assert_eq!(run("reference", "true", "2\n3 4\n").stdout, "7\n");
}

#[test]
fn the_solution_template_has_no_warnings_in_any_edition() {
    let project = Project::package();
    project.judge(&["new", "p"]).exits(0);
    for edition in ["2018", "2021", "2024"] {
        let mut rustc = project.program("rustc");
        rustc.args(["--edition", edition, "-Dwarnings", "--emit=metadata", "src/bin/p.rs"]);
        Ran::of(rustc, "").exits(0);
    }
}

#[test]
fn the_users_templates_replace_ours() {
    let project = Project::package();
    project.write("templates/solution.rs", "\u{feff}// mine\r\n");
    project.write("templates/validator.rs", "// strict\n");
    project.judge(&["new", "p", "--helpers"]).exits(0);
    assert_eq!(project.read("src/bin/p.rs"), "// mine\n");
    assert_eq!(project.read("problems/p/validator.rs"), "// strict\n");
}

#[test]
fn an_existing_solution_is_left_alone() {
    let project = Project::package();
    project.judge(&["new", "p"]).exits(0);
    project.write("src/bin/p.rs", "mine").judge(&["new", "p"]).exits(2).says("exists already");
    assert_eq!(project.read("src/bin/p.rs"), "mine");
}

#[test]
fn an_existing_problem_gets_only_the_helpers_that_it_lacks() {
    let project = Project::with_case("1\n", "1\n");
    project.write("problems/p/reference.py", "").judge(&["new", "p", "--helpers"]).exits(0);
    assert_eq!(project.list("problems/p"), ["generator.rs", "reference.py", "validator.rs"]);
    assert_eq!(project.list(""), ["problems", "testdata"]);
    project.judge(&["test", "--command", &actor("echo")]).gives("AC");
}

#[test]
fn names_that_would_break_cargo_or_windows_are_refused_with_one_that_works() {
    let project = Project::package();
    project.write("src/main.rs", "").write("src/bin/a-b.rs", "");
    for (name, better) in [
        ("build", "build_problem"),
        ("CON", "con_problem"),
        ("Two Sum", "two_sum"),
        ("../up", "up"),
        ("x.rs", "x"),
        ("주사위", "problem"),
        ("A_B", "A_B_2"),
        ("contest", "contest_2"),
    ] {
        project.judge(&["new", name]).exits(2).says(&format!("try `{better}`"));
    }
    assert_eq!(project.list(""), ["Cargo.toml", "src", "testdata"]);
}

#[test]
fn a_helper_goes_to_the_latest_problem_and_a_letter_is_never_taken_in_silence() {
    let project = Project::package();
    project.judge(&["new", "abc1_e"]).exits(0);
    project.judge(&["new", "--checker"]).exits(0);
    assert!(project.path("problems/abc1_e/checker.rs").exists());
    project.case("abc1_e/1", "1 2", "2 1").act("echo", &[]).gives("AC").says("still the example");
    project.judge(&["new", "e", "--interactor"]).exits(2).says("did you mean `abc1_e`?");
    project.judge(&["add", "e"]).exits(2).says("did you mean `abc1_e`?");
    project.judge(&["new", "e"]).exits(0).says("`judge test e` meant abc1_e");
}
