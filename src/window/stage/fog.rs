//! Cloud over whatever no explorer has seen. The player may thin it, to see the true map.

use bevy::prelude::*;

use super::{
    CELL, Layer, cell_of,
    chunks::{Chunks, Painter},
    corner,
    noise::{banded, blend, blotches},
};
use crate::{
    grid::{Area, Cell, Grid},
    window::{
        Frame,
        art::{Ink, Picture, Rgb},
        intent::Intent,
        play::Outlook,
        screen::{Screen, attending},
    },
};

/// How many cells it billows out beyond the map.
const SURROUND: i32 = 2;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Fog>().init_resource::<Revealed>();
    app.add_observer(reveal.run_if(attending(Screen::Play)));
    let keep_up = (notice_changes.run_if(resource_changed::<Outlook>), paint, thin).chain();
    app.add_systems(Update, keep_up.in_set(Frame::Show));
}

#[derive(Resource, Default)]
pub struct Revealed(pub bool);

#[derive(Resource, Default)]
struct Fog {
    seen: Grid<bool>,
    chunks: Chunks,
}

#[derive(Component)]
struct Cloud;

fn reveal(intent: On<Intent>, mut revealed: ResMut<Revealed>) {
    if *intent == Intent::Reveal {
        revealed.0 = !revealed.0;
    }
}

fn notice_changes(outlook: Res<Outlook>, mut fog: ResMut<Fog>, mut commands: Commands) {
    let old = std::mem::replace(&mut fog.seen, outlook.seen.clone());
    if old.area() != outlook.seen.area() {
        return fog.chunks.clear(&mut commands);
    }
    for (cell, _) in outlook.seen.iter().filter(|&(cell, &seen)| old[cell] != seen) {
        let on_the_edge = !old.area().grown(-1).contains(cell);
        fog.chunks.spoil(cell.around(if on_the_edge { SURROUND + 1 } else { 1 }));
    }
}

fn paint(mut fog: ResMut<Fog>, mut painter: Painter) {
    let Fog { seen, chunks } = &mut *fog;
    if seen.width() == 0 {
        return;
    }
    let picture = |area: Area| {
        let origin = corner(area.min);
        Picture::paint(corner(area.max - area.min) + CELL, |point| cloud(seen, origin + point))
    };
    for (chunk, _) in chunks.paint(&mut painter, (Layer::Fog, seen.area().grown(SURROUND)), picture) {
        painter.commands.entity(chunk).insert(Cloud);
    }
}

fn cloud(seen: &Grid<bool>, point: IVec2) -> Option<Rgb> {
    let Area { min, max } = seen.area();
    let is_hidden = |cell: Cell| {
        let nearest = Cell::new(cell.x.clamp(min.x, max.x), cell.y.clamp(min.y, max.y));
        f32::from(!seen[nearest] && nearest.distance(cell) < SURROUND)
    };
    let first = cell_of(point - CELL / 2);
    let depth = blend(first, (point - CELL / 2 - corner(first)).as_vec2() / CELL as f32, is_hidden);
    if depth == 0.0 {
        return None;
    }
    let billow = |point: IVec2| blotches(point * IVec2::new(2, 3), 70) * 0.7 + blotches(point, 9) * 0.3;
    let ink = match depth + (blotches(point, 6) - 0.5) * 1.3 * depth * (1.0 - depth) {
        ..0.25 => return None,
        ..0.33 => Ink::STEEL,
        ..0.55 => Ink::LIT_STONE,
        ..0.85 => Ink::STONE,
        _ => match banded(billow(point), 5.0, point) {
            ..0.3 => Ink::PANEL,
            ..0.7 => Ink::MORTAR,
            _ => Ink::STONE,
        },
    };
    Some(ink.rgb())
}

/// The menu shows a level whole.
fn thin(revealed: Res<Revealed>, screen: Res<State<Screen>>, mut clouds: Query<&mut Sprite, With<Cloud>>) {
    let alpha = match screen.get() {
        Screen::Play if revealed.0 => 0.55,
        Screen::Play => 1.0,
        _ => 0.0,
    };
    clouds.iter_mut().for_each(|mut cloud| cloud.color.set_alpha(alpha));
}
