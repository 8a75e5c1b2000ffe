//! What `cargo test` runs, here through the door that installed workspaces use.

use crate::fixture::{ECHO, Project, Ran};

#[test]
fn each_case_and_each_check_is_a_named_test_and_listing_builds_nothing() {
    let project = Project::package();
    project.case("p/sample-10", "", "").case("p/sample-2", "", "");
    project.write("problems/p/validator.rs", "").write("problems/p/rejected/slow.rs", "");
    assert_eq!(
        project.judge(&["suite", "--list", "--format", "terse"]).exits(0).stdout,
        "p::sample-2: test\np::sample-10: test\np::verify::validator: test\n\
         p::verify::rejected::slow.rs: test\n"
    );
    assert!(!project.path("target").exists());
}

#[test]
fn a_failure_shows_the_diff_and_a_filter_builds_only_what_it_needs() {
    let project = Project::package();
    project.write("src/bin/p.rs", ECHO).write("src/bin/q.rs", ECHO);
    project.case("p/good", "1\n", "1\n").case("p/bad", "1\n", "2\n").case("q/1", "", "");
    project.judge(&["suite", "--exact", "p::good"]).exits(0).says("1 passed; 0 failed");
    project.judge(&["suite", "p::"]).exits(1).says("- 1   2   expected").says("1 passed; 1 failed");
    let built = project.list("target/judge/.build/cargo/judge-checked");
    let is_built = |problem| built.iter().any(|name| name.starts_with(problem));
    assert!(is_built('p') && !is_built('q'));
}

#[test]
fn a_case_that_cannot_be_judged_or_a_surviving_mistake_fails() {
    let project = Project::package();
    project.write("src/bin/p.rs", ECHO).write("problems/p/rejected/same.rs", ECHO);
    project.case("p/1", "1", "1").judge(&["suite"]).exits(1).says("survives");
    project.write("testdata/p/2.in", "").judge(&["suite", "p::2"]).exits(1).says("no answer file");
}

#[test]
fn both_spellings_of_no_capture_are_taken() {
    let project = Project::package();
    project.case("p/1", "", "");
    for flag in ["--nocapture", "--no-capture"] {
        project.judge(&["suite", "--list", flag]).exits(0).says("p::1: test");
    }
}

#[test]
fn finding_no_cases_fails() {
    let project = Project::package();
    project.judge(&["suite"]).exits(1).says("no cases");
    project.write("testdata/p/README.md", "").judge(&["suite"]).exits(1).says("p::cases");
}

/// This repository's own `cargo test` comes by the alias, and a workspace from `init` does not.
#[test]
fn a_failure_names_the_alias_only_if_the_alias_ran_us() {
    let project = Project::package();
    project.write("src/bin/p.rs", ECHO).case("p/1", "1", "2");
    for (description, rerun) in [(env!("CARGO_PKG_DESCRIPTION"), "cargo judge"), ("", "judge")] {
        let mut suite = project.command(&["suite"]);
        suite.env("CARGO_PKG_NAME", "judge").env("CARGO_PKG_DESCRIPTION", description);
        Ran::of(suite, "").exits(1).says(&format!("rerun   {rerun} test p --case 1"));
    }
}

#[test]
fn a_test_is_chosen_if_it_matches_any_of_several_names() {
    let project = Project::package();
    for name in ["p/1", "p/10", "p/2", "p/3"] {
        project.case(name, "", "");
    }
    let list = |words: &[&str]| {
        project
            .judge(&[&["suite", "--list", "--format", "terse"], words].concat())
            .stdout
            .replace(": test\n", " ")
    };
    assert_eq!(list(&["1", "3"]), "p::1 p::3 p::10 ");
    assert_eq!(list(&["10", "2", "3", "--skip", "2"]), "p::3 p::10 ");
    assert_eq!(list(&["--exact", "p::1", "p::2"]), "p::1 p::2 ");
}
