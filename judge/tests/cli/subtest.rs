//! Which test of a multi-test input failed.

use crate::fixture::{Project, Ran};
use crate::spec::{SUMS, planted};

const INPUT: &str = "4\n2\n1 2\n1\n5\n3\n1 7 1\n2\n7 7\n";
const ANSWER: &str = "3\n5\n9\n14\n";

fn test(project: &Project, part: &str, flags: &[&str]) -> Ran {
    project.judge(&[&["test", "--command", &planted(part)], flags].concat())
}

#[test]
fn the_first_failing_test_is_shown_alone_by_a_spec_a_draft_or_despite_a_broken_spec() {
    for spec in [Some(SUMS), None, Some("t: 1..")] {
        let project = Project::with_case(INPUT, ANSWER);
        if let Some(spec) = spec {
            project.write("problems/p/input.spec", spec);
        }
        for (part, verdict) in [("unlucky", "WA"), ("crash", "RE")] {
            let ran = test(&project, part, &[]);
            ran.gives(verdict).says("test 3 of 4 is the first to fail").omits("state");
            assert_eq!(project.read("target/judge/p/1.subtest.in"), "1\n3\n1 7 1\n");
            assert_eq!(project.read("target/judge/p/1.subtest.out"), "9\n");
            assert_eq!(test(&project, part, &["--json"]).json()[0]["subtest"], 3);
        }
        assert_eq!(project.path("problems/p/input.spec").exists(), spec.is_some());
    }
}

#[test]
fn an_answer_of_several_lines_is_cut_at_the_test() {
    let project = Project::with_case(INPUT, "1\n2\n5\n1\n7\n1\n7\n7\n");
    test(&project, "list", &[]).gives("WA").says("test 3 of 4");
    assert_eq!(project.read("target/judge/p/1.subtest.out"), "1\n7\n1\n");
}

#[test]
fn tests_that_pass_alone_and_fail_together_point_to_carried_state() {
    let ran = test(&Project::with_case(INPUT, ANSWER), "carry", &[]);
    ran.gives("WA").says("test 2 of 4").says("state is probably carried between tests");
}

#[test]
fn nothing_is_said_where_the_parts_are_not_shown_to_be_tests() {
    // One answer for all; answers that depend on the other parts; and an answer that cannot be cut.
    for (part, answer) in [("", "31\n"), ("carry", "3\n9\n2\n1\n"), ("", "3\n5\n9\n1\n4\n")] {
        let project = Project::with_case(INPUT, answer);
        project.write("problems/p/input.spec", SUMS);
        let rows = test(&project, part, &["--json"]).exits(1).json();
        assert!(rows[0].get("subtest").is_none(), "{}", rows[0]);
    }
}
