//! Results that depend on something unknown: each is `ERR`, and one change settles it.

use crate::fixture::{ECHO, Project, Ran, actor, printing, reading_n};

const CODEFORCES: &str = "url = 'https://codeforces.com/contest/1/problem/A'\njudge = 'codeforces'";
const ATCODER: &str = "url = 'https://atcoder.jp/contests/a/tasks/a_a'\njudge = 'atcoder'";
const ELSEWHERE: &str = "url = 'https://judge.example/1'";

/// A checker with this condition on the texts `input`, `output` and `answer`.
fn checker(condition: &str) -> String {
    format!(
        "fn main() {{
            let [input, output, answer] = [1, 2, 3].map(|at| {{
                std::fs::read_to_string(std::env::args().nth(at).unwrap()).unwrap().trim().to_owned()
            }});
            let _ = (&input, &answer);
            std::process::exit(i32::from(!({condition})))
        }}"
    )
}

fn stress(project: &Project, part: &str) -> Ran {
    project.judge(&["stress", "p", "--seed", "1", "--runs", "30", "--command", &actor(part)])
}

#[test]
fn a_difference_is_undecided_only_where_the_judge_may_allow_it() {
    for (settings, output, answer, verdict) in [
        ("", "0.3333333333 2.0", "0.333333 2", "ERR"),
        ("", "0.34", "0.333333", "WA"),
        ("", "0.5000001 1000000001", "0.5 1000000000", "WA"),
        ("", "0.5000001 x", "0.5", "WA"),
        ("absolute-error = 'none'", "1.0", "1", "WA"),
        ("absolute-error = 1e-9", "1.0000001", "1", "WA"),
        ("check = 'exact'", "1.0", "1", "WA"),
        ("protocol = 'kattis'", "1.0", "1", "WA"),
        ("[[groups]]\nname = 'g'\ncases = ['*']\nrelative-error = 'none'", "1.0", "1", "WA"),
        (CODEFORCES, "Yes", "YES", "ERR"),
        (CODEFORCES, "Yes No", "YES YES", "WA"),
        (&format!("{CODEFORCES}\nignore-case = false"), "Yes", "YES", "WA"),
        ("url = 'https://codeforces.com/contest/1/problem/A'", "Yes", "YES", "ERR"),
        (ATCODER, "Yes", "YES", "WA"),
        ("", "Yes", "YES", "WA"),
        (ATCODER, "1\n2", "1 2", "AC"),
        (ELSEWHERE, "1\n2", "1 2", "ERR"),
        (&format!("{ELSEWHERE}\njudge = 'baekjoon'"), "1\n2", "1 2", "WA"),
        ("", "1\n2", "1 2", "WA"),
        ("relative-error = 1e6", "999", "1", "ERR"),
        ("relative-error = 1e6", "1.0", "1", "AC"),
        ("absolute-error = 2", "3", "1", "AC"),
    ] {
        let project = Project::with_case(output, answer);
        let row = project.settings(settings).act("echo", &["--json"]).json().remove(0);
        assert_eq!(row["verdict"], verdict, "{output:?} for {answer:?} under {settings}");
    }
}

#[test]
fn the_command_that_an_undecided_case_names_settles_it() {
    let project = Project::package();
    project
        .write("src/bin/p.rs", ECHO)
        .case("p/1", "Yes 0.5000001", "YES 0.5")
        .settings(CODEFORCES);
    project.judge(&["test"]).gives("ERR").says("- 1   YES 0.5").omits("several outputs");
    let row = project.judge(&["test", "--json"]).json().remove(0);
    assert_eq!(row["unknown"], "comparison");
    let (_, command) = row["remedy"].as_str().unwrap().split_once(": judge ").unwrap();
    assert_eq!(command, "test p --tolerance 1e-6 --ignore-case --save");
    project.judge(&["bundle", "p"]).exits(2).omits("fn main");
    project.judge(&Vec::from_iter(command.split(' '))).gives("AC");
    project.judge(&["test"]).gives("AC");
}

#[test]
fn under_check_any_only_the_answer_passes_and_only_a_fault_fails() {
    let project = Project::with_case("2 1", "1 2");
    project.case("p/2", "1", "1").act("echo", &[]).gives("WA AC").omits("--check any");
    project.settings(ATCODER).act("echo", &[]).gives("WA AC").says("--check any --save");
    project.act("echo", &["--check", "any", "--save"]).gives("ERR AC").says("several outputs");
    project.act("exit 3", &[]).gives("RE RE");
    project.helper("checker", &checker("output == answer")).act("echo", &[]).gives("WA AC");
}

#[test]
fn a_bundle_is_made_if_check_any_is_all_that_is_open_and_says_so_last() {
    let project = Project::package();
    project.write("src/bin/p.rs", ECHO).case("p/1", "2 1", "1 2").settings("check = 'any'");
    let ran = project.judge(&["bundle", "p"]);
    let last = ran.exits(0).says("fn main").stderr.lines().last().unwrap();
    assert!(last.contains("the output is not checked on 1 case"), "{last}");
    project.write("testdata/p/2.in", "").judge(&["bundle", "p"]).exits(2).omits("fn main");
    project.case("p/2", "", "1").judge(&["bundle", "p"]).exits(2).says("it printed nothing");
}

#[test]
fn stress_saves_no_other_output_under_check_any_but_still_finds_a_crash() {
    let project = Project::package();
    project
        .write("problems/p/input.spec", "1..=9")
        .settings("check = 'any'")
        .helper("reference", ECHO);
    stress(&project, "echo").exits(0);
    stress(&project, "ignore-input").gives("ERR").says("30 of 30 runs ended undecided");
    assert!(project.list("testdata/p").is_empty());
    project.write("src/bin/p.rs", reading_n("assert!(n != 7); println!(\"other\");"));
    project.judge(&["stress", "p", "--seed", "1", "--runs", "100"]).gives("RE");
    assert_eq!(project.read("testdata/p/stress-1.in"), "7\n");
}

#[test]
fn an_overflow_is_undecided_only_if_wrapping_gives_the_answer() {
    let project = Project::package();
    project.write("src/lib.rs", "#[inline(never)] pub fn next(n: u8) -> u8 { n + 1 }");
    project.write("src/bin/p.rs", printing("contest::next(std::hint::black_box(255))"));
    project.case("p/1", "", "0").case("p/2", "", "256").write("testdata/p/3.in", "");
    project.judge(&["test"]).gives("ERR RE RE").says("set `overflow-checks = false`");
    project
        .settings("check = 'any'")
        .judge(&["test", "--case", "2"])
        .gives("ERR")
        .says("it overflows");
}

#[test]
fn an_overflow_that_shrinks_to_a_harmless_one_is_not_saved() {
    let project = Project::package();
    project.write("src/bin/p.rs", reading_n("println!(\"{}\", u8::from(n + i32::MAX != 0));"));
    project.helper("reference", &reading_n("if n > 1 { std::process::exit(3) } println!(\"1\");"));
    project.write("problems/p/input.spec", "1..=1e9");
    project
        .judge(&["stress", "p", "--seed", "1", "--size", "100"])
        .gives("ERR")
        .says("it overflows");
    assert!(project.list("testdata/p").is_empty());
}

#[test]
fn a_reference_that_gets_a_sample_wrong_blames_no_solution() {
    let project = Project::with_case("3", "3");
    project.write("problems/p/input.spec", "1..=9").helper("reference", &printing("0"));
    stress(&project, "echo").gives("ERR").says("the reference gets WA on testdata/p/1.in");
    assert_eq!(project.list("testdata/p"), ["1.in", "1.out"]);
}

#[test]
fn a_limit_that_a_judges_problem_does_not_state_fails_nothing() {
    let project = Project::with_case("", "");
    project.settings(ELSEWHERE).act("spin", &[]).gives("ERR").says("--time-limit 1s --save");
    let timed = |settings: &str| format!("{settings}\ntime-limit = 60");
    project.settings(&timed(ELSEWHERE)).act("grow", &[]).gives("ERR").says("--memory-limit 256MB");
    project.settings(&timed(ATCODER)).act("touch 300", &[]).gives("AC");
    project.settings(&timed("")).act("grow", &[]).gives("MLE");
}

#[test]
fn with_no_answer_a_checker_counts_only_if_it_needs_none() {
    let project = Project::empty();
    project.write("testdata/p/1.in", "ok");
    for (condition, verdict) in [
        ("output == input", "AC"),
        ("output != input", "WA"),
        ("output == answer", "ERR"),
        ("!answer.starts_with(\"YES\")", "ERR"),
        ("output.chars().zip(answer.chars()).all(|(a, b)| a == b)", "ERR"),
    ] {
        project.helper("checker", &checker(condition)).act("echo", &[]).gives(verdict);
    }
    project.helper("reference", ECHO).act("echo", &[]).gives("AC");
}

#[test]
fn stress_saves_no_case_that_nothing_can_pass() {
    let project = Project::package();
    project.write("problems/p/input.spec", "0");
    project.helper("checker", &checker("output == answer && input != \"0\""));
    project.helper("reference", ECHO);
    for part in ["echo", "abort"] {
        stress(&project, part).exits(2).says("rejects the reference's own answer");
    }
    assert!(project.list("testdata/p").is_empty());

    project.write("problems/p/input.spec", "0..=1e9");
    project
        .judge(&["stress", "p", "--seed", "2", "--size", "100", "--command", &actor("abort")])
        .gives("RE");
    project.act("echo", &[]).gives("AC");
}

#[test]
fn stress_with_a_checker_that_needs_answers_and_no_reference_has_checked_nothing() {
    let project = Project::package();
    project.write("problems/p/input.spec", "1..=9").helper("checker", &checker("output == answer"));
    stress(&project, "echo").exits(2).says("no answer was checked");
    project.helper("checker", &checker("!answer.starts_with(\"YES\")"));
    stress(project.write("problems/p/input.spec", "1..=1e9"), "echo").exits(2);
    stress(&project, "abort").gives("RE");
    project.act("echo", &[]).gives("AC").says("unchecked");
}
