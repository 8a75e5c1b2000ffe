//! Brings a page of any form to one: sentences of tokens, sorted by the heading that they are under.

mod html;
mod lexer;
mod markup;

use anyhow::{Result, ensure};

use crate::token::{Sentence, Token};

pub use lexer::formula;

/// A browser's copy of a long statement has some hundreds of KiB.
pub const MAX_BYTES: usize = 8 << 20;
/// Of the sections that are read, together.
const MAX_TOKENS: usize = 20_000;

const HEADINGS: [(Heading, &str); 7] = [
    (Heading::Story, "problem statement|statement|description|task|問題文"),
    (Heading::Constraints, "constraints|constraint|limits|limitations|制約"),
    (Heading::Input, "input|input format|input specification|入力"),
    (Heading::Output, "output|output format|output specification|出力"),
    (Heading::Interaction, "interaction|interaction protocol|input and output|入出力"),
    (Heading::Samples, "example|examples|sample|samples|sample input|example input|入力例"),
    (Heading::Notes, "note|notes|explanation|scoring|subtasks|points|hacks|sample output|出力例"),
];

#[derive(Clone, Copy, PartialEq)]
enum Heading {
    Story,
    Constraints,
    Input,
    Output,
    Interaction,
    Samples,
    Notes,
}

enum Block {
    /// A paragraph, an item of a list, or a heading.
    Text(Vec<Token>),
    /// Lines that keep their layout, with any formulas in TeX.
    Lines(String),
}

#[derive(Default)]
pub struct Page {
    pub story: Vec<Sentence>,
    pub constraints: Vec<Sentence>,
    pub input: Vec<Sentence>,
    /// The pictures of the input, such as AtCoder's.
    pub input_formats: Vec<String>,
    pub output: Vec<Sentence>,
    pub notes: Vec<Sentence>,
    pub has_interaction: bool,
    pub sample_inputs: Vec<String>,
    /// All the other lines among the samples. A table has its inputs here too.
    pub sample_answers: Vec<String>,
}

impl Page {
    pub fn parse(text: &str) -> Result<Self> {
        ensure!(text.len() <= MAX_BYTES, "it has more than 8 MiB; give just the problem's page");
        let blocks = if html::is_html(text) { html::blocks(text)? } else { markup::blocks(text)? };
        let page = Self::sort(blocks)?;
        let rules = [&page.input, &page.constraints];
        ensure!(
            page.has_interaction
                || !page.input_formats.is_empty()
                || rules.iter().any(|it| !it.is_empty()),
            "it holds no statement: there is no section Input or Constraints. Copy the problem's whole page"
        );
        let read = rules.into_iter().chain([&page.story, &page.output, &page.notes]).flatten();
        let formats: usize = page.input_formats.iter().map(String::len).sum();
        let length = formats + read.map(Vec::len).sum::<usize>();
        ensure!(
            length <= MAX_TOKENS,
            "it has more than 20,000 words; give just the problem's page"
        );
        Ok(page)
    }

    fn sort(blocks: Vec<Block>) -> Result<Self> {
        let mut page = Self::default();
        let mut under = Heading::Story;
        let mut is_past_samples = false;
        for block in blocks {
            let tokens = match block {
                Block::Lines(lines) if is_past_samples => {
                    let is_input = matches!(under, Heading::Samples | Heading::Input);
                    if is_input { &mut page.sample_inputs } else { &mut page.sample_answers }
                        .push(lines);
                    under = Heading::Notes;
                    continue;
                }
                Block::Lines(lines) if under == Heading::Story => vec![Token::Quote(lines)],
                Block::Lines(lines) => {
                    page.input_formats.extend((under == Heading::Input).then_some(lines));
                    continue;
                }
                Block::Text(tokens) => tokens,
            };
            if let Some(heading) = heading(&tokens) {
                // Some stories have an example of their own.
                let has_input = !page.input.is_empty()
                    || !page.input_formats.is_empty()
                    || page.has_interaction;
                is_past_samples |= heading == Heading::Samples && has_input;
                page.has_interaction |= heading == Heading::Interaction;
                under = if has_input || heading != Heading::Samples { heading } else { under };
                continue;
            }
            let section = match under {
                Heading::Story => &mut page.story,
                Heading::Constraints => &mut page.constraints,
                Heading::Input => &mut page.input,
                Heading::Output if !is_past_samples => &mut page.output,
                _ if page.input.is_empty() => &mut page.story,
                _ => &mut page.notes,
            };
            ensure!(
                !(is_past_samples && under == Heading::Input),
                "it holds several statements; copy the page of one problem"
            );
            section.extend(sentences(tokens));
        }
        Ok(page)
    }
}

/// A heading may have a number, a colon, and a button that copies what is under it.
fn heading(tokens: &[Token]) -> Option<Heading> {
    let mut words = Vec::new();
    for token in tokens {
        match token {
            Token::Word(_) if token.is("copy") => {}
            Token::Word(word) => words.push(word.to_lowercase()),
            Token::Number(_) | Token::Sign(':' | '#') => {}
            _ => return None,
        }
    }
    let title = words.join(" ");
    let (heading, _) =
        HEADINGS.iter().find(|(_, titles)| titles.split('|').any(|it| it == title))?;
    Some(*heading)
}

fn sentences(tokens: Vec<Token>) -> Vec<Sentence> {
    let mut sentences = vec![Vec::new()];
    for (at, token) in tokens.iter().enumerate() {
        sentences.last_mut().expect("there is always one").push(token.clone());
        let is_abbreviation = at > 0 && tokens[at - 1].is("i|e|g");
        let starts_anew = match tokens.get(at + 1) {
            Some(Token::Word(word)) => word.starts_with(char::is_uppercase),
            Some(Token::Sign(_)) | None => false,
            Some(_) => !is_abbreviation,
        };
        if token.is(".|?|!") && starts_anew {
            sentences.push(Vec::new());
        }
    }
    sentences
}
