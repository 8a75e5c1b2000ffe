//! The user's own libraries, as cargo finds them.

use super::*;

#[test]
fn path_dependencies_may_use_one_another_under_any_name() {
    let project = project("fn main() { println!(\"{} {}\", graphs::twice!(), graphs::base::N); }");
    project
        .write("Cargo.toml", manifest("lib", "[dependencies]\ngraphs = { path = \"g\", package = \"my-graphs\" }"))
        .write("g/Cargo.toml", manifest("my-graphs", "[dependencies]\nbase = { path = \"../b\", package = \"basics\", features = [\"big\"] }"))
        .write("g/src/lib.rs", "#![no_std]\nextern crate alloc;\npub use base;\npub fn n() -> u8 { alloc::vec![base::N][0] }\n#[macro_export] macro_rules! twice { () => { 2 * $crate::n() } }")
        .write("b/Cargo.toml", manifest("basics", "[features]\nbig = []"))
        .write("b/src/lib.rs", "//! Basics.\n#![deny(missing_docs)]\n/// N.\n#[cfg(feature = \"big\")] pub const N: u8 = 21;");
    bundle_and_run(&project, &[], "42 21\n");
}

#[test]
fn a_broken_module_tree_is_the_solutions_fault() {
    let project = project("fn main() { lib::f() }");
    refused(
        project.write("src/lib.rs", "mod missing;"),
        &["--skip-tests"],
        1,
        "missing.rs is missing",
    );
    // The parser has room for all the nesting that it allows.
    let deep = format!("pub fn f() {{ {}1{}; }}", "(".repeat(100_000), ")".repeat(100_000));
    refused(project.write("src/lib.rs", deep), &["--skip-tests"], 1, "nested more than 256 deep");
}

#[test]
fn a_librarys_macro_may_declare_the_library() {
    let project = project("lib::pull!();\nfn main() { println!(\"{}\", x::one()); }");
    let library = "pub fn one() -> u8 { 1 }
        #[macro_export] macro_rules! pull { () => { extern crate lib as x; } }";
    bundle_and_run(project.write("src/lib.rs", library), &[], "1\n");
}

#[test]
fn a_macro_may_be_given_the_name_of_a_crate() {
    let project = project("");
    project.write("src/lib.rs", "pub fn one() -> u8 { 1 }\npub fn spare() {}");
    for (body, call) in [
        ("($c:ident) => { use $c::*; }", "one()"),
        ("($($c:ident),*) => { mod all { $(pub use ::$c::one;)* } }", "all::one()"),
        ("($c:ident) => { extern crate $c as other; }", "other::one()"),
        ("($c:ident) => { fn f() -> u8 { $c::one() } }", "f()"),
    ] {
        let main = format!("fn main() {{ println!(\"{{}}\", {call}); }}");
        project.write(SOLUTION, format!("macro_rules! m {{ {body} }}\nm!(lib);\n{main}"));
        let text = bundle_and_run(&project, &[], "1\n");
        assert!(!text.contains("spare"), "{text}");
    }
}
