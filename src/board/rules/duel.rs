//! In a duel a hazard is first a mark, then burns for a while, then goes out; and the hand refills.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Turn, TurnPhase};
use crate::{
    board::{CurrentLevel, Hand, Progress, Terrain, roster::RosterCommands},
    level::DuelRules,
    pieces::Placement,
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Fuses>().add_systems(Turn, update_fuses.in_set(TurnPhase::Fuses));
}

/// The keeper's hazards that are marked or burning.
#[derive(Resource, Clone, Debug, Default, PartialEq, Deref, DerefMut)]
pub struct Fuses(pub Vec<Fuse>);

/// One of the keeper's hazards, and when it burns.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fuse {
    pub placement: Placement,
    /// The hazard burns on each turn from `from` to `until`, both included.
    pub from: u32,
    pub until: u32,
}

impl Fuse {
    pub(in crate::board) fn new(placement: Placement, turns_played: u32, rules: &DuelRules) -> Self {
        let from = turns_played + rules.warning;
        Self { placement, from, until: from + rules.burns - 1 }
    }
}

/// Lights marks, puts out fires and deals cards. A mark is lit at the end of the turn before it first burns,
/// so that the board shows what is due.
fn update_fuses(
    level: Res<CurrentLevel>,
    progress: Res<Progress>,
    terrain: Res<Terrain>,
    mut fuses: ResMut<Fuses>,
    mut hand: ResMut<Hand>,
    burning: Query<(Entity, &Placement)>,
    mut commands: RosterCommands,
) {
    let Some(rules) = &level.duel else { return };
    let turn = progress.turn + 1;
    for spent in fuses.extract_if(.., |fuse| fuse.until <= turn) {
        if let Some((entity, _)) = burning.iter().find(|(_, placement)| **placement == spent.placement) {
            commands.despawn_hazard(entity, spent.placement, &terrain);
        }
    }
    for fuse in fuses.iter().filter(|fuse| fuse.from == turn + 1) {
        commands.spawn_hazard(fuse.placement, &terrain);
    }
    if turn.is_multiple_of(rules.refill) && hand.len() < rules.holds {
        hand.push(rules.refills[(turn / rules.refill - 1) as usize % rules.refills.len()]);
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use crate::{board::tests::*, pieces::Action};

    fn arena(rules: &str) -> Game {
        game(&format!(
            r#"map: [">         g"], hand: [Fireball, Fireball, Fireball, ArrowWall], duel: ({rules})"#
        ))
    }

    fn act(game: &mut Game, action: Action) -> i32 {
        give(game, Order::Act { id: 0, action }).unwrap();
        hits(&step(game)).iter().map(|&(_, damage)| damage).sum()
    }

    #[test]
    fn a_mark_first_burns_after_the_third_action_and_for_six_turns() {
        let mut game = arena("");
        place(&mut game, "fireball:3,0").unwrap();
        let burns = "FF????????".bytes().map(|letter| act(&mut game, Action::from_letter(letter)));
        assert_eq!(burns.collect::<Vec<_>>(), [0, 0, 2, 2, 2, 2, 2, 2, 0, 0]);
    }

    #[test]
    fn two_at_once_is_the_most_and_none_may_reach_the_gold_or_home() {
        let mut game = arena("");
        for near in ["fireball:1,0", "fireball:9,0", "arrow-wall:0", "arrow-wall:10"] {
            assert_eq!(place(&mut game, near), Err(Refusal::Sanctuary));
        }
        let tries = ["fireball:2,0", "fireball:2,0", "arrow-wall:9", "fireball:5,0"]
            .map(|placement| place(&mut game, placement));
        assert_eq!(tries, [Ok(()), Err(Refusal::Repeat(Hazard::Fireball)), Ok(()), Err(Refusal::TooMany)]);
    }

    #[test]
    fn the_hand_refills_in_turn_up_to_what_it_holds() {
        let mut game = game(r#"map: [">  g"], duel: (refill: 2, holds: 3, refills: [ArrowWall, Fireball])"#);
        let sizes = [(); 8].map(|()| {
            act(&mut game, Action::Wait);
            game.resource::<Hand>().len()
        });
        assert_eq!(sizes, [0, 1, 1, 2, 2, 3, 3, 3]);
        assert_eq!(game.resource::<Hand>().0, [Hazard::ArrowWall, Hazard::Fireball, Hazard::ArrowWall]);
    }

    #[test]
    fn the_gold_lies_on_one_of_its_sites() {
        let level = Level::of(r#"map: ["g> g g"], duel: ()"#);
        let boards: BTreeSet<_> = (0..20).map(|seed| text::draw(&Game::new(&level, seed), None)).collect();
        assert_eq!(Vec::from_iter(boards), [" >   g\n", " > g  \n", "g>    \n"]);
    }
}
