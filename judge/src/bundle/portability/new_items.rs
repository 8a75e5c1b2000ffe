//! Finds the uses of items that std gained after the judge's compiler, with clippy.

use anyhow::Result;
use judge_core::problem::site::version::Version;
use judge_core::util::files;

use crate::bundle::compile::Compiler;
use crate::bundle::diagnostic::CompileError;
use crate::bundle::text::Text;
use crate::bundle::toolchain::Rustc;

/// `None` if clippy cannot be run.
pub fn find(
    code: &Text,
    theirs: Version,
    compiler: &Compiler,
) -> Result<Option<Vec<CompileError>>> {
    // This outranks the user's own settings for clippy.
    files::replace(&compiler.scratch.join("clippy.toml"), format!("msrv = '{theirs}'").as_bytes())?;
    let rustc = &Rustc { path: "clippy-driver".into(), ..compiler.rustc.clone() };
    let flags = ["--emit=metadata", "-Aclippy::all", "--force-warn=clippy::incompatible_msrv"];
    let linted = Compiler { rustc, ..*compiler }.compile(code, &flags).ok();
    compiler.cancel.check()?;
    let Some(mut linted) = linted.filter(|linted| linted.errors.is_empty()) else {
        return Ok(None);
    };
    linted.lints.iter_mut().for_each(|lint| lint.notes.clear());
    Ok(Some(linted.lints))
}
