//! What a program and all that it started are using.

#[cfg_attr(target_os = "linux", path = "linux.rs")]
#[cfg_attr(not(target_os = "linux"), path = "elsewhere.rs")]
mod system;

use std::{collections::BTreeMap, time::Duration};

pub use system::Family;

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Activity {
    #[default]
    Asleep,
    #[cfg_attr(not(target_os = "linux"), expect(dead_code, reason = "Only Linux tells of this."))]
    HeldByTheSystem,
    /// It is running, or would be if a processor were free.
    ReadyToRun,
}

#[derive(Clone, Copy, Default)]
pub struct Usage {
    pub time: Duration,
    pub bytes: u64,
    pub threads: usize,
    /// This is that of the busiest thread.
    pub activity: Activity,
}

/// One process of a family.
#[derive(Default)]
struct Member {
    id: u32,
    usage: Usage,
    /// This is the time of the children that have ended, and that it has waited for.
    childrens_time: Duration,
    most_bytes_ever: u64,
}

pub struct UsageMeter {
    family: Family,
    /// This is each living process's own time when it was last seen.
    times: BTreeMap<u32, Duration>,
    time_of_the_departed: Duration,
    greatest_time: Duration,
}

impl UsageMeter {
    pub fn new(family: Family) -> Self {
        let (times, time_of_the_departed, greatest_time) = Default::default();
        Self { family, times, time_of_the_departed, greatest_time }
    }

    pub fn measure(&mut self) -> Usage {
        let members = self.family.members();
        let before =
            std::mem::replace(&mut self.times, members.iter().map(|one| (one.id, one.usage.time)).collect());
        let departed = before.iter().filter(|(id, _)| !self.times.contains_key(id)).map(|(_, time)| time);
        self.time_of_the_departed += departed.sum::<Duration>();
        // The system's count misses a child that nobody waited for, and ours misses one that lived very briefly.
        let time_of_the_dead =
            self.time_of_the_departed.max(members.iter().map(|one| one.childrens_time).sum());
        self.greatest_time = self.greatest_time.max(time_of_the_dead + self.times.values().sum::<Duration>());
        let bytes_now = members.iter().map(|one| one.usage.bytes).sum();
        Usage {
            time: self.greatest_time,
            bytes: members.iter().map(|one| one.most_bytes_ever).fold(bytes_now, u64::max),
            threads: members.iter().map(|one| one.usage.threads).sum(),
            activity: members.iter().map(|one| one.usage.activity).max().unwrap_or_default(),
        }
    }
}
