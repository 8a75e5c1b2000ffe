//! Finds the user's own lines behind a panic.

use std::path::{Path, PathBuf};

use crate::util::decode::read_text;

/// More than this many frames are recursion, or far from the cause.
const MOST_FRAMES: usize = 5;

/// A line in one of the user's own files.
#[derive(Debug, PartialEq)]
pub struct Frame {
    pub file: PathBuf,
    pub line: usize,
    pub source: String,
}

impl Frame {
    /// The frame at a place such as `src/bin/a.rs:7:13`, if that is in the user's own files.
    /// A relative path starts at `base`, or at an outer Cargo workspace above it.
    pub(crate) fn at(place: &str, base: &Path) -> Option<Self> {
        let (rest, _column) = place.rsplit_once(':')?;
        let (name, line) = rest.rsplit_once(':')?;
        let line: usize = line.parse().ok()?;
        let portable = name.replace('\\', "/");
        let foreign = ["/rustc/", "/rustlib/", "/registry/src/", "/git/checkouts/"];
        if foreign.iter().any(|part| portable.contains(part)) {
            return None;
        }
        let file = base.ancestors().map(|folder| folder.join(name)).find(|file| file.is_file())?;
        let source = read_text(&file).ok()?.lines().nth(line.checked_sub(1)?)?.trim().to_owned();
        Some(Self { file: file.components().collect(), line, source })
    }
}

/// The user's own frames in the first backtrace that Rust printed, innermost first.
pub fn own_frames(stderr: &str, base: &Path) -> Vec<Frame> {
    let backtrace = stderr.split("stack backtrace:").nth(1).unwrap_or_default();
    let mut frames = Vec::new();
    for place in backtrace.lines().filter_map(|line| line.trim_start().strip_prefix("at ")) {
        // On Windows a place may have no column.
        let frame = Frame::at(place, base).or_else(|| Frame::at(&format!("{place}:0"), base));
        if let Some(frame) = frame
            && !frames.contains(&frame)
        {
            frames.push(frame);
        }
        if frames.len() == MOST_FRAMES {
            break;
        }
    }
    frames
}
