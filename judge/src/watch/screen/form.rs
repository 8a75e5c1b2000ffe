//! The forms. While one is open, it has the screen and the keys.

use super::bounds_form::BoundsForm;
use super::case_form::CaseForm;
use crate::watch::event::Request;
use crate::watch::terminal::Key;

pub enum Form {
    Bounds(BoundsForm),
    Case(CaseForm),
}

/// What a key makes of a form.
pub enum Typed {
    Open(Form),
    Closed(Option<Request>),
}

impl Form {
    pub fn press(self, key: Key) -> Typed {
        match self {
            Self::Bounds(form) => form.press(key),
            Self::Case(form) => form.press(key),
        }
    }

    pub fn rows(&self, width: usize, room: usize) -> Vec<String> {
        match self {
            Self::Bounds(form) => form.rows(width, room),
            Self::Case(form) => form.rows(room),
        }
    }

    pub fn keys(&self) -> Vec<(&'static str, &'static str)> {
        match self {
            Self::Bounds(form) => form.keys(),
            Self::Case(form) => form.keys(),
        }
    }
}
