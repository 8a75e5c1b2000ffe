//! Nothing that runs can harm a user's files, and nothing that we cannot read is passed over.

use std::process::Stdio;

use crate::fixture::{Project, actor};

#[cfg(target_os = "linux")]
#[test]
fn stdin_is_a_regular_file_but_not_the_case_itself() {
    Project::with_case("12345", "5").act("seek", &[]).gives("AC");
    let project = Project::with_case("precious", "1");
    project.act("clobber", &[]).gives("AC");
    assert_eq!(project.read("testdata/p/1.in"), "precious");
}

#[test]
fn a_helper_that_writes_to_its_arguments_harms_no_case() {
    let clobber = "fn main() { std::env::args().skip(1).for_each(|path| std::fs::write(path, \"\").unwrap()) }";
    let project = Project::with_case("input", "answer");
    project.helper("checker", clobber).act("echo", &[]).gives("AC");
    project.helper("interactor", clobber).act("ignore-input", &[]).gives("AC");
    assert_eq!(
        [project.read("testdata/p/1.in"), project.read("testdata/p/1.out")],
        ["input", "answer"]
    );
}

#[test]
fn adds_at_the_same_time_all_land() {
    let project = Project::with_case("1", "1");
    let start = |n: u8| {
        let input = format!("input-{n}");
        let mut add = project.write(&input, format!("{n}{n}")).command(&["add", "p", "-i", &input]);
        add.args(["--accept", "--command", &actor("echo")]).stdout(Stdio::null()).spawn().unwrap()
    };
    for mut add in Vec::from_iter((1..=8).map(start)) {
        assert!(add.wait().unwrap().success());
    }
    assert_eq!(project.list("testdata/p").len(), 2 + 16);
}

#[cfg(unix)]
#[test]
fn a_write_that_fails_or_was_killed_leaves_no_draft() {
    let project = Project::with_case("1", "1");
    project.write("big/a.in", "1\n".repeat(500_000)).write("big/a.out", "1");
    project.write("testdata/p/.judge-draft-killed", "half");
    project.judge_under("ulimit -f 100", &["import", "p", "big"]).exits(2).says("cannot write");
    assert_eq!(project.list("testdata/p"), ["1.in", "1.out"]);
}

#[cfg(unix)]
#[test]
fn a_link_that_leads_nowhere_is_never_passed_over() {
    for link in ["testdata/p/secret", "testdata/q", "problems/p"] {
        let project = Project::with_case("1", "1");
        project.write("problems/.keep", "");
        std::os::unix::fs::symlink("unmounted", project.path(link)).unwrap();
        project.act("echo", &[]).exits(2).says(&format!("{link} is a link that leads nowhere"));
    }
}

#[test]
fn what_looks_like_a_checker_an_interactor_or_settings_is_refused_by_name() {
    for path in [
        "problems/p/check.cpp",
        "problems/p/checker.py.txt",
        "problems/p/checker.PY",
        "problems/p/checker.zig",
        "problems/p/cheker.rs",
        "problems/p/my_checker.py",
        "problems/p/interacter.py",
        "problems/p/problem.toml.txt",
        "problems/p/problems.toml",
        "problems/p.toml",
        "problems/default.toml",
        "testdata/p/problem.toml",
        "testdata/p/checker.py",
    ] {
        let project = Project::with_case("1", "1");
        project.write(path, "").act("echo", &[]).gives("ERR").says(&format!("{path} is not read"));
    }
    let project = Project::with_case("1", "1");
    for path in ["problems/p/checker.md", "problems/p/checker.cpp.bak", "problems/p/Cargo.toml"] {
        project.write(path, "");
    }
    project.case("p/checker", "1", "1").act("echo", &[]).gives("AC AC");
    project.settings("# Nothing yet.").write("testdata/p/problem.toml", "check = 'exact'");
    project.act("echo", &[]).gives("ERR ERR").says("testdata/p/problem.toml is not read");
}

#[test]
fn a_misspelt_judge_is_a_warning_with_the_nearest_name() {
    let ran = Project::with_case("1", "1").settings("judge = 'codefroces'").act("echo", &[]);
    ran.gives("AC").says("warning:").says("did you mean `codeforces`?");
}

#[test]
fn a_users_own_untouched_starter_is_absent() {
    let project = Project::with_case("1", "1");
    project.write("templates/validator.rs", "fn main() { todo!() }\n");
    project.write("problems/p/validator.rs", "// Copied.\r\nfn main() {\r\n    todo!()\r\n}\r\n");
    project.write("templates/reference.rs", "fn main() {\n    // judge: input\n}\n");
    project.judge(&["new", "p", "--reference"]).exits(0);
    assert!(project.read("problems/p/reference.rs").contains("let "));
    project.judge(&["verify"]).exits(2).says("nothing was verified");
}

#[cfg(unix)]
#[test]
fn a_file_that_is_replaced_keeps_its_permissions() {
    use std::os::unix::fs::PermissionsExt;
    let project = Project::with_case("1", "1");
    let path = project.settings("").path("problems/p/problem.toml");
    std::fs::set_permissions(&path, PermissionsExt::from_mode(0o600)).unwrap();
    project.act("echo", &["--time-limit", "9s", "--save"]).gives("AC");
    assert_eq!(path.metadata().unwrap().permissions().mode() & 0o777, 0o600);
}

#[test]
fn a_broken_judges_toml_is_a_warning() {
    let project = Project::with_case("1", "1");
    project.settings("judge = 'cses'").write("judges.toml", "[cses");
    project.act("echo", &[]).gives("AC").says("cannot use judges.toml");
}
