//! The panels around a hall, but for the hand and the forecast.

use bevy::prelude::*;
use bevy_egui::{EguiPrimaryContextPass, egui::Rect};

use super::{
    DescentMode, OpenedDescent,
    hall::{CardChoice, HallAction},
    playing::Playing,
};
use crate::{
    board::{CurrentLevel, Placer, Progress, tale},
    grid::Area,
    level::Goal,
    window::{
        art::{Ink, lettering::DEFEAT},
        camera::Lens,
        hud::{BoardLayout, TalePanel, Tip, VerdictFrame, heroes_panel, verdict_frame, walker_panel},
        input::Control,
        session::Aim,
        state::{FrameSet, Screen, has_focus},
        ui::{
            AddPanels, Canvas, Containers, Cutting, Layout, Mood, Painting, Stage, StageUse, UiLayer,
            bar_with_dial, footer, heading, icon, key_button, passage, prose, text,
        },
    },
};

const SIDE_WIDTH: f32 = 212.0;
const PANEL_HEIGHT: f32 = 100.0;
const HAND_WIDTH: f32 = 306.0;
/// The turn limit is told once no more than this many turns are left.
const LAST_TURNS: u32 = 6;

pub(super) fn plugin(app: &mut App) {
    let is_past_the_gate = in_state(Screen::Descent).and_then(not(in_state(DescentMode::Gate)));
    app.add_systems(Update, lay_out.in_set(FrameSet::Layout).run_if(is_past_the_gate));
    app.add_panels(
        DescentMode::Hall,
        (top_bar, heroes_panel, tale_panel, lesson_panel, verdict, hall_footer),
    );
    app.add_systems(
        EguiPrimaryContextPass,
        (Tip::draw, walker_panel).in_set(UiLayer::Tip).run_if(has_focus(DescentMode::Hall)),
    );
}

pub(super) struct HallLayout {
    shared: BoardLayout,
    /// It lies below the heroes, and holds the tale or what the lesson says.
    side: Rect,
    /// It lies beside the hand, and holds the pile or, in the lesson, the tale.
    pub corner: Rect,
    pub forecast: Rect,
}

impl HallLayout {
    pub fn new(layout: &Layout) -> Self {
        let mut board = layout.middle;
        let strip = board.cut_top(0.0);
        let mut corner = board.cut_bottom(PANEL_HEIGHT);
        let mut side = board.cut_left(SIDE_WIDTH);
        let heroes = side.cut_top(PANEL_HEIGHT);
        let forecast = corner.cut_left(((corner.width() - HAND_WIDTH) / 2.0).round());
        let hand = corner.cut_left(HAND_WIDTH);
        Self { shared: BoardLayout { strip, board, heroes, hand, tale: side }, side, corner, forecast }
    }
}

fn lay_out(
    layout: Res<Layout>,
    aim: Single<&Aim>,
    playing: Query<&Playing>,
    mut shared: ResMut<BoardLayout>,
    mut stage: ResMut<Stage>,
) {
    let hall = HallLayout::new(&layout);
    let is_a_lesson = matches!(playing.single(), Ok(Playing::Lesson(_)));
    *shared = BoardLayout { tale: if is_a_lesson { hall.corner } else { hall.side }, ..hall.shared };
    *stage = Stage { rect: shared.board, used_for: StageUse::Play, key_cursor: aim.key_cursor() };
}

fn top_bar(
    mut canvas: Canvas,
    screen: Single<(&Playing, &CardChoice)>,
    aim: Single<&Aim>,
    level: Res<CurrentLevel>,
    progress: Res<Progress>,
    placer: Placer,
) {
    let (playing, choice) = *screen;
    let [mut left, right] = bar_with_dial(&mut canvas, "TURN", progress.turn);
    let goal = match level.goal {
        Goal::Defeat(boss) => format!("Defeat {}", level.pieces[boss].in_a_sentence(false)),
        _ => "Reach the stairs".into(),
    };
    let line = match (playing.run(), level.turns - progress.turn) {
        (_, left @ ..=LAST_TURNS) if progress.outcome.is_none() => format!("The torches go out in {left}!"),
        (Some(run), _) => format!("Hall {} of {}. {goal}.", run.depth + 1, run.descent.halls().count()),
        (None, _) => format!("A lesson. {goal}."),
    };
    heading(&mut left, &level.name, &line);
    if progress.outcome.is_none() {
        let (label, mood) = match (choice.play(**aim, &placer), choice.slot) {
            (Some(_), _) => ("End the turn", Mood::Lit),
            (None, Some(_)) => ("End the turn", Mood::Disabled),
            (None, None) => ("Pass", Mood::Plain),
        };
        let mut buttons = right.with_gap(3.0);
        buttons.add(key_button(label, HallAction::EndTurn).mood(mood).at_least(120.0, 26.0));
        let take_back = key_button("Take back", HallAction::TakeBack);
        buttons.add(take_back.mood(Mood::enabled_if(choice.slot.is_some())).at_least(86.0, 26.0));
    }
}

fn tale_panel(mut tale: TalePanel, playing: Single<&Playing>, progress: Res<Progress>) {
    let act = playing.run().and_then(|run| run.descent.halls().nth(run.depth));
    match act {
        Some((act, plan)) if progress.turn == 0 => {
            tale.show_passage(&act.name, prose(&plan.story, Ink::BONE))
        }
        _ => tale.show_log("Point at anyone to see why they step as they do."),
    }
}

/// The lesson speaks, and marks the cell for the card that it wants.
fn lesson_panel(mut canvas: Canvas, screen: Single<(&OpenedDescent, &Playing)>, lens: Single<&Lens>) {
    let (opened, playing) = *screen;
    let Playing::Lesson(hall) = playing else { return };
    let (step, level) = (playing.lesson_step(opened), &hall.level);
    let words =
        step.map(|step| step.words.clone()).or(level.story.clone()).unwrap_or_else(|| tale::goal(level));
    let mut region = canvas.region("lesson", HallLayout::new(&canvas.layout).side);
    passage(&mut region.panel("Lady Gwendolyn's lesson"), prose(&words, Ink::BONE));
    if let Some(wanted) = step.and_then(|step| step.play) {
        let body = level.pieces[wanted.hazard].body(wanted.cell, &level.map);
        let inside = level.map.area().grown(-1);
        let cells = Area::between(inside.nearest(body.min), inside.nearest(body.max));
        let rect = lens.rect_of(cells, &canvas.layout);
        region.outline(rect.expand(2.0), 3.0, Ink::NIGHT);
        region.outline(rect.expand(1.0), 1.5, Ink::GLINT);
    }
}

fn verdict(mut canvas: Canvas, layout: Res<BoardLayout>, playing: Single<&Playing>, progress: Res<Progress>) {
    if progress.outcome.is_none() {
        return;
    }
    let VerdictFrame { mut headline, mut words, mut left, mut right } = verdict_frame(&mut canvas, &layout);
    if playing.hall().is_won() {
        headline.middle().add(text("Hall cleared!", Ink::GLINT).large());
    } else {
        headline.add(icon(DEFEAT).scaled(2.0));
    }
    let record = playing.run().and_then(|run| run.records.last());
    let sentence =
        record.map_or("That is all there is to it. The real halls are below.", |record| &record.highlight);
    words.add(prose(sentence, Ink::SILVER).rows(2));
    left.add(key_button("Leave", HallAction::Leave));
    right.add(
        key_button(if playing.hall().is_won() { "Onward" } else { "Hear the tale" }, HallAction::EndTurn)
            .mood(Mood::Lit),
    );
}

fn hall_footer(
    mut canvas: Canvas,
    screen: Single<(&OpenedDescent, &Playing, &CardChoice)>,
    progress: Res<Progress>,
) {
    let (opened, playing, choice) = *screen;
    let hand = playing.hall().hand();
    let end = canvas.key_name(Control::PlayPause);
    let wanted = playing.lesson_step(opened).map(|step| step.play);
    let advice = match wanted {
        _ if progress.outcome.is_some() => format!("Press {end} to go on."),
        Some(None) => format!("Press {end} to pass, and let everyone take a step."),
        Some(Some(wanted)) if choice.tried != Some(wanted) => {
            let slot = hand.iter().position(|&card| card == wanted.hazard).unwrap_or(0);
            let name = &playing.hall().level.pieces[wanted.hazard].name;
            format!(
                "Click the {name}, or press {}. Then click the marked cell.",
                canvas.key_name(Control::Card(slot))
            )
        }
        _ if choice.tried.is_some() => format!("See how the lines have changed. {end} ends the turn."),
        _ if choice.slot.is_some() => {
            "Point at a cell to see what would come of it, and click to put it there.".into()
        }
        _ if hand.is_empty() => format!("Your hand is empty. Press {end} to pass."),
        _ => format!("Pick a card, or press {end} to pass."),
    };
    footer(&mut canvas, &advice, &[]);
}
