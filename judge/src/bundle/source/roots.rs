//! Finds the first segments of paths that may name another crate.

use crate::bundle::imports;
use crate::bundle::syntax::{Token, TokenKind, Tokens};

/// After one of these, `::` starts a path rather than continuing one.
const KEYWORDS: [&str; 17] = [
    "as", "break", "const", "dyn", "else", "for", "if", "impl", "in", "let", "match", "mut", "pub",
    "return", "use", "where", "while",
];

/// The first segment of a path.
pub struct Root<'a> {
    pub name: &'a str,
    /// The name and any `::` before it.
    pub bytes: std::ops::Range<usize>,
    pub usage: RootUse,
}

/// How the name of a crate is used.
#[derive(PartialEq)]
pub enum RootUse {
    /// `name::item`, or `use name as other;`
    Path,
    /// `use name;`, which brings the name itself into scope.
    Import,
    /// `extern crate name;`
    Extern,
}

/// Every root that no module, type or import of the same name hides.
pub fn roots<'a>(tokens: &[Token<'a>]) -> Vec<Root<'a>> {
    let mut found = Vec::new();
    walk(tokens, &[], &mut found);
    found
}

/// The names that hide a crate in a module or block, given those of the blocks around it.
pub fn hidden_names<'a>(tokens: &[Token<'a>], outer: &[&'a str]) -> Vec<&'a str> {
    let mut hidden = declared(tokens);
    // `use input::input;` does not hide the crate from itself.
    hidden.extend(
        imported(tokens).filter_map(|import| {
            import.name().filter(|name| import.target().first() != Some(name))
        }),
    );
    hidden.extend(outer);
    hidden
}

fn walk<'a>(tokens: &[Token<'a>], outer: &[&'a str], found: &mut Vec<Root<'a>>) {
    let hidden = hidden_names(tokens, outer);
    let mut next = 0;
    for at in tokens.outer() {
        if at < next {
            continue;
        } else if let Some(tree) = imports::tree_at(tokens, at) {
            next = at + 1 + tree.len();
            for import in imports::leaves(tree) {
                let is_whole = import.path.len() == 1 && import.rename.is_none();
                let usage = if is_whole { RootUse::Import } else { RootUse::Path };
                found.extend(root(import.leading, import.path[0], usage, &hidden));
            }
        } else if tokens[at].kind == TokenKind::Open {
            let is_module = tokens.follows_mod(at);
            walk(tokens.inside(at), if is_module { &[] } else { &hidden }, found);
        } else if tokens.before(at, 2) == "extern" && tokens.before(at, 1) == "crate" {
            found.extend(root(None, tokens[at], RootUse::Extern, &[]));
        } else if starts_path(tokens, at) {
            let leading = (tokens.before(at, 1) == "::").then(|| tokens[at - 1]);
            found.extend(root(leading, tokens[at], RootUse::Path, &hidden));
        }
    }
}

fn root<'a>(
    leading: Option<Token>,
    first: Token<'a>,
    usage: RootUse,
    hidden: &[&str],
) -> Option<Root<'a>> {
    let name = first.word().filter(|name| leading.is_some() || !hidden.contains(name))?;
    Some(Root { name, bytes: leading.unwrap_or(first).start..first.end(), usage })
}

/// Whether the word at `at` is followed by `::name`, and follows no other segment.
fn starts_path(tokens: &[Token], at: usize) -> bool {
    let continues = tokens.before(at, 1) == "::" && follows_segment(tokens, at - 1);
    tokens.text(at + 1) == "::"
        && tokens.text(at + 2) != "<"
        && tokens.before(at, 1) != "$"
        && !continues
}

/// Whether the `::` at `at` continues a path that a word began.
pub fn follows_segment(tokens: &[Token], at: usize) -> bool {
    let previous = at.checked_sub(1).and_then(|at| tokens.word(at));
    previous.is_some_and(|word| !KEYWORDS.contains(&word))
}

/// The modules and types that a module or block declares.
pub fn declared<'a>(tokens: &[Token<'a>]) -> Vec<&'a str> {
    let declares =
        |&at: &usize| matches!(tokens[at].text, "mod" | "struct" | "enum" | "trait" | "type");
    tokens.outer().filter(declares).filter_map(|at| tokens.word(at + 1)).collect()
}

/// What a module or block imports.
pub fn imported<'a>(tokens: &[Token<'a>]) -> impl Iterator<Item = imports::UseLeaf<'a>> {
    tokens.outer().filter_map(|at| imports::tree_at(tokens, at)).flat_map(imports::leaves)
}
