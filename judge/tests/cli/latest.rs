//! What `@` means, and that a command says so.

use std::fs::File;
use std::time::{Duration, SystemTime};

use serde_json::json;

use crate::fixture::{Project, actor};
use crate::listen::receive;

/// Three problems, of which `q` was saved last.
fn working_on_q() -> Project {
    let project = Project::empty();
    for (name, age) in [("p", 300), ("q", 100), ("r", 200)] {
        let source = format!("src/bin/{name}.rs");
        project
            .case(&format!("{name}/1"), "", "")
            .write(&source, "fn main(){}")
            .backdate(&source, age);
    }
    project
}

/// The line on stderr that names the choice.
fn chosen(project: &Project) -> String {
    let ran = project.judge(&["run", "--command", &actor("echo")]);
    ran.exits(0).stderr.lines().next().unwrap().to_owned()
}

/// Rewrites these solutions at one moment, this many seconds ago.
fn rewrite(project: &Project, names: &[&str], text: &str, age: u64) {
    let moment = SystemTime::now() - Duration::from_secs(age);
    for name in names {
        let source = format!("src/bin/{name}.rs");
        set_date(project.write(&source, text), &source, moment);
    }
}

fn set_date(project: &Project, path: &str, date: SystemTime) {
    File::options().write(true).open(project.path(path)).unwrap().set_modified(date).unwrap();
}

#[test]
fn a_formatter_and_a_date_in_the_future_choose_nothing() {
    let project = working_on_q();
    set_date(&project, "src/bin/p.rs", SystemTime::now() + Duration::from_secs(3600));
    assert_eq!(chosen(&project), "`@` is q");
    rewrite(&project, &["p", "q", "r"], "fn main() {}\n", 50);
    assert_eq!(chosen(&project), "`@` is q");
    project.judge(&["bundle"]).exits(0).says("q bundled: ");
    rewrite(&project, &["r"], "fn main() {}\n", 10);
    assert_eq!(chosen(&project), "`@` is r");
}

#[test]
fn after_a_checkout_bundle_refuses_until_the_next_save() {
    let project = working_on_q();
    assert_eq!(chosen(&project), "`@` is q");
    rewrite(&project, &["p", "r"], "fn main() { let _other = 1; }", 50);
    for words in [&["bundle"][..], &["bundle", "@"]] {
        assert_eq!(project.judge(words).exits(2).says("p, r, q").stdout, "");
    }
    assert_eq!(chosen(&project), "`@` is p, the newest of several candidates");
    rewrite(&project, &["r"], "fn main(", 10);
    assert!(project.judge(&["bundle"]).exits(1).stderr.ends_with("`@` is r\n"));
}

#[test]
fn a_module_or_a_solution_without_cases_chooses_but_a_shared_module_does_not() {
    let project = working_on_q();
    project.write("src/bin/new/main.rs", "mod own; #[path = \"../../shared.rs\"] mod shared;");
    project
        .backdate("src/bin/new/main.rs", 400)
        .write("src/bin/new/own.rs", "")
        .backdate("src/bin/new/own.rs", 50);
    project.write("src/bin/p.rs", "include!(\"../shared.rs\");").backdate("src/bin/p.rs", 300);
    project.write("src/shared.rs", "");
    assert_eq!(chosen(&project), "`@` is new");
    assert!(project.judge(&["bundle"]).exits(2).stderr.ends_with("`@` is new\n"));
}

#[test]
fn a_contest_that_arrives_starts_at_its_first_problem() {
    let project = Project::empty();
    let message = |task: &str, batch: &str| {
        let url = format!("https://atcoder.jp/contests/abc1/tasks/{task}");
        json!({"url": url, "tests": [], "batch": {"id": batch, "size": 3}})
    };
    project.case("p/1", "", "");
    receive(&project, &["abc1_b", "abc1_a", "abc1_c"].map(|task| message(task, "one"))).exits(0);
    assert_eq!(chosen(&project), "`@` is abc1_a");
    receive(&project, &[message("abc1_c", "another")]).exits(0);
    assert_eq!(chosen(&project), "`@` is abc1_c");
    project.judge(&["new", "x", "y", "z"]).exits(0);
    assert_eq!(chosen(&project), "`@` is x");
}

#[test]
fn stress_ends_with_the_problem_that_it_chose() {
    let project = working_on_q();
    project.case("q/1", "1\n", "1\n");
    let stress = |words: &[&str]| {
        project.judge(&[&["stress", "--runs", "2", "--command", &actor("echo")], words].concat())
    };
    assert!(stress(&[]).stdout.ends_with("\n`@` is q\n"));
    stress(&["q"]).omits("`@`");
}
