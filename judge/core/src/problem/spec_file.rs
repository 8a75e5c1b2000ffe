//! A problem's `input.spec` on disk.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use anyhow::{Context, Result, anyhow, ensure};
use judge_spec::{Draft, Hints, MAX_BYTES, Refusal, Spec, draft};

use super::case::{Case, Cases};
use super::helpers::{Helpers, Role};
use super::misplaced;
use super::workspace::Place;
use crate::util::decode::{self, read_text};
use crate::util::files::{self, IfExists};
use crate::util::text::show;

const NAME: &str = "input.spec";

/// The smallest inputs serve as samples, up to this many of them or of their bytes.
const MOST_SAMPLES: usize = 100;
const SAMPLE_BYTES: usize = 1 << 20;

/// A problem's spec. The file is read when it is first needed, so a mistake in it stops only the
/// commands that use it.
#[derive(Clone)]
pub struct SpecFile {
    place: Place,
    helpers: Helpers,
    loaded: Arc<OnceLock<Result<Option<Spec>, String>>>,
    /// On its judge, most inputs begin with a number of tests.
    usually_has_tests: bool,
    drafted: Arc<OnceLock<Result<Guess, String>>>,
}

/// A draft that is not written anywhere.
struct Guess {
    spec: Spec,
    is_sure: bool,
}

/// A case, and the text of its input.
pub struct Sample {
    pub case: Case,
    pub input: Vec<u8>,
}

/// A case whose input the spec refuses.
pub struct Misfit {
    pub case: Case,
    pub refusal: Refusal,
}

impl SpecFile {
    pub(crate) fn new(place: &Place, helpers: &Helpers, usually_has_tests: bool) -> Self {
        Self {
            place: place.clone(),
            helpers: helpers.clone(),
            loaded: Arc::default(),
            usually_has_tests,
            drafted: Arc::default(),
        }
    }

    pub fn path(&self) -> PathBuf {
        self.place.home.join(NAME)
    }

    /// Whether there is such a file. Fails if there is none, and another looks meant for it.
    pub fn exists(&self) -> Result<bool> {
        let exists = files::is_taken(&self.path());
        if !exists {
            misplaced::refuse_spec(&self.place, &self.path())?;
        }
        Ok(exists)
    }

    /// The spec, if the problem has one.
    pub fn get(&self) -> Result<Option<&Spec>> {
        match self.loaded.get_or_init(|| self.load().map_err(|error| format!("{error:#}"))) {
            Ok(spec) => Ok(spec.as_ref()),
            Err(cause) => Err(anyhow!("{cause}")),
        }
    }

    /// The spec, unless a program has taken over generating.
    pub fn as_generator(&self) -> Result<Option<&Spec>> {
        let spec = self.get()?;
        Ok(if self.helpers.has(Role::Generator) { None } else { spec })
    }

    /// The spec, unless a program has taken over validating. A guess refuses nothing.
    pub fn as_validator(&self) -> Result<Option<&Spec>> {
        Ok(self.get()?.filter(|spec| !spec.is_guessed() && !self.helpers.has(Role::Validator)))
    }

    /// The spec if it is usable, and otherwise a draft that is not written anywhere.
    pub(crate) fn get_or_guess(&self) -> Option<&Spec> {
        self.get().ok().flatten().or_else(|| Some(&self.guess().ok()?.spec))
    }

    /// The same, unless the draft is one of two likely readings.
    pub(crate) fn get_or_sure_guess(&self) -> Option<&Spec> {
        let sure = || Some(&self.guess().ok().filter(|guess| guess.is_sure)?.spec);
        self.get().ok().flatten().or_else(sure)
    }

    /// The spec or any draft. A mistake in the spec is an error, and so is the lack of a draft.
    pub(crate) fn get_or_draft(&self) -> Result<&Spec> {
        self.get()?.map_or_else(|| Ok(&self.guess()?.spec), Ok)
    }

    /// Drafts a spec from the problem's inputs, writes it, and returns its text.
    pub fn write_draft(&self, if_exists: IfExists) -> Result<String> {
        let text = self.draft()?;
        files::write(&self.path(), text.as_bytes(), if_exists)?;
        Ok(text)
    }

    fn guess(&self) -> Result<&Guess> {
        let guess = || {
            let Draft { text, is_sure } = self.draft_from(&self.samples()?)?;
            anyhow::Ok(Guess { spec: Spec::parse(&text)?, is_sure })
        };
        let drafted = self.drafted.get_or_init(|| guess().map_err(|error| format!("{error:#}")));
        drafted.as_ref().map_err(|cause| anyhow!("{cause}"))
    }

    fn load(&self) -> Result<Option<Spec>> {
        if !self.exists()? {
            return Ok(None);
        }
        let path = self.path();
        Spec::parse(&read_text(&path)?).map(Some).with_context(|| show(&path))
    }

    /// The text of a draft from the problem's inputs.
    pub fn draft(&self) -> Result<String> {
        Ok(self.draft_from(&self.samples()?)?.text)
    }

    /// A draft from some of them.
    pub fn draft_from(&self, samples: &[Sample]) -> Result<Draft> {
        let folder = show(&self.place.testdata);
        ensure!(!samples.is_empty(), "there are no inputs in {folder} to draft a spec from");
        let inputs: Vec<&[u8]> = samples.iter().map(|sample| &*sample.input).collect();
        let answer_lines: Option<Vec<usize>> = samples.iter().map(answer_lines).collect();
        let hints = Hints {
            answer_lines: answer_lines.unwrap_or_default(),
            usually_has_tests: self.usually_has_tests,
        };
        draft(&inputs, &hints)
            .with_context(|| format!("no draft of a spec fits the inputs in {folder}"))
    }

    /// The problem's smallest inputs.
    pub fn samples(&self) -> Result<Vec<Sample>> {
        let mut cases: Vec<_> = Cases::find(&self.place.testdata)?.iter().collect();
        cases.retain(|case| case.defect.is_none());
        cases.sort_by_cached_key(|case| files::size(&case.input));
        let mut inputs = Vec::new();
        let mut bytes = 0;
        for case in cases.into_iter().take(MOST_SAMPLES) {
            bytes += files::size(&case.input);
            if bytes > SAMPLE_BYTES as u64 && !inputs.is_empty() {
                break;
            }
            inputs.push(Sample { input: read_input(&case.input)?, case });
        }
        Ok(inputs)
    }
}

/// An empty answer is most likely still to be filled in.
fn answer_lines(sample: &Sample) -> Option<usize> {
    let answer = read_input(sample.case.answer.as_ref()?).ok()?;
    let answer = answer.trim_ascii_end();
    (!answer.is_empty()).then(|| answer.split(|&byte| byte == b'\n').count())
}

/// An input as programs see it. One too large for a spec is cut just past the limit.
pub fn read_input(path: &Path) -> Result<Vec<u8>> {
    let mut input = Vec::new();
    let mut reader = decode::case_file(path)?.take(MAX_BYTES as u64 + 1);
    reader.read_to_end(&mut input).with_context(|| format!("cannot read {}", show(path)))?;
    Ok(input)
}
