//! Does the jobs of `watch` on a thread, one at a time.

use std::collections::BTreeSet;
use std::path::{self, Path, PathBuf};
use std::sync::mpsc::Sender;
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::SystemTime;

use judge_core::build::{BuildEvent, WAITING};
use judge_core::problem::workspace::Workspace;
use judge_core::process::Cancel;
use judge_core::testing::run::Failures;
use judge_core::view::console::{Console, Pane};

use super::event::{Event, Job, Update};
use super::screen::Body;
use super::watcher::{Interest, Watcher};

/// Runs one job at a time. Dropping it cancels the job, and waits until its programs are gone.
pub struct Worker {
    workspace: Workspace,
    events: Sender<Event>,
    watcher: Watcher,
    memory: Arc<Mutex<Memory>>,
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
        let (memory, cancel) = Default::default();
        Self { workspace, events, watcher, memory, is_listening, opener, cancel, thread: None }
    }

    /// The last job must have said that it is finished.
    pub fn start(&mut self, job: Job) {
        self.cancel = Cancel::default();
        let line = Line {
            events: self.events.clone(),
            watcher: self.watcher.clone(),
            since: SystemTime::now(),
            read: Arc::default(),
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
            memory: Arc::clone(&self.memory),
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
    pub since: SystemTime,
    /// The files that its builds have read.
    pub read: Arc<Mutex<BTreeSet<PathBuf>>>,
}

impl Line {
    pub fn send(&self, update: Update) {
        // If the loop has ended, so will the job.
        let _ = self.events.send(Event::Job(update));
    }

    pub fn show(&self, body: Body) {
        self.send(Update::Body(body.into()));
    }

    pub fn notify(&self, text: String) {
        let _ = self.events.send(Event::Notice(text));
    }

    pub fn follow(&self, interest: Interest) {
        self.watcher.follow(interest, self.since);
    }

    fn build(&self, event: BuildEvent, target: &Path) {
        match event {
            BuildEvent::Waiting => self.status(Some(WAITING.into())),
            BuildEvent::Read(files) => {
                let mut files: Vec<_> = files.into_iter().map(without_dots).collect();
                files.retain(|file| !file.starts_with(target));
                self.follow(Interest { paths: files.clone(), ..Interest::default() });
                self.read.lock().unwrap().extend(files.iter().cloned());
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
    pub memory: Arc<Mutex<Memory>>,
    pub is_listening: bool,
}

/// What one job leaves to the next.
#[derive(Default)]
pub struct Memory {
    pub failures: Failures,
    /// The problems whose stored marks have been looked for.
    pub met: BTreeSet<String>,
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
                self.line.show(Body::error(error));
            }
        }
        self.line.send(Update::Finished);
    }
}
