//! Settles the conditions that a lone file could not: `test`, cargo's features, and those that a
//! build script sets.
//!
//! Everything else, such as `unix` or `ONLINE_JUDGE`, is left for the judge's compiler.

use syn::spanned::Spanned;
use syn::visit::{self, Visit};

use super::file::{SourceError, lex};
use crate::bundle::syntax::{Source, Token, Tokens};
use crate::bundle::text::{Edits, Text};

/// How the two kinds of attribute open.
const OUTER: &[&str] = &["#", "["];
const INNER: &[&str] = &["#", "!", "["];

/// The conditions to settle.
#[derive(Clone, Copy)]
pub struct Conditions<'a> {
    /// These are false unless they are set.
    pub names: &'a [&'a str],
    /// As `--cfg` takes them, such as `feature="std"` or `has_i128`.
    pub set: &'a [String],
}

/// What a condition comes to.
#[derive(Debug, PartialEq)]
enum Truth {
    Known(bool),
    /// What is left of the condition.
    Open(String),
}

/// Removes the code that is switched off, and the conditions that are sure to hold.
/// Gives nothing if the file switches itself off with `#![cfg(..)]`.
pub fn settle(text: &Text, conditions: Conditions) -> Result<Option<Text>, SourceError> {
    let source = lex(text)?;
    let file = source.parse().map_err(|error| SourceError::syntax(text, &error))?;
    let mut pass = CfgPass {
        source: &source,
        names: conditions.names,
        set: conditions.set,
        edits: Edits::default(),
    };
    if pass.is_off(&source.tokens, INNER) {
        return Ok(None);
    }
    pass.visit_file(&file);
    // By tokens, to reach into macros too.
    (0..source.tokens.len()).for_each(|at| pass.simplify(at));
    let settled = pass.edits.apply(text);
    // `cfg_attr` may have given way to another condition.
    if *settled != **text && text.contains("cfg_attr") {
        settle(&settled, conditions)
    } else {
        Ok(Some(settled))
    }
}

struct CfgPass<'a> {
    source: &'a Source<'a>,
    names: &'a [&'a str],
    set: &'a [String],
    edits: Edits,
}

impl CfgPass<'_> {
    fn evaluate(&self, condition: &[Token]) -> Truth {
        let as_written = || Truth::Open(self.source.text[condition.bytes()].to_owned());
        let parts =
            || condition.inside(1).comma_separated().into_iter().map(|part| self.evaluate(part));
        match (condition.text(0), condition.text(1)) {
            // A condition that a macro fills in stays as it is, and so does one that is not ours.
            _ if condition.iter().any(|token| token.text == "$") => as_written(),
            _ if !condition.iter().any(|token| self.is_ours(token.text)) => as_written(),
            (name, "") => Truth::Known(self.set.iter().any(|set| set == name)),
            (name, "=") => match syn::parse_str::<syn::LitStr>(condition.text(2)) {
                Ok(value) => {
                    Truth::Known(self.set.contains(&format!("{name}={:?}", value.value())))
                }
                Err(_) => as_written(),
            },
            ("all", "(") => combine("all", parts()),
            ("any", "(") => combine("any", parts()),
            ("not", "(") => match parts().next() {
                Some(Truth::Known(value)) => Truth::Known(!value),
                Some(Truth::Open(rest)) => Truth::Open(format!("not({rest})")),
                None => as_written(),
            },
            _ => as_written(),
        }
    }

    /// Whether the conditions of this name are to be settled.
    fn is_ours(&self, name: &str) -> bool {
        self.names.contains(&name) || self.set.iter().any(|set| set.split('=').next() == Some(name))
    }

    /// Whether the attributes that `tokens` start with, inner or outer, switch their owner off.
    fn is_off(&self, tokens: &[Token], opening: &[&str]) -> bool {
        let mut at = 0;
        while tokens.reads(at, opening) {
            let bracket = at + opening.len() - 1;
            let attribute = tokens.inside(bracket);
            let is_false = |condition: &&[Token]| self.evaluate(condition) == Truth::Known(false);
            match attribute.text(0) {
                "test" | "bench" if attribute.len() == 1 => return true,
                "cfg" if attribute.inside(1).comma_separated().iter().any(is_false) => return true,
                _ => at = tokens.after(bracket),
            }
        }
        false
    }

    fn remove_if_off(&mut self, node: &impl Spanned) -> bool {
        let bytes = node.span().byte_range();
        let tokens = self.source.within(bytes.clone());
        let body = tokens.outer().last().filter(|&at| tokens[at].text == "{");
        let is_module = tokens.outer().any(|at| tokens[at].text == "mod");
        let off = self.is_off(tokens, OUTER)
            || body.is_some_and(|at| is_module && self.is_off(tokens.inside(at), INNER));
        if off {
            self.edits.remove(self.source.with_comments(bytes));
        }
        off
    }

    /// Simplifies the `cfg!(..)`, `#[cfg(..)]` or `#[cfg_attr(..)]` that starts at `at`, if any.
    fn simplify(&mut self, at: usize) {
        let tokens = &self.source.tokens[..];
        if tokens.reads(at, &["cfg", "!"]) {
            return self.simplify_condition(tokens.inside(at + 2).until(0, &[","]));
        }
        let bracket = at + 1 + usize::from(tokens.text(at + 1) == "!");
        if tokens[at].text != "#" || tokens.text(bracket) != "[" {
            return;
        }
        let (name, arguments) =
            (tokens.text(bracket + 1), tokens.inside(bracket + 2).comma_separated());
        let ("cfg" | "cfg_attr", [condition, attributes @ ..]) = (name, &arguments[..]) else {
            return;
        };
        let whole = tokens[at..tokens.after(bracket)].bytes();
        match (name, self.evaluate(condition)) {
            // `cfg_if!` and its kin need the attribute that follows their `if`.
            ("cfg", Truth::Known(true)) if tokens.before(at, 1) != "if" => {
                self.remove_attribute(whole)
            }
            ("cfg_attr", Truth::Known(false)) => self.remove_attribute(whole),
            ("cfg_attr", Truth::Known(true)) => {
                let text = self.source.text;
                let opening = &text[tokens[at..=bracket].bytes()];
                let each =
                    attributes.iter().map(|inner| format!("{opening}{}]", &text[inner.bytes()]));
                self.edits.replace(whole, each.collect::<Vec<_>>().join(" "));
            }
            _ => self.simplify_condition(condition),
        }
    }

    fn simplify_condition(&mut self, condition: &[Token]) {
        match self.evaluate(condition) {
            // Compilers before 1.88 have no `cfg(true)`.
            Truth::Known(value) => {
                self.edits.replace(condition.bytes(), if value { "all()" } else { "any()" })
            }
            Truth::Open(rest) => self.edits.replace(condition.bytes(), rest),
        }
    }

    fn remove_attribute(&mut self, bytes: std::ops::Range<usize>) {
        let rest = &self.source.text[bytes.end..];
        self.edits.remove(bytes.start..bytes.end + rest.len() - rest.trim_start().len());
    }
}

/// `all` or `any`. One false part decides the first, and one true part the second. Other known
/// parts drop out.
fn combine(name: &str, parts: impl Iterator<Item = Truth>) -> Truth {
    let deciding = name == "any";
    let mut open = Vec::new();
    for part in parts {
        match part {
            Truth::Known(value) if value == deciding => return part,
            Truth::Known(_) => {}
            Truth::Open(rest) => open.push(rest),
        }
    }
    match open.len() {
        0 => Truth::Known(!deciding),
        1 => Truth::Open(open.remove(0)),
        _ => Truth::Open(format!("{name}({})", open.join(", "))),
    }
}

/// Smaller things, such as fields and match arms, stay behind a `cfg(any())`.
impl Visit<'_> for CfgPass<'_> {
    fn visit_item(&mut self, node: &syn::Item) {
        if !self.remove_if_off(node) {
            visit::visit_item(self, node);
        }
    }

    fn visit_impl_item(&mut self, node: &syn::ImplItem) {
        if !self.remove_if_off(node) {
            visit::visit_impl_item(self, node);
        }
    }

    fn visit_trait_item(&mut self, node: &syn::TraitItem) {
        if !self.remove_if_off(node) {
            visit::visit_trait_item(self, node);
        }
    }

    fn visit_stmt(&mut self, node: &syn::Stmt) {
        if !self.remove_if_off(node) {
            visit::visit_stmt(self, node);
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::sample::select;

    use super::*;

    const FLAGS: [&str; 5] = ["test", "feature=\"on\"", "feature=\"off\"", "unix", "fastest"];

    fn condition() -> impl Strategy<Value = String> {
        select(&FLAGS[..]).prop_map(str::to_owned).prop_recursive(4, 24, 3, |inner| {
            let list = (select(&["all", "any"][..]), prop::collection::vec(inner.clone(), 0..4));
            prop_oneof![
                inner.prop_map(|part| format!("not({part})")),
                list.prop_map(|(name, parts)| format!("{name}({})", parts.join(", "))),
            ]
        })
    }

    /// Two-valued, by rewriting the innermost brackets until none are left.
    fn holds(condition: &str, set: &[&str]) -> bool {
        let mut text = condition.replace(' ', "");
        let is_true = |word: &str| word == "1" || set.contains(&word);
        while let Some(close) = text.find(')') {
            let open = text[..close].rfind('(').unwrap();
            let mut parts = text[open + 1..close].split_terminator(',');
            let value = match &text[open - 3..open] {
                "all" => parts.all(is_true),
                "any" => parts.any(is_true),
                _ => !parts.all(is_true),
            };
            text.replace_range(open - 3..=close, if value { "1" } else { "0" });
        }
        is_true(&text)
    }

    proptest! {
        #![proptest_config(ProptestConfig::with_cases(2000))]

        #[test]
        fn an_item_exists_on_a_judge_exactly_when_it_would_under_cargo(condition in condition()) {
            let conditions = Conditions { names: &["test", "feature"], set: &["feature=\"on\"".to_owned()] };
            let text = settle(&format!("#[cfg({condition})] fn f() {{}}").into(), conditions).unwrap().unwrap();
            let left = text.strip_prefix("#[cfg(").and_then(|rest| rest.split_once(")]"));
            for platform in [&[][..], &["unix"], &["fastest"], &["unix", "fastest"]] {
                let exists = text.contains("fn f") && left.is_none_or(|(left, _)| holds(left, platform));
                prop_assert_eq!(exists, holds(&condition, &[platform, &["feature=\"on\""]].concat()));
            }
            prop_assert!(!text.contains("feature"));
        }
    }
}
