//! Finds what does not compile on the judge's operating system, with only our own system's std.
//!
//! The `cfg`s are settled as they would be there, and what only our system has loses its name. The
//! compiler then says whether the code still needs it.

use std::env::consts::OS;

use anyhow::Result;
use judge_core::problem::site::profile::System;

use crate::bundle::compile::Compiler;
use crate::bundle::diagnostic::CompileError;
use crate::bundle::imports;
use crate::bundle::source::cfg::{self, Conditions};
use crate::bundle::syntax::{Source, Token, Tokens};
use crate::bundle::text::{Edits, Text};

/// The modules of `std::os` that only some systems have.
const MODULES: [&str; 5] = ["fd", "linux", "macos", "unix", "windows"];

/// The C functions that solutions declare for speed or for stack, and that Windows lacks.
const POSIX: &str = "fread_unlocked fwrite_unlocked getchar_unlocked getrlimit madvise mmap \
    mprotect munmap putchar_unlocked setrlimit";

const ABSENT: &str = "__absent";

pub fn errors(code: &Text, system: System, compiler: &Compiler) -> Result<Vec<CompileError>> {
    if system.name() == OS {
        return Ok(Vec::new());
    }
    let (family, modules, lacked_functions): (_, &[&str], _) = match system {
        System::Linux => ("unix", &["fd", "linux", "unix"], ""),
        System::Windows => ("windows", &["windows"], POSIX),
    };
    let set = [
        family.into(),
        format!("target_family={family:?}"),
        format!("target_os={:?}", system.name()),
    ];
    let names = &["unix", "windows", "target_family", "target_os"];
    let settled = cfg::settle(code, Conditions { names, set: &set })?.unwrap_or_default();

    let tokens = Source::lex(&settled)?.tokens;
    let (theirs, mut absent): (Vec<_>, Vec<_>) =
        os_modules(&tokens).into_iter().partition(|module| modules.contains(&module.text));
    let is_lacked = |name: &str| lacked_functions.split(' ').any(|lacked| lacked == name);
    for at in (0..tokens.len()).filter(|&at| tokens.before(at, 1) == "fn") {
        let is_declaration = tokens.text(at + tokens.until(at, &["{", ";"]).len()) == ";";
        if is_declaration && is_lacked(tokens[at].text) {
            absent.push(tokens[at]);
        }
    }
    if absent.is_empty() && *settled == **code {
        return Ok(Vec::new());
    }
    let mut edits = Edits::default();
    absent.iter().for_each(|token| edits.replace(token.start..token.start, ABSENT));
    let mut errors = compiler.compile(&edits.apply(&settled), &["--emit=metadata"])?.errors;
    errors.retain_mut(|error| {
        let is_its =
            |name: &&str| error.names.iter().any(|it| it.trim_start_matches(ABSENT) == *name);
        // Code that uses their system's modules may fail only because we lack those.
        let Some(name) = absent.iter().map(|token| token.text).find(is_its) else {
            return theirs.is_empty();
        };
        error.message = format!("there is no `{name}` on {}", system.name());
        error.notes.clear();
        error.labels.iter_mut().for_each(|label| label.text.clear());
        true
    });
    Ok(errors)
}

/// Each of [`MODULES`] that follows `os` in a path or an import.
fn os_modules<'a>(tokens: &[Token<'a>]) -> Vec<Token<'a>> {
    let mut pairs = Vec::new();
    for at in 0..tokens.len() {
        if tokens.text(at + 1) == "::" {
            pairs.extend(tokens.get(at + 2).map(|&next| (tokens[at], next)));
        }
        for leaf in imports::tree_at(tokens, at).into_iter().flat_map(imports::leaves) {
            pairs.extend(leaf.path.windows(2).map(|pair| (pair[0], pair[1])));
        }
    }
    pairs.retain(|(parent, module)| parent.text == "os" && MODULES.contains(&module.text));
    let mut modules = Vec::from_iter(pairs.into_iter().map(|(_, module)| module));
    modules.sort_by_key(|module| module.start);
    modules.dedup_by_key(|module| module.start);
    modules
}
