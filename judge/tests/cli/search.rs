//! How far `judge stress` searches, and what it needs before it does.

use crate::fixture::{Project, Ran, actor, compiled_text};

/// A program that reads all its numbers as `a`, and then does `body`.
fn program(body: &str) -> String {
    format!(
        "fn main() {{
            let text = std::io::read_to_string(std::io::stdin()).unwrap();
            let a: Vec<u64> = text.split_whitespace().map(|n| n.parse().unwrap()).collect();
            {body}
        }}"
    )
}

const FIRST: &str = "println!(\"{}\", a[0]);";

fn with_spec(spec: &str) -> Project {
    let project = Project::package();
    project.write("problems/p/input.spec", spec);
    project
}

fn stress(project: &Project, body: &str, flags: &[&str]) -> Ran {
    let command = compiled_text(&program(body));
    project.judge(&[&["stress", "p", "--seed", "1", "--command", &command], flags].concat())
}

#[test]
fn a_plain_search_reaches_each_shape_at_the_limits_and_its_find_can_be_made_again() {
    let project = with_spec("n: 1..=3000\n[1..=1e9; n]");
    // The input is kept, since it is too large to shrink and a panic would be shrunk.
    let body = "if a.len() > 3000 && a[1..].is_sorted_by(|x, y| x > y) { print!(\"{:9999}\", 0) }";
    let ran = stress(project.settings("output-limit = \"1KB\""), body, &[]);
    ran.gives("OLE").says("with descending values");
    let command = ran.stdout.split("(`judge ").nth(1).unwrap().split('`').next().unwrap();
    let (flags, shape) = command.split_once(" --shape ").unwrap();
    let words: Vec<&str> =
        flags.split(' ').chain(["--shape", shape.trim_matches(['\'', '"'])]).collect();
    assert_eq!(project.judge(&words).exits(0).stdout, project.read("testdata/p/stress-1.in"));
}

#[test]
fn the_first_of_the_runs_and_the_time_to_run_out_ends_the_search() {
    let project = with_spec("n: 1..=9\n[1..=9; n]");
    project.helper("reference", &program(FIRST));
    let runs = |flags: &[&str]| {
        stress(&project, FIRST, &[flags, &["--json"]].concat()).exits(0).json()[0]["runs"]
            .as_u64()
            .unwrap()
    };
    assert_eq!(runs(&["--runs", "7", "--time", "100s"]), 7);
    assert!((1..10_000).contains(&runs(&["--runs", "4000000000", "--time", "50ms"])));
    stress(&project, FIRST, &["--time", "1ms"]).exits(0).says("at worst").says("shapes untried");
}

#[test]
fn a_reference_that_is_slow_on_large_values_goes_on_checking_the_others() {
    let project = with_spec("1..=1e18");
    let nap = "if a[0] > 1000 { std::thread::sleep(std::time::Duration::from_secs(30)) }";
    project.helper("reference", &program(&format!("{nap} {FIRST}")));
    project.settings("time-limit = 0.1\nhelper-time-limit = 0.1");
    let rows = stress(&project, FIRST, &["--runs", "60", "--json"]).exits(0).json();
    assert!((1..25).contains(&rows[0]["unchecked"].as_u64().unwrap()), "{}", rows[0]);
    stress(&project, "println!(\"{}\", a[0].min(99));", &["--runs", "500"]).gives("WA");
    assert_eq!(project.read("testdata/p/stress-1.in"), "100\n");
}

#[test]
fn a_sample_of_another_layout_is_an_error_and_one_that_is_left_out_is_a_note() {
    let project = with_spec("n: 1..=200,000");
    project.case("p/1", "700\n", "700\n");
    stress(&project, FIRST, &["--runs", "3"])
        .gives("ERR")
        .says("layout of testdata/p/1.in: line 1: value is missing");
    project.write("problems/p/input.spec", "n: 1..=200");
    stress(project.helper("reference", &program(FIRST)), FIRST, &["--runs", "3"])
        .exits(0)
        .says("leaves out 1 sample")
        .says("n is `700`");
}

#[test]
fn with_no_reference_the_unused_sources_are_named() {
    let project = with_spec("1..=9");
    project.write("problems/p/brute.py", "print(input())");
    let stress = |flags: &[&str]| {
        project
            .judge(&[&["stress", "p", "--runs", "2", "--command", &actor("echo")], flags].concat())
    };
    stress(&[]).exits(2).says("brute.py is not used").says("rename it to problems/p/reference.py");
    stress(&["--size", "100"]).exits(0).says("brute.py is not used");
    project.helper("reference", &program(FIRST));
    stress(&[]).exits(0).omits("brute.py");
}

/// The time is only a guard: each of these is found within a few thousand runs.
const UNTIL_FOUND: [&str; 2] = ["--time", "150s"];

#[test]
fn a_bug_that_needs_a_value_of_the_sample_is_found_close_to_it() {
    let project = with_spec("1..=1e9, 1..=1e9");
    project.case("p/sample-1", "271828182 5\n", "");
    stress(&project, "assert!(a[0] != 271828182 || a[1] == 5);", &UNTIL_FOUND)
        .gives("RE")
        .says("close to the cases");
    assert_eq!(project.read("testdata/p/stress-1.in"), "271828182 1\n");
}

#[test]
fn a_rounding_error_just_below_a_step_in_the_answer_is_found() {
    // The largest k with k (k + 1) / 2 at most n.
    let project = with_spec("1..=1e18");
    project.helper("reference", &program("println!(\"{}\", ((8 * a[0] + 1).isqrt() - 1) / 2);"));
    let rounding = "println!(\"{}\", (((8 * a[0] + 1) as f64).sqrt() as u64 - 1) / 2);";
    stress(&project, rounding, &UNTIL_FOUND).gives("WA").says("near a step in the answer");
    let square = 8 * project.read("testdata/p/stress-1.in").trim().parse::<u64>().unwrap() + 1;
    assert_ne!((square as f64).sqrt() as u64, square.isqrt());
}

#[test]
fn a_reference_that_crashes_on_some_inputs_leaves_a_find_a_find_and_a_pass_undecided() {
    let project = with_spec("1..=9");
    project.helper("reference", &program(&format!("assert!(a[0] > 2, \"tiny\"); {FIRST}")));
    let ran = stress(&project, FIRST, &["--runs", "60"]);
    ran.exits(2).says("answers checked").says("the reference itself fails on").says("tiny");
    stress(&project, "println!(\"{}\", a[0].min(8));", &["--runs", "500"]).gives("WA");
    assert_eq!(project.read("testdata/p/stress-1.in"), "9\n");
}

#[cfg(unix)]
#[test]
fn helpers_are_built_before_the_search_begins() {
    let project = with_spec("1..=9");
    project.write("problems/p/checker/.keep", "");
    let log = project.path("log");
    project.script("problems/p/checker/build", &format!("echo built >> '{}'", log.display()));
    project.script("problems/p/checker/run", "true");
    project.script("problems/p/reference", "echo asked >> log");
    stress(&project, FIRST, &["--runs", "1"]).exits(0);
    assert!(project.read("log").starts_with("built\nasked\n"));
}
