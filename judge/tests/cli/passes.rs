//! Multi-pass problems.

use crate::fixture::{Project, compiled, shipped};

/// A problem of three passes, with `programs/relay.rs` in this role.
fn relay(role: &str, inputs: &[&str]) -> Project {
    let project = Project::empty();
    project.helper(role, include_str!("../programs/relay.rs"));
    project.settings("protocol = \"kattis\"\npasses = 3\nmemory-limit = \"100MB\"");
    for (index, input) in inputs.iter().enumerate() {
        project.write(&format!("testdata/p/{index}.in"), input);
    }
    project
}

#[test]
fn every_pass_is_judged_and_the_one_that_fails_is_named() {
    let parrot = compiled(&shipped("judge/tests/programs/parrot.rs"));
    let inputs = [
        "a\n",
        "a\nb\nc\n",
        "a\nb\nwrong\n",
        "a\npanic\nc\n",
        "a\nb\nc\nd\n",
        "wrong\nb\n",
        "60\n60\nc\n",
        "a\n120\n",
    ];
    for role in ["checker", "interactor"] {
        let project = relay(role, &inputs);
        project
            .judge(&["test", "--command", &parrot])
            .gives("AC AC WA RE ERR ERR AC MLE")
            .says("in pass 3")
            .says("rejects it: a;b;wrong;")
            .says("asks for pass 4")
            .says("rejects, yet asks for another pass");
        assert_eq!(project.read("target/judge/p/3.pass"), "panic\nc\n");

        let cases = project.judge(&["test", "--command", &parrot, "--json"]).json();
        let passes: Vec<_> = cases.iter().map(|case| case["pass"].as_u64().unwrap_or(0)).collect();
        assert_eq!(passes, [0, 0, 3, 2, 3, 1, 0, 2]);
        assert!(cases[6]["memory_kib"].as_u64().unwrap() >= 60 << 10, "the worst pass counts");

        project.settings("protocol = \"kattis\"");
        let ran = project.judge(&["test", "--command", &parrot, "--case", "[01]"]);
        ran.gives("AC ERR").says("asks for pass 2");
    }
}

#[test]
fn passes_that_nothing_could_ask_for_are_refused() {
    let project = Project::with_case("1", "1");
    project.settings("passes = 2").act("echo", &[]).gives("ERR").says("protocol = \"kattis\"");
    project.settings("passes = 2\nprotocol = \"kattis\"");
    project.act("echo", &[]).gives("ERR").says("needs a checker or an interactor");
}
