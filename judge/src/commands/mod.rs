//! One file a command: its arguments, and the glue between them and the layers below.

pub mod add;
pub mod bundle;
pub mod import;
pub mod init;
pub mod listen;
pub mod new;
mod options;
pub mod stress;
pub mod test;
pub mod verify;
