//! What is counted of a run, and what is told of it.

use super::*;
use crate::level::descent::Deed;

/// Timmy takes 1 off the Ogre's 4 with each blow, and dies of the Ogre's third.
const HOPELESS: &str = r#"Descent(
    name: "Hopeless", heroes: [Timmy], deck: [Lure],
    define: (kinds: [
        (name: "Timmy", like: Timmy, gait: Hunt, strength: 1, armour: 0),
        (name: "Ogre", like: Sentinel, naming: Unique, health: 4, strength: 5, armour: 0),
    ]),
    acts: [(name: "Only", monsters: [Troll], halls: [(name: "Den", width: 8, monsters: 0, boss: Ogre)])],
)"#;

#[test]
fn a_lost_run_tells_what_ended_it_and_what_the_boss_was_left_on() {
    let run = pass_through(begin(&descent(HOPELESS), 1, 1));
    assert_eq!(
        story::whole_tale(&run),
        "The way down ended in Den, stop 1 of 1. The Ogre slays Timmy! The Ogre was left on 1. \
         The Ogre did them the most harm: 15 of 15."
    );
    assert_eq!(run.ledger().pieces["Ogre"], PieceRecord { harm: 15, victims: 1, ..PieceRecord::default() });
}

#[test]
fn a_score_counts_halls_bosses_and_health_and_grows_with_the_rank() {
    let won = pass_through(begin(&descent(&HOPELESS.replace("health: 4", "health: 1")), 1, 1));
    assert_eq!(
        won.score_in_parts(),
        [("halls", 100), ("bosses", 200), ("coming home", 500), ("health left", 200)]
    );
    let harder = Run { start: RunStart { rank: 3, ..won.start.clone() }, ..won };
    assert_eq!(harder.score(), 1200);
}

#[test]
fn the_ledger_counts_cards_burnings_and_finds() {
    let mut hall = hall(
        r#"map: ["       E", "********", "        "], hand: [Inferno], hazards: [(kind: Coin, at: (1, 0))],
           cast: [(kind: Timmy, at: (0, 0)), (kind: Sentinel, at: (5, 2), health: 2), (kind: Sentinel, at: (6, 2), health: 2)]"#,
    );
    play(&mut hall, "inferno:5,2");
    let ledger = Ledger::of(&hall);
    assert_eq!([Deed::Burnings, Deed::Finds, Deed::CleanHalls].map(|deed| ledger.deeds(deed)), [2, 1, 0]);
    assert_eq!(ledger.pieces["Inferno"], PieceRecord { uses: 1, kills: 2, ..PieceRecord::default() });
    assert_eq!(ledger.pieces["Sentinel"].deaths, 2);
    news_of(&mut hall, [None; 9]);
    assert_eq!(Ledger::of(&hall).deeds(Deed::CleanHalls), 1);
    assert_eq!(story::highlight(&hall), "The Inferno slew 2. Not a scratch.");
}
