//! Ctrl-C as an error that unwinds, so that programs are stopped and scratch files removed.

use std::fmt;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, OnceLock};

use signal_hook::{consts, flag};

/// What shells report for a program ended by Ctrl-C.
pub const EXIT_STATUS: u8 = 130;

type Flag = OnceLock<Arc<AtomicBool>>;

static PRESSED: Flag = OnceLock::new();
static OUT_OF_DATE: Flag = OnceLock::new();

/// The error that Ctrl-C causes.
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

/// From now on, [`check`] also fails for as long as this flag is set.
pub fn also_on(flag: Arc<AtomicBool>) {
    OUT_OF_DATE.get_or_init(|| flag);
}

/// Fails if the work in hand is no longer wanted.
pub fn check() -> Result<(), Interrupted> {
    if is_pressed() || is_set(&OUT_OF_DATE) { Err(Interrupted) } else { Ok(()) }
}

pub fn is_pressed() -> bool {
    is_set(&PRESSED)
}

fn is_set(flag: &Flag) -> bool {
    flag.get().is_some_and(|flag| flag.load(Relaxed))
}
