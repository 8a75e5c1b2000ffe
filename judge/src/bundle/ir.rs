//! What a text compiles to: its LLVM IR, before any optimisation.

use std::collections::HashMap;

use anyhow::Result;

use super::compile::Compiler;
use super::diagnostic::CompileError;
use super::text::Text;

const FLAGS: [&str; 7] = [
    "--emit=llvm-ir",
    "--cap-lints=allow",
    "-Copt-level=0",
    "-Cno-prepopulate-passes",
    "-Ccodegen-units=1",
    "-Clto=off",
    "-Csymbol-mangling-version=v0",
];

/// The words of each function, constant, type and piece of metadata, by its name with its sigil.
pub type Definitions<'a> = HashMap<&'a str, Vec<&'a str>>;

/// The IR, or why there is none.
pub fn emit(
    text: &Text,
    compiler: &Compiler,
    flags: &[&str],
) -> Result<Result<String, Vec<CompileError>>> {
    let compiled = compiler.compile(text, &[&FLAGS, flags].concat())?;
    if !compiled.errors.is_empty() {
        return Ok(Err(compiled.errors));
    }
    Ok(Ok(fs_err::read_to_string(compiled.product.with_extension("ll"))?))
}

pub fn definitions(ir: &str) -> Definitions<'_> {
    let mut definitions = HashMap::new();
    let mut lines = ir.lines();
    while let Some(line) = lines.next() {
        let mut words = words_of(line);
        let name = match words[..] {
            ["define", ..] => {
                words.extend(lines.by_ref().take_while(|&line| line != "}").flat_map(words_of));
                words.iter().find(|word| word.starts_with('@')).copied()
            }
            [name, "=", ..] => Some(name),
            ["module", "asm", ..] => Some(line),
            _ => None,
        };
        definitions.extend(name.map(|name| (name, words)));
    }
    definitions
}

/// A symbol as Rust would write it, such as `<main::lib::Out>::write_fmt`.
pub fn demangle(symbol: &str) -> String {
    format!("{:#}", rustc_demangle::demangle(symbol.trim_matches(['@', '"'])))
}

/// The words and the signs of a line, up to any comment. What is in quotes stays in one word.
fn words_of(line: &str) -> Vec<&str> {
    let mut words = Vec::new();
    let (mut start, mut is_quoted) = (0, false);
    for (at, c) in line.char_indices() {
        is_quoted ^= c == '"';
        if !is_quoted && " ,()[]{}<>*;".contains(c) {
            words.extend([&line[start..at], line[at..=at].trim()]);
            start = at + 1;
        }
    }
    words.push(&line[start..]);
    words.into_iter().filter(|word| !word.is_empty()).take_while(|&word| word != ";").collect()
}
