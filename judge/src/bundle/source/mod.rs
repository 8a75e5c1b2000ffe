//! Joins a solution and its libraries into one text: the solution on top, then a module for each.

mod cfg;
mod inline;
mod macros;
mod paths;
mod roots;

use std::collections::{BTreeSet, HashMap};
use std::path::Path;

use anyhow::Result;

use super::crates::{Crate, Crates, Supply};
use super::syntax::{Edits, Source};

pub struct Joined {
    pub text: String,
    /// Whether `text` is just what the solution's file says.
    pub is_unchanged: bool,
    /// Whether it holds anything from another file.
    pub has_inlined: bool,
    /// The libraries that were inlined.
    pub libraries: Vec<usize>,
    /// The crates that are used but not inlined, some of which may be pruned away.
    pub external: BTreeSet<usize>,
}

pub fn join(solution: &Path, crates: &Crates) -> Result<Joined> {
    let (units, external) = gather(solution, crates)?;
    let mut text = units[0].rewrite(&units, crates)?;
    for unit in &units[1..] {
        let body = unit.rewrite(&units, crates)?;
        let macros = macros::reexports(&unit.module, &unit.exports);
        text = format!(
            "{}\n\n#[allow(warnings)]\npub mod {} {{\n{}{macros}\n}}\n",
            text.trim_end(),
            unit.module,
            body.trim()
        );
    }
    let original = inline::read(solution)?;
    let alone = cfg::settle(&original, &crates[Crates::SOLUTION].features)?;
    Ok(Joined {
        is_unchanged: text == original,
        has_inlined: alone.is_some_and(|alone| alone != text),
        libraries: units[1..].iter().map(|unit| unit.id).collect(),
        external,
        text,
    })
}

/// The names in `text` that may be those of crates.
pub fn crate_names(text: &str) -> Result<BTreeSet<&str>> {
    Ok(roots::roots(&Source::lex(text)?.tokens).iter().map(|root| root.name).collect())
}

/// One crate's share of the bundle.
struct Unit {
    id: usize,
    /// Empty for the solution.
    module: String,
    text: String,
    exports: Vec<macros::Export>,
}

/// Reads the solution and every library that it names, directly or not.
fn gather(solution: &Path, crates: &Crates) -> Result<(Vec<Unit>, BTreeSet<usize>)> {
    let text = inline::inline(solution, &crates[Crates::SOLUTION])?;
    let mut taken = names_at_root(&text)?;
    let mut units =
        vec![Unit { id: Crates::SOLUTION, module: String::new(), text, exports: Vec::new() }];
    let mut external = BTreeSet::new();
    let mut next = 0;
    while let Some(unit) = units.get(next) {
        let dependencies = &crates[unit.id].dependencies;
        let used: Vec<_> =
            crate_names(&unit.text)?.iter().filter_map(|name| dependencies.get(*name)).collect();
        for &id in used {
            if !matches!(crates[id].supply, Supply::Inline) {
                external.insert(id);
            } else if units.iter().all(|unit| unit.id != id) {
                units.push(Unit::library(id, &crates[id], &mut taken)?);
            }
        }
        next += 1;
    }
    Ok((units, external))
}

/// The names that a library's module must not take.
fn names_at_root(solution: &str) -> Result<BTreeSet<String>> {
    let tokens = Source::lex(solution)?.tokens;
    let imported = roots::imported(&tokens).filter_map(|import| import.name());
    Ok(imported.chain(roots::declared(&tokens)).map(str::to_owned).collect())
}

impl Unit {
    fn library(id: usize, krate: &Crate, taken: &mut BTreeSet<String>) -> Result<Self> {
        let mut module = krate.name.clone();
        while !taken.insert(module.clone()) {
            module.push('_');
        }
        let text = inline::inline(&krate.root, krate)?;
        let exports = macros::exports(&text, &Source::lex(&text)?.tokens);
        Ok(Unit { id, module, text, exports })
    }

    /// The text with every path and macro call mended for its place in the bundle.
    fn rewrite(&self, units: &[Unit], crates: &Crates) -> Result<String> {
        let source = Source::lex(&self.text)?;
        let mut edits = Edits::default();
        paths::redirect(&source, self.crate_paths(units, crates), &self.module, &mut edits);
        if self.id != Crates::SOLUTION {
            let bodies: Vec<_> = self.exports.iter().map(|export| export.body.clone()).collect();
            paths::move_into(&self.module, &source, &bodies, &mut edits);
        }
        let prelude = paths::extern_crates(&source.tokens)
            .into_iter()
            .filter(|declaration| declaration.macro_use.is_some())
            .filter_map(|declaration| crates[self.id].dependencies.get(declaration.name))
            .flat_map(|&id| units.iter().filter(move |unit| unit.id == id))
            .flat_map(Unit::global_macros)
            .collect();
        macros::Renamer { own: self.global_macros().collect(), prelude, edits: &mut edits }
            .rename(&source.tokens);
        Ok(edits.apply(&self.text))
    }

    /// Where to find each crate that is no longer found under the name that this one uses.
    fn crate_paths(&self, units: &[Unit], crates: &Crates) -> HashMap<String, String> {
        let mut paths = HashMap::new();
        for (name, &id) in &crates[self.id].dependencies {
            if let Some(unit) = units.iter().find(|unit| unit.id == id) {
                paths.insert(name.clone(), format!("crate::{}", unit.module));
            } else if *name != crates[id].name {
                paths.insert(name.clone(), format!("::{}", crates[id].name));
            }
        }
        if self.id != Crates::SOLUTION {
            // Only a crate's root can bring in `alloc`, and `std` has all of it.
            paths.entry("alloc".to_owned()).or_insert("::std".to_owned());
        }
        paths
    }

    fn global_macros(&self) -> impl Iterator<Item = (&str, String)> {
        self.exports
            .iter()
            .map(|export| (&*export.name, macros::global_name(&self.module, &export.name)))
    }
}
