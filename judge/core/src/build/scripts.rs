//! The recipe for a folder that builds and runs itself, with scripts named `build` and `run`.

use std::path::Path;
use std::{env, fs};

use anyhow::{Context, Result, anyhow};

use super::cache::{BuildCache, Key};
use super::folder::copy_folder;
use super::program::BuildError;
use super::sources::refuse_empty;
use super::tool;
use crate::process::{CommandLine, os};
use crate::util::files;
use crate::util::text::show;

/// What such a script is likely to obey.
const VARIABLES: [&str; 7] = ["PATH", "CC", "CXX", "CFLAGS", "CXXFLAGS", "CPPFLAGS", "LDFLAGS"];

/// Sees to it that `built` is a copy of the folder `source` as it is now, in which `build` has run.
pub fn build(cache: &BuildCache, source: &Path, built: &Path) -> Result<(), BuildError> {
    let originals = files::at(source)?;
    let run = built.join("run");
    let key = Key::new(&run, (&originals, VARIABLES.map(env::var_os)));
    if cache.is_current(&key) {
        return Ok(());
    }
    let _ = fs::remove_dir_all(built);
    for copy in copy_folder(source, built)? {
        // A zip or a checkout may have lost the permission.
        os::allow_execution(&copy).with_context(|| format!("cannot write {}", show(&copy)))?;
    }
    if built.join("build").is_file() {
        let name = show(&source.join("build"));
        let script = CommandLine::new(built.join("build"));
        let run = tool::prepare(script, built, tool::CARGO_LIMITS).cancelled_by(&cache.cancel);
        let finished = tool::finish(run, &name)?;
        if !finished.exit.succeeded() {
            return Err(tool::blame(&name, finished.stderr));
        }
    }
    if !run.is_file() {
        return Err(anyhow!("{} has no `run`, and its `build` made none", show(source)).into());
    }
    refuse_empty(&run)?;
    Ok(cache.record(&key, [originals, files::at(built)?].concat())?)
}
