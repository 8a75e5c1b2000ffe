//! Reads how an output is judged. To miss a rule leaves a result undecided, but to imagine one
//! could pass a wrong answer, so each needs its words in its usual place.

use crate::formula::Cursor;
use crate::page::Page;
use crate::pattern::occurs;
use crate::term::Term;
use crate::token::{Sentence, Token};

const INTERACTIVE: &[&str] =
    &["this is an interactive problem|task", "this problem|task is interactive"];

/// In the section Output.
const ANY_CASE: &[&str] = &[
    "can|may ... print|output|printed ... in any letter? case|register",
    "can|may ... print|output ... either? lowercase|uppercase or lowercase|uppercase",
    "( in any case )",
    "case-insensitive|case-insensitively",
];

/// In the story, or in the section Output.
const ANY_ANSWER: &[&str] = &[
    "multiple|several|many ... print|output|printing|find|report|choose any|anyone|either|whichever",
    "more than one ... print|output|printing|find|report any|anyone|either",
    "multiple|several|many ... any ... accepted|correct",
    "print|output|find any one? of them",
    "print|output|find|construct any such|valid|suitable|possible|optimal|correct|one",
    "print|output|find|construct|choose one such",
];
/// In the section Output only.
const ANY_OUTPUT: &[&str] = &[
    "print|output any",
    "print|output ... —|of any possible|valid|suitable|such|of",
    "can|may ... print|output|printed ... in any|arbitrary order",
    "any ... is|be accepted",
    "— one of the",
];
/// In the story, unless the sentence asks for a best one.
const ANY_WITNESS: &[&str] =
    &["construct|find|build|restore a|an|any|such ... or ... no|impossible|not|doesn't"];
const BEST: &str = "minimum|minimal|smallest|least|shortest|maximum|maximal|largest|longest|many|ways|whether|possible|if|can";
/// In the notes on the samples.
const OTHER_ANSWER: &[&str] = &[
    "printing|output|outputs|answer|answers ... also be? accepted|correct|valid",
    "are|exist also? other possible|valid|correct? answers|outputs",
    "another possible|valid|correct answer|output",
];

const ERROR: &str = "error|errors|difference";
const VERDICT: &str =
    "accepted|correct|considered|judged|tolerated|allowed|acceptable|must|should|print|output";

/// What a statement says of how an output is judged.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rules {
    pub is_interactive: bool,
    /// Either of the two suffices.
    pub absolute_error: Option<f64>,
    pub relative_error: Option<f64>,
    pub ignores_case: bool,
    pub takes_any_answer: bool,
}

impl Rules {
    pub(crate) fn of(page: &Page, answers: &[&[u8]]) -> Self {
        let Page { story, output, notes, .. } = page;
        if page.has_interaction || says(story, INTERACTIVE) {
            return Self { is_interactive: true, ..Self::default() };
        }
        let answers: Vec<_> =
            answers.iter().map(|answer| String::from_utf8_lossy(answer)).collect();
        let mut tokens = answers.iter().flat_map(|answer| answer.split_ascii_whitespace());
        // Any case is for words such as YES, and not for a string that is worked out.
        let has_only_set_words = tokens
            .clone()
            .all(|token| !token.contains(char::is_alphabetic) || names(output, token));
        let has_reals = tokens.any(|token| token.contains('.') && token.parse::<f64>().is_ok());
        let (absolute_error, relative_error) =
            if has_reals { tolerance(page) } else { (None, None) };
        // Otherwise the notes may only mean that 0.50 is as good as 0.5.
        let is_lenient = has_reals || says(output, ANY_CASE);
        let asks_for_witness =
            story.chunks(1).any(|it| says(it, ANY_WITNESS) && !occurs(BEST, &it[0]));
        Self {
            is_interactive: false,
            absolute_error,
            relative_error,
            ignores_case: has_only_set_words && says(output, ANY_CASE),
            takes_any_answer: asks_for_witness
                || says(story, ANY_ANSWER)
                || says(output, ANY_ANSWER)
                || says(output, ANY_OUTPUT)
                || !is_lenient && says(notes, OTHER_ANSWER),
        }
    }
}

fn says(sentences: &[Sentence], patterns: &[&str]) -> bool {
    let denials = [
        "not|never|cannot|can't|don't be? print|output|printed|accepted|case-insensitive",
        "not|never be? in any",
    ];
    sentences.iter().any(|sentence| {
        patterns.iter().any(|it| occurs(it, sentence))
            && !denials.iter().any(|it| occurs(it, sentence))
    })
}

fn names(sentences: &[Sentence], word: &str) -> bool {
    sentences.iter().flatten().any(|token| match token {
        Token::Word(text) | Token::Quote(text) | Token::Name(text) => {
            text.split(' ').any(|it| it.eq_ignore_ascii_case(word))
        }
        _ => false,
    })
}

/// The absolute and the relative error. Nothing, if two sentences differ about them.
fn tolerance(page: &Page) -> (Option<f64>, Option<f64>) {
    let is_about_answer = |it: &&Sentence| occurs("answer|answers|output ... accepted|correct", it);
    let mut stated = Vec::new();
    for sentence in
        page.output.iter().chain(page.story.iter().chain(&page.notes).filter(is_about_answer))
    {
        let is_usual_formula = occurs("/ (? max {? ( 1 , ...", sentence);
        let (is_absolute, is_relative) =
            (occurs("absolute", sentence), occurs("relative", sentence));
        let needs_both = is_absolute
            && is_relative
            && !occurs("absolute|relative error? or an|a|the|its? absolute|relative", sentence);
        if occurs(VERDICT, sentence)
            && (is_usual_formula || occurs(ERROR, sentence) && (is_absolute || is_relative))
        {
            let errors = (0..sentence.len()).filter_map(|at| small_number(&sentence[at..]));
            stated.extend(errors.map(|error| match is_usual_formula {
                true => (Some(error), Some(error)),
                false if needs_both => (None, None),
                false => (is_absolute.then_some(error), is_relative.then_some(error)),
            }));
        }
    }
    stated.dedup();
    if let [only] = stated[..] { only } else { (None, None) }
}

/// The `10^-6` or `0.000001` that some tokens begin with. `5 × 10^-6` counts as `10^-6`.
fn small_number(tokens: &[Token]) -> Option<f64> {
    let text = match Cursor::new(tokens).term()? {
        Term::Binary('^', base, exponent) if base.number() == Some(10) => {
            format!("1e{}", exponent.number()?)
        }
        Term::Binary('/', digits, scale) if !tokens.get(1).is_some_and(|it| it.is("/")) => {
            format!("{}e-{}", digits.number()?, scale.number()?.checked_ilog10()?)
        }
        _ => return None,
    };
    text.parse().ok().filter(|error| (1e-18..=0.01).contains(error))
}
