//! rust-competitive-helper keeps Competitive Companion's message in a comment on line 1 of each
//! solution.

use std::path::Path;

use anyhow::{Context, Result};
use judge_core::util::decode::read_text;
use judge_core::util::files;
use judge_core::util::text::show;

use super::{Practice, PracticeReader, oj};
use crate::import::formats::companion::Message;

/// Around the `main` that runs the helper's own tests, which it leaves out of a submission.
const MARKS: [&str; 2] = ["//START MAIN", "//END MAIN"];
const MAIN_TO_WRITE: &str = r#"todo!("call `run` on stdin and stdout");"#;

pub fn read(folder: &Path, reader: &mut PracticeReader) -> Result<()> {
    for source in files::sorted_entries(folder)? {
        if let Some(code) = solution_in(&source) {
            let problem = problem(&source, &code, reader).with_context(|| show(&source));
            reader.found.problems.push(problem);
        }
    }
    Ok(())
}

/// The text of a file, if that is one of the helper's solutions.
pub fn solution_in(path: &Path) -> Option<String> {
    path.extension().filter(|extension| *extension == "rs")?;
    read_text(path).ok().filter(|code| code.starts_with("//{\""))
}

fn problem(source: &Path, code: &str, reader: &PracticeReader) -> Result<Practice> {
    let json = code.lines().next().unwrap_or_default().trim_start_matches('/');
    let message = Message::parse(json.as_bytes()).context("line 1 is no Companion message")?;
    // A task that is still open is a package, and an archived one is a file.
    let package = source.ancestors().nth(2).filter(|_| source.ends_with("src/main.rs"));
    let own_name = package.unwrap_or(source).file_stem().unwrap_or_default().to_string_lossy();
    let mut problem = Practice::of(&message, source, &own_name, reader)?;
    if let Some(package) = package {
        oj::add_cases(package, &mut problem)?;
    }
    problem.solution = Some(source.to_owned());
    if let Some((before, after)) = around_own_main(code) {
        // How `run` is given its input differs from one library to the next.
        problem.lacks_main = !before.contains("fn submit()") && !after.contains("fn submit()");
        let body = if problem.lacks_main { MAIN_TO_WRITE } else { "submit();" };
        problem.adapted_code = Some(format!("{before}fn main() {{\n    {body}\n}}{after}"));
    }
    Ok(problem)
}

/// The code before and after the helper's `main`, if there is no other.
fn around_own_main(code: &str) -> Option<(&str, &str)> {
    let (before, rest) = code.split_once(MARKS[0])?;
    let (_, after) = rest.split_once(MARKS[1])?;
    (!before.contains("fn main()") && !after.contains("fn main()")).then_some((before, after))
}
