//! Which saves `judge watch` notices, and what they stop. Its output is a file here.

use std::fs::{self, File};
use std::process::{Child, Command};

use crate::fixture::{Project, printing, wait_until};

struct Watching<'a> {
    project: &'a Project,
    judge: Child,
    seen: usize,
}

impl<'a> Watching<'a> {
    fn start(project: &'a Project) -> Self {
        Self::run(project, project.command(&["watch"]))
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
            let rows: Vec<String> = text.lines().filter_map(brief).collect();
            let is_shown = rows[self.seen..].join(" ").contains(expected);
            self.seen = if is_shown { rows.len() } else { self.seen };
            is_shown
        });
    }
}

/// Such as `1:AC`, if the line is the row of a case.
fn brief(line: &str) -> Option<String> {
    let mut words = line.split(' ').filter(|word| !word.is_empty());
    let verdict = words.next().filter(|verdict| line.starts_with(verdict))?;
    Some(format!("{}:{verdict}", words.next()?.strip_prefix("p/")?))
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
    project.write("build.rs", "fn main() { println!(\"cargo:rustc-env=WORD=other\") }");
    watching.shows("1:WA");
}

#[test]
fn so_does_one_to_the_manifest_of_a_librarys_library() {
    let project = Project::package();
    let manifest =
        |name: &str, rest: &str| format!("[package]\nname = '{name}'\nedition = '2021'\n{rest}");
    project.write("Cargo.toml", manifest("contest", "[dependencies]\na.path = 'a'"));
    project
        .write("a/Cargo.toml", manifest("a", "[dependencies]\nb.path = '../b'"))
        .write("a/src/lib.rs", "pub use b::X;");
    project.write("b/Cargo.toml", manifest("b", "[features]\nx = []"));
    project.write("b/src/lib.rs", "pub const X: bool = cfg!(feature = \"x\");");
    let mut watching =
        Watching::start(project.write("src/bin/p.rs", printing("a::X")).case("p/1", "", "false"));
    watching.shows("1:AC");
    project.write("b/Cargo.toml", manifest("b", "[features]\nx = []\ndefault = ['x']"));
    watching.shows("1:WA");
}

#[test]
fn a_save_during_a_run_stops_it_and_starts_the_next() {
    let project = Project::package();
    let waits = "fn main() {
        std::fs::write(\"started\", \"\").unwrap();
        std::thread::sleep(std::time::Duration::from_secs(30));
        std::fs::write(\"waited\", \"\").unwrap();
    }";
    project.write("src/bin/p.rs", waits).case("p/1", "", "1").settings("time-limit = 600");
    let mut watching = Watching::start(&project);
    wait_until("the run starts", || project.path("started").exists());
    project.write("src/bin/p.rs", "fn main() { println!(\"1\") }");
    watching.shows("1:AC");
    assert!(!project.path("waited").exists());
}

#[cfg(unix)]
#[test]
fn a_save_during_a_build_stops_the_compiler() {
    let project = Project::package();
    project.write("src/bin/p.rs", "// hang\nfn main() {}").case("p/1", "", "1");
    let hangs = r#"case "$*" in *p.rs*) grep -q hang src/bin/p.rs && touch started && sleep 30 && touch waited;; esac; exec "$@""#;
    let mut command = project.command(&["watch"]);
    command.env("RUSTC_WRAPPER", project.script("wrap", hangs));
    let mut watching = Watching::run(&project, command);
    wait_until("the build starts", || project.path("started").exists());
    project.write("src/bin/p.rs", printing("1"));
    watching.shows("1:AC");
    assert!(!project.path("waited").exists());
}

#[test]
fn a_file_that_only_a_failed_build_knows_of_is_followed() {
    let project = Project::package();
    let solution = format!("#[path = \"../../lib/m.rs\"] mod m; {}", printing("m::X"));
    let mut watching =
        Watching::start(project.write("src/bin/p.rs", solution).case("p/1", "", "1"));
    watching.shows("1:CE");
    // Each fault lies in a file that no earlier build has read, or could have.
    project.write("lib/m.rs", "#[path = \"n.rs\"] mod n; pub use n::X;").write("lib/n.rs", "(");
    wait_until("it is read", || project.read("rows").contains("unclosed delimiter"));
    project.write("lib/o.rs", "").write("lib/n.rs", "include!(\"o.rs\"); pub const X: u8 = Y;");
    wait_until("that is read", || project.read("rows").contains("cannot find value"));
    project.write("lib/o.rs", "const Y: u8 = include!(\"y.txt\");");
    wait_until("it is missed", || project.read("rows").contains("y.txt"));
    project.write("lib/y.txt", "1");
    watching.shows("1:AC");
}

#[test]
fn only_a_save_of_its_own_lets_a_run_of_watch_vouch_for_a_problem() {
    let project = Project::package();
    project.write("src/bin/q.rs", "include!(\"../part.rs\");").backdate("src/bin/q.rs", 99);
    project.write("src/bin/p.rs", printing("1")).case("p/1", "", "1").case("q/1", "", "1");
    let mut watching = Watching::start(&project);
    watching.shows("1:AC");
    project.write("src/part.rs", printing("1"));
    watching.shows("1:AC");
    project.judge(&["bundle"]).exits(2).says("name the problem in full");
    project.write("src/bin/p.rs", printing("2 - 1"));
    watching.shows("1:AC");
    project.judge(&["bundle"]).exits(0).says("p bundled");
}

#[test]
fn a_command_says_when_it_waits_for_the_build_of_another() {
    let project = Project::package();
    project.write("src/bin/p.rs", printing("1")).case("p/1", "", "1");
    let lock = project.write("target/judge/.build/lock", "").path("target/judge/.build/lock");
    let lock = File::open(lock).unwrap();
    lock.lock().unwrap();
    let mut waiting = Watching::run(&project, project.command(&["test"]));
    wait_until("it says so", || project.read("notes").contains("waiting for another `judge`"));
    lock.unlock().unwrap();
    waiting.shows("1:AC");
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
