//! Opens the first problem of each batch in the user's editor.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use judge_core::problem::workspace::Workspace;
use judge_core::process::{CommandLine, detached};
use judge_core::util::text::escape;

/// The problems of a batch come closer together than this, but in any order.
const BATCH_GAP: Duration = Duration::from_millis(400);

/// The command of `--open`, and what it has yet to open.
pub struct Editor {
    command: CommandLine,
    waiting: Option<Waiting>,
    opened: HashSet<String>,
}

struct Waiting {
    batch: Option<String>,
    problem: String,
    since: Instant,
}

impl Editor {
    pub fn new(command: &str) -> Result<Self> {
        let command = CommandLine::parse(command).context("--open")?;
        Ok(Self { command, waiting: None, opened: HashSet::new() })
    }

    /// Takes note of the problem that is so far the first of its batch.
    pub(super) fn offer(
        &mut self,
        workspace: &Workspace,
        batch: Option<&str>,
        problem: String,
    ) -> Result<()> {
        if batch.is_some_and(|batch| self.opened.contains(batch)) {
            return Ok(());
        }
        let is_same_batch = batch.is_some()
            && self.waiting.as_ref().is_some_and(|other| other.batch.as_deref() == batch);
        let earlier = if is_same_batch { Ok(()) } else { self.open(workspace) };
        self.waiting =
            Some(Waiting { batch: batch.map(String::from), problem, since: Instant::now() });
        earlier
    }

    /// Whether the rest of the batch has had time to come.
    pub(super) fn is_due(&self) -> bool {
        self.waiting.as_ref().is_some_and(|waiting| waiting.since.elapsed() >= BATCH_GAP)
    }

    pub(super) fn open(&mut self, workspace: &Workspace) -> Result<()> {
        let Some(Waiting { batch, problem, .. }) = self.waiting.take() else { return Ok(()) };
        self.opened.extend(batch);
        let command = self.command.clone().with([workspace.source(&problem)?]);
        detached::start(&command)
            .with_context(|| format!("--open {}", escape(command.words[0].as_encoded_bytes())))
    }
}
