//! A mistake in a spec, and where it is.

use std::{error, fmt};

/// Displays as the place, the message, the line of the spec, and a caret under the column.
#[derive(Debug)]
pub struct SyntaxError {
    /// From 1.
    pub line: usize,
    /// From 1, in characters.
    pub column: usize,
    pub message: String,
    source: String,
}

impl SyntaxError {
    pub(super) fn new(text: &str, offset: usize, message: String) -> Self {
        let start = text[..offset].rfind('\n').map_or(0, |newline| newline + 1);
        let source = text[start..].lines().next().unwrap_or_default();
        Self {
            line: text[..start].matches('\n').count() + 1,
            column: text[start..offset].chars().count() + 1,
            message,
            // A tab would misplace the caret, and an escape would reach the terminal.
            source: source.replace(char::is_control, " "),
        }
    }
}

impl fmt::Display for SyntaxError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { line, column, message, source } = self;
        let indent = " ".repeat(column - 1);
        write!(f, "line {line}, column {column}: {message}\n    {source}\n    {indent}^")
    }
}

impl error::Error for SyntaxError {}
