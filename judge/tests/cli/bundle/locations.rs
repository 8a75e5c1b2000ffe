//! Errors and panics point to the user's own files, wherever their code is in the bundle.

use super::*;

/// Each fault here is under `cfg(atcoder)`, so that it is in the bundle alone.
const ON_ATCODER: [&str; 2] = ["--for=atcoder", "--minify"];

/// Unused code and comments come first, so that every line moves.
const LIBRARY: &str = "// Padding.\npub fn unused() {}\n\npub mod deep;\n";

#[test]
fn a_compile_error_is_shown_in_the_users_own_file_and_line() {
    let project = project(
        "// Padding.\nfn main() { #[cfg(atcoder)]\n    let _: bool = lib::deep::f();\n    println!(\"1\");\n}\n",
    );
    project.write("src/lib.rs", LIBRARY);
    project
        .write("src/deep.rs", "pub fn unused() {}\n\npub fn f() -> u8 { #[cfg(atcoder)]\n    return crate::unused();\n    1\n}\n");
    for flags in [&ON_ATCODER[..1], &ON_ATCODER] {
        bundle(&project, flags)
            .exits(1)
            .says("--> src/bin/p.rs:3:19\n")
            .says("3 |     let _: bool = lib::deep::f();\n  |                   ^^^^^^^^^^^^^^ expected `bool`")
            .says("--> src/deep.rs:4:12\n")
            .omits("attempt.rs");
    }
}

#[test]
fn an_error_within_a_macro_shows_the_call_too() {
    let project =
        project("fn main() { #[cfg(atcoder)]\n    lib::add!(true);\n    println!(\"1\");\n}\n");
    project.write(
        "src/lib.rs",
        "#[macro_export]\nmacro_rules! add {\n    ($n:expr) => { $n + 1 };\n}",
    );
    refused(&project, &ON_ATCODER, 1, "src/bin/p.rs:2:5");
}

#[test]
fn a_panic_is_shown_in_the_users_own_file_and_line() {
    let project = project(
        "fn main() {\n    let word = \"주사위\";\n    lib::deep::f(word);\n    println!(\"1\");\n}\n",
    );
    project.write("src/lib.rs", LIBRARY);
    project.write("src/deep.rs", "pub fn unused() {}\n\npub fn f(word: &str) {\n    let _ = \"눈\";\n    assert!(word.is_empty() || !cfg!(atcoder));\n}\n");
    for flags in [&ON_ATCODER[..1], &ON_ATCODER] {
        bundle(&project, flags).exits(1).says("panicked at src/deep.rs:5:5").omits("attempt.rs");
    }
}
