//! Versions as people write them, such as `1.59` or `0.10`.

use std::fmt;
use std::str::FromStr;

/// The first two numbers of a version, which are all that decide compatibility.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Version(pub u64, pub u64);

impl Version {
    /// Whether cargo would take one for the other.
    pub(crate) fn is_compatible(self, other: Version) -> bool {
        self.0 == other.0 && (self.0 > 0 || self.1 == other.1)
    }
}

impl FromStr for Version {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> anyhow::Result<Self> {
        let mut numbers = text.split(['.', '-', '+']).map(str::parse);
        match (numbers.next(), numbers.next().unwrap_or(Ok(0))) {
            (Some(Ok(major)), Ok(minor)) => Ok(Version(major, minor)),
            _ => anyhow::bail!("`{text}` is not a version such as \"1.75\""),
        }
    }
}

impl fmt::Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}.{}", self.0, self.1)
    }
}
