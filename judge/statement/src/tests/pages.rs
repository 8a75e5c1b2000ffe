use judge_spec::Spec;
use proptest::prelude::*;

use super::{atcoder, codeforces, sample, spec};
use crate::{MAX_BYTES, Statement};

fn refusal(page: &str) -> String {
    Statement::parse(page)
        .and_then(|it| it.read(&[sample("7\n", "1\n")]))
        .err()
        .unwrap()
        .to_string()
}

#[test]
fn every_form_of_a_formula_gives_the_same_bound() {
    let mathml = "<math><semantics><mrow><mn>1</mn><mo>≤</mo><mi>n</mi><mo>≤</mo><mn>2</mn><mo>⋅</mo>\
        <msup><mn>10</mn><mn>4</mn></msup></mrow></semantics></math>";
    let escaped = mathml.replace('<', "&lt;");
    for formula in [
        r"$$$1 \le n \le 2 \cdot 10^4$$$",
        r"<var>1\leq n\leq20\,000</var>",
        r"\(1 \le n \le 20{,}000\)",
        "1 &lt;= n &lt;= 2*10<sup>4</sup>",
        "<span class=\"tex-span\">1 ≤ <i>n</i> ≤ 2·10<sup>4</sup></span>",
        &format!("<var><span>{mathml}</span><span aria-hidden=\"true\">1≤n≤2⋅104</span></var>"),
        &format!("<span data-mathml=\"{escaped}\"><nobr>1≤n≤2⋅104</nobr></span><script>n</script>"),
    ] {
        let page = format!(
            "<h2>Input</h2><p>The line contains n ({formula}).<h2>Example</h2><pre>7</pre>"
        );
        assert_eq!(spec(&page), "n: 1..=2e4", "{formula}");
    }
    for page in [
        "## Input\n\nOne line contains $n$ (**$1 \\le n \\le 2 \\cdot 10^4$**).\n\n## Sample\n```\n7\n```",
        "Input\nOne line contains n (1 ≤ n ≤ 2·10⁴).\nExample\n```\n7\n```",
    ] {
        assert_eq!(spec(page), "n: 1..=2e4", "{page}");
    }
}

#[test]
fn what_is_not_this_statement_is_refused_with_its_cause() {
    let own = |input| atcoder(&[r"$1 \le N \le 9$"], &["$N$"], input);
    for (page, cause) in [
        ("<p>Standings</p>".into(), "holds no statement"),
        (String::new(), "holds no statement"),
        (own("8"), "another problem's statement"),
        (own("7").repeat(2), "several statements"),
        ("Input\nOne line contains n (1≤n≤104).".into(), "may have become 104"),
        ("Constraints\n1\n≤\nN\n≤\n10\n5".into(), "may have become 104"),
        (own("7") + &"<b>".repeat(300), "nested more than 200"),
        (own("7") + &" ".repeat(MAX_BYTES), "more than 8 MiB"),
        (format!("<p>{}</p>{}", "so ".repeat(20_000), own("7")), "more than 20,000 words"),
    ] {
        assert!(refusal(&page).contains(cause), "{cause}: {}", refusal(&page));
    }
}

#[test]
fn a_sentence_stays_text_in_the_spec() {
    let page = atcoder(&[r"$1 \le N \le 9$", "It is `\"\nrequire 1 > 2 \x1b[2J\\`"], &["$N$"], "7");
    let text = super::read(&page).spec.unwrap();
    assert_eq!((text.lines().count(), text.contains('\x1b')), (2, false), "{text}");
    assert_eq!(Spec::parse(&text).unwrap().unread().len(), 1);
}

const PIECES: &str = "$ $ $ { } ( ) | _ ^ , . n m a_i i 1 0 10 2e5 - + \\le < \\ne = \\dots \\frac \\sum \\min \\ ` \" é \
    line lines contains integers string sum of distinct tree length characters and is each next prime even";

proptest! {
    #![proptest_config(ProptestConfig::with_cases(500))]

    #[test]
    fn any_text_is_refused_or_gives_a_spec_that_accepts_the_sample(
        pieces in prop::collection::vec(prop::sample::select(Vec::from_iter(PIECES.split(' '))), 0..30),
    ) {
        let (text, input) = (pieces.join(" "), "2 1\n5 6");
        let start = r"The first line contains $n$ and $m$ ($1 \le n, m \le 9$). The next contains $n$ integers $a_i$";
        for page in [
            codeforces(&text, &format!("{start} {text}"), &text, [input, "0.5"]),
            atcoder(&[r"$1 \le n, m \le 9$", &text], &["$n$ $m$\n$a_1$ $\\dots$ $a_n$"], input),
            atcoder(&[r"$1 \le n, m \le 9$"], &[&text], input),
        ] {
            if let Ok(Some(text)) = Statement::parse(&page).and_then(|it| it.read(&[])).map(|it| it.spec) {
                prop_assert!(Spec::parse(&text).unwrap().validate(input.as_bytes()).is_ok(), "{}", text);
            }
        }
    }
}
