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
        input::{InputDevice, Keyboard},
        platform::{LeftFullScreen, Stored},
        saves::Settings,
        state::FrameSet,
    },
};

/// The panels are designed for a window of at least this many points.
const SMALLEST_WIDE: Vec2 = Vec2::new(640.0, 340.0);
const SMALLEST_UPRIGHT: Vec2 = Vec2::new(360.0, 620.0);
/// A window whose shorter side has fewer logical pixels than this is taken for a phone's.
const LARGEST_PHONE: f32 = 480.0;
/// A control that is meant for a finger is at least this many logical pixels each way.
const FINGERTIP: f32 = 40.0;
/// For each choice of interface size, the share of the largest scale that fits.
const INTERFACE_SIZES: [f32; 3] = [1.0, 0.75, 0.5];
const TOP_BAR_HEIGHT: f32 = 44.0;
/// The room above and below a bar's buttons, together.
const AROUND_A_BARS_BUTTONS: f32 = 8.0;
const FOOTER_HEIGHT: f32 = 17.0;
/// An upright footer has this much room for its advice, above its buttons.
const ADVICE_HEIGHT: f32 = 26.0;

pub(super) fn plugin(app: &mut App) {
    let layout = Layout::new(SMALLEST_WIDE, 1.0, 1.0, default());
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
    /// Whether the window is narrow and tall, so that panels lie below one another.
    pub is_upright: bool,
    /// No control is smaller than this either way. It is 0 unless they are meant for fingers.
    pub fingertip: f32,
    pub window: egui::Rect,
    pub top_bar: egui::Rect,
    /// All that lies between the top bar and the footer.
    pub middle: egui::Rect,
    pub footer: egui::Rect,
}

impl Layout {
    /// `density` is the screen's pixels to a logical one, and `share` is how much of the largest scale that fits
    /// the player wants.
    pub fn new(pixels: Vec2, density: f32, share: f32, device: InputDevice) -> Self {
        let logical = pixels / density;
        let is_upright = logical.x < SMALLEST_WIDE.x && logical.x < logical.y;
        let smallest = if is_upright { SMALLEST_UPRIGHT } else { SMALLEST_WIDE };
        let largest = (pixels / smallest).min_element();
        let wanted = largest * share;
        // Whole numbers keep the art crisp, but rounding 1.9 down would halve the text.
        let crisp = if wanted >= 2.0 || wanted.fract() < 0.25 { wanted.floor() } else { wanted };
        // A point is never smaller than a logical pixel, unless nothing else would fit.
        let scale = crisp.max(largest.min(density)).max(0.5);
        let size = (pixels / scale).round().max(smallest);
        let is_for_fingers = device == InputDevice::Touch || is_upright || logical.y < LARGEST_PHONE;
        let fingertip =
            if is_for_fingers { (FINGERTIP * density / scale).ceil().min(FINGERTIP) } else { 0.0 };

        let window = egui::Rect::from_min_size(Pos2::ZERO, size.to_array().into());
        let mut middle = window;
        let top_bar = middle.cut_top(TOP_BAR_HEIGHT.max(fingertip + AROUND_A_BARS_BUTTONS));
        let advice = if is_upright { ADVICE_HEIGHT } else { 0.0 };
        let footer = middle.cut_bottom(FOOTER_HEIGHT.max(fingertip) + advice);
        Self { scale, is_upright, fingertip, window, top_bar, middle, footer }
    }

    pub fn is_for_fingers(&self) -> bool {
        self.fingertip > 0.0
    }

    /// Returns a control's usual length, or more if it is meant for fingers.
    pub fn tappable(&self, usual: f32) -> f32 {
        usual.max(self.fingertip)
    }

    /// An upright top bar has no room for a screen's buttons, so they lie here, under the thumbs.
    pub fn toolbar(&self) -> egui::Rect {
        let height = if self.is_upright { self.top_bar.height() } else { 0.0 };
        self.middle.with_min_y(self.middle.bottom() - height)
    }

    pub fn above_the_toolbar(&self) -> egui::Rect {
        self.middle.with_max_y(self.toolbar().top())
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

fn measure_window(
    window: Single<&Window>,
    settings: Res<Stored<Settings>>,
    device: Res<InputDevice>,
    mut layout: ResMut<Layout>,
) {
    let share = INTERFACE_SIZES[settings.scale.min(INTERFACE_SIZES.len() - 1)];
    layout.set_if_neq(Layout::new(window.physical_size().as_vec2(), window.scale_factor(), share, *device));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn on_a_phone_a_point_is_at_least_a_logical_pixel_whatever_the_interfaces_size() {
        for logical in [vec2(844.0, 340.0), vec2(390.0, 844.0), vec2(412.0, 780.0), vec2(667.0, 375.0)] {
            for (density, share) in [(3.0, 1.0), (3.0, 0.5), (2.625, 1.0), (2.0, 0.75)] {
                let layout = Layout::new(logical * density, density, share, InputDevice::Touch);
                assert!(layout.scale >= density, "{logical} at {density}: {layout:?}");
                assert!(layout.fingertip * layout.scale >= FINGERTIP * density, "{layout:?}");
            }
        }
    }
}
