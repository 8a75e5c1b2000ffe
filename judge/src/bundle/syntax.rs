//! Rust source as a flat list of tokens.

use std::ops::Range;

use proc_macro2::{Span, TokenStream, TokenTree};

/// Parsing recurses, so nesting needs a bound. Real code stays far below this one.
const MAX_DEPTH: usize = 256;

/// The operators that must not be mistaken for their first or last character.
const PAIRS: [&str; 5] = ["::", "..", "->", "=>", "!="];

/// What sort of token it is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TokenKind {
    /// An identifier or a keyword.
    Word,
    /// A literal or a lifetime.
    Literal,
    Punct,
    Open,
    Close,
}

/// A token, and where it is in the text.
#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub kind: TokenKind,
    pub text: &'a str,
    pub start: usize,
    /// For an opening bracket, the tokens up to and including its partner; otherwise 1.
    len: usize,
}

impl<'a> Token<'a> {
    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }

    pub fn range(&self) -> Range<usize> {
        self.start..self.end()
    }

    /// The identifier that this is, without any `r#`.
    pub fn word(&self) -> Option<&'a str> {
        (self.kind == TokenKind::Word).then(|| self.text.trim_start_matches("r#"))
    }
}

/// Ways to look around in a run of tokens. Positions out of range are harmless.
pub trait Tokens<'a> {
    /// The text at `at`, or nothing.
    fn text(&self, at: usize) -> &'a str;
    /// The text `back` places before `at`, or nothing.
    fn before(&self, at: usize, back: usize) -> &'a str;
    /// The identifier at `at`.
    fn word(&self, at: usize) -> Option<&'a str>;
    /// Whether these tokens come next, starting at `at`.
    fn reads(&self, at: usize, texts: &[&str]) -> bool;
    /// The position after the token at `at`, or after the whole group that it opens.
    fn after(&self, at: usize) -> usize;
    /// What is between the bracket at `at` and its partner.
    fn inside(&self, at: usize) -> &Self;
    /// The positions that are not within brackets.
    fn outer(&self) -> impl Iterator<Item = usize>;
    /// The outer positions, each with its head: what leads up to it in its item or statement.
    fn with_heads(&self) -> impl Iterator<Item = (&Self, usize)>;
    /// The tokens from `at` up to the first outer one of `stops`, or the end of their group.
    fn until(&self, at: usize, stops: &[&str]) -> &Self;
    /// The non-empty parts between outer commas.
    fn comma_separated(&self) -> Vec<&Self>;
    /// The outer attribute `name`, from its `#` to its `]`.
    fn attribute(&self, name: &str) -> Option<&Self>;
    /// Whether the token at `at` is the bracket that opens a macro's arguments.
    fn opens_macro_call(&self, at: usize) -> bool;
    /// Whether the token at `at` is the body or the semicolon of a `mod name`.
    fn follows_mod(&self, at: usize) -> bool;
    /// Whether the token at `at` is the body of a `macro_rules! name`.
    fn follows_macro_rules(&self, at: usize) -> bool;
    /// The name of the macro whose arguments open at `at`, if a macro's do.
    fn called_macro(&self, at: usize) -> Option<&'a str>;
    /// The first word of the attribute `#![..]` that starts at `at`, if one does.
    fn inner_attribute_name(&self, at: usize) -> Option<&'a str>;
    /// The bytes covered.
    fn bytes(&self) -> Range<usize>;
}

impl<'a> Tokens<'a> for [Token<'a>] {
    fn text(&self, at: usize) -> &'a str {
        self.get(at).map_or("", |token| token.text)
    }

    fn before(&self, at: usize, back: usize) -> &'a str {
        at.checked_sub(back).map_or("", |at| self.text(at))
    }

    fn word(&self, at: usize) -> Option<&'a str> {
        self.get(at)?.word()
    }

    fn reads(&self, at: usize, texts: &[&str]) -> bool {
        texts.iter().enumerate().all(|(offset, text)| self.text(at + offset) == *text)
    }

    fn after(&self, at: usize) -> usize {
        at + self.get(at).map_or(1, |token| token.len)
    }

    fn inside(&self, at: usize) -> &Self {
        self.get(at + 1..self.after(at) - 1).unwrap_or_default()
    }

    fn outer(&self) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(0), |&at| Some(self.after(at))).take_while(|&at| at < self.len())
    }

    fn with_heads(&self) -> impl Iterator<Item = (&Self, usize)> {
        self.outer().scan(0, |start, at| {
            let head = &self[*start..at];
            let is_inner_attribute = self[at].text == "[" && head.reads(0, &["#", "!"]);
            if matches!(self[at].text, ";" | "{") || is_inner_attribute {
                *start = self.after(at);
            }
            Some((head, at))
        })
    }

    fn until(&self, at: usize, stops: &[&str]) -> &Self {
        let rest = self.get(at..).unwrap_or_default();
        let stop = rest
            .outer()
            .find(|&i| rest[i].kind == TokenKind::Close || stops.contains(&rest[i].text));
        &rest[..stop.unwrap_or(rest.len())]
    }

    fn comma_separated(&self) -> Vec<&Self> {
        let starts = self.outer().filter(|&at| at == 0 || self.before(at, 1) == ",");
        starts.map(|at| self.until(at, &[","])).filter(|part| !part.is_empty()).collect()
    }

    fn attribute(&self, name: &str) -> Option<&Self> {
        let at = self.outer().find(|&at| self.reads(at, &["#", "[", name]))?;
        Some(&self[at..self.after(at + 1)])
    }

    fn opens_macro_call(&self, at: usize) -> bool {
        self.after(at) > at + 1 && self.before(at, 1) == "!" && self.before(at, 2) != "#"
    }

    fn follows_mod(&self, at: usize) -> bool {
        self.before(at, 2) == "mod"
    }

    fn follows_macro_rules(&self, at: usize) -> bool {
        self.before(at, 3) == "macro_rules"
    }

    fn called_macro(&self, at: usize) -> Option<&'a str> {
        self.opens_macro_call(at).then(|| self.before(at, 2))
    }

    fn inner_attribute_name(&self, at: usize) -> Option<&'a str> {
        self.reads(at, &["#", "!", "["]).then(|| self.text(at + 3))
    }

    fn bytes(&self) -> Range<usize> {
        self.first().zip(self.last()).map_or(0..0, |(first, last)| first.start..last.end())
    }
}

/// A text and its tokens. Comments, doc comments included, are not tokens.
pub struct Source<'a> {
    pub text: &'a str,
    pub tokens: Vec<Token<'a>>,
    stream: TokenStream,
}

impl<'a> Source<'a> {
    /// Fails on an unmatched bracket or quote, and on nesting that is too deep to parse.
    pub fn lex(text: &'a str) -> syn::Result<Self> {
        let stream: TokenStream = text.parse().map_err(|error: proc_macro2::LexError| {
            syn::Error::new(error.span(), "an unmatched bracket or quote, or a stray character")
        })?;
        let mut source = Source { text, tokens: Vec::new(), stream: stream.clone() };
        source.flatten(stream, 0)?;
        Ok(source)
    }

    pub fn parse(&self) -> syn::Result<syn::File> {
        syn::parse2(self.stream.clone())
    }

    /// The tokens that start within `bytes`.
    pub fn within(&self, bytes: Range<usize>) -> &[Token<'a>] {
        &self.tokens[self.index(bytes.start)..self.index(bytes.end)]
    }

    /// Widens an item to its whole lines, with the comments that belong to it and the blank lines
    /// above, so that removing it leaves no trace.
    pub fn with_comments(&self, item: Range<usize>) -> Range<usize> {
        let floor = self.index(item.start).checked_sub(1).map_or(0, |at| self.tokens[at].end());
        let gap = &self.text[floor..item.start];
        let rest = self.text[item.end..].split('\n').next().unwrap_or_default();
        let ends_line = rest.trim().is_empty() || rest.trim_start().starts_with("//");
        if !ends_line || gap.contains("/*") {
            return item;
        }
        let mut above = gap.trim_end_matches([' ', '\t']);
        while let Some((earlier, line)) = above.strip_suffix('\n').and_then(|s| s.rsplit_once('\n'))
            && line.trim_start().starts_with("//")
            && !line.trim_start().starts_with("//!")
        {
            above = &above[..=earlier.len()];
        }
        floor + above.trim_end().len()..item.end + rest.len()
    }

    fn index(&self, byte: usize) -> usize {
        self.tokens.partition_point(|token| token.start < byte)
    }

    fn flatten(&mut self, stream: TokenStream, depth: usize) -> syn::Result<()> {
        for tree in stream {
            let bytes = tree.span().byte_range();
            let text = &self.text[bytes.clone()];
            match tree {
                // A doc comment arrives as an attribute whose every token spans the comment.
                _ if text.starts_with("//") || text.starts_with("/*") => {}
                TokenTree::Ident(_) => self.push(TokenKind::Word, bytes),
                TokenTree::Literal(_) => self.push(TokenKind::Literal, bytes),
                TokenTree::Punct(_) => self.push(TokenKind::Punct, bytes),
                TokenTree::Group(group) if depth == MAX_DEPTH => {
                    return Err(too_deep(group.span()));
                }
                TokenTree::Group(group) => {
                    let open = self.tokens.len();
                    self.push(TokenKind::Open, bytes.start..bytes.start + 1);
                    self.flatten(group.stream(), depth + 1)?;
                    self.push(TokenKind::Close, bytes.end - 1..bytes.end);
                    self.tokens[open].len = self.tokens.len() - open;
                }
            }
        }
        Ok(())
    }

    fn push(&mut self, kind: TokenKind, bytes: Range<usize>) {
        if let Some(last) = self.tokens.last_mut() {
            let joined = &self.text[last.start..bytes.end];
            if last.text == "'" {
                (last.kind, last.text) = (TokenKind::Literal, joined);
                return;
            } else if PAIRS.contains(&joined) {
                last.text = joined;
                return;
            }
        }
        self.tokens.push(Token { kind, start: bytes.start, text: &self.text[bytes], len: 1 });
    }
}

fn too_deep(span: Span) -> syn::Error {
    syn::Error::new(span, format!("brackets are nested more than {MAX_DEPTH} deep"))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lex(text: &str) -> Vec<Token<'_>> {
        Source::lex(text).unwrap().tokens
    }

    fn spelt(tokens: &[Token]) -> String {
        tokens.iter().map(|token| token.text).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn lifetimes_and_a_few_pairs_are_one_token_and_comments_are_none() {
        for (text, tokens) in [
            ("&'a x::y->z=>1..2!=3", "& 'a x :: y -> z => 1 .. 2 != 3"),
            ("a<b<c>>=d&&e", "a < b < c > > = d & & e"),
            (": : - >", ": : - >"),
            ("/// Doc.\n//! More.\nf(/* ( */ \"// )\")", "f ( \"// )\" )"),
        ] {
            assert_eq!(spelt(&lex(text)), tokens);
        }
    }

    #[test]
    fn a_group_is_stepped_over_whole() {
        let tokens = lex("f(a, [b, c],) ; g");
        assert_eq!(Vec::from_iter(tokens.outer().map(|at| tokens.text(at))), ["f", "(", ";", "g"]);
        assert_eq!(spelt(tokens.until(0, &[",", ";"])), "f ( a , [ b , c ] , )");
        let arguments = tokens.inside(1).comma_separated();
        assert_eq!(Vec::from_iter(arguments.into_iter().map(spelt)), ["a", "[ b , c ]"]);
        assert_eq!([tokens.text(99), tokens.before(0, 1), &spelt(tokens.inside(99))], [""; 3]);
    }

    #[test]
    fn each_item_has_its_own_head() {
        let tokens = lex("#![no_std] #[cfg(a)] mod m { x; } use y; macro_rules! z {}");
        let ends = tokens.with_heads().filter(|&(_, at)| matches!(tokens.text(at), ";" | "{"));
        let heads = Vec::from_iter(ends.map(|(head, _)| spelt(head)));
        assert_eq!(heads, ["# [ cfg ( a ) ] mod m", "use y", "macro_rules ! z"]);
        assert_eq!(spelt(tokens.attribute("cfg").unwrap()), "# [ cfg ( a ) ]");
        assert_eq!(tokens.inner_attribute_name(0), Some("no_std"));
    }

    #[test]
    fn an_inner_attribute_is_no_macro_call() {
        let tokens = lex("#![a] b![c] d != (e)");
        assert_eq!(Vec::from_iter(tokens.outer().filter_map(|at| tokens.called_macro(at))), ["b"]);
    }

    #[test]
    fn an_item_takes_its_own_comments_with_it_and_no_others() {
        for (text, left) in [
            ("a; // A.\n\n/// B.\nb; // Also B.\nc;", "a; // A.\nc;"),
            ("//! One.\n//! Two.\n// B.\nb;\nc;", "//! One.\n//! Two.\nc;"),
            ("a;\n// Apart.\n\nb;\n", "a;\n// Apart."),
            ("a; b; c;", "a;  c;"),
        ] {
            let start = text.find("b;").unwrap();
            let mut rest = text.to_owned();
            rest.replace_range(Source::lex(text).unwrap().with_comments(start..start + 2), "");
            assert_eq!(rest.trim_end(), left.trim_end());
        }
    }
}
