//! Keeps exported macros working once their library is a module.
//!
//! `#[macro_export]` puts a macro at the root of the bundle, among the solution's own names. So
//! `name` is defined as `__library_name`, and the library imports it again under its old name.
//! Paths to it then need no care, but calls by its bare name do.

use std::collections::HashMap;
use std::ops::Range;

use super::roots::imported;
use crate::bundle::syntax::{Token, TokenKind, Tokens};
use crate::bundle::text::Edits;

/// A macro that a library exports.
pub struct Export {
    pub name: String,
    pub body: Range<usize>,
    /// The `#[cfg]` attributes on it and on the modules around it.
    conditions: String,
}

/// The name of an exported macro at the root of the bundle.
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
            None if tokens.follows_mod(at) => {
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

/// What is known at one place in a crate's text.
#[derive(Clone, Default)]
struct MacroScope<'a> {
    /// The macros in textual scope, oldest first.
    defined: Vec<Defined<'a>>,
    is_in_macro_body: bool,
}

#[derive(Clone)]
struct Defined<'a> {
    name: &'a str,
    is_renamed: bool,
}

impl<'a> Renamer<'a> {
    pub fn rename(mut self, tokens: &[Token<'a>]) {
        self.walk(tokens, &mut MacroScope::default());
    }

    fn walk(&mut self, tokens: &[Token<'a>], scope: &mut MacroScope<'a>) {
        let mut done = 0;
        for (head, at) in groups(tokens) {
            (done..at).for_each(|at| self.call(tokens, at, scope));
            done = tokens.after(at);
            if let Some(name) = defined(head) {
                let is_renamed = self.rename_definition(head, name);
                scope.defined.push(Defined { name, is_renamed });
            }

            let outer_macros = scope.defined.len();
            let was_in_macro_body = scope.is_in_macro_body;
            scope.is_in_macro_body |= defined(head).is_some();
            let body = tokens.inside(at);
            self.walk(body, scope);
            scope.is_in_macro_body = was_in_macro_body;

            let keeps_its_macros = head.attribute("macro_use").is_some()
                || body.inner_attribute_name(0) == Some("macro_use");
            if !keeps_its_macros {
                scope.defined.truncate(outer_macros);
            }
        }
        (done..tokens.len()).for_each(|at| self.call(tokens, at, scope));
    }

    /// Gives its global name to the macro that `head` defines, if it is exported.
    fn rename_definition(&mut self, head: &[Token], name: &str) -> bool {
        let (Some(global), Some(attribute)) = (self.own.get(name), head.attribute("macro_export"))
        else {
            return false;
        };
        self.edits.replace(head[head.len() - 1].range(), global.as_str());
        self.edits.replace(attribute.bytes(), "#[macro_export]");
        true
    }

    /// Redirects `name!(..)` or `use name;`, if that is what is at `at`.
    fn call(&mut self, tokens: &[Token<'a>], at: usize, scope: &MacroScope) {
        let Some(name) = tokens.word(at) else { return };
        let is_call = tokens.text(at + 1) == "!" && !matches!(tokens.before(at, 1), "::" | "$");
        let is_import = tokens.before(at, 1) == "use" && matches!(tokens.text(at + 1), ";" | "as");
        if !is_call && !is_import {
            return;
        }
        let is_imported = || imported(tokens).any(|import| import.name() == Some(name));
        let global = match scope.defined.iter().rfind(|defined| defined.name == name) {
            Some(defined) if defined.is_renamed => self.own.get(name),
            Some(_) => None,
            // A macro's body is read where it is called, which may be after later definitions.
            None if scope.is_in_macro_body && self.own.contains_key(name) => self.own.get(name),
            None if self.prelude.contains_key(name) && !is_imported() => self.prelude.get(name),
            None => None,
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
    tokens.with_heads().filter(|&(_, at)| tokens[at].kind == TokenKind::Open)
}

/// The name, if `head` ends in `macro_rules! name`.
fn defined<'a>(head: &[Token<'a>]) -> Option<&'a str> {
    if head.follows_macro_rules(head.len()) { head.word(head.len() - 1) } else { None }
}
