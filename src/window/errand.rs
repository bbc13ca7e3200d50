//! Work that is too slow for a frame. It gets a thread, and wakes the window with each result.

use std::{
    sync::{
        Arc, Mutex, PoisonError,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    thread,
    time::{Duration, Instant},
};

use bevy::{
    prelude::*,
    winit::{EventLoopProxyWrapper, WinitUserEvent},
};
use winit::event_loop::EventLoopProxy;

use crate::analysis::Monitor;

/// Work that ends sooner than this shows no progress, which would only flicker.
const QUIET_START: Duration = Duration::from_secs(1);

pub(super) fn plugin(app: &mut App) {
    let proxy = EventLoopProxy::clone(app.world().resource::<EventLoopProxyWrapper>());
    app.insert_resource(Alarm { proxy, rung: Arc::default(), workers: Arc::default() });
}

#[derive(Resource, Clone)]
pub struct Alarm {
    proxy: EventLoopProxy<WinitUserEvent>,
    rung: Arc<AtomicBool>,
    /// Each running piece of work holds a weak reference to this, by which they are counted.
    workers: Arc<()>,
}

impl Alarm {
    pub fn ring(&self) {
        self.rung.store(true, Relaxed);
        // It fails only once the window has closed.
        let _ = self.proxy.send_event(WinitUserEvent::WakeUp);
    }

    /// Since this was last asked.
    pub fn has_rung(&self) -> bool {
        self.rung.swap(false, Relaxed)
    }

    pub fn has_work(&self) -> bool {
        Arc::weak_count(&self.workers) > 0
    }

    /// `work` hands in results as it goes, each replacing the last.
    pub fn send<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Monitor, &dyn Fn(T)) + Send + 'static,
    ) -> Errand<T> {
        let errand = Errand::default();
        let (result, monitor, alarm) = (errand.result.clone(), errand.monitor.clone(), self.clone());
        let worker = Arc::downgrade(&self.workers);
        thread::spawn(move || {
            let _worker = worker;
            work(&monitor, &|found| {
                *result.lock().unwrap_or_else(PoisonError::into_inner) = Some(found);
                alarm.ring();
            });
        });
        errand
    }
}

/// Dropping it cancels the work. The default one has none.
pub struct Errand<T> {
    result: Arc<Mutex<Option<T>>>,
    monitor: Monitor,
    began: Instant,
}

impl<T> Default for Errand<T> {
    fn default() -> Self {
        Self { result: Arc::default(), monitor: Monitor::default(), began: Instant::now() }
    }
}

impl<T> Errand<T> {
    /// What it is doing, followed after a second by how much of its effort is spent.
    pub fn progress(&self, doing: &str) -> String {
        if self.began.elapsed() < QUIET_START {
            format!("{doing}...")
        } else {
            format!("{doing}... {}%", self.monitor.percent_spent())
        }
    }

    pub fn take(&self) -> Option<T> {
        self.result.lock().unwrap_or_else(PoisonError::into_inner).take()
    }
}

impl<T> Drop for Errand<T> {
    fn drop(&mut self) {
        self.monitor.cancel();
    }
}
