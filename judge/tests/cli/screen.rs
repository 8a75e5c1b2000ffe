//! The screen of `judge watch`, in a real pseudo-terminal.

use std::io::{BufRead, BufReader};

use crate::fixture::{ECHO, Project, printing, signal, wait_until};
use crate::terminal::{Terminal, open_pair};

const LEFT: &str = "\x1b[D";
const RIGHT: &str = "\x1b[C";

fn solved() -> Project {
    let project = Project::package();
    project.write("src/bin/p.rs", ECHO).case("p/1", "1\n", "1\n");
    project
}

#[test]
fn it_follows_a_contest_from_nothing_and_an_edit_clears_a_pass() {
    let project = Project::package();
    let terminal = Terminal::watch(&project);
    terminal.shows(&["no problems yet", "q quit"]);
    project.judge(&["new", "abc1_a", "abc1_b"]).exits(0);
    project.case("abc1_a/1", "41 42\n", "1\n").case("abc1_b/1", "", "2\n");
    terminal.shows(&["[A·]  B·", "still the starter", "| 41 42"]);

    project.write("src/bin/abc1_a.rs", printing("1"));
    terminal.shows(&["[A✓]  B·", "1 of 1 case passed"]);
    terminal.press(RIGHT).shows(&["A✓  [B·]", "still the starter"]);
    project.write("src/bin/abc1_b.rs", printing("3"));
    terminal.shows(&["A✓  [B✗]", "- 1   2   expected"]);
    terminal.press("v").shows(&["abc1_b/1.got"]);
    project.write("testdata/abc1_a/1.out", "5\n");
    terminal.shows(&["A·  [B✗]"]);
    terminal.press(LEFT).shows(&["[A✗]  B✗"]);

    terminal.resize(100, 40);
    wait_until("it fills the new size", || terminal.rows().len() == 40);
}

#[test]
fn a_problem_loses_its_mark_when_a_solution_that_it_includes_is_saved() {
    let project = Project::package();
    project
        .write("src/bin/cf1c2.rs", "include!(\"../bin/cf1c1.rs\");")
        .backdate("src/bin/cf1c2.rs", 99);
    project
        .write("src/bin/cf1c1.rs", printing("1"))
        .case("cf1c1/1", "", "1")
        .case("cf1c2/1", "", "1");
    let terminal = Terminal::watch(&project);
    terminal.shows(&["[C1✓]"]).press(RIGHT).shows(&["C1✓  [C2✓]"]);
    project.write("src/bin/cf1c1.rs", printing("2"));
    terminal.shows(&["[C1✗]  C2·"]);
}

#[test]
fn it_ends_when_its_terminal_closes_with_no_signal() {
    let (keyboard, device) = open_pair();
    let project = Project::package();
    let mut command = project.command(&["watch"]);
    let stream = || device.try_clone().unwrap();
    command.env("TERM", "xterm").stdin(stream()).stdout(stream()).stderr(stream());
    let mut judge = command.spawn().unwrap();
    BufReader::new(keyboard).read_until(b'q', &mut Vec::new()).unwrap();
    wait_until("it ends", || judge.try_wait().unwrap().is_some());
}

#[test]
fn r_runs_again_and_d_turns_debug_on_and_off() {
    let project = Project::package();
    let solution = "fn main() { print!(\"{}\", std::fs::read_to_string(\"outside\").unwrap()) }";
    project.write("src/bin/p.rs", solution).write("outside", "1").case("p/1", "", "1");
    let terminal = Terminal::watch(&project);
    terminal.shows(&["[p✓]"]);
    project.write("outside", "2");
    terminal.press("r").shows(&["[p✗]"]);
    terminal.press("d").shows(&["debug ON", "[p✗]"]);
    wait_until("it builds for debugging", || {
        project.path("target/judge/.build/cargo/judge-debug").exists()
    });
    terminal.press("d");
    wait_until("it is off", || !terminal.rows().concat().contains("debug ON"));
}

#[test]
fn s_saves_what_stress_finds_and_a_save_cuts_a_search_short() {
    let project = solved();
    // Only a search at the limits asks the reference about so long a list.
    let reference = "fn main() { let text = std::io::read_to_string(std::io::stdin()).unwrap(); \
                     print!(\"{}\", if text.len() > 1900 { \"\" } else { &text }) }";
    project.write("problems/p/input.spec", "[1..=9; 1..=999]").helper("reference", reference);
    let terminal = Terminal::watch(&project);
    terminal.shows(&["[p✓✓]"]).press("s").shows(&["Found on run", "[p✗]"]);

    // Every run waits, or another beside the first would be a find.
    let waits = "fn main() { if std::fs::exists(\"wait\").unwrap() { std::fs::write(\"started\", \"\").unwrap(); \
                 std::thread::sleep(std::time::Duration::from_secs(25)); std::fs::write(\"waited\", \"\").unwrap() } }";
    project.settings("time-limit = 60").write("src/bin/p.rs", waits);
    terminal.shows(&["1 of 2 cases passed"]);
    project.write("wait", "");
    terminal.press("s");
    wait_until("the search starts", || project.path("started").exists());
    project.write("src/bin/p.rs", printing("2"));
    terminal.shows(&["0 of 2 cases passed"]);
    assert!(!project.path("waited").exists());
}

#[test]
fn b_asks_before_a_submit_command_and_then_lends_it_the_terminal() {
    let project = solved();
    project.script("send", "echo sure; read answer; echo \"$answer\" >> sent");
    project.settings("judge = 'cses'").write("judges.toml", "cses.submit-command = ['./send']");
    let terminal = Terminal::watch(&project);
    terminal.shows(&["[p✓]"]).press("b").shows(&["Submit p? y/n"]).press("n").shows(&["q quit"]);
    terminal.press("b").shows(&["Submit p? y/n"]).press("y");
    wait_until("the command asks", || terminal.written().contains("sure"));
    terminal.press("quite\n").shows(&["p handed to ./send"]);
    assert_eq!(project.read("sent"), "quite\n");
}

#[test]
fn a_save_that_cuts_b_short_says_that_nothing_was_submitted() {
    let project = solved();
    let waits = "fn main() { if std::fs::rename(\"wait\", \"started\").is_ok() { \
                 std::thread::sleep(std::time::Duration::from_secs(25)) } println!(\"1\") }";
    project.settings("time-limit = 60").write("src/bin/p.rs", waits);
    let terminal = Terminal::watch(&project);
    terminal.shows(&["[p✓]"]);
    project.write("wait", "");
    terminal.press("b");
    wait_until("the bundle runs", || project.path("started").exists());
    project.write("src/bin/p.rs", ECHO);
    terminal.shows(&["nothing was submitted"]);
}

#[test]
fn every_way_out_restores_the_terminal() {
    for (way, status) in
        [("q", 0), ("\x03", 130), ("TERM", 130), ("INT", 130), ("HUP", 130), ("QUIT", 130)]
    {
        let project = Project::package();
        let mut terminal = Terminal::watch(&project);
        terminal.shows(&["q quit"]);
        assert!(terminal.is_raw());
        if way.len() == 1 {
            terminal.press(way);
        } else {
            signal(&terminal.judge, way);
        }
        wait_until("it ends", || terminal.judge.try_wait().unwrap().is_some());
        assert_eq!(terminal.judge.wait().unwrap().code(), Some(status), "{way}");
        wait_until("the first screen is back", || {
            terminal.written().ends_with("\x1b[?25h\x1b[?7h\x1b[?1049l")
        });
        assert!(!terminal.is_raw(), "{way}");
    }
}
