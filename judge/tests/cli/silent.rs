//! Passes that would otherwise rest on something unchecked or ignored.

use crate::fixture::Project;

#[test]
fn a_setting_that_does_nothing_is_named() {
    let project = Project::with_case("999", "1");
    project.helper("interactor", "fn main() {}").settings("input-file = 'in.txt'");
    let ran = project.act("ignore-input", &["--tolerance", "1e-6"]);
    ran.gives("AC").says("relative-error = 0.000001 does nothing").says("\"in.txt\" does nothing");
}

#[test]
fn a_tolerance_that_a_group_would_outrank_is_not_saved() {
    let project = Project::with_case("1.2", "1");
    let settings = "[[groups]]\nname = 'wide'\ncases = ['*']\nabsolute-error = 0.5";
    project
        .settings(settings)
        .act("echo", &["--tolerance", "1e-6", "--save"])
        .exits(2)
        .says(": wide");
    assert_eq!(project.read("problems/p/problem.toml"), settings);
    project.act("echo", &["--tolerance", "0.5", "--save"]).gives("AC");
}

#[test]
fn a_pass_leaves_no_file_for_the_next() {
    let project = Project::with_case("first\n", "");
    project.settings("protocol = 'kattis'\npasses = 2");
    let helper = r#"read said; [ "$said" = new ] || exit 43
        [ "$(cat "$1")" = first ] && echo second > "$3/nextpass.in"; exit 42"#;
    project.script(
        "note",
        r#"[ -e seen -o -e "$TMPDIR/kept" ] || echo new; touch seen "${TMPDIR:-.}/kept""#,
    );
    for role in ["problems/p/checker", "problems/p/interactor"] {
        let script = project.script(role, helper);
        project.judge(&["test", "--command", "./note"]).gives("AC");
        std::fs::remove_file(script).unwrap();
    }
}

#[test]
fn a_file_that_cannot_be_written_is_named() {
    let project = Project::with_case("", "");
    // A cap on the size of files fails a write as a full disk does.
    project.under("ulimit -f 64", "flood", &[]).gives("ERR").says("target/judge/.scratch/");
    project.write("large", "1 ".repeat(100_000));
    let add = project.judge_under("ulimit -f 64", &["add", "p", "--input", "large"]);
    add.exits(2).says("target/judge/.scratch/");
}

#[test]
#[ignore = "needs Python"]
fn a_python_helper_that_rejects_in_a_thread_is_heard_but_a_solution_runs_as_on_a_judge() {
    let in_thread = |body: &str| {
        format!(
            "import sys, threading\ndef main():\n    {body}\nthreading.Thread(target=main).start()\n"
        )
    };
    let project = Project::with_case("", "");
    for (body, verdict) in [
        ("sys.exit(1)", "WA"),
        ("sys.exit('too long')", "WA"),
        ("assert False", "ERR"),
        ("sys.exit(len(sys.argv) - 4 + (__name__ != '__main__'))", "AC"),
    ] {
        project.write("problems/p/checker.py", in_thread(body)).act("echo", &[]).gives(verdict);
    }
    project.write("a.py", in_thread("sys.exit(1)")).judge(&["test", "-s", "a.py"]).gives("AC");
    project.write("problems/p/validator.py", in_thread("sys.exit(1)"));
    project.judge(&["verify"]).exits(2).says("one of its threads ended with 1");
}

#[test]
fn a_second_file_for_a_module_is_a_compile_error() {
    let project = Project::package();
    project.case("p/1", "", "").write("src/bin/p/main.rs", "mod m; mod n; fn main() {}");
    project.write("src/bin/p/m/mod.rs", "").write("src/bin/p/n.rs", "");
    for rival in ["src/bin/p/m.rs", "src/bin/p/n/mod.rs"] {
        project.judge(&["test"]).gives("AC");
        project.write(rival, "").judge(&["test"]).gives("CE");
        std::fs::remove_file(project.path(rival)).unwrap();
    }
}

fn with_kattis_package(project: &Project, input: &str, answer: &str) {
    project.write("k/problem.yaml", "name: k");
    project.write("k/data/secret/1.in", input).write("k/data/secret/1.ans", answer);
}

#[test]
fn a_default_tolerance_does_not_reach_a_package_that_compares_exactly() {
    let project = Project::empty();
    project.case("other/1", "1.0", "1").write("problems/defaults.toml", "relative-error = 1e-6");
    with_kattis_package(&project, "1.0", "1");
    project.judge(&["import", "p", "k"]).exits(0);
    project.act("echo", &["other"]).gives("AC");
    project.act("echo", &["p"]).gives("WA").omits("defaults.toml");
}

#[test]
fn taking_a_packages_settings_keeps_a_copy_of_the_old_ones() {
    let project = Project::with_case("1", "1");
    let old =
        "# Notes\nabsolute-error = 1e-6\n\n# Subtasks\n[[groups]]\nname = 'a'\ncases = ['1']\n";
    with_kattis_package(project.settings(old), "2", "2");
    project.judge(&["import", "p", "k", "--settings"]).exits(0).says("replaced-1");
    assert_eq!(project.read("problems/p/replaced-1/problem.toml"), old);
    project.act("echo", &[]).gives("AC AC");
}
