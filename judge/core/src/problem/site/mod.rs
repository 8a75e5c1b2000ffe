//! The online judges. Every fact about one is in `judges.toml`, beside this file.

pub mod origin;
pub mod page;
pub mod profile;
pub mod source_limit;
pub mod version;
