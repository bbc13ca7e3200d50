use std::{hint::black_box, time::Instant};

use dragons_hollow::bench::{Decision, DescentBot, Monitor, Run, RunStart, built_in_descent};

use crate::seconds;

/// Plays the greedy bot's runs on ten seeds, and shows `watch` each decision with the seconds that carrying it
/// out took. That bot comes to many halls with little health, and those are the slowest to make.
fn watch_runs(mut watch: impl FnMut(&Run, Decision, f64)) {
    for seed in 0..10 {
        let start = RunStart { seed, rank: 1, is_daily: false };
        let mut run = Run::begin(built_in_descent().clone(), start, &Monitor::default());
        let mut player = DescentBot::Greedy.player(seed);
        while !run.is_over() {
            let decision = player.decide(&run);
            let began = Instant::now();
            let next = run.after(decision, &Monitor::default()).unwrap();
            watch(&run, decision, began.elapsed().as_secs_f64());
            run = next;
        }
    }
}

/// In seconds.
pub fn slowest_hall() -> f64 {
    let mut slowest = 0.0_f64;
    watch_runs(|_, decision, seconds| {
        if let Decision::Take(_) = decision {
            slowest = slowest.max(seconds);
        }
    });
    slowest
}

/// In seconds.
pub fn slowest_forecast() -> f64 {
    let mut slowest = 0.0_f64;
    watch_runs(|run, decision, _| {
        if let Decision::Play(play) = decision {
            slowest = slowest.max(seconds(|| drop(black_box(run.hall.forecast(play)))));
        }
    });
    slowest
}
