use super::{codeforces, spec};

const TESTS: &str =
    r"The first line contains one integer $t$ ($1 \le t \le 100$) — the number of test cases. ";
const N: &str =
    r"The first line of each test case contains an integer $n$ ($1 \le n \le 500$) — the size. ";

/// What the spec has after the line of `n`.
fn after_n(story: &str, text: &str, input: &str) -> String {
    let page = codeforces(
        story,
        &format!("{TESTS}{N}{text}"),
        "Print it.",
        [&format!("1\n3\n{input}"), "1"],
    );
    spec(&page).strip_prefix("t: 1..=100 / repeat t { / n: 1..=500 / ").unwrap().into()
}

#[test]
fn sentences_give_the_lines_and_their_bounds() {
    for (text, input, expected) in [
        (
            r"The second line contains $n$ distinct integers $b_1, \ldots, b_n$ ($0 \le b_i < n$). The sum of $n^2$ over all test cases doesn't exceed $10^6$.",
            "2 0 1",
            "b: permutation(n, base = 0) / } / require sum(n^2) <= 1e6",
        ),
        (
            r"The next line contains $n - 1$ integers — the weights $w$ ($1 \le w_i \le 2n$). It is guaranteed that the sum of $w_i$ in each test case does not exceed $2000$.",
            "4 4",
            "w: [1..=2 * n; n - 1] / require sum(w) <= 2000 / }",
        ),
        (
            r"Then $n$ lines follow. The $i$-th of them contains two even integers $l_i$ and $r_i$ ($0 \le l_i \le r_i \le 8$, $0 \le r_i$).",
            "0 2\n2 2\n4 8",
            "repeat n { / l: 0..=8, r: l..=8 / require l % 2 == 0 / require r % 2 == 0 / } / }",
        ),
        (
            r"The second line contains a string $s$ consisting of $n$ uppercase Latin letters. The total length of the strings does not exceed $900$.",
            "ABC",
            r#"s: string("A-Z", n) / } / require sum(len(s)) <= 900"#,
        ),
        (
            r"The second line contains a string of $n$ digits. It is guaranteed that it has no leading zeros.",
            "100",
            r#"s: string("1-9", 1) ~ string("0-9", n - 1) / }"#,
        ),
        (
            r"Each of the next $n - 1$ lines contains two integers $u$ and $v$ ($1 \le u, v \le n$). It is guaranteed that these edges form a tree.",
            "1 2\n3 1",
            "tree(n) / }",
        ),
        (
            r"The next line contains $m$ ($1 \le m \le 9$). The sum of $n$ and $m$ over all test cases is at most $700$.",
            "4",
            "m: 1..=9 / } / require sum(n + m) <= 700",
        ),
    ] {
        assert_eq!(after_n("", text, input), expected);
    }
}

#[test]
fn a_promise_that_is_not_understood_is_unread_wherever_it_stands() {
    let list = r"The second line contains $n$ integers $a_i$ ($1 \le a_i \le 9$)";
    for (story, more, unread) in [
        ("", ". It is guaranteed that the array is a palindrome.", true),
        ("", ", which form a palindrome.", true),
        ("", ". It is guaranteed that the input is as described.", true),
        ("", ". Also, $a_1 = 1$.", true),
        ("", r" — the piles, and $a_i \ne 5$.", true),
        ("", " — the parent of each vertex.", true),
        ("", ", the sides of a convex polygon.", true),
        ("", ". If $n > 2$, it is guaranteed that they are sorted.", true),
        ("", r". For 30 points, $a_i \le 5$.", true),
        ("", ". There are at most 5 distinct values.", true),
        ("", ". No value occurs thrice.", true),
        ("It is guaranteed that the first pile is the smallest.", ".", true),
        ("", " — the piles, of which no two are neighbours.", false),
        ("", ". The values are not necessarily distinct.", false),
        ("It can be shown that an answer exists.", ".", false),
    ] {
        let spec = after_n(story, &format!("{list}{more}"), "1 2 1");
        assert!(spec.starts_with("a: [1..=9; n] / }"), "{spec}");
        assert_eq!(spec.contains("unread"), unread, "{spec}");
    }
}

#[test]
fn a_total_is_kept_beside_a_promise_that_is_not_understood() {
    let text = r"The next line contains $n$ integers $a_i$ ($1 \le a_i \le 9$). It is guaranteed that the sum of $n$ does not exceed $600$, and that some answer exists.";
    assert!(after_n("", text, "1 2 1").contains("require sum(n) <= 600 / unread"));
}

#[test]
fn what_only_the_story_says_counts_if_the_samples_agree() {
    let list = r"The second line contains $n$ integers $p_i$ ($1 \le p_i \le n$).";
    assert_eq!(after_n("Sort a permutation.", list, "3 1 2"), "p: permutation(n) / }");
    assert_eq!(after_n("Make a permutation.", list, "3 1 1"), "p: [1..=n; n] / }");
    let word = "The second line contains the string $s$.";
    assert_eq!(
        after_n("You are given a string $s$ of lowercase letters.", word, "abc"),
        r#"s: string("a-z", n) / }"#
    );
}

#[test]
fn another_page_has_its_bounds_matched_to_the_draft() {
    let page = r"\section*{Input}
        You get $N$ ($1 \le N \le 10^5$) and, for each gnome, its height $h_i$ ($1 \leq h_i \leq 300$).
        \section*{Output} The tallest.";
    let reading =
        crate::Statement::parse(page).unwrap().read(&[super::sample("3\n7\n20\n9\n", "20")]);
    assert_eq!(
        reading.unwrap().spec.unwrap().split("unread").next(),
        Some("n: 1..=1e5\nrepeat n { h: 1..=300 }\n")
    );
}
