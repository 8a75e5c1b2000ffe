//! What a spec says, with its names resolved and its types checked.

use crate::data::Data;
use crate::generate::Traits;

/// The most bytes in an input.
pub const MAX_BYTES: usize = 128 << 20;
/// The most values in an input, and the largest count.
pub const MAX_VALUES: usize = 10_000_000;
/// The largest magnitude of a bound. The width of any range then fits in an `i128`.
pub const MAX_BOUND: i128 = 10_i128.pow(36);

/// The largest bound of a range of primes.
pub const MAX_PRIME_BOUND: i128 = 1 << 64;

/// A parsed `input.spec`.
#[derive(Debug)]
pub struct Spec {
    pub(super) guessed: bool,
    pub(super) unread: Vec<String>,
    pub(super) lines: Block,
    /// Indexed by slot.
    pub(super) variables: Vec<Variable>,
    pub(super) budgets: Vec<Budget>,
    pub(super) traits: Traits,
}

impl Spec {
    /// Whether the text begins with the line `guessed`. [`Spec::validate`] applies the bounds
    /// either way; it is for the caller not to hold a guess against an input.
    pub fn is_guessed(&self) -> bool {
        self.guessed
    }

    /// What to check against the statement, each as written, such as `n: 1..=10`.
    pub fn guessed_bounds(&self) -> Vec<&str> {
        let guessed = self.variables.iter().filter(|variable| variable.is_guessed);
        guessed.filter_map(|variable| variable.bounds.as_deref()).collect()
    }

    /// The sentences of the statement that it does not hold. Its inputs may break them.
    pub fn unread(&self) -> &[String] {
        &self.unread
    }
}

/// A variable's index. Slots are numbered in the order of the text.
pub type Slot = usize;
/// Some bytes of a spec's text.
pub type Span = std::ops::Range<usize>;
/// Lines, in order.
pub type Block = Vec<Line>;

/// One line of a spec, with all that it encloses.
#[derive(Debug)]
pub enum Line {
    /// `blank` is a line with no values.
    Values(Vec<Field>),
    OneOf(OneOf),
    Repeat(Repeat),
    Graph(Box<Graph>),
    Require(Condition),
    /// A `let`, or what follows a `=>`.
    Assign(Assignment),
}

/// `one of { LINES }`. Its slot stands for which of them an input has.
#[derive(Debug)]
pub struct OneOf {
    pub slot: Slot,
    pub choices: Vec<LineChoice>,
}

/// One line of a `one of`.
#[derive(Debug)]
pub struct LineChoice {
    pub fields: Vec<Field>,
    pub assignments: Vec<Assignment>,
}

/// Gives a `let` variable a value.
#[derive(Debug)]
pub struct Assignment {
    pub slot: Slot,
    pub value: Expr,
}

/// One of the comma-separated parts of a line. It has a slot even if it has no name.
#[derive(Debug)]
pub struct Field {
    pub slot: Slot,
    pub value: Value,
}

/// What a field may hold.
#[derive(Debug)]
pub enum Value {
    /// An integer if `places` is 0. The range counts in units of the last place.
    Number {
        range: Range,
        places: u32,
    },
    Choice(Vec<Data>),
    String {
        alphabet: Vec<u8>,
        length: Range,
    },
    Array(Box<Array>),
    Prime(Range),
    /// One token, such as `"-" | "d" ~ (3..=10)`: the sides of `|`, each as the parts that `~` joins.
    Joined(Vec<Vec<Field>>),
}

impl Value {
    /// The only thing that it can be, if it is a constant.
    pub fn literal(&self) -> Option<Data> {
        match self {
            Self::Choice(choices) if choices.len() == 1 => Some(choices[0].clone()),
            Self::Number {
                range: Range { low: Expr::Number(low), high: Expr::Number(high) },
                places: 0,
            } if low == high => Some(Data::Number(*low)),
            _ => None,
        }
    }
}

/// A list on one line. A permutation is a distinct array with just as many values in range as it
/// has elements.
#[derive(Debug)]
pub struct Array {
    pub element: Value,
    /// The list is open unless this is exact: the input then does not state its length.
    pub length: Range,
    /// The literal that follows an open list. With none, the list ends with its line.
    pub end: Option<Vec<u8>>,
    pub index: Option<Slot>,
    pub distinct: bool,
    pub sorted: bool,
}

impl Array {
    pub fn new(element: Value, length: Range) -> Self {
        Self { element, length, end: None, index: None, distinct: false, sorted: false }
    }

    pub fn is_open(&self) -> bool {
        !self.length.is_exact()
    }
}

/// The bounds of a number or a length. It includes both ends.
#[derive(Debug)]
pub struct Range {
    pub low: Expr,
    pub high: Expr,
}

impl Range {
    pub fn exactly(value: Expr) -> Self {
        Self { low: value.clone(), high: value }
    }

    pub fn is_exact(&self) -> bool {
        self.low == self.high
    }

    /// Whether it starts from an earlier value, as `r: l..=n` does.
    pub fn is_upper_end(&self) -> bool {
        self.low.mentions(&mut |_| true) && !self.is_exact()
    }
}

/// `repeat COUNT { BODY }`.
#[derive(Debug)]
pub struct Repeat {
    pub count: Expr,
    pub index: Option<Slot>,
    pub distinct: bool,
    /// One for each `distinct` line of its body.
    pub distinct_columns: Vec<Columns>,
    pub body: Block,
    pub gathers: Vec<Gather>,
}

impl Repeat {
    /// Those on the plain lines of its own body.
    pub fn fields(&self) -> impl Iterator<Item = &Field> {
        self.body.iter().flat_map(|line| match line {
            Line::Values(fields) => &fields[..],
            _ => &[],
        })
    }
}

/// `distinct x, y`: values in which no two rounds are alike.
#[derive(Debug)]
pub struct Columns {
    pub values: Vec<Expr>,
    pub text: String,
}

/// A name inside a `repeat`, and the array that it is afterwards.
#[derive(Debug)]
pub struct Gather {
    pub inner: Slot,
    pub outer: Slot,
}

/// `graph(..)` or `tree(..)`. A tree is a connected, acyclic graph.
#[derive(Debug)]
pub struct Graph {
    pub vertices: Expr,
    pub edges: Expr,
    pub base: i128,
    pub weight: Option<Field>,
    pub connected: bool,
    pub directed: bool,
    pub acyclic: bool,
    pub loops: bool,
    pub multi: bool,
    /// Each edge has its lower vertex first.
    pub ordered: bool,
    pub text: String,
}

/// One condition of a `require`.
#[derive(Debug)]
pub struct Condition {
    pub test: Expr,
    pub text: String,
    /// Indices into the spec's budgets.
    pub budgets: Vec<usize>,
}

/// A condition `sum(term) <= limit` or `term <= limit`, which the generator meets as it draws.
#[derive(Debug)]
pub struct Budget {
    /// Grows with each of its variables. A string's slot stands for its length.
    pub term: Expr,
    pub limit: Expr,
    /// The term's variables, in ascending order.
    pub slots: Vec<Slot>,
    /// How many repeats enclose the condition. Those further in share the budget.
    pub depth: usize,
}

/// What the parser has learnt about one field, index or `let`.
#[derive(Debug)]
pub struct Variable {
    /// Empty for a value without one.
    pub name: String,
    /// The field as written, unless it is a literal.
    pub bounds: Option<String>,
    /// Where its range is in the spec's text. That of a word is its length, and a permutation is its own.
    pub range: Option<Span>,
    /// Whether the line `guessed` is about it.
    pub is_guessed: bool,
    pub kind: Type,
    pub source: Source,
    /// The variables in its upper bound, or in what is assigned to it.
    pub bounded_by: Vec<Slot>,
    /// For the array that follows a `repeat`, the variable inside.
    pub gathered_from: Option<Slot>,
    /// Whether an expression mentions it. Others are not worth keeping.
    pub is_used: bool,
    /// Whether a count or the length of a string depends on it.
    pub is_length: bool,
    /// Whether it counts the rounds of a `repeat` whose lengths share a budget.
    pub divides_budget: bool,
}

/// Where a variable gets its values.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Source {
    Input,
    /// The `i` of `i in n`.
    Index,
    /// A `let`.
    State,
}

/// The type of a variable or an expression.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Type {
    pub scalar: Scalar,
    /// How many arrays enclose the scalar.
    pub rank: usize,
}

/// The type of one token, or of a condition.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Scalar {
    Integer,
    Decimal,
    Word,
    Truth,
}

impl Type {
    pub const INTEGER: Self = Self { scalar: Scalar::Integer, rank: 0 };
    pub const WORD: Self = Self { scalar: Scalar::Word, rank: 0 };
    pub const TRUTH: Self = Self { scalar: Scalar::Truth, rank: 0 };

    pub fn array(self) -> Self {
        Self { rank: self.rank + 1, ..self }
    }
}

/// An expression. A truth evaluates to 0 or 1.
#[derive(Clone, Debug, PartialEq)]
pub enum Expr {
    Number(i128),
    Word(Data),
    Variable(Slot),
    Index(Box<Expr>, Box<Expr>),
    Binary(Operator, Box<Expr>, Box<Expr>),
    /// Arithmetic on arrays, element by element, as in `sum(n * m)`.
    Each(Operator, Box<Expr>, Box<Expr>),
    /// −1, 0 or 1, as one word comes before, with or after another.
    Order(Box<Expr>, Box<Expr>),
    Call(Function, Box<Expr>),
}

/// What combines two integers or two truths.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
    Min,
    Max,
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
    And,
    Or,
}

/// What a spec may call with one argument.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Function {
    Abs,
    Sum,
    Min,
    Max,
    Len,
    /// The length of each word of an array, as in `sum(len(s))`.
    Lengths,
}

impl Expr {
    /// Two constants are folded into one.
    pub fn binary(operator: Operator, left: Self, right: Self) -> Self {
        if let (Self::Number(a), Self::Number(b)) = (&left, &right)
            && let Ok(folded) = operator.apply(*a, *b)
        {
            return Self::Number(folded);
        }
        Self::Binary(operator, Box::new(left), Box::new(right))
    }

    /// This expression with a constant added.
    pub fn plus(self, offset: i128) -> Self {
        if offset == 0 { self } else { Self::binary(Operator::Add, self, Self::Number(offset)) }
    }

    /// Whether it has a variable that passes the test.
    pub fn mentions(&self, test: &mut dyn FnMut(Slot) -> bool) -> bool {
        match self {
            Self::Number(_) | Self::Word(_) => false,
            Self::Variable(slot) => test(*slot),
            Self::Call(_, a) => a.mentions(test),
            Self::Index(a, b) | Self::Binary(_, a, b) | Self::Each(_, a, b) | Self::Order(a, b) => {
                a.mentions(test) || b.mentions(test)
            }
        }
    }

    /// Its variables, in ascending order.
    pub fn slots(&self) -> Vec<Slot> {
        let mut slots = Vec::new();
        self.mentions(&mut |slot| {
            slots.push(slot);
            false
        });
        slots.sort_unstable();
        slots.dedup();
        slots
    }
}
