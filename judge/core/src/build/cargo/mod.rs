//! The one cargo client. What we know of a package, and every path, comes from asking cargo.

pub mod client;
mod compile;
mod freshness;
mod generated;
mod incremental;
pub mod old_rustc;
mod package;

pub(crate) use client::BuildLog;
pub use compile::Cargo;
pub use generated::GeneratedPackage;
pub(crate) use incremental::IncrementalCaches;
pub(crate) use package::RootPackage;
