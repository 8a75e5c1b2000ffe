//! Does what a key asks for, by calling the other features.

use std::env;
use std::path::Path;
use std::process::Command;
use std::sync::mpsc;

use anyhow::{Context, Result, anyhow, ensure};
use judge_core::evaluate::Evaluator;
use judge_core::problem::Problem;
use judge_core::problem::solution::Solution;
use judge_core::problem::store::Store;
use judge_core::process::interrupt::Interrupted;
use judge_core::process::{CommandLine, detached};
use judge_core::scaffold;
use judge_core::util::files::{self, IfExists};
use judge_core::util::text::{escape, show};
use judge_core::view::console::error_text;
use judge_core::view::log::{self, Log};
use judge_core::view::remedy::Remedy;

use super::event::{Errand, Event, Offer, Question, Update};
use super::jobs::Work;
use super::screen::BoundsForm;
use super::stored_marks;
use crate::bundle::{Bundling, Source};
use crate::flags::if_exists;
use crate::new::{add, brute_force};
use crate::spec::bounds::{self, Draft};
use crate::spec::statement::{self, Edited};
use crate::spec::{GUESSED, clipboard};
use crate::stress::keep;
use crate::stress::unasked::Unasked;
use crate::{stress, submit};

const USUAL_EDITOR: &str = if cfg!(windows) { "notepad" } else { "vi" };

impl Work {
    pub fn errand(&self, name: &str, errand: &Errand) -> Result<()> {
        ensure!(!name.is_empty(), "there is no problem yet");
        let problem = || Problem::named(&self.workspace, name);
        match *errand {
            Errand::Stress => {
                stored_marks::remove(&self.workspace, name);
                stress::search(&stress::Args::of(name), &self.workspace, &self.console).map(drop)
            }
            Errand::Submit { skips_tests, is_confirmed } => {
                self.submit(name, skips_tests, is_confirmed)
            }
            Errand::Paste { is_confirmed } => self.paste(&problem()?, is_confirmed),
            Errand::OpenForm => {
                self.line.send(Update::Form(BoundsForm::new(name, Draft::of(&problem()?))));
                Ok(())
            }
            Errand::SetBounds(ref typed) => {
                self.noting(|log| bounds::set(&problem()?, typed, log).map(drop))
            }
            Errand::EditSpec => self.edit_spec(&problem()?),
            Errand::Apply(ref offer) => self.apply(&problem()?, offer),
            Errand::Drop(ref find) => self.writing(|log| {
                let (evaluator, solution) = (Evaluator::new(problem()?, 0, 1), Solution::default());
                Unasked::new(&evaluator, &solution, &self.console).drop_find(find.as_deref(), log)
            }),
            Errand::KeepAsReference { is_confirmed } => self.keep(&problem()?, is_confirmed),
            Errand::AddCase { ref input, ref answer } => {
                self.writing(|log| add::add_typed(problem()?, input, answer, log))
            }
        }
    }

    fn submit(&self, problem: &str, skips_tests: bool, is_confirmed: bool) -> Result<()> {
        let source = Source::of(problem, skips_tests);
        let tell = |change: &str| self.line.notify(log::warn("note", change));
        let command =
            Bundling::new(&self.workspace, problem, &source.options(), &tell)?.site.submit_command;
        if !command.is_empty() && !is_confirmed {
            let text = escape(format!("Submit {problem}? y/n  ({})", shell_words::join(&command)));
            return self.ask(text, Errand::Submit { skips_tests, is_confirmed: true });
        }
        let go_ahead = || self.hand_over(!command.is_empty());
        submit::submit(&source, &self.workspace, &self.console, &go_ahead).map(drop)
    }

    fn paste(&self, problem: &Problem, is_confirmed: bool) -> Result<()> {
        let result = self.noting(|log| {
            let page = clipboard::page()?;
            statement::read(problem, &page, "the clipboard", if_exists(is_confirmed), log).map(drop)
        });
        result.or_else(|error| match error.downcast_ref() {
            Some(Edited(spec)) => {
                self.ask(format!("Replace your {spec}? y/n"), Errand::Paste { is_confirmed: true })
            }
            None => Err(anyhow!("{error:#}\nTo type the bounds instead, press i.")),
        })
    }

    fn keep(&self, problem: &Problem, is_confirmed: bool) -> Result<()> {
        if !is_confirmed && let Some(old) = brute_force::written_reference(problem)? {
            let question = format!("Replace your {}? y/n", show(&old));
            return self.ask(question, Errand::KeepAsReference { is_confirmed: true });
        }
        self.writing(|log| brute_force::copy_solution(problem, if_exists(is_confirmed), log))
    }

    fn apply(&self, problem: &Problem, Offer { remedy, case, verdict }: &Offer) -> Result<()> {
        let place = &problem.place;
        match remedy {
            Remedy::OpenSettings => self.edit(&place.settings(), || Ok(())),
            Remedy::Open(file) => self.edit(file, || Ok(())),
            Remedy::Start(role) => self.writing(|log| scaffold::helpers(problem, &[*role], log)),
            Remedy::Set(settings) => self.writing(|log| {
                settings.save(&place.settings())?;
                log.saved(settings, &place.settings());
                Ok(())
            }),
            Remedy::Accept(output) => self.writing(|_| {
                let mut store = Store::open(&self.workspace, &place.testdata)?;
                store.complete(case, output, IfExists::Refuse).map(drop)
            }),
            Remedy::Keep => self.writing(|log| {
                let (kept, _) = keep::save(problem, &case.input, case.answer.as_deref(), *verdict)?;
                keep::drop_undecided(problem);
                log.line("saved", show(&kept.input));
                Ok(())
            }),
        }
    }

    fn edit_spec(&self, problem: &Problem) -> Result<()> {
        self.edit(&problem.spec.path(), || match problem.spec.write_draft(IfExists::Refuse) {
            Ok(_) => Ok(()),
            Err(_) => files::create_folder(&problem.place.home),
        })?;
        if let Err(mistake) = Problem::named(&self.workspace, &problem.place.name)?.spec.get() {
            self.line.notify(error_text(&mistake));
        }
        Ok(())
    }

    /// Opens a file in the user's editor, once `prepare` has written it.
    fn edit(&self, file: &Path, prepare: impl FnOnce() -> Result<()>) -> Result<()> {
        // First, since that is a save.
        self.hand_over(self.opener.is_none())?;
        prepare()?;
        let own = ["VISUAL", "EDITOR"]
            .iter()
            .find_map(|name| env::var(name).ok().filter(|it| !it.is_empty()));
        let editor = self.opener.clone().or(own).unwrap_or(USUAL_EDITOR.into());
        let failure =
            || format!("cannot run the editor `{}`; name yours in EDITOR", escape(&editor));
        let command = CommandLine::parse(&editor).with_context(failure)?.with([file]);
        if self.opener.is_some() {
            return detached::start(&command).with_context(failure).map(drop);
        }
        let status = Command::new(&command.words[0]).args(&command.words[1..]).status();
        status.with_context(failure).map(drop)
    }

    /// For work that must not be cut short by the files that it writes.
    fn writing(&self, work: impl FnOnce(&mut Log) -> Result<()>) -> Result<()> {
        self.hand_over(false)?;
        if let Err(error) = self.noting(work) {
            self.line.notify(error_text(&error));
        }
        Ok(())
    }

    /// For work that writes files. Those are saves, so only a notice outlasts them.
    fn noting(&self, work: impl FnOnce(&mut Log) -> Result<()>) -> Result<()> {
        let mut log = Log::default();
        let result = work(&mut log);
        if log.concerns.contains(&GUESSED) {
            log.text += &log::line("next", "press i to type the bounds");
        }
        if !log.text.is_empty() {
            self.line.notify(log.text);
        }
        result
    }

    fn ask(&self, text: String, errand: Errand) -> Result<()> {
        self.line.send(Update::Question(Question { text, errand }));
        Ok(())
    }

    /// Waits until the loop agrees. After that, nothing cuts the job short.
    fn hand_over(&self, needs_terminal: bool) -> Result<()> {
        let (go_ahead, answer) = mpsc::channel();
        let _ = self.line.events.send(Event::HandOver { needs_terminal, go_ahead });
        Ok(answer.recv().or(Err(Interrupted))?)
    }
}
