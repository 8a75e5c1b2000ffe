//! Builds the programs of one workspace.

use std::env::consts::EXE_EXTENSION;
use std::io::{BufReader, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, ensure};

use super::cache::{self, BuildCache};
use super::cargo::{self, Cargo, RootPackage};
use super::language::{self, Language, Recipe};
use super::native;
use super::program::{BuildError, Built, Profile, Program};
use crate::process::CommandLine;
use crate::util::files;
use crate::util::scratch::Scratch;
use crate::util::text::{is_space, show};

#[derive(Clone)]
pub struct Builder {
    /// The folder of the workspace's `Cargo.toml`, if it has one.
    pub root: PathBuf,
    /// Holds the cache, and a target folder that only we use.
    pub folder: PathBuf,
    pub scratch: Arc<Scratch>,
}

impl Builder {
    /// What cargo says of the workspace's own package, if there is one.
    pub fn package(&self) -> Result<Option<RootPackage>> {
        if !self.root.join("Cargo.toml").exists() {
            return Ok(None);
        }
        RootPackage::cached(&self.root, &self.folder, &BuildCache::lock(&self.folder)?)
    }

    /// The main source file of one of the package's binaries.
    pub fn source_of(&self, binary: &str) -> Result<PathBuf> {
        let usual = self.root.join("src").join("bin").join(format!("{binary}.rs"));
        let package = self.package().ok().flatten();
        let declared = package.and_then(|package| package.binary(binary));
        let places = [usual.clone(), usual.with_extension("").join("main.rs")];
        declared.into_iter().chain(places).find(|place| place.is_file()).with_context(|| {
            let advice = "write it, or pass --solution or --command";
            format!("there is no solution {}; {advice}", show(&usual))
        })
    }

    /// Builds these binaries of the package in one go. One that fails stops no other.
    pub fn binaries(&self, names: &[&str], profile: Profile) -> Vec<Built> {
        self.try_binaries(names, profile).unwrap_or_else(|error| {
            let error = BuildError::from(error);
            let explain =
                |name: &&str| self.source_of(name).map_or_else(Into::into, |_| error.clone());
            names.iter().map(explain).map(Err).collect()
        })
    }

    /// Builds a single file: a helper, or a solution from outside `src/bin`.
    pub fn file(&self, source: &Path, profile: Profile) -> Built {
        let language = language_of(source)?;
        let source = std::path::absolute(source).context("cannot tell the current folder")?;
        match &language.recipe {
            Recipe::Cargo => self.rust_file(&source, profile),
            Recipe::Native(compiler) => {
                let cache = BuildCache::lock(&self.folder)?;
                let executable =
                    self.folder.join(files::cache_key(&source)).with_extension(EXE_EXTENSION);
                native::compile(&cache, compiler, &source, &executable, profile)?;
                Ok(Program::hold(&executable, &self.scratch)?)
            }
            Recipe::Script(interpreter) => {
                let program =
                    Program::in_place(CommandLine::new(interpreter.program).with([&source]));
                native::check_script(&BuildCache::lock(&self.folder)?, interpreter, &source)?;
                Ok(program)
            }
        }
    }

    /// Builds the package's dependencies ahead of any solution.
    pub fn dependencies(&self, profile: Profile) -> Result<()> {
        let _cache = BuildCache::lock(&self.folder)?;
        let manifest = &self.root.join("Cargo.toml");
        Cargo { root: &self.root, manifest, target: self.folder.join("cargo"), profile }
            .build_dependencies()
    }

    /// Builds one binary of the Cargo package in `folder`, as `cargo build --release` would.
    pub fn foreign_binary(&self, folder: &Path, source: &Path) -> Built {
        let name = format!("judge_{}", files::cache_key(source));
        let manifest = self.folder.join(&name).join("Cargo.toml");
        let package = cargo::write_foreign_package(&manifest, &name, source, folder)?;
        let profile = Profile { overflow_checks: false, debugging: Default::default() };
        self.build_with_cargo(&manifest, &package, &[&name], profile)?.remove(0)
    }

    /// Every file that went into something that we have built.
    pub fn known_sources(&self) -> Vec<PathBuf> {
        cache::known_sources(&self.folder)
    }

    fn try_binaries(&self, names: &[&str], profile: Profile) -> Result<Vec<Built>> {
        let package = self.package()?.with_context(|| {
            let advice = "run `judge init`, or pass --solution";
            format!("{} holds no Cargo package; {advice}", show(&self.root))
        })?;
        // Cargo would refuse the whole command for one name that it does not know.
        let exists = |name: &&str| package.binary(name).is_some_and(|source| source.is_file());
        let known: Vec<&str> = names.iter().copied().filter(exists).collect();
        let manifest = self.root.join("Cargo.toml");
        let mut built =
            self.build_with_cargo(&manifest, &package.package.name, &known, profile)?.into_iter();
        let program = |name: &&str| {
            if known.contains(name) {
                return built.next().expect("one for each known name");
            }
            let source = show(&self.source_of(name)?);
            Err(anyhow!("cargo does not know {source}; add a [[bin]] for it").into())
        };
        Ok(names.iter().map(program).collect())
    }

    /// Builds a file as a package of its own, set up like the workspace's.
    fn rust_file(&self, source: &Path, profile: Profile) -> Built {
        let name = format!("judge_{}", files::cache_key(source));
        let manifest = self.folder.join(&name).join("Cargo.toml");
        cargo::write_single_file_package(&manifest, &name, source, self.package()?.as_ref())?;
        self.build_with_cargo(&manifest, &name, &[&name], profile)?.remove(0)
    }

    fn build_with_cargo(
        &self,
        manifest: &Path,
        package: &str,
        binaries: &[&str],
        profile: Profile,
    ) -> Result<Vec<Built>> {
        let cache = BuildCache::lock(&self.folder)?;
        let cargo =
            Cargo { root: &self.root, manifest, target: self.folder.join("cargo"), profile };
        let log = cargo.build(&cache, package, binaries)?;
        let hold = |name: &&str| Ok(Program::hold(&log.executable(name)?, &self.scratch)?);
        Ok(binaries.iter().map(hold).collect())
    }
}

fn language_of(source: &Path) -> Result<&'static Language> {
    let language = language::of(source).with_context(|| {
        format!("cannot build {}: only {} are known", show(source), language::extensions())
    })?;
    // An empty script would run and succeed: as a checker, it would accept anything.
    let mut bytes = BufReader::new(files::open(source)?).bytes();
    ensure!(bytes.any(|byte| !byte.is_ok_and(is_space)), "{} is empty; write it", show(source));
    Ok(language)
}
