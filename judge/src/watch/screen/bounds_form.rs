//! The form in which the bounds of a draft are typed, one after the other.

use judge_core::util::text::{escape, escape_lines};
use judge_core::view::style::{BAD, DIM, paint};
use judge_spec::{Bound, GuessedRange};

use super::BOLD;
use super::fit::{self, Block};
use super::form::{Form, Typed};
use crate::spec::bounds::Draft;
use crate::watch::event::{Errand, Request};
use crate::watch::terminal::Key;

pub struct BoundsForm {
    problem: String,
    /// With the bounds so far.
    draft: Draft,
    bounds: Vec<Bound>,
    typed: String,
    /// What is wrong with the last bound, or why there is no draft.
    error: String,
}

impl BoundsForm {
    pub fn new(problem: &str, draft: anyhow::Result<Draft>) -> Self {
        let (draft, error) = match draft {
            Ok(draft) => (draft, String::new()),
            Err(error) => (Draft::default(), format!("{error:#}")),
        };
        Self { problem: problem.into(), draft, bounds: Vec::new(), typed: String::new(), error }
    }

    pub fn press(mut self, key: Key) -> Typed {
        match (key, self.asked()) {
            (Key::Char('e'), _) if self.typed.is_empty() => return self.close(Errand::EditSpec),
            (Key::Esc, _) | (Key::Enter | Key::Char('q'), None) => return Typed::Closed(None),
            (Key::Enter, Some(asked)) => return self.enter(asked),
            (Key::Char(character), _) => self.typed.push(character),
            (Key::Backspace, _) => drop(self.typed.pop()),
            _ => {}
        }
        Typed::Open(Form::Bounds(self))
    }

    /// With nothing typed, the guess is right.
    fn enter(mut self, GuessedRange { name, range }: GuessedRange) -> Typed {
        let typed = self.typed.trim();
        let bound = Bound { name, range: if typed.is_empty() { range } else { typed.into() } };
        if let Err(error) = self.draft.set(std::slice::from_ref(&bound)) {
            self.error = format!("{error:#}");
            return Typed::Open(Form::Bounds(self));
        }
        self.bounds.push(bound);
        (self.typed, self.error) = Default::default();
        if self.asked().is_some() {
            return Typed::Open(Form::Bounds(self));
        }
        let bounds = std::mem::take(&mut self.bounds);
        self.close(Errand::SetBounds(bounds))
    }

    fn close(self, errand: Errand) -> Typed {
        Typed::Closed(Some(Request::FromForm(self.problem, errand)))
    }

    fn asked(&self) -> Option<GuessedRange> {
        self.draft.guessed().into_iter().next()
    }

    /// The draft gets the room that the question leaves.
    pub fn rows(&self, width: usize, room: usize) -> Vec<String> {
        let question = match self.asked() {
            Some(GuessedRange { name, range }) => format!(
                "{} is guessed as {range}. Its upper bound, or its range: {}_",
                paint(BOLD, name),
                escape(&self.typed)
            ),
            None if self.error.is_empty() => "No range is guessed.".into(),
            None => String::new(),
        };
        let mut below = Block::wrapped(&format!("\n{question}"), width, 0).rows;
        let error = Block::wrapped(&escape_lines(&self.error), width, 0).rows;
        below.extend(error.iter().map(|row| paint(BAD, row)));
        let title = paint(DIM, format_args!("The input of {}:", escape(&self.problem)));
        let draft = Block::unwrapped(&format!("{title}\n{}", escape_lines(&self.draft.text)), 0);
        [fit::share(vec![draft], room.saturating_sub(below.len())), below].concat()
    }

    pub fn keys(&self) -> Vec<(&'static str, &'static str)> {
        let mut keys = vec![("e", "open the spec in your editor"), ("Esc", "cancel")];
        if self.asked().is_some() {
            keys.insert(
                0,
                ("Enter", if self.typed.is_empty() { "the guess is right" } else { "set it" }),
            );
        }
        keys
    }
}
