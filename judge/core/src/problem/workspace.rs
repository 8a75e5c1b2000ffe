//! Where things are: the root folder, its problems and solutions, and our own files.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{env, fs};

use anyhow::{Context, Result, bail};

use crate::build::{BuildEvent, BuildListener, Builder, WAITING, usual_source};
use crate::process::Cancel;
use crate::util::files;
use crate::util::scratch::Scratch;
use crate::util::text::{self, show};

/// Where one problem's files are.
#[derive(Clone)]
pub struct Place {
    pub name: String,
    /// The folder of `problem.toml` and the helper programs.
    pub home: PathBuf,
    /// The folder of the cases.
    pub testdata: PathBuf,
    /// Where the output of failed or scored cases is kept.
    pub outputs: PathBuf,
}

impl Place {
    /// The path of `problem.toml`.
    pub fn settings(&self) -> PathBuf {
        self.home.join("problem.toml")
    }

    /// Whether it is just a folder that `--cases` named, and no problem of the workspace.
    pub fn is_bare_folder(&self) -> bool {
        self.home == self.testdata
    }
}

/// A folder that holds `testdata/`, and beside it `problems/` and a Cargo package of solutions.
#[derive(Clone)]
pub struct Workspace {
    pub root: PathBuf,
    /// `target`, or `CARGO_TARGET_DIR`. All that we write there goes under `judge/`.
    pub target: PathBuf,
    pub scratch: Arc<Scratch>,
    /// Ends the builds and the runs that were started through this value.
    pub cancel: Cancel,
    pub on_build: BuildListener,
}

impl Workspace {
    /// The nearest folder, from the current one upwards, that holds `testdata/`.
    pub fn find() -> Result<Self> {
        let here = current_folder()?;
        let Some(root) = here.ancestors().find(|folder| folder.join("testdata").is_dir()) else {
            bail!(
                "no testdata/ folder in {} or above it; run `judge init` to make a workspace, \
                 or `judge test --cases DIR --command CMD` to do without one",
                show(&here)
            );
        };
        Ok(Self::at(root.to_owned()))
    }

    /// The workspace whose root is this folder.
    pub fn at(root: PathBuf) -> Self {
        let chosen = env::var_os("CARGO_TARGET_DIR").and_then(|dir| std::path::absolute(dir).ok());
        let target = chosen.unwrap_or_else(|| root.join("target"));
        Self::new(root, target)
    }

    /// Stands in for a workspace in a folder that is none, and that we should not litter.
    pub fn makeshift() -> Result<Self> {
        let named = |name| env::var_os(name).filter(|path| !path.is_empty()).map(PathBuf::from);
        let cache = (named("XDG_CACHE_HOME").or_else(|| named("LOCALAPPDATA")))
            .or_else(|| Some(env::home_dir()?.join(".cache")))
            .filter(|cache| fs::create_dir_all(cache).is_ok())
            .context("no cache folder to keep outputs in; set XDG_CACHE_HOME to one")?;
        Ok(Self::new(current_folder()?, cache.join("judge")))
    }

    fn new(root: PathBuf, target: PathBuf) -> Self {
        let scratch = Arc::new(Scratch::new(target.join("judge").join(".scratch")));
        Self {
            root,
            target,
            scratch,
            cancel: Cancel::default(),
            on_build: Arc::new(say_if_waiting),
        }
    }

    /// Where a problem's files are, or would be.
    pub fn place(&self, problem: &str) -> Place {
        Place {
            name: problem.to_owned(),
            home: self.root.join("problems").join(problem),
            testdata: self.root.join("testdata").join(problem),
            outputs: self.target.join("judge").join(problem),
        }
    }

    /// The folder of the user's own starters.
    pub fn templates(&self) -> PathBuf {
        self.root.join("templates")
    }

    pub fn builder(&self) -> Builder {
        Builder {
            root: self.root.clone(),
            folder: self.builds(),
            scratch: Arc::clone(&self.scratch),
            cancel: self.cancel.clone(),
            listener: Arc::clone(&self.on_build),
        }
    }

    /// Where we keep what we need for building.
    pub fn builds(&self) -> PathBuf {
        self.target.join("judge").join(".build")
    }

    /// Where a new solution goes.
    pub fn default_source(&self, problem: &str) -> PathBuf {
        usual_source(&self.root, problem)
    }

    /// The main source file of a problem's solution.
    pub fn source(&self, problem: &str) -> Result<PathBuf> {
        self.builder().source_of(problem)
    }

    /// The names of the folders in `testdata/` and `problems/`, in natural order.
    pub fn problems(&self) -> Result<Vec<String>> {
        let mut names = Vec::new();
        for folder in ["testdata", "problems"] {
            for path in files::entries(&self.root.join(folder))? {
                // A link that leads nowhere may have been a problem, and loading it will say so.
                if path.is_dir() || files::is_dangling(&path) {
                    let name = path.file_name().and_then(|name| name.to_str());
                    let unreadable = || format!("rename {}: its name is not UTF-8", show(&path));
                    names.push(name.with_context(unreadable)?.to_owned());
                } else if folder == "testdata" && has_extension(&path, "in") {
                    bail!("{} belongs to no problem; move it to testdata/PROBLEM/", show(&path));
                }
            }
        }
        names.sort_by(|a, b| text::natural_order(a.as_bytes(), b.as_bytes()));
        names.dedup();
        Ok(names)
    }
}

fn say_if_waiting(event: BuildEvent) {
    if let BuildEvent::Waiting = event {
        // It takes the place of any line of progress.
        anstream::eprintln!("\r\x1b[2K{WAITING}");
    }
}

fn current_folder() -> Result<PathBuf> {
    env::current_dir().context("cannot tell the current folder; was it removed?")
}

pub(super) fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|other| other.eq_ignore_ascii_case(extension))
}
