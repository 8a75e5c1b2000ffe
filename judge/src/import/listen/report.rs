//! Says what arrives.

use anyhow::Result;
use judge_core::view::console::{self, print};
use judge_core::view::log::{line, next, warn};
use judge_core::view::style::{WARN, clip, paint};

use super::arrivals::ListenEvent;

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
        ListenEvent::Received { name, title, log } => {
            let heading = format!("{}: {}", clip(name, 100), clip(title, 100));
            print(&(line("received", heading) + &log.text))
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
            let concerns: String = log.concerns.iter().map(|it| format!(" ({it})")).collect();
            line(
                "received",
                format_args!("{}{}: {}", clip(name, 100), paint(WARN, concerns), clip(title, 100)),
            )
        }
        ListenEvent::Ready(_) => return None,
        ListenEvent::Failed(error) => console::error_text(error),
    })
}
