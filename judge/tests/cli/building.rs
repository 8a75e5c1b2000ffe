//! Building solutions and helpers, and never running a stale one.

use std::fs;

use crate::fixture::{Project, Ran, printing};

#[test]
fn a_solution_that_does_not_compile_is_ce_once_and_stops_no_other() {
    let project = Project::package();
    project.case("a/1", "", "1").case("a/2", "", "1").case("b/1", "", "1").case("c/1", "", "1");
    project.write("src/bin/a.rs", printing("1")).write("src/bin/b/main.rs", printing("1"));
    project.judge(&["test"]).gives("AC AC AC ERR").says("there is no solution src/bin/c.rs");

    let ran = project.write("src/bin/a.rs", printing("oops")).judge(&["test", "a", "b"]);
    assert_eq!(ran.gives("CE CE AC").stdout.matches("cannot find value `oops`").count(), 1);
    let rows = project.judge(&["test", "a", "--json"]).json();
    assert!(rows.iter().all(|row| row["verdict"] == "CE") && rows.len() == 2);
}

#[test]
fn with_nothing_built_yet_a_broken_solution_shows_its_error_and_stops_no_other() {
    let project = Project::package();
    project.write("src/bin/a.rs", printing("1")).write("src/bin/b.rs", "fn main() { let x = ");
    project.case("a/1", "", "1").case("b/1", "", "1");
    project.judge(&["test"]).gives("AC CE").says("unclosed delimiter");
}

#[test]
fn overflow_checks_are_on_unless_turned_off_and_debug_assertions_are_off() {
    let project = Project::package();
    let sum = "(std::hint::black_box(255u8) + 1).to_string() + &cfg!(debug_assertions).to_string()";
    project.write("src/bin/p.rs", printing(sum)).case("p/1", "", "0false");
    project.judge(&["test"]).gives("ERR").says("attempt to add with overflow");
    let mut unhurried = project.settings("overflow-checks = false").command(&["test"]);
    unhurried.env_remove("RUSTFLAGS");
    Ran::of(unhurried, "").gives("AC");
}

#[test]
fn an_older_file_moved_over_the_solution_is_rebuilt() {
    let project = Project::package();
    project.write("src/bin/p.rs", printing("1")).case("p/1", "", "1");
    for flags in [&["test"][..], &["test", "--solution", "src/bin/p.rs"]] {
        project.write("src/bin/p.rs", printing("1")).judge(flags).gives("AC");
        project.write("src/bin/p.rs", printing("2")).backdate("src/bin/p.rs", 3600);
        project.judge(flags).gives("WA");
    }
}

#[test]
fn a_single_file_may_use_the_packages_library_and_dependencies() {
    let project = Project::package();
    let dependencies = "[dependencies]\nmaths = { workspace = true }\n\
        [workspace.dependencies]\nmaths = { path = \"maths\" }\n";
    project.write("Cargo.toml", project.read("Cargo.toml") + dependencies);
    project.write("maths/Cargo.toml", "[package]\nname = \"maths\"\nedition = \"2021\"\n");
    project
        .write("maths/src/lib.rs", "pub const A: u8 = 6;")
        .write("src/lib.rs", "pub const B: u8 = 7;");
    project.write("other.rs", printing("maths::A * contest::B")).case("p/1", "", "42");
    project.judge(&["test", "--solution", "other.rs"]).gives("AC");
    project.write("src/lib.rs", "pub const B: u8 = 8;");
    project.judge(&["test", "--solution", "other.rs"]).gives("WA");
}

#[test]
fn a_single_file_needs_no_package() {
    let project = Project::with_case("", "1");
    project.write("one.rs", printing("1")).judge(&["test", "--solution", "one.rs"]).gives("AC");
    project.judge(&["test", "--solution", "none.rs"]).gives("ERR").says("cannot read none.rs");
}

#[test]
fn a_broken_manifest_is_not_the_solutions_fault() {
    let project = Project::package();
    project.write("src/bin/p.rs", printing("1")).write("src/bin/deps.rs", "").case("p/1", "", "1");
    project.judge(&["test"]).gives("ERR").says("cargo failed");
}

#[test]
fn an_older_library_is_rebuilt_even_if_another_problem_built_the_newer() {
    let project = Project::package();
    for name in ["a", "b"] {
        project.write(&format!("src/bin/{name}.rs"), printing("contest::N"));
        project.case(&format!("{name}/1"), "", "2");
    }
    project.write("src/lib.rs", "pub const N: u8 = 1;").judge(&["test", "a"]).gives("WA");
    fs::rename(project.path("src/lib.rs"), project.path("lib.bak")).unwrap();
    project.write("src/lib.rs", "pub const N: u8 = 2;").judge(&["test", "b"]).gives("AC");
    fs::rename(project.path("lib.bak"), project.path("src/lib.rs")).unwrap();
    project.judge(&["test", "a"]).gives("WA");
}

#[test]
fn workspaces_that_share_a_target_folder_each_get_their_own_solution() {
    let projects = [Project::package(), Project::package()];
    for (project, output) in projects.iter().zip(["1", "2"]) {
        project.write("src/bin/p.rs", printing(output)).case("p/1", "", "1");
    }
    for (project, verdict) in projects.iter().zip(["AC", "WA"]).cycle().take(3) {
        let mut command = project.command(&["test"]);
        command.env("CARGO_TARGET_DIR", projects[0].path("shared"));
        Ran::of(command, "").gives(verdict);
    }
}

#[test]
fn the_build_is_optimised() {
    let project = Project::package();
    project.write("build.rs", "fn main() { println!(\"cargo:rustc-env=LEVEL={}\", std::env::var(\"OPT_LEVEL\").unwrap()) }");
    project.write("src/bin/p.rs", printing("env!(\"LEVEL\")")).case("p/1", "", "3");
    project.judge(&["test"]).gives("AC");
}

#[test]
fn a_single_file_builds_as_in_src_bin_even_in_a_member_of_an_outer_workspace() {
    let project = Project::empty();
    let outer = "[workspace]\nmembers = ['w', 'lib']\nresolver = '2'\n\
        package.edition = '2024'\ndependencies.mine.path = 'lib'\n";
    let member = "[package]\nname = 'w'\nedition.workspace = true\n\
        [dependencies]\nmine.workspace = true\n[features]\ndefault = ['fast']\nfast = []\n";
    project.write("Cargo.toml", outer).write("w/Cargo.toml", member);
    project.write("lib/Cargo.toml", "[package]\nname = 'mine'\nedition = '2021'\n");
    // A chain of `let` needs edition 2024.
    let source = printing("if let Some(n) = mine::N && cfg!(feature = \"fast\") { n } else { 0 }");
    project.write("lib/src/lib.rs", "pub const N: Option<u8> = Some(1);");
    project.write("w/src/bin/p.rs", &source).write("w/other.rs", &source);
    project.write("w/testdata/p/1.in", "").write("w/testdata/p/1.out", "1");
    for flags in [&["test"][..], &["test", "p", "--solution", "other.rs"]] {
        let mut command = project.command(flags);
        command.current_dir(project.path("w"));
        Ran::of(command, "").gives("AC");
    }
}

#[cfg(unix)]
#[test]
fn a_failure_of_the_machine_is_no_compile_error() {
    let project = Project::package();
    project.write("src/bin/p.rs", printing("1")).case("p/1", "", "1");
    let linker =
        project.script("ld", "echo 'ld: final link failed: No space left on device' >&2; exit 1");
    let flags = format!("-Clinker={}", linker.display());
    project
        .judge_with("CARGO_ENCODED_RUSTFLAGS", flags, &["test"])
        .gives("ERR")
        .says("No space left");
}

#[test]
#[ignore = "needs c++"]
fn cpp_may_be_modern_or_old_and_takes_the_users_flags() {
    let project = Project::with_case("", "1");
    let program =
        |top: &str| format!("#include <cstdio>\n{top}\nint main() {{ printf(\"%d\", N); }}");
    project.write("s.cpp", program("consteval int one() { return 1; }\nint N = one();"));
    project.judge(&["test", "-s", "s.cpp"]).gives("AC");
    project.judge_with("CXX", "c++ -std=c++20", &["test", "-s", "s.cpp"]).gives("AC");
    project
        .write("s.cpp", program("int concept = 1, N = concept;"))
        .judge(&["test", "-s", "s.cpp"])
        .gives("AC");
    project.write("s.cpp", program("")).judge(&["test", "-s", "s.cpp"]).gives("CE");
    project.judge_with("CXXFLAGS", "-DN=1", &["test", "-s", "s.cpp"]).gives("AC");
    project.judge_with("CXXFLAGS", "-DN=2", &["test", "-s", "s.cpp"]).gives("WA");
}

#[test]
fn a_library_that_does_not_compile_fails_only_what_uses_it() {
    let project = Project::package();
    let manifest = project.read("Cargo.toml") + "[dependencies]\nalgo-kit = { path = 'kit' }";
    project.write("Cargo.toml", manifest).write("kit/Cargo.toml", "[package]\nname = 'algo-kit'");
    let [whole, broken] = ["pub fn one() -> u8 { 1 }", "pub fn one() -> u8 { \"half written\" }"];
    for (name, value) in
        [("a", "1"), ("b", "contest::one()"), ("c", "algo_kit::one()"), ("d", "own_mistake")]
    {
        project
            .case(&format!("{name}/1"), "", "1")
            .write(&format!("src/bin/{name}.rs"), printing(value));
    }
    project.write("src/lib.rs", broken).write("kit/src/lib.rs", whole);
    project.judge(&["test"]).gives("AC CE AC CE").says("half written").says("own_mistake");
    project.judge(&["test", "a"]).gives("AC");
    project.write("other.rs", printing("1")).judge(&["test", "a", "-s", "other.rs"]).gives("AC");
    project.write("src/lib.rs", whole).write("kit/src/lib.rs", broken);
    project.judge(&["test", "a", "c"]).gives("AC CE").says("half written");
}
