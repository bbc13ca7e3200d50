//! The hazards' sprites: fire that burns, and arrows that fall.

use bevy::prelude::*;

use super::{
    CELL, Layer, centre,
    motion::{Glide, flipbook},
    offset,
};
use crate::{
    board::Terrain,
    grid::{Cell, Heading},
    pieces::{Hazard, Map, Placement},
    window::{
        art::{Art, Ink, hazard_sprite},
        saves::has_full_motion,
        state::FrameSet,
    },
};

const ARROW_SPEED: f32 = 70.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (
            (despawn_stale_looks.run_if(resource_changed::<Terrain>), spawn_looks, follow_rolling_fires)
                .chain()
                .in_set(FrameSet::Draw),
            drop_arrows.in_set(FrameSet::Animate).run_if(has_full_motion),
        ),
    );
}

/// A hazard's look is the parent of its sprites. This ties it to the rules' entity, so that it goes when the
/// hazard does.
#[derive(Component)]
#[relationship(relationship_target = Look)]
struct LookOf(Entity);

#[derive(Component)]
#[relationship_target(relationship = LookOf, linked_spawn)]
struct Look(Entity);

/// The cells that were open when a look was made. An explorer may open more.
#[derive(Component, PartialEq)]
struct DrawnOn(Vec<Cell>);

impl DrawnOn {
    fn new(placement: Placement, map: &Map) -> Self {
        Self(placement.exposed(map).map(|(cell, _)| cell).collect())
    }
}

/// An arrow falls through this stretch of its column, again and again.
#[derive(Component)]
struct Arrow {
    top: f32,
    length: f32,
    head_start: f32,
}

/// Removes each look that no longer covers its hazard's reach, so that it is made anew.
fn despawn_stale_looks(
    terrain: Res<Terrain>,
    looks: Query<(Entity, &LookOf, &DrawnOn)>,
    hazards: Query<&Placement>,
    mut commands: Commands,
) {
    for (look, &LookOf(hazard), drawn_on) in &looks {
        if hazards.get(hazard).is_ok_and(|&placement| DrawnOn::new(placement, &terrain) != *drawn_on) {
            commands.entity(look).despawn();
        }
    }
}

fn spawn_looks(
    art: Res<Art>,
    terrain: Res<Terrain>,
    new: Query<(Entity, &Placement), Without<Look>>,
    mut commands: Commands,
) {
    for (hazard, &placement) in &new {
        let mut look = commands.spawn((LookOf(hazard), Glide::at(Layer::Hazards, centre(placement.cell()))));
        // A rolling fire is drawn whole wherever it is.
        look.insert_if(DrawnOn::new(placement, &terrain), || placement.hazard() != Hazard::RollingFireball);
        look.with_children(|look| match placement.hazard() {
            Hazard::ArrowWall => arrows(&art, placement, &terrain, look),
            Hazard::Fireball => fire(&art, placement, placement.exposed(&terrain), look),
            Hazard::RollingFireball => fire(&art, placement, placement.reach(&terrain), look),
        });
    }
}

fn fire(
    art: &Art,
    placement: Placement,
    reach: impl Iterator<Item = (Cell, i32)>,
    look: &mut ChildSpawnerCommands,
) {
    for (phase, (cell, damage)) in (0..).zip(reach) {
        let Vec2 { x, y } = centre(cell) - centre(placement.cell());
        let glow = Ink::FLAME.faded(0.06 * damage as f32);
        look.spawn((art.block(Vec2::splat(CELL as f32), glow), offset(x, y, 0.0)));
        if cell == placement.cell() {
            look.spawn((flipbook(art, hazard_sprite(placement.hazard()), 8.0, 0), offset(x, y, 2.0)));
        } else {
            let side = if phase % 2 == 0 { 3.5 } else { -3.5 };
            look.spawn((flipbook(art, "flame", 7.0, phase), offset(x + side, y - 3.0, 1.0)));
            look.spawn((flipbook(art, "flame", 6.0, phase + 4), offset(x - side, y + 3.0, 1.0)));
        }
    }
}

fn arrows(art: &Art, placement: Placement, map: &Map, look: &mut ChildSpawnerCommands) {
    let cells: Vec<_> = placement.exposed(map).map(|(cell, _)| cell).collect();
    let side = CELL as f32;
    for lane in cells.chunk_by(|above, &below| above.step(Heading::South) == below) {
        let top = lane[0].y as f32 * side;
        let length = lane.len() as f32 * side;
        let shade = art.block(vec2(side, length), Ink::RED.faded(0.1));
        look.spawn((shade, offset(0.0, top + (length - side) / 2.0, 0.0)));
        look.spawn((art.sprite("arrow_trap", 0), offset(0.0, top - side, 3.0)));
        for nth in 0..lane.len() {
            let head_start = nth as f32 * side;
            let arrow = Arrow { top: top - side * 0.75, length, head_start };
            let x = [-3.5, 3.5, -0.5][nth % 3];
            look.spawn((art.sprite("lane", 0), offset(0.0, top + head_start, 1.0)));
            look.spawn((art.sprite("arrow", 0), offset(x, top + head_start, 2.0), arrow));
        }
    }
}

fn follow_rolling_fires(
    moved: Query<(&Placement, &Look), Changed<Placement>>,
    mut glides: Query<&mut Glide>,
) {
    for (placement, &Look(look)) in &moved {
        if let Ok(mut glide) = glides.get_mut(look) {
            glide.head_for(centre(placement.cell()));
        }
    }
}

fn drop_arrows(time: Res<Time>, mut arrows: Query<(&Arrow, &mut Transform)>) {
    for (arrow, mut transform) in &mut arrows {
        let flown = time.elapsed_secs_wrapped() * ARROW_SPEED + arrow.head_start;
        transform.translation.y = -(arrow.top + flown % arrow.length);
    }
}

#[cfg(test)]
mod tests {
    use bevy_egui::EguiUserTextures;

    use super::*;
    use crate::{board, level::Level, pieces::Tile, window::board_view::motion::Flipbook};

    #[test]
    fn a_cell_that_is_opened_beside_a_fireball_gets_its_flames() {
        let mut app = App::new();
        app.add_plugins((AssetPlugin::default(), board::plugin)).init_asset::<Image>();
        app.init_resource::<EguiUserTextures>().init_resource::<Art>();
        app.add_systems(Update, (despawn_stale_looks, spawn_looks).chain());
        let level = Level::of(r#"map: ["> T g"], hazards: [(kind: Fireball, at: (3, 0))]"#);
        board::begin(app.world_mut(), &level, 0);
        let flames = |app: &mut App| {
            app.update();
            app.world_mut().query::<&Flipbook>().iter(app.world()).filter(|book| book.name == "flame").count()
        };
        assert_eq!(flames(&mut app), 2);
        app.world_mut().resource_mut::<Terrain>()[Cell::new(2, 0)] = Tile::Floor;
        assert_eq!(flames(&mut app), 4);
    }
}
