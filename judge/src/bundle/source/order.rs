//! Where the libraries go, so that the solution's macros do not reach into them.
//!
//! A `macro_rules!` holds for all the text after it, modules included. The solution usually comes
//! first, as that is what people read. But if one of its macros could then take the place of
//! another in a library, the libraries come first.

use std::collections::BTreeSet;

use anyhow::Result;
use syn::spanned::Spanned;

use crate::bundle::syntax::{Source, Token, TokenKind, Tokens};
use crate::bundle::text::{Edits, Text};

/// Whether a macro that the solution defines at its top level may be one that a library calls.
pub fn may_reach_into(solution: &str, libraries: &str) -> Result<bool> {
    let (solution, libraries) = (Source::lex(solution)?.tokens, Source::lex(libraries)?.tokens);
    let mut defined = defined_macros(&solution);
    // A library's macro, called there, may define further ones.
    if solution.outer().any(|at| solution.opens_macro_call(at)) {
        for at in (0..libraries.len()).filter(|&at| libraries.follows_macro_rules(at)) {
            defined.extend(defined_macros(libraries.inside(at)));
        }
    }
    let mut called = (0..libraries.len()).filter_map(|at| libraries.called_macro(at));
    // After `macro_rules! $name`, any name may be taken.
    Ok(defined.contains("$") || called.any(|name| defined.contains(name.trim_start_matches("r#"))))
}

/// Puts the libraries as high as they can go: under the solution's inner attributes.
pub fn libraries_first(solution: &Text, libraries: &Text) -> Result<Text> {
    let attributes = Source::lex(solution)?.parse()?.attrs;
    let top = attributes.last().map_or(0, |attribute| attribute.span().byte_range().end);
    let mut edits = Edits::default();
    edits.replace(top..top, libraries.between(if top == 0 { "" } else { "\n\n" }, "\n\n"));
    Ok(edits.apply(solution))
}

/// The names of the macros that are defined outside of any function.
fn defined_macros<'a>(tokens: &[Token<'a>]) -> BTreeSet<&'a str> {
    let places = outside_functions(tokens).into_iter();
    let definitions = places.filter(|place| place.reads(0, &["macro_rules", "!"]));
    definitions.map(|definition| definition.text(2).trim_start_matches("r#")).collect()
}

/// Each place that is not within a function, at any depth, as the tokens from there to the end of
/// their brackets.
fn outside_functions<'t, 'a>(tokens: &'t [Token<'a>]) -> Vec<&'t [Token<'a>]> {
    let mut places = Vec::new();
    for (head, at) in tokens.with_heads() {
        places.push(&tokens[at..]);
        if tokens[at].kind == TokenKind::Open && !head.outer().any(|at| head[at].text == "fn") {
            places.extend(outside_functions(tokens.inside(at)));
        }
    }
    places
}
