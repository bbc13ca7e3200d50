//! Who sets out, at which rank, and on which day.

use std::collections::BTreeSet;

use super::*;

fn start_of(heroes: &[&str]) -> RunStart {
    RunStart { heroes: heroes.iter().map(|&name| name.into()).collect(), ..7.into() }
}

#[test]
fn a_party_brings_its_own_cards_and_is_the_same_in_either_order() {
    let descent = built_in_descent();
    let party = Party::setting_out(descent, &start_of(&["wren", "Odo"]));
    assert_eq!(party, Party::setting_out(descent, &start_of(&["ODO", "wren"])));
    let own = descent.heroes.iter().filter(|plan| party.heroes.iter().any(|hero| hero.kind == plan.kind));
    let cards: Vec<_> = descent.deck.iter().chain(own.flat_map(|plan| &plan.cards)).copied().collect();
    assert!(party.deck == cards && party.deck != Party::first(descent).deck);
}

#[test]
fn a_party_that_cannot_be_is_refused_with_its_cause() {
    for (heroes, cause) in [
        (&["wren"][..], "has 2, and not 1"),
        (&["wren", "Wren"], "twice"),
        (&["wren", "dorc"], "choose from timmy, harold"),
    ] {
        let error = start_of(heroes).party_in(built_in_descent()).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn every_party_meets_the_same_first_hall() {
    let hall_of = |heroes| Run::begin(built_in_descent().clone(), start_of(heroes)).hall.level;
    let (first, other) = (hall_of(&[]), hall_of(&["mab", "bram"]));
    assert_eq!(
        (&first.cast[2..], &first.entrances, &first.hazards),
        (&other.cast[2..], &other.entrances, &other.hazards)
    );
}

#[test]
fn over_a_year_the_days_bring_every_party_and_every_twist() {
    let descent = built_in_descent();
    let days: Vec<_> = (20_000..20_365).map(|day| RunStart::of_the_day(day, descent)).collect();
    assert_eq!(days.iter().map(|start| &start.heroes).collect::<BTreeSet<_>>().len(), 15);
    let twists: BTreeSet<_> = days.iter().map(|start| Party::setting_out(descent, start).relics).collect();
    assert_eq!(twists, descent.twists.iter().map(|&twist| vec![twist]).collect());
    assert_eq!((days[3].day(), RunStart::from(days[3].seed).twist(descent)), (Some(20_003), None));
}

#[test]
fn a_rank_adds_its_rules_its_cards_its_monsters_and_its_prices() {
    let ranks = r#"ranks: [(words: "All", rules: [Helm], cards: [Oil], with: [Blob], prices: 100)], prizes:"#;
    let tour = descent(&TOUR.replace("prizes:", ranks).replace("[Shop, Event]", "Shop"));
    let counts = [1, 2].map(|rank| {
        let run = begin(&tour, 1, rank);
        let (held, cards, cast) =
            (run.hall.level.pieces.held.len(), run.party.deck.len(), run.hall.level.cast.len());
        (held, cards, cast, choose(&pass_through(run), "skip").unwrap().offers()[0].price)
    });
    assert_eq!(counts, [(1, 4, 2, 3), (2, 5, 3, 6)]);
}
