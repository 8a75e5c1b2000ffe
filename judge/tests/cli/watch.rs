//! `judge test --watch`, and `judge watch`.

use std::fs::{self, File};
use std::process::{Child, Command};

use serde_json::Value;

use crate::fixture::{Project, printing, wait_until};

struct Watching<'a> {
    project: &'a Project,
    judge: Child,
    seen: usize,
}

impl<'a> Watching<'a> {
    fn start(project: &'a Project) -> Self {
        Self::run(project, project.command(&["test", "p", "--watch", "--json", "--jobs", "1"]))
    }

    fn run(project: &'a Project, mut command: Command) -> Self {
        command.stdout(File::create(project.path("rows")).unwrap());
        command.stderr(File::create(project.path("notes")).unwrap());
        Self { project, judge: command.spawn().unwrap(), seen: 0 }
    }

    /// Waits until new rows, each written as `case:verdict`, end with these.
    #[track_caller]
    fn shows(&mut self, expected: &str) {
        wait_until(expected, || {
            let text = self.project.read("rows");
            let rows: Vec<Value> = text.lines().flat_map(serde_json::from_str).collect();
            let brief =
                |row: &Value| format!("{}:{}", row["case"], row["verdict"]).replace('"', "");
            let is_shown =
                Vec::from_iter(rows[self.seen..].iter().map(brief)).join(" ").contains(expected);
            self.seen = if is_shown { rows.len() } else { self.seen };
            is_shown
        });
    }
}

impl Drop for Watching<'_> {
    fn drop(&mut self) {
        self.judge.kill().unwrap();
        self.judge.wait().unwrap();
    }
}

#[test]
fn each_kind_of_change_reruns_with_earlier_failures_first() {
    let project = Project::package();
    let solution = |factor| format!("fn main() {{ println!(\"{{}}a\", contest::N * {factor}); }}");
    project.write("src/lib.rs", "pub const N: u8 = 1;").write("src/bin/p.rs", solution(1));
    project.case("p/1", "", "1a").case("p/2", "", "2a");
    let mut watching = Watching::start(&project);
    watching.shows("1:AC 2:WA");

    // Saved by renaming, as many editors do.
    project.write("src/bin/.p.rs.swp", solution(2));
    fs::rename(project.path("src/bin/.p.rs.swp"), project.path("src/bin/p.rs")).unwrap();
    watching.shows("2:AC 1:WA");
    project.write("src/lib.rs", "pub const N: u8 = 2;");
    watching.shows("1:WA 2:WA");
    project.write("testdata/p/1.out", "4A");
    project.settings("ignore-case = true");
    watching.shows("1:AC 2:WA");
    project.settings("ignore-case = maybe");
    watching.shows("2:ERR 1:ERR");
}

#[test]
fn a_change_to_cargos_settings_reruns() {
    let project = Project::package();
    project.write("src/bin/p.rs", printing("option_env!(\"WORD\").unwrap_or_default()"));
    let mut watching = Watching::start(project.case("p/1", "", "set"));
    watching.shows("1:WA");
    project.write(".cargo/config.toml", "env.WORD = 'set'");
    watching.shows("1:AC");
}

#[test]
fn a_save_during_a_run_stops_it_and_starts_the_next() {
    let project = Project::package();
    let waits = "fn main() {
        std::fs::write(\"started\", \"\").unwrap();
        std::thread::sleep(std::time::Duration::from_secs(30));
    }";
    project.write("src/bin/p.rs", waits).case("p/1", "", "1").settings("time-limit = 600");
    let mut watching = Watching::start(&project);
    wait_until("the run starts", || project.path("started").exists());
    project.write("src/bin/p.rs", "fn main() { println!(\"1\") }");
    watching.shows("1:AC");
}

#[cfg(unix)]
#[test]
fn a_save_during_a_build_stops_the_compiler() {
    let project = Project::package();
    project.write("src/bin/p.rs", "// hang\nfn main() {}").case("p/1", "", "1");
    let hangs = r#"case "$*" in *p.rs*) grep -q hang src/bin/p.rs && touch started && sleep 30 && touch waited;; esac; exec "$@""#;
    let mut command = project.command(&["test", "--watch", "--json"]);
    command.env("RUSTC_WRAPPER", project.script("wrap", hangs));
    let mut watching = Watching::run(&project, command);
    wait_until("the build starts", || project.path("started").exists());
    project.write("src/bin/p.rs", printing("1"));
    watching.shows("1:AC");
    assert!(!project.path("waited").exists());
}

#[test]
fn watch_waits_for_a_problem_and_then_follows_the_solution_saved_last() {
    let project = Project::package();
    let _watching = Watching::run(&project, project.command(&["watch"]));
    wait_until("it says that there is nothing yet", || project.read("notes").contains("watching"));
    for name in ["a", "b"] {
        project
            .case(&format!("{name}/1"), "", "1")
            .write(&format!("src/bin/{name}.rs"), printing("1"));
        wait_until(name, || project.read("rows").contains(&format!("AC   {name}/1")));
    }
    project.write("src/bin/a.rs", printing("2"));
    wait_until("it returns to a", || project.read("rows").contains("WA   a/1"));
}

#[test]
fn a_save_through_another_name_of_the_file_is_judged() {
    let project = Project::package();
    project.write("src/bin/p.rs", printing("1")).case("p/1", "", "1");
    fs::hard_link(project.path("src/bin/p.rs"), project.path("elsewhere.rs")).unwrap();
    let mut watching = Watching::start(&project);
    watching.shows("1:AC");
    project.write("elsewhere.rs", printing("2"));
    watching.shows("1:WA");
}
