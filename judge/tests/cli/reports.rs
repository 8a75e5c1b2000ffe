//! From a program's output to the report, through the flags and the terminal.

use crate::fixture::{ECHO, Project, Ran, actor};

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
fn a_failure_reads_as_designed() {
    let word = |number: usize| ["Second", "First"][number % 2].to_owned();
    let wrong = |number| word(number + usize::from([1207, 5000, 9999].contains(&number)));
    let project = Project::package();
    project.write("src/bin/p.rs", ECHO).case(
        "p/random-3",
        lines(10_000, wrong),
        lines(10_000, word),
    );
    project.judge(&["test"]).gives("WA").says(
        "
     first difference at line 1207, token 1 (3 of 10000 lines differ)
       1206   Second
     - 1207   First    expected
     + 1207   Second   got
       1208   Second
     input   testdata/p/random-3.in
     output  target/judge/p/random-3.got
     rerun   judge test p --case random-3
",
    );
    assert_eq!(project.read("target/judge/p/random-3.got"), lines(10_000, wrong));

    project.write("testdata/p/random-3.in", lines(10_000, word)).judge(&["test"]).gives("AC");
    assert!(!project.path("target/judge/p/random-3.got").exists());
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
fn of_many_failures_a_few_are_shown_and_the_rest_listed() {
    let project = Project::empty();
    for case in 1..=12 {
        project.case(&format!("p/{case}"), "1", "2");
    }
    let ran = project.act("echo", &[]);
    ran.gives(&["WA"; 12].join(" "))
        .says("0 of 12 cases passed: 12 WA")
        .says("7 more failures only listed");
    assert_eq!(ran.stdout.matches("first difference").count(), 5);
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
