//! Doing a tournament's tasks on several threads.

use std::{
    num::NonZero,
    sync::atomic::{AtomicUsize, Ordering},
    thread,
};

use crate::marking;

/// Does the tasks numbered up to `count`, beginning them in order, until one fails or a signal comes.
pub fn in_parallel(
    jobs: NonZero<u8>,
    count: usize,
    task: impl Fn(usize) -> anyhow::Result<()> + Sync,
) -> anyhow::Result<()> {
    let next = AtomicUsize::new(0);
    let work = || {
        let take = || {
            Some(next.fetch_add(1, Ordering::SeqCst)).filter(|&nth| nth < count && !marking::is_interrupted())
        };
        std::iter::from_fn(take).try_for_each(&task).inspect_err(|_| next.store(count, Ordering::SeqCst))
    };
    thread::scope(|scope| {
        let workers: Vec<_> = (0..jobs.get()).map(|_| scope.spawn(work)).collect();
        workers.into_iter().try_for_each(|worker| worker.join().expect("a worker does not panic"))
    })
}
