//! Helpers that know nothing of problems or programs.

pub mod files;
pub mod normalize;
pub mod scratch;
pub mod seed;
pub mod shell;
pub mod stats;
pub mod text;
pub mod toml_file;
pub mod units;
