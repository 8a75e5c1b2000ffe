//! Turns each phrase into facts about the subject.

use super::{Clause, Reader, Tone};
use crate::fact::{Fact, Kind};
use crate::pattern::Found;
use crate::phrases::Meaning;
use crate::term::{Function, Term, items};
use crate::token::Token;

impl Reader {
    fn say(&mut self, facts: impl IntoIterator<Item = Fact>) {
        self.is_subject_open = false;
        let Clause { is_hedged, tone, .. } = self.clause;
        self.clause.facts.extend(facts.into_iter().filter(|_| !is_hedged).map(|fact| (fact, tone)));
    }

    /// Says something of each part of the subject.
    fn say_of_each(&mut self, fact: impl Fn(Term) -> Vec<Fact>) {
        if self.subject.is_empty() {
            self.miss();
        }
        let is_within_test = self.clause.is_within_test;
        let subjects = self.subject.clone().into_iter().flat_map(items).map(|term| match term {
            Term::Call(Function::Total, summed) if is_within_test => {
                Term::Call(Function::Sum, summed)
            }
            other => other,
        });
        self.say(subjects.flat_map(fact).collect::<Vec<_>>());
    }

    pub(super) fn mention(&mut self, terms: Vec<Term>) {
        if !self.is_subject_open {
            self.subject.clear();
        }
        self.subject.extend(terms);
        self.is_subject_open = true;
    }

    pub(super) fn apply(&mut self, meaning: Meaning, found: Found) {
        let Found { terms, letters, .. } = found.clone();
        let length = |term: Term| Term::Call(Function::Length, vec![word_of(term)]);
        let compare =
            |left: Term, relation, right: &Term| Fact::compare(left, relation, right.clone());
        let is_gloss = self.clause.tone == Tone::Gloss;
        match meaning {
            Meaning::Line { .. } | Meaning::Lines => self.begin_line(meaning, &terms),
            Meaning::Values { are_words } => self.values(&found, are_words),
            Meaning::Characters => self.characters(&found),
            Meaning::TestCount => {
                let is_first = self.layout.fields.len() <= 1;
                self.prose.iter_mut().for_each(|prose| prose.has_tests |= is_first);
            }

            Meaning::Mention | Meaning::Length if self.is_in_gloss_of_line() => {}
            // "for 30 points"
            Meaning::Mention if terms[0].number().is_some() => self.miss(),
            Meaning::Mention if self.clause.is_naming && self.clause.brackets == 0 => {
                terms.iter().for_each(|term| self.name(term, None, 1));
                if !self.clause.adjectives.is_empty() {
                    self.clause.named.extend(terms.clone());
                }
                self.mention(terms);
            }
            Meaning::Mention => {
                // A formula that stands alone was not understood as a chain.
                self.clause.is_understood &=
                    is_gloss || !found.rest.first().is_some_and(|next| next.is("≤|<|=|≠"));
                self.mention(terms);
            }
            Meaning::Run => self.run(&terms),
            Meaning::Pairs if self.subject.len() > 1 => {
                self.subject = vec![Term::Call(Function::Tuple, self.subject.clone())]
            }
            Meaning::Length | Meaning::Sum { .. } => {
                let terms = if terms.is_empty() { self.subject.clone() } else { terms };
                let total = |term| Term::Call(Function::Total, vec![term]);
                let wrap = |term| match meaning {
                    Meaning::Sum { of_lengths: false } => total(term),
                    Meaning::Sum { of_lengths: true } => total(length(term)),
                    _ => length(term),
                };
                self.is_subject_open &=
                    matches!(self.subject.last(), Some(Term::Call(Function::Total, _)));
                self.mention(terms.into_iter().map(wrap).collect());
            }
            Meaning::JointSum => {
                let both = Term::binary('+', terms[0].clone(), terms[1].clone());
                self.apply(
                    Meaning::Sum { of_lengths: false },
                    Found { terms: vec![both], ..found },
                );
            }
            Meaning::Same { of_lengths } => match &self.subject.clone()[..] {
                [a, b] if of_lengths => {
                    self.say([compare(length(a.clone()), '=', &length(b.clone()))])
                }
                [a, b] => self.say([compare(a.clone(), '=', b)]),
                _ => self.miss(),
            },
            Meaning::WithinTest => self.clause.is_within_test = true,
            Meaning::QueryKind => self.clause.tags = terms.iter().map(Term::to_string).collect(),

            Meaning::Formula => self.formula(found),
            Meaning::Condition if Fact::of_chain(found.chain.clone(), &self.layout).is_empty() => {}
            Meaning::Condition => self.apply(Meaning::Hedge, found),
            Meaning::Parents | Meaning::Unsayable if self.clause.has_line => {
                let kind = if meaning == Meaning::Parents { Kind::Parents } else { Kind::Other };
                self.clause.facts.push((Fact::new(kind, []), Tone::Description));
            }
            Meaning::Parents | Meaning::Unsayable => self.miss(),
            Meaning::Compared(_)
            | Meaning::Between
            | Meaning::AtLeast(_)
            | Meaning::Remainder(_)
            | Meaning::Prime
            | Meaning::OneOf
                if is_gloss => {}
            // "at most 5 distinct values"
            Meaning::Compared(_) if counts_what_follows(found.rest) => self.miss(),
            Meaning::Real => self.say_of_each(|it| vec![Fact::new(Kind::Real, [it])]),
            Meaning::Compared(relation) => {
                self.say_of_each(|it| vec![compare(it, relation, &terms[0])])
            }
            Meaning::AtLeast(least) => {
                self.say_of_each(|it| vec![compare(it, '≥', &Term::Number(least))])
            }
            Meaning::Between => self.say_of_each(|it| {
                vec![compare(it.clone(), '≥', &terms[0]), compare(it, '≤', &terms[1])]
            }),
            Meaning::Long(relation) => {
                self.say_of_each(|it| vec![compare(length(it), relation, &terms[0])])
            }
            Meaning::LongBetween => self.say_of_each(|it| {
                vec![
                    compare(length(it.clone()), '≥', &terms[0]),
                    compare(length(it), '≤', &terms[1]),
                ]
            }),
            Meaning::Remainder(remainder) => {
                let modulus = terms.first().unwrap_or(&Term::Number(2));
                self.say_of_each(|it| {
                    vec![compare(
                        Term::binary('%', it, modulus.clone()),
                        '=',
                        &Term::Number(remainder),
                    )]
                });
            }
            Meaning::Prime => self.say_of_each(|it| vec![Fact::new(Kind::Prime, [it])]),
            Meaning::NoLeadingZero => {
                self.say_of_each(|it| vec![Fact::new(Kind::NoLeadingZero, [word_of(it)])])
            }
            Meaning::Distinct => self.distinct(),
            Meaning::Sorted { is_strict } => self.say_of_each(|it| Fact::sorted(&it, is_strict)),
            Meaning::Permutation => self.say_of_each(|it| vec![Fact::new(Kind::Permutation, [it])]),
            Meaning::MadeOf => {
                if !terms.is_empty() {
                    self.subject = terms;
                }
                let letters =
                    if letters.is_empty() { vec!["0".into(), "1".into()] } else { letters };
                self.say_of_each(|it| {
                    vec![Fact::new(Kind::Letters(letters.clone()), [word_of(it)])]
                });
            }
            Meaning::OneOf => {
                self.say_of_each(|it| vec![Fact::new(Kind::OneOf(letters.clone()), [it])])
            }
            Meaning::Graph(traits) => {
                self.say(traits.iter().map(|&it| Fact::new(Kind::Graph(it), [])))
            }

            Meaning::Promise => (self.clause.tone, self.clause.is_naming) = (Tone::Promise, false),
            Meaning::Gloss { may_list_names } => self.begin_gloss(may_list_names),
            Meaning::AnotherValue => self.another_value(terms),
            Meaning::Hedge => {
                self.miss();
                self.clause.facts.truncate(self.clause.settled);
                self.clause.is_hedged = true;
            }
            Meaning::Aside => {
                // At the head of a sentence, it sets the tone for the rest.
                if self.clause.facts.is_empty() {
                    self.clause.is_understood = true;
                    self.begin_gloss(false);
                }
                self.clause.is_aside = true;
            }
            Meaning::Nothing | Meaning::Pairs => {}
        }
    }

    fn formula(&mut self, found: Found) {
        // A gloss uses `=` to explain, as in "a_i = 0 if the cell is free".
        let tone = self.clause.tone;
        let explains = found.rest.first().is_some_and(|next| next.is("if|means|denotes|indicates"));
        if found.chain.relations == ['='] {
            if tone == Tone::Gloss || tone == Tone::Description && explains {
                return;
            }
        } else if tone == Tone::Gloss && self.clause.has_line {
            // The bounds of a line hold, even if they come after the dash.
            self.clause.tone = Tone::Description;
        }
        self.say(Fact::of_chain(found.chain, &self.layout));
        self.clause.tone = tone;
    }

    fn distinct(&mut self) {
        match &self.subject.clone()[..] {
            // In a table, that could be within a row or among all.
            [one] if !self.clause.is_naming && self.layout.is_table(one) => self.miss(),
            [one] => self.say([Fact::new(Kind::Distinct, items(one.clone()))]),
            several if several.is_empty() || self.clause.tone == Tone::Gloss => self.miss(),
            several => {
                for (at, one) in several.iter().enumerate() {
                    self.say(
                        several[at + 1..]
                            .iter()
                            .map(|other| Fact::compare(one.clone(), '≠', other.clone())),
                    );
                }
            }
        }
    }
}

fn counts_what_follows(rest: &[Token]) -> bool {
    matches!(rest, [next @ Token::Word(_), ..] if !next.is("and|for|over|across|in|inclusive|consisting"))
}

/// The `s` of its length or its total length.
fn word_of(term: Term) -> Term {
    match term {
        Term::Call(Function::Length | Function::Total, mut inner) => word_of(inner.remove(0)),
        other => other,
    }
}
