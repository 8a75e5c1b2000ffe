//! Reads YAML into structs, as leniently as PyYAML does: of two equal keys, the last counts.

use std::str::FromStr;

use anyhow::{Result, anyhow};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_saphyr::{
    DuplicateKeyPolicy, Error, NonFiniteFloatPolicy, Options, UserMessageFormatter,
};

use super::keys::{self, Parsed};
use crate::util::text::escape;

/// A single value as text, even if it looks like a number.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(from = "TypedScalar")]
pub struct Scalar(pub String);

/// A list of words, or a string of them.
#[derive(Clone, Deserialize)]
#[serde(from = "WordsAsWritten")]
pub struct Words(pub Vec<String>);

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a single value")]
enum TypedScalar {
    Text(String),
    Integer(i64),
    Real(f64),
    Truth(bool),
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a list of words")]
enum WordsAsWritten {
    Text(Scalar),
    List(Vec<Scalar>),
}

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
pub fn quantity<T: FromStr>(key: &str, value: &Option<Scalar>, unit: &str) -> Result<Option<T>> {
    let Some(Scalar(text)) = value else { return Ok(None) };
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

impl From<TypedScalar> for Scalar {
    fn from(scalar: TypedScalar) -> Self {
        Self(match scalar {
            TypedScalar::Text(text) => text,
            TypedScalar::Integer(number) => number.to_string(),
            TypedScalar::Real(number) => format!("{number:?}"),
            TypedScalar::Truth(truth) => truth.to_string(),
        })
    }
}

impl From<WordsAsWritten> for Words {
    fn from(words: WordsAsWritten) -> Self {
        Self(match words {
            WordsAsWritten::Text(text) => text.0.split_whitespace().map(str::to_owned).collect(),
            WordsAsWritten::List(items) => items.into_iter().map(|item| item.0).collect(),
        })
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
        let text = "words: a\nwords: [n, 1.0, 1e-9, b c]\nhint: x\ninner: {speed: 1}";
        let parsed: Parsed<File> = parse(text, "hint").unwrap();
        assert_eq!(parsed.value.words.unwrap().0, ["n", "1.0", "1e-9", "b c"]);
        assert!(parsed.value.inner.is_some());
        assert_eq!(parsed.unknown_keys, ["inner.speed"]);
    }

    proptest! {
        #![proptest_config(crate::util::seed::proptest_config())]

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
