//! Mends the paths of a crate that now lives in, or uses, a module of the bundle.

use std::collections::HashMap;

use super::roots::{Usage, roots};
use crate::bundle::syntax::{Source, Token, Tokens};
use crate::bundle::text::Edits;

/// Attributes that only a crate may have, and lint levels, which cargo ignores in dependencies.
const CRATE_ATTRIBUTES: [&str; 8] =
    ["no_std", "crate_name", "crate_type", "recursion_limit", "doc", "deny", "forbid", "warn"];

/// Points each use of another crate to its path in `crates`, such as `crate::mylib`.
/// `module` is where this crate itself now lives, and is empty for the solution.
pub fn redirect(
    source: &Source,
    mut crates: HashMap<String, String>,
    module: &str,
    edits: &mut Edits,
) {
    let tokens = &source.tokens[..];
    let own = (!module.is_empty()).then(|| format!("crate::{module}"));
    for declaration in extern_crates(tokens) {
        let path =
            if declaration.name == "self" { own.as_ref() } else { crates.get(declaration.name) };
        // Only a crate's root may ask for macros, and those of the standard library are in scope.
        if own.is_some() && matches!(declaration.name, "std" | "core" | "alloc") {
            declaration.macro_use.into_iter().for_each(|attribute| edits.remove(attribute.bytes()));
        }
        let Some(path) = path.cloned() else { continue };
        // At the root, the library's module already has this name.
        if own.is_none() && path == format!("crate::{}", declaration.alias) {
            edits.remove(source.with_comments(declaration.item.bytes()));
        } else if let Some(attribute) = declaration.macro_use.filter(|_| path.starts_with("crate"))
        {
            edits.remove(attribute.bytes());
        }
        crates.insert(declaration.alias.to_owned(), path);
    }
    for root in roots(tokens) {
        let path = if root.name == "self" && root.usage == Usage::Extern {
            own.as_ref()
        } else {
            crates.get(root.name)
        };
        let Some(path) = path else { continue };
        let at = tokens.partition_point(|token| token.end() < root.bytes.end);
        let keeps_name = root.usage == Usage::Path
            || tokens.text(at + 1) == "as"
            || path.ends_with(&format!("::{}", root.name));
        let rename = if keeps_name { String::new() } else { format!(" as {}", root.name) };
        match (root.usage, path.strip_prefix("::")) {
            (Usage::Extern, Some(name)) => edits.replace(root.bytes, format!("{name}{rename}")),
            (Usage::Extern, None) => {
                edits.replace(tokens[at - 2..=at].bytes(), format!("use {path}{rename}"))
            }
            _ => edits.replace(root.bytes, format!("{path}{rename}")),
        }
    }
}

/// Makes `crate` mean `crate::module`, and drops the attributes that a module should not have.
/// `callers` are the bodies of exported macros, where a plain `crate` may mean the caller's.
pub fn move_into(
    module: &str,
    source: &Source,
    callers: &[std::ops::Range<usize>],
    edits: &mut Edits,
) {
    let tokens = &source.tokens[..];
    let is_ours = |name: &str| tokens.outer().any(|at| tokens[at].text == name);
    for (at, token) in tokens.iter().enumerate() {
        let is_callers = || {
            tokens.before(at, 1) != "$" && callers.iter().any(|body| body.contains(&token.start))
        };
        match (token.text, tokens.text(at + 1)) {
            ("crate", _) if tokens.before(at, 1) == "extern" => {}
            ("crate", next) if is_callers() && !(next == "::" && is_ours(tokens.text(at + 2))) => {}
            // Otherwise `use library::*` would bring in what the library kept to itself.
            ("crate", ")") if tokens.before(at, 2) == "pub" => {
                edits.replace(token.range(), format!("in crate::{module}"))
            }
            ("crate", _) => edits.replace(token.range(), format!("crate::{module}")),
            ("#", "!") if CRATE_ATTRIBUTES.contains(&tokens.text(at + 3)) => {
                edits.remove(tokens[at..tokens.after(at + 2)].bytes());
            }
            // The compiler takes what is under a tool's attribute for the output of a macro, and
            // then refuses paths to the macros that it exports.
            ("#", "[") if tokens.reads(at + 2, &["rustfmt", "::"]) => {
                edits.remove(tokens[at..tokens.after(at + 1)].bytes());
            }
            _ => {}
        }
    }
}

/// `extern crate name as alias;` at the root of a crate.
pub struct ExternCrate<'t, 'a> {
    pub name: &'a str,
    alias: &'a str,
    pub macro_use: Option<&'t [Token<'a>]>,
    /// From its first outer attribute to its semicolon.
    item: &'t [Token<'a>],
}

pub fn extern_crates<'t, 'a>(tokens: &'t [Token<'a>]) -> Vec<ExternCrate<'t, 'a>> {
    let declaration = |(head, end): (&'t [Token<'a>], usize)| {
        let at = head.outer().find(|&at| head.reads(at, &["extern", "crate"]))?;
        Some(ExternCrate {
            name: head.text(at + 2),
            alias: head.text(head.len() - 1),
            macro_use: head.attribute("macro_use"),
            item: &tokens[end - head.len()..=end],
        })
    };
    tokens.with_heads().filter(|&(_, at)| tokens[at].text == ";").filter_map(declaration).collect()
}
