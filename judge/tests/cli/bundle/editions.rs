//! A bundle has one edition, and its parts may be written in others.

use super::*;

/// A package with a library `old`, each in its edition.
fn with_editions(solution: (&str, &str), library: (&str, &str)) -> Project {
    let project = project(solution.1);
    let own = manifest("lib", "[dependencies]\nold = { path = \"old\" }");
    project.write("Cargo.toml", own.replace("2021", solution.0));
    project.write("old/Cargo.toml", manifest("old", "").replace("2021", library.0));
    project.write("old/src/lib.rs", library.1);
    project
}

const CALLS_OLD: &str = "fn main() { println!(\"{}\", old::one()); }";

/// It compiles only in 2024.
const HAS_LET_CHAIN: &str =
    "fn main() { if let Some(n) = Some(old::one()) && n > 0 { println!(\"{n}\") } }";

/// In 2021 the temporary outlives the local, and in 2024 it does not.
const DROPS_IN_TURN: &str = "struct Say(&'static str);
    impl Drop for Say { fn drop(&mut self) { eprint!(\"{}\", self.0) } }
    pub fn one() -> usize { let _local = Say(\"a\"); Say(\"b\").0.len() }";

#[test]
fn a_solution_that_acts_otherwise_in_the_judges_edition_is_refused() {
    let memo = "fn one(cell: &std::cell::RefCell<Option<u8>>) -> u8 {
        if let Some(&n) = cell.borrow().as_ref() { n } else { *cell.borrow_mut() = Some(1); 1 } }
        fn main() { println!(\"{}\", one(&Some(1).into())); }";
    let project = with_editions(("2024", memo), ("2024", ""));
    bundle(&project, &["--for", "codeforces"]).exits(0).says("choose edition 2024");
    bundle(&project, &["--for", "kattis"])
        .exits(2)
        .says("lib was tested in edition 2024, but goes to kattis in 2021")
        .says("a `core::cell::Ref<core::option::Option<u8>>` is dropped here")
        .says("--> src/bin/p.rs:2:")
        .says("set `edition = \"2021\"`");

    let solution = format!("{DROPS_IN_TURN}\n{}", CALLS_OLD.replace("old::", ""));
    refused(&with_editions(("2021", &solution), ("2021", "")), &["--for", "atcoder"], 2, "p.rs:3:");
}

#[test]
fn a_guard_that_is_released_sooner_and_an_rc_count_only_if_the_program_asks_about_them() {
    let solution = |otherwise: &str| {
        format!(
            "use std::{{cell::RefCell, rc::Rc}};
            fn main() {{
                let a = Rc::new(RefCell::new(None::<u8>));
                if let Some(_) = *Rc::clone(&a).borrow() {{}} else {{ print!(\"{{}}\", {otherwise}) }};
            }}"
        )
    };
    for (otherwise, status) in
        [("1", 0), ("Rc::strong_count(&a)", 2), ("a.try_borrow_mut().is_ok()", 2)]
    {
        let project = project(&solution(otherwise));
        bundle(&project, &["--for", "atcoder", "--skip-tests"]).exits(status);
    }
}

#[test]
fn one_that_only_frees_memory_at_another_time_is_not() {
    let solution = "fn one() -> usize {
            let words = vec![String::from(\"a\")];
            if let Some(_) = words.clone().get(5) { return 0 } else { assert!(words.len() == 1) }
            if let Some(_) = words.clone().into_iter().nth(5) { return 0 } else { print!(\"\") }
            std::collections::BTreeSet::from([words[0].clone()]).len()
        }
        fn main() { println!(\"{}\", one()); }";
    for (edition, judge) in [("2018", "kattis"), ("2021", "atcoder"), ("2024", "kattis")] {
        let project = with_editions((edition, solution), (edition, ""));
        assert_eq!(bundle(&project, &["--for", judge]).exits(0).stdout, solution);
    }
}

#[test]
fn a_library_that_acts_otherwise_is_refused_or_takes_the_bundle_to_its_edition() {
    for solution in [CALLS_OLD, HAS_LET_CHAIN] {
        let project = with_editions(("2024", solution), ("2021", DROPS_IN_TURN));
        bundle(&project, &["--for", "atcoder"])
            .exits(2)
            .says("old was tested in edition 2021")
            .says("lib.rs:3:");
    }
    let project = with_editions(("2024", CALLS_OLD), ("2021", DROPS_IN_TURN));
    bundle(&project, &["--for", "codeforces"])
        .exits(0)
        .says("submit it as edition 2021, since old");
}

#[test]
fn a_library_bundles_where_a_newer_edition_objects_only_to_its_spelling() {
    let library = "static mut SEEN: Vec<u8> = Vec::new();
        extern \"C\" { fn abs(n: i32) -> i32; }
        pub fn gen() -> usize { unsafe { SEEN.push(abs(-1) as u8); SEEN.len() } }
        pub fn one() -> usize { let [ref first] = &[gen()]; *first }";
    let project = with_editions(("2024", HAS_LET_CHAIN), ("2021", library));
    bundle(&project, &["--for", "atcoder"]).exits(0).says("choose edition 2024");
}

#[test]
fn an_old_librarys_trait_objects_get_their_dyn() {
    let library = "fn call(f: &Fn() -> u8) -> u8 { f() }
        pub fn one() -> Box<::std::fmt::Display> { let _: &ToString = &0; Box::new(call(&|| 1)) }";
    bundle_and_run(
        &with_editions(("2021", CALLS_OLD), ("2015", library)),
        &["--for", "codeforces"],
        "1\n",
    );
}
