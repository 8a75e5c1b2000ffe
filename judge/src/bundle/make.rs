//! Sets up the steps for one solution and one judge, and runs them.

use std::path::{MAIN_SEPARATOR, Path};
use std::{panic, thread};

use anyhow::Result;

use super::bundler::{Blame, Bundler, CompiledDraft};
use super::cargo::CrateBuilder;
use super::compile::Compiler;
use super::crates::{Crate, Crates};
use super::debug_output;
use super::draft::Form;
use super::refusal::{CrateRefusal, Obstacle};
use super::result::{Bundle, BundleFailure, CompiledWith};
use super::source::{self, Joined, SourceError};
use super::toolchain::Rustc;
use super::warning::{BundleCheck, BundleWarning};
use crate::build::{BuildError, Built};
use crate::problem::site::profile::SiteProfile;
use crate::problem::workspace::Workspace;
use crate::util::files;

/// The parser recurses, and a main thread has as little as 1 MiB.
const STACK: usize = 256 << 20;

/// One solution, to be bundled for one judge.
pub struct BundleRequest<'a> {
    pub workspace: &'a Workspace,
    pub solution: &'a Path,
    pub site: &'a SiteProfile,
    pub rustc: Option<&'a Path>,
    /// Builds the solution as `test` does. That tells its own errors from the bundle's.
    pub build_unbundled: &'a (dyn Fn() -> Built + Sync),
    /// Minify even a bundle that fits without.
    pub minify: bool,
    /// An empty folder, which will hold the executable.
    pub scratch: &'a Path,
    /// Where to leave the text that the result is about.
    pub attempt: &'a Path,
}

/// Makes the bundle. The outer error is a failure of the machine or of a tool, and says nothing
/// about the solution.
pub fn make(request: &BundleRequest) -> Result<Result<Bundle, BundleFailure>> {
    thread::scope(|scope| {
        let thread =
            thread::Builder::new().stack_size(STACK).spawn_scoped(scope, || request.run())?;
        thread.join().unwrap_or_else(|cause| panic::resume_unwind(cause))
    })
}

impl BundleRequest<'_> {
    fn run(&self) -> Result<Result<Bundle, BundleFailure>> {
        let root = &self.workspace.root;
        let rustc = match self.rustc {
            Some(path) => Rustc::at(path, root)?,
            None => Rustc::nearest(self.site.rustc(), root)?,
        };
        let cargo = CrateBuilder { root, target: self.workspace.builds().join("crates") };
        let crates = cargo.crates(self.site, &rustc)?;
        let run_script = |krate: &Crate| cargo.build_script(krate, self.solution);
        let joined = match source::join(self.solution, &crates, &run_script) {
            Err(error) if error.is::<SourceError>() => {
                return Ok(Err(BundleFailure::Malformed(error)));
            }
            joined => joined?,
        };
        let mut compiler = Compiler {
            rustc: &rustc,
            may_fall_back: self.rustc.is_none(),
            cargo: &cargo,
            site: self.site,
            edition: self.site.edition(&crates[Crates::SOLUTION].edition),
            scratch: self.scratch,
            solution: self.solution,
            attempt: self.attempt,
        };
        let failure = match self.bundle(&joined, &crates, &compiler)? {
            Ok(bundle) => return Ok(Ok(bundle)),
            Err(failure) => failure,
        };
        // A bundle has one edition, and an older crate may need the one before the solution's.
        if let Some(krate) = older_crate(&failure, &joined, &crates, compiler.edition)
            && let Some(edition) = self.site.edition_before(compiler.edition)
            && (!failure.is_solutions_fault() || (self.build_unbundled)().is_ok())
        {
            compiler.edition = edition;
            if let Ok(mut bundle) = self.bundle(&joined, &crates, &compiler)? {
                bundle
                    .warnings
                    .push(BundleWarning::OlderEdition { edition: edition.to_owned(), krate });
                return Ok(Ok(bundle));
            }
        }
        Ok(Err(self.settle_blame(failure, &joined, &crates, &compiler)?))
    }

    /// A refused crate can hide the solution's own errors, and our joining can cause some.
    fn settle_blame(
        &self,
        failure: BundleFailure,
        joined: &Joined,
        crates: &Crates,
        compiler: &Compiler,
    ) -> Result<BundleFailure> {
        let file = self.solution.file_name().unwrap_or_default().display();
        let place = format!("{MAIN_SEPARATOR}{file}:");
        Ok(match failure {
            BundleFailure::Refused(refusals) => match (self.build_unbundled)() {
                Err(BuildError::Compile(error)) if error.contains(&place) => {
                    BundleFailure::RefusedAndBroken(refusals, error)
                }
                _ => BundleFailure::Refused(refusals),
            },
            BundleFailure::DoesNotCompile(_, errors)
                if !joined.libraries.is_empty()
                    && (self.build_unbundled)().is_ok()
                    && !self.compiles_at_home(joined, crates, compiler)? =>
            {
                BundleFailure::NotJoined(errors)
            }
            failure => failure,
        })
    }

    /// Whether the bundle compiles with the user's own rustc and edition, and no judge's flags.
    fn compiles_at_home(
        &self,
        joined: &Joined,
        crates: &Crates,
        on_judge: &Compiler,
    ) -> Result<bool> {
        let compiler = &Compiler {
            rustc: &Rustc::usual(&self.workspace.root)?,
            site: &SiteProfile::default(),
            edition: &crates[Crates::SOLUTION].edition,
            ..*on_judge
        };
        let (_, blame) = Bundler { joined, crates, compiler, fits: &|_, _| true }.run()?;
        Ok(matches!(blame, Blame::Nobody))
    }

    fn bundle(
        &self,
        joined: &Joined,
        crates: &Crates,
        compiler: &Compiler,
    ) -> Result<Result<Bundle, BundleFailure>> {
        let fits = |form, text: &str| self.fits(form, text);
        let (attempt, blame) = Bundler { joined, crates, compiler, fits: &fits }.run()?;
        files::replace(self.attempt, attempt.draft.text.as_bytes())?;
        let check = BundleCheck {
            site: self.site,
            text: &attempt.draft.text,
            edition: compiler.edition,
            provided: &attempt.draft.provided(joined, crates),
            own: &attempt.draft.own(crates),
        };
        let mut warnings = check.warnings();
        warnings.extend(debug_output::find(&attempt.draft.text, crates));
        Ok(self.conclude(attempt, blame, compiler.edition, warnings))
    }

    fn fits(&self, form: Form, text: &str) -> bool {
        (form == Form::Minified || !self.minify)
            && self.site.source_limit.is_none_or(|limit| limit.admits(text))
    }

    fn conclude(
        &self,
        last: CompiledDraft,
        blame: Blame,
        edition: &str,
        warnings: Vec<BundleWarning>,
    ) -> Result<Bundle, BundleFailure> {
        let CompiledDraft { draft, compiled } = last;
        let compiled_with = CompiledWith {
            rustc: compiled.rustc.release,
            version: compiled.rustc.version,
            edition: edition.to_owned(),
        };
        let attempt = self.attempt.to_owned();
        let exceeded = self.site.source_limit.filter(|limit| !limit.admits(&draft.text));
        match (blame, exceeded) {
            (Blame::Solution, _) => {
                Err(BundleFailure::DoesNotCompile(compiled_with, compiled.errors))
            }
            (Blame::Crates(refusals), _) => Err(BundleFailure::Refused(refusals)),
            (Blame::Pruning, _) => Err(BundleFailure::Overpruned(compiled.errors)),
            (Blame::Nobody, Some(limit)) => {
                Err(BundleFailure::TooLarge { text: draft.text, limit, attempt })
            }
            (Blame::Nobody, None) => {
                let executable = compiled.executable;
                Ok(Bundle {
                    unchecked_outputs: 0,
                    text: draft.text,
                    form: draft.form,
                    executable,
                    compiled_with,
                    warnings,
                    attempt,
                })
            }
        }
    }
}

/// The library that an older edition might suit, if the failure may be for want of one.
fn older_crate(
    failure: &BundleFailure,
    joined: &Joined,
    crates: &Crates,
    edition: &str,
) -> Option<String> {
    match failure {
        BundleFailure::Refused(refusals) => {
            let is_broken = |refusal: &&CrateRefusal| {
                matches!(refusal.obstacle, Obstacle::DoesNotCompile { .. })
            };
            Some(refusals.iter().find(is_broken)?.krate.clone())
        }
        BundleFailure::DoesNotCompile(..) => {
            let mut libraries = joined.libraries.values().map(|&id| &crates[id]);
            let older = libraries
                .find(|krate| !krate.is_published() && krate.edition.as_str() < edition)?;
            Some(older.package_name().to_owned())
        }
        _ => None,
    }
}
