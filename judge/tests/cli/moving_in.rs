//! `judge import --all`.

use serde_json::json;

use crate::fixture::Project;

const MANIFEST: &str = r#"
[package.metadata.cargo-compete.bin]
abc300-a = { alias = "a", problem = "https://atcoder.jp/contests/abc300/tasks/abc300_a" }
abc300-b = { alias = "b", problem = "https://atcoder.jp/contests/abc300/tasks/abc300_b" }
[[bin]]
name = "abc300-a"
path = "src/bin/a.rs"
[dependencies]
proconio = "=0.4.5"
rand = "0.8"
"#;

const SUITE: &str = "---
type: Batch
timelimit: 2s 500ms
match:
  Float: {relative_error: ~, absolute_error: 1e-3}
cases:
  - name: ../sample1
    in: |
      1.0001
    out: |
      1
extend:
  - {type: Text, path: ./a, in: /in/*.txt, out: /out/*.txt}
";

fn contest() -> Project {
    let project = Project::package();
    project.write("old/abc300/Cargo.toml", MANIFEST).write("old/abc300/testcases/a.yml", SUITE);
    project.write("old/abc300/src/bin/a.rs", "use proconio::input; // operand::x");
    project
}

#[test]
fn a_cargo_compete_contest_keeps_its_solutions_limits_and_tolerance() {
    let project = contest();
    project
        .write("old/abc300/testcases/a/in/x.txt", "2")
        .write("old/abc300/testcases/a/out/x.txt", "3");
    project.write(
        "old/abc300/testcases/b.yml",
        "type: Batch\nmatch: {Checker: {cmd: x}}\ncases: [{in: a, out: a}]",
    );
    for _ in 0..2 {
        let ran = project.judge(&["import", "--all", "old"]);
        ran.exits(0).says("2 of 2 problems").says(r#"proconio = "=0.4.5""#).omits("rand =");
        assert_eq!(project.list("testdata"), ["abc300_a", "abc300_b"]);
    }
    assert!(project.read("src/bin/abc300_a.rs").starts_with("use proconio"));
    assert!(project.read("problems/abc300_a/problem.toml").contains("time-limit = \"2.5s\""));
    project.act("echo", &[]).gives("AC WA ERR");

    project.write("src/bin/abc300_a.rs", "newer");
    project.judge(&["import", "--all", "old", "--force"]).says("kept");
    assert_eq!(project.read("src/bin/abc300_a.rs"), "newer");
}

#[test]
fn cargo_compete_may_keep_its_cases_elsewhere_and_its_solutions_as_examples() {
    let project = Project::package();
    let suite = SUITE.replace("2s 500ms", "1m");
    project
        .write(
            "old/compete.toml",
            "test-suite = './cases/{{ contest }}/{{ bin_alias | kebabcase }}.yml'",
        )
        .write("old/abc300/Cargo.toml", MANIFEST.replace("compete.bin", "compete.example"))
        .write("old/abc300/examples/abc300-a.rs", "mine")
        .write("old/cases/abc300/a.yml", suite);
    project.judge(&["import", "--all", "old"]).exits(0);
    assert_eq!(project.read("src/bin/abc300_a.rs"), "mine");
    let settings = project.read("problems/abc300_a/problem.toml");
    assert!(settings.contains(r#""60s""#) && settings.contains(r#""tokens""#), "{settings}");
    project.act("echo", &["abc300_a"]).gives("AC");
}

#[test]
fn a_cph_checker_is_named_and_nothing_passes_without_it() {
    let project = Project::package();
    let source = project.write("code/a.rs", "mine").path("code/a.rs");
    let saved = json!({
        "srcPath": source,
        "customCheckerPath": "check.py",
        "tests": [{"input": "1", "output": "1"}],
    });
    project.write("saved/.a.rs_0af3.prob", saved.to_string());
    project.judge(&["import", "--all", "saved"]).exits(0).says("the checker check.py");
    assert_eq!(project.read("src/bin/a.rs"), "mine");
    project.judge(&["import", "b", "saved"]).exits(0).says("the checker check.py");
    project.act("echo", &[]).gives("ERR ERR");
}

#[test]
fn a_problem_that_cannot_be_read_stops_no_other() {
    let project = contest();
    project.write("old/abc300/testcases/b.yml", "type: [");
    project.judge(&["import", "--all", "old"]).exits(2).says("b.yml").says("1 of 2 problems");
    project.judge(&["import", "--all", "old/abc300/src"]).exits(2).says("no problems in");
}

#[test]
fn each_cph_file_is_a_problem_with_the_source_beside_it() {
    let project = Project::package();
    for (source, url) in
        [("A_b.rs", "https://codeforces.com/contest/4/problem/A"), ("own.cpp", "/x/own.cpp")]
    {
        let saved =
            json!({"url": url, "timeLimit": 1500, "tests": [{"input": "1", "output": "1"}]});
        project.write(&format!("old/.cph/.{source}_0af3.prob"), saved.to_string());
        project.write(&format!("old/{source}"), source);
    }
    project.judge(&["import", "--all", "old"]).exits(0).says("problems/own/solution.cpp");
    assert_eq!(project.list("src/bin"), ["cf4a.rs"]);
    assert_eq!(project.read("src/bin/cf4a.rs"), "A_b.rs");
    project.act("echo", &[]).gives("AC AC");
}

#[test]
fn oj_folders_are_never_mixed_with_each_other_or_with_a_problem_of_their_name() {
    let project = Project::package();
    project.case("abc1_a/1", "mine", "mine");
    for letter in ["a", "b"] {
        for file in ["main.rs", "gen.py", "test/sample-1.in", "test/sample-1.out"] {
            project.write(&format!("abc1/{letter}/{file}"), letter);
        }
    }
    project.judge(&["import", "p", "abc1"]).exits(2).says("import --all abc1");
    for _ in 0..2 {
        project.judge(&["import", "--all", "abc1"]).exits(0);
        assert_eq!(project.list("testdata"), ["abc1_a", "abc1_a_2", "abc1_b"]);
    }
    assert_eq!(project.read("src/bin/abc1_b.rs"), "b");
}

#[cfg(unix)]
#[test]
fn an_import_that_was_cut_short_goes_on_and_a_namesake_with_its_sample_stays_apart() {
    let project = Project::package();
    for top in ["one", "other"] {
        project.write(&format!("{top}/abc/a/main.rs"), top);
        for file in ["s.in", "s.out"] {
            project.write(&format!("{top}/abc/a/test/{file}"), "1\n".repeat(100_000));
        }
    }
    assert_ne!(project.judge_under("ulimit -f 100", &["import", "--all", "one"]).code, Some(0));
    project.write("src/bin/abc_a.rs", "edited since");
    project.judge(&["import", "--all", "one"]).exits(0);
    assert_eq!(project.list("src/bin"), ["abc_a.rs"]);
    assert_eq!(project.list("testdata/abc_a"), ["s.in", "s.out"]);
    project.judge(&["import", "--all", "other"]).exits(0);
    assert_eq!(project.read("src/bin/abc_a_2.rs"), "other");
}

#[test]
fn a_second_solution_to_one_task_is_not_counted_as_imported() {
    let project = Project::package();
    for source in ["fast.rs", "slow.rs"] {
        let saved = json!({"url": "https://codeforces.com/contest/4/problem/A", "tests": []});
        project.write(&format!("old/.cph/.{source}_0af3.prob"), saved.to_string());
        project.write(&format!("old/{source}"), source);
    }
    let ran = project.judge(&["import", "--all", "old"]);
    ran.says("1 of 2 problems imported").says("slow.rs differs, and was not copied");
}

#[test]
fn problems_that_share_a_page_stay_apart() {
    let project = Project::package();
    for name in ["one", "two"] {
        let url = "https://example.org/contest/4";
        let saved = json!({"name": name, "url": url, "tests": [{"input": name, "output": ""}]});
        project.write(&format!("old/.cph/.{name}.rs_0af3.prob"), saved.to_string());
    }
    for _ in 0..2 {
        project.judge(&["import", "--all", "old"]).exits(0);
        assert_eq!(project.list("testdata"), ["one", "two"]);
    }
}

#[test]
fn a_solution_comes_with_its_modules_and_its_library_and_the_rest_is_counted() {
    let project = Project::package();
    for (path, text) in [
        ("lib/Cargo.toml", "[package]\nname = 'own'\nversion = '0.1.0'\nedition = '2021'"),
        ("lib/src/lib.rs", "pub const TEN: u8 = 10;"),
        ("sum/main.rs", "mod util;\nfn main() { println!(\"{}\", util::one::ONE) }"),
        ("sum/util.rs", "pub mod one;"),
        ("sum/util/one.rs", "pub const ONE: u8 = own::TEN / 10;"),
        ("sum/slow.rs", ""),
        ("sum/test/1.in", "0"),
        ("sum/test/1.out", "1"),
    ] {
        project.write(&format!("old/{path}"), text);
    }
    let ran = project.judge(&["import", "--all", "old"]);
    ran.exits(0).says("your library own").says("passed over 1 other source").says("slow.rs");
    project.judge(&["test", "sum"]).gives("AC");
    project.write("old/two/main.rs", "mod gone;").write("old/two/test/1.in", "0");
    project.judge(&["import", "--all", "old"]).exits(2).says("the module gone");
}

#[test]
fn a_solution_of_rust_competitive_helper_runs_on_the_samples_from_its_first_line() {
    let project = Project::package();
    let url = "https://codeforces.com/contest/4/problem/A";
    let message = json!({"url": url, "tests": [{"input": "8", "output": "YES"}]});
    let main = "//START MAIN\nmod tester;\nfn main() { tester::run() }\n//END MAIN";
    let code = format!("//{message}\r\nfn submit() {{ println!(\"YES\") }}\n{main}\n");
    project.write("old/archive/2022/melon.rs", code);
    for _ in 0..2 {
        project.judge(&["import", "--all", "old"]).exits(0).says("1 of 1 problem");
    }
    project.judge(&["test", "cf4a"]).gives("AC");

    let older = format!(
        "//{}\nfn run() {{}}\n{main}\n",
        json!({"name": "Gate", "tests": message["tests"]})
    );
    project.write("old/archive/2021/gate.rs", older);
    project
        .judge(&["import", "--all", "old"])
        .exits(0)
        .says("write the `main` of 1 solution, such");
    project.judge(&["test", "gate"]).gives("RE").says("call `run` on stdin");
}

#[test]
fn a_test_that_was_never_filled_in_is_no_case() {
    let project = Project::package();
    let message = json!({"name": "manual", "url": "", "tests": [{"input": "", "output": ""}]});
    project.write("old/manual.rs", format!("//{message}\nfn main() {{}}\n"));
    project.judge(&["import", "--all", "old"]).exits(0).says("1 of 1 problem");
    project.judge(&["test", "manual"]).exits(2).says("no cases");
}

#[test]
#[ignore = "needs Python"]
fn a_solution_in_another_language_is_judged_until_there_is_one_in_rust() {
    let project = Project::package();
    project.write("old/own/main.py", "print(1)");
    project.write("old/own/test/1.in", "0").write("old/own/test/1.out", "1");
    project.judge(&["import", "--all", "old"]).exits(0);
    project.judge(&["test"]).gives("AC");
    project.write("src/bin/own.rs", "fn main() { println!(\"2\") }").judge(&["test"]).gives("WA");
}
