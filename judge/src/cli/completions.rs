//! `judge completions`: clap's script for commands and flags, with problems' names added.

use std::io::{self, Write};

use anyhow::Result;
use clap_complete::Shell;

use crate::problem::verdict::ExitStatus;
use crate::problem::workspace::Workspace;

/// Wraps clap's function. Names are read a line at a time, so the shell never expands one.
const BASH: &str = r#"
_judge_with_problems() {
    _judge "$@"
    local word=${COMP_WORDS[COMP_CWORD]} name names=()
    [[ $COMP_CWORD -ge 2 && $word != -* ]] || return 0
    case ${COMP_WORDS[COMP_CWORD-1]} in VALUE_FLAGS) return 0 ;; esac
    case ${COMP_WORDS[1]} in COMMANDS) ;; *) return 0 ;; esac
    while IFS= read -r name; do
        [[ $name == "$word"* ]] && names+=("$(printf %q "$name")")
    done < <(judge problems 2> /dev/null)
    COMPREPLY=("${names[@]}")
}
complete -F _judge_with_problems -o bashdefault -o default judge
"#;

const ZSH: &str = r#"_judge_problems() { compadd -- ${(f)"$(judge problems 2> /dev/null)"} }"#;

const FISH: &str = "complete -c judge -n '__fish_seen_subcommand_from COMMANDS' -a '(judge problems 2> /dev/null)'\n";

/// Print a completion script for a shell
#[derive(clap::Args)]
#[command(after_help = "Example:\n  source <(judge completions bash)")]
pub struct Args {
    shell: Shell,
}

pub fn run(args: &Args, mut judge: clap::Command) -> Result<ExitStatus> {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut judge, "judge", &mut script);
    let script = String::from_utf8(script)?;
    let takes_problem = |command: &&clap::Command| {
        command.get_positionals().any(|argument| argument.get_id().as_str().starts_with("problem"))
    };
    let commands: Vec<_> =
        judge.get_subcommands().filter(takes_problem).map(clap::Command::get_name).collect();
    let script = match args.shell {
        Shell::Bash => {
            script
                + &BASH
                    .replace("COMMANDS", &commands.join("|"))
                    .replace("VALUE_FLAGS", &value_flags(&judge).join("|"))
        }
        Shell::Fish => script + &FISH.replace("COMMANDS", &commands.join(" ")),
        Shell::Zsh => for_zsh(&script),
        _ => script,
    };
    io::stdout().write_all(script.as_bytes())?;
    Ok(ExitStatus::Passed)
}

/// Prints the problems' names for the scripts, a line each.
pub fn print_problems() -> Result<ExitStatus> {
    for name in
        Workspace::find()?.problems()?.iter().filter(|name| !name.contains(char::is_control))
    {
        writeln!(io::stdout(), "{name}")?;
    }
    Ok(ExitStatus::Passed)
}

/// The flags after which a word is a value, and no problem.
fn value_flags(judge: &clap::Command) -> Vec<String> {
    let mut flags = Vec::new();
    let arguments = judge.get_subcommands().flat_map(clap::Command::get_opts);
    for argument in arguments.filter(|argument| argument.get_action().takes_values()) {
        flags.extend(argument.get_long().map(|long| format!("--{long}")));
        flags.extend(argument.get_short().map(|short| format!("-{short}")));
    }
    flags.sort();
    flags.dedup();
    flags
}

fn for_zsh(script: &str) -> String {
    let mut lines = Vec::new();
    for line in script.lines() {
        let is_problem = line.trim_start_matches(['\'', '*', ':']).starts_with("problem");
        lines.push(if is_problem {
            line.replace(":_default", ":_judge_problems")
        } else {
            line.to_owned()
        });
    }
    // The first line must stay `#compdef`.
    lines.insert(1, ZSH.to_owned());
    lines.join("\n") + "\n"
}
