//! The compiler's errors about a bundle, moved to the files that its parts came from.

use std::collections::BTreeSet;
use std::ops::Range;
use std::path::Path;

use cargo_metadata::diagnostic::{Applicability, Diagnostic, DiagnosticSpan};

use super::crates::{Crate, Crates};
use super::source::UNSETTLED;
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
    /// The identifiers that the message quotes or points at.
    pub(super) names: BTreeSet<String>,
    /// What mends it if it comes from an earlier edition: the start and the end of each part of the
    /// compiled text to replace, and with what.
    pub(super) upgrade: Vec<(usize, usize, String)>,
    /// The line and the column there of the code that caused it: for a macro, of the call.
    pub(super) cause: Option<(usize, usize)>,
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

    /// One of our own, about these bytes of a text.
    pub(super) fn at(text: &Text, bytes: Range<usize>, message: String) -> Self {
        let ends = text.location(bytes.start).zip(text.location(bytes.end));
        let label = |(start, end)| Label { start, end, is_primary: true, text: String::new() };
        CompileError { labels: Vec::from_iter(ends.map(label)), ..CompileError::plain(message) }
    }

    /// `file` is what the compiler called `bundle`.
    pub(super) fn new(diagnostic: &Diagnostic, bundle: &Text, file: &Path) -> Self {
        let mut error = CompileError {
            code: diagnostic.code.as_ref().map(|code| code.code.clone()),
            message: diagnostic.message.clone(),
            notes: diagnostic.children.iter().map(note).collect(),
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
                error.upgrade = upgrade(diagnostic, span);
            }
            quoted.extend(highlighted(span));
            let call = outermost_call(span).filter(|call| Path::new(&call.file_name) == file);
            error.labels.extend(call.and_then(|call| Label::new(call, IN_MACRO, bundle)));
            let cause = call.unwrap_or(span);
            error.cause = Some((cause.line_start, cause.column_start));
        }
        error.names = identifiers(&quoted.join(" "));
        if error.names.contains(UNSETTLED) {
            error.message = "the feature that this macro tests depends on how it is called, or from which crate".into();
            error.notes = vec!["help: put `cfg(feature = \"name\")` outside the macro".into()];
        }
        error
    }

    pub fn location(&self) -> Option<&Location> {
        self.labels.first().map(|label| &label.start)
    }

    /// The outermost macro call that the error comes from.
    pub(super) fn macro_call(&self) -> Option<&Location> {
        self.labels.iter().find(|label| label.text == IN_MACRO).map(|label| &label.start)
    }

    /// The crate in whose source it lies.
    pub(super) fn owner<'c>(&self, crates: &'c Crates) -> Option<&'c Crate> {
        crates.owner(self.location()?.path())
    }
}

pub(super) fn identifiers(text: &str) -> BTreeSet<String> {
    let words = text.split(|c: char| !c.is_alphanumeric() && c != '_');
    words.filter(|word| !word.is_empty()).map(str::to_owned).collect()
}

impl Label {
    fn new(span: &DiagnosticSpan, text: &str, bundle: &Text) -> Option<Self> {
        let start = bundle.location_at(span.line_start, span.column_start)?;
        let end = bundle.location_at(span.line_end, span.column_end).unwrap_or(start.clone());
        Some(Label { start, end, is_primary: span.is_primary, text: text.to_owned() })
    }
}

/// A trait object once needed no `dyn`. The other errors that editions bring have no code.
fn upgrade(error: &Diagnostic, primary: &DiagnosticSpan) -> Vec<(usize, usize, String)> {
    let start = primary.byte_start as usize;
    match error.code.as_ref().map(|code| &*code.code) {
        Some("E0782") => vec![(start, start, "dyn ".into())],
        Some(_) => Vec::new(),
        None if error.message == "extern blocks must be unsafe" => {
            vec![(start, start, "unsafe ".into())]
        }
        None => {
            let spans = error.children.iter().flat_map(|child| &child.spans);
            let spans = spans.filter(|it| it.file_name == primary.file_name);
            let sure = spans
                .filter(|it| it.suggestion_applicability == Some(Applicability::MachineApplicable));
            let edit = |it: &DiagnosticSpan| {
                Some((
                    it.byte_start as usize,
                    it.byte_end as usize,
                    it.suggested_replacement.clone()?,
                ))
            };
            sure.filter_map(edit).collect()
        }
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
