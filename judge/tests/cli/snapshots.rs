//! Whole reports, word for word. After a change of wording, run with `SNAPSHOTS=overwrite` and read
//! the diff of `tests/snapshots/`.

use snapbox::{Assert, Data};

use crate::fixture::{Project, Ran, actor, reading_n, shipped};

/// Runs `judge` with `./actor` in the project, so that no report holds a path of this machine.
fn run(project: &Project, arguments: &[&str]) -> Ran {
    let actor = actor("");
    let copy = project.path("actor");
    if !copy.exists() {
        let mut cp = project.program("cp");
        cp.arg(actor.trim().trim_matches('\'')).arg(copy);
        Ran::of(cp, "").exits(0);
    }
    project.judge(arguments)
}

fn act(project: &Project, part: &str, flags: &[&str]) -> Ran {
    run(project, &[&["test", "--command", &format!("./actor {part}")], flags].concat())
}

/// Replaces measured times and sizes, and the padding before them, with `#`.
pub fn without_figures(line: &str) -> String {
    let is_measured = line.contains("passed") || line.starts_with("at worst");
    let is_row = line.starts_with(|c: char| c.is_ascii_uppercase()) && line.ends_with("iB");
    if !is_measured && !is_row {
        return line.to_owned();
    }
    let mut words: Vec<&str> = Vec::new();
    for word in line.split_whitespace() {
        if ["ms", "s", "KiB", "MiB"].contains(&word.trim_end_matches([';', ')', ','])) {
            words.pop();
            words.push(if word.ends_with(')') { "#)" } else { "#" });
        } else {
            words.push(word);
        }
    }
    words.join(" ")
}

#[track_caller]
fn check(name: &str, ran: &Ran) {
    let stdout: String = ran.stdout.lines().map(|line| without_figures(line) + "\n").collect();
    let report = format!("exit status {}\n{stdout}--- stderr\n{}", ran.code.unwrap(), ran.stderr);
    let path = shipped(&format!("judge/tests/snapshots/{name}.txt"));
    Assert::new().action_env("SNAPSHOTS").eq(report, Data::read_from(&path, None).raw());
}

#[test]
fn comparisons() {
    let project = Project::with_case("1\n2\n3\n", "1\n2\n3\n");
    check("pass", &act(&project, "echo", &[]));
    check("wrong-line", &act(project.case("p/1", "1\n5\n3\n", "1\n2\n3\n"), "echo", &[]));
    check("near-miss", &act(project.case("p/1", "0.3333334\n", "0.3333333\n"), "echo", &[]));
}

#[test]
fn crashes_and_limits() {
    let project = Project::with_case("3\n", "3\n");
    check("exit-status", &act(&project, "exit 3", &[]));
    check("time-limit", &act(&project, "spin", &["--time-limit", "50ms"]));
    check("memory-limit", &act(&project, "touch 100", &["--memory-limit", "32MB"]));
    check("stderr", &act(&project, "chatter 30", &[]));
}

#[test]
fn cases_that_cannot_be_judged() {
    let project = Project::with_case("1\n", "1\n");
    check("no-answer", &act(project.write("testdata/p/2.in", "2\n"), "echo", &[]));
    check("bad-settings", &act(project.settings("time_limit = 1"), "echo", &[]));
}

#[test]
fn helpers() {
    let project = Project::with_case("a\nb\n", "a\nc\n");
    project.helper("checker", include_str!("../programs/checker.rs"));
    check("checker", &act(&project, "echo", &[]));

    let project = Project::empty();
    project.helper("interactor", include_str!("../programs/interactor.rs"));
    check("dialogue", &act(project.write("testdata/p/1.in", "37\n"), "guess high", &[]));

    let project = Project::with_case("2\n", "4\n");
    project.write("problems/p/rejected/double.rs", reading_n("println!(\"{}\", n + n);"));
    check("verify", &run(&project, &["verify"]));
}

#[test]
fn new_and_import() {
    let project = Project::package();
    check("new", &project.judge(&["new", "p", "--reference", "--generator"]));
    project.write("more/1.in", "1\n").write("more/1.out", "1\n").write("more/2.in", "2\n");
    check("import", &project.judge(&["import", "p", "more"]));
}
