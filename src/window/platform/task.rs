//! Work that is too slow for a frame. It runs on Bevy's task pool, and wakes the window with each result.

use std::{
    sync::{Arc, Mutex, PoisonError},
    time::Duration,
};

use bevy::{
    platform::time::Instant,
    tasks::{AsyncComputeTaskPool, Task},
};

use super::Waker;
use crate::analysis::Monitor;

/// Work that ends sooner than this shows no progress, which would only flicker.
const QUIET_START: Duration = Duration::from_secs(1);

/// A handle on work in the background. Dropping it cancels the work.
pub struct BackgroundTask<T> {
    latest_result: Arc<Mutex<Option<T>>>,
    monitor: Monitor,
    began: Instant,
    _task: Task<()>,
}

impl<T: Send + 'static> BackgroundTask<T> {
    /// Starts work that has one result. The work should stop when its monitor is cancelled.
    pub fn spawn(waker: &Waker, work: impl FnOnce(&Monitor) -> T + Send + 'static) -> Self {
        Self::spawn_with_updates(waker, |monitor, report| report(work(monitor)))
    }

    /// Starts work that reports results as it goes, each replacing the last.
    pub fn spawn_with_updates(
        waker: &Waker,
        work: impl FnOnce(&Monitor, &dyn Fn(T)) + Send + 'static,
    ) -> Self {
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
        Self { latest_result, monitor, began: Instant::now(), _task: task }
    }

    /// Says what it is doing and, after a second, how much of its effort is spent.
    pub fn progress(&self, doing: &str) -> String {
        if self.began.elapsed() < QUIET_START {
            format!("{doing}...")
        } else {
            format!("{doing}... {}%", self.monitor.percent_spent())
        }
    }

    /// Returns the latest result, if one has come since this was last asked.
    pub fn take_result(&self) -> Option<T> {
        self.latest_result.lock().unwrap_or_else(PoisonError::into_inner).take()
    }
}

impl<T> Drop for BackgroundTask<T> {
    fn drop(&mut self) {
        self.monitor.cancel();
    }
}
