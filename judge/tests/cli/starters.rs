//! The code that reads the input, in a new solution and from `judge spec --reader`.

use serde_json::json;

use crate::fixture::{Project, Ran};

/// Between them, every kind of statement that a draft leads to.
const SAMPLES: [&str; 5] = [
    "2\n3\n10 20 30\n1\n40\n",
    "4 5\n#.#..\n..#..\n....#\n##...\n11 12 13 14 15\n21 22 23 24 25\n31 32 33 34 35\n41 42 43 44 45\n",
    "4 5\n1 2 50\n2 3 60\n2 4 70\nADD 1.5\nPOP\nADD 2.5\nPOP\nADD 0.5\n",
    "4\n11 15 19\n12 16\n13\n",
    "3\n3 50 60 70\n1 80\n4 10 20 30 40\n",
];

/// Imports a message with one sample, and returns the solution that it starts.
fn start(project: &Project, name: &str, input: &str, output: &str, is_interactive: bool) -> String {
    let message =
        json!({ "interactive": is_interactive, "tests": [{ "input": input, "output": output }] });
    project
        .write("message.json", message.to_string())
        .judge(&["import", name, "message.json"])
        .exits(0);
    project.read(&format!("src/bin/{name}.rs"))
}

/// Checks that each starter is formatted, and reads its sample to the last token and no further.
fn assert_all_read(project: &Project, build: impl Fn() -> Ran, program: &str) {
    let mut modules = String::new();
    let mut calls = String::new();
    for (at, sample) in SAMPLES.iter().enumerate() {
        let source = start(project, &format!("p{at}"), sample, "1\n2\n", false);
        assert_eq!(source.matches("guessed").count(), 1, "{source}");
        modules += &format!("mod p{at} {{\n{}\n}}\n", source.replace("fn main", "pub fn main"));
        calls += &format!("\"{at}\" => drop(p{at}::main()),\n");
        #[cfg(unix)]
        {
            let mut rustfmt = project.program("rustfmt");
            rustfmt.args(["--check", "--edition=2021", &format!("src/bin/p{at}.rs")]);
            Ran::of(rustfmt, "").exits(0);
        }
    }
    let main = format!(
        "fn main() {{ match &*std::env::args().nth(1).unwrap() {{ {calls} _ => panic!() }} }}"
    );
    project.write("src/bin/all.rs", modules + &main);
    build().exits(0);
    for (at, sample) in SAMPLES.iter().enumerate() {
        let run = |input: &str| {
            let mut command = project.program(project.path(program));
            command.arg(at.to_string());
            Ran::of(command, input)
        };
        run(sample).exits(0);
        run(sample.trim_end().trim_end_matches(|c: char| !c.is_whitespace())).exits(101);
    }
}

fn rustc(project: &Project) -> Ran {
    let mut rustc = project.program("rustc");
    rustc.args(["--edition=2021", "-Awarnings", "src/bin/all.rs"]);
    Ran::of(rustc, "")
}

#[test]
fn our_starter_reads_each_sample_to_its_end() {
    let project = Project::package();
    assert_all_read(&project, || rustc(&project), "all");
}

#[test]
fn so_does_a_template_with_no_reader_of_its_own() {
    let project = Project::package();
    project.write("templates/solution.rs", "fn main() {\r\n    // judge: input\r\n}\r\n");
    assert_all_read(&project, || rustc(&project), "all");
}

#[test]
#[ignore = "builds crates from the registry"]
fn so_does_the_template_for_atcoder() {
    let project = Project::empty();
    project.judge(&["init", "--for", "atcoder"]).exits(0);
    let build = || {
        let mut cargo = project.program("cargo");
        cargo.args(["build", "--bin=all"]);
        Ran::of(cargo, "")
    };
    assert_all_read(&project, build, "target/debug/all");
    assert_eq!(project.read("src/bin/p1.rs").matches("input! {").count(), 1);
}

#[test]
fn the_answer_tells_tests_from_points() {
    let project = Project::package();
    let input = "3\n50 60\n70 80\n10 20\n";
    assert!(start(&project, "tests", input, "1\n2\n3\n", false).contains("for _ in 0..t {"));
    assert!(start(&project, "points", input, "6\n", false).contains("let ab: Vec<(i64, i64)>"));
}

#[test]
fn with_no_draft_or_in_an_interactive_problem_the_plain_starter_stays() {
    let project = Project::package();
    project.judge(&["new", "plain"]).exits(0);
    let plain = project.read("src/bin/plain.rs");
    assert_eq!(start(&project, "talk", SAMPLES[0], "", true), plain);
    assert_eq!(start(&project, "text", "héllo\n", "", false), plain);
    assert_eq!(start(&project, "plain", SAMPLES[0], "", false), plain);
    project.write("templates/solution.rs", "fn main() {}\n");
    assert_eq!(start(&project, "own", SAMPLES[0], "", false), "fn main() {}\n");
}

#[test]
fn reader_prints_the_code_for_the_users_own_spec_and_writes_nothing() {
    let project = Project::with_case("1\n5\n", "");
    project.judge(&["spec", "p", "--reader"]).exits(0).says("guessed").says("input.read()");
    assert_eq!(project.list(""), ["testdata"]);
    project.write("problems/p/input.spec", "days: 1..=9\nfruit: [0..=9; days]");
    project.write("src/bin/p.rs", "use proconio::input;");
    let code = project.judge(&["spec", "p", "--reader"]).exits(0).stdout.clone();
    assert_eq!(code, "input! {\n    days: usize,\n    fruit: [i64; days],\n}\n");
    project
        .write("problems/p/input.spec", "days: 1..")
        .judge(&["spec", "p", "--reader"])
        .exits(2)
        .says("line 1");
}

#[test]
fn the_judge_decides_a_close_call_and_with_two_likely_readings_the_starter_stays_plain() {
    let project = Project::package();
    let start_at = |name: &str, url: &str, input: &str| {
        let tests = [input, "2\n15 25\n35 45\n", "1\n90 90\n"].map(
            |input| json!({ "input": input, "output": "1\n".repeat(input.lines().count() - 1) }),
        );
        let message = json!({ "url": url, "tests": tests });
        project.write("m.json", message.to_string()).judge(&["import", name, "m.json"]).exits(0);
        project.read(&format!("src/bin/{name}.rs"))
    };
    let pairs = "3\n50 60\n70 80\n10 20\n";
    let codeforces = start_at("a", "https://codeforces.com/contest/7001/problem/A", pairs);
    assert!(codeforces.contains("for _ in 0..t {"), "{codeforces}");
    let atcoder = start_at("b", "https://atcoder.jp/contests/abc701/tasks/abc701_b", pairs);
    assert!(atcoder.contains("Vec<(i64, i64)>"), "{atcoder}");

    let either = "4 9 4\n10 20\n30 40\n50 60\n70 80\n";
    assert!(!start(&project, "c", either, "1\n", false).contains("guessed"));
    project.judge(&["spec", "c", "--reader"]).exits(0).says("guessed");
}

#[test]
fn the_reference_reads_as_the_solution_does() {
    let project = Project::package();
    let template = "use proconio::{input, marker::Chars};\nfn main() {\n    // judge: input\n}\n";
    project.write("templates/solution.rs", template);
    let solution = start(&project, "p", "3\nabc\n", "1\n", false);
    project.judge(&["new", "p", "--reference"]).exits(0);
    let block = "    input! {\n        n: usize,\n        s: Chars,\n    }\n";
    assert!(solution.contains(block), "{solution}");
    assert!(project.read("problems/p/reference.rs").contains(block));
}

#[test]
fn a_crate_that_only_the_judge_has_is_advised_in_its_version() {
    let project = Project::package();
    project
        .write("judges.toml", "school.crates = { superslice = '1.0.0', ac-library-rs = '0.2.0' }")
        .write("problems/p/problem.toml", "judge = 'school'")
        .write("testdata/p/1.in", "")
        .write("testdata/p/1.out", "")
        .write("src/bin/p.rs", "use ac_library::Dsu;\nuse superslice::*;\nfn main() {}\n")
        .judge(&["test", "p"])
        .exits(1)
        .says("`cargo add superslice@=1.0.0`")
        .says("`cargo add ac-library-rs@=0.2.0`");
}
