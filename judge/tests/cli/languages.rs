//! Solutions in other languages are built and run as their judge would.

use crate::fixture::Project;

/// A script that stands in for an interpreter, and gives this answer.
#[cfg(unix)]
fn interpreter(project: &Project, path: &str, answer: &str) {
    project.write("bin/.keep", "").script(path, &format!("[ \"$1\" = -c ] || echo {answer}"));
}

#[cfg(unix)]
#[test]
fn python_runs_under_pypy_for_kattis_unless_the_user_chooses() {
    let project = Project::with_case("", "pypy");
    project.write("a.py", "pass");
    interpreter(&project, "bin/pypy3", "pypy");
    interpreter(&project, "bin/python3", "cpython");
    interpreter(&project, "bin/mine", "pypy");
    let test = ["test", "--solution", "a.py"];
    let on_path = || project.judge_with("PATH", project.path("bin"), &test);

    on_path().gives("WA").says("cpython");
    project.judge_with("PYTHON", project.path("bin/mine"), &test).gives("AC");
    for (settings, verdict) in [
        ("protocol = 'kattis'", "AC"),
        ("pypy = true", "AC"),
        ("protocol = 'kattis'\npypy = false", "WA"),
    ] {
        project.settings(settings);
        on_path().gives(verdict);
    }
}

#[cfg(unix)]
#[test]
fn a_run_that_is_too_slow_is_undecided_if_its_limit_is_meant_for_a_missing_pypy() {
    let project = Project::with_case("", "");
    project.write("a.py", "pass").write("bin/.keep", "");
    let count = "i=0; while [ $i -lt 3000000 ]; do i=$((i + 1)); done";
    project.script("bin/python3", &format!("[ \"$1\" = -c ] && exit; {count}"));
    let test = || project.judge_with("PATH", project.path("bin"), &["test", "--solution", "a.py"]);

    project.settings("protocol = 'kattis'\ntime-limit = '20ms'");
    test().gives("ERR").says("`pypy3` is not installed");
    project.settings("time-limit = '20ms'");
    test().gives("TLE").omits("pypy");
}

#[cfg(unix)]
#[test]
fn syntax_that_only_an_old_pypy_refuses_is_no_compile_error() {
    let project = Project::with_case("", "");
    project.write("a.py", "pass").write("bin/.keep", "").settings("pypy = true");
    project.script("bin/pypy3", "echo SyntaxError >&2; exit 1");
    let test = || project.judge_with("PATH", project.path("bin"), &["test", "--solution", "a.py"]);
    project.script("bin/python3", "exit 0");
    test().gives("ERR").says("`pypy3` is too old for a.py");
    project.write("a.py", "pas s").script("bin/python3", "echo SyntaxError >&2; exit 1");
    test().gives("CE");
}

#[test]
#[ignore = "needs Python"]
fn a_solution_with_no_code_is_judged() {
    let project = Project::empty();
    project.case("p/1", "", "").case("p/2", "", "1").write("a.py", "# Nothing to print.\n");
    project.judge(&["test", "--solution", "a.py"]).gives("AC WA");
}

#[test]
#[ignore = "needs C and Java"]
fn online_judge_is_defined_where_the_problem_asks() {
    let c = "#include <stdio.h>\nint main() {\n#ifdef ONLINE_JUDGE\nputs(\"true\");\n#endif\n}";
    let java = "class A { public static void main(String[] args) { \
                System.out.println(System.getProperty(\"ONLINE_JUDGE\")); } }";
    let rust = "fn main() { println!(\"{}\", cfg!(ONLINE_JUDGE)); }";
    let project = Project::with_case("", "true");
    for (file, source) in [("a.c", c), ("A.java", java), ("a.rs", rust)] {
        let test = ["test", "--solution", file, "--time-limit", "30s"];
        project.write(file, source).settings("").judge(&test).gives("WA");
        project.settings("online-judge = true").judge(&test).gives("AC");
    }
}

#[test]
#[ignore = "needs Java"]
fn java_has_the_memory_limit_as_its_heap_and_speaks_english() {
    let source = "class A { public static void main(String[] args) {
        int kept = new java.util.Scanner(System.in).nextInt();
        byte[][] blocks = new byte[kept][];
        for (int i = 0; i < 600; i++) blocks[i % kept] = new byte[1 << 20];
        System.out.printf(\"%.1f%n\", 0.5);
    } }";
    let project = Project::empty();
    project.case("p/1", "20", "0.5").case("p/2", "100", "0.5").write("A.java", source);
    project.settings("memory-limit = '64MB'\ntime-limit = '30s'");
    project
        .judge_with("JAVA_TOOL_OPTIONS", "-Duser.language=de", &["test", "--solution", "A.java"])
        .gives("AC MLE");
}

#[test]
#[ignore = "needs Java"]
fn a_java_package_may_be_named_main() {
    let source =
        "package main; class A { public static void main(String[] a) { System.out.print(1); } }";
    let project = Project::with_case("", "1");
    project.write("A.java", source).judge(&["test", "--solution", "A.java"]).gives("AC");
}
