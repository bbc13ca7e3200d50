//! What will become of each hazard: the turns until it strikes or goes out, and the track that it rolls along.

use bevy::prelude::*;

use super::{
    CELL, Layer, centre, despawn_all,
    labels::{BoardLabel, Tag},
    offset,
};
use crate::{
    board::{AllHazards, CurrentLevel, Fuse, Placer, Progress, Roster, Terrain, behaviours::rolls},
    pieces::{Placement, Span},
    window::{
        art::{Art, Ink, hazard_sprite},
        session::Aim,
        state::FrameSet,
    },
};

/// A hazard that spans a column shows its count on one cell in this many.
const CELLS_A_COUNT: usize = 3;
/// A hazard with more turns left than this shows them as a number.
const MOST_DOTS: u32 = 5;
/// Only this many hazards get a count and a track, since more could not be read.
const MOST_HAZARDS: usize = 200;

pub(super) fn plugin(app: &mut App) {
    let is_stale = resource_changed::<Roster>.or_else(|aim: Single<Ref<Aim>>| aim.is_changed());
    let systems = (despawn_all::<FuseMarker>, draw_counts, draw_tracks);
    app.add_systems(Update, systems.chain().in_set(FrameSet::Draw).run_if(is_stale));
}

#[derive(Component)]
#[require(Visibility)]
struct FuseMarker;

/// A mark counts the turns until it strikes, under a ghost of its sprite. A lit hazard has a dot for each turn that
/// it has left, since a digit there would be read as heat or as health.
fn draw_counts(
    art: Res<Art>,
    level: Res<CurrentLevel>,
    progress: Res<Progress>,
    terrain: Res<Terrain>,
    hazards: AllHazards,
    mut commands: Commands,
) {
    for (placement, fuse) in hazards.iter().take(MOST_HAZARDS) {
        let hazard = &level.pieces[placement.hazard];
        let is_lit = fuse.is_lit(progress.turn);
        let Some(turn) = (if is_lit { fuse.until } else { Some(fuse.from) }) else { continue };
        let count = turn.saturating_sub(progress.turn);
        let is_shown = |&cell: &_| hazard.span == Span::Cell || terrain.at(cell).is_footing();
        let cells = hazard.body(placement.cell, &terrain).cells().filter(is_shown);
        // A row needs only one count, at its start.
        let shown = if hazard.span == Span::Row { 1 } else { usize::MAX };
        for cell in cells.step_by(CELLS_A_COUNT).take(shown) {
            if !is_lit {
                let ghost = art.tinted(&hazard_sprite(hazard), Color::WHITE.with_alpha(0.45));
                commands.spawn((FuseMarker, ghost, Layer::Hazards.at(centre(cell))));
            }
            let place = |at: Vec2| (FuseMarker, BoardLabel, Layer::Numbers.at(centre(cell) + at));
            if is_lit && count <= MOST_DOTS {
                commands.spawn((place(vec2(0.0, 5.5)), dots(&art, count)));
            } else {
                commands.spawn((place(vec2(4.0, 4.0)), Tag::countdown(&art, count).sprites(&art)));
            }
        }
    }
}

fn dots(art: &Art, count: u32) -> impl Bundle + use<> {
    const PITCH: f32 = 3.0;
    let plate = (art.block(vec2(PITCH * count as f32 + 1.0, 4.0), Ink::NIGHT), offset(0.0, 0.0, 0.0));
    let dot = |nth: u32| {
        let x = PITCH * (nth as f32 - (count - 1) as f32 / 2.0);
        (art.block(Vec2::splat(2.0), Ink::GLINT), offset(x, 0.0, 1.0))
    };
    Children::spawn((Spawn(plate), (0..count).map(dot).collect::<Vec<_>>()))
}

/// Draws the way that each rolling hazard will go, the one in the player's hand too, and a bar where it stops.
fn draw_tracks(
    art: Res<Art>,
    (level, terrain, roster, progress): (Res<CurrentLevel>, Res<Terrain>, Res<Roster>, Res<Progress>),
    hazards: AllHazards,
    aim: Single<&Aim>,
    placer: Placer,
    mut commands: Commands,
) {
    let aimed = aim.placement(&level).filter(|&placement| placer.check(placement).is_ok());
    let aimed = aimed.map(|placement| (placement, Fuse::of_a_card(placement.hazard, &level, progress.turn)));
    let does_roll = |(placement, _): &(Placement, _)| {
        let hazard = &level.pieces[placement.hazard];
        hazard.span == Span::Cell && hazard.has(&rolls::BEHAVIOUR)
    };
    for (start, fuse) in aimed.into_iter().chain(hazards.iter()).filter(does_roll).take(MOST_HAZARDS) {
        let rolls_left =
            fuse.until.map_or(u32::MAX, |last| last.saturating_sub(fuse.from.max(progress.turn + 1)));
        let next = |&placement: &Placement| rolls::next_place(placement, &level.pieces, &terrain, &roster);
        let mut end = start;
        for placement in std::iter::successors(next(&start), next).take(rolls_left as usize) {
            commands.spawn((FuseMarker, art.sprite("track", 0), Layer::Trail.at(centre(placement.cell))));
            end = placement;
        }
        let stop = centre(end.cell) - vec2(CELL as f32 / 2.0 - 1.0, 0.0);
        commands.spawn((FuseMarker, art.sprite("track_end", 0), Layer::Trail.at(stop)));
    }
}
