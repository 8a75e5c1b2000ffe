//! Makes a folder into a workspace: a Cargo package whose `cargo test` runs the cases.

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use glob::{MatchOptions, Pattern};
use judge_core::problem::name::slug;
use judge_core::scaffold::create;
use judge_core::util::decode::read_text;
use judge_core::util::files;
use judge_core::util::text::show;
use judge_core::view::log::Log;
use toml::{Table, Value};

const FORWARDER: &str = include_str!("templates/cases.rs");
const TEST_TARGET: &str = "[[test]]\nname = \"cases\"\nharness = false\n";
const ATTRIBUTES: &str = "# Cases are judged byte for byte, so git must not convert their line ends.\ntestdata/** -text\n";

/// Adds what is missing. Whatever is in the way is found before anything is written.
pub fn init(root: &Path, log: &mut Log) -> Result<()> {
    let manifest = root.join("Cargo.toml");
    let forwarder = root.join("tests").join("cases.rs");
    let is_package = files::is_taken(&manifest);
    let lacks_target = is_package && lacks_test_target(&manifest)?;
    ensure!(
        !forwarder.exists() || runs_the_suite(&read_text(&forwarder)?),
        "{} is a test of your own, and the cases need its name; rename it",
        show(&forwarder)
    );
    files::create_folder(root)?;
    create(&forwarder, FORWARDER, log)?;
    if !is_package {
        create(&manifest, &new_manifest(&root.canonicalize()?), log)?;
    } else if lacks_target {
        append(&manifest, TEST_TARGET, log)?;
    }
    // The root is found by this folder, and git keeps no empty ones.
    if files::entries(&root.join("testdata"))?.is_empty() {
        create(&root.join("testdata").join(".gitkeep"), "", log)?;
    }
    let is_rule = |line: &str| line.split_whitespace().eq(["testdata/**", "-text"]);
    require(&root.join(".gitattributes"), is_rule, ATTRIBUTES, log)?;
    let is_rule = |line: &str| line.trim().trim_matches('/') == "target";
    require(&root.join(".gitignore"), is_rule, "/target\n", log)
}

fn runs_the_suite(source: &str) -> bool {
    source.contains("judge") && source.contains("suite")
}

fn lacks_test_target(manifest: &Path) -> Result<bool> {
    let text = read_text(manifest)?;
    let name = show(manifest);
    let table: Table = text.parse().with_context(|| name.clone())?;
    ensure!(
        table.contains_key("package"),
        "{name} has no [package]; name a folder for a new one, as in `judge init solutions`"
    );
    let mut tests = table.get("test").and_then(Value::as_array).into_iter().flatten();
    let Some(test) = tests.find(|test| test.get("name") == Some(&"cases".into())) else {
        ensure!(
            format!("{text}\n{TEST_TARGET}").parse::<Table>().is_ok(),
            "{name} lists its tests inline; add {{ name = \"cases\", harness = false }} to them"
        );
        return Ok(true);
    };
    ensure!(
        test.get("harness") == Some(&false.into())
            && test.get("path").is_none_or(|path| path.as_str() == Some("tests/cases.rs")),
        "{name} has a test of your own named `cases`, and the cases need that name; rename it"
    );
    Ok(false)
}

fn new_manifest(root: &Path) -> String {
    let name = match slug(&root.file_name().unwrap_or_default().to_string_lossy()) {
        slug if slug.starts_with(|c: char| c.is_ascii_alphabetic()) => slug,
        slug => format!("solutions_{slug}").trim_end_matches('_').to_owned(),
    };
    // Cargo refuses a package that lies in a workspace without being a member or a root, and one
    // that is both.
    let workspace = if is_member(root) { "" } else { "[workspace]\n\n" };
    format!(
        "[package]\nname = \"{name}\"\nversion = \"0.1.0\"\nedition = \"2021\"\npublish = false\n\n\
         {workspace}{TEST_TARGET}\n[dependencies]\n"
    )
}

/// Whether the nearest Cargo workspace above this folder counts it as a member.
fn is_member(root: &Path) -> bool {
    let outer = root.ancestors().skip(1).find_map(|folder| {
        let mut table: Table = read_text(&folder.join("Cargo.toml")).ok()?.parse().ok()?;
        Some((table.remove("workspace")?, root.strip_prefix(folder).ok()?))
    });
    let Some((workspace, path)) = outer else { return false };
    let listed = |key| {
        let list = workspace.get(key).and_then(Value::as_array).into_iter().flatten();
        list.filter_map(Value::as_str)
            .map(|entry| entry.trim_start_matches("./").trim_end_matches('/'))
    };
    let options = MatchOptions { require_literal_separator: true, ..MatchOptions::new() };
    let matches = |glob| Pattern::new(glob).is_ok_and(|glob| glob.matches_path_with(path, options));
    listed("members").any(matches) && !listed("exclude").any(|folder| path.starts_with(folder))
}

/// Sees to it that some line of a file is the rule.
fn require(path: &Path, is_rule: fn(&str) -> bool, rule: &str, log: &mut Log) -> Result<()> {
    create(path, rule, log)?;
    let text = fs::read(path).with_context(|| format!("cannot read {}", show(path)))?;
    if String::from_utf8_lossy(&text).trim_start_matches('\u{feff}').lines().any(is_rule) {
        return Ok(());
    }
    append(path, rule, log)
}

/// Adds a paragraph with the file's own line ends. Appending leaves the user's bytes, links and
/// permissions as they are.
fn append(path: &Path, paragraph: &str, log: &mut Log) -> Result<()> {
    let context = || format!("cannot add to {}", show(path));
    let old = fs::read(path).with_context(context)?;
    ensure!(!old.contains(&0), "{}: it is not UTF-8; save it again as that", context());
    let gap = match old.last() {
        None => "",
        Some(b'\n') => "\n",
        Some(_) => "\n\n",
    };
    let line_end = if old.windows(2).any(|pair| pair == b"\r\n") { "\r\n" } else { "\n" };
    let addition = format!("{gap}{paragraph}").replace('\n', line_end);
    let file = File::options().append(true).open(path);
    file.and_then(|mut file| file.write_all(addition.as_bytes())).with_context(context)?;
    log.line("extended", show(path));
    Ok(())
}
