//! Tests of the real `judge` binary on throwaway projects, in one executable.

mod fixture;

mod add;
mod building;
mod bundle;
mod cases;
mod help;
mod import;
mod init;
mod layers;
mod limits;
mod listen;
mod new;
mod protocols;
mod random;
mod released;
mod reports;
#[cfg(unix)]
mod snapshots;
mod spec;
mod stress;
mod subtest;
mod suite;
mod verify;
mod watch;
