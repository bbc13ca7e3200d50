//! Sending a [`Job`] to a worker, which runs another copy of this program, and serving it there.

use std::{any::type_name, marker::PhantomData};

use serde::{Serialize, de::DeserializeOwned};
use wasm_bindgen::prelude::*;

use crate::{
    analysis::Monitor,
    window::platform::{Job, Waker, task::RunningWork},
};

#[wasm_bindgen(raw_module = "./workers.js")]
extern "C" {
    // The page calls these.
    #[wasm_bindgen(js_name = startJob)]
    fn start_job(name: &str, job: &[u8]) -> u32;
    #[wasm_bindgen(js_name = takeResult)]
    fn take_result(id: u32) -> Option<Vec<u8>>;
    #[wasm_bindgen(js_name = percentSpent)]
    fn percent_spent(id: u32) -> u32;
    #[wasm_bindgen(js_name = dropJob)]
    fn drop_job(id: u32);

    // A worker calls these.
    #[wasm_bindgen(js_name = sendResult)]
    fn send_result(result: &[u8]);
    #[wasm_bindgen(js_name = sendPercent)]
    fn send_percent(percent: u32);
}

/// The page's handle on a job that a worker is doing.
pub struct WorkerJob<J> {
    id: u32,
    kind: PhantomData<fn() -> J>,
}

impl<J: Job> WorkerJob<J> {
    /// From now on, the page wakes the window whenever the worker has something to tell.
    pub fn start(waker: &Waker, job: J) -> Self {
        waker.keep_awake();
        Self { id: start_job(type_name::<J>(), &encode(&job)), kind: PhantomData }
    }
}

impl<J: Job> RunningWork<J::Output> for WorkerJob<J> {
    fn take_result(&self) -> Option<J::Output> {
        take_result(self.id).map(|bytes| decode(&bytes))
    }

    fn percent_spent(&self) -> u64 {
        percent_spent(self.id).into()
    }
}

impl<J> Drop for WorkerJob<J> {
    fn drop(&mut self) {
        drop_job(self.id);
    }
}

/// How a worker does one kind of job.
pub struct JobServer {
    pub name: fn() -> &'static str,
    pub serve: fn(&[u8]),
}

impl JobServer {
    pub const fn of<J: Job>() -> Self {
        Self { name: type_name::<J>, serve: serve::<J> }
    }
}

fn serve<J: Job>(job: &[u8]) {
    let monitor = Monitor::with_listener(|percent| send_percent(percent as u32));
    decode::<J>(job).run(&monitor, &|result| send_result(&encode(&result)));
}

fn encode(value: &impl Serialize) -> Vec<u8> {
    postcard::to_extend(value, Vec::new()).expect("a job and its result are plain data")
}

fn decode<T: DeserializeOwned>(bytes: &[u8]) -> T {
    postcard::from_bytes(bytes).expect("this same program wrote it")
}
