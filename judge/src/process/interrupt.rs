//! Ctrl-C as an error that unwinds, so that programs are stopped and scratch files removed.

use std::fmt;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use signal_hook::{consts, flag};

/// What shells report for a program ended by Ctrl-C.
pub const EXIT_STATUS: u8 = 130;

static PRESSED: OnceLock<Arc<AtomicBool>> = OnceLock::new();

#[derive(Debug)]
pub struct Interrupted;

impl fmt::Display for Interrupted {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("interrupted")
    }
}

impl std::error::Error for Interrupted {}

/// From now on, Ctrl-C makes [`check`] fail, and a second one exits at once. Call it only after
/// any prompt: a blocked read would not notice.
pub fn catch() {
    PRESSED.get_or_init(|| {
        let pressed = Arc::new(AtomicBool::new(false));
        // If a handler cannot be set, the signal still ends us, and our programs end with us.
        let _ = flag::register_conditional_shutdown(
            consts::SIGINT,
            EXIT_STATUS.into(),
            Arc::clone(&pressed),
        );
        for signal in [consts::SIGINT, consts::SIGTERM] {
            let _ = flag::register(signal, Arc::clone(&pressed));
        }
        pressed
    });
}

pub fn check() -> Result<(), Interrupted> {
    match PRESSED.get() {
        Some(pressed) if pressed.load(Relaxed) => Err(Interrupted),
        _ => Ok(()),
    }
}
