//! Work that is too slow for a frame. It gets a thread, and wakes the window with each result.

use std::{
    sync::{
        Arc, Mutex, PoisonError,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    thread,
};

use bevy::{
    prelude::*,
    winit::{EventLoopProxyWrapper, WinitUserEvent},
};
use winit::event_loop::EventLoopProxy;

use crate::analysis::Effort;

pub(super) fn plugin(app: &mut App) {
    let proxy = EventLoopProxy::clone(app.world().resource::<EventLoopProxyWrapper>());
    app.insert_resource(Alarm { proxy, rung: Arc::default() });
}

#[derive(Resource, Clone)]
pub struct Alarm {
    proxy: EventLoopProxy<WinitUserEvent>,
    rung: Arc<AtomicBool>,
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

    /// `work` hands in results as it goes, each replacing the last.
    pub fn send<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Effort, &dyn Fn(T)) + Send + 'static,
    ) -> Errand<T> {
        let errand = Errand::default();
        let (result, effort, alarm) = (errand.result.clone(), errand.effort.clone(), self.clone());
        thread::spawn(move || {
            work(&effort, &|found| {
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
    effort: Effort,
}

impl<T> Default for Errand<T> {
    fn default() -> Self {
        Self { result: Arc::default(), effort: Effort::of(0) }
    }
}

impl<T> Errand<T> {
    pub fn take(&self) -> Option<T> {
        self.result.lock().unwrap_or_else(PoisonError::into_inner).take()
    }
}

impl<T> Drop for Errand<T> {
    fn drop(&mut self) {
        self.effort.cancel();
    }
}
