mod bounds;
mod changing;
mod generating;
mod language;
mod notation;
mod shrinking;

use crate::Spec;

const ARRAYS: &str =
    "t: 1..=1e4\nrepeat t {\nn: 1..=2e4\na: [1..=1e9; n]\n}\nrequire sum(n) <= 2e4";
const QUERIES: &str = "t: 1..=100\nrepeat t {\nn: 2..=2000, q: 1..=2000\ntree(n, weight = 1..=1e9)
    repeat q { one of {\n1, v: 1..=n, x: -1e9..=1e9\n2, l: 1..=n, r: l..=n\n} }\n}
    require sum(n) <= 2000 && sum(q) <= 2000";

const TABLES: &str = "n: 2..=40\np: [1..=i+1; i in n-1]\nrepeat i in n-1 { [0..=9; n-1-i] }";

const STACK: &str = "q: 1..=2000\nlet size = 0\nrepeat q { one of {
1, x: 1..=1e9 => size += 1\n2, k: 1..=size => size -= 1\n} }";

/// Between them, every part of the notation.
const SPECS: [&str; 26] = [
    ARRAYS,
    QUERIES,
    "n: 1..=20, m: 1..=20, x: 0..n, y: 0..m\nrepeat n { a: [0..=10; m] }\nrequire a[x][y] == 0",
    "n: 0..=50\npermutation(n, base = 0)\nsorted(distinct([-99..=99; n]))\nsorted([1..=5; n])",
    "n: 1..=30, m: 0..=400\ngraph(n, m, connected, base = 0, weight = decimal(-1..1, 3))",
    "n: 1..=30, m: 0..=400\ngraph(n, m, directed, acyclic)\ngraph(n, m, directed)",
    "n: 1..=30, m: 0..n\ngraph(n, m, acyclic)",
    "n: 1..=50\nrepeat n { s: string(\"a-c#\", 0..=200), -1 | 1 }\nrequire sum(len(s)) <= 200",
    "t: 1..=50\nrepeat t {\nn: 1..=500, m: 1..=500\nrepeat n { string(\".#\", m) }\n}
     require sum(n * m) <= 500",
    "n: 2..=100\nrequire n % 2 == 1\nrepeat n {\nu: 1..=n, v: 1..=n\nrequire u != v\n}",
    "n: 1..=9\ndistinct([string(\"a-z\", 1..=3); n])\n[\"L\" | \"R\"; 2^n]",
    "a: -10^36..=10^36, b: a..=10^36, n: 1..=9, c: [0..=1e9; n]\nrequire sum(c) <= 1e9",
    "t: 1..=9\nrepeat t {\nblank\nn: 1..=90, q: 1..=90\n[1; n], [1; q]\n}\nrequire sum(n) + sum(q) <= 90",
    "n: 1..=9\na: [0..=99; n]\nb: [0..=99; n]\nrepeat n { c: 0..=99 }\nrequire sum(a) + sum(b) + sum(c) <= 99",
    TABLES,
    "n: 1..=30\nrepeat i in n {\nl: 1..=n, r: l..=n+i, c: 1..=n\ndistinct r\ndistinct c\n}",
    "n: 1..=30, k: 1..=n\nrepeat k {\np: 1..=n, h: 0..=n\nrequire p != h\ndistinct p\n}",
    "n: 1..=100\ndistinct repeat n { 1..=10, 1..=10 }\ndistinct([1..=2 * i + 1; i in n])",
    "n: 1..=5\nsorted([i..=9 - i; i in n])",
    "n: 1..=20\nrepeat n { [0..=3; 0..=5], 0, distinct([string(\"ab\", 0..=2); 1..=4]) }",
    "n: 1..=9, m: 0..=99\ngraph(n, m, loops, multi, connected)\ngraph(n, m / 3, directed, loops)",
    "n: 2..=9, m: 0..=99\ngraph(n, m, multi, directed, acyclic)",
    "p: prime(2..=50), prime(2^63..=2^64)\n[0..p; p]\ndistinct([prime(1..=1e6); 3])",
    "n: 1..=9\n[\"-\" | (\"+\" | \"-\") ~ string(\"a-c\", 1..=3) ~ (1..=n); n]",
    "t: 1..=50\nrepeat t { a: \"0\" | (1..=9) ~ string(\"0-9\", 0..=1e8) }\nrequire sum(len(a)) <= 200",
    STACK,
];

fn spec(text: &str) -> Spec {
    Spec::parse(text).unwrap()
}

fn numbers(input: &[u8]) -> Vec<i64> {
    String::from_utf8_lossy(input).split_whitespace().map(|word| word.parse().unwrap()).collect()
}
