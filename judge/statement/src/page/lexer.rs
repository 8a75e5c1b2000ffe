//! Cuts prose and TeX into tokens. The many ways to write one sign become one.

use crate::token::Token::{self, Name, Number, Quote, Sign, Word};

/// Of the arguments of TeX's commands.
const MAX_NESTING: usize = 20;

/// Each sign, and its other spellings. A backslash stands before those that are words.
const SIGNS: [(char, &str); 24] = [
    ('≤', "le leq leqq leqslant <= ≦ ⩽"),
    ('≥', "ge geq geqq geqslant >= ≧ ⩾"),
    ('≠', "ne neq != \\not="),
    ('<', "lt"),
    ('>', "gt"),
    ('∈', "in"),
    ('⇒', "implies Rightarrow Longrightarrow ⟹"),
    ('×', "times cdot ast * ⋅ · ∗"),
    ('—', "--- -- –"),
    ('-', "−"),
    ('…', "dots ldots cdots vdots dotsc dotsb ... ⋯ ⋮ ︙"),
    ('∑', "sum Sigma Σ"),
    ('|', "vert lvert rvert mid ∣"),
    ('(', "lbrace \\{ （"),
    (')', "rbrace \\} ）"),
    ('[', "lbrack"),
    (']', "rbrack"),
    ('∏', "prod"),
    ('⌊', "lfloor"),
    ('⌋', "rfloor"),
    ('⌈', "lceil"),
    ('⌉', "rceil"),
    ('√', "sqrt"),
    ('†', "dagger ddagger ‡"),
];
/// Commands that change only the looks.
const LOOKS: &str = "left right big Big bigl bigr Bigl Bigr bigg Bigg displaystyle textstyle limits \
    quad qquad rm bf it noindent mathrm mathit mathbf bm operatorname textbf textit emph underline";
/// Commands whose argument is no text.
const SKIPPED: &str =
    "begin end hspace vspace label color illustration includegraphics problemname";
const SUPERSCRIPTS: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹";

/// Text that may have formulas between `$`, `$$$` or `\(` and `\)`.
pub fn prose(text: &str) -> Vec<Token> {
    let text = text.replace("\\$", "＄").replace("\\(", "$").replace("\\)", "$").replace("**", "");
    let text = text.replace("$$$$$$", "$").replace("$$$", "$").replace("$$", "$");
    let pieces: Vec<&str> = text.split('$').collect();
    let mut tokens = Vec::new();
    for (number, piece) in pieces.iter().enumerate() {
        let is_formula = number % 2 == 1 && number + 1 < pieces.len();
        tokens.extend(Lexer { rest: piece, is_formula, nesting: 0 }.tokens());
    }
    tidy(tokens)
}

pub fn formula(tex: &str) -> Vec<Token> {
    tidy(Lexer { rest: tex, is_formula: true, nesting: 0 }.tokens())
}

/// Settles what depends on a token's neighbours.
fn tidy(tokens: Vec<Token>) -> Vec<Token> {
    let mut tidy: Vec<Token> = Vec::new();
    for token in tokens {
        match (&mut tidy[..], token) {
            // 200 000 and 200,000
            ([.., Number(start)], Number(end)) if end.len() == 3 => *start += &end,
            ([.., Number(start), Sign(',')], Number(end))
                if end.len() == 3 && end.starts_with('0') =>
            {
                *start += &end;
                tidy.pop();
            }
            // The mark of a footnote
            ([.., Sign('^')], Sign('†')) => drop(tidy.pop()),
            ([.., last @ Sign('-')], word @ Word(_)) => {
                *last = Sign('—');
                tidy.push(word);
            }
            ([.., last @ Word(_)], Sign(sign))
                if sign == '_' || last.is("a") && "≤<=≠,[".contains(sign) =>
            {
                *last = Name(last.to_string());
                tidy.push(Sign(sign));
            }
            ([.., Sign('≤' | '<' | '≠' | '|' | '{')], word) if word.is("a") => {
                tidy.push(Name(word.to_string()))
            }
            (_, token) => tidy.push(token),
        }
    }
    tidy
}

struct Lexer<'a> {
    rest: &'a str,
    is_formula: bool,
    nesting: usize,
}

impl<'a> Lexer<'a> {
    fn tokens(mut self) -> Vec<Token> {
        let mut tokens = Vec::new();
        while let Some(first) = self.rest.chars().next() {
            tokens.extend(self.next(first));
        }
        tokens
    }

    fn next(&mut self, first: char) -> Vec<Token> {
        if first.is_ascii_digit() {
            return vec![self.number()];
        }
        let after = &self.rest[first.len_utf8()..];
        let is_suffix = first == '-' && after.starts_with(char::is_alphabetic) && !self.is_formula;
        if first.is_alphabetic() && first != 'Σ' || is_suffix {
            return vec![self.word()];
        }
        if let Some(token) = self.quote().or_else(|| self.sign()) {
            return vec![token];
        }
        if first == '{' {
            return self.grouped('{', '}');
        }
        self.rest = after;
        match first {
            '\\' => self.command(),
            '_' | '^' => [vec![Sign(first)], self.grouped('{', '}')].concat(),
            _ if SUPERSCRIPTS.contains(first) => {
                let digits = first.to_string() + self.take_while(|c| SUPERSCRIPTS.contains(c));
                let digit = |raised| SUPERSCRIPTS.chars().position(|c| c == raised);
                vec![
                    Sign('^'),
                    Number(digits.chars().filter_map(digit).map(|it| it.to_string()).collect()),
                ]
            }
            _ if first.is_whitespace() || first.is_control() => Vec::new(),
            '~'
            | '"'
            | '\''
            | '`'
            | '“'
            | '”'
            | '‘'
            | '’'
            | '«'
            | '»'
            | '\u{200b}'..='\u{200f}'
            | '\u{202a}'..='\u{202e}'
            | '\u{2060}'..='\u{206f}' => Vec::new(),
            _ => vec![Sign(first)],
        }
    }

    fn take(&mut self, length: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(length);
        self.rest = rest;
        taken
    }

    fn take_while(&mut self, test: impl Fn(char) -> bool) -> &'a str {
        self.take(self.rest.find(|c| !test(c)).unwrap_or(self.rest.len()))
    }

    /// Such as `15`, `1.5` or `1e-6`.
    fn number(&mut self) -> Token {
        let mut number = self.take_while(|c| c.is_ascii_digit()).to_owned();
        for mark in [".", "e", "e-"] {
            if self
                .rest
                .strip_prefix(mark)
                .is_some_and(|it| it.starts_with(|c: char| c.is_ascii_digit()))
            {
                number += self.take(mark.len());
                number += self.take_while(|c| c.is_ascii_digit());
            }
        }
        Number(number)
    }

    fn word(&mut self) -> Token {
        if self.is_formula {
            return Name(self.take_while(|c| c.is_alphabetic() || c == '\'').into());
        }
        // In text with no markup, `n-1` and `i-th` begin with a name.
        let word = match self.rest.as_bytes() {
            [b'A'..=b'z', b'-', ..] => self.take(1),
            _ => self.take_while(|c| c.is_alphabetic() || "-'’".contains(c)),
        };
        let word = word.trim_end_matches(['-', '\'', '’']);
        let is_letter = word.len() == 1 && !matches!(word, "a" | "A" | "I");
        if is_letter { Name(word.into()) } else { Word(word.replace('’', "'")) }
    }

    /// `'x'`, Markdown's code, and TeX's quotes.
    fn quote(&mut self) -> Option<Token> {
        for (open, close, longest) in
            [("``", "''", 40), ("`", "`", 40), ("'", "'", 1), ("\"", "\"", 1)]
        {
            let Some(inside) = self.rest.strip_prefix(open).filter(|_| !self.is_formula) else {
                continue;
            };
            if let Some(end) =
                (1..=longest).find(|&end| inside.get(end..).is_some_and(|it| it.starts_with(close)))
            {
                self.rest = &inside[end + close.len()..];
                return Some(literal(&inside[..end].replace("\\texttt", "")));
            }
        }
        None
    }

    fn sign(&mut self) -> Option<Token> {
        let (sign, spelling) = spellings().find(|(_, it)| {
            !it.starts_with(|c: char| c.is_ascii_alphabetic()) && self.rest.starts_with(it)
        })?;
        self.take(spelling.len());
        Some(Sign(sign))
    }

    /// What follows a backslash.
    fn command(&mut self) -> Vec<Token> {
        let name = self.take_while(|c| c.is_ascii_alphabetic());
        let is_in = |list: &str| list.split(' ').any(|listed| listed == name);
        if let Some((sign, _)) = spellings().find(|(_, spelling)| *spelling == name) {
            return vec![Sign(sign)];
        }
        match name {
            "" if self.rest.starts_with([',', ';', ':', '!', '\\']) => drop(self.take(1)),
            "" => {}
            "frac" | "dfrac" | "tfrac" => {
                return [self.grouped('(', ')'), vec![Sign('/')], self.grouped('(', ')')].concat();
            }
            "texttt" | "mathtt" | "t" => return vec![literal(self.argument())],
            "text" | "textrm" => return self.inside(false),
            _ if is_in(SKIPPED) => drop(self.argument()),
            _ if is_in(LOOKS) && self.rest.starts_with('{') => return self.inside(self.is_formula),
            _ if is_in(LOOKS) => {}
            _ => return vec![Name(name.into())],
        }
        Vec::new()
    }

    /// The text between braces, or else one number, command or character.
    fn argument(&mut self) -> &'a str {
        self.rest = self.rest.trim_start();
        let mut characters = self.rest.char_indices();
        let run = |test: fn(&u8) -> bool| 1 + self.rest.bytes().skip(1).take_while(test).count();
        match characters.next() {
            Some((_, '{')) => {}
            Some((_, '\\')) => return self.take(run(u8::is_ascii_alphabetic)),
            Some((_, '0'..='9')) => return self.take(run(u8::is_ascii_digit)),
            Some((_, '-')) => return self.take(run(u8::is_ascii_digit)),
            other => return self.take(other.map_or(0, |(_, c)| c.len_utf8())),
        }
        let mut depth = 1;
        while let Some((at, character)) = characters.next() {
            match character {
                '\\' => drop(characters.next()),
                '{' => depth += 1,
                '}' if depth == 1 => return &self.take(at + 1)[1..at],
                '}' => depth -= 1,
                _ => {}
            }
        }
        &self.take(self.rest.len())[1..]
    }

    fn inside(&mut self, is_formula: bool) -> Vec<Token> {
        let rest = self.argument();
        if self.nesting == MAX_NESTING {
            return vec![Sign('?')];
        }
        Lexer { rest, is_formula, nesting: self.nesting + 1 }.tokens()
    }

    /// An argument, with brackets if it has several tokens.
    fn grouped(&mut self, open: char, close: char) -> Vec<Token> {
        let inside = self.inside(true);
        if inside.len() <= 1 {
            inside
        } else {
            [vec![Sign(open)], inside, vec![Sign(close)]].concat()
        }
    }
}

fn spellings() -> impl Iterator<Item = (char, &'static str)> {
    SIGNS.iter().flat_map(|(sign, spellings)| spellings.split(' ').map(|it| (*sign, it)))
}

fn literal(tex: &str) -> Token {
    let tex = tex.strip_prefix('{').and_then(|it| it.strip_suffix('}')).unwrap_or(tex);
    quote(&tex.replace('\\', "").replace("backslash ", "\\").replace('＄', "$"))
}

/// Some authors put quotation marks inside the typewriter's font.
pub fn quote(text: &str) -> Token {
    let inside = |mark: char| text.strip_prefix(mark)?.strip_suffix(mark);
    Quote(inside('\'').or(inside('"')).unwrap_or(text).into())
}
