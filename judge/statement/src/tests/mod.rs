//! Every statement here was written for these tests.

mod pages;
mod pictures;
mod prose;
mod rules;

use crate::{Reading, Sample, Statement};

/// A page as AtCoder's source has it. Formulas are given between `$`, and code between backticks.
fn atcoder(constraints: &[&str], pictures: &[&str], input: &str) -> String {
    let items: String =
        constraints.iter().map(|line| format!("<li>{}</li>", marked(line))).collect();
    let pictures: String =
        pictures.iter().map(|text| format!("<pre>{}</pre>", marked(text))).collect();
    format!(
        "<h3>Problem Statement</h3><p>Count them.</p><h3>Constraints</h3><ul>{items}</ul>\
         <h3>Input</h3><p>It comes in this form:</p>{pictures}<h3>Output</h3><p>Print the count.</p>\
         <h3>Sample Input 1</h3><pre>{input}</pre><h3>Sample Output 1</h3><pre>1</pre>"
    )
}

fn marked(text: &str) -> String {
    let wrap = |text: &str, mark: char, tag: &str| -> String {
        let pieces = text.split(mark).enumerate();
        pieces
            .map(|(at, it)| if at % 2 == 1 { format!("<{tag}>{it}</{tag}>") } else { it.into() })
            .collect()
    };
    wrap(&wrap(&text.replace('<', "&lt;"), '$', "var"), '`', "code")
}

/// A page as Codeforces's source has it.
fn codeforces(story: &str, input: &str, output: &str, sample: [&str; 2]) -> String {
    let text =
        |text: &str| format!("<p>{}</p>", marked(&text.replace('$', "＄")).replace('＄', "$$$"));
    format!(
        "<div class=\"input-file\"><div>input</div>standard input</div><div>{}</div>\
         <div><div>Input</div>{}</div><div><div>Output</div>{}</div><div>Example</div>\
         <div>Input</div><pre>{}</pre><div>Output</div><pre>{}</pre>",
        text(story),
        text(input),
        text(output),
        sample[0],
        sample[1]
    )
}

fn read(page: &str) -> Reading {
    Statement::parse(page).unwrap().read(&[]).unwrap()
}

/// The spec on one line, with ` / ` between its lines.
fn spec(page: &str) -> String {
    read(page).spec.unwrap().lines().map(str::trim).collect::<Vec<_>>().join(" / ")
}

fn sample<'a>(input: &'a str, answer: &'a str) -> Sample<'a> {
    Sample { input: input.as_bytes(), answer: Some(answer.as_bytes()) }
}
