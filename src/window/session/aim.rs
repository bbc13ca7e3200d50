//! The hazard that the player holds, and the cell that it is held over.

use std::collections::BTreeSet;

use bevy::prelude::*;

use super::Purpose;
use crate::{
    board::{CurrentLevel, Placer},
    grid::{Area, Cell, Heading},
    level::Level,
    pieces::{Hazard, Placement, Span, Walker},
    window::input::InputDevice,
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Liftable>().world_mut().spawn((Name::new("Cursor"), Aim::default()));
}

/// The hazards that the player may pick up again. The game's owner keeps this true.
#[derive(Resource, Default, Deref)]
pub struct Liftable(pub Vec<Placement>);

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

    /// A finger does not hover, so the cell that it last tapped is no aim for a card that it then picks.
    pub fn forget_a_tap(&mut self, device: InputDevice) {
        if device == InputDevice::Touch {
            self.point_at(None);
        }
    }

    /// Returns the way that an explorer should go to come nearer to its cell. It prefers not to turn.
    pub fn way_for(self, walker: Walker) -> Option<Heading> {
        let cell = self.cell?;
        let is_nearer = |way: &Heading| walker.cell.step(*way).steps_to(cell) < walker.cell.steps_to(cell);
        let nearer = Heading::ALL.into_iter().filter(is_nearer);
        nearer.min_by_key(|&way| (walker.cell.step(way).distance(cell), way != walker.heading))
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
    pub fn to_lift(self, liftable: &Liftable, placer: &Placer) -> Option<Placement> {
        let level = placer.level();
        if self.placement(level).is_some_and(|held| placer.check(held).is_ok()) {
            return None;
        }
        let cell = self.cell?;
        let mut kinds: Vec<_> = cards(level).into_iter().map(|card| &level.pieces[card]).collect();
        kinds.retain(|kind| self.hazard.is_none_or(|held| held == kind.id));
        // A hazard that spans a line can be picked up by any other of its cells.
        kinds.sort_by_key(|kind| kind.span != Span::Cell);
        kinds.into_iter().map(|kind| kind.at(cell)).find(|placement| liftable.contains(placement))
    }
}

/// One card for each kind that the level deals. A card keeps its place, and its key, once it is spent.
pub fn cards(level: &Level) -> Vec<Hazard> {
    let mut seen = BTreeSet::new();
    level.cards().filter(|&card| seen.insert(card)).collect()
}

/// Puts this card in the player's hand, or none.
pub fn take_up(world: &mut World, card: Option<Hazard>) {
    aim_in(world).hazard = card;
}

/// Readies the aim for a game of this level, which is about to be shown.
pub(super) fn reset(world: &mut World, purpose: Purpose, level: &Level) {
    // A cell of one level means nothing in the next.
    let is_the_same_map = world.get_resource::<CurrentLevel>().is_some_and(|old| old.map == level.map);
    let mut aim = aim_in(world);
    *aim = if purpose == Purpose::Play && is_the_same_map { Aim { hazard: None, ..*aim } } else { default() };
    world.insert_resource(Liftable::default());
}

fn aim_in(world: &mut World) -> Mut<'_, Aim> {
    world.query::<&mut Aim>().single_mut(world).expect("there is one cursor")
}
