//! Ends work early, by an error that unwinds, so that programs are stopped and scratch files removed.

use std::fmt;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, LazyLock, Once};

use signal_hook::{consts, flag};

/// What shells report for a program ended by Ctrl-C.
pub const EXIT_STATUS: u8 = 130;

static PRESSED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// Ends one piece of work, as Ctrl-C ends all of them. A clone is the same token.
#[derive(Clone, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    pub fn cancel(&self) {
        self.0.store(true, Relaxed);
    }

    /// Fails if the work is no longer wanted, or after Ctrl-C.
    pub fn check(&self) -> Result<(), Interrupted> {
        if self.0.load(Relaxed) { Err(Interrupted) } else { check() }
    }
}

/// The error that Ctrl-C and [`Cancel`] cause.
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
pub fn catch_also(signals: &[i32]) {
    for &signal in signals {
        let _ = flag::register(signal, Arc::clone(&PRESSED));
    }
}

/// For a Ctrl-C that comes as a key, and not as a signal.
pub fn press() {
    PRESSED.store(true, Relaxed);
}

/// Fails after Ctrl-C. Work that `watch` may start asks its [`Cancel`] instead.
pub fn check() -> Result<(), Interrupted> {
    if PRESSED.load(Relaxed) { Err(Interrupted) } else { Ok(()) }
}
