//! Removes the library code that a solution does not reach, down to single methods.
//!
//! `outline` lists what can be removed, `names` resolves paths, `rules` says when an impl or a
//! method is needed, and `reach` marks what is live. They go by names, without types or macro
//! expansion, so they are only usually right. The compiler decides: `program` compares what it
//! makes of the pruned text and of the `whole` one, and `restore` brings back what is missed.

mod mentions;
mod names;
mod outline;
mod program;
mod pruner;
mod reach;
mod restore;
mod rules;
mod whole;

use anyhow::Result;
use judge_core::process::parallel;

use super::compile::{Compiler, Link};
use super::diagnostic::{CompileError, identifiers};
use super::ir;
use super::source::Joined;
use super::syntax::Source;
use super::text::Text;
use program::Program;
use whole::Whole;

pub use outline::outline;
pub use pruner::Pruner;

/// What came of pruning.
pub enum Pruned {
    /// This text is the same program as the whole one.
    Same(Text),
    /// The code that is needed has these errors, pruned or not.
    Broken(Vec<CompileError>),
    /// Every pruned text is another program. The last one lacked what has these names.
    Different(Vec<String>),
}

pub fn prune(joined: &Joined, compiler: &Compiler, link: Link) -> Result<Pruned> {
    let text = &joined.text;
    if !joined.has_inlined {
        return Ok(Pruned::Same(text.clone()));
    }
    let source = Source::lex(text)?;
    let libraries: Vec<_> = joined.libraries.keys().map(String::as_str).collect();
    let nodes = outline(&source, &libraries)?;
    let mut pruner = Pruner::new(&source, &nodes);
    let mut whole = Whole::new(joined, compiler.crates, &pruner);
    let links = &[compiler.links, &link(&whole.linked_crates())].concat();
    let compiler = &Compiler { links, ..*compiler };
    // A crate that is loaded lends its instances of generic functions, so both load them all.
    let linked = links.iter().filter_map(|link| link.strip_prefix("--extern=")?.split_once('='));
    let declarations =
        String::from_iter(linked.map(|(name, _)| format!("\nextern crate {name} as _;")));
    let mut missed_before = Vec::new();
    loop {
        let edits = pruner.edits();
        if edits.is_empty() {
            return Ok(Pruned::Same(text.clone()));
        }
        // Panics and `line!` must find the same lines and columns in both.
        let texts = [&whole.edits(&pruner), &edits].map(|edits| {
            let mut text = edits.apply_in_place(text);
            text.push_str(&declarations);
            text
        });
        let [first, second] =
            texts.each_ref().map(|text| || ir::emit(text, compiler, &["-Cdebuginfo=0"]));
        let (wanted, got) = parallel::both(first, second);
        let missed = match (wanted?.map(|ir| Program::of(&ir)), got?.map(|ir| Program::of(&ir))) {
            (Err(errors), _) if whole.mend(&errors, &mut pruner) => continue,
            (Err(errors), _) => return Ok(Pruned::Broken(errors)),
            (Ok(wanted), Ok(got)) if wanted == got => return Ok(Pruned::Same(edits.apply(text))),
            (Ok(wanted), Ok(got)) => Vec::from_iter(&wanted.names - &got.names),
            (Ok(_), Err(errors)) => {
                errors.into_iter().map(|error| Vec::from_iter(error.names).join(" ")).collect()
            }
        };
        let asked = missed.iter().map(|name| identifiers(name));
        let is_restored = missed != missed_before && pruner.restore(asked, |_| true);
        if !is_restored && !pruner.restore_unnamed() {
            return Ok(Pruned::Different(missed));
        }
        missed_before = missed;
    }
}
