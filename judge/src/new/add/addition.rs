//! Adds one case: gathers its input, has it validated, finds its answer, and saves the two.

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Error, Result, anyhow, bail, ensure};
use judge_core::evaluate::{Evaluator, Finding, Reply, Unchecked};
use judge_core::problem::Problem;
use judge_core::problem::case::{Case, Cases};
use judge_core::problem::helpers::Role;
use judge_core::problem::solution::Solution;
use judge_core::problem::store::Store;
use judge_core::problem::task::Task;
use judge_core::problem::verdict::ExitStatus;
use judge_core::process::{Cancel, interrupt};
use judge_core::testing::run::{Failures, Observer, TestRun};
use judge_core::testing::test_set::TestSet;
use judge_core::testing::triage::Policy;
use judge_core::util::files::IfExists;
use judge_core::util::shell::{advice, quote};
use judge_core::util::text::show;
use tempfile::TempPath;

use super::paste;

/// A case that the user wants to add.
pub struct Addition<'a> {
    pub evaluator: &'a Evaluator,
    pub name: Option<&'a str>,
    pub input: Option<&'a Path>,
    pub output: Option<&'a Path>,
    /// The solution whose output is to be the answer.
    pub accept: Option<&'a Solution>,
    pub if_exists: IfExists,
}

/// What the user gave.
pub struct Given {
    input: GivenInput,
    answer: Option<TempPath>,
}

impl Given {
    pub fn new(input: TempPath, answer: Option<TempPath>) -> Self {
        Self { input: GivenInput::New(input), answer }
    }
}

enum GivenInput {
    New(TempPath),
    /// The case has its input already, and only gets an answer.
    Kept(Case),
}

/// The case as it now is.
pub struct Added {
    pub case: Case,
    pub is_new_input: bool,
    pub is_new_answer: bool,
    /// The user named the answer with `--output`, so need not be shown it.
    pub is_answer_named: bool,
    /// Why the case has no answer, though one was asked for.
    pub trouble: Option<Error>,
}

impl Added {
    /// Judges a solution on this case alone. `set` is that of its problem.
    pub fn judge(
        &self,
        mut set: TestSet,
        solution: &Solution,
        observer: &mut dyn Observer,
    ) -> Result<ExitStatus> {
        set.cases = Cases::find(&set.place.testdata);
        if let Ok(cases) = &mut set.cases {
            cases.retain(|name| name == self.case.name);
        }
        let run = TestRun {
            cancel: &Cancel::default(),
            sets: &[set],
            solution,
            jobs: 1,
            policy: Policy::FirstFailures,
        };
        Ok(run.judge_all(&mut Failures::default(), observer)?.exit_status())
    }
}

impl Addition<'_> {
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
            Ok(Some(way_back)) => error.context(format!("nothing was added ({way_back})")),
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
        let lacks_answer = old.as_ref().is_some_and(|old| old.answer.is_none());
        store.check_name(name, if lacks_answer { IfExists::Replace } else { self.if_exists })?;
        Ok(old)
    }

    fn check_flags(&self) -> Result<()> {
        match self.problem().task {
            Task::Batch(_) => {}
            Task::Distribution(_) => ensure!(
                self.accept.is_none() && self.output.is_none(),
                "under `check = \"distribution\"` one run is no answer; drop --accept and --output"
            ),
            Task::Interactive(_) => ensure!(
                self.accept.is_none(),
                "an interactive solution has no output of its own to record; drop --accept"
            ),
        }
        Ok(())
    }

    /// The input that was given, or else that of the `old` case, if that is only to get an answer.
    fn read_input(&self, old: Option<&Case>) -> Result<GivenInput> {
        let scratch = &self.problem().workspace.scratch;
        if let Some(path) = self.input {
            return paste::named(path, "the input", scratch).map(GivenInput::New);
        }
        let brings_answer = self.accept.is_some() || self.output.is_some();
        let is_forced = self.if_exists == IfExists::Replace;
        let old = old.filter(|old| brings_answer || (old.answer.is_none() && !is_forced));

        if let Some(old) = old {
            let is_completion = self.accept.is_some() && old.answer.is_none();
            let is_answer_piped = self.output.is_some_and(|path| path.as_os_str() == "-");
            if is_completion || is_answer_piped || paste::is_at_terminal() {
                return Ok(GivenInput::Kept(old.clone()));
            }
        }
        match (paste::unless_empty(paste::stdin("the input", scratch)?), old) {
            (Some(new), _) => Ok(GivenInput::New(new)),
            (None, Some(old)) => Ok(GivenInput::Kept(old.clone())),
            (None, None) => {
                bail!("no input was given; pipe or paste one, or name a file with --input")
            }
        }
    }

    /// The answer on stdin: that of `--output -`, or what a person pastes when asked.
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
            GivenInput::New(path) => self.validate(path).map(|()| &**path)?,
            GivenInput::Kept(case) => &case.input,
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

    /// Puts the case in the store. One that is there already is used, and not added again.
    fn place(&self, store: &mut Store, input: &GivenInput, answer: Option<&Path>) -> Result<Added> {
        let added = |case| Added {
            case,
            is_new_input: true,
            is_new_answer: answer.is_some(),
            is_answer_named: self.output.is_some(),
            trouble: None,
        };
        let input = match (input, answer) {
            (GivenInput::New(input), _) => input,
            (GivenInput::Kept(case), None) => {
                return Ok(Added { is_new_input: false, ..added(case.clone()) });
            }
            (GivenInput::Kept(case), Some(answer)) => {
                let case = store.complete(case, answer, self.if_exists)?;
                return Ok(Added { is_new_input: false, ..added(case) });
            }
        };
        if let Some(name) = self.name {
            return store.save(name, input, answer, self.if_exists).map(added);
        }
        if let Some(case) = store.identical(input, answer)?.into_iter().next() {
            return Ok(Added { is_new_input: false, is_new_answer: false, ..added(case) });
        }
        let unanswered = store.with_input(input)?.find(|case| case.answer.is_none()).cloned();
        match unanswered {
            Some(case) => self.place(store, &GivenInput::Kept(case), answer),
            None => {
                store.save(&store.free_name("custom"), input, answer, IfExists::Refuse).map(added)
            }
        }
    }

    fn validate(&self, input: &Path) -> Result<()> {
        if let Some(reason) = self.evaluator.validate_case(self.name.unwrap_or(""), input)? {
            bail!("{} rejects the input: {reason}", self.problem().validator_name());
        }
        Ok(())
    }

    /// The output of the solution to accept, or else the reference's answer, if there is one.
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
        match self.evaluator.answer(input, Duration::MAX)?.reply {
            Reply::Answered(answer) => Ok(Some(answer)),
            Reply::Declined => bail!("the reference says that the input is too large for it"),
            Reply::Crashed(failure) => Err((*failure).into()),
            Reply::Exhausted => bail!("the reference ran out of time or memory"),
        }
    }

    /// Keeps what was given outside `testdata/`, and says how to get it back.
    fn rescue(&self, given: &Given) -> Result<Option<String>> {
        let GivenInput::New(input) = &given.input else { return Ok(None) };
        let mut store = Store::open(&self.problem().workspace, &self.problem().place.outputs)?;
        let case = store.save(
            &store.free_name("unsaved"),
            input,
            given.answer.as_deref(),
            IfExists::Refuse,
        )?;
        let flag = |flag, path: &Path| format!("{flag} {}", quote(&show(path)));
        let output = case.answer.map(|path| flag(" --output", &path)).unwrap_or_default();
        let again = format!("to try again, pass {}{output}", flag("--input", &case.input));
        Ok(Some(advice(&format!("the input is in {}", show(&case.input)), again)))
    }
}
