//! Keeps exported macros working once their library is a module.
//!
//! `#[macro_export]` puts a macro at the root of the bundle, among the solution's own names. So
//! `name` is defined as `__library_name`, and the library imports it again under its old name.
//! Paths to it then need no care, but calls by its bare name do.

use std::collections::HashMap;
use std::ops::Range;

use super::roots::imported;
use crate::bundle::syntax::{Kind, Token, Tokens};
use crate::bundle::text::Edits;

pub struct Export {
    pub name: String,
    pub body: Range<usize>,
    /// The `#[cfg]` attributes on it and on the modules around it.
    conditions: String,
}

pub fn global_name(module: &str, name: &str) -> String {
    format!("__{module}_{name}")
}

/// The macros that these tokens of `text` export.
pub fn exports(text: &str, tokens: &[Token]) -> Vec<Export> {
    let mut found = Vec::new();
    for (head, at) in groups(tokens) {
        let conditions = head.outer().filter(|&at| head.reads(at, &["#", "[", "cfg"]));
        let conditions: String = conditions
            .map(|at| format!("{} ", &text[head[at..head.after(at + 1)].bytes()]))
            .collect();
        match defined(head) {
            Some(name) if head.attribute("macro_export").is_some() => {
                found.push(Export {
                    name: name.to_owned(),
                    body: tokens.inside(at).bytes(),
                    conditions,
                });
            }
            None if head.before(head.len(), 2) == "mod" => {
                let inner = exports(text, tokens.inside(at)).into_iter();
                found.extend(inner.map(|export| Export {
                    conditions: format!("{conditions}{}", export.conditions),
                    ..export
                }));
            }
            _ => {}
        }
    }
    found
}

/// The lines that give a library its macros back.
pub fn reexports(module: &str, exports: &[Export]) -> String {
    let line = |Export { name, conditions, .. }: &Export| {
        let raw = if syn::parse_str::<syn::Ident>(name).is_ok() { "" } else { "r#" };
        format!("\n{conditions}pub use crate::{} as {raw}{name};", global_name(module, name))
    };
    exports.iter().map(line).collect()
}

/// Renames a crate's exported macros, and the bare calls that would no longer find their macro.
pub struct Renamer<'a> {
    /// The global names of the macros that the crate exports.
    pub own: HashMap<&'a str, String>,
    /// The global names of those that `#[macro_use] extern crate` gives it.
    pub prelude: HashMap<&'a str, String>,
    pub edits: &'a mut Edits,
}

/// The macros in textual scope, oldest first, and whether each is renamed.
type Scope<'a> = Vec<(&'a str, bool)>;

impl<'a> Renamer<'a> {
    pub fn rename(mut self, tokens: &[Token<'a>]) {
        self.walk(tokens, &mut Vec::new(), false);
    }

    fn walk(&mut self, tokens: &[Token<'a>], scope: &mut Scope<'a>, in_macro: bool) {
        let mut done = 0;
        for (head, at) in groups(tokens) {
            (done..at).for_each(|at| self.call(tokens, at, scope, in_macro));
            done = tokens.after(at);
            if let Some(name) = defined(head) {
                let global =
                    self.own.get(name).filter(|_| head.attribute("macro_export").is_some());
                scope.push((name, global.is_some()));
                if let Some(global) = global {
                    self.edits.replace(tokens[at - 1].range(), global.as_str());
                    self.edits.replace(
                        head.attribute("macro_export").unwrap_or_default().bytes(),
                        "#[macro_export]",
                    );
                }
            }
            let outer = scope.len();
            let body = tokens.inside(at);
            self.walk(body, scope, in_macro || defined(head).is_some());
            if head.attribute("macro_use").is_none()
                && !body.reads(0, &["#", "!", "[", "macro_use"])
            {
                scope.truncate(outer);
            }
        }
        (done..tokens.len()).for_each(|at| self.call(tokens, at, scope, in_macro));
    }

    /// Redirects `name!(..)` or `use name;`, if that is what is at `at`.
    fn call(&mut self, tokens: &[Token<'a>], at: usize, scope: &Scope, in_macro: bool) {
        let Some(name) = tokens.word(at) else { return };
        let is_call = tokens.text(at + 1) == "!" && !matches!(tokens.before(at, 1), "::" | "$");
        let is_import = tokens.before(at, 1) == "use" && matches!(tokens.text(at + 1), ";" | "as");
        if !is_call && !is_import {
            return;
        }
        let global = match scope.iter().rfind(|(defined, _)| *defined == name) {
            Some((_, renamed)) => self.own.get(name).filter(|_| *renamed),
            // A macro's body is read where it is called, which may be after later definitions.
            None if in_macro && self.own.contains_key(name) => self.own.get(name),
            None => self
                .prelude
                .get(name)
                .filter(|_| imported(tokens).all(|it| it.name() != Some(name))),
        };
        if let Some(global) = global {
            let rename = if tokens.text(at + 1) == ";" {
                format!(" as {}", tokens[at].text)
            } else {
                String::new()
            };
            self.edits.replace(tokens[at].range(), format!("crate::{global}{rename}"));
        }
    }
}

/// Each outer opening bracket, with the head of its item.
fn groups<'t, 'a>(tokens: &'t [Token<'a>]) -> impl Iterator<Item = (&'t [Token<'a>], usize)> {
    tokens.with_heads().filter(|&(_, at)| tokens[at].kind == Kind::Open)
}

/// The name, if `head` ends in `macro_rules! name`.
fn defined<'a>(head: &[Token<'a>]) -> Option<&'a str> {
    (head.before(head.len(), 3) == "macro_rules").then(|| head.word(head.len() - 1))?
}
