//! Parallel work with results in order, so that nothing depends on the number of jobs.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::{Condvar, Mutex};
use std::{panic, thread};

use anyhow::Result;

use super::{Cancel, os};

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

/// Does two pieces of work at once, the first on this thread.
pub fn both<A, B: Send>(first: impl FnOnce() -> A, second: impl FnOnce() -> B + Send) -> (A, B) {
    thread::scope(|scope| {
        let second = scope.spawn(second);
        (first(), second.join().unwrap_or_else(|cause| panic::resume_unwind(cause)))
    })
}

/// What the workers share. The lock is never held while an item is worked on or received.
struct Pool<I, T, R, B> {
    state: Mutex<PoolState<I, T, R, B>>,
    /// Signalled whenever a result has been received.
    advanced: Condvar,
    lead: usize,
    cancel: Cancel,
}

struct PoolState<I, T, R, B> {
    items: I,
    started: usize,
    received: usize,
    /// Results whose turn has not come, by the index of their item.
    waiting: BTreeMap<usize, T>,
    /// `None` while a worker is using it.
    receive: Option<R>,
    /// What `receive` broke or failed with.
    end: Option<Result<B>>,
}

/// Runs `work` on each item, `jobs` at a time, and hands the results to `receive` in the items'
/// order until it breaks or fails. Returns what it broke with.
pub fn in_order<I, T: Send, B: Send>(
    jobs: usize,
    cancel: &Cancel,
    items: impl Iterator<Item = I> + Send,
    work: impl Fn(I) -> T + Sync,
    receive: impl FnMut(T) -> Result<ControlFlow<B>> + Send,
) -> Result<Option<B>> {
    in_order_within(LEAD, jobs, cancel, items, work, receive)
}

/// The same, where `lead` results may wait: fewer if they are large, and more if one item may be slow.
pub fn in_order_within<I, T: Send, B: Send>(
    lead: usize,
    jobs: usize,
    cancel: &Cancel,
    items: impl Iterator<Item = I> + Send,
    work: impl Fn(I) -> T + Sync,
    receive: impl FnMut(T) -> Result<ControlFlow<B>> + Send,
) -> Result<Option<B>> {
    let (_, most_items) = items.size_hint();
    let jobs = jobs.min(most_items.unwrap_or(jobs));
    let state = PoolState {
        items: items.fuse(),
        started: 0,
        received: 0,
        waiting: BTreeMap::new(),
        receive: Some(receive),
        end: None,
    };
    let pool = Pool {
        state: Mutex::new(state),
        advanced: Condvar::new(),
        lead: lead.max(jobs).max(1),
        cancel: cancel.clone(),
    };
    let worker = || {
        while let Some((index, item)) = pool.next_item() {
            pool.deliver(index, work(item));
        }
    };
    thread::scope(|scope| {
        for _ in 1..jobs {
            scope.spawn(worker);
        }
        worker();
    });
    pool.state.into_inner().unwrap().end.transpose()
}

impl<I: Iterator, T, R: FnMut(T) -> Result<ControlFlow<B>>, B> Pool<I, T, R, B> {
    /// The next item and its index, as soon as it is not too far ahead.
    fn next_item(&self) -> Option<(usize, I::Item)> {
        let mut state = self.state.lock().unwrap();
        while state.end.is_none() && state.started >= state.received + self.lead {
            state = self.advanced.wait(state).unwrap();
        }
        if state.end.is_some() {
            return None;
        }
        let item = state.items.next()?;
        let index = state.started;
        state.started += 1;
        Some((index, item))
    }

    /// Files a result, and passes on all whose turn has come. Doing that on the workers spares a
    /// thread and its wake-ups.
    fn deliver(&self, index: usize, result: T) {
        let mut state = self.state.lock().unwrap();
        state.waiting.insert(index, result);
        // A worker that is passing results on already will find this one too.
        let Some(mut receive) = state.receive.take() else { return };
        while state.end.is_none() {
            let next = state.received;
            let Some(result) = state.waiting.remove(&next) else { break };
            drop(state);
            // Once it is cancelled, a result says only that its program was stopped.
            let flow = self.cancel.check().map_err(Into::into).and_then(|()| receive(result));
            state = self.state.lock().unwrap();
            state.received += 1;
            state.end = flow.map(ControlFlow::break_value).transpose();
            self.advanced.notify_all();
        }
        state.receive = Some(receive);
    }
}

#[cfg(test)]
mod tests {
    use std::ops::ControlFlow::{Break, Continue};
    use std::sync::atomic::AtomicUsize;
    use std::sync::atomic::Ordering::SeqCst;
    use std::sync::mpsc;
    use std::time::Duration;

    use super::*;

    /// Only a hang takes this long.
    const PATIENCE: Duration = Duration::from_secs(30);

    #[test]
    fn results_come_in_order_and_none_after_a_break() {
        for jobs in [1, 2, 7] {
            let mut received = Vec::new();
            let end = in_order(
                jobs,
                &Cancel::default(),
                0..1000,
                |n| 2 * n,
                |double| {
                    received.push(double);
                    Ok(if double == 1200 { Break("enough") } else { Continue(()) })
                },
            );
            assert_eq!(end.unwrap(), Some("enough"));
            assert_eq!(received, Vec::from_iter((0..=1200).step_by(2)));
        }
    }

    #[test]
    fn an_error_ends_endless_work() {
        let end = in_order::<_, _, ()>(
            3,
            &Cancel::default(),
            0..,
            |n| n,
            |n| anyhow::bail!("failed on {n}"),
        );
        assert_eq!(end.unwrap_err().to_string(), "failed on 0");
    }

    #[test]
    fn work_goes_on_while_a_result_is_received_but_only_as_far_as_the_lead() {
        let (sender, worked_on) = mpsc::channel();
        let furthest = &AtomicUsize::new(0);
        let work = |n| {
            furthest.fetch_max(n, SeqCst);
            sender.send(n).unwrap();
        };
        let receive = move |()| {
            while worked_on.recv_timeout(PATIENCE)? != 9 {}
            Ok(Break(()))
        };
        assert_eq!(
            in_order_within(10, 2, &Cancel::default(), 0..100, work, receive).unwrap(),
            Some(())
        );
        assert_eq!(furthest.load(SeqCst), 9);
    }
}
