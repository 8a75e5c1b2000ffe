//! Makes the fields of a layout, as a sentence names the values on a line.

use std::mem;

use super::{Clause, Reader, Tone};
use crate::layout::{Field, MAX_FIELDS};
use crate::pattern::{self, Found};
use crate::phrases::Meaning;
use crate::term::{Term, subscripts};
use crate::token::Token;

impl Reader {
    /// What such a gloss names is not what the next sentence speaks of.
    pub(super) fn is_in_gloss_of_line(&self) -> bool {
        self.clause.tone == Tone::Gloss && self.prose.is_some()
    }

    /// "a_1, a_2, …, a_n"
    pub(super) fn run(&mut self, terms: &[Term]) {
        let place = |term: &Term| subscripts(term).last().cloned();
        let first = place(&terms[0]).and_then(|first| first.number()).unwrap_or(1);
        let count = terms
            .last()
            .and_then(place)
            .and_then(|last| self.layout.resolve_count(&last.plus(1 - first)));
        if self.clause.is_naming && self.clause.brackets == 0 {
            self.name(&terms[0].general(), count, first);
        }
        self.apply(Meaning::Mention, Found { terms: vec![terms[0].general()], ..Found::default() });
    }

    /// "… — the distance, and a symbol c"
    pub(super) fn another_value(&mut self, names: Vec<Term>) {
        if self.clause.has_line && !self.clause.is_hedged {
            (self.clause.tone, self.clause.is_naming) = (Tone::Description, true);
        }
        self.is_subject_open = false;
        self.apply(Meaning::Mention, Found { terms: names, ..Found::default() });
    }

    pub(super) fn begin_line(&mut self, meaning: Meaning, terms: &[Term]) {
        self.clause.has_line = true;
        let Some(prose) = self.prose.as_mut().filter(|_| self.clause.tone == Tone::Description)
        else {
            return;
        };
        match meaning {
            Meaning::Line { is_ordinal } => prose.begin_line(&mut self.layout, is_ordinal),
            _ => prose.begin_lines(&mut self.layout, &terms[0]),
        }
        self.clause.is_naming = true;
    }

    /// Makes a field, unless the line has it.
    pub(super) fn name(&mut self, term: &Term, count: Option<Term>, first: i128) {
        let (Term::Name(name, subscripts), Some(prose)) = (term, &mut self.prose) else { return };
        let mut line = prose.line.iter().map(|&id| &self.layout.fields[id]);
        let is_known = line.any(|it| {
            it.name == *name
                && (it.count.is_some() || it.subscripts == *subscripts || subscripts.is_empty())
        });
        if is_known || self.layout.fields.len() >= MAX_FIELDS {
            return;
        }
        if prose.line.is_empty() {
            self.newest = self.layout.fields.len();
        }
        prose.add(
            &mut self.layout,
            Field {
                name: name.clone(),
                subscripts: subscripts.clone(),
                count,
                first,
                ..Field::default()
            },
        );
    }

    /// Names a list or a word by the next new name in the sentence, or else by `default`.
    fn name_ahead(&mut self, rest: &[Token], count: Option<&Term>, default: &str) {
        let is_new = |name: &str| {
            !matches!(name, "i" | "j") && self.layout.fields.iter().all(|it| it.name != name)
        };
        let at = rest
            .iter()
            .enumerate()
            .position(|(at, token)| matches!(token, Token::Name(name) if at == 0 || is_new(name)));
        let name = at.map_or(default.into(), |at| rest[at].to_string());
        let first = match at.map(|at| &rest[at + 1..]) {
            Some([Token::Sign('_'), first, ..]) if first.is("0") => 0,
            Some([Token::Sign('_'), first, ..]) if first.is("2") => 2,
            _ => 1,
        };
        let count = count.map(|count| self.layout.resolve_count(count).unwrap_or(Term::Dots));
        let term = Term::name(&name);
        self.name(&term, count, first);
        self.is_subject_open = false;
        self.mention(vec![term]);
    }

    /// "n distinct integers", "a binary string"
    pub(super) fn values(&mut self, found: &Found, are_words: bool) {
        let count = found.terms.first().filter(|count| count.number().is_none_or(|it| it > 1));
        let names =
            pattern::matches(":? {list}", found.rest).map(|it| it.terms).unwrap_or_default();
        let has_dots =
            names.len() == 1 && found.rest.iter().take_while(|it| !it.is("(")).any(|it| it.is("…"));
        let is_list = count.is_some_and(|count| {
            count.number().is_none_or(|it| has_dots || it > 4 && names.len() < 2)
        });
        // "In the first place there are two integers n and m"
        self.clause.is_naming |= self.prose.is_some()
            && self.clause.tone == Tone::Description
            && !names.is_empty()
            && self.clause.brackets == 0;
        if self.clause.is_naming && (is_list || are_words && count.is_none()) {
            self.name_ahead(found.rest, count, if are_words { "s" } else { "a" });
        } else if !names.is_empty() && !self.is_in_gloss_of_line() {
            self.is_subject_open = false;
            self.mention(names);
        }
        let is_open = self.is_subject_open;
        if self.clause.is_naming && !is_list && !are_words {
            self.apply_adjectives();
            self.clause.adjectives = found.adjectives.to_vec();
        } else {
            self.phrases(found.adjectives);
        }
        if are_words {
            self.clause.has_word = true;
            self.apply(
                Meaning::Long('≥'),
                Found { terms: vec![Term::Number(1)], ..Found::default() },
            );
        }
        self.is_subject_open =
            is_open && found.rest.first().is_none_or(|next| !matches!(next, Token::Name(_)));
    }

    /// "n lowercase letters"
    pub(super) fn characters(&mut self, found: &Found) {
        if self.clause.is_naming && !self.clause.has_word {
            self.name_ahead(found.rest, None, "s");
        }
        self.apply(Meaning::Long('='), found.clone());
        if !found.letters.is_empty() {
            self.apply(Meaning::MadeOf, Found { terms: Vec::new(), ..found.clone() });
        }
    }

    pub(super) fn apply_adjectives(&mut self) {
        let Clause { adjectives, named, .. } = &mut self.clause;
        if !named.is_empty() {
            self.subject = mem::take(named);
            let adjectives = mem::take(adjectives);
            (self.clause.tone, self.clause.is_hedged) = (Tone::Description, false);
            self.phrases(&adjectives);
        }
    }
}
