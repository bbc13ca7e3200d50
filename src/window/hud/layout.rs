//! Dividing the window among a board and the panels around it.

use bevy::prelude::{App, Res, ResMut, Resource, Single, Vec2};
use bevy_egui::egui::Rect;

use crate::board::CurrentLevel;
use crate::window::{
    camera::CameraSubject,
    session::{Aim, Purpose},
    ui::{Cutting, Layout, Stage, StageUse},
};

/// The hand has room for three cards, and whatever lies beside a board is as wide as it.
pub const HAND_WIDTH: f32 = 246.0;
/// The heroes take this much when they are a mere strip.
pub const HEROES_STRIP_HEIGHT: f32 = 28.0;
const HEROES_WIDTH: f32 = 150.0;
const BUTTON_HEIGHT: f32 = 20.0;
/// A hand is taller than one button by this much, so that a verdict fits in its place.
const ABOVE_A_HANDS_BUTTONS: f32 = 58.0;
/// A panel that is beside the board, or below it in an upright window, is this tall.
const TALL_PANEL: f32 = 100.0;
/// The strip needs this much width. Where the board has less, it runs above the panels too.
const NARROWEST_STRIP: f32 = 560.0;

pub(super) fn plugin(app: &mut App) {
    let none = Rect::ZERO;
    app.insert_resource(BoardLayout {
        strip: none,
        board: none,
        heroes: none,
        hand: none,
        tale: none,
        pointed: none,
    });
}

#[derive(Resource, Clone, Copy, Debug)]
pub struct BoardLayout {
    /// The strip above the board, which holds a puzzle's timeline or what the explorer says.
    pub strip: Rect,
    pub board: Rect,
    pub heroes: Rect,
    pub hand: Rect,
    pub tale: Rect,
    /// The words on whoever is pointed at cover this for a while.
    pub pointed: Rect,
}

/// The least height of a hand.
pub fn hand_height(window: &Layout) -> f32 {
    ABOVE_A_HANDS_BUTTONS + window.tappable(BUTTON_HEIGHT)
}

impl BoardLayout {
    /// The panels go below the board or beside it, whichever leaves the board larger.
    fn new(window: &Layout, has_strip: bool, board_size: Vec2) -> Self {
        let strip_height = if has_strip { window.tappable(18.0) + 4.0 } else { 0.0 };
        if window.is_upright {
            return Self::upright(window, strip_height);
        }
        let below = Self::with_panels_below(window, strip_height);
        let beside = Self::with_panels_beside(window, strip_height);
        if beside.zoom_for(board_size) > below.zoom_for(board_size) { beside } else { below }
    }

    /// Returns the points to a pixel of the art at which a board of this size would fit.
    pub fn zoom_for(&self, board_size: Vec2) -> f32 {
        (self.board.width() / board_size.x).min(self.board.height() / board_size.y)
    }

    fn with_panels_below(window: &Layout, strip_height: f32) -> Self {
        let mut board = window.middle;
        let strip = board.cut_top(strip_height);
        let mut tale = board.cut_bottom(hand_height(window));
        let heroes = tale.cut_left(HEROES_WIDTH);
        let hand = tale.cut_left(HAND_WIDTH);
        Self { strip, board, heroes, hand, tale, pointed: tale }
    }

    fn with_panels_beside(window: &Layout, strip_height: f32) -> Self {
        let mut board = window.middle;
        let above_the_panels =
            (board.width() - HAND_WIDTH < NARROWEST_STRIP).then(|| board.cut_top(strip_height));
        let mut tale = board.cut_right(HAND_WIDTH);
        let strip = above_the_panels.unwrap_or_else(|| board.cut_top(strip_height));
        let has_room = tale.height() >= 2.7 * TALL_PANEL;
        let heroes = tale.cut_top(if has_room { TALL_PANEL } else { HEROES_STRIP_HEIGHT });
        let hand = tale.cut_top(hand_height(window).max(TALL_PANEL));
        Self { strip, board, heroes, hand, tale, pointed: tale }
    }

    fn upright(window: &Layout, strip_height: f32) -> Self {
        let mut board = window.above_the_toolbar();
        let heroes = board.cut_top(HEROES_STRIP_HEIGHT);
        let strip = board.cut_top(strip_height);
        let hand = board.cut_bottom(hand_height(window).max(TALL_PANEL));
        let tale = board.cut_bottom(TALL_PANEL.min((board.height() / 3.0).round()));
        Self { strip, board, heroes, hand, tale, pointed: tale }
    }
}

/// A system for `FrameSet::Layout`, on a screen that has a board in play.
pub fn lay_out_board(
    window: Res<Layout>,
    level: Res<CurrentLevel>,
    purpose: Res<Purpose>,
    subject: Single<&CameraSubject>,
    aim: Single<&Aim>,
    mut layout: ResMut<BoardLayout>,
    mut stage: ResMut<Stage>,
) {
    let is_a_replay = *purpose == Purpose::Replay;
    let has_strip = is_a_replay || level.has_explorer() || level.is_puzzle();
    *layout = BoardLayout::new(&window, has_strip, subject.bounds.size());
    *stage = Stage { rect: layout.board, used_for: StageUse::Play, key_cursor: aim.key_cursor() };
}

#[cfg(test)]
mod tests {
    use bevy::{math::UVec2, prelude::default};

    use super::*;

    const WIDE: Vec2 = Vec2::new(430.0, 120.0);
    const TALL: Vec2 = Vec2::new(200.0, 300.0);

    #[test]
    fn no_panel_covers_the_board_or_leaves_the_window() {
        for pixels in [(1, 1), (390, 844), (844, 340), (800, 600), (1280, 720), (1000, 1400), (2560, 1440)] {
            for board_size in [WIDE, TALL] {
                let outer = Layout::new(UVec2::from(pixels).as_vec2(), 1.0, 1.0, default());
                let layout = BoardLayout::new(&outer, true, board_size);
                for panel in
                    [outer.top_bar, outer.footer, layout.strip, layout.heroes, layout.hand, layout.tale]
                {
                    assert!(panel.is_positive() && outer.window.contains_rect(panel), "{layout:?}");
                    assert!(!panel.shrink(0.1).intersects(layout.board), "{layout:?}");
                }
            }
        }
    }

    #[test]
    fn a_wide_board_gets_the_full_width_and_a_tall_one_the_full_height() {
        let window = Layout::new(Vec2::new(1280.0, 720.0), 1.0, 1.0, default());
        assert_eq!(BoardLayout::new(&window, false, WIDE).board.width(), window.middle.width());
        assert_eq!(BoardLayout::new(&window, false, TALL).board.height(), window.middle.height());
    }
}
