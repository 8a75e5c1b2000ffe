//! A problem, resolved once from its files.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, bail};

use super::config::{Config, Protocol};
use super::groups::Groups;
use super::helpers::{Helpers, Role};
use super::idle::{self, IdleSettings};
use super::site::origin::Origin;
use super::site::profile::{SiteProfile, Sites};
use super::spec_file::SpecFile;
use super::task::Task;
use super::workspace::{Place, Workspace};
use super::{defaults, misplaced, rules};
use crate::build::{Conventions, Debugging, Profile};
use crate::process::Limits;
use crate::util::text::show;

const TIME_LIMIT: Duration = Duration::from_secs(2);
/// For a judge's problem that does not state its own. Hardly any is lower, so a pass holds.
const ASSUMED_TIME_LIMIT: Duration = Duration::from_secs(1);
const MEMORY_LIMIT: u64 = 256 << 20;
/// Less memory than this cannot be told from what it takes to start a program.
pub(crate) const LEAST_MEMORY: u64 = 8 << 20;
const OUTPUT_LIMIT: u64 = 64 << 20;
const HELPER_TIME_LIMIT: Duration = Duration::from_secs(10);

/// All that is known about one problem, apart from its cases.
#[derive(Clone)]
pub struct Problem {
    pub workspace: Workspace,
    pub place: Place,
    /// The settings in force, from all their sources.
    pub config: Config,
    /// Those of them that come from `defaults.toml` and loosen the comparison.
    pub lax_defaults: Config,
    /// What its judge usually does, where the settings do not say.
    pub usual: Config,
    pub idle_settings: Vec<IdleSettings>,
    pub helpers: Helpers,
    pub spec: SpecFile,
    pub task: Task,
    pub groups: Groups,
    /// Its judge. With none, that is a profile of which nothing is known.
    pub site: Arc<SiteProfile>,
    /// Why its `judge` is none that we know, or not as the user describes it.
    pub unknown_judge: Option<String>,
}

impl Problem {
    /// Reads a problem's settings and finds its helpers. `flags` outrank `problem.toml`, which
    /// outranks `defaults.toml`.
    pub fn load(workspace: &Workspace, place: Place, flags: &Config) -> Result<Self> {
        let helpers = Helpers::find(&place.home, &workspace.templates())?;
        misplaced::refuse_settings_and_helpers(&place, &helpers)?;
        let own = flags.or(&Config::load(&place.settings())?);
        let defaults = defaults::load(workspace, &helpers)?;
        let mut config = own.or(&defaults);
        config.judge = config.judge.map(|name| name.to_lowercase());
        let (site, unknown_judge) = match find_site(workspace, config.judge.as_deref()) {
            Ok(site) => (site, None),
            // No verdict waits on that, so the built-in profile or none will do.
            Err(error) => {
                let nearest = Sites::built_in().get(config.judge.as_deref()).unwrap_or_default();
                (nearest, Some(format!("{error:#}")))
            }
        };
        // A problem's habits are those of where it comes from, whatever the default judge is.
        let home = match (&own.judge, &own.url) {
            (None, Some(url)) => site_at(workspace, url),
            _ => None,
        };
        let SiteProfile { usual, many_tests, .. } = home.unwrap_or_else(|| site.clone());
        let task = Task::of(&config, rules::of(&config, &usual), &helpers)?;
        Ok(Self {
            spec: SpecFile::new(&place, &helpers, many_tests),
            workspace: workspace.clone(),
            place,
            task,
            idle_settings: idle::find(task, &own, flags),
            groups: Groups::new(&config, flags)?,
            lax_defaults: defaults::loosening(&defaults, &own),
            config,
            helpers,
            site: Arc::new(site),
            usual,
            unknown_judge,
        })
    }

    /// A problem of the workspace, as its files describe it.
    pub fn named(workspace: &Workspace, name: &str) -> Result<Self> {
        Self::load(workspace, workspace.place(name), &Config::default())
    }

    /// Fails if `flags` change the comparison, and a checker decides instead.
    pub fn refuse_idle_flags(&self, flags: &Config) -> Result<()> {
        if !flags.comparison().is_empty()
            && let Some(checker) = self.helpers.source(Role::Checker)?
            && !matches!(self.task, Task::Distribution(_))
        {
            let flags = "--check, --tolerance and --ignore-case";
            bail!("{} decides what is right, so {flags} would do nothing", show(checker));
        }
        Ok(())
    }

    /// What to call the thing that refuses inputs.
    pub fn validator_name(&self) -> String {
        match self.spec.as_validator() {
            Ok(Some(_)) => show(&self.spec.path()),
            _ => "the validator".to_owned(),
        }
    }

    /// Whether its inputs can be made as large as they may really be.
    pub fn knows_its_bounds(&self) -> Result<bool> {
        let has_true_spec = self.spec.get()?.is_some_and(|spec| !spec.is_guessed());
        Ok(has_true_spec || self.helpers.has(Role::Generator))
    }

    /// Whether it has an address. It then has rules of its own, which its settings may not state.
    pub(crate) fn is_received(&self) -> bool {
        self.config.url.is_some()
    }

    /// Whether it has limits that its settings may not state. Any other problem has our defaults.
    fn is_from_a_judge(&self) -> bool {
        self.is_received() || self.protocol() != Protocol::Testlib
    }

    pub fn assumes_time_limit(&self) -> bool {
        self.is_from_a_judge() && self.config.time_limit.is_none()
    }

    pub(crate) fn assumes_memory_limit(&self) -> bool {
        self.is_from_a_judge() && self.config.memory_limit.or(self.usual.memory_limit).is_none()
    }

    /// Whether its settings say all about the comparison, as those from a Kattis package do.
    pub(crate) fn knows_its_comparison(&self) -> bool {
        self.protocol() == Protocol::Kattis
    }

    /// How its checker and its interactor are called.
    pub(crate) fn protocol(&self) -> Protocol {
        self.config.protocol.unwrap_or_default()
    }

    /// How its programs are compiled.
    pub fn profile(&self, debugging: Debugging) -> Profile {
        Profile { overflow_checks: self.config.overflow_checks.unwrap_or(true), debugging }
    }

    /// How its judge builds and runs a solution. Kattis's limits are set for PyPy.
    pub fn conventions(&self) -> Conventions {
        Conventions {
            defines_online_judge: self.config.online_judge.unwrap_or(false),
            uses_pypy: self.config.pypy.unwrap_or(self.protocol() == Protocol::Kattis),
            memory_limit: self.limits(0).memory,
        }
    }

    /// The same for a helper. Its author may have used modules that PyPy lacks.
    pub(crate) fn helper_conventions(&self) -> Conventions {
        let memory_limit = self.helper_limits().memory;
        Conventions { uses_pypy: false, memory_limit, ..self.conventions() }
    }

    /// The limits of a solution, on a case whose answer has this many bytes.
    pub fn limits(&self, answer_size: u64) -> Limits {
        let config = &self.config;
        let cpu = match config.time_limit {
            Some(stated) => stated.0,
            None if self.is_from_a_judge() => {
                self.usual.time_limit.map_or(ASSUMED_TIME_LIMIT, |usual| usual.0)
            }
            None => TIME_LIMIT,
        };
        let memory = config.memory_limit.or(self.usual.memory_limit);
        let memory = memory.map_or(MEMORY_LIMIT, |size| size.0.max(LEAST_MEMORY));
        Limits {
            cpu,
            idle: 2 * cpu + Duration::from_secs(1),
            memory,
            stack: config.stack_limit.map_or(memory, |size| size.0),
            output: config.output_limit.map_or(OUTPUT_LIMIT.max(2 * answer_size), |size| size.0),
            counts_stderr: config.count_stderr == Some(true),
        }
    }

    /// The limits of a helper: never tighter than a solution's.
    pub fn helper_limits(&self) -> Limits {
        let solution = self.limits(0);
        let cpu = self.config.helper_time_limit.map_or(HELPER_TIME_LIMIT, |time| time.0);
        let cpu = cpu.max(solution.cpu);
        let memory = solution.memory.max(2 << 30);
        // In a deadlock, the solution's patience must run out before the interactor's.
        let idle = cpu.max(solution.idle + Duration::from_secs(1));
        Limits {
            cpu,
            idle,
            memory,
            stack: memory.min(1 << 30),
            output: 1 << 30,
            counts_stderr: false,
        }
    }
}

/// The judge at this address, if we know it.
fn site_at(workspace: &Workspace, url: &str) -> Option<SiteProfile> {
    let sites = Sites::load_or_built_in(&workspace.root);
    Origin::of(&sites, url, "")?.site.cloned()
}

/// A judge's profile, with the user's changes to it.
fn find_site(workspace: &Workspace, judge: Option<&str>) -> Result<SiteProfile> {
    match judge {
        Some(_) => Sites::load(&workspace.root)?.get(judge),
        None => Ok(SiteProfile::default()),
    }
}
