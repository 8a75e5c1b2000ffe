//! Parallel work with results in order, so that nothing depends on the number of jobs.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::{Condvar, Mutex};
use std::thread;

use anyhow::Result;

use super::{interrupt, os};

/// How far work may run ahead of a slow item. This bounds the results held in memory.
const LEAD: usize = 128;

/// How many programs run at once: as many as were asked for, or one a core, but no more than the
/// system lets us open files for.
pub fn jobs(wanted: Option<usize>) -> usize {
    const MOST_JOBS: usize = 64;
    const FILES_A_JOB: usize = 32;
    let cores = || thread::available_parallelism().map_or(1, usize::from);
    let room = (os::most_open_files() / FILES_A_JOB).saturating_sub(1);
    wanted.unwrap_or_else(cores).min(room).clamp(1, MOST_JOBS)
}

struct State<I, T, R, B> {
    items: I,
    started: usize,
    delivered: usize,
    waiting: BTreeMap<usize, T>,
    receive: R,
    end: Option<Result<B>>,
}

/// Runs `work` on each item, `jobs` at a time, and hands the results to `receive` in the items'
/// order until it breaks or fails. Returns what it broke with.
pub fn in_order<I, T: Send, B: Send>(
    jobs: usize,
    items: impl Iterator<Item = I> + Send,
    work: impl Fn(I) -> T + Sync,
    receive: impl FnMut(T) -> Result<ControlFlow<B>> + Send,
) -> Result<Option<B>> {
    in_order_within(LEAD, jobs, items, work, receive)
}

/// The same, for results so large that only `lead` of them may wait.
pub fn in_order_within<I, T: Send, B: Send>(
    lead: usize,
    jobs: usize,
    items: impl Iterator<Item = I> + Send,
    work: impl Fn(I) -> T + Sync,
    receive: impl FnMut(T) -> Result<ControlFlow<B>> + Send,
) -> Result<Option<B>> {
    let jobs = jobs.min(items.size_hint().1.unwrap_or(jobs));
    let state = Mutex::new(State {
        items: items.fuse(),
        started: 0,
        delivered: 0,
        waiting: BTreeMap::new(),
        receive,
        end: None,
    });
    let advanced = Condvar::new();
    let worker = || {
        let mut guard = state.lock().unwrap();
        loop {
            let is_far_ahead = |s: &mut State<_, _, _, _>| {
                s.end.is_none() && s.started >= s.delivered + lead.max(jobs)
            };
            guard = advanced.wait_while(guard, is_far_ahead).unwrap();
            let Some((index, item)) = guard.start() else { return };
            drop(guard);
            let result = work(item);
            guard = state.lock().unwrap();
            guard.deliver(index, result);
            advanced.notify_all();
        }
    };
    thread::scope(|scope| {
        for _ in 1..jobs {
            scope.spawn(worker);
        }
        worker();
    });
    state.into_inner().unwrap().end.transpose()
}

impl<I: Iterator, T, R: FnMut(T) -> Result<ControlFlow<B>>, B> State<I, T, R, B> {
    fn start(&mut self) -> Option<(usize, I::Item)> {
        let item = if self.end.is_none() { self.items.next()? } else { return None };
        self.started += 1;
        Some((self.started - 1, item))
    }

    /// Whichever worker closes a gap delivers, which spares a thread and its wake-ups.
    fn deliver(&mut self, index: usize, result: T) {
        self.waiting.insert(index, result);
        while self.end.is_none()
            && let Some(result) = self.waiting.remove(&self.delivered)
        {
            self.delivered += 1;
            // After Ctrl-C, a result says only that its program was stopped.
            let flow = interrupt::check().map_err(Into::into).and_then(|()| (self.receive)(result));
            self.end = flow.map(ControlFlow::break_value).transpose();
        }
    }
}
