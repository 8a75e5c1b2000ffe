use super::{atcoder, spec};

const LIST: &str = "$N$\n$A_1$ $A_2$ $\\ldots$ $A_N$";
const EDGES: &str = "$N$ $M$\n$u_1$ $v_1$\n$\\vdots$\n$u_M$ $v_M$";

#[test]
fn what_is_said_of_a_list_is_in_the_spec_or_unread() {
    for (constraint, expected) in [
        (r"$-10^{18} \leq A_i \leq 10^{18}$", "a: [-1e18..=1e18; n]"),
        (r"$0 < A_i < 2^{10}\ (1 \le i \le N)$", "a: [1..=1023; n]"),
        (r"$|A_i| \le 1.5 \times 10^5$", "a: [-1.5e5..=1.5e5; n]"),
        (r"$1 \le A_1 < A_2 < \dots < A_N \le 200\,000$", "a: sorted(distinct([1..=2e5; n]))"),
        (r"$1 \le A_i \le N$, and $A_i \ne A_j$ if $i \ne j$.", "a: permutation(n)"),
        (r"$1 \le A_i \le i$", "a: [1..=i + 1; i in n]"),
        (r"$A_i \in \lbrace 1, 2, 3 \rbrace$", "a: [1 | 2 | 3; n]"),
        (r"$1 \le A_i$; $A_1 + \dots + A_N \le 50$", "a: [1..=50; n] / require sum(a) <= 50"),
        (r"$1 \le A_i \le 9$ or $A_i = 0$", r#"a: [1..=3; n] / unread "1 ≤ A_i ≤ 9 or A_i = 0""#),
        (
            r"$1 \le A_i \le 9$, and $A_i \ne 5$",
            r#"a: [1..=9; n] / unread "1 ≤ A_i ≤ 9, and A_i ≠ 5""#,
        ),
        (r"$1 \le A_i < 10^{100}$", r#"a: [string("1-9", 1) ~ string("0-9", 0..100); n]"#),
        // The sample has a 3.
        (r"$1 \le A_i \le 2$", r#"a: [1..=3; n] / unread "1 ≤ A_i ≤ 2""#),
    ] {
        let page = atcoder(
            &[r"$2 \le N \le 10$", constraint, "All values are integers."],
            &[LIST],
            "3\n1 2 3",
        );
        let guessed = if expected.contains("1..=3;") { "guessed a / " } else { "" };
        assert_eq!(spec(&page), format!("{guessed}n: 2..=10 / {expected}"));
    }
}

#[test]
fn edges_become_the_graph_that_is_promised() {
    for (constraints, expected) in [
        ([r"$1 \le u_i, v_i \le N$", ""], "repeat m { u: 1..=n, v: 1..=n }"),
        (
            [r"$1 \le u_i, v_i \le N$", "The graph is simple, but not necessarily connected."],
            "graph(n, m)",
        ),
        (
            [
                r"$1 \le u_i, v_i \le N$",
                "One can get from any town to any other, and the graph is simple.",
            ],
            "graph(n, m, connected)",
        ),
        ([r"$1 \le u_i < v_i \le N$", ""], "repeat m { u: 1..=n - 1, v: u + 1..=n }"),
        (
            [r"$1 \le u_i, v_i \le N$", "The graph is simple and connected."],
            "graph(n, m, connected)",
        ),
        ([r"$1 \le u_i < v_i \le N$", r"$(u_i, v_i) \ne (u_j, v_j)$"], "graph(n, m, ordered)"),
        (
            [r"$1 \le u_i, v_i \le N$", "The graph is connected."],
            "graph(n, m, connected, loops, multi)",
        ),
        (
            [r"$1 \le u_i, v_i \le N$", "The graph is planar."],
            r#"repeat m { u: 1..=n, v: 1..=n } / unread "The graph is planar.""#,
        ),
        (
            [r"$1 \le u_i, v_i \le N$", r"$u_i \ne v_j$"],
            r#"repeat m { u: 1..=n, v: 1..=n } / unread "u_i ≠ v_j""#,
        ),
    ] {
        let page = atcoder(
            &[&[r"$1 \le N, M \le 99$"], &constraints[..]].concat(),
            &[EDGES],
            "3 3\n1 2\n2 3\n1 3",
        );
        assert_eq!(spec(&page), format!("n: 1..=99, m: 1..=99 / {expected}"));
    }
}

#[test]
fn the_samples_tell_a_grid_from_a_table() {
    let picture = "$H$ $W$\n$C_{1,1}$$C_{1,2}$$\\dots$$C_{1,W}$\n$\\vdots$\n$C_{H,1}$$C_{H,2}$$\\dots$$C_{H,W}$";
    let rows = |more: &str, input| {
        let page =
            atcoder(&[r"$1 \le H, W \le 9$", r"$0 \le C_{i,j} \le 1$", more], &[picture], input);
        spec(&page).replace("h: 1..=9, w: 1..=9 / ", "")
    };
    assert_eq!(rows("", "1 2\n10"), r#"repeat h { c: string("01", w) }"#);
    assert_eq!(rows("", "1 2\n1 0"), "repeat h { c: [0..=1; w] }");
    assert!(rows("All $C_{i,j}$ are distinct.", "1 2\n1 0").contains("unread"));
}

#[test]
fn queries_and_tests_come_from_the_further_pictures() {
    let pictures =
        ["$Q$\n$\\mathrm{quote}_1$\n$\\vdots$\n$\\mathrm{quote}_Q$", "$1$ $x$", "$2$ $x$ $c$"];
    let constraints = [
        r"$Q$ is an integer between $1$ and $50$, inclusive.",
        r"For a query of type $1$, $1 \le x \le 9$.",
        r"For a query of type $2$, $0 \le x < Q$.",
        "$c$ is `L` or `R`.",
    ];
    assert_eq!(
        spec(&atcoder(&constraints, &pictures, "2\n1 7\n2 0 L")),
        r#"q: 1..=50 / repeat q { / one of { / 1, x: 1..=9 / 2, x2: 0..=q - 1, c: "L" | "R" / } / }"#
    );
    let pictures = ["$T$\n$\\text{case}_1$\n$\\vdots$\n$\\text{case}_T$", "$K$ $N$\n$S$"];
    let constraints = [
        r"$1 \le T \le 9$",
        r"$1 \le K < N \le 99$",
        "$S$ is a string of length $N$ consisting of digits and `?`.",
        "The sum of $N$ over all test cases is at most $500$.",
    ];
    assert_eq!(
        spec(&atcoder(&constraints, &pictures, "1\n1 2\n7?")),
        r#"t: 1..=9 / repeat t { / k: 1..=98, n: k + 1..=99 / s: string("0-9?", n) / } / require sum(n) <= 500"#
    );
}

#[test]
fn values_that_differ_across_two_lists_are_unread() {
    let constraints =
        [r"$1 \le N, A_i, B_i \le 9$", r"$A_1, \dots, A_N, B_1, \dots, B_N$ are distinct."];
    let picture = format!("{LIST}\n$B_1$ $\\ldots$ $B_N$");
    assert!(spec(&atcoder(&constraints, &[&picture], "2\n1 2\n3 4")).contains("unread"));
}

#[test]
fn columns_that_differ_from_row_to_row_are_distinct() {
    let picture = "$N$\n$X_1$ $Y_1$ $C_1$\n$\\vdots$\n$X_N$ $Y_N$ $C_N$";
    let constraints = [r"$1 \le N, X_i, Y_i, C_i \le 9$", r"$(X_i, Y_i)$ are distinct."];
    assert_eq!(
        spec(&atcoder(&constraints, &[picture], "2\n1 2 3\n2 2 3")),
        "n: 1..=9 / repeat n { / x: 1..=9, y: 1..=9, c: 1..=9 / distinct x, y / }"
    );
}
