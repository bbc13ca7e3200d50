//! The panel about whoever is under the cursor: their numbers, when they move, and why they step as they will.
//! It covers another panel, so that it hides nothing of the board.

use bevy::prelude::{Query, Res, Single};
use bevy_egui::egui::vec2;

use super::BoardLayout;
use crate::{
    board::{Arms, CurrentLevel, Explore, Health, Reason, Roster, Statuses, Who},
    grid::Cell,
    window::{
        art::Ink,
        session::{Aim, Fog, ShownReason},
        ui::{Canvas, Containers, Painting, as_many_as_fit, prose, text},
    },
};

/// What only some actors have.
type Extras<'a> = (Option<&'a Explore>, Option<&'a Statuses>);

/// A system for `UiLayer::Tip`, on a screen where the player aims.
pub fn walker_panel(
    mut canvas: Canvas,
    layout: Res<BoardLayout>,
    (level, roster, fog): (Res<CurrentLevel>, Res<Roster>, Res<Fog>),
    reason: Res<ShownReason>,
    aim: Single<&Aim>,
    actors: Query<(&Who, &Health, &Arms, Extras)>,
) {
    let Some(cell) = aim.cell.filter(|&cell| !fog.hides(cell)) else { return };
    let mut occupants = roster.occupants(cell).map(|(_, actor)| actor);
    let Some((entity, Ok((who, health, arms, (explore, statuses))))) =
        occupants.next().map(|actor| (actor, actors.get(actor)))
    else {
        return;
    };
    let kind = &level.pieces[who.kind];
    let fireproof = if kind.is_fireproof { ", fireproof" } else { "" };
    let (Health { now, full }, Arms { strength, armour, ward }) = (health, arms);
    let mut lines =
        vec![(format!("Health {now}/{full}, strength {strength}, armour {armour}{fireproof}."), Ink::BONE)];
    lines.extend((*ward > 0).then(|| (format!("Each card deals it {ward} less."), Ink::BONE)));
    lines.extend(reason.0.as_ref().map(|reason| (in_words(reason, cell), Ink::GLINT)));
    if let [_, _, ..] = roster.actors() {
        let place = roster.actors().iter().rev().position(|&actor| actor == entity).unwrap_or(0) + 1;
        let count = roster.actors().len();
        lines.push((format!("Moves {} of {count}: the newest go first.", ordinal(place)), Ink::SILVER));
    }
    lines.extend(explore.map(|explore| (format!("Carries {}.", explore.walker.bag), Ink::SILVER)));
    lines.extend(level.pieces.explain(&kind.conduct).into_iter().map(|sentence| (sentence, Ink::SILVER)));
    for affliction in statuses.into_iter().flat_map(|statuses| statuses.iter()) {
        let status = &level.pieces[affliction.status];
        let about = level.pieces.explain(&status.conduct).join(" ");
        lines.push((
            format!("{} until turn {}. {about}", status.name, affliction.until),
            Ink::of(&status.appearance),
        ));
    }
    // A newcomer's gait is known if all of its kind share one.
    let own_role = level.cast.get(who.id as usize).filter(|role| role.kind == who.kind);
    let gait = own_role.map(|role| role.stats.gait).or_else(|| {
        let mut gaits = level.roles().filter(|role| role.kind == who.kind).map(|role| role.stats.gait);
        Some(gaits.next().unwrap_or(kind.stats.gait)).filter(|&first| gaits.all(|other| other == first))
    });
    lines.extend(gait.map(|gait| (gait.about.into(), Ink::SILVER)));
    lines.extend(
        actors
            .iter_many(occupants)
            .map(|(other, health, ..)| {
                (
                    format!("Also here: {}, with {} health.", level.pieces[other.kind].name, health.now),
                    Ink::STEEL,
                )
            })
            .take(2),
    );

    let mut region = canvas.region("walker", layout.pointed);
    region.plate(layout.pointed, Ink::NIGHT, Ink::BRASS);
    let room = layout.pointed.shrink2(vec2(5.0, 2.0));
    let name = text(format!("{}.", kind.name), Ink::GOLD);
    let sentences = lines.iter().map(|(line, ink)| prose(line, *ink));
    region.inside(room).add_wrapped(as_many_as_fit(
        &region,
        room.size(),
        " ",
        [name].into_iter().chain(sentences),
    ));
}

fn in_words(reason: &Reason, from: Cell) -> String {
    let deed = match reason.chosen.map(|to| to - from) {
        Some(Cell { x: 0, y: 0 }) => "Waits",
        Some(Cell { y: 0, .. }) => "Goes straight",
        Some(Cell { y: ..0, .. }) => "Steps up",
        Some(_) => "Steps down",
        None if reason.weighed.is_empty() => "Takes no step",
        None => "May go any way",
    };
    format!("{deed}: {}.", reason.why)
}

fn ordinal(number: usize) -> String {
    let ending = match (number % 10, number % 100) {
        (_, 11..=13) => "th",
        (1, _) => "st",
        (2, _) => "nd",
        (3, _) => "rd",
        _ => "th",
    };
    format!("{number}{ending}")
}
