//! Makes a bundle, judges it on the problem's cases, and delivers it.

use std::fs;
use std::path::Path;

use anyhow::{Result, ensure};

use super::solution::{Solution, Source};
use super::test::{self, Failures, Observer};
use super::test_set::TestSet;
use crate::build::Program;
use crate::bundle::Bundle;
use crate::evaluate::verdict::ExitStatus;
use crate::process::{CommandLine, parallel};
use crate::util::files;
use crate::util::text::show;

/// Judges the very executable that was compiled from the bundle.
pub fn prove(bundle: &Bundle, set: TestSet, observer: &mut dyn Observer) -> Result<ExitStatus> {
    let program = Program::in_place(CommandLine::new(&bundle.executable));
    let solution = Solution::from(Source::Program(program));
    let summary =
        test::run(&[set], &solution, parallel::jobs(None), &mut Failures::default(), observer)?;
    Ok(summary.exit_status())
}

/// Saves a bundle without ever losing a file of the user's.
///
/// Without `force`, replaces only what an earlier call wrote to `file` and nobody has edited since.
/// `records` is a folder in which to keep a copy of each, to tell.
pub fn save(text: &str, file: &Path, force: bool, records: &Path) -> Result<()> {
    ensure!(file.is_file() || !file.exists(), "{} is not a regular file; name one", show(file));
    let record = records.join(files::cache_key(&std::path::absolute(file)?));
    let present = file.is_file().then(|| fs::read(file).ok()).flatten();
    // No record is made: a file that merely equals the bundle is still not ours.
    if present.as_deref() == Some(text.as_bytes()) {
        return Ok(());
    }
    let is_ours = present.is_some() && present == fs::read(&record).ok();
    files::write(file, text.as_bytes(), force || is_ours)?;
    files::write(&record, text.as_bytes(), true)
}
