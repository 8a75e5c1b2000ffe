//! The recipe for Java. The classes go into a jar, so that the product is one file like any other.

use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use super::cache::{BuildCache, Key};
use super::folder::files_in;
use super::program::BuildError;
use super::tool;
use crate::process::CommandLine;
use crate::util::files;
use crate::util::text::show;

/// How a class file spells the signature of `main`.
const MAIN_SIGNATURE: &[u8] = b"([Ljava/lang/String;)V";

/// What runs a jar. One collector thread and a small first heap keep the measurements the
/// program's own.
pub fn launcher() -> CommandLine {
    let flags = ["-Dfile.encoding=UTF-8", "-XX:+UseSerialGC", "-Xms16m", "-Xss64m", "-jar"];
    CommandLine::new("java").with(flags)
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
    let run = tool::prepare(command.with(sources), &classes, tool::COMPILER_LIMITS);
    let finished = tool::finish(run, "javac")?;
    if !finished.exit.succeeded() {
        return Err(tool::blame("javac", finished.stderr));
    }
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
        if memchr::memmem::find(&bytes, MAIN_SIGNATURE).is_some() {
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
