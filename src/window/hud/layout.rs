//! Dividing the window among a board and the panels around it.

use bevy::prelude::{App, Res, ResMut, Resource, Single, Vec2};
use bevy_egui::egui::Rect;

use crate::board::CurrentLevel;
use crate::window::{
    camera::Subject,
    session::{Aim, Purpose},
    ui::{Cutting, Layout, Stage, StageUse},
};

const STRIP_HEIGHT: f32 = 22.0;
/// The hand's panel has this size, whether it is below the board or beside it.
const PANEL_WIDTH: f32 = 212.0;
const PANEL_HEIGHT: f32 = 100.0;

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(BoardLayout::new(Rect::ZERO, false, Vec2::ONE));
}

#[derive(Resource, Clone, Copy, Debug)]
pub struct BoardLayout {
    /// The strip above the board, which holds a puzzle's timeline or what the explorer says.
    pub strip: Rect,
    pub board: Rect,
    pub heroes: Rect,
    pub hand: Rect,
    pub tale: Rect,
}

impl BoardLayout {
    /// The panels go below the board or beside it, whichever leaves the board larger.
    fn new(mut room: Rect, has_strip: bool, board_size: Vec2) -> Self {
        let strip = room.cut_top(if has_strip { STRIP_HEIGHT } else { 0.0 });
        let zoom =
            |layout: &Self| (layout.board.width() / board_size.x).min(layout.board.height() / board_size.y);
        let below = Self::with_panels_below(strip, room);
        let beside = Self::with_panels_beside(strip, room);
        if zoom(&beside) > zoom(&below) { beside } else { below }
    }

    fn with_panels_below(strip: Rect, mut board: Rect) -> Self {
        let mut dock = board.cut_bottom(PANEL_HEIGHT);
        let heroes = dock.cut_left(((dock.width() - PANEL_WIDTH) / 2.0).round());
        let hand = dock.cut_left(PANEL_WIDTH);
        Self { strip, board, heroes, hand, tale: dock }
    }

    fn with_panels_beside(strip: Rect, mut board: Rect) -> Self {
        let mut dock = board.cut_right(PANEL_WIDTH);
        let heroes = dock.cut_top(PANEL_HEIGHT);
        let hand = dock.cut_top(PANEL_HEIGHT);
        Self { strip, board, heroes, hand, tale: dock }
    }
}

/// A system for `FrameSet::Layout`, on a screen that has a board in play.
pub fn lay_out_board(
    window: Res<Layout>,
    level: Res<CurrentLevel>,
    purpose: Res<Purpose>,
    subject: Single<&Subject>,
    aim: Single<&Aim>,
    mut layout: ResMut<BoardLayout>,
    mut stage: ResMut<Stage>,
) {
    let is_a_replay = *purpose == Purpose::Replay;
    let has_strip = is_a_replay || level.has_explorer() || level.is_puzzle();
    *layout = BoardLayout::new(window.middle, has_strip, subject.bounds.size());
    *stage = Stage { rect: layout.board, used_for: StageUse::Play, key_cursor: aim.key_cursor() };
}

#[cfg(test)]
mod tests {
    use bevy::math::UVec2;

    use super::*;

    const WIDE: Vec2 = Vec2::new(430.0, 120.0);
    const TALL: Vec2 = Vec2::new(200.0, 300.0);

    #[test]
    fn no_panel_covers_the_board_or_leaves_the_window() {
        for pixels in [(1, 1), (800, 600), (1280, 720), (1366, 768), (1000, 1400), (2560, 1440)] {
            for board_size in [WIDE, TALL] {
                let outer = Layout::new(UVec2::from(pixels).as_vec2(), 1.0);
                let layout = BoardLayout::new(outer.middle, true, board_size);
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
        let room = Layout::new(Vec2::new(1280.0, 720.0), 1.0).middle;
        assert_eq!(BoardLayout::new(room, false, WIDE).board.width(), room.width());
        assert_eq!(BoardLayout::new(room, false, TALL).board.height(), room.height());
    }
}
