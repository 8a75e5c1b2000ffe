//! Tests of the real `judge` binary on throwaway projects, in one executable.

mod fixture;
#[cfg(unix)]
mod terminal;

mod add;
mod building;
mod bundle;
mod cases;
mod contest;
mod finds;
mod help;
mod import;
mod incremental;
mod init;
mod interactive;
mod languages;
mod latest;
mod limits;
mod listen;
mod moving_in;
mod new;
mod packages;
mod passes;
#[cfg(unix)]
mod picture;
mod protocols;
mod random;
mod released;
mod reports;
#[cfg(unix)]
mod round;
mod safety;
mod scores;
#[cfg(unix)]
mod screen;
mod search;
#[cfg(unix)]
mod silent;
mod snapshots;
mod spec;
mod staleness;
mod starters;
mod statement;
mod stress;
#[cfg(unix)]
mod submit;
mod subtasks;
mod subtest;
mod suite;
mod tools;
mod trial;
#[cfg(unix)]
mod tutorial;
mod unchecked;
mod undecided;
mod verify;
mod warnings;
mod watch;
