//! A round in `judge watch` alone: what it checks unasked, and the keys that settle what it shows.

use crate::fixture::{ECHO, Project, printing, reading_n, wait_until};
use crate::terminal::Terminal;
use crate::trial::{NARROW_SUM, SUM, program, sums};

const CTRL_D: &str = "\x04";

fn watch(project: &Project) -> Terminal {
    project.write("tools/.keep", "").script("tools/pbcopy", "cat > copied");
    let mut command = project.command_with_tools(&["watch"]);
    command.env("BROWSER", "true");
    Terminal::run(command)
}

#[track_caller]
fn assert_names_no_command(terminal: &Terminal) {
    let written = terminal.written();
    assert!(!written.contains("judge test") && !written.contains("judge stress"));
    assert!(!written.contains(" --"));
}

#[test]
fn a_save_that_passes_is_tried_at_the_limits_and_the_marks_outlast_a_restart() {
    let project = sums(NARROW_SUM);
    let terminal = watch(&project);
    terminal.shows(&["[p✗]", "samples ✓ · limits ✗ RE", "overflow", "p/stress-1", "x drop"]);
    project.write("src/bin/p.rs", program(SUM));
    terminal.shows(&["[p✓✓]", "samples ✓ · limits ✓", "of 2 s · answers not checked"]);
    project.case("q/1", "", "1").write("src/bin/q.rs", printing("1"));
    terminal
        .shows(&["P✓✓  [Q✓]", "no bounds; press p or i"])
        .press("b")
        .shows(&["q copied", "[Q↑]"]);
    project.case("r/1", "", "1").write("src/bin/r.rs", printing("2"));
    terminal
        .shows(&["[R✗]"])
        .press("b")
        .shows(&["press B"])
        .press("v")
        .press("v")
        .shows(&["WA   r/1"]);
    assert_names_no_command(&terminal);
    drop(terminal);

    watch(&project).shows(&["P✓✓   Q↑  [R✗]"]);
    project.write("testdata/p/sample-1.out", "8\n");
    project.write("src/bin/q.rs", printing("2 - 1")).backdate("src/bin/q.rs", 99);
    watch(&project).shows(&["P·   Q·  [R✗]"]).press("B").shows(&["r copied", "samples not"]);
}

#[test]
fn a_save_cuts_the_trial_short_and_nothing_of_it_is_kept() {
    let waits = "if a.len() == 3000 { std::fs::write(\"started\", \"\").unwrap(); \
                 std::thread::sleep(std::time::Duration::from_secs(25)); std::fs::write(\"waited\", \"\").unwrap() }";
    let project = sums(&format!("{waits} {SUM}"));
    let terminal = watch(project.settings("time-limit = 60"));
    terminal.shows(&["[p✓]", "1 of 1 case passed", "limits …"]);
    wait_until("the trial is at the limits", || project.path("started").exists());
    project.write("src/bin/p.rs", printing("0"));
    terminal.shows(&["samples ✗ WA"]);
    assert!(!project.path("waited").exists());
    assert_eq!(project.list("testdata/p").len(), 2);
}

#[test]
fn k_keeps_a_brute_force_that_the_next_save_is_compared_with_and_x_drops_its_find() {
    let project = sums(SUM);
    let terminal = watch(&project);
    terminal.shows(&["[p✓✓]"]).press("k").shows(&["kept", "same code as reference"]);
    project.write("src/bin/p.rs", program(&SUM.replace("iter()", "iter().take(2)")));
    terminal.shows(&["limits ✓", "answers ✗ WA", "p/stress-1"]);
    terminal.press("k").shows(&["Replace your problems/p/reference.rs? y/n"]).press("n");
    terminal
        .shows(&["x drop"])
        .press("x")
        .shows(&["paused until the next edit", "1 of 1 case passed"]);
    assert_eq!(project.list("problems/p/set-aside"), ["stress-1.in", "stress-1.out"]);
    project.write("src/bin/p.rs", program(&SUM.replace("iter()", "iter().rev()")));
    terminal.shows(&["answers ✓"]);
    assert_eq!(project.read("problems/p/reference.rs"), program(SUM));
}

#[test]
fn a_find_that_may_be_illegal_stays_undecided_until_y_keeps_it() {
    let project = Project::package();
    project
        .case("p/1", "5\n", "5\n")
        .write("src/bin/p.rs", printing("5"))
        .helper("reference", ECHO);
    let terminal = watch(&project);
    terminal.shows(&["[p✓]"]).press("s").shows(&["Found on run", "[p?]"]);
    terminal.press("y").shows(&["answers undecided", "y keeps the input", "y apply"]);
    assert_eq!(project.list("testdata/p").len(), 2);
    terminal.press("y").shows(&["[p✗]", "1 of 2 cases passed"]);
    assert_names_no_command(&terminal);
}

#[test]
fn y_saves_the_setting_that_the_screen_offers() {
    for (answer, output, offer, setting, after) in [
        ("0.5", "0.5000001", "y sets absolute-error", "relative-error = 0.000001", "[p✓]"),
        ("YES", "Yes", "y sets ignore-case", "ignore-case = true", "[p✓]"),
        ("1 2", "2 1", "if several outputs are right, y sets", "check = \"any\"", "b submits it"),
    ] {
        let project = Project::package();
        project.settings("url = 'https://codeforces.com/contest/1/problem/A'\ntime-limit = 9");
        project.case("p/1", output, answer).write("src/bin/p.rs", ECHO);
        let terminal = watch(&project);
        terminal.shows(&[offer, "samples", "y apply"]).press("y").shows(&[after]);
        assert!(project.read("problems/p/problem.toml").contains(setting));
        assert_names_no_command(&terminal);
    }
}

#[test]
fn y_pardons_neither_an_overflow_nor_a_no_for_a_yes() {
    let project = sums(NARROW_SUM);
    project.settings("url = 'https://codeforces.com/contest/1/problem/A'\ntime-limit = 9");
    let terminal = watch(&project);
    terminal.shows(&["use a wider type", "y opens problem.toml"]);
    project.case("p/sample-1", "1\n1\n", "YES\n").write("src/bin/p.rs", printing("\"NO\""));
    terminal.shows(&["samples ✗ WA"]).press("y").shows(&["no remedy"]);
}

#[test]
fn a_adds_a_case_whose_output_y_accepts_and_the_stderr_of_a_pass_is_shown() {
    let project = Project::package();
    project.case("p/1", "1\n", "2\n");
    project.write("src/bin/p.rs", reading_n("eprintln!(\"n is {n}\"); println!(\"{}\", n + 1);"));
    let terminal = watch(&project);
    terminal.shows(&["[p✓]", "stderr  n is 1"]).press("x").shows(&["x drops only"]);
    terminal.press("a\x1b[200~41\r\x1b[201~").press(CTRL_D).shows(&["Its answer"]).press(CTRL_D);
    terminal.shows(&["[p?]", "| 42", "y makes it the answer"]).press("y").shows(&["2 of 2 cases"]);
    assert_eq!(project.read("testdata/p/custom-1.out"), "42\n");
    terminal.press("v").shows(&["n is 1", "n is 41"]).press("?").shows(&["submit without tests"]);
}
