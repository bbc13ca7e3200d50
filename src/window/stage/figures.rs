//! The actors' likenesses. They are entities of their own, since a figure must still walk to the
//! cell where its actor has already died.

use std::collections::{HashMap, HashSet};

use bevy::prelude::*;

use super::{
    CELL, Layer, Revealed, centre,
    motion::{Fleeting, Glide, flipbook},
    offset,
};
use crate::{
    board::{Explore, Health, News, Progress, Roster, Who},
    grid::{Cell, Heading},
    pieces::{Kind, SIGHT, Side},
    window::{
        Frame,
        art::{Art, Ink, kind_sprite, lettering::FULL_PIPS},
        play::{Clock, Outlook, Reset},
        settings::lively,
    },
};

const FLASH: f32 = 0.12;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Figures>();
    let (on_reset, on_change) =
        (on_message::<Reset>, resource_changed::<Progress>.or_else(resource_changed::<Revealed>));
    let keep_up =
        (clear.run_if(on_reset), react, (follow, dress_explorers).chain().run_if(on_change)).chain();
    app.add_systems(Update, (keep_up.in_set(Frame::Show), flash.in_set(Frame::Animate).run_if(lively)));
}

/// By the actor's id.
#[derive(Resource, Default, Deref, DerefMut)]
struct Figures(HashMap<u32, Figure>);

#[derive(Clone, Copy)]
struct Figure {
    root: Entity,
    body: Entity,
    pips: Entity,
    /// Its shadow, or the boat that it sits in.
    base: Entity,
}

/// The figure that the view follows on a large map.
#[derive(Component)]
pub struct Lead;

/// Seconds until it ends.
#[derive(Component)]
struct Flash(f32);

fn clear(mut figures: ResMut<Figures>, mut commands: Commands) {
    for (_, figure) in figures.drain() {
        commands.entity(figure.root).despawn();
    }
}

fn react(
    mut news: MessageReader<News>,
    clock: Res<Clock>,
    mut figures: ResMut<Figures>,
    mut glides: Query<&mut Glide>,
    mut commands: Commands,
) {
    let until_flashed = clock.stride() + FLASH;
    for &news in news.read() {
        match news {
            News::Hit(hit) => {
                if let Some(figure) = figures.get(&hit.target.id) {
                    commands.entity(figure.body).insert(Flash(until_flashed));
                }
            }
            News::Gone { who, cell, .. } => {
                let Some(Figure { root, .. }) = figures.remove(&who.id) else { continue };
                if let Ok(mut glide) = glides.get_mut(root) {
                    glide.head_for(centre(cell));
                }
                commands.entity(root).insert(Fleeting { wait: 0.0, life: until_flashed, rise: 0.0 });
            }
            _ => {}
        }
    }
}

fn follow(
    art: Res<Art>,
    (roster, outlook, revealed): (Res<Roster>, Res<Outlook>, Res<Revealed>),
    actors: Query<(Entity, &Who, &Cell, &Health, Has<Explore>)>,
    mut figures: ResMut<Figures>,
    mut glides: Query<&mut Glide>,
    mut commands: Commands,
) {
    // In a duel, someone can pass out of sight with no news of it.
    let present: HashSet<_> = actors.iter().map(|(_, who, ..)| who.id).collect();
    for (_, figure) in figures.extract_if(|id, _| !present.contains(id)) {
        commands.entity(figure.root).despawn();
    }
    for (actor, &who, &cell, health, explores) in &actors {
        let place = centre(cell) + elbow_room(&roster, who, cell);
        let figure =
            *figures.entry(who.id).or_insert_with(|| spawn(&art, who, explores, place, &mut commands));
        let lurks = who.side() == Side::Monsters && outlook.is_fogged(cell) && !revealed.0;
        commands.entity(figure.root).insert(if lurks { Visibility::Hidden } else { Visibility::Inherited });
        if let Ok(mut glide) = glides.get_mut(figure.root) {
            glide.head_for(place);
        }
        let pips = if who.side() == Side::Heroes { "hero_pips" } else { "monster_pips" };
        let filled = ((health.now * FULL_PIPS) as usize).div_ceil(health.full as usize);
        commands.entity(figure.pips).insert(art.sprite(pips, filled));
        if roster.heroes().first() == Some(&actor) {
            commands.entity(figure.root).insert(Lead);
        }
    }
}

fn dress_explorers(
    art: Res<Art>,
    figures: Res<Figures>,
    explorers: Query<(&Who, &Explore)>,
    mut commands: Commands,
) {
    for (who, Explore { walker, .. }) in &explorers {
        let Some(figure) = figures.get(&who.id) else { continue };
        let name = match (who.kind, walker.heading) {
            (Kind::Explorer, Heading::North) => "explorer_north",
            (Kind::Explorer, Heading::South) => "explorer_south",
            (kind, _) => kind_sprite(kind),
        };
        let flip_x = walker.heading == Heading::West;
        let mut body = commands.entity(figure.body);
        body.insert(flipbook(&art, name, 2.5, who.id));
        body.entry::<Sprite>().and_modify(move |mut sprite| sprite.flip_x = flip_x);
        let boat = (art.sprite("hull", 0), offset(0.0, 5.0, 2.0));
        commands.entity(figure.base).insert(if walker.afloat { boat } else { shadow(&art) });
    }
}

fn shadow(art: &Art) -> (Sprite, Transform) {
    (art.tinted("shadow", Color::WHITE.with_alpha(0.6)), offset(0.0, 6.5, 0.0))
}

/// Dashes around the cells that an explorer sees.
fn field_of_view(art: &Art) -> Vec<(Sprite, Transform)> {
    let reach = (SIGHT * CELL + CELL / 2) as f32 - 0.5;
    let dash = |(side, along): (Heading, i32)| {
        let out = vec2(side.offset().x as f32, side.offset().y as f32);
        let middle = out * reach + out.perp() * (along * CELL / 2) as f32;
        (
            art.block(out.abs() + out.perp().abs() * 4.0, Ink::BONE.faded(0.75)),
            offset(middle.x, middle.y, -500.0),
        )
    };
    let dashes = |side| (-2 * SIGHT..=2 * SIGHT).map(move |along| (side, along));
    Heading::ALL.into_iter().flat_map(dashes).map(dash).collect()
}

/// Those who share a cell stand a little apart, so that each can be seen.
fn elbow_room(roster: &Roster, who: Who, cell: Cell) -> Vec2 {
    const PLACES: [Vec2; 4] = [vec2(-4.0, -2.0), vec2(4.0, 2.0), vec2(-3.0, 4.0), vec2(3.0, -4.0)];
    if roster.occupants(cell).nth(1).is_none() {
        return Vec2::ZERO;
    }
    let place = roster.occupants(cell).take(PLACES.len()).position(|(id, _)| id == who.id);
    place.map_or(Vec2::ZERO, |place| PLACES[place])
}

fn spawn(art: &Art, who: Who, explores: bool, place: Vec2, commands: &mut Commands) -> Figure {
    let name = kind_sprite(who.kind);
    let height = art.frame(name, 0).height();
    let dashes = if explores { field_of_view(art) } else { Vec::new() };
    let root = commands.spawn((Glide::at(Layer::Figures, place), Children::spawn(dashes))).id();
    let base = commands.spawn((shadow(art), ChildOf(root))).id();
    let body = (flipbook(art, name, 2.5, who.id), offset(0.0, 7.0 - height / 2.0, 1.0), ChildOf(root));
    // Above every body, so that a crowd hides no one's health.
    let pips = (offset(0.0, 5.0 - height, 1000.0), ChildOf(root));
    Figure { root, base, body: commands.spawn(body).id(), pips: commands.spawn(pips).id() }
}

fn flash(time: Res<Time>, mut bodies: Query<(&mut Flash, &mut Sprite)>) {
    for (mut flash, mut sprite) in &mut bodies {
        flash.0 -= time.delta_secs();
        let brightness = if (0.0..FLASH).contains(&flash.0) { 12.0 } else { 1.0 };
        sprite.color = LinearRgba::rgb(brightness, brightness, brightness).into();
    }
}
