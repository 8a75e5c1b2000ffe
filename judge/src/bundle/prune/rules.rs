//! When a node is likely to be needed although no path names it: impls, their members, and macro
//! calls.

use std::collections::HashSet;

use super::mentions::{Depth, ImplHeader, defining_variables, definitions, impl_headers, mentions};
use super::names::Resolver;
use super::outline::{Id, Node, NodeKind, ROOT};
use crate::bundle::syntax::{Token, Tokens};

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

impl<'a> Finder<'_, 'a> {
    fn rules(&self, id: Id) -> Vec<Rule<'a>> {
        let node = &self.nodes[id];
        match node.kind {
            NodeKind::Module => Vec::new(),
            _ if node.parent == ROOT => vec![Rule::new(id, Vec::new())],
            NodeKind::TraitImpl => vec![Rule::new(id, self.impl_needs(node, &header(node)))],
            NodeKind::Member { owner } => vec![self.member_rule(id, owner)],
            NodeKind::Opaque => self.macro_call_rules(id),
            _ => Vec::new(),
        }
    }

    /// A member goes if no live code uses its name, on any type.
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

    /// Whether the trait of an impl is one of the bundle's, with a member `name`.
    fn declares(&self, block: &Node<'a>, name: &'a str) -> bool {
        let header = header(block);
        let Some(path) = header.paths.first() else { return false };
        self.names.types(block.parent, path).iter().any(|&id| self.members.contains(&(id, name)))
    }

    /// A macro call lives if one of the impls that it expands to would.
    fn macro_call_rules(&self, id: Id) -> Vec<Rule<'a>> {
        let call = &self.nodes[id];
        let parts = self.names.expansion(id);
        let given = mentions(call.arguments()).paths;
        let given_types =
            AnyOf::from_iter(given.iter().flat_map(|path| self.names.types(call.parent, path)));
        let mut members = definitions(&parts, call.arguments(), Depth::Nested);
        members.extend(call.arguments().iter().filter_map(Token::word));
        let mut rules = Vec::new();
        for code in parts.iter().flat_map(|part| macro_arms(part)) {
            for header in impl_headers(code) {
                let mut needs = self.impl_needs(call, &header);
                if !header.variables.is_empty() {
                    // Such an impl serves only those who name the call, or its header is among the
                    // arguments, as in `forward!(impl Add for Big)`.
                    if defines_its_own_type(code, &header)
                        || !impl_headers(call.arguments()).is_empty()
                    {
                        continue;
                    }
                    // An impl has a type or trait of ours; if its header has none, an argument is one.
                    if needs.len() == 1 && !given_types.is_empty() {
                        needs.push(given_types.clone());
                    }
                }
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

    /// What must be live for an impl to matter: its crate, and then the types in its header.
    fn impl_needs(&self, block: &Node, header: &ImplHeader<'a>) -> Vec<AnyOf> {
        let types = header.paths.iter().map(|path| self.names.types(block.parent, path));
        // A type's arguments are not waited for, as `Bag::with_coin()` may infer `Bag<Coin>`.
        let count = if header.is_inherent { 1 } else { usize::MAX };
        let ours = types.filter(|types| !types.is_empty()).take(count);
        [vec![block.krate]].into_iter().chain(ours).collect()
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

/// Whether an impl in a macro's `code` is for a type that the same code defines, as `struct $name`.
fn defines_its_own_type(code: &[Token], header: &ImplHeader) -> bool {
    let defined = defining_variables(code);
    header.variables.iter().any(|variable| defined.contains(variable))
}
