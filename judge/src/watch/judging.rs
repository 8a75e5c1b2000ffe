//! The job that follows each save: the cases, then the limits, and then the answers.

use anyhow::Result;
use judge_core::evaluate::Evaluator;
use judge_core::problem::latest::Latest;
use judge_core::problem::short_names::{LATEST, contest_around};
use judge_core::problem::solution::Solution;
use judge_core::problem::starter;
use judge_core::util::files;
use judge_core::view::log::warn;

use super::event::{Listed, Update};
use super::jobs::Work;
use super::marks::{Earned, Mark};
use super::screen::{Body, ScreenReport, Tally};
use super::stored_marks;
use super::watcher::Interest;
use crate::flags::Debug;
use crate::stress::checks::{Check, Checks};
use crate::stress::unasked::{OnFind, Searched, Trouble, Unasked};
use crate::submit::Version;
use crate::test;

/// One of the two searches, and the check that it fills in.
struct Stage<'a> {
    search: fn(&Unasked<'a>, OnFind) -> Result<Searched>,
    check: fn(&mut Checks) -> &mut Check,
}

impl Work {
    /// Judges `@`, or shows why there is nothing to judge.
    pub fn judge(&self, go_to: Option<&str>, debug: bool) -> Result<()> {
        let workspace = &self.workspace;
        if let Some(problem) = go_to {
            Latest::lock(workspace).choose(problem);
        }
        self.line.follow(Interest::shared(workspace));
        let Some(name) = self.find_present()? else {
            return self.show_instead(Body::welcome(self.is_listening));
        };
        Latest::lock(workspace).note_judged_unasked(&name);
        let args = test::Args::of(&name, Debug { debug });
        let selection = args.selection(workspace.clone())?;
        let sets = selection.test_sets(&|change| self.line.notify(warn("note", change)))?;
        if starter::is_unedited_solution(workspace, &name) {
            let title = sets[0].evaluator()?.problem().config.title.as_deref();
            let sample = sets[0].cases()?.iter().next();
            let source = workspace.default_source(&name);
            return self.show_instead(Body::starter(title, &source, sample));
        }
        let show = |body| self.line.show(body);
        let mut report = ScreenReport::new(self.console.clone(), args.view(), &show);
        args.judge(&selection, &sets, &mut self.memory.lock().unwrap().failures, &mut report)?;
        match sets[0].evaluator() {
            Ok(evaluator) if report.may_be_submitted => self.search(evaluator, report.tally),
            _ => self.publish(&name, &report.tally.checks),
        }
    }

    /// Looks for what the cases do not show, until something is found.
    fn search(&self, evaluator: &Evaluator, mut tally: Tally) -> Result<()> {
        let (name, solution) = (&evaluator.problem().place.name, Solution::default());
        let searches = Unasked::new(evaluator, &solution, &self.console);
        tally.checks.limits = Check::Running;
        self.publish(name, &tally.checks)?;
        tally.checks.limits = Check::NotMade;
        // An error is left for a search to meet, and to explain.
        if let Ok(Some(find)) = searches.earlier_find() {
            tally.add_find(name, &find);
        } else if searches.has_dropped() {
            tally.checks.limits = Check::Lacking("paused until the next edit".into());
        } else {
            let limits = Stage { search: Unasked::limits, check: |all| &mut all.limits };
            let answers = Stage { search: Unasked::answers, check: |all| &mut all.answers };
            if self.run_stage(name, &searches, limits, &mut tally)? {
                self.run_stage(name, &searches, answers, &mut tally)?;
            }
        }
        self.line.show(tally.body());
        self.publish(name, &tally.checks)
    }

    /// Returns whether it met no trouble.
    fn run_stage<'a>(
        &self,
        name: &str,
        searches: &Unasked<'a>,
        stage: Stage<'a>,
        tally: &mut Tally,
    ) -> Result<bool> {
        let with = |check| {
            let mut checks = tally.checks.clone();
            *(stage.check)(&mut checks) = check;
            checks
        };
        self.publish(name, &with(Check::Running))?;
        let (line, body) = (&self.line, tally.body());
        let Searched { check, trouble } = (stage.search)(searches, &|check, news| {
            line.send(Update::Checks(with(check)));
            line.show(body.clone().with_news(&news));
        })?;
        let checks = with(check);
        match &trouble {
            Some(Trouble::Find(find)) => tally.add_find(name, find),
            Some(Trouble::Error(outcome)) => tally.add_error(outcome),
            None => {}
        }
        tally.checks = checks;
        Ok(trouble.is_none())
    }

    /// Shows what is known so far, and stores the mark that it earns.
    fn publish(&self, problem: &str, checks: &Checks) -> Result<()> {
        self.workspace.cancel.check()?;
        self.line.send(Update::Checks(checks.clone()));
        let earned =
            Earned { mark: Mark::of(checks), read: self.line.read.lock().unwrap().clone() };
        stored_marks::store(&self.workspace, problem, earned, self.line.since);
        Ok(())
    }

    /// Finds out what `@` means now, and has its contest shown and followed.
    fn find_present(&self) -> Result<Option<String>> {
        let workspace = &self.workspace;
        let found = workspace.problems().and_then(|all| Ok((workspace.resolve(LATEST)?, all)));
        let Ok((present, all)) = found else {
            // The first case, or whatever mends the error, may come to any problem.
            let paths = vec![workspace.root.join("testdata")];
            self.line.follow(Interest { paths, ..Interest::default() });
            self.line.send(Update::Contest { present: String::new(), problems: Vec::new() });
            return if workspace.problems()?.is_empty() { Ok(None) } else { found.map(|_| None) };
        };
        let builder = workspace.builder();
        let package = builder.package().ok().flatten();
        let source_of = |name: &str| builder.find_source(package.as_ref(), name);
        let mut names = contest_around(&present, all);
        // A problem with no solution cannot become `@`.
        names.retain(|name| *name == present || source_of(name).is_some());
        let mut edited = files::entries(&workspace.place(&present).home).unwrap_or_default();
        edited.retain(|path| path.is_file());
        edited.extend(source_of(&present));
        self.line.follow(Interest::contest(workspace, &names, edited));

        let listed = |name: String| Listed {
            is_submitted: source_of(&name)
                .is_some_and(|it| Version::is_submitted(workspace, &name, &it)),
            earlier: self.earlier_mark(&name),
            name,
        };
        let problems = names.into_iter().map(listed).collect();
        self.line.send(Update::Contest { present: present.clone(), problems });
        Ok(Some(present))
    }

    /// A problem's stored mark, the first time that it is listed. Its files are followed from then on.
    fn earlier_mark(&self, problem: &str) -> Option<Earned> {
        if !self.memory.lock().unwrap().met.insert(problem.to_owned()) {
            return None;
        }
        let earned = stored_marks::load(&self.workspace, problem)?;
        let paths = earned.read.iter().cloned().collect();
        self.line.follow(Interest { paths, ..Interest::default() });
        Some(earned)
    }

    fn show_instead(&self, body: Body) -> Result<()> {
        self.console.say(&body.headline)?;
        self.line.show(body);
        Ok(())
    }
}
