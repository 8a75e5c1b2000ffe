//! Keeps a macro working that is given the name of a crate, as in `forward!(leaf)`.
//!
//! The argument must stay one word, but the crate is to become a module with a longer path. So the
//! crates that are passed are imported into one module, and the macro looks for its `$name` there.

use std::collections::{BTreeMap, BTreeSet};

use super::file::{SourceError, lex};
use super::roots::{follows_segment, hidden_names};
use crate::bundle::syntax::{Token, TokenKind, Tokens};
use crate::bundle::text::{Edits, Text};

const MODULE: &str = "__crates";

/// `crates` are the names of all that this crate may use, and `inlined` those that become modules.
pub fn redirect(text: &Text, crates: &[&str], inlined: &[&str]) -> Result<Text, SourceError> {
    let tokens = lex(text)?.tokens;
    let mut edits = Edits::default();
    let mut passed = BTreeSet::new();
    for definition in (0..tokens.len()).filter(|&at| tokens.follows_macro_rules(at)) {
        let rules = tokens.inside(definition);
        if !(0..rules.len()).any(|at| rules[at].text == "$" && may_start_path(rules, at)) {
            continue;
        }
        let calls = calls_of(tokens.before(definition, 1), &tokens, &[]);
        for arrow in rules.outer().filter(|&at| rules[at].text == "=>") {
            let matcher = rules.outer().take_while(|&at| at < arrow).last().unwrap_or(arrow);
            for (variable, words) in received(rules.inside(matcher), &calls) {
                if words.iter().all(|word| crates.contains(word))
                    && words.iter().any(|word| inlined.contains(word))
                    && redirect_variable(variable, rules.inside(arrow + 1), &mut edits)
                {
                    passed.extend(words);
                }
            }
        }
    }
    let mut text = edits.apply(text);
    if !passed.is_empty() {
        let imports =
            String::from_iter(passed.iter().map(|name| format!("    pub use ::{name};\n")));
        text.push_str(&format!("\npub mod {MODULE} {{\n{imports}}}\n"));
    }
    Ok(text)
}

/// The words in each call of a macro. One that a name in scope hides is empty, as it is no crate.
fn calls_of<'a>(name: &str, tokens: &[Token<'a>], outer: &[&'a str]) -> Vec<Vec<&'a str>> {
    let hidden = hidden_names(tokens, outer);
    let mut calls = Vec::new();
    for at in tokens.outer().filter(|&at| tokens[at].kind == TokenKind::Open) {
        if tokens.called_macro(at) == Some(name) {
            let words = tokens.inside(at).iter().filter_map(Token::word);
            calls.push(words.map(|word| if hidden.contains(&word) { "" } else { word }).collect());
        }
        let in_scope = if tokens.follows_mod(at) { &[] } else { &hidden[..] };
        calls.extend(calls_of(name, tokens.inside(at), in_scope));
    }
    calls
}

/// The words that each variable of a matcher gets, if each takes one word in its turn. Where that
/// is not so, some variable gets a word that is no crate, and is left alone.
fn received<'a>(matcher: &[Token<'a>], calls: &[Vec<&'a str>]) -> BTreeMap<&'a str, Vec<&'a str>> {
    let (mut variables, mut literals) = (Vec::new(), Vec::new());
    for at in 0..matcher.len() {
        match (matcher.before(at, 1), matcher.word(at)) {
            ("$", Some(name)) => variables.push(name),
            (":", _) if matcher.before(at, 3) == "$" => {}
            (_, word) => literals.extend(word),
        }
    }
    let mut received = BTreeMap::<_, Vec<_>>::new();
    for words in calls {
        let arguments = words.iter().filter(|word| !literals.contains(word));
        for (variable, word) in variables.iter().cycle().zip(arguments) {
            received.entry(*variable).or_default().push(*word);
        }
    }
    received
}

/// Returns whether the body starts a path with this variable.
fn redirect_variable(variable: &str, body: &[Token], edits: &mut Edits) -> bool {
    let mut has_any = false;
    for at in
        (0..body.len()).filter(|&at| body.reads(at, &["$", variable]) && may_start_path(body, at))
    {
        let (start, keyword) = match body.before(at, 1) {
            "crate" if body.before(at, 2) == "extern" => (at - 2, "use "),
            "::" => (at - 1, " "),
            _ => (at, ""),
        };
        edits.replace(body[start..=at].bytes(), format!("{keyword}$crate::{MODULE}::$"));
        has_any = true;
    }
    has_any
}

/// Whether the variable whose `$` is at `at` stands where a crate's name could.
fn may_start_path(body: &[Token], at: usize) -> bool {
    match body.before(at, 1) {
        _ if body.text(at + 1) == "crate" => false,
        "crate" | "use" => true,
        "::" => !follows_segment(body, at - 1) && body.before(at, 2) != ">",
        _ => body.text(at + 2) == "::",
    }
}
