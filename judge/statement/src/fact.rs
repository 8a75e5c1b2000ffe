//! What a sentence says of the input, and how a formula comes to that.

use crate::formula::Chain;
use crate::layout::Layout;
use crate::term::{Term, items, subscripts};

#[derive(Clone, Debug, PartialEq)]
pub struct Fact {
    pub kind: Kind,
    /// Two for a comparison, none for a graph, and mostly one for the others.
    pub terms: Vec<Term>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    AtMost,
    Equal,
    Unequal,
    Prime,
    Real,
    /// Of a rooted tree.
    Parents,
    NoLeadingZero,
    /// The characters that a word is made of.
    Letters(Vec<String>),
    OneOf(Vec<String>),
    /// Of one field's values, or of the tuples of several.
    Distinct,
    Sorted,
    Permutation,
    Graph(Trait),
    /// Something that no spec can say.
    Other,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Trait {
    Tree,
    Connected,
    Acyclic,
    NoLoops,
    NoRepeats,
    Directed,
}

impl Fact {
    pub fn new(kind: Kind, terms: impl IntoIterator<Item = Term>) -> Self {
        Self { kind, terms: terms.into_iter().collect() }
    }

    pub fn compare(left: Term, relation: char, right: Term) -> Self {
        match relation {
            '≤' => Self::new(Kind::AtMost, [left, right]),
            '<' => Self::new(Kind::AtMost, [left, right.plus(-1)]),
            '≥' => Self::compare(right, '≤', left),
            '>' => Self::compare(right, '<', left),
            '=' => Self::new(Kind::Equal, [left, right]),
            _ => Self::new(Kind::Unequal, [left, right]),
        }
    }

    pub fn sorted(term: &Term, is_strict: bool) -> Vec<Self> {
        let mut facts = vec![Self::new(Kind::Sorted, [term.clone()])];
        facts.extend(is_strict.then(|| Self::new(Kind::Distinct, [term.clone()])));
        facts
    }

    /// All that a chain says, link by link.
    pub fn of_chain(mut chain: Chain, layout: &Layout) -> Vec<Self> {
        let mut facts = take_out_dots(&mut chain);
        // `1 ≤ u ≠ v ≤ N`
        if let ['≤', '≠', '≤'] = chain.relations[..] {
            let second = chain.lists.remove(2);
            facts.extend(link(&chain.lists[1][0], chain.relations.remove(1), &second[0], layout));
            chain.lists[1].extend(second);
        }
        for (sides, &relation) in chain.lists.windows(2).zip(&chain.relations) {
            for left in &sides[0] {
                facts.extend(sides[1].iter().flat_map(|right| link(left, relation, right, layout)));
            }
        }
        facts
    }
}

/// Turns `1 ≤ A_1 < A_2 < … < A_N ≤ M` into `1 ≤ A_i ≤ M`, and returns what else it said.
fn take_out_dots(Chain { lists, relations }: &mut Chain) -> Vec<Fact> {
    let Some(dots) = lists.iter().position(|list| *list == [Term::Dots]).filter(|&at| at > 0)
    else {
        return Vec::new();
    };
    let (each, relation) = (lists[dots - 1][0].general(), relations[dots - 1]);
    let is_other = |list: &Vec<Term>| list[0] != Term::Dots && list[0].general() != each;
    let start = lists[..dots].iter().rposition(is_other).map_or(0, |at| at + 1);
    let end = lists[dots..].iter().position(is_other).map_or(lists.len(), |at| dots + at);
    let mut facts = match relation {
        '<' | '≤' => Fact::sorted(&each, relation == '<'),
        _ => vec![Fact::new(Kind::Other, [])],
    };
    lists.splice(start..end, [vec![each]]);
    relations.drain(start..end - 1);
    // `0 = A_1 < …` bounds the others too, but fixes only the first.
    for relation in relations.iter_mut().filter(|relation| **relation == '=') {
        *relation = '≤';
        facts.push(Fact::new(Kind::Other, []));
    }
    facts
}

fn link(left: &Term, relation: char, right: &Term, layout: &Layout) -> Vec<Fact> {
    // `1 ≤ i ≤ N` only says which values are meant, but `p_i < i` is about them.
    let ranges_an_index = |index: &Term, other: &Term| {
        layout.is_index(index) && !other.has(|part| subscripts(part).contains(index))
    };
    if ranges_an_index(left, right) || ranges_an_index(right, left) {
        return Vec::new();
    }
    let index = |term: &Term| {
        let mut indices = subscripts(term.find(&|part| !subscripts(part).is_empty())?).iter();
        indices.rfind(|subscript| subscript.has(|part| layout.is_index(part))).cloned()
    };
    let (Some(first), Some(second)) = (index(left), index(right)) else {
        return vec![Fact::compare(left.clone(), relation, right.clone())];
    };
    let is_one_field = left.general() == right.general();
    match relation {
        _ if first == second => vec![Fact::compare(left.clone(), relation, right.clone())],
        '≠' if is_one_field && layout.is_index(&first) && layout.is_index(&second) => {
            // `A_{i,j} ≠ A_{k,l}` is about more than one row.
            let row = |side| subscripts(side).split_last().map(|(_, row)| row);
            vec![Fact::new(
                if row(left) == row(right) { Kind::Distinct } else { Kind::Other },
                items(left.general()),
            )]
        }
        '<' | '≤' if is_one_field && first.plus(1) == second => {
            Fact::sorted(&left.general(), relation == '<')
        }
        // `1 ≤ P_{i,j} ≤ C_i`
        _ if [left, right]
            .map(|side| subscripts(side).contains(&first) && subscripts(side).contains(&second))
            .contains(&true)
            && !is_one_field =>
        {
            vec![Fact::compare(left.clone(), relation, right.clone())]
        }
        _ => vec![Fact::new(Kind::Other, [])],
    }
}
