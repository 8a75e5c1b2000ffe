//! `judge import` of a setter's package, and helpers that are folders or executables.

use crate::fixture::{Project, Ran, utf16};
use crate::import::import;

type Files<'a> = Vec<(&'a str, &'a str)>;

/// A Kattis package whose two answers are what `echo` prints, with these files besides.
fn kattis<'a>(problem: &'a str, more: &[(&'a str, &'a str)]) -> Files<'a> {
    let mut files = vec![
        ("problem.yaml", problem),
        ("data/sample/1.in", "1\n"),
        ("data/sample/1.ans", "1\n"),
        ("data/secret/a/1.in", "2\n"),
        ("data/secret/a/1.ans", "2\n"),
    ];
    files.extend(more);
    files
}

fn imported(files: &[(&str, &str)]) -> (Project, Ran) {
    let project = Project::package();
    let ran = import(&project, files, &[]);
    (project, ran)
}

fn settings(project: &Project) -> toml::Table {
    project.read("problems/p/problem.toml").parse().unwrap()
}

#[track_caller]
fn assert_sets(project: &Project, expected: &str) {
    let found = settings(project);
    for (key, value) in expected.parse::<toml::Table>().unwrap() {
        assert_eq!(found.get(&key), Some(&value), "{key} in {found}");
    }
}

#[test]
fn a_folder_gives_what_its_zip_gives_however_it_was_saved() {
    let yaml = "name: É\r\nlimits:\r\n  time_limit: 4\r\n";
    let wrong_on_purpose = [("data/invalid_output/1.in", "5"), ("data/sample/1.out", "shown")];
    let files = kattis(yaml, &wrong_on_purpose);
    let (project, _) = imported(&files);
    for (name, text) in files {
        project.write(&format!("deep/k/{name}"), text);
    }
    project.write("deep/k/problem.yaml", utf16(yaml));
    project.judge(&["import", "p", "deep"]).exits(0).says("it matches the Kattis package");
    let cases = ["sample-1.in", "sample-1.out", "secret-a-1.in", "secret-a-1.out"];
    assert_eq!(project.list("testdata/p"), cases);
    project.act("echo", &[]).gives("AC AC");
}

#[test]
fn a_case_that_two_groups_share_is_stored_once_unless_they_judge_it_differently() {
    let loose = "accept_score: 70\ngrader_flags: min\noutput_validator_flags: float_tolerance 0.1";
    let more = [
        ("data/secret/a/testdata.yaml", "accept_score: 30\ngrader_flags: min"),
        ("data/secret/a/2.in", "3.01"),
        ("data/secret/a/2.ans", "3"),
        ("data/secret/a/3.in", "1\n"),
        ("data/secret/a/3.ans", "1\n"),
        ("data/secret/b/testdata.yaml", loose),
        ("data/secret/b/1.in", "3.01"),
        ("data/secret/b/1.ans", "3"),
    ];
    let mut files = kattis("type: scoring", &more);
    files.push(("data/testdata.yaml", "on_reject: continue"));
    let (project, _) = imported(&files);
    import(&project, &files, &[]).says("it matches");
    project.act("echo", &[]).gives("AC AC WA AC").says("70 of 100");
    let cases = settings(&project)["groups"][1]["cases"].to_string();
    assert_eq!(cases, r#"["sample-*", "secret-a-*"]"#);
}

#[test]
fn links_in_a_zip_lead_to_files_and_folders_in_it_and_nowhere_else() {
    use std::io::{Cursor, Write};
    let options = zip::write::SimpleFileOptions::default();
    for (target, code) in [("../a/1.in", 0), ("../../../../problem.yaml", 2), ("1.in", 2)] {
        let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
        for (name, text) in kattis("", &[("data/secret/b/1.ans", "other")]) {
            zip.start_file(name, options).unwrap();
            zip.write_all(text.as_bytes()).unwrap();
        }
        zip.add_symlink("data/secret/b/1.in", target, options).unwrap();
        zip.add_symlink("data/secret/c", "b", options).unwrap();
        let project = Project::package();
        project.write("k.zip", zip.finish().unwrap().into_inner());
        let ran = project.judge(&["import", "p", "k.zip"]);
        ran.exits(code).says(if code == 0 { "1 case already there" } else { "a link to nothing" });
        assert_eq!(project.list("testdata/p").len(), if code == 0 { 6 } else { 0 });
    }
}

#[test]
fn what_is_not_supported_is_named_and_never_passes() {
    let generators = "data: {secret: {data: [{~: gen 1}, {2: {generate: gen 2}}]}}";
    for (yaml, file, named, verdicts) in [
        ("constants: {n: 5}", ("output_validator/v.py", "{{n}}"), "{{n}}", "ERR ERR"),
        ("", ("graders/g.py", "pass"), "grader", "ERR ERR"),
        ("", ("include/cpp/lib.h", ""), "include/", "ERR ERR"),
        ("", ("generators/generators.yaml", generators), "bt generate", "ERR ERR"),
        ("type: submit-answer", ("x", ""), "submit-answer", "ERR ERR"),
        ("problem_format_version: 2099", ("x", ""), "2099", "ERR ERR"),
        ("validation: custom", ("x", ""), "no output validator", "ERR ERR"),
        ("validation: custom", ("output_validators/v.kt", "x"), "language", "ERR ERR"),
        ("", ("data/secret/2.ans", ""), "2.ans has no input", "ERR ERR"),
        ("", ("data/secret/testdata.yaml", "output_validator_flags: odd"), "`odd`", "AC ERR"),
        ("", ("data/sample/1.yaml", "args: [x]"), "arguments", "ERR AC"),
        ("", ("data/secret/b/1.in", "9"), "no answer", "AC AC ERR"),
    ] {
        let (project, ran) = imported(&kattis(yaml, &[file]));
        ran.exits(0).says("not supported").says(named);
        project.act("echo", &[]).gives(verdicts).says(named);
    }
}

#[test]
fn a_bad_package_is_named_and_changes_nothing() {
    let alias = |n| format!("k{n}: &k{n} [{}]\n", format!("*k{},", n - 1).repeat(9));
    let bomb = format!("k0: &k0 x\n{}", String::from_iter((1..12).map(alias)));
    let nested = format!("a: {}", "[".repeat(200));
    for (files, cause) in [
        (kattis("a: [", &[]), "problem.yaml"),
        (kattis("- a", &[]), "`- a`"),
        (kattis(&bomb, &[]), "too large"),
        (kattis(&nested, &[]), "problem.yaml"),
        (kattis("limits: {memory: lots}", &[]), "`memory` cannot be `lots`"),
        (
            kattis("", &[("output_validator/../../x.py", "x"), ("output_validator/y.py", "y")]),
            "cannot name a file",
        ),
        (vec![("problem.xml", "<problem>"), ("tests/01", "")], "problem.xml"),
        (vec![("info.toml", "timelimit = 'x'"), ("checker.cpp", "")], "info.toml"),
        (
            vec![
                ("a/problem.yaml", ""),
                ("a/data/x", ""),
                ("b/problem.yaml", ""),
                ("b/data/x", ""),
            ],
            "different problems",
        ),
    ] {
        let (project, ran) = imported(&files);
        ran.exits(2).says(cause);
        assert!(project.list("testdata").is_empty() && project.list("problems").is_empty());
    }
}

#[test]
fn an_interactive_package_needs_no_answers() {
    let files = [
        ("problem.yaml", "validation: custom interactive"),
        ("data/secret/1.in", "7"),
        ("output_validators/v/v.cc", "x"),
        ("output_validators/v/v.h", "y"),
    ];
    let (project, ran) = imported(&files);
    ran.exits(0).omits("not supported").says("with your rights");
    assert_eq!(project.list("testdata/p"), ["secret-1.in"]);
    assert_eq!(project.list("problems/p/interactor"), ["v.cc", "v.h"]);
}

#[test]
fn only_settings_changes_an_existing_problem_and_it_loses_no_program() {
    let project = Project::with_case("0", "0");
    let mine = "title = 'Mine'\ntime-limit = '9s' # slow laptop\nabsolute-error = 0.5\n";
    project.settings(mine).write("problems/p/checker.rs", "mine");
    let files =
        kattis("name: Theirs\nlimits: {time_limit: 1}", &[("output_validator/v.py", "theirs")]);
    let ran = import(&project, &files, &["--force"]);
    ran.exits(2).says(r#"time-limit is "9s" here, and "1s" in the package"#).says("--settings");
    ran.says("absolute-error is 0.5 here, and not set").says("checker.rs is not in the package");
    assert_eq!(project.read("problems/p/problem.toml"), mine);
    assert_eq!(project.list("problems/p"), ["checker.rs", "problem.toml"]);

    import(&project, &files, &["--settings"]).exits(0).says("replaced-1");
    assert_sets(&project, "title = 'Mine'\ntime-limit = '1s'\nprotocol = 'kattis'");
    let text = project.read("problems/p/problem.toml");
    assert!(
        text.contains("# slow laptop") && !text.contains("error") && !text.contains("unsupported")
    );
    assert_eq!(project.read("problems/p/replaced-1/checker.rs"), "mine");
    assert_eq!(project.read("problems/p/checker/v.py"), "theirs");
    import(&project, &files, &[]).says("it matches");
    project.write("problems/p/checker/more.py", "");
    import(&project, &files, &[]).says("checker is different in the package");
}

#[test]
fn a_library_checker_folder_must_be_generated_and_takes_its_common_headers() {
    let project = Project::package();
    let info = "timelimit = 5.0\nforum = ''\nspeed = 1\ntests = [{name = 'random.cpp', number = 1}]\n\
                solutions = [{name = 'wa.cpp', expect = 'WA'}]";
    for (name, text) in [
        ("../../common/testlib.h", ""),
        ("info.toml", info),
        ("params.h", ""),
        ("checker.cpp", "#include \"testlib.h\""),
        ("sol/correct.cpp", "#include \"../params.h\""),
        ("sol/wa.cpp", ""),
    ] {
        project.write("lc/math/sum/x", "").write(&format!("lc/math/sum/{name}"), text);
    }
    project.judge(&["import", "p", "lc/math/sum"]).exits(2).says("generate.py");
    project.write("lc/math/sum/in/random_00.in", "1").write("lc/math/sum/out/random_00.out", "1");
    project
        .judge(&["import", "p", "lc/math/sum"])
        .exits(0)
        .says("`speed` in info.toml")
        .omits("forum");
    assert_sets(&project, "time-limit = '5s'\njudge = 'library-checker'");
    assert_eq!(project.list("problems/p/checker"), ["checker.cpp", "testlib.h"]);
    assert_eq!(project.list("problems/p/accepted/correct_cpp"), ["params.h", "sol"]);
    assert_eq!(project.list("problems/p/wrong_answer"), ["wa.cpp"]);
}

#[test]
fn atcoder_tools_are_copied_whole_with_their_inputs_as_cases() {
    let files = [
        ("tools/Cargo.toml", "[package]"),
        ("tools/src/bin/vis.rs", ""),
        ("tools/in/0000.txt", "1"),
        ("tools/target/x", ""),
        ("tools/src/bin/tester.rs", ""),
    ];
    for (files, is_interactive) in [(&files[..4], false), (&files[..], true)] {
        let (project, ran) = imported(files);
        ran.exits(0).says("set `time-limit` and `objective`");
        assert_sets(&project, "protocol = 'ahc'");
        assert!(!settings(&project).contains_key("objective"));
        assert_eq!(settings(&project).contains_key("interactive"), is_interactive);
        assert_eq!(project.list("problems/p/tools"), ["Cargo.toml", "in", "src"]);
        assert_eq!(project.list("testdata/p"), ["0000.in"]);
        import(project.settings("objective = 'min'"), files, &["--settings"]).exits(0);
        assert_sets(&project, "protocol = 'ahc'\nobjective = 'min'");
    }
}

#[test]
fn atcoder_tools_may_have_several_folders_of_inputs_and_print_a_cost() {
    let (project, _) = imported(&[
        ("tools/Cargo.toml", "[package]"),
        ("tools/src/bin/vis.rs", r#"println!("Total Cost = {}", cost);"#),
        ("tools/inA/0000.txt", "1"),
        ("tools/inB/0000.txt", "2"),
        ("tools/include/notes.txt", "3"),
    ]);
    assert_eq!(project.list("testdata/p"), ["inA-0000.in", "inB-0000.in"]);
    assert_sets(&project, "objective = 'min'");
}

#[cfg(unix)]
#[test]
fn a_package_is_verified_with_no_step_between_and_import_runs_none_of_it() {
    let build = "#!/bin/sh\ncp compare run\n";
    let compare = "#!/bin/sh\n[ \"$4\" = strict ] || exit 1\ncmp -s - \"$2\" && exit 42\nexit 43\n";
    let more = [
        ("output_validators/v/build", build),
        ("output_validators/v/compare", compare),
        ("input_validators/digit/run", "#!/bin/sh\ngrep -qx '[0-9]' && exit 42\nexit 43\n"),
        ("input_validators/short/run", "#!/bin/sh\ngrep -qx '[0-5]' && exit 42\nexit 43\n"),
        ("submissions/accepted/cat/run", "#!/bin/sh\ncat\n"),
        ("submissions/accepted/a.lisp", "()"),
        ("submissions/accepted/old.py", "#!/usr/bin/env python2\nprint 1"),
        ("submissions/wrong_answer/one/run", "#!/bin/sh\necho 1\n"),
        ("submissions/odd/crash/run", "#!/bin/sh\nexit 1\n"),
        ("submissions/odd/two/main.py", "not this one"),
        (
            "submissions/submissions.yaml",
            "odd/{crash,two}: {permitted: [RTE], required: [RTE]}\nodd/two: {entrypoint: b.py}",
        ),
    ];
    let (project, _) = imported(&kattis("validation: custom\nvalidator_flags: strict", &more));
    assert!(project.list("target/judge/.build").iter().all(|name| !name.ends_with(".built")));
    let ran = project.judge(&["verify"]);
    ran.exits(0).says("4 of 4 checks passed; 3 skipped").says("implies `time-limit = ");
    ran.says("skip p/accepted/a.lisp")
        .says("Python 2")
        .says("other/crash is caught by sample-1 (RE)");
    project.case("p/big", "7\n", "7\n").judge(&["verify"]).exits(2).says("validators/short");
}

#[cfg(unix)]
#[test]
fn a_folder_is_built_again_when_it_changes_and_a_failed_build_judges_nothing() {
    let project = Project::with_case("1", "1");
    project.write("problems/p/checker/build", "#!/bin/sh\ncp script run\n");
    for (script, verdict) in [("#!/bin/sh\nexit 0", "AC"), ("#!/bin/sh\nexit 1", "WA"), ("", "ERR")]
    {
        project.write("problems/p/checker/script", script).act("echo", &[]).gives(verdict);
    }
    project.write("problems/p/checker/run", "#!/bin/sh\nexit 0");
    project.write("problems/p/checker/build", "#!/bin/sh\nexit 1").act("echo", &[]).gives("ERR");
    assert_eq!(project.list("problems/p/checker"), ["build", "run", "script"]);
}

#[cfg(unix)]
#[test]
fn an_executable_is_a_helper_unless_its_source_is_beside_it() {
    use std::os::unix::fs::PermissionsExt;
    let project = Project::with_case("1", "1");
    project.write("problems/p/checker", "#!/bin/sh\nexit 1");
    project.act("echo", &[]).gives("ERR").says("is not read");
    let permissions = std::fs::Permissions::from_mode(0o755);
    std::fs::set_permissions(project.path("problems/p/checker"), permissions).unwrap();
    project.act("echo", &[]).gives("WA");
    project.write("problems/p/checker.go", "x").act("echo", &[]).gives("ERR").says("checker.go");
}

#[test]
#[ignore = "needs C, Python and Java"]
fn a_folder_of_sources_is_built_in_each_language_and_follows_every_file() {
    let java = "package a; public class Check { public static void main(String[] args) { System.exit(Code.get()); } }";
    for (fixed, file, text) in [
        (
            &[
                ("a.c", "#include <code.h>\nint code = CODE;"),
                ("b.c", "extern int code; int main() { return code; }"),
            ][..],
            "code.h",
            "#define CODE @",
        ),
        (&[("main.py", "import sys, part; sys.exit(part.CODE)")], "part.py", "CODE = @"),
        (
            &[("Check.java", java)],
            "Code.java",
            "package a; class Code { static int get() { return @; } }",
        ),
    ] {
        let project = Project::with_case("1", "1");
        for (name, source) in fixed {
            project.write(&format!("problems/p/checker/{name}"), source);
        }
        for (code, verdict) in [("0", "AC"), ("1 ", "WA"), ("1 / (1 - 1) +", "ERR")] {
            project.write(&format!("problems/p/checker/{file}"), text.replace('@', code));
            project.act("echo", &[]).gives(verdict);
        }
    }
}

#[test]
fn verify_holds_the_comparison_against_a_packages_wrong_and_right_outputs() {
    let more = [
        ("data/invalid_output/w.in", "1"),
        ("data/invalid_output/w.ans", "yes"),
        ("data/invalid_output/w.out", "no"),
        ("data/valid_output/r.in", "1"),
        ("data/valid_output/r.ans", "yes"),
        ("data/valid_output/r.out", "YES"),
    ];
    let (project, _) = imported(&kattis("", &more));
    project.judge(&["verify"]).exits(0).says("1 example, all refused").says("all accepted");
    project.write("problems/p/invalid_output/w.out", "Yes");
    project.judge(&["verify"]).exits(1).says("1 example accepted").says("w.out");
}

#[cfg(unix)]
#[test]
fn a_validator_runs_among_its_files_and_must_refuse_an_invalid_input_as_it_is() {
    let (project, _) = imported(&kattis("", &[("data/invalid_input/crlf.in", "1\r\n")]));
    project.judge(&["verify"]).exits(2).says("a validator is missing");
    project.write("problems/p/validators/v/legal", "1\n2\n");
    project.script("problems/p/validators/v/run", "read n; grep -qx \"$n\" legal");
    project.judge(&["verify"]).exits(0).says("accepts 2 inputs").says("1 example, all refused");
    project.write("problems/p/invalid_input/fine.in", "2\n");
    project.judge(&["verify"]).exits(1).says("fine.in");
}

#[cfg(unix)]
#[test]
fn stderr_counts_as_output_only_where_the_settings_say_so() {
    let project = Project::with_case("1", "1");
    project.script("noisy", "head -c 3000 /dev/zero >&2; cat");
    let test = || project.judge(&["test", "p", "--command", "./noisy"]);
    project.settings("output-limit = '2KB'");
    test().gives("AC");
    project.settings("output-limit = '2KB'\ncount-stderr = true");
    test().gives("OLE");
}

#[test]
fn a_problem_xml_that_nests_too_deeply_is_refused() {
    for (levels, cause) in [(40, "over 32 levels"), (100_000, "nodes limit")] {
        let xml = format!("<problem>{}{}</problem>", "<a>".repeat(levels), "</a>".repeat(levels));
        imported(&[("problem.xml", &xml), ("tests/01", "")]).1.exits(2).says(cause);
    }
}
