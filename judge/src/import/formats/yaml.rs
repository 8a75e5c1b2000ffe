//! Reads YAML into structs, as leniently as PyYAML does: of two equal keys, the last counts.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use anyhow::{Result, anyhow};
use judge_core::util::text::escape;
use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{DeserializeOwned, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_saphyr::{
    DuplicateKeyPolicy, Error, NonFiniteFloatPolicy, Options, UserMessageFormatter,
};

use super::keys::{self, Parsed};

/// A value that a format allows in several forms. The items of a list stay as they are written,
/// even those that look like numbers.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub enum Value {
    Text(String),
    List(Vec<String>),
    Map(BTreeMap<String, Option<Value>>),
}

/// A list of words, or a string of them.
#[derive(Deserialize)]
#[serde(try_from = "Value")]
pub struct Words(pub Vec<String>);

/// An empty file is one with no keys. For `harmless`, see [`keys::read`].
pub fn parse<T: Default + DeserializeOwned>(text: &str, harmless: &str) -> Result<Parsed<T>> {
    let parsed = serde_saphyr::with_deserializer_from_str_with_options(text, options(), |file| {
        keys::read::<Option<T>, _>(file, harmless)
    });
    let Parsed { value, unknown_keys } = parsed.map_err(|error| explain(&error, text))?;
    Ok(Parsed { value: value.unwrap_or_default(), unknown_keys })
}

/// The same for a file of which only a part concerns us. Its keys need not even be text.
pub fn parse_part<T: Default + DeserializeOwned>(text: &str) -> Result<T> {
    let value = serde_saphyr::from_str_with_options::<Option<T>>(text, options());
    Ok(value.map_err(|error| explain(&error, text))?.unwrap_or_default())
}

/// The value of `key`, if it has one, parsed with `unit` after it.
pub fn quantity<T: FromStr>(key: &str, value: &Option<String>, unit: &str) -> Result<Option<T>> {
    let Some(text) = value else { return Ok(None) };
    let parsed = format!("{text}{unit}").parse();
    parsed.map(Some).map_err(|_| anyhow!("`{key}` cannot be `{}`", escape(text)))
}

fn options() -> Options {
    serde_saphyr::options! {
        duplicate_keys: DuplicateKeyPolicy::LastWins,
        coerce_quoted_scalars: true,
        strict_booleans: true,
        non_finite_float_policy: NonFiniteFloatPolicy::AsString,
        with_snippet: false,
    }
}

/// An error names no key, so this quotes the start of its line.
fn explain(error: &Error, text: &str) -> anyhow::Error {
    let cause = escape(error.render_with_formatter(&UserMessageFormatter));
    let index = error.location().and_then(|place| (place.line() as usize).checked_sub(1));
    match index.and_then(|index| text.lines().nth(index)) {
        Some(line) => {
            anyhow!("{cause}: `{}`", escape(String::from_iter(line.trim().chars().take(60))))
        }
        None => anyhow!(cause),
    }
}

impl Value {
    /// A map has none.
    pub fn words(&self) -> Vec<String> {
        match self {
            Self::Text(text) => text.split_whitespace().map(str::to_owned).collect(),
            Self::List(items) => items.clone(),
            Self::Map(_) => Vec::new(),
        }
    }
}

/// Not derived, since an untagged enum would have the numbers in a list parsed.
impl<'de> Deserialize<'de> for Value {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(ValueVisitor)
    }
}

struct ValueVisitor;

impl<'de> Visitor<'de> for ValueVisitor {
    type Value = Value;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("text, a list or keys with values")
    }

    fn visit_str<E>(self, text: &str) -> Result<Value, E> {
        Ok(Value::Text(text.to_owned()))
    }

    fn visit_bool<E>(self, truth: bool) -> Result<Value, E> {
        Ok(Value::Text(truth.to_string()))
    }

    fn visit_i64<E>(self, number: i64) -> Result<Value, E> {
        Ok(Value::Text(number.to_string()))
    }

    fn visit_u64<E>(self, number: u64) -> Result<Value, E> {
        Ok(Value::Text(number.to_string()))
    }

    fn visit_f64<E>(self, number: f64) -> Result<Value, E> {
        Ok(Value::Text(number.to_string()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<Value, A::Error> {
        Vec::deserialize(SeqAccessDeserializer::new(items)).map(Value::List)
    }

    fn visit_map<A: MapAccess<'de>>(self, entries: A) -> Result<Value, A::Error> {
        BTreeMap::deserialize(MapAccessDeserializer::new(entries)).map(Value::Map)
    }
}

impl TryFrom<Value> for Words {
    type Error = &'static str;

    fn try_from(value: Value) -> Result<Self, Self::Error> {
        match value {
            Value::Map(_) => Err("expected a list of words"),
            value => Ok(Self(value.words())),
        }
    }
}

impl Words {
    pub fn has(&self, word: &str) -> bool {
        self.0.iter().any(|own| own == word)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[derive(Default, Deserialize)]
    struct File {
        words: Option<Words>,
        inner: Option<Box<File>>,
    }

    #[test]
    fn the_last_of_two_keys_counts_and_each_unknown_one_is_named() {
        let text = "words: a\nwords: [n, 1.10, 007, 0x10, b c]\nhint: x\ninner: {speed: 1}";
        let parsed: Parsed<File> = parse(text, "hint").unwrap();
        assert_eq!(parsed.value.words.unwrap().0, ["n", "1.10", "007", "0x10", "b c"]);
        assert!(parsed.value.inner.is_some());
        assert_eq!(parsed.unknown_keys, ["inner.speed"]);
    }

    proptest! {
        #![proptest_config(ProptestConfig::with_cases(2000))]

        #[test]
        fn words_are_the_same_in_a_string_and_in_a_list(
            words in prop::collection::vec("[a-m][a-z_=]{0,3}|[1-9][0-9]{0,5}", 1..5),
        ) {
            for text in [words.join(" "), format!("[{}]", words.join(", "))] {
                let parsed: Parsed<File> = parse(&format!("words: {text}"), "").unwrap();
                prop_assert_eq!(&parsed.value.words.unwrap().0, &words);
            }
        }
    }
}
