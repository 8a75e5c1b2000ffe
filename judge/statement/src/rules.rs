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
    "{quote} ( in any case )",
    "{quote} ( case-insensitive )",
    "yes|no ( in any case )",
    "yes|no ( case-insensitive )",
    "judge|checker|output|answer|answers is|are case-insensitive",
];

/// In the story, or in the section Output.
const ANY_ANSWER: &[&str] = &[
    "multiple|several|many ... print|output|printing|find|report any|anyone|either|whichever",
    "more than one ... print|output|printing|find|report any|anyone|either",
    "multiple|several|many ... any ... accepted|correct",
    "print|output|find any one? of them",
    "print|output|find|construct any such|valid|suitable|possible|optimal|correct|one",
    "print|output|find|construct|choose one such",
];
/// In the section Output only.
const ANY_OUTPUT: &[&str] = &[
    "print|output any",
    "print|output ... —|of any possible|valid|suitable|such",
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
const ACCEPTED: &[&str] = &[
    "accepted|correct|considered|judged|tolerated|allowed|acceptable|must|should",
    "with an? absolute|relative",
];

/// A sentence with one of these means something else.
const DENIALS: &[&str] = &[
    "not|never|cannot|can't|don't be? print|output|printed|accepted|case-insensitive",
    "not|never be? in any",
    "no absolute|relative",
    "how many",
    "any leading|trailing|extra",
    "any ... lexicographically",
];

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
        let is_free = asks_for_witness
            || says(story, ANY_ANSWER)
            || says(output, ANY_ANSWER)
            || says(output, ANY_OUTPUT)
            || !is_lenient && says(notes, OTHER_ANSWER);
        Self {
            is_interactive: false,
            absolute_error,
            relative_error,
            ignores_case: has_only_set_words && says(output, ANY_CASE),
            takes_any_answer: is_free && !says(output, &["answer|solution is unique"]),
        }
    }
}

fn says(sentences: &[Sentence], patterns: &[&str]) -> bool {
    sentences.iter().any(|sentence| {
        patterns.iter().any(|it| occurs(it, sentence))
            && !DENIALS.iter().any(|it| occurs(it, sentence))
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
    let elsewhere = page.story.iter().chain(&page.notes).filter(is_about_answer);
    let mut stated = Vec::from_iter(page.output.iter().chain(elsewhere).filter_map(errors));
    stated.dedup();
    if let [only] = stated[..] { only } else { (None, None) }
}

fn errors(sentence: &Sentence) -> Option<(Option<f64>, Option<f64>)> {
    let has = |pattern| occurs(pattern, sentence);
    let is_usual_formula = has("/ (? max {? ( 1 ,");
    if !says(std::slice::from_ref(sentence), ACCEPTED) || !(is_usual_formula || has(ERROR)) {
        return None;
    }
    let either = has("absolute|relative ... or ... absolute|relative");
    Some(match (&small_numbers(sentence)[..], has("absolute"), has("relative")) {
        (&[error], ..) if is_usual_formula || either => (Some(error), Some(error)),
        (&[error], true, false) => (Some(error), None),
        (&[error], false, true) => (None, Some(error)),
        (&[first, second], ..) if either && has("absolute ... relative") => {
            (Some(first), Some(second))
        }
        (&[first, second], ..) if either => (Some(second), Some(first)),
        ([], ..) => return None,
        // No setting says that both errors must hold.
        _ => (None, None),
    })
}

/// Such as `10^-6`, `5 × 10^-7`, `0.0001` and `0.01%`.
fn small_numbers(sentence: &[Token]) -> Vec<f64> {
    let mut cursor = Cursor::new(sentence);
    let mut numbers = Vec::new();
    while !cursor.rest.is_empty() {
        match cursor.attempt(|ahead| real(&ahead.term()?)) {
            Some(number) if cursor.eat("%|percent") => numbers.push(number / 100.0),
            Some(number) => numbers.push(number),
            None => drop(cursor.take()),
        }
    }
    numbers.retain(|error| (1e-18..=0.01).contains(error));
    // Rounded, so that it is written as in the statement.
    numbers.iter().filter_map(|error| format!("{error:.6e}").parse().ok()).collect()
}

fn real(term: &Term) -> Option<f64> {
    match term {
        Term::Number(number) => Some(*number as f64),
        Term::Binary('*', a, b) => Some(real(a)? * real(b)?),
        Term::Binary('/', a, b) => Some(real(a)? / real(b)?),
        Term::Binary('^', a, b) => Some(real(a)?.powf(real(b)?)),
        _ => None,
    }
}
