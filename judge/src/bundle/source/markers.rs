//! Removes the attributes of cargo-snippet and codesnip, which mark code and change none.

use super::file::{SourceError, lex};
use crate::bundle::imports;
use crate::bundle::syntax::{Token, Tokens};
use crate::bundle::text::{Edits, Text};

/// The crates that offer markers.
pub const CRATES: [&str; 3] = ["cargo_snippet", "codesnip", "codesnip_attr"];

const MARKERS: [&str; 3] = ["snippet", "entry", "skip"];

/// `providers` are the names under which this crate knows those of [`CRATES`]. An import of a
/// marker may stay, since pruning drops it.
pub fn remove(text: &Text, providers: &[&str]) -> Result<Text, SourceError> {
    let tokens = lex(text)?.tokens;
    let imported = imported_names(&tokens, providers);
    let mut edits = Edits::default();
    for at in (0..tokens.len()).filter(|&at| tokens[at].text == "#") {
        let open = if tokens.text(at + 1) == "!" { at + 2 } else { at + 1 };
        if tokens.text(open) != "[" {
            continue;
        }
        let path = tokens.inside(open).until(0, &["(", "="]);
        let is_marker = match Vec::from_iter(path.iter().filter_map(Token::word))[..] {
            [name] => imported.contains(&name),
            [krate, name] => providers.contains(&krate) && MARKERS.contains(&name),
            _ => false,
        };
        if is_marker {
            edits.remove(tokens[at..tokens.after(open)].bytes());
        }
    }
    Ok(edits.apply(text))
}

/// The names by which markers are in scope, in any module.
fn imported_names<'a>(tokens: &[Token<'a>], providers: &[&str]) -> Vec<&'a str> {
    let mut names = Vec::new();
    for at in 0..tokens.len() {
        if tokens.reads(at, &["extern", "crate"]) && providers.contains(&tokens.text(at + 2)) {
            names.extend(MARKERS);
        }
        for leaf in imports::tree_at(tokens, at).into_iter().flat_map(imports::leaves) {
            match leaf.target()[..] {
                [krate] if providers.contains(&krate) && leaf.is_glob() => names.extend(MARKERS),
                [krate, _] if providers.contains(&krate) => names.extend(leaf.name()),
                _ => {}
            }
        }
    }
    names
}
