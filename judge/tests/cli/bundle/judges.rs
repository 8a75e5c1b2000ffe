//! Profiles, compilers, and crates from a registry.

use super::*;

const USES_TINY: &str = "fn main() { println!(\"{}\", tiny::one()); }";

/// Makes `tiny` 1.2.0 a published dependency.
fn with_tiny(solution: &str) -> Project {
    let project = project(solution);
    depend(&project, "tiny = \"1\"");
    publish(
        &project,
        "tiny",
        "1.2.0",
        "license = \"MIT OR Apache-2.0\"",
        "pub fn one() -> u8 { 1 }",
    );
    project.write("vendor/tiny/LICENSE-MIT", "Copyright Tiny Authors\n\nShort terms. */\n").write(
        "vendor/tiny/LICENSE-APACHE",
        "Terms that go on for a good deal longer than the others.\n",
    );
    project
}

#[test]
fn a_registry_crate_is_inlined_with_a_notice_that_survives_minifying() {
    let text = bundle_and_run(&with_tiny(USES_TINY), &["--for", "codeforces", "--minify"], "1\n");
    let notice = "// Includes tiny 1.2.0 (licence: MIT OR Apache-2.0)\n//\n// Copyright Tiny Authors\n//\n// Short terms. */\n";
    assert!(text.ends_with(notice), "{text}");
}

#[test]
fn a_crate_that_the_judge_has_passes_through_and_is_still_judged() {
    let project = with_tiny(USES_TINY);
    project.write("judges.toml", "[mine]\ncrates = { tiny = \"?\" }").write(ANSWER, "1\n");
    let warning = "checked with tiny 1.2, but mine has an unknown version";
    assert_eq!(bundle(&project, &["--for", "mine"]).exits(0).says(warning).stdout, USES_TINY);
    project.write(ANSWER, "2\n");
    refused(&project, &["--for", "mine"], 1, "WA");
}

#[test]
fn a_users_profile_changes_a_built_in_one_crate_by_crate() {
    let project = with_tiny(USES_TINY);
    project.write("judges.toml", "[cses]\ncrates = { tiny = \"1.2\", rand = false }");
    let ran = bundle(&project, &["--for", "cses"]);
    ran.exits(0).says("of 128000 bytes").omits("unverified");
    assert_eq!(ran.stdout, USES_TINY);
}

#[test]
fn a_crate_that_cannot_be_inlined_is_refused_with_the_judges_that_have_it() {
    let project = with_tiny(USES_TINY);
    project.write(
        "vendor/tiny/src/lib.rs",
        "#[cfg_attr(any(unix, windows), path = \"a.rs\")] mod system; pub use system::one;",
    );
    project.write("vendor/tiny/src/a.rs", "pub fn one() -> u8 { 1 }");
    project.write(
        "judges.toml",
        "old.crates.tiny = \"0.9\"\nnew.crates.tiny = \"1.5\"\nnewer.crates.tiny = \"2\"",
    );
    let why = "old has tiny 0.9, not 1.2, and it cannot be inlined: vendor/tiny/src/lib.rs: the file of `mod system` depends on the platform";
    refused(&project, &["--for", "old"], 2, why);
    refused(&project, &["--for", "old"], 2, "  at src/bin/p.rs:1:28\n  judges that have it: new\n");
    refused(&project, &["--for", "kattis"], 2, "kattis does not have tiny 1.2");

    // It is no obstacle while only unused code needs it.
    project.write("src/lib.rs", "pub fn unused() -> u8 { tiny::one() }\npub fn two() -> u8 { 2 }");
    project.write(SOLUTION, "fn main() { println!(\"{}\", lib::two()); }");
    bundle_and_run(&project, &["--for", "old"], "2\n");
}

#[test]
fn the_judges_flags_and_edition_are_used() {
    let project =
        project("fn main() { let gen = !cfg!(ONLINE_JUDGE); println!(\"{}\", gen as u8); }");
    bundle(&project, &["--for", "codeforces"])
        .exits(1)
        .says("WA")
        .says("fails when run as codeforces would");
    bundle(&project, &["--for", "codeforces", "--skip-tests"])
        .exits(0)
        .says("unverified for codeforces: flags;");
    // `gen` is a keyword in 2024, the only edition there.
    project.settings("judge = \"library-checker\"");
    bundle(&project, &[]).exits(0).says("choose edition 2024");
}

#[test]
fn atcoders_cfg_and_environment_are_set() {
    let project = project(
        "fn main() {
            let seen = (cfg!(ONLINE_JUDGE), option_env!(\"ATCODER\"), std::env::var(\"ATCODER\"));
            println!(\"{}\", (!cfg!(atcoder) || seen == (false, Some(\"1\"), Ok(\"1\".into()))) as u8);
        }",
    );
    bundle(&project, &["--for", "atcoder"]).exits(0);
    project.write(SOLUTION, format!("#[cfg(atcoder)]\nconst N: u8 = true;\n{PRINTS_ONE}"));
    refused(&project, &["--for", "atcoder"], 1, "src/bin/p.rs:2:15");
}

#[test]
fn each_line_end_counts_as_the_two_bytes_that_a_browser_posts() {
    let project = project("fn main(){\r\nprintln!(\"1\");\n}\n");
    bundle(&project, &["--for", "codeforces"]).exits(0).says("31 of 65535 bytes");
}

#[test]
fn a_limit_is_counted_in_characters_where_the_judge_does_so() {
    // 90,000 bytes, which no minifying can shrink.
    let solution =
        format!("fn main() {{ println!(\"{{}}\", \"{}\".len()); }}", "눈".repeat(30_000));
    let project = project(&solution);
    project.write(ANSWER, "90000\n");
    bundle(&project, &["--for", "dmoj"]).exits(0).says("30039 of 65536 characters");
    refused(&project, &["--for", "codeforces"], 2, "over the limit of 65535");
}

#[cfg(unix)]
#[test]
fn needing_more_stack_than_the_judge_gives_is_refused() {
    // A kibibyte or more for each level.
    let project = project(&crate::fixture::reading_n(
        "fn deep(n: i32) -> u8 { let a = std::hint::black_box([1; 1024]); if n == 0 { 1 } else { deep(n - 1) & std::hint::black_box(&a)[9] } }
        let heap = std::hint::black_box(vec![1; 4 << 20]);
        println!(\"{}\", deep(n) & heap[0]);",
    ));
    project.write("judges.toml", "mine.stack = \"8MB\"").case("p/1", "10\n", "1\n");
    bundle(&project, &["--for", "mine"]).exits(0).omits("stack");
    project.case("p/deep", "10000\n", "1\n");
    bundle(&project, &["--for", "mine"])
        .exits(1)
        .says("RE   p/deep")
        .says("recurse less")
        .says("its stack of 8");
}

#[cfg(unix)]
#[test]
fn a_failure_of_the_machine_is_not_a_compile_error() {
    let project = project(PRINTS_ONE);
    let error = r#"{"message":"could not write output: No space left on device","level":"error","spans":[],"children":[],"rendered":"error: could not write output: No space left on device"}"#;
    let full = tool(
        &project,
        "full",
        &format!("case $1 in -vV) rustc -vV;; *) echo '{error}' >&2; exit 1;; esac"),
    );
    bundle(&project, &["--rustc", &full]).exits(2).says("No space left").omits("does not compile");
}

#[test]
fn the_cases_are_run_as_the_named_judge_runs_them() {
    let project = project(
        "fn main() { std::fs::write(std::env::var(\"OUTPUT_PATH\").unwrap(), \"1\").unwrap() }",
    );
    bundle(&project, &["--for", "HackerRank"]).exits(0);
    project.settings("judge = \"hackerrank\"");
    refused(&project, &["--for", "kattis"], 1, "RE");
}

#[test]
fn a_bundle_is_minified_to_fit_and_refused_if_it_cannot() {
    let project =
        project(&format!("{}fn main() {{ println!(\"1\"); }}", "// Padding.\n".repeat(10)));
    project.write("judges.toml", "kattis.source-limit = \"27B\"\ncses.source-limit = \"26B\"");
    assert_eq!(
        bundle_and_run(&project, &["--for", "kattis"], "1\n"),
        "fn main(){println!(\"1\");}\n"
    );
    refused(&project, &["--for", "cses"], 2, "27 bytes even when minified, over the limit of 26");
}

#[test]
fn mistakes_in_naming_or_describing_a_judge_are_explained() {
    let project = project(PRINTS_ONE);
    refused(&project, &["--for", "codefroces"], 2, "did you mean `codeforces`?");
    refused(&project, &["--rustc", "no/such/rustc"], 2, "cannot run");
    refused(project.write("judges.toml", "[mine"), &[], 2, "judges.toml");
}

#[cfg(unix)]
#[test]
fn the_judges_own_compiler_is_used_if_rustup_has_it_or_it_is_named() {
    let project = with_tiny(USES_TINY);
    project.write("judges.toml", "cses.crates.tiny = '1.2'");
    let older = "clippy checked it";
    let check = |flags: &[&str]| bundle(&project, &[&["--for", "cses"], flags].concat());
    let old = tool(
        &project,
        "old-rustc",
        "case $* in -vV) rustc -vV | sed 's/^release: .*/release: 1.75.0/';; *--check-cfg*) exit 1;; *) exec rustc \"$@\";; esac",
    );

    tool(&project, "rustup", "echo 1.7.0-host; echo 'stable-host (default)'");
    check(&[]).exits(0).says(older);
    check(&["--rustc", &old]).exits(0).says("rustc 1.75.0").omits(older);
    tool(
        &project,
        "rustup",
        &format!("case $1 in toolchain) echo 1.75.0-host;; which) echo '{old}';; esac"),
    );
    check(&[]).exits(0).says("rustc 1.75.0").omits(older);
}
