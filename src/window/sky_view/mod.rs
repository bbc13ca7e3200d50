//! Draws Saucer Shoot's field. It is on a render layer of its own, to which the camera turns while a sky
//! is on show.

mod backdrop;
mod blasts;
mod craft;
mod extras;

use bevy::{camera::visibility::RenderLayers, prelude::*};
pub use craft::Crosshair;
pub use extras::card_sprite;

use super::{
    camera::{CameraSubject, Lens},
    session::{SkyNews, SkyOnShow},
    sound::Cue,
    state::FrameSet,
    ui::{Layout, Stage},
};
use crate::grid::Cell;

/// The original's cells were a terminal's, which are taller than they are wide.
const FIELD_CELL: Vec2 = vec2(8.0, 12.0);
const FIELD_SIZE: Vec2 = vec2(640.0, 288.0);
const SKY: RenderLayers = RenderLayers::layer(1);

pub(super) fn plugin(app: &mut App) {
    app.configure_sets(Update, DrawSky.in_set(FrameSet::Animate).run_if(resource_exists::<SkyOnShow>));
    let frame_the_field = frame_the_field.after(FrameSet::Layout).before(FrameSet::Camera);
    app.add_systems(Update, frame_the_field.run_if(resource_exists::<SkyOnShow>));
    app.add_systems(Update, (choose_render_layer.in_set(FrameSet::Animate), sound_the_news.in_set(DrawSky)));
    app.add_plugins((backdrop::plugin, craft::plugin, blasts::plugin));
}

/// The systems that run only while a sky is on show.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
struct DrawSky;

/// What is drawn in the sky, from back to front.
#[derive(Clone, Copy)]
enum Depth {
    Night,
    Stars,
    Moon,
    Hills,
    Hazards,
    Saucers,
    Shields,
    Bullets,
    Ships,
    Blasts,
    Crosshair,
}

impl Depth {
    /// Puts a sprite at an art point, which counts down from the field's top left.
    fn at(self, point: Vec2) -> Transform {
        Transform::from_xyz(point.x, -point.y, self as u8 as f32 * 10.0)
    }
}

/// The art point in the middle of a cell, or between cells.
fn field_point(cell: Vec2) -> Vec2 {
    (cell + 0.5) * FIELD_CELL
}

fn as_vec2(cell: Cell) -> Vec2 {
    vec2(cell.x as f32, cell.y as f32)
}

/// Narrows the stage to the field, since saucers wait just beyond its ends and must not be seen there.
fn frame_the_field(layout: Res<Layout>, mut stage: ResMut<Stage>, mut subject: Single<&mut CameraSubject>) {
    **subject = CameraSubject {
        bounds: Rect::from_corners(Vec2::ZERO, FIELD_SIZE),
        cell_size: FIELD_CELL,
        lead: None,
    };
    let width = FIELD_SIZE.x * Lens::zoom_to_fit(FIELD_SIZE, &stage, &layout) / layout.scale;
    let spare = (stage.rect.width() - width).max(0.0);
    stage.rect = stage.rect.shrink2([spare / 2.0, 0.0].into());
}

fn choose_render_layer(sky: Option<Res<SkyOnShow>>, mut layers: Single<&mut RenderLayers, With<Camera>>) {
    layers.set_if_neq(if sky.is_some() { SKY } else { RenderLayers::default() });
}

/// What flies behind a menu is not heard.
fn sound_the_news(mut news: MessageReader<SkyNews>, shown: Res<SkyOnShow>, mut commands: Commands) {
    for news in news.read().filter(|_| shown.is_in_play()) {
        commands.trigger(match news {
            SkyNews::Fired => Cue::Shot,
            SkyNews::Nuked => Cue::Nuke,
            SkyNews::Killed(_) => Cue::Explosion,
            SkyNews::Wounded(_) => Cue::Chop,
            SkyNews::Hurt(_) => Cue::Death,
            SkyNews::PickedUp => Cue::Pickup,
            SkyNews::Placed => Cue::Place,
            SkyNews::Won => Cue::Victory,
            SkyNews::Lost(_) => Cue::Defeat,
        });
    }
}
