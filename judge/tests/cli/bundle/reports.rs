//! Sources that users of other bundlers saw broken.

use super::*;

#[test]
fn macros_with_local_inner_macros_and_deep_dollar_crate_compile() {
    let project = project("use lib::outer;\nfn main() { println!(\"{}\", outer!(2)); }");
    project.write(
        "src/lib.rs",
        "pub const X: u32 = 40;
        #[macro_export(local_inner_macros)]
        macro_rules! outer { ($n:expr) => { inner!($n) }; }
        #[macro_export]
        macro_rules! inner { ($($n:expr),*) => { [$({ ($n + { $crate::X }) }),*][0] }; }",
    );
    bundle_and_run(&project, &[], "42\n");
}

#[test]
fn crlf_and_wide_characters_leave_the_program_the_same() {
    let project = project(
        "\u{feff}fn main() {\r\n/* 주사위 */ let s = \"é\r\n\"; print!(\"{s}{}\", lib::f());\r\n}\r\n",
    );
    project.write(
        "src/lib.rs",
        "/// 주사위\r\npub fn unused() {}\r\n/* 주사위 */ pub fn f() -> &'static str { /* é */ crate::S }\r\nconst S: &str = \"눈\r\n\";\r\n",
    );
    let text = bundle_and_run(&project, &[], "é\n눈\n");
    assert!(text.contains("/* 주사위 */ let s = \"é") && !text.contains("unused"), "{text}");
}

#[test]
fn the_solutions_own_tests_are_removed() {
    let kept = "// The idea.\nfn main() { println!(\"1\"); } // Done.\n";
    let project = project(&format!(
        "{kept}\n// Checks.\n#[cfg(test)]\nmod tests {{\n    use proptest::*;\n}}\n\n#[test]\nfn loose() {{}}\n"
    ));
    assert_eq!(bundle_and_run(&project, &[], "1\n"), kept);
}

#[test]
fn every_way_to_name_a_library_resolves() {
    let project = project(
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
    project.write("src/lib.rs", "pub const A: u32 = 1; pub const B: u32 = 2; pub mod inner { pub const C: u32 = crate::B + 1; }");
    bundle_and_run(&project, &[], "1 2 3 1 4\n");
}

#[test]
fn a_variable_field_or_module_with_the_librarys_name_is_left_alone() {
    let project = project(
        "struct S { lib: u32 }
        mod own { pub mod lib { pub const A: u32 = 5; } pub const B: u32 = lib::A; }
        fn main() { let lib = S { lib: lib::A }; println!(\"lib::A {} {} {}\", lib.lib, own::B, own::lib::A); }",
    );
    project.write("src/lib.rs", "pub const A: u32 = 1;");
    let text = bundle_and_run(&project, &[], "lib::A 1 5 5\n");
    assert!(text.contains("let lib = S { lib: "), "{text}");
}

#[test]
fn conditions_are_evaluated_not_matched_as_text() {
    let project =
        project("fn main() { println!(\"{} {} {} {:?}\", lib::A, lib::B, lib::C, lib::flags()); }");
    project.write(
        "Cargo.toml",
        manifest("lib", "[features]\ndefault = [\"fastest\"]\nfastest = []\nslow = []"),
    );
    project.write(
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
    let text = bundle_and_run(&project, &[], "1 2 3 Flags(true, false)\n");
    assert!(
        text.contains("#[cfg(unix)]") && text.contains("#[cfg(not(unix))]") && !text.contains("99"),
        "{text}"
    );
}

#[test]
fn minifying_keeps_tokens_apart() {
    let project = project(
        "/// Documented.
        fn main() {
            let (x, y, a, b) = (-5, 2, 6, &3); // Numbers.
            let word = match \"a\" { \"a\" => 'e', _ => 'f' };
            let guard = match word { 'e' if x < -y => 1, _ => 0 };
            println!(\"{} {} {guard}  // kept\", a & &y, a / *b);
        }",
    );
    let text = bundle_and_run(&project, &["--minify"], "2 2 1  // kept\n");
    assert!(text.starts_with("fn main(){let(x,y,a,b)=(-5,2,6,&3);let word"), "{text}");
}

#[test]
fn a_raw_string_of_several_lines_is_copied_exactly() {
    let lines = "one  \n\n    // crate::two \"lib::x\"\n\t#[cfg(test)] mod three;\n";
    let project = project("fn main() { print!(\"{}\", lib::art::TEXT); }");
    project
        .write("src/lib.rs", "pub mod art;")
        .write("src/art.rs", format!("pub const TEXT: &str = r#\"{lines}\"#;"));
    bundle_and_run(&project, &[], lines);
    bundle_and_run(&project, &["--minify"], lines);
}

#[test]
fn paths_and_includes_are_relative_to_the_file_that_says_them() {
    let project = project(
        "#[path = \"../../shared/m.rs\"]\nmod m;\nfn main() { print!(\"{:?} {}\", m::all(), lib::a::sum()); }",
    );
    project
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
    bundle_and_run(&project, &[], r#"("\"a\"\r\n\\", [0, 255], 6) 7"#);
}
