//! Finds the user's code that does one thing in its own edition, and another in the bundle's.
//!
//! The editions differ mostly in when a temporary is dropped, and the compiler's lints miss the
//! commonest case, a `RefCell`'s guard. So the code is compiled in both, and each function must make
//! the same calls in the same order.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;

use super::calls::Calls;
use crate::bundle::compile::{Compiler, Link};
use crate::bundle::crates::{Crate, Crates};
use crate::bundle::diagnostic::CompileError;
use crate::bundle::ir;
use crate::bundle::result::{BundleFailure, Mismatch};
use crate::bundle::source::LibraryModule;
use crate::bundle::text::{Edits, Text};

/// Code of 2015 has been rewritten for this edition, in which it acts the same.
const OLDEST: &str = "2018";

/// Without unwinding, each value is dropped in few places.
const FLAGS: [&str; 2] = ["-Cpanic=abort", "-Cdebuginfo=1"];

pub fn check(
    code: &Text,
    modules: &[LibraryModule],
    compiler: &Compiler,
    link: Link,
) -> Result<Option<BundleFailure>> {
    let Compiler { crates, edition, .. } = *compiler;
    let solution = &crates[Crates::SOLUTION];
    let mut seen = BTreeSet::from([edition.max(OLDEST)]);
    for krate in [solution].into_iter().chain(modules.iter().map(|it| &crates[it.krate])) {
        let own = krate.edition.as_str().max(OLDEST);
        if krate.is_published() || !seen.insert(own) {
            continue;
        }
        let mut changes = differences(code, &FLAGS, own, compiler)?;
        // The solution and the libraries need not compile in each other's editions.
        if changes.is_err() && krate.edition == solution.edition {
            let links =
                &[compiler.links, &link(&modules.iter().map(|it| it.krate).collect())].concat();
            let alone = solution_alone(code, modules, crates);
            changes = differences(&alone, &FLAGS, own, &Compiler { links, ..*compiler })?;
        } else if changes.is_err() {
            let flags = [&FLAGS[..], &["--crate-type=lib", "-Clink-dead-code"]].concat();
            changes = differences(&libraries_alone(code, modules), &flags, own, compiler)?;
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

/// The code with each library taken from cargo's own build of it.
fn solution_alone(code: &Text, modules: &[LibraryModule], crates: &Crates) -> Text {
    let mut edits = Edits::default();
    for module in modules {
        edits.replace(module.body.clone(), crates[module.krate].reexport());
    }
    edits.apply(code)
}

fn libraries_alone(code: &Text, modules: &[LibraryModule]) -> Text {
    let mut text = Text::default();
    for module in modules {
        text.push_part(code, module.whole.clone());
    }
    text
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
    // A guard that is released sooner than in the test can only let more through.
    let is_held_longer = own > compiler.edition;
    let [tested, bundled] = [tested, bundled].map(|ir| Calls::new(ir, is_held_longer));
    let mut changes = BTreeMap::new();
    for function in tested.functions().filter(|function| bundled.ir.contains_key(function)) {
        let (before, after) = (tested.of(function), bundled.of(function));
        let same = before.iter().zip(&after).take_while(|(a, b)| a.is_like(b)).count();
        let first = before.get(same).into_iter().chain(after.get(same));
        let Some(call) = first.min_by_key(|call| !call.drops_temporary()) else { continue };
        let message = match call.dropped_type() {
            Some(dropped) => format!("a `{dropped}` is dropped here in only one of the editions"),
            None => format!("`{}` is called here in only one of the editions", call.callee),
        };
        changes.extend(text.byte_at(call.line, call.column.max(1)).map(|byte| (byte, message)));
    }
    let error = |(byte, message)| CompileError::at(text, byte..byte, message);
    Ok(Ok(changes.into_iter().map(error).collect()))
}
