//! What a run of tokens refers to and defines, judged by the look of it.
//!
//! Tokens rather than syntax, because much of a contest library is inside macros.

use std::collections::BTreeSet;

use crate::bundle::imports;
use crate::bundle::syntax::{Token, TokenKind, Tokens};

/// The types of std that macros most often get as arguments.
const PRIMITIVES: [&str; 18] = [
    "i8", "i16", "i32", "i64", "i128", "isize", "u8", "u16", "u32", "u64", "u128", "usize", "f32",
    "f64", "bool", "char", "str", "String",
];

/// The segments of a path, such as `["crate", "gcd"]`.
pub type Path<'a> = Vec<&'a str>;

/// The paths that some tokens name.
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
        if token.kind == TokenKind::Literal {
            found.paths.extend(format_arguments(token.text).map(|name| vec![name]));
        } else if let Some(path) = path_at(tokens, at) {
            // Each segment but the first has a `::` before it.
            let after_path = at + 2 * path.len() - 1;
            if tokens.text(after_path) == "!" {
                found.calls.insert(path.clone());
            }
            found.paths.insert(path);
        }
    }
    for import in local {
        let target = import.target();
        let through = found.paths.iter().filter(|path| import.name() == Some(path[0]));
        let through: Vec<_> = through.map(|path| [&target[..], &path[1..]].concat()).collect();
        found.paths.extend(through);
        if import.is_glob() {
            found.globs.push(target.clone());
        }
        if !target.is_empty() {
            found.paths.insert(target);
        }
    }
    found
}

/// The names by which these tokens may call or implement a method or other associated item.
/// Within a macro, which can put a word anywhere, every word counts.
pub fn member_names<'a>(tokens: &[Token<'a>]) -> BTreeSet<&'a str> {
    let mut names = BTreeSet::new();
    let mut macro_end = 0;
    for (at, token) in tokens.iter().enumerate() {
        if tokens.opens_macro_call(at) || tokens.follows_macro_rules(at) {
            macro_end = macro_end.max(tokens.after(at));
        }
        let Some(word) = token.word() else { continue };
        let may_be_member = match tokens.before(at, 1) {
            "::" | "fn" | "const" | "type" => true,
            dot if dot.ends_with('.') => matches!(tokens.text(at + 1), "(" | "::"),
            // As in `Iterator<Item = u8>` and `Iterator<Item: Copy>`.
            _ => word.starts_with(char::is_uppercase),
        };
        if may_be_member || at < macro_end {
            names.insert(word);
        }
    }
    names
}

/// The path that starts at `at`. Fields, methods and a macro's variables are not paths.
fn path_at<'a>(tokens: &[Token<'a>], at: usize) -> Option<Path<'a>> {
    let first = tokens.word(at)?;
    let continues = at >= 2 && tokens.before(at, 1) == "::" && tokens.word(at - 2).is_some();
    if continues || matches!(tokens.before(at, 1), "." | "fn" | "$") && first != "crate" {
        return None;
    }
    let mut path = vec![first];
    let mut last = at;
    while tokens.text(last + 1) == "::"
        && let Some(segment) = tokens.word(last + 2)
    {
        path.push(segment);
        last += 2;
    }
    Some(path)
}

/// The names in `"{NAME:WIDTH$}"`.
fn format_arguments(literal: &str) -> impl Iterator<Item = &str> {
    let fields = literal.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0));
    let words = fields.flat_map(|field| field.split(|c: char| !c.is_alphanumeric() && c != '_'));
    words
        .map(|word| word.trim_start_matches(|c: char| c.is_ascii_digit()))
        .filter(|word| !word.is_empty())
}

/// Which items count as defined.
#[derive(Clone, Copy, PartialEq)]
pub enum Depth {
    TopLevel,
    /// Methods and other nested items too.
    Nested,
}

/// The names of the items that `parts` define when expanded with `arguments`.
pub fn definitions<'a>(
    parts: &[&[Token<'a>]],
    arguments: &[Token<'a>],
    depth: Depth,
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
                // In `struct $name`, any argument that is spelled like a type may be the name. A
                // pattern compiles without its constant, so that may be spelled in any way.
                if tokens.text(name) == "$" {
                    let fits = |word: &&str| {
                        matches!(token.text, "const" | "static")
                            || word.starts_with(char::is_uppercase) != is_function
                    };
                    names.extend(arguments.iter().filter_map(Token::word).filter(fits));
                }
            }
            if depth == Depth::TopLevel && matches!(token.text, "impl" | "trait" | "fn") {
                next = tokens.after(at + tokens.until(at, &["{", ";"]).len());
            }
        }
    }
    names.retain(|name| !PRIMITIVES.contains(name));
    names
}

/// What an `impl` block is for: its trait and its type, but not its parameters or bounds.
#[derive(Default)]
pub struct ImplHeader<'a> {
    /// In order, so the trait is first if there is one.
    pub paths: Vec<Path<'a>>,
    /// Whether it surely has no trait.
    pub is_inherent: bool,
    /// The variables of a macro that fill in parts of it.
    pub variables: Vec<&'a str>,
}

/// The header of each `impl` block among these tokens.
pub fn impl_headers<'a>(tokens: &[Token<'a>]) -> Vec<ImplHeader<'a>> {
    let starts_item = |at| {
        matches!(tokens.before(at, 1), "" | "{" | "}" | "(" | ";" | "]" | "*" | "+" | "unsafe")
    };
    let starts = (0..tokens.len()).filter(|&at| tokens[at].text == "impl" && starts_item(at));
    starts.map(|at| impl_header(tokens.until(at + 1, &["{", "where", ";"]))).collect()
}

fn impl_header<'a>(header: &[Token<'a>]) -> ImplHeader<'a> {
    let (generics, rest) = header.split_at(generics_len(header));
    let is_parameter = |name| {
        let declares = |at| matches!(generics.before(at, 1), "<" | "," | "const");
        (0..generics.len()).any(|at| generics[at].text == name && declares(at))
    };
    let paths = (0..rest.len()).filter_map(|at| path_at(rest, at));
    // In `impl $($words)* {}`, the `for` may be among the words.
    let has_repetition = rest.reads(0, &["$", "("]);
    ImplHeader {
        paths: paths.filter(|path| !is_parameter(path[0])).collect(),
        is_inherent: !rest.iter().any(|token| token.text == "for") && !has_repetition,
        variables: (0..rest.len()).filter_map(|at| variable_at(rest, at)).collect(),
    }
}

/// The variables that name the types and traits which a macro defines, as in `struct $name`.
pub fn defining_variables<'a>(tokens: &[Token<'a>]) -> Vec<&'a str> {
    let defines = |&at: &usize| matches!(tokens[at].text, "struct" | "enum" | "union" | "trait");
    (0..tokens.len()).filter(defines).filter_map(|at| variable_at(tokens, at + 1)).collect()
}

fn variable_at<'a>(tokens: &[Token<'a>], at: usize) -> Option<&'a str> {
    tokens.word(at + 1).filter(|&name| tokens[at].text == "$" && name != "crate")
}

/// The number of tokens in the `<..>` that `header` starts with, if it does.
fn generics_len(header: &[Token]) -> usize {
    let mut depth = 0;
    for (at, token) in header.iter().enumerate() {
        match token.text {
            "<" => depth += 1,
            ">" if depth == 1 => return at + 1,
            _ if depth == 0 => break,
            ">" => depth -= 1,
            _ => {}
        }
    }
    0
}
