//! The real crates that people use.

use super::*;

const DEPENDENCIES: &str = r#"[dependencies]
    proconio = { version = "=0.5.0", features = ["derive"] }
    itertools = "=0.14.0"
    num = "=0.4.3"
    superslice = "=1.0.0"
    maplit = "=1.0.2"
    either = "1.15""#;

fn with_crates(solution: &str) -> Project {
    let project = project(solution);
    project.write("Cargo.toml", manifest("lib", DEPENDENCIES));
    project
}

/// The size of the bundle for Codeforces, which must not have needed minifying.
fn readable_size(project: &Project, input: &str, answer: &str) -> usize {
    project.case("p/1", input, answer);
    bundle(project, &["--for", "codeforces"]).exits(0).omits("minified").stdout.len()
}

#[test]
#[ignore = "needs crates from the registry"]
fn a_proconio_solution_is_at_most_16_kb_and_fastout_is_buffered() {
    let body = "input! { n: usize, a: [i64; n] }\n    println!(\"{}\", a.iter().sum::<i64>());";
    let project = with_crates(&format!("use proconio::input;\nfn main() {{\n    {body}\n}}\n"));
    let size = readable_size(&project, "3\n1 2 3\n", "6\n");
    assert!(size <= 16_000, "{size}");

    // Cargo runs the real macro, so both must put the lines in the same order.
    let solution = "fn other() { println!(\"1\"); }\n#[proconio::fastout]\nfn main() { println!(\"2\"); other(); }";
    readable_size(project.write(SOLUTION, solution), "", "1\n2\n");
    project.judge(&["test"]).gives("AC");
}

#[test]
#[ignore = "needs crates from the registry"]
fn itertools_fits_on_codeforces() {
    let project = with_crates(
        "use itertools::Itertools;\nfn main() { println!(\"{}\", (1..4).join(\" \")); }",
    );
    let size = readable_size(&project, "", "1 2 3\n");
    assert!(size < 4000, "{size}");
    project.write(
        SOLUTION,
        "use itertools::{iproduct, Itertools};
        fn main() {
            let v = [3, 1, 2, 3];
            println!(\"{}\", v.iter().sorted().dedup().join(\" \"));
            println!(\"{}\", v.iter().tuple_windows().filter(|(a, b)| a < b).count());
            println!(\"{} {}\", (0..4).permutations(4).count(), (0..5).combinations(2).count());
            println!(\"{}\", iproduct!(0..2, 0..3).count());
        }",
    );
    readable_size(&project, "", "1 2 3\n2\n24 10\n6\n");
    // AtCoder's edition, in which itertools compiles only once it is mended.
    project.write("Cargo.toml", project.read("Cargo.toml").replace("2021", "2024"));
    bundle(&project, &["--for", "library-checker"]).exits(0).says("choose edition 2024");
}

/// num holds an instance of `Vec`'s growth, which a program that loads it borrows.
#[test]
#[ignore = "needs crates from the registry"]
fn a_crate_that_only_dead_code_needs_does_not_stop_pruning() {
    let project = with_crates("fn main() { println!(\"{}\", lib::one()); }");
    let library = "pub fn one() -> usize { let (mut a, mut b) = (vec![], vec![]); a.push(1usize); b.push(1u64); a.len() * b.len() }
        pub fn spare() -> num::BigUint { itertools::sorted([1u8]).sum() }";
    project.write("src/lib.rs", library);
    for judge in ["atcoder", "codeforces"] {
        assert!(!bundle_and_run(&project, &["--for", judge], "1\n").contains("spare"));
    }
}

#[test]
#[ignore = "needs crates from the registry"]
fn one_workspace_serves_atcoder_and_codeforces() {
    let solution = "use superslice::Ext;
        fn main() {
            let side = either::Either::<u8, u8>::Left(4).left_or(0);
            let keys = maplit::hashmap! { 1 => 2 }.len();
            println!(\"{} {keys} {side} {}\", [1, 3, 5].lower_bound(&5), num::integer::gcd(12, 18));
        }\n";
    let project = with_crates(solution);
    project.write(ANSWER, "2 1 4 6\n");
    assert_eq!(bundle(&project, &["--for", "atcoder"]).exits(0).stdout, solution);
    // All four together are over the limit there.
    project.write(SOLUTION, solution.replace("num::integer::gcd(12, 18)", "6"));
    bundle(&project, &["--for", "codeforces"]).exits(0);
    project.write(SOLUTION, "fn main() { println!(\"2 1 4 {}\", num::integer::gcd(12, 18)); }");
    bundle(&project, &["--for", "codeforces"]).exits(0);
}
