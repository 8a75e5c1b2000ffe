//! `judge new`, and its templates.

use crate::fixture::{Project, Ran, actor, compiled_text};

#[test]
fn a_new_problem_gets_a_verdict_and_its_starter_helpers_stay_out_of_the_way() {
    let project = Project::package();
    project.judge(&["new", "p", "--reference"]).exits(0).says("src/bin/p.rs").says("judge add p");
    project.write("answer", "-7\n");
    Ran::of(project.command(&["add", "p", "--output", "answer"]), "\r\n\t -7 8").gives("AC");
    // The starter reference answers nothing, and the end of the input is no endless loop.
    Ran::of(project.command(&["add", "p"]), "\n").gives("RE").says("the input ended early");
    assert_eq!(project.list("testdata/p"), ["custom-1.in", "custom-1.out", "custom-2.in"]);
}

#[test]
fn a_helper_counts_as_absent_until_its_todo_line_is_gone() {
    let project = Project::with_case("3\n50 60 70\n", "180\n");
    project.judge(&["new", "p", "--reference"]).exits(0).says("judge stress p");
    assert_eq!(project.list("problems/p"), ["reference.rs"]);
    project.judge(&["new", "p", "--generator"]).exits(0);
    assert_eq!(project.list("problems/p"), ["generator.rs", "reference.rs"]);
    project.judge(&["verify"]).exits(2).says("nothing was verified");

    let reference = project.read("problems/p/reference.rs");
    let written = reference.replace("    todo!", "    println!(\"180\");\n    todo!");
    project
        .write("problems/p/reference.rs", &written)
        .judge(&["verify"])
        .exits(2)
        .says("nothing was verified");
    project.write("problems/p/reference.rs", written.replace("todo!", "// todo!"));
    project.judge(&["verify"]).exits(0).says("agrees with 1 answer");
    let sum = "println!(\"{}\", a.iter().sum::<i64>())";
    project.write("problems/p/reference.rs", reference.replace("todo!(\"print the answer\")", sum));
    project.judge(&["verify"]).exits(0).says("1 of 1 check passed");
}

#[test]
fn the_example_checker_and_interactor_give_a_reason_for_malformed_output() {
    let project = Project::with_case("7\n", "1 2\n");
    let says = |text: &str| compiled_text(&format!("fn main() {{ print!({text:?}) }}"));
    let test = |output: &str| project.judge(&["test", "--command", &says(output)]);
    project.judge(&["new", "p", "--checker"]).exits(0);
    test("2\n1\n").gives("ERR");
    test("! x").gives("ERR");
    project.act("abort", &[]).gives("RE");
    let mut rustfmt = project.program("rustfmt");
    rustfmt.args(["--config", "max_width=60", "problems/p/checker.rs"]);
    Ran::of(rustfmt, "").exits(0);
    test("2\n1\n").gives("ERR");
    project.adopt("problems/p/checker.rs");
    test("2\n1\n").gives("AC");
    test("! x").gives("WA").says("not the answer's tokens");
    test("").gives("WA").says("the output ends too early");
    test("2 1 ! 7").gives("WA").says("goes on too long, with \"!\"");

    std::fs::remove_file(project.path("problems/p/checker.rs")).unwrap();
    project.judge(&["new", "p", "--interactor"]).exits(0);
    project.adopt("problems/p/interactor.rs");
    test("! x").gives("WA").says("expected i64, got \"x\"");
    test("").gives("WA").says("ended without an answer");
    project.act("guess binary", &[]).gives("WA").says("neither a question nor an answer");
    test("! 7\n").gives("AC");
}

#[test]
fn a_url_names_a_problem_as_listen_would() {
    let project = Project::package();
    let urls = [
        "https://codeforces.com/contest/12/problem/C",
        "https://example.org/a/1",
        "https://example.org/b/1",
    ];
    project.judge(&[&["new"], &urls[..]].concat()).exits(0);
    assert_eq!(project.list("src/bin"), ["cf12c.rs", "example_1.rs", "example_1_2.rs"]);
    let settings = project.read("problems/cf12c/problem.toml");
    assert!(
        settings.contains(urls[0])
            && settings.contains("judge = \"codeforces\"\ncheck = \"tokens\""),
        "{settings}"
    );
    project
        .judge(&["new", "https://codeforces.com/problemset/problem/12/C"])
        .exits(2)
        .says("`cf12c` exists already");
    project.judge(&["new", urls[2]]).exits(2).says("`example_1_2` exists already");
}

#[test]
fn the_solution_template_has_no_warnings_in_any_edition() {
    let project = Project::package();
    project.judge(&["new", "p"]).exits(0);
    for edition in ["2018", "2021", "2024"] {
        let mut rustc = project.program("rustc");
        rustc.args(["--edition", edition, "-Dwarnings", "--emit=metadata", "src/bin/p.rs"]);
        Ran::of(rustc, "").exits(0);
    }
}

#[test]
fn the_users_templates_replace_ours() {
    let project = Project::package();
    project.write("templates/solution.rs", "\u{feff}// mine\r\n");
    project.write("templates/generator.rs", "// strict\n");
    project.judge(&["new", "p", "--generator"]).exits(0);
    assert_eq!(project.read("src/bin/p.rs"), "// mine\n");
    assert_eq!(project.read("problems/p/generator.rs"), "// strict\n");
}

#[test]
fn an_existing_solution_is_left_alone() {
    let project = Project::package();
    project.judge(&["new", "p"]).exits(0);
    project.write("src/bin/p.rs", "mine").judge(&["new", "p"]).exits(2).says("exists already");
    assert_eq!(project.read("src/bin/p.rs"), "mine");
}

#[test]
fn an_existing_problem_gets_only_the_helpers_that_it_lacks() {
    let project = Project::with_case("1\n", "1\n");
    project
        .write("problems/p/reference.py", "")
        .judge(&["new", "p", "--reference", "--generator"])
        .exits(0);
    assert_eq!(project.list("problems/p"), ["generator.rs", "reference.py"]);
    assert_eq!(project.list(""), ["problems", "testdata"]);
    project.judge(&["test", "--command", &actor("echo")]).gives("AC");
}

#[test]
fn names_that_would_break_cargo_or_windows_are_refused_with_one_that_works() {
    let project = Project::package();
    project.write("src/main.rs", "").write("src/bin/a-b.rs", "");
    for (name, better) in [
        ("build", "build_problem"),
        ("CON", "con_problem"),
        ("Two Sum", "two_sum"),
        ("../up", "up"),
        ("x.rs", "x"),
        ("주사위", "problem"),
        ("A_B", "A_B_2"),
        ("contest", "contest_2"),
    ] {
        project.judge(&["new", name]).exits(2).says(&format!("try `{better}`"));
    }
    assert_eq!(project.list(""), ["Cargo.toml", "src", "testdata"]);
}

#[test]
fn a_helper_goes_to_the_latest_problem_or_a_letter_but_a_letter_alone_is_a_new_name() {
    let project = Project::package();
    project.judge(&["new", "abc1_e"]).exits(0);
    project.judge(&["new", "--checker"]).exits(0);
    assert!(project.path("problems/abc1_e/checker.rs").exists());
    project.case("abc1_e/1", "1 2", "2 1").act("echo", &[]).gives("ERR").says("still the example");
    project.judge(&["new", "e", "--reference"]).exits(0).says("problems/abc1_e/reference.rs");
    project.judge(&["new", "e"]).exits(0).says("`judge test e` meant abc1_e");
}

#[test]
fn an_address_that_shows_any_problem_of_a_contest_is_refused() {
    let project = Project::package();
    for end in ["problem/0", "problems"] {
        let url = format!("https://codeforces.com/contest/7001/{end}");
        project.judge(&["new", &url]).exits(2).says("does not say which problem");
    }
    assert!(!project.path("problems").exists());
}
