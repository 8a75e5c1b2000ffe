//! What the command line says about itself.

use crate::fixture::Project;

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
fn the_version_is_the_packages() {
    Project::empty().judge(&["--version"]).exits(0).says(env!("CARGO_PKG_VERSION"));
}

#[test]
fn each_shell_gets_completions_for_commands_and_flags() {
    for shell in ["bash", "zsh", "fish", "elvish", "powershell"] {
        Project::empty().judge(&["completions", shell]).exits(0).says("stress").says("time-limit");
    }
}
