//! Receives problems from the Competitive Companion browser extension.

mod http;
mod listener;
mod naming;

pub use listener::Listener;
pub use naming::Namer;
