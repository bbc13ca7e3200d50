//! Players of known skill, by which a descent's balance is measured.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, VecDeque},
    sync::Arc,
};

use serde::Serialize;

use super::{
    Decision, Hall, HallRecord, Play, Reward, Run, RunStage, RunStart,
    hall::{give_play, open_plays},
    search::{SearchScope, best_way},
    worth::{rearmost_hero, worth},
};
use crate::{
    analysis::{Effort, Monitor, forecast::Forecast},
    board::{Roster, Snapshot, Who},
    grid::Cell,
    level::{FORESIGHT, descent::Descent},
    pieces::{Dice, Side},
};

/// The greedy bot keeps a card that would gain it less than this.
const A_KEPT_CARD: i32 = 100;
/// No hall is so wide that the planner does not look to its end.
const PLANNER_BREADTH: SearchScope = SearchScope { lines: 8, behind: 2, ahead: 99 };
const PLANNER_EFFORT: u64 = 1_000_000;
/// A bot that chooses its rewards with care takes new cards until it has this many.
const ENOUGH_CARDS: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum DescentBot {
    /// Always passes
    Idle,
    /// Takes any choice at random
    Random,
    /// Always strikes the nearest monster as hard as it can
    Burner,
    /// Takes the best forecast that the player is shown
    Greedy,
    /// Searches to the hall's end
    Planner,
}

/// What some runs came to, added up.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct BotResults {
    pub runs: u64,
    pub won: u64,
    pub halls_cleared: u64,
    /// The halls that the generator could not prove fair.
    pub halls_unproved: u64,
    pub turns: u64,
    pub treasures: u64,
    /// There is one for each hall, as far down as any run came.
    pub halls: Vec<HallResults>,
    /// Each card is under its name on the command line.
    pub cards: BTreeMap<String, CardUse>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct HallResults {
    pub cleared: u64,
    /// The heroes' health at its end, over all the runs that cleared it.
    pub health: i64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct CardUse {
    /// The turns on which the hand had at least one.
    pub held: u64,
    pub played: u64,
}

impl BotResults {
    pub fn plus(mut self, other: Self) -> Self {
        self.runs += other.runs;
        self.won += other.won;
        self.halls_cleared += other.halls_cleared;
        self.halls_unproved += other.halls_unproved;
        self.turns += other.turns;
        self.treasures += other.treasures;
        self.halls.resize(self.halls.len().max(other.halls.len()), HallResults::default());
        for (sum, hall) in self.halls.iter_mut().zip(other.halls) {
            sum.cleared += hall.cleared;
            sum.health += hall.health;
        }
        for (name, CardUse { held, played }) in other.cards {
            let sum = self.cards.entry(name).or_default();
            sum.held += held;
            sum.played += played;
        }
        self
    }

    fn note_turn(&mut self, hall: &Hall, play: Play) {
        let mut hand = hall.hand();
        hand.sort();
        hand.dedup();
        self.turns += 1;
        for card in hand {
            let sum = self.cards.entry(hall.level.pieces[card].name.in_commands().into()).or_default();
            sum.held += 1;
            sum.played += u64::from(play.is_some_and(|played| played.hazard == card));
        }
    }
}

/// A bot in the middle of a run.
pub struct BotPlayer {
    bot: DescentBot,
    dice: Dice,
    /// The rest of the planner's way through the present hall.
    plan: VecDeque<Play>,
}

impl DescentBot {
    pub fn player(self, seed: u64) -> BotPlayer {
        BotPlayer { bot: self, dice: Dice::new(seed), plan: VecDeque::new() }
    }

    pub fn play_a_run(self, descent: &Arc<Descent>, start: RunStart) -> BotResults {
        let monitor = Monitor::default();
        let mut run = Run::begin(descent.clone(), start, &monitor);
        let mut player = self.player(start.seed);
        let mut results = BotResults { runs: 1, ..BotResults::default() };
        while !run.is_over() {
            let decision = player.decide(&run);
            if let Decision::Play(play) = decision {
                results.halls_unproved += u64::from(run.hall.plays.is_empty() && !run.is_proved_fair);
                results.note_turn(&run.hall, play);
            }
            run = run.after(decision, &monitor).expect("a bot takes only what is offered");
        }
        results.won = u64::from(run.stage() == RunStage::Won);
        results.halls_cleared = run.records.iter().filter(|record| record.is_won).count() as u64;
        let hall =
            |record: &HallRecord| HallResults { cleared: record.is_won.into(), health: record.health.into() };
        results.halls = run.records.iter().map(hall).collect();
        results.treasures = run.records.iter().map(|record| u64::from(record.treasures)).sum();
        results
    }
}

impl BotPlayer {
    /// The run must not be over.
    pub fn decide(&mut self, run: &Run) -> Decision {
        let hall = &run.hall;
        Decision::Play(match self.bot {
            DescentBot::Random => return self.dice.pick(&run.decisions()),
            _ if run.stage() == RunStage::Rewards => return Decision::Take(best_reward(run)),
            DescentBot::Idle => None,
            DescentBot::Burner => hardest_strike(hall),
            DescentBot::Greedy => best_forecast(hall),
            DescentBot::Planner => {
                if hall.plays.is_empty() {
                    let way = best_way(hall, PLANNER_BREADTH, &mut Effort::of(PLANNER_EFFORT), |_| false);
                    self.plan = way.plays.into();
                }
                self.plan.pop_front().flatten()
            }
        })
    }
}

/// Health comes first when it is low, then better cards, then more of them.
fn best_reward(run: &Run) -> Reward {
    let living = || run.party.iter().filter(|hero| hero.is_alive());
    let is_in_danger = living().any(|hero| 2 * hero.health <= hero.full_health);
    let appeal = |reward: &Reward| match *reward {
        Reward::Rest(amount) if is_in_danger => {
            10 + living().map(|hero| amount.min(hero.wounds())).sum::<i32>()
        }
        Reward::Rest(amount) => living().map(|hero| amount.min(hero.wounds())).sum(),
        Reward::Vigour(_, amount) => amount + if is_in_danger { 5 } else { 0 },
        Reward::Upgrade { .. } => 8,
        Reward::Card(_) if run.deck.len() < ENOUGH_CARDS => 7,
        Reward::Training(..) => 4,
        Reward::Card(_) | Reward::Removal(_) => 1,
    };
    run.offers().into_iter().min_by_key(|reward| Reverse(appeal(reward))).expect("something is on offer")
}

fn best_forecast(hall: &Hall) -> Play {
    let mut game = hall.game();
    game.forget_news();
    let now = Snapshot::take(&game);
    let plays = open_plays(&mut game);
    let merit = |&play: &Play| {
        game.resume(&now);
        give_play(&mut game, play).expect("it was listed as open");
        for _ in 0..FORESIGHT {
            game.step();
        }
        Reverse(worth(&game) - play.map_or(0, |_| A_KEPT_CARD))
    };
    plays.into_iter().min_by_key(merit).flatten()
}

/// Finds the play that does most harm to the nearest monster ahead, whatever else it does.
fn hardest_strike(hall: &Hall) -> Play {
    let mut game = hall.game();
    let rearmost = rearmost_hero(&game)?;
    let actors = game.resource::<Roster>().actors().iter();
    let actors = actors.map(|&actor| game.entity(actor).components::<(&Who, &Cell)>());
    let ahead = actors.filter(|(who, cell)| who.side == Side::Monsters && cell.x >= rearmost);
    let target = ahead.min_by_key(|(_, cell)| cell.x)?.0.id;
    let now = Snapshot::take(&game);
    let plays = open_plays(&mut game);
    let harm = |&play: &Play| {
        game.resume(&now);
        give_play(&mut game, play).expect("it was listed as open");
        let forecast = Forecast::ahead(&mut game, FORESIGHT);
        Reverse(forecast.journeys[&target].damage_after(0))
    };
    plays.into_iter().min_by_key(harm).flatten()
}
