//! Follows `docs/tutorial.md` with `watch` running: writes each file that it shows, runs each
//! command, and compares the screen and what is printed with the page.

use std::collections::HashMap;
use std::fs::{self, File};

use serde_json::json;

use crate::fixture::{Project, shipped, wait_until};
use crate::listen::click;
use crate::snapshots::without_figures;
use crate::terminal::Terminal;

#[test]
fn the_tutorial_shows_what_really_happens() {
    let page = fs::read_to_string(shipped("docs/tutorial.md")).unwrap();
    let project = workspace();
    let terminal = Terminal::run(project.command(&["watch", "--listen", "--port=0"]));
    send_the_problem(&terminal);
    let mut starters = HashMap::new();
    let mut commands = 0;
    for block in page.split("```").skip(1).step_by(2) {
        let (kind, text) = block.split_once('\n').unwrap();
        let (first, rest) = text.split_once('\n').unwrap();
        match (kind, first.split_once(' ')) {
            ("sh", _) => {}
            ("console", Some(("$", command))) => {
                let printed = run(&project, command);
                assert!(steady(&printed) == steady(rest), "`{command}` printed:\n{printed}");
                commands += 1;
            }
            ("text", _) if first.starts_with('[') => {
                wait_until(text, || steady(&terminal.rows().join("\n")).starts_with(&steady(text)));
            }
            (_, Some(("//" | "#", place))) => match place.strip_suffix(", in main") {
                Some(path) => {
                    let starter = starters.entry(path).or_insert_with(|| project.read(path));
                    project.write(path, filled_in(starter, rest));
                }
                None => drop(project.write(place, text)),
            },
            _ => panic!("a block that is no file, screen or command:\n{block}"),
        }
    }
    assert_eq!(commands, page.matches("\n$ judge").count());
    let submitted = project.read("copied");
    assert!(submitted.contains("i64::MIN") && !submitted.contains("gcd"), "{submitted}");
}

/// What `judge init contests` makes, with a stand-in for the clipboard.
fn workspace() -> Project {
    let project = Project::empty();
    project.judge(&["init", "contests"]).exits(0);
    project.write("Cargo.toml", project.read("contests/Cargo.toml"));
    fs::remove_dir_all(project.path("contests")).unwrap();
    project.judge(&["init"]).exits(0);
    project.write("tools/.keep", "").script("tools/pbcopy", "cat > copied");
    project
}

fn send_the_problem(terminal: &Terminal) {
    let problem = json!({
        "name": "Maximum Subarray Sum",
        "url": "https://cses.fi/problemset/task/1643",
        "timeLimit": 1000,
        "memoryLimit": 512,
        "tests": [{"input": "8\n-1 3 -2 5 3 -5 2 2\n", "output": "9\n"}],
    });
    let mut address = None;
    wait_until("it listens", || {
        address = terminal.rows().join(" ").split(' ').find_map(|word| word.parse().ok());
        address.is_some()
    });
    click(address.unwrap(), &problem);
}

/// A starter with this code in it. The code begins with the two lines that read the input.
fn filled_in(starter: &str, code: &str) -> String {
    let reading = Vec::from_iter(code.lines().take(2)).join("\n    ");
    assert!(starter.contains(&reading), "the page misquotes this starter:\n{starter}");
    starter.replace(&reading, code).replace("todo!(\"print the answer\");", "")
}

/// What a terminal would show.
fn run(project: &Project, command: &str) -> String {
    let words: Vec<_> = command.split(' ').skip(1).collect();
    let log = File::create(project.path("log")).unwrap();
    let mut command = project.command_with_tools(&words);
    command.env("BROWSER", "true").stdout(log.try_clone().unwrap()).stderr(log).status().unwrap();
    project.read("log")
}

/// Without what depends on the machine: times, and the version of rustc.
fn steady(text: &str) -> Vec<String> {
    let mut lines = Vec::new();
    for line in text.lines() {
        if let Some((size, compiler)) = line.split_once("compiled with rustc ") {
            lines.push(format!("{size}{}", compiler.split_once("; ").unwrap().1));
        } else {
            lines.push(without_figures(line.trim_end()));
        }
    }
    lines
}
