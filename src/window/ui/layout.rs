//! The window's size in points, and the parts of it that every screen has.
//!
//! A screen divides the rest among its panels before the camera moves, so that the board and the panels
//! change in the same frame. Within a panel, egui does the laying out.

use bevy::{
    prelude::*,
    window::{MonitorSelection, WindowMode},
};
use bevy_egui::egui::{self, Pos2};

use crate::{
    grid::Cell,
    window::{
        input::Keyboard,
        platform::{LeftFullScreen, Stored},
        saves::Settings,
        state::FrameSet,
    },
};

/// The panels are designed for a window of at least this many points.
const SMALLEST: Vec2 = Vec2::new(640.0, 360.0);
/// For each choice of interface size, the share of the largest scale that fits.
const INTERFACE_SIZES: [f32; 3] = [1.0, 0.75, 0.5];
const TOP_BAR_HEIGHT: f32 = 44.0;
const FOOTER_HEIGHT: f32 = 17.0;

pub(super) fn plugin(app: &mut App) {
    let layout = Layout::new(SMALLEST, 1.0);
    app.insert_resource(layout).insert_resource(Stage::for_show(layout.middle));
    let follow_settings = choose_window_mode.run_if(resource_changed::<Stored<Settings>>);
    let follow_the_system = give_up_full_screen.run_if(on_message::<LeftFullScreen>);
    app.add_systems(
        Update,
        (follow_the_system, follow_settings, measure_window).chain().in_set(FrameSet::Derive),
    );
}

#[derive(Resource, Clone, Copy, Debug, PartialEq)]
pub struct Layout {
    /// The number of the screen's pixels to a point.
    pub scale: f32,
    pub window: egui::Rect,
    pub top_bar: egui::Rect,
    /// All that lies between the top bar and the footer.
    pub middle: egui::Rect,
    pub footer: egui::Rect,
}

impl Layout {
    /// `share` is how much of the largest scale that fits the player wants.
    pub fn new(pixels: Vec2, share: f32) -> Self {
        let largest = (pixels / SMALLEST).min_element();
        let fit = (largest * share).max(largest.min(1.0));
        // Whole numbers keep the art crisp, but rounding 1.9 down would halve the text.
        let scale = if fit >= 2.0 { fit.floor() } else { fit.max(0.5) };
        let size = (pixels / scale).round().max(SMALLEST);
        let window = egui::Rect::from_min_size(Pos2::ZERO, size.to_array().into());
        let mut middle = window;
        let top_bar = middle.cut_top(TOP_BAR_HEIGHT);
        let footer = middle.cut_bottom(FOOTER_HEIGHT);
        Self { scale, window, top_bar, middle, footer }
    }

    /// The same rectangle in the screen's pixels.
    pub fn in_pixels(&self, rect: egui::Rect) -> Rect {
        let egui::Rect { min, max } = rect * self.scale;
        Rect::new(min.x, min.y, max.x, max.y)
    }
}

/// The part of the window in which the board or the sky shows. Each screen sets it, every frame.
#[derive(Resource, Clone, Copy, Debug)]
pub struct Stage {
    pub rect: egui::Rect,
    pub used_for: StageUse,
    /// The cell that the arrow keys have moved to, which the camera keeps in view.
    pub key_cursor: Option<Cell>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum StageUse {
    /// The whole level is in view, and the player cannot move the camera.
    Show,
    /// The camera stays close enough for the board to be read, and follows the first hero.
    Play,
    /// The level is as large as will fit.
    Edit,
}

impl Stage {
    pub fn for_show(rect: egui::Rect) -> Self {
        Self { rect, used_for: StageUse::Show, key_cursor: None }
    }
}

/// Dividing the window by cutting strips off a rectangle. Each method shrinks it, and returns the strip.
pub trait Cutting {
    fn cut_top(&mut self, height: f32) -> Self;
    fn cut_bottom(&mut self, height: f32) -> Self;
    fn cut_left(&mut self, width: f32) -> Self;
    fn cut_right(&mut self, width: f32) -> Self;
}

impl Cutting for egui::Rect {
    fn cut_top(&mut self, height: f32) -> Self {
        let strip = self.with_max_y(self.top() + height);
        self.set_top(strip.bottom());
        strip
    }

    fn cut_bottom(&mut self, height: f32) -> Self {
        let strip = self.with_min_y(self.bottom() - height);
        self.set_bottom(strip.top());
        strip
    }

    fn cut_left(&mut self, width: f32) -> Self {
        let strip = self.with_max_x(self.left() + width);
        self.set_left(strip.right());
        strip
    }

    fn cut_right(&mut self, width: f32) -> Self {
        let strip = self.with_min_x(self.right() - width);
        self.set_right(strip.left());
        strip
    }
}

fn give_up_full_screen(mut settings: ResMut<Stored<Settings>>) {
    settings.full_screen = false;
}

fn choose_window_mode(
    settings: Res<Stored<Settings>>,
    keyboard: Res<Keyboard>,
    mut window: Single<&mut Window>,
) {
    window.mode = if settings.full_screen && keyboard.conventions.has_full_screen {
        WindowMode::BorderlessFullscreen(MonitorSelection::Current)
    } else {
        WindowMode::Windowed
    };
}

fn measure_window(window: Single<&Window>, settings: Res<Stored<Settings>>, mut layout: ResMut<Layout>) {
    let share = INTERFACE_SIZES[settings.scale.min(INTERFACE_SIZES.len() - 1)];
    layout.set_if_neq(Layout::new(window.physical_size().as_vec2(), share));
}
