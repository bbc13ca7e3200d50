//! Knowing when nothing that the player does can change a hall any more, so that the heroes may walk out.

use super::{Hall, Outlook, give_play, open_plays, stairs_of};
use crate::{
    analysis::Effort,
    board::{AllHazards, Game, Roster, Snapshot},
    grid::Cell,
    level::Goal,
};

/// A hall that would take more work than this to be sure of is left to the player.
const EFFORT: u64 = 20_000;

impl Hall {
    /// That is so if no card could win anything or change the stairs, on the heroes' last step or in an empty hall.
    pub fn is_settled(&self) -> bool {
        if self.level.goal != Goal::Stairs || self.progress().outcome.is_some() {
            return false;
        }
        let mut game = self.game();
        game.forget_news();
        let is_empty = self.is_empty(&game);
        game.step();
        (is_empty || game.outcome().is_some()) && self.is_any_card_of_use(&mut game) == Some(false)
    }

    /// Whether there is nothing left that even several cards together could steer the heroes to, or from.
    fn is_empty(&self, game: &Game) -> bool {
        let (roster, progress) = (game.resource::<Roster>(), self.progress());
        let columns = || roster.heroes().iter().filter_map(|&hero| Some(game.get::<Cell>(hero)?.x));
        let rearmost = columns().min().unwrap_or(0);
        roster.actors().len() == roster.heroes().len()
            && self.level.entrances.iter().all(|entrance| entrance.turn <= progress.turn)
            && self.level.spawners.is_empty()
            && self.level.side_goal.as_ref().is_none_or(|goal| goal.needs == 0 || progress.meets(goal))
            && AllHazards::in_world(game)
                .all(|(placement, fuse)| fuse.is_played || placement.cell.x <= rearmost)
            && (progress.first_exit.is_some() || stairs_of(&self.level.map).len() == 1)
    }

    /// Tries each card on each turn of the heroes' walk. Returns `None` if the effort runs out.
    fn is_any_card_of_use(&self, game: &mut Game) -> Option<bool> {
        let mut effort = Effort::of(EFFORT);
        let mut ending = |game: &mut Game| effort.finish(game).map(|_| Outlook::of(game));
        let mut now = self.now.clone();
        game.resume(&now);
        let unaided = ending(game)?;
        while now.progress().outcome.is_none() {
            game.resume(&now);
            for play in open_plays(game) {
                game.resume(&now);
                give_play(game, play).expect("it was listed as open");
                let aided = ending(game)?;
                let has_other_stairs = aided.stairs.is_some() && aided.stairs != unaided.stairs;
                if aided.gains_on(unaided) || aided.treasures > unaided.treasures || has_other_stairs {
                    return Some(true);
                }
            }
            game.resume(&now);
            game.step();
            now = Snapshot::take(game);
        }
        Some(false)
    }
}
