//! `judge init`, and `cargo test` in what it makes.

use std::env;
use std::path::Path;

use crate::fixture::{Project, Ran};

const PACKAGE: &str = "[package]\nname = \"mine\"\nversion = \"0.1.0\"\nedition = \"2021\"\n";

/// Cargo, on a machine where `judge` is installed.
fn cargo(project: &Project, args: &[&str]) -> Ran {
    let installed = Path::new(env!("CARGO_BIN_EXE_judge")).parent().unwrap().to_owned();
    let path = env::var_os("PATH").unwrap();
    let path = env::join_paths([installed].into_iter().chain(env::split_paths(&path))).unwrap();
    let mut cargo = project.program(env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.args(args).env("PATH", path);
    Ran::of(cargo, "")
}

fn assert_cargo_accepts(project: &Project, manifest: &str) {
    cargo(project, &["metadata", "--format-version=1", "--manifest-path", manifest]).exits(0);
}

#[test]
fn cargo_test_runs_one_test_a_case_through_the_installed_judge() {
    let project = Project::empty();
    project.judge(&["init"]).exits(0).says("judge new");
    assert_cargo_accepts(&project, "Cargo.toml");
    project.judge(&["new", "p"]).exits(0);
    project.case("p/right", "1\n", "1\n").case("p/wrong", "1\n", "2\n");
    cargo(&project, &["test", "--test=cases", "--", "--list"]).exits(0).says("p::wrong: test");
    cargo(&project, &["test", "--test=cases", "right"]).exits(0).says("1 passed; 0 failed");
    let ran = cargo(&project, &["test", "--test=cases"]);
    assert_ne!(ran.says("1 passed; 1 failed").code, Some(0));

    let built = cargo(&project, &["test", "--test=cases", "--no-run", "--message-format=json"]);
    let test = built.json().into_iter().find(|line| line["target"]["name"] == "cases").unwrap();
    let mut alone = project.program(test["executable"].as_str().unwrap());
    alone.env("PATH", "");
    Ran::of(alone, "").exits(2).says("cannot run `judge`");
}

#[test]
fn an_existing_package_keeps_its_text_and_a_second_init_changes_nothing() {
    let project = Project::empty();
    let manifest =
        format!("\u{feff}# mine\n{PACKAGE}\n[dependencies] # none").replace('\n', "\r\n");
    project.write("Cargo.toml", &manifest).write(".gitattributes", "* text=auto");
    project.write(".gitignore", "target/\n");
    for news in ["extended", "nothing is missing"] {
        project.judge(&["init"]).exits(0).says(news);
        let added = "\r\n\r\n[[test]]\r\nname = \"cases\"\r\nharness = false\r\n";
        assert_eq!(project.read("Cargo.toml"), format!("{manifest}{added}"));
        let attributes = project.read(".gitattributes");
        assert!(attributes.starts_with("* text=auto\n"));
        assert_eq!(attributes.matches("\ntestdata/** -text\n").count(), 1);
        assert_eq!(project.read(".gitignore"), "target/\n");
        assert_eq!(project.list("testdata"), [".gitkeep"]);
    }
    assert_cargo_accepts(&project, "Cargo.toml");
}

#[test]
fn any_folder_name_serves_inside_another_workspace_as_a_member_or_not() {
    let project = Project::empty();
    project.write("Cargo.toml", "[workspace]\nresolver = \"2\"\nmembers = [\"crates/*\"]\n");
    for folder in ["2026 대회!", "대회", "crates/contest"] {
        project.judge(&["init", folder]).exits(0);
        assert_cargo_accepts(&project, &format!("{folder}/Cargo.toml"));
    }
    assert_cargo_accepts(&project, "Cargo.toml");
}

#[test]
fn what_is_in_the_way_is_named_and_nothing_is_written() {
    for (file, text, cause) in [
        ("Cargo.toml", "[workspace]\n".to_owned(), "has no [package]"),
        ("Cargo.toml", "[package".to_owned(), "Cargo.toml"),
        ("Cargo.toml", format!("test = []\n{PACKAGE}"), "inline"),
        ("Cargo.toml", format!("{PACKAGE}[[test]]\nname = \"cases\"\n"), "rename it"),
        ("tests/cases.rs", "#[test] fn mine() {}".to_owned(), "rename it"),
    ] {
        let project = Project::empty();
        project.write(file, &text).judge(&["init"]).exits(2).says(cause);
        assert_eq!((project.read(file), project.list("").len()), (text, 1));
    }
}

#[test]
#[ignore = "needs nextest"]
fn nextests_shards_together_run_every_case_once() {
    let project = Project::empty();
    project.judge(&["init"]).exits(0);
    let logs = "fn main() {
        let case = std::io::read_to_string(std::io::stdin()).unwrap();
        let mut log = std::fs::File::options().create(true).append(true).open(\"log\").unwrap();
        std::io::Write::write_all(&mut log, case.as_bytes()).unwrap();
    }";
    project.write("src/bin/p.rs", logs);
    for case in 0..20 {
        project.case(&format!("p/{case}"), format!("{case}\n"), "");
    }
    let mut totals = Vec::new();
    for shard in ["hash:1/3", "hash:2/3", "hash:3/3"] {
        cargo(&project, &["nextest", "run", "--test=cases", "--partition", shard]).exits(0);
        totals.push(project.read("log").lines().count());
    }
    let mut ran =
        Vec::from_iter(project.read("log").lines().map(|case| case.parse::<u8>().unwrap()));
    ran.sort_unstable();
    assert_eq!(ran, Vec::from_iter(0..20));
    assert!(totals[0] < totals[1] && totals[1] < totals[2], "{totals:?}");
}
