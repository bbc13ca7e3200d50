//! Holding a program to its limits. None of them is measured on the clock, so a busy machine changes no mark.

use std::{
    fmt, thread,
    time::{Duration, Instant},
};

use super::usage::{Activity, Usage, UsageMeter};

/// A program is looked at this often.
const SLICE: Duration = Duration::from_millis(50);
const POLL: Duration = Duration::from_millis(1);

#[derive(Clone, Copy)]
pub struct Limits {
    /// It may use this much processor time, and may also spend this long doing nothing while it is waited for.
    pub time: Duration,
    pub megabytes: Option<u64>,
    /// This counts threads too.
    pub processes: Option<usize>,
}

impl fmt::Display for Limits {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} s of processor time", self.time.as_secs_f64())?;
        self.megabytes.map_or(Ok(()), |megabytes| write!(f, ", {megabytes} MB"))?;
        self.processes.map_or(Ok(()), |processes| write!(f, ", {processes} processes"))
    }
}

/// The limit that a program passed. It displays as what the program did.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Overrun {
    ProcessorTime(Duration),
    Waiting(Duration),
    Megabytes(u64),
    Processes(usize),
}

impl fmt::Display for Overrun {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::ProcessorTime(time) => {
                write!(f, "used up its time, {} s of the processor's", time.as_secs_f64())
            }
            Self::Waiting(time) => {
                write!(f, "used up its time by doing nothing for {} s", time.as_secs_f64())
            }
            Self::Megabytes(most) => write!(f, "was ended for holding more than {most} MB of memory"),
            Self::Processes(most) => {
                write!(f, "was ended for running more than {most} processes and threads")
            }
        }
    }
}

pub struct Watchdog {
    pub(super) meter: UsageMeter,
    limits: Limits,
    latest: Usage,
    measured_at: Instant,
    /// The limit on time counts from when the program had used this much.
    time_forgiven: Duration,
    waited: Duration,
}

impl Watchdog {
    pub(super) fn new(meter: UsageMeter, limits: Limits) -> Self {
        let (latest, time_forgiven, waited) = Default::default();
        Self { meter, limits, latest, measured_at: Instant::now(), time_forgiven, waited }
    }

    pub fn processor_time(&self) -> Duration {
        self.latest.time
    }

    /// Gives the program this much time from now, in place of whatever it had left.
    pub fn allow(&mut self, time: Duration) {
        (self.limits.time, self.time_forgiven, self.waited) = (time, self.latest.time, Duration::ZERO);
    }

    /// Waits for something that the program must do. `attempt` waits for at most the time that it is given.
    pub fn wait_for<T>(&mut self, mut attempt: impl FnMut(Duration) -> Option<T>) -> Result<T, Overrun> {
        loop {
            if let Some(done) = attempt(SLICE) {
                if self.measured_at.elapsed() >= SLICE {
                    self.check()?;
                }
                return Ok(done);
            }
            let time_before = self.latest.time;
            self.check()?;
            // If it has just answered, it was asleep only because it is now waiting for us.
            if let Some(done) = attempt(Duration::ZERO) {
                return Ok(done);
            }
            self.waited += match self.latest.activity {
                _ if self.latest.time > time_before => Duration::ZERO,
                Activity::ReadyToRun => Duration::ZERO,
                // A busy disk is not its fault, but it can also stay in this state for ever by itself.
                Activity::HeldByTheSystem => SLICE / 10,
                Activity::Asleep => SLICE,
            };
            if self.waited >= self.limits.time {
                return Err(Overrun::Waiting(self.limits.time));
            }
        }
    }

    /// Measures the program now.
    pub fn check(&mut self) -> Result<(), Overrun> {
        (self.latest, self.measured_at) = (self.meter.measure(), Instant::now());
        let (Usage { time, bytes, threads, .. }, limits) = (self.latest, self.limits);
        let overrun = (limits.processes.filter(|&most| threads > most).map(Overrun::Processes))
            .or(limits.megabytes.filter(|&most| bytes > most << 20).map(Overrun::Megabytes))
            .or((time > self.time_forgiven + limits.time).then_some(Overrun::ProcessorTime(limits.time)));
        overrun.map_or(Ok(()), Err)
    }
}

/// Asks again and again until there is an answer or this much time has passed.
pub fn within<T>(time: Duration, mut ask: impl FnMut() -> Option<T>) -> Option<T> {
    let deadline = Instant::now() + time;
    loop {
        let answer = ask();
        if answer.is_some() || Instant::now() >= deadline {
            return answer;
        }
        thread::sleep(POLL);
    }
}
