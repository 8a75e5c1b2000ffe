//! The grammar of formulas.
//!
//! ```text
//! chain   = list (RELATION list)+            1 ≤ u, v ≤ N
//! list    = term ("," term)*                 A_1, A_2, …, A_N
//! term    = product (("+" | "-") product)*   N - 1
//! product = power (("×" | "/")? power)*      N(N - 1) / 2
//! power   = atom ("^" atom)?
//! atom    = NUMBER | NAME ("_" atom)? | "(" list ")" | "|" term "|" | min(list) | "∑" product | "…"
//! ```

use crate::term::{Function, Term, items, subscripts};
use crate::token::Token;

const MAX_NESTING: usize = 12;
const RELATIONS: &str = "≤|<|≥|>|=|≠";

/// Lists of terms, with a relation between each and the next.
#[derive(Clone, Debug, Default)]
pub struct Chain {
    pub lists: Vec<Vec<Term>>,
    pub relations: Vec<char>,
}

/// Each method reads what comes next. If that is not of its kind, the cursor is of no further use.
#[derive(Clone, Copy)]
pub struct Cursor<'a> {
    pub rest: &'a [Token],
    nesting: usize,
    is_between_bars: bool,
}

impl<'a> Cursor<'a> {
    pub fn new(rest: &'a [Token]) -> Self {
        Self { rest, nesting: 0, is_between_bars: false }
    }

    pub fn take(&mut self) -> Option<&'a Token> {
        self.rest.split_off_first()
    }

    pub fn is_at(&self, alternatives: &str) -> bool {
        self.rest.first().is_some_and(|token| token.is(alternatives))
    }

    pub fn eat(&mut self, alternatives: &str) -> bool {
        self.is_at(alternatives) && self.take().is_some()
    }

    /// Stays where it is if `read` fails.
    pub fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let mut ahead = *self;
        let found = read(&mut ahead)?;
        *self = ahead;
        Some(found)
    }

    pub fn chain(&mut self) -> Option<Chain> {
        let mut chain = Chain { lists: vec![self.list()?], relations: Vec::new() };
        while let Some((relation, list)) = self.attempt(|ahead| ahead.link(&chain.relations)) {
            chain.relations.push(relation);
            chain.lists.push(list);
        }
        (!chain.relations.is_empty()).then_some(chain)
    }

    /// A comma joins the `u, v` of `1 ≤ u, v ≤ N`, but ends the chain in `1 ≤ u ≤ N, 1 ≤ v ≤ N`.
    fn link(&mut self, earlier: &[char]) -> Option<(char, Vec<Term>)> {
        let relation = self.relation()?;
        let mut whole = *self;
        let (first, list) = (self.term()?, whole.list()?);
        let mut ahead = whole;
        let next = ahead.relation();
        let has_second_next = ahead.list().is_some() && ahead.relation().is_some();
        let is_value = |term: &Term| matches!(term, Term::Name(..) | Term::Call(Function::Abs, _));
        let ascend = |relation: char| "≤<".contains(relation);
        let is_one_list = match next {
            Some(next) => {
                list.iter().all(is_value)
                    && ascend(relation)
                    && ascend(next)
                    && (earlier.is_empty() || !has_second_next)
            }
            // `i = 1, 2, …, N` and `1 ≤ a, b`
            None => {
                relation == '=' && list.contains(&Term::Dots)
                    || earlier.is_empty() && list.iter().all(is_value)
            }
        };
        if !is_one_list {
            return Some((relation, vec![first]));
        }
        *self = whole;
        Some((relation, list))
    }

    fn relation(&mut self) -> Option<char> {
        match self.take()? {
            token @ Token::Sign(sign) if token.is(RELATIONS) => Some(*sign),
            _ => None,
        }
    }

    /// `A_1, …, A_N` comes as just `A_i`.
    pub fn list(&mut self) -> Option<Vec<Term>> {
        let mut list = vec![self.term()?];
        while let Some(term) = self.attempt(|ahead| ahead.eat(",").then(|| ahead.term())?) {
            list.push(term);
        }
        if !list.iter().any(|term| term.has(|part| *part == Term::Dots)) {
            return Some(list);
        }
        let mut kinds = Vec::new();
        for term in &list {
            let named =
                term.find(&|part| matches!(part, Term::Call(..)) || !subscripts(part).is_empty());
            kinds.extend(named.map(Term::general).filter(|kind| !kinds.contains(kind)));
        }
        Some(if kinds.is_empty() { list } else { kinds })
    }

    pub fn term(&mut self) -> Option<Term> {
        let is_negative = self.eat("-");
        let first = self.product()?;
        let mut sum = if is_negative {
            Term::binary('-', Term::Number(0), first.clone())
        } else {
            first.clone()
        };
        while let Some((sign, next)) = self.attempt(|ahead| {
            let sign = if ahead.eat("+") { '+' } else { ahead.eat("-").then_some('-')? };
            Some((sign, ahead.product()?))
        }) {
            sum = Term::binary(sign, sum, next);
        }
        if sum != first && sum.has(|part| *part == Term::Dots) {
            return Some(Term::Call(Function::Sum, vec![first.general()]));
        }
        Some(sum)
    }

    fn product(&mut self) -> Option<Term> {
        let mut product = self.power()?;
        while let Some((sign, next)) = self.attempt(Self::factor) {
            product = Term::binary(sign, product, next);
        }
        Some(product)
    }

    fn factor(&mut self) -> Option<(char, Term)> {
        let sign = if self.eat("/") { '/' } else { '*' };
        let is_implied = sign == '*' && !self.eat("×");
        let may_be_implied = match self.rest.first()? {
            Token::Sign('|') => !self.is_between_bars,
            Token::Number(_) => false,
            _ => true,
        };
        (!is_implied || may_be_implied).then(|| Some((sign, self.power()?)))?
    }

    fn power(&mut self) -> Option<Term> {
        let base = self.atom()?;
        if self.eat("^") { Some(Term::binary('^', base, self.atom()?)) } else { Some(base) }
    }

    pub fn atom(&mut self) -> Option<Term> {
        self.nesting += 1;
        let atom = match self.take().filter(|_| self.nesting <= MAX_NESTING)? {
            Token::Number(number) => decimal(number)?,
            Token::Name(name) if name == "min" => Term::Call(Function::Min, items(self.atom()?)),
            Token::Name(name) if name == "max" => Term::Call(Function::Max, items(self.atom()?)),
            Token::Name(name) => Term::Name(name.clone(), self.subscripts()?),
            Token::Sign('(') => self.enclosed(")")?,
            Token::Sign('{') => self.enclosed("}")?,
            // A spec's division rounds down too.
            Token::Sign('⌊') => self.enclosed("⌋")?,
            Token::Sign('|') => {
                self.is_between_bars = true;
                let inside = self.term()?;
                self.is_between_bars = false;
                (*self.take()? == Token::Sign('|'))
                    .then(|| Term::Call(Function::Abs, vec![inside]))?
            }
            Token::Sign('∑') => {
                // With no limits, it may be over all tests.
                let function = if self.is_at("_") { Function::Sum } else { Function::Total };
                if self.eat("_") && self.attempt(Self::atom).is_none() {
                    while !self.take()?.is("}") {}
                }
                if self.eat("^") {
                    self.atom()?;
                }
                Term::Call(function, vec![self.product()?])
            }
            Token::Sign('…') => Term::Dots,
            _ => return None,
        };
        self.nesting -= 1;
        Some(atom)
    }

    fn subscripts(&mut self) -> Option<Vec<Term>> {
        if self.eat("_") {
            // In `S_x T_y` and `A_1 B_1`, a subscript has no subscript of its own without braces.
            return match self.rest.first()? {
                Token::Name(name) => self.take().map(|_| vec![Term::name(name)]),
                _ => self.atom().map(items),
            };
        }
        let mut subscripts = Vec::new();
        while self.eat("[") {
            subscripts.push(self.enclosed("]")?);
        }
        Some(subscripts)
    }

    fn enclosed(&mut self, close: &str) -> Option<Term> {
        let mut list = self.list()?;
        self.eat(close).then(|| {
            if list.len() == 1 { list.remove(0) } else { Term::Call(Function::Tuple, list) }
        })
    }
}

/// `1.5` is `15 / 10`.
fn decimal(text: &str) -> Option<Term> {
    let (mantissa, exponent) = text.split_once('e').unwrap_or((text, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    // `100.000` may be a hundred, or a hundred thousand.
    (fraction != "000").then_some(())?;
    let exponent = i128::from(exponent.parse::<i32>().ok()?) - fraction.len() as i128;
    let scale = Term::binary('^', Term::Number(10), Term::Number(exponent.abs()));
    let digits = Term::Number(format!("{whole}{fraction}").parse().ok()?);
    Some(Term::binary(if exponent < 0 { '/' } else { '*' }, digits, scale))
}
