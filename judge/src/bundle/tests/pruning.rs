//! What pruning removes, and that what is left still means the same.

use super::Package;

#[test]
fn unused_code_goes_with_its_comments_and_the_rest_stays_as_written() {
    let package = Package::new("use lib::*;\n\nfn main() {\n    show(Used(2).double());\n}\n");
    let kept = "// A number.\npub struct Used(pub u8); // Small.\n\n/// Doubles.\npub trait Double {\n    fn double(self) -> u8;\n}\n\n\
                impl Double for Used {\n    fn double(self) -> u8 { self.0 * 2 }\n}\n\n\
                impl Drop for Used {\n    fn drop(&mut self) { print!(\"dropped \") }\n}";
    let unused = "\n\n// UNUSED\npub struct Spare; // UNUSED\n\n/// UNUSED\nimpl Double for Spare {\n    fn double(self) -> u8 { 0 }\n}\n";
    package.write("src/lib.rs", "mod io;\nmod spare;\nmod types;\npub use io::{show, spare_show};\npub use {spare::*, types::*};\n");
    package
        .write("src/types.rs", format!("{kept}{unused}"))
        .write("src/spare.rs", "pub fn spare() {} // UNUSED");
    package.write(
        "src/io.rs",
        "use std::io::{self, Write};\nconst WIDTH: usize = 3;\npub fn spare_show() {}\npub fn show(n: u8) { writeln!(io::stdout(), \"{n:0WIDTH$}\").unwrap() }",
    );
    let text = package.bundle_and_run("dropped 004\n");
    assert!(
        text.contains(kept) && !text.contains("UNUSED") && !text.to_lowercase().contains("spare"),
        "{text}"
    );
}

#[test]
fn items_that_macros_define_are_followed() {
    let package = Package::new(
        "use lib::{Seven, Zero, COUNT};\nfn main() { println!(\"{} {} {}\", Seven::N, u8::zero(), COUNT.with(|n| *n)); }",
    );
    package.write(
        "src/lib.rs",
        "macro_rules! modulus { ($name:ident, $n:expr) => { pub struct $name; impl $name { pub const N: u8 = $n; } } }
        modulus!(Seven, 7);
        modulus!(Spare, 9);
        pub trait Zero { fn zero() -> Self; }
        macro_rules! zero { ($($t:ty),*) => { $(impl Zero for $t { fn zero() -> Self { 0 } })* } }
        zero!(u8, u16);
        thread_local! { pub static COUNT: u8 = 5; }
        thread_local! { pub static SPARE: u8 = 5; }",
    );
    let text = package.bundle_and_run("7 0 5\n");
    assert!(!text.to_lowercase().contains("spare"), "{text}");
}

/// Were `LIMIT` pruned, the pattern would become a variable, and compile.
#[test]
fn a_constant_that_a_macro_imports_is_kept_even_if_only_a_pattern_names_it() {
    let package = Package::new(
        "lib::prelude!();\nfn main() { match 1 { LIMIT => println!(\"at\"), _ => println!(\"below\") } }",
    );
    package.write(
        "src/lib.rs",
        "pub mod consts { pub const LIMIT: u8 = 9; }
        #[macro_export] macro_rules! prelude { () => { use $crate::consts::*; } }",
    );
    package.bundle_and_run("below\n");
}

#[test]
fn unused_members_of_a_trait_go_with_what_only_they_needed() {
    let package =
        Package::new("use lib::Shape;\nfn main() { println!(\"{}\", lib::Square(3).twice()); }");
    package.write(
        "src/lib.rs",
        "fn spare_helper() -> u8 { 0 }
        pub struct SpareType;
        pub trait Shape {
            type SpareOutput;
            const SPARE: u8;
            fn area(&self) -> u8;
            fn spare_required(&self) -> u8;
            fn twice(&self) -> u8 { 2 * self.area() }
            fn spare_provided(&self) -> u8 { spare_helper() }
        }
        pub struct Square(pub u8);
        impl Shape for Square {
            type SpareOutput = SpareType;
            const SPARE: u8 = 0;
            fn area(&self) -> u8 { self.0 * self.0 }
            fn spare_required(&self) -> u8 { spare_helper() }
        }",
    );
    let text = package.bundle_and_run("18\n");
    assert!(!text.to_lowercase().contains("spare"), "{text}");
}

#[test]
fn one_method_of_1500_makes_a_few_hundred_bytes() {
    let method = |n| format!("    pub fn method_{n}(&self) -> usize {{ self.0 + {n} }}\n");
    let methods: String = (0..1500).map(method).collect();
    let package = Package::new("fn main() { println!(\"{}\", lib::Wide(1).method_700()); }");
    package
        .write("src/lib.rs", format!("pub struct Wide(pub usize);\nimpl Wide {{\n{methods}}}\n"));
    let text = package.bundle_and_run("701\n");
    assert!(text.len() < 300, "{text}");
}

/// Each name in these libraries starts with `kept` or with `gone`, in either case.
#[test]
fn an_item_lives_only_if_live_code_reaches_it() {
    for (body, library) in [
        (
            "lib::kept1();",
            "pub fn kept1() { kept2() } fn kept2() {} pub fn gone1() { gone2() } fn gone2() {}",
        ),
        // Items that only reach each other.
        ("lib::kept1();", "pub fn kept1() {} fn gone1() { gone2() } fn gone2() { gone1() }"),
        // A namesake in another module.
        ("lib::kept1::f();", "pub mod kept1 { pub fn f() {} } pub mod gone1 { pub fn f() {} }"),
        // Through a renamed import and a glob.
        (
            "lib::kept1();",
            "pub use kept2::kept3 as kept1; mod kept2 { pub use super::kept4::*; } mod kept4 { pub fn kept3() {} pub fn gone1() {} }",
        ),
        // One leaf of an import.
        (
            "lib::kept1();",
            "pub use m::{gone1, kept1}; mod m { pub fn kept1() {} pub fn gone1() {} }",
        ),
        // A name that is only in a format string.
        (
            "lib::kept1();",
            "const KEPT2: u8 = 1; const GONE1: u8 = 2; pub fn kept1() { print!(\"{KEPT2}\") }",
        ),
        // An impl of a foreign trait stays whole, and goes with its type.
        (
            "lib::Kept1;",
            "pub struct Kept1; struct Gone1; impl Drop for Kept1 { fn drop(&mut self) { kept2() } } impl Drop for Gone1 { fn drop(&mut self) { gone2() } } fn kept2() {} fn gone2() {}",
        ),
        // A method, by its name.
        (
            "lib::Kept1.kept2();",
            "pub struct Kept1; impl Kept1 { pub fn kept2(&self) {} pub fn gone1(&self) {} }",
        ),
        // A type behind an alias.
        (
            "lib::Kept1::kept3();",
            "pub type Kept1 = Kept2; pub struct Kept2; impl Kept2 { pub fn kept3() {} } pub type Gone1 = u8;",
        ),
        // What a macro names.
        (
            "lib::kept1();",
            "macro_rules! kept2 { () => { kept3() } } macro_rules! gone1 { () => { gone2() } } pub fn kept1() { kept2!() } fn kept3() {} fn gone2() {}",
        ),
    ] {
        let package = Package::new(&format!("fn main() {{ {body} }}"));
        let bundle = package.write("src/lib.rs", library).bundle().to_lowercase();
        let library = library.to_lowercase();
        assert!(!bundle.contains("gone"), "{bundle}");
        let kept = |text: &str| text.matches("kept").count();
        assert_eq!(kept(&bundle), kept(&library) + kept(&body.to_lowercase()), "{bundle}");
    }
}
