//! The compiler's errors about a bundle, moved to the files that its parts came from.

use std::collections::BTreeSet;
use std::path::Path;

use cargo_metadata::diagnostic::{Diagnostic, DiagnosticSpan};

use super::draft::{Draft, Form};
use super::text::{Location, Text};

const IN_MACRO: &str = "in this macro call";

/// One error of the compiler's.
#[derive(Default)]
pub struct CompileError {
    /// Such as `E0308`.
    pub code: Option<String>,
    pub message: String,
    /// The main one first, then the others, then the macro call that the error comes from.
    pub labels: Vec<Label>,
    /// Such as `help: add a semicolon`.
    pub notes: Vec<String>,
    /// The compiler's own report, if it compiled the user's own file.
    pub rendered: Option<String>,
    /// The identifiers that the message quotes or points at.
    pub(super) names: BTreeSet<String>,
    /// Where in the draft its main label starts.
    pub(super) byte: Option<usize>,
}

/// A stretch of source that an error points at.
pub struct Label {
    pub start: Location,
    pub end: Location,
    pub is_primary: bool,
    pub text: String,
}

impl CompileError {
    pub(super) fn plain(message: String) -> Self {
        CompileError { message, ..CompileError::default() }
    }

    /// `file` is what the compiler called the draft.
    pub(super) fn new(diagnostic: &Diagnostic, draft: &Draft, file: &Path) -> Self {
        let bundle = &draft.text;
        let mut error = CompileError {
            code: diagnostic.code.as_ref().map(|code| code.code.clone()),
            message: diagnostic.message.clone(),
            notes: diagnostic.children.iter().map(note).collect(),
            rendered: if draft.form == Form::Verbatim { diagnostic.rendered.clone() } else { None },
            ..CompileError::default()
        };
        let mut quoted: Vec<_> =
            diagnostic.message.split('`').skip(1).step_by(2).map(String::from).collect();
        let (primary, others): (Vec<_>, Vec<_>) =
            diagnostic.spans.iter().partition(|span| span.is_primary);
        for span in primary.iter().chain(&others).filter(|span| Path::new(&span.file_name) == file)
        {
            let text = span.label.as_deref().unwrap_or_default();
            error.labels.extend(Label::new(span, text, bundle));
        }
        if let Some(span) = primary.first() {
            if Path::new(&span.file_name) == file {
                error.byte = Some(span.byte_start as usize);
            }
            quoted.extend(highlighted(span));
            if let Some(call) =
                outermost_call(span).filter(|call| Path::new(&call.file_name) == file)
            {
                error.labels.extend(Label::new(call, IN_MACRO, bundle));
            }
        }
        let words =
            quoted.iter().flat_map(|text| text.split(|c: char| !c.is_alphanumeric() && c != '_'));
        error.names = words.filter(|word| !word.is_empty()).map(str::to_owned).collect();
        error
    }

    pub fn location(&self) -> Option<&Location> {
        self.labels.first().map(|label| &label.start)
    }

    /// The outermost macro call that the error comes from.
    pub(super) fn macro_call(&self) -> Option<&Location> {
        self.labels.iter().find(|label| label.text == IN_MACRO).map(|label| &label.start)
    }

    /// Whether two compilations of the same source made the same complaint.
    pub(super) fn is_same(&self, other: &CompileError) -> bool {
        // The paths in a message are as short as the rest of the bundle allows, so they may differ.
        let is_alike = if self.code.is_some() {
            self.code == other.code
        } else {
            self.message == other.message
        };
        is_alike && self.location() == other.location()
    }
}

impl Label {
    fn new(span: &DiagnosticSpan, text: &str, bundle: &Text) -> Option<Self> {
        let start = bundle.location_at(span.line_start, span.column_start)?;
        let end = bundle.location_at(span.line_end, span.column_end).unwrap_or(start.clone());
        Some(Label { start, end, is_primary: span.is_primary, text: text.to_owned() })
    }
}

fn note(child: &Diagnostic) -> String {
    let level = format!("{:?}", child.level).to_lowercase();
    match &child.spans[..] {
        [DiagnosticSpan { suggested_replacement: Some(new), .. }] if !new.trim().is_empty() => {
            format!("{level}: {}: `{}`", child.message, new.trim())
        }
        _ => format!("{level}: {}", child.message),
    }
}

/// The source that a span covers on its first line.
fn highlighted(span: &DiagnosticSpan) -> Option<String> {
    let line = span.text.first()?;
    let characters = line.text.chars().take(line.highlight_end.saturating_sub(1));
    Some(characters.skip(line.highlight_start.saturating_sub(1)).collect())
}

/// The macro call in ordinary code whose expansion holds `span`.
fn outermost_call(span: &DiagnosticSpan) -> Option<&DiagnosticSpan> {
    let mut call = &span.expansion.as_ref()?.span;
    while let Some(expansion) = &call.expansion {
        call = &expansion.span;
    }
    Some(call)
}
