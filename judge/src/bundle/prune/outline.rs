//! The items of a bundle as a flat list: the things that can be kept or removed.

use std::ops::Range;

use syn::Item;
use syn::spanned::Spanned;

use crate::bundle::imports::{self, Import};
use crate::bundle::syntax::{Source, Token, Tokens};

/// A position in the outline.
pub type Id = usize;

pub const ROOT: Id = 0;

pub struct Node<'a> {
    pub kind: Kind<'a>,
    pub name: Option<&'a str>,
    pub parent: Id,
    pub is_public: bool,
    /// The whole item. The leaves of one `use` share it.
    pub bytes: Range<usize>,
    /// The whole item; nothing for a module.
    pub tokens: &'a [Token<'a>],
}

impl<'a> Node<'a> {
    /// What is within the item's last brackets: for a macro call, its arguments.
    pub fn arguments(&self) -> &'a [Token<'a>] {
        let last = self.tokens.outer().filter(|&at| self.tokens[at].text != ";").last();
        self.tokens.inside(last.unwrap_or_default())
    }
}

pub enum Kind<'a> {
    Module,
    Import(Import<'a>),
    /// A struct, enum or union.
    Type,
    Alias,
    Trait,
    Impl,
    /// A function, constant, static or `extern crate`.
    Value,
    /// A `macro_rules!` definition.
    Macro,
    /// A macro call, `extern` block or `const _`, which may define anything.
    Opaque,
}

pub fn outline<'a>(source: &'a Source<'a>) -> syn::Result<Vec<Node<'a>>> {
    let root = Node {
        kind: Kind::Module,
        name: None,
        parent: ROOT,
        is_public: true,
        bytes: 0..0,
        tokens: &[],
    };
    let mut nodes = vec![root];
    add(&source.parse()?.items, ROOT, source, &mut nodes);
    Ok(nodes)
}

fn add<'a>(items: &[Item], parent: Id, source: &'a Source<'a>, nodes: &mut Vec<Node<'a>>) {
    for item in items {
        let bytes = item.span().byte_range();
        let tokens = source.within(bytes.clone());
        let (kind, name) = classify(item);
        let name = name.and_then(|name| source.within(name.span().byte_range()).word(0));
        let is_public = matches!(item, Item::Macro(_) | Item::ForeignMod(_))
            || tokens.outer().any(|at| tokens[at].text == "pub");
        let node = |kind, name, tokens| Node {
            kind,
            name,
            parent,
            is_public,
            bytes: bytes.clone(),
            tokens,
        };
        match item {
            Item::Use(_) => {
                let tree = tokens.outer().find_map(|at| imports::tree_at(tokens, at));
                for import in imports::leaves(tree.unwrap_or_default()) {
                    let name = import.name();
                    nodes.push(node(Kind::Import(import), name, tokens));
                }
            }
            Item::Mod(module) => {
                nodes.push(node(kind, name, &[]));
                let items = module.content.as_ref().map_or(&[][..], |(_, items)| items);
                add(items, nodes.len() - 1, source, nodes);
            }
            _ => nodes.push(node(kind, name, tokens)),
        }
    }
}

fn classify<'a>(item: &Item) -> (Kind<'a>, Option<&syn::Ident>) {
    match item {
        Item::Mod(item) => (Kind::Module, Some(&item.ident)),
        Item::Struct(item) => (Kind::Type, Some(&item.ident)),
        Item::Enum(item) => (Kind::Type, Some(&item.ident)),
        Item::Union(item) => (Kind::Type, Some(&item.ident)),
        Item::Type(item) => (Kind::Alias, Some(&item.ident)),
        Item::Trait(item) => (Kind::Trait, Some(&item.ident)),
        Item::Impl(_) => (Kind::Impl, None),
        Item::Fn(item) => (Kind::Value, Some(&item.sig.ident)),
        Item::Const(item) if item.ident != "_" => (Kind::Value, Some(&item.ident)),
        Item::Static(item) => (Kind::Value, Some(&item.ident)),
        Item::ExternCrate(item) => {
            (Kind::Value, Some(item.rename.as_ref().map_or(&item.ident, |(_, name)| name)))
        }
        Item::Macro(item) if item.ident.is_some() => (Kind::Macro, item.ident.as_ref()),
        _ => (Kind::Opaque, None),
    }
}
