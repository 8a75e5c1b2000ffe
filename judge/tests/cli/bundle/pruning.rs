//! Pruning within types and traits, and restoring what the compiler asks for.

use super::*;

/// Each call would still compile if its method were pruned, and print something else.
#[test]
fn a_method_that_hides_another_is_kept() {
    let project = project(
        "use lib::{Name, Outer, Plain, Ticks, Wrapper, renamed::Other, for_std::Capacity};
        fn main() {
            println!(\"inherent {}\", Plain.name());
            println!(\"deref {}\", Outer(Plain).title());
            println!(\"over std {}\", Wrapper(vec![]).len());
            println!(\"by macro {}\", lib::call!(Wrapper(vec![]), is_empty));
            println!(\"overridden {} {}\", Plain.rank(), Ticks.count());
            println!(\"renamed {}\", lib::renamed::user::first());
            println!(\"macro impl {}\", Box::new(vec![0u8; 0]).capacity());
        }",
    );
    project.write(
        "src/lib.rs",
        "use std::ops::Deref;
        #[macro_export] macro_rules! call { ($on:expr, $method:ident) => { $on.$method() } }
        pub trait Name {
            fn name(&self) -> u8 { 0 }
            fn rank(&self) -> u8 { 0 }
        }
        pub struct Plain;
        impl Name for Plain { fn rank(&self) -> u8 { 5 } }
        impl Plain {
            pub fn name(&self) -> u8 { 1 }
            pub fn title(&self) -> u8 { 0 }
        }
        pub struct Outer(pub Plain);
        impl Deref for Outer { type Target = Plain; fn deref(&self) -> &Plain { &self.0 } }
        impl Outer { pub fn title(&self) -> u8 { 2 } }
        pub struct Wrapper(pub Vec<u8>);
        impl Deref for Wrapper { type Target = Vec<u8>; fn deref(&self) -> &Vec<u8> { &self.0 } }
        impl Wrapper {
            pub fn len(&self) -> u8 { 3 }
            pub fn is_empty(&self) -> u8 { 4 }
        }
        pub struct Ticks;
        impl Iterator for Ticks {
            type Item = ();
            fn next(&mut self) -> Option<()> { None }
            fn count(self) -> usize { 6 }
        }
        pub mod renamed {
            pub trait First { fn first(&self) -> Option<u8> { Some(7) } }
            impl First for Vec<u8> {}
            pub use First as Other;
            pub mod user {
                use super::Other;
                pub fn first() -> u8 { vec![0u8].first().unwrap().to_owned() }
            }
        }
        pub mod for_std {
            pub trait Capacity { fn capacity(&self) -> u8 { 8 } }
            pub struct Unnamed;
            macro_rules! capacity { ($($t:ty),*) => { $(impl Capacity for $t {})* } }
            capacity!(Box<Vec<Byte>>, Unnamed);
            type Byte = u8;
        }",
    );
    let prints =
        "inherent 1\nderef 2\nover std 3\nby macro 4\noverridden 5 6\nrenamed 7\nmacro impl 8\n";
    bundle_and_run(&project, &[], prints);
    project.judge(&["test"]).gives("AC");
}

/// The library is over the limit, so keeping all of it is no way out.
#[test]
fn an_impl_stays_when_the_solution_never_names_its_type_argument() {
    let project = project(
        "use lib::{Bag, Make};
        fn main() { println!(\"{} {} {}\", Bag::with_coin().1, Bag::with_gem().1, Bag::make().1); }",
    );
    let library = "pub struct Bag<T>(pub T, pub u8);
        pub struct Coin;
        impl Bag<Coin> { pub fn with_coin() -> Self { Bag(Coin, 1) } }
        pub struct Gem;
        macro_rules! with { ($t:ident, $name:ident) => { impl Bag<$t> { pub fn $name() -> Self { Bag($t, 2) } } } }
        with!(Gem, with_gem);
        pub struct Key;
        pub trait Make { fn make() -> Self; }
        impl Make for Bag<Key> { fn make() -> Self { Bag(Key, 3) } }";
    project.write("src/lib.rs", wide_type(1500) + library);
    assert!(!bundle_and_run(&project, &[], "1 2 3\n").contains("Wide"));
}

#[test]
fn only_what_the_compiler_asks_for_is_restored() {
    // No path to `hidden` is spelled out anywhere.
    let project = project("fn main() { println!(\"{}\", lib::call!(far, hidden)); }");
    project.write(
        "src/lib.rs",
        "#[macro_export] macro_rules! call { ($m:ident, $f:ident) => { $crate::$m::$f() } }
        pub mod spare { pub fn hidden() -> u8 { 2 } }
        pub mod far { pub fn hidden() -> u8 { 3 } pub fn spare() {} }",
    );
    let text = bundle_and_run(&project, &[], "3\n");
    assert!(!text.contains("spare"), "{text}");
}

#[test]
fn an_impl_that_only_inference_needs_is_restored() {
    let project = project("fn main() { println!(\"{}\", lib::run(|it| it.0 + 1)); }");
    let library = "#[derive(Default)] pub struct Only(pub u8);
        pub trait Link<T> {}
        impl Link<Only> for () {}
        pub fn run<T: Default>(f: impl Fn(T) -> u8) -> u8 where (): Link<T> { f(T::default()) }";
    project.write("src/lib.rs", wide_type(1500) + library);
    bundle_and_run(&project, &[], "1\n");
}

/// The stand-in for rustc misses `Wide`, and gives no hint of that.
#[cfg(unix)]
#[test]
fn a_right_solution_is_never_blamed_for_pruning() {
    let project = project("fn main() { println!(\"{}\", lib::N); }");
    let error = r#"{"message":"no","level":"error","spans":[],"children":[],"rendered":"error[E0282]: no"}"#;
    let misses_it = format!(
        "case $* in *llvm-ir*) grep -q Wide \"$last\" || {{ echo '{error}' >&2; exit 1; }};; esac"
    );
    let rustc =
        tool(&project, "vague", &format!("for last; do :; done; {misses_it}; exec rustc \"$@\""));
    let bundle = || {
        let mut command = command(&project, &[]);
        command.env("RUSTC", &rustc);
        Ran::of(command, "")
    };
    project.write("src/lib.rs", wide_type(1) + "pub const N: u8 = 1;");
    assert!(bundle().exits(0).stdout.contains("Wide"));
    project.write("src/lib.rs", wide_type(1500) + "pub const N: u8 = 1;");
    bundle().exits(2).says("pruning would change the program");
}

#[test]
fn broken_code_that_is_not_used_stops_only_the_test() {
    let project = project("fn main() { println!(\"{}\", lib::one()); }");
    let library = "use {missing::thing, std::cmp::max};
        pub struct Holder(thing::Thing);
        impl Holder { pub fn half_written(&self) -> u8 { todo!(nothing) } }
        pub fn unfinished() -> u8 { assert!(1) }
        pub fn one() -> u8 { max(0, 1) }";
    project.write("src/lib.rs", library);
    refused(&project, &[], 1, "CE");
    assert!(!bundle_and_run(&project, &["--skip-tests"], "1\n").contains("Holder"));
}
