//! What the built-in descent has.

use std::collections::BTreeSet;

use super::*;
use crate::pieces::{Appearance, Kind, PieceId};

/// Lists the kinds of monster that its halls draw from.
fn monsters() -> BTreeSet<Kind> {
    let descent = built_in_descent();
    let halls = descent.acts.iter().flat_map(|act| &act.halls);
    halls
        .flat_map(|hall| &recipe_of(hall).among)
        .chain(descent.goals.iter().flat_map(|goal| &goal.with))
        .copied()
        .collect()
}

#[test]
fn each_hero_walks_in_a_way_of_its_own() {
    let descent = built_in_descent();
    let gaits: BTreeSet<_> =
        descent.heroes.iter().map(|hero| descent.pieces[hero.kind].stats.gait.name).collect();
    assert_eq!((gaits.len(), descent.heroes.len()), (6, 6));
}

#[test]
fn no_monster_is_another_with_other_numbers() {
    let pieces = &built_in_descent().pieces;
    let rules = |&kind: &Kind| {
        let own = &pieces[kind];
        format!("{:?}", (own.stats.gait, own.is_fireproof, own.ward > 0, &own.conduct.reactions))
    };
    assert!(monsters().len() >= 16);
    assert_eq!(monsters().iter().map(rules).collect::<BTreeSet<_>>().len(), monsters().len());
}

#[test]
fn each_card_has_an_upgrade_and_each_card_and_relic_belongs_to_a_build() {
    let descent = built_in_descent();
    assert!(descent.different_cards().len() >= 36 && descent.relics.len() >= 30);
    for card in descent.different_cards() {
        let name = &descent.pieces[card].name;
        assert!(descent.upgrades.iter().any(|&(from, _)| from == card), "{name}");
        assert!(descent.builds.iter().any(|build| build.cards.contains(&card)), "{name}");
    }
    for relic in &descent.relics {
        assert!(
            descent.builds.iter().any(|build| build.relics.contains(relic)),
            "{}",
            descent.pieces[*relic].name
        );
    }
}

#[test]
fn every_hero_monster_card_and_relic_has_a_sprite_and_a_sound_of_its_own() {
    let (descent, pieces) = (built_in_descent(), &built_in_descent().pieces);
    let kinds = descent.heroes.iter().map(|hero| hero.kind).chain(monsters()).chain(descent.bosses());
    let cards = descent.different_cards().into_iter().chain(descent.upgrades.iter().map(|&(_, to)| to));
    let relics =
        descent.relics.iter().chain(&descent.twists).chain(descent.ranks.iter().flat_map(|rank| &rank.rules));
    let all =
        kinds.map(PieceId::Kind).chain(cards.map(PieceId::Hazard)).chain(relics.copied().map(PieceId::Relic));
    let mut seen: Vec<(PieceId, &Appearance)> = Vec::new();
    for piece in all {
        let (name, own) = (pieces.name_of(piece), pieces.appearance_of(piece));
        assert!(!own.sprite.0.is_empty() && !own.sound.is_empty(), "{name}");
        let twin = seen.iter().find(|(_, other)| other.sprite == own.sprite || other.sound == own.sound);
        assert_eq!(twin.map(|&(twin, _)| pieces.name_of(twin).shown()), None, "{name}");
        seen.push((piece, own));
    }
}
