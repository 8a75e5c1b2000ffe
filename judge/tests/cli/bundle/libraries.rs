//! Inlining and pruning.

use super::*;

#[test]
fn path_dependencies_may_use_one_another_under_any_name() {
    let project = project("fn main() { println!(\"{} {}\", graphs::twice!(), graphs::base::N); }");
    project
        .write("Cargo.toml", manifest("lib", "[dependencies]\ngraphs = { path = \"g\", package = \"my-graphs\" }"))
        .write("g/Cargo.toml", manifest("my-graphs", "[dependencies]\nbase = { path = \"../b\", package = \"basics\", features = [\"big\"] }"))
        .write("g/src/lib.rs", "#![no_std]\nextern crate alloc;\npub use base;\npub fn n() -> u8 { alloc::vec![base::N][0] }\n#[macro_export] macro_rules! twice { () => { 2 * $crate::n() } }")
        .write("b/Cargo.toml", manifest("basics", "[features]\nbig = []"))
        .write("b/src/lib.rs", "#![deny(missing_docs)]\n#[cfg(feature = \"big\")] pub const N: u8 = 21;");
    bundle_and_run(&project, &[], "42 21\n");
}

#[test]
fn exported_macros_clash_with_nothing_and_are_found_however_they_are_called() {
    let project = project(
        "#[macro_use] extern crate lib;
        use lib::gcd;
        fn solve() -> u8 { 9 }
        fn early() -> u8 { 8 }
        mod inner { pub fn n() -> u8 { early!() } }
        fn main() { println!(\"{} {} {} {} {} {}\", gcd!(), gcd(), inner::n(), early(), lib::late::n(), run!()); }",
    );
    project.write(
        "src/lib.rs",
        "#[macro_use] mod macros {
            #[macro_export] macro_rules! gcd { () => { 1 } }
            #[macro_export] macro_rules! early { () => { 3 } }
            #[macro_export] macro_rules! run { () => { crate::solve() } }
            #[cfg(any(unix, windows))] #[macro_export] macro_rules! here { () => { 0 } }
            #[cfg(not(any(unix, windows)))] #[macro_export] macro_rules! elsewhere { () => { 0 } }
        }
        pub fn gcd() -> u8 { 2 }
        pub mod late {
            fn exported() -> u8 { early!() + here!() }
            macro_rules! early { () => { 4 } }
            pub fn n() -> u8 { exported() + early!() }
        }",
    );
    bundle_and_run(&project, &[], "1 2 3 8 7 9\n");
}

#[test]
fn what_a_library_keeps_to_itself_stays_out_of_a_glob() {
    let project = project("use lib::*;\nfn main() { drop(0); println!(\"{}\", N); }");
    project.write(
        "src/lib.rs",
        "pub const N: u8 = 1;\npub(crate) fn drop(_: u8) { println!(\"wrong\") }",
    );
    bundle_and_run(&project, &[], "1\n");
}

#[test]
fn unused_code_goes_with_its_comments_and_the_rest_stays_as_written() {
    let project = project("use lib::*;\n\nfn main() {\n    show(Used(2).double());\n}\n");
    let kept = "// A number.\npub struct Used(pub u8); // Small.\n\n/// Doubles.\npub trait Double {\n    fn double(self) -> u8;\n}\n\n\
                impl Double for Used {\n    fn double(self) -> u8 { self.0 * 2 }\n}\n\n\
                impl Drop for Used {\n    fn drop(&mut self) { print!(\"dropped \") }\n}";
    let unused = "\n\n// UNUSED\npub struct Spare; // UNUSED\n\n/// UNUSED\nimpl Double for Spare {\n    fn double(self) -> u8 { 0 }\n}\n";
    project.write("src/lib.rs", "mod io;\nmod spare;\nmod types;\npub use io::{show, spare_show};\npub use {spare::*, types::*};\n");
    project
        .write("src/types.rs", format!("{kept}{unused}"))
        .write("src/spare.rs", "pub fn spare() {} // UNUSED");
    project.write(
        "src/io.rs",
        "use std::io::{self, Write};\nconst WIDTH: usize = 3;\npub fn spare_show() {}\npub fn show(n: u8) { writeln!(io::stdout(), \"{n:0WIDTH$}\").unwrap() }",
    );
    let text = bundle_and_run(&project, &[], "dropped 004\n");
    assert!(
        text.contains(kept) && !text.contains("UNUSED") && !text.to_lowercase().contains("spare"),
        "{text}"
    );
}

#[test]
fn items_that_macros_define_are_followed() {
    let project = project(
        "use lib::{Seven, Zero, COUNT};\nfn main() { println!(\"{} {} {}\", Seven::N, u8::zero(), COUNT.with(|n| *n)); }",
    );
    project.write(
        "src/lib.rs",
        "macro_rules! modulus { ($name:ident, $n:expr) => { pub struct $name; impl $name { pub const N: u8 = $n; } } }
        modulus!(Seven, 7);
        modulus!(Spare, 9);
        pub trait Zero { fn zero() -> Self; }
        macro_rules! zero { ($($t:ty),*) => { $(impl Zero for $t { fn zero() -> Self { 0 } })* } }
        zero!(u8, u16);
        thread_local! { pub static COUNT: u8 = 5; }
        thread_local! { pub static SPARE: u8 = 5; }",
    );
    let text = bundle_and_run(&project, &[], "7 0 5\n");
    assert!(!text.to_lowercase().contains("spare"), "{text}");
}

#[test]
fn broken_module_trees_are_named_and_blamed_on_the_solution() {
    let deep = format!("const N: u8 = {}1{};", "(".repeat(100_000), ")".repeat(100_000));
    let sources: [(&[u8], &str); 6] = [
        (b"mod missing;", "missing.rs is missing"),
        (b"#[path = \"lib.rs\"] mod again;", "lib.rs includes itself"),
        (b"\nfn f() { (]", "lib.rs:2:"),
        (b"\n\nfn 1() {}", "lib.rs:3:4: expected identifier"),
        (b"// \xff", "lib.rs is not UTF-8"),
        (deep.as_bytes(), "nested more than 256 deep"),
    ];
    let project = project("fn main() { lib::f() }");
    for (source, complaint) in sources {
        project.write("src/lib.rs", source);
        refused(&project, &["--skip-tests"], 1, complaint);
    }
}

/// Were `LIMIT` pruned, the pattern would become a variable, and compile.
#[test]
fn a_constant_that_a_macro_imports_is_kept_even_if_only_a_pattern_names_it() {
    let project = project(
        "lib::prelude!();\nfn main() { match 1 { LIMIT => println!(\"at\"), _ => println!(\"below\") } }",
    );
    project.write(
        "src/lib.rs",
        "pub mod consts { pub const LIMIT: u8 = 9; }
        #[macro_export] macro_rules! prelude { () => { use $crate::consts::*; } }",
    );
    bundle_and_run(&project, &[], "below\n");
}
