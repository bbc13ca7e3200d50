//! A family of processes, as `/proc` shows it.

use std::{
    os::fd::{AsRawFd, OwnedFd},
    time::Duration,
};

use procfs::process::{Process, Stat, all_processes, all_processes_with_root};

use super::{Activity, Member, Usage};

pub enum Family {
    /// This is the process group of the process with this id.
    LedBy(u32),
    /// This is every process in a sandbox, whose own `/proc` this is.
    InSandbox(OwnedFd),
}

impl Family {
    pub(super) fn members(&mut self) -> Vec<Member> {
        let (processes, group) = match self {
            Self::LedBy(leader) => (all_processes(), Some(leader.cast_signed())),
            Self::InSandbox(proc) => {
                (all_processes_with_root(format!("/proc/self/fd/{}", proc.as_raw_fd())), None)
            }
        };
        let member = |process: Process| {
            let stat = process.stat().ok().filter(|stat| group.is_none_or(|group| stat.pgrp == group))?;
            Some(member(&process, &stat))
        };
        processes.into_iter().flatten().flatten().filter_map(member).collect()
    }
}

fn member(process: &Process, stat: &Stat) -> Member {
    let time = |ticks: u64| Duration::from_millis(1000 * ticks / procfs::ticks_per_second());
    let mut member = Member {
        id: stat.pid.cast_unsigned(),
        usage: Usage { time: time(stat.utime + stat.stime), ..Usage::default() },
        childrens_time: time((stat.cutime + stat.cstime).cast_unsigned()),
        most_bytes_ever: 0,
    };
    for thread in process.tasks().into_iter().flatten().flatten() {
        let activity = match thread.stat().map(|stat| stat.state) {
            Ok('R') => Activity::ReadyToRun,
            Ok('D') => Activity::HeldByTheSystem,
            Ok('Z' | 'X') | Err(_) => continue,
            Ok(_) => Activity::Asleep,
        };
        member.usage.threads += 1;
        member.usage.activity = member.usage.activity.max(activity);
        // Any living thread knows the memory of all, and the first may have ended.
        if let Some(status) = (member.usage.bytes == 0).then(|| thread.status().ok()).flatten() {
            member.usage.bytes = (status.rssanon.unwrap_or(0) + status.rssshmem.unwrap_or(0)) << 10;
            member.most_bytes_ever = status.vmhwm.unwrap_or(0) << 10;
        }
    }
    member
}
