//! The recipe for Java. The classes go into a jar, so that the product is one file like any other.

use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use super::cache::{BuildCache, Key};
use super::folder::files_in;
use super::program::{BuildError, Conventions};
use super::tool;
use crate::process::CommandLine;
use crate::util::files;
use crate::util::text::{self, show};

/// How a class file spells the signature of `main`.
const MAIN_SIGNATURE: &[u8] = b"([Ljava/lang/String;)V";

/// In MiB. A small first heap keeps the memory that is measured the program's own.
const FIRST_HEAP: u64 = 16;

/// What runs a jar, as the judges do: with one collector thread, and in English whatever the
/// user's locale is.
pub fn launcher(conventions: Conventions) -> CommandLine {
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
    command.with(["-jar"])
}

/// Sees to it that `jar` is built from `sources` as they are now.
pub fn compile(cache: &BuildCache, sources: &[PathBuf], jar: &Path) -> Result<(), BuildError> {
    let javac = tool::locate("javac".as_ref());
    let key = Key::new(jar, (sources, &javac, env::var_os("JAVA_HOME")));
    if cache.is_current(&key) {
        return Ok(());
    }
    let classes = jar.with_extension("classes");
    let _ = fs::remove_dir_all(&classes);
    files::create_folder(&classes)?;
    // With this class path, it reads no source but those named.
    let command = CommandLine::new("javac").with(["-encoding", "UTF-8", "-cp", ".", "-d", "."]);
    tool::compile(command.with(sources), &classes)?;
    files::replace(jar, &pack(&classes, sources)?[..])?;
    Ok(cache.record(&key, sources.iter().cloned().chain(javac).collect())?)
}

fn pack(classes: &Path, sources: &[PathBuf]) -> Result<Vec<u8>> {
    let options = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    let mut jar = ZipWriter::new(Cursor::new(Vec::new()));
    let mut mains = Vec::new();
    for path in files_in(classes)? {
        let name = path.strip_prefix(classes)?.to_string_lossy().replace('\\', "/");
        let bytes = fs::read(&path).with_context(|| format!("cannot read {}", show(&path)))?;
        if text::contains(&bytes, MAIN_SIGNATURE) {
            mains.push(name.trim_end_matches(".class").replace('/', "."));
        }
        jar.start_file(name, options)?;
        jar.write_all(&bytes)?;
    }
    let main = main_class(&mains, sources).with_context(|| {
        format!("cannot tell which class of {} to run; name it `Main`", show(&sources[0]))
    })?;
    jar.start_file("META-INF/MANIFEST.MF", options)?;
    writeln!(jar, "Manifest-Version: 1.0\nMain-Class: {main}")?;
    Ok(jar.finish()?.into_inner())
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
