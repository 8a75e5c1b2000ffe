//! The contest loop: `run`, short names, debugging, and settings without a detour.

use crate::fixture::{ECHO, Project, Ran, actor, printing};

/// Two contests, in which the solution of `abc400_b` was saved last.
fn contests() -> Project {
    let project = Project::empty();
    for (age, name) in (1..).zip(["abc400_b", "abc400_a", "abc400_c", "cf1520c", "cf1520f2"]) {
        let source = format!("src/bin/{name}.rs");
        project
            .case(&format!("{name}/1"), "1", "1")
            .write(&source, "")
            .backdate(&source, 100 * age);
    }
    project
}

fn judged(project: &Project, words: &[&str]) -> String {
    let rows = project.act("echo", &[words, &["--json"]].concat()).json();
    Vec::from_iter(rows.iter().map(|row| row["problem"].as_str().unwrap())).join(" ")
}

#[test]
fn a_problem_may_be_named_by_at_a_glob_or_a_letter_and_an_exact_name_wins() {
    let project = contests();
    assert_eq!(judged(&project, &["@"]), "abc400_b");
    assert_eq!(judged(&project, &["C", "a"]), "abc400_c abc400_a");
    assert_eq!(judged(&project, &["cf*"]), "cf1520c cf1520f2");
    project.act("echo", &["d"]).exits(2).says("nor `abc400_d`");
    project.judge(&["run", "abc400_*"]).exits(2).says("name one problem");
    project.write("src/bin/cf1520f2.rs", "");
    assert_eq!(judged(&project, &["c"]), "cf1520c");
    assert_eq!(judged(project.case("c/1", "1", "1"), &["c"]), "c");
}

#[test]
fn add_takes_a_letter_or_nothing_but_to_new_a_letter_is_a_name() {
    let project = contests();
    Ran::of(project.command(&["add", "c"]), "2").says("saved    testdata/abc400_c/custom-1.in");
    let at = Ran::of(project.command(&["add", "@"]), "3");
    let input = at.stdout.lines().next().unwrap().replace("saved", "kept ");
    Ran::of(project.command(&["add"]), "3").says(&input);
    project.judge(&["new", "c", "d"]).exits(0).says("src/bin/c.rs").says("src/bin/d.rs");
    project.judge(&["new", "e", "bad name"]).exits(2);
    assert!(!project.path("src/bin/e.rs").exists());
}

#[test]
fn a_solution_of_src_bin_on_every_problem_gets_a_warning() {
    let project = Project::with_case("1", "1");
    project.case("q/1", "1", "1").write("src/bin/p.rs", ECHO);
    project.judge(&["test", "-s", "src/bin/p.rs"]).gives("AC AC").says("on every problem");
    project.judge(&["test", "q", "-s", "src/bin/p.rs"]).gives("AC").omits("warning");
}

#[test]
fn run_passes_the_streams_through_saves_nothing_and_ends_with_the_usage() {
    let project = Project::package();
    project.write("src/bin/p.rs", ECHO).case("p/1", "\u{feff}case\r\n", "other");
    let ran = Ran::of(project.command(&["run", "-v"]), "typed\n");
    assert_eq!(ran.exits(0).stdout, "typed\n");
    let lines = Vec::from_iter(ran.stderr.lines());
    // Under Wine, the memory of a short run may read as 0 B.
    let unit = if cfg!(windows) { "B" } else { "iB" };
    assert!(project.path(lines[0]).is_file() && lines[2].ends_with(unit), "{lines:?}");
    assert_eq!(lines[1], "`@` is p");
    assert_eq!(project.judge(&["run", "--case", "1"]).exits(0).stdout, "case\n");
    assert_eq!(project.list("testdata/p"), ["1.in", "1.out"]);
    project.judge(&["run", "--case", "2"]).exits(2).says("there is no case `2`");
    project.write("src/bin/p.rs", "fn main(").judge(&["run"]).exits(1).says("unclosed delimiter");
}

#[test]
fn run_waits_as_long_as_it_takes_but_keeps_the_memory_limit() {
    let project = Project::with_case("", "");
    project.settings("time-limit = '1ms'\nmemory-limit = '64MB'");
    let run = |part| project.judge(&["run", "--command", &actor(part)]);
    run("nap 1200").exits(0);
    run("touch 100").exits(1).says("over the memory limit");
    run("exit 3").exits(1).says("exit status 3");
}

#[test]
fn a_panic_inside_std_or_a_library_shows_the_users_own_lines() {
    let project = Project::package();
    project
        .write("src/lib.rs", "pub fn half(n: usize) -> Vec<u8> {\n    Vec::with_capacity(n)\n}\n");
    let solution =
        "fn main() {\n    let v = contest::half(usize::MAX);\n    println!(\"{v:?}\");\n}\n";
    project.write("src/bin/p.rs", solution).case("p/1", "", "");
    for command in [&["test"][..], &["run", "--case", "1"]] {
        let ran = project.judge(command);
        ran.exits(1).says("capacity overflow").says("src/lib.rs:2").says("src/bin/p.rs:2");
        ran.says("| let v = contest::half(usize::MAX);");
    }
}

#[test]
fn debug_turns_on_debug_assertions() {
    let project = Project::package();
    project.write("src/bin/p.rs", printing("cfg!(debug_assertions)")).case("p/1", "", "false");
    project.judge_with("RUSTFLAGS", "", &["test", "--debug"]).gives("WA").says("--case 1 --debug");
}

#[test]
fn a_solution_that_tests_its_judges_cfg_gets_a_hint_when_it_fails() {
    let project = Project::package();
    project.write("src/bin/p.rs", printing("cfg!(ONLINE_JUDGE)")).case("p/1", "", "true");
    project.judge(&["test"]).gives("WA").omits("`bundle` sets");
    project.settings("judge = 'codeforces'").judge(&["test"]).gives("WA").says("`bundle` sets");
}

#[test]
fn defaults_fill_what_a_problem_leaves_out_and_a_lax_one_is_named() {
    let project = Project::with_case("yes\n1", "YES 1");
    project.write("problems/defaults.toml", "check = 'tokens'\nignore-case = true\ntime-limit = 9");
    let named = "compared with check = \"tokens\", ignore-case = true, from problems/defaults.toml";
    project.act("echo", &[]).gives("AC").says(named);
    project.act("echo", &["--json"]).exits(0).says(named);
    project
        .settings("check = 'tokens'\nignore-case = false")
        .act("echo", &[])
        .gives("WA")
        .omits("defaults.toml");
    project
        .write("problems/defaults.toml", "chek = 1")
        .act("echo", &[])
        .gives("ERR")
        .says("defaults.toml: unknown key");
}

#[test]
fn save_writes_the_flags_into_the_settings_and_keeps_their_comments() {
    let project = Project::with_case("0.5000001", "0.5");
    project.settings("# From the statement\r\ntime-limit = 2 # tight\r\n");
    project.act("echo", &[]).gives("ERR").says("--save");
    project.act("echo", &["--tolerance", "1e-6", "--time-limit", "3", "--save"]).gives("AC");
    let saved = project.read("problems/p/problem.toml");
    assert!(
        saved.starts_with("# From the statement\r\ntime-limit = \"3s\" # tight\r\n"),
        "{saved}"
    );
    project.act("echo", &[]).gives("AC");
    project.act("echo", &["--save"]).exits(2).says("needs a flag");
    project
        .case("q/1", "", "")
        .act("echo", &["--ignore-case", "--save"])
        .exits(2)
        .says("needs a PROBLEM");
}

#[test]
fn init_for_a_judge_sets_its_edition_and_makes_it_the_default() {
    let project = Project::empty();
    project.judge(&["init", "--for", "codefroces"]).exits(2).says("did you mean `codeforces`");
    assert_eq!(project.list(""), [""; 0]);
    project.judge(&["init", "--for", "library-checker"]).exits(0);
    assert!(project.read("Cargo.toml").contains("edition = \"2024\""));
    assert_eq!(project.read("problems/defaults.toml"), "judge = \"library-checker\"\n");
}

#[test]
#[ignore = "builds crates from the registry"]
fn init_for_atcoder_builds_its_crates_and_its_template_passes_and_bundles() {
    let project = Project::empty();
    project.judge(&["init", "--for", "atcoder"]).exits(0).says("proconio");
    let built = project.list("target/judge/.build/cargo/judge-checked/deps");
    assert!(built.iter().any(|name| name.starts_with("libproconio-")));
    project.judge(&["new", "p"]).exits(0);
    project.case("p/1", "7\n", "7\n").judge(&["bundle"]).exits(0).says("edition 2024");
    project
        .case("p/1", "x\n", "")
        .judge(&["test"])
        .gives("RE")
        .says("src/bin/p.rs:")
        .says("| input! {");
}

#[cfg(unix)]
#[test]
#[ignore = "needs bash"]
fn bash_completes_the_names_of_problems() {
    let folder = std::path::Path::new(env!("CARGO_BIN_EXE_judge")).parent().unwrap();
    let script = r#"PATH=$0:$PATH; source <(judge completions bash)
        COMP_WORDS=(judge run cf) COMP_CWORD=2; _clap_complete_judge judge cf run; echo "${COMPREPLY[@]}""#;
    let project = contests();
    let mut bash = project.program("bash");
    bash.args(["-c", script]).arg(folder);
    assert_eq!(Ran::of(bash, "").stdout, "cf1520c cf1520f2\n");
}
