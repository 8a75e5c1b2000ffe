//! Which problems a user means: by name, by a path, by `@`, by a glob or by a letter.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use glob::Pattern;

use super::workspace::{Workspace, has_extension};
use crate::util::files;
use crate::util::shell::command;
use crate::util::text::{escape, show, suggest};

/// Stands for the problem whose solution was saved last.
pub const LATEST: &str = "@";

impl Workspace {
    /// The one problem that a word means.
    pub fn resolve(&self, word: &str) -> Result<String> {
        only(word, self.matches(word)?)
    }

    /// The same without guessing from a letter, for the commands that add cases.
    pub fn resolve_exact(&self, word: &str) -> Result<String> {
        let name = self.resolve(word)?;
        let is_guess = is_letter(word) && name != word;
        ensure!(!is_guess, "there is no problem `{word}`; did you mean `{}`?", escape(&name));
        Ok(name)
    }

    /// The problems that these words mean, or with no words all of them.
    pub fn resolve_all(&self, words: &[String]) -> Result<Vec<String>> {
        if words.is_empty() {
            let all = self.problems()?;
            let advice = format!("start a problem with `{}`", command("new", ["NAME"]));
            ensure!(!all.is_empty(), "no cases in {}; {advice}", show(&self.root.join("testdata")));
            return Ok(all);
        }
        let mut names = Vec::new();
        for word in words {
            for name in self.matches(word)? {
                if !names.contains(&name) {
                    names.push(name);
                }
            }
        }
        Ok(names)
    }

    /// At least one problem. An exact name wins, even as a path that the shell completed.
    fn matches(&self, word: &str) -> Result<Vec<String>> {
        let known = self.problems()?;
        let path = Path::new(word);
        let last = if has_extension(path, "rs") { path.file_stem() } else { path.file_name() };
        let name = last.and_then(|name| name.to_str()).unwrap_or(word);
        if known.iter().any(|other| other == name) || self.default_source(name).is_file() {
            self.check_path(path, name)?;
            return Ok(vec![name.to_owned()]);
        }
        if word == LATEST {
            return Ok(vec![self.latest(&known)?]);
        }
        if is_glob(word) {
            let pattern = Pattern::new(word).with_context(|| format!("`{}`", escape(word)))?;
            let matching: Vec<_> = known.into_iter().filter(|name| pattern.matches(name)).collect();
            ensure!(!matching.is_empty(), "no problem matches `{}`", escape(word));
            return Ok(matching);
        }
        if is_letter(word)
            && let Ok(latest) = self.latest(&known)
        {
            return Ok(vec![sibling(&latest, word, known)?]);
        }
        bail!("there is no problem `{}`{}", escape(word), suggest(name, &known))
    }

    /// Fails if a path only shares its last name with a problem: we would judge another file.
    fn check_path(&self, path: &Path, problem: &str) -> Result<()> {
        if path == Path::new(problem) {
            return Ok(());
        }
        let place = self.place(problem);
        let source = self.source(problem).unwrap_or_else(|_| self.default_source(problem));
        let is_same = |own: &Path| match path.canonicalize() {
            Ok(real) => own.canonicalize().is_ok_and(|own| own == real),
            Err(_) => own.ends_with(path),
        };
        ensure!(
            [&source, &place.testdata, &place.home].into_iter().any(|own| is_same(own))
                || source.ends_with("main.rs") && source.parent().is_some_and(is_same),
            "{} is not part of problem `{}`; name the problem, and pass another source with \
             --solution or other cases with --cases",
            show(path),
            escape(problem)
        );
        Ok(())
    }

    /// The problem whose solution was saved last. Of those saved at one moment, the first in order.
    fn latest(&self, problems: &[String]) -> Result<String> {
        let package = self.builder().package().ok().flatten();
        let mut latest = None;
        let mut latest_date = None;
        for name in problems {
            let declared = package.as_ref().and_then(|package| package.binary(name));
            let date = files::modified(&declared.unwrap_or_else(|| self.default_source(name)));
            if date > latest_date {
                latest = Some(name);
                latest_date = date;
            }
        }
        match (latest, problems) {
            (Some(name), _) | (None, [name]) => Ok(name.clone()),
            (None, _) => bail!("no problem has a solution in src/bin yet"),
        }
    }
}

/// Whether what a word means may change as solutions are saved and problems arrive.
pub fn is_shifting(word: &str) -> bool {
    word == LATEST || is_glob(word)
}

fn is_glob(word: &str) -> bool {
    word.contains(['*', '?', '['])
}

/// Such as `c`, `F2` or AtCoder's `Ex`.
fn is_letter(word: &str) -> bool {
    match word.as_bytes() {
        [letter] | [letter, b'0'..=b'9'] => letter.is_ascii_alphabetic(),
        _ => word.eq_ignore_ascii_case("ex"),
    }
}

/// A problem's name without its letter: `abc400_` of `abc400_c`, and `cf1520` of `cf1520f2`.
fn contest_of(name: &str) -> &str {
    let ends_in_letter =
        |&length: &usize| name.get(name.len().saturating_sub(length)..).is_some_and(is_letter);
    let letter = [2, 1].into_iter().find(ends_in_letter).unwrap_or(0);
    &name[..name.len().saturating_sub(letter)]
}

/// The problem with this letter in the same contest as another.
fn sibling(other: &str, letter: &str, known: Vec<String>) -> Result<String> {
    let wanted = format!("{}{letter}", contest_of(other));
    known.into_iter().find(|name| name.eq_ignore_ascii_case(&wanted)).with_context(|| {
        format!("there is no problem `{letter}`, nor `{}` beside {}", escape(wanted), escape(other))
    })
}

fn only(word: &str, mut names: Vec<String>) -> Result<String> {
    if let [one, other, ..] = &names[..] {
        bail!("`{}` matches {} and {}; name one problem", escape(word), escape(one), escape(other));
    }
    Ok(names.remove(0))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_contest_is_a_name_without_its_letter() {
        for (name, contest) in [
            ("abc400_c", "abc400_"),
            ("abc300_ex", "abc300_"),
            ("abc300-h", "abc300-"),
            ("cf1520c", "cf1520"),
            ("cf1520f2", "cf1520"),
            ("1520A", "1520"),
            ("cses1068", "cses1068"),
        ] {
            assert_eq!(contest_of(name), contest);
        }
    }
}
