//! Which problems a user means: by name, by a path, by `@`, by a glob or by a letter.

use std::collections::HashMap;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use glob::Pattern;

use super::latest::Latest;
use super::workspace::{Workspace, has_extension};
use crate::util::shell::command;
use crate::util::text::{escape, show, suggest};

/// Stands for the problem that the user is working on.
pub const LATEST: &str = "@";

/// A problem that a word means.
pub struct Choice {
    pub name: String,
    /// The word, if it left the choice to us.
    pub shorthand: Option<String>,
}

impl Choice {
    fn by_shorthand(word: &str, name: String) -> Self {
        Self { name, shorthand: Some(word.to_owned()) }
    }
}

impl Workspace {
    /// The one problem that a word means.
    pub fn choose(&self, word: &str) -> Result<Choice> {
        let mut choices = self.matches(word)?;
        if let [one, other, ..] = &choices[..] {
            let (one, other) = (escape(&one.name), escape(&other.name));
            bail!("`{}` matches {one} and {other}; name one problem", escape(word));
        }
        Ok(choices.remove(0))
    }

    /// The same for what is to be submitted, where the dates of files are not proof enough.
    pub fn choose_surely(&self, word: &str) -> Result<Choice> {
        let choice = self.choose(word)?;
        let latest = Latest::lock(self);
        let is_of_its_contest = |other: &String| contest_of(other) == contest_of(&choice.name);
        let is_sure = match choice.shorthand.as_deref() {
            Some(LATEST) => latest.vouches_for(&choice.name)?,
            Some(word) if is_letter(word) => {
                latest.judged().iter().any(is_of_its_contest)
                    || self.problems()?.iter().all(is_of_its_contest)
            }
            _ => true,
        };
        let name = escape(&choice.name);
        ensure!(
            is_sure,
            "`{word}` seems to be {name}, but that was not the last problem to be judged alone, or \
             another source was saved since\nname the problem in full"
        );
        Ok(choice)
    }

    /// The name of the one problem that a word means.
    pub fn resolve(&self, word: &str) -> Result<String> {
        Ok(self.choose(word)?.name)
    }

    /// The same without guessing from a letter, for `import`.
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
            for Choice { name, .. } in self.matches(word)? {
                if !names.contains(&name) {
                    names.push(name);
                }
            }
        }
        Ok(names)
    }

    /// At least one problem. An exact name wins, even as a path that the shell completed.
    fn matches(&self, word: &str) -> Result<Vec<Choice>> {
        let known = self.problems()?;
        let path = Path::new(word);
        let last = if has_extension(path, "rs") { path.file_stem() } else { path.file_name() };
        let name = last.and_then(|name| name.to_str()).unwrap_or(word);
        if known.iter().any(|other| other == name) || self.default_source(name).is_file() {
            self.check_path(path, name)?;
            return Ok(vec![Choice { name: name.to_owned(), shorthand: None }]);
        }
        if word == LATEST {
            return Ok(vec![Choice::by_shorthand(word, self.latest(&known)?)]);
        }
        if is_glob(word) {
            let pattern = Pattern::new(word).with_context(|| format!("`{}`", escape(word)))?;
            let matching = known.into_iter().filter(|name| pattern.matches(name));
            let choices: Vec<_> = matching.map(|name| Choice::by_shorthand(word, name)).collect();
            ensure!(!choices.is_empty(), "no problem matches `{}`", escape(word));
            return Ok(choices);
        }
        if is_letter(word)
            && let Ok(latest) = self.latest(&known)
        {
            return Ok(vec![by_letter(&latest, word, &known)?]);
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

    /// What `@` means.
    fn latest(&self, problems: &[String]) -> Result<String> {
        match (Latest::lock(self).problem()?, problems) {
            (Some(name), _) => Ok(name),
            (None, [only]) => Ok(only.clone()),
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
pub fn is_letter(word: &str) -> bool {
    match word.as_bytes() {
        [letter] | [letter, b'0'..=b'9'] => letter.is_ascii_alphabetic(),
        _ => word.eq_ignore_ascii_case("ex"),
    }
}

/// A problem's name without its letter: `abc400_` of `abc400_c`, and `cf1520` of `cf1520f2`.
pub fn contest_of(name: &str) -> &str {
    let ends_in_letter =
        |&length: &usize| name.get(name.len().saturating_sub(length)..).is_some_and(is_letter);
    let letter = [2, 1].into_iter().find(ends_in_letter).unwrap_or(0);
    &name[..name.len().saturating_sub(letter)]
}

/// A problem among the others of its contest, in order. One that is alone in its contest is shown
/// among a few others that are.
pub fn contest_around(present: &str, mut problems: Vec<String>) -> Vec<String> {
    if !problems.iter().any(|name| name == present) {
        problems.push(present.to_owned());
    }
    let mut sizes = HashMap::<&str, usize>::new();
    for name in &problems {
        *sizes.entry(contest_of(name)).or_default() += 1;
    }
    let is_alone = |name: &str| sizes[contest_of(name)] == 1;
    let (around, reach): (Vec<_>, _) = if is_alone(present) {
        (problems.iter().filter(|name| is_alone(name)).collect(), 2)
    } else {
        (problems.iter().filter(|name| contest_of(name) == contest_of(present)).collect(), 25)
    };
    let at = around.iter().position(|name| *name == present).unwrap_or(0);
    around.into_iter().take(at + reach + 1).skip(at.saturating_sub(reach)).cloned().collect()
}

/// The problem with this letter in the contest of `@`.
fn by_letter(latest: &str, letter: &str, known: &[String]) -> Result<Choice> {
    let wanted = format!("{}{letter}", contest_of(latest));
    let name = known.iter().find(|name| name.eq_ignore_ascii_case(&wanted)).with_context(|| {
        let (wanted, latest) = (escape(&wanted), escape(latest));
        format!("there is no problem `{letter}`, nor `{wanted}` beside {latest}")
    })?;
    Ok(Choice::by_shorthand(letter, name.clone()))
}

/// Whether two problems are of one contest, and the first has the earlier letter.
pub fn precedes(name: &str, other: &str) -> bool {
    contest_of(name) == contest_of(other) && name < other
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_problem_is_shown_with_its_contest_or_else_with_its_nearest_neighbours() {
        let problems = "cf1a cf1b cf2a cf2b x_1 x_2 x_3 x_4 x_5";
        for (present, around) in
            [("cf1b", "cf1a cf1b"), ("cf2c", "cf2a cf2b cf2c"), ("x_2", "x_1 x_2 x_3 x_4")]
        {
            assert_eq!(
                contest_around(present, problems.split(' ').map(String::from).collect()).join(" "),
                around
            );
        }
    }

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
