//! Work that is too slow for a frame. It wakes the window with each result.
//!
//! On a desktop it all runs on Bevy's task pool. In a browser that pool is the page's own thread, so work that
//! may take long is a [`Job`], which can be sent to a worker.

use std::{
    sync::{Arc, Mutex, PoisonError},
    time::Duration,
};

use bevy::{
    platform::time::Instant,
    tasks::{AsyncComputeTaskPool, Task},
};
use serde::{Serialize, de::DeserializeOwned};

use super::Waker;
use crate::analysis::Monitor;

/// Work that ends sooner than this shows no progress, which would only flicker.
const QUIET_START: Duration = Duration::from_secs(1);

/// Long work, stated as plain data. `launch/browser.rs` lists every kind.
pub trait Job: Serialize + DeserializeOwned + Send + 'static {
    type Output: Serialize + DeserializeOwned + Send + 'static;

    /// Does the work, and should stop if the monitor is cancelled. Each result replaces the one before.
    fn run(self, monitor: &Monitor, report: &dyn Fn(Self::Output));
}

/// A handle on work in the background. Dropping it cancels the work.
pub struct BackgroundTask<T> {
    work: Box<dyn RunningWork<T>>,
    began: Instant,
}

/// Work that is under way, wherever that is. Dropping it cancels it.
pub(super) trait RunningWork<T>: Send + Sync {
    fn take_result(&self) -> Option<T>;
    fn percent_spent(&self) -> u64;
}

impl<T: Send + 'static> BackgroundTask<T> {
    pub fn start(waker: &Waker, job: impl Job<Output = T>) -> Self {
        let work = std::cfg_select! {
            target_family = "wasm" => { super::browser::WorkerJob::start(waker, job) }
            _ => { PooledWork::start(waker, |monitor, report| job.run(monitor, report)) }
        };
        Self { work: Box::new(work), began: Instant::now() }
    }

    /// Starts work that is brief, or that only a desktop has. In a browser, the next frame waits for it.
    pub fn spawn(waker: &Waker, work: impl FnOnce(&Monitor) -> T + Send + 'static) -> Self {
        let work = PooledWork::start(waker, |monitor, report| report(work(monitor)));
        Self { work: Box::new(work), began: Instant::now() }
    }

    /// Says what it is doing and, after a second, how much of its effort is spent.
    pub fn progress(&self, doing: &str) -> String {
        if self.began.elapsed() < QUIET_START {
            format!("{doing}...")
        } else {
            format!("{doing}... {}%", self.work.percent_spent())
        }
    }

    /// Returns the latest result, if one has come since this was last asked.
    pub fn take_result(&self) -> Option<T> {
        self.work.take_result()
    }
}

/// Work on Bevy's task pool.
struct PooledWork<T> {
    latest_result: Arc<Mutex<Option<T>>>,
    monitor: Monitor,
    _task: Task<()>,
}

impl<T: Send + 'static> PooledWork<T> {
    fn start(waker: &Waker, work: impl FnOnce(&Monitor, &dyn Fn(T)) + Send + 'static) -> Self {
        let latest_result = Arc::<Mutex<Option<T>>>::default();
        let monitor = Monitor::default();
        let task = AsyncComputeTaskPool::get().spawn({
            let latest_result = latest_result.clone();
            let monitor = monitor.clone();
            let waker = waker.clone();
            let running = Arc::downgrade(&waker.running_tasks);
            async move {
                work(&monitor, &|result| {
                    *latest_result.lock().unwrap_or_else(PoisonError::into_inner) = Some(result);
                    waker.wake();
                });
                drop(running);
            }
        });
        Self { latest_result, monitor, _task: task }
    }
}

impl<T: Send> RunningWork<T> for PooledWork<T> {
    fn take_result(&self) -> Option<T> {
        self.latest_result.lock().unwrap_or_else(PoisonError::into_inner).take()
    }

    fn percent_spent(&self) -> u64 {
        self.monitor.percent_spent()
    }
}

impl<T> Drop for PooledWork<T> {
    fn drop(&mut self) {
        self.monitor.cancel();
    }
}
