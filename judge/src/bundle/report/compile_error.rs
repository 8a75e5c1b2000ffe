//! Draws a bundle's compile errors as rustc does, but over the lines of the user's own files.

use crate::bundle::diagnostic::{CompileError, Label};

/// The errors, one after another.
pub fn all(errors: &[CompileError]) -> String {
    errors.iter().map(draw).collect()
}

fn draw(error: &CompileError) -> String {
    let code = error.code.as_ref().map(|code| format!("[{code}]")).unwrap_or_default();
    let lines = error.labels.iter().map(|label| label.start.line());
    let width = lines.max().unwrap_or(1).to_string().len();
    let mut text = format!("error{code}: {}\n", error.message);
    for (index, label) in error.labels.iter().enumerate() {
        let previous = index.checked_sub(1).map(|index| &error.labels[index].start);
        let line = label.start.line();
        if !previous.is_some_and(|start| start.path() == label.start.path() && start.line() == line)
        {
            let arrow = if previous.is_none() { "-->" } else { ":::" };
            let (before, rest) = label.start.split_line();
            text += &format!("{:width$}{arrow} {}\n{:width$} |\n", "", label.start, "");
            text += &format!("{line:width$} | {}{}\n", untab(before), untab(rest));
        }
        text += &format!("{:width$} | {}\n", "", underline(label).trim_end());
    }
    for note in &error.notes {
        text += &format!("{:width$} = {note}\n", "");
    }
    text + "\n"
}

/// Marks a label's stretch of its first line, and says what is wrong there.
fn underline(label: &Label) -> String {
    let columns = |text: &str| untab(text).chars().count();
    let (before, rest) = label.start.split_line();
    let is_one_line =
        label.end.path() == label.start.path() && label.end.line() == label.start.line();
    let after = if is_one_line { label.end.split_line().1 } else { "" };
    let length = columns(rest).saturating_sub(columns(after)).max(1);
    let mark = if label.is_primary { "^" } else { "-" };
    format!("{}{} {}", " ".repeat(columns(before)), mark.repeat(length), label.text)
}

fn untab(text: &str) -> String {
    text.replace('\t', "    ")
}
