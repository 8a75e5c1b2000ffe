//! One file a command: its arguments, and the glue between them and the layers below.

pub mod bundle;
mod options;
pub mod stress;
pub mod test;
pub mod verify;
