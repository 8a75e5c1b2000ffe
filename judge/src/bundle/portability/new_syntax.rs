//! Finds the syntax that the judge's compiler is too old for. Clippy sees none of it.

use anyhow::Result;
use judge_core::problem::site::version::Version;
use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};
use syn::parse::ParseStream;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{Expr, Item, Pat, RangeLimits, TraitItem};

use crate::bundle::diagnostic::CompileError;
use crate::bundle::imports;
use crate::bundle::syntax::{Source, Token, Tokens};
use crate::bundle::text::Text;

pub fn find(code: &Text, theirs: Version) -> Result<Vec<CompileError>> {
    let source = Source::lex(code)?;
    let mut finder = Finder { code, tokens: &source.tokens, theirs, errors: Vec::new() };
    finder.visit_file(&source.parse()?);
    Ok(finder.errors)
}

struct Finder<'a> {
    code: &'a Text,
    tokens: &'a [Token<'a>],
    theirs: Version,
    errors: Vec<CompileError>,
}

impl Finder<'_> {
    fn is_new_in_prelude(&self, path: &syn::Path) -> bool {
        let name = path.segments[0].ident.to_string();
        let is_declared = |at: usize| {
            let mut imports =
                imports::tree_at(self.tokens, at).into_iter().flat_map(imports::leaves);
            self.tokens.reads(at, &["fn", &name])
                || self.tokens.reads(at, &["let", &name])
                || imports.any(|it| {
                    it.name() == Some(&name) || it.is_glob() && it.target().contains(&"mem")
                })
        };
        matches!(&*name, "size_of" | "size_of_val" | "align_of" | "align_of_val")
            && !(0..self.tokens.len()).any(is_declared)
    }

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
            Expr::Path(it) if self.is_new_in_prelude(&it.path) => {
                self.needs(80, "this without `std::mem::`", node)
            }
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
        if node.init.as_ref().is_some_and(|init| holds_temporarys_lock(&init.expr)) {
            self.needs(61, "keeping the lock of a temporary `stdin()` or `stdout()`", node);
        }
        visit::visit_local(self, node);
    }

    fn visit_signature(&mut self, node: &syn::Signature) {
        let tokens =
            self.tokens.iter().filter(|it| node.inputs.span().byte_range().contains(&it.start));
        if node.constness.is_some()
            && Vec::from_iter(tokens.map(|it| it.text)).windows(2).any(|pair| pair == ["&", "mut"])
        {
            self.needs(83, "`&mut` in a `const fn`", node);
        }
        visit::visit_signature(self, node);
    }

    fn visit_attribute(&mut self, node: &syn::Attribute) {
        for (name, minor) in [("default", 62), ("expect", 81)] {
            if node.path().is_ident(name) {
                self.needs(minor, "this attribute", node);
            }
        }
    }

    fn visit_constraint(&mut self, node: &syn::Constraint) {
        self.needs(79, "a bound on an associated type", node);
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

    fn visit_type_array(&mut self, node: &syn::TypeArray) {
        if matches!(node.len, Expr::Infer(_)) {
            self.needs(89, "`_` as a length", node);
        }
        visit::visit_type_array(self, node);
    }

    /// The arguments of std's commonest macros read as the elements of an array.
    fn visit_macro(&mut self, node: &syn::Macro) {
        let pattern = |input: ParseStream| {
            let _: (Expr, syn::Token![,]) = (input.parse()?, input.parse()?);
            Ok((Pat::parse_multi_with_leading_vert(input)?, input.parse::<TokenStream>()?).0)
        };
        let array = TokenTree::from(Group::new(Delimiter::Bracket, node.tokens.clone()));
        if node.path.is_ident("matches") {
            node.parse_body_with(pattern).iter().for_each(|pattern| self.visit_pat(pattern));
        } else if ["vec", "print", "println", "assert"].iter().any(|name| node.path.is_ident(name))
        {
            syn::parse2(array.into()).iter().for_each(|array| self.visit_expr(array));
        }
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

/// As `BufWriter::new(stdout().lock())` and `stdin().lock().lines()` do.
fn holds_temporarys_lock(value: &Expr) -> bool {
    let calls = |call: &syn::ExprCall, names: [&str; 2]| match &*call.func {
        Expr::Path(it) => {
            it.path.segments.last().is_some_and(|it| names.iter().any(|name| it.ident == name))
        }
        _ => false,
    };
    match value {
        Expr::Call(call) if calls(call, ["new", "with_capacity"]) => {
            call.args.iter().any(holds_temporarys_lock)
        }
        Expr::MethodCall(it) if it.method == "lines" => holds_temporarys_lock(&it.receiver),
        Expr::MethodCall(it) if it.method == "lock" => {
            matches!(&*it.receiver, Expr::Call(call) if calls(call, ["stdin", "stdout"]))
        }
        _ => false,
    }
}
