//! Generated libraries, whose bundles must print what cargo's builds print.

use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

use super::*;

/// Every module has these. Whatever else it has, each of [`USES`] then compiles.
const BASE: &str = "pub type ll = i64;
    pub type Alias = Used;
    #[derive(Default)] pub struct Used(pub u8);
    #[derive(Default)] pub struct Outer(pub Used);
    pub struct Dead;
    pub trait Rank { fn rank(&self) -> u8 { 0 } const SIZE: u8 = 0; }
    impl<T: ?Sized> Rank for &T {}
    impl std::ops::Deref for Outer { type Target = Used; fn deref(&self) -> &Used { &self.0 } }
    impl std::fmt::Write for Used { fn write_str(&mut self, _: &str) -> std::fmt::Result { Ok(()) } }
    macro_rules! rank { ($n:expr; $($t:ty),*) => { $(impl Rank for $t { fn rank(&self) -> u8 { $n } })* } }
    macro_rules! method { ($t:ty, $f:ident, $n:expr) => { impl $t { pub fn $f(&self) -> u8 { $n } } } }";

/// A module has at most one item of each list. None is needed to compile, and each changes a result.
const ITEMS: [&[&str]; 7] = [
    &["rank!(1; ll, Dead);", "rank!(2; i64);", "impl Rank for ll { fn rank(&self) -> u8 { 3 } }"],
    &["rank!(4; Alias);", "rank!(5; Dead, Used);", "fn idle() { rank!(6; Used); }"],
    &[
        "impl<T> Rank for Vec<T> { fn rank(&self) -> u8 { 7 } }",
        "type Row = Vec<u8>; rank!(8; Row, [Dead; 1]);",
    ],
    &["method!(Alias, rank, 9);", "impl Used { pub fn rank(&self) -> u8 { 10 } }"],
    &["method!(Outer, rank, 11);", "const _: () = { rank!(12; Outer); };"],
    &[
        "impl Drop for Used { fn drop(&mut self) { print!(\"d\") } }",
        "impl Dead { fn idle() { impl Drop for Alias { fn drop(&mut self) { print!(\"e\") } } } }",
        "macro_rules! noisy { ($t:ty) => { impl Drop for $t { fn drop(&mut self) { print!(\"f\") } } } } noisy!(Outer);",
    ],
    &["impl Used { pub fn write_fmt(&mut self, _: std::fmt::Arguments) { self.0 = 13 } }"],
];

const USES: [&str; 6] = [
    "(&5i64).rank()",
    "(&Used(0)).rank()",
    "(&vec![0u8]).rank()",
    "(&Outer::default()).rank()",
    "Alias::default().0",
    "{ use std::fmt::Write; let mut used = Used(0); let _ = write!(used, \"?\"); used.0 }",
];

/// The items of a module, and the values to print from it.
fn module() -> impl Strategy<Value = (String, Vec<&'static str>)> {
    let items = ITEMS.map(|choices| prop::option::of(select(choices)));
    let text = items.prop_map(|items| {
        let mut items = Vec::from_iter(items.into_iter().flatten());
        // `Dead` can have the trait only once.
        if items.contains(&ITEMS[0][0]) {
            items.retain(|item| *item != ITEMS[1][1]);
        }
        items.join("\n")
    });
    (text, subsequence(&USES[..], 1..=3))
}

#[test]
fn a_bundle_prints_what_cargos_build_prints() {
    let mut runner = TestRunner::deterministic();
    for _ in 0..4 {
        // Several modules share each run of the compiler.
        let modules = prop::collection::vec(module(), 6).new_tree(&mut runner).unwrap().current();
        let (mut library, mut main) = (String::new(), String::new());
        for (number, (items, uses)) in modules.iter().enumerate() {
            library += &format!("pub mod m{number} {{ {BASE}\n{items} }}\n");
            for value in uses {
                main += &format!("{{ use lib::m{number}::*; println!(\"{{}}\", {value}); }}\n");
            }
        }
        let project = project(&format!("fn main() {{\n{main}}}"));
        project.write("src/lib.rs", library + &format!("pub mod wide {{ {} }}", wide_type(1500)));
        let mut cargo = project.program("cargo");
        cargo.args(["run", "--quiet", "--bin=p"]);
        let prints = Ran::of(cargo, "").exits(0).stdout.clone();
        bundle_and_run(&project, &["--skip-tests"], &prints);
    }
}
