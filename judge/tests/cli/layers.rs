//! The architecture that docs/architecture.md describes.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use syn::visit::{self, Visit};

use crate::fixture::shipped;

/// A module by its first two names, such as `["problem", "config"]`, or a layer's own `mod.rs`.
type Module = Vec<String>;

/// Collects every path in a file, outside its tests.
#[derive(Default)]
struct Paths(Vec<Vec<String>>);

impl Paths {
    fn add_use(&mut self, mut prefix: Vec<String>, tree: &syn::UseTree) {
        match tree {
            syn::UseTree::Path(path) => {
                prefix.push(path.ident.to_string());
                self.add_use(prefix, &path.tree);
            }
            syn::UseTree::Group(group) => {
                group.items.iter().for_each(|tree| self.add_use(prefix.clone(), tree));
            }
            syn::UseTree::Name(syn::UseName { ident })
            | syn::UseTree::Rename(syn::UseRename { ident, .. }) => {
                self.0.push([prefix, vec![ident.to_string()]].concat());
            }
            syn::UseTree::Glob(_) => self.0.push(prefix),
        }
    }
}

impl Visit<'_> for Paths {
    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        self.add_use(Vec::new(), &item.tree);
    }

    fn visit_path(&mut self, path: &syn::Path) {
        self.0.push(path.segments.iter().map(|segment| segment.ident.to_string()).collect());
        visit::visit_path(self, path);
    }

    fn visit_item_mod(&mut self, item: &syn::ItemMod) {
        if item.ident != "tests" {
            visit::visit_item_mod(self, item);
        }
    }

    fn visit_visibility(&mut self, _: &syn::Visibility) {}
}

/// The module that holds the item at this path from the crate's root.
fn module_of(path: &[String]) -> Module {
    let mut module: Module = path.iter().take(2).cloned().collect();
    if module.len() == 2 && ["unix", "windows", "os"].contains(&&*module[1]) {
        return vec![module.remove(0), "os".into()];
    }
    let place = shipped("judge/src").join(module.join("/"));
    if !place.is_dir() && !place.with_extension("rs").is_file() {
        module.truncate(1);
    }
    module
}

/// What each module imports.
fn imports() -> BTreeMap<Module, BTreeSet<Module>> {
    let root = shipped("judge/src");
    let mut imports = BTreeMap::<_, BTreeSet<_>>::new();
    for entry in walkdir::WalkDir::new(&root).min_depth(2) {
        let file = entry.unwrap().into_path();
        let names = file.strip_prefix(&root).unwrap().with_extension("");
        let own: Vec<String> = names.iter().map(|name| name.to_str().unwrap().into()).collect();
        let own: Vec<String> = own.into_iter().filter(|name| name != "mod").collect();
        if file.extension().is_some_and(|it| it == "rs") && !own.contains(&"templates".into()) {
            let used = paths_in(&file).into_iter().filter_map(|path| resolve(&own, &path));
            let others = used.map(|path| module_of(&path)).filter(|it| *it != module_of(&own));
            imports.entry(module_of(&own)).or_default().extend(others);
        }
    }
    imports
}

fn paths_in(file: &Path) -> Vec<Vec<String>> {
    let mut paths = Paths::default();
    paths.visit_file(&syn::parse_file(&fs::read_to_string(file).unwrap()).unwrap());
    paths.0
}

/// A path from the crate's root, or `None` for one that leads out of the crate.
fn resolve(own: &[String], path: &[String]) -> Option<Vec<String>> {
    let ups = path.iter().take_while(|name| *name == "super").count();
    match &*path[0] {
        "crate" => Some(path[1..].to_vec()),
        "super" => Some([&own[..own.len() - ups], &path[ups..]].concat()),
        // A layer's `mod.rs` names its modules bare.
        _ if own.len() == 1 && path.len() > 1 => Some([own, path].concat()),
        _ => None,
    }
}

#[test]
fn imports_point_down_the_layers_that_lib_rs_lists() {
    let root = fs::read_to_string(shipped("judge/src/lib.rs")).unwrap();
    let layers: Vec<_> =
        root.lines().filter_map(|line| line.strip_prefix("mod ")?.strip_suffix(';')).collect();
    assert_eq!(
        layers.join(" "),
        "cli report workflow diagnose import bundle evaluate problem spec build process util"
    );
    let depth = |module: &Module| layers.iter().position(|layer| *layer == module[0]).unwrap();
    for (module, used) in imports() {
        for other in used {
            assert!(depth(&other) >= depth(&module), "{module:?} imports {other:?}");
        }
    }
}

#[test]
fn no_modules_import_each_other_in_a_cycle() {
    let mut imports = imports();
    assert!(imports.len() > 50);
    // Peel off modules that import nothing which is left. Only a cycle resists.
    while let Some(leaf) =
        imports.iter().find(|(_, used)| !used.iter().any(|it| imports.contains_key(it)))
    {
        let leaf = leaf.0.clone();
        imports.remove(&leaf);
    }
    assert!(imports.is_empty(), "there is a cycle among {:?}", imports.keys());
}
