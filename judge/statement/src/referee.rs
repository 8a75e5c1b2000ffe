//! Tries the readings of a statement against the samples. One that refuses a sample is wrong.

use judge_spec::{Spec, Tokens, quote};

use crate::fact::{Fact, Kind, Trait};
use crate::layout::prose::Prose;
use crate::layout::{self, Layout, MAX_FIELDS};
use crate::page::Page;
use crate::pattern::occurs;
use crate::reader::{Claim, Reader, Tone};
use crate::term::{Function, Term};
use crate::token::Token;
use crate::write::{self, Written};

/// The facts after these are left unread.
const MAX_FACTS: usize = 200;
/// More `unread` lines than this would not fit in a spec.
const MAX_UNREAD: usize = 12;

/// The text of the spec, by the first layout that fits the samples.
pub fn spec(page: &Page, inputs: &[&[u8]]) -> Option<String> {
    let fit = |reader: Reader| {
        let Reader { layout, claims, .. } = read(page, reader);
        layout.spacings().iter().find_map(|layout| fit(page, layout, &claims, inputs))
    };
    let by = |layout: Option<Layout>| {
        fit(Reader::new(layout.filter(|it| it.fields.len() <= MAX_FIELDS)?, None))
    };
    by(layout::picture::layout(page))
        .or_else(|| fit(Reader::new(Layout::default(), Some(Prose::default()))))
        .or_else(|| by(layout::draft::layout(page, inputs)))
}

/// Reads every sentence that may say something of the input.
fn read(page: &Page, mut reader: Reader) -> Reader {
    // Beside a picture, the text only introduces it.
    let mut tone = if page.input_formats.is_empty() { Tone::Description } else { Tone::Gloss };
    for sentence in &page.input {
        reader.read(sentence, tone);
        // "Additional constraints on the input:" opens a list.
        if occurs("guaranteed|constraint|constraints", sentence)
            && sentence.last() == Some(&Token::Sign(':'))
        {
            tone = Tone::Promise;
        }
    }
    reader.finish_layout();
    for sentence in &page.constraints {
        reader.forget_subject();
        reader.read(sentence, Tone::Promise);
    }
    let mut is_promised = false;
    for sentence in &page.story {
        reader.forget_subject();
        let is_promise =
            occurs("is|are|it's|we|input also? guaranteed|guarantee|guarantees", sentence);
        if is_promise || is_promised {
            reader.read(sentence, Tone::Promise);
        } else if occurs("given|there|have|has", &sentence[..sentence.len().min(4)]) {
            reader.read(sentence, Tone::Gloss);
        }
        is_promised = is_promise && sentence.last() == Some(&Token::Sign(':'));
    }
    for sentence in page
        .output
        .iter()
        .chain(&page.notes)
        .filter(|sentence| occurs("is|it's guaranteed", sentence))
    {
        // "It is guaranteed that an answer exists" narrows the input as much as any constraint.
        reader.forget_subject();
        reader.read(sentence, Tone::Promise);
    }
    reader
}

struct Referee<'a> {
    layout: &'a Layout,
    inputs: &'a [&'a [u8]],
    seen: Tokens<'a>,
    /// Those that the samples agree with.
    facts: Vec<Fact>,
    written: Written,
}

fn fit(page: &Page, layout: &Layout, claims: &[Claim], inputs: &[&[u8]]) -> Option<String> {
    let bare = Spec::parse(&write::write(layout, &[], &Tokens::new()).text).ok()?;
    let seen = bare.tokens(inputs)?;
    let mut referee = Referee {
        layout,
        inputs,
        written: write::write(layout, &[], &seen),
        seen,
        facts: Vec::new(),
    };
    let says = |pattern: &str| {
        page.story.iter().chain(&page.input).chain(&page.constraints).any(|it| occurs(pattern, it))
    };
    let is_directed = says("directed|one-way") && !says("undirected|bidirectional");
    let directed = is_directed.then(|| Fact::new(Kind::Graph(Trait::Directed), []));
    let (sure, unsure): (Vec<&Claim>, Vec<&Claim>) =
        claims.iter().partition(|claim| claim.is_understood || claim.has_line);
    let facts_of = |claims: &[&Claim]| {
        Vec::from_iter(claims.iter().flat_map(|it| it.facts.clone()).take(MAX_FACTS))
    };
    let facts = facts_of(&sure);
    if !referee.accept(&[directed.as_slice(), &facts].concat()) {
        referee.accept(directed.as_slice()).then_some(())?;
        for fact in facts.chunks(1) {
            // Two edges that are alike but for their direction show that it matters.
            if !referee.accept(fact) && fact[0].kind == Kind::Distinct {
                referee.accept(&[fact[0].clone(), Fact::new(Kind::Graph(Trait::Directed), [])]);
            }
        }
    }
    referee.try_unsure(facts_of(&unsure));
    let hints = claims.iter().flat_map(|claim| claim.hints.clone()).take(MAX_FACTS);
    hints.for_each(|hint| referee.try_hint(hint));
    referee.try_usual_hints(&says);
    let has_bounds = referee.written.is_held.contains(&true);
    has_bounds.then(|| referee.text(claims))
}

impl Referee<'_> {
    /// Adds some facts, if the spec then still accepts the samples and makes an input.
    fn accept(&mut self, more: &[Fact]) -> bool {
        let facts = [&self.facts, more].concat();
        let written = write::write(self.layout, &facts, &self.seen);
        let is_sound = Spec::parse(&written.text).is_ok_and(|spec| {
            self.inputs.iter().all(|input| spec.validate(input).is_ok())
                && spec.generate(0, 1, &|| false).is_ok()
        });
        if is_sound {
            (self.facts, self.written) = (facts, written);
        }
        is_sound
    }

    /// A bound in a sentence that was not understood may be for some cases only, as in "for 30
    /// points, n ≤ 10". So it counts only as a total, or for a field that has no other.
    fn try_unsure(&mut self, facts: Vec<Fact>) {
        let open = [&self.written.unbounded[..], &self.written.unspelt].concat();
        let is_wanted = |part: &Term| match part {
            Term::Field(id) => open.contains(id),
            other => matches!(other, Term::Call(Function::Sum | Function::Total, _)),
        };
        for fact in facts {
            if matches!(fact.kind, Kind::Graph(_)) || fact.terms.iter().any(|it| it.has(is_wanted))
            {
                self.accept(&[fact]);
            }
        }
    }

    fn try_hint(&mut self, hint: Fact) {
        // A word such as "length" is no reason to take a number for a word.
        let is_about_word = |id| {
            hint.terms.contains(&Term::length(id))
                || matches!(hint.kind, Kind::Letters(_)) && hint.terms == [Term::Field(id)]
        };
        let is_word = |id| self.written.words.contains(&id);
        if !self.facts.contains(&hint)
            && (0..self.layout.fields.len()).all(|id| !is_about_word(id) || is_word(id))
        {
            self.accept(&[hint]);
        }
    }

    /// What statements often leave to the story: that n − 1 edges are a tree, that n values up to
    /// n are a permutation, what a word is made of, and that it is as long as a value before it.
    fn try_usual_hints(&mut self, says: &dyn Fn(&str) -> bool) {
        self.try_hint(Fact::new(Kind::Graph(Trait::Tree), []));
        for (id, field) in self.layout.fields.iter().enumerate() {
            if field.count.is_some() && says("permutation|permutations") {
                self.try_hint(Fact::new(Kind::Permutation, [Term::Field(id)]));
            }
            for (word, letters) in
                [("binary", '0'..='1'), ("lowercase", 'a'..='z'), ("uppercase", 'A'..='Z')]
            {
                if self.written.unspelt.contains(&id) && says(word) {
                    let letters = letters.map(String::from).collect();
                    self.try_hint(Fact::new(Kind::Letters(letters), [Term::Field(id)]));
                }
            }
            for earlier in (0..id).rev() {
                if self.written.unbounded.contains(&id) {
                    self.try_hint(Fact::compare(Term::length(id), '=', Term::Field(earlier)));
                }
            }
        }
    }

    fn text(&self, claims: &[Claim]) -> String {
        let Written { text, is_held, unbounded, unspelt, .. } = &self.written;
        let names = write::names(self.layout);
        let holds = |fact: &Fact| {
            self.facts.iter().zip(is_held).any(|(known, &is_held)| is_held && known == fact)
        };
        let mut unread: Vec<String> = Vec::new();
        for claim in
            claims.iter().filter(|claim| !claim.is_understood || !claim.facts.iter().all(holds))
        {
            unread.extend((!unread.contains(&claim.sentence)).then(|| claim.sentence.clone()));
        }
        unread.extend(
            unspelt.iter().map(|&id| {
                format!("The characters of {} are only those of the samples.", names[id])
            }),
        );
        if unread.len() > MAX_UNREAD {
            let more = format!("There are {} more such sentences.", unread.len() - MAX_UNREAD);
            unread.splice(MAX_UNREAD.., [more]);
        }
        let guessed: Vec<&str> = unbounded.iter().map(|&id| &*names[id]).collect();
        let head = if guessed.is_empty() {
            String::new()
        } else {
            format!("guessed {}\n", guessed.join(", "))
        };
        // Without the total that an unread sentence gives, the inputs could be far too large.
        let misses_total = unread.iter().any(|it| it.contains("sum") || it.contains("total"));
        let totals = Spec::parse(text).ok().filter(|_| misses_total).map(|it| it.missing_totals());
        let unread = unread.iter().map(|sentence| format!("unread {}\n", quote(sentence)));
        head + text + &totals.unwrap_or_default() + &unread.collect::<String>()
    }
}
