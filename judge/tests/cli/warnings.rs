//! The compiler's warnings beside a failure, and debugging output in a bundle.

use crate::fixture::Project;

#[test]
fn a_failure_shows_once_the_warnings_that_may_be_the_bug() {
    let project = Project::package();
    let solution = "use std::collections::HashMap;
fn main() {
    let (n, Spare) = (1_i32, 0);
    n.pow(2);
    println!(\"{n}\");
}";
    project.write("src/bin/p.rs", solution).case("p/1", "", "1\n");
    project.judge(&["test"]).gives("AC").omits("warning");
    let ran = project.case("p/1", "", "2\n").case("p/2", "", "3\n").judge(&["test"]);
    ran.gives("WA WA")
        .says("src/bin/p.rs:4: unused return value")
        .says("| n.pow(2);")
        .omits("HashMap")
        .omits("Spare");
    assert_eq!(ran.stdout.matches("warning").count(), 1);
}

#[test]
fn bundle_warns_of_dbg_even_where_no_case_reaches_it_and_of_any_other_stderr() {
    let project = Project::package();
    let bundle = |body: &str| {
        project
            .write("src/bin/p.rs", format!("fn main() {{\n{body}\nprintln!(\"1\") }}"))
            .case("p/1", "", "1\n");
        project.judge(&["bundle", "p"])
    };
    bundle("if std::env::args().count() > 9 { dbg!(1); }")
        .exits(0)
        .says("`dbg!` at src/bin/p.rs:2");
    bundle("std::io::Write::write_all(&mut std::io::stderr(), b\"x\").unwrap();")
        .exits(0)
        .says("wrote to stderr on case 1");
    bundle("if cfg!(debug_assertions) { dbg!(1); }").exits(0).omits("warning");
}
