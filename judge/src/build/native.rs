//! C, C++ and Python.

use std::path::Path;
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, anyhow};

use super::stamp::{Stamp, files_read};
use super::{Built, Failure, Language, take_turn};
use crate::files;
use crate::process::{PYTHON, Program};
use crate::text::show;
use crate::workspace::Workspace;

/// Parses a file without running it, and without leaving a cache beside it.
const PYTHON_CHECK: &str = "import sys; sys.tracebacklimit = 0; \
    compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')";

pub fn c_family(workspace: &Workspace, source: &Path, language: Language) -> Built {
    let _turn = take_turn(workspace)?;
    let name = files::nickname(source);
    let (base, stamp) = (workspace.builds().join(&name), Stamp::new(workspace, &name));
    if let Some(executable) = stamp.current() {
        return Ok(Program::new(executable));
    }
    stamp.forget();
    let (variable, usual) = if language == Language::C { ("CC", "cc") } else { ("CXX", "c++") };
    let executable = base.with_extension(env::consts::EXE_EXTENSION);
    // The old one may be running.
    let _ = fs::remove_file(&executable);
    let mut compiler = Command::new(env::var_os(variable).unwrap_or(usual.into()));
    compiler.args(["-O2", "-w", "-MMD", "-MF"]).arg(base.with_extension("d"));
    compile(compiler.arg(source).arg("-o").arg(&executable).arg("-lm"), source)?;
    stamp.save(&executable, files_read(&executable)?)?;
    Ok(Program::new(executable))
}

/// A syntax error would otherwise pass for a crash, or for a checker's "wrong answer".
pub fn python(workspace: &Workspace, source: &Path) -> Built {
    let stamp = Stamp::new(workspace, &files::nickname(source));
    if stamp.current().is_none() {
        compile(Command::new(PYTHON).args(["-c", PYTHON_CHECK]).arg(source), source)?;
        stamp.save(source, vec![source.to_owned()])?;
    }
    Ok(Program::new(PYTHON).with([source]))
}

fn compile(compiler: &mut Command, source: &Path) -> Result<(), Failure> {
    let work = format!("`{}` on {}", compiler.get_program().display(), show(source));
    let output =
        compiler.output().with_context(|| format!("cannot run {work}; is it installed?"))?;
    let message = String::from_utf8_lossy(&output.stderr).into_owned();
    match output.status.code() {
        Some(0) => Ok(()),
        Some(1) => Err(Failure::Compile(message)),
        _ => Err(anyhow!("{work} could not do its work ({})\n{message}", output.status).into()),
    }
}
