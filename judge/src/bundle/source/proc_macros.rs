//! Stubs for the procedural macros of a crate, which cannot be inlined.
//!
//! A stub has the macro's name, so imports and re-exports of it still resolve, and pruning drops
//! it like any other item. Only a real use fails to compile.

use anyhow::Result;

use super::file::{self, lex};
use crate::bundle::crates::Crate;
use crate::bundle::syntax::Tokens;
use crate::bundle::text::Text;

/// The names of a crate's procedural macros, which Rust requires to be declared in its root.
pub fn names(krate: &Crate) -> Result<Vec<String>> {
    let text = file::read(&krate.root)?;
    let tokens = lex(&text)?.tokens;
    let mut names = Vec::new();
    for (head, _) in tokens.with_heads().filter(|&(_, at)| tokens[at].text == "{") {
        if let Some(attribute) = head.attribute("proc_macro_derive") {
            names.extend(attribute.word(4));
        } else if head.attribute("proc_macro").or(head.attribute("proc_macro_attribute")).is_some()
        {
            names.extend(head.word(head.until(0, &["fn"]).len() + 1));
        }
    }
    names.sort_unstable();
    names.dedup();
    Ok(names.into_iter().map(str::to_owned).collect())
}

/// The source of a crate with a stub for each of `names`.
pub fn stubs(names: &[String]) -> Text {
    let mut text = Text::default();
    for name in names {
        text.push_str(&format!(
            "#[macro_export]\nmacro_rules! r#{name} {{\n    \
             ($($t:tt)*) => {{ compile_error!{{\"`{name}` is a procedural macro\"}} }};\n}}\n"
        ));
    }
    text
}
