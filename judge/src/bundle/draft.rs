//! Turns pruned code into a file that might be submitted: credited, and small enough.

use std::collections::BTreeSet;

use anyhow::Result;

use super::crates::{Crate, Crates};
use super::licence;
use super::minify::minify;
use super::source::{self, Joined};
use super::syntax::Source;
use super::text::Text;

/// One form of the whole file.
pub struct Draft {
    pub text: Text,
    pub form: Form,
    /// The crates that it holds, in whole or in part.
    pub inlined: Vec<usize>,
    /// The names in it that may be those of crates that it does not hold.
    crate_names: BTreeSet<String>,
}

/// How much of a bundle has lost its comments and spaces.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Form {
    /// It is the solution's own file, byte for byte.
    Verbatim,
    Readable,
    LibrariesMinified,
    Minified,
}

impl Draft {
    /// The most readable form of `code` that `fits`, or else the smallest.
    pub fn new(
        code: &Text,
        joined: &Joined,
        crates: &Crates,
        fits: impl Fn(Form, &str) -> bool,
    ) -> Result<Self> {
        let code = code.between("", "\n");
        let tokens = Source::lex(&code)?.tokens;
        let crate_names = source::crate_names(&tokens).into_iter().map(str::to_owned).collect();
        let modules = joined.modules_in(&tokens);
        let inlined = Vec::from_iter(modules.iter().map(|module| module.krate));
        let libraries_start = modules.first().map_or(code.len(), |module| module.whole.start);
        let notices = notices(&inlined, crates)?;
        let mut draft = Draft { text: Text::default(), form: Form::Minified, inlined, crate_names };
        for form in [Form::Verbatim, Form::Readable, Form::LibrariesMinified, Form::Minified] {
            draft.text = match (form, &joined.verbatim) {
                (Form::Verbatim, Some(file)) => file.clone(),
                (Form::Readable, None) => code.clone(),
                (Form::LibrariesMinified, None)
                    if libraries_start < code.len() && !joined.has_libraries_first =>
                {
                    minify(&code, libraries_start)?
                }
                (Form::Minified, _) => minify(&code, 0)?,
                _ => continue,
            };
            draft.text.push_str(&notices);
            draft.form = form;
            if fits(form, &draft.text) {
                break;
            }
        }
        Ok(draft)
    }

    /// The crates that it leaves to the judge.
    pub fn provided<'c>(&self, joined: &Joined, crates: &'c Crates) -> Vec<&'c Crate> {
        let provided = joined.provided.iter().map(|&id| &crates[id]);
        provided.filter(|krate| self.crate_names.contains(&krate.name)).collect()
    }
}

/// Credits the libraries that are not of the solution's own package.
fn notices(inlined: &[usize], crates: &Crates) -> Result<String> {
    let libraries = inlined.iter().map(|&id| &crates[id]);
    let others = libraries.filter(|library| library.folder != crates[Crates::SOLUTION].folder);
    others.map(licence::notice).collect()
}
