//! Drafts a bundle and compiles it, pruning less each time until it works.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};

use super::compile::{self, Compiled, Compiler};
use super::crates::{Crate, Crates, Supply};
use super::minify::minify;
use super::prune::{Pruning, prune};
use super::source::{self, Joined};
use super::toolchain::Rustc;
use super::{Bundle, Fault, Request, licence};
use crate::problem::site::profile::{SiteProfile, Sites};
use crate::util::files;
use crate::util::text::show;

pub struct Bundler<'a> {
    request: &'a Request<'a>,
    judges: Sites,
    judge: SiteProfile,
    rustc: Rustc,
    crates: Crates,
    joined: Joined,
}

/// A file that might be submitted.
struct Draft<'a> {
    text: String,
    is_minified: bool,
    /// The crates that it names without holding them.
    external: Vec<&'a Crate>,
}

impl Draft<'_> {
    fn passed_through(&self) -> Vec<&Crate> {
        self.external.iter().copied().filter(|krate| krate.supply == Supply::Judge).collect()
    }
}

impl<'a> Bundler<'a> {
    pub fn new(request: &'a Request) -> Result<Self> {
        let root = &request.workspace.root;
        let judges = Sites::load(root)?;
        let judge = judges.get(request.judge)?;
        let rustc = match request.rustc {
            Some(path) => Rustc::at(path, root)?,
            None => Rustc::nearest(judge.rustc(), root)?,
        };
        let crates = Crates::load(root, &judge, &rustc)?;
        let joined = source::join(request.solution, &crates)?;
        Ok(Bundler { request, judges, judge, rustc, crates, joined })
    }

    pub fn run(&self) -> Result<Bundle> {
        let prunings = [Pruning::Items, Pruning::Modules, Pruning::Off];
        let mut failures: Vec<(Draft, String)> = Vec::new();
        for &pruning in if self.joined.has_inlined { &prunings[..] } else { &[Pruning::Off] } {
            let draft = self.draft(pruning)?;
            if failures.iter().any(|(failed, _)| failed.text == draft.text) {
                continue;
            } else if !failures.is_empty() && !self.fits(&draft.text) {
                break;
            }
            let (rustc, compiled) = self.compile(&draft)?;
            match compiled {
                Ok(executable) => return self.finish(draft, executable, &rustc),
                Err(message) if failures.is_empty() => {
                    self.refuse_crates(&draft, &message)?;
                    failures.push((draft, message));
                }
                Err(message) => failures.push((draft, message)),
            }
        }
        // The solution's own errors are in every attempt; any that pruning caused come on top.
        let clearest =
            failures.iter().min_by_key(|(_, message)| message.matches("\nerror").count());
        let (draft, message) = clearest.context("nothing was compiled")?;
        files::write(self.request.attempt, draft.text.as_bytes(), true)?;
        bail!(Fault(message.clone()))
    }

    /// Prunes, adds the licence notices, and minifies if asked to or if it is too large otherwise.
    fn draft(&self, pruning: Pruning) -> Result<Draft<'_>> {
        let code = prune(&self.joined.text, pruning)?;
        let notices = self.notices()?;
        let readable = if self.joined.is_unchanged {
            let solution = self.request.solution;
            fs::read_to_string(solution)
                .with_context(|| format!("cannot read {}", show(solution)))?
        } else {
            format!("{}\n{notices}", code.trim())
        };
        let is_minified = self.request.minify || !self.fits(&readable);
        let text = if is_minified { minify(&code)? + &notices } else { readable };
        let names = source::crate_names(&code)?;
        let external = self.joined.external.iter().map(|&id| &self.crates[id]);
        let external = external.filter(|krate| names.contains(&*krate.name)).collect();
        Ok(Draft { text, is_minified, external })
    }

    fn notices(&self) -> Result<String> {
        let own = &self.crates[Crates::SOLUTION].folder;
        let libraries = self.joined.libraries.iter().map(|&id| &self.crates[id]);
        libraries.filter(|library| library.folder != *own).map(licence::notice).collect()
    }

    fn fits(&self, text: &str) -> bool {
        self.judge.source_limit().is_none_or(|limit| text.len() as u64 <= limit)
    }

    fn edition(&self) -> &str {
        self.judge.edition(&self.crates[Crates::SOLUTION].edition)
    }

    /// Also gives the compiler that did it.
    fn compile(&self, draft: &Draft) -> Result<(Rustc, Compiled)> {
        let Request { workspace, solution, scratch, attempt, .. } = *self.request;
        let (root, target) = (&workspace.root, workspace.builds().join("crates"));
        let links = |rustc: &Rustc| compile::links(&draft.passed_through(), rustc, root, &target);
        let mut rustc = self.rustc.clone();
        let links = match links(&rustc) {
            // Today's cargo and crates may be too new for the judge's compiler.
            Err(_) if self.request.rustc.is_none() && rustc != Rustc::usual(root)? => {
                rustc = Rustc::usual(root)?;
                links(&rustc)?
            }
            built => built?,
        };
        let shown_as =
            if self.joined.is_unchanged && !draft.is_minified { solution } else { attempt };
        let (edition, flags) = (self.edition(), &self.judge.flags);
        let compiler = Compiler { rustc: &rustc, root, scratch, shown_as, edition, flags };
        let compiled = compiler.compile(&draft.text, &links)?.map_err(|message| {
            format!(
                "it does not compile with rustc {}, edition {edition}\n{message}",
                rustc.release
            )
        });
        Ok((rustc, compiled))
    }

    /// Fails if the compiler missed a crate that cannot be had. It is asked first because a name
    /// that looks like such a crate's may be a module's.
    fn refuse_crates(&self, draft: &Draft, message: &str) -> Result<()> {
        let missed = draft.external.iter().filter(|it| message.contains(&format!("`{}`", it.name)));
        let refusal = |Crate { supply, package, .. }: &Crate| {
            let Supply::Refused(why) = supply else { return None };
            Some(self.judges.refusal(&self.judge, &package.name, package.series(), why))
        };
        let refusals: Vec<_> = missed.filter_map(|krate| refusal(krate)).collect();
        ensure!(refusals.is_empty(), refusals.join("\n"));
        Ok(())
    }

    fn finish(&self, draft: Draft, executable: PathBuf, rustc: &Rustc) -> Result<Bundle> {
        files::write(self.request.attempt, draft.text.as_bytes(), true)?;
        let (size, limit) = (draft.text.len(), self.judge.source_limit());
        ensure!(
            self.fits(&draft.text),
            "the bundle is {size} bytes even when minified, over the limit of {}; {} shows what is \
             in it, and judges.toml can set another source-limit",
            limit.unwrap_or_default(),
            show(self.request.attempt)
        );
        let limit = limit.map(|limit| format!(" of {limit}")).unwrap_or_default();
        let form = if draft.is_minified { ", minified" } else { "" };
        let (release, edition) = (&rustc.release, self.edition());
        let summary =
            format!("{size}{limit} bytes{form}; compiled with rustc {release}, edition {edition}");
        let mut doubts = self.judge.warnings(rustc.version);
        for Crate { package, .. } in draft.passed_through() {
            doubts.extend(self.judge.crate_warning(&package.name, package.series()));
        }
        Ok(Bundle { text: draft.text, executable, summary, doubts })
    }
}
