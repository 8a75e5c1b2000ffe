//! Published crates: their comments, licences, procedural macros and build scripts.

use super::*;

const MACROS: &str = "use proc_macro::TokenStream;
    #[proc_macro_attribute] pub fn fastout(_: TokenStream, item: TokenStream) -> TokenStream { item }
    #[proc_macro_attribute] pub fn derive_readable(_: TokenStream, item: TokenStream) -> TokenStream { item }
    #[proc_macro_derive(Show, attributes(show))] pub fn show(_: TokenStream) -> TokenStream { TokenStream::new() }
    #[proc_macro] pub fn twice(tokens: TokenStream) -> TokenStream { tokens }";

/// A crate shaped like proconio with its `derive` feature on.
fn with_proconio(solution: &str) -> Project {
    let project = project(solution);
    depend(&project, "proconio = \"0.5\"");
    let library = "pub use proconio_derive::*;\n#[macro_export] macro_rules! input { () => { 1 } }";
    publish(&project, "proconio", "0.5.0", "[dependencies]\nproconio-derive = \"0.2\"", library);
    publish(&project, "proconio-derive", "0.2.1", "[lib]\nproc-macro = true", MACROS);
    project
}

#[test]
fn a_procedural_macro_that_surviving_code_does_not_use_is_no_obstacle() {
    let project = with_proconio("use proconio::input;\nfn main() { println!(\"{}\", input!()); }");
    let text = bundle_and_run(&project, &["--for", "codeforces"], "1\n");
    assert!(!text.contains("derive"), "{text}");

    project
        .write("src/lib.rs", "#[derive(proconio::Show)] pub struct Spare;\npub const N: u8 = 1;");
    project.write(
        SOLUTION,
        "use proconio::{Show, *};\nfn main() { let twice = lib::N; println!(\"{twice}\"); }",
    );
    bundle_and_run(&project, &["--for", "codeforces"], "1\n");
}

#[test]
fn one_that_is_used_is_refused_by_name_and_line_with_the_way_round() {
    let project = with_proconio("");
    for (name, place, code) in [
        ("derive_readable", "2:3", "use proconio::derive_readable as read;\n#[read] struct P;"),
        ("Show", "3:10", "\n\n#[derive(proconio::Show)] struct P;"),
        ("fastout", "2:3", "use proconio::fastout;\n#[fastout] struct P;"),
        ("twice", "2:15", "use proconio::*;\nconst N: u8 = twice!(1);"),
    ] {
        project.write(SOLUTION, format!("{code}\n{PRINTS_ONE}"));
        bundle(&project, &["--for", "codeforces"])
            .exits(2)
            .says(&format!("`{name}` is a procedural macro\n  at src/bin/p.rs:{place}\n"))
            .says("write out the code that it generates")
            .says("judges that have it: atcoder");
    }
}

/// What `other` prints can overtake the first line only if that waits in a buffer.
#[test]
fn fastout_is_rewritten_and_still_buffers() {
    let project = with_proconio(
        "use proconio::{fastout, input};
        fn other() { println!(\"direct\"); }
        #[proconio::fastout]
        fn early() -> u8 { #![allow(unreachable_code)] print!(\"early \"); return 2; 0 }
        #[cfg_attr(any(unix, windows), fastout)]
        fn main() {
            println!(\"buffered {}\", input!());
            other();
            println!(\"{}\", early());
        }",
    );
    // The stand-in for the macro does not buffer, so cargo's build is not to be tested.
    bundle_and_run(
        &project,
        &["--for", "codeforces", "--skip-tests"],
        "direct\nearly buffered 1\n2\n",
    );
}

#[test]
fn a_published_crate_loses_its_comments_and_keeps_its_copyright_once() {
    let project = project("// Mine.\nfn main() { println!(\"{}\", tiny::part::one()); }");
    depend(&project, "tiny = \"1\"");
    let header = "// Copyright Tiny Authors\n";
    publish(&project, "tiny", "1.0.0", "", &format!("{header}//! GONE\n\npub mod part;"));
    let part = "/// GONE\npub fn one() -> u8 {\n    // GONE\n    \"// kept\".len() as/* GONE */u8 // GONE\n}";
    project.write("vendor/tiny/src/part.rs", format!("{header}\n{part}"));
    let text = bundle_and_run(&project, &[], "7\n");
    assert!(text.starts_with("// Mine.\n") && !text.contains("GONE"), "{text}");
    assert_eq!(text.matches(header).count(), 1, "{text}");
}

#[test]
fn only_a_crate_that_survives_is_credited_and_cc0_needs_no_text() {
    let project = project("fn main() { println!(\"{}\", free::one()); }");
    depend(&project, "free = \"1\"");
    let rest = "license-file = \"LICENSE\"\n[dependencies]\nspare = \"1\"";
    publish(&project, "free", "1.0.0", rest, "pub use spare::two;\npub fn one() -> u8 { 1 }");
    publish(&project, "spare", "1.0.0", "license = \"MIT\"", "pub fn two() {}");
    project.write(
        "vendor/free/LICENSE",
        "Creative Commons Legal Code\n\nCC0 1.0 Universal\n\nStatement of Purpose\n",
    );
    let text = bundle_and_run(&project, &[], "1\n");
    assert!(text.ends_with("}\n\n// Includes free 1.0.0 (licence: CC0-1.0)\n"), "{text}");
}

#[test]
fn what_a_build_script_makes_is_inlined_and_what_it_links_is_refused() {
    let project = project("fn main() { println!(\"{:?}\", made::all()); }");
    depend(&project, "made = \"1\"");
    let library = r#"include!(concat!(env!("OUT_DIR"), "/table.rs"));
        #[cfg(has_it)] const HAS: bool = true;
        #[cfg(not(has_it))] const HAS: bool = false;
        pub fn all() -> (u8, bool, bool, Option<&'static str>) { (TABLE, HAS, cfg!(kind = "b"), option_env!("WORD")) }
        pub fn folder() -> &'static str { env!("OUT_DIR") }
        extern "C" { pub fn from_native(); }"#;
    publish(&project, "made", "1.0.0", "", library);
    let script = r#"fn main() {
        std::fs::write(std::env::var("OUT_DIR").unwrap() + "/table.rs", "const TABLE: u8 = 7;").unwrap();
        println!("cargo:rustc-cfg=has_it\ncargo:rustc-cfg=kind=\"b\"\ncargo:rustc-env=WORD=hi\ncargo:rustc-link-lib=native");
    }"#;
    project.write("vendor/made/build.rs", script);
    // There is no such native library, so cargo cannot link the solution.
    let untested = &["--skip-tests"];
    bundle_and_run(&project, untested, "(7, true, true, Some(\"hi\"))\n");

    project.write(SOLUTION, "fn main() { unsafe { made::from_native() } }");
    refused(
        &project,
        untested,
        2,
        "not made 1.0, and it cannot be inlined: its build script links native",
    );
    project.write(SOLUTION, "fn main() { println!(\"{}\", made::folder()); }");
    refused(
        &project,
        untested,
        2,
        "not made 1.0, and it cannot be inlined: it needs its build script's OUT_DIR",
    );
}

#[test]
fn a_published_crate_that_does_not_compile_in_the_bundle_is_not_the_solutions_fault() {
    let project = project("fn main() { println!(\"{}\", old::one()); }");
    depend(&project, "old = \"1\"");
    // From 2024, what it returns would borrow the argument.
    let library = "fn count(_: &u8) -> impl Iterator<Item = u8> { 1..2 }
        pub fn one() -> u8 { let mut all = { let n = 0; count(&n) }; all.next().unwrap() }";
    publish(&project, "old", "1.0.0", "", library);
    bundle_and_run(&project, &[], "1\n");
    bundle(&project, &["--for", "library-checker"])
        .exits(2)
        .says("it is written in edition 2018")
        .says("at src/bin/p.rs:1:28");
    project.write("Cargo.toml", project.read("Cargo.toml").replace("2021", "2024"));
    project.write("src/lib.rs", "pub fn half_written() -> u8 {}");
    bundle(&project, &["--for", "codeforces"])
        .exits(0)
        .says("submit it as edition 2021, since old");
}

#[test]
fn a_refusal_names_the_crate_that_the_user_asked_for() {
    let project = project("fn main() { println!(\"{}\", rand::one()); }");
    depend(&project, "rand = \"0.9\"");
    publish(&project, "rand", "0.9.0", "[dependencies]\nbase = \"1\"", "pub use base::one;");
    let library =
        "#[cfg_attr(any(unix, windows), path = \"a.rs\")] mod system; pub use system::one;";
    publish(&project, "base", "1.0.0", "", library);
    project.write("vendor/base/src/a.rs", "pub fn one() -> u8 { 1 }");
    bundle(&project, &["--for", "codeforces"])
        .exits(2)
        .says("codeforces does not have rand 0.9, and it cannot be inlined: it needs base")
        .says("judges that have it: atcoder");
}

#[test]
fn cargos_folders_may_be_anywhere() {
    let project = project("fn main() { println!(\"{}\", top::one()); }");
    depend(&project, "top = \"1\"");
    publish(&project, "top", "1.0.0", "[dependencies]\nbase = \"1\"", "pub use base::one;");
    publish(&project, "base", "1.0.0", "", "pub fn one() -> u8 { 1 }");
    let folders = "\nbuild.build-dir = \"elsewhere\"\nbuild.target-dir = \"out\"";
    project.write(".cargo/config.toml", project.read(".cargo/config.toml") + folders);
    project.write("judges.toml", "mine.crates.top = \"1\"");
    assert_eq!(bundle(&project, &["--for", "mine"]).exits(0).stdout, project.read(SOLUTION));
}

#[test]
fn the_markers_of_snippet_tools_are_dropped() {
    let project = project("fn main() { println!(\"{}\", lib::three() - lib::two()); }");
    depend(&project, "cargo-snippet = \"0.6\"\ncodesnip = \"0.3\"");
    let marker = |name: &str| MACROS.replace("fastout", name);
    publish(&project, "cargo-snippet", "0.6.5", "[lib]\nproc-macro = true", &marker("snippet"));
    publish(&project, "codesnip_attr", "0.3.0", "[lib]\nproc-macro = true", &marker("entry"));
    let rest = "[dependencies]\ncodesnip_attr = \"0.3\"";
    publish(&project, "codesnip", "0.3.2", rest, "pub use codesnip_attr::entry;");
    let library = "use cargo_snippet::snippet as mark;
        #[mark(name = \"a\")] #[mark] pub fn three() -> u8 { 3 }
        #[codesnip::entry(\"b\")] pub fn two() -> u8 { 2 }";
    project.write("src/lib.rs", library);
    assert!(!bundle_and_run(&project, &["--for", "codeforces"], "1\n").contains("snip"));
}

#[test]
fn a_solutions_own_error_comes_before_a_refusal() {
    let project =
        with_proconio("#[derive(proconio::Show)] struct P;\nfn main() { let _: u8 = \"\"; }");
    for flags in [&["--for", "codeforces"][..], &["--for", "codeforces", "--skip-tests"]] {
        refused(&project, flags, 1, "mismatched types");
    }
}
