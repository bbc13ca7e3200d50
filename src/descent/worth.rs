//! How good a board is for the player, in points. The bots and the generator judge by this.

use bevy::prelude::Entity;

use super::hall::living_heroes;
use crate::{
    board::{Game, Health, Progress, Roster, Who},
    grid::Cell,
    pieces::Side,
};

const A_HERO: i32 = 1_000;
const A_POINT_OF_HEALTH: i32 = 100;
const A_TREASURE: i32 = 400;
/// This is for each point of health of a monster that the heroes may yet meet.
const A_THREAT: i32 = 12;
/// This is for each point of the boss's health.
const THE_BOSS: i32 = 60;

pub(super) fn worth(game: &Game) -> i32 {
    let heroes = living_heroes(game).into_iter().map(|(_, health)| A_HERO + A_POINT_OF_HEALTH * health.now);
    let treasures = A_TREASURE * game.resource::<Progress>().treasures as i32;
    heroes.fold(treasures, i32::saturating_add).saturating_sub(threats(game))
}

fn threats(game: &Game) -> i32 {
    let rearmost = rearmost_hero(game).unwrap_or(i32::MAX);
    let threat = |&actor: &Entity| match game.entity(actor).components::<(&Who, &Cell, &Health)>() {
        (who, _, health) if who.is_quarry => THE_BOSS * health.now,
        (who, cell, health) if who.side == Side::Monsters && cell.x >= rearmost => A_THREAT * health.now,
        _ => 0,
    };
    game.resource::<Roster>().actors().iter().map(threat).fold(0, i32::saturating_add)
}

/// Returns the column of the hero who is furthest behind.
pub(super) fn rearmost_hero(game: &Game) -> Option<i32> {
    game.resource::<Roster>().heroes().iter().filter_map(|&hero| Some(game.get::<Cell>(hero)?.x)).min()
}
