//! Rewards, and what a shop, a camp and an event offer.

use super::*;
use crate::board::{Arms, Roster};

fn deck(run: &Run) -> Vec<&str> {
    let mut names: Vec<_> = run.party.deck.iter().map(|&card| run.pieces()[card].name.written()).collect();
    names.sort();
    names
}

#[test]
fn the_player_chooses_which_card_to_upgrade_or_remove_or_takes_nothing() {
    let run = pass_through(begin(&descent(TOUR), 1, 1));
    assert_eq!(deck(&choose(&run, "upgrade:ember").unwrap()), ["Ember", "Fireball", "Frost", "Lure"]);
    assert_eq!(deck(&choose(&run, "upgrade:ember:keg").unwrap()), ["Ember", "Frost", "Keg", "Lure"]);
    assert_eq!(deck(&choose(&run, "upgrade:lure").unwrap()), ["Ember", "Ember", "Frost", "Oil"]);
    assert_eq!(deck(&choose(&run, "remove:frost").unwrap()), ["Ember", "Ember", "Lure"]);
    assert_eq!(choose(&run, "skip").unwrap().party, run.party);
    assert_eq!(choose(&run, "upgrade:frost"), Err(BadDecision::NotOffered));
}

#[test]
fn a_shop_sells_each_ware_once_and_only_for_its_price() {
    let run = touring_to("Stall");
    let gold = run.party.gold;
    assert!(gold >= 7 && !choices(&run).iter().any(|choice| choice.starts_with("relic")));
    let run = choose(&run, "remove:lure").unwrap();
    assert!(choices(&run).len() == 2 && choices(&run)[0].starts_with("take:"));
    let run = after(&run, run.decisions()[0]);
    assert_eq!((run.party.gold, run.party.deck.len(), choices(&run)), (gold - 7, 4, vec!["skip".into()]));
}

#[test]
fn an_event_takes_its_toll_but_never_a_life() {
    let run = touring_to("Altar");
    assert_eq!(choices(&run), ["choose:1", "skip"]);
    let run = choose(&run, "choose:1").unwrap();
    assert_eq!((run.party.health(), run.party.relics.len(), run.stage()), (22, 1, &RunStage::AtAFork));
}

#[test]
fn a_camp_brings_back_a_hero_only_if_one_has_fallen() {
    let mut fork = choose(&touring_to("Stall"), "skip").unwrap();
    let way = Decision::Go(fork.exits().iter().position(|stop| stop.name(&fork.descent) == "Nook").unwrap());
    assert!(
        choices(&after(&fork, way)).iter().all(|choice| choice.starts_with("upgrade") || choice == "skip")
    );
    fork.party.heroes[1].health = 0;
    assert_eq!(choose(&after(&fork, way), "revive:harold").unwrap().hall.healths(), [15, 4]);
}

#[test]
fn a_lair_earns_a_prize_which_holds_in_the_next_hall() {
    let prizes = choose(&pass_through(touring_to("Den")), "skip").unwrap();
    let game = choose(&prizes, "relic:helm").unwrap().hall.game();
    assert_eq!(game.get::<Arms>(game.resource::<Roster>().heroes()[0]).unwrap().armour, 3 + 2);
}

#[test]
fn each_choice_between_halls_has_a_spelling_of_its_own() {
    for run in played_by(DescentBot::Greedy, 2, 7).iter().filter(|run| !run.is_in_a_hall()) {
        for decision in run.decisions() {
            assert_eq!(run.read(&run.spell(decision)), Ok(decision));
        }
    }
}
