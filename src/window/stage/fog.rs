//! Cloud over whatever no explorer has seen. The player may thin it, to see the true map.

use bevy::prelude::*;

use super::{
    CELL, Layer, cell_of, centre,
    chunks::{Chunks, Painter},
    corner,
    noise::{banded, hash},
};
use crate::{
    board::sighting::DuelSeat,
    grid::{Area, Cell, Grid},
    window::{
        Frame,
        art::{Ink, Picture},
        intent::Intent,
        play::{Helm, Outlook, Reset, Session},
        screen::{Screen, attending},
    },
};

/// How many cells it billows out beyond the map.
const SURROUND: i32 = 2;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Fog>().init_resource::<Revealed>();
    app.add_observer(reveal.run_if(attending(Screen::Play)));
    app.add_systems(Update, settle.in_set(Frame::Arrange).run_if(on_message::<Reset>));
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

fn reveal(intent: On<Intent>, session: Res<Session>, mut revealed: ResMut<Revealed>) {
    if *intent == Intent::Reveal && !session.is_duel() {
        revealed.0 = !revealed.0;
    }
}

/// The keeper sees through the fog, and the hero has nothing under it to see.
fn settle(session: Res<Session>, mut revealed: ResMut<Revealed>) {
    match session.helm {
        Helm::Duel(seat) => revealed.0 = seat == DuelSeat::Keeper,
        _ if session.is_untouched() => revealed.0 = false,
        _ => {}
    }
}

fn notice_changes(outlook: Res<Outlook>, mut fog: ResMut<Fog>, mut commands: Commands) {
    let old = std::mem::replace(&mut fog.seen, outlook.seen.clone());
    if old.area() != outlook.seen.area() {
        return fog.chunks.clear(&mut commands);
    }
    for (cell, _) in outlook.seen.iter().filter(|&(cell, &seen)| old[cell] != seen) {
        let on_the_edge = !old.area().grown(-1).contains(cell);
        fog.chunks.spoil(cell.around(if on_the_edge { SURROUND + 2 } else { 3 }));
    }
}

fn paint(mut fog: ResMut<Fog>, mut painter: Painter) {
    let Fog { seen, chunks } = &mut *fog;
    if seen.width() == 0 {
        return;
    }
    let picture = |area| cloud(seen, area);
    for (chunk, _) in chunks.paint(&mut painter, (Layer::Fog, seen.area().grown(SURROUND)), picture) {
        painter.commands.entity(chunk).insert(Cloud);
    }
}

/// Each hidden cell has a puff, those lower down in front, and larger ones pile up deep inside.
fn cloud(seen: &Grid<bool>, area: Area) -> Picture {
    let is_hidden = |cell: Cell| {
        let nearest = seen.area().nearest(cell);
        !seen[nearest] && nearest.distance(cell) < SURROUND
    };
    let is_heap = |cell: &Cell| {
        cell.y % 2 == 0 && (cell.x + cell.y / 2) % 2 == 0 && cell.around(1).cells().all(is_hidden)
    };
    let puffs =
        area.grown(1).cells().filter(|&cell| is_hidden(cell)).map(|cell| Puff::on(cell, 12.0, 1.5, 0.1));
    let heaps = area.grown(2).cells().filter(is_heap).map(|cell| Puff::on(cell, 23.0, 5.0, 0.0));
    let all: Vec<_> = puffs.chain(heaps).collect();
    // For each cell, those that may reach into it, from front to back.
    let mut near = Grid::over(area, Vec::new());
    for cell in area.cells() {
        let reaches =
            |puff: &&Puff| (puff.middle - centre(cell)).abs().max_element() < puff.radius + CELL as f32 / 2.0;
        near[cell] = all.iter().rev().filter(reaches).collect();
    }
    let [shade, lit] = [Ink::MORTAR, Ink::STEEL].map(|ink| Vec3::from(ink.rgb().map(f32::from)));
    Picture::paint(corner(area.max - area.min) + CELL, |point| {
        let point = corner(area.min) + point;
        let light = near[cell_of(point)].iter().find_map(|puff| puff.light(point))?;
        Some(shade.lerp(lit, light * 0.62).to_array().map(|channel| channel as u8))
    })
}

struct Puff {
    middle: Vec2,
    radius: f32,
    lift: f32,
}

impl Puff {
    fn on(cell: Cell, radius: f32, stray: f32, lift: f32) -> Self {
        let luck = |salt| (hash(cell, salt) % 64) as f32 / 32.0 - 1.0;
        Self {
            middle: centre(cell) + vec2(luck(6), luck(7)) * stray,
            radius: radius + luck(8) * stray / 2.0,
            lift,
        }
    }

    /// Nothing outside it.
    fn light(&self, point: IVec2) -> Option<f32> {
        let place =
            Some((point.as_vec2() - self.middle) / self.radius).filter(|it| it.length_squared() < 1.0)?;
        Some(banded(
            self.lift + 0.5 - 0.45 * place.y - 0.12 * place.x + 0.12 * place.length_squared(),
            5.0,
            point,
        ))
    }
}

/// The menu shows a level whole.
fn thin(revealed: Res<Revealed>, screen: Res<State<Screen>>, mut clouds: Query<&mut Sprite, With<Cloud>>) {
    let alpha = match screen.get() {
        Screen::Play if revealed.0 => 0.4,
        Screen::Play => 1.0,
        _ => 0.0,
    };
    clouds.iter_mut().for_each(|mut cloud| cloud.color.set_alpha(alpha));
}
