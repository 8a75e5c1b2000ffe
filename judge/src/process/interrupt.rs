//! Ctrl-C as an error that unwinds, so that programs are stopped and scratch files removed.

use std::cell::Cell;
use std::fmt;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, LazyLock, Once};

use signal_hook::{consts, flag};

/// What shells report for a program ended by Ctrl-C.
pub const EXIT_STATUS: u8 = 130;

static PRESSED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
static CUT_SHORT: AtomicBool = AtomicBool::new(false);

thread_local! {
    static IGNORES_CUTS: Cell<bool> = const { Cell::new(false) };
}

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
    static ONCE: Once = Once::new();
    ONCE.call_once(|| {
        // If a handler cannot be set, the signal still ends us, and our programs end with us.
        let _ = flag::register_conditional_shutdown(
            consts::SIGINT,
            EXIT_STATUS.into(),
            Arc::clone(&PRESSED),
        );
        catch_also(&[consts::SIGINT, consts::SIGTERM]);
    });
}

/// From now on, these signals count as Ctrl-C.
pub(super) fn catch_also(signals: &[i32]) {
    for &signal in signals {
        let _ = flag::register(signal, Arc::clone(&PRESSED));
    }
}

/// For a Ctrl-C that comes as a key, and not as a signal.
pub fn press() {
    PRESSED.store(true, Relaxed);
}

/// Makes [`check`] fail until [`resume`], because the work in hand is out of date.
pub fn cut_short() {
    CUT_SHORT.store(true, Relaxed);
}

pub fn resume() {
    CUT_SHORT.store(false, Relaxed);
}

/// From now on, only Ctrl-C stops the work of this thread.
pub fn ignore_cuts() {
    IGNORES_CUTS.set(true);
}

/// Fails if the work in hand is no longer wanted.
pub fn check() -> Result<(), Interrupted> {
    let is_cut_short = CUT_SHORT.load(Relaxed) && !IGNORES_CUTS.get();
    if is_pressed() || is_cut_short { Err(Interrupted) } else { Ok(()) }
}

pub fn is_pressed() -> bool {
    PRESSED.load(Relaxed)
}
