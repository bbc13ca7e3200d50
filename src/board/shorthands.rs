//! Words that a level may write in place of a common trigger with its effects.

use super::{effects, targets, triggers};
use crate::pieces::{Arguments, Consequence, Parameter, Phrase, Reaction, Side, Slot, Term, Whom};

pub struct Shorthand {
    /// Its `about` is a whole sentence.
    pub term: Term,
    /// Returns the trigger and the effects that it stands for.
    expand: fn(Arguments) -> (Phrase, Vec<Consequence>),
}

const fn word(
    name: &'static str,
    parameters: &'static [Parameter],
    holders: &'static [Slot],
    about: &'static str,
) -> Term {
    Term { name, parameters, holders, focus: None, about }
}

/// A piece's shorthands come after its other reactions, in this order.
pub static ALL: &[&Shorthand] = &[
    &Shorthand {
        term: word(
            "Casts",
            &[Parameter::Hazard, Parameter::Number(1..=99)],
            &[Slot::Kind],
            "Aims {a hazard} at the nearest foe every {period}.",
        ),
        expand: |arguments| {
            let target = phrase(targets::ALL.iter().map(|target| &target.term), "NearestFoe", arguments);
            (
                trigger("Every", arguments),
                vec![Consequence::On { target, then: vec![effect("Place", arguments)] }],
            )
        },
    },
    &Shorthand {
        term: word(
            "Heals",
            &[Parameter::Number(1..=999)],
            &[Slot::Hazard],
            "A hero who steps on it gets {number} health back.",
        ),
        expand: |arguments| (entered_by_a_hero(), vec![effect("Take", arguments), effect("Heal", arguments)]),
    },
    &Shorthand {
        term: word(
            "Treasure",
            &[],
            &[Slot::Hazard],
            "A hero who steps on it wins one more reward after the hall.",
        ),
        expand: |arguments| {
            (entered_by_a_hero(), vec![effect("Take", arguments), effect("Reward", arguments)])
        },
    },
    &Shorthand {
        term: word(
            "Kindles",
            &[Parameter::Hazard],
            &[Slot::Hazard],
            "When fire reaches it, it becomes {a hazard}.",
        ),
        expand: |arguments| (trigger("CatchesFire", arguments), vec![effect("TurnInto", arguments)]),
    },
];

/// Returns the reaction that a phrase of one of these words stands for.
pub fn expand(shorthand: Phrase) -> Reaction {
    let (trigger, consequences) = (ALL[shorthand.place].expand)(shorthand.arguments);
    Reaction { trigger, consequences, shorthand: Some(shorthand) }
}

fn entered_by_a_hero() -> Phrase {
    trigger("Entered", Arguments { whom: Whom::Side(Side::Heroes), ..Arguments::default() })
}

fn trigger(name: &str, arguments: Arguments) -> Phrase {
    phrase(triggers::ALL.iter().map(|trigger| &trigger.term), name, arguments)
}

fn effect(name: &str, arguments: Arguments) -> Consequence {
    Consequence::Effect(phrase(effects::ALL.iter().map(|effect| &effect.term), name, arguments))
}

fn phrase(terms: impl Iterator<Item = &'static Term>, name: &str, arguments: Arguments) -> Phrase {
    let (place, term) = terms.enumerate().find(|(_, term)| term.name == name).expect("it is listed");
    let mut phrase = Phrase { term, place, arguments };
    // The shorthand's hazard is meant for only one of its terms, and the others keep the default.
    phrase.arguments.hazard = phrase.hazard().unwrap_or_default();
    phrase
}

#[cfg(test)]
mod tests {
    use crate::board::tests::*;

    #[test]
    fn the_breath_is_marked_for_a_turn_and_then_burns_the_heros_whole_row_once() {
        let mut game = game(
            r#"map: ["      E", "       "],
               cast: [(kind: Timmy, at: (0, 0), gait: Guard, health: 99), (kind: ElderDragon, at: (6, 1)),
                      (kind: Sentinel, at: (3, 0), health: 99), (kind: Sentinel, at: (3, 1))]"#,
        );
        let burnt = vec![(0, 6), (2, 6)];
        let turns = [(); 6].map(|()| hits(&step(&mut game)));
        assert_eq!(turns, [vec![], vec![], burnt.clone(), vec![], vec![], burnt]);
    }

    #[test]
    fn a_potion_heals_one_hero_once_and_never_past_full_health() {
        let mut game = game(
            r#"map: ["         E"], cast: [(kind: Timmy, at: (1, 0)), (kind: Harold, at: (0, 0))],
               define: (hazards: [(name: Tonic, shape: ["0"], behaviours: [Heals(4)])]),
               hazards: [(kind: Ember, at: (2, 0)), (kind: Tonic, at: (3, 0))]"#,
        );
        for _ in 0..3 {
            game.step();
        }
        assert_eq!(healths(&game), [15, 14]);
    }

    #[test]
    fn a_chest_is_taken_once_and_only_by_a_hero() {
        let mut game = game(
            r#"map: ["      E", "*******", "       "],
               cast: [(kind: Timmy, at: (1, 0)), (kind: Harold, at: (0, 0)), (kind: Troll, at: (6, 2))],
               define: (hazards: [(name: Box, shape: ["0"], behaviours: [Treasure])]),
               hazards: [(kind: Box, at: (2, 0)), (kind: Box, at: (5, 2))]"#,
        );
        game.finish();
        assert_eq!(game.resource::<Progress>().treasures, 1);
    }

    /// Returns the damage that a Sentinel at (5, 0) takes on each turn.
    fn burns<const TURNS: usize>(hazards: &[(&str, i32)]) -> [i32; TURNS] {
        let hazards: String =
            hazards.iter().map(|(kind, x)| format!("(kind: {kind}, at: ({x}, 0)),")).collect();
        let mut game = game(&format!(
            r#"map: ["       * *E"], hazards: [{hazards}],
               cast: [(kind: Sentinel, at: (5, 0), health: 99), (kind: Timmy, at: (8, 0))]"#
        ));
        [(); TURNS].map(|()| hits(&step(&mut game)).iter().map(|&(_, damage)| damage).sum())
    }

    #[test]
    fn a_keg_bursts_once_on_the_turn_after_fire_reaches_it_and_sets_off_the_next() {
        assert_eq!(burns(&[("Keg", 3), ("Keg", 4), ("Fireball", 2)]), [0, 0, 6, 0]);
        assert_eq!(burns(&[("Keg", 4), ("ArrowWall", 4), ("Frost", 3)]), [0; 4]);
    }

    #[test]
    fn a_keg_on_wet_floor_stays_and_a_line_catches_anywhere_along_it() {
        let mut game = game(
            r#"map: ["*** *E", "  : **"], cast: [(kind: Timmy, at: (3, 0), gait: Guard)],
               define: (hazards: [(name: Fuse, like: Keg, spans: Column, behaviours: [Kindles(Boulder)])]),
               hazards: [(kind: Keg, at: (2, 1)), (kind: Fuse, at: (0, 0)), (kind: Fireball, at: (1, 1))]"#,
        );
        game.step();
        assert_eq!(text::draw(&game, None), "***t*E\nOFK **\n");
    }

    #[test]
    fn fire_runs_along_oil_a_cell_a_turn_and_burns_out() {
        assert_eq!(burns(&[("Oil", 3), ("Oil", 4), ("Oil", 5), ("Ember", 3)]), [0, 0, 0, 3, 3, 3, 0]);
    }
}
