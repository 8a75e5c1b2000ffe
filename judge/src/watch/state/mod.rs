//! What `watch` knows, and what it does next. This is plain data: it starts nothing, and reads no
//! file.

#[cfg(test)]
mod tests;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use judge_core::problem::verdict::ExitStatus;

use super::event::{Change, Job, Request, Update};
use super::marks::Marks;
use super::screen::{Body, Entry, Page, Screen};
use super::terminal::{Key, Size};

const NOT_SUBMITTED: &str = "nothing was submitted, as a save or a key came first; press b again";

pub struct State {
    pub screen: Screen,
    pub is_quitting: bool,
    marks: Marks,
    running: Option<Running>,
    /// A `stress` or a `submit` that waits for its turn.
    errand: Option<Job>,
    /// The verdicts on the screen are not those of the files as they are.
    is_outdated: bool,
    /// Something has happened that may have moved `@` from the problem on the screen.
    may_have_moved: bool,
    /// The user went to the problem on the screen, and `@` has yet to follow.
    has_stepped: bool,
}

struct Running {
    job: Job,
    standing: Standing,
    read: BTreeSet<PathBuf>,
}

#[derive(PartialEq)]
enum Standing {
    Wanted,
    /// It is to be cancelled, and what it says no longer counts.
    Stale,
    /// It is handing a bundle over, which nothing cuts short.
    Committed,
}

impl State {
    pub fn new(root: &Path, is_debug: bool) -> Self {
        Self {
            screen: Screen { is_debug, ..Screen::default() },
            is_quitting: false,
            marks: Marks::new(root),
            running: None,
            errand: None,
            is_outdated: true,
            may_have_moved: true,
            has_stepped: false,
        }
    }

    /// The job to start now, if there is one and none is running.
    pub fn next_job(&mut self) -> Option<Job> {
        if self.running.is_some() {
            return None;
        }
        let job = if let Some(errand) = self.errand.take() {
            self.screen.printed.clear();
            self.screen.turn_to(Page::Printed);
            errand
        } else if std::mem::take(&mut self.is_outdated) {
            self.screen.body = Body::default();
            self.screen.report.clear();
            self.screen.status = Some("building".into());
            let go_to = std::mem::take(&mut self.has_stepped).then(|| self.screen.present.clone());
            Job::Judge { go_to, is_debug: self.screen.is_debug }
        } else {
            return None;
        };
        self.running =
            Some(Running { job: job.clone(), standing: Standing::Wanted, read: BTreeSet::new() });
        Some(job)
    }

    pub fn is_job_stale(&self) -> bool {
        self.running.as_ref().is_some_and(|running| running.standing == Standing::Stale)
    }

    pub fn saved(&mut self, changes: &[Change]) {
        for change in changes {
            self.marks.forget(&change.path);
        }
        self.show_marks();
        // `stress` adds a case or a spec, which must neither stop it nor hide what it says.
        let is_added_data =
            |change: &Change| change.is_new && self.marks.data_of(&change.path).is_some();
        if !changes.iter().all(is_added_data) {
            // A save outranks an earlier key.
            self.has_stepped = false;
            self.start_over();
        } else if matches!(self.running, Some(Running { job: Job::Stress { .. }, .. })) {
            self.is_outdated = true;
        } else {
            self.drop_jobs();
        }
    }

    pub fn press(&mut self, key: Key, size: Size) {
        if let Some(request) = self.screen.press(key, size) {
            self.request(request);
        }
    }

    pub fn request(&mut self, request: Request) {
        let problem = self.screen.present.clone();
        match request {
            Request::Judge => self.start_over(),
            Request::ToggleDebug => {
                self.screen.is_debug ^= true;
                self.start_over();
            }
            Request::Step(places) => self.step(places),
            Request::Stress => self.ask_for(Job::Stress { problem }),
            Request::Submit { is_confirmed } => self.ask_for(Job::Submit { problem, is_confirmed }),
            Request::Quit => self.is_quitting = true,
        }
    }

    /// Whether the running `submit` may hand its bundle over. If so, it is no longer cut short.
    pub fn commit(&mut self) -> bool {
        let Some(running) = self.running.as_mut().filter(|it| it.standing == Standing::Wanted)
        else {
            return false;
        };
        running.standing = Standing::Committed;
        true
    }

    pub fn update(&mut self, update: Update) {
        let Some(running) = &mut self.running else { return };
        let is_judging = matches!(running.job, Job::Judge { .. });
        match update {
            Update::Finished(status) => self.finish(status),
            _ if running.standing == Standing::Stale => {}
            Update::Contest { present, problems } => {
                let entry = |name| Entry { name, status: ExitStatus::Unjudged };
                self.screen.contest = problems.into_iter().map(entry).collect();
                self.screen.present = present;
                self.may_have_moved = false;
                self.show_marks();
            }
            Update::Read(files) => running.read.extend(files),
            Update::Status(status) => self.screen.status = status,
            Update::Printed(text) if is_judging => self.screen.report += &text,
            Update::Printed(text) => self.screen.printed += &text,
            Update::Body(body) => self.screen.body = body,
            Update::Question(command) => {
                self.screen.question = Some(command);
                self.screen.turn_to(Page::Verdicts);
            }
        }
    }

    fn finish(&mut self, status: ExitStatus) {
        let Some(Running { job, standing, read }) = self.running.take() else { return };
        self.screen.status = None;
        match job {
            Job::Judge { .. } if standing == Standing::Stale => self.is_outdated = true,
            Job::Judge { .. } => self.marks.set(&self.screen.present, status, read),
            // It may have saved a case that we have not seen yet.
            Job::Stress { problem } => {
                self.marks.set(&problem, ExitStatus::Unjudged, read);
                self.is_outdated = true;
            }
            Job::Submit { .. } if standing == Standing::Stale => {
                self.screen.notify(NOT_SUBMITTED.into())
            }
            // The last lines say what became of it.
            Job::Submit { .. } if standing == Standing::Committed => {
                self.screen.page = Page::Printed;
                self.screen.scroll = usize::MAX;
            }
            Job::Submit { .. } => {}
        }
        self.show_marks();
    }

    /// Queues `stress` or `submit`, which are for the source that the user has before their eyes.
    fn ask_for(&mut self, errand: Job) {
        let is_under_way =
            |running: &Running| running.job == errand && running.standing != Standing::Stale;
        if self.running.as_ref().is_some_and(is_under_way) || self.errand.as_ref() == Some(&errand)
        {
            return;
        }
        if !self.may_have_moved {
            self.drop_errand();
            self.errand = Some(errand);
            self.outdate_running_job();
        } else if let Job::Submit { .. } = errand {
            self.screen.notify(NOT_SUBMITTED.into());
        }
    }

    /// Goes this many problems to the right, and round at the ends.
    fn step(&mut self, places: isize) {
        let Screen { contest, present, .. } = &mut self.screen;
        let Some(at) = contest.iter().position(|entry| entry.name == *present) else { return };
        let next = (at as isize + places).rem_euclid(contest.len() as isize);
        present.clone_from(&contest[next as usize].name);
        self.has_stepped = true;
        self.start_over();
    }

    /// Judges whichever problem `@` now is, and shows its verdicts.
    fn start_over(&mut self) {
        self.may_have_moved = true;
        self.drop_jobs();
        self.screen.turn_to(Page::Verdicts);
    }

    /// Gives up all that was meant for the files as they were.
    fn drop_jobs(&mut self) {
        self.is_outdated = true;
        self.screen.question = None;
        self.drop_errand();
        self.outdate_running_job();
    }

    fn drop_errand(&mut self) {
        if let Some(Job::Submit { .. }) = self.errand.take() {
            self.screen.notify(NOT_SUBMITTED.into());
        }
    }

    fn outdate_running_job(&mut self) {
        if let Some(running) = &mut self.running
            && running.standing == Standing::Wanted
        {
            running.standing = Standing::Stale;
        }
    }

    fn show_marks(&mut self) {
        for entry in &mut self.screen.contest {
            entry.status = self.marks.status(&entry.name);
        }
    }
}
