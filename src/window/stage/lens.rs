//! The camera: the board as large as the stage allows, and zoom and pan where that is too small.

use bevy::{camera::visibility::RenderLayers, prelude::*};
use bevy_egui::{EguiGlobalSettings, PrimaryEguiContext};

use super::{CELL, FIELD_CELL, FIELD_SIZE, centre, corner, figures::Lead, motion::Glide};
use crate::{
    grid::Cell,
    pieces::{Map, Tile},
    window::{
        Frame,
        art::Ink,
        intent::Intent,
        layout::{LayOut, Layout},
        play::{Aim, Helm, Purpose, Reset, Session},
        saucer::Showing,
        screen::{Screen, attending},
    },
};

/// The screen's pixels to one of the art's.
const ZOOMS: [f32; 12] = [0.125, 0.25, 0.5, 0.75, 1.0, 1.5, 2.0, 3.0, 4.0, 6.0, 8.0, 12.0];

pub(super) fn plugin(app: &mut App) {
    app.world_mut().resource_mut::<EguiGlobalSettings>().auto_create_primary_context = false;
    app.world_mut().spawn((Camera2d, Msaa::Off, RenderLayers::default(), PrimaryEguiContext));
    app.insert_resource(ClearColor(Ink::NIGHT.into())).init_resource::<Subject>().init_resource::<Lens>();
    app.add_observer(adjust.run_if(attending(Screen::Play).or_else(attending(Screen::Editor))));
    app.add_systems(Update, find_subject.in_set(Frame::Arrange).before(LayOut));
    app.add_systems(Update, (focus, move_camera).chain().in_set(Frame::Arrange).after(LayOut));
}

/// The part of the art that should be in view.
#[derive(Resource, PartialEq, Deref)]
pub struct Subject(Rect);

impl Default for Subject {
    fn default() -> Self {
        Self(Rect::new(0.0, 0.0, 1.0, 1.0))
    }
}

impl Subject {
    /// All but the outer walls, with room for their torches above and their foot below.
    fn of(map: &Map) -> Self {
        let inner = map.iter().filter(|(_, tile)| !matches!(tile, Tile::Wall | Tile::OffMap));
        let bounds = inner.fold(IRect::EMPTY, |bounds, (cell, _)| bounds.union_point(corner(cell)));
        let (min, max) = (bounds.min - IVec2::new(4, 28), bounds.max + CELL + IVec2::new(6, 16));
        Self(IRect { min, max }.as_rect())
    }
}

#[derive(Resource, Default)]
pub struct Lens {
    /// The size of a cell, in the art's pixels.
    cell: Vec2,
    zoom: f32,
    /// The art point at the window's top left.
    origin: Vec2,
    /// The art point in the middle of the stage.
    middle: Vec2,
    /// The zoom at which the whole subject is in view.
    fitting: f32,
    chosen_zoom: Option<f32>,
    dragged: bool,
}

impl Lens {
    /// The zoom at which something of this size fills the stage.
    pub fn fit(layout: &Layout, size: Vec2) -> f32 {
        let fit = (layout.stage_pixels().size() / size).min_element().min(3.0 * layout.scale);
        // Whole numbers keep the art crisp, but rounding 1.9 down would halve the board.
        if fit >= 1.999 { (fit + 0.001).floor() } else { fit }
    }

    pub fn cell_at(&self, pixel: Vec2) -> Cell {
        let cell = (self.art_at(pixel) / self.cell).floor().clamp(Vec2::splat(-1e4), Vec2::splat(1e4));
        Cell::new(cell.x as i32, cell.y as i32)
    }

    /// In the screen's pixels.
    pub fn rect_of(&self, cell: Cell) -> Rect {
        let corner = (vec2(cell.x as f32, cell.y as f32) * self.cell - self.origin) * self.zoom;
        Rect::from_corners(corner, corner + self.cell * self.zoom)
    }

    pub fn art_at(&self, pixel: Vec2) -> Vec2 {
        self.origin + pixel / self.zoom
    }
}

fn find_subject(
    mut resets: MessageReader<Reset>,
    (session, showing): (Res<Session>, Option<Res<Showing>>),
    mut subject: ResMut<Subject>,
    mut lens: ResMut<Lens>,
) {
    lens.cell = if showing.is_some() { FIELD_CELL } else { Vec2::splat(CELL as f32) };
    let was_reset = resets.read().count() > 0;
    let found = match showing {
        Some(_) => Subject(Rect::from_corners(Vec2::ZERO, FIELD_SIZE)),
        // All of a map that is still being drawn or discovered, so that the view does not shift with it.
        None if session.purpose == Purpose::Still || matches!(session.helm, Helm::Duel(_)) => Subject(
            IRect::from_corners(IVec2::splat(-8), corner(session.level.map.area().max) + CELL + 8).as_rect(),
        ),
        None if was_reset => Subject::of(&session.level.map),
        _ => return,
    };
    if subject.set_if_neq(found) {
        (lens.chosen_zoom, lens.dragged) = (None, false);
    }
}

fn adjust(intent: On<Intent>, mut lens: ResMut<Lens>) {
    match *intent {
        Intent::Zoom(notches) if notches != 0 => {
            let now = lens.chosen_zoom.unwrap_or(lens.zoom);
            let next = match notches > 0 {
                true => ZOOMS.into_iter().find(|&zoom| zoom > now),
                false => ZOOMS.into_iter().rfind(|&zoom| zoom < now),
            };
            lens.chosen_zoom = Some(next.unwrap_or(now).max(lens.fitting));
        }
        Intent::Pan(pixels) => {
            let shift = pixels / lens.zoom;
            lens.middle -= shift;
            lens.dragged = true;
        }
        Intent::Nudge(_) => lens.dragged = false,
        Intent::Recentre => (lens.chosen_zoom, lens.dragged) = (None, false),
        _ => {}
    }
}

fn focus(
    layout: Res<Layout>,
    subject: Res<Subject>,
    (aim, screen): (Res<Aim>, Res<State<Screen>>),
    lead: Query<&Glide, With<Lead>>,
    mut lens: ResMut<Lens>,
) {
    let stage = layout.stage_pixels();
    lens.fitting = match screen.get() {
        // Room to work matters more than even pixels.
        Screen::Editor => (stage.size() / subject.size()).min_element().min(2.0 * layout.scale),
        _ => Lens::fit(&layout, subject.size()),
    };
    let legible = if lens.fitting >= layout.scale / 2.0 || *screen != Screen::Play {
        lens.fitting
    } else {
        (1.5 * layout.scale).floor().max(1.0)
    };
    lens.zoom = lens.chosen_zoom.unwrap_or(legible);

    let half_view = stage.half_size() / lens.zoom;
    let followed = match screen.get() {
        Screen::Editor if !aim.by_keys => None,
        _ => aim.cell.filter(|_| aim.by_keys).map(centre).or(lead.iter().next().map(Glide::position)),
    };
    if let Some(point) = followed.filter(|_| !lens.dragged) {
        lens.middle = lens.middle.clamp(point - half_view * 0.4, point + half_view * 0.4);
    }
    let slack = (subject.half_size() - half_view).max(Vec2::ZERO);
    lens.middle = lens.middle.clamp(subject.center() - slack, subject.center() + slack);
    // A quarter off the pixel grid, so that no sprite's edge falls on a pixel's very centre.
    lens.origin = ((lens.middle * lens.zoom - stage.center()).round() + 0.25) / lens.zoom;
}

fn move_camera(lens: Res<Lens>, window: Single<&Window>, camera: Single<(&mut Transform, &mut Projection)>) {
    let (mut transform, mut projection) = camera.into_inner();
    let middle = lens.art_at(window.physical_size().as_vec2() / 2.0);
    transform.translation = Vec3::new(middle.x, -middle.y, 0.0);
    if let Projection::Orthographic(projection) = &mut *projection {
        projection.scale = window.scale_factor() / lens.zoom;
    }
}
