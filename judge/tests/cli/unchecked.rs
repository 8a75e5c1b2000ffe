//! A case that `stress` saved for a crash, with no answer.

use crate::fixture::{ECHO, Project, Ran, actor, reading_n};

/// A project whose `p` has the case `stress-1` from such a search, and no other.
fn after_a_crash() -> Project {
    let project = Project::package();
    project.write("problems/p/input.spec", "1..=9");
    project.judge(&["stress", "p", "--command", &actor("abort")]).gives("RE");
    project
}

#[test]
fn once_mended_it_passes_unchecked_until_its_input_changes_or_it_has_an_answer() {
    let project = after_a_crash();
    project.act("abort", &[]).gives("RE");
    project.act("echo", &[]).gives("AC").says("1 with the output unchecked");
    assert_eq!(project.act("echo", &["--json"]).json()[0]["output_unchecked"], true);
    project.write("testdata/p/stress-1.in", "1\r\n").act("echo", &[]).gives("AC");
    project.write("testdata/p/stress-1.in", "2\n").act("echo", &[]).gives("ERR");
    project.case("p/stress-1", "1\n", "5\n").act("echo", &[]).gives("WA");
}

#[test]
fn a_reference_answers_it_as_soon_as_it_can() {
    let project = after_a_crash();
    project.helper("reference", "fn main() { std::process::exit(3) }");
    project.act("ignore-input", &[]).gives("AC").says("unchecked");
    project.helper("reference", ECHO).act("echo", &[]).gives("AC").omits("unchecked");
    project.act("ignore-input", &[]).gives("WA").says("- 1   1    expected");
    Ran::of(project.command(&["add", "p", "stress-1"]), "");
    assert_eq!(project.list("testdata/p"), ["stress-1.in", "stress-1.out"]);
}

#[cfg(unix)]
#[test]
fn a_reference_that_is_too_slow_for_it_is_waited_for_once() {
    let project = after_a_crash();
    project.script("problems/p/reference", "echo asked >> log; sleep 20");
    for _ in 0..2 {
        project.act("echo", &[]).gives("AC").says("unchecked");
    }
    assert_eq!(project.read("log"), "asked\n");
    project.script("problems/p/reference", "echo 0");
    project.act("echo", &[]).gives("WA");
}

#[test]
fn it_does_not_block_a_bundle_but_alone_it_proves_none() {
    let project = after_a_crash();
    project
        .write("src/bin/p.rs", ECHO)
        .judge(&["bundle", "p"])
        .exits(2)
        .says("nothing proves the bundle")
        .omits("fn main");
    project.case("p/1", "3\n", "3\n").judge(&["bundle", "p"]).exits(0).says("fn main");
}

#[test]
fn an_overflow_on_it_blocks_a_bundle_though_the_bundle_would_wrap() {
    let project = after_a_crash();
    let overflows = "println!(\"{}\", if n == 99 { 99 } else { n as u8 + 255 });";
    project.case("p/1", "99\n", "99\n").write("src/bin/p.rs", reading_n(overflows));
    assert_eq!(project.judge(&["bundle", "p"]).exits(1).says("RE   p/stress-1").stdout, "");
    project.settings("overflow-checks = false").judge(&["bundle", "p"]).exits(0);
}
