//! The recipes that need no cargo: a compiler like GCC, and an interpreter.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use std::{env, fs};

use anyhow::{Context, Result};

use super::cache::{BuildCache, Key};
use super::dep_info::DepInfo;
use super::language::{self, Compiler, Interpreter};
use super::program::{BuildError, Debugging, Profile};
use super::tool;
use crate::process::{CommandLine, os};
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

/// The extensions of what such a compiler looks for in a folder.
const SEARCHED: [&str; 7] = ["h", "hpp", "gch", "pch", "a", "so", "lib"];

/// Sees to it that `executable` is built from `sources` as they are now. `headers` is a folder to
/// search for those.
pub fn compile(
    cache: &BuildCache,
    compiler: &Compiler,
    sources: &[PathBuf],
    headers: Option<&Path>,
    executable: &Path,
    profile: Profile,
) -> Result<(), BuildError> {
    let here = env::current_dir().context("cannot tell the current folder")?;
    let dep_info = executable.with_extension("d");
    let driver = driver(compiler)?;
    let mut base = driver.clone().with(["-O2", "-w", "-MF"]).with([&dep_info]);
    base = base.with((profile.debugging == Debugging::Full).then_some("-g"));
    // Without this, a testlib validator on Windows demands CRLF.
    base = base.with(cfg!(windows).then_some("-DFOR_LINUX"));
    base = base.with(headers.into_iter().flat_map(|folder| ["-I".as_ref(), folder]));
    base = base.with(flags("CPPFLAGS")?).with(flags(compiler.flags_variable)?);
    let command = base.clone().with(["-MD"]).with(sources).with(["-o".as_ref(), executable]);
    let command = command.with(flags("LDFLAGS")?).with(["-lm"]);

    let searched = (SEARCH_PATHS.map(env::var_os), searched_files(&command, sources));
    let key = Key::new(executable, (&command.words, &here, searched));
    if cache.is_current(&key) && !reads_unlisted_files(&command, sources) {
        return Ok(());
    }
    // A run may hold a link to the old file, so it must not be written over.
    let _ = fs::remove_file(executable);
    run_in_some_dialect(&command, compiler, &here)?;
    let mut read = DepInfo::read(&dep_info)?.files;
    // That tells only what the last source read.
    for source in &sources[..sources.len() - 1] {
        run_in_some_dialect(&base.clone().with(["-M"]).with([source]), compiler, &here)?;
        read.extend(DepInfo::read(&dep_info)?.files);
    }
    let mut read: Vec<_> = read.iter().map(|file| here.join(file)).collect();
    read.extend(driver.words.iter().filter_map(|word| tool::locate(word)));
    read.extend(named_files(&command, executable));
    Ok(cache.record(&key, read)?)
}

/// Sees to it that a script, as it is now, has no syntax error.
pub fn check_script(
    cache: &BuildCache,
    interpreter: &Interpreter,
    source: &Path,
) -> Result<(), BuildError> {
    let key = Key::new(source, tool::locate(interpreter.program.as_ref()));
    if cache.is_current(&key) {
        return Ok(());
    }
    let here = env::current_dir().context("cannot tell the current folder")?;
    run(CommandLine::new(interpreter.program).with(interpreter.check).with([source]), &here)?;
    Ok(cache.record(&key, vec![source.to_owned()])?)
}

/// The compiler that the user chose, which may come with words of its own: `ccache g++ -std=c++20`.
fn driver(compiler: &Compiler) -> Result<CommandLine> {
    match env::var_os(compiler.variable).filter(|value| !value.is_empty()) {
        None => Ok(CommandLine::new(compiler.default)),
        Some(path) if Path::new(&path).is_file() => Ok(CommandLine::new(path)),
        Some(words) => CommandLine::parse(&words.to_string_lossy()).context(compiler.variable),
    }
}

fn flags(variable: &'static str) -> Result<Vec<OsString>> {
    match env::var(variable) {
        Ok(words) if !words.trim().is_empty() => {
            Ok(CommandLine::parse(&words).context(variable)?.words)
        }
        _ => Ok(Vec::new()),
    }
}

/// The headers and libraries in the user's folders that the compiler searches, and when each
/// changed. A new header may hide another, and a precompiled one or a library is in no dep-info.
fn searched_files(
    command: &CommandLine,
    sources: &[PathBuf],
) -> Vec<(PathBuf, Option<SystemTime>)> {
    let words = Vec::from_iter(command.words.iter().map(|word| word.to_string_lossy()));
    let named = words.iter().map(|word| word.trim_start_matches("-I").trim_start_matches("-L"));
    let folders = named.map(Path::new).chain(sources.iter().filter_map(|source| source.parent()));
    let folders = folders.flat_map(|folder| [folder.to_owned(), folder.join("bits")]);
    let mut paths: Vec<_> =
        folders.flat_map(|it| files::entries(&it).unwrap_or_default()).collect();
    paths.retain(|path| SEARCHED.iter().any(|it| path.extension() == Some(it.as_ref())));
    paths.sort();
    paths.into_iter().map(|path| (path.clone(), os::last_change(&path))).collect()
}

/// Whether the user's flags bring in a further source, or a file of more flags.
fn reads_unlisted_files(command: &CommandLine, sources: &[PathBuf]) -> bool {
    command.words.iter().map(Path::new).any(|word| {
        let is_further_source =
            language::of(word).is_some() && !sources.iter().any(|it| it == word);
        is_further_source || word.to_string_lossy().starts_with('@')
    })
}

/// Files among the flags, such as a library to link, which the dep-info does not list.
fn named_files(command: &CommandLine, executable: &Path) -> Vec<PathBuf> {
    let paths = command.words.iter().filter_map(|word| std::path::absolute(word).ok());
    paths.filter(|path| path.is_file() && path.parent() != executable.parent()).collect()
}

/// Unless the user chose a dialect, tries our new one and then the compiler's default: the
/// compiler may be too old for the first, or the source may be.
fn run_in_some_dialect(
    command: &CommandLine,
    compiler: &Compiler,
    folder: &Path,
) -> Result<(), BuildError> {
    let is_chosen = command.words.iter().any(|word| word.to_string_lossy().starts_with("-std="));
    let Some(dialect) = compiler.dialect.filter(|_| !is_chosen) else {
        return run(command.clone(), folder);
    };
    match run(command.clone().with([dialect]), folder) {
        Err(error @ BuildError::Compile(_)) => run(command.clone(), folder).or(Err(error)),
        Err(BuildError::Other(cause)) if cause.contains(dialect) => run(command.clone(), folder),
        result => result,
    }
}

fn run(command: CommandLine, folder: &Path) -> Result<(), BuildError> {
    let name = command.words[0].display().to_string();
    let finished = tool::finish(tool::prepare(command, folder, tool::COMPILER_LIMITS), &name)?;
    if finished.exit.succeeded() { Ok(()) } else { Err(tool::blame(&name, finished.stderr)) }
}
