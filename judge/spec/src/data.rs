//! The values of an input, and how they are spelt.

/// The value of one field.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Data {
    /// A decimal counts in units of its last place.
    Number(i128),
    Word(Vec<u8>),
    List(Vec<Data>),
}

impl Data {
    /// The greatest magnitude of a number in it, or length of a word.
    pub fn peak(&self) -> u128 {
        match self {
            Self::Number(number) => number.unsigned_abs(),
            Self::Word(word) => word.len() as u128,
            Self::List(list) => list.iter().map(Self::peak).max().unwrap_or(0),
        }
    }
    // The parser has checked the types, so these three need no way to fail.

    pub fn number(&self) -> i128 {
        if let Self::Number(number) = self { *number } else { 0 }
    }

    pub fn word(&self) -> &[u8] {
        if let Self::Word(word) = self { word } else { &[] }
    }

    pub fn list(&self) -> &[Data] {
        if let Self::List(list) = self { list } else { &[] }
    }
}

/// What an input holds for one line of the spec.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Parsed {
    /// `choice` is the line of a `one of` that fitted.
    Values {
        choice: usize,
        fields: Vec<Data>,
    },
    Rounds(Vec<Vec<Parsed>>),
    Graph {
        vertices: usize,
        edges: Vec<Edge>,
    },
    Nothing,
}

/// An edge of a graph. Its ends count from 0, whatever the input's base.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Edge {
    pub from: usize,
    pub to: usize,
    pub weight: Option<Data>,
}

/// Spells a number that counts in units of its last place.
pub fn spell(number: i128, places: u32) -> String {
    if places == 0 {
        return number.to_string();
    }
    let sign = if number < 0 { "-" } else { "" };
    let (size, unit) = (number.unsigned_abs(), 10_u128.pow(places));
    format!("{sign}{}.{:02$}", size / unit, size % unit, places as usize)
}

/// Reads a number in units of its last place. Only the usual spelling counts: no `+`, no leading
/// zero and no `-0`.
pub fn read_number(token: &[u8], places: u32) -> Option<i128> {
    let negative = token.first() == Some(&b'-');
    let digits = &token[usize::from(negative)..];
    let (whole, fraction) = match digits.iter().position(|&byte| byte == b'.') {
        Some(point) if point + 1 < digits.len() => (&digits[..point], &digits[point + 1..]),
        _ => (digits, &[][..]),
    };
    let padding = places.checked_sub(u32::try_from(fraction.len()).ok()?)?;
    // 38 digits always fit in an `i128`.
    if matches!(whole, [] | [b'0', _, ..]) || whole.len() + places as usize > 38 {
        return None;
    }
    let size = append_digits(append_digits(0, whole)?, fraction)? * 10_i128.pow(padding);
    match negative {
        true if size == 0 => None,
        true => Some(-size),
        false => Some(size),
    }
}

fn append_digits(mut number: i128, digits: &[u8]) -> Option<i128> {
    for digit in digits {
        if !digit.is_ascii_digit() {
            return None;
        }
        number = number * 10 + i128::from(digit - b'0');
    }
    Some(number)
}
