//! Cuts TeX, Markdown or plain text into blocks.

use std::mem;

use anyhow::{Result, ensure};

use super::{Block, heading, lexer};

const MAX_BYTES: usize = 256 << 10;

/// Polygon's headings.
const COMMANDS: [(&str, &str); 6] = [
    ("\\InputFile", "Input"),
    ("\\OutputFile", "Output"),
    ("\\Interaction", "Interaction"),
    ("\\Example", "Example"),
    ("\\Note", "Note"),
    ("\\Scoring", "Scoring"),
];
const FENCES: [&str; 4] = ["```", "~~~", "\\begin{verbatim}", "\\end{verbatim}"];
const BULLETS: [&str; 4] = ["\\item", "- ", "* ", "• "];

pub fn blocks(text: &str) -> Result<Vec<Block>> {
    ensure!(text.len() <= MAX_BYTES, "it has more than 256 KiB of text; give just the statement");
    ensure!(
        !may_have_lost_exponents(text),
        "it is plain text, in which 10^4 may have become 104; copy the page in a browser, or save it as HTML"
    );
    let mut blocks = Vec::new();
    let mut paragraph = String::new();
    let end = |paragraph: &mut String, blocks: &mut Vec<Block>| {
        let tokens = lexer::prose(&mem::take(paragraph));
        blocks.extend((!tokens.is_empty()).then_some(Block::Text(tokens)));
    };
    let is_fence = |line: &str| FENCES.iter().any(|fence| line.trim().starts_with(fence));
    let mut lines = text.lines().map(str::trim).filter(|line| !line.starts_with('%'));
    while let Some(line) = lines.next() {
        let item = BULLETS.iter().find_map(|bullet| line.strip_prefix(bullet));
        let title = title(line);
        if line.is_empty() || item.is_some() || title.is_some() || is_fence(line) {
            end(&mut paragraph, &mut blocks);
        }
        if is_fence(line) {
            let inside: Vec<&str> = lines.by_ref().take_while(|line| !is_fence(line)).collect();
            blocks.push(Block::Lines(inside.join("\n").replace('$', "")));
        } else if let Some((title, rest)) = title {
            blocks.push(Block::Text(lexer::prose(title)));
            paragraph = format!("{rest} ");
        } else {
            paragraph += &format!("{} ", item.unwrap_or(line));
        }
    }
    end(&mut paragraph, &mut blocks);
    Ok(blocks)
}

/// The title on a line that is a heading, and what follows it there.
fn title(line: &str) -> Option<(&str, &str)> {
    if let Some((_, title)) = COMMANDS.iter().find(|(command, _)| line.starts_with(command)) {
        return Some((title, line.split_once(' ').unwrap_or_default().1));
    }
    if line.starts_with("\\section") || line.starts_with("\\subsection") {
        return line.split_once('{')?.1.split_once('}');
    }
    let title = line.trim_matches(['#', '*', ' ']);
    (line.starts_with('#') || heading(&lexer::prose(title)).is_some()).then_some((title, ""))
}

/// A browser's plain text has KaTeX's formulas in pieces, and MathJax's with their exponents
/// lowered. Text with a `$` or a `^` was written as text.
fn may_have_lost_exponents(text: &str) -> bool {
    if text.contains('\u{200b}') || text.lines().any(|line| line.trim() == "≤") {
        return true;
    }
    let may_be_power = |number: &str| {
        let exponent = number.strip_prefix("10").or(number.strip_prefix('2')).unwrap_or_default();
        matches!(exponent.as_bytes(), [b'1'..=b'9', ..]) && !exponent.ends_with("00")
    };
    let has_power = |line: &str| line.split(|c: char| !c.is_ascii_digit()).any(may_be_power);
    let is_about_bounds = |line: &&str| line.contains(['≤', '<', '−']) || line.contains("exceed");
    !text.contains(['$', '^']) && text.lines().filter(is_about_bounds).any(has_power)
}
