//! The limits that a shell sets with `ulimit`.

use std::io;
use std::time::Duration;

use rustix::process::{Resource, getrlimit, setrlimit};

use crate::process::limits::{Cap, Limits};

/// More open files than this are of no use to us, and some programs loop over all that they may have.
const ENOUGH_FILES: u64 = 4096;

/// Raises our soft limits, and so those of our programs, as far as the hard ones allow.
pub fn raise_soft_limits() {
    for resource in [Resource::As, Resource::Data, Resource::Cpu, Resource::Fsize] {
        let mut limit = getrlimit(resource);
        if limit.current != limit.maximum {
            limit.current = limit.maximum;
            let _ = setrlimit(resource, limit);
        }
    }
    if (most_open_files() as u64) < ENOUGH_FILES {
        let _ = set_soft_limit(Resource::Nofile, ENOUGH_FILES);
    }
}

pub fn most_open_files() -> usize {
    getrlimit(Resource::Nofile).current.map_or(usize::MAX, |files| files as usize)
}

/// Sets a soft limit, for our children to inherit, as far as the hard one allows.
pub fn set_soft_limit(resource: Resource, value: u64) -> io::Result<()> {
    let mut limit = getrlimit(resource);
    limit.current = Some(value.min(limit.maximum.unwrap_or(u64::MAX)));
    Ok(setrlimit(resource, limit)?)
}

/// The hard limits that could stop a program which keeps within `limits`.
pub fn caps(limits: Limits) -> Vec<Cap> {
    let below = |resource, needed: u64| getrlimit(resource).maximum.filter(|&cap| cap < needed);
    let caps = [
        below(Resource::Stack, limits.stack).map(Cap::Stack),
        // These two count memory that is reserved and never touched, so any value may be too low.
        below(Resource::As, u64::MAX).map(Cap::AddressSpace),
        below(Resource::Data, u64::MAX).map(Cap::Data),
        below(Resource::Fsize, limits.output).map(Cap::FileSize),
        below(Resource::Cpu, limits.cpu.as_secs() + 1).map(Duration::from_secs).map(Cap::Cpu),
    ];
    caps.into_iter().flatten().collect()
}
