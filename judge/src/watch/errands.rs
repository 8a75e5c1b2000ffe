//! Does what a key asks for, by calling the other features.

use std::env;
use std::process::Command;
use std::sync::mpsc;

use anyhow::{Context, Result, anyhow, ensure};
use judge_core::problem::Problem;
use judge_core::problem::verdict::ExitStatus;
use judge_core::process::interrupt::Interrupted;
use judge_core::process::{CommandLine, detached};
use judge_core::util::files::{self, IfExists};
use judge_core::util::text::escape;
use judge_core::view::console::error_text;
use judge_core::view::log::{self, Log};

use super::event::{Errand, Event, Question, Update};
use super::jobs::Work;
use super::screen::Form;
use crate::bundle::{Bundling, Source};
use crate::flags::if_exists;
use crate::spec::bounds::{self, Draft};
use crate::spec::statement::{self, Edited};
use crate::spec::{GUESSED, clipboard};
use crate::{stress, submit};

const USUAL_EDITOR: &str = if cfg!(windows) { "notepad" } else { "vi" };

impl Work {
    pub fn errand(&self, name: &str, errand: &Errand) -> Result<ExitStatus> {
        ensure!(!name.is_empty(), "there is no problem yet");
        let problem = || Problem::named(&self.workspace, name);
        match errand {
            Errand::Stress => {
                stress::search(&stress::Args::of(name), &self.workspace, &self.console)
            }
            Errand::Submit { is_confirmed } => self.submit(name, *is_confirmed),
            Errand::Paste { is_confirmed } => self.paste(&problem()?, *is_confirmed),
            Errand::OpenForm => {
                self.line.send(Update::Form(Form::new(name, Draft::of(&problem()?))));
                Ok(ExitStatus::Passed)
            }
            Errand::SetBounds(typed) => self.noting(|log| bounds::set(&problem()?, typed, log)),
            Errand::EditSpec => self.edit_spec(&problem()?),
        }
    }

    fn submit(&self, problem: &str, is_confirmed: bool) -> Result<ExitStatus> {
        let source = Source::of(problem);
        let command =
            Bundling::new(&self.workspace, problem, &source.options())?.site.submit_command;
        if !command.is_empty() && !is_confirmed {
            let text = escape(format!("Submit {problem}? y/n  ({})", shell_words::join(&command)));
            return self.ask(text, Errand::Submit { is_confirmed: true });
        }
        submit::submit(&source, &self.workspace, &self.console, &|| {
            self.hand_over(!command.is_empty())
        })
    }

    fn paste(&self, problem: &Problem, is_confirmed: bool) -> Result<ExitStatus> {
        let result = self.noting(|log| {
            statement::read(
                problem,
                &clipboard::page()?,
                "the clipboard",
                if_exists(is_confirmed),
                log,
            )
        });
        result.or_else(|error| match error.downcast_ref() {
            Some(Edited(spec)) => {
                self.ask(format!("Replace your {spec}? y/n"), Errand::Paste { is_confirmed: true })
            }
            None => Err(anyhow!("{error:#}\nTo type the bounds instead, press i.")),
        })
    }

    fn edit_spec(&self, problem: &Problem) -> Result<ExitStatus> {
        // Before the draft is written, since that is a save.
        self.hand_over(self.opener.is_none())?;
        if problem.spec.write_draft(IfExists::Refuse).is_err() {
            files::create_folder(&problem.place.home)?;
        }
        let own = ["VISUAL", "EDITOR"]
            .iter()
            .find_map(|name| env::var(name).ok().filter(|it| !it.is_empty()));
        let editor = self.opener.clone().or(own).unwrap_or(USUAL_EDITOR.into());
        let failure =
            || format!("cannot run the editor `{}`; name yours in EDITOR", escape(&editor));
        let command =
            CommandLine::parse(&editor).with_context(failure)?.with([problem.spec.path()]);
        if self.opener.is_some() {
            detached::start(&command).with_context(failure)?;
        } else {
            Command::new(&command.words[0])
                .args(&command.words[1..])
                .status()
                .with_context(failure)?;
            if let Err(mistake) = Problem::named(&self.workspace, &problem.place.name)?.spec.get() {
                self.notify(error_text(&mistake));
            }
        }
        Ok(ExitStatus::Passed)
    }

    /// For work that writes files. Those are saves, so only a notice outlasts them.
    fn noting(&self, work: impl FnOnce(&mut Log) -> Result<ExitStatus>) -> Result<ExitStatus> {
        let mut log = Log::default();
        let result = work(&mut log);
        if log.concerns.contains(&GUESSED) {
            log.text += &log::line("next", "press i to type the bounds");
        }
        if !log.text.is_empty() {
            self.notify(log.text);
        }
        result
    }

    fn notify(&self, text: String) {
        let _ = self.line.events.send(Event::Notice(text));
    }

    fn ask(&self, text: String, errand: Errand) -> Result<ExitStatus> {
        self.line.send(Update::Question(Question { text, errand }));
        Ok(ExitStatus::Unjudged)
    }

    /// Waits until the loop agrees. After that, nothing cuts the job short.
    fn hand_over(&self, needs_terminal: bool) -> Result<()> {
        let (go_ahead, answer) = mpsc::channel();
        let _ = self.line.events.send(Event::HandOver { needs_terminal, go_ahead });
        Ok(answer.recv().or(Err(Interrupted))?)
    }
}
