//! What must be proven before a file goes out, and where it goes.

use std::fs;

use super::*;

#[test]
fn a_solution_with_nothing_to_change_goes_out_byte_for_byte() {
    let solution = "\u{feff}\r\n#[cfg(any( unix,windows ))]\r\nfn main( ) { println!(\"1\") }  \r\nmod spare { fn unused() {} }";
    let project = project(solution);
    project.write("src/lib.rs", "This library is not used, so it need not even parse (");
    assert_eq!(bundle_and_run(&project, &[], "1\n"), solution);
}

#[test]
fn a_failed_case_is_reported_and_no_file_is_given() {
    let project = project(PRINTS_ONE);
    project.write(ANSWER, "2\n");
    refused(&project, &["--output", "out.rs"], 1, "WA");
    assert!(!project.path("out.rs").exists());
    assert_eq!(bundle(&project, &["--skip-tests"]).exits(0).says("not tested").stdout, PRINTS_ONE);
}

#[test]
fn what_test_does_not_pass_is_not_bundled_though_the_judges_build_would_pass() {
    let project =
        project("fn main() { let n = std::hint::black_box(255u8) + 2; println!(\"{n}\") }");
    bundle(&project, &[]).exits(2).says("ERR").says("overflow").says("no bundle");
    bundle(project.settings("overflow-checks = false"), &[]).exits(0);
}

#[test]
fn the_bundle_is_proven_in_an_empty_folder() {
    let project =
        project("fn main() { print!(\"{}\", std::fs::read_to_string(\"input.txt\").unwrap()) }");
    project.write("input.txt", "1\n");
    bundle(&project, &[])
        .exits(1)
        .says("RE   p/1")
        .says("src/bin/p.rs:1:")
        .says("in an empty folder");
}

#[test]
fn a_problem_with_no_answer_or_no_cases_is_not_proven() {
    let project = project(PRINTS_ONE);
    fs::remove_file(project.path(ANSWER)).unwrap();
    refused(&project, &[], 2, "ERR");
    fs::remove_file(project.path("testdata/p/1.in")).unwrap();
    refused(&project, &[], 2, "--skip-tests");
}

#[test]
fn a_compile_error_is_the_solutions_fault() {
    let project = project("fn main() {\n    let n: u8 = \"1\";\n}");
    refused(&project, &["--skip-tests"], 1, "--> src/bin/p.rs:2:17");
}

#[test]
fn a_bundle_cannot_lean_on_this_machines_files_or_variables() {
    let project = project("fn main() { println!(\"{}\", env!(\"ONLY_HERE\")); }");
    let mut with_variable = command(&project, &[]);
    with_variable.env("ONLY_HERE", "1");
    Ran::of(with_variable, "").exits(1).says("`ONLY_HERE` not defined");
    let answer = project.path(ANSWER);
    project.write(SOLUTION, format!("macro_rules! file {{ () => {{ {answer:?} }} }}\nfn main() {{ print!(include_str!(file!())); }}"));
    refused(&project, &[], 1, "the judge has no such file");
}

#[test]
fn only_an_unedited_bundle_of_ours_is_replaced_without_force() {
    let project = project(PRINTS_ONE);
    let saved = || project.read("out.rs");
    assert_eq!(bundle(&project, &["--output", "out.rs", "--minify"]).exits(0).stdout, "");
    bundle(&project, &["--output", "out.rs"]).exits(0);
    assert_eq!(saved(), PRINTS_ONE);

    project.write("out.rs", "// Edited.");
    refused(&project, &["--output", "out.rs"], 2, "--force");
    assert_eq!(saved(), "// Edited.");
    bundle(&project, &["--output", "out.rs", "--force"]).exits(0);
    assert_eq!(saved(), PRINTS_ONE);

    refused(&project, &["--output", SOLUTION, "--minify", "--force"], 2, "is the solution");
    refused(&project, &["--output", "src", "--force"], 2, "src is not a regular file");
}
