//! The items of a bundle as a flat list: the things that can be kept or removed.

use syn::spanned::Spanned;
use syn::{ImplItem, Item, TraitItem};

use crate::bundle::imports::{self, UseLeaf};
use crate::bundle::syntax::{Source, Token, Tokens};

/// A position in the outline.
pub type Id = usize;

pub const ROOT: Id = 0;

/// An item, a member of one, or a leaf of a `use`.
pub struct Node<'a> {
    pub kind: NodeKind<'a>,
    pub name: Option<&'a str>,
    /// The module that it is in.
    pub parent: Id,
    /// The module that stands for its crate.
    pub krate: Id,
    pub is_public: bool,
    /// The whole item. The leaves of one `use` share it.
    pub tokens: &'a [Token<'a>],
    /// The part of `tokens` that no other node covers: for a module, trait or impl, its header.
    pub own: &'a [Token<'a>],
}

impl<'a> Node<'a> {
    /// What is within the item's last brackets: for a macro call, its arguments.
    pub fn arguments(&self) -> &'a [Token<'a>] {
        let last = self.tokens.outer().filter(|&at| self.tokens[at].text != ";").last();
        self.tokens.inside(last.unwrap_or_default())
    }

    /// For a module, whether its macros hold after it too.
    pub fn has_macro_use(&self) -> bool {
        let top = self.arguments().until(0, &[";", "{"]);
        self.own.iter().any(|token| token.text == "macro_use")
            || top.outer().any(|at| top.inner_attribute_name(at) == Some("macro_use"))
    }
}

/// What sort of item a node is.
pub enum NodeKind<'a> {
    Module,
    Import(UseLeaf<'a>),
    /// A struct, enum or union.
    Type,
    Alias,
    Trait,
    /// `impl Type { .. }`
    InherentImpl,
    /// `impl Trait for Type { .. }`
    TraitImpl,
    /// An associated item of a trait or an impl. One with no name is a macro call.
    Member {
        owner: Id,
    },
    /// A function, constant, static or `extern crate`.
    Value,
    /// A `macro_rules!` definition.
    Macro,
    /// A macro call, `extern` block or `const _`, which may define anything.
    Opaque,
}

/// The nodes in the order of the text, so that each comes after its module and its owner.
/// `libraries` are the names of the modules that stand for crates.
pub fn outline<'a>(source: &'a Source<'a>, libraries: &[&str]) -> syn::Result<Vec<Node<'a>>> {
    let root = Node {
        kind: NodeKind::Module,
        name: None,
        parent: ROOT,
        krate: ROOT,
        is_public: true,
        tokens: &[],
        own: &[],
    };
    let mut outliner = Outliner { source, nodes: vec![root] };
    for item in &source.parse()?.items {
        let is_library =
            matches!(item, Item::Mod(module) if libraries.iter().any(|name| module.ident == name));
        let krate = if is_library { outliner.nodes.len() } else { ROOT };
        outliner.item(item, ROOT, krate);
    }
    Ok(outliner.nodes)
}

struct Outliner<'a> {
    source: &'a Source<'a>,
    nodes: Vec<Node<'a>>,
}

impl<'a> Outliner<'a> {
    fn item(&mut self, item: &Item, parent: Id, krate: Id) {
        let tokens = self.tokens(item);
        let (kind, name) = classify(item);
        let name = name.and_then(|name| self.tokens(name).word(0));
        let is_public = matches!(item, Item::Macro(_) | Item::ForeignMod(_))
            || tokens.outer().any(|at| tokens[at].text == "pub");
        let node = |kind, name, own| Node { kind, name, parent, krate, is_public, tokens, own };
        let header = &tokens[..tokens.outer().last().unwrap_or_default()];
        let id = self.nodes.len();
        match item {
            Item::Use(_) => {
                let tree = tokens.outer().find_map(|at| imports::tree_at(tokens, at));
                for import in imports::leaves(tree.unwrap_or_default()) {
                    let name = import.name();
                    self.nodes.push(node(NodeKind::Import(import), name, tokens));
                }
            }
            Item::Mod(module) => {
                self.nodes.push(node(kind, name, header));
                let items = module.content.iter().flat_map(|(_, items)| items);
                items.for_each(|item| self.item(item, id, krate));
            }
            // The solution's own traits and impls stay whole.
            Item::Impl(item) if parent != ROOT => {
                self.nodes.push(node(kind, name, header));
                item.items
                    .iter()
                    .for_each(|member| self.member(member, impl_member_name(member), id));
            }
            Item::Trait(item) if parent != ROOT => {
                self.nodes.push(node(kind, name, header));
                item.items
                    .iter()
                    .for_each(|member| self.member(member, trait_member_name(member), id));
            }
            _ => self.nodes.push(node(kind, name, tokens)),
        }
    }

    fn member(&mut self, member: &impl Spanned, name: Option<&syn::Ident>, owner: Id) {
        let tokens = self.tokens(member);
        self.nodes.push(Node {
            kind: NodeKind::Member { owner },
            name: name.and_then(|name| self.tokens(name).word(0)),
            parent: self.nodes[owner].parent,
            krate: self.nodes[owner].krate,
            is_public: true,
            tokens,
            own: tokens,
        });
    }

    fn tokens(&self, syntax: &impl Spanned) -> &'a [Token<'a>] {
        self.source.within(syntax.span().byte_range())
    }
}

fn impl_member_name(member: &ImplItem) -> Option<&syn::Ident> {
    match member {
        ImplItem::Fn(member) => Some(&member.sig.ident),
        ImplItem::Const(member) => Some(&member.ident),
        ImplItem::Type(member) => Some(&member.ident),
        _ => None,
    }
}

fn trait_member_name(member: &TraitItem) -> Option<&syn::Ident> {
    match member {
        TraitItem::Fn(member) => Some(&member.sig.ident),
        TraitItem::Const(member) => Some(&member.ident),
        TraitItem::Type(member) => Some(&member.ident),
        _ => None,
    }
}

fn classify<'a>(item: &Item) -> (NodeKind<'a>, Option<&syn::Ident>) {
    match item {
        Item::Mod(item) => (NodeKind::Module, Some(&item.ident)),
        Item::Struct(item) => (NodeKind::Type, Some(&item.ident)),
        Item::Enum(item) => (NodeKind::Type, Some(&item.ident)),
        Item::Union(item) => (NodeKind::Type, Some(&item.ident)),
        Item::Type(item) => (NodeKind::Alias, Some(&item.ident)),
        Item::Trait(item) => (NodeKind::Trait, Some(&item.ident)),
        Item::Impl(item) if item.trait_.is_some() => (NodeKind::TraitImpl, None),
        Item::Impl(_) => (NodeKind::InherentImpl, None),
        Item::Fn(item) => (NodeKind::Value, Some(&item.sig.ident)),
        Item::Const(item) if item.ident != "_" => (NodeKind::Value, Some(&item.ident)),
        Item::Static(item) => (NodeKind::Value, Some(&item.ident)),
        Item::ExternCrate(item) => {
            (NodeKind::Value, Some(item.rename.as_ref().map_or(&item.ident, |(_, name)| name)))
        }
        Item::Macro(item) if item.ident.is_some() => (NodeKind::Macro, item.ident.as_ref()),
        _ => (NodeKind::Opaque, None),
    }
}
