//! What a build tells whoever waits for it.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;

use crate::process::{Cancel, TICK};
use crate::util::files;

/// A shorter wait for another process is not worth a word.
const QUIET_WAIT: Duration = Duration::from_secs(2);

/// The words for [`BuildEvent::Waiting`].
pub const WAITING: &str = "waiting for another `judge`, which is building here or is suspended";

pub type BuildListener = Arc<dyn Fn(BuildEvent) + Send + Sync>;

pub enum BuildEvent {
    /// Another process has held a lock for a while.
    Waiting,
    /// The result depends on these files, whether or not the build succeeded. Some may not exist.
    Read(Vec<PathBuf>),
}

/// Waits for a lock that is held during builds. Its holder may be suspended, so a long wait is told.
pub fn wait_for_lock(path: &Path, cancel: &Cancel, listener: &BuildListener) -> Result<File> {
    let mut quiet_until = Some(Instant::now() + QUIET_WAIT);
    loop {
        if let Some(lock) = files::try_lock(path)? {
            return Ok(lock);
        }
        if quiet_until.take_if(|time| *time < Instant::now()).is_some() {
            listener(BuildEvent::Waiting);
        }
        cancel.check()?;
        thread::sleep(TICK);
    }
}
