use super::{Dialect, Spec};

const PROCONIO: Dialect = Dialect::Proconio { imports_input: true, imports_chars: true };

fn code(spec: &str, dialect: Dialect) -> String {
    Spec::parse(spec).unwrap().reading_code(dialect, "")
}

/// The same on one line.
fn flat(spec: &str, dialect: Dialect) -> String {
    code(spec, dialect).split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn with_proconio_a_plain_input_is_one_block() {
    let spec = "n: 1..=9, m: 1..=9, x: -9..=9\na: [1..=9; n]\nrepeat m { l: 1..=n, r: l..=n }
repeat n { s: string(\".#\", m) }\ntree(n, weight = decimal(0..=1, 2))\nrepeat n { k: 0..=9, b: [1..=9; k] }";
    assert_eq!(
        code(spec, PROCONIO),
        "input! {
    n: usize,
    m: usize,
    x: i64,
    a: [i64; n],
    lr: [(i64, i64); m],
    s: [Chars; n],
    edges: [(usize, usize, f64); n - 1],
    b: [[i64]; n],
}
"
    );
}

#[test]
fn tests_are_a_loop_and_tagged_queries_a_match() {
    let spec = "t: 1..=9\nrepeat t {\nq: 1..=9\nrepeat q { one of {\n\"ADD\" | \"SUB\", x: 1..=9\n\"POP\"\n} }\n}";
    assert_eq!(
        code(spec, Dialect::Tokens),
        r#"let t: usize = input.read();
for _ in 0..t {
    let q: usize = input.read();
    for _ in 0..q {
        let kind: String = input.read();
        match kind.as_str() {
            "ADD" | "SUB" => {
                let x: i64 = input.read();
            }
            "POP" => {}
            _ => unreachable!(),
        }
    }
}
"#
    );
}

#[test]
fn an_integer_that_may_pass_i64_gets_a_wider_type() {
    let spec = "a: 0..2^63, b: 0..=2^63, c: -1..=b, d: 0..=a * a, e: 1..=a";
    assert_eq!(flat(spec, PROCONIO), "input! { a: i64, b: u64, c: i128, d: i128, e: i64, }");
}

#[test]
fn keywords_are_renamed_and_only_a_guess_says_that_it_is_one() {
    let spec = "type: 1..=9, type_: 1..=9, input: [1..=9; type]";
    assert_eq!(
        flat(spec, PROCONIO),
        "input! { type_2: usize, type_: i64, input_: [i64; type_2], }"
    );
    assert!(code("guessed\n1..=9", PROCONIO).starts_with("// This is guessed"));
}

#[test]
fn what_tokens_cannot_tell_is_left_to_write() {
    for spec in [
        "a: [1..=9; 1..=3]",
        "s: string(\"a\", 0..=3)",
        "one of {\n1..=9\n1..=9, 1\n}",
        "a: [1..=9; 2], [1; sum(a)]",
    ] {
        assert!(code(spec, Dialect::Tokens).contains("// Left to write: read "), "{spec}");
    }
}

#[test]
fn the_dialect_is_that_of_the_code_and_not_of_its_comments() {
    let proconio =
        |imports_input, imports_chars| Dialect::Proconio { imports_input, imports_chars };
    assert_eq!(
        Dialect::of("use proconio::{\n    input,\n    marker::Chars,\n};"),
        proconio(true, true)
    );
    assert_eq!(
        Dialect::of("use proconio::input_interactive;\nuse std::str::Chars;"),
        proconio(false, false)
    );
    assert_eq!(Dialect::of("// no proconio here\nfn main() {}"), Dialect::Bare);
}

#[test]
fn a_count_that_goes_below_zero_on_the_way_is_computed_with_a_sign() {
    for (count, is_signed) in [("m - n + 1", true), ("max(n - 2, 0)", true), ("n - 1", false)] {
        let code = flat(&format!("n: 1..=9, m: n - 1..=9\na: [1..=9; {count}]"), Dialect::Tokens);
        assert_eq!(code.contains("n as i64"), is_signed, "{code}");
    }
}
