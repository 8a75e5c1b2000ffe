//! A problem: its settings, its limits and its helper programs.

use std::fmt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, bail};

use crate::build::Language;
use crate::files;
use crate::process::Limits;
use crate::settings::Settings;
use crate::text::{self, escape, show};
use crate::workspace::Workspace;

/// Extensions that mark a helper which we cannot run. Ignoring it could give a wrong verdict.
const OTHER_LANGUAGES: [&str; 9] = ["cs", "go", "hs", "java", "js", "kt", "pas", "rb", "sh"];

/// What `new --helpers` writes.
pub const STARTERS: [(Role, &str); 3] = [
    (Role::Generator, include_str!("scaffold/templates/generator.rs")),
    (Role::Reference, include_str!("scaffold/templates/reference.rs")),
    (Role::Validator, include_str!("scaffold/templates/validator.rs")),
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Reference,
    Generator,
    Validator,
    Checker,
    Interactor,
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&format!("{self:?}").to_lowercase())
    }
}

#[derive(Clone)]
pub struct Problem {
    pub workspace: Workspace,
    pub name: String,
    /// The folder of `problem.toml` and the helper programs.
    pub home: PathBuf,
    pub settings: Settings,
}

impl Problem {
    pub fn load(workspace: &Workspace, name: &str) -> Result<Self> {
        Self::load_from(workspace, name, workspace.home(name))
    }

    pub fn load_from(workspace: &Workspace, name: &str, home: PathBuf) -> Result<Self> {
        refuse_near_misses(&home)?;
        let settings = Settings::load(&home.join("problem.toml"))?;
        Ok(Self { workspace: workspace.clone(), name: name.to_owned(), home, settings })
    }

    /// The limits of a solution, on a case whose answer has this many bytes.
    pub fn limits(&self, answer_size: u64) -> Limits {
        let settings = &self.settings;
        Limits {
            cpu: settings.time_limit,
            idle: 2 * settings.time_limit + Duration::from_secs(1),
            memory: settings.memory_limit,
            stack: settings.stack_limit.unwrap_or(settings.memory_limit),
            output: settings.output_limit.unwrap_or((2 * answer_size).max(64 << 20)),
        }
    }

    /// The limits of a helper: never tighter than a solution's.
    pub fn helper_limits(&self) -> Limits {
        let cpu = self.settings.helper_time_limit.max(self.settings.time_limit);
        let memory = self.settings.memory_limit.max(2 << 30);
        // In a deadlock, the solution's patience must run out before the interactor's.
        let idle = cpu.max(self.limits(0).idle + Duration::from_secs(1));
        Limits { cpu, idle, memory, stack: memory.min(1 << 30), output: 1 << 30 }
    }

    /// The source of a helper program, if the problem has one. An untouched starter is none.
    pub fn helper(&self, role: Role) -> Result<Option<PathBuf>> {
        let name = role.to_string();
        let mut found = programs_in(&self.home)?;
        found.retain(|path| path.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case(&name)));
        if let Some((_, starter)) = STARTERS.iter().find(|starter| starter.0 == role) {
            found.retain(|path| !text::read(path).is_ok_and(|source| source == *starter));
        }
        if let [one, other, ..] = &found[..] {
            bail!("{} and {} both claim to be the {role}; keep one", show(one), show(other));
        }
        Ok(found.pop())
    }

    /// The sources in `accepted/` or `rejected/`.
    pub fn solutions_in(&self, folder: &str) -> Result<Vec<PathBuf>> {
        programs_in(&self.home.join(folder))
    }
}

/// A misnamed checker or `problem.toml` would leave the defaults to pass what it forbids.
fn refuse_near_misses(home: &Path) -> Result<()> {
    for entry in files::entries(home)? {
        let path = entry?.path();
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        let meant = match name.split('.').collect::<Vec<_>>()[..] {
            ["problem", "toml"] | ["problem", "toml", "txt"] => "problem.toml".to_owned(),
            [role @ ("checker" | "interactor"), language, "txt"] => format!("{role}.{language}"),
            // Polygon's name for it.
            ["check", language] if Language::of(&path).is_some() => format!("checker.{language}"),
            _ => continue,
        };
        if !files::is_taken(&home.join(&meant)) {
            bail!(
                "{} is not read; if it is meant to be, rename it to {}",
                show(&path),
                escape(meant)
            );
        }
    }
    Ok(())
}

fn programs_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for entry in files::entries(folder)? {
        let path = entry?.path();
        let is_other = |extension| OTHER_LANGUAGES.iter().any(|other| extension == *other);
        if Language::of(&path).is_some() || path.extension().is_some_and(is_other) {
            paths.push(path);
        }
    }
    paths.sort_by(|a, b| {
        text::natural_order(a.as_os_str().as_encoded_bytes(), b.as_os_str().as_encoded_bytes())
    });
    Ok(paths)
}
