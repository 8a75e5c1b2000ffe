//! The recipe for C and C++, with a compiler like GCC.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use std::{env, fs};

use anyhow::{Context, Result};

use super::cache::{BuildCache, Key};
use super::dep_info::DepInfo;
use super::language::NativeCompiler;
use super::program::{BuildError, Conventions, Debugging, Profile};
use super::tool;
use crate::process::{Cancel, CommandLine, os};
use crate::util::files;

/// Variables that change what such a compiler reads, without showing on its command line.
const SEARCH_PATHS: [&str; 8] = [
    "PATH",
    "CPATH",
    "C_INCLUDE_PATH",
    "CPLUS_INCLUDE_PATH",
    "LIBRARY_PATH",
    "COMPILER_PATH",
    "GCC_EXEC_PREFIX",
    "SDKROOT",
];

/// The extensions of headers, plain or precompiled.
const HEADERS: [&str; 4] = ["h", "hpp", "gch", "pch"];

/// How the flags start that make a compiler read no further file. Under any other flag we cannot
/// tell what it read, and so we build every time.
const PLAIN_FLAGS: [&str; 8] = ["-O", "-std=", "-W", "-D", "-U", "-g", "-m", "-fsanitize="];

/// Sees to it that `executable` is built from `sources` as they are now. `headers` is a folder to
/// search for those.
pub fn compile(
    cache: &BuildCache,
    compiler: &NativeCompiler,
    sources: &[PathBuf],
    headers: Option<&Path>,
    executable: &Path,
    profile: Profile,
    conventions: Conventions,
) -> Result<(), BuildError> {
    let here = env::current_dir().context("cannot tell the current folder")?;
    let dep_info = executable.with_extension("d");
    let driver = tool::chosen(compiler.variable, compiler.default)?;
    let mut base = driver.clone().with(["-O2", "-w", "-MF"]).with([&dep_info]);
    if profile.debugging == Debugging::Full {
        base = base.with(["-g"]);
    }
    if conventions.defines_online_judge {
        base = base.with(["-DONLINE_JUDGE"]);
    }
    if cfg!(windows) {
        // Without this, a testlib validator demands CRLF.
        base = base.with(["-DFOR_LINUX"]);
    }
    if let Some(folder) = headers {
        base = base.with(["-I".as_ref(), folder]);
    }
    let compile_flags = [flags("CPPFLAGS")?, flags(compiler.flags_variable)?].concat();
    let link_flags = flags("LDFLAGS")?;
    base = base.with(&compile_flags);
    let command = base.clone().with(["-MD"]).with(sources).with(["-o".as_ref(), executable]);
    let command = command.with(&link_flags).with(["-lm"]);

    let searched = (SEARCH_PATHS.map(env::var_os), headers_near(sources, headers));
    let key = Key::new(executable, (&command.words, &here, searched));
    // A word of the driver may be a program too, as in `ccache g++`.
    let driver_flags = driver.words.iter().filter(|word| !is_program(word));
    let mut users_flags = driver_flags.chain(&compile_flags).chain(&link_flags);
    if users_flags.all(|flag| is_plain(flag)) && cache.is_current(&key) {
        return Ok(());
    }
    // A run may hold a link to the old file, so it must not be written over.
    let _ = fs::remove_file(executable);
    let compile =
        |command: &CommandLine| run_in_some_dialect(command, compiler, &here, &cache.cancel);
    let listed = || {
        anyhow::Ok(Vec::from_iter(
            DepInfo::read(&dep_info)?.files.iter().map(|file| here.join(file)),
        ))
    };
    compile(&command).inspect_err(|_| cache.tell_read(listed().unwrap_or_default()))?;
    let mut read = listed()?;
    // That tells only what the last source read.
    for source in &sources[..sources.len() - 1] {
        compile(&base.clone().with(["-M"]).with([source]))?;
        read.extend(listed()?);
    }
    read.extend(driver.words.iter().filter_map(|word| tool::locate(word)));
    Ok(cache.record(&key, read)?)
}

fn flags(variable: &'static str) -> Result<Vec<OsString>> {
    match env::var(variable) {
        Ok(words) if !words.trim().is_empty() => {
            Ok(CommandLine::parse(&words).context(variable)?.words)
        }
        _ => Ok(Vec::new()),
    }
}

/// The headers beside the sources and in `include`, and when each changed. A new one may hide
/// another, and a precompiled one is in no dep-info.
fn headers_near(sources: &[PathBuf], include: Option<&Path>) -> Vec<(PathBuf, Option<SystemTime>)> {
    let mut paths = Vec::new();
    for folder in sources.iter().filter_map(|source| source.parent()).chain(include) {
        paths.extend(files::entries(folder).unwrap_or_default());
        // People precompile their own `bits/stdc++.h`.
        paths.extend(files::entries(&folder.join("bits")).unwrap_or_default());
    }
    paths.retain(|path| HEADERS.iter().any(|header| path.extension() == Some(header.as_ref())));
    paths.sort();
    paths.into_iter().map(|path| (path.clone(), os::last_change(&path))).collect()
}

fn is_plain(flag: &OsStr) -> bool {
    let flag = flag.to_string_lossy();
    // `-Wl,` and its kin pass any flag on to another tool.
    PLAIN_FLAGS.iter().any(|start| flag.starts_with(start))
        && !(flag.starts_with("-W") && flag.contains(','))
}

fn is_program(word: &OsStr) -> bool {
    tool::locate(word).is_some()
}

/// Unless the user chose a dialect, tries our new one and then the compiler's default: the
/// compiler may be too old for the first, or the source may be.
fn run_in_some_dialect(
    command: &CommandLine,
    compiler: &NativeCompiler,
    folder: &Path,
    cancel: &Cancel,
) -> Result<(), BuildError> {
    let is_chosen = command.words.iter().any(|word| word.to_string_lossy().starts_with("-std="));
    let dialect = match compiler.dialect {
        Some(dialect) if !is_chosen => dialect,
        _ => return tool::compile(command.clone(), folder, cancel),
    };
    match tool::compile(command.clone().with([dialect]), folder, cancel) {
        Err(error @ BuildError::Compile(_)) => {
            tool::compile(command.clone(), folder, cancel).or(Err(error))
        }
        Err(BuildError::Other(cause)) if cause.contains(dialect) => {
            tool::compile(command.clone(), folder, cancel)
        }
        result => result,
    }
}
