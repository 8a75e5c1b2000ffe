//! The form in which a case is typed or pasted: its input, and then its answer.

use judge_core::util::text::escape;
use judge_core::view::style::paint;

use super::BOLD;
use super::form::{Form, Typed};
use crate::watch::event::{Errand, Request};
use crate::watch::terminal::Key;

pub struct CaseForm {
    problem: String,
    /// Once it is finished.
    input: Option<String>,
    typed: String,
}

impl CaseForm {
    pub fn new(problem: &str) -> Self {
        Self { problem: problem.into(), input: None, typed: String::new() }
    }

    pub fn press(mut self, key: Key) -> Typed {
        match key {
            Key::Esc => return Typed::Closed(None),
            Key::End => return self.finish(),
            Key::Enter => self.typed.push('\n'),
            Key::Tab => self.typed.push('\t'),
            Key::Char(character) => self.typed.push(character),
            Key::Backspace => drop(self.typed.pop()),
            _ => {}
        }
        Typed::Open(Form::Case(self))
    }

    fn finish(self) -> Typed {
        let Self { problem, input, mut typed } = self;
        if typed.trim().is_empty() {
            typed.clear();
        } else if !typed.ends_with('\n') {
            typed.push('\n');
        }
        match input {
            None if typed.is_empty() => Typed::Closed(None),
            None => {
                Typed::Open(Form::Case(Self { problem, input: Some(typed), typed: String::new() }))
            }
            Some(input) => {
                let errand = Errand::AddCase { input, answer: typed };
                Typed::Closed(Some(Request::FromForm(problem, errand)))
            }
        }
    }

    /// The question, and the last lines that were typed.
    pub fn rows(&self, room: usize) -> Vec<String> {
        let question = match self.input {
            None => format!("Type or paste an input for {}:", escape(&self.problem)),
            Some(_) => {
                "Its answer, or nothing to get the brute force's or to see the output:".into()
            }
        };
        let mut rows =
            Vec::from_iter(self.typed.rsplit('\n').take(room.saturating_sub(1)).map(escape));
        if let Some(last) = rows.first_mut() {
            last.push('_');
        }
        rows.push(paint(BOLD, question));
        rows.reverse();
        rows
    }

    pub fn keys(&self) -> Vec<(&'static str, &'static str)> {
        let next = if self.input.is_none() { "go on to the answer" } else { "add the case" };
        vec![("Ctrl-D", next), ("Esc", "cancel")]
    }
}
