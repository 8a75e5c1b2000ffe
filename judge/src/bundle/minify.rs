//! Drops comments and every space that the lexer does not need.

use anyhow::{Result, ensure};

use super::syntax::{Source, Token, TokenKind};
use super::text::Text;

/// Lines are broken at about this many bytes, as editors on web pages choke on one huge line.
const LINE: usize = 200;

/// Shrinks what follows the byte `from` to the same tokens in fewer bytes, which is proven by
/// lexing the result.
pub fn minify(text: &Text, from: usize) -> Result<Text> {
    let source = Source::lex(text)?;
    let mut small = Text::default();
    small.push_part(text, 0..from);
    join(source.within(from..text.len()), text, &mut small);
    let is_same = |again: Source| meaning(&again.tokens).eq(meaning(&source.tokens));
    ensure!(
        Source::lex(&small).is_ok_and(is_same),
        "minifying would change the program; this is a bug in judge, please report it"
    );
    Ok(small)
}

fn join(tokens: &[Token], text: &Text, small: &mut Text) {
    let mut line_start = small.len();
    for (at, token) in tokens.iter().enumerate() {
        small.push_part(text, token.range());
        let is_full = matches!(token.text, ";" | "," | "}") && small.len() - line_start > LINE;
        // A panic gives its column in screen cells, which are characters only in plain ASCII.
        let is_wide = !token.text.is_ascii() || token.text.contains('\t');
        match tokens.get(at + 1) {
            Some(next) if !is_full && !is_wide => {
                if token.end() < next.start && would_merge(token, next) {
                    small.push_str(" ");
                }
            }
            _ => {
                small.push_str("\n");
                line_start = small.len();
            }
        }
    }
}

/// Whether two tokens might read as something else with no space between them.
fn would_merge(left: &Token, right: &Token) -> bool {
    let is_wordy = |token: &Token| matches!(token.kind, TokenKind::Word | TokenKind::Literal);
    let is_number = left.text.starts_with(|c: char| c.is_ascii_digit());
    (is_wordy(left) && (is_wordy(right) || right.text == "#"))
        || (is_number && right.text.starts_with('.'))
        || (left.text == "#" && right.kind == TokenKind::Literal)
        || (is_operator(left) && is_operator(right))
}

fn is_operator(token: &Token) -> bool {
    token.kind == TokenKind::Punct && !matches!(token.text, "," | ";")
}

/// Each token, and whether it forms one operator with the next: `& &` is not `&&`.
fn meaning<'a>(tokens: &[Token<'a>]) -> impl Iterator<Item = (&'a str, bool)> {
    tokens.iter().enumerate().map(|(at, token)| {
        let touches = |next: &Token| is_operator(next) && next.start == token.end();
        (token.text, is_operator(token) && tokens.get(at + 1).is_some_and(touches))
    })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::sample::select;

    use super::*;

    /// Tokens that turn into others when they touch.
    const PIECES: &str = r##"a r b c br e3 x1 _ é r#fn 1 0x1 1. 1.5 2u8 "s" b"s" r"s" r#"s"# 'c' b'c' 'a
        < > - + * / & && | || = == ! != . .. ..= : :: -> => <- << >>= # $ ? @ , ; () [] {}"##;
    const GAPS: [&str; 5] = [" ", "\n", " /* é /* */ */ ", " // c\n", " /** doc */ "];

    proptest! {
        #![proptest_config(ProptestConfig::with_cases(2000))]

        /// The oracle is the lexer's own printing, in which `& &` and `&&` differ.
        #[test]
        fn any_tokens_survive_and_no_comment_does(
            pieces in prop::collection::vec((select(PIECES.split_whitespace().collect::<Vec<_>>()), select(&GAPS[..])), 0..60),
        ) {
            let printed = |text: &str| {
                // The lexer also calls a sign joint when a comma or a quote follows, to no effect.
                let spaced = |text: String, sign| text.replace(&format!("{sign}'"), &format!("{sign} '"));
                let text = "<>-+*/&|=!.:#$?@".chars().fold(text.replace([',', ';'], " , "), spaced);
                text.parse::<proc_macro2::TokenStream>().unwrap().to_string()
            };
            let plain: String = pieces.iter().flat_map(|&(piece, _)| [piece, " "]).collect();
            let commented: String = pieces.iter().flat_map(|&(piece, gap)| [piece, gap]).collect();
            let small = minify(&commented.into(), 0).unwrap();
            prop_assert_eq!(printed(&small), printed(&plain));
            prop_assert!(small.len() <= plain.len());
        }
    }

    #[test]
    fn only_the_needed_spaces_stay() {
        let small =
            minify(&"/// Doc.\nfn f ( a : & u8 ) -> bool { * a < - 1 . max ( 2 ) }".into(), 0)
                .unwrap();
        assert_eq!(&*small, "fn f(a: &u8)->bool{*a< -1 .max(2)}\n");
    }
}
