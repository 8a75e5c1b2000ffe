//! Follows `docs/tutorial.md`: writes each file that it shows, runs each command, and compares
//! what is printed with the page.

use std::fs::{self, File};

use serde_json::json;

use crate::fixture::{Project, shipped};
use crate::listen::receive;
use crate::snapshots::without_figures;

#[test]
fn the_tutorial_shows_what_really_happens() {
    let page = fs::read_to_string(shipped("docs/tutorial.md")).unwrap();
    let project = Project::empty();
    project.judge(&["init"]).exits(0);
    let mut commands = 0;
    for block in page.split("```").skip(1).step_by(2) {
        let (kind, text) = block.split_once('\n').unwrap();
        let (first, rest) = text.split_once('\n').unwrap();
        match (kind, first.split_once(' ').unwrap()) {
            ("sh", _) => {}
            ("console", ("$", command)) => {
                let printed = run(&project, command);
                assert!(steady(&printed) == steady(rest), "`{command}` printed:\n{printed}");
                commands += 1;
            }
            (_, ("//" | "#", path)) => drop(project.write(path, text)),
            _ => panic!("a block that is neither a file nor a command:\n{block}"),
        }
    }
    assert_eq!(commands, page.matches("\n$ judge").count());
    assert!(project.read("submit.rs").contains("i64::MIN"));
}

/// What a terminal would show.
fn run(project: &Project, command: &str) -> String {
    let words: Vec<_> = command.split(' ').skip(1).collect();
    if words[0] == "listen" {
        let problem = json!({
            "name": "Maximum Subarray Sum",
            "url": "https://cses.fi/problemset/task/1643",
            "timeLimit": 1000,
            "memoryLimit": 512,
            "tests": [{"input": "8\n-1 3 -2 5 3 -5 2 2\n", "output": "9\n"}],
        });
        return receive(project, &[problem]).stdout;
    }
    let log = File::create(project.path("log")).unwrap();
    project.command(&words).stdout(log.try_clone().unwrap()).stderr(log).status().unwrap();
    project.read("log")
}

/// Without what depends on the machine: times, ports and the version of rustc.
fn steady(text: &str) -> Vec<String> {
    let mut lines = Vec::new();
    for line in text.lines() {
        if line.starts_with("listening on 127.0.0.1:") {
            lines.push("listening on #".to_owned());
        } else if let Some((size, compiler)) = line.split_once("compiled with rustc ") {
            lines.push(format!("{size}{}", compiler.split_once("; ").unwrap().1));
        } else {
            lines.push(without_figures(line));
        }
    }
    lines
}
