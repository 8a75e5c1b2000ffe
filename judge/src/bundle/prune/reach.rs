//! Decides which items live: those that the solution reaches, and the impls of those.

use std::collections::{BTreeSet, HashSet};

use super::Pruning;
use super::mentions::{PRIMITIVES, Path, definitions, impl_headers, mentions};
use super::names::{Names, UNSEEN};
use super::outline::{Id, Kind, Node, ROOT};
use crate::bundle::syntax::{Token, Tokens};

/// Items with these attributes act without being named.
const ACTIVE: [&str; 6] =
    ["global_allocator", "no_mangle", "export_name", "link_section", "used", "unsafe"];

/// Holds when each of its lists has a live item.
type Condition = Vec<Vec<Id>>;

/// For each node, whether it lives.
pub fn live(nodes: &[Node], pruning: Pruning) -> Vec<bool> {
    let names = Names::new(nodes);
    let mut reach = Reach {
        nodes,
        names: &names,
        live: vec![false; nodes.len()],
        unread: Vec::new(),
        queued: HashSet::new(),
        followed: vec![HashSet::new(); nodes.len()],
        opened: vec![HashSet::new(); nodes.len()],
    };
    let mut waiting: Vec<_> = (1..nodes.len())
        .flat_map(|id| reach.conditions(id, pruning).into_iter().map(move |c| (id, c)))
        .collect();
    reach.keep(ROOT, ROOT);
    loop {
        let holds = |condition: &Condition| {
            condition.iter().all(|any| any.iter().any(|&id| reach.live[id]))
        };
        let ready: Vec<_> = waiting.extract_if(.., |(_, condition)| holds(condition)).collect();
        if ready.is_empty() {
            return reach.live;
        }
        ready.iter().for_each(|&(id, _)| reach.keep(id, nodes[id].parent));
        while let Some((id, from)) = reach.unread.pop() {
            reach.read(id, from);
        }
    }
}

struct Reach<'a> {
    nodes: &'a [Node<'a>],
    names: &'a Names<'a>,
    live: Vec<bool>,
    /// Live nodes, each with the module from which its names are resolved.
    unread: Vec<(Id, Id)>,
    queued: HashSet<(Id, Id)>,
    /// For each module, the paths that its live code names.
    followed: Vec<HashSet<Path<'a>>>,
    /// For each module, the globs within its live code.
    opened: Vec<HashSet<Path<'a>>>,
}

impl<'a> Reach<'a> {
    fn keep(&mut self, id: Id, user: Id) {
        let node = &self.nodes[id];
        // The names in a macro mean what they mean where it is called.
        let from = if matches!(node.kind, Kind::Macro) { user } else { node.parent };
        self.live[id] = true;
        if self.queued.insert((id, from)) {
            self.unread.push((id, from));
            self.keep(node.parent, user);
        }
    }

    /// Keeps everything that a live node refers to.
    fn read(&mut self, id: Id, from: Id) {
        let node = &self.nodes[id];
        match &node.kind {
            Kind::Module => {}
            Kind::Import(import) => self.follow(from, import.target(), true),
            _ => {
                let mut mentions = mentions(node.tokens);
                // A method call needs its trait in scope, without naming it.
                let words: BTreeSet<_> = node.tokens.iter().filter_map(Token::word).collect();
                let traits = words.into_iter().flat_map(|word| self.names.traits_with(word));
                mentions.paths.extend(traits.chain([UNSEEN]).map(|name| vec![name]));
                mentions.globs.into_iter().for_each(|glob| self.open(from, glob));
                for path in mentions.paths {
                    let is_call = mentions.calls.contains(&path);
                    self.follow(from, path, is_call);
                }
            }
        }
    }

    fn follow(&mut self, from: Id, path: Path<'a>, may_be_macro: bool) {
        if let [name] = path[..] {
            for id in self.names.macros(from, name, may_be_macro) {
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

    /// The conditions, any of which keeps a node even though nothing names it.
    fn conditions(&self, id: Id, pruning: Pruning) -> Vec<Condition> {
        let node = &self.nodes[id];
        let with_module = vec![vec![node.parent]];
        let mut conditions = match node.kind {
            Kind::Module => return Vec::new(),
            _ if node.parent == ROOT
                || ACTIVE.iter().any(|name| node.tokens.attribute(name).is_some()) =>
            {
                vec![Vec::new()]
            }
            Kind::Impl => impl_headers(node.tokens)
                .iter()
                .take(1)
                .map(|header| self.all_of(node.parent, header))
                .collect(),
            Kind::Opaque => self.opaque_conditions(id),
            _ => Vec::new(),
        };
        // Keeping every re-export would keep every module.
        if pruning == Pruning::Modules && !(node.is_public && matches!(node.kind, Kind::Import(_)))
        {
            conditions.push(with_module);
        }
        conditions
    }

    /// `impl_ops!(A, B)` lives if one of its impls would, for one of its arguments.
    fn opaque_conditions(&self, id: Id) -> Vec<Condition> {
        let node = &self.nodes[id];
        let parts = self.names.expansion(id);
        let headers: Vec<_> = parts.iter().flat_map(|part| impl_headers(part)).collect();
        if headers.is_empty() && definitions(&parts, node.arguments(), false).is_empty() {
            return vec![vec![vec![node.parent]]];
        }
        let arguments = mentions(node.arguments()).paths;
        let types: Vec<_> =
            arguments.iter().flat_map(|path| self.types(node.parent, path, 0)).collect();
        let serves_std =
            types.is_empty() || arguments.iter().any(|path| PRIMITIVES.contains(&path[0]));
        let condition = |header: &Vec<Path<'a>>| {
            let mut condition = self.all_of(node.parent, header);
            // An impl needs a type or trait of ours; if its header has none, an argument is one.
            if !types.is_empty() && (!serves_std || condition.is_empty()) {
                condition.push(types.clone());
            }
            condition
        };
        headers.iter().map(condition).collect()
    }

    fn all_of(&self, from: Id, paths: &[Path<'a>]) -> Condition {
        paths
            .iter()
            .map(|path| self.types(from, path, 0))
            .filter(|types| !types.is_empty())
            .collect()
    }

    /// The types and traits of the bundle that `path` may mean, looking through aliases.
    fn types(&self, from: Id, path: &[&'a str], depth: usize) -> Vec<Id> {
        let meanings = |id: Id| match &self.nodes[id] {
            Node { kind: Kind::Type | Kind::Trait | Kind::Opaque, .. } => vec![id],
            Node { kind: Kind::Alias, parent, tokens, .. } if depth < 4 => {
                let aliased = mentions(&tokens[tokens.until(0, &["="]).len()..]).paths;
                aliased.iter().flat_map(|path| self.types(*parent, path, depth + 1)).collect()
            }
            _ => Vec::new(),
        };
        self.names.resolve(from, path).ends.into_iter().flat_map(meanings).collect()
    }
}
