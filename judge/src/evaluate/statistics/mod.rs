//! The mathematics of the statistical check: runs into features, and features into a p-value.

pub mod features;
pub mod outlier;
pub mod tally;
