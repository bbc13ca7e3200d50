//! Dividing the window around a hall. The board comes first, and all else is a strip or opens on demand.

use bevy::prelude::*;
use bevy_egui::egui::Rect;

use super::{DescentMode, playing::Playing};
use crate::{
    level::FORESIGHT,
    window::{
        camera::CameraSubject,
        hud::{BoardLayout, HAND_WIDTH, HEROES_STRIP_HEIGHT, hand_height},
        session::Aim,
        state::{FrameSet, Screen},
        ui::{Cutting, Layout, Stage, StageUse},
    },
};

const HEADING_WIDTH: f32 = 170.0;
const BAR_BUTTONS_WIDTH: f32 = 200.0;
const TURN_BUTTONS_WIDTH: f32 = 104.0;
/// Each turn of the forecast has room for two lines at the least, and for three where the panels are stacked.
const TURN_ROW_HEIGHT: f32 = 24.0;
const STACKED_TURN_ROW_HEIGHT: f32 = 36.0;
/// How the run stands is told in a column beside the board if that costs the board nothing, and else in a strip.
const STANDING_WIDTH: f32 = 164.0;
const STANDING_HEIGHT: f32 = 16.0;
/// The room above and below a panel's controls, together.
const MARGINS: f32 = 4.0;
const LESSON_HEIGHT: f32 = 28.0;
const UPRIGHT_HAND_HEIGHT: f32 = 108.0;

pub(super) fn plugin(app: &mut App) {
    let is_past_the_gate = in_state(Screen::Descent).and_then(not(in_state(DescentMode::Gate)));
    app.add_systems(Update, lay_out.in_set(FrameSet::Layout).run_if(is_past_the_gate));
}

#[derive(Resource, Clone, Copy)]
pub(super) struct HallLayout {
    /// Its strip holds what the lesson says, and its tale has no height where there is no room to spare.
    shared: BoardLayout,
    pub bar: Rect,
    pub heading: Rect,
    pub bar_buttons: Rect,
    pub forecast: Rect,
    pub turn_buttons: Rect,
    /// The gold, the goal and the relics.
    pub standing: Rect,
}

impl HallLayout {
    fn new(window: &Layout, is_a_lesson: bool, board_size: Vec2) -> Self {
        let mut room = window.top_bar.union(window.middle);
        let bar = room.cut_top(HEROES_STRIP_HEIGHT.max(window.fingertip + MARGINS));
        let mut between = bar;
        let bar_buttons = between.cut_right(BAR_BUTTONS_WIDTH);
        let pointed = between;
        let heading = between.cut_left(HEADING_WIDTH.min(between.width()));
        let heroes = between.shrink2([0.0, (between.height() - HEROES_STRIP_HEIGHT) / 2.0].into());
        let none = Rect::from_min_max(room.min, room.min);
        let shared = BoardLayout { strip: none, board: room, heroes, hand: none, tale: none, pointed };
        let bare =
            Self { shared, bar, heading, bar_buttons, forecast: none, turn_buttons: none, standing: none };

        let mut layout = if window.is_upright {
            bare.upright(window, board_size)
        } else {
            let (below, beside) = (bare.with_the_dock_below(window), bare.with_the_dock_beside(window));
            if beside.shared.zoom_for(board_size) > below.shared.zoom_for(board_size) {
                beside
            } else {
                below
            }
        };
        if is_a_lesson {
            let is_narrow = layout.shared.board.width() < 2.0 * HAND_WIDTH;
            layout.shared.strip =
                layout.shared.board.cut_top(LESSON_HEIGHT * if is_narrow { 1.5 } else { 1.0 });
        }
        layout.with_the_standing(window, board_size)
    }

    fn with_the_standing(self, window: &Layout, board_size: Vec2) -> Self {
        let [mut with_a_column, mut with_a_strip] = [self; 2];
        with_a_column.standing = with_a_column.shared.board.cut_left(STANDING_WIDTH);
        with_a_strip.standing = with_a_strip.shared.board.cut_top(STANDING_HEIGHT);
        let costs_nothing =
            |layout: Self| layout.shared.zoom_for(board_size) >= self.shared.zoom_for(board_size);
        if costs_nothing(with_a_column) {
            with_a_column
        } else if window.is_for_fingers() || costs_nothing(with_a_strip) {
            with_a_strip
        } else {
            // A monitor's board shrinks by whole steps, so there the strip lies over the north wall instead.
            Self { standing: with_a_strip.standing, ..self }
        }
    }

    pub fn has_a_column(&self) -> bool {
        self.standing.height() > STANDING_HEIGHT
    }

    fn with_the_dock_below(mut self, window: &Layout) -> Self {
        let height = hand_height(window).max(forecast_height(window, TURN_ROW_HEIGHT));
        self.forecast = self.shared.board.cut_bottom(height);
        self.turn_buttons = self.forecast.cut_right(TURN_BUTTONS_WIDTH);
        self.shared.hand = self.forecast.cut_right(HAND_WIDTH);
        self
    }

    fn with_the_dock_beside(mut self, window: &Layout) -> Self {
        let mut dock = self.shared.board.cut_right(HAND_WIDTH);
        self.turn_buttons = dock.cut_bottom(window.tappable(26.0) + MARGINS);
        self.forecast = dock.cut_top(forecast_height(window, STACKED_TURN_ROW_HEIGHT));
        self.shared.hand = dock.cut_bottom(dock.height().min(UPRIGHT_HAND_HEIGHT + MARGINS));
        self.forecast = self.forecast.union(dock);
        self
    }

    fn upright(mut self, window: &Layout, board_size: Vec2) -> Self {
        let board = &mut self.shared.board;
        self.shared.heroes = board.cut_top(HEROES_STRIP_HEIGHT);
        self.turn_buttons = board.cut_bottom(window.toolbar().height());
        self.shared.hand = board.cut_bottom(UPRIGHT_HAND_HEIGHT);
        self.forecast = board.cut_bottom(forecast_height(window, STACKED_TURN_ROW_HEIGHT));
        let spare = board.height() - board.width() * board_size.y / board_size.x;
        self.shared.tale = board.cut_bottom((spare / 2.0).round().max(2.0 * LESSON_HEIGHT));
        self.shared.pointed = self.shared.tale;
        self
    }
}

fn forecast_height(window: &Layout, row_height: f32) -> f32 {
    FORESIGHT as f32 * window.tappable(row_height) + MARGINS
}

fn lay_out(
    window: Res<Layout>,
    (aim, subject): (Single<&Aim>, Single<&CameraSubject>),
    playing: Query<&Playing>,
    mut shared: ResMut<BoardLayout>,
    mut stage: ResMut<Stage>,
    mut commands: Commands,
) {
    let is_a_lesson = matches!(playing.single(), Ok(Playing::Lesson(_)));
    let layout = HallLayout::new(&window, is_a_lesson, subject.bounds.size());
    *shared = layout.shared;
    *stage = Stage { rect: shared.board, used_for: StageUse::Play, key_cursor: aim.key_cursor() };
    commands.insert_resource(layout);
}
