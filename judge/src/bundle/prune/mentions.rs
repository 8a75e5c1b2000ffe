//! What a run of tokens refers to and defines, judged by the look of it.
//!
//! Tokens rather than syntax, because much of a contest library is inside macros.

use std::collections::BTreeSet;

use crate::bundle::imports;
use crate::bundle::syntax::{Kind, Token, Tokens};

/// The types of std that macros most often get as arguments.
pub const PRIMITIVES: [&str; 17] = [
    "i8", "i16", "i32", "i64", "i128", "isize", "u8", "u16", "u32", "u64", "u128", "usize", "f32",
    "f64", "bool", "char", "String",
];

pub type Path<'a> = Vec<&'a str>;

#[derive(Default)]
pub struct Mentions<'a> {
    pub paths: BTreeSet<Path<'a>>,
    /// Those of the paths that are called as macros.
    pub calls: BTreeSet<Path<'a>>,
    /// The modules that a `use ..::*` within the tokens opens.
    pub globs: Vec<Path<'a>>,
}

pub fn mentions<'a>(tokens: &[Token<'a>]) -> Mentions<'a> {
    let mut found = Mentions::default();
    let mut local = Vec::new();
    for (at, token) in tokens.iter().enumerate() {
        local.extend(imports::tree_at(tokens, at).map(imports::leaves).unwrap_or_default());
        if token.kind == Kind::Literal {
            found.paths.extend(format_arguments(token.text).map(|name| vec![name]));
        } else if let Some(path) = path_at(tokens, at) {
            found.calls.extend((tokens.text(at + 2 * path.len() - 1) == "!").then(|| path.clone()));
            found.paths.insert(path);
        }
    }
    for import in local {
        let target = import.target();
        let through = found.paths.iter().filter(|path| import.name() == Some(path[0]));
        let through: Vec<_> = through.map(|path| [&target[..], &path[1..]].concat()).collect();
        found.paths.extend(through);
        found.globs.extend(import.is_glob().then(|| target.clone()));
        found.paths.extend((!target.is_empty()).then_some(target));
    }
    found
}

/// The path that starts at `at`. Fields, methods and a macro's variables are not paths.
fn path_at<'a>(tokens: &[Token<'a>], at: usize) -> Option<Path<'a>> {
    let first = tokens.word(at)?;
    let continues = at >= 2 && tokens.before(at, 1) == "::" && tokens.word(at - 2).is_some();
    if continues || matches!(tokens.before(at, 1), "." | "fn" | "$") && first != "crate" {
        return None;
    }
    let rest = (at + 2..)
        .step_by(2)
        .map_while(|at| tokens.word(at).filter(|_| tokens.before(at, 1) == "::"));
    Some(std::iter::once(first).chain(rest).collect())
}

/// The names in `"{NAME:WIDTH$}"`.
fn format_arguments(literal: &str) -> impl Iterator<Item = &str> {
    let fields = literal.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0));
    let words = fields.flat_map(|field| field.split(|c: char| !c.is_alphanumeric() && c != '_'));
    words
        .map(|word| word.trim_start_matches(|c: char| c.is_ascii_digit()))
        .filter(|word| !word.is_empty())
}

/// The names of the items that `parts` define when expanded with `arguments`.
/// Methods and other nested items count only if `nested` is set.
pub fn definitions<'a>(
    parts: &[&[Token<'a>]],
    arguments: &[Token<'a>],
    nested: bool,
) -> BTreeSet<&'a str> {
    let mut names = BTreeSet::new();
    for tokens in parts {
        let mut next = 0;
        for (at, token) in tokens.iter().enumerate() {
            if at < next {
                continue;
            }
            let is_function = matches!(token.text, "fn" | "mod");
            if is_function
                || matches!(
                    token.text,
                    "struct" | "enum" | "union" | "trait" | "type" | "const" | "static"
                )
            {
                let name = at + 1 + usize::from(matches!(tokens.text(at + 1), "mut" | "ref"));
                names.extend(tokens.word(name));
                // In `struct $name`, any argument that is spelled like a type may be the name.
                if tokens.text(name) == "$" {
                    let fits = |word: &&str| word.starts_with(char::is_uppercase) != is_function;
                    names.extend(arguments.iter().filter_map(Token::word).filter(fits));
                }
            }
            if !nested && matches!(token.text, "impl" | "trait" | "fn") {
                next = tokens.after(at + tokens.until(at, &["{", ";"]).len());
            }
        }
    }
    names.retain(|name| !PRIMITIVES.contains(name));
    names
}

/// For each `impl` block, the paths in its trait and its type, but not its parameters or bounds.
pub fn impl_headers<'a>(tokens: &[Token<'a>]) -> Vec<Vec<Path<'a>>> {
    let starts_item = |at| {
        matches!(tokens.before(at, 1), "" | "{" | "}" | "(" | ";" | "]" | "*" | "+" | "unsafe")
    };
    let starts = (0..tokens.len()).filter(|&at| tokens[at].text == "impl" && starts_item(at));
    starts.map(|at| header_paths(tokens.until(at + 1, &["{", "where"]))).collect()
}

fn header_paths<'a>(header: &[Token<'a>]) -> Vec<Path<'a>> {
    let mut depth = 0;
    let closes = |token: &Token| {
        depth += i32::from(token.text == "<") - i32::from(token.text == ">");
        depth <= 0
    };
    let generics =
        if header.text(0) == "<" { header.iter().position(closes).unwrap_or(0) } else { 0 };
    let is_parameter = |name| {
        (0..generics).any(|at| header[at].text == name && matches!(header.before(at, 1), "<" | ","))
    };
    (generics..header.len())
        .filter_map(|at| path_at(header, at))
        .filter(|path| !is_parameter(path[0]))
        .collect()
}
