//! Sets up the steps for one solution and one judge, and runs them.

use std::path::Path;
use std::{panic, thread};

use anyhow::Result;
use judge_core::problem::site::profile::SiteProfile;
use judge_core::process::parallel;
use judge_core::util::files;

use super::cargo::CrateBuilder;
use super::compile::{Compiler, Link};
use super::crates::{Crate, Crates};
use super::debug_output;
use super::diagnostic::CompileError;
use super::draft::{Draft, Form};
use super::portability::Portability;
use super::prune::{self, Pruned};
use super::refusal::Refuser;
use super::result::{Bundle, BundleFailure, CompiledWith};
use super::source::{self, Joined, SourceError};
use super::text::Text;
use super::toolchain::Rustc;
use super::warning::{BundleCheck, BundleWarning};

/// The parser recurses, and a main thread has as little as 1 MiB.
const STACK: usize = 256 << 20;

/// One solution, to be bundled for one judge.
pub struct BundleRequest<'a> {
    pub cargo: &'a CrateBuilder,
    pub solution: &'a Path,
    pub site: &'a SiteProfile,
    pub rustc: Option<&'a Path>,
    /// Minify even a bundle that fits without.
    pub minify: bool,
    /// An empty folder, which will hold the executable.
    pub scratch: &'a Path,
    /// Where to leave the text that the result is about.
    pub attempt: &'a Path,
}

/// The outer error is a failure of the machine or of a tool, and says nothing about the solution.
type Made = Result<Result<Bundle, BundleFailure>>;

pub fn make(request: &BundleRequest) -> Made {
    thread::scope(|scope| {
        let thread =
            thread::Builder::new().stack_size(STACK).spawn_scoped(scope, || request.run())?;
        thread.join().unwrap_or_else(|cause| panic::resume_unwind(cause))
    })
}

impl BundleRequest<'_> {
    fn run(&self) -> Made {
        let usual = Rustc::usual(&self.cargo.builder.root)?;
        let crates = self.cargo.crates(self.site, &usual)?;
        let edition = self.site.edition(&crates[Crates::SOLUTION].edition);
        let failure = match self.in_edition(edition, &crates, &usual)? {
            Ok(bundle) => return Ok(Ok(bundle)),
            Err(failure) => failure,
        };
        // A bundle has one edition, and an older crate may need the one before the solution's.
        if let Some(krate) = failure.crate_older_than(edition, &crates)
            && let Some(edition) = self.site.edition_before(edition)
            && let Ok(mut bundle) = self.in_edition(edition, &crates, &usual)?
        {
            bundle.warnings.push(BundleWarning::OlderEdition { edition: edition.into(), krate });
            return Ok(Ok(bundle));
        }
        Ok(Err(failure))
    }

    fn in_edition(&self, edition: &str, crates: &Crates, usual: &Rustc) -> Made {
        let run_script = |krate: &Crate| self.cargo.build_script(krate, self.solution);
        let joined = match source::join(self.solution, crates, edition, &run_script) {
            Err(error) if error.is::<SourceError>() => {
                return Ok(Err(BundleFailure::Malformed(error)));
            }
            joined => joined?,
        };
        let ours = Compiler {
            cancel: &self.cargo.builder.cancel,
            rustc: usual,
            links: &self.cargo.links(crates, &joined.provided, None)?,
            crates,
            site: self.site,
            edition,
            root: &self.cargo.builder.root,
            scratch: self.scratch,
            attempt: self.attempt,
        };
        let other = self.other_compiler(&ours, &joined)?;
        let judges =
            other.as_ref().map_or(ours, |(rustc, links)| Compiler { rustc, links, ..ours });
        // An old compiler would stumble over much that is to be pruned, and lacks our editions.
        let newest = if judges.rustc.version > usual.version { judges } else { ours };
        let rustc = Some(&*newest.rustc.path).filter(|_| newest.rustc.version > usual.version);
        let link = &|wanted: &_| self.cargo.links(crates, wanted, rustc).unwrap_or_default();
        let bundler = Bundler { request: self, joined: &joined, judges, newest, link };
        match prune::prune(&joined, &newest, link)? {
            Pruned::Same(code) => bundler.finish(&code),
            Pruned::Broken(errors) => Ok(Err(bundler.explain(errors, &newest, &[]))),
            Pruned::Different(names) => {
                Ok(bundler.finish(&joined.text)?.map_err(|_| BundleFailure::Overpruned(names)))
            }
        }
    }

    /// The rustc that the user named, or else the judge's if rustup has it, with its links.
    fn other_compiler(
        &self,
        ours: &Compiler,
        joined: &Joined,
    ) -> Result<Option<(Rustc, Vec<String>)>> {
        let link = |rustc: Rustc| {
            let links = self.cargo.links(ours.crates, &joined.provided, Some(&rustc.path))?;
            Ok((rustc, links))
        };
        match self.rustc {
            Some(path) => link(Rustc::at(path, ours.root)?).map(Some),
            // Today's releases of the judge's crates may be too new for it. Clippy then stands in.
            None => {
                Ok(ours.rustc.other_for(self.site, ours.root).and_then(|rustc| link(rustc).ok()))
            }
        }
    }
}

/// The steps after pruning.
struct Bundler<'a> {
    request: &'a BundleRequest<'a>,
    joined: &'a Joined,
    /// As near to the judge's compiler as we have.
    judges: Compiler<'a>,
    newest: Compiler<'a>,
    link: Link<'a>,
}

impl Bundler<'_> {
    fn finish(&self, code: &Text) -> Made {
        let Self { request, joined, judges, newest, link } = self;
        let Compiler { site, crates, edition, .. } = *judges;
        let fits = |form, text: &str| {
            (form == Form::Minified || !request.minify)
                && site.source_limit.is_none_or(|limit| limit.admits(text))
        };
        let draft = Draft::new(code, joined, crates, fits)?;
        let portability = Portability { code, joined, judges, newest, link: *link };
        let (checked, compiled) =
            parallel::both(|| portability.check(), || judges.build(&draft.text));
        let compiled = compiled?;
        files::replace(request.attempt, compiled.text.as_bytes())?;
        if !compiled.errors.is_empty() {
            return Ok(Err(self.explain(compiled.errors, judges, &draft.inlined)));
        }
        let is_version_checked = match checked? {
            Ok(is_checked) => is_checked,
            Err(failure) => return Ok(Err(failure)),
        };
        let (text, attempt) = (compiled.text, request.attempt.to_owned());
        if let Some(limit) = site.source_limit.filter(|limit| !limit.admits(&text)) {
            return Ok(Err(BundleFailure::TooLarge { text, limit, attempt }));
        }
        let provided = &draft.provided(joined, crates);
        let mut warnings = BundleCheck { site, text: &text, edition, provided }.warnings();
        warnings.extend(debug_output::find(&text, crates));
        Ok(Ok(Bundle {
            text,
            form: draft.form,
            executable: compiled.product,
            compiled_with: CompiledWith::of(judges),
            is_version_checked,
            warnings,
            unchecked_outputs: 0,
            has_other_outputs: false,
            attempt,
        }))
    }

    /// Why a text that holds the crates `inlined` does not compile.
    fn explain(
        &self,
        errors: Vec<CompileError>,
        compiler: &Compiler,
        inlined: &[usize],
    ) -> BundleFailure {
        let Compiler { crates, .. } = compiler;
        let refusals = Refuser { joined: self.joined, crates }.refusals(&errors, inlined);
        if !refusals.is_empty() {
            return BundleFailure::Refused(refusals);
        }
        let mut lacked = Vec::new();
        for krate in self.joined.provided.iter().map(|&id| &crates[id]) {
            let name = krate.package_name();
            lacked.extend(krate.lacked_features.iter().map(|feature| format!("{name}/{feature}")));
        }
        BundleFailure::DoesNotCompile { with: CompiledWith::of(compiler), errors, lacked }
    }
}
