//! The recipe for Java.

use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result};

use super::cache::{BuildCache, Key};
use super::program::{BuildError, Conventions};
use super::tool;
use crate::process::CommandLine;
use crate::util::decode::read_text;
use crate::util::files;
use crate::util::text::{self, show};

/// How a class file spells the signature of `main`.
const MAIN_SIGNATURE: &[u8] = b"([Ljava/lang/String;)V";

/// In MiB. A small first heap keeps the memory that is measured the program's own.
const FIRST_HEAP: u64 = 16;

/// What runs a class, as the judges do: with one collector thread, and in English whatever the
/// user's locale is.
pub fn launcher(conventions: Conventions, classes: &Path, main: &str) -> CommandLine {
    let heap = (conventions.memory_limit >> 20).max(FIRST_HEAP);
    let mut command = CommandLine::new("java")
        .with(["-Dfile.encoding=UTF-8", "-Dstdout.encoding=UTF-8"])
        .with(["-Duser.language=en", "-Duser.country=US"])
        .with(["-Duser.language.format=en", "-Duser.country.format=US"])
        .with(["-XX:+UseSerialGC", "-Xss64m"])
        .with([format!("-Xms{FIRST_HEAP}m"), format!("-Xmx{heap}m")]);
    if conventions.defines_online_judge {
        command = command.with(["-DONLINE_JUDGE=true"]);
    }
    command.with(["-cp".as_ref(), classes, main.as_ref()])
}

/// Sees to it that the folder `classes` is built from `sources` as they are now, and returns the
/// class to run.
pub fn compile(
    cache: &BuildCache,
    sources: &[PathBuf],
    classes: &Path,
) -> Result<String, BuildError> {
    let javac = tool::locate("javac".as_ref());
    // No Java package can have this name.
    let main_note = classes.join("main-class");
    let key = Key::new(&main_note, (sources, &javac, env::var_os("JAVA_HOME")));
    if cache.is_current(&key) {
        return Ok(read_text(&main_note)?);
    }
    let _ = fs::remove_dir_all(classes);
    files::create_folder(classes)?;
    // With this class path, it reads no source but those named.
    let command = CommandLine::new("javac").with(["-encoding", "UTF-8", "-cp", ".", "-d", "."]);
    tool::compile(command.with(sources), classes, &cache.cancel)?;
    let main = main_class(&classes_with_main(classes)?, sources).cloned().with_context(|| {
        format!("cannot tell which class of {} to run; name it `Main`", show(&sources[0]))
    })?;
    files::create(&main_note, main.as_bytes())?;
    cache.record(&key, [sources, &files::at(classes)?, javac.as_slice()].concat())?;
    Ok(main)
}

fn classes_with_main(folder: &Path) -> Result<Vec<String>> {
    let mut names = Vec::new();
    for path in files::below(folder)? {
        if text::contains(&fs_err::read(folder.join(&path))?, MAIN_SIGNATURE) {
            names.push(path.with_extension("").to_string_lossy().replace(['/', '\\'], "."));
        }
    }
    Ok(names)
}

/// Of the classes that may have a `main`: the only one, or `Main`, or the one named as the file is.
fn main_class<'a>(classes: &'a [String], sources: &[PathBuf]) -> Option<&'a String> {
    let named = |name: &str| classes.iter().find(|class| class.rsplit('.').next() == Some(name));
    match (classes, sources) {
        ([only], _) => Some(only),
        (_, [source]) => named(source.file_stem()?.to_str()?).or(named("Main")),
        _ => named("Main"),
    }
}
