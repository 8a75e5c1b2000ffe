//! Says what a command made, and what to run next.

use std::fmt::Display;
use std::io::Write;
use std::path::{MAIN_SEPARATOR, Path};

use anyhow::Result;

use super::console;
use super::excerpts::Window;
use super::settings::settings_line;
use super::style::{DIM, WARN, clip, paint};
use crate::util::shell::{command, quote};
use crate::util::text::{count, escape, show};
use crate::workflow::actions::Action;
use crate::workflow::add::Added;
use crate::workflow::listen::ListenEvent;
use crate::workflow::merge::Merged;

/// A longer list is cut short, and counted.
const LISTED: usize = 20;

/// Writes to stdout, with no line of progress to mind.
pub fn print(text: &str) -> Result<()> {
    Ok(anstream::stdout().write_all(text.as_bytes())?)
}

/// A line with a label in the margin.
pub(super) fn line(label: &str, text: impl Display) -> String {
    format!("{} {text}\n", paint(DIM, format_args!("{label:<8}")))
}

/// Suggests one of our commands on a problem.
pub fn next(name: &str, problem: &str) -> String {
    line("next", command(name, [problem]))
}

/// A line or more for each action.
pub fn log(actions: &[Action]) -> String {
    actions.iter().map(action).collect()
}

/// The files of a case that `add` has saved, or found to be there already.
pub fn added(added: &Added) -> String {
    let label = |is_new| if is_new { "saved" } else { "kept" };
    let mut text = line(label(added.is_new_input), show(&added.case.input));
    if let Some(answer) = &added.case.answer {
        text += &line(label(added.is_new_answer), show(answer));
        if added.is_new_answer && !added.is_answer_named {
            text.extend(Window::VERBOSE.start_of(answer).iter().map(|shown| line("", shown)));
        }
    }
    text
}

/// What to do after `init` in `root`, which the user named as `typed`.
pub fn initialised(log: &[Action], root: &Path, typed: Option<&Path>) -> String {
    let mut text = String::new();
    if log.is_empty() {
        text += &line("kept", format_args!("{}: nothing is missing", show(root)));
    }
    if let Some(folder) = typed {
        text += &line("next", format_args!("cd {}", quote(&folder.to_string_lossy())));
    }
    text + &line("next", "judge new PROBLEM, or judge listen")
}

/// Prints what `listen` does, as it goes.
pub fn tell(event: ListenEvent) -> Result<()> {
    match event {
        ListenEvent::Listening(addresses) => {
            let addresses: Vec<_> = addresses.iter().map(ToString::to_string).collect();
            let advice = "click Competitive Companion on a problem or a contest; Ctrl-C stops";
            print(&(line("listening on", addresses.join(" and ")) + &line("next", advice)))
        }
        ListenEvent::Refused(cause) => {
            print(&warn("refused", format_args!("a request: {}", clip(cause, 200))))
        }
        ListenEvent::Received { name, title, log: actions } => {
            let heading = format!("{}: {}", clip(name, 100), clip(title, 100));
            print(&(line("received", heading) + &log(actions)))
        }
        ListenEvent::Ready(name) => print(&next("test", name)),
        ListenEvent::Failed(error) => {
            console::error(error);
            Ok(())
        }
    }
}

/// The same in one line for each problem, as `watch --listen` says it.
pub fn in_brief(event: ListenEvent) -> Option<String> {
    Some(match event {
        ListenEvent::Listening(addresses) => line("listening on", addresses.first()?),
        ListenEvent::Refused(cause) => {
            warn("refused", format_args!("a request: {}", clip(cause, 200)))
        }
        ListenEvent::Received { name, title, log } => {
            let concerns: String =
                log.iter().filter_map(concern).map(|it| format!(" ({it})")).collect();
            line(
                "received",
                format_args!("{}{}: {}", clip(name, 100), paint(WARN, concerns), clip(title, 100)),
            )
        }
        ListenEvent::Ready(_) => return None,
        ListenEvent::Failed(error) => console::error_text(error),
    })
}

/// A few words for what the user has to see to in a received problem.
fn concern(action: &Action) -> Option<&'static str> {
    match action {
        Action::NeedsInteractor { .. } => Some("needs an interactor"),
        Action::Unsupported(_) => Some("cannot be judged"),
        Action::SettingsKept { .. } => Some("its settings differ from the judge's"),
        Action::Merged(merged) if !merged.disputed.is_empty() => {
            Some("an answer differs from yours")
        }
        _ => None,
    }
}

/// The warning for a new problem whose name has so far been short for `other`.
pub fn shadowing(name: &str, other: &str) -> String {
    format!("`{name}` is a new problem here, though `judge test {name}` meant {}", escape(other))
}

fn action(action: &Action) -> String {
    match action {
        Action::Made(path) => line("made", show(path)),
        Action::MadeFolder(path) => line("made", format_args!("{}{MAIN_SEPARATOR}", show(path))),
        Action::Extended(path) => line("extended", show(path)),
        Action::Unpaired(files) => warn_of_each("unpaired", files),
        Action::Merged(cases) => merged(cases),
        Action::Unsupported(why) => warn("note", escape(why)),
        Action::NeedsInteractor { problem } => {
            let command = command("new", [problem, "--interactor"]);
            warn(
                "note",
                format_args!("it is interactive, so judging it needs an interactor: {command}"),
            )
        }
        Action::Saved { path, settings } => {
            line("saved", format_args!("{} in {}", settings_line(settings), show(path)))
        }
        Action::BuiltCrates(crates) => line("built", crates.join(", ")),
        Action::EditionKept { judges } => warn(
            "note",
            format_args!(
                "the judge has edition {judges}; `cargo fix --edition` moves your solutions to it"
            ),
        ),
        Action::SettingsKept { path, judges } => {
            let settings = settings_line(judges);
            warn(
                "note",
                format_args!("{} was left alone, but the judge has {settings}", show(path)),
            )
        }
    }
}

/// How many cases were added, and what became of the others.
pub(super) fn merged(merged: &Merged) -> String {
    let mut text =
        line("added", format_args!("{} to {}", count(merged.added, "case"), show(&merged.folder)));
    if merged.replaced > 0 {
        text += &line("replaced", count(merged.replaced, "case"));
    }
    if merged.skipped > 0 {
        text += &line("skipped", format_args!("{} already there", count(merged.skipped, "case")));
    }
    let renamed = merged.renamed.iter().map(|(wanted, name)| {
        format!("{} to {}: another case has the name", escape(wanted), escape(name))
    });
    let disputed = merged.disputed.iter().map(|answer| {
        format!(
            "{}: the new answer to this input differs; `import --force` takes the new one",
            show(answer)
        )
    });
    text + &warn_of_each("renamed", &Vec::from_iter(renamed))
        + &warn_of_each("kept", &Vec::from_iter(disputed))
}

/// A line that asks for attention.
pub(super) fn warn(label: &str, text: impl Display) -> String {
    format!("{} {text}\n", paint(WARN, format_args!("{label:<8}")))
}

/// A line for each of the first few texts, and a count of the rest.
pub(super) fn warn_of_each(label: &str, texts: &[String]) -> String {
    let mut text: String = texts.iter().take(LISTED).map(|text| warn(label, text)).collect();
    if texts.len() > LISTED {
        text += &warn(label, format_args!("… and {} more", texts.len() - LISTED));
    }
    text
}
