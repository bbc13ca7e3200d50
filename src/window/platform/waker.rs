//! Waking the window from another thread, and keeping it from going to rest.

use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering::Relaxed},
};

use bevy::{
    prelude::*,
    winit::{EventLoopProxyWrapper, WinitUserEvent},
};
use winit::event_loop::EventLoopProxy;

/// A resting window draws no frames, so whatever happens on another thread must wake it with this.
#[derive(Resource, Clone)]
pub struct Waker {
    /// A test has no event loop.
    event_loop: Option<EventLoopProxy<WinitUserEvent>>,
    is_wanted_awake: Arc<AtomicBool>,
    /// Each running task holds a weak reference to this, by which the tasks are counted.
    pub(super) running_tasks: Arc<()>,
}

impl FromWorld for Waker {
    fn from_world(world: &mut World) -> Self {
        let event_loop =
            world.get_resource::<EventLoopProxyWrapper>().map(|proxy| EventLoopProxy::clone(proxy));
        Self { event_loop, is_wanted_awake: default(), running_tasks: default() }
    }
}

impl Waker {
    pub fn wake(&self) {
        self.keep_awake();
        if let Some(event_loop) = &self.event_loop {
            // This fails only once the window has closed.
            let _ = event_loop.send_event(WinitUserEvent::WakeUp);
        }
    }

    /// Counts this frame as a busy one, after which the window does not rest for a while.
    pub fn keep_awake(&self) {
        self.is_wanted_awake.store(true, Relaxed);
    }

    /// Whether anything has wanted the window awake since this was last asked.
    pub(super) fn take_request(&self) -> bool {
        self.is_wanted_awake.swap(false, Relaxed)
    }

    pub(super) fn has_running_tasks(&self) -> bool {
        Arc::weak_count(&self.running_tasks) > 0
    }
}

/// A system that keeps the window awake for as long as its run conditions hold.
pub fn keep_awake(waker: Res<Waker>) {
    waker.keep_awake();
}
