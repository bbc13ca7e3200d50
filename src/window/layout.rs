//! Where each panel goes. Lengths are in points: a point is one pixel of the panels' art.

use bevy::prelude::*;
use bevy_egui::egui::{self, pos2, vec2};

use super::{
    Frame,
    menu::Menu,
    saucer::Showing,
    screen::Screen,
    stage::{FIELD_SIZE, Lens, Subject},
};
use crate::{
    board::CurrentLevel,
    store::{Settings, Stored},
};

/// The least that the panels are designed for.
const SMALLEST: Vec2 = Vec2::new(640.0, 360.0);
const SCALES: [f32; 3] = [1.0, 0.75, 0.5];
const TOP_BAR: f32 = 44.0;
const FOOTER: f32 = 17.0;
const THOUGHT: f32 = 22.0;
const DOCK_HEIGHT: f32 = 100.0;
const DOCK_WIDTH: f32 = 212.0;

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(Layout::bare(SMALLEST, 1.0));
    app.add_systems(Update, lay_out.in_set(Frame::Arrange).in_set(LayOut));
}

#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct LayOut;

/// Rectangles that a screen has no use for are empty.
#[derive(Resource, Clone, Copy, Debug, PartialEq)]
pub struct Layout {
    /// The screen's pixels to a point.
    pub scale: f32,
    pub window: egui::Rect,
    pub stage: egui::Rect,
    pub top_bar: egui::Rect,
    pub footer: egui::Rect,
    pub thought: egui::Rect,
    pub heroes: egui::Rect,
    pub hand: egui::Rect,
    pub tale: egui::Rect,
    pub choices: egui::Rect,
}

impl Layout {
    pub fn stage_pixels(&self) -> Rect {
        let egui::Rect { min, max } = self.stage * self.scale;
        Rect::new(min.x, min.y, max.x, max.y)
    }

    /// `size` is the share of the largest scale that fits which the player wants.
    fn bare(pixels: Vec2, size: f32) -> Self {
        let largest = (pixels / SMALLEST).min_element();
        let fit = (largest * size).max(largest.min(1.0));
        // Whole numbers keep the art crisp, but rounding 1.9 down would halve the text.
        let scale = if fit >= 2.0 { fit.floor() } else { fit.max(0.5) };
        let size = (pixels / scale).round().max(SMALLEST);
        let window = egui::Rect::from_min_size(pos2(0.0, 0.0), vec2(size.x, size.y));
        let (top_bar, below) = window.split_top_bottom_at_y(TOP_BAR);
        let (stage, footer) = below.split_top_bottom_at_y(size.y - FOOTER);
        let none = egui::Rect::ZERO;
        Self {
            scale,
            window,
            stage,
            top_bar,
            footer,
            thought: none,
            heroes: none,
            hand: none,
            tale: none,
            choices: none,
        }
    }

    fn with_thought(self) -> Self {
        let (thought, stage) = self.stage.split_top_bottom_at_y(self.stage.top() + THOUGHT);
        Self { thought, stage, ..self }
    }

    /// The dock goes below or beside the board, whichever leaves the board larger.
    fn for_play(self, board: Vec2) -> Self {
        let fit = |layout: &Self| (layout.stage.width() / board.x).min(layout.stage.height() / board.y);
        let (below, beside) = (self.docked_below(), self.docked_beside());
        if fit(&beside) > fit(&below) { beside } else { below }
    }

    fn docked_below(self) -> Self {
        let (stage, dock) = self.stage.split_top_bottom_at_y(self.stage.bottom() - DOCK_HEIGHT);
        let middle = dock.center().x.round();
        let (heroes, others) = dock.split_left_right_at_x(middle - DOCK_WIDTH / 2.0);
        let (hand, tale) = others.split_left_right_at_x(middle + DOCK_WIDTH / 2.0);
        Self { stage, heroes, hand, tale, ..self }
    }

    fn docked_beside(self) -> Self {
        let (stage, dock) = self.stage.split_left_right_at_x(self.stage.right() - DOCK_WIDTH);
        let (heroes, others) = dock.split_top_bottom_at_y(dock.top() + DOCK_HEIGHT);
        let (hand, tale) = others.split_top_bottom_at_y(others.top() + DOCK_HEIGHT);
        Self { stage, heroes, hand, tale, ..self }
    }

    fn for_title(self) -> Self {
        let (top_bar, below) = self.top_bar.union(self.stage).split_top_bottom_at_y(80.0);
        let (stage, choices) = below.split_top_bottom_at_y(below.bottom() - 62.0);
        Self { top_bar, stage, choices, ..self }
    }

    /// The form floats over the level, as a title screen's does.
    fn for_lobby(self) -> Self {
        Self { stage: self.top_bar.union(self.stage), ..self }
    }

    /// Saucers wait just beyond the field's ends, where they must not be seen.
    fn narrowed_to_the_field(self) -> Self {
        let width = FIELD_SIZE.x * Lens::fit(&self, FIELD_SIZE) / self.scale;
        Self { stage: self.stage.shrink2(vec2((self.stage.width() - width).max(0.0) / 2.0, 0.0)), ..self }
    }

    /// The palette has the hand's place, the inspector the choices', and the problems the tale's.
    fn for_editor(self) -> Self {
        let (hand, rest) = self.stage.split_left_right_at_x(81.0);
        let (middle, choices) = rest.split_left_right_at_x(rest.right() - 164.0);
        let (stage, tale) = middle.split_top_bottom_at_y(middle.bottom() - 67.0);
        Self { stage, hand, choices, tale, ..self }
    }

    fn for_shelf(self) -> Self {
        let (choices, preview) = self.stage.split_left_right_at_x(200.0);
        let (stage, tale) = preview.split_top_bottom_at_y(preview.bottom() - 60.0);
        Self { stage, choices, tale, ..self }
    }
}

fn lay_out(
    window: Single<&Window>,
    screen: Res<State<Screen>>,
    (menu, settings): (Res<Menu>, Res<Stored<Settings>>),
    subject: Res<Subject>,
    (setting, showing): (Res<CurrentLevel>, Option<Res<Showing>>),
    mut layout: ResMut<Layout>,
) {
    let bare = Layout::bare(window.physical_size().as_vec2(), SCALES[settings.scale.min(SCALES.len() - 1)]);
    let laid_out = match screen.get() {
        Screen::Play if setting.has_explorer() || setting.is_puzzle() => {
            bare.with_thought().for_play(subject.size())
        }
        Screen::Play => bare.for_play(subject.size()),
        Screen::Menu if menu.shelf.is_some() => bare.for_shelf(),
        Screen::Menu => bare.for_title(),
        Screen::Lobby => bare.for_lobby(),
        Screen::Saucer => bare,
        Screen::Editor => bare.for_editor(),
        Screen::Settings => Layout {
            stage: egui::Rect::from_min_size(bare.stage.min, vec2(1.0, 1.0)),
            choices: bare.stage,
            ..bare
        },
    };
    layout.set_if_neq(if showing.is_some() { laid_out.narrowed_to_the_field() } else { laid_out });
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_panel_covers_the_board_or_leaves_the_window() {
        for pixels in [(1, 1), (800, 600), (1280, 720), (1366, 768), (1000, 1400), (2560, 1440)] {
            for board in [Vec2::new(430.0, 120.0), Vec2::new(200.0, 300.0)] {
                let layout = Layout::bare(UVec2::from(pixels).as_vec2(), 1.0).with_thought().for_play(board);
                for panel in
                    [layout.top_bar, layout.footer, layout.thought, layout.heroes, layout.hand, layout.tale]
                {
                    assert!(panel.is_positive() && layout.window.contains_rect(panel), "{layout:?}");
                    assert!(!panel.shrink(0.1).intersects(layout.stage), "{layout:?}");
                }
            }
        }
    }

    #[test]
    fn a_wide_board_gets_the_full_width_and_a_tall_one_the_full_height() {
        let bare = Layout::bare(Vec2::new(1280.0, 720.0), 1.0);
        assert_eq!(bare.for_play(Vec2::new(430.0, 120.0)).stage.width(), bare.stage.width());
        assert_eq!(bare.for_play(Vec2::new(200.0, 300.0)).stage.height(), bare.stage.height());
    }
}
