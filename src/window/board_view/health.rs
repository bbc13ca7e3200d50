//! The label over each figure's head: its health as a number, beside a bar of how much of it is left.

use bevy::prelude::*;

use super::{
    labels::BoardLabel,
    numerals::{brief, small_numeral, small_width},
    offset,
};
use crate::{
    board::Health,
    pieces::Side,
    window::{
        art::{Art, Ink},
        state::FrameSet,
    },
};

/// A label is as wide as a cell, unless its number is long.
const WIDTH: f32 = 16.0;
const SHORTEST_BAR: f32 = 6.0;
/// A label's middle lies this far down from its foot.
const MIDDLE: f32 = -3.5;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, draw_labels.in_set(FrameSet::Animate));
}

/// Its sprites are its children, which are made anew whenever it changes. They stand on its own place.
#[derive(Component, Clone, Copy, PartialEq)]
#[require(BoardLabel)]
pub(super) struct HealthLabel {
    pub health: Health,
    pub side: Side,
    /// A figure that shares its cell has room for the number alone.
    pub is_crowded: bool,
}

fn draw_labels(
    art: Res<Art>,
    labels: Query<(Entity, &HealthLabel), Changed<HealthLabel>>,
    mut commands: Commands,
) {
    for (entity, &HealthLabel { health: Health { now, full }, side, is_crowded }) in &labels {
        let (bar_ink, ink) = if side == Side::Heroes { (Ink::SKY, Ink::BONE) } else { (Ink::RED, Ink::PINK) };
        let number = brief(now);
        let bar = if is_crowded { 0.0 } else { (WIDTH - small_width(&number) - 1.0).max(SHORTEST_BAR) };
        let left = -(small_width(&number) + bar) / 2.0;
        let mut label = commands.entity(entity);
        label.despawn_children();
        label.with_child((
            small_numeral(&art, &number, ink),
            offset(left + small_width(&number) / 2.0, MIDDLE, 0.0),
        ));
        if !is_crowded {
            let start = left + small_width(&number);
            let filled = (bar * now as f32 / full as f32).ceil();
            label.with_child((
                art.block(vec2(bar + 2.0, 4.0), Ink::NIGHT),
                offset(start + bar / 2.0, MIDDLE + 0.5, 0.0),
            ));
            label.with_child((
                art.block(vec2(bar, 2.0), Ink::STONE),
                offset(start + bar / 2.0, MIDDLE + 0.5, 1.0),
            ));
            label.with_child((
                art.block(vec2(filled, 2.0), bar_ink),
                offset(start + filled / 2.0, MIDDLE + 0.5, 2.0),
            ));
        }
    }
}
