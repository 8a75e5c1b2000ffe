//! Turns the problems, globs and folder of a command line into the sets of cases that they mean.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use glob::Pattern;
use judge_core::problem::config::{Config, Group, Tolerance};
use judge_core::problem::solution::{Solution, SolutionSource};
use judge_core::problem::workspace::{Place, Workspace};
use judge_core::testing::test_set::{Options, TestSet};
use judge_core::util::files;
use judge_core::util::text::{escape, show, suggest};
use judge_core::view::console;
use judge_core::view::log::Log;

/// What to judge, and on what.
pub struct Selection {
    pub workspace: Workspace,
    /// Names, `@`, globs or letters, as they were typed. None means all.
    pub problems: Vec<String>,
    /// Globs of the names of cases. None means all.
    pub globs: Vec<String>,
    /// A folder to take the cases from, in place of `testdata/`.
    pub folder: Option<PathBuf>,
    pub solution: Solution,
    pub options: Options,
}

impl Selection {
    /// Reads the problems and lists their cases, as they are now.
    pub fn test_sets(&self, tell: &dyn Fn(&str)) -> Result<Vec<TestSet>> {
        let mut sets = Vec::new();
        for place in self.places()? {
            let set = TestSet::load_rechecked(&self.workspace, place, &self.options, tell);
            if let Ok(evaluator) = &set.evaluator {
                evaluator.problem().refuse_idle_flags(&self.options.flags)?;
            }
            sets.push(set);
        }
        if !self.globs.is_empty() {
            keep_matching_cases(&mut sets, &self.globs)?;
        }
        Ok(sets)
    }

    /// `--solution src/bin/X.rs` alone judges X's solution on every problem, which is seldom meant.
    /// If that is what was asked, returns the file and X.
    pub fn misplaced_solution(&self) -> Option<(&Path, String)> {
        let SolutionSource::File(file) = &self.solution.source else { return None };
        if !self.problems.is_empty() || self.folder.is_some() {
            return None;
        }
        let name = file.file_stem()?.to_string_lossy().into_owned();
        let is_own = files::is_same(&self.workspace.default_source(&name), file);
        (is_own && self.workspace.problems().ok()? != [&*name]).then_some((file, name))
    }

    /// Writes the flags of this run into each problem's settings.
    pub fn save_flags(&self, log: &mut Log) -> Result<()> {
        let settings = &self.options.flags;
        ensure!(
            !settings.is_empty(),
            "--save needs a flag to save, such as --tolerance or --time-limit"
        );
        let sets = self.test_sets(&console::warning)?;
        ensure!(
            sets.len() == 1 || !self.problems.is_empty(),
            "--save needs a PROBLEM; settings for all of them go in problems/defaults.toml"
        );
        // Nothing is saved unless every problem can take it.
        for set in &sets {
            set.evaluator()?;
            let path = set.place.settings();
            let outranking = groups_that_outrank(settings, &Config::load(&path)?);
            ensure!(
                outranking.is_empty(),
                "nothing was saved, as a group's own tolerance would outrank it; in {}, edit the groups: {}",
                show(&path),
                escape(outranking.join(", "))
            );
        }
        for set in &sets {
            let path = set.place.settings();
            settings.save(&path)?;
            log.saved(settings, &path);
        }
        Ok(())
    }

    fn places(&self) -> Result<Vec<Place>> {
        if let Some(folder) = &self.folder {
            return Ok(vec![self.place_of(folder)?]);
        }
        let names = self.workspace.resolve_all(&self.problems)?;
        Ok(names.iter().map(|name| self.workspace.place(name)).collect())
    }

    /// With a problem named, `--cases` changes only where its cases are. With none, the folder is
    /// the problem, and may hold its settings and helpers too.
    fn place_of(&self, folder: &Path) -> Result<Place> {
        let workspace = &self.workspace;
        ensure!(folder.is_dir(), "--cases {}: there is no such folder", show(folder));
        let testdata: PathBuf = std::path::absolute(folder)?.components().collect();
        match &self.problems[..] {
            [] if self.solution.is_own() => {
                bail!("--cases needs something to judge: a PROBLEM, --command or --solution")
            }
            [] => Ok(Place {
                name: testdata.file_name().unwrap_or("cases".as_ref()).to_string_lossy().into(),
                home: testdata.clone(),
                outputs: workspace.place(&files::cache_key(&testdata)).outputs,
                testdata,
            }),
            [word] => Ok(Place { testdata, ..workspace.place(&workspace.resolve(word)?) }),
            _ => bail!("--cases serves one problem at a time"),
        }
    }
}

/// The groups in `settings` whose tolerance differs from that of the `flags`.
fn groups_that_outrank(flags: &Config, settings: &Config) -> Vec<String> {
    let differs =
        |flag: Option<Tolerance>, own: Option<Tolerance>| flag.and(own).is_some() && flag != own;
    let outranks = |group: &&Group| {
        differs(flags.absolute_error, group.absolute_error)
            || differs(flags.relative_error, group.relative_error)
    };
    settings.groups.iter().flatten().filter(outranks).map(|group| group.name.clone()).collect()
}

/// Keeps the cases that match some glob, and the sets that then have any.
fn keep_matching_cases(sets: &mut Vec<TestSet>, globs: &[String]) -> Result<()> {
    let all_cases = sets.iter().flat_map(|set| &set.cases);
    let names: Vec<_> = all_cases.flat_map(|cases| cases.names()).collect();
    let patterns = globs.iter().map(|glob| pattern(glob, &names)).collect::<Result<Vec<_>>>()?;
    for cases in sets.iter_mut().flat_map(|set| &mut set.cases) {
        cases.retain(|name| patterns.iter().any(|pattern| pattern.matches(name)));
    }
    sets.retain(|set| !set.cases.as_ref().is_ok_and(|cases| cases.is_empty()));
    Ok(())
}

/// What a `--case` means among these names. One that matches none of them is a mistake.
fn pattern(glob: &str, names: &[impl AsRef<str>]) -> Result<Pattern> {
    // A name is itself even if it holds `[` or `*`, and may come with its `.in`.
    let bare = glob.strip_suffix(".in").unwrap_or(glob);
    let is_name = |word: &&str| names.iter().any(|name| name.as_ref() == *word);
    let text = match [glob, bare].into_iter().find(is_name) {
        Some(name) => Pattern::escape(name),
        None => bare.to_owned(),
    };
    let pattern = Pattern::new(&text).with_context(|| format!("--case {}", escape(glob)))?;
    if !names.is_empty() && !names.iter().any(|name| pattern.matches(name.as_ref())) {
        bail!("no case matches `{}`{}", escape(glob), suggest(bare, names));
    }
    Ok(pattern)
}
