//! Keeps a macro working that is given the name of a crate, as in `forward!(leaf)`.
//!
//! The argument must stay one word, but the crate is to become a module with a longer path. So the
//! crates that are passed are imported into one module, and the macro looks for its `$name` there.

use std::collections::BTreeSet;

use super::file::{SourceError, lex};
use super::roots::follows_segment;
use crate::bundle::syntax::{Token, Tokens};
use crate::bundle::text::{Edits, Text};

const MODULE: &str = "__crates";

/// `crates` are the names of all that this crate may use, and `inlined` those that become modules.
pub fn redirect(text: &Text, crates: &[&str], inlined: &[&str]) -> Result<Text, SourceError> {
    let tokens = lex(text)?.tokens;
    let mut edits = Edits::default();
    let mut passed = BTreeSet::new();
    for at in (0..tokens.len()).filter(|&at| tokens.follows_macro_rules(at)) {
        let arguments = words_passed_to(tokens.before(at, 1), &tokens);
        if !arguments.iter().any(|word| inlined.contains(word)) {
            continue;
        }
        let takes_only_crates = arguments.iter().all(|word| crates.contains(word));
        if redirect_variables(tokens.inside(at), takes_only_crates, &mut edits) {
            passed.extend(arguments.into_iter().filter(|word| crates.contains(word)));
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

/// The words in the calls of a macro that are not part of a longer path.
fn words_passed_to<'a>(name: &str, tokens: &[Token<'a>]) -> Vec<&'a str> {
    let mut words = Vec::new();
    for call in (0..tokens.len()).filter(|&at| tokens.called_macro(at) == Some(name)) {
        let arguments = tokens.inside(call);
        let is_alone = |&at: &usize| {
            !matches!(arguments.before(at, 1), "::" | "$") && arguments.text(at + 1) != "::"
        };
        words.extend((0..arguments.len()).filter(is_alone).filter_map(|at| arguments.word(at)));
    }
    words
}

/// Returns whether the body has a variable in the place of a crate. In `$name::item` it may be a
/// type, unless the macro is given nothing else.
fn redirect_variables(body: &[Token], takes_only_crates: bool, edits: &mut Edits) -> bool {
    let mut has_any = false;
    for at in (0..body.len()).filter(|&at| body[at].text == "$") {
        if body.word(at + 1).is_none_or(|name| name == "crate") {
            continue;
        }
        let (start, keyword) = match body.before(at, 1) {
            "crate" if body.before(at, 2) == "extern" => (at - 2, "use "),
            "::" if follows_segment(body, at - 1) || body.before(at, 2) == ">" => continue,
            "::" => (at - 1, " "),
            "use" => (at, ""),
            _ if takes_only_crates && body.text(at + 2) == "::" => (at, ""),
            _ => continue,
        };
        edits.replace(body[start..=at].bytes(), format!("{keyword}$crate::{MODULE}::$"));
        has_any = true;
    }
    has_any
}
