//! The compiler's IR in a form that dead code has no effect on.
//!
//! Only what the entry points lead to is kept. Symbols and types are numbered in the order in which
//! they are met, since their own names count the items around them.

use std::collections::{BTreeSet, HashMap};

use crate::bundle::ir::{self, demangle};

/// A definition that opens with none of these can be seen from outside, as `main` can, or an
/// allocator, or the list of what is `#[used]`.
const HIDDEN: [&str; 5] = ["internal", "private", "external", "type", "comdat"];

/// Two programs that are equal do the same.
#[derive(Default, PartialEq)]
pub struct Program {
    code: String,
    /// Of its own functions and statics.
    pub names: BTreeSet<String>,
}

impl Program {
    pub fn of(ir: &str) -> Self {
        let definitions = ir::definitions(ir);
        let opens_with =
            |name: &str, word: &str| definitions[name].iter().take(3).any(|it| *it == word);
        let mut met = Vec::from_iter(definitions.keys().copied());
        met.retain(|name| {
            !name.starts_with('!') && !HIDDEN.iter().any(|word| opens_with(name, word))
        });
        met.sort_by_cached_key(|name| demangle(name));
        let mut numbers: HashMap<&str, usize> = met.iter().copied().zip(0..).collect();
        let mut program = Program::default();
        let mut next = 0;
        while let Some(&name) = met.get(next) {
            // A constant or a type has a made-up name, and only its content counts.
            if name.starts_with('@') && !opens_with(name, "private") {
                program.code += &demangle(name);
                let is_own = |name: &String| name.contains("main::") || !name.contains("::");
                program.names.extend(Some(demangle(name)).filter(is_own));
            }
            // Metadata and attributes are numbered too, but they are only hints.
            for &word in definitions[name].iter().filter(|word| !word.starts_with(['!', '#'])) {
                if !definitions.contains_key(word) {
                    program.code.extend([" ", word]);
                    continue;
                }
                let number = *numbers.entry(word).or_insert(met.len());
                if number == met.len() {
                    met.push(word);
                }
                program.code += &format!(" @{number}");
            }
            next += 1;
        }
        program
    }
}
