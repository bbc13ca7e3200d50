//! What must hold of any run, and helpers for tests that need one.

mod content;
mod generating;
mod halls;
mod makers;
mod offers;
mod parties;
mod routes;
mod stories;
mod storing;

use std::sync::Arc;

use super::{bots::DescentBot, run::BadDecision, spelling::read_play, *};
use crate::{
    board::News,
    level::descent::{Descent, DescentTexts, HallDesign, HallPlan, HallRecipe, RunStart},
    level_file::{Source, built_in_descent},
};

/// Two halls in which nothing can hurt a hero, so that passing wins. The Statue keeps the heroes from walking out.
pub const STROLL: &str = r#"Descent(
    name: "Stroll", heroes: [Timmy], deck: [Ember, Ember, Lure, Frost], cards: [Keg, Oil], rewards: [Card, Card, Vigour(2)],
    define: (kinds: [(name: "Timmy", like: Timmy, gait: Wary), (name: "Statue", like: Sentinel, strength: 0, armour: 99, ward: 99)]),
    acts: [(name: "Only", monsters: [Troll], halls: [
        (name: "Porch", width: 10, monsters: 0, with: [Statue], toll: 0), (name: "Cellar", width: 10, monsters: 0, with: [Statue], toll: 0),
    ])],
    ranks: [(words: "Frailer.", frailty: 5)],
)"#;

/// Harmless halls with a stop of each other kind between them. A hall pays 1 gold a turn.
pub const TOUR: &str = r#"Descent(
    name: "Tour", heroes: [Timmy, Harold], deck: [Ember, Ember, Lure, Frost], cards: [Keg, Oil], draw_every: 1,
    rules: [Wages], relics: [Helm, Cape], upgrades: [(Ember, Fireball), (Lure, Oil), (Ember, Keg)],
    rewards: [Card, Upgrade, Removal], prizes: [Relic, Relic],
    define: (
        kinds: [(name: "Timmy", like: Timmy, gait: Wary), (name: "Harold", like: Harold, gait: Wary)],
        relics: [
            (name: Wages, behaviours: [When(Every(1), Gold(1))]),
            (name: Helm, behaviours: [Armour(Heroes, 2)]),
            (name: Cape, behaviours: [Ward(Heroes, 2)]),
        ],
    ),
    shop: (name: "Stall", offers: [(price: 3, gives: [Card]), (price: 4, gives: [Removal]), (price: 99, gives: [Relic])]),
    camp: (name: "Nook", offers: [(gives: [Rest(3)]), (gives: [Upgrade]), (gives: [Revival(4)])]),
    events: [(name: "Altar", story: "It is hungry.", picture: Keg, offers: [
        (words: "Bleed", gives: [Wound(4), Relic]), (words: "Die", gives: [Wound(15), Gold(9)]),
    ])],
    acts: [(
        name: "Only", monsters: [Troll], route: ["Porch", [Shop, Event], [Lair, Camp], "Cellar"],
        halls: [(name: "Porch", width: 8, monsters: 0, toll: 0), (name: "Cellar", width: 8, monsters: 0, toll: 0)],
        lairs: [(name: "Den", width: 8, monsters: 0, toll: 0)],
    )],
)"#;

pub fn descent(text: &str) -> Arc<Descent> {
    Source::new("test.ron", text.into()).parse_descent().unwrap()
}

fn begin(descent: &Arc<Descent>, seed: u64, rank: usize) -> Run {
    Run::begin(descent.clone(), RunStart { rank, ..seed.into() })
}

fn after(run: &Run, decision: Decision) -> Run {
    let mut next = run.clone();
    next.decide(decision).unwrap();
    next
}

fn choose(run: &Run, choice: &str) -> Result<Run, BadDecision> {
    let mut next = run.clone();
    next.decide(run.read(choice)?)?;
    Ok(next)
}

fn choices(run: &Run) -> Vec<String> {
    run.decisions().into_iter().map(|decision| run.spell(decision)).collect()
}

/// Passes until the present hall has ended.
fn pass_through(mut run: Run) -> Run {
    let ended = run.records.len();
    while run.records.len() == ended {
        run = choose(&run, "pass").unwrap();
    }
    run
}

/// Lists a bot's run as it stands before each decision, until it is over or has made this many stops.
fn played_by(bot: DescentBot, seed: u64, stops: usize) -> Vec<Run> {
    let mut player = bot.player(seed);
    let next =
        |run: &Run| (!run.is_over() && run.path.len() <= stops).then(|| after(run, player.decide(run)));
    std::iter::successors(Some(begin(built_in_descent(), seed, 1)), next).collect()
}

/// Returns the greedy bot's run as it stands at its first stop of each kind, in each of that stop's stages.
#[cfg(feature = "window")]
pub fn one_run_at_each_sort_of_stop() -> Vec<Run> {
    let mut runs: Vec<_> = (1..=3).flat_map(|seed| played_by(DescentBot::Greedy, seed, 6)).collect();
    let mut seen = std::collections::HashSet::new();
    runs.retain(|run| {
        !run.is_over() && seen.insert((run.stop().kind as u8, std::mem::discriminant(run.stage())))
    });
    runs
}

/// Returns a run of `TOUR` that has taken no reward, and has come to its first stop of that name.
pub fn touring_to(name: &str) -> Run {
    let tour = descent(TOUR);
    let walk = |seed| {
        let next = |run: &Run| match run.stage() {
            RunStage::InAHall => Some(after(run, Decision::Play(None))),
            RunStage::Choosing { .. } => Some(after(run, Decision::Skip)),
            RunStage::AtAFork => Some(after(run, Decision::Go(0))),
            RunStage::Won | RunStage::Lost => None,
        };
        std::iter::successors(Some(begin(&tour, seed, 1)), next)
    };
    (0..50).flat_map(walk).find(|run| run.stop().name(&tour) == name).unwrap()
}

fn hall(fields: &str) -> Hall {
    Hall::open(built_in_descent(), &format!("Board({fields})"), &[]).unwrap()
}

fn play(hall: &mut Hall, text: &str) -> Vec<String> {
    let turn = hall.play(read_play(text, &hall.level.pieces).unwrap()).unwrap();
    turn.feats.iter().map(Feat::words).collect()
}

/// Makes these plays until the hall is over, and returns all the news.
fn news_of(hall: &mut Hall, plays: impl IntoIterator<Item = Play>) -> Vec<News> {
    plays.into_iter().map_while(|play| hall.play(play).ok()).flat_map(|turn| turn.news).collect()
}

fn recipe_of(plan: &HallPlan) -> &HallRecipe {
    let HallDesign::Generated(recipe) = &plan.design else { panic!("{} is drawn", plan.name) };
    recipe
}
