//! A side of a formula, such as `min(N, 2 × 10^5)` or `A_i`.

use std::fmt;

use judge_spec::short;

#[derive(Clone, Debug, PartialEq)]
pub enum Term {
    Number(i128),
    /// A name as the statement has it, with its subscripts.
    Name(String, Vec<Term>),
    /// What a name turned out to mean: a field of the layout, or each of its values.
    Field(usize),
    /// The `i` of `p_i < i`.
    Index,
    Dots,
    /// With one of `+ - * / % ^`.
    Binary(char, Box<Term>, Box<Term>),
    Call(Function, Vec<Term>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Function {
    Min,
    Max,
    /// `|x|`, which is a length if `x` is a word.
    Abs,
    Length,
    /// Within a test.
    Sum,
    /// Over all tests.
    Total,
    Tuple,
    /// One value of a field, by its subscript.
    Element,
}

impl Term {
    pub fn name(name: &str) -> Self {
        Self::Name(name.into(), Vec::new())
    }

    /// That of a field which is a word.
    pub fn length(field: usize) -> Self {
        Self::Call(Function::Length, vec![Self::Field(field)])
    }

    /// Constants are folded, so that `N - 1 + 1` is `N`.
    pub fn binary(sign: char, left: Self, right: Self) -> Self {
        let folded = match (sign, &left, &right) {
            ('+', _, &Self::Number(b)) => return left.plus(b),
            ('-', _, &Self::Number(b)) => return left.plus(b.saturating_neg()),
            ('*', Self::Number(a), Self::Number(b)) => a.checked_mul(*b),
            ('/', Self::Number(a), Self::Number(b)) if a.checked_rem(*b) == Some(0) => Some(a / b),
            ('^', Self::Number(a), &Self::Number(b)) => {
                b.try_into().ok().and_then(|b| a.checked_pow(b))
            }
            // 1.5 × 10^5
            ('*', Self::Binary('/', a, b), Self::Number(_)) if a.number().is_some() => {
                return Self::binary('/', Self::binary('*', *a.clone(), right), *b.clone());
            }
            _ => None,
        };
        folded.map_or_else(|| Self::Binary(sign, left.into(), right.into()), Self::Number)
    }

    pub fn plus(&self, more: i128) -> Self {
        let (base, offset) = self.split();
        match (base, offset.saturating_add(more)) {
            (None, sum) => Self::Number(sum),
            (Some(base), 0) => base.clone(),
            (Some(base), sum) => Self::Binary('+', base.clone().into(), Self::Number(sum).into()),
        }
    }

    /// What is not constant in a sum, and the constant.
    pub fn split(&self) -> (Option<&Self>, i128) {
        match self {
            Self::Number(number) => (None, *number),
            Self::Binary('+', base, offset) if offset.number().is_some() => {
                (Some(base), offset.split().1)
            }
            _ => (Some(self), 0),
        }
    }

    pub fn number(&self) -> Option<i128> {
        if let Self::Number(number) = self { Some(*number) } else { None }
    }

    /// The first part of it that passes a test. Subscripts are no parts.
    pub fn find(&self, test: &impl Fn(&Self) -> bool) -> Option<&Self> {
        match self {
            _ if test(self) => Some(self),
            Self::Binary(_, a, b) => a.find(test).or_else(|| b.find(test)),
            Self::Call(_, arguments) => arguments.iter().find_map(|it| it.find(test)),
            _ => None,
        }
    }

    pub fn has(&self, test: impl Fn(&Self) -> bool) -> bool {
        self.find(&test).is_some()
    }

    /// The same term, with each of its direct parts changed.
    pub fn map(&self, change: &mut dyn FnMut(&Self) -> Option<Self>) -> Option<Self> {
        Some(match self {
            Self::Binary(sign, a, b) => Self::binary(*sign, change(a)?, change(b)?),
            Self::Call(function, arguments) => {
                Self::Call(*function, arguments.iter().map(change).collect::<Option<_>>()?)
            }
            _ => self.clone(),
        })
    }

    /// What stands for all of its kind: `A_i` for `A_1`, and `|S_i|` for `|S_1|`.
    pub fn general(&self) -> Self {
        match self {
            Self::Name(name, subscripts) => {
                Self::Name(name.clone(), vec![Self::name("i"); subscripts.len()])
            }
            _ => self.map(&mut |part| Some(part.general())).unwrap_or(Self::Dots),
        }
    }

    /// Its text, as an operand of something that binds so tightly.
    fn operand(&self, binding: u8) -> String {
        let own = match self {
            Self::Binary(sign, ..) => binding_of(*sign),
            Self::Number(..0) => 0,
            _ => u8::MAX,
        };
        if own < binding { format!("({self})") } else { self.to_string() }
    }
}

/// The items of a tuple, or else the term alone.
pub fn items(term: Term) -> Vec<Term> {
    if let Term::Call(Function::Tuple, items) = term { items } else { vec![term] }
}

pub fn subscripts(term: &Term) -> &[Term] {
    if let Term::Name(_, subscripts) = term { subscripts } else { &[] }
}

fn binding_of(sign: char) -> u8 {
    match sign {
        '+' | '-' => 0,
        '^' => 2,
        _ => 1,
    }
}

/// In the notation of a spec.
impl fmt::Display for Term {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let list =
            |terms: &[Self]| terms.iter().map(Self::to_string).collect::<Vec<_>>().join(", ");
        match self {
            Self::Number(number) => f.write_str(&short(*number)),
            Self::Name(name, subscripts) if subscripts.is_empty() => f.write_str(name),
            Self::Name(name, subscripts) => write!(f, "{name}[{}]", list(subscripts)),
            Self::Index => f.write_str("i"),
            Self::Field(_) | Self::Dots => f.write_str("?"),
            Self::Binary('+', a, b) if b.number() < Some(0) && b.number().is_some() => {
                write!(f, "{a} - {}", short(b.split().1.saturating_neg()))
            }
            Self::Binary('-', a, b) if a.number() == Some(0) => write!(f, "-{}", b.operand(1)),
            Self::Binary('^', a, b) => write!(f, "{}^{}", a.operand(3), b.operand(3)),
            Self::Binary(sign, a, b) => {
                let binding = binding_of(*sign);
                write!(f, "{} {sign} {}", a.operand(binding), b.operand(binding + 1))
            }
            Self::Call(function, arguments) => {
                let name = match function {
                    Function::Min => "min",
                    Function::Max => "max",
                    Function::Abs => "abs",
                    Function::Length => "len",
                    Function::Sum | Function::Total => "sum",
                    Function::Tuple | Function::Element => "",
                };
                write!(f, "{name}({})", list(arguments))
            }
        }
    }
}
