//! How a hall stands, in the few numbers that a player weighs one forecast against another by.

use super::{Play, give_play, living_heroes, open_plays, stairs_taken};
use crate::{
    board::{CurrentLevel, Game, Health, Progress, Roster, Snapshot, Who},
    grid::Cell,
    level::{FORESIGHT, Goal},
    pieces::Side,
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Outlook {
    /// The number of heroes who are alive.
    pub heroes: i32,
    /// Their health, all together.
    pub health: i32,
    /// The health of the one who has least.
    pub least_health: i32,
    /// The gold that has been won in this hall.
    pub gold: u32,
    pub treasures: u32,
    /// What has been counted for the optional goal.
    pub counted: u32,
    /// The health of all the monsters on the board, the boss among them.
    pub monsters: i32,
    /// The health of those, but for the boss, that the heroes may yet meet.
    pub threats: i32,
    pub boss: i32,
    /// The columns that lie between the heroes and the stairs, added up.
    pub steps_to_go: i32,
    /// The heroes who are too far from the stairs to get there before the torches go out.
    pub stranded: i32,
    /// The place, from the upper, of the stairs that the first hero has gone down.
    pub stairs: Option<usize>,
}

impl Outlook {
    pub fn of(game: &Game) -> Self {
        let (level, roster, &progress) =
            (game.resource::<CurrentLevel>(), game.resource::<Roster>(), game.resource::<Progress>());
        let living = living_heroes(game);
        let healths = || living.iter().map(|(_, health)| health.now);
        let mut outlook = Self {
            heroes: living.len() as i32,
            health: healths().fold(0, i32::saturating_add),
            least_health: healths().min().unwrap_or(0),
            gold: progress.gold_won(level),
            treasures: progress.treasures,
            counted: progress.counted,
            stairs: stairs_taken(progress, level),
            ..Self::default()
        };
        let rearmost = roster.heroes().iter().filter_map(|&hero| Some(game.get::<Cell>(hero)?.x)).min();
        for &actor in roster.actors() {
            let (who, cell, &Health { now, .. }) = game.entity(actor).components::<(&Who, &Cell, &Health)>();
            let is_to_come = rearmost.is_some_and(|column| level.wraps || cell.x >= column);
            let add_to =
                |total: &mut i32, applies: bool| *total = total.saturating_add(if applies { now } else { 0 });
            if who.side == Side::Monsters {
                add_to(&mut outlook.monsters, true);
                add_to(&mut outlook.boss, who.is_quarry);
                add_to(&mut outlook.threats, !who.is_quarry && is_to_come);
            } else if level.goal == Goal::Stairs && progress.outcome.is_none() {
                let steps = level.map.width() - 1 - cell.x;
                outlook.steps_to_go += steps;
                outlook.stranded += i32::from(progress.turn + steps as u32 > level.turns);
            }
        }
        outlook
    }

    /// Plays this card, passes for as long as the forecast lasts, and returns how things then stand.
    pub(in crate::descent) fn after(play: Play, game: &mut Game) -> Self {
        give_play(game, play).expect("it was listed as open");
        for _ in 0..FORESIGHT {
            game.step();
        }
        Self::of(game)
    }

    /// Whether this has more health or more gold than the other, or a boss with less health.
    pub fn gains_on(self, other: Self) -> bool {
        self.health > other.health || self.gold > other.gold || self.boss < other.boss
    }
}

/// Lists each play that is open on this board, from passing, with its outlook. The game is only played in.
pub(in crate::descent) fn outlooks(game: &mut Game, now: &Snapshot) -> Vec<(Play, Outlook)> {
    game.resume(now);
    let plays = open_plays(game);
    let look_ahead = |play| {
        game.resume(now);
        (play, Outlook::after(play, game))
    };
    plays.into_iter().map(look_ahead).collect()
}
