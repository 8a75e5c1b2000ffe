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

fn judge(project: &Project, problem: &str) {
    project.act("echo", &[problem]).gives("AC");
    // Files are dated in ticks, and the next save must not share one with the run.
    std::thread::sleep(Duration::from_millis(20));
}

#[track_caller]
fn asks_for_a_name(project: &Project, words: &[&str]) {
    let ran = project.judge(&[&["bundle", "--skip-tests"], words].concat());
    assert_eq!(ran.exits(2).says("name the problem in full").stdout, "");
}

#[test]
fn a_tool_that_rewrites_several_solutions_and_a_date_in_the_future_choose_nothing() {
    let project = working_on_q();
    set_date(&project, "src/bin/p.rs", SystemTime::now() + Duration::from_secs(3600));
    assert_eq!(chosen(&project), "`@` is q");
    judge(&project, "q");
    rewrite(&project, &["p", "r"], "fn main() {}\n", 50);
    assert_eq!(chosen(&project), "`@` is q");
    asks_for_a_name(&project, &[]);
    rewrite(&project, &["r"], "fn main() {}\n", 10);
    assert_eq!(chosen(&project), "`@` is r");
}

#[test]
fn bundle_takes_the_newest_save_only_if_that_was_also_judged_last() {
    let project = working_on_q();
    asks_for_a_name(&project, &[]);
    judge(&project, "r");
    asks_for_a_name(&project, &["@"]);
    judge(&project, "q");
    rewrite(&project, &["q"], "fn main() {}\n", 50);
    project.judge(&["bundle"]).exits(0).says("q bundled: ");
}

#[test]
fn a_source_that_may_be_another_solutions_makes_bundle_ask() {
    for (module, latest) in [("src/bin/p/parts/m.rs", "p"), ("src/parts_of_p.rs", "q")] {
        let project = working_on_q();
        judge(&project, "q");
        project.write(module, "");
        assert_eq!(chosen(&project), format!("`@` is {latest}"));
        asks_for_a_name(&project, &[]);
    }
}

#[test]
fn so_does_an_old_file_that_is_moved_over_another_solution() {
    let project = working_on_q();
    judge(project.write("old.rs", "").backdate("old.rs", 900), "q");
    std::fs::rename(project.path("old.rs"), project.path("src/bin/p.rs")).unwrap();
    asks_for_a_name(&project, &[]);
}

#[test]
fn bundle_takes_a_letter_only_in_the_contest_that_was_judged_last() {
    let project = Project::empty();
    for (name, age) in [("abc1_a", 300), ("abc1_b", 100), ("abc2_a", 200)] {
        let source = format!("src/bin/{name}.rs");
        project
            .case(&format!("{name}/1"), "", "")
            .write(&source, "fn main(){}")
            .backdate(&source, age);
    }
    judge(&project, "abc2_a");
    asks_for_a_name(&project, &["a"]);
    judge(&project, "abc1_b");
    project.judge(&["bundle", "a", "--skip-tests"]).exits(0).says("abc1_a bundled: ");
}

#[cfg(unix)]
#[test]
fn a_save_of_a_solution_that_two_problems_share_is_no_tools_work() {
    let project = working_on_q();
    std::os::unix::fs::symlink("r.rs", project.path("src/bin/s.rs")).unwrap();
    judge(project.case("s/1", "", ""), "q");
    rewrite(&project, &["r"], "fn main() {}\n", 50);
    assert_eq!(chosen(&project), "`@` is r");
    judge(&project, "s");
    assert_eq!(chosen(&project), "`@` is s");
}

#[test]
fn a_solution_needs_no_cases_to_be_chosen() {
    let project = working_on_q();
    project.write("src/bin/new/main.rs", "");
    assert_eq!(chosen(&project), "`@` is new");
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
