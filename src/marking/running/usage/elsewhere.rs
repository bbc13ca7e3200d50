//! A family of processes on Windows and macOS, which is a process and its descendants.

use std::{iter, time::Duration};

use sysinfo::{Pid, Process, ProcessRefreshKind, ProcessStatus, ProcessesToUpdate, System};

use super::{Activity, Member, Usage};

/// Ids are used again, so a chain of parents can go round in a circle.
const MOST_GENERATIONS: usize = 16;

pub enum Family {
    LedBy(u32),
}

impl Family {
    pub(super) fn members(&mut self) -> Vec<Member> {
        let Self::LedBy(leader) = *self;
        let mut system = System::new();
        let wanted = ProcessRefreshKind::nothing().with_cpu().with_memory();
        system.refresh_processes_specifics(ProcessesToUpdate::All, true, wanted);
        let is_a_member = |process: &&Process| {
            let parent = |&child: &&Process| {
                system.process(child.parent()?).filter(|parent| parent.start_time() <= child.start_time())
            };
            let mut line = iter::successors(Some(*process), parent).take(MOST_GENERATIONS);
            line.any(|forebear| forebear.pid() == Pid::from_u32(leader))
        };
        system.processes().values().filter(is_a_member).map(member).collect()
    }
}

fn member(process: &Process) -> Member {
    // Windows calls every process running, so there only the time that it uses shows it to be at work.
    let is_ready = !cfg!(windows) && process.status() == ProcessStatus::Run;
    let usage = Usage {
        time: Duration::from_millis(process.accumulated_cpu_time()),
        bytes: process.memory(),
        threads: 1,
        activity: if is_ready { Activity::ReadyToRun } else { Activity::Asleep },
    };
    Member { id: process.pid().as_u32(), usage, ..Member::default() }
}
