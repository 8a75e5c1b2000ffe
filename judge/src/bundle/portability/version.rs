//! Finds what the judge's compiler is too old for, when we do not have that compiler.

use anyhow::Result;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{Expr, Item, Pat, RangeLimits, TraitItem};

use crate::bundle::compile::Compiler;
use crate::bundle::diagnostic::CompileError;
use crate::bundle::syntax::Source;
use crate::bundle::text::Text;
use crate::bundle::toolchain::Rustc;
use crate::problem::site::version::Version;
use crate::process::interrupt;
use crate::util::files;

/// The uses of items that std gained later, as clippy finds them. `None` if it cannot be run.
pub fn newer_items(
    code: &Text,
    theirs: Version,
    compiler: &Compiler,
) -> Result<Option<Vec<CompileError>>> {
    // This outranks the user's own settings for clippy.
    files::replace(&compiler.scratch.join("clippy.toml"), format!("msrv = '{theirs}'").as_bytes())?;
    let rustc = &Rustc { path: "clippy-driver".into(), ..compiler.rustc.clone() };
    let flags = ["--emit=metadata", "-Aclippy::all", "--force-warn=clippy::incompatible_msrv"];
    let linted = Compiler { rustc, ..*compiler }.compile(code, &flags).ok();
    interrupt::check()?;
    let Some(mut linted) = linted.filter(|linted| linted.errors.is_empty()) else {
        return Ok(None);
    };
    linted.lints.iter_mut().for_each(|lint| lint.notes.clear());
    Ok(Some(linted.lints))
}

/// The uses of later syntax, which clippy misses.
pub fn newer_syntax(code: &Text, theirs: Version) -> Result<Vec<CompileError>> {
    let mut finder = Finder { code, theirs, errors: Vec::new() };
    finder.visit_file(&Source::lex(code)?.parse()?);
    Ok(finder.errors)
}

struct Finder<'a> {
    code: &'a Text,
    theirs: Version,
    errors: Vec<CompileError>,
}

impl Finder<'_> {
    fn needs(&mut self, minor: u64, what: &str, place: impl Spanned) {
        if self.theirs < Version(1, minor) {
            let message = format!("{what} needs Rust 1.{minor}");
            self.errors.push(CompileError::at(self.code, place.span().byte_range(), message));
        }
    }
}

impl Visit<'_> for Finder<'_> {
    fn visit_expr(&mut self, node: &Expr) {
        match node {
            Expr::Block(block) if block.label.is_some() => self.needs(65, "a labelled block", node),
            Expr::Lit(it) if matches!(it.lit, syn::Lit::CStr(_)) => {
                self.needs(77, "a C string", node)
            }
            Expr::Const(_) => self.needs(79, "a `const` block", node),
            Expr::RawAddr(_) => self.needs(82, "`&raw`", node),
            _ => {}
        }
        visit::visit_expr(self, node);
    }

    fn visit_pat(&mut self, node: &Pat) {
        match node {
            Pat::Range(it) if matches!(it.limits, RangeLimits::HalfOpen(_)) && it.end.is_some() => {
                self.needs(80, "an exclusive range in a pattern", node)
            }
            Pat::Guard(it) if has_let(&it.guard) => {
                self.needs(95, "`if let` in a guard", &it.guard)
            }
            _ => {}
        }
        visit::visit_pat(self, node);
    }

    fn visit_local(&mut self, node: &syn::Local) {
        if node.init.as_ref().is_some_and(|init| init.diverge.is_some()) {
            self.needs(65, "`let` with `else`", node);
        }
        visit::visit_local(self, node);
    }

    fn visit_item(&mut self, node: &Item) {
        match node {
            Item::ForeignMod(it) if it.unsafety.is_some() => {
                self.needs(82, "`unsafe extern`", node)
            }
            Item::Trait(it) => {
                let is_generic = |member: &&TraitItem| matches!(member, TraitItem::Type(it) if it.generics.lt_token.is_some());
                it.items
                    .iter()
                    .filter(is_generic)
                    .for_each(|it| self.needs(65, "a generic associated type", it));
            }
            _ => {}
        }
        visit::visit_item(self, node);
    }

    fn visit_precise_capture(&mut self, node: &syn::PreciseCapture) {
        self.needs(82, "`use<>`", node);
    }
}

fn has_let(condition: &Expr) -> bool {
    match condition {
        Expr::Binary(both) => has_let(&both.left) || has_let(&both.right),
        _ => matches!(condition, Expr::Let(_)),
    }
}
