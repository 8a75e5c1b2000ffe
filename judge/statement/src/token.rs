//! The one plain form of a statement's text. Prose and formulas share it, since statements pass
//! from one to the other anywhere.

use std::fmt;

/// A longer sentence is cut short when it is shown.
const LONGEST_SHOWN: usize = 300;

pub type Sentence = Vec<Token>;

#[derive(Clone, Debug, PartialEq)]
pub enum Token {
    Word(String),
    /// Letters in a formula.
    Name(String),
    Number(String),
    Sign(char),
    /// Text in a typewriter's font, which stands for itself.
    Quote(String),
}

impl Token {
    /// Whether it is one of some words or signs, which have `|` between them.
    pub fn is(&self, alternatives: &str) -> bool {
        let mut alternatives = alternatives.split('|');
        match self {
            Self::Word(word) | Self::Number(word) => {
                alternatives.any(|it| it.eq_ignore_ascii_case(word))
            }
            Self::Sign(sign) => alternatives.any(|it| it.chars().eq([*sign])),
            // An `a` in a formula is never the article.
            Self::Name(name) => name != "a" && alternatives.any(|it| it == name),
            Self::Quote(_) => false,
        }
    }
}

impl fmt::Display for Token {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Word(text) | Self::Name(text) | Self::Number(text) => f.write_str(text),
            Self::Sign(sign) => write!(f, "{sign}"),
            Self::Quote(text) => write!(f, "`{text}`"),
        }
    }
}

/// A sentence on one line, with no control character.
pub fn text(sentence: &[Token]) -> String {
    let mut text = String::new();
    let mut bars = 0;
    let mut wants_space = false;
    for token in sentence {
        let is_bar = *token == Token::Sign('|');
        bars += usize::from(is_bar);
        let word = token.to_string();
        let clings = token.is(",|.|;|:|)|]|}|_|^|!") || word.len() > 1 && word.starts_with('-');
        if wants_space && !clings && !(is_bar && bars % 2 == 0) {
            text.push(' ');
        }
        text += &word;
        wants_space = !(token.is("(|[|{|_|^") || is_bar && bars % 2 == 1);
    }
    let mut shown: String =
        text.replace(char::is_control, " ").chars().take(LONGEST_SHOWN).collect();
    if text.chars().count() > LONGEST_SHOWN {
        shown.push('…');
    }
    shown
}
