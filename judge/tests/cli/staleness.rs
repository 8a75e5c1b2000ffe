//! A run judges one program, and it is the program that is on disk now.

use std::fs;
use std::process::Stdio;

use crate::fixture::{Project, printing, wait_until};

/// A package whose solution is right, and has been built.
fn built() -> Project {
    let project = Project::package();
    project.write("src/bin/p.rs", printing("1")).case("p/1", "", "1");
    project.judge(&["test"]).gives("AC");
    project
}

#[test]
fn an_older_file_is_noticed_with_our_records_gone_and_keeps_its_date() {
    let project = built();
    fs::remove_dir_all(project.path("target/judge/.build/records")).unwrap();
    project.write("src/bin/p.rs", printing("2")).backdate("src/bin/p.rs", 3600);
    let date = || project.path("src/bin/p.rs").metadata().unwrap().modified().unwrap();
    let before = date();
    project.judge(&["test"]).gives("WA");
    assert_eq!(date(), before);
}

#[test]
fn an_older_module_or_included_file_is_noticed_though_another_solution_is_broken() {
    let project = Project::package();
    let solution = format!("mod m;\n{}", printing("m::N + include!(\"n.txt\")"));
    project.write("src/bin/p/main.rs", solution).write("src/bin/q.rs", "fn main(");
    project.write("src/bin/p/m.rs", "pub const N: u8 = 1;").write("src/bin/p/n.txt", "1");
    project.case("p/1", "", "2").case("q/1", "", "").judge(&["test"]).gives("AC CE");
    project.write("src/bin/p/n.txt", "2").backdate("src/bin/p/n.txt", 3600);
    project.judge(&["test"]).gives("WA CE");
    project.write("src/bin/p/m.rs", "pub const N: u8 = 0;").backdate("src/bin/p/m.rs", 3600);
    project.judge(&["test"]).gives("AC CE");
}

#[cfg(unix)]
#[test]
fn a_link_pointed_at_another_file_is_noticed() {
    let project = Project::package();
    project.write("a.rs", printing("1")).write("b.rs", printing("2")).case("p/1", "", "1");
    fs::create_dir_all(project.path("src/bin")).unwrap();
    for (target, verdict) in [("../../a.rs", "AC"), ("../../b.rs", "WA")] {
        let _ = fs::remove_file(project.path("src/bin/p.rs"));
        std::os::unix::fs::symlink(target, project.path("src/bin/p.rs")).unwrap();
        project.judge(&["test"]).gives(verdict);
    }
}

#[cfg(unix)]
#[test]
fn an_older_file_moved_in_during_the_build_is_noticed_by_the_next_run() {
    let project = Project::package();
    project.write("src/bin/p.rs", printing("1")).case("p/1", "", "1");
    project.write("old.rs", printing("2")).backdate("old.rs", 3600);
    let swap =
        r#""$@"; r=$?; case "$*" in *p.rs*) mv old.rs src/bin/p.rs;; esac 2> /dev/null; exit $r"#;
    let wrapper = project.script("wrap", swap);
    project.judge_with("RUSTC_WRAPPER", &wrapper, &["test"]).gives("AC");
    project.judge_with("RUSTC_WRAPPER", &wrapper, &["test"]).gives("WA");
}

#[test]
fn new_flags_reach_a_single_file() {
    let project = Project::with_case("", "false");
    let test = ["test", "--solution", "s.rs"];
    project.write("s.rs", printing("cfg!(ONLINE_JUDGE)")).judge(&test).gives("AC");
    project.judge_with("RUSTFLAGS", "--cfg ONLINE_JUDGE", &test).gives("WA");
}

#[cfg(unix)]
#[test]
#[ignore = "needs cc"]
fn another_compiler_or_an_edited_one_rebuilds() {
    let project = Project::with_case("", "1");
    project.write("s.c", "#include <stdio.h>\nint main() { printf(\"%d\", N); }");
    for (name, n, verdict) in [("one", 1, "AC"), ("two", 2, "WA"), ("two", 1, "AC")] {
        let compiler = project.script(name, &format!("exec cc -DN={n} \"$@\""));
        project.judge_with("CC", compiler, &["test", "-s", "s.c"]).gives(verdict);
    }
}

#[test]
fn a_rebuild_by_another_run_does_not_change_the_program_under_this_one() {
    let project = Project::package();
    let waits = r#"fn main() {
        std::fs::write("started", "").unwrap();
        for _ in 0..3000 {
            if std::fs::exists("go").unwrap() { break }
            std::thread::sleep(std::time::Duration::from_millis(10));
        }
        println!("1");
    }"#;
    project.write("src/bin/p.rs", waits).case("p/1", "", "1").case("p/2", "", "2");
    let mut first = project.command(&["test", "--jobs", "1", "--time-limit", "60"]);
    let first = first.stdout(Stdio::piped()).spawn().unwrap();
    wait_until("the first run starts", || project.path("started").exists());
    project.write("src/bin/p.rs", printing("2")).judge(&["test"]).gives("WA AC");
    project.write("go", "");
    let report = String::from_utf8(first.wait_with_output().unwrap().stdout).unwrap();
    assert!(report.contains("AC   p/1") && report.contains("WA   p/2"), "{report}");
}

#[cfg(unix)]
#[test]
fn a_script_that_changes_during_a_run_is_not_judged() {
    let project = Project::with_case("", "1");
    project.script("s.sh", "echo 1; echo '# edited' >> s.sh");
    project.judge(&["test", "--command", "sh s.sh"]).gives("ERR").says("s.sh changed while");
}

#[test]
fn an_older_file_that_a_build_script_reads_is_noticed() {
    let copy = r#"std::fs::copy("data/n", std::env::var("OUT_DIR").unwrap() + "/n").unwrap();"#;
    let project = Project::package();
    project.write("src/bin/p.rs", printing(r#"include!(concat!(env!("OUT_DIR"), "/n"))"#));
    project.write("src/bin/q.rs", "fn main(").case("p/1", "", "1").case("q/1", "", "");
    for declared in [r#"println!("cargo::rerun-if-changed=data");"#, ""] {
        project.write("build.rs", format!("fn main() {{ {declared} {copy} }}"));
        project.write("data/n", "1").judge(&["test"]).gives("AC CE");
        project.write("data/n", "2").backdate("data/n", 3600).judge(&["test"]).gives("WA CE");
    }
}

#[test]
fn a_namesake_elsewhere_is_not_taken_for_the_problem() {
    let project = Project::with_case("", "1");
    project.write("src/bin/p.rs", printing("1")).write("drafts/p.rs", printing("2"));
    project.write("other/p/1.in", "");
    for path in ["drafts/p.rs", "other/p", "nowhere/p.rs"] {
        project.judge(&["test", path]).exits(2).says("is not part of problem `p`");
    }
}

#[cfg(unix)]
#[test]
#[ignore = "needs cc"]
fn a_header_that_hides_another_or_comes_with_a_further_source_is_noticed() {
    let project = Project::with_case("", "1");
    let source = "#include <stdio.h>\n#include \"n.h\"\nint main() { printf(\"%d\", N); }";
    project.write("s.c", source).write("far/n.h", "#define N 1").write("more.c", "int more;");
    let test = |flags: &str| project.judge_with("CFLAGS", flags, &["test", "-s", "s.c"]);
    test("-Ifar").gives("AC");
    project.write("n.h", "#define N 2");
    test("-Ifar").gives("WA");
    project.write("n.h", "");
    for (flags, verdict) in [("-DN=1", "AC"), ("-DN=2", "WA")] {
        project.write("flags", flags);
        test("more.c @flags").gives(verdict);
    }
}

#[test]
#[ignore = "needs Python"]
fn a_module_that_a_script_imports_may_not_change_during_a_run() {
    let project = Project::with_case("", "1");
    project.write("m.py", "N = 1\n");
    project.write("s.py", "from m import N\nprint(N)\nopen('m.py', 'w').write('N = 2')");
    project.judge(&["test", "-s", "s.py"]).gives("ERR").says("m.py changed while");
}
