//! In a level with a deck, the top card of the pile is drawn every few turns, if the hand has room.

use bevy::prelude::*;

use crate::board::{CurrentLevel, Hand, Pile, Progress, effects::draw::draw_a_card};

pub(super) fn draw(
    level: Res<CurrentLevel>,
    progress: Res<Progress>,
    mut pile: ResMut<Pile>,
    mut hand: ResMut<Hand>,
) {
    let Some(deck) = &level.deck else { return };
    if (progress.turn + 1).is_multiple_of(deck.draw_every) {
        draw_a_card(deck, &mut pile, &mut hand);
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use crate::{board::tests::*, level::Deck};

    #[test]
    fn a_played_card_goes_under_the_pile_and_a_full_hand_draws_nothing() {
        let level = Level::of(
            r#"map: ["    *E"], cast: [(kind: Timmy, at: (0, 0), gait: Guard)], hand: [Ember, Lure]"#,
        );
        let (ember, lure) = (level.hand[0], level.hand[1]);
        let deck = Some(Deck { pile: vec![lure], holds: 1, draw_every: 2 });
        let mut game = Game::new(&Arc::new(Level { hand: vec![ember], deck, ..Level::clone(&level) }), 0);
        let hand_after_a_turn = |game: &mut Game| {
            game.step();
            game.resource::<Hand>().to_vec()
        };
        assert_eq!([(); 2].map(|()| hand_after_a_turn(&mut game)), [[ember], [ember]]);
        place(&mut game, "ember:3,0").unwrap();
        assert_eq!([(); 2].map(|()| hand_after_a_turn(&mut game)), [vec![], vec![lure]]);
        assert_eq!(**game.resource::<Pile>(), [ember]);
    }
}
