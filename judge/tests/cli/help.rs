//! What the command line says about itself.

use crate::fixture::Project;

const COMMANDS: [&str; 10] =
    ["test", "init", "new", "add", "import", "listen", "stress", "verify", "bundle", "completions"];

#[test]
fn each_command_has_an_example() {
    let project = Project::empty();
    for command in COMMANDS {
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
