//! C and C++.

use std::path::Path;
use std::process::Command;
use std::time::SystemTime;
use std::{env, fs};

use anyhow::Context;

use super::stamp::Stamp;
use super::{Built, Failure, Language, take_turn};
use crate::files;
use crate::process::Program;
use crate::text::show;
use crate::workspace::Workspace;

pub fn file(workspace: &Workspace, source: &Path, language: Language) -> Built {
    let _turn = take_turn(workspace)?;
    let name = files::nickname(source);
    let (base, stamp) = (workspace.builds().join(&name), Stamp::load(workspace, &name));
    if let Some(program) = stamp.current() {
        return Ok(program);
    }
    let (variable, usual) = if language == Language::C { ("CC", "cc") } else { ("CXX", "c++") };
    let compiler = env::var_os(variable).unwrap_or(usual.into());
    let executable = base.with_extension(env::consts::EXE_EXTENSION);
    // The old one may be running, and must not survive a failed build.
    let _ = fs::remove_file(&executable);
    let start = SystemTime::now();
    let output = Command::new(&compiler)
        .args(["-O2", "-w", "-MMD", "-MF"])
        .args([&base.with_extension("d"), source, Path::new("-o"), &executable])
        .arg("-lm")
        .output()
        .with_context(|| {
            let (compiler, source) = (compiler.display(), show(source));
            format!("cannot run `{compiler}` to build {source}; install it, or set {variable}")
        })?;
    if !output.status.success() {
        return Err(Failure::Compile(String::from_utf8_lossy(&output.stderr).into_owned()));
    }
    stamp.save(&executable, &[], start)?;
    Ok(Program::new(executable))
}
