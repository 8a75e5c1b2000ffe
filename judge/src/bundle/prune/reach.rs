//! Decides which nodes live: those that the solution reaches by paths, and those whose rules hold.

use std::collections::{BTreeSet, HashSet};

use super::mentions::{Path, member_names, mentions};
use super::names::{Resolver, UNSEEN};
use super::outline::{Id, Node, NodeKind, ROOT};
use super::rules::{Rule, rules};

/// For each node, whether it lives. The `restored` ones do in any case.
pub fn live<'a>(nodes: &'a [Node<'a>], names: &Resolver<'a>, restored: &BTreeSet<Id>) -> Vec<bool> {
    let mut reach = Reach {
        nodes,
        names,
        restored_names: restored.iter().filter_map(|&id| importable_name(nodes, id)).collect(),
        live: vec![false; nodes.len()],
        members: HashSet::new(),
        unread: Vec::new(),
        queued: HashSet::new(),
        followed: vec![HashSet::new(); nodes.len()],
        opened: vec![HashSet::new(); nodes.len()],
    };
    let mut waiting = rules(nodes, names);
    let mut ready: Vec<Id> = restored.iter().copied().chain([ROOT]).collect();
    while !ready.is_empty() {
        ready.iter().for_each(|&id| reach.keep(id, nodes[id].parent));
        while let Some((id, from)) = reach.unread.pop() {
            reach.read(id, from);
        }
        ready = waiting.extract_if(.., |rule| reach.holds(rule)).map(|rule| rule.node).collect();
    }
    reach.live
}

/// The name that must be in scope for a node to be used: for a method, its trait's.
fn importable_name<'a>(nodes: &[Node<'a>], id: Id) -> Option<&'a str> {
    match nodes[id].kind {
        NodeKind::Member { owner } => nodes[owner].name,
        _ => nodes[id].name,
    }
}

struct Reach<'n, 'a> {
    nodes: &'a [Node<'a>],
    names: &'n Resolver<'a>,
    /// We cannot see who uses a restored node, so every live module keeps its imports of these.
    restored_names: BTreeSet<&'a str>,
    live: Vec<bool>,
    /// The names of the methods and other associated items that live code may use.
    members: HashSet<&'a str>,
    /// Live nodes, each with the module from which its names are resolved.
    unread: Vec<(Id, Id)>,
    queued: HashSet<(Id, Id)>,
    /// For each module, the paths that its live code names.
    followed: Vec<HashSet<Path<'a>>>,
    /// For each module, the globs within its live code.
    opened: Vec<HashSet<Path<'a>>>,
}

impl<'a> Reach<'_, 'a> {
    fn holds(&self, rule: &Rule) -> bool {
        rule.member.is_none_or(|name| self.members.contains(name))
            && rule.needs.iter().all(|any_of| any_of.iter().any(|&id| self.live[id]))
    }

    fn keep(&mut self, id: Id, user: Id) {
        let node = &self.nodes[id];
        // The names in a macro mean what they mean where it is called.
        let from = if matches!(node.kind, NodeKind::Macro) { user } else { node.parent };
        self.live[id] = true;
        if self.queued.insert((id, from)) {
            self.unread.push((id, from));
            match node.kind {
                NodeKind::Member { owner } => self.keep(owner, user),
                _ => self.keep(node.parent, user),
            }
        }
    }

    /// Keeps everything that a live node refers to.
    fn read(&mut self, id: Id, from: Id) {
        let node = &self.nodes[id];
        match &node.kind {
            NodeKind::Module => {
                for name in self.restored_names.clone() {
                    self.follow(id, vec![name]);
                }
            }
            NodeKind::Import(import) => self.follow_call(from, import.target()),
            _ => {
                let mut mentions = mentions(node.own);
                // A method call needs its trait in scope, without naming it.
                mentions.paths.insert(vec![UNSEEN]);
                for member in member_names(node.own) {
                    self.members.insert(member);
                    mentions.paths.extend(self.names.traits_with(member).map(|name| vec![name]));
                }
                mentions.globs.into_iter().for_each(|glob| self.open(from, glob));
                for path in mentions.paths {
                    if mentions.calls.contains(&path) {
                        self.follow_call(from, path);
                    } else {
                        self.follow(from, path);
                    }
                }
            }
        }
    }

    /// Follows a path that is called as a macro, or imported.
    fn follow_call(&mut self, from: Id, path: Path<'a>) {
        if let [name] = path[..] {
            for id in self.names.called_macros(from, name) {
                self.keep(id, from);
            }
        }
        self.follow(from, path);
    }

    /// Keeps what a path may mean in the module `from`.
    fn follow(&mut self, from: Id, path: Path<'a>) {
        if let [name] = path[..] {
            for id in self.names.macros_in_scope(from, name) {
                self.keep(id, from);
            }
        }
        if self.followed[from].insert(path.clone()) {
            self.keep_path(from, &[], &path);
            self.opened[from].clone().iter().for_each(|glob| self.keep_path(from, glob, &path));
        }
    }

    /// A glob within a function or a macro is taken to serve its whole module, as a macro's may.
    fn open(&mut self, from: Id, glob: Path<'a>) {
        if self.opened[from].insert(glob.clone()) {
            self.followed[from].clone().iter().for_each(|path| self.keep_path(from, &glob, path));
        }
    }

    fn keep_path(&mut self, from: Id, prefix: &[&'a str], path: &[&'a str]) {
        let found = self.names.resolve(from, &[prefix, path].concat());
        found.trail.into_iter().chain(found.ends).for_each(|id| self.keep(id, from));
    }
}
