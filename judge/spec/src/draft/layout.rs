//! The layout of an input: its lines, and which values count what. It has no bounds.

/// The index of a value in a layout, in the order of the input.
pub type Column = usize;

/// The tokens of an input, line by line. They are held in one list, since lines may be millions.
pub struct SampleInput<'a> {
    pub tokens: Vec<&'a str>,
    /// Where each line begins in `tokens`, and where the last one ends.
    starts: Vec<u32>,
}

impl<'a> SampleInput<'a> {
    pub fn new(text: &'a str) -> Self {
        let mut tokens = Vec::new();
        let mut starts = vec![0];
        for line in text.trim_ascii_end().lines() {
            tokens.extend(line.split_ascii_whitespace());
            starts.push(tokens.len() as u32);
        }
        Self { tokens, starts }
    }

    pub fn line_count(&self) -> usize {
        self.starts.len() - 1
    }

    /// Past the end, every line is empty.
    pub fn line(&self, index: usize) -> &[&'a str] {
        match self.starts.get(index..index + 2) {
            Some(&[start, end]) => &self.tokens[start as usize..end as usize],
            _ => &[],
        }
    }
}

/// The lines of an input.
#[derive(Clone)]
pub struct Layout {
    pub parts: Vec<Part>,
    /// The first line is `t`, and what follows it is a test.
    pub has_tests: bool,
}

/// A line, or some parts that repeat.
#[derive(Clone)]
pub enum Part {
    Row(Row),
    Repeat(Count, Vec<Part>),
}

/// A line: some single values, and then its tail. An empty line has neither.
#[derive(Clone, Copy)]
pub struct Row {
    /// The column of its first value, which also identifies the row.
    pub first: Column,
    pub singles: usize,
    pub tail: RowTail,
}

/// What follows the single values of a line.
#[derive(Clone, Copy, PartialEq)]
pub enum RowTail {
    Nothing,
    List(Count),
    /// The line is a query: its first word decides how many follow.
    Arguments,
    /// A row of a triangular table. The first has one value, and each has one more.
    Rising,
    /// The same, but each has one fewer, and the last has one.
    Falling,
}

impl Row {
    pub fn is_blank(self) -> bool {
        self.singles == 0 && self.tail == RowTail::Nothing
    }
    /// The column after its own. Its tail has one, even if there is nothing in it.
    pub fn end(self) -> Column {
        self.first + self.singles + 1
    }
}

impl Layout {
    /// The parts of one test, or else all of them.
    pub fn body(&self) -> &[Part] {
        match &self.parts[..] {
            [_, Part::Repeat(_, test)] if self.has_tests => test,
            parts => parts,
        }
    }

    /// Whether both take the same values for counts, and so read any input alike.
    pub fn reads_like(&self, other: &Self) -> bool {
        self.counted_blocks() == other.counted_blocks()
    }

    /// `2 * n` lines are read as two blocks of `n` are, and `n + 1` as `n` and a line.
    fn counted_blocks(&self) -> Vec<Count> {
        let mut blocks = Vec::new();
        for count in counts(&self.parts) {
            let Count::Of(column, form) = count else { continue };
            let same = Count::Of(column, CountForm::Same);
            match form {
                CountForm::Twice => blocks.extend([same; 2]),
                CountForm::OneMore => blocks.push(same),
                _ => blocks.push(count),
            }
        }
        blocks
    }
}

impl Part {
    /// The row of an edge, if this is `n - 1` lines that could be those of a tree.
    pub fn as_tree(&self) -> Option<Row> {
        let Self::Repeat(Count::Of(_, CountForm::OneLess), body) = self else { return None };
        match body[..] {
            [Self::Row(row @ Row { singles: 2.., tail: RowTail::Nothing, .. })] => Some(row),
            _ => None,
        }
    }

    pub fn end(&self) -> Column {
        match self {
            Self::Row(row) => row.end(),
            Self::Repeat(_, body) => end(body),
        }
    }
}

/// How many columns these parts and those before them have.
pub fn end(parts: &[Part]) -> Column {
    parts.last().map_or(0, Part::end)
}

/// Every count in a layout, in the order of the input.
pub fn counts(parts: &[Part]) -> Vec<Count> {
    let mut found = Vec::new();
    for part in parts {
        match part {
            Part::Row(Row { tail: RowTail::List(count), .. }) => found.push(*count),
            Part::Row(_) => {}
            Part::Repeat(count, body) => {
                found.push(*count);
                found.extend(counts(body));
            }
        }
    }
    found
}

/// How many values a list has, or how many rounds a `repeat`.
#[derive(Clone, Copy, PartialEq)]
pub enum Count {
    Constant(usize),
    Of(Column, CountForm),
}

/// How a count follows from an earlier value.
#[derive(Clone, Copy, PartialEq)]
pub enum CountForm {
    Same,
    OneLess,
    OneMore,
    Twice,
    Thrice,
    PowerOfTwo,
}

pub const FORMS: [CountForm; 6] = [
    CountForm::Same,
    CountForm::OneLess,
    CountForm::OneMore,
    CountForm::Twice,
    CountForm::Thrice,
    CountForm::PowerOfTwo,
];

impl Count {
    /// `values` has the latest integer of each column.
    pub fn evaluate(self, values: &[Option<i64>]) -> Option<usize> {
        let (value, form) = match self {
            Self::Constant(count) => return Some(count),
            Self::Of(column, form) => (usize::try_from(values[column]?).ok()?, form),
        };
        match form {
            CountForm::Same => Some(value),
            CountForm::OneLess => value.checked_sub(1),
            CountForm::OneMore => value.checked_add(1),
            CountForm::Twice => value.checked_mul(2),
            CountForm::Thrice => value.checked_mul(3),
            CountForm::PowerOfTwo => (value < 24).then(|| 1 << value),
        }
    }

    pub fn column(self) -> Option<Column> {
        if let Self::Of(column, _) = self { Some(column) } else { None }
    }
}
