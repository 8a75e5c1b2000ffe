//! Problems as others store them: one file for each format.

pub mod advice;
pub mod archive;
pub mod companion;
pub mod layout;
