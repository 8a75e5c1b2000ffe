//! Recognises the compile errors that come from a crate which cannot be bundled.
//!
//! Such a crate is no obstacle until code that survives pruning uses it, and only the compiler
//! knows that for sure: a name that looks like a crate's or a macro's may be something else's.

use super::crates::{Crate, Crates};
use super::diagnostic::CompileError;
use super::imports;
use super::source::Joined;
use super::syntax::Source;
use super::text::Location;
use crate::problem::site::version::Version;

/// A crate that the user's code needs, and that the bundle can neither hold nor leave to the judge.
pub struct CrateRefusal {
    pub krate: String,
    pub version: Version,
    pub obstacle: Obstacle,
    /// Where it is needed.
    pub location: Option<Location>,
    /// The dependency of its own that has the obstacle, if it is not the crate itself.
    pub needs: Option<String>,
}

/// Why a crate cannot be inlined.
pub enum Obstacle {
    /// This procedural macro is used.
    ProcMacro(String),
    /// Its source could not be joined into one text, for this reason.
    Unreadable(String),
    /// Its build script links these.
    NativeLibraries(Vec<String>),
    /// It needs the folder that its build script writes to, other than for an `include!`.
    OutDir,
    /// It is published, and gives this error as a module of the bundle.
    DoesNotCompile { edition: String, message: String },
}

/// Reads compile errors for what they say about crates.
pub struct Refuser<'a> {
    pub joined: &'a Joined,
    pub source: &'a Source<'a>,
    pub crates: &'a Crates,
}

impl Refuser<'_> {
    /// The crates that `errors` show to be missing from a bundle that holds those `inlined`.
    pub fn missing(&self, errors: &[CompileError], inlined: &[usize]) -> Vec<CrateRefusal> {
        self.refusals(errors, |error| {
            (self.proc_macro(error))
                .or_else(|| self.unreadable(error))
                .or_else(|| self.build_script(error, inlined))
        })
    }

    /// The published crates in whose own source `errors` lie, unless any lies elsewhere.
    pub fn broken(&self, errors: &[CompileError]) -> Vec<CrateRefusal> {
        if !errors.iter().all(|error| self.published_owner(error).is_some()) {
            return Vec::new();
        }
        self.refusals(errors, |error| {
            let krate = self.published_owner(error)?;
            let (edition, message) = (krate.edition.clone(), error.message.clone());
            Some((krate, Obstacle::DoesNotCompile { edition, message }))
        })
    }

    /// One refusal for each crate that `explain` names, at its first error.
    fn refusals<'c>(
        &'c self,
        errors: &[CompileError],
        explain: impl Fn(&CompileError) -> Option<(&'c Crate, Obstacle)>,
    ) -> Vec<CrateRefusal> {
        let mut refusals: Vec<CrateRefusal> = Vec::new();
        for error in errors {
            let Some((krate, obstacle)) = explain(error) else { continue };
            let named = self.named_by_user(krate);
            if refusals.iter().all(|refusal| refusal.krate != named.package_name()) {
                refusals.push(CrateRefusal {
                    krate: named.package_name().to_owned(),
                    version: named.version(),
                    obstacle,
                    location: error.macro_call().or(error.location()).cloned(),
                    needs: (named.root != krate.root).then(|| krate.package_name().to_owned()),
                });
            }
        }
        refusals
    }

    fn proc_macro(&self, error: &CompileError) -> Option<(&Crate, Obstacle)> {
        if !error.message.contains("macro") && !error.message.contains("attribute") {
            return None;
        }
        for (&id, names) in &self.joined.proc_macros {
            if let Some(name) = names.iter().find(|name| self.is_named(name, error)) {
                return Some((&self.crates[id], Obstacle::ProcMacro(name.clone())));
            }
        }
        None
    }

    /// Whether the error quotes `name`, or another name under which that is imported.
    fn is_named(&self, name: &str, error: &CompileError) -> bool {
        let tokens = &self.source.tokens;
        let trees = (0..tokens.len()).filter_map(|at| imports::tree_at(tokens, at));
        let of_name =
            trees.flat_map(imports::leaves).filter(|leaf| leaf.target().last() == Some(&name));
        let mut names = std::iter::once(name).chain(of_name.filter_map(|import| import.name()));
        names.any(|name| error.names.contains(name))
    }

    fn unreadable(&self, error: &CompileError) -> Option<(&Crate, Obstacle)> {
        let is_quoted = |id: usize| error.message.contains(&format!("`{}`", self.crates[id].name));
        let (&id, why) = self.joined.unreadable.iter().find(|&(&id, _)| is_quoted(id))?;
        Some((&self.crates[id], Obstacle::Unreadable(why.clone())))
    }

    fn build_script(&self, error: &CompileError, inlined: &[usize]) -> Option<(&Crate, Obstacle)> {
        if error.message.starts_with("linking with") {
            let is_in_bundle = |id: &usize| *id == Crates::SOLUTION || inlined.contains(id);
            let (&id, libraries) = self.joined.native.iter().rfind(|(id, _)| is_in_bundle(id))?;
            return Some((&self.crates[id], Obstacle::NativeLibraries(libraries.clone())));
        }
        let krate = self.crates.owner(error.location()?.path())?;
        let needs_out_dir = krate.has_build_script && error.message.contains("`OUT_DIR`");
        needs_out_dir.then_some((krate, Obstacle::OutDir))
    }

    /// An error within a crate's macro is the mistake of whoever called it.
    fn published_owner(&self, error: &CompileError) -> Option<&Crate> {
        self.crates
            .owner(error.macro_call().or(error.location())?.path())
            .filter(|krate| krate.is_published())
    }

    /// The crate through which the user's own code comes to need `krate`, which may be itself.
    fn named_by_user<'c>(&'c self, krate: &'c Crate) -> &'c Crate {
        let named = || self.joined.named_by_user.iter().map(|&id| &self.crates[id]);
        let itself = named().find(|other| other.root == krate.root);
        let dependent =
            || named().find(|other| other.is_published() && self.crates.needs(other, krate));
        itself.or_else(dependent).unwrap_or(krate)
    }
}
