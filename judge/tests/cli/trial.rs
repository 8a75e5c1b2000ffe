//! The trial at the limits, by `stress --limits` and by `submit`.

use crate::fixture::{Project, Ran, compiled_text};

const LIST: &str = "n: 1..=3000\na: [1..=1e6; n]";

/// A program that reads a list as `a`, and then does `body`.
pub fn program(body: &str) -> String {
    format!(
        "fn main() {{
            let text = std::io::read_to_string(std::io::stdin()).unwrap();
            let a: Vec<i64> = text.split_whitespace().skip(1).map(|n| n.parse().unwrap()).collect();
            {body}
        }}"
    )
}

pub const SUM: &str = "println!(\"{}\", a.iter().sum::<i64>());";
/// It takes 2148 of the highest values to overflow.
pub const NARROW_SUM: &str = "println!(\"{}\", a.iter().map(|&x| x as i32).fold(0, |x, y| x + y));";

/// A problem with its bounds, and a solution that passes its sample.
pub fn sums(body: &str) -> Project {
    let project = Project::package();
    project.case("p/sample-1", "2\n3 4\n", "7\n").write("problems/p/input.spec", LIST);
    project.write("src/bin/p.rs", program(body));
    project
}

fn trial(project: &Project, body: &str) -> Ran {
    project.judge(&["stress", "p", "--limits", "--command", &compiled_text(&program(body))])
}

#[test]
fn it_finds_an_overflow_at_the_upper_limits_and_a_crash_at_the_lower_with_no_reference() {
    let project = sums(SUM);
    project.helper("reference", "fn main() { panic!() }");
    trial(&project, "println!(\"wrong\");").exits(0).says("answers not checked");
    trial(&project, NARROW_SUM).gives("RE").says("overflow").says("highest values");
    trial(&project, "println!(\"{}\", a[1]);").gives("RE").says("the least lengths");
    assert_eq!(project.read("testdata/p/stress-2.in"), "1\n1\n");
}

#[test]
fn without_the_true_bounds_it_is_undecided_and_writes_nothing() {
    let project = Project::with_case("2\n3 4\n", "7\n");
    trial(&project, SUM).exits(2).says("--paste");
    assert!(project.list("problems/p").is_empty());
    trial(project.write("problems/p/input.spec", format!("guessed\n{LIST}")), SUM).exits(2);
    project.write("problems/p/input.spec", "n: 1..=1\n[1..=9; n]");
    trial(&project, SUM).exits(2).says("leaves out testdata/p/1.in");
}

#[cfg(unix)]
#[test]
fn its_inputs_are_made_again_only_when_their_maker_changes() {
    let project = Project::with_case("1\n1\n", "1\n");
    project.write("problems/p/problem.toml", "");
    let made_by = |generator: &str| {
        project.write("made", "");
        if !generator.is_empty() {
            project.script("problems/p/generator", &format!("echo >> made; echo {generator}"));
        }
        trial(&project, SUM).exits(0);
        project.read("made").len()
    };
    let first = made_by("1 1");
    assert!(first > 0);
    assert_eq!([made_by(""), made_by("1 2")], [0, first]);
}

#[cfg(unix)]
#[test]
fn a_find_is_told_before_anything_more_is_run() {
    let project = sums(SUM);
    let log = std::fs::File::create(project.path("told")).unwrap();
    let body = "if std::fs::read(\"told\").unwrap().is_empty() { assert!(a.len() < 3000) } \
                else { std::fs::write(\"after\", \"\").unwrap() }";
    let mut command = project.command(&["stress", "p", "--limits", "-j1", "--command"]);
    command.arg(compiled_text(&program(body))).stdout(log).status().unwrap();
    assert!(project.read("told").starts_with("Found on run 33: RE, with random values"));
    assert!(project.path("after").exists());
}

#[cfg(unix)]
mod submit {
    use super::*;

    fn submit(project: &Project, flags: &[&str]) -> Ran {
        project.write("tools/.keep", "").script("tools/pbcopy", "cat > copied");
        Ran::of(project.command_with_tools(&[&["submit", "p"], flags].concat()), "")
    }

    fn last_line(ran: &Ran) -> &str {
        ran.stdout.lines().last().unwrap()
    }

    #[test]
    fn a_find_stops_it_unless_the_tests_are_skipped() {
        let project = sums(NARROW_SUM);
        let ran = submit(&project, &[]);
        assert!(last_line(ran.exits(1)).contains("--skip-tests: samples ✓ · limits ✗ RE"));
        assert!(!project.path("copied").exists() && !project.path("target/judge/p/p.rs").exists());
        let ran = submit(&project, &["--skip-tests"]);
        assert!(last_line(ran.exits(0)).contains("samples not checked · limits not checked"));
    }

    #[test]
    fn so_does_one_that_may_be_illegal_which_is_not_saved() {
        let project = sums(NARROW_SUM);
        project.write("problems/p/input.spec", format!("{LIST}\nunread \"The sum is small.\""));
        submit(&project, &[]).exits(2).says("The sum is small.").says("not handed over");
        assert_eq!(project.list("testdata/p").len(), 2);
    }

    #[test]
    fn it_is_spared_only_a_trial_that_this_source_has_passed_under_these_bounds() {
        let project = sums(SUM);
        let log = project.path("large");
        let noting = format!("if a.len() > 9 {{ std::fs::write({log:?}, \"\").unwrap() }} {SUM}");
        let is_tried = || {
            let _ = std::fs::remove_file(&log);
            assert!(last_line(submit(&project, &[]).exits(0)).contains(" · limits ✓ "));
            log.exists()
        };
        project.write("src/bin/p.rs", program(&noting)).judge(&["stress", "--limits"]).exits(0);
        assert!(!is_tried());
        project.write("src/bin/p.rs", program(&noting.replace("> 9", "> 8")));
        assert!(is_tried() && !is_tried());
        project.write("problems/p/input.spec", LIST.replace("3000", "4000"));
        assert!(is_tried());
        project.settings("time-limit = 9");
        assert!(is_tried());
    }

    #[test]
    fn its_last_line_says_what_was_not_checked() {
        let project = sums(SUM);
        assert!(last_line(&submit(&project, &[])).ends_with("of 2 s · answers not checked"));
        project.helper("reference", &program(SUM)).judge(&["stress", "--runs", "9"]).exits(0);
        assert!(last_line(&submit(&project, &[])).ends_with("answers ✓ 9 agree"));
        let wrapping = submit(project.settings("overflow-checks = false"), &[]);
        assert!(last_line(&wrapping).contains("overflow not checked"));
        project.write("problems/p/input.spec", "n: 1..=");
        let ran = submit(&project, &[]);
        assert!(last_line(ran.exits(0).says("input.spec")).contains("limits not checked"));
        std::fs::remove_file(project.path("problems/p/input.spec")).unwrap();
        assert!(last_line(&submit(&project, &[])).contains("limits not checked: no bounds"));
    }
}
