//! Recognises the compile errors that come from a crate which cannot be bundled.
//!
//! Such a crate is no obstacle until code that survives pruning uses it, and only the compiler
//! knows that for sure: a name that looks like a crate's or a macro's may be something else's.

use judge_core::problem::site::version::Version;

use super::crates::{Crate, Crates};
use super::diagnostic::CompileError;
use super::imports;
use super::source::Joined;
use super::syntax::Source;
use super::text::Location;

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
    /// Its `rust-version` is this, and the judge's compiler is older.
    NeedsRustc(Version),
}

/// Reads compile errors for what they say about crates.
pub struct Refuser<'a> {
    pub joined: &'a Joined,
    pub crates: &'a Crates,
}

impl Refuser<'_> {
    /// One refusal for each crate that is missing from a bundle that holds those `inlined`, or
    /// else for each published one in whose source the errors lie, if none lies elsewhere.
    pub fn refusals(&self, errors: &[CompileError], inlined: &[usize]) -> Vec<CrateRefusal> {
        let is_all_published = errors.iter().all(|error| self.published_owner(error).is_some());
        let missing = |error| {
            let cause = self.proc_macro(error).or_else(|| self.unreadable(error));
            Some((error, cause.or_else(|| self.build_script(error, inlined))?))
        };
        let mut causes = Vec::from_iter(errors.iter().filter_map(missing));
        if causes.is_empty() && is_all_published {
            causes.extend(errors.iter().filter_map(|error| Some((error, self.broken(error)?))));
        }
        let mut refusals: Vec<CrateRefusal> = Vec::new();
        for (error, (krate, obstacle)) in causes {
            let mut refusal = self.refusal(krate, obstacle);
            if self.published_owner(error).is_none() {
                refusal.location =
                    error.macro_call().or(error.location()).cloned().or(refusal.location);
            }
            if refusals.iter().all(|other| other.krate != refusal.krate) {
                refusals.push(refusal);
            }
        }
        refusals
    }

    /// Refuses the crate that the user asked for, at the line that does.
    pub fn refusal(&self, krate: &Crate, obstacle: Obstacle) -> CrateRefusal {
        let (named, location) = self.named_by_user(krate).unzip();
        let named = named.unwrap_or(krate);
        CrateRefusal {
            krate: named.package_name().to_owned(),
            version: named.version(),
            obstacle,
            location: location.cloned(),
            needs: (named.root != krate.root).then(|| krate.package_name().to_owned()),
        }
    }

    fn broken(&self, error: &CompileError) -> Option<(&Crate, Obstacle)> {
        let krate = self.published_owner(error)?;
        let (edition, message) = (krate.edition.clone(), error.message.clone());
        Some((krate, Obstacle::DoesNotCompile { edition, message }))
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
        let Ok(Source { tokens, .. }) = &Source::lex(&self.joined.text) else { return false };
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
        let krate = error.owner(self.crates)?;
        let needs_out_dir = krate.has_build_script && error.message.contains("`OUT_DIR`");
        needs_out_dir.then_some((krate, Obstacle::OutDir))
    }

    /// An error within a crate's macro is the mistake of whoever called it.
    fn published_owner(&self, error: &CompileError) -> Option<&Crate> {
        self.crates
            .owner(error.macro_call().or(error.location())?.path())
            .filter(|krate| krate.is_published())
    }

    /// The crate through which the user's own code comes to need `krate`, which may be itself, and
    /// where that code names it.
    fn named_by_user(&self, krate: &Crate) -> Option<(&Crate, &Location)> {
        let named = || self.joined.named_by_user.iter().map(|(&id, at)| (&self.crates[id], at));
        let itself = named().find(|(other, _)| other.root == krate.root);
        itself
            .or(named().find(|(other, _)| other.is_published() && self.crates.needs(other, krate)))
    }
}
