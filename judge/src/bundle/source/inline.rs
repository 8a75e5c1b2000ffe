//! Turns a crate's files into one text, following `mod name;` and the `include!` macros.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use judge_core::util::text::show;
use proc_macro2::Literal;

use super::cfg::{self, Conditions};
use super::comments::Stripper;
use super::file::{self, SourceError, lex};
use super::{edition_2015, features};
use crate::bundle::crates::{BuildScript, Crate};
use crate::bundle::syntax::{Token, Tokens};
use crate::bundle::text::{Edits, Text};

/// The text of a crate whose root is `file`, with its conditions settled.
pub fn inline(file: &Path, krate: &Crate, solution: &Crate, script: &BuildScript) -> Result<Text> {
    let features = krate.features.iter().map(|feature| format!("feature={feature:?}"));
    let cfgs = features.chain(script.cfgs.iter().cloned()).collect();
    let mut inliner =
        Inliner { krate, solution, script, cfgs, stripper: Stripper::default(), open: Vec::new() };
    Ok(inliner.module(file, folder_of(file))?.unwrap_or_default())
}

struct Inliner<'a> {
    krate: &'a Crate,
    solution: &'a Crate,
    script: &'a BuildScript,
    /// What cargo would pass as `--cfg`.
    cfgs: Vec<String>,
    stripper: Stripper,
    /// The files being inlined, outermost first.
    open: Vec<PathBuf>,
}

/// Where in the files a run of tokens is.
#[derive(Clone)]
struct Whereabouts<'a> {
    file: &'a Path,
    /// Where `mod name;` looks.
    modules: PathBuf,
    /// What `#[path]` is relative to.
    paths: PathBuf,
    /// Within a macro or a platform's `cfg`, the compiler may never ask for a file.
    optional: bool,
}

impl Inliner<'_> {
    /// A module's text, or nothing if it switches itself off.
    fn module(&mut self, file: &Path, modules: PathBuf) -> Result<Option<Text>> {
        let mut text = file::read(file)?;
        if self.krate.is_published() {
            text = self.stripper.strip(&text)?;
        }
        if self.krate.edition == "2015" {
            text = edition_2015::upgrade_syntax(&text)?;
        }
        text = features::settle_in_macros(&text, &self.krate.features, &self.solution.features)?;
        let names = &["test", "doc", "doctest", "feature"];
        let settled = cfg::settle(&text, Conditions { names, set: &self.cfgs })?;
        settled.map(|text| self.expand(file, &text, modules)).transpose()
    }

    fn expand(&mut self, file: &Path, text: &Text, modules: PathBuf) -> Result<Text> {
        let identity =
            file.canonicalize().with_context(|| format!("cannot read {}", show(file)))?;
        if self.open.contains(&identity) {
            bail!(SourceError(format!(
                "{} includes itself; check its `mod` and `#[path]` lines",
                show(file)
            )));
        }
        self.open.push(identity);
        let source = lex(text)?;
        let place = Whereabouts { file, modules, paths: folder_of(file), optional: false };
        let mut edits = Edits::default();
        self.walk(&source.tokens, &place, &mut edits)?;
        self.open.pop();
        Ok(edits.apply(text))
    }

    fn walk(&mut self, tokens: &[Token], place: &Whereabouts, edits: &mut Edits) -> Result<()> {
        for (head, at) in tokens.with_heads() {
            match tokens[at].text {
                ";" if tokens.follows_mod(at) => {
                    self.declared(&tokens[at - head.len()..=at], place, edits)?
                }
                _ if tokens.called_macro(at).is_some_and(is_include) => {
                    self.included(tokens, head, at, place, edits)?;
                }
                "(" if tokens.called_macro(at).is_some_and(is_env) => {
                    self.substitute_variable(tokens, at, edits);
                }
                // Documentation kept in a file is of no use to a judge.
                "[" if tokens.reads(at + 1, &["doc", "=", "include_str"]) => {
                    edits.replace(tokens.inside(at).bytes(), "doc = \"\"");
                }
                "(" | "[" | "{" => {
                    self.walk(tokens.inside(at), &place.within(head, tokens[at].text), edits)?
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// Gives a body to `item`, which ends in `mod name;`.
    fn declared(&mut self, item: &[Token], place: &Whereabouts, edits: &mut Edits) -> Result<()> {
        let Some(name) = item.word(item.len() - 2) else { return Ok(()) };
        let (flat, nested) =
            (place.modules.join(format!("{name}.rs")), place.modules.join(name).join("mod.rs"));
        let (file, modules) = match path_attribute(item) {
            Some((path, attribute)) => {
                edits.remove(attribute.bytes());
                (place.paths.join(&path), folder_of(&place.paths.join(path)))
            }
            None if nested.exists() && flat.exists() => {
                bail!(SourceError(format!(
                    "both {} and {} exist; remove one",
                    show(&flat),
                    show(&nested)
                )))
            }
            None => (if nested.exists() { nested } else { flat }, place.modules.join(name)),
        };
        if item.windows(3).any(|three| three.reads(0, &[",", "path", "="])) {
            bail!(
                "{}: the file of `mod {name}` depends on the platform; declare it once for each, \
                 with `#[cfg]` and `#[path]`",
                show(place.file)
            );
        }
        let semicolon = item[item.len() - 1].range();
        if !file.exists() && (place.optional || has_cfg(item)) {
            edits.replace(
                semicolon,
                format!(" {{ compile_error!(\"no file for module `{name}`\"); }}"),
            );
            return Ok(());
        }
        match self
            .module(&file, modules)
            .with_context(|| format!("in `mod {name}` of {}", show(place.file)))?
        {
            Some(body) => edits.replace(semicolon, body.between(" {\n", "\n}")),
            None => edits.replace(semicolon, " {}"),
        }
        Ok(())
    }

    /// Replaces the `include!`, `include_str!` or `include_bytes!` whose bracket is at `at`.
    /// One that cannot be followed stays, and the check of the bundle refuses it if it matters.
    fn included(
        &mut self,
        tokens: &[Token],
        head: &[Token],
        at: usize,
        place: &Whereabouts,
        edits: &mut Edits,
    ) -> Result<()> {
        let Some(path) = self.constant(tokens.inside(at).until(0, &[","])) else { return Ok(()) };
        let file = folder_of(place.file).join(path);
        if place.optional && !file.exists() {
            return Ok(());
        }
        let start = call_start(tokens, at);
        let mut end = tokens.after(at);
        let text = match tokens.called_macro(at).unwrap_or_default() {
            "include_bytes" => Literal::byte_string(&file::read_bytes(&file)?).to_string().into(),
            "include_str" => match String::from_utf8(file::read_bytes(&file)?) {
                Ok(text) => Literal::string(&text).to_string().into(),
                Err(_) => {
                    bail!(SourceError(format!(
                        "{} is not UTF-8; use `include_bytes!`",
                        show(&file)
                    )))
                }
            },
            _ if syn::parse_file(&file::read(&file)?).is_ok()
                && starts_item(tokens.before(start, 1)) =>
            {
                end += usize::from(tokens.text(end) == ";");
                self.module(&file, folder_of(&file))?.unwrap_or_default().between("", "\n")
            }
            _ => self.expand(&file, &file::read(&file)?, folder_of(&file))?.between("(", "\n)"),
        };
        // A condition on `include!` governs all of its items, which pasted text cannot say.
        if has_cfg(head)
            && tokens.before(start, 1) == "]"
            && tokens.called_macro(at) == Some("include")
        {
            bail!(
                "{}: an `include!` under a platform's `cfg` cannot be bundled; \
                 move it into a `mod`",
                show(place.file)
            );
        }
        edits.replace(tokens[start..end].bytes(), text);
        Ok(())
    }

    /// Replaces the `env!` or `option_env!` whose bracket is at `at`, if the build script sets
    /// its variable.
    fn substitute_variable(&self, tokens: &[Token], at: usize, edits: &mut Edits) {
        let name = string(tokens.text(at + 1));
        let Some(value) = name.and_then(|name| self.script.env.get(&name)) else { return };
        let value = match tokens.called_macro(at).unwrap_or_default() {
            "env" => Literal::string(value).to_string(),
            _ => format!("Some({})", Literal::string(value)),
        };
        edits.replace(tokens[call_start(tokens, at)..tokens.after(at)].bytes(), value);
    }

    /// The value of a string literal, or of a `concat!` of them and of cargo's variables.
    fn constant(&self, tokens: &[Token]) -> Option<String> {
        let arguments = tokens.inside(2);
        match tokens.text(0) {
            "concat" => {
                arguments.comma_separated().into_iter().map(|part| self.constant(part)).collect()
            }
            "env" => match &*string(arguments.text(0))? {
                "CARGO_MANIFEST_DIR" => self.krate.folder.to_str().map(str::to_owned),
                "OUT_DIR" => self.script.out_dir.clone(),
                name => self.script.env.get(name).cloned(),
            },
            literal => string(literal),
        }
    }
}

impl Whereabouts<'_> {
    /// The place inside the bracket that follows `head`.
    fn within(&self, head: &[Token], bracket: &str) -> Self {
        let mut place = self.clone();
        let is_macro = [1, 2].iter().any(|&back| head.before(head.len(), back) == "!");
        place.optional |= is_macro || has_cfg(head);
        if bracket == "{" && head.follows_mod(head.len()) {
            place.modules = match path_attribute(head) {
                Some((path, _)) => self.paths.join(path),
                None => self.modules.join(head.word(head.len() - 1).unwrap_or_default()),
            };
            place.paths = place.modules.clone();
        }
        place
    }
}

/// Where the call of one of std's macros starts, given its bracket.
fn call_start(tokens: &[Token], bracket: usize) -> usize {
    let mut start = bracket - 2;
    while matches!(tokens.before(start, 1), "::" | "std" | "core") {
        start -= 1;
    }
    start
}

fn is_include(name: &str) -> bool {
    matches!(name, "include" | "include_str" | "include_bytes")
}

fn is_env(name: &str) -> bool {
    matches!(name, "env" | "option_env")
}

fn starts_item(previous: &str) -> bool {
    matches!(previous, "" | ";" | "}" | "]")
}

fn has_cfg(head: &[Token]) -> bool {
    head.attribute("cfg").is_some()
}

/// The value and the tokens of an item's `#[path = ".."]`.
fn path_attribute<'t, 'a>(item: &'t [Token<'a>]) -> Option<(String, &'t [Token<'a>])> {
    let attribute = item.attribute("path")?;
    Some((string(attribute.text(4))?, attribute))
}

fn string(literal: &str) -> Option<String> {
    syn::parse_str::<syn::LitStr>(literal).ok().map(|literal| literal.value())
}

fn folder_of(file: &Path) -> PathBuf {
    file.parent().unwrap_or(file).to_owned()
}
