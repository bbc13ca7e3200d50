//! In a duel the keeper's hand refills.

use bevy::prelude::*;

use crate::board::{CurrentLevel, Hand, Progress};

pub(super) fn deal(level: Res<CurrentLevel>, progress: Res<Progress>, mut hand: ResMut<Hand>) {
    let Some(rules) = &level.duel else { return };
    let turn = progress.turn + 1;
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
        assert_eq!(tries, [Ok(()), Err(Refusal::Repeat), Ok(()), Err(Refusal::TooMany)]);
    }

    #[test]
    fn the_hand_refills_in_turn_up_to_what_it_holds() {
        let mut game = game(r#"map: [">  g"], duel: (refill: 2, holds: 3, refills: [ArrowWall, Fireball])"#);
        let sizes = [(); 8].map(|()| {
            act(&mut game, Action::Wait);
            game.resource::<Hand>().len()
        });
        assert_eq!(sizes, [0, 1, 1, 2, 2, 3, 3, 3]);
        assert_eq!(
            game.resource::<Hand>().0,
            [Hazard::named("ArrowWall"), Hazard::named("Fireball"), Hazard::named("ArrowWall")]
        );
    }

    #[test]
    fn the_gold_lies_on_one_of_its_sites() {
        let level = Level::of(r#"map: ["g> g g"], duel: ()"#);
        let boards: BTreeSet<_> = (0..20).map(|seed| text::draw(&Game::new(&level, seed), None)).collect();
        assert_eq!(Vec::from_iter(boards), [" >   g\n", " > g  \n", "g>    \n"]);
    }
}
