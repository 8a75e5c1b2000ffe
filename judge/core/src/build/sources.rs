//! What a path holds that can be made into a program: a file, or a folder.

use std::env::consts::EXE_EXTENSION;
use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::language::{self, Language, Recipe};
use super::program::Conventions;
use super::{python, tool};
use crate::process::os;
use crate::util::files;
use crate::util::text::show;

/// A folder with one of these builds and runs itself.
pub const SCRIPTS: [&str; 2] = ["build", "run"];

/// What kind of program a path is.
pub(super) enum Sources {
    /// One or more files of one language.
    Code(&'static Language, Vec<PathBuf>),
    /// A folder with a `build` or a `run` script.
    Scripts,
    Executable,
}

impl Sources {
    /// Looks at a file or a folder. Fails if it holds no program, or a mix of languages.
    pub fn at(path: &Path) -> Result<Self> {
        if has_scripts(path) {
            return Ok(Self::Scripts);
        }
        let mut paths = if path.is_dir() { files::at(path)? } else { vec![path.to_owned()] };
        paths.retain(|file| language::of(file).is_some());
        let Some(language) = paths.first().and_then(|file| language::of(file)) else {
            let known = language::extensions();
            ensure!(is_executable(path), "cannot build {}: only {known} are known", show(path));
            refuse_empty(path)?;
            return Ok(Self::Executable);
        };
        let is_alike =
            |file: &&PathBuf| language::of(file).is_some_and(|own| own.name == language.name);
        if let Some(other) = paths.iter().find(|file| !is_alike(file)) {
            bail!(
                "{} and {} are in different languages; keep one, or add `build` and `run` scripts",
                show(&paths[0]),
                show(other)
            );
        }
        // A compiler's word on a file that is missing is less plain than ours.
        files::open(&paths[0])?;
        Ok(Self::Code(language, paths))
    }
}

/// Whether this is a folder or an executable that is meant as a program.
pub(crate) fn is_folder_or_executable(path: &Path) -> bool {
    if !path.is_dir() {
        return is_executable(path);
    }
    has_scripts(path)
        || files::at(path).is_ok_and(|all| all.iter().any(|file| language::is_source(file)))
}

/// Why a program cannot be run here, if its language is unknown to us or not installed.
pub fn lacking(path: &Path, conventions: Conventions) -> Option<String> {
    if has_scripts(path) || is_executable(path) {
        return None;
    }
    let paths = if path.is_dir() { files::at(path).ok()? } else { vec![path.to_owned()] };
    let Some((file, language)) = paths.iter().find_map(|path| Some((path, language::of(path)?)))
    else {
        return Some(format!("only {} are known", language::extensions()));
    };
    let tools = match &language.recipe {
        Recipe::Cargo => vec!["cargo"],
        Recipe::Native(compiler) if tool::is_chosen(compiler.variable) => vec![],
        Recipe::Native(compiler) => vec![compiler.default],
        Recipe::Java => vec!["javac", "java"],
        Recipe::Python if asks_for_python_2(file) => return Some("it is in Python 2".into()),
        Recipe::Python => Vec::from_iter(python::needed(conventions)),
    };
    let missing = tools.into_iter().find(|name| tool::locate(name.as_ref()).is_none())?;
    Some(format!("it is in {}, and `{missing}` is not installed", language.name))
}

/// The file to start from, in a language where one file names the others.
pub(super) fn main_file(paths: &[PathBuf]) -> Result<&Path> {
    if let [only] = paths {
        return Ok(only);
    }
    let is_main =
        |path: &&PathBuf| path.file_stem().is_some_and(|stem| stem == "main" || stem == "__main__");
    let main = paths.iter().filter(is_main).min_by_key(|path| path.components().count());
    main.map(PathBuf::as_path).with_context(|| {
        format!("{} is one of several sources; name the one to start from `main`", show(&paths[0]))
    })
}

/// A script with no code would run and succeed: as a checker, it would accept anything.
pub(super) fn refuse_empty(source: &Path) -> Result<()> {
    let is_script =
        language::of(source).is_none_or(|language| matches!(language.recipe, Recipe::Python));
    let is_code = |line: &[u8]| !(line.is_empty() || is_script && line.starts_with(b"#"));
    let mut lines = BufReader::new(files::open(source)?).split(b'\n');
    let has_code = lines.any(|line| line.map_or(true, |line| is_code(line.trim_ascii())));
    ensure!(has_code, "{} is empty; write it", show(source));
    Ok(())
}

fn has_scripts(folder: &Path) -> bool {
    SCRIPTS.iter().any(|script| folder.join(script).is_file())
}

fn is_executable(path: &Path) -> bool {
    path.extension().unwrap_or_default() == EXE_EXTENSION && path.is_file() && os::may_execute(path)
}

fn asks_for_python_2(script: &Path) -> bool {
    let mut start = Vec::new();
    let _ = files::open(script).map(|file| file.take(200).read_to_end(&mut start));
    let start = String::from_utf8_lossy(&start);
    start.lines().next().is_some_and(|line| line.starts_with("#!") && line.contains("python2"))
}
