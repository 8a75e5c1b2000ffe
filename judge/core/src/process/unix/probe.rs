//! Looks at a running program and all that it started.

use super::system;
use crate::process::launch::Sample;

/// A handle for looking at a running program, from any thread.
#[derive(Clone)]
pub struct Probe {
    /// Its descendants are the program's family, even those that left their parent.
    pub(super) launcher: i32,
}

impl Probe {
    /// The usage of the whole family at this moment.
    pub fn sample(&self) -> Sample {
        let samples: Vec<_> = descendants(self.launcher).into_iter().map(system::sample).collect();
        // If the program itself is not to be seen, the launcher is busy starting or ending it.
        let mut total =
            Sample { is_busy: !matches!(samples[..], [Some(_), ..]), ..Sample::default() };
        for sample in samples.into_iter().flatten() {
            total.cpu += sample.cpu;
            total.memory = total.memory.max(sample.memory);
            total.resident += sample.resident;
            total.is_busy |= sample.is_busy;
        }
        total
    }

    /// What the family holds now, with a page that a fork shares counted once. This is slow.
    pub fn joint_memory(&self) -> u64 {
        descendants(self.launcher).into_iter().filter_map(system::own_share).sum()
    }

    /// Resident bytes of the largest stack, or 0 where the system does not tell.
    pub fn stack_size(&self) -> u64 {
        descendants(self.launcher).into_iter().filter_map(system::stack_size).max().unwrap_or(0)
    }
}

/// The children of a process, their children, and so on.
pub fn descendants(ancestor: i32) -> Vec<i32> {
    let mut found = system::children(ancestor);
    let mut next = 0;
    while let Some(&parent) = found.get(next) {
        found.extend(system::children(parent));
        next += 1;
    }
    found
}
