//! Adds one case: gathers its input, has it validated, finds its answer, and saves the two.

mod paste;

use std::path::Path;

use anyhow::{Context, Error, Result, anyhow, bail, ensure};
use tempfile::TempPath;

use crate::evaluate::{Evaluator, Finding, Reply, Unchecked};
use crate::problem::Problem;
use crate::problem::case::Case;
use crate::problem::helpers::Role;
use crate::problem::solution::Solution;
use crate::problem::store::Store;
use crate::problem::task::Task;
use crate::process::interrupt;
use crate::util::shell::quote;
use crate::util::text::show;

pub struct Request<'a> {
    pub evaluator: &'a Evaluator,
    pub name: Option<&'a str>,
    pub input: Option<&'a Path>,
    pub output: Option<&'a Path>,
    /// The solution whose output is to be the answer.
    pub accept: Option<&'a Solution>,
    pub force: bool,
}

/// What the user gave.
pub struct Given {
    input: Input,
    answer: Option<TempPath>,
}

enum Input {
    New(TempPath),
    /// The case has its input already, and only gets an answer.
    Kept(Case),
}

pub struct Added {
    pub case: Case,
    pub is_new_input: bool,
    pub is_new_answer: bool,
    /// Why the case has no answer, though one was asked for.
    pub trouble: Option<Error>,
}

impl Request<'_> {
    /// Reads the files, the pipe or the prompts. What is sure to be refused is refused first.
    pub fn gather(&self) -> Result<Given> {
        self.check_flags()?;
        let old = self.old_case()?;
        let scratch = &self.problem().workspace.scratch;
        // Files before prompts, so that a mistyped path costs no paste.
        let file = self.output.filter(|path| path.as_os_str() != "-");
        let answer = file.map(|path| paste::named(path, "the answer", scratch)).transpose()?;
        let input = self.read_input(old.as_ref())?;
        let answer = if answer.is_some() { answer } else { self.read_answer()? };
        Ok(Given { input, answer })
    }

    /// Saves the case. If that fails, what was given is put where the error says.
    pub fn save(&self, given: Given) -> Result<Added> {
        self.try_save(&given).map_err(|error| match self.rescue(&given) {
            Ok(Some(flags)) => {
                error.context(format!("nothing was added (to try again, pass {flags})"))
            }
            _ => error,
        })
    }

    fn problem(&self) -> &Problem {
        self.evaluator.problem()
    }

    /// Other `add`s wait while this is held, so it is never held during a prompt or a run.
    fn store(&self) -> Result<Store> {
        Store::open(&self.problem().workspace, &self.problem().place.testdata)
    }

    /// The case that has the name already. Fails if the name cannot be used.
    fn old_case(&self) -> Result<Option<Case>> {
        let Some(name) = self.name else { return Ok(None) };
        let store = self.store()?;
        let old = store.get(name).cloned();
        store
            .check_name(name, self.force || old.as_ref().is_some_and(|old| old.answer.is_none()))?;
        Ok(old)
    }

    fn check_flags(&self) -> Result<()> {
        match self.problem().task {
            Task::Batch(_) => {}
            Task::Distribution(_) => ensure!(
                self.accept.is_none() && self.output.is_none(),
                "under `check = \"distribution\"` one run is no answer; drop --accept and --output"
            ),
            Task::Interactive => ensure!(
                self.accept.is_none(),
                "an interactive solution has no output of its own to record; drop --accept"
            ),
        }
        Ok(())
    }

    fn read_input(&self, old: Option<&Case>) -> Result<Input> {
        let scratch = &self.problem().workspace.scratch;
        if let Some(path) = self.input {
            return paste::named(path, "the input", scratch).map(Input::New);
        }
        let brings_answer = self.accept.is_some() || self.output.is_some();
        let old = old.filter(|old| brings_answer || (old.answer.is_none() && !self.force));
        let is_completion = |old: &Case| self.accept.is_some() && old.answer.is_none();
        let is_answer_piped = self.output.is_some_and(|path| path.as_os_str() == "-");
        let new = match old {
            Some(old) if is_completion(old) || is_answer_piped || paste::is_at_terminal() => None,
            _ => paste::unless_empty(paste::stdin("the input", scratch)?),
        };
        (new.map(Input::New).or(old.cloned().map(Input::Kept)))
            .context("no input was given; pipe or paste one, or name a file with --input")
    }

    fn read_answer(&self) -> Result<Option<TempPath>> {
        let ask = |what| paste::stdin(what, &self.problem().workspace.scratch);
        if self.output.is_some() {
            let answer = paste::unless_empty(ask("the answer")?);
            return answer.context("--output -: no answer was left on stdin").map(Some);
        }
        if !paste::is_at_terminal() || self.accept.is_some() || !self.has_answers() {
            return Ok(None);
        }
        Ok(match self.has_reference() {
            true if self.input.is_some() => None,
            true => paste::unless_empty(ask("the answer (or nothing, to ask the reference)")?),
            false => paste::unless_empty(ask("the answer (or nothing, to see the output)")?),
        })
    }

    fn has_reference(&self) -> bool {
        self.problem().helpers.has(Role::Reference)
    }

    fn has_answers(&self) -> bool {
        self.problem().task.output_is_answer()
    }

    fn try_save(&self, given: &Given) -> Result<Added> {
        let Given { input, answer } = given;
        let path = match input {
            Input::New(path) => self.validate(path).map(|()| &**path)?,
            Input::Kept(case) => &case.input,
        };
        let found = if answer.is_some() { Ok(None) } else { self.find_answer(path) };
        interrupt::check()?;
        let mut store = self.store()?;
        let old = self.name.and_then(|name| store.get(name));
        let (found, trouble) = match found {
            // An input is worth saving even with no answer, but not at the cost of a whole case.
            Err(error) if old.is_some_and(|old| old.answer.is_some()) => return Err(error),
            Err(error) => (None, Some(error)),
            Ok(found) => (found, None),
        };
        let answer = answer.as_deref().or(found.as_deref());
        Ok(Added { trouble, ..self.place(&mut store, input, answer)? })
    }

    fn place(&self, store: &mut Store, input: &Input, answer: Option<&Path>) -> Result<Added> {
        let is_new_answer = answer.is_some();
        let added = |case, is_new_input| Added { case, is_new_input, is_new_answer, trouble: None };
        let input = match (input, answer) {
            (Input::New(input), _) => input,
            (Input::Kept(case), None) => return Ok(added(case.clone(), false)),
            (Input::Kept(case), Some(answer)) => {
                return Ok(added(store.complete(case, answer, self.force)?, false));
            }
        };
        if let Some(name) = self.name {
            return Ok(added(store.save(name, input, answer, self.force)?, true));
        }
        if let Some(case) = store.identical(input, answer)? {
            return Ok(Added { is_new_answer: false, ..added(case, false) });
        }
        match store.with_input(input)?.into_iter().find(|case| case.answer.is_none()) {
            Some(case) => self.place(store, &Input::Kept(case), answer),
            None => Ok(added(store.save(&store.free_name("custom"), input, answer, false)?, true)),
        }
    }

    fn validate(&self, input: &Path) -> Result<()> {
        if let Some(reason) = self.evaluator.validate_case(self.name.unwrap_or(""), input)? {
            bail!("the validator rejects the input: {reason}");
        }
        Ok(())
    }

    fn find_answer(&self, input: &Path) -> Result<Option<TempPath>> {
        if let Some(solution) = self.accept {
            return match self.evaluator.run_unchecked(&solution.build(self.problem()), input)? {
                Unchecked::Finished { output, .. } => Ok(Some(output)),
                Unchecked::Failed(outcome) => Err(match outcome.finding {
                    Finding::Unjudged(error) => error,
                    fault => {
                        anyhow!("the solution got {}, so nothing was accepted", fault.verdict())
                    }
                }),
            };
        }
        if !self.has_answers() || !self.has_reference() {
            return Ok(None);
        }
        match self.evaluator.answer(input)?.0 {
            Reply::Answered(answer) => Ok(Some(answer)),
            Reply::Declined => bail!("the reference says that the input is too large for it"),
            Reply::Exhausted => bail!("the reference ran out of time or memory"),
        }
    }

    /// Keeps what was given outside `testdata/`, and returns the flags that read it again.
    fn rescue(&self, given: &Given) -> Result<Option<String>> {
        let Input::New(input) = &given.input else { return Ok(None) };
        let mut store = Store::open(&self.problem().workspace, &self.problem().place.outputs)?;
        let case =
            store.save(&store.free_name("unsaved"), input, given.answer.as_deref(), false)?;
        let flag = |flag, path: &Path| format!("{flag} {}", quote(&show(path)));
        let output = case.answer.map(|path| flag(" --output", &path)).unwrap_or_default();
        Ok(Some(flag("--input", &case.input) + &output))
    }
}
