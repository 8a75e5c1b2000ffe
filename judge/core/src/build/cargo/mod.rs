//! The one cargo client. What we know of a package, and every path, comes from asking cargo.

pub mod client;
mod compile;
mod freshness;
mod generated;
mod incremental;
pub mod old_rustc;
mod package;

pub use client::BuildLog;
pub use compile::Cargo;
pub use generated::GeneratedPackage;
pub use incremental::IncrementalCaches;
pub use package::RootPackage;
