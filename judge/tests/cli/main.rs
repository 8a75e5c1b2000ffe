//! Tests of the real `judge` binary on throwaway projects, in one executable.

mod fixture;

mod building;
mod bundle;
mod cases;
mod limits;
mod protocols;
mod random;
mod reports;
mod stress;
mod suite;
mod verify;
mod watch;
