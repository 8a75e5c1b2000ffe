//! Makes the one file that a judge wants, and proves that it compiles alone and fits.
//!
//! `source` joins the solution and its libraries, `prune` removes what is not reached, `minify`
//! shrinks what is left if need be, and `compile` has the last word on whether they were right.

// The steps
mod bundler;
mod compile;
mod licence;
mod minify;
mod prune;
mod source;

// What the steps know
mod crates;
mod imports;
mod syntax;
mod toolchain;

use std::path::{Path, PathBuf};
use std::{fmt, panic, thread};

use anyhow::Result;

use crate::problem::workspace::Workspace;
use bundler::Bundler;

/// The parser recurses, and a main thread has as little as 1 MiB.
const STACK: usize = 256 << 20;

pub struct Request<'a> {
    pub workspace: &'a Workspace,
    pub solution: &'a Path,
    pub judge: Option<&'a str>,
    pub rustc: Option<&'a Path>,
    pub minify: bool,
    /// An empty folder, which will hold the executable.
    pub scratch: &'a Path,
    /// Where to leave what was compiled, since the lines that errors and panics name are in it.
    pub attempt: &'a Path,
}

pub struct Bundle {
    pub text: String,
    /// Compiled from exactly `text`.
    pub executable: PathBuf,
    /// Its size, and how it was compiled.
    pub summary: String,
    /// Ways in which the judge may still differ from the check.
    pub doubts: Vec<String>,
}

/// An error that is the solution's fault, not ours.
#[derive(Debug)]
pub struct Fault(String);

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Fault {}

pub fn make(request: &Request) -> Result<Bundle> {
    thread::scope(|scope| {
        let work = || Bundler::new(request)?.run();
        let thread = thread::Builder::new().stack_size(STACK).spawn_scoped(scope, work)?;
        thread.join().unwrap_or_else(|cause| panic::resume_unwind(cause))
    })
}
