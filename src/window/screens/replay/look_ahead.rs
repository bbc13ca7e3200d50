//! Playing the replay ahead of the one on show, to fill its timeline.
//!
//! It plays a slice in each frame, since a hall cannot be sent to a browser's worker without its whole run.

use bevy::prelude::*;

use crate::{
    board::{Game, Meter, News, Outcome, Script},
    window::{hud::TurnMark, platform::keep_awake, playback::Playback, state::FrameSet},
};

/// A frame's slice is as much work as this many turns of a small board.
const TURNS_A_FRAME: u64 = 500;
/// A timeline ends here, though its game may go on.
const MOST_TURNS: u32 = 10_000;

pub(super) fn plugin(app: &mut App) {
    let is_unfinished = |ahead: Single<&LookAhead>| !ahead.is_finished();
    app.add_systems(Update, (play_a_slice, keep_awake).in_set(FrameSet::Derive).run_if(is_unfinished));
}

#[derive(Component)]
pub(super) struct LookAhead {
    game: Game,
    script: Script,
    last_turn: u32,
    /// There is one for each turn so far, from turn 0.
    pub marks: Vec<Option<TurnMark>>,
}

impl LookAhead {
    pub fn of(board: &Playback) -> Self {
        Self {
            game: board.opening(),
            script: board.script.clone(),
            last_turn: board.last_turn.min(MOST_TURNS),
            marks: vec![None],
        }
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.game.outcome()
    }

    pub fn is_finished(&self) -> bool {
        self.outcome().is_some() || self.game.turn() >= self.last_turn
    }

    fn play_a_turn(&mut self) {
        self.script.step_regardless(&mut self.game);
        let mark = |news| match news {
            News::Hit(hit) if hit.damage > 0 => Some(TurnMark::of_a_wound(hit.target)),
            News::Gone { who, fate, .. } => TurnMark::of_fate(fate, who),
            _ => None,
        };
        self.marks.push(self.game.news().filter_map(mark).max());
    }
}

fn play_a_slice(mut ahead: Single<&mut LookAhead>) {
    let mut work = 0;
    while work < TURNS_A_FRAME * Meter::TURN as u64 && !ahead.is_finished() {
        ahead.play_a_turn();
        work += ahead.game.take_work();
    }
}
