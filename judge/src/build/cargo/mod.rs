//! The one cargo client. What we know of a package, and every path, comes from asking cargo.

mod build_script;
pub mod client;
mod compile;
mod foreign;
mod freshness;
mod package;
mod single_file;

pub use compile::Cargo;
pub use foreign::write as write_foreign_package;
pub use package::RootPackage;
pub use single_file::write as write_single_file_package;
