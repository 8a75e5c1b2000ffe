//! Joins a solution and its libraries into one text, with a module for each library.

pub mod cfg;
mod comments;
mod edition_2015;
mod fastout;
mod features;
mod file;
mod inline;
mod macros;
mod markers;
mod order;
mod passed_crates;
mod paths;
mod proc_macros;
mod roots;

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::ops::Range;
use std::path::Path;

use anyhow::Result;

use super::crates::{BuildScript, Crate, Crates};
use super::syntax::{Source, Token, Tokens};
use super::text::{Edits, Location, Text};
pub use features::UNSETTLED;
pub use file::SourceError;

/// A solution with all of its libraries, before any pruning. Crates are known by their index.
#[derive(Default)]
pub struct Joined {
    pub text: Text,
    /// The solution's file, if `text` is just what that says.
    pub verbatim: Option<Text>,
    /// Whether it holds anything from another file.
    pub has_inlined: bool,
    /// Whether the libraries are above the solution, and not below it.
    pub has_libraries_first: bool,
    /// The inlined libraries, by the name of their module.
    pub libraries: BTreeMap<String, usize>,
    /// The crates that the solution and the user's own libraries name, and where first.
    pub named_by_user: BTreeMap<usize, Location>,
    /// The crates that are named and left to the judge.
    pub provided: BTreeSet<usize>,
    /// The names of the procedural macros of each crate that has stubs in their place.
    pub proc_macros: BTreeMap<usize, Vec<String>>,
    /// The published crates that are named but could not be inlined, and why.
    pub unreadable: BTreeMap<usize, String>,
    /// The native libraries that build scripts link.
    pub native: BTreeMap<usize, Vec<String>>,
}

/// Where an inlined library is in a text.
pub struct LibraryModule {
    pub krate: usize,
    /// From its first attribute to its closing brace.
    pub whole: Range<usize>,
    pub body: Range<usize>,
}

impl Joined {
    /// The libraries that are left among the tokens of a pruned text, in order.
    pub fn modules_in(&self, tokens: &[Token]) -> Vec<LibraryModule> {
        let mut modules = Vec::new();
        for (head, at) in tokens.with_heads().filter(|&(_, at)| tokens.follows_mod(at)) {
            if let Some(&krate) = self.libraries.get(tokens.before(at, 1)) {
                let whole = tokens[at - head.len()..tokens.after(at)].bytes();
                modules.push(LibraryModule { krate, whole, body: tokens.inside(at).bytes() });
            }
        }
        modules
    }
}

/// Runs the build script of a crate that has one.
pub type RunScript<'a> = &'a dyn Fn(&Crate) -> Result<BuildScript>;

/// Reads the solution and the libraries that it names, and mends their paths for one file of
/// this edition.
pub fn join(
    solution: &Path,
    crates: &Crates,
    edition: &str,
    run_script: RunScript,
) -> Result<Joined> {
    let mut gatherer = Gatherer { crates, edition, run_script, joined: Joined::default() };
    let units = gatherer.gather(solution)?;
    let mut joined = gatherer.joined;
    let mut text = units[0].rewrite(&units, crates)?;
    let mut libraries = Text::default();
    for unit in &units[1..] {
        let opening = format!("#[allow(warnings)]\npub mod {} {{\n", unit.module);
        let closing = macros::reexports(&unit.module, &unit.exports) + "\n}\n";
        libraries.push_str("\n");
        libraries.push(&unit.rewrite(&units, crates)?.between(&opening, &closing));
        joined.libraries.insert(unit.module.clone(), unit.id);
    }
    if !libraries.is_empty() {
        joined.has_libraries_first = order::may_reach_into(&text, &libraries)?;
        if joined.has_libraries_first {
            text = order::libraries_first(&text, &libraries)?;
        } else {
            text = text.between("", "\n");
            text.push(&libraries);
        }
    }
    // Edition 2024 objects to a borrowed `static mut` only through a lint.
    let has_static_mut =
        |unit: &Unit| *crates[unit.id].edition < *edition && unit.text.contains("static mut");
    if edition >= "2024" && units.iter().any(has_static_mut) {
        text = text.between("#![allow(static_mut_refs)]\n", "\n");
    }
    if *text == *file::read(solution)? {
        joined.verbatim =
            Some(Text::of_file(solution, String::from_utf8(file::read_bytes(solution)?)?));
    }
    joined.has_inlined = !joined.libraries.is_empty() || text.has_several_files();
    joined.text = text;
    Ok(joined)
}

/// The names among `tokens` that may be those of crates.
pub fn crate_names<'a>(tokens: &[Token<'a>]) -> BTreeSet<&'a str> {
    roots::roots(tokens).iter().map(|root| root.name).collect()
}

/// One crate's share of the bundle.
struct Unit {
    id: usize,
    /// Empty for the solution.
    module: String,
    text: Text,
    exports: Vec<macros::Export>,
    /// The dependencies that it names, each with a byte at which it does.
    uses: Vec<(usize, usize)>,
}

struct Gatherer<'a> {
    crates: &'a Crates,
    edition: &'a str,
    run_script: RunScript<'a>,
    joined: Joined,
}

impl Gatherer<'_> {
    /// Reads the solution and every library that it names, directly or not.
    fn gather(&mut self, solution: &Path) -> Result<Vec<Unit>> {
        let script = self.script(Crates::SOLUTION)?;
        let text = self.read(Crates::SOLUTION, solution, &script)?;
        let mut taken = names_at_root(&text)?;
        let mut units = vec![Unit::new(Crates::SOLUTION, String::new(), text, self.crates)?];
        let mut seen = BTreeSet::new();
        let mut next = 0;
        while let Some(unit) = units.get(next) {
            for &(id, byte) in unit.uses.iter().filter(|_| !self.crates[unit.id].is_published()) {
                if let Some(location) = unit.text.location(byte) {
                    self.joined.named_by_user.entry(id).or_insert(location);
                }
            }
            let used: BTreeSet<usize> = unit.uses.iter().map(|&(id, _)| id).collect();
            for id in used.into_iter().filter(|&id| seen.insert(id)) {
                let Some(text) = self.library(id)? else { continue };
                let mut module = self.crates[id].name.clone();
                while !taken.insert(module.clone()) {
                    module.push('_');
                }
                units.push(Unit::new(id, module, text, self.crates)?);
            }
            next += 1;
        }
        Ok(units)
    }

    /// The text that stands for a library in the bundle, if any does.
    fn library(&mut self, id: usize) -> Result<Option<Text>> {
        let krate = &self.crates[id];
        if krate.is_provided {
            self.joined.provided.insert(id);
            return Ok(None);
        }
        if krate.is_proc_macro {
            let names = self.joined.proc_macros.entry(id).or_insert(proc_macros::names(krate)?);
            return Ok(Some(proc_macros::stubs(names)));
        }
        let script = self.script(id)?;
        match self.read(id, &krate.root, &script) {
            // That is not the user's mistake, and pruning may yet remove every use of the crate.
            Err(error) if krate.is_published() => {
                self.joined.unreadable.insert(id, error.root_cause().to_string());
                Ok(None)
            }
            text => text.map(Some),
        }
    }

    fn script(&mut self, id: usize) -> Result<BuildScript> {
        if !self.crates[id].has_build_script {
            return Ok(BuildScript::default());
        }
        let script = (self.run_script)(&self.crates[id])?;
        if !script.linked.is_empty() {
            self.joined.native.insert(id, script.linked.clone());
        }
        Ok(script)
    }

    /// A crate as one text, rid of what would not work in a bundle.
    fn read(&self, id: usize, root: &Path, script: &BuildScript) -> Result<Text> {
        let krate = &self.crates[id];
        let dependencies = |is_wanted: &dyn Fn(usize) -> bool| {
            let wanted = krate.dependencies.iter().filter(|(_, id)| is_wanted(**id));
            Vec::from_iter(wanted.map(|(name, _)| name.as_str()))
        };
        let mut text = inline::inline(root, krate, &self.crates[Crates::SOLUTION], script)?;
        if *krate.edition < *"2024" && self.edition >= "2024" {
            text = escape_gen(&text)?;
        }
        if krate.edition == "2015" {
            text = edition_2015::upgrade_paths(&text)?;
        }
        let providers = dependencies(&|id| self.crates.lacks_fastout(id));
        if !providers.is_empty() {
            text = fastout::expand(&text, &providers)?;
        }
        let providers = dependencies(&|id| markers::CRATES.contains(&&*self.crates[id].name));
        if !providers.is_empty() {
            text = markers::remove(&text, &providers)?;
        }
        let inlined = dependencies(&|id| !self.crates[id].is_provided);
        if !inlined.is_empty() {
            let all = [dependencies(&|_| true), vec!["std", "core"]].concat();
            text = passed_crates::redirect(&text, &all, &inlined)?;
        }
        Ok(text)
    }
}

/// `gen` was a plain name before edition 2024.
fn escape_gen(text: &Text) -> Result<Text> {
    let mut edits = Edits::default();
    for token in Source::lex(text)?.tokens.iter().filter(|token| token.text == "gen") {
        edits.replace(token.start..token.start, "r#");
    }
    Ok(edits.apply(text))
}

/// The names that a library's module must not take.
fn names_at_root(solution: &str) -> Result<BTreeSet<String>> {
    let tokens = Source::lex(solution)?.tokens;
    let imported = roots::imported(&tokens).filter_map(|import| import.name());
    Ok(imported.chain(roots::declared(&tokens)).map(str::to_owned).collect())
}

impl Unit {
    fn new(id: usize, module: String, text: Text, crates: &Crates) -> Result<Self> {
        let tokens = Source::lex(&text)?.tokens;
        let exports = if module.is_empty() { Vec::new() } else { macros::exports(&text, &tokens) };
        let used =
            |root: roots::Root| Some((*crates[id].dependencies.get(root.name)?, root.bytes.start));
        let uses = roots::roots(&tokens).into_iter().filter_map(used).collect();
        Ok(Unit { id, module, text, exports, uses })
    }

    /// The text with every path and macro call mended for its place in the bundle.
    fn rewrite(&self, units: &[Unit], crates: &Crates) -> Result<Text> {
        let source = Source::lex(&self.text)?;
        let mut edits = Edits::default();
        let mut crate_paths = self.crate_paths(units, crates);
        // A library's macro may declare the library itself, where it is called.
        let own = &crates[self.id].name;
        if self.id != Crates::SOLUTION
            && paths::extern_crates(&source.tokens).iter().any(|it| it.name == own)
        {
            crate_paths.entry(own.clone()).or_insert(format!("crate::{}", self.module));
        }
        paths::redirect(&source, crate_paths, &self.module, &mut edits);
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
