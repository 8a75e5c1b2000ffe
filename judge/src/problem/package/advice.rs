//! Kattis and Polygon packages: where their cases are, and what else in them affects a verdict.

use std::path::Path;

use anyhow::{Result, bail};

use super::archive::Archive;
use super::layout::is_litter;
use crate::problem::config::Tolerance;
use crate::util::text::{escape, show};

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Kattis,
    Polygon,
}

pub struct Package {
    kind: Kind,
    /// Its folder within the archive: empty, or ending in `/`.
    root: String,
}

impl Package {
    pub fn find(paths: &[String]) -> Result<Option<Self>> {
        let visible = paths.iter().filter(|path| !is_litter(path));
        let mut found: Vec<_> = visible.filter_map(|path| Self::marked_by(path)).collect();
        // Other tools use these file names too.
        found.retain(|package| paths.iter().any(|path| package.holds_case(path)));
        if let [one, other, ..] = &found[..]
            && one.root != other.root
        {
            let (one, other) = (escape(&one.root), escape(&other.root));
            bail!("{one} and {other} are different problems; import one folder at a time");
        }
        Ok(found.pop())
    }

    fn marked_by(path: &str) -> Option<Self> {
        let (root, file) = path.split_at(path.rfind('/').map_or(0, |at| at + 1));
        let kind = match file {
            "problem.yaml" => Kind::Kattis,
            "problem.xml" => Kind::Polygon,
            _ => return None,
        };
        Some(Self { kind, root: root.to_owned() })
    }

    /// Packages also hold inputs that are invalid on purpose, to test their validators.
    pub fn holds_case(&self, path: &str) -> bool {
        let folders = match self.kind {
            Kind::Kattis => ["data/sample/", "data/secret/"],
            Kind::Polygon => ["tests/", "pretests/"],
        };
        let inside = path.strip_prefix(&self.root);
        inside.is_some_and(|path| folders.iter().any(|folder| path.starts_with(folder)))
    }

    /// What to do by hand, so that the problem in `home` is judged as the package means it; and
    /// whether it is interactive.
    pub fn notes(&self, archive: &mut Archive, home: &Path) -> (Vec<String>, bool) {
        let mut reader = Reader { archive, root: &self.root, home, is_interactive: false };
        let notes = match self.kind {
            Kind::Kattis => reader.kattis(),
            Kind::Polygon => reader.polygon(),
        };
        (notes, reader.is_interactive)
    }
}

struct Reader<'a> {
    archive: &'a mut Archive,
    root: &'a str,
    home: &'a Path,
    is_interactive: bool,
}

impl Reader<'_> {
    fn kattis(&mut self) -> Vec<String> {
        let yaml = self.text(|path| path == "problem.yaml" || is_group_settings(path));
        let lines = yaml.lines().filter_map(|line| line.split('#').next());
        let lines: Vec<_> = lines.filter(|line| !line.starts_with("name")).collect();
        let words = lines.iter().flat_map(|line| line.split(|c| " \t:,[]\"'".contains(c)));
        let words: Vec<_> = words.filter(|word| !matches!(*word, "" | "-")).collect();
        self.is_interactive = words.contains(&"interactive");
        let role = if self.is_interactive { "interactor" } else { "checker" };
        let mut notes =
            Vec::from_iter(self.copy(role, |path| path.starts_with("output_validator")));
        let mut settings = Vec::new();
        if role == "interactor" {
            settings.push("interactive = true".to_owned());
        }
        if notes.is_empty() {
            settings.extend(default_comparison(&words));
        }
        notes.extend(self.copy("validator", |path| {
            path.starts_with("input_validators/") || path.starts_with("input_format_validators/")
        }));
        if !notes.is_empty() {
            settings.push("protocol = \"kattis\"".into());
        }
        notes.extend(self.set(&settings));
        notes
    }

    fn polygon(&mut self) -> Vec<String> {
        let xml = self.text(|path| path == "problem.xml");
        let number = |tag| between(&xml, &format!("<{tag}>"), "<")?.trim().parse::<u64>().ok();
        let mut settings = Vec::new();
        settings.extend(number("time-limit").map(|ms| format!("time-limit = \"{ms}ms\"")));
        let megabytes = number("memory-limit").map(|bytes| bytes >> 20);
        settings.extend(megabytes.map(|size| format!("memory-limit = \"{size}MB\"")));
        self.is_interactive = xml.contains("<interactor");
        if self.is_interactive {
            settings.push("interactive = true".into());
        }
        // testlib's `rcmp6` and its kin compare numbers to that many decimal places.
        if let Some(places @ ("4" | "6" | "9")) = between(&xml, "std::rcmp", ".") {
            settings.push("check = \"tokens\"".into());
            settings
                .extend(["absolute", "relative"].map(|kind| format!("{kind}-error = 1e-{places}")));
        }
        let usual = [("checker", "check"), ("interactor", "interactor"), ("validator", "val")];
        let copies = usual.into_iter().filter_map(|(role, stem)| {
            let element = between(&xml, &format!("<{role}"), &format!("</{role}"));
            let declared = element.and_then(|element| between(element, "<source path=\"", "\""));
            self.copy(role, |path| match declared {
                Some(declared) => path == declared,
                None => path.trim_start_matches("files/").starts_with(stem),
            })
        });
        copies.chain(self.set(&settings)).collect()
    }

    /// The positions of the files whose paths within the package match.
    fn files(&self, matches: impl Fn(&str) -> bool) -> Vec<usize> {
        let paths = self.archive.paths();
        let inside = |at: usize| paths[at].strip_prefix(self.root).filter(|path| !is_litter(path));
        (0..paths.len()).filter(|&at| inside(at).is_some_and(&matches)).collect()
    }

    fn text(&mut self, matches: impl Fn(&str) -> bool) -> String {
        self.files(matches).into_iter().take(100).map(|at| self.archive.text(at) + "\n").collect()
    }

    fn copy(&self, role: &str, matches: impl Fn(&str) -> bool) -> Option<String> {
        let paths = self.files(matches).into_iter().map(|at| &self.archive.paths()[at]);
        let (path, extension) =
            paths.filter_map(|path| Some((path, path.rsplit_once('.')?.1))).find(
                |(_, extension)| ["cpp", "cc", "c", "py", "rs", "java", "pas"].contains(extension),
            )?;
        let target = show(&self.home.join(format!("{role}.{extension}")));
        Some(format!("its {role} is {}; copy that to {target}, with any headers", escape(path)))
    }

    fn set(&self, settings: &[String]) -> Option<String> {
        let file = show(&self.home.join("problem.toml"));
        (!settings.is_empty()).then(|| format!("in {file}, set {}", settings.join(", ")))
    }
}

fn is_group_settings(path: &str) -> bool {
    path.ends_with("/testdata.yaml") || path.ends_with("/test_group.yaml")
}

/// Our settings for what Kattis does, given these flags, when a package has no checker.
fn default_comparison(words: &[&str]) -> Vec<String> {
    let check = if words.contains(&"space_change_sensitive") { "exact" } else { "tokens" };
    let mut settings = vec![format!("check = \"{check}\"")];
    if !words.contains(&"case_sensitive") {
        settings.push("ignore-case = true".into());
    }
    for kind in ["absolute", "relative"] {
        let flags = ["float_tolerance", &format!("float_{kind}_tolerance")];
        let given = words.windows(2).filter(|pair| flags.contains(&pair[0]));
        // Where groups differ, the strictest passes nothing that the judge would fail.
        let least = given
            .filter_map(|pair| Some(pair[1].parse::<Tolerance>().ok()?.0))
            .min_by(f64::total_cmp);
        settings.extend(least.map(|error| format!("{kind}-error = {error:e}")));
    }
    settings
}

fn between<'a>(text: &'a str, start: &str, end: &str) -> Option<&'a str> {
    Some(text.split_once(start)?.1.split_once(end)?.0)
}
