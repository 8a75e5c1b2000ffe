//! What the judge's compiler, system and crates would refuse, though ours do not.

use super::*;

#[test]
fn what_the_judges_rustc_is_too_old_for_is_refused_at_its_line() {
    let project = project("");
    for (line, complaint) in [
        ("let _ = [1].is_sorted();", "stable since `1.82.0`"),
        (
            "macro_rules! m { () => { None::<u8>.is_none_or(|_| true) } } m!();",
            "stable since `1.82.0`",
        ),
        ("let _ = const { 1 };", "a `const` block needs Rust 1.79"),
        ("const fn f(_: &mut u8) {}", "`&mut` in a `const fn` needs Rust 1.83"),
        ("let _ = matches!(1, 0..5);", "an exclusive range in a pattern needs Rust 1.80"),
        (
            "use std::mem::{swap, take}; let _ = vec![size_of::<u8>(); 2];",
            "without `std::mem::` needs Rust 1.80",
        ),
    ] {
        project.write(SOLUTION, format!("fn main() {{\n{line}\nprintln!(\"1\") }}"));
        bundle(&project, &["--for", "cses", "--skip-tests"])
            .exits(1)
            .says("cses has rustc 1.75, which is too old")
            .says(complaint)
            .says("--> src/bin/p.rs:2:");
        bundle(&project, &["--for", "kattis", "--skip-tests"]).exits(0);
    }
}

#[test]
fn the_lock_of_a_temporary_stdout_is_too_new_for_hackerrank_only_if_it_is_kept() {
    let project = project("");
    for (line, status) in [
        ("let _out = BufWriter::new(stdout().lock());", 1),
        ("let _line = stdin().lock().lines().next();", 0),
    ] {
        project.write(SOLUTION, format!("use std::io::*; fn main() {{ {line} }}"));
        bundle(&project, &["--for", "hackerrank", "--skip-tests"]).exits(status);
    }
}

#[cfg(unix)]
#[test]
fn without_clippy_the_last_line_says_what_was_not_checked() {
    let project = project(PRINTS_ONE);
    bundle(&project, &["--for", "cses"]).exits(0).says("(clippy checked it for cses's 1.75)");
    tool(&project, "clippy-driver", "echo 'not installed' >&2; exit 1");
    bundle(&project, &["--for", "cses"])
        .exits(0)
        .says("(not checked for cses's 1.75; install clippy)");
}

#[test]
fn a_crate_that_needs_a_newer_rustc_is_refused_even_if_the_judge_has_some_version() {
    let project = project("\nfn main() { println!(\"{}\", tiny::N); }");
    depend(&project, "tiny = \"1\"");
    publish(&project, "tiny", "1.2.0", "rust-version = \"1.80\"", "pub const N: u8 = 1;");
    bundle(&project, &["--for", "kattis"]).exits(0);
    for crates in ["{}", "{ tiny = '?' }"] {
        project.write("judges.toml", format!("cses.crates = {crates}"));
        bundle(&project, &["--for", "cses"])
            .exits(2)
            .says("its `rust-version` is 1.80")
            .says("at src/bin/p.rs:2:28");
    }
}

#[test]
fn a_crate_of_the_judges_has_only_the_judges_features() {
    let project = project("fn main() { println!(\"{}\", tiny::N); }");
    depend(&project, "tiny = { version = \"1\", features = [\"extra\"] }");
    let library = "#[cfg(feature = \"base\")] pub const N: u8 = 1;\n#[cfg(feature = \"extra\")] pub const M: u8 = 1;";
    publish(
        &project,
        "tiny",
        "1.2.0",
        "[features]\ndefault = [\"base\"]\nbase = []\nextra = []",
        library,
    );
    project.write("judges.toml", "mine.crates.tiny = '1.2'");
    assert_eq!(bundle(&project, &["--for", "mine"]).exits(0).stdout, project.read(SOLUTION));
    project.write(SOLUTION, "fn main() { println!(\"{}\", tiny::M); }");
    bundle(&project, &["--for", "mine"])
        .exits(1)
        .says("src/bin/p.rs:1:34")
        .says("its crates lack tiny/extra");
    project.write("judges.toml", "mine.crates.tiny = '1.2'\nmine.features.tiny = ['extra']");
    bundle(&project, &["--for", "mine"]).exits(0);
}

#[cfg(unix)]
#[test]
fn what_only_unix_has_is_refused_for_a_judge_on_windows() {
    let project = project("");
    let bundle = |judge, top: &str| {
        project.write(SOLUTION, format!("\n{top}\nfn main() {{ f() }}"));
        bundle(&project, &["--for", judge, "--skip-tests"])
    };
    for (top, complaint) in [
        (
            "use std::{io, os::{unix::io::AsRawFd}}; fn f() { io::stdin().as_raw_fd(); }",
            "no `unix` on windows",
        ),
        ("fn f() { let _: std::os::fd::RawFd; }", "no `fd` on windows"),
        (
            "extern \"C\" { fn getchar_unlocked() -> i32; } fn f() { unsafe { getchar_unlocked() }; }",
            "no `getchar_unlocked`",
        ),
    ] {
        bundle("codeforces", top).exits(1).says(complaint).says("src/bin/p.rs:2:");
        bundle("kattis", top).exits(0);
    }
    let for_unix = "#[cfg(unix)] fn f() { let _: std::os::fd::RawFd; }";
    bundle("codeforces", for_unix).exits(1).says("cannot find function `f`");
    for other in [
        "#[cfg(not(unix))] fn f() { let _: std::os::raw::c_int; }",
        "#[cfg(windows)] fn f() { use std::os::windows::io::*; }",
    ] {
        bundle("codeforces", &format!("{for_unix} {other}")).exits(0);
    }
}
