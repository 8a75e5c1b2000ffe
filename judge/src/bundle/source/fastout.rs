//! Stands in for proconio's `#[fastout]`, the one procedural macro that most solutions use.

use super::file::{SourceError, lex};
use super::roots::imported;
use crate::bundle::imports::{self, UseLeaf};
use crate::bundle::syntax::{Source, Token, TokenKind, Tokens};
use crate::bundle::text::{Edits, Text};

/// These open the function's body. As with the original, `print!` and `println!` within that body
/// go to one buffer, which is flushed when the function returns or unwinds.
const PROLOGUE: [&str; 4] = [
    "let __fastout = ::std::io::stdout();",
    "let mut __fastout = ::std::io::BufWriter::new(__fastout.lock());",
    "#[allow(unused_macros)] macro_rules! print { ($($t:tt)*) => {{ \
     use ::std::io::Write as _; ::std::write!(__fastout, $($t)*).unwrap(); }} }",
    "#[allow(unused_macros)] macro_rules! println { ($($t:tt)*) => {{ \
     use ::std::io::Write as _; ::std::writeln!(__fastout, $($t)*).unwrap(); }} }",
];

/// Replaces each `#[fastout]`, and removes its imports. `providers` are the names under which
/// this crate knows proconio and its macro crate.
pub fn expand(text: &Text, providers: &[&str]) -> Result<Text, SourceError> {
    let source = lex(text)?;
    let mut pass = FastoutPass {
        source: &source,
        providers,
        edits: Edits::default(),
        imports: Vec::new(),
        unreplaced: 0,
    };
    pass.walk(&source.tokens, "fastout");
    // With its import, a use that we could not replace is refused like any procedural macro.
    if pass.unreplaced == 0 {
        pass.remove_imports();
    }
    Ok(pass.edits.apply(text))
}

struct FastoutPass<'a> {
    source: &'a Source<'a>,
    providers: &'a [&'a str],
    edits: Edits,
    /// Every `use` declaration.
    imports: Vec<&'a [Token<'a>]>,
    /// How many attributes name the macro and are still there.
    unreplaced: usize,
}

impl<'a> FastoutPass<'a> {
    /// `name` is what the macro is called in the enclosing scope; empty if another hides it.
    fn walk(&mut self, tokens: &'a [Token<'a>], mut name: &'a str) {
        for import in imported(tokens) {
            if self.is_fastout(&import.target()) {
                name = import.name().unwrap_or(name);
            } else if import.name() == Some(name) {
                name = "";
            }
        }
        for (head, at) in tokens.with_heads() {
            if let Some(tree) = imports::tree_at(tokens, at) {
                self.imports.extend(tokens.get(at - head.len()..at + tree.len() + 2));
            } else if tokens[at].text == "[" && tokens.before(at, 1) == "#" {
                self.attribute(&tokens[at - 1..], name);
            } else if tokens[at].kind == TokenKind::Open {
                self.walk(tokens.inside(at), name);
            }
        }
    }

    fn is_fastout(&self, path: &[&str]) -> bool {
        matches!(path, [krate, "fastout"] if self.providers.contains(krate))
    }

    /// Replaces the attribute that `item` starts with, if that is the macro and `item` a function.
    fn attribute(&mut self, item: &[Token], name: &str) {
        let attribute = item.inside(1);
        let (condition, path) = match attribute.inside(1).comma_separated()[..] {
            [condition, path] if attribute.text(0) == "cfg_attr" => (Some(condition), path),
            _ => (None, attribute),
        };
        let path: Vec<_> = path.iter().filter_map(Token::word).collect();
        let signature = item.until(0, &["{", ";"]);
        let body = &item[signature.len()..];
        if (path != [name] && !self.is_fastout(&path)) || body.text(0) != "{" {
            self.unreplaced += attribute.iter().filter(|token| token.text == name).count();
            return;
        }
        self.edits.remove(item[0].start..item[item.after(1)].start);
        // Inner attributes must stay first.
        let mut first = 1;
        while body.inner_attribute_name(first).is_some() {
            first = body.after(first + 2);
        }
        let cfg = condition.map(|tokens| format!("#[cfg({})] ", &self.source.text[tokens.bytes()]));
        let mut opening = body[first - 1].text.to_owned();
        for statement in PROLOGUE {
            opening += &format!("\n    {}{statement}", cfg.as_deref().unwrap_or_default());
        }
        self.edits.replace(body[first - 1].range(), opening);
    }

    /// A public import stays, since another crate may take the macro from this one.
    fn remove_imports(&mut self) {
        for item in self.imports.iter().filter(|item| item.iter().all(|token| token.text != "pub"))
        {
            let leaves: Vec<_> = imported(item).collect();
            let kept: Vec<&UseLeaf> =
                leaves.iter().filter(|leaf| !self.is_fastout(&leaf.target())).collect();
            if kept.len() < leaves.len() {
                imports::retain(self.source, item, &kept, &mut self.edits);
            }
        }
    }
}
