//! Writes the Rust that reads an input, as a person would. `plan` turns the spec's lines into
//! steps, and `print` writes those in one dialect.

mod expressions;
mod names;
mod plan;
mod print;
#[cfg(test)]
mod tests;

use crate::syntax::Spec;

/// How a program reads its tokens.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Dialect {
    Proconio {
        imports_input: bool,
        imports_chars: bool,
    },
    /// By `input.read()`, as our own starter does.
    Tokens,
    /// It has no reader, so the code brings its own.
    Bare,
}

impl Dialect {
    /// The dialect of a source file or a template.
    pub fn of(source: &str) -> Self {
        let lines = source.lines().map(|line| line.split("//").next().unwrap_or_default());
        let code = lines.collect::<Vec<_>>().join(" ");
        if code.contains("proconio") {
            let imports =
                code.split("use proconio").skip(1).filter_map(|rest| rest.split(';').next());
            let imports = imports.collect::<Vec<_>>().join(" ");
            let has = |name| {
                imports.split(|c: char| !c.is_alphanumeric() && c != '_').any(|word| word == name)
            };
            Self::Proconio { imports_input: has("input"), imports_chars: has("Chars") }
        } else if code.contains("let mut input = Tokens") && code.contains("fn read<") {
            Self::Tokens
        } else {
            Self::Bare
        }
    }
}

impl Spec {
    /// Statements that read one input, each line after `indent`. rustfmt leaves them as they are.
    pub fn reading_code(&self, dialect: Dialect, indent: &str) -> String {
        let mut steps = plan::plan(self);
        if self.guessed {
            let comment = "// This is guessed from the samples; check it against the statement.";
            steps.insert(0, plan::Step::Line(comment.into()));
        }
        print::print(&steps, dialect, indent)
    }
}
