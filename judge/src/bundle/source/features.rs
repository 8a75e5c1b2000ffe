//! Settles `feature = "name"` within macros, where it may be no part of an attribute yet.

use super::file::{SourceError, lex};
use super::macros;
use crate::bundle::syntax::Tokens;
use crate::bundle::text::{Edits, Text};

/// Stands for a condition that cannot be settled. The compiler refuses it wherever it is expanded.
pub const UNSETTLED: &str = "unsettled_feature";

/// `on` are the crate's features. An exported macro sees its caller's, which may be the solution's.
pub fn settle_in_macros(
    text: &Text,
    on: &[String],
    solutions: &[String],
) -> Result<Text, SourceError> {
    let tokens = lex(text)?.tokens;
    let exports = macros::exports(text, &tokens);
    let mut edits = Edits::default();
    let (mut macro_end, mut condition_end) = (0, 0);
    for at in 0..tokens.len() {
        if tokens.opens_macro_call(at) || tokens.follows_macro_rules(at) {
            macro_end = macro_end.max(tokens.after(at));
        }
        if matches!(tokens.before(at, 1), "cfg" | "cfg_attr")
            || tokens.called_macro(at) == Some("cfg")
        {
            condition_end = condition_end.max(tokens.after(at));
        }
        if at >= macro_end || !tokens.reads(at, &["feature", "="]) {
            continue;
        }
        let is_exported = exports.iter().any(|export| export.body.contains(&tokens[at].start));
        let callers = if is_exported { solutions } else { on };
        let has = |features: &[String]| {
            features.iter().any(|it| format!("{it:?}") == tokens.text(at + 2))
        };
        let is_open = tokens.text(at + 2) == "$" && !(on.is_empty() && callers.is_empty());
        let is_condition = at < condition_end;
        let value = match has(on) {
            _ if is_condition && (is_open || has(on) != has(callers)) => &format!("{UNSETTLED}()"),
            true => "all()",
            false if is_condition => "any()",
            // The bundle has no features, so if this becomes a condition it is false there too.
            false => continue,
        };
        edits.replace(tokens.until(at, &[",", ";"]).bytes(), value);
    }
    Ok(edits.apply(text))
}
