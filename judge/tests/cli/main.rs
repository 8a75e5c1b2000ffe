//! Tests of the real `judge` binary on throwaway projects, in one executable.

mod fixture;

mod bundle;
mod cases;
