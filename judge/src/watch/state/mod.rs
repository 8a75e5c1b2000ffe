//! What `watch` knows, and what it does next. This is plain data: it starts nothing, and reads no
//! file.

#[cfg(test)]
mod tests;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::event::{Change, Errand, Job, Listed, Request, Update};
use super::marks::{Earned, Mark, Marks};
use super::screen::{Body, Entry, Form, Page, Screen};
use super::terminal::{Key, Size};
use crate::stress::checks::Check;

const NOT_SUBMITTED: &str = "nothing was submitted, as a save or a key came first; press b again";
const NOT_DONE: &str = "that key did nothing, as a save or a key came first; try again";

/// A notice that is older than this at a save was not about that save.
const FRESH_NOTICE: Duration = Duration::from_secs(4);

pub struct State {
    pub screen: Screen,
    pub is_quitting: bool,
    marks: Marks,
    running: Option<Running>,
    /// One that waits for its turn.
    errand: Option<Job>,
    /// The verdicts on the screen are not those of the files as they are.
    is_outdated: bool,
    /// Something has happened that may have moved `@` from the problem on the screen.
    may_have_moved: bool,
    /// The user went to the problem on the screen, and `@` has yet to follow.
    has_stepped: bool,
    /// The keys that came while the form was on its way.
    typed_ahead: Vec<(Key, Size)>,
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
            typed_ahead: Vec::new(),
        }
    }

    /// The job to start now, if there is one and none is running.
    pub fn next_job(&mut self) -> Option<Job> {
        if self.running.is_some() {
            return None;
        }
        let job = if let Some(errand) = self.errand.take() {
            self.screen.printed.clear();
            self.screen.checks = None;
            // Whatever it does, the verdicts come back after it.
            self.is_outdated = true;
            self.screen.turn_to(Page::Printed);
            errand
        } else if std::mem::take(&mut self.is_outdated) {
            self.screen.body = Body::default();
            self.screen.report.clear();
            self.screen.checks = None;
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
        if changes.iter().all(|change| self.is_find_on_screen(change)) {
            return;
        }
        for change in changes {
            self.marks.forget(&change.path);
        }
        self.show_marks();
        // An errand may add a case or a spec, which must neither stop it nor hide what it says.
        let is_added_data =
            |change: &Change| change.is_new && self.marks.data_of(&change.path).is_some();
        if !changes.iter().all(is_added_data) {
            // A save outranks an earlier key.
            self.has_stepped = false;
            self.start_over();
        } else if self.running.as_ref().is_none_or(|running| running.job.errand().is_none()) {
            self.drop_jobs();
        }
    }

    /// Whether it is a file of the case that the last search has saved, and has shown already.
    fn is_find_on_screen(&self, Change { path, is_new }: &Change) -> bool {
        let is_named_so =
            path.file_name().is_some_and(|it| it.to_string_lossy().starts_with("stress-"));
        let has_found = self.screen.checks.as_ref().is_some_and(|checks| {
            [&checks.limits, &checks.answers].iter().any(|check| matches!(check, Check::Failed(_)))
        });
        *is_new
            && is_named_so
            && has_found
            && self.marks.data_of(path) == Some(&self.screen.present)
    }

    /// Text is only for a form. As keys, it would do all manner of things.
    pub fn paste(&mut self, text: &str, size: Size) {
        for character in text.replace("\r\n", "\n").chars() {
            if self.screen.form.is_some() {
                let is_line_end = matches!(character, '\n' | '\r');
                self.press(if is_line_end { Key::Enter } else { Key::Char(character) }, size);
            }
        }
    }

    pub fn press(&mut self, key: Key, size: Size) {
        let jobs = self.errand.iter().chain(self.running.iter().map(|running| &running.job));
        if self.screen.form.is_none()
            && jobs.filter_map(Job::errand).any(|it| *it == Errand::OpenForm)
        {
            self.typed_ahead.push((key, size));
        } else if let Some(request) = self.screen.press(key, size) {
            self.request(request);
        }
    }

    pub fn request(&mut self, request: Request) {
        match request {
            Request::Judge => self.start_over(),
            Request::ToggleDebug => {
                self.screen.is_debug ^= true;
                self.start_over();
            }
            Request::Step(places) => self.step(places),
            Request::Errand(errand) if self.may_have_moved => self.give_up(&errand),
            Request::Errand(errand) => self.ask_for(self.screen.present.clone(), errand),
            Request::FromForm(problem, errand) => self.ask_for(problem, errand),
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
            Update::Finished => self.finish(),
            _ if running.standing == Standing::Stale => {}
            Update::Contest { present, problems } => {
                self.screen.contest.clear();
                for Listed { name, is_submitted, earlier } in problems {
                    earlier.into_iter().for_each(|earned| self.marks.set(&name, earned));
                    self.screen.contest.push(Entry { name, mark: Mark::NotJudged, is_submitted });
                }
                self.screen.present = present;
                self.may_have_moved = false;
                self.show_marks();
            }
            Update::Checks(checks) => {
                let earned = Earned { mark: Mark::of(&checks), read: running.read.clone() };
                self.marks.set(&self.screen.present, earned);
                self.screen.checks = Some(checks);
                self.show_marks();
            }
            Update::Read(files) => running.read.extend(files),
            Update::Status(status) => self.screen.status = status,
            Update::Printed(text) if is_judging => self.screen.report += &text,
            Update::Printed(text) => self.screen.printed += &text,
            Update::Body(body) => self.screen.body = *body,
            Update::Question(question) => {
                self.screen.question = Some(question);
                self.screen.turn_to(Page::Verdicts);
            }
            Update::Form(form) => {
                self.screen.form = Some(Form::Bounds(form));
                self.screen.turn_to(Page::Verdicts);
                for (key, size) in std::mem::take(&mut self.typed_ahead) {
                    if self.screen.form.is_some() {
                        self.press(key, size);
                    }
                }
            }
        }
    }

    fn finish(&mut self) {
        let Some(Running { job, standing, .. }) = self.running.take() else { return };
        self.screen.status = None;
        match job {
            Job::Judge { .. } if standing == Standing::Stale => self.is_outdated = true,
            Job::Judge { .. } => {}
            // It may have found something that we have not seen yet.
            Job::Errand { problem, errand: Errand::Stress } => self.marks.remove(&problem),
            Job::Errand { errand: Errand::Submit { .. }, .. } if standing == Standing::Stale => {
                self.screen.notify(NOT_SUBMITTED.into())
            }
            // The last lines say what became of it.
            Job::Errand { errand: Errand::Submit { .. }, .. }
                if standing == Standing::Committed =>
            {
                self.screen.page = Page::Printed;
                self.screen.scroll = usize::MAX;
            }
            // All that it had to say is in a notice.
            Job::Errand { .. } if self.screen.printed.is_empty() => {
                self.screen.turn_to(Page::Verdicts)
            }
            Job::Errand { .. } => {}
        }
        self.show_marks();
    }

    /// Queues an errand, which is for the source that the user has before their eyes.
    fn ask_for(&mut self, problem: String, errand: Errand) {
        let job = Job::Errand { problem, errand };
        let is_under_way =
            |running: &Running| running.job == job && running.standing != Standing::Stale;
        if !self.running.as_ref().is_some_and(is_under_way) && self.errand.as_ref() != Some(&job) {
            self.drop_errand();
            self.typed_ahead.clear();
            self.errand = Some(job);
            self.outdate_running_job();
        }
    }

    /// Says that a key did nothing, where the user could think otherwise.
    fn give_up(&mut self, errand: &Errand) {
        match errand {
            Errand::Submit { .. } => self.screen.notify(NOT_SUBMITTED.into()),
            Errand::Stress | Errand::EditSpec => {}
            _ => self.screen.notify(NOT_DONE.into()),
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
        self.screen.notices.retain(|notice| notice.since.elapsed() < FRESH_NOTICE);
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
        if let Some(Job::Errand { errand, .. }) = self.errand.take() {
            self.give_up(&errand);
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
            entry.mark = self.marks.get(&entry.name);
        }
    }
}
