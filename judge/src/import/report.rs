//! Says what `import` made of a package, or of another tool's folder.

use std::path::Path;

use judge_core::util::shell::command;
use judge_core::util::text::{count, escape, show};
use judge_core::view::error::describe;
use judge_core::view::log::{Log, line, warn, warn_of_each};
use judge_core::view::style::clip;

use super::all::{Moved, MovedIn};
use super::code::SolutionFate;
use super::install::{Differences, Setting};
use super::one::Unpacked;

/// What a package put in the problem's folder, or how that differs from it.
pub fn unpacked(package: &Unpacked) -> String {
    let Unpacked { format, home, differences, .. } = package;
    let mut text = match differences {
        None => line(
            "made",
            format_args!("{} from the {format} package: {}", show(home), contents(package)),
        ),
        Some(same) if same.is_empty() => {
            line("kept", format_args!("{}: it matches the {format} package", show(home)))
        }
        Some(found) => self::differences(found, home),
    };
    text += &warn_of_each("note", &Vec::from_iter(package.notes.iter().map(escape)));
    let obstacles = package
        .obstacles
        .iter()
        .map(|why| format!("not supported, so cases get ERR: {}", escape(why)));
    text += &warn_of_each("note", &Vec::from_iter(obstacles));
    if package.is_installed() && !package.entries.is_empty() {
        text += &warn(
            "note",
            "nothing was run; `test` and `verify` run the package's programs with your rights",
        );
    }
    text
}

fn contents(package: &Unpacked) -> String {
    let mut parts = vec!["problem.toml".to_owned()];
    parts.extend(package.entries.iter().map(escape));
    parts.join(", ")
}

fn differences(found: &Differences, home: &Path) -> String {
    let mut lines: Vec<String> = found.settings.iter().map(setting).collect();
    for (names, fate) in [
        (&found.extra, "is not in the package"),
        (&found.changed, "is different in the package"),
        (&found.missing, "is only in the package"),
    ] {
        lines.extend(names.iter().map(|name| format!("{} {fate}", escape(name))));
    }
    let home = show(home);
    warn_of_each("differs", &lines)
        + &match &found.backup {
            None => warn(
                "kept",
                format_args!("{home} as it is; `import --settings` takes the package's"),
            ),
            Some(backup) if backup.exists() => {
                line("updated", format_args!("{home}; what that replaced is in {}", show(backup)))
            }
            Some(_) => line("updated", home),
        }
}

fn setting(Setting { key, ours, theirs }: &Setting) -> String {
    let [ours, theirs] = [ours, theirs]
        .map(|value| value.as_ref().map_or("not set".into(), |value| clip(value.to_string(), 60)));
    format!("{key} is {ours} here, and {theirs} in the package")
}

/// One problem of `import --all`.
fn moved(problem: &Moved) -> String {
    let Moved { name, origin, cases, .. } = problem;
    let total = count(cases.names.len(), "case");
    let solution = match &problem.solution {
        SolutionFate::Copied { path, .. } => show(path),
        SolutionFate::Absent | SolutionFate::Kept { .. } => "no solution".into(),
    };
    let mut text =
        line("imported", format_args!("{name}: {total} and {solution}, from {}", show(origin)));
    match &problem.solution {
        SolutionFate::Copied { lacking, .. } if !lacking.is_empty() => {
            let modules = escape(lacking.join(", "));
            text += &warn("lacks", format_args!("the module {modules}; add it, or do without"));
        }
        SolutionFate::Kept { ours, theirs } => {
            let (ours, theirs) = (show(ours), show(theirs));
            text += &warn("kept", format_args!("{ours}; {theirs} differs, and was not copied"));
        }
        _ => {}
    }
    if !cases.disputed.is_empty() {
        let mut log = Log::default();
        cases.tell(&mut log);
        text += &log.text;
    }
    text += &problem.warnings.text;
    text + &warn_of_each("note", &Vec::from_iter(problem.notes.iter().map(escape)))
}

/// Each problem of `import --all`, and a total.
pub fn moved_in(all: &MovedIn) -> String {
    let mut text = String::new();
    for problem in &all.problems {
        text += &problem.as_ref().map_or_else(|error| warn("failed", describe(error)), moved);
    }
    let is_left = |moved: &&Moved| matches!(moved.solution, SolutionFate::Kept { .. });
    let left = all.problems.iter().flatten().filter(is_left).count();
    let done = all.problems.iter().flatten().count() - left;
    text += &format!("\n{done} of {} imported", count(all.problems.len(), "problem"));
    if left > 0 {
        text += &format!("; {} left out, as the problem has another", count(left, "solution"));
    }
    text += "\n";
    if let Some(first) = all.passed_over.first() {
        let sources = count(all.passed_over.len(), "other source");
        text += &warn("note", format_args!("it passed over {sources}, such as {}", show(first)));
    }
    text += &mains_to_write(all);
    for library in all.dependencies.added.iter().map(escape) {
        text += &line(
            "added",
            format_args!("your library {library} to Cargo.toml; it stays where it is"),
        );
    }
    if !all.dependencies.missing.is_empty() {
        text += &warn("note", "the solutions use crates that [dependencies] in Cargo.toml lacks:");
        text.extend(all.dependencies.missing.iter().map(|entry| line("", escape(entry))));
    }
    text + &line("next", command("test", [""; 0]))
}

fn mains_to_write(all: &MovedIn) -> String {
    let mut sources = Vec::new();
    for problem in all.problems.iter().flatten().filter(|problem| problem.lacks_main) {
        if let SolutionFate::Copied { path, .. } = &problem.solution {
            sources.push(path);
        }
    }
    let Some(first) = sources.first() else { return String::new() };
    let (solutions, first) = (count(sources.len(), "solution"), show(first));
    warn(
        "to do",
        format_args!("write the `main` of {solutions}, such as {first}; each has a `todo!`"),
    )
}
