//! Reads `use` declarations from tokens, so that those within macros are read too.

use super::syntax::{Source, Token, Tokens};
use super::text::Edits;

/// One leaf of a `use` tree.
#[derive(Clone, Default)]
pub struct UseLeaf<'a> {
    /// The `::` that the path starts with, if any.
    pub leading: Option<Token<'a>>,
    /// Ends in `*` for a glob, and may end in `self`.
    pub path: Vec<Token<'a>>,
    pub rename: Option<Token<'a>>,
}

impl<'a> UseLeaf<'a> {
    /// The path of what is imported; for a glob, of what is imported from.
    pub fn target(&self) -> Vec<&'a str> {
        let mut words: Vec<_> = self.path.iter().filter_map(Token::word).collect();
        if words.len() > 1 && words.last() == Some(&"self") {
            words.pop();
        }
        words
    }

    pub fn is_glob(&self) -> bool {
        self.path.last().is_some_and(|last| last.text == "*")
    }

    /// The name that comes into scope; a glob has none.
    pub fn name(&self) -> Option<&'a str> {
        let name = self.rename.and_then(|rename| rename.word()).or_else(|| self.target().pop());
        if self.is_glob() { None } else { name }
    }
}

/// The tree of the declaration whose `use` is at `at`, if there is one.
pub fn tree_at<'t, 'a>(tokens: &'t [Token<'a>], at: usize) -> Option<&'t [Token<'a>]> {
    // `use<'a>` is a bound on a return type.
    (tokens.text(at) == "use" && tokens.text(at + 1) != "<").then(|| tokens.until(at + 1, &[";"]))
}

/// Each path that a `use` tree imports.
pub fn leaves<'a>(tree: &[Token<'a>]) -> Vec<UseLeaf<'a>> {
    let mut found = Vec::new();
    collect(tree, UseLeaf::default(), &mut found);
    found
}

fn collect<'a>(tree: &[Token<'a>], mut import: UseLeaf<'a>, found: &mut Vec<UseLeaf<'a>>) {
    for at in tree.outer() {
        let token = tree[at];
        match token.text {
            "{" => {
                for branch in tree.inside(at).comma_separated() {
                    collect(branch, import.clone(), found);
                }
                return;
            }
            "::" if import.path.is_empty() => import.leading = Some(token),
            "::" | "$" | "as" => {}
            _ if tree.before(at, 1) == "as" => import.rename = Some(token),
            _ => import.path.push(token),
        }
    }
    if !import.path.is_empty() {
        found.push(import);
    }
}

/// Cuts the `use` declaration `item` down to the leaves `kept`, or removes it if there are none.
pub fn retain(source: &Source, item: &[Token], kept: &[&UseLeaf], edits: &mut Edits) {
    let tree = item.outer().find_map(|at| tree_at(item, at)).unwrap_or_default();
    if kept.is_empty() {
        edits.remove(source.with_comments(item.bytes()));
    } else if kept.len() < leaves(tree).len() {
        edits.replace(tree.bytes(), write_tree(kept));
    }
}

/// A tree with just these leaves.
fn write_tree(imports: &[&UseLeaf]) -> String {
    let segments = |import: &UseLeaf| -> Vec<String> {
        let root = import.leading.map(|_| String::new());
        root.into_iter().chain(import.path.iter().map(|token| token.text.to_owned())).collect()
    };
    let paths: Vec<_> = imports.iter().map(|import| segments(import)).collect();
    let is_shared =
        |&at: &usize| paths.iter().all(|path| at + 1 < path.len() && path[at] == paths[0][at]);
    let shared = (0..paths[0].len()).take_while(is_shared).count();
    let leaf = |(path, import): (&Vec<String>, &&UseLeaf)| {
        let rename = import.rename.map(|name| format!(" as {}", name.text)).unwrap_or_default();
        // `self` may only end a path from within braces.
        match &path[shared..] {
            [parent @ .., last] if last == "self" && !parent.is_empty() => {
                parent.join("::") + &rename
            }
            rest => rest.join("::") + &rename,
        }
    };
    let prefix: String = paths[0][..shared].iter().map(|segment| format!("{segment}::")).collect();
    match &paths.iter().zip(imports).map(leaf).collect::<Vec<_>>()[..] {
        [only] if !only.starts_with("self") => prefix + only,
        leaves => format!("{prefix}{{{}}}", leaves.join(", ")),
    }
}
