//! Libraries in which a missing item would cause no compile error, but another result.

use super::Package;

/// Each call of `k` gives 2 by the impl that is meant, and 1 by the slice's.
#[test]
fn an_impl_stays_unless_it_is_surely_for_something_dead() {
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
    let package = Package::new(&format!("fn main() {{ {calls} }}"));
    package.write("src/lib.rs", library).bundle_and_run(&"2".repeat(variants.len()));
}

#[test]
fn a_drop_within_an_unused_function_still_runs() {
    let library = "pub struct Guard;
        fn unused() { impl Drop for Guard { fn drop(&mut self) { print!(\"dropped\") } } }
        fn gone() { struct Own; impl Drop for Own { fn drop(&mut self) {} } }";
    let package = Package::new("fn main() { let _guard = lib::Guard; }");
    assert!(!package.write("src/lib.rs", library).bundle_and_run("dropped").contains("gone"));
}

#[test]
fn a_macro_call_stays_for_a_trait_that_it_imports_or_a_constant_in_a_pattern() {
    let library =
        "mod vec { pub trait OfVec { fn k(&self) -> u8 { 2 } } impl OfVec for Vec<u8> {} }
        trait OfSlice { fn k(&self) -> u8 { 1 } } impl OfSlice for [u8] {}
        macro_rules! set_up { () => { use vec::OfVec; struct Dead; } } set_up!();
        macro_rules! nine { ($name:ident) => { const $name: u8 = 9; } } nine!(limit);
        pub fn f() -> u8 { match vec![0u8].k() { limit => 0, other => other } }";
    let package = Package::new("fn main() { print!(\"{}\", lib::f()); }");
    package.write("src/lib.rs", library).bundle_and_run("2");
}

#[test]
fn an_allocator_stays_however_it_is_declared() {
    for declaration in [
        "#[cfg_attr(any(unix, windows), global_allocator)] static KEPT: A = A;",
        "macro_rules! install { () => { #[global_allocator] static KEPT: A = A; } } install!();",
        "fn unused() { #[global_allocator] static KEPT: A = A; }",
    ] {
        let library = format!("pub fn f() {{}} mod m {{ struct A; {declaration} }}");
        let bundle = Package::new("fn main() { lib::f() }").write("src/lib.rs", library).bundle();
        assert!(bundle.contains(declaration), "{}", &*bundle);
    }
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
        let package = Package::new("fn main() { print!(\"{}\", lib::f()); }");
        let library = format!("{earlier} {items} pub fn f() -> u8 {{ v!() }}");
        package.write("src/lib.rs", library).bundle_and_run("2");
    }
}

#[test]
fn a_macro_of_the_solution_does_not_reach_into_a_library() {
    let library =
        "pub fn f() -> usize { let mut v = vec![1, 2]; assert!(v.pop().is_some()); v.len() }";
    let main = "fn main() { assert!(false); print!(\"{}\", lib::f()); }";
    let silent = "macro_rules! assert { ($($t:tt)*) => {} }";
    for top in [silent.to_owned(), format!("#[macro_use] mod m {{ {silent} }}")] {
        let package = Package::new(&format!("//! Mine.\n#![allow(unused)]\n{top}\n{main}"));
        package.write("src/lib.rs", library).bundle_and_run("1");
    }
    let package = Package::new(&format!("fn main() {{ {silent} lib::f(); }}"));
    assert!(package.write("src/lib.rs", library).bundle().starts_with("fn main"));
}
