//! An actor trading blows with everyone of its own side who shares its cell.

use bevy::prelude::*;

use super::{EffectRequest, EffectType, run};
use crate::{
    board::{
        Change, News,
        roster::RosterCommands,
        rules::movement::{Body, fight},
    },
    pieces::{Focus, Slot, Term},
};

pub static EFFECT: EffectType = EffectType {
    term: Term {
        name: "Brawl",
        parameters: &[],
        holders: Slot::ANY_PIECE,
        focus: Some(Focus::Actor),
        about: "{subject} fights any friend on its cell",
    },
    apply: |world, request| run(world, brawl, request),
};

fn brawl(
    In(EffectRequest { subject, .. }): In<EffectRequest>,
    mut bodies: Query<Body>,
    mut commands: RosterCommands,
) {
    let Some(actor) = subject.actor else { return };
    let Ok(body) = bodies.get(actor) else { return };
    let (who, cell) = (*body.who, *body.cell);
    if commands.roster.crowd(who.side, cell).len() > 1 {
        commands.news.write(News::Befell { who, cell, change: Change::Brawled });
        fight(actor, who.side, cell, &mut bodies, &mut commands);
    }
}

#[cfg(test)]
mod tests {
    use crate::board::tests::*;

    fn healths_after_a_turn(hazards: &str) -> Vec<i32> {
        let mut game = game(&format!(
            r#"map: ["      E", "       ", "       "], hazards: [{hazards}], relics: [Temper],
               define: (relics: [(name: Temper, behaviours: [When(Swerves(Monsters), Brawl)])]),
               cast: [(kind: Timmy, at: (0, 2), gait: Guard), (kind: Troll, at: (5, 0), strength: 2),
                      (kind: Troll, at: (5, 0), strength: 2), (kind: Troll, at: (5, 1), gait: Wary, strength: 3)]"#
        ));
        game.step();
        healths(&game)
    }

    #[test]
    fn a_monster_that_is_turned_aside_fights_each_one_that_it_meets() {
        assert_eq!(healths_after_a_turn("(kind: Ember, at: (4, 1))"), [15, 9, 9, 8]);
    }

    #[test]
    fn monsters_that_only_walk_together_keep_the_peace() {
        assert_eq!(healths_after_a_turn(""), [15, 12, 12, 12]);
    }
}
