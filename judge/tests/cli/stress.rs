//! `judge stress`.

use std::fs;

use crate::fixture::{Project, Ran, compiled, compiled_text, shipped};

/// Prints SIZE numbers below 100, after their count.
const GENERATOR: &str = r#"fn main() {
    let args: Vec<u64> = std::env::args().skip(1).map(|n| n.parse().unwrap()).collect();
    let numbers = (1..=args[1]).map(|at| (args[0] * at * at / 7 % 100).to_string());
    println!("{}\n{}", args[1], numbers.collect::<Vec<_>>().join(" "));
}"#;

/// A program that reads such an input as `n` and `a`, and then does `body`.
fn program(body: &str) -> String {
    format!(
        "fn main() {{
            let text = std::io::read_to_string(std::io::stdin()).unwrap();
            let all: Vec<usize> = text.split_whitespace().map(|n| n.parse().unwrap()).collect();
            let (n, a) = (all[0], &all[1..]);
            {body}
        }}"
    )
}

const SUM: &str = "println!(\"{}\", a.iter().sum::<usize>());";
/// Wrong from the fifth number on, unless those are all 0.
const SHORT_SUM: &str = "println!(\"{}\", a.iter().take(4).sum::<usize>());";

const VALIDATOR: &str = "assert!(n >= 1 && a.len() == n);";

/// A problem with the generator, and with helpers that do these things.
fn sums(helpers: &[(&str, &str)]) -> Project {
    let project = Project::package();
    project.helper("generator", GENERATOR);
    for (role, body) in helpers {
        project.helper(role, &program(body));
    }
    project
}

fn stress(project: &Project, flags: &[&str]) -> Ran {
    project.judge(&[&["stress", "p", "--seed", "1", "--runs", "40"], flags].concat())
}

/// Stresses a solution that does `body`.
fn stress_on(project: &Project, body: &str, flags: &[&str]) -> Ran {
    stress(project, &[&["--command", &compiled_text(&program(body))], flags].concat())
}

#[test]
fn a_failure_is_shrunk_saved_with_its_answer_and_the_same_whatever_the_jobs() {
    let project = sums(&[("reference", SUM), ("validator", VALIDATOR)]);
    project.write("src/bin/p.rs", program(SHORT_SUM));
    let ran = stress(&project, &["--jobs", "1"]);
    ran.exits(1).says("- 1   1   expected").says("judge stress p --seed 1");
    assert_eq!(project.read("testdata/p/stress-1.in"), "5\n0 0 0 0 1\n");
    assert_eq!(project.read("testdata/p/stress-1.out"), "1\n");
    project.judge(&["test"]).gives("WA");

    let story = ran.stdout.lines().last().unwrap().replace("saved as", "the same as");
    stress(&project, &["--jobs", "5"]).exits(1).says(&story);
    assert_eq!(project.list("testdata/p").len(), 2);
}

#[test]
fn with_no_validator_only_what_the_generator_made_is_saved() {
    let project = sums(&[("reference", SUM)]);
    stress_on(&project, SHORT_SUM, &["--size", "50"]).exits(1).says("With a validator");
    let input = project.read("testdata/p/stress-1.in");
    assert!(input.starts_with("5\n") && input.split_whitespace().count() == 6, "{input}");
    assert_ne!(input, "5\n0 0 0 0 1\n");
}

#[test]
fn with_no_reference_a_crash_is_found_and_stays_the_same_crash() {
    // Shrinking towards zeroes runs into the second panic, which must not replace the first.
    let solution = "assert!(n < 3 || a[0] == 0);\nassert!(n < 3);";
    let project = sums(&[("validator", VALIDATOR)]);
    stress_on(&project, solution, &["--size", "9"])
        .exits(1)
        .says("n < 3 || a[0] == 0")
        .says("It has no answer");
    assert_eq!(project.list("testdata/p"), ["stress-1.in", "stress-1.unchecked"]);
    assert_eq!(project.read("testdata/p/stress-1.in"), "3\n1 0 0\n");
}

#[test]
fn a_clean_run_gives_the_worst_usage_and_says_what_went_unchecked() {
    let project = sums(&[("reference", SUM)]);
    let ran = stress_on(&project, SUM, &["--size", "100"]);
    ran.exits(0)
        .says("p: 40 answers checked; no failure in 40 runs (size 100")
        .says("of 2 s")
        .says("of 256 MiB; the largest input was ")
        .omits("only RE");

    let reference = |body: &str| project.helper("reference", &program(&format!("{body} {SUM}")));
    reference("if n > 10 { std::process::exit(3) }");
    stress_on(&project, SUM, &[])
        .exits(0)
        .says("only RE, TLE and MLE were looked for: the reference declined")
        .says("inputs that the reference could not answer");

    // Half of the runs start at a size above 10, and most of those give way to smaller ones.
    let rows = stress_on(&project, SUM, &["--json"]).json();
    assert!((1..20).contains(&rows[0]["unchecked"].as_u64().unwrap()), "{}", rows[0]);
    assert!(!project.path("testdata/p").exists());
}

#[test]
fn a_search_that_shows_little_says_so() {
    let project = sums(&[]);
    project.helper("reference", "fn main() { std::process::exit(3) }");
    stress_on(&project, SUM, &[]).exits(2).says("the reference gave none").omits("distinct");
    // This asks only about speed.
    stress_on(&project, SUM, &["--size", "100"]).exits(0).says("answers not checked");
    project.helper("generator", "fn main() { println!(\"1\\n1\") }");
    stress_on(&project, SUM, &["--size", "1"]).exits(2).says("only 1 distinct input in 40 runs");
}

#[test]
fn a_helpers_failure_is_no_pass_and_saves_nothing() {
    let project = Project::package();
    project.write("src/bin/p.rs", program(SUM)).write("problems/p/generator.rs", GENERATOR);
    project.write("problems/p/reference.rs", program("panic!(\"oops\");"));
    stress(&project, &[]).exits(2).says("reference.rs crashed").says("`judge generate p --seed ");
    project.write("problems/p/validator.rs", program("assert!(n > 1);"));
    stress(&project, &[]).gives("ERR").says("the validator refuses the input");
    fs::remove_file(project.path("problems/p/generator.rs")).unwrap();
    stress(&project, &[]).gives("ERR").says("there is no generator");
    stress(project.write("src/bin/p.rs", "oops"), &[]).gives("CE");
    assert!(!project.path("testdata/p").exists());
}

#[test]
fn tolerances_apply_as_in_test() {
    let solution = "println!(\"{}.0000001\", a.iter().sum::<usize>());";
    let project = sums(&[("reference", SUM)]);
    stress_on(project.settings("absolute-error = 1e-6"), solution, &[]).exits(0);
    stress_on(project.settings(""), solution, &[]).gives("ERR").says("--tolerance 1e-6 --save");
    assert!(project.list("testdata/p").is_empty());
    let exact = project.settings("absolute-error = 'none'");
    assert_eq!(stress_on(exact, solution, &["--json"]).exits(1).json()[0]["case"], "stress-1");
}

#[test]
fn an_interactor_judges_generated_inputs() {
    let project = Project::package();
    let generator = "fn main() { println!(\"{}\", std::env::args().nth(2).unwrap()) }";
    project.helper("generator", generator);
    project.helper("interactor", include_str!("../programs/interactor.rs"));
    stress(&project, &["--command", &crate::fixture::actor("guess binary")])
        .exits(0)
        .omits("only RE");
    stress(&project, &["--command", &crate::fixture::actor("guess linear")]).exits(1);
    assert_eq!(project.read("testdata/p/stress-1.in"), "8\n");
}

#[cfg(unix)]
#[test]
fn ctrl_c_while_shrinking_keeps_the_best_so_far() {
    let project = sums(&[("reference", SUM)]);
    // Only shrinking makes an input of another size, and then this waits for the signal.
    let validator = "if n != 50 { std::fs::write(\"shrinking\", \"\").unwrap(); std::thread::sleep(std::time::Duration::from_secs(30)) }";
    project.helper("validator", &program(validator));
    let mut command = project.command(&["stress", "p", "--seed", "1", "--size", "50"]);
    command.args(["--command", &compiled_text(&program(SHORT_SUM))]);
    let judge = command.stdout(std::process::Stdio::piped()).spawn().unwrap();
    crate::fixture::wait_until("it shrinks", || project.path("shrinking").exists());
    crate::fixture::signal(&judge, "INT");
    assert_eq!(judge.wait_with_output().unwrap().status.code(), Some(1));
    assert_eq!(project.list("testdata/p"), ["stress-1.in", "stress-1.out"]);
    assert!(project.read("testdata/p/stress-1.in").starts_with("50\n"));
}

/// A project whose `p` has the helpers and the spec of a shipped problem.
fn like(problem: &str) -> Project {
    let project = Project::package();
    let read = |name: &str| fs::read_to_string(shipped(&format!("problems/{problem}/{name}")));
    for role in ["generator", "reference"] {
        if let Ok(source) = read(&format!("{role}.rs")) {
            project.helper(role, &source);
        }
    }
    project.write("problems/p/input.spec", read("input.spec").unwrap());
    project
}

/// Stresses these `rejected/` solutions of a shipped problem, and checks the size of what is saved.
fn shrinks_to(most_tokens: usize, problem: &str, bugs: &[&str]) {
    let project = like(problem);
    for bug in bugs {
        let command = compiled(&shipped(&format!("problems/{problem}/rejected/{bug}.rs")));
        let ran = project.judge(&["stress", "p", "--seed", "1", "--json", "--command", &command]);
        let case = ran.exits(1).json()[0]["case"].as_str().unwrap().to_owned();
        let input = project.read(&format!("testdata/p/{case}.in"));
        assert!(input.split_whitespace().count() <= most_tokens, "{bug}: {input}");
    }
}

#[test]
fn bugs_planted_in_nimble_end_as_one_game_of_a_few_squares() {
    shrinks_to(8, "nimble_game", &["xor_of_counts", "ignores_parity", "squares_from_one"]);
}

#[test]
fn the_nimble_solution_agrees_with_its_reference_on_inputs_from_the_spec() {
    let project = like("nimble_game");
    let command = compiled(&shipped("src/bin/nimble_game.rs"));
    let rows = stress(&project, &["--size", "3", "--json", "--command", &command]).exits(0).json();
    assert!(rows[0]["unchecked"].as_u64().unwrap() < 25, "{}", rows[0]);
}

#[test]
fn bugs_planted_in_dice_end_as_a_few_cells_and_moves() {
    shrinks_to(24, "dice_roll", &["swapped_xy", "prints_ignored_moves"]);
}

#[test]
#[ignore = "takes several seconds"]
fn so_do_bugs_in_dice_that_take_many_moves_to_show() {
    shrinks_to(24, "dice_roll", &["bottom_never_copied", "cell_never_cleared"]);
}

#[test]
fn untouched_starters_count_as_absent() {
    let project = Project::package();
    project.judge(&["new", "p", "--reference", "--generator"]).exits(0);
    stress(&project, &[]).gives("ERR").says("generator.rs is still the starter");
    project.case("p/1", "1\n1\n", "1").judge(&["verify"]).exits(2).says("nothing was verified");
    stress(&project, &[]).exits(2).says("was drafted").says("sizes 1 to 99");
    project.write("problems/p/generator.rs", GENERATOR);
    stress(&project, &[])
        .exits(2)
        .says("there is no reference")
        .says("reference.rs is not used while it is the starter");
}
