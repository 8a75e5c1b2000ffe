//! From a program's output to the report, through the flags and the terminal.

use crate::fixture::{Project, Ran, actor};

/// Judges an output against an answer, by making it the input of a program that echoes.
fn compare(answer: impl AsRef<[u8]>, output: impl AsRef<[u8]>, flags: &[&str]) -> Ran {
    let project = Project::with_case("", answer);
    // From a file of its own, since an input would be cleaned on the way in.
    project.write("output", output).act("copy output -", flags)
}

fn lines(count: usize, line: impl Fn(usize) -> String) -> String {
    (1..=count).map(|number| line(number) + "\n").collect()
}

#[test]
fn a_wrong_output_is_kept_whole_until_its_case_passes() {
    let right = lines(10_000, |number| number.to_string());
    let wrong = right.replace("\n1207\n", "\n0\n");
    let project = Project::with_case(&wrong, &right);
    project.act("echo", &[]).gives("WA").says("output  target/judge/p/1.got");
    assert_eq!(project.read("target/judge/p/1.got"), wrong);
    project.write("testdata/p/1.in", right).act("echo", &[]).gives("AC");
    assert!(!project.path("target/judge/p/1.got").exists());
}

#[test]
fn crlf_in_output_is_forgiven_but_a_lone_cr_or_a_mark_is_not() {
    compare("1\n", "1\r\n", &["--check", "exact"]).gives("AC");
    compare("1\n2\n", "1\r2\r", &[]).gives("WA").says(r"1\r2\r");
    compare("1\n", "\u{feff}1\n", &[]).gives("WA").says(r"\u{feff}1");
}

#[test]
fn either_tolerance_may_be_set_alone() {
    let project = Project::empty();
    project.case("p/large", "1001", "1000").case("p/small", "0.005", "0.001");
    project.settings("absolute-error = 0.01").act("echo", &[]).gives("WA AC");
    project.settings("relative-error = 0.01").act("echo", &[]).gives("AC WA");
}

#[test]
fn escape_sequences_never_reach_the_terminal() {
    let project = Project::with_case("\x1b[2J\n", "1\n");
    let mut command = project.command(&["test", "--command", &actor("echo")]);
    command.env("CLICOLOR_FORCE", "1");
    Ran::of(command, "").exits(1).says(r"\x1b[2J").omits("\x1b[2J").says("\x1b[31m");
}

#[test]
fn no_color_turns_colour_off() {
    let project = Project::with_case("1", "2");
    let mut command = project.command(&["test", "--command", &actor("echo")]);
    command.env("CLICOLOR_FORCE", "1").env("NO_COLOR", "1");
    Ran::of(command, "").gives("WA").omits("\x1b");
}

#[test]
fn a_pipe_gets_plain_text() {
    assert_eq!(compare("1", "2", &[]).gives("WA").omits("\x1b").stderr, "");
}

#[test]
fn verbose_shows_more() {
    let (answer, output) = (lines(100, |n| format!("a{n}")), lines(100, |n| format!("b{n}")));
    compare(&answer, &output, &[]).omits("b20");
    compare(&answer, &output, &["--verbose"]).says("b20");
}

#[test]
fn an_input_that_fits_a_screen_and_both_ends_of_stderr_are_shown_and_all_of_it_kept() {
    let project = Project::with_case(lines(25, |n| format!("row {n}")), "7\n");
    let ran = project.act("chatter 20000", &["--time-limit", "60s"]);
    ran.gives("WA").says("| row 25").says("debug 1\n").says("debug 20000").omits("debug 50\n");
    assert_eq!(project.read("target/judge/p/1.err"), lines(20_000, |n| format!("debug {n}")));
    project.write("testdata/p/1.out", "").act("chatter 1", &[]).gives("AC");
    assert_eq!(project.list("target/judge/p"), [""; 0]);
}

#[test]
fn the_summary_counts_the_failures_that_were_only_listed() {
    let project = Project::empty();
    for case in 1..=7 {
        project.case(&format!("p/{case}"), "1", "2");
    }
    project.act("echo", &[]).says("0 of 7 cases passed: 7 WA").says("2 more failures only listed");
}

#[cfg(unix)]
#[test]
fn the_rerun_command_repeats_the_failure() {
    let project = Project::empty();
    project.case("p/it's $HOME", "1 \n", "1\n").case("p/other", "1\n", "1\n");
    let ran = project.act("echo", &["--check", "exact", "--memory-limit", "1GB"]);
    let rerun = ran.stdout.lines().find_map(|line| line.trim().strip_prefix("rerun   judge"));
    let mut shell = project.program("sh");
    shell.args(["-c", &format!("{}{}", env!("CARGO_BIN_EXE_judge"), rerun.unwrap())]);
    Ran::of(shell, "").gives("WA");
}

#[test]
fn json_is_one_object_for_each_case_and_err_outranks_a_failure() {
    let project = Project::with_case("1", "1");
    project.case("p/2", "1", "2").write("testdata/p/3.in", "");
    let ran = project.act("echo", &["--json"]);
    let rows = ran.exits(2).json();
    assert_eq!(Vec::from_iter(rows.iter().map(|row| &row["verdict"])), ["AC", "WA", "ERR"]);
    let fields = Vec::from_iter(rows[1].as_object().unwrap().keys());
    assert_eq!(
        fields,
        ["case", "cpu_ms", "memory_kib", "message", "problem", "verdict", "wall_ms"]
    );
    assert!(rows[1]["message"].as_str().unwrap().starts_with("first difference at line 1"));
}
