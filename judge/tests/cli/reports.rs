//! What counts as the same output, and how a difference is shown.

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
fn a_trailing_space_counts_only_under_exact_and_is_drawn() {
    compare("1 2\n", "1 2 \n\n", &[]).gives("AC");
    compare("1 2\n", "1 2 \n", &["--check", "exact"])
        .gives("WA")
        .says("1 2·")
        .says("--check lines");
    compare("1\n", "1", &["--check", "exact"]).gives("WA").says("1 (no newline at the end)");
}

#[test]
fn the_laxer_setting_that_would_accept_is_named() {
    for output in ["1\n2\n", "\n1 2\n", " 1 2\n"] {
        compare("1 2\n", output, &[]).gives("WA").says("`check = \"tokens\"` would accept it");
        compare("1 2\n", output, &["--check", "tokens"]).gives("AC");
    }
    compare("YES", "Yes", &[]).gives("WA").says("`ignore-case = true` would accept it");
    compare("0.5", "0.5000001", &[]).gives("WA").says("--tolerance 1e-6");
    compare("1000000007", "1000000008", &[]).gives("WA").omits("would accept");
    compare("1 2\n", "1 3\n", &[]).gives("WA").omits("would accept");
}

#[test]
fn a_tolerance_includes_its_bound_and_a_miss_shows_both_errors() {
    compare("0.1", "0.100001", &["--tolerance", "1e-6"]).gives("AC");
    let ran = compare("7.0 200.0", "7.0000001 200.5", &["--tolerance", "1e-6"]);
    ran.gives("WA").says("token 2").says("absolute error 0.5, relative error 0.0025");
}

#[test]
fn either_tolerance_may_be_set_alone() {
    let project = Project::empty();
    project.case("p/large", "1001", "1000").case("p/small", "0.005", "0.001");
    project.settings("absolute-error = 0.01").act("echo", &[]).gives("WA AC");
    project.settings("relative-error = 0.01").act("echo", &[]).gives("AC WA");
}

#[test]
fn output_that_is_only_a_part_of_the_answer_or_more_is_wrong() {
    compare("1\n2\n", "1\n", &[]).gives("WA").says("line 2, token 1").says("(end of output)");
    compare("1\n", "1\n2\n", &[]).gives("WA").says("line 2, token 1").says("(end of answer)");
    compare("1\n", "", &["--check", "tokens"]).gives("WA").says("(end of output)");
    compare("1 2\n", "1\n", &["--check", "tokens"]).gives("WA").says("line 1, token 2");
}

#[test]
fn a_missing_line_is_shown_as_missing() {
    let ran = compare("a\nb\nc\nd\n", "a\nc\nd\n", &[]);
    ran.gives("WA").says("- 2   b   expected\n       3   c\n").says("expected 4 lines, got 3");
}

#[test]
fn bytes_that_are_not_utf8_are_compared_and_drawn() {
    compare(b"\xFF3\n", b"\xFF3\n", &[]).gives("AC");
    compare(b"\xFF3\n", b"\xFE3\n", &[]).gives("WA").says(r"\xff3").says(r"\xfe3");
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
fn one_wrong_number_in_a_long_line_is_shown_in_its_window() {
    let numbers =
        |wrong| Vec::from_iter((1..=20_000).map(|n| if n == wrong { 0 } else { n }.to_string()));
    let ran = compare(numbers(0).join(" "), numbers(12_345).join(" "), &[]);
    ran.gives("WA").says("line 1, token 12345").says("12344 12345 12346").says("12344 0 12346");
    let row = |start| ran.stdout.lines().find(|line| line.trim().starts_with(start)).unwrap();
    assert_eq!(row('+').chars().nth(row('^').len() - 1), Some('0'));
}

#[test]
fn a_report_is_short_whatever_the_output() {
    let huge_token = "7".repeat(20_000_000);
    let control = lines(100, |_| "\u{1}".repeat(500));
    for (answer, output, headline) in [
        (lines(100, |n| n.to_string()), lines(100, |n| format!("-{n}")), "100 of 100 lines differ"),
        ("YES\n".repeat(1_000_000), "NO\n".repeat(1_000_000), "1000000 of 1000000 lines"),
        (format!("{huge_token}1"), format!("{huge_token}2"), "line 1, token 1"),
        (control.replace('\u{1}', "\u{2}"), control, "100 of 100 lines differ"),
    ] {
        assert!(compare(answer, output, &[]).gives("WA").says(headline).stdout.len() < 8000);
    }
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
fn an_error_exactly_on_a_relative_bound_passes_and_integers_show_no_error() {
    compare("100", "100.0001", &["--tolerance", "1e-6"]).gives("AC");
    compare("100", "100.00010000000001", &["--tolerance", "1e-6"]).gives("WA");
    compare("100", "101", &[]).gives("WA").omits("absolute error");
}

#[test]
fn of_a_thousand_failures_a_few_are_shown_and_the_rest_listed() {
    let project = Project::empty();
    for case in 1..=1000 {
        project.case(&format!("p/{case}"), "1", "2");
    }
    let ran = project.act("echo", &[]);
    ran.gives(&["WA"; 1000].join(" ")).says("0 of 1000 cases passed: 1000 WA");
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
