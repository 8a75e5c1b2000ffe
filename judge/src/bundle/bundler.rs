//! Prunes a joined solution and compiles it, restoring what the compiler asks for until it works.

use std::collections::BTreeSet;

use anyhow::Result;

use super::compile::{Compiled, Compiler};
use super::crates::Crates;
use super::diagnostic::CompileError;
use super::draft::{Draft, Form};
use super::prune::{self, Pruner};
use super::refusal::{CrateRefusal, Refuser};
use super::source::Joined;
use super::syntax::Source;
use super::text::{Edits, Text};

/// One joined solution, and what it takes to compile it.
pub struct Bundler<'a> {
    pub joined: &'a Joined,
    pub crates: &'a Crates,
    pub compiler: &'a Compiler<'a>,
    /// Whether a form of the bundle will do.
    pub fits: &'a dyn Fn(Form, &str) -> bool,
}

/// A draft, and what the compiler made of it.
pub struct CompiledDraft {
    pub draft: Draft,
    pub compiled: Compiled,
}

/// Whose fault the errors of an attempt are.
pub enum Blame {
    /// It has none.
    Nobody,
    Solution,
    Crates(Vec<CrateRefusal>),
    Pruning,
}

impl Bundler<'_> {
    /// Returns the first attempt that compiles, or else the one that best explains why none does.
    pub fn run(&self) -> Result<(CompiledDraft, Blame)> {
        let source = Source::lex(&self.joined.text)?;
        let refuser = Refuser { joined: self.joined, source: &source, crates: self.crates };
        if !self.joined.has_inlined {
            return Ok(self.attempt(&self.joined.text)?.with_blame(&refuser));
        }
        let pruned = self.prune(&source, &refuser)?;
        if pruned.needs_nothing_restored(&refuser) {
            return Ok(pruned.with_blame(&refuser));
        }
        self.compare_with_unpruned(pruned, &refuser)
    }

    /// Prunes, and then restores what the compiler asks for as long as that helps.
    fn prune(&self, source: &Source, refuser: &Refuser) -> Result<CompiledDraft> {
        let libraries: Vec<_> = self.joined.libraries.keys().map(String::as_str).collect();
        let nodes = prune::outline(source, &libraries)?;
        let mut pruner = Pruner::new(source, &nodes);
        let mut attempt = self.attempt(&pruner.edits().apply(&self.joined.text))?;
        // The compiler reports in stages (imports, names, types), and each may ask for more.
        loop {
            let asked = attempt.errors().iter().map(|error| &error.names);
            if attempt.needs_nothing_restored(refuser) || !pruner.restore(asked) {
                break;
            }
            let next = self.attempt(&pruner.edits().apply(&self.joined.text))?;
            if attempt.errors().iter().all(|error| next.has(error)) {
                break;
            }
            attempt = next;
        }
        Ok(attempt)
    }

    /// The last resort. An error is surely the source's own if it is there without pruning too.
    fn compare_with_unpruned(
        &self,
        mut pruned: CompiledDraft,
        refuser: &Refuser,
    ) -> Result<(CompiledDraft, Blame)> {
        let whole = self.attempt(&self.joined.text)?;
        if whole.errors().is_empty() && (self.fits)(whole.draft.form, &whole.draft.text) {
            return Ok((whole, Blame::Nobody));
        }
        if pruned.errors().iter().any(|error| whole.has(error)) {
            pruned.compiled.errors.retain(|error| whole.has(error));
        } else if whole.reached_type_checking() {
            return Ok((pruned, Blame::Pruning));
        }
        // If broken unused code stopped the compiler early, we know only that restoring did not
        // help, and that is taken to mean that the errors are real.
        Ok(pruned.with_blame(refuser))
    }

    fn attempt(&self, code: &Text) -> Result<CompiledDraft> {
        let mut draft = Draft::new(code, self.joined, self.crates, self.fits)?;
        let provided = draft.provided(self.joined, self.crates);
        let mut compiled = self.compiler.compile(&draft, &provided)?;
        // The compiler sees signatures first, and bodies after.
        for _ in 0..2 {
            let Some(edits) = self.missing_dyns(&compiled.errors) else { break };
            draft.text = edits.apply(&draft.text);
            compiled = self.compiler.compile(&draft, &provided)?;
        }
        Ok(CompiledDraft { draft, compiled })
    }

    /// Before edition 2021 a trait object needed no `dyn`, and only the compiler can tell one from
    /// a type.
    fn missing_dyns(&self, errors: &[CompileError]) -> Option<Edits> {
        let mut places = BTreeSet::new();
        for error in errors.iter().filter(|error| error.code.as_deref() == Some("E0782")) {
            let owner = error.location().and_then(|location| self.crates.owner(location.path()));
            if owner.is_some_and(|krate| krate.edition.as_str() < "2021") {
                places.extend(error.byte);
            }
        }
        let mut edits = Edits::default();
        places.iter().for_each(|&byte| edits.replace(byte..byte, "dyn "));
        (!places.is_empty()).then_some(edits)
    }
}

impl CompiledDraft {
    fn errors(&self) -> &[CompileError] {
        &self.compiled.errors
    }

    fn has(&self, error: &CompileError) -> bool {
        self.errors().iter().any(|own| own.is_same(error))
    }

    /// Whether it compiles, or lacks a crate that no restoring can bring.
    fn needs_nothing_restored(&self, refuser: &Refuser) -> bool {
        self.errors().is_empty() || !refuser.missing(self.errors(), &self.draft.inlined).is_empty()
    }

    /// Errors of syntax and of macros have no code, and those of names are E04xx.
    fn reached_type_checking(&self) -> bool {
        let is_early = |code: Option<&str>| code.is_none_or(|code| code.starts_with("E04"));
        !self.errors().iter().any(|error| is_early(error.code.as_deref()))
    }

    /// For an attempt whose errors, if it has any, are not pruning's.
    fn with_blame(self, refuser: &Refuser) -> (Self, Blame) {
        let mut refusals = refuser.missing(self.errors(), &self.draft.inlined);
        if refusals.is_empty() {
            refusals = refuser.broken(self.errors());
        }
        let blame = match self.errors() {
            [] => Blame::Nobody,
            _ if refusals.is_empty() => Blame::Solution,
            _ => Blame::Crates(refusals),
        };
        (self, blame)
    }
}
