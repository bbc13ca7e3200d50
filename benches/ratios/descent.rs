use std::{hint::black_box, time::Instant};

use dragons_hollow::bench::{Decision, DescentBot, Dice, HallRequest, Party, Run, built_in_descent};
use rayon::prelude::*;

use crate::seconds;

/// The content was tuned on seeds below this.
const FIRST_SEED: u64 = 200_000;
const LAST_BOSS_RUNS: u64 = 200;
const FIGHTS: u64 = 60;
/// No card of this deck deals more than 1.
const STEERING_DECK: &[&str] = &["Ember", "Ember", "Lure", "Funnel", "Gust", "Thunderclap"];
/// The best of these against each boss is the one that steering is compared with.
const DAMAGE_DECKS: &[&[&str]] = &[
    &["Inferno"; 6],
    &["ArrowStorm"; 6],
    &["Lightning"; 6],
    &["Inferno", "Inferno", "ArrowStorm", "ArrowStorm", "Lightning", "Wisp"],
];

fn begin(nth: u64) -> Run {
    Run::begin(built_in_descent().clone(), (FIRST_SEED + nth).into())
}

/// Plays the greedy bot's runs on ten seeds, and shows `watch` each decision with the seconds that carrying it out took.
fn watch_runs(mut watch: impl FnMut(&Run, Decision, f64)) {
    for mut run in (0..10).map(begin) {
        let mut player = DescentBot::Greedy.player(run.start.seed);
        while !run.is_over() {
            let (before, decision) = (run.clone(), player.decide(&run));
            let began = Instant::now();
            run.decide(decision).unwrap();
            watch(&before, decision, began.elapsed().as_secs_f64());
        }
    }
}

/// In seconds.
pub fn slowest_hall() -> f64 {
    let mut slowest = 0.0_f64;
    watch_runs(|run, _, seconds| {
        if !run.is_in_a_hall() {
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

/// Returns the share of halls that differ between a run that takes its rewards and one that skips them all, among
/// those that both come to. Only the heroes and their cards may differ.
pub fn share_of_halls_that_differ() -> f64 {
    let halls_of = |nth, skips: bool| {
        let (mut run, mut player, mut halls) = (begin(nth), DescentBot::Greedy.player(nth), Vec::new());
        while !run.is_over() {
            if run.is_in_a_hall() && run.hall.plays.is_empty() {
                let (level, heroes) = (&run.hall.level, run.party.living().count());
                let fixed = (
                    level.map.clone(),
                    level.cast[heroes..].to_vec(),
                    level.entrances.clone(),
                    level.hazards.clone(),
                );
                halls.push((run.place(), fixed));
            }
            let decision =
                if skips && !run.offers().is_empty() { Decision::Skip } else { player.decide(&run) };
            run.decide(decision).unwrap();
        }
        halls
    };
    let compare = |nth| {
        let [taking, skipping] = [false, true].map(|skips| halls_of(nth, skips));
        let twin = |place| skipping.iter().find(|(own, _)| *own == place);
        taking.iter().filter_map(|hall| Some(twin(hall.0)? != hall)).collect::<Vec<_>>()
    };
    let differences: Vec<_> = (0..20).into_par_iter().flat_map(compare).collect();
    differences.iter().filter(|&&differs| differs).count() as f64 / differences.len() as f64
}

/// Greedy's runs that reach the last boss fight it twice: with a third of each living hero's health, and with all of
/// it. Returns the first's wins over the second's.
pub fn wins_when_wounded() -> f64 {
    let fight_twice = |nth| {
        let (mut run, mut player) = (begin(nth), DescentBot::Greedy.player(nth));
        while !run.is_over() && !run.exits().is_empty() {
            run.decide(player.decide(&run)).unwrap();
        }
        let request = run.hall_request().filter(|_| !run.is_over())?;
        Some([3, 1].map(|divisor| {
            let mut party = run.party.clone();
            for hero in party.heroes.iter_mut().filter(|hero| hero.is_alive()) {
                hero.health = (hero.full_health as u32).div_ceil(divisor) as i32;
            }
            DescentBot::Greedy.play_a_hall(request.make_for(&party).0).is_won()
        }))
    };
    let fights: Vec<_> = (0..LAST_BOSS_RUNS).into_par_iter().filter_map(fight_twice).collect();
    let [wounded, whole] = [0, 1].map(|which| fights.iter().filter(|wins| wins[which]).count());
    eprintln!(
        "  of {} runs at the last boss, {wounded} win with a third of their health and {whole} with all",
        fights.len()
    );
    wounded as f64 / whole as f64
}

/// Greedy fights each boss with the first party and each deck. Returns the least share, over the bosses, that the
/// steering deck has of the best damage deck's wins.
pub fn wins_by_steering() -> f64 {
    let descent = &**built_in_descent();
    let plans = descent.acts.iter().flat_map(|act| act.halls.iter().map(|plan| (act.look, plan)));
    let share = |(look, plan)| {
        let wins = |cards: &[&str]| {
            let deck = cards.iter().map(|name| descent.pieces.hazard(name).unwrap().id).collect();
            let party = Party { deck, ..Party::first(descent) };
            let wins = |&nth: &u64| {
                let request =
                    HallRequest { descent, plan, look, exits: 0, rank: 1, dice: Dice::new(FIRST_SEED + nth) };
                DescentBot::Greedy.play_a_hall(request.make_for(&party).0).is_won()
            };
            (0..FIGHTS).into_par_iter().filter(wins).count()
        };
        let (steering, damage) =
            (wins(STEERING_DECK), DAMAGE_DECKS.iter().map(|deck| wins(deck)).max().unwrap_or(0));
        eprintln!("  {}: steering wins {steering} of {FIGHTS}, and the best damage {damage}", plan.name);
        steering as f64 / damage as f64
    };
    plans.filter(|(_, plan)| plan.boss().is_some()).map(share).fold(f64::INFINITY, f64::min)
}
