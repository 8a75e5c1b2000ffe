//! Does the jobs of `watch` on a thread, by calling the other features.

use std::path::{self, Path, PathBuf};
use std::sync::mpsc::Sender;
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::SystemTime;

use anyhow::Result;
use judge_core::build::{BuildEvent, WAITING};
use judge_core::problem::latest::Latest;
use judge_core::problem::short_names::{LATEST, contest_around};
use judge_core::problem::starter;
use judge_core::problem::verdict::ExitStatus;
use judge_core::problem::workspace::Workspace;
use judge_core::process::Cancel;
use judge_core::testing::run::Failures;
use judge_core::util::files;
use judge_core::view::console::{Console, Pane};

use super::event::{Event, Job, Update};
use super::screen::{Body, ScreenReport};
use super::watcher::{Interest, Watcher};
use crate::flags::Debug;
use crate::test;

/// Runs one job at a time. Dropping it cancels the job, and waits until its programs are gone.
pub struct Worker {
    workspace: Workspace,
    events: Sender<Event>,
    watcher: Watcher,
    failures: Arc<Mutex<Failures>>,
    is_listening: bool,
    opener: Option<String>,
    cancel: Cancel,
    thread: Option<JoinHandle<()>>,
}

impl Worker {
    pub fn new(
        workspace: Workspace,
        events: Sender<Event>,
        is_listening: bool,
        opener: Option<String>,
    ) -> Self {
        let saves = events.clone();
        let watcher = Watcher::start(move |changes| drop(saves.send(Event::Saved(changes))));
        let (failures, cancel) = Default::default();
        Self { workspace, events, watcher, failures, is_listening, opener, cancel, thread: None }
    }

    /// The last job must have said that it is finished.
    pub fn start(&mut self, job: Job) {
        self.cancel = Cancel::default();
        let line = Line {
            events: self.events.clone(),
            watcher: self.watcher.clone(),
            since: SystemTime::now(),
        };
        let (listener, target) = (line.clone(), self.workspace.target.clone());
        let workspace = Workspace {
            cancel: self.cancel.clone(),
            on_build: Arc::new(move |event| listener.build(event, &target)),
            ..self.workspace.clone()
        };
        let work = Work {
            workspace,
            console: Console::in_pane(line.clone()),
            line,
            failures: Arc::clone(&self.failures),
            is_listening: self.is_listening,
            opener: self.opener.clone(),
        };
        self.thread = Some(thread::spawn(move || work.run(job)));
    }

    pub fn cancel(&self) {
        self.cancel.cancel();
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.cancel();
        if let Some(thread) = self.thread.take() {
            let _ = thread.join();
        }
    }
}

/// A job's line to the loop and to the watcher.
#[derive(Clone)]
pub struct Line {
    pub events: Sender<Event>,
    watcher: Watcher,
    /// When the job began.
    since: SystemTime,
}

impl Line {
    pub fn send(&self, update: Update) {
        // If the loop has ended, so will the job.
        let _ = self.events.send(Event::Job(update));
    }

    fn follow(&self, interest: Interest) {
        self.watcher.follow(interest, self.since);
    }

    fn build(&self, event: BuildEvent, target: &Path) {
        match event {
            BuildEvent::Waiting => self.status(Some(WAITING.into())),
            BuildEvent::Read(files) => {
                let mut files: Vec<_> = files.into_iter().map(without_dots).collect();
                files.retain(|file| !file.starts_with(target));
                self.follow(Interest { paths: files.clone(), ..Interest::default() });
                self.send(Update::Read(files));
            }
        }
    }
}

impl Pane for Line {
    fn append(&self, text: &str) {
        self.send(Update::Printed(text.to_owned()));
    }

    fn status(&self, message: Option<String>) {
        self.send(Update::Status(message));
    }
}

/// One name for a file that a source reaches through `..`. On Windows, `absolute` gives that.
fn without_dots(file: PathBuf) -> PathBuf {
    let file = path::absolute(&file).unwrap_or(file);
    let resolved = || {
        let dotted = file.ancestors().find(|folder| folder.ends_with(".."))?;
        Some(dotted.canonicalize().ok()?.join(file.strip_prefix(dotted).ok()?))
    };
    resolved().unwrap_or(file)
}

/// All that one job works with.
pub struct Work {
    pub workspace: Workspace,
    pub line: Line,
    pub console: Console,
    /// The command of `--open`.
    pub opener: Option<String>,
    failures: Arc<Mutex<Failures>>,
    is_listening: bool,
}

impl Work {
    fn run(self, job: Job) {
        let result = match &job {
            Job::Judge { go_to, is_debug } => self.judge(go_to.as_deref(), *is_debug),
            Job::Errand { problem, errand } => self.errand(problem, errand),
        };
        if let Err(error) = &result {
            self.console.error(error);
            if let Job::Judge { .. } = job {
                self.line.send(Update::Body(Body::error(error)));
            }
        }
        self.line.send(Update::Finished(result.unwrap_or(ExitStatus::Unjudged)));
    }

    /// Judges `@`, or shows why there is nothing to judge.
    fn judge(&self, go_to: Option<&str>, debug: bool) -> Result<ExitStatus> {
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
        let sets = selection.test_sets()?;
        if starter::is_unedited_solution(workspace, &name) {
            let title = sets[0].evaluator()?.problem().config.title.as_deref();
            let sample = sets[0].cases()?.iter().next();
            return self.show_instead(Body::starter(
                title,
                &workspace.default_source(&name),
                sample,
            ));
        }
        let show = |body| self.line.send(Update::Body(body));
        let mut report = ScreenReport::new(self.console.clone(), args.view(), &show);
        args.judge(&selection, &sets, &mut self.failures.lock().unwrap(), &mut report)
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
        let mut problems = contest_around(&present, all);
        // A problem with no solution cannot become `@`.
        problems.retain(|name| {
            *name == present || builder.find_source(package.as_ref(), name).is_some()
        });
        let mut edited = files::entries(&workspace.place(&present).home).unwrap_or_default();
        edited.retain(|path| path.is_file());
        edited.extend(builder.find_source(package.as_ref(), &present));
        self.line.follow(Interest::contest(workspace, &problems, edited));
        self.line.send(Update::Contest { present: present.clone(), problems });
        Ok(Some(present))
    }

    fn show_instead(&self, body: Body) -> Result<ExitStatus> {
        self.console.say(&body.headline)?;
        self.line.send(Update::Body(body));
        Ok(ExitStatus::Unjudged)
    }
}
