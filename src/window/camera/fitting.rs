//! Showing the subject as large as the stage allows, and zooming and panning where that is too small.

use bevy::prelude::*;

use super::{CameraSubject, Lens, shake::Shake};
use crate::{
    grid::{Cell, Heading},
    window::{
        input::{AddActions, Control, ScreenAction},
        state::{FrameSet, Overlay},
        ui::{Layout, Stage, StageUse},
    },
};

/// The zooms that the player can choose, in the screen's pixels to one of the art's.
const ZOOMS: [f32; 12] = [0.125, 0.25, 0.5, 0.75, 1.0, 1.5, 2.0, 3.0, 4.0, 6.0, 8.0, 12.0];
/// Whatever the camera follows may stray this share of the way from the middle of the stage to its edge.
const LEEWAY: f32 = 0.4;

pub(super) fn plugin(app: &mut App) {
    let may_move = |stage: Res<Stage>| stage.used_for != StageUse::Show;
    app.add_actions::<CameraAction, _>(in_state(Overlay::None)).add_observer(adjust_view.run_if(may_move));
    let log_lens = log_lens.run_if(|lens: Single<Ref<Lens>>| lens.is_changed());
    app.add_systems(Update, (fit_to_the_stage, move_camera, log_lens).chain().in_set(FrameSet::Camera));
}

#[derive(Event, Clone, Copy, Debug, PartialEq)]
pub(super) enum CameraAction {
    ZoomIn,
    ZoomOut,
    /// The board is dragged by this many of the screen's pixels.
    Pan(Vec2),
    /// The camera follows the cursor or the hero again, after a drag.
    Follow,
    Recentre,
}

impl ScreenAction for CameraAction {
    const CONTROLS: &[(Control, Self)] = &[
        (Control::ZoomIn, Self::ZoomIn),
        (Control::ZoomOut, Self::ZoomOut),
        (Control::Recentre, Self::Recentre),
        (Control::Arrow(Heading::North), Self::Follow),
        (Control::Arrow(Heading::East), Self::Follow),
        (Control::Arrow(Heading::South), Self::Follow),
        (Control::Arrow(Heading::West), Self::Follow),
    ];
}

/// How the player has zoomed and panned. It is forgotten when the camera has another subject.
#[derive(Component, Default)]
pub(super) struct PlayersView {
    /// The bounds of the subject that this is a view of.
    of: Rect,
    /// The art point in the middle of the stage.
    middle: Vec2,
    chosen_zoom: Option<f32>,
    /// The player cannot zoom out beyond this, at which the whole subject is in view.
    least_zoom: f32,
    is_dragged: bool,
}

impl PlayersView {
    fn recentre(&mut self) {
        self.chosen_zoom = None;
        self.is_dragged = false;
    }
}

fn adjust_view(action: On<CameraAction>, camera: Single<(&Lens, &mut PlayersView)>) {
    let (lens, mut view) = camera.into_inner();
    let now = view.chosen_zoom.unwrap_or(lens.zoom);
    let mut choose = |zoom: Option<f32>| view.chosen_zoom = Some(zoom.unwrap_or(now).max(view.least_zoom));
    match *action {
        CameraAction::ZoomIn => choose(ZOOMS.into_iter().find(|&zoom| zoom > now)),
        CameraAction::ZoomOut => choose(ZOOMS.into_iter().rfind(|&zoom| zoom < now)),
        CameraAction::Pan(pixels) => {
            view.middle -= pixels / lens.zoom;
            view.is_dragged = true;
        }
        CameraAction::Follow => view.is_dragged = false,
        CameraAction::Recentre => view.recentre(),
    }
}

fn fit_to_the_stage(
    layout: Res<Layout>,
    stage: Res<Stage>,
    camera: Single<(&CameraSubject, &mut PlayersView, &mut Lens)>,
) {
    let (&CameraSubject { bounds, cell_size, lead }, mut view, mut lens) = camera.into_inner();
    if std::mem::replace(&mut view.of, bounds) != bounds {
        view.recentre();
    }
    let room = layout.in_pixels(stage.rect);
    view.least_zoom = match stage.used_for {
        // Room to work matters more than even pixels.
        StageUse::Edit => (room.size() / bounds.size()).min_element().min(2.0 * layout.scale),
        StageUse::Show | StageUse::Play => Lens::zoom_to_fit(bounds.size(), &stage, &layout),
    };
    let is_too_small_to_play = stage.used_for == StageUse::Play && view.least_zoom < layout.scale / 2.0;
    let usual_zoom =
        if is_too_small_to_play { (1.5 * layout.scale).floor().max(1.0) } else { view.least_zoom };
    let zoom = view.chosen_zoom.unwrap_or(usual_zoom);

    let half_view = room.half_size() / zoom;
    let key_cursor = stage.key_cursor.map(|cell| (vec2(cell.x as f32, cell.y as f32) + 0.5) * cell_size);
    let followed = key_cursor.or(lead.filter(|_| stage.used_for != StageUse::Edit));
    if let Some(point) = followed.filter(|_| !view.is_dragged) {
        view.middle = view.middle.clamp(point - half_view * LEEWAY, point + half_view * LEEWAY);
    }
    let slack = (bounds.half_size() - half_view).max(Vec2::ZERO);
    view.middle = view.middle.clamp(bounds.center() - slack, bounds.center() + slack);
    // The origin is a quarter off the pixel grid, so that no sprite's edge falls on a pixel's very centre.
    let origin = ((view.middle * zoom - room.center()).round() + 0.25) / zoom;
    lens.set_if_neq(Lens { zoom, origin, cell_size });
}

fn move_camera(window: Single<&Window>, camera: Single<(&Lens, &Shake, &mut Transform, &mut Projection)>) {
    let (lens, shake, mut transform, mut projection) = camera.into_inner();
    let middle = lens.art_at(window.physical_size().as_vec2() / 2.0 + (shake.offset * lens.zoom).round());
    transform.translation = Vec3::new(middle.x, -middle.y, 0.0);
    if let Projection::Orthographic(projection) = &mut *projection {
        projection.scale = window.scale_factor() / lens.zoom;
    }
}

/// The tests of the real window find a cell by this line.
fn log_lens(lens: Single<&Lens>) {
    debug!(
        "the first cell spans {}",
        serde_json::json!([0, 1].map(|side| lens.corner_of(Cell::new(side, side))))
    );
}
