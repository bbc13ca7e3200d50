//! Players of known skill, by which a descent's balance is measured.

mod between_halls;
mod planner;
mod results;
pub mod trials;
mod worth;

use std::{cmp::Reverse, collections::VecDeque, sync::Arc};

pub use between_halls::Drafting;
pub use results::BotResults;
use worth::Aims;

use super::{Decision, Hall, Outlook, Play, Run, hall::give_play};
use crate::{
    analysis::{Monitor, forecast::Forecast},
    board::{Roster, Who},
    grid::Cell,
    level::{
        FORESIGHT,
        descent::{Descent, RunStart},
    },
    pieces::{Dice, Side},
};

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

/// A bot in the middle of a run.
pub struct BotPlayer {
    bot: DescentBot,
    drafting: Drafting,
    dice: Dice,
    /// The rest of the planner's way through the present hall.
    plan: VecDeque<Play>,
}

impl DescentBot {
    pub fn player(self, seed: u64) -> BotPlayer {
        BotPlayer { bot: self, drafting: Drafting::Usual, dice: Dice::new(seed), plan: VecDeque::new() }
    }

    pub fn play_a_run(self, descent: &Arc<Descent>, start: RunStart, drafting: Drafting) -> BotResults {
        self.play_while_wanted(descent, start, drafting, &Monitor::default()).expect("no one can cancel it")
    }

    /// Plays a run, unless the monitor is cancelled before its end.
    pub fn play_while_wanted(
        self,
        descent: &Arc<Descent>,
        start: RunStart,
        drafting: Drafting,
        monitor: &Monitor,
    ) -> Option<BotResults> {
        let mut player = BotPlayer { drafting, ..self.player(start.seed) };
        let mut run = Run::begin(descent.clone(), start);
        let mut watcher = results::RunWatcher::default();
        while !run.is_over() && !monitor.is_cancelled() {
            let outlooks = if run.is_in_a_hall() { run.hall.outlooks() } else { Vec::new() };
            let decision = player.decide_among(&run, &outlooks);
            match decision {
                Decision::Play(play) => watcher.note_turn(&run, play, &outlooks),
                Decision::Take { offer, .. } => watcher.note_gains(&run.offers()[offer], run.pieces()),
                Decision::Skip | Decision::Go(_) => {}
            }
            run.decide(decision).expect("a bot takes only what is offered");
        }
        run.is_over().then(|| watcher.results_of(&run))
    }

    /// Plays a hall that is no part of a run to its end.
    pub fn play_a_hall(self, mut hall: Hall) -> Hall {
        let mut player = self.player(0);
        while hall.progress().outcome.is_none() {
            let play = player.choose_a_play(&hall, Aims::default(), &hall.outlooks());
            hall.play(play).expect("a bot plays only what is open");
        }
        hall
    }
}

impl BotPlayer {
    /// The run must not be over.
    pub fn decide(&mut self, run: &Run) -> Decision {
        self.decide_among(run, &run.hall.outlooks())
    }

    /// In a hall, `outlooks` must be that hall's own.
    fn decide_among(&mut self, run: &Run, outlooks: &[(Play, Outlook)]) -> Decision {
        if run.is_in_a_hall() {
            let aims = Aims { stairs: between_halls::best_exit(run) };
            Decision::Play(self.choose_a_play(&run.hall, aims, outlooks))
        } else if self.bot == DescentBot::Random {
            self.dice.pick(&run.decisions())
        } else {
            self.drafting.decide(run, &mut self.dice)
        }
    }

    fn choose_a_play(&mut self, hall: &Hall, aims: Aims, outlooks: &[(Play, Outlook)]) -> Play {
        match self.bot {
            DescentBot::Idle => None,
            DescentBot::Random => self.dice.pick(outlooks).0,
            DescentBot::Burner => hardest_strike(hall),
            DescentBot::Greedy => {
                let merit = |&&(play, outlook): &&(Play, Outlook)| {
                    Reverse(aims.worth(outlook, &hall.level) - worth::cost_of(play))
                };
                outlooks.iter().min_by_key(merit).and_then(|&(play, _)| play)
            }
            DescentBot::Planner => {
                if hall.plays.is_empty() {
                    self.plan = planner::best_way(hall, aims).into();
                }
                self.plan.pop_front().flatten()
            }
        }
    }
}

/// Finds the play that does most harm to the nearest monster ahead, whatever else it does.
fn hardest_strike(hall: &Hall) -> Play {
    let mut game = hall.game();
    let actors = game.resource::<Roster>().actors().iter();
    let actors: Vec<_> = actors.map(|&actor| game.entity(actor).components::<(&Who, &Cell)>()).collect();
    let on_the_side = |side| actors.iter().filter(move |(who, _)| who.side == side);
    let rearmost = on_the_side(Side::Heroes).map(|(_, cell)| cell.x).min()?;
    let ahead = on_the_side(Side::Monsters).filter(|(_, cell)| cell.x >= rearmost || hall.level.wraps);
    let target = ahead.min_by_key(|(_, cell)| (cell.x - rearmost).rem_euclid(hall.level.map.width()))?.0.id;
    let harm = |&play: &Play| {
        game.resume(hall.board());
        give_play(&mut game, play).expect("it was listed as open");
        let forecast = Forecast::ahead(&mut game, FORESIGHT);
        Reverse(forecast.journeys[&target].damage_after(0))
    };
    hall.open_plays().into_iter().min_by_key(harm).flatten()
}
