//! Follows `docs/tutorial.md` in `watch`: writes each file that it shows, presses each key that it
//! names, and compares the screen with the page.

use std::fs;

use serde_json::json;

use crate::fixture::{Project, shipped, wait_until};
use crate::listen::click;
use crate::terminal::Terminal;

/// What a browser might copy of the problem's page.
const STATEMENT: &str = "<h1>Maximum Subarray Sum</h1><p>Find the largest sum of a run of the list.</p>\
    <h2>Input</h2><p>The first line has an integer $n$.</p>\
    <p>The second line has $n$ integers $x_1, x_2, \\dots, x_n$.</p>\
    <h2>Output</h2><p>Print that sum.</p><h2>Constraints</h2>\
    <ul><li>$1 \\le n \\le 2 \\cdot 10^5$</li><li>$-10^9 \\le x_i \\le 10^9$</li></ul>\
    <h2>Example</h2><pre>8\n-1 3 -2 5 3 -5 2 2</pre><pre>9</pre>";

#[test]
fn the_tutorial_shows_what_really_happens() {
    let page = fs::read_to_string(shipped("docs/tutorial.md")).unwrap();
    let project = workspace();
    let mut watch = project.command_with_tools(&["watch", "--listen", "--port=0"]);
    watch.env("BROWSER", "true");
    let terminal = Terminal::run(watch);
    send_the_problem(&terminal);
    let mut starter = None;
    let parts = Vec::from_iter(page.split("```"));
    for [prose, block] in parts.as_chunks().0 {
        for key in prose.split("ress `").skip(1) {
            terminal.press(&key[..1]);
        }
        let (kind, text) = block.split_once('\n').unwrap();
        let (first, code) = text.split_once('\n').unwrap();
        match (kind, first.trim_start_matches("// ").split_once(", in main")) {
            ("sh", _) => {}
            ("text", _) => wait_until(text, || shows(&terminal, text)),
            ("rust", Some((path, _))) => {
                project.write(
                    path,
                    filled_in(starter.get_or_insert_with(|| project.read(path)), code),
                );
            }
            ("rust", None) => drop(project.write(&first[3..], code)),
            _ => panic!("a block that is no file or screen:\n{block}"),
        }
    }
    let submitted = project.read("copied");
    assert!(submitted.contains("i64::MIN") && !submitted.contains("gcd"), "{submitted}");
}

/// What `judge init contests` makes, with stand-ins for the clipboard.
fn workspace() -> Project {
    let project = Project::empty();
    project.judge(&["init", "contests"]).exits(0);
    project.write("Cargo.toml", project.read("contests/Cargo.toml"));
    fs::remove_dir_all(project.path("contests")).unwrap();
    project.judge(&["init"]).exits(0);
    project.write("tools/page", STATEMENT).script("tools/wl-paste", "cat tools/page");
    project.script("tools/pbcopy", "cat > copied");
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
    starter.replace(&reading, code)
}

/// Whether the screen has these lines in this order. A `…` stands for the rest of a line.
fn shows(terminal: &Terminal, text: &str) -> bool {
    let mut rows = terminal.rows().into_iter();
    text.lines().filter(|line| !line.is_empty()).all(|line| match line.strip_suffix('…') {
        Some(start) => rows.any(|row| steady(&row).starts_with(&steady(start))),
        None => rows.any(|row| steady(&row) == steady(line)),
    })
}

/// A line without what depends on the machine: times, memory, and how far a search got.
fn steady(line: &str) -> String {
    let line = line.replace(", tight on a slow judge", "");
    let mut words = Vec::new();
    for word in line.split_whitespace() {
        if ["ms", "s", "KiB", "MiB", "agree"].contains(&word.trim_end_matches([';', ')', ','])) {
            words.pop();
        } else {
            words.push(word);
        }
    }
    words.join(" ")
}
