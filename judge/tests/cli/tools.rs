//! AtCoder's heuristic tools: `vis` and `tester`, from a `tools/` folder.

use crate::fixture::{Project, actor, compiled, shipped};

/// Scores an output by its first line.
const VIS: &str = r#"fn main() {
    let output = std::fs::read_to_string(std::env::args().nth(2).unwrap()).unwrap();
    std::fs::write("vis.html", "").unwrap();
    let score = output.lines().next().unwrap();
    if score != "silent" {
        println!("Score = {score}");
    }
}"#;

const SETTINGS: &str = "protocol = 'ahc'\nobjective = 'max'\n";

fn contest(tool: &str, source: &str, inputs: &[&str]) -> Project {
    let project = Project::empty();
    // Cargo would refuse to build the tools where they lie, inside this.
    project.write("Cargo.toml", "[workspace]\n");
    let manifest = "[package]\nname = 'tools'\nversion = '1.0.0'\nedition = '2021'\n";
    project.write("problems/p/tools/Cargo.toml", manifest);
    project.write("problems/p/tools/src/lib.rs", include_str!("../programs/tools.rs"));
    project.write(&format!("problems/p/tools/src/bin/{tool}.rs"), source);
    for (index, input) in inputs.iter().enumerate() {
        project.write(&format!("testdata/p/{index}.in"), input);
    }
    project
}

#[test]
fn vis_gives_the_score_and_zero_is_wrong() {
    let project = contest("vis", VIS, &["12\n", "0\n", "silent\n", ""]);
    project
        .settings(SETTINGS)
        .act("echo", &[])
        .gives("AC WA ERR ERR")
        .says("total score 12 from 1 of 4 cases")
        .says("vis.rs: it printed no line `Score = N`")
        .says("vis.rs crashed");
    assert_eq!(project.list("problems/p/tools"), ["Cargo.toml", "src"]);
    assert!(!project.path("vis.html").exists());

    project.write("problems/p/tools/src/bin/vis.rs", VIS.replace("{score}", "{score}5"));
    project.act("echo", &["--case", "0"]).gives("AC").says("total score 125");
}

#[test]
fn under_a_tester_the_solution_keeps_its_own_faults_and_has_no_say_in_its_score() {
    let inputs = ["a\n7", "Score = 999\n8", "panic\n9", "panic later\n9", "120\n9", "60\n9"];
    let project = contest("tester", include_str!("../programs/tester.rs"), &inputs);
    project.settings(SETTINGS).act("echo", &["--case", "0"]).says("set `interactive = true`");
    project.settings(&format!("{SETTINGS}interactive = true\nmemory-limit = '100MB'"));

    let parrot = compiled(&shipped("judge/tests/programs/parrot.rs"));
    let cases = project.judge(&["test", "--command", &parrot, "--json"]).json();
    let results: Vec<_> = cases
        .iter()
        .map(|case| (case["verdict"].as_str().unwrap(), case["score"].as_u64()))
        .collect();
    let failed = |verdict| (verdict, None);
    assert_eq!(
        results,
        [
            ("AC", Some(7)),
            ("AC", Some(8)),
            failed("RE"),
            failed("RE"),
            failed("MLE"),
            ("AC", Some(9))
        ]
    );
    // Wine reports no memory for a short run.
    #[cfg(unix)]
    assert!(cases[5]["memory_kib"].as_u64().unwrap() >= 60 << 10);
    assert_eq!(project.read("target/judge/p/0.got"), "a\n");

    let first = |part: &str, limit: &str| {
        project.judge(&["test", "--command", &actor(part), "--case", "0", "--time-limit", limit])
    };
    first("ignore-input", "2s").gives("WA").says("not what was asked");
    first("spin", "50ms").gives("TLE");
    // This part reads until its stdin is closed.
    #[cfg(unix)]
    first("echo", "2s").gives("AC");
}

#[test]
fn an_early_tester_takes_the_inputs_path_and_rejects_with_no_score() {
    let tester = r#"fn main() {
        let words: Vec<String> = std::env::args().skip(1).collect();
        let input = std::fs::File::open(&words[0]).unwrap();
        let said = std::process::Command::new(&words[1]).args(&words[2..]).stdin(input).output();
        match String::from_utf8(said.unwrap().stdout).unwrap().trim().parse::<u8>() {
            Ok(score) => eprintln!("Score = {score}"),
            Err(_) => eprintln!("illegal output"),
        }
    }"#;
    let project = contest("tester", tester, &["12\n", "x\n"]);
    project.settings(&format!("{SETTINGS}interactive = true"));
    let parrot = compiled(&shipped("judge/tests/programs/parrot.rs"));
    project
        .judge(&["test", "--command", &parrot])
        .gives("AC WA")
        .says("illegal output")
        .says("total score 12 from 1 of 2 cases");
}

#[test]
fn tools_that_are_missing_or_contradicted_are_refused() {
    let project = Project::with_case("1", "1");
    project.settings(SETTINGS).act("echo", &[]).gives("ERR").says("put the contest's tools/");
    project.settings(SETTINGS).write("problems/p/checker.rs", "fn main() {}");
    project.act("echo", &[]).gives("ERR").says("judges by tools/ alone");
}

#[test]
fn a_direction_is_never_guessed_and_a_bare_zero_fails_only_where_it_is_the_worst() {
    let project = Project::empty();
    let vis = "fn main() { print!(\"Score = {}\", std::fs::read_to_string(std::env::args().nth(2).unwrap()).unwrap()) }";
    project.write("problems/p/tools/Cargo.toml", "[package]\nname = 'tools'\nedition = '2021'");
    project.write("problems/p/tools/src/bin/vis.rs", vis).settings("protocol = 'ahc'");
    project.write("testdata/p/1.in", "5").act("echo", &[]).gives("AC");
    project.act("echo", &[]).gives("AC").says("total score 5").omits("%");
    project.judge(&["scores", "p"]).exits(2).says("set `objective");

    project.write("testdata/p/1.in", "0").act("echo", &[]).gives("ERR").says("bare score of 0");
    project.settings("protocol = 'ahc'\nobjective = 'min'").act("echo", &[]).gives("ERR");
    project.settings("protocol = 'ahc'\nobjective = 'max'").act("echo", &[]).gives("WA");
}
