//! Where things are: the root folder, its problems and solutions, and our own files.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{env, fs};

use anyhow::{Context, Result, bail, ensure};

use crate::files;
use crate::manifest::Manifest;
use crate::scratch::Scratch;
use crate::text::{self, escape, show};

#[derive(Clone)]
pub struct Workspace {
    pub root: PathBuf,
    /// Cargo's target folder. What we write there goes under `judge/`.
    pub target: PathBuf,
    pub scratch: Arc<Scratch>,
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

    fn at(root: PathBuf) -> Self {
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
        Self { root, target, scratch }
    }

    /// The folder of a problem's cases.
    pub fn testdata(&self, problem: &str) -> PathBuf {
        self.root.join("testdata").join(problem)
    }

    /// The folder of a problem's settings and helper programs.
    pub fn home(&self, problem: &str) -> PathBuf {
        self.root.join("problems").join(problem)
    }

    /// Where the output of failed cases is kept.
    pub fn outputs(&self, problem: &str) -> PathBuf {
        self.target.join("judge").join(problem)
    }

    /// Where we keep what we need for building.
    pub fn builds(&self) -> PathBuf {
        self.target.join("judge").join(".build")
    }

    /// Where a new solution goes.
    pub fn default_source(&self, problem: &str) -> PathBuf {
        self.root.join("src").join("bin").join(format!("{problem}.rs"))
    }

    /// The main source file of a problem's solution.
    pub fn source(&self, problem: &str) -> Result<PathBuf> {
        let file = self.default_source(problem);
        let declared = Manifest::read(&self.root)?.and_then(|manifest| manifest.binary(problem));
        let places = [file.clone(), file.with_extension("").join("main.rs")];
        declared.into_iter().chain(places).find(|place| place.is_file()).with_context(|| {
            format!(
                "there is no solution {}; write it, or pass --solution or --command",
                show(&file)
            )
        })
    }

    /// The names of the folders in `testdata/` and `problems/`, in natural order.
    pub fn problems(&self) -> Result<Vec<String>> {
        let mut names = Vec::new();
        for folder in ["testdata", "problems"] {
            for entry in files::entries(&self.root.join(folder))? {
                let path = entry?.path();
                if path.is_dir() {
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

    /// The problem that a user means by `word`: its name, or a path that the shell completed.
    pub fn resolve(&self, word: &str) -> Result<String> {
        let known = self.problems()?;
        let path = Path::new(word);
        let last = if has_extension(path, "rs") { path.file_stem() } else { path.file_name() };
        let name = last.and_then(|name| name.to_str()).unwrap_or(word);
        if known.iter().any(|other| other == name) || self.default_source(name).is_file() {
            return Ok(name.to_owned());
        }
        bail!("there is no problem `{}`{}", escape(word), text::suggest(name, &known))
    }

    /// The problems that a user named, or all of them.
    pub fn resolve_all(&self, words: &[String]) -> Result<Vec<String>> {
        if words.is_empty() {
            let all = self.problems()?;
            let advice = "start a problem with `judge new NAME`";
            ensure!(!all.is_empty(), "no cases in {}; {advice}", show(&self.root.join("testdata")));
            return Ok(all);
        }
        let mut names = Vec::new();
        for word in words {
            let name = self.resolve(word)?;
            if !names.contains(&name) {
                names.push(name);
            }
        }
        Ok(names)
    }
}

fn current_folder() -> Result<PathBuf> {
    env::current_dir().context("cannot tell the current folder; was it removed?")
}

fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|other| other.eq_ignore_ascii_case(extension))
}
