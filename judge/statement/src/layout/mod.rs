//! Which values an input has, and on which lines. There are three ways to learn that: from a
//! `picture` of the input, from `prose` about its lines, or from a `draft` of the samples.

pub mod draft;
pub mod picture;
pub mod prose;

use crate::fact::{Fact, Kind};
use crate::term::{Function, Term};

/// A statement that seems to name more values than this has been misread.
pub const MAX_FIELDS: usize = 40;

#[derive(Clone, Default)]
pub struct Layout {
    /// In the order of the input.
    pub fields: Vec<Field>,
    pub lines: Vec<Line>,
}

#[derive(Clone)]
pub enum Line {
    Values(Vec<usize>),
    OneOf(Vec<Vec<usize>>),
    Repeat(Repeat),
}

#[derive(Clone)]
pub struct Repeat {
    pub count: Term,
    /// The subscript of its first round. `None` for the tests, which have none.
    pub first: Option<i128>,
    pub body: Vec<Line>,
}

#[derive(Clone, Default)]
pub struct Field {
    /// As the statement has it.
    pub name: String,
    /// Those of `N_1`. A field that is repeated has `i` instead.
    pub subscripts: Vec<Term>,
    /// The length of a list.
    pub count: Option<Term>,
    /// It is a list with no spaces, and so a word.
    pub is_joined: bool,
    /// It is on a line that comes any number of times in a test.
    pub is_in_rows: bool,
    /// The subscript of its first value.
    pub first: i128,
    /// The first token of the query that it is in. A field with no name is that token.
    pub tag: Option<String>,
}

impl Layout {
    pub fn add(&mut self, field: Field) -> usize {
        self.fields.push(field);
        self.fields.len() - 1
    }

    /// Whether it is a letter that runs over some values.
    pub fn is_index(&self, term: &Term) -> bool {
        let Term::Name(name, subscripts) = term else { return false };
        let is_free = self.fields.iter().all(|field| field.name != *name);
        subscripts.is_empty() && matches!(&**name, "i" | "j" | "k" | "l") && is_free
    }

    /// Whether it names all of a list that has several rows. `A_{i,1}, …, A_{i,N}` is one row.
    pub fn is_table(&self, term: &Term) -> bool {
        let Term::Name(name, subscripts) = term else { return false };
        let is_one_row = matches!(&subscripts[..], [row, column] if row == column);
        !is_one_row
            && self.fields.iter().any(|it| it.name == *name && it.is_in_rows && it.count.is_some())
    }

    /// The fields that a name may mean, in the queries with these tags.
    fn named(&self, name: &str, subscripts: &[Term], tags: &[String]) -> Vec<usize> {
        let is_wanted = |field: &Field| {
            field.tag.as_ref().is_none_or(|tag| tags.is_empty() || tags.contains(tag))
        };
        let mut found: Vec<usize> = (0..self.fields.len()).collect();
        // `s_i` may be a character of `S`.
        let is_known = self.fields.iter().any(|field| field.name == name);
        let name =
            if is_known || subscripts.is_empty() { name.into() } else { name.to_uppercase() };
        found.retain(|&id| self.fields[id].name == name && is_wanted(&self.fields[id]));
        if found.iter().any(|&id| self.fields[id].subscripts == subscripts)
            && !subscripts.iter().any(|it| self.is_index(it))
        {
            found.retain(|&id| self.fields[id].subscripts == subscripts);
        }
        found
    }

    /// A count, with the latest field for each of its names.
    pub fn resolve_count(&self, count: &Term) -> Option<Term> {
        self.resolve_term(count, &[], &mut |fields| fields.last().copied())
    }

    /// The fact about each field that its names may mean. `newest` is the first field that the
    /// sentence itself has named: where a name is used again, it means that one.
    pub fn resolve(&self, fact: &Fact, tags: &[String], newest: usize) -> Option<Vec<Fact>> {
        let mut kind = fact.kind.clone();
        if let Some(Term::Name(name, subscripts)) = fact.terms.first()
            && let Some(field) =
                self.named(name, subscripts, tags).last().map(|&id| &self.fields[id])
            && field.count.is_none()
            && subscripts.len() > field.subscripts.len()
        {
            // It is about each character of a word.
            let (Kind::OneOf(letters) | Kind::Letters(letters)) = kind else { return None };
            kind = Kind::Letters(letters);
        }
        let mut facts = Vec::new();
        let mut meanings = 1;
        while facts.len() < meanings {
            let mut choose = |fields: &[usize]| {
                let own = fields.iter().position(|&id| id >= newest);
                let fields = &fields[own.unwrap_or(0)..];
                if fields.len() > 1 && meanings == 1 {
                    meanings = fields.len();
                }
                match fields.len() {
                    1 => Some(fields[0]),
                    several => fields.get(facts.len()).copied().filter(|_| several == meanings),
                }
            };
            let terms = fact.terms.iter().map(|term| self.resolve_term(term, tags, &mut choose));
            let terms = terms.collect::<Option<_>>()?;
            facts.push(Fact { kind: kind.clone(), terms });
        }
        Some(facts)
    }

    fn resolve_term(
        &self,
        term: &Term,
        tags: &[String],
        choose: &mut dyn FnMut(&[usize]) -> Option<usize>,
    ) -> Option<Term> {
        let Term::Name(name, written) = term else {
            return term.map(&mut |part| self.resolve_term(part, tags, choose));
        };
        if self.is_index(term) {
            return Some(Term::Index);
        }
        let fields = self.named(name, written, tags);
        if fields.is_empty() && written.is_empty() && name.len() == 2 && name.is_ascii() {
            // `nm` is a product.
            let product = Term::binary('*', Term::name(&name[..1]), Term::name(&name[1..]));
            return self.resolve_term(&product, tags, choose);
        }
        let id = choose(&fields)?;
        let is_general =
            |subscript: &Term| self.is_index(subscript) || *subscript == Term::name("ij");
        match &written[..] {
            all if all == self.fields[id].subscripts || all.iter().all(is_general) => {
                Some(Term::Field(id))
            }
            [one] if !one.has(|part| self.is_index(part)) => Some(Term::Call(
                Function::Element,
                vec![Term::Field(id), self.resolve_term(one, tags, choose)?],
            )),
            _ => None,
        }
    }

    /// Itself, and then with each choice of its lists written without spaces. A formula does not
    /// keep its spaces, so the samples have to tell.
    pub fn spacings(&self) -> Vec<Self> {
        let mut layouts = vec![self.clone()];
        let lists = self.fields.iter().enumerate().filter(|(_, field)| field.count.is_some());
        for (id, _) in lists.take(4) {
            for mut layout in layouts.clone() {
                layout.fields[id].is_joined = true;
                layouts.push(layout);
            }
        }
        layouts
    }
}
