//! The brute force behind a find, and what becomes of the find when that or the spec changes.

use std::fs;

use crate::fixture::{ECHO, Project, actor, reading_n};

/// A right solution, against which a brute force that stops at 4 has saved the case `5`.
fn misled() -> Project {
    let project = Project::with_case("1\n", "1\n");
    project.write("problems/p/input.spec", "1..=9");
    project.helper("reference", &reading_n("println!(\"{}\", n.min(4));"));
    project.judge(&["stress", "p", "--seed", "1", "--command", &actor("echo")]).gives("WA");
    assert_eq!(project.read("testdata/p/stress-1.in"), "5\n");
    project.act("echo", &[]).gives("AC WA");
    project
}

#[test]
fn a_mended_reference_renews_the_answer_once() {
    let project = misled();
    project.helper("reference", ECHO).act("echo", &[]).gives("AC AC").says("renewed");
    assert_eq!(project.read("testdata/p/stress-1.out"), "5\n");
    project.act("echo", &[]).gives("AC AC").omits("renewed");
}

#[test]
fn a_find_that_is_now_illegal_or_has_no_answer_is_set_aside_whole() {
    type Change = fn(&Project) -> &Project;
    let changes: [(Change, &str); 3] = [
        (|it| it.write("problems/p/input.spec", "1..=4"), "input.spec refuses it"),
        (|it| it.helper("reference", "fn main() { panic!() }"), "no longer answers it"),
        (|it| it.write("problems/p/reference.rs", "todo!(\"print the answer\");"), "is gone"),
    ];
    for (change, reason) in changes {
        let project = misled();
        change(&project).act("echo", &[]).gives("AC").says(reason);
        assert_eq!(project.list("testdata/p"), ["1.in", "1.out"]);
        assert_eq!(project.read("problems/p/set-aside/stress-1.in"), "5\n");
        assert_eq!(project.read("problems/p/set-aside/stress-1.out"), "4\n");
    }
}

#[test]
fn a_case_that_the_user_has_edited_or_added_is_never_touched() {
    for (name, text) in [("stress-1.out", "8\n"), ("stress-1.in", "6\n")] {
        let project = misled();
        project.write(&format!("testdata/p/{name}"), text).case("p/stress-2", "7\n", "0\n");
        project.helper("reference", ECHO).write("problems/p/input.spec", "1..=4");
        project.act("echo", &[]).gives("AC WA WA").omits("warning");
        assert_eq!(project.read(&format!("testdata/p/{name}")), text);
    }
}

#[test]
fn line_ends_that_git_has_changed_are_no_edit() {
    let project = misled();
    project.case("p/stress-1", "5\r\n", "4\r\n").helper("reference", ECHO);
    project.act("echo", &[]).gives("AC AC");
}

#[test]
fn a_reference_that_does_not_compile_changes_nothing_and_is_named() {
    let project = misled();
    project.write("problems/p/reference.rs", "fn main() { half");
    project.act("echo", &[]).gives("AC WA").says("could not be checked again: the reference");
    project.write("problems/p/reference.rs", ECHO).act("echo", &[]).gives("AC AC");
}

#[test]
fn a_copy_of_the_solution_is_its_brute_force_but_proves_nothing_until_they_differ() {
    let project = Project::package();
    project.case("p/1", "1\n", "1\n").write("problems/p/input.spec", "1..=9");
    project.write("src/bin/p.rs", ECHO).judge(&["new", "p", "--reference"]).exits(0);
    project.judge(&["new", "p", "--reference", "--copy"]).exits(0);
    assert_eq!(project.read("problems/p/reference.rs"), ECHO);
    project.judge(&["stress", "--runs", "9"]).exits(2).says("this very solution");

    project.write("src/bin/p.rs", reading_n("println!(\"{}\", n.min(4));"));
    project.judge(&["stress", "--seed", "1"]).gives("WA");
    project.judge(&["new", "--reference", "--copy"]).exits(2).says("exists already");
    assert_eq!(project.read("problems/p/reference.rs"), ECHO);
}

#[test]
fn a_solution_is_copied_with_its_folder_and_not_at_all_if_the_copy_does_not_compile() {
    let project = Project::package();
    project.case("p/1", "1\n", "1\n").write("src/bin/part.rs", format!("pub {ECHO}"));
    let main = "mod part; fn main() { part::main() }";
    project.write("src/bin/p.rs", main).judge(&["new", "p", "--reference"]).exits(0);
    let starter = project.read("problems/p/reference.rs");
    project.judge(&["new", "p", "--reference", "--copy"]).exits(2).says("was not kept");
    assert_eq!(project.read("problems/p/reference.rs"), starter);

    fs::remove_file(project.path("src/bin/p.rs")).unwrap();
    project.write("src/bin/p/main.rs", main).write("src/bin/p/part.rs", format!("pub {ECHO}"));
    project.judge(&["new", "p", "--reference", "--copy"]).exits(0);
    assert_eq!(project.list("problems/p"), ["reference"]);
    assert_eq!(project.list("problems/p/reference"), ["main.rs", "part.rs"]);
}
