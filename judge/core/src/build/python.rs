//! The recipe for Python. A script runs where it is, once its syntax has been checked.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::cache::{BuildCache, Key};
use super::imports::with_imports;
use super::program::{BuildError, Built, Conventions, Program, Runtime};
use super::tool;
use crate::process::{CommandLine, os};
use crate::util::text::show;

/// The variable that names the interpreter.
const VARIABLE: &str = "PYTHON";
const PYPY: &str = "pypy3";

/// Parses a file without running it. A syntax error would otherwise pass for a crash, or for a
/// checker's "wrong answer".
const SYNTAX_CHECK: &str = "import sys; sys.tracebacklimit = 0; \
                            compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')";

#[derive(Clone, Copy, PartialEq)]
enum Interpreter {
    /// The one that the user names.
    Chosen,
    PyPy,
    CPython,
}

/// The program that these files make, if they have no syntax error.
pub fn build(
    cache: &BuildCache,
    main: &Path,
    files: &[PathBuf],
    conventions: Conventions,
) -> Built {
    let interpreter = Interpreter::of(conventions).command()?;
    // Write no bytecode cache: it goes by dates, to the second, and would run a stale module.
    let command = interpreter.clone().with(["-B"]).with([main]);
    let files = with_imports(files);
    cache.tell_read(files.clone());
    let mut program = Program::in_place(command).reading(&files);
    for file in &files {
        let checked = check_syntax(cache, &interpreter, file);
        if checked.is_err() && Interpreter::of(conventions) == Interpreter::PyPy {
            refuse_old_pypy(cache, file)?;
        }
        checked?;
    }
    if conventions.uses_pypy && Interpreter::of(conventions) == Interpreter::CPython {
        program.runtime = Runtime::InsteadOfPyPy;
    }
    Ok(program)
}

/// Starts a helper's script in such a way that no failure of a thread goes unseen.
pub fn watch_threads(program: &mut Program) {
    let words = &mut program.command.words;
    let script = words.len() - 1;
    words.splice(script..script, ["-c".into(), include_str!("helper_starter.py").into()]);
}

/// The interpreter that has to be installed, unless the user names one or PyPy will do.
pub fn needed(conventions: Conventions) -> Option<&'static str> {
    (Interpreter::of(conventions) == Interpreter::CPython).then_some(os::PYTHON)
}

impl Interpreter {
    fn of(conventions: Conventions) -> Self {
        if tool::is_chosen(VARIABLE) {
            Self::Chosen
        } else if conventions.uses_pypy && tool::locate(PYPY.as_ref()).is_some() {
            Self::PyPy
        } else {
            Self::CPython
        }
    }

    fn command(self) -> Result<CommandLine> {
        tool::chosen(VARIABLE, if self == Self::PyPy { PYPY } else { os::PYTHON })
    }
}

/// Fails if CPython parses a file that PyPy does not. The judge's PyPy may well be newer than ours.
fn refuse_old_pypy(cache: &BuildCache, source: &Path) -> Result<()> {
    ensure!(
        check_syntax(cache, &Interpreter::CPython.command()?, source).is_err(),
        "`{PYPY}` is too old for {}; install a newer one, or name an interpreter in {VARIABLE}",
        show(source)
    );
    Ok(())
}

fn check_syntax(
    cache: &BuildCache,
    interpreter: &CommandLine,
    source: &Path,
) -> Result<(), BuildError> {
    let key = Key::new(source, (&interpreter.words, tool::locate(&interpreter.words[0])));
    if cache.is_current(&key) {
        return Ok(());
    }
    let here = env::current_dir().context("cannot tell the current folder")?;
    tool::compile(
        interpreter.clone().with(["-c", SYNTAX_CHECK]).with([source]),
        &here,
        &cache.cancel,
    )?;
    Ok(cache.record(&key, vec![source.to_owned()])?)
}
