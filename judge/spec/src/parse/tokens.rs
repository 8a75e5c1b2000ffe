//! Cuts a spec into tokens, and steps through them.

use super::{Result, SyntaxError};
use crate::syntax::{MAX_BOUND, Span};

/// Those that begin with another come first.
const SYMBOLS: [&str; 34] = [
    "..=", "..", "=>", "+=", "-=", "~", "==", "!=", "<=", ">=", "&&", "||", "<", ">", "=", "!",
    "|", "+", "-", "*", "/", "%", "^", "(", ")", "[", "]", "{", "}", ",", ";", ":", "\n", "\r\n",
];
/// Bounds the depth of a chain such as `1 + 1 + …`, which is evaluated by recursion.
const MAX_TOKENS_ON_A_LINE: usize = 500;

/// What sort of token it is.
#[derive(Clone, Copy, PartialEq)]
pub enum Lexeme {
    Name,
    Number(i128),
    Quoted,
    /// The quoted text after `unread`, which may hold any character.
    Sentence,
    Symbol,
    Newline,
    End,
}

/// A token, and where it is in the text.
#[derive(Clone, Copy)]
pub struct SpecToken<'a> {
    pub kind: Lexeme,
    pub text: &'a str,
    pub offset: usize,
}

impl SpecToken<'_> {
    /// The characters between the quotes, with `\"` and `\\` undone.
    pub fn unquoted(&self) -> Vec<u8> {
        let mut bytes = self.text[1..self.text.len() - 1].bytes();
        let mut word = Vec::new();
        while let Some(byte) = bytes.next() {
            word.push(if byte == b'\\' { bytes.next().unwrap_or(byte) } else { byte });
        }
        word
    }
}

/// The tokens of a spec, and how many have been taken.
pub struct TokenCursor<'a> {
    text: &'a str,
    /// Ends with `Lexeme::End`.
    tokens: Vec<SpecToken<'a>>,
    next: usize,
}

impl<'a> TokenCursor<'a> {
    pub fn new(text: &'a str) -> Result<Self> {
        let mut tokens = Vec::new();
        let (mut rest, mut on_line) = (text, 0);
        loop {
            rest = rest.trim_start_matches([' ', '\t', '\u{feff}']);
            if rest.starts_with('#') {
                rest = &rest[rest.find('\n').unwrap_or(rest.len())..];
            }
            let offset = text.len() - rest.len();
            let error = |message: &str| SyntaxError::new(text, offset, message.into());
            let is_sentence = tokens.last().is_some_and(|last: &SpecToken| last.text == "unread");
            let (kind, length) = scan(rest, is_sentence).map_err(error)?;
            on_line = if kind == Lexeme::Newline { 0 } else { on_line + 1 };
            if on_line > MAX_TOKENS_ON_A_LINE {
                return Err(error("expected at most 500 tokens on a line"));
            }
            tokens.push(SpecToken { kind, text: &rest[..length], offset });
            rest = &rest[length..];
            if kind == Lexeme::End {
                return Ok(Self { text, tokens, next: 0 });
            }
        }
    }

    pub fn peek(&self) -> SpecToken<'a> {
        self.tokens[self.next]
    }

    pub fn peek_second(&self) -> SpecToken<'a> {
        self.tokens[(self.next + 1).min(self.tokens.len() - 1)]
    }

    /// The tokens after the bracket that comes next, up to its partner or the end of the line. Each
    /// has the number of further brackets that enclose it.
    pub fn inside_brackets(&self) -> Vec<(SpecToken<'a>, usize)> {
        let mut inside = Vec::new();
        let mut depth = 0;
        for &token in &self.tokens[self.next + 1..] {
            match token.text {
                "(" | "[" => depth += 1,
                ")" | "]" if depth == 0 => break,
                ")" | "]" => depth -= 1,
                _ if token.kind == Lexeme::Newline => break,
                _ => {}
            }
            inside.push((token, depth));
        }
        inside
    }

    pub fn take(&mut self) -> SpecToken<'a> {
        let token = self.peek();
        self.next += usize::from(token.kind != Lexeme::End);
        token
    }

    /// Takes the next token if it is this symbol or name.
    pub fn eat(&mut self, text: &str) -> bool {
        let found = self.peek().text == text;
        self.next += usize::from(found);
        found
    }

    /// Takes `name(` if it comes next.
    pub fn eat_call(&mut self, name: &str) -> bool {
        self.peek_second().text == "(" && self.eat(name) && self.eat("(")
    }

    pub fn expect(&mut self, text: &str) -> Result<()> {
        if self.eat(text) { Ok(()) } else { Err(self.expected(&format!("`{text}`"))) }
    }

    pub fn skip_newlines(&mut self) {
        while self.peek().kind == Lexeme::Newline {
            self.take();
        }
    }

    /// The text from a token to the last one taken.
    pub fn text_from(&self, start: SpecToken) -> String {
        self.text[self.span_from(start)].into()
    }

    pub fn span_from(&self, start: SpecToken) -> Span {
        let last = self.tokens[self.next - 1];
        start.offset..last.offset + last.text.len()
    }

    /// The error for a next token that is not `what`.
    pub fn expected(&self, what: &str) -> SyntaxError {
        let token = self.peek();
        let found = match token.kind {
            Lexeme::Newline => "the end of the line".into(),
            Lexeme::End => "the end of the spec".into(),
            _ => format!("`{}`", token.text),
        };
        self.error(token, format!("expected {what}, found {found}"))
    }

    pub fn error(&self, at: SpecToken, message: impl Into<String>) -> SyntaxError {
        SyntaxError::new(self.text, at.offset, message.into())
    }
}

/// The kind and the length of the first token.
fn scan(text: &str, is_sentence: bool) -> Result<(Lexeme, usize), &'static str> {
    match text.as_bytes().first() {
        None => Ok((Lexeme::End, 0)),
        Some(b'"') => {
            let kind = if is_sentence { Lexeme::Sentence } else { Lexeme::Quoted };
            Ok((kind, quoted_length(text.as_bytes(), is_sentence)?))
        }
        Some(b'0'..=b'9') => {
            let mut length = word_length(text);
            if matches!(text.as_bytes()[length..], [b'.', b'0'..=b'9', ..]) {
                length += 1 + word_length(&text[length + 1..]);
            }
            let number = number(&text[..length].replace('_', ""))
                .ok_or("expected a whole number up to 10^36, such as `200_000` or `2e5`")?;
            Ok((Lexeme::Number(number), length))
        }
        Some(b'a'..=b'z' | b'A'..=b'Z' | b'_') => Ok((Lexeme::Name, word_length(text))),
        Some(_) => match SYMBOLS.iter().find(|&&symbol| text.starts_with(symbol)) {
            Some(symbol) if symbol.ends_with('\n') => Ok((Lexeme::Newline, symbol.len())),
            Some(symbol) => Ok((Lexeme::Symbol, symbol.len())),
            None => Err("expected a name, a number, an operator or a word in double quotes"),
        },
    }
}

fn word_length(text: &str) -> usize {
    text.bytes().take_while(|&byte| byte.is_ascii_alphanumeric() || byte == b'_').count()
}

fn quoted_length(text: &[u8], is_sentence: bool) -> Result<usize, &'static str> {
    let mut length = 1;
    loop {
        match text[length..] {
            [b'"', ..] if length == 1 => return Err("expected a character between the quotes"),
            [b'"', ..] => return Ok(length + 1),
            [b'\\', b'"' | b'\\', ..] => length += 2,
            [b'\\', ..] => return Err(r#"expected `\"` or `\\`, the only escapes"#),
            [b'!'..=b'~', ..] => length += 1,
            [] | [b'\r' | b'\n', ..] => return Err("expected a closing quote"),
            _ if is_sentence => length += 1,
            _ => return Err("expected only visible ASCII between the quotes, and no space"),
        }
    }
}

/// Reads `25`, `2e5` or `2.5e5`.
fn number(text: &str) -> Option<i128> {
    let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let zeros = exponent.parse::<u32>().ok()?.checked_sub(fraction.len() as u32)?;
    let digits: i128 = format!("{whole}{fraction}").parse().ok()?;
    digits.checked_mul(10_i128.checked_pow(zeros)?).filter(|&number| number <= MAX_BOUND)
}
