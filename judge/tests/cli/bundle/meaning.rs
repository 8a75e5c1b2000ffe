//! Libraries in which a missing item would cause no compile error, but another result.

use super::*;

const PRINTS_F: &str = "fn main() { print!(\"{}\", lib::f()); }";

/// Bundles a solution with a library that is over the limit, so keeping all of it is no way out.
#[track_caller]
fn pruned(solution: &str, library: &str, prints: &str) -> String {
    let project = project(solution);
    project.write("src/lib.rs", format!("{library}\npub mod wide {{ {} }}", wide_type(1500)));
    bundle_and_run(&project, &["--skip-tests"], prints)
}

/// Each call of `k` gives 2 by the impl that is meant, and 1 by the slice's.
#[test]
fn an_impl_that_only_seems_to_be_for_something_dead_comes_back() {
    const COMMON: &str = "pub trait E { fn k(&self) -> u8 { 2 } }
        impl<T> E for [T] { fn k(&self) -> u8 { 1 } }
        pub struct Dead; impl Dead { pub const N: usize = 1; }
        pub trait Has { type Out; } impl Has for Dead { type Out = Vec<u8>; }
        macro_rules! newtype { ($n:ident, $t:ty) => { pub struct $n(pub $t); } }
        macro_rules! plain { ($t:ty) => { impl E for $t {} } }";
    let (vector, array) = ("vec![0u8]", "[0u8]");
    let variants = [
        (vector, "newtype!(Row, Vec<u8>); impl<T> E for Vec<T> {}"),
        (vector, "newtype!(Row, Vec<u8>); type V = Vec<u8>; impl E for V {}"),
        (vector, "newtype!(Row, Vec<u8>); plain!(Vec<u8>);"),
        (
            "std::borrow::Cow::from(vec![0u8])",
            "use std::borrow::*; newtype!(Row, Cow<'static, [u8]>); impl E for Cow<'_, [u8]> {}",
        ),
        (vector, "#[cfg(target_os = \"none\")] struct Vec<T>(T); impl<T> E for Vec<T> {}"),
        (
            "Vec::<Box<dyn Iterator<Item = u8>>>::new()",
            "struct Item; impl E for Vec<Box<dyn Iterator<Item = u8>>> {}",
        ),
        (vector, "impl E for <Dead as Has>::Out {}"),
        (vector, "type V = <Dead as Has>::Out; impl E for V {}"),
        (array, "impl E for [u8; Dead::N] {}"),
        (vector, "macro_rules! both { ($t:ty) => { plain!($t); plain!(Vec<u8>); } } both!(Dead);"),
        (vector, "fn unused() { impl E for Vec<u8> {} }"),
        (vector, "fn unused() { plain!(Vec<u8>); }"),
    ];
    // A module for each, so that one run of the compiler serves them all.
    let (mut library, mut calls) = (String::new(), String::new());
    for (number, (value, items)) in variants.iter().enumerate() {
        library += &format!("pub mod m{number} {{ {COMMON} {items} }}\n");
        calls += &format!("{{ use lib::m{number}::E; print!(\"{{}}\", {value}.k()); }}\n");
    }
    pruned(&format!("fn main() {{ {calls} }}"), &library, &"2".repeat(variants.len()));
}

#[test]
fn a_drop_within_an_unused_function_still_runs() {
    let library = "pub struct Guard;
        fn unused() { impl Drop for Guard { fn drop(&mut self) { print!(\"dropped\") } } }
        fn gone() { struct Own; impl Drop for Own { fn drop(&mut self) {} } }";
    assert!(!pruned("fn main() { let _guard = lib::Guard; }", library, "dropped").contains("gone"));
}

#[test]
fn a_macro_call_stays_for_a_trait_that_it_imports_or_a_constant_in_a_pattern() {
    let library =
        "mod vec { pub trait OfVec { fn k(&self) -> u8 { 2 } } impl OfVec for Vec<u8> {} }
        trait OfSlice { fn k(&self) -> u8 { 1 } } impl OfSlice for [u8] {}
        macro_rules! set_up { () => { use vec::OfVec; struct Dead; } } set_up!();
        macro_rules! nine { ($name:ident) => { const $name: u8 = 9; } } nine!(limit);
        pub fn f() -> u8 { match vec![0u8].k() { limit => 0, other => other } }";
    pruned(PRINTS_F, library, "2");
}

#[test]
fn what_acts_without_being_named_comes_back() {
    const ALLOCATOR: &str = "use std::alloc::*; struct A; unsafe impl GlobalAlloc for A {
        unsafe fn alloc(&self, layout: Layout) -> *mut u8 { crate::USED = true; System.alloc(layout) }
        unsafe fn dealloc(&self, _: *mut u8, _: Layout) {} }";
    for declaration in [
        "#[cfg_attr(any(unix, windows), global_allocator)] static KEPT: A = A;",
        "macro_rules! install { () => { #[global_allocator] static KEPT: A = A; } } install!();",
        "fn unused() { #[global_allocator] static KEPT: A = A; }",
    ] {
        let library = format!(
            "static mut USED: bool = false;
            pub fn f() -> bool {{ std::hint::black_box(Box::new(1)); unsafe {{ USED }} }}
            mod m {{ {ALLOCATOR} {declaration} }}"
        );
        pruned(PRINTS_F, &library, "true");
    }
    let library = "mod m { #[no_mangle] extern \"C\" fn seven() -> u8 { 7 } }
        extern \"C\" { #[link_name = \"seven\"] fn other() -> u8; }
        pub fn f() -> u8 { unsafe { other() } }";
    pruned(PRINTS_F, library, "7");
}

/// Only std's `write!` calls the inherent `write_fmt`.
const OUT: &str = "use std::fmt::{self, Write};
    pub struct Out(u8);
    impl Out { pub fn write_fmt(&mut self, _: fmt::Arguments) { self.0 = BODY } }
    impl Write for Out { fn write_str(&mut self, _: &str) -> fmt::Result { Ok(()) } }
    pub fn f() -> u8 { let mut out = Out(1); let _ = write!(out, \"?\"); out.0 }";

#[test]
fn a_method_that_only_a_macro_of_std_calls_comes_back() {
    pruned(PRINTS_F, &OUT.replace("BODY", "2"), "2");
}

#[test]
fn one_that_cannot_be_bundled_is_refused_and_not_left_out() {
    let project = project(PRINTS_F);
    depend(&project, "tiny = \"1\"");
    let library =
        "#[cfg_attr(any(unix, windows), path = \"a.rs\")] mod system; pub const N: u8 = 2;";
    publish(&project, "tiny", "1.0.0", "", library);
    project.write("vendor/tiny/src/a.rs", "").write("src/lib.rs", OUT.replace("BODY", "tiny::N"));
    refused(&project, &["--skip-tests"], 2, "not tiny 1.0, and it cannot be inlined");
}

#[test]
fn a_feature_means_the_same_as_an_argument_of_a_macro_or_is_refused() {
    let project = project(PRINTS_F);
    project.write(
        "Cargo.toml",
        manifest("lib", "[features]\ndefault = [\"wide\"]\nwide = []\nslow = []"),
    );
    for (parameter, condition, argument) in [
        ("$c:meta", "$c", "cfg(feature = \"NAME\")"),
        ("$c:meta", "cfg($c)", "feature = \"NAME\""),
        ("$c:meta", "cfg(all($c, feature = \"wide\"))", "not(not(feature = \"NAME\"))"),
    ] {
        let [wide, slow] = ["wide", "slow"].map(|name| argument.replace("NAME", name));
        let library = format!(
            "macro_rules! add {{ ($n:ident += $v:expr, {parameter}) => {{ #[{condition}] {{ $n += $v; }} }} }}
            pub fn f() -> u8 {{ let mut n = 0; add!(n += 1, {wide}); add!(n += 2, {slow}); n }}"
        );
        bundle_and_run(project.write("src/lib.rs", library), &[], "1");
    }
    let library = "macro_rules! has { ($f:literal) => {\ncfg!(feature = $f) } }
        pub fn spare() -> bool { has!(\"slow\") }
        pub fn f() -> u8 { BODY }";
    bundle_and_run(project.write("src/lib.rs", library.replace("BODY", "1")), &[], "1");
    project.write("src/lib.rs", library.replace("BODY", "has!(\"wide\") as u8"));
    bundle(&project, &[]).exits(1).says("depends on how it is called").says("src/lib.rs:2:6");
}

#[test]
fn an_exported_macro_does_not_take_its_own_crates_feature_for_its_callers() {
    let project = project("fn main() { print!(\"{}\", other::is_wide!()); }");
    project
        .write("Cargo.toml", manifest("lib", "[dependencies]\nother = { path = \"o\" }"))
        .write("o/Cargo.toml", manifest("other", "[features]\ndefault = [\"wide\"]\nwide = []"))
        .write(
            "o/src/lib.rs",
            "#[macro_export] macro_rules! is_wide { () => { cfg!(feature = \"wide\") } }",
        );
    refused(project.write(ANSWER, "false"), &[], 1, "depends on how it is called");
}

#[test]
fn the_later_of_two_macros_wins() {
    let later = "macro_rules! v { () => { 2 } }";
    let variants = [
        format!("#[macro_use] mod m {{ {later} }}"),
        format!("mod m {{ #![macro_use] #[macro_use] mod n {{ {later} }} }}"),
        format!("macro_rules! define {{ () => {{ struct Dead; {later} }} }} define!(); "),
    ];
    for (variant, items) in variants.iter().enumerate() {
        // The compiler lets no macro's macro hide another, so that one hides nothing.
        let earlier = if variant < 2 { "macro_rules! v { () => { 1 } }" } else { "" };
        let library = format!("{earlier} {items} pub fn f() -> u8 {{ v!() }}");
        pruned(PRINTS_F, &library, "2");
    }
}
