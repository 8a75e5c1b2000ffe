//! Checkers, interactors, and problems that use named files.

use crate::fixture::Project;

fn with_checker() -> Project {
    let project = Project::empty();
    project.helper("checker", include_str!("../programs/checker.rs"));
    project
}

fn with_interactor() -> Project {
    let project = Project::empty();
    project.helper("interactor", include_str!("../programs/interactor.rs"));
    project.write("testdata/p/1.in", "37\n");
    project
}

#[test]
fn a_checker_decides_in_either_protocol() {
    let project = with_checker();
    project.case("p/1", "a\nb\n", "b\r\na\r\n").case("p/2", "a\nb\n", "a\nc\n");
    project.write("crlf", "a\r\nb\r\n");
    for protocol in ["testlib", "kattis"] {
        project.settings(&format!("protocol = \"{protocol}\""));
        project.act("echo", &[]).gives("AC WA").says("the checker rejects it: other lines");
        project.act("copy crlf -", &["--case", "1"]).gives("AC");
    }
}

#[test]
fn a_checkers_exit_status_means_what_its_protocol_says_even_with_no_answer() {
    let project = with_checker();
    for code in [0, 1, 2, 3, 4, 7, 8, 42, 43] {
        project.write(&format!("testdata/p/{code}.in"), format!("exit {code}"));
    }
    project
        .act("echo", &[])
        .gives("AC WA WA ERR WA WA WA ERR ERR")
        .says("partial")
        .says("no answer file");
    let ran = project.settings("protocol = \"kattis\"").act("echo", &[]);
    ran.gives("ERR ERR ERR ERR ERR ERR ERR AC WA").says("failed with exit status 0");
}

#[test]
fn a_checker_that_exits_with_0_and_withholds_credit_has_accepted_nothing() {
    let project = Project::empty();
    project.helper("checker", include_str!("../programs/scorer.rs"));
    let said = ["0.0\nerr wrong", "0\nerr wrong", "0.5\nerr half", "1.0\nerr right", "0"];
    for (case, said) in said.iter().enumerate() {
        project.case(&format!("p/{case}"), format!("out {said}\nexit 0"), "");
    }
    project.act("echo", &[]).gives("ERR ERR ERR AC ERR").says("but says `0.5`");
}

#[test]
fn a_broken_checker_is_err_even_when_the_output_is_the_answer() {
    let project = with_checker();
    project.case("p/1", "panic oops", "panic oops").case("p/2", "sleep on", "sleep on");
    project.settings("time-limit = \"100ms\"\nhelper-time-limit = \"100ms\"");
    project.act("echo", &[]).gives("ERR ERR").says("oops").says("raise `helper-time-limit`");
    project.write("problems/p/checker.rs", "fn main() { oops }");
    project.act("echo", &[]).gives("ERR ERR").says("checker.rs: it does not compile");
}

#[test]
fn a_checker_that_cannot_be_run_or_chosen_is_not_ignored() {
    let project = Project::with_case("1", "1");
    project.write("problems/p/checker.go", "").act("echo", &[]).gives("ERR").says("cannot build");
    project.write("problems/p/checker.py", "").act("echo", &[]).gives("ERR").says("keep one");
    std::fs::remove_file(project.path("problems/p/checker.go")).unwrap();
    for code in ["", "# To do.\n"] {
        project.write("problems/p/checker.py", code);
        project.act("echo", &[]).gives("ERR").says("checker.py is empty");
    }
}

#[test]
#[ignore = "needs cc, c++ and Python"]
fn checkers_may_be_in_c_cpp_or_python() {
    let main = "#include \"verdict.h\"\nint main(void) { return VERDICT; }\n";
    for name in ["checker.c", "checker.cpp", "checker.cc"] {
        let project = Project::with_case("1", "2");
        project.write(&format!("problems/p/{name}"), main);
        project.write("problems/p/verdict.h", "#define VERDICT 0\n").act("echo", &[]).gives("AC");
        project.write("problems/p/verdict.h", "#define VERDICT 1\n").act("echo", &[]).gives("WA");
    }
    let project = Project::with_case("1", "2");
    for (code, verdict) in [("exit(0)", "AC"), ("exit(1)", "WA"), ("1 / 0", "ERR"), ("def", "ERR")]
    {
        project.write("problems/p/checker.py", code).act("echo", &[]).gives(verdict);
    }
    let project = Project::with_case("1", "1");
    project
        .write("typo.py", "def")
        .judge(&["test", "-s", "typo.py"])
        .gives("CE")
        .says("SyntaxError");
}

#[test]
fn an_interactor_decides_in_either_protocol_and_a_failure_shows_the_dialogue() {
    let project = with_interactor();
    for protocol in ["testlib", "kattis"] {
        project.settings(&format!("protocol = \"{protocol}\""));
        project.act("guess binary", &[]).gives("AC");
        // This solution panics when the interactor hangs up, but the rejection came first.
        let ran = project.act("guess linear", &[]);
        ran.gives("WA").says("too many guesses").says("solution   > 7\n       interactor < >");
    }
}

#[test]
fn a_solutions_crash_or_deadlock_is_not_the_interactors_failure() {
    let project = with_interactor();
    project.act("guess crash", &[]).gives("RE").says("lost my place");
    project.act("guess unflushed", &["--time-limit", "100ms"]).gives("TLE").says("flush");
    project.act("spin", &["--time-limit", "100ms"]).gives("TLE").omits("flush");
    project.act("guess flood", &["--time-limit", "60s"]).gives("OLE").says("interactor < =");
    project.write("testdata/p/1.in", "not a number");
    project.act("guess binary", &[]).gives("ERR").says("interactor failed with exit status 3");
}

#[test]
fn a_checker_judges_the_interactors_log() {
    let project = with_interactor();
    project.helper("checker", include_str!("../programs/checker.rs"));
    // 50, 25, 37: three guesses.
    project
        .case("p/1", "37", "3\n")
        .case("p/2", "37", "2\n")
        .act("guess binary", &[])
        .gives("AC WA");
}

#[test]
fn an_interactive_problem_with_no_interactor_cannot_pass() {
    let project = Project::with_case("1", "1");
    project.settings("interactive = true").act("echo", &[]).gives("ERR").says("new --interactor");
}

#[test]
fn named_files_are_read_and_written_in_a_folder_for_each_run() {
    let project = Project::empty();
    for case in 0..8 {
        project.case(&format!("p/{case}"), format!("\u{feff}{case}\r\n"), case.to_string());
    }
    project.settings("input-file = \"milk.in\"\noutput-file = \"milk.out\"\noutput-limit = 1");
    project.act("copy milk.in milk.out", &["--jobs", "8"]).gives(&["AC"; 8].join(" "));
    project.act("copy milk.in -", &["--case", "1"]).gives("WA").says("did not create milk.out");
    project.act("copy - milk.out", &["--case", "1"]).gives("WA");
    project.act("flood-file milk.out", &["--case", "1"]).gives("OLE");
    assert_eq!(project.list(""), ["problems", "target", "testdata"]);
}

#[test]
fn on_hackerrank_output_path_serves_as_well_as_stdout() {
    let project = Project::with_case("1\n", "1\n");
    project.settings("judge = \"hackerrank\"");
    project.act("copy - $", &[]).gives("AC");
    project.act("echo", &[]).gives("AC");
    project.settings("").act("copy - $", &[]).gives("RE");
}

#[test]
fn the_example_checker_takes_the_answers_tokens_in_any_order() {
    let project = Project::with_case("1 2\n", "2\n1\n");
    project.case("p/2", "1 2\n", "1 3\n").judge(&["new", "p", "--checker"]).exits(0);
    project.adopt("problems/p/checker.rs").act("echo", &[]).gives("AC WA");
}

#[test]
fn flags_that_a_checker_would_override_are_refused() {
    with_checker()
        .case("p/1", "1", "1")
        .act("echo", &["--check", "exact"])
        .exits(2)
        .says("decides");
}

#[test]
fn a_checker_whose_second_thread_dies_has_accepted_nothing() {
    let project = Project::with_case("1", "2");
    let checker = "fn main() { let _ = std::thread::spawn(|| panic!()).join(); }";
    project.helper("checker", checker).act("echo", &[]).gives("ERR");
}
