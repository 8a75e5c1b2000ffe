//! Joining files into one. Most of these are sources that users of other bundlers saw broken.

use super::Package;
use crate::bundle::draft::{Draft, Form};
use crate::bundle::source::SourceError;

#[test]
fn macros_with_local_inner_macros_and_deep_dollar_crate_compile() {
    let package = Package::new("use lib::outer;\nfn main() { println!(\"{}\", outer!(2)); }");
    package.write(
        "src/lib.rs",
        "pub const X: u32 = 40;
        #[macro_export(local_inner_macros)]
        macro_rules! outer { ($n:expr) => { inner!($n) }; }
        #[macro_export]
        macro_rules! inner { ($($n:expr),*) => { [$({ ($n + { $crate::X }) }),*][0] }; }",
    );
    package.bundle_and_run("42\n");
}

#[test]
fn crlf_and_wide_characters_leave_the_program_the_same() {
    let package = Package::new(
        "\u{feff}fn main() {\r\n/* 주사위 */ let s = \"é\r\n\"; print!(\"{s}{}\", lib::f());\r\n}\r\n",
    );
    package.write(
        "src/lib.rs",
        "/// 주사위\r\npub fn unused() {}\r\n/* 주사위 */ pub fn f() -> &'static str { /* é */ crate::S }\r\nconst S: &str = \"눈\r\n\";\r\n",
    );
    let text = package.bundle_and_run("é\n눈\n");
    assert!(text.contains("/* 주사위 */ let s = \"é") && !text.contains("unused"), "{text}");
}

#[test]
fn the_solutions_own_tests_are_removed() {
    let kept = "// The idea.\nfn main() { println!(\"1\"); } // Done.\n";
    let package = Package::new(&format!(
        "{kept}\n// Checks.\n#[cfg(test)]\nmod tests {{\n    use proptest::*;\n}}\n\n#[test]\nfn loose() {{}}\n"
    ));
    assert_eq!(package.bundle_and_run("1\n"), kept);
}

#[test]
fn every_way_to_name_a_library_resolves() {
    let package = Package::new(
        "use ::lib::A;
        use lib::*;
        use {lib::inner::C, std::cmp::max};
        use lib as other;
        mod nested {
            use lib;
            pub fn d() -> u32 { lib::A + ::lib::inner::C }
        }
        fn main() { println!(\"{A} {B} {C} {} {}\", max(other::A, 0), nested::d()); }",
    );
    package.write("src/lib.rs", "pub const A: u32 = 1; pub const B: u32 = 2; pub mod inner { pub const C: u32 = crate::B + 1; }");
    package.bundle_and_run("1 2 3 1 4\n");
}

#[test]
fn a_variable_field_or_module_with_the_librarys_name_is_left_alone() {
    let package = Package::new(
        "struct S { lib: u32 }
        mod own { pub mod lib { pub const A: u32 = 5; } pub const B: u32 = lib::A; }
        fn main() { let lib = S { lib: lib::A }; println!(\"lib::A {} {} {}\", lib.lib, own::B, own::lib::A); }",
    );
    package.write("src/lib.rs", "pub const A: u32 = 1;");
    let text = package.bundle_and_run("lib::A 1 5 5\n");
    assert!(text.contains("let lib = S { lib: "), "{text}");
}

#[test]
fn conditions_are_evaluated_not_matched_as_text() {
    let mut package = Package::new(
        "fn main() { println!(\"{} {} {} {:?}\", lib::A, lib::B, lib::C, lib::flags()); }",
    );
    package.features.push("fastest".into());
    package.write(
        "src/lib.rs",
        r#"#[cfg(not(test))] pub const A: u8 = 1;
        #[cfg(test)] pub const A: u8 = 99;
        #[cfg(any(test, unix))] pub const B: u8 = 2;
        #[cfg(not(any(test, unix)))] pub const B: u8 = 2;
        #[cfg(feature = "fastest")] pub const C: u8 = 3;
        #[cfg(feature = "slow")] pub const C: u8 = 99;
        #[cfg_attr(feature = "fastest", derive(Debug))]
        #[cfg_attr(feature = "slow", derive(Missing))]
        pub struct Flags(bool, #[cfg(feature = "slow")] Missing, bool);
        pub fn flags() -> Flags {
            #[cfg(test)] panic!("99");
            Flags(cfg!(feature = "fastest"), cfg!(feature = "slow"))
        }"#,
    );
    let text = package.bundle_and_run("1 2 3 Flags(true, false)\n");
    assert!(
        text.contains("#[cfg(unix)]") && text.contains("#[cfg(not(unix))]") && !text.contains("99"),
        "{text}"
    );
}

#[test]
fn minifying_keeps_tokens_apart() {
    let package = Package::new(
        "/// Documented.
        fn main() {
            let (x, y, a, b) = (-5, 2, 6, &3); // Numbers.
            let word = match \"a\" { \"a\" => 'e', _ => 'f' };
            let guard = match word { 'e' if x < -y => 1, _ => 0 };
            println!(\"{} {} {guard}  // kept\", a & &y, a / *b);
        }",
    );
    let text = package.minify_and_run("2 2 1  // kept\n");
    assert!(text.starts_with("fn main(){let(x,y,a,b)=(-5,2,6,&3);let word"), "{text}");
}

#[test]
fn a_raw_string_of_several_lines_is_copied_exactly() {
    let lines = "one  \n\n    // crate::two \"lib::x\"\n\t#[cfg(test)] mod three;\n";
    let package = Package::new("fn main() { print!(\"{}\", lib::art::TEXT); }");
    package
        .write("src/lib.rs", "pub mod art;")
        .write("src/art.rs", format!("pub const TEXT: &str = r#\"{lines}\"#;"));
    package.bundle_and_run(lines);
    package.minify_and_run(lines);
}

#[test]
fn paths_and_includes_are_relative_to_the_file_that_says_them() {
    let package = Package::new(
        "#[path = \"../../shared/m.rs\"]\nmod m;\nfn main() { print!(\"{:?} {}\", m::all(), lib::a::sum()); }",
    );
    package
        .write("shared/m.rs", "mod beside;\ninclude!(\"data/items.rs\");\npub fn all() -> (&'static str, &'static [u8], u8) { (beside::TEXT, BYTES, 2 * include!(\"data/sum.rs\")) }")
        .write("shared/beside.rs", "pub const TEXT: &str = std::include_str!(\"data/text.txt\");")
        .write("shared/data/items.rs", "const BYTES: &[u8] = include_bytes!(\"bytes.bin\"); // No newline.")
        .write("shared/data/sum.rs", "1 + 2")
        .write("shared/data/text.txt", "\"a\"\r\n\\")
        .write("shared/data/bytes.bin", [0, 255])
        .write("src/lib.rs", "#![doc = include_str!(\"../README.md\")]\npub mod a;")
        .write("src/a.rs", "mod b; #[path = \"c.rs\"] mod c; mod d { #[path = \"e.rs\"] pub mod e; }\npub fn sum() -> u8 { b::N + c::N + d::e::N }")
        .write("src/a/b/mod.rs", "pub const N: u8 = 1;")
        .write("src/c.rs", "pub const N: u8 = include_str!(concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/README.md\")).len() as u8;")
        .write("README.md", "Hi")
        .write("src/a/d/e.rs", "pub const N: u8 = 4;");
    package.bundle_and_run(r#"("\"a\"\r\n\\", [0, 255], 6) 7"#);
}

#[test]
fn exported_macros_clash_with_nothing_and_are_found_however_they_are_called() {
    let package = Package::new(
        "#[macro_use] extern crate lib;
        use lib::gcd;
        fn solve() -> u8 { 9 }
        fn early() -> u8 { 8 }
        mod inner { pub fn n() -> u8 { early!() } }
        fn main() { println!(\"{} {} {} {} {} {}\", gcd!(), gcd(), inner::n(), early(), lib::late::n(), run!()); }",
    );
    package.write(
        "src/lib.rs",
        "#[macro_use] mod macros {
            #[macro_export] macro_rules! gcd { () => { 1 } }
            #[macro_export] macro_rules! early { () => { 3 } }
            #[macro_export] macro_rules! run { () => { crate::solve() } }
            #[cfg(any(unix, windows))] #[macro_export] macro_rules! here { () => { 0 } }
            #[cfg(not(any(unix, windows)))] #[macro_export] macro_rules! elsewhere { () => { 0 } }
        }
        pub fn gcd() -> u8 { 2 }
        pub mod late {
            fn exported() -> u8 { early!() + here!() }
            macro_rules! early { () => { 4 } }
            pub fn n() -> u8 { exported() + early!() }
        }",
    );
    package.bundle_and_run("1 2 3 8 7 9\n");
}

#[test]
fn what_a_library_keeps_to_itself_stays_out_of_a_glob() {
    let package = Package::new("use lib::*;\nfn main() { drop(0); println!(\"{}\", N); }");
    package.write(
        "src/lib.rs",
        "pub const N: u8 = 1;\npub(crate) fn drop(_: u8) { println!(\"wrong\") }",
    );
    package.bundle_and_run("1\n");
}

#[test]
fn broken_module_trees_are_named_and_blamed_on_the_solution() {
    let sources: [(&[u8], &str); 5] = [
        (b"mod missing;", "missing.rs is missing"),
        (b"#[path = \"lib.rs\"] mod again;", "lib.rs includes itself"),
        (b"\nfn f() { (]", "lib.rs:2:"),
        (b"\n\nfn 1() {}", "lib.rs:3:4: expected identifier"),
        (b"// \xff", "lib.rs is not UTF-8"),
    ];
    let package = Package::new("fn main() { lib::f() }");
    for (source, complaint) in sources {
        package.write("src/lib.rs", source);
        let error = package.join().err().unwrap();
        assert!(error.is::<SourceError>() && format!("{error:#}").contains(complaint), "{error:#}");
    }
}

#[test]
fn libraries_lose_their_comments_before_the_solution_does() {
    let package = Package::new("// The idea.\nfn main() {\n    println!(\"{}\", lib::one());\n}\n");
    package
        .write("src/lib.rs", format!("{}pub fn one() -> u8 {{ 1 }}", "// Padding.\n".repeat(20)));
    let (joined, code) = (package.join().unwrap(), package.bundle());
    for (limit, form, comments) in [
        (1000, Form::Readable, [true, true]),
        (200, Form::LibrariesMinified, [true, false]),
        (10, Form::Minified, [false, false]),
    ] {
        let draft =
            Draft::new(&code, &joined, &package.crates(), |_, text| text.len() <= limit).unwrap();
        assert_eq!(draft.form, form);
        assert_eq!(["The idea", "Padding"].map(|comment| draft.text.contains(comment)), comments);
    }
}

#[test]
fn a_library_of_edition_2015_means_what_it_did() {
    let mut package = Package::new("fn main() { println!(\"{}\", lib::inner::all()); }");
    package.edition = "2015";
    let library = "extern crate core as c;
        pub struct Two;
        pub fn new() -> u8 { 100 }
        impl Two { pub fn new() -> u8 { 2 } }
        pub mod deep { pub const N: u8 = 3; }
        pub trait Sum { fn sum<F: Fn(u8) -> u8>(&self, Result<u8, u8>, F, ::Two, last: u8) -> u8; }
        pub mod inner {
            use {Two, deep::N};
            use ::{Sum};
            use std::num::ParseIntError;
            use c::cmp::max;
            impl<T> ::Sum for Vec<T> {
                fn sum<F: Fn(u8) -> u8>(&self, _: Result<u8, u8>, f: F, _: Two, last: u8) -> u8 { f(last) }
            }
            fn read() -> Result<u8, ParseIntError> { let async: u8 = try!(\"5\".parse()); Ok(async) }
            pub fn all() -> u8 {
                let digit = match N { 0...9 => 1, _ => 0 };
                let seven = Sum::sum(&Vec::<u8>::new(), Ok(0), |n| n, Two, 7);
                <Two>::new() + ::new() + max(N, ::std::u8::MIN) + read().unwrap() + digit + seven
            }
        }";
    package.write("src/lib.rs", library).bundle_and_run("118\n");
}

#[test]
fn a_crate_that_a_library_renames_has_that_name_in_all_its_modules() {
    let library = "extern crate core as c;
        macro_rules! declare { () => { extern crate alloc as heap; } }
        declare!();
        pub mod m { pub fn f() -> u8 { c::cmp::max(0, heap::vec![1][0]) } }";
    let package = Package::new("fn main() { println!(\"{}\", lib::m::f()); }");
    package.write("src/lib.rs", library).bundle_and_run("1\n");
}

#[test]
fn a_macros_argument_may_have_a_crates_name_and_mean_something_else() {
    for solution in [
        "enum K { Two = 2 }
        macro_rules! m { ($v:ident, $t:ident) => { use $t::*; let $v = Two as u8; } }
        fn main() { m!(lib, K); print!(\"{}\", lib); }",
        "mod lib { pub fn f() -> u8 { 2 } }
        macro_rules! call { ($m:ident) => { $m::f() } }
        fn main() { lib::f(); print!(\"{}\", call!(lib)); }",
    ] {
        Package::new(solution).write("src/lib.rs", "pub fn f() -> u8 { 1 }").bundle_and_run("2");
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
