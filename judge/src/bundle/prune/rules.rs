//! When a node is needed although no path names it: impls, their members, and macro calls.
//!
//! Without an impl, code may still compile and mean something else. So an impl goes only if it is
//! surely for a type or a trait that is dead. A name of which we are unsure counts as live.

use std::collections::HashSet;

use super::mentions::{
    Depth, ImplHeader, PRIMITIVES, defining_variables, definitions, has_import, impl_headers,
    mentions,
};
use super::names::Resolver;
use super::outline::{Id, Node, NodeKind, ROOT};
use crate::bundle::syntax::{Token, Tokens};

/// Items with these attributes act without being named.
const ACTIVE: [&str; 5] = ["global_allocator", "no_mangle", "export_name", "link_section", "used"];

/// Keeps `node` once everything that the rule waits for is live.
pub struct Rule<'a> {
    pub node: Id,
    pub needs: Vec<AnyOf>,
    /// A name that live code must use as that of a method or other associated item.
    pub member: Option<&'a str>,
}

impl Rule<'_> {
    fn new(node: Id, needs: Vec<AnyOf>) -> Self {
        Rule { node, needs, member: None }
    }
}

/// The nodes that one path may mean. One live node among them is enough.
pub type AnyOf = Vec<Id>;

/// The rules of every node that has any.
pub fn rules<'a>(nodes: &'a [Node<'a>], names: &Resolver<'a>) -> Vec<Rule<'a>> {
    let mut members = HashSet::new();
    for node in nodes {
        if let (NodeKind::Member { owner }, Some(name)) = (&node.kind, node.name) {
            members.insert((*owner, name));
        }
    }
    let finder = Finder { nodes, names, members };
    (1..nodes.len()).flat_map(|id| finder.rules(id)).collect()
}

struct Finder<'n, 'a> {
    nodes: &'a [Node<'a>],
    names: &'n Resolver<'a>,
    /// Each trait or impl, with the name of each of its members.
    members: HashSet<(Id, &'a str)>,
}

/// What the arguments of a macro call look like.
struct MacroArguments {
    our_types: AnyOf,
    /// Whether one may be a type from outside the bundle, such as `u8` or `Vec<T>`.
    has_other_types: bool,
    /// Whether they say what the impls are for, as in `forward!(impl Add for Big)`.
    has_impl: bool,
}

impl<'a> Finder<'_, 'a> {
    fn rules(&self, id: Id) -> Vec<Rule<'a>> {
        let node = &self.nodes[id];
        match node.kind {
            NodeKind::Module => Vec::new(),
            _ if node.parent == ROOT => vec![Rule::new(id, Vec::new())],
            NodeKind::TraitImpl => vec![Rule::new(id, self.impl_needs(node, &header(node)))],
            NodeKind::Member { .. } | NodeKind::Value | NodeKind::Opaque => self.code_rules(id),
            _ => Vec::new(),
        }
    }

    /// The rules of a node that may hold further items, in its own text or in its macros'.
    fn code_rules(&self, id: Id) -> Vec<Rule<'a>> {
        let node = &self.nodes[id];
        let calls_macros = node.tokens.iter().any(|token| token.text == "!");
        let parts = if calls_macros { self.names.expansion(id) } else { vec![node.tokens] };
        if parts.iter().any(|part| has_active_attribute(part)) {
            return vec![Rule::new(id, Vec::new())];
        }
        if matches!(node.kind, NodeKind::Opaque) {
            return self.macro_call_rules(id, &parts);
        }
        let mut rules = self.nested_impl_rules(id, &parts);
        if let NodeKind::Member { owner } = node.kind {
            rules.push(self.member_rule(id, owner));
        }
        rules
    }

    /// An impl within a function holds outside it too, unless it is for a type of the function's own.
    fn nested_impl_rules(&self, id: Id, parts: &[&'a [Token<'a>]]) -> Vec<Rule<'a>> {
        let node = &self.nodes[id];
        let macros = parts[1..].iter().flat_map(|part| macro_arms(part));
        let mut rules = Vec::new();
        for code in macros.chain([node.arguments()]) {
            for header in impl_headers(code) {
                let local = definitions(parts, &[], Depth::Nested);
                let is_local = header.paths.iter().any(|path| local.contains(path[0]));
                if !is_local && !defines_its_own_type(code, &header) {
                    rules.push(Rule::new(id, self.impl_needs(node, &header)));
                }
            }
        }
        rules
    }

    /// A member goes only if no live code uses its name, on any type. So no call can change its
    /// meaning, whether it is made through `Deref`, a trait or a macro.
    fn member_rule(&self, id: Id, owner: Id) -> Rule<'a> {
        let block = &self.nodes[owner];
        let mut rule = Rule { node: id, needs: vec![vec![owner]], member: self.nodes[id].name };
        match block.kind {
            NodeKind::InherentImpl => rule.needs = self.impl_needs(block, &header(block)),
            // Code outside the bundle can call the methods of its own traits, such as `drop`.
            NodeKind::TraitImpl => {
                rule.member = rule.member.filter(|name| self.declares(block, name))
            }
            _ => {}
        }
        rule
    }

    /// Whether the trait of an impl is surely one of the bundle's, with a member `name`.
    fn declares(&self, block: &Node<'a>, name: &'a str) -> bool {
        let header = header(block);
        let Some(path) = header.paths.first() else { return false };
        let traits = self.names.types(block.parent, path);
        !self.names.may_be_foreign(block.parent, path)
            && !traits.is_empty()
            && traits.iter().all(|&id| self.members.contains(&(id, name)))
    }

    /// A macro call lives if one of the impls that it expands to would.
    fn macro_call_rules(&self, id: Id, parts: &[&'a [Token<'a>]]) -> Vec<Rule<'a>> {
        let call = &self.nodes[id];
        let arguments = self.arguments(call, parts);
        let has_impl = parts.iter().any(|part| !impl_headers(part).is_empty());
        if !has_impl && definitions(parts, call.arguments(), Depth::TopLevel).is_empty() {
            // We cannot tell what it does, to its module or to the types that it names.
            let concerned = [&[call.parent], &arguments.our_types[..]].concat();
            return vec![Rule::new(id, vec![concerned])];
        }
        let mut members = definitions(parts, call.arguments(), Depth::Nested);
        members.extend(call.arguments().iter().filter_map(Token::word));
        let mut rules = Vec::new();
        // A trait that it imports may decide what a call in its module means.
        if parts.iter().any(|part| has_import(part)) {
            rules.push(Rule::new(id, vec![vec![call.parent]]));
        }
        for code in parts.iter().flat_map(|part| macro_arms(part)) {
            for header in impl_headers(code) {
                let Some(needs) = self.expanded_needs(call, &arguments, code, &header) else {
                    continue;
                };
                if header.is_inherent {
                    let rule = |&name| Rule { node: id, needs: needs.clone(), member: Some(name) };
                    rules.extend(members.iter().map(rule));
                } else {
                    rules.push(Rule::new(id, needs));
                }
            }
        }
        rules
    }

    /// What an impl in a macro's `code` needs, or nothing if the call is kept by other means.
    fn expanded_needs(
        &self,
        call: &Node,
        arguments: &MacroArguments,
        code: &[Token<'a>],
        header: &ImplHeader<'a>,
    ) -> Option<Vec<AnyOf>> {
        let mut needs = self.impl_needs(call, header);
        if header.variables.is_empty() {
            return Some(needs);
        }
        // An impl for a type that the call defines serves only those who name the call.
        if arguments.has_impl || defines_its_own_type(code, header) {
            return None;
        }
        // An impl has a type or trait of ours; if its header has none, an argument is one.
        let names_ours =
            header.paths.iter().any(|path| !self.names.types(call.parent, path).is_empty());
        let is_for_ours = !names_ours || !(arguments.has_other_types || header.is_inherent);
        if is_for_ours && !arguments.our_types.is_empty() {
            needs.push(arguments.our_types.clone());
        }
        Some(needs)
    }

    /// What must be live for an impl to matter.
    fn impl_needs(&self, block: &Node, header: &ImplHeader<'a>) -> Vec<AnyOf> {
        // By the orphan rule, it is for a type or trait of its own crate.
        let mut needs = vec![vec![block.krate]];
        for path in &header.paths {
            let types = self.names.types(block.parent, path);
            if types.is_empty() {
                continue;
            }
            if self.names.is_ours(block.parent, path) {
                needs.push(types);
            }
            // The type's arguments are not waited for, as `Bag::with_coin()` may infer `Bag<Coin>`.
            if header.is_inherent {
                break;
            }
        }
        needs
    }

    /// The arguments of a call, and those that its macros pass on to each other.
    fn arguments(&self, call: &Node<'a>, parts: &[&'a [Token<'a>]]) -> MacroArguments {
        let mut lists = vec![call.arguments()];
        for part in &parts[1..] {
            let is_ours = |name| !self.names.called_macros(call.parent, name).is_empty();
            let calls = (0..part.len()).filter(|&at| part.called_macro(at).is_some_and(is_ours));
            lists.extend(calls.map(|at| part.inside(at)));
        }
        let mut arguments = MacroArguments {
            our_types: AnyOf::new(),
            has_other_types: lists.iter().any(|list| has_unnamed_type(list)),
            has_impl: !impl_headers(call.arguments()).is_empty(),
        };
        for path in lists.iter().flat_map(|list| mentions(list).paths) {
            let types = self.names.types(call.parent, &path);
            let is_ours = !types.is_empty() && self.names.is_ours(call.parent, &path);
            arguments.has_other_types |= !is_ours && looks_like_type(path[path.len() - 1]);
            arguments.our_types.extend(types);
        }
        arguments
    }
}

fn header<'a>(block: &Node<'a>) -> ImplHeader<'a> {
    impl_headers(block.own).into_iter().next().unwrap_or_default()
}

/// The body of each rule, if `item` defines a macro; otherwise the item itself.
fn macro_arms<'t, 'a>(item: &'t [Token<'a>]) -> Vec<&'t [Token<'a>]> {
    let Some(at) = item.outer().find(|&at| item[at].text == "macro_rules") else {
        return vec![item];
    };
    let rules = item.inside(at + 3);
    rules.outer().filter(|&at| rules.before(at, 1) == "=>").map(|at| rules.inside(at)).collect()
}

fn looks_like_type(name: &str) -> bool {
    PRIMITIVES.contains(&name) || name.starts_with(char::is_uppercase)
}

/// Whether there may be a slice, an array, a tuple, or a number that is part of a type.
fn has_unnamed_type(tokens: &[Token]) -> bool {
    let starts_one = |at: usize| {
        let is_number = tokens[at].text.starts_with(|c: char| c.is_ascii_digit());
        is_number || matches!(tokens[at].text, "[" | "(") && tokens.before(at, 1) != "$"
    };
    (0..tokens.len()).any(starts_one)
}

/// Whether an impl in a macro's `code` is for a type that the same code defines, as `struct $name`.
fn defines_its_own_type(code: &[Token], header: &ImplHeader) -> bool {
    let defined = defining_variables(code);
    header.variables.iter().any(|variable| defined.contains(variable))
}

/// Whether one of [`ACTIVE`] is within any attribute, as it is in `#[cfg_attr(unix, used)]`.
fn has_active_attribute(tokens: &[Token]) -> bool {
    let attributes = (0..tokens.len()).filter(|&at| tokens.reads(at, &["#", "["]));
    attributes.flat_map(|at| tokens.inside(at + 1)).any(|token| ACTIVE.contains(&token.text))
}
