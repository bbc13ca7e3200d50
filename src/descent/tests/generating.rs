//! What the generator makes, and that none of it depends on the party.

use std::iter::repeat;

use super::*;
use crate::{
    level::{Level, descent::StopKind},
    pieces::{Dice, Side},
};

/// Makes each of the built-in descent's halls for this party, on dice of its own.
fn every_hall(party: &Party, seed: u64, rank: usize) -> impl Iterator<Item = (HallRequest<'static>, Hall)> {
    let descent = &**built_in_descent();
    let plans = descent.acts.iter().flat_map(|act| act.halls.iter().map(|plan| (act.look, plan)));
    (0..).zip(plans).map(move |(nth, (look, plan))| {
        let request =
            HallRequest { descent, plan, look, exits: 2, rank, dice: Dice::for_purpose(seed, &[nth]) };
        let (hall, _) = request.make_for(party);
        (request, hall)
    })
}

fn without_the_party(level: &Level) -> impl PartialEq + use<> {
    let monsters: Vec<_> = level.cast.iter().filter(|role| role.side == Side::Monsters).cloned().collect();
    (level.map.clone(), monsters, level.entrances.clone(), level.hazards.clone(), level.side_goal.clone())
}

#[test]
fn a_hall_is_the_same_for_a_fresh_party_and_for_one_that_is_nearly_dead() {
    let descent = built_in_descent();
    let fresh = Party::first(descent);
    let mut battered = Party { deck: descent.cards.clone(), relics: descent.relics.clone(), ..fresh.clone() };
    (battered.heroes[0].health, battered.heroes[1].health) = (0, 1);
    for ((_, first), (_, second)) in every_hall(&fresh, 1, 1).zip(every_hall(&battered, 1, 1)) {
        assert!(without_the_party(&first.level) == without_the_party(&second.level), "{}", first.level.name);
    }
}

#[test]
fn a_hall_reads_back_from_its_text() {
    let descent = built_in_descent();
    let party = Party { relics: descent.relics.clone(), ..Party::first(descent) };
    for (_, hall) in every_hall(&party, 2, 1) {
        assert!(Hall::open(descent, &hall.text, &[]).unwrap() == hall, "{}", hall.text);
    }
}

#[test]
fn no_monster_is_left_out_or_weakened_at_the_highest_rank() {
    let descent = built_in_descent();
    let (rank, party) = (descent.highest_rank(), Party::first(descent));
    let handicap = descent.handicap(rank);
    for (HallRequest { plan, .. }, hall) in every_hall(&party, 3, rank) {
        let plan = recipe_of(plan);
        let monsters: Vec<_> = hall.level.roles().filter(|role| role.side == Side::Monsters).collect();
        assert!(
            monsters.len() >= plan.monsters + handicap.monsters + plan.with.len() + plan.boss.iter().count()
        );
        assert!(
            monsters
                .iter()
                .all(|role| role.stats.health == descent.pieces[role.kind].stats.health + handicap.health)
        );
    }
}

#[test]
fn a_makers_boss_has_the_health_that_was_written() {
    let descent = descent(include_str!("../../../tests/fixtures/faults/eased-boss.ron"));
    for seed in 0..5 {
        assert_eq!(Outlook::of(&begin(&descent, seed, 1).hall.game()).boss, 200);
    }
}

#[test]
fn the_most_monsters_fit_into_the_smallest_hall() {
    let ranks = "(words: \"More.\", monsters: 9), ".repeat(20);
    let text = STROLL
        .replace("width: 10, monsters: 0", "width: 8, walls: 2, monsters: 24")
        .replace("ranks: [", &format!("ranks: [{ranks}"));
    let text = text.replace("(words: \"Frailer.\", frailty: 5)", "");
    for seed in 0..5 {
        assert_eq!(begin(&descent(&text), seed, 21).hall.level.roles().count(), 1 + 1 + 24 + 9 * 20);
    }
}

#[test]
fn doing_nothing_in_the_first_hall_costs_no_hero_more_than_half_of_its_health() {
    for seed in 0..40 {
        let run = pass_through(begin(built_in_descent(), seed, 1));
        assert!(run.party.heroes.iter().all(|hero| 2 * hero.health > hero.full_health), "{seed}");
    }
}

#[test]
fn monsters_still_come_when_the_heroes_are_three_steps_from_the_stairs() {
    for (request, hall) in every_hall(&Party::first(built_in_descent()), 4, 1)
        .filter(|(request, _)| request.plan.kind != StopKind::Boss)
    {
        let width = recipe_of(request.plan).width;
        let enters_late = hall.level.entrances.iter().any(|entrance| entrance.turn as i32 >= width - 2);
        let waits = hall
            .level
            .cast
            .iter()
            .any(|role| role.stats.gait.name == "Guard" && role.area.min.x >= width - 1);
        assert!(enters_late || waits, "{}", hall.text);
    }
}

#[test]
fn a_hall_that_cannot_be_given_its_toll_is_not_called_vetted() {
    for (toll, is_vetted) in [("toll: 0", true), ("toll: 1", false)] {
        assert_eq!(begin(&descent(&STROLL.replace("toll: 0", toll)), 1, 1).is_vetted, is_vetted);
    }
}

#[test]
fn every_boss_is_large_and_moves_and_has_a_second_phase() {
    let (descent, party) = (built_in_descent(), Party::first(built_in_descent()));
    let bosses: Vec<_> =
        every_hall(&party, 5, 1).filter_map(|(request, hall)| Some((request.plan.boss()?, hall))).collect();
    assert_eq!(bosses.len(), 2 * descent.acts.len());
    for (boss, mut hall) in bosses {
        let boss = &descent.pieces[boss];
        let frames = &boss.appearance.sprite.0;
        assert!(frames.len() > 1 && frames[0].width() >= 24, "{}", boss.name);
        assert!(boss.conduct.has_effect(&crate::board::effects::transform::EFFECT.term), "{}", boss.name);
        news_of(&mut hall, repeat(None));
        assert!(!hall.is_won(), "{} falls with no help", boss.name);
    }
}

#[test]
fn grief_holds_in_a_hall_only_while_a_hero_lies_fallen() {
    let mut run = begin(built_in_descent(), 1, 1);
    let grief = run.descent.grief[0];
    let holds =
        |run: &Run| run.hall_request().unwrap().make_for(&run.party).0.level.pieces.held.contains(&grief);
    assert!(!holds(&run));
    run.party.heroes[0].health = 0;
    assert!(holds(&run));
}
