//! Helpers that know nothing of problems or programs.

pub mod decode;
pub mod files;
pub mod scratch;
pub mod seed;
pub mod shell;
pub mod text;
pub mod toml_file;
pub mod units;
