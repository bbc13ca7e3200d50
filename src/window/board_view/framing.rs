//! Tells the camera which part of the board to show, and whom to follow.

use bevy::prelude::*;

use super::{CELL, corner, figures::LeadFigure, motion::Glide};
use crate::board::CurrentLevel;
use crate::{
    pieces::{Map, Tile},
    window::{
        camera::CameraSubject,
        session::{BoardReset, Purpose, SkyOnShow},
        state::FrameSet,
    },
};

/// The room around a map that is shown whole.
const MARGIN: i32 = 8;
/// Above and to the left of the open cells, there is room for the first row's labels, and for a tip.
const ROOM_BEFORE: IVec2 = IVec2::new(4, 12);
/// Below and to the right of them, there is room for the walls' foot.
const ROOM_AFTER: IVec2 = IVec2::new(6, 2);

pub(super) fn plugin(app: &mut App) {
    let systems = (frame_the_map.run_if(on_message::<BoardReset>), follow_the_lead);
    app.add_systems(Update, systems.in_set(FrameSet::Derive).run_if(not(resource_exists::<SkyOnShow>)));
}

fn frame_the_map(level: Res<CurrentLevel>, purpose: Res<Purpose>, mut subject: Single<&mut CameraSubject>) {
    let map = &level.map;
    // A still's map may be being drawn or discovered, and the view must not shift as it is.
    let bounds = if *purpose == Purpose::Still { whole(map) } else { within_the_walls(map) };
    subject.bounds = bounds.as_rect();
    subject.cell_size = Vec2::splat(CELL as f32);
}

fn whole(map: &Map) -> IRect {
    IRect::from_corners(IVec2::ZERO, corner(map.area().max) + CELL).inflate(MARGIN)
}

fn within_the_walls(map: &Map) -> IRect {
    let open = map.iter().filter(|(_, tile)| !matches!(tile, Tile::Wall | Tile::OffMap));
    let corners = open.fold(IRect::EMPTY, |bounds, (cell, _)| bounds.union_point(corner(cell)));
    IRect { min: corners.min - ROOM_BEFORE, max: corners.max + CELL + ROOM_AFTER }
}

fn follow_the_lead(lead: Query<&Glide, With<LeadFigure>>, mut subject: Single<&mut CameraSubject>) {
    subject.lead = lead.iter().next().map(Glide::position);
}
