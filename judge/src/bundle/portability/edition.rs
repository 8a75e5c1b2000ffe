//! Finds the user's code that does one thing in its own edition, and another in the bundle's.
//!
//! The editions differ mostly in when a temporary is dropped, and the compiler's lints miss the
//! commonest case, a `RefCell`'s guard. So the code is compiled in both, and each function must make
//! the same calls in the same order. Freeing memory does not count.

use std::collections::{BTreeSet, HashSet};

use anyhow::Result;

use crate::bundle::compile::{Compiler, Link};
use crate::bundle::crates::{Crate, Crates};
use crate::bundle::diagnostic::CompileError;
use crate::bundle::draft::Draft;
use crate::bundle::ir::{self, Definitions, demangle};
use crate::bundle::result::{BundleFailure, Mismatch};
use crate::bundle::text::Text;

/// Code of 2015 has been rewritten for this edition, in which it acts the same.
const OLDEST: &str = "2018";

/// Without unwinding, each value is dropped in few places.
const FLAGS: [&str; 2] = ["-Cpanic=abort", "-Cdebuginfo=1"];

/// How the types start whose `Drop` only frees memory.
const CONTAINERS: [&str; 4] = ["<alloc::", "<core::array::", "<hashbrown::", "<std::io::error::"];

pub fn check(
    code: &Text,
    draft: &Draft,
    compiler: &Compiler,
    link: Link,
) -> Result<Option<BundleFailure>> {
    let Compiler { crates, edition, .. } = *compiler;
    let solution = &crates[Crates::SOLUTION];
    let mut seen = BTreeSet::from([edition.max(OLDEST)]);
    for krate in [solution].into_iter().chain(draft.inlined.iter().map(|&id| &crates[id])) {
        let own = krate.edition.as_str().max(OLDEST);
        if krate.is_published() || !seen.insert(own) {
            continue;
        }
        let mut changes = differences(code, &FLAGS, own, compiler)?;
        // The solution and the libraries need not compile in each other's editions.
        if changes.is_err() && krate.edition == solution.edition {
            let links = &[compiler.links, &link(&draft.inlined.iter().copied().collect())].concat();
            changes = differences(&draft.solution, &FLAGS, own, &Compiler { links, ..*compiler })?;
        } else if changes.is_err() {
            let flags = [&FLAGS[..], &["--crate-type=lib", "-Clink-dead-code"]].concat();
            changes = differences(&draft.libraries, &flags, own, compiler)?;
        }
        let is_alike = |it: &&Crate| it.edition.as_str().max(OLDEST) == own && !it.is_published();
        let owner = |change: &CompileError| change.owner(crates).filter(is_alike);
        let errors = match changes {
            Ok(changes) => changes.into_iter().filter(|it| owner(it).is_some()).collect(),
            // What does not compile in both cannot be shown to be the same.
            Err(errors) => errors,
        };
        if let Some(first) = errors.first() {
            let krate = owner(first).unwrap_or(krate);
            let (name, own) = (krate.package_name().to_owned(), krate.edition.clone());
            let mismatch = Mismatch::Edition { krate: name, own, edition: edition.to_owned() };
            return Ok(Some(BundleFailure::NotPortable(mismatch, errors)));
        }
    }
    Ok(None)
}

/// Where each function first does something else in the edition `own`, if the text compiles.
fn differences(
    text: &Text,
    flags: &[&str],
    own: &str,
    compiler: &Compiler,
) -> Result<Result<Vec<CompileError>, Vec<CompileError>>> {
    let tested = ir::emit(text, &Compiler { edition: own, ..*compiler }, flags)?;
    let (tested, bundled) = match (tested, ir::emit(text, compiler, flags)?) {
        (Ok(tested), Ok(bundled)) => (tested, bundled),
        (Err(errors), _) | (_, Err(errors)) => return Ok(Err(errors)),
    };
    let (tested, bundled) = (ir::definitions(&tested), ir::definitions(&bundled));
    let mut bytes = BTreeSet::new();
    for function in
        tested.keys().filter(|name| name.starts_with('@') && bundled.contains_key(*name))
    {
        let (before, after) = (calls(function, &tested), calls(function, &bundled));
        let same = before.iter().zip(&after).take_while(|(a, b)| a.action == b.action).count();
        if let Some(call) = before.get(same).or(after.get(same)) {
            bytes.extend(text.byte_at(call.line, call.column.max(1)));
        }
    }
    let message = "from here on, a value is dropped at another time, or another function is called";
    Ok(Ok(bytes
        .into_iter()
        .map(|byte| CompileError::at(text, byte..byte, message.into()))
        .collect()))
}

struct Call<'a> {
    /// The callee, and for a drop the variable, unless that is a temporary.
    action: (&'a str, Option<&'a str>),
    line: usize,
    column: usize,
}

/// The calls in a function that can be told to have happened. Each edition panics in its own way.
fn calls<'a>(function: &str, ir: &Definitions<'a>) -> Vec<Call<'a>> {
    let words = &ir[function];
    let mut calls = Vec::new();
    for at in
        (1..words.len()).filter(|&at| words[at] == "(" && words[at - 1].starts_with('@')).skip(1)
    {
        let (callee, name) = (words[at - 1], demangle(words[at - 1]));
        let is_drop = name.starts_with("core::ptr::drop_");
        let is_plumbing =
            ["llvm.", "core::fmt::", "<core::fmt::"].iter().any(|it| name.starts_with(it));
        if is_plumbing
            || name.contains("panic")
            || is_drop && !has_effect(callee, ir, &mut HashSet::new())
        {
            continue;
        }
        let place = word_after("!dbg", &words[at..]).and_then(|id| ir.get(id));
        let number =
            |key| place.and_then(|place| word_after(key, place)?.parse().ok()).unwrap_or(0);
        let mut arguments = words[at..].iter().copied().take_while(|&word| word != "!dbg");
        let is_variable = |word: &&str| {
            word.strip_prefix('%').is_some_and(|name| name.contains(char::is_alphabetic))
        };
        let action = (callee, arguments.find(is_variable).filter(|_| is_drop));
        calls.push(Call { action, line: number("line:"), column: number("column:") });
    }
    calls
}

/// Whether a function leads to a `Drop` that may do more than free memory.
fn has_effect<'a>(function: &'a str, ir: &Definitions<'a>, seen: &mut HashSet<&'a str>) -> bool {
    let name = demangle(function);
    let is_container = CONTAINERS.iter().any(|start| name.starts_with(start));
    let mut used = ir.get(function).into_iter().flatten().filter(|word| word.starts_with('@'));
    name.ends_with(" as core::ops::drop::Drop>::drop") && !is_container
        || seen.insert(function) && used.any(|used| has_effect(used, ir, seen))
}

fn word_after<'a>(key: &str, words: &[&'a str]) -> Option<&'a str> {
    words.iter().skip_while(|&&word| word != key).nth(1).copied()
}
