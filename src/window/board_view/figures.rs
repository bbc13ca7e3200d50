//! The actors' sprites. A figure is an entity of its own, since it must still walk to the cell where its
//! actor has already died.

use std::collections::HashMap;

use bevy::prelude::*;

use super::{
    CELL, Layer, centre, despawn_all,
    health::HealthLabel,
    motion::{Fleeting, Glide, flipbook},
    offset,
};
use crate::{
    board::{
        Cause, CurrentLevel, Explore, Health, News, Progress, Roster, Statuses, Who,
        behaviours::freezes::Chill,
    },
    grid::{Cell, Heading},
    pieces::{Kind, KindDefinition, SIGHT, Side},
    window::{
        art::{Art, Ink, kind_sprite, relic_sprite, turned_sprite},
        saves::has_full_motion,
        session::{BoardReset, Fog, Happening, Staging},
        state::FrameSet,
    },
};

/// A figure that is hit flashes white for this many seconds.
const FLASH_SECONDS: f32 = 0.12;
/// A figure that strikes leans this far toward its foe, and takes this many seconds to come back.
const LUNGE: f32 = 4.0;
const LUNGE_SECONDS: f32 = 0.2;
const FRAMES_A_SECOND: f32 = 2.5;
/// Figures that share a cell are drawn at this scale.
const CROWDED_SCALE: f32 = 0.75;
/// A figure that is taller than this reaches well into the cell above its own.
const GIANT: f32 = 22.0;
/// Foes in one cell stand this far to either side of its middle.
const FIGHTING_DISTANCE: f32 = 5.0;

pub(super) fn plugin(app: &mut App) {
    let is_stale =
        resource_changed::<Progress>.or_else(resource_changed::<Fog>).or_else(resource_changed::<Staging>);
    let systems = (
        despawn_all::<Figure>.run_if(on_message::<BoardReset>),
        walk_to_their_ends.run_if(on_message::<News>),
        react.run_if(on_message::<Happening>),
        (add_and_remove_figures, follow_actors, dress_explorers).chain().run_if(is_stale),
    );
    app.add_systems(Update, systems.chain().in_set(FrameSet::Draw));
    app.add_systems(Update, (flash, lunge).in_set(FrameSet::Animate).run_if(has_full_motion));
}

/// The likeness of an actor that is on the board. Its sprites are its children.
#[derive(Component)]
struct Figure {
    actor_id: u32,
    kind: Kind,
    body: Entity,
    label: Entity,
    /// Its shadow, or the boat that it sits in.
    base: Entity,
    /// The crossed swords, the ice or the status's emblem that shows what is happening to it.
    sign: Entity,
}

/// The figure that the camera follows on a large map.
#[derive(Component)]
pub(super) struct LeadFigure;

#[derive(Component)]
struct Flash {
    seconds_until_over: f32,
}

#[derive(Component)]
struct Lunge {
    /// It is 1 toward the east, and -1 toward the west.
    direction: f32,
    seconds_until_over: f32,
}

/// The figure's actor has left the board, but has not yet been seen to.
#[derive(Component)]
struct Departed;

fn walk_to_their_ends(
    mut news: MessageReader<News>,
    level: Res<CurrentLevel>,
    mut figures: Query<(Entity, &Figure, &mut Glide)>,
    mut commands: Commands,
) {
    let end =
        |news: &News| if let News::Gone { who, cell, .. } = *news { Some((who.id, cell)) } else { None };
    let ends: HashMap<_, _> = news.read().filter_map(end).collect();
    for (entity, figure, mut glide) in &mut figures {
        if let Some(&cell) = ends.get(&figure.actor_id) {
            glide.walk_to(centre(cell), &level);
            commands.entity(entity).insert(Departed);
        }
    }
}

/// A figure lunges when it strikes, flashes when it is hit, and vanishes when it goes.
fn react(
    mut happenings: MessageReader<Happening>,
    figures: Query<(Entity, &Figure)>,
    mut commands: Commands,
) {
    let mut by_actor: HashMap<_, _> =
        figures.iter().map(|(entity, figure)| (figure.actor_id, (entity, figure.body))).collect();
    for &Happening(news) in happenings.read() {
        match news {
            News::Hit(hit) => {
                if let Some(&(_, body)) = by_actor.get(&hit.target.id) {
                    commands.entity(body).insert(Flash { seconds_until_over: FLASH_SECONDS });
                }
                if let Cause::Blow(attacker) = hit.by
                    && let Some(&(_, body)) = by_actor.get(&attacker.id)
                {
                    let direction = attacker.side.forward() as f32;
                    commands.entity(body).insert(Lunge { direction, seconds_until_over: LUNGE_SECONDS });
                }
            }
            News::Gone { who, .. } if let Some((entity, _)) = by_actor.remove(&who.id) => {
                let vanishing = Fleeting { wait: 0.0, life: FLASH_SECONDS, rise: 0.0 };
                commands.entity(entity).remove::<Figure>().insert(vanishing);
            }
            _ => {}
        }
    }
}

/// Gives each actor one figure, of its present kind. On a board that shows only what a hero sees, actors come and go with no news.
fn add_and_remove_figures(
    art: Res<Art>,
    level: Res<CurrentLevel>,
    roster: Res<Roster>,
    actors: Query<(&Who, &Cell, Has<Explore>)>,
    figures: Query<(Entity, &Figure), Without<Departed>>,
    mut commands: Commands,
) {
    let mut unclaimed: HashMap<_, _> =
        figures.iter().map(|(entity, figure)| ((figure.actor_id, figure.kind), entity)).collect();
    for (&who, &cell, explores) in &actors {
        if unclaimed.remove(&(who.id, who.kind)).is_none() {
            let place = standing_place(&roster, who, cell).unwrap_or(centre(cell));
            spawn_figure(&art, who, &level.pieces[who.kind], explores, place, &mut commands);
        }
    }
    for entity in unclaimed.into_values() {
        commands.entity(entity).despawn();
    }
}

fn spawn_figure(
    art: &Art,
    who: Who,
    kind: &KindDefinition,
    explores: bool,
    place: Vec2,
    commands: &mut Commands,
) {
    let name = kind_sprite(kind);
    let height = art.frame(&name, 0).height();
    let dashes = if explores { field_of_view(art) } else { Vec::new() };
    let frames = flipbook(art, &name, FRAMES_A_SECOND, who.id);
    let root =
        commands.spawn((Name::new(name), Glide::at(Layer::Figures, place), Children::spawn(dashes))).id();
    let base = commands.spawn((shadow(art), ChildOf(root))).id();
    let body = commands.spawn((frames, offset(0.0, 7.0 - height / 2.0, 1.0), ChildOf(root))).id();
    // These are in front of every body, so that a crowd hides no one's health.
    let label = commands.spawn((offset(0.0, labels_foot(height), 1000.0), ChildOf(root))).id();
    let sign = commands.spawn((Transform::default(), ChildOf(root))).id();
    commands.entity(root).insert(Figure { actor_id: who.id, kind: who.kind, body, label, base, sign });
}

/// Returns how far below its cell's middle a figure's label ends. A giant's is at its feet, to keep clear of its face.
fn labels_foot(height: f32) -> f32 {
    if height > GIANT { 8.0 } else { 9.0 - height.min(CELL as f32) }
}

/// What may be holding an actor, or lying on it.
type Conditions<'a> = (Option<&'a Chill>, Option<&'a Statuses>);

fn follow_actors(
    art: Res<Art>,
    roster: Res<Roster>,
    (fog, level, staging): (Res<Fog>, Res<CurrentLevel>, Res<Staging>),
    actors: Query<(Entity, &Who, &Cell, &Health, Conditions)>,
    mut figures: Query<(Entity, &Figure, &mut Glide, &mut Visibility)>,
    mut parts: Query<(&mut Transform, Option<&HealthLabel>)>,
    mut commands: Commands,
) {
    let by_id: HashMap<_, _> = actors.iter().map(|actor @ (_, who, ..)| (who.id, actor)).collect();
    let mut unseen_damage = HashMap::<_, i32>::new();
    for hit in staging.unseen_hits() {
        *unseen_damage.entry(hit.target.id).or_default() += hit.damage;
    }
    for (entity, figure, mut glide, mut visibility) in &mut figures {
        let Some(&(actor, &who, &cell, &health, (chill, statuses))) = by_id.get(&figure.actor_id) else {
            continue;
        };
        let place = standing_place(&roster, who, cell);
        glide.walk_to(place.unwrap_or(centre(cell)), &level);
        let is_hidden = place.is_none() || (who.side == Side::Monsters && fog.hides(cell));
        visibility.set_if_neq(if is_hidden { Visibility::Hidden } else { Visibility::Inherited });

        let is_crowded = roster.occupants(cell).nth(1).is_some();
        if let Ok((mut body, _)) = parts.get_mut(figure.body) {
            body.scale = Vec3::splat(if is_crowded { CROWDED_SCALE } else { 1.0 }).with_z(1.0);
        }
        let as_seen = health.now + unseen_damage.get(&who.id).unwrap_or(&0);
        let health = Health { now: as_seen.min(health.full), ..health };
        let label = HealthLabel { health, side: who.side, is_crowded };
        if !parts.get(figure.label).is_ok_and(|(_, shown)| shown == Some(&label)) {
            commands.entity(figure.label).insert(label);
        }
        let mut sign = commands.entity(figure.sign);
        if who.side == Side::Heroes && !roster.crowd(Side::Monsters, cell).is_empty() {
            sign.insert((
                art.sprite("clash", 0),
                offset(FIGHTING_DISTANCE, -1.0, 1000.0).with_scale(vec3(0.6, 0.6, 1.0)),
            ));
        } else if chill == Some(&Chill::Frozen) {
            sign.insert((art.block(vec2(14.0, 16.0), Ink::SKY.faded(0.45)), offset(0.0, 0.0, 3.0)));
        } else if let Some(latest) = statuses.and_then(|statuses| statuses.last()) {
            let status = &level.pieces[latest.status];
            let mark = match status.is_seen() {
                true => art.sprite(&relic_sprite(status), 0),
                false => art.block(Vec2::splat(4.0), Ink::of(&status.appearance)),
            };
            sign.insert((mark, offset(5.0, 3.0, 3.0).with_scale(vec3(0.8, 0.8, 1.0))));
        } else {
            sign.remove::<Sprite>();
        }
        if roster.heroes().first() == Some(&actor) {
            commands.entity(entity).insert(LeadFigure);
        }
    }
}

/// Turns each explorer's figure the way that it faces, and puts it in a boat or on a raft if it is afloat.
fn dress_explorers(
    art: Res<Art>,
    level: Res<CurrentLevel>,
    figures: Query<&Figure>,
    explorers: Query<(&Who, &Explore)>,
    mut commands: Commands,
) {
    for (who, Explore { walker, .. }) in &explorers {
        let Some(figure) = figures.iter().find(|figure| figure.actor_id == who.id) else { continue };
        let name = turned_sprite(&level.pieces[who.kind], walker.heading);
        let flip_x = walker.heading == Heading::West;
        let mut body = commands.entity(figure.body);
        body.insert(flipbook(&art, &name, FRAMES_A_SECOND, who.id));
        body.entry::<Sprite>().and_modify(move |mut sprite| sprite.flip_x = flip_x);
        let boat = (art.sprite(if walker.bag.raft { "logs" } else { "hull" }, 0), offset(0.0, 5.0, 2.0));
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

/// Foes in one cell face each other, and friends stand side by side. Returns `None` for an actor that there
/// is no room to draw, of whom only the panel about that cell tells.
fn standing_place(roster: &Roster, who: Who, cell: Cell) -> Option<Vec2> {
    let friends = roster.crowd(who.side, cell);
    let is_fighting = !roster.crowd(who.side.foe(), cell).is_empty();
    let rank = friends.iter().take(2).position(|&(id, _)| id == who.id)?;
    let toward_home = -who.side.forward() as f32;
    let shift = match (is_fighting, friends.len()) {
        (false, 1) => Vec2::ZERO,
        (true, 1) => vec2(toward_home * FIGHTING_DISTANCE, 0.0),
        (false, _) => [vec2(-5.0, -2.0), vec2(5.0, 3.0)][rank],
        (true, _) => [vec2(toward_home * 4.0, 4.0), vec2(toward_home * 7.0, -3.0)][rank],
    };
    Some(centre(cell) + shift)
}

fn flash(time: Res<Time>, mut bodies: Query<(&mut Flash, &mut Sprite)>) {
    for (mut flash, mut sprite) in &mut bodies {
        flash.seconds_until_over -= time.delta_secs();
        let brightness = if flash.seconds_until_over > 0.0 { 12.0 } else { 1.0 };
        sprite.color = LinearRgba::rgb(brightness, brightness, brightness).into();
    }
}

fn lunge(time: Res<Time>, mut bodies: Query<(&mut Lunge, &mut Transform)>) {
    for (mut lunge, mut transform) in bodies.iter_mut().filter(|(lunge, _)| lunge.seconds_until_over > 0.0) {
        lunge.seconds_until_over = (lunge.seconds_until_over - time.delta_secs()).max(0.0);
        transform.translation.x = lunge.direction * LUNGE * lunge.seconds_until_over / LUNGE_SECONDS;
    }
}
