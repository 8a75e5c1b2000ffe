//! Pairs inputs with answers by their paths, however a judge arranges them.

use std::collections::BTreeMap;

use judge_core::problem::store::is_portable;
use judge_core::problem::task::Task;
use judge_core::util::text::{escape, natural_order};

/// In characters. Longer names lose their start, since the end is what tells cases apart.
const LONGEST_NAME: usize = 48;

/// A case, by the positions of its files in the archive.
pub struct Pair {
    /// Safe as a file name, but perhaps not unique.
    pub name: String,
    pub input: usize,
    pub answer: Option<usize>,
    /// Cases of one class are judged alike, so two equal ones may be stored once.
    pub class: usize,
}

/// What the files of an archive come to.
#[derive(Default)]
pub struct Layout {
    pub cases: Vec<Pair>,
    /// Each file that looks like half a case, and why it is not part of one.
    pub unpaired: Vec<String>,
}

#[derive(Clone, Copy)]
enum Side {
    Input,
    Answer,
}

/// What an input and its answer have in common: their folders, then their stem.
type CaseKey<'a> = Vec<&'a str>;

/// Finds the cases among these paths. An input alone is one only if the task needs no answer.
pub fn pair(paths: &[String], task: Task) -> Layout {
    let mut groups = BTreeMap::<CaseKey, [Vec<usize>; 2]>::new();
    for (at, path) in paths.iter().enumerate() {
        if let Some((side, key)) = classify(path) {
            groups.entry(key).or_default()[side as usize].push(at);
        }
    }
    let (mut layout, mut found) = (Layout::default(), Vec::new());
    for (key, [inputs, answers]) in groups {
        let cause = match (&inputs[..], &answers[..]) {
            ([], _) => "has no input",
            ([_], []) if task.needs_answer() => "has no answer",
            (&[input], [] | [_]) => {
                found.push((key, input, answers.first().copied()));
                continue;
            }
            _ => "is one of several files for the same case",
        };
        let files = inputs.iter().chain(&answers);
        layout.unpaired.extend(files.map(|&at| format!("{} {cause}", escape(&paths[at]))));
    }
    let shared = shared_folders(found.iter().map(|(key, ..)| key));
    let named = |(key, input, answer): (CaseKey, _, _)| Pair {
        name: name(&key[shared..]),
        input,
        answer,
        class: 0,
    };
    layout.cases = found.into_iter().map(named).collect();
    layout.cases.sort_by(|a, b| natural_order(a.name.as_bytes(), b.name.as_bytes()));
    layout
}

/// Whether a path is no file, or one that only a desktop cares for.
pub fn is_litter(path: &str) -> bool {
    let is_hidden = |part: &str| part.starts_with('.') && part != "." && part != "..";
    path.ends_with('/') || path.split('/').any(|part| is_hidden(part) || part == "__MACOSX")
}

/// Which half of a case a file is, and what it shares with the other half.
fn classify(path: &str) -> Option<(Side, CaseKey<'_>)> {
    let mut key: CaseKey =
        path.split('/').filter(|part| !matches!(*part, "" | "." | "..")).collect();
    let file = key.pop()?;
    if is_litter(path) {
        return None;
    }
    let by_folder = key.iter().rev().find_map(|folder| side_named(folder));
    key.retain(|folder| side_named(folder).is_none());
    if by_folder.is_none()
        && let Some((side, source, number)) = by_source_name(file)
    {
        key.extend([source, number]);
        return Some((side, key));
    }
    let (side, stem) = by_file_name(file, by_folder)?;
    key.push(stem);
    Some((side, key))
}

/// CompetiTest's `NAME_input0.txt`: the side, the name and the number.
fn by_source_name(file: &str) -> Option<(Side, &str, &str)> {
    let (source, last) = file.strip_suffix(".txt")?.rsplit_once('_')?;
    let (word, number) = last.split_at(last.find(|c: char| c.is_ascii_digit())?);
    is_number(number).then_some((side_named(word)?, source, number))
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// The side of a file and its stem. `by_folder` is the side that a folder above it names.
fn by_file_name(file: &str, by_folder: Option<Side>) -> Option<(Side, &str)> {
    let bare = strip_txt(file);
    match bare.rsplit_once('.') {
        Some((stem, word)) if side_named(word).is_some() => return Some((side_named(word)?, stem)),
        Some((stem, "a" | "A")) if is_number(stem) => return Some((Side::Answer, stem)),
        Some(("I" | "i", stem)) if is_number(stem) => return Some((Side::Input, stem)),
        Some(("O" | "o", stem)) if is_number(stem) => return Some((Side::Answer, stem)),
        // Sources, statements and the like.
        Some((_, extension)) if bare == file && !is_number(extension) => return None,
        _ => {}
    }
    // `input00.txt`, `out_3.txt`, `input.txt`.
    let (word, rest) = bare.split_at(bare.bytes().take_while(u8::is_ascii_alphabetic).count());
    let number = rest.trim_start_matches(['-', '_', '.', ' ']);
    if let Some(side) = side_named(word)
        && (number.is_empty() || is_number(number))
    {
        return Some((side, number));
    }
    match by_folder {
        Some(side) => Some((side, bare)),
        None => is_number(file).then_some((Side::Input, file)),
    }
}

fn strip_txt(file: &str) -> &str {
    let split =
        file.rsplit_once('.').filter(|(_, extension)| extension.eq_ignore_ascii_case("txt"));
    split.map_or(file, |(bare, _)| bare)
}

fn side_named(word: &str) -> Option<Side> {
    match &*word.to_ascii_lowercase() {
        "in" | "input" | "inputs" => Some(Side::Input),
        "out" | "output" | "outputs" | "ans" | "answer" | "answers" => Some(Side::Answer),
        _ => None,
    }
}

/// How many leading folders every case lies in. They tell no case from another.
fn shared_folders<'a>(mut keys: impl Iterator<Item = &'a CaseKey<'a>>) -> usize {
    let Some(first) = keys.next() else { return 0 };
    keys.fold(first.len() - 1, |most, key| {
        key[..key.len() - 1].iter().zip(&first[..most]).take_while(|(a, b)| a == b).count()
    })
}

/// A name for a case that is safe on every system.
pub fn name(parts: &[&str]) -> String {
    let plain = |c: char| if c.is_alphanumeric() || "-.".contains(c) { c } else { '_' };
    let name: Vec<char> = parts.join("-").chars().map(plain).collect();
    let name = String::from_iter(&name[name.len().saturating_sub(LONGEST_NAME)..]);
    match name.trim_matches(['-', '.']) {
        "" => "case".into(),
        name if is_portable(name) => name.into(),
        name => format!("case-{name}"),
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use judge_compare::Rules;
    use judge_core::problem::task::{Checker, Grading};

    const LAYOUTS: [(&str, &str); 9] = [
        ("a_b_input#.txt", "a_b_output#.txt"),
        ("#.in", "#.out"),
        ("#.IN", "#.ans"),
        ("#.in.txt", "#.out.txt"),
        ("I.#", "O.#"),
        ("input/input#.txt", "output/output#.txt"),
        ("in/#.txt", "out/#.txt"),
        ("in/#.in", "out/#.out"),
        ("tests/#", "tests/#.a"),
    ];

    proptest! {
        #![proptest_config(ProptestConfig::with_cases(2000))]

        #[test]
        fn every_input_meets_its_own_answer_in_any_folder(
            (input, answer) in prop::sample::select(LAYOUTS.to_vec()),
            top in "(x[a-z é.]{0,5}/){0,3}",
            numbers in prop::collection::btree_set(0..200u8, 1..6),
        ) {
            let path = |pattern: &str, n: &u8| format!("{top}{}", pattern.replace('#', &n.to_string()));
            let mut paths = vec![format!("{top}README.md"), format!("__MACOSX/{top}._1.in")];
            paths.extend(numbers.iter().rev().flat_map(|n| [path(answer, n), path(input, n)]));
            let layout = pair(&paths, Task::Batch(Checker::Compare(Rules::default())));
            let found = layout.cases.iter().map(|case| {
                (case.name.clone(), paths[case.input].clone(), paths[case.answer.unwrap()].clone())
            });
            let wanted = numbers.iter().map(|n| (n.to_string(), path(input, n), path(answer, n)));
            prop_assert_eq!(Vec::from_iter(found), Vec::from_iter(wanted));
            prop_assert!(layout.unpaired.is_empty());
        }

        #[test]
        fn no_path_gives_a_name_that_could_leave_its_folder(
            stems in prop::collection::vec(r"([./:*\n ]|\.\./|con|in/|𝒳{60}|\PC){0,8}", 1..4),
        ) {
            let paths: Vec<_> = stems.iter().map(|stem| format!("{stem}.in")).collect();
            for Pair { name, .. } in pair(&paths, Task::Interactive(Grading::default())).cases {
                prop_assert!(!name.contains(['/', '\\', ':', '*', '\n']) && !name.starts_with('.'));
                prop_assert!((1..=200).contains(&name.len()) && name != "con");
            }
        }
    }
}
