//! Resolves paths to items, through imports and globs. It may give several candidates.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::mentions::{Depth, definitions, mentions};
use super::outline::{Id, Node, NodeKind, ROOT};
use crate::bundle::syntax::{Token, Tokens};

/// The name under which imports are filed if they may bring in a trait that we cannot see.
pub const UNSEEN: &str = "?";

/// What each name means in each module.
#[derive(Default)]
pub struct Resolver<'a> {
    nodes: &'a [Node<'a>],
    /// What each module has under each name.
    items: HashMap<(Id, &'a str), Vec<Id>>,
    /// Every name in `items`, to spare local variables a search through every glob.
    known: HashSet<&'a str>,
    globs: HashMap<Id, Vec<Id>>,
    macros: HashMap<&'a str, Vec<Id>>,
    /// The items that each import leads to in the end.
    targets: HashMap<Id, Vec<Id>>,
    /// For each name of a method, the names of the traits that have it.
    traits: HashMap<&'a str, BTreeSet<&'a str>>,
}

/// The result of following a path.
#[derive(Default)]
pub struct Resolved {
    pub ends: Vec<Id>,
    /// The ends, and every module and import on the way to them.
    pub trail: Vec<Id>,
}

impl<'a> Resolver<'a> {
    pub fn new(nodes: &'a [Node<'a>]) -> Self {
        let mut names = Resolver { nodes, ..Resolver::default() };
        (1..nodes.len()).for_each(|id| names.declare(id));
        // What a macro call defines can be told only once its macro can be found, and the reverse.
        names.link_imports();
        (1..nodes.len()).for_each(|id| names.declare_contents(id));
        names.link_imports();
        (1..nodes.len()).for_each(|id| names.declare_unseen(id));
        names
    }

    /// Follows a path from the module `from`.
    pub fn resolve(&self, from: Id, path: &[&'a str]) -> Resolved {
        let mut found = Resolved { ends: vec![from], trail: Vec::new() };
        for &segment in path {
            let mut next = Vec::new();
            for &id in &found.ends {
                match (&self.nodes[id].kind, segment) {
                    (NodeKind::Module, "crate") => next.push(ROOT),
                    (NodeKind::Module, "super") => next.push(self.nodes[id].parent),
                    (NodeKind::Module, name) if name != "self" => {
                        let start = found.trail.len();
                        self.look_up(id, name, None, &mut HashSet::new(), &mut found.trail);
                        next.extend(found.trail[start..].iter().flat_map(|id| self.meanings(id)));
                    }
                    // The rest of `Type::method` is within the type.
                    _ => next.push(id),
                }
            }
            next.sort_unstable();
            next.dedup();
            found.ends = next;
        }
        found
    }

    /// The macros that `name` may mean by textual scope.
    pub fn macros_in_scope(&self, from: Id, name: &str) -> Vec<Id> {
        let mut found = self.macros_of_crate(from, name);
        found.retain(|&id| self.is_within(from, self.scope_of_macro(id)));
        found
    }

    /// The module in which a macro holds: its own, or one further out by `#[macro_use]`.
    fn scope_of_macro(&self, id: Id) -> Id {
        let mut module = self.nodes[id].parent;
        while module != ROOT && self.nodes[module].has_macro_use() {
            module = self.nodes[module].parent;
        }
        module
    }

    /// The same for a name that is called or imported: with none in scope, any of the same crate.
    pub fn called_macros(&self, from: Id, name: &str) -> Vec<Id> {
        let in_scope = self.macros_in_scope(from, name);
        if in_scope.is_empty() { self.macros_of_crate(from, name) } else { in_scope }
    }

    fn macros_of_crate(&self, from: Id, name: &str) -> Vec<Id> {
        let all = self.macros.get(name).into_iter().flatten().copied();
        all.filter(|&id| self.nodes[id].krate == self.nodes[from].krate).collect()
    }

    /// The types and traits of the bundle that `path` may mean, looking through aliases.
    pub fn types(&self, from: Id, path: &[&'a str]) -> Vec<Id> {
        let mut types = Vec::new();
        let mut candidates = self.resolve(from, path).ends;
        let mut aliases = HashSet::new();
        while let Some(id) = candidates.pop() {
            let Node { kind, parent, tokens, .. } = &self.nodes[id];
            match kind {
                NodeKind::Type | NodeKind::Trait | NodeKind::Opaque => types.push(id),
                NodeKind::Alias if aliases.insert(id) => {
                    for path in mentions(&tokens[tokens.until(0, &["="]).len()..]).paths {
                        candidates.extend(self.resolve(*parent, &path).ends);
                    }
                }
                _ => {}
            }
        }
        types
    }

    /// The names of the traits that have a method of this name.
    pub fn traits_with(&self, method: &str) -> impl Iterator<Item = &'a str> {
        self.traits.get(method).into_iter().flatten().copied()
    }

    /// The tokens of a node and of every macro that they call, directly or not.
    pub fn expansion(&self, id: Id) -> Vec<&'a [Token<'a>]> {
        let from = self.nodes[id].parent;
        let mut parts = vec![id];
        let mut next = 0;
        while let Some(&part) = parts.get(next) {
            let mentions = mentions(self.nodes[part].tokens);
            for path in &mentions.paths {
                let callees = if mentions.calls.contains(path) {
                    [self.resolve(from, path).ends, self.called_macros(from, path[0])].concat()
                } else {
                    self.macros_in_scope(from, path[0])
                };
                for callee in callees {
                    if matches!(self.nodes[callee].kind, NodeKind::Macro)
                        && !parts.contains(&callee)
                    {
                        parts.push(callee);
                    }
                }
            }
            next += 1;
        }
        parts.into_iter().map(|part| self.nodes[part].tokens).collect()
    }

    /// Adds to `trail` what `module` has under `name`, and the globs that it came through.
    /// An `importer` sees private items only from within the module.
    fn look_up(
        &self,
        module: Id,
        name: &'a str,
        importer: Option<Id>,
        seen: &mut HashSet<(Id, bool)>,
        trail: &mut Vec<Id>,
    ) -> bool {
        let sees_all = importer.is_none_or(|importer| self.is_within(importer, module));
        if !self.known.contains(name) || !seen.insert((module, sees_all)) {
            return false;
        }
        let is_visible = |id: &&Id| sees_all || self.nodes[**id].is_public;
        let start = trail.len();
        trail.extend(self.items.get(&(module, name)).into_iter().flatten().filter(is_visible));
        // A type hides what a glob brings, but a module `gcd` does not hide a function `gcd`.
        if trail[start..].iter().any(|&id| self.is_type(id)) {
            return true;
        }
        for glob in self.globs.get(&module).into_iter().flatten().filter(is_visible) {
            for &target in self.targets.get(glob).into_iter().flatten() {
                if self.look_up(target, name, Some(module), seen, trail) {
                    trail.push(*glob);
                }
            }
        }
        trail.len() > start
    }

    /// The items that a looked-up node stands for.
    fn meanings<'s>(&'s self, id: &'s Id) -> &'s [Id] {
        match &self.nodes[*id].kind {
            NodeKind::Import(import) if import.is_glob() => &[],
            NodeKind::Import(_) => self.targets.get(id).map_or(&[], Vec::as_slice),
            _ => std::slice::from_ref(id),
        }
    }

    fn is_type(&self, id: Id) -> bool {
        matches!(self.nodes[id].kind, NodeKind::Type | NodeKind::Alias | NodeKind::Trait)
    }

    fn is_within(&self, mut module: Id, ancestor: Id) -> bool {
        while module > ancestor {
            module = self.nodes[module].parent;
        }
        module == ancestor
    }

    fn file(&mut self, module: Id, name: &'a str, id: Id) {
        self.known.insert(name);
        self.items.entry((module, name)).or_default().push(id);
    }

    fn declare(&mut self, id: Id) {
        let node = &self.nodes[id];
        match (&node.kind, node.name) {
            (NodeKind::Member { .. }, _) => {}
            (NodeKind::Macro, Some(name)) => {
                self.macros.entry(name).or_default().push(id);
                if node.tokens.attribute("macro_export").is_some() {
                    self.file(ROOT, name, id);
                }
            }
            (NodeKind::Import(_), None) => self.globs.entry(node.parent).or_default().push(id),
            (_, Some(name)) => self.file(node.parent, name, id),
            (_, None) => {}
        }
    }

    /// Files the methods of a trait, and whatever an opaque item seems to define.
    fn declare_contents(&mut self, id: Id) {
        let node = &self.nodes[id];
        if !matches!(node.kind, NodeKind::Trait | NodeKind::Opaque) {
            return;
        }
        let parts = self.expansion(id);
        let mut names = definitions(&parts, node.arguments(), Depth::TopLevel);
        if parts.iter().any(|part| part.iter().any(|token| token.text == "trait")) {
            for member in definitions(&parts, node.arguments(), Depth::Nested) {
                self.traits.entry(member).or_default().extend(&names);
            }
        }
        if node.name.is_none() {
            // An argument that names a type of this module is no new name. It could hide a glob's.
            names.retain(|&name| {
                let own = self.items.get(&(node.parent, name)).into_iter().flatten();
                !own.flat_map(|id| self.meanings(id)).any(|&id| self.is_type(id))
            });
            names.into_iter().for_each(|name| self.file(node.parent, name, id));
        }
    }

    /// Files the imports that may bring a trait into scope without our knowing its methods or name.
    fn declare_unseen(&mut self, id: Id) {
        let NodeKind::Import(import) = &self.nodes[id].kind else { return };
        let targets = self.targets.get(&id).map_or(&[][..], Vec::as_slice);
        let is = |test: fn(&NodeKind) -> bool| targets.iter().any(|&id| test(&self.nodes[id].kind));
        let is_capitalised =
            import.target().last().is_some_and(|name| name.starts_with(char::is_uppercase));
        let is_renamed_trait = |&target: &Id| match self.nodes[target].kind {
            NodeKind::Trait => self.nodes[target].name != import.name(),
            NodeKind::Opaque => import.rename.is_some(),
            _ => false,
        };
        let is_unseen = match import.is_glob() {
            true => !is(|kind| matches!(kind, NodeKind::Module)),
            false if targets.is_empty() => is_capitalised,
            false => targets.iter().any(is_renamed_trait),
        };
        if is_unseen {
            self.file(self.nodes[id].parent, UNSEEN, id);
        }
    }

    /// Imports lead through other imports, so follow them all until nothing new is found.
    fn link_imports(&mut self) {
        let mut changed = true;
        while std::mem::take(&mut changed) {
            for (id, node) in self.nodes.iter().enumerate() {
                let NodeKind::Import(import) = &node.kind else { continue };
                let path = import.target();
                let mut ends = self.resolve(node.parent, &path).ends;
                if let [name] = path[..] {
                    ends.extend(if import.is_glob() {
                        self.macros_in_scope(node.parent, name)
                    } else {
                        self.called_macros(node.parent, name)
                    });
                }
                let known = self.targets.entry(id).or_default();
                ends.retain(|end| !known.contains(end));
                changed |= !ends.is_empty();
                known.extend(ends);
            }
        }
    }
}
