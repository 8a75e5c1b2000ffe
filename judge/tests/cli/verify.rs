//! `judge verify`.

use crate::fixture::{Project, reading_n};

fn squares() -> Project {
    let project = Project::empty();
    project.case("p/1", "2", "4").case("p/2", "3", "9").case("p/3", "100", "10000");
    project
}

#[test]
fn an_input_that_the_validator_refuses_is_named_with_the_reason() {
    let project = squares();
    project.write("problems/p/validator.rs", reading_n("assert!(n <= 100, \"n is too large\");"));
    project.judge(&["verify"]).exits(0).says("accepts 3 inputs");
    project.case("p/4", "101", "10201").judge(&["verify"]).exits(2).says("4.in: n is too large");
}

#[test]
fn the_reference_must_agree_with_the_answers_that_it_reaches() {
    let project = squares();
    let reference = "if n > 10 { std::process::exit(3) } println!(\"{}\", n * n);";
    project.write("problems/p/reference.rs", reading_n(reference));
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
