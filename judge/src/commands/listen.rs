//! `judge listen`.

use std::num::NonZeroUsize;

use anyhow::Result;

use crate::import::listener::Listener;
use crate::import::naming::Namer;
use crate::import::{self, Message};
use crate::process::interrupt;
use crate::report::{self, Receipt, style};
use crate::verdict::Standing;
use crate::workspace::Workspace;

/// Receive problems and contests from the Competitive Companion browser extension
#[derive(clap::Args)]
#[command(after_help = "Examples:
  judge listen            until Ctrl-C
  judge listen --count 1  one problem")]
pub struct Args {
    /// The port, or 0 for any [default: the first of the extension's that is free]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Stop after this many problems
    #[arg(long, value_name = "N")]
    count: Option<NonZeroUsize>,
}

pub fn run(args: &Args) -> Result<Standing> {
    interrupt::catch();
    let workspace = Workspace::find()?;
    let listener = Listener::start(args.port)?;
    let (mut receipt, mut namer) = (Receipt::default(), Namer::default());
    let addresses: Vec<_> = listener.addresses.iter().map(ToString::to_string).collect();
    receipt.line("listening on", addresses.join(" and "));
    receipt.line("next", "click Competitive Companion on a problem or a contest; Ctrl-C stops");
    receipt.print()?;

    let (mut standing, mut received) = (Standing::Passed, 0);
    while args.count.is_none_or(|count| received < count.get()) {
        let message = match listener.next()? {
            Ok(message) => message,
            Err(refusal) => {
                receipt.warn(
                    "refused",
                    format_args!("a request: {}", style::clip(refusal.cause, 200)),
                );
                receipt.print()?;
                continue;
            }
        };
        received += 1;
        let result = receive(&workspace, &mut namer, &message, &mut receipt);
        receipt.print()?;
        // One problem's trouble must not cost the rest of the contest.
        standing = standing.max(result.inspect_err(report::error).unwrap_or(Standing::Unjudged));
    }
    Ok(standing)
}

fn receive(
    workspace: &Workspace,
    namer: &mut Namer,
    message: &Message,
    receipt: &mut Receipt,
) -> Result<Standing> {
    let name = namer.name(workspace, message)?;
    let title = style::clip(message.title(), 100);
    receipt.line("received", format_args!("{}: {title}", style::clip(&name, 100)));
    let standing = import::message(workspace, &name, message, false, receipt)?;
    receipt.next("test", &name);
    Ok(standing)
}
