//! Rewrites a crate of edition 2015 so that it means the same in a later one.
//!
//! Most trait objects with no `dyn` cannot be told from types here, and are left to the bundler.

use std::collections::BTreeSet;

use super::file::{SourceError, lex};
use super::paths::extern_crates;
use super::roots::follows_segment;
use crate::bundle::imports;
use crate::bundle::syntax::{Token, Tokens};
use crate::bundle::text::{Edits, Text};

/// These were plain names then.
const NEW_KEYWORDS: [&str; 3] = ["async", "await", "try"];

/// A path that starts with one of these means what it always did.
const UNCHANGED_ROOTS: [&str; 5] = ["crate", "self", "super", "std", "core"];

/// Rewrites what in one file would no longer parse.
pub fn upgrade_syntax(text: &Text) -> Result<Text, SourceError> {
    let tokens = lex(text)?.tokens;
    let mut edits = Edits::default();
    for (at, token) in tokens.iter().enumerate() {
        match token.text {
            word if NEW_KEYWORDS.contains(&word) => {
                edits.replace(token.range(), format!("r#{word}"))
            }
            // A range in a pattern, unless it ends the parameters of a C function.
            ".." if tokens.text(at + 1) == "." && tokens.text(at + 2) != ")" => {
                edits.replace(tokens[at + 1].range(), "=");
            }
            "Fn" | "FnMut" | "FnOnce" if is_closure_object(&tokens, at) => {
                edits.replace(token.range(), format!("dyn {}", token.text));
            }
            "trait" => {
                name_parameters(tokens.inside(at + tokens.until(at, &["{"]).len()), &mut edits)
            }
            _ => {}
        }
    }
    Ok(edits.apply(text))
}

/// Rewrites a whole crate's imports, and its paths that start with `::`. Both began at its root.
pub fn upgrade_paths(text: &Text) -> Result<Text, SourceError> {
    let tokens = &lex(text)?.tokens[..];
    let crates = Vec::from_iter(extern_crates(tokens).into_iter().map(|krate| krate.alias));
    let is_own_item = |first: Token| {
        let is_macro_variable = text[..first.start].ends_with('$');
        !is_macro_variable
            && !UNCHANGED_ROOTS.contains(&first.text)
            && !crates.contains(&first.text)
    };
    // These are sets, since the leaves of one import share its first segment and its `::`.
    let (mut starts, mut colons) = (BTreeSet::new(), BTreeSet::new());
    let mut at = 0;
    while at < tokens.len() {
        if let Some(tree) = imports::tree_at(tokens, at) {
            for leaf in imports::leaves(tree).into_iter().filter(|leaf| is_own_item(leaf.path[0])) {
                starts.insert(leaf.path[0].start);
                colons.extend(leaf.leading.map(|colons| colons.start));
            }
            at += tree.len();
        } else if starts_with_colons(tokens, at) && is_own_item(tokens[at + 1]) {
            starts.insert(tokens[at + 1].start);
            colons.insert(tokens[at].start);
        }
        at += 1;
    }
    let mut edits = Edits::default();
    for start in colons {
        edits.replace(start..start + "::".len(), " ");
    }
    for start in starts {
        edits.replace(start..start, "crate::");
    }
    Ok(edits.apply(text))
}

/// Whether the token at `at` is the `::` of `::name`, and not that of `a::name` or `<T>::name`.
fn starts_with_colons(tokens: &[Token], at: usize) -> bool {
    let follows_type = tokens.before(at, 1) == ">" && tokens[at - 1].end() == tokens[at].start;
    tokens[at].text == "::"
        && tokens.word(at + 1).is_some()
        && !follows_segment(tokens, at)
        && !follows_type
}

/// As in `&mut FnMut(u8)` or `Box<Fn()>`.
fn is_closure_object(tokens: &[Token], at: usize) -> bool {
    let previous = tokens.before(at, 1);
    let follows_pointer =
        matches!(previous, "&" | "mut" | "const" | "<") || previous.starts_with('\'');
    tokens.text(at + 1) == "("
        && (follows_pointer || previous == "(" && tokens.before(at, 2) == "&")
}

/// A trait's methods could give a parameter's type alone.
fn name_parameters(body: &[Token], edits: &mut Edits) {
    for at in body.outer().filter(|&at| body[at].text == "fn" && body.word(at + 1).is_some()) {
        let signature = &body[at..];
        let Some(open) = outside_angles(signature).find(|&at| signature[at].text == "(") else {
            continue;
        };
        let list = signature.inside(open);
        let commas = outside_angles(list).filter(|&at| list[at].text == ",");
        let mut start = 0;
        for end in commas.chain([list.len()]) {
            let parameter = &list[start.min(end)..end];
            let is_named = parameter.outer().any(|at| matches!(parameter[at].text, ":" | "self"));
            let is_repeated = parameter.reads(0, &["$", "("]);
            if let Some(first) = parameter.first().filter(|_| !is_named && !is_repeated) {
                edits.replace(first.start..first.start, "_: ");
            }
            start = end + 1;
        }
    }
}

/// The outer positions that are not between `<` and `>` either.
fn outside_angles<'t>(tokens: &'t [Token]) -> impl Iterator<Item = usize> + 't {
    let mut depth = 0;
    tokens.outer().filter(move |&at| {
        match tokens[at].text {
            "<" => depth += 1,
            ">" => depth -= 1,
            _ => {}
        }
        depth == 0
    })
}
