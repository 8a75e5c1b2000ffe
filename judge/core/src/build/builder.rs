//! Builds the programs of one workspace.

use std::collections::HashMap;
use std::env;
use std::env::consts::EXE_EXTENSION;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use anyhow::{Context, Result, anyhow};

use super::cache::{self, BuildCache};
use super::cargo::{BuildLog, Cargo, GeneratedPackage, IncrementalCaches, RootPackage};
use super::dep_info::{DepInfo, is_dep_info};
use super::event::BuildListener;
use super::language::{Language, Recipe};
use super::program::{BuildError, Built, Conventions, Profile, Program, Runtime};
use super::sources::{Sources, main_file, refuse_empty};
use super::{java, native, python, scripts};
use crate::process::{Cancel, CommandLine, os};
use crate::util::files;
use crate::util::scratch::Scratch;
use crate::util::text::show;

/// Turns sources into programs, and keeps what it builds for the next time.
#[derive(Clone)]
pub struct Builder {
    /// The folder of the workspace's `Cargo.toml`, if it has one.
    pub root: PathBuf,
    /// Holds the cache, and a target folder that only we use.
    pub folder: PathBuf,
    pub scratch: Arc<Scratch>,
    pub cancel: Cancel,
    pub listener: BuildListener,
}

impl Builder {
    /// What cargo says of the workspace's own package, if there is one.
    pub fn package(&self) -> Result<Option<RootPackage>> {
        if !self.root.join("Cargo.toml").exists() {
            return Ok(None);
        }
        RootPackage::cached(&self.root, &self.folder, &self.lock()?)
    }

    /// The main source file of one of the package's binaries.
    pub(crate) fn source_of(&self, binary: &str) -> Result<PathBuf> {
        let package = self.package().ok().flatten();
        self.find_source(package.as_ref(), binary).with_context(|| {
            let advice = "write it, or pass --solution or --command";
            format!("there is no solution {}; {advice}", show(&usual_source(&self.root, binary)))
        })
    }

    /// The same, for one who has asked for the package already.
    pub fn find_source(&self, package: Option<&RootPackage>, binary: &str) -> Option<PathBuf> {
        let declared = package.and_then(|package| package.binary(binary));
        let usual = usual_source(&self.root, binary);
        let places = [usual.clone(), usual.with_extension("").join("main.rs")];
        declared.into_iter().chain(places).find(|place| place.is_file())
    }

    /// Builds these binaries of the package in one go. One that fails stops no other.
    pub(crate) fn binaries(&self, names: &[&str], profile: Profile) -> Vec<Built> {
        let error = match self.try_binaries(names, profile) {
            Ok(built) => return built,
            Err(error) => BuildError::from(error),
        };
        // That a solution is missing says more than what went wrong with the rest.
        let explain = |name: &&str| match self.source_of(name) {
            Ok(_) => Err(error.clone()),
            Err(missing) => Err(missing.into()),
        };
        names.iter().map(explain).collect()
    }

    /// Builds one of the binaries that were edited last, in about half the time. It may run at half
    /// the speed, since less is inlined. `None` if the binary needs a full build.
    pub(crate) fn incremental_binary(&self, name: &str, profile: Profile) -> Option<Built> {
        let root = self.package().ok()??;
        let (manifest, target) = (self.root.join("Cargo.toml"), self.cargo_target());
        let caches = IncrementalCaches { folder: self.folder.join("incremental"), target: &target };
        let cache = {
            let _lock = self.lock().ok()?;
            caches.claim(&root, name)?
        };
        let mut incremental = OsString::from("-Cincremental=");
        incremental.push(cache);
        let binary_flags = vec!["-Ccodegen-units=16".into(), incremental];
        let cargo = Cargo { binary_flags, ..self.cargo(&manifest, profile) };
        let (mut built, log) = self.build_with_cargo(cargo, &root.package.name, &[name]).ok()?;
        match built.remove(0) {
            Err(_) if !log.broken_libraries().is_empty() => None,
            // As on a disk that cannot lock files.
            Err(BuildError::Compile(error)) if error.contains("incremental compilation") => None,
            Err(BuildError::Other(_)) => None,
            built => Some(built),
        }
    }

    /// Builds a solution from outside `src/bin`: a source file, a folder or an executable.
    pub(crate) fn file(&self, path: &Path, profile: Profile, conventions: Conventions) -> Built {
        let sources = Sources::at(path)?;
        let here = env::current_dir().context("cannot tell the current folder")?;
        let absolute = |path: &Path| here.join(path).components().collect::<PathBuf>();
        let path = absolute(path);
        match sources {
            Sources::Executable => Ok(Program::in_place(CommandLine::new(path))),
            Sources::Scripts => {
                let cache = self.lock()?;
                let built = self.product(&path, "built");
                scripts::build(&cache, &path, &built)?;
                let start = |copy: &Path| CommandLine::new(copy.join("run"));
                Ok(Program::hold_folder(&built, &self.scratch, start)?)
            }
            Sources::Code(language, files) => {
                let files: Vec<_> = files.iter().map(|file| absolute(file)).collect();
                self.code(&path, language, &files, profile, conventions)
            }
        }
    }

    /// The same for a helper, whose exit status is a verdict. So it must have some code, and the
    /// status must speak for all its threads.
    pub(crate) fn helper(&self, path: &Path, profile: Profile, conventions: Conventions) -> Built {
        let Sources::Code(language, files) = Sources::at(path)? else {
            return self.file(path, profile, conventions);
        };
        if let Ok(main) = main_file(&files) {
            refuse_empty(main)?;
        }
        let mut program = self.file(path, profile, conventions)?;
        if let Recipe::Python = language.recipe {
            python::watch_threads(&mut program);
        }
        Ok(program)
    }

    /// Builds the package's dependencies ahead of any solution.
    pub fn dependencies(&self, profile: Profile) -> Result<()> {
        let _cache = self.lock()?;
        self.cargo(&self.root.join("Cargo.toml"), profile).build_dependencies()
    }

    /// Builds some of the packages that a manifest needs. What a solution's build has made already
    /// is reused, unless there is another `rustc`.
    pub fn libraries(
        &self,
        manifest: &Path,
        selection: &[String],
        profile: Profile,
        rustc: Option<&Path>,
    ) -> Result<BuildLog> {
        let _cache = self.lock()?;
        let target = rustc.map_or(self.cargo_target(), |rustc| self.product(rustc, "crates"));
        Cargo { target, ..self.cargo(manifest, profile) }.build_libraries(selection, rustc)
    }

    /// Builds one binary of the Cargo package in `folder`, as `cargo build --release` would.
    pub(crate) fn foreign_binary(&self, folder: &Path, source: &Path) -> Built {
        let generated = GeneratedPackage::new(&self.folder, source)?;
        let package = generated.write_copy_of(folder)?;
        let profile = Profile { overflow_checks: false, debugging: Default::default() };
        let cargo = self.cargo(&generated.manifest, profile);
        self.build_with_cargo(cargo, &package, &[&generated.binary])?.0.remove(0)
    }

    /// Every file that is known to have gone into something that we have built.
    pub(crate) fn known_sources(&self) -> Vec<PathBuf> {
        let mut sources = cache::known_sources(&self.folder);
        // Cargo's own list, beside each executable, adds what build scripts say that they read.
        for profile_folder in files::entries(&self.cargo_target()).unwrap_or_default() {
            for file in files::entries(&profile_folder).unwrap_or_default() {
                if is_dep_info(&file)
                    && let Ok(listed) = DepInfo::read(&file)
                {
                    sources.extend(listed.files);
                }
            }
        }
        sources
    }

    /// Whether any of those that we did not write ourselves has been saved since then.
    pub(crate) fn has_source_changed_since(&self, time: SystemTime) -> bool {
        let is_saved =
            |file: &PathBuf| !file.starts_with(&self.folder) && os::last_change(file) > Some(time);
        self.known_sources().iter().any(is_saved)
    }

    /// Builds the source files that `path` is or holds.
    fn code(
        &self,
        path: &Path,
        language: &Language,
        files: &[PathBuf],
        profile: Profile,
        conventions: Conventions,
    ) -> Built {
        match &language.recipe {
            Recipe::Cargo => self.rust_file(main_file(files)?, profile, conventions),
            Recipe::Native(compiler) => {
                let cache = self.lock()?;
                let executable = self.product(path, EXE_EXTENSION);
                let headers = path.is_dir().then_some(path);
                native::compile(
                    &cache,
                    compiler,
                    files,
                    headers,
                    &executable,
                    profile,
                    conventions,
                )?;
                Ok(Program::hold(&executable, &self.scratch)?)
            }
            Recipe::Java => {
                let cache = self.lock()?;
                let classes = self.product(path, "classes");
                let main = java::compile(&cache, files, &classes)?;
                let start = |copy: &Path| java::launcher(conventions, copy, &main);
                let mut program = Program::hold_folder(&classes, &self.scratch, start)?;
                program.runtime = Runtime::Jvm;
                Ok(program)
            }
            Recipe::Python => python::build(&self.lock()?, main_file(files)?, files, conventions),
        }
    }

    /// Where to keep what is built from `source`.
    fn product(&self, source: &Path, extension: &str) -> PathBuf {
        self.folder.join(files::cache_key(source)).with_extension(extension)
    }

    fn try_binaries(&self, names: &[&str], profile: Profile) -> Result<Vec<Built>> {
        let root = self.package()?.with_context(|| {
            let advice = "run `judge init`, or pass --solution";
            format!("{} holds no Cargo package; {advice}", show(&self.root))
        })?;
        // Cargo would refuse the whole command for one name that it does not know.
        let mut known = names.to_vec();
        known.retain(|name| root.binary(name).is_some_and(|source| source.is_file()));
        let manifest = self.root.join("Cargo.toml");
        let (built, log) =
            self.build_with_cargo(self.cargo(&manifest, profile), &root.package.name, &known)?;
        let built: HashMap<&str, Built> = known.into_iter().zip(built).collect();
        let program = |name: &&str| match built.get(name) {
            Some(Err(error)) => {
                let build = |root: &RootPackage| {
                    self.build_like(Some(root), &self.source_of(name)?, profile, Vec::new())
                };
                without_broken_libraries(&root, &log, error, build)
            }
            Some(program) => program.clone(),
            None => {
                let source = show(&self.source_of(name)?);
                Err(anyhow!("cargo does not know {source}; add a [[bin]] for it").into())
            }
        };
        Ok(names.iter().map(program).collect())
    }

    /// Builds a Rust file from outside `src/bin`.
    fn rust_file(&self, source: &Path, profile: Profile, conventions: Conventions) -> Built {
        let mut flags = Vec::new();
        if conventions.defines_online_judge {
            flags.push("--cfg=ONLINE_JUDGE".into());
        }
        let build =
            |root: Option<&RootPackage>| self.build_like(root, source, profile, flags.clone());
        let root = self.package()?;
        match (build(root.as_ref())?, &root) {
            ((Err(error), log), Some(root)) => {
                without_broken_libraries(root, &log, &error, |root| build(Some(root)))
            }
            ((built, _), _) => built,
        }
    }

    /// Builds a file as a package of its own, set up like `root`.
    fn build_like(
        &self,
        root: Option<&RootPackage>,
        source: &Path,
        profile: Profile,
        binary_flags: Vec<OsString>,
    ) -> Result<(Built, BuildLog)> {
        let generated = GeneratedPackage::new(&self.folder, source)?;
        generated.write_like(root)?;
        let cargo = Cargo { binary_flags, ..self.cargo(&generated.manifest, profile) };
        let (mut built, log) =
            self.build_with_cargo(cargo, &generated.binary, &[&generated.binary])?;
        Ok((built.remove(0), log))
    }

    fn lock(&self) -> Result<BuildCache> {
        BuildCache::lock(&self.folder, &self.cancel, &self.listener)
    }

    fn cargo_target(&self) -> PathBuf {
        self.folder.join("cargo")
    }

    fn cargo<'a>(&'a self, manifest: &'a Path, profile: Profile) -> Cargo<'a> {
        Cargo {
            root: &self.root,
            manifest,
            target: self.cargo_target(),
            profile,
            binary_flags: Vec::new(),
            cancel: &self.cancel,
        }
    }

    fn build_with_cargo(
        &self,
        cargo: Cargo,
        package: &str,
        binaries: &[&str],
    ) -> Result<(Vec<Built>, BuildLog)> {
        let cache = self.lock()?;
        let log = cargo.build(&cache, package, binaries)?;
        let hold = |name: &&str| {
            let mut program = Program::hold(&log.executable(name)?, &self.scratch)?;
            program.lints = log.lints(name);
            Ok(program)
        };
        Ok((binaries.iter().map(hold).collect(), log))
    }
}

/// Makes a build that failed with `error` again, without the libraries that do not compile. Cargo
/// lets them stop every binary, but a judge would never see them with a source that uses none.
fn without_broken_libraries(
    root: &RootPackage,
    log: &BuildLog,
    error: &BuildError,
    build: impl FnOnce(&RootPackage) -> Result<(Built, BuildLog)>,
) -> Built {
    if log.broken_libraries().is_empty() {
        return Err(error.clone());
    }
    let (rest, libraries) = root.without_unbuilt(log);
    let uses_one =
        |errors: &str| libraries.iter().any(|name| errors.contains(&format!("`{name}`")));
    match build(&rest)?.0 {
        Ok(program) => Ok(program),
        Err(BuildError::Compile(own)) if !uses_one(&own) => Err(BuildError::Compile(own)),
        Err(_) => Err(error.clone()),
    }
}

/// Where cargo looks first for a binary of the package in `root`.
pub(crate) fn usual_source(root: &Path, binary: &str) -> PathBuf {
    root.join("src").join("bin").join(format!("{binary}.rs"))
}
