//! Reads sentences by the table of phrases, and keeps account of what it did not understand.

mod meaning;
mod naming;

use std::mem;

use crate::fact::Fact;
use crate::layout::Layout;
use crate::layout::prose::Prose;
use crate::pattern;
use crate::phrases::PHRASES;
use crate::term::Term;
use crate::token::{self, Token};

/// A longer sentence is not read.
const LONGEST_SENTENCE: usize = 300;

/// What one sentence says.
pub struct Claim {
    pub sentence: String,
    /// If one of these is not in the spec, the sentence is `unread`.
    pub facts: Vec<Fact>,
    /// What it may mean. That is kept if the samples agree.
    pub hints: Vec<Fact>,
    pub is_understood: bool,
    /// It is about a line of the input, so its bounds hold whatever else it says.
    pub has_line: bool,
}

/// How much of a clause has to be understood.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Tone {
    /// All of it.
    #[default]
    Promise,
    /// All of it, until it turns to explaining.
    Description,
    /// None. It may still have a formula or a hint.
    Gloss,
}

pub struct Reader {
    pub layout: Layout,
    /// `None` once the layout is complete.
    pub prose: Option<Prose>,
    pub claims: Vec<Claim>,
    subject: Vec<Term>,
    /// Nothing has been said of the subject yet, so another name joins it.
    is_subject_open: bool,
    /// The first field of the latest line.
    newest: usize,
    clause: Clause,
}

/// The state within a sentence.
#[derive(Default)]
struct Clause {
    tone: Tone,
    /// The names that come are the fields of a line.
    is_naming: bool,
    /// It has spoken of a line, of a word on that, or of something that is not promised.
    has_line: bool,
    has_word: bool,
    is_aside: bool,
    is_hedged: bool,
    brackets: usize,
    /// The subject before the brackets.
    outer_subject: Vec<Term>,
    /// The "even" of "two even integers", which waits for all of their names.
    adjectives: Vec<Token>,
    named: Vec<Term>,
    is_within_test: bool,
    /// Those of the queries that it is about.
    tags: Vec<String>,
    /// Each with the tone in which it was said.
    facts: Vec<(Fact, Tone)>,
    /// How many of those no hedge can take back.
    settled: usize,
    is_understood: bool,
}

impl Reader {
    pub fn new(layout: Layout, prose: Option<Prose>) -> Self {
        let (claims, subject) = Default::default();
        Self {
            layout,
            prose,
            claims,
            subject,
            is_subject_open: false,
            newest: 0,
            clause: Clause::default(),
        }
    }

    pub fn finish_layout(&mut self) {
        if let Some(prose) = self.prose.take() {
            prose.finish(&mut self.layout);
        }
        self.newest = 0;
    }

    pub fn forget_subject(&mut self) {
        self.subject.clear();
    }

    pub fn read(&mut self, sentence: &[Token], tone: Tone) {
        self.clause = Clause { tone, is_understood: true, ..Clause::default() };
        self.is_subject_open = false;
        if sentence.len() <= LONGEST_SENTENCE {
            self.phrases(sentence);
            self.apply_adjectives();
        } else {
            self.miss();
        }
        let Clause { facts, tags, is_understood, tone, is_aside, .. } = &self.clause;
        // "All queries are as described" has only empty words, and yet it promises something.
        let is_empty_promise = *tone == Tone::Promise
            && facts.is_empty()
            && !is_aside
            && !pattern::occurs("integer|integers|:", sentence);
        let mut claim = Claim {
            sentence: token::text(sentence),
            facts: Vec::new(),
            hints: Vec::new(),
            has_line: self.clause.has_line,
            is_understood: *is_understood && !is_empty_promise,
        };
        for (fact, tone) in facts {
            match (self.layout.resolve(fact, tags, self.newest), tone) {
                (resolved, Tone::Gloss) => claim.hints.extend(resolved.unwrap_or_default()),
                (Some(resolved), _) => claim.facts.extend(resolved),
                (None, _) => claim.is_understood = false,
            }
        }
        self.claims.push(claim);
    }

    fn phrases(&mut self, sentence: &[Token]) {
        let mut rest = sentence;
        while let Some(first) = rest.first() {
            let found = PHRASES.iter().filter_map(|(pattern, meaning)| {
                Some((*meaning, pattern::matches(pattern, rest)?))
            });
            let Some((meaning, found)) = found.min_by_key(|(_, found)| found.rest.len()) else {
                self.miss();
                rest = &rest[1..];
                continue;
            };
            if found.rest.len() + 1 == rest.len() {
                self.punctuate(first);
            }
            rest = found.rest;
            self.apply(meaning, found);
        }
    }

    fn miss(&mut self) {
        self.clause.is_understood &= self.clause.tone == Tone::Gloss;
    }

    fn punctuate(&mut self, token: &Token) {
        let clause = &mut self.clause;
        clause.brackets = (clause.brackets + usize::from(token.is("(")))
            .saturating_sub(usize::from(token.is(")")));
        // Brackets have subjects of their own.
        if token.is("(") {
            (clause.outer_subject, self.is_subject_open) = (self.subject.clone(), false);
        } else if token.is(")") && !clause.outer_subject.is_empty() {
            self.subject = mem::take(&mut clause.outer_subject);
        }
        clause.is_hedged &= !token.is(";");
        if token.is(";|)|—|,|and") {
            clause.settled = clause.facts.len();
        }
    }

    fn begin_gloss(&mut self, may_list_names: bool) {
        // "three integers — a, b and c — the sides"
        let awaits_names =
            !self.clause.has_line || self.prose.as_ref().is_some_and(|prose| prose.line.is_empty());
        if self.clause.tone == Tone::Description && !(awaits_names && may_list_names) {
            self.clause.settled = self.clause.facts.len();
            // What the sentence has said so far was the thing to be explained.
            self.clause.is_understood |= !self.clause.has_line && !self.clause.is_hedged;
            (self.clause.tone, self.clause.is_naming) = (Tone::Gloss, false);
        }
    }
}
