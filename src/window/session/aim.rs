//! The hazard that the player holds, and the cell that it is held over.

use std::collections::BTreeSet;

use bevy::prelude::*;

use super::{Purpose, Session};
use crate::{
    board::Placer,
    grid::{Area, Cell, Heading},
    level::Level,
    pieces::{Hazard, Map, Placement, Span},
};

pub(super) fn plugin(app: &mut App) {
    app.world_mut().spawn((Name::new("Cursor"), Aim::default()));
}

#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
pub struct Aim {
    pub hazard: Option<Hazard>,
    pub cell: Option<Cell>,
    /// Whether the arrow keys moved it last, rather than the mouse.
    by_keys: bool,
}

impl Aim {
    pub fn placement(self, level: &Level) -> Option<Placement> {
        Some(level.pieces[self.hazard?].at(self.cell?))
    }

    /// Its cell if the arrow keys moved it there, in which case the camera should follow it.
    pub fn key_cursor(self) -> Option<Cell> {
        self.cell.filter(|_| self.by_keys)
    }

    pub fn point_at(&mut self, cell: Option<Cell>) {
        self.cell = cell;
        self.by_keys = false;
    }

    /// Moves it one cell within the area. If it was nowhere, it appears in the middle.
    pub fn step(&mut self, way: Heading, area: Area) {
        let middle = Cell::new(area.max.x / 2, area.max.y / 2);
        self.cell = Some(area.nearest(self.cell.map_or(middle, |cell| cell.step(way))));
        self.by_keys = true;
    }

    /// Takes up the first card that can be played, if there is one.
    pub fn draw_a_card(&mut self, level: &Level, placer: &Placer) {
        self.hazard = cards(level).into_iter().find(|&card| placer.allows(card).is_ok());
    }

    /// The player's own hazard that a click would pick up again.
    ///
    /// With an empty hand, that is any hazard under the cursor. Otherwise it is only one of the kind that
    /// is held, and only if that could not be placed there anyway.
    pub fn to_lift(self, session: &Session, placer: &Placer) -> Option<Placement> {
        if self.placement(&session.level).is_some_and(|held| placer.check(held).is_ok()) {
            return None;
        }
        let cell = self.cell?;
        let mut kinds: Vec<_> =
            cards(&session.level).into_iter().map(|card| &session.level.pieces[card]).collect();
        kinds.retain(|kind| self.hazard.is_none_or(|held| held == kind.id));
        // A hazard that spans a line can be picked up by any other of its cells.
        kinds.sort_by_key(|kind| kind.span != Span::Cell);
        kinds.into_iter().map(|kind| kind.at(cell)).find(|&placement| session.may_lift(placement))
    }
}

/// One card for each kind that the level deals. A card keeps its place, and its key, once it is spent.
pub fn cards(level: &Level) -> Vec<Hazard> {
    let mut seen = BTreeSet::new();
    level.cards().filter(|&card| seen.insert(card)).collect()
}

/// Readies the aim for a session that has just been started.
pub(super) fn reset(
    session: Res<Session>,
    placer: Placer,
    mut aim: Single<&mut Aim>,
    mut last_map: Local<Map>,
) {
    // A cell of one level means nothing in the next.
    if session.purpose != Purpose::Play || *last_map != session.level.map {
        **aim = Aim::default();
        last_map.clone_from(&session.level.map);
    }
    aim.hazard = None;
    if session.may_hold_a_card() {
        aim.draw_a_card(&session.level, &placer);
    }
}
