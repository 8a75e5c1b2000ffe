//! Reads YAML, with errors that name the key.

use std::str::FromStr;

use anyhow::{Context, Result, anyhow, bail, ensure};
use yaml_rust2::parser::{Event, Parser};
use yaml_rust2::{Yaml, YamlLoader};

use crate::util::text::escape;

/// Of a document with its aliases expanded. A few lines could otherwise fill the memory.
const MOST_NODES: usize = 2_000_000;
const DEEPEST: usize = 64;

/// A mapping. An empty file is one with no keys.
pub fn parse(text: &str) -> Result<Yaml> {
    check_size(text)?;
    let mut documents = YamlLoader::load_from_str(text)?;
    ensure!(documents.len() <= 1, "it holds several documents");
    let document = documents.pop().unwrap_or(Yaml::Null);
    ensure!(document.is_hash() || is_absent(&document), "expected keys with values");
    Ok(document)
}

pub fn is_absent(value: &Yaml) -> bool {
    matches!(value, Yaml::Null | Yaml::BadValue)
}

/// A single value, as text.
pub fn scalar(value: &Yaml) -> Option<String> {
    match value {
        Yaml::String(text) | Yaml::Real(text) => Some(text.clone()),
        Yaml::Integer(number) => Some(number.to_string()),
        Yaml::Boolean(truth) => Some(truth.to_string()),
        _ => None,
    }
}

/// The keys of a mapping with their values, in order.
pub fn entries(map: &Yaml) -> Vec<(String, &Yaml)> {
    let pairs = map.as_hash().into_iter().flatten();
    pairs.map(|(key, value)| (scalar(key).unwrap_or_default(), value)).collect()
}

/// The value of a key, parsed with `unit` after it.
pub fn value<T: FromStr>(map: &Yaml, key: &str, unit: &str) -> Result<Option<T>> {
    if is_absent(&map[key]) {
        return Ok(None);
    }
    let text = scalar(&map[key]).with_context(|| format!("`{key}` must be a single value"))?;
    let parsed = format!("{text}{unit}").parse();
    parsed.map(Some).map_err(|_| anyhow!("`{key}` cannot be `{}`", escape(text)))
}

/// The value of a key that is a list of words, or a string of them.
pub fn words(map: &Yaml, key: &str) -> Result<Option<Vec<String>>> {
    let words = match &map[key] {
        absent if is_absent(absent) => return Ok(None),
        Yaml::Array(items) => items.iter().map(scalar).collect(),
        other => scalar(other).map(|text| text.split_whitespace().map(str::to_owned).collect()),
    };
    words.map(Some).with_context(|| format!("`{key}` must be a list of words"))
}

fn check_size(text: &str) -> Result<()> {
    let mut parser = Parser::new_from_str(text);
    let mut nodes = 0;
    // For each open collection, its anchor and the count at its start.
    let mut open = Vec::new();
    let mut sizes = std::collections::HashMap::new();
    loop {
        match parser.next_token()?.0 {
            Event::StreamEnd => return Ok(()),
            Event::SequenceStart(anchor, _) | Event::MappingStart(anchor, _) => {
                open.push((anchor, nodes));
            }
            Event::SequenceEnd | Event::MappingEnd => {
                sizes.extend(open.pop().map(|(anchor, start)| (anchor, nodes - start)));
            }
            Event::Scalar(text, _, anchor, _) => {
                sizes.insert(anchor, text.len() / 64);
                nodes += text.len() / 64;
            }
            Event::Alias(anchor) => nodes += sizes.get(&anchor).unwrap_or(&0),
            _ => {}
        }
        nodes += 1;
        if nodes > MOST_NODES || open.len() > DEEPEST {
            bail!("it is too large, or nested too deeply");
        }
    }
}
