//! What the command line says about itself.

use crate::fixture::{Project, Ran};

/// Every command that `--help` lists.
fn commands() -> Vec<String> {
    let help = Project::empty().judge(&["--help"]).stdout;
    let list =
        help.split_once("Commands:\n").unwrap().1.lines().take_while(|line| !line.is_empty());
    let names = list.map(|line| line.split_whitespace().next().unwrap().to_owned());
    names.filter(|name| name != "help").collect()
}

#[test]
fn each_command_has_an_example() {
    let project = Project::empty();
    assert!(commands().len() >= 12);
    for command in &commands() {
        let ran = project.judge(&[command, "--help"]);
        let (_, examples) = ran.exits(0).stdout.split_once("\nExample").expect(command);
        assert!(examples.contains(&format!("judge {command}")), "{examples}");
    }
}

#[test]
fn the_version_and_the_description_are_the_packages() {
    Project::empty().judge(&["--help"]).exits(0).says(env!("CARGO_PKG_DESCRIPTION"));
    Project::empty().judge(&["--version"]).exits(0).says(env!("CARGO_PKG_VERSION"));
}

#[test]
fn each_shells_script_asks_us_and_is_offered_commands_flags_and_problems() {
    let project = Project::empty();
    project.case("cf1a/1", "", "").case("cf$(touch hit)/1", "", "").case("other/1", "", "");
    for shell in ["bash", "zsh", "fish", "elvish", "powershell"] {
        project.judge(&["completions", shell]).exits(0).says("JUDGE_COMPLETE");
        for (typed, offered) in [
            ("judge stre", "stress"),
            ("judge test --time-l", "--time-limit"),
            ("judge run cf", "cf1a"),
        ] {
            let words: Vec<_> = typed.split(' ').collect();
            let mut command = project.command(&[&["--"], &words[..]].concat());
            command
                .env("JUDGE_COMPLETE", shell)
                .env("_CLAP_COMPLETE_INDEX", (words.len() - 1).to_string());
            let ran = Ran::of(command, "");
            let candidates =
                ran.exits(0).stdout.lines().flat_map(|line| line.split(['\t', ':']).next());
            assert_eq!(Vec::from_iter(candidates), [offered], "{shell}");
        }
    }
}
