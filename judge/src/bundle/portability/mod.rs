//! Checks what compiling here does not show, since the judge has another version of Rust, another
//! system or another edition.

mod calls;
mod edition;
mod new_items;
mod new_syntax;
mod system;

use anyhow::Result;
use judge_core::problem::site::version::Version;

use super::compile::{Compiler, Link};
use super::crates::Crates;
use super::refusal::{Obstacle, Refuser};
use super::result::{BundleFailure, Mismatch};
use super::source::{Joined, LibraryModule};
use super::syntax::Source;
use super::text::Text;

/// The check of one draft.
pub struct Portability<'a> {
    /// The draft's text before it was minified.
    pub code: &'a Text,
    pub joined: &'a Joined,
    /// What builds the draft.
    pub judges: &'a Compiler<'a>,
    pub newest: &'a Compiler<'a>,
    pub link: Link<'a>,
}

impl Portability<'_> {
    /// Says whether the judge's version of Rust could be checked, unless something is amiss.
    pub fn check(&self) -> Result<Result<bool, BundleFailure>> {
        let Self { code, joined, judges, newest, link } = *self;
        let modules = joined.modules_in(&Source::lex(code)?.tokens);
        if let Some(system) = judges.site.system
            && let errors = system::errors(code, system, newest)?
            && !errors.is_empty()
        {
            return Ok(Err(BundleFailure::NotPortable(Mismatch::System(system), errors)));
        }
        if let Some(failure) = edition::check(code, &modules, newest, link)? {
            return Ok(Err(failure));
        }
        match judges.site.rustc() {
            Some(theirs) if theirs < judges.rustc.version => self.check_version(theirs, &modules),
            _ => Ok(Ok(true)),
        }
    }

    fn check_version(
        &self,
        theirs: Version,
        modules: &[LibraryModule],
    ) -> Result<Result<bool, BundleFailure>> {
        let Compiler { crates, site, .. } = *self.judges;
        for krate in modules.iter().map(|module| &crates[module.krate]) {
            // The workspace's own `rust-version` is about all that it holds.
            if let Some(needed) = krate.rustc_needed_beyond(site)
                && krate.folder != crates[Crates::SOLUTION].folder
            {
                let refuser = Refuser { joined: self.joined, crates };
                let refusal = refuser.refusal(krate, Obstacle::NeedsRustc(needed));
                return Ok(Err(BundleFailure::Refused(vec![refusal])));
            }
        }
        let items = new_items::find(self.code, theirs, self.newest)?;
        let is_checked = items.is_some();
        let mut errors = new_syntax::find(self.code, theirs)?;
        errors.extend(items.into_iter().flatten());
        if errors.is_empty() {
            return Ok(Ok(is_checked));
        }
        Ok(Err(BundleFailure::NotPortable(Mismatch::Version(theirs), errors)))
    }
}
