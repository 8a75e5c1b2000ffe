//! What a package of any format comes to: plain data, in our own terms.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::path::Path;

use anyhow::{Result, ensure};
use glob::Pattern;
use judge_core::build::{language, sources};
use judge_core::problem::config::{Config, FileName, Group};
use judge_core::problem::helpers::{Role, UNUSED_VALIDATORS, VALIDATORS};
use judge_core::problem::submissions::{self, Expectation, Expectations};
use judge_core::util::text::{escape, wish_or_numbered};

use super::layout::{self, Pair};
use super::paths::file_name;
use super::tree::Files;

/// A setter's package, read but not yet stored.
#[derive(Default)]
pub struct Package {
    /// Such as `Kattis`.
    pub format: &'static str,
    /// All but the groups.
    pub(super) config: Config,
    /// Each lists its cases by their exact names.
    pub(super) groups: Vec<Group>,
    pub cases: Vec<Pair>,
    /// What goes in the problem's folder, besides its settings.
    pub files: Files,
    pub(super) expectations: Expectations,
    pub submissions: usize,
    /// The text of its English statement.
    pub statement: Option<String>,
    /// What to say at the import, such as what was left out.
    pub notes: Vec<String>,
    /// What bears on every verdict, and we cannot do.
    pub(super) unsupported: Vec<String>,
    /// What may make a verdict differ from the judge's.
    caveats: Vec<String>,
    /// The points that are full marks, by the name of the case.
    pub(super) full_marks: HashMap<String, f64>,
    unknown_keys: HashSet<String>,
    names: HashSet<String>,
}

impl Package {
    pub(super) fn new(format: &'static str) -> Self {
        Self { format, ..Self::default() }
    }

    /// Its `problem.toml`, given the name under which each of its cases is stored.
    pub fn config(&self, stored: &[String]) -> Config {
        let wished = self.cases.iter().map(|case| case.name.as_str());
        let renamed: HashMap<&str, &String> = wished.zip(stored).collect();
        let mut groups = self.groups.clone();
        for group in &mut groups {
            let names = group.cases.iter().filter_map(|name| renamed.get(name.as_str()));
            group.cases = globs(&names.map(|name| name.as_str()).collect(), stored);
        }
        Config {
            groups: Some(groups).filter(|groups| !groups.is_empty()),
            unsupported: Some(self.unsupported.join("; ")).filter(|reasons| !reasons.is_empty()),
            caveat: Some(self.caveats.join("; ")).filter(|caveats| !caveats.is_empty()),
            full_marks: Some(self.full_marks_by_glob(stored)).filter(|marks| !marks.is_empty()),
            ..self.config.clone()
        }
    }

    fn full_marks_by_glob(&self, stored: &[String]) -> BTreeMap<String, f64> {
        let mut cases_by_points = BTreeMap::<u64, BTreeSet<&str>>::new();
        for (case, name) in self.cases.iter().zip(stored) {
            if let Some(points) = self.full_marks.get(&case.name) {
                cases_by_points.entry(points.to_bits()).or_default().insert(name);
            }
        }
        let mut marks = BTreeMap::new();
        for (points, cases) in cases_by_points {
            let points = f64::from_bits(points);
            marks.extend(globs(&cases, stored).into_iter().map(|glob| (glob, points)));
        }
        marks
    }

    /// Whether a program of its own decides what is right, and no comparison does.
    pub fn has_judging_program(&self) -> bool {
        self.entries().iter().any(|entry| matches!(&**entry, "checker/" | "interactor/" | "tools/"))
    }

    /// The files and folders that it has for a problem's folder.
    pub fn entries(&self) -> Vec<String> {
        let top = |path: &String| path.split_inclusive('/').next().unwrap_or(path).to_owned();
        BTreeSet::from_iter(self.files.keys().map(top)).into_iter().collect()
    }

    /// Each reason for which some of its cases will be `ERR`.
    pub fn obstacles(&self) -> Vec<String> {
        let mut reasons = self.unsupported.clone();
        for group in &self.groups {
            reasons.extend(group.unsupported.iter().map(|why| format!("{}: {why}", group.name)));
        }
        reasons
    }

    /// Returns the case, under a name that no other has.
    pub(super) fn add_case(
        &mut self,
        path: &str,
        input: usize,
        answer: Option<usize>,
    ) -> &mut Pair {
        let wish = layout::name(&Vec::from_iter(path.split('/')));
        let is_taken = |name: &str| self.names.contains(&name.to_lowercase());
        let name = wish_or_numbered(&wish, &format!("{wish}-"), is_taken);
        self.names.insert(name.to_lowercase());
        self.cases.push(Pair { name, input, answer, class: 0 });
        self.cases.last_mut().expect("it was just added")
    }

    /// Says this at the import, and again with every verdict.
    pub(super) fn add_caveat(&mut self, caveat: String) {
        self.notes.push(caveat.clone());
        self.caveats.push(caveat);
    }

    /// A key that we do not know may bear on a verdict. Each is named once, with the first file
    /// that has it.
    pub(super) fn add_unknown_keys(&mut self, file: &str, keys: Vec<String>) {
        for key in keys {
            if self.unknown_keys.insert(key.clone()) {
                self.add_caveat(format!("`{key}` in {file} is not known, and not used"));
            }
        }
    }

    /// Adds the checker or the interactor.
    pub(super) fn add_helper(&mut self, role: Role, program: Files) {
        if !can_build(&program) {
            self.unsupported.push(format!("its {role} is in a language that we lack"));
        }
        self.add_files(&role.to_string(), program);
    }

    pub(super) fn add_validator(&mut self, name: &str, program: Files) {
        if can_build(&program) {
            self.add_program(VALIDATORS, name, program);
        } else {
            self.add_unused_validator(name, program, "we lack its language");
        }
    }

    /// Keeps a validator where `verify` will say that it was not run.
    pub(super) fn add_unused_validator(&mut self, name: &str, program: Files, reason: &str) {
        self.add_program(UNUSED_VALIDATORS, name, program);
        self.notes.push(format!("the validator {name} is left out: {reason}"));
    }

    /// Adds a solution, in `folder` if that is one of ours, and otherwise among the others.
    pub(super) fn add_submission(
        &mut self,
        folder: &str,
        name: &str,
        program: Files,
        expectation: Expectation,
    ) {
        let usual = Expectation::of_folder(folder);
        let folder = if usual.is_some() { folder } else { submissions::OTHER };
        let path = self.add_program(folder, name, program);
        if usual.as_ref() != Some(&expectation) {
            self.expectations.expect.insert(path, expectation);
        }
        self.submissions += 1;
    }

    pub(super) fn add_files(&mut self, folder: &str, files: Files) {
        self.files
            .extend(files.into_iter().map(|(path, bytes)| (format!("{folder}/{path}"), bytes)));
    }

    /// Stores a program as a file if it is just the file `name`, and else as a folder. Returns where.
    fn add_program(&mut self, folder: &str, name: &str, mut program: Files) -> String {
        let path = format!("{folder}/{name}");
        if program.len() == 1
            && !self.has_path(&path)
            && let Some(source) = program.remove(name)
        {
            self.files.insert(path.clone(), source);
            return path;
        }
        // A folder with an extension would look like a source.
        let wish = format!("{folder}/{}", name.replace('.', "_"));
        let path = wish_or_numbered(&wish, &format!("{wish}_"), |path| self.has_path(path));
        self.add_files(&path, program);
        path
    }

    /// Whether it has a file or a folder at this path, in either case.
    fn has_path(&self, path: &str) -> bool {
        self.files.keys().filter_map(|stored| stored.split_at_checked(path.len())).any(
            |(start, rest)| {
                start.eq_ignore_ascii_case(path) && (rest.is_empty() || rest.starts_with('/'))
            },
        )
    }

    /// For a package whose scoring our groups cannot express.
    pub(super) fn leave_out_points(&mut self) {
        for group in &mut self.groups {
            group.points = None;
        }
        self.notes
            .push("its points are left out: they are not a sum of all-or-nothing subtasks".into());
    }

    /// Fails unless this makes a problem, and can be written within its folder.
    pub(super) fn finish(&mut self) -> Result<()> {
        let reasons: String = self.unsupported.iter().map(|why| format!("; {why}")).collect();
        ensure!(!self.cases.is_empty(), "the package has no cases{}", escape(reasons));
        if self.expectations != Expectations::default() {
            self.files
                .insert(submissions::FILE.into(), toml::to_string(&self.expectations)?.into());
        }
        for path in self.files.keys() {
            let is_plain = path.split('/').all(|part| FileName::try_from(part.to_owned()).is_ok());
            ensure!(is_plain, "`{}` cannot name a file; rename it in the package", escape(path));
        }
        Ok(())
    }
}

fn can_build(program: &Files) -> bool {
    let is_known = |path: &String| language::of(Path::new(file_name(path))).is_some();
    program.keys().any(|path| is_known(path) || sources::SCRIPTS.contains(&path.as_str()))
}

/// Globs that match the `members` and no other of `all`: one for each prefix that is wholly theirs.
fn globs(members: &BTreeSet<&str>, all: &[String]) -> Vec<String> {
    let mut is_wholly_theirs = HashMap::new();
    let prefixes = |name: &str| Vec::from_iter(name.match_indices('-').map(|(at, _)| at + 1));
    for name in all {
        for end in prefixes(name) {
            *is_wholly_theirs.entry(&name[..end]).or_insert(true) &=
                members.contains(name.as_str());
        }
    }
    let mut globs = Vec::new();
    for name in members {
        let end = prefixes(name).into_iter().find(|&end| is_wholly_theirs[&name[..end]]);
        globs.push(end.map_or(Pattern::escape(name), |end| Pattern::escape(&name[..end]) + "*"));
    }
    globs.dedup();
    globs
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig::with_cases(2000))]

        #[test]
        fn the_globs_of_a_group_match_its_members_and_no_other_case(
            cases in prop::collection::btree_map(r"[ab\[*-]{1,5}", any::<bool>(), 1..12),
        ) {
            let all: Vec<String> = cases.keys().cloned().collect();
            let members = all.iter().map(String::as_str).filter(|name| cases[*name]).collect();
            let globs = globs(&members, &all);
            for (name, is_member) in &cases {
                let matches = globs.iter().any(|glob| Pattern::new(glob).unwrap().matches(name));
                prop_assert_eq!(matches, *is_member, "{} in {:?}", name, globs);
            }
        }
    }
}
