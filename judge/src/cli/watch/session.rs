//! The loop behind the screen: it does what a save or a key asks for, until the next one.

use anyhow::{Context, Result};

use super::Args;
use crate::cli::bundle::Source;
use crate::cli::options::Debug;
use crate::cli::{stress, submit, test};
use crate::problem::verdict::ExitStatus;
use crate::problem::workspace::Workspace;
use crate::problem::{Problem, starter};
use crate::process::interrupt;
use crate::report::console::Console;
use crate::report::screen::{Body, Display, Page, ScreenReport};
use crate::workflow::bundle::Bundling;
use crate::workflow::test::Failures;
use crate::workflow::watch::{Contest, News, Request, Watch};

const NOT_SUBMITTED: &str = "nothing was submitted, as a save or a key came first; press b again";

pub struct Session<'a> {
    workspace: Workspace,
    watch: Watch,
    display: &'a Display,
    contest: Contest,
    failures: Failures,
    debug: Debug,
    is_listening: bool,
    /// The verdicts on the screen are not those of the files as they are.
    is_outdated: bool,
}

impl<'a> Session<'a> {
    pub fn new(workspace: Workspace, watch: Watch, display: &'a Display, args: &Args) -> Self {
        Self {
            contest: Contest::new(&workspace),
            workspace,
            watch,
            display,
            failures: Failures::default(),
            debug: args.debug,
            is_listening: args.listen,
            is_outdated: true,
        }
    }

    /// Ends with `q`, or with Ctrl-C.
    pub fn run(mut self) -> Result<ExitStatus> {
        loop {
            if self.is_outdated && interrupt::check().is_ok() {
                self.refresh();
            }
            let news = self.watch.wait()?;
            if news.requests.contains(&Request::Quit) {
                return Ok(ExitStatus::Passed);
            }
            self.act_on(news);
        }
    }

    fn act_on(&mut self, News { changed, requests }: News) {
        self.contest.forget(&changed);
        let mut steps = None;
        for request in &requests {
            match request {
                Request::ToggleDebug => self.debug.debug ^= true,
                Request::Step(places) => *steps.get_or_insert(0) += places,
                _ => {}
            }
        }
        steps.inspect(|&steps| self.contest.step(steps));
        // These two are for the source that the user had before their eyes.
        match requests[..] {
            [.., last @ (Request::Stress | Request::Submit { .. })]
                if changed.is_empty() && requests.iter().all(|request| *request == last) =>
            {
                self.run_errand(last)
            }
            _ => {
                if requests.iter().any(|request| matches!(request, Request::Submit { .. })) {
                    self.display.notify(NOT_SUBMITTED.into());
                }
                self.is_outdated = true;
                self.display.change_soon(|screen| {
                    screen.question = None;
                    screen.turn_to(Page::Verdicts);
                });
            }
        }
    }

    /// Judges `@`, or shows why there is nothing to judge.
    fn refresh(&mut self) {
        self.display.change_soon(|screen| {
            (screen.body, screen.report) = Default::default();
            screen.status = Some("building".into());
        });
        self.show_contest();
        let result = self.judge();
        self.is_outdated = interrupt::check().is_err();
        if self.is_outdated {
            return;
        }
        self.display.change_soon(|screen| {
            screen.status = None;
            if let Err(error) = &result {
                screen.body = Body::error(error);
            }
        });
        self.contest.record(result.unwrap_or(ExitStatus::Unjudged));
        self.show_contest();
    }

    fn judge(&mut self) -> Result<ExitStatus> {
        let updated = self.contest.update();
        self.watch.follow(self.contest.interest());
        updated?;
        self.show_contest();
        let Some(name) = self.contest.present_name() else {
            return self.show_instead(Body::welcome(self.is_listening));
        };
        let args = test::Args::of(name, self.debug);
        let command = args.command()?;
        let sets = command.selection.test_sets()?;
        if starter::is_unedited_solution(&self.workspace, name) {
            let title = sets[0].evaluator()?.problem().config.title.as_deref();
            let sample = sets[0].cases()?.iter().next();
            return self.show_instead(Body::starter(
                title,
                &self.workspace.default_source(name),
                sample,
            ));
        }
        command.run(&sets, &mut self.failures, &mut ScreenReport::new(self.display, args.view()))
    }

    fn show_instead(&self, body: Body) -> Result<ExitStatus> {
        self.display.change_soon(|screen| screen.body = body);
        Ok(ExitStatus::Unjudged)
    }

    fn show_contest(&self) {
        self.display.change(|screen| {
            screen.contest = self.contest.entries();
            screen.present = self.contest.present_name().unwrap_or_default().to_owned();
            screen.is_debug = self.debug.debug;
        });
    }

    /// Runs `stress` or `submit`, with what it prints as the page.
    fn run_errand(&mut self, request: Request) {
        self.display.change(|screen| {
            screen.printed.clear();
            screen.turn_to(Page::Printed);
        });
        let console = self.display.console(Page::Printed);
        let result = match request {
            Request::Submit { is_confirmed } => self.submit(is_confirmed, &console),
            _ => self.stress(&console),
        };
        if let (Err(error), Ok(())) = (result, interrupt::check()) {
            console.error(&error);
        }
        self.display.change(|screen| screen.status = None);
    }

    fn stress(&mut self, console: &Console) -> Result<()> {
        let name = self.contest.present_name().context("there is no problem yet")?;
        let problem = Problem::named(&self.workspace, name)?;
        // It may save a case, and draft a spec.
        let mut written = vec![problem.place.testdata.clone()];
        if !problem.spec.exists()? {
            written.push(problem.spec.path());
        }
        let args = stress::Args::of(name);
        let searched =
            self.watch.overlooking(written, || stress::search(&args, &self.workspace, console));
        self.contest.record(ExitStatus::Unjudged);
        self.is_outdated = true;
        searched.map(drop)
    }

    fn submit(&self, is_confirmed: bool, console: &Console) -> Result<()> {
        let present = self.contest.present.as_ref().context("there is no problem yet")?;
        present.ensure_certain()?;
        let source = Source::of(&present.name);
        let command = Bundling::new(&self.workspace, &present.name, &source.options())?
            .site
            .submit_command
            .clone();
        if !command.is_empty() && !is_confirmed {
            self.display.change(|screen| {
                screen.question = Some(shell_words::join(&command));
                screen.turn_to(Page::Verdicts);
            });
            return Ok(());
        }
        let mut is_handed_over = false;
        let submitted = submit::submit(&source, &self.workspace, console, |submission, text| {
            is_handed_over = true;
            // The last lines say what became of it.
            self.display.change_soon(|screen| screen.scroll = usize::MAX);
            if command.is_empty() {
                submission.hand_over(text)
            } else {
                self.display.lend(|| submission.hand_over(text))?
            }
        });
        if !is_handed_over && interrupt::check().is_err() {
            self.display.notify(NOT_SUBMITTED.into());
        }
        submitted.map(drop)
    }
}
