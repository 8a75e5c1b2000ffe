//! What a build tells whoever waits for it.

use std::path::PathBuf;
use std::sync::Arc;

/// The words for [`BuildEvent::Waiting`].
pub const WAITING: &str =
    "waiting for another `judge`, which is building here or was stopped at it";

pub type BuildListener = Arc<dyn Fn(BuildEvent) + Send + Sync>;

pub enum BuildEvent {
    /// Another process has held the build cache for a while.
    Waiting,
    /// The result depends on these files, whether or not the build succeeded. Some may not exist.
    Read(Vec<PathBuf>),
}
