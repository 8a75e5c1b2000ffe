//! Finding cases, and reading them as their authors meant them.

use crate::fixture::{Project, actor, utf16};

#[test]
fn an_answer_saved_by_powershell_is_the_clean_answer() {
    Project::with_case("1\n", b"\xFF\xFE1\0\r\0\n\0")
        .act("echo", &["--check", "exact"])
        .gives("AC");
}

#[test]
fn the_solution_is_fed_clean_text_and_the_files_are_left_alone() {
    let project = Project::empty();
    let saved = ["\u{feff}a  \né".into(), "a  \r\né".into(), "a  \ré".into(), utf16("a  \r\né")];
    for (index, input) in saved.iter().enumerate() {
        project.case(&format!("p/{index}"), input, "a  \né");
    }
    project.act("echo", &["--check", "exact"]).gives("AC AC AC AC");
    assert_eq!(project.read("testdata/p/1.in"), "a  \r\né");
    // CRLF in output is forgiven, so look at what was really echoed.
    project.write("testdata/p/1.out", "other").act("echo", &["--case", "1"]).gives("WA");
    assert_eq!(project.read("target/judge/p/1.got"), "a  \né");
}

#[test]
fn extensions_may_be_upper_case_or_ans_and_other_files_are_ignored() {
    let project = Project::empty();
    for name in ["a.IN", "a.OUT", "b.in", "b.ans", "deep/c.in", "deep/c.out", "README.md", "._a.in"]
    {
        project.write(&format!("testdata/p/{name}"), "1\n");
    }
    project.act("echo", &[]).gives("AC AC AC").says("p/deep/c");
}

#[test]
fn cases_are_reported_in_natural_order_whatever_the_jobs() {
    let project = Project::empty();
    for name in ["10", "2", "1", "sample-11", "sample-9"] {
        project.case(&format!("p/{name}"), name, name);
    }
    for jobs in ["1", "4"] {
        let rows = project.act("echo", &["--json", "--jobs", jobs]).json();
        let names: Vec<_> = rows.iter().map(|row| row["case"].as_str().unwrap()).collect();
        assert_eq!(names, ["1", "2", "10", "sample-9", "sample-11"]);
    }
}

#[test]
fn an_input_with_no_answer_shows_the_output_and_how_to_accept_it() {
    let project = Project::package();
    project
        .write("src/bin/p.rs", "fn main() { println!(\"forty-two\") }")
        .write("testdata/p/1.in", "");
    project.judge(&["test"]).gives("ERR").says("| forty-two").says("judge add p 1 --accept");
}

#[test]
fn bad_data_is_reported_with_its_cause_and_the_other_cases_still_run() {
    let project = Project::empty();
    project.case("p/ambiguous", "1", "1").write("testdata/p/ambiguous.ans", "2");
    project.case("p/cut", "1", b"\xFF\xFE1\0\n").case("p/fine", "1", "1");
    project.write("testdata/p/notepad.out.txt", "1");
    project.write("testdata/p/notepad.in.txt", "1").write("testdata/p/stray.out", "1");
    (project.act("echo", &[]).gives("ERR WA AC ERR ERR ERR"))
        .says("ambiguous.out are ambiguous; keep one")
        .says("1\u{FFFD}   expected")
        .says("notepad.in.txt is not read")
        .says("stray.out has no input");
}

#[cfg(unix)]
#[test]
fn a_dangling_link_or_a_named_pipe_is_an_error_not_a_hang() {
    let project = Project::with_case("1", "1");
    project.write("testdata/p/2.in", "").write("testdata/p/3.out", "");
    std::os::unix::fs::symlink("nowhere", project.path("testdata/p/2.out")).unwrap();
    assert!(project.program("mkfifo").arg("testdata/p/3.in").status().unwrap().success());
    (project.act("echo", &[]).gives("AC ERR ERR"))
        .says("cannot read testdata/p/2.out: No such file")
        .says("cannot read testdata/p/3.in: it is not a regular file");
}

#[cfg(target_os = "linux")]
#[test]
fn a_case_whose_name_is_not_utf8_is_still_judged() {
    use std::os::unix::ffi::OsStrExt;
    let project = Project::with_case("1", "1");
    for (name, text) in [(&b"\xBF\xB9.in"[..], "1"), (b"\xBF\xB9.out", "2")] {
        let path = project.path("testdata/p").join(std::ffi::OsStr::from_bytes(name));
        std::fs::write(path, text).unwrap();
    }
    project.act("echo", &[]).gives("AC WA").says("p/%BF%B9");
}

#[test]
fn bad_settings_name_the_file_and_the_key_and_stop_no_other_problem() {
    let project = Project::with_case("1", "1");
    project.case("q/1", "1", "1");
    for (settings, cause) in [
        ("time_limit = 1", "unknown key `time_limit`; did you mean `time-limit`?"),
        ("time-limit = \"fast\"", "`time-limit = \"fast\"`: expected a time"),
        ("check = \"float\"", "expected one of \"lines\", \"tokens\""),
        ("absolute-error = -1", "not negative"),
        ("output-file = \"../x\"", "expected a file name"),
        ("check = lines", "line 1, column 9"),
    ] {
        project
            .settings(settings)
            .act("echo", &[])
            .gives("ERR AC")
            .says("problem.toml")
            .says(cause);
    }
}

#[test]
fn settings_saved_by_windows_are_the_clean_settings() {
    let project = Project::with_case("yes", "YES");
    project.write("problems/p/problem.toml", utf16("title = \"é\"\r\nignore-case = true\r\n"));
    project.act("echo", &[]).gives("AC");
}

#[test]
fn finding_no_cases_is_an_error() {
    let project = Project::package();
    project.judge(&["test"]).exits(2).says("no cases");
    project.write("testdata/p/README.md", "").case("q/1", "1", "1");
    project.act("echo", &[]).exits(2).says("judge add p").says("AC   q/1");
    Project::empty().judge(&["test"]).exits(2).says("judge init");
}

#[test]
fn a_mistyped_name_suggests_the_nearest() {
    let project = Project::empty();
    project.case("nimble_game/sample-1", "1", "1").case("dice_roll/1", "1", "1");
    project.act("echo", &["nimbel"]).exits(2).says("did you mean `nimble_game`?");
    project.act("echo", &["--case", "sample1"]).exits(2).says("did you mean `sample-1`?");
}

#[test]
fn cases_are_picked_by_glob_or_by_their_very_name() {
    let project = Project::empty();
    project.case("p/sample-1", "1", "1").case("p/sample-2", "1", "1").case("p/-big[1]", "1", "2");
    project.act("echo", &["--case", "sample-*"]).gives("AC AC");
    project.act("echo", &["--case", "-big[1]", "--case", "sample-2.in"]).gives("WA AC");
}

#[test]
fn the_workspace_is_found_from_a_folder_inside_it() {
    let project = Project::with_case("1", "1");
    let mut command = project.command(&["test", "p", "--command", &actor("echo")]);
    command.current_dir(project.path("testdata/p"));
    crate::fixture::Ran::of(command, "").gives("AC");
}

#[test]
fn an_oj_folder_is_judged_with_no_workspace_and_not_littered() {
    let project = Project::empty();
    project.write("test/sample-1.in", "1\n").write("test/sample-1.out", "1\n");
    project.write("test/sample-2.in", "2\n").write("test/sample-2.out", "3\n");
    let ran = project.act("echo", &["--cases", "test"]);
    ran.gives("AC WA").says("judge test --case sample-2 --cases test --command ");
    assert_eq!(project.list(""), ["test"]);
}
