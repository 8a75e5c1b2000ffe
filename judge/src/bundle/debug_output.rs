//! Finds debugging output that is left in the user's code. The cases may never reach it.

use super::crates::Crates;
use super::syntax::{Source, Token, Tokens};
use super::text::Text;
use super::warning::BundleWarning;

const MACROS: [&str; 3] = ["dbg", "eprintln", "eprint"];

/// A warning for each of those macros that the bundle calls, outside published crates.
pub fn find(text: &Text, crates: &Crates) -> Vec<BundleWarning> {
    let Ok(source) = Source::lex(text) else { return Vec::new() };
    let mut warnings = Vec::new();
    for name in MACROS {
        let mut places: Vec<_> = calls(&source.tokens, name)
            .into_iter()
            .filter_map(|byte| text.location(byte))
            .collect();
        places.retain(|place| {
            !crates
                .iter()
                .any(|krate| krate.is_published() && place.path().starts_with(&krate.folder))
        });
        if !places.is_empty() {
            warnings.push(BundleWarning::DebugOutput { what: format!("{name}!"), places });
        }
    }
    warnings
}

/// Where a macro of std is called. People switch such output off with a `cfg`, often inside a
/// macro of their own, so both are passed over.
fn calls(tokens: &[Token], name: &str) -> Vec<usize> {
    let mut found = Vec::new();
    let mut at = 0;
    while at < tokens.len() {
        if tokens.reads(at, &["macro_rules", "!", name]) {
            break;
        }
        let is_switched = tokens.reads(at, &["#", "[", "cfg"]) || tokens.reads(at, &["cfg", "!"]);
        if is_switched || tokens.reads(at, &["macro_rules", "!"]) {
            while !matches!(tokens.text(at), "{" | ";" | "}" | "") {
                at = tokens.after(at);
            }
            at = tokens.after(at);
            continue;
        }
        if tokens.reads(at, &[name, "!"]) {
            found.push(tokens[at].start);
        }
        at += 1;
    }
    found
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_call_counts_unless_it_is_switched_off_or_is_no_call() {
        for (code, count) in [
            ("fn f() { if n > 9 { dbg!(n); } println!(\"{}\", std::dbg!(n)); }", 2),
            ("fn f() { /* dbg!(n); */ let dbg = \"dbg!(n)\"; dbg != \"\" }", 0),
            ("fn f() { #[cfg(debug_assertions)] dbg!(n); dbg!(m); }", 1),
            ("fn f() { if cfg!(debug_assertions) { dbg!(n); } }", 0),
            ("#[cfg(test)] mod tests { fn f() { dbg!(n); } } fn g() { dbg!(m); }", 1),
            ("macro_rules! show { ($x:expr) => { dbg!($x) } }", 0),
            ("macro_rules! dbg { ($x:expr) => {} } fn f() { dbg!(n); }", 0),
        ] {
            assert_eq!(calls(&Source::lex(code).unwrap().tokens, "dbg").len(), count, "{code}");
        }
    }
}
