//! `judge verify`.

#[cfg(unix)]
use crate::fixture::actor;
use crate::fixture::{Project, reading_n};

fn squares() -> Project {
    let project = Project::empty();
    project.case("p/1", "2", "4").case("p/2", "3", "9").case("p/3", "100", "10000");
    project
}

#[test]
fn an_input_that_the_validator_refuses_is_named_with_the_reason() {
    let project = squares();
    project.helper("validator", &reading_n("assert!(n <= 100, \"n is too large\");"));
    project.judge(&["verify"]).exits(0).says("accepts 3 inputs");
    project.case("p/4", "101", "10201").judge(&["verify"]).exits(2).says("4.in: n is too large");
}

#[test]
fn the_reference_must_agree_with_the_answers_that_it_reaches() {
    let project = squares();
    let reference = "if n > 10 { std::process::exit(3) } println!(\"{}\", n * n);";
    project.helper("reference", &reading_n(reference));
    project.judge(&["verify"]).exits(0).says("agrees with 2 answers; 1 beyond its reach");
    project.case("p/2", "3", "6").judge(&["verify"]).exits(1).says("gets WA on 2").says("- 1   6");
}

#[test]
fn accepted_solutions_must_pass_and_rejected_ones_must_be_caught() {
    let (project, double) = (squares(), reading_n("println!(\"{}\", n + n);"));
    project.write("problems/p/rejected/double.rs", &double);
    project.judge(&["verify"]).exits(0).says("is caught by 2 (WA)");
    project.write("problems/p/accepted/double.rs", &double);
    project.judge(&["verify"]).exits(1).says("accepted/double.rs gets WA on 2");
}

#[test]
fn a_survivor_names_the_stress_command_and_an_err_catches_nothing() {
    let project = Project::with_case("2", "4");
    project.write("problems/p/rejected/double.rs", reading_n("println!(\"{}\", n + n);"));
    let command = "judge stress p --solution problems/p/rejected/double.rs";
    project.judge(&["verify"]).exits(1).says("survives").says(command);
    project.write("testdata/p/2.in", "3").judge(&["verify"]).exits(2).omits("caught");
}

#[test]
fn a_rejected_solution_must_compile() {
    let project = squares();
    project.write("problems/p/rejected/typo.rs", "fn main() { oops }");
    project.judge(&["verify"]).exits(1).says("does not compile").says("`oops`");
}

#[cfg(unix)]
#[test]
fn a_solution_must_fail_as_its_folder_says_and_in_no_other_way() {
    let wrong_then_crash = "read n; [ $n = 2 ] && echo 0";
    for (folder, script, code, said) in [
        ("wrong_answer", "echo 4", 0, "is caught by 2 (WA)"),
        ("wrong_answer", wrong_then_crash, 1, "gets RE on 2, and may get only AC or WA"),
        ("rejected", wrong_then_crash, 0, "is caught by 1 (WA)"),
        ("run_time_error", "exit 1", 0, "(RE)"),
        ("time_limit_exceeded", "echo 4", 1, "gets WA on 2"),
        ("time_limit_exceeded", "read n; echo $((n * n))", 1, "survives"),
        ("other", "echo 4", 2, "expects nothing"),
    ] {
        let project = squares();
        project.write(&format!("problems/p/{folder}/s/run"), format!("#!/bin/sh\n{script}"));
        project.judge(&["verify"]).exits(code).says(said);
    }
}

#[cfg(unix)]
#[test]
fn submissions_toml_outranks_the_folder_and_must_be_right() {
    let project = squares();
    project.write("problems/p/accepted/s/run", "#!/bin/sh\necho 4");
    for (toml, code, said) in [
        ("[expect.'accepted/s']\npermitted = ['AC', 'WA']", 0, "gets AC or WA on 3 cases"),
        ("[expect.'accepted/s']\npermitted = ['AC', 'WA', 'RE']\nrequired = ['RE']", 1, "never"),
        ("[expect.'accepted/s']\npermitted = ['ERR']", 2, "submissions.toml"),
        ("[expect.'accepted/s']\nrequired = ['WA']", 2, "needs `permitted`"),
        ("[expect.'accepted/t']\nskip = 'x'", 2, "no submission"),
    ] {
        project
            .write("problems/p/submissions.toml", toml)
            .judge(&["verify"])
            .exits(code)
            .says(said);
    }
}

#[test]
fn a_solution_in_a_language_that_we_lack_is_skipped_and_never_passed() {
    let project = squares();
    project.write("problems/p/rejected/a.go", "x").write("problems/p/rejected/README.md", "x");
    project
        .judge(&["verify"])
        .exits(2)
        .says("skip p/rejected/a.go")
        .says("0 checks passed; 1 skipped");
}

#[test]
fn a_problem_with_nothing_to_check_is_undecided_unless_it_was_only_passed_over() {
    let project = squares();
    project.case("q/1", "", "").judge(&["verify"]).exits(2).says("nothing was verified");
    project.write("problems/p/input.spec", "1..=100");
    project.judge(&["verify"]).exits(0).says("q has no validator");
    project.judge(&["verify", "p", "q"]).exits(2).says("1 problem undecided");
    project.helper("reference", "fn main() { std::process::exit(3) }");
    project.judge(&["suite", "verify"]).exits(0).says("1 passed; 0 failed; 1 ignored");
}

#[cfg(unix)]
#[test]
fn a_package_with_no_limit_is_held_to_the_one_that_it_implies_and_needs_a_validator_that_runs() {
    let project = Project::package();
    project.write("k/problem.yaml", "name: k").write("k/input_validators/v.ctd", "INT(1, 9)");
    project.write("k/data/secret/1.in", "1").write("k/data/secret/1.ans", "1");
    let spin = format!("#!/bin/sh\nexec {}", actor("spin"));
    project.write("k/submissions/accepted/a/run", "#!/bin/sh\ncat");
    project.write("k/submissions/time_limit_exceeded/s/run", spin);
    project.judge(&["import", "p", "k"]).exits(0);
    project.judge(&["verify"]).exits(2).says("no input was validated").says("2 of 2 checks passed");
    project.write("problems/p/input.spec", "1..=9");
    project.judge(&["verify"]).exits(0).says("(TLE)").says("skip p/unused_validators/v.ctd");
}
