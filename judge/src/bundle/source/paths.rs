//! Mends the paths of a crate that now lives in, or uses, a module of the bundle.

use std::collections::HashMap;
use std::ops::Range;

use super::roots::{RootUse, roots};
use crate::bundle::syntax::{Source, Token, TokenKind, Tokens};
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
        let Some(path) = path.cloned() else {
            // Only at a crate's root does the new name hold for all of its modules.
            if own.is_some() && declaration.alias != declaration.name {
                crates.insert(declaration.alias.to_owned(), format!("::{}", declaration.name));
            }
            continue;
        };
        // At the root, the library's module already has this name.
        if own.is_none() && path == format!("crate::{}", declaration.alias) {
            edits.remove(source.with_comments(declaration.item.bytes()));
        } else if path.starts_with("crate")
            && let Some(attribute) = declaration.macro_use
        {
            edits.remove(attribute.bytes());
        }
        crates.insert(declaration.alias.to_owned(), path);
    }
    for root in roots(tokens) {
        let path = if root.name == "self" && root.usage == RootUse::Extern {
            own.as_ref()
        } else {
            crates.get(root.name)
        };
        let Some(path) = path else { continue };
        let at = tokens.partition_point(|token| token.end() < root.bytes.end);
        let keeps_name = root.usage == RootUse::Path
            || tokens.text(at + 1) == "as"
            || path.ends_with(&format!("::{}", root.name));
        let rename = if keeps_name { String::new() } else { format!(" as {}", root.name) };
        match (root.usage, path.strip_prefix("::")) {
            (RootUse::Extern, Some(name)) => edits.replace(root.bytes, format!("{name}{rename}")),
            (RootUse::Extern, None) => {
                edits.replace(tokens[at - 2..=at].bytes(), format!("use {path}{rename}"))
            }
            _ => edits.replace(root.bytes, format!("{path}{rename}")),
        }
    }
}

/// Makes `crate` mean `crate::module`, and drops the attributes that a module should not have.
/// `exported` are the bodies of exported macros.
pub fn move_into(module: &str, source: &Source, exported: &[Range<usize>], edits: &mut Edits) {
    let tokens = &source.tokens[..];
    for (at, token) in tokens.iter().enumerate() {
        if token.text == "crate" && means_this_crate(tokens, at, exported) {
            // Otherwise `use library::*` would bring in what the library kept to itself.
            let prefix = if is_pub_crate(tokens, at) { "in " } else { "" };
            edits.replace(token.range(), format!("{prefix}crate::{module}"));
        } else if let Some(attribute) =
            crate_attribute(tokens, at).or(rustfmt_attribute(tokens, at))
        {
            edits.remove(attribute.bytes());
        }
    }
}

/// Whether the word `crate` at `at` is a path to the library. In an exported macro, a plain `crate`
/// means the caller's, unless what follows is plainly one of the library's own items.
fn means_this_crate(tokens: &[Token], at: usize, exported: &[Range<usize>]) -> bool {
    let is_in_exported_macro = exported.iter().any(|body| body.contains(&tokens[at].start));
    match tokens.before(at, 1) {
        "extern" => false,
        "$" => true,
        _ if is_in_exported_macro => next_segment(tokens, at)
            .is_some_and(|name| tokens.outer().any(|top_level| tokens[top_level].text == name)),
        _ => true,
    }
}

/// The `b` of an `a::b` that starts at `at`.
fn next_segment<'a>(tokens: &[Token<'a>], at: usize) -> Option<&'a str> {
    (tokens.text(at + 1) == "::").then(|| tokens.text(at + 2))
}

/// Whether the token at `at` is the `crate` of `pub(crate)`.
fn is_pub_crate(tokens: &[Token], at: usize) -> bool {
    at >= 2 && tokens.reads(at - 2, &["pub", "(", "crate", ")"])
}

/// The attribute that starts at `at`, if it is one of [`CRATE_ATTRIBUTES`].
fn crate_attribute<'t, 'a>(tokens: &'t [Token<'a>], at: usize) -> Option<&'t [Token<'a>]> {
    let name = tokens.inner_attribute_name(at)?;
    CRATE_ATTRIBUTES.contains(&name).then(|| &tokens[at..tokens.after(at + 2)])
}

/// The `#[rustfmt::..]` that starts at `at`. The compiler takes what is under a tool's attribute
/// for the output of a macro, and then refuses paths to the macros that it exports.
fn rustfmt_attribute<'t, 'a>(tokens: &'t [Token<'a>], at: usize) -> Option<&'t [Token<'a>]> {
    tokens.reads(at, &["#", "[", "rustfmt", "::"]).then(|| &tokens[at..tokens.after(at + 1)])
}

/// `extern crate name as alias;` at the root of a crate.
pub struct ExternCrate<'t, 'a> {
    pub name: &'a str,
    pub alias: &'a str,
    pub macro_use: Option<&'t [Token<'a>]>,
    /// From its first outer attribute to its semicolon.
    item: &'t [Token<'a>],
}

/// The `extern crate` declarations at the root of a crate, and in the macros there.
pub fn extern_crates<'t, 'a>(tokens: &'t [Token<'a>]) -> Vec<ExternCrate<'t, 'a>> {
    let mut found = Vec::new();
    for (head, end) in tokens.with_heads() {
        let is_other_scope = head.outer().any(|at| matches!(head[at].text, "mod" | "fn"));
        if tokens[end].kind == TokenKind::Open && !is_other_scope {
            found.extend(extern_crates(tokens.inside(end)));
        } else if tokens[end].text == ";"
            && let Some(at) = head.outer().find(|&at| head.reads(at, &["extern", "crate"]))
            && head.word(at + 2).is_some()
        {
            found.push(ExternCrate {
                name: head.text(at + 2),
                alias: head.text(head.len() - 1),
                macro_use: head.attribute("macro_use"),
                item: &tokens[end - head.len()..=end],
            });
        }
    }
    found
}
