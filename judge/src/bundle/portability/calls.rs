//! The calls that each function makes, as far as the program could tell that they happened.

use std::collections::HashSet;

use crate::bundle::ir::{Definitions, demangle};

/// The methods that tell whether a guard is held, or how many own an `Rc`.
const PROBES: &str =
    "into_inner get_mut strong_count try_borrow try_borrow_mut try_lock try_unwrap upgrade";

const GUARDS: [&str; 2] = ["core::cell::", "std::sync::"];
const COUNTED: [&str; 2] = ["alloc::rc::", "alloc::sync::"];

/// The other types whose `Drop` only frees memory, or a lock that can be taken twice.
const QUIET: [&str; 5] =
    ["alloc::", "core::", "hashbrown::", "std::io::error::", "std::sync::reentrant_lock::"];

/// The calls in one program.
pub struct Calls<'a> {
    pub ir: Definitions<'a>,
    guards_matter: bool,
    has_probe: bool,
}

pub struct Call<'a> {
    pub callee: String,
    /// For a drop, what is dropped, unless that is a temporary.
    variable: Option<&'a str>,
    pub line: usize,
    pub column: usize,
}

impl<'a> Calls<'a> {
    pub fn new(ir: Definitions<'a>, guards_matter: bool) -> Self {
        let mut calls = Self { ir, guards_matter, has_probe: false };
        let is_probe = |name: String| {
            is_in(&name, &[GUARDS, COUNTED].concat())
                && PROBES.split(' ').any(|probe| name.ends_with(&format!("::{probe}")))
        };
        let own = calls.functions().filter(|function| demangle(function).contains("main::"));
        let own =
            own.filter(|function| !is_in(&demangle(function), &["alloc::", "core::", "std::"]));
        let has_probe =
            own.flat_map(|function| calls.used_by(function)).map(demangle).any(is_probe);
        calls.has_probe = has_probe;
        calls
    }

    pub fn functions(&self) -> impl Iterator<Item = &'a str> {
        self.ir.iter().filter(|(_, words)| words[0] == "define").map(|(&name, _)| name)
    }

    /// Those of one function, in order. Each edition panics in its own way, so that is left out.
    pub fn of(&self, function: &str) -> Vec<Call<'a>> {
        let words = &self.ir[function];
        let opens_call = |&at: &usize| words[at] == "(" && words[at - 1].starts_with('@');
        let mut calls = Vec::new();
        for at in (1..words.len()).filter(opens_call).skip(1) {
            let callee = demangle(words[at - 1]);
            let is_drop = callee.starts_with("core::ptr::drop_");
            let is_panic = callee.contains("panic") || is_in(&callee, &["llvm.", "core::fmt::"]);
            if is_panic || is_drop && !self.has_effect(words[at - 1], &mut HashSet::new()) {
                continue;
            }
            let mut arguments = words[at..].iter().copied().take_while(|&word| word != "!dbg");
            let is_variable =
                |word: &&str| word.starts_with('%') && word.contains(char::is_alphabetic);
            let variable = if is_drop { arguments.find(is_variable) } else { None };
            let place = word_after("!dbg", &words[at..]).and_then(|id| self.ir.get(id));
            let number = |key| word_after(key, place?)?.parse().ok();
            let [line, column] = ["line:", "column:"].map(|key| number(key).unwrap_or(0));
            calls.push(Call { callee, variable, line, column });
        }
        calls
    }

    /// Whether a function leads to a `Drop` that can be told to have run.
    fn has_effect(&self, function: &'a str, seen: &mut HashSet<&'a str>) -> bool {
        let name = demangle(function);
        let is_quiet = match &name {
            name if is_in(name, &GUARDS) && !name.contains("reentrant") => {
                !self.guards_matter && !self.has_probe
            }
            name if is_in(name, &COUNTED) => !self.has_probe,
            name => is_in(name, &QUIET),
        };
        name.ends_with(" as core::ops::drop::Drop>::drop") && !is_quiet
            || seen.insert(function)
                && self.used_by(function).any(|used| self.has_effect(used, seen))
    }

    fn used_by(&self, function: &str) -> impl Iterator<Item = &'a str> {
        self.ir.get(function).into_iter().flatten().copied().filter(|word| word.starts_with('@'))
    }
}

impl Call<'_> {
    pub fn is_like(&self, other: &Call) -> bool {
        self.callee == other.callee && self.variable == other.variable
    }

    pub fn dropped_type(&self) -> Option<&str> {
        self.callee.strip_prefix("core::ptr::drop_")?.split_once('<')?.1.strip_suffix('>')
    }

    pub fn drops_temporary(&self) -> bool {
        self.dropped_type().is_some() && self.variable.is_none()
    }
}

/// Whether a function, or the type that it is a method of, is in one of these modules.
fn is_in(name: &str, modules: &[&str]) -> bool {
    modules.iter().any(|module| name.trim_start_matches('<').starts_with(module))
}

fn word_after<'a>(key: &str, words: &[&'a str]) -> Option<&'a str> {
    words.iter().skip_while(|&&word| word != key).nth(1).copied()
}
