//! Runs into features, and features or scores into a p-value.

pub mod features;
pub mod outlier;
pub mod significance;
pub mod tally;
