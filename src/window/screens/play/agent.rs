//! Watching an outside agent: a timeline of its moves, and beside each one what it was sent and what it printed.

use bevy::prelude::*;
use bevy_egui::egui::{Align2, Margin, Rect, Ui, Vec2, vec2};

use super::{
    AgentFeed, PlayMode,
    hunt::HuntAction,
    part::{Driver, HuntState},
};
use crate::{
    board::{Order, Progress, Script, TimedOrder},
    pieces::WireView,
    window::{
        art::Ink,
        hud::{BoardLayout, TalePanel, Timeline, words_beside},
        playback::Playback,
        session::{Clock, Fog, FogCover},
        ui::{AddPanels, Canvas, Containers, Mood, Painting, key_button, text},
    },
};

const PREMISE: &str =
    "An outside agent is playing. It is sent the 5×5 cells in the dashed frame, and nothing else.";
/// The room after the timeline, for the number of moves.
const AFTER_THE_TRACK: f32 = 70.0;
const SIDE: usize = 5;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(seek);
    app.add_panels(PlayMode::Hunt, (timeline, exchange_panel, output_panel));
}

pub(super) fn is_an_agents_game(hunt: Res<HuntState>) -> bool {
    matches!(hunt.driver, Driver::Agent(_))
}

/// Goes to the moment when this many moves had been made, which may be later than any that has been shown.
#[derive(Event)]
struct SeekMove(u32);

fn seek(request: On<SeekMove>, hunt: Res<HuntState>, mut commands: Commands) {
    if let Driver::Agent(feed) = hunt.driver.clone() {
        let moves = request.0;
        commands.queue(move |world: &mut World| show_after(world, &feed, moves, false));
    }
}

/// Shows the game as it stood after this many of the agent's moves.
pub(super) fn show_after(world: &mut World, feed: &AgentFeed, moves: u32, plays_on: bool) {
    let (playback, moves) = (world.resource::<Playback>().clone(), moves.min(feed.moves()));
    let mut script = Script::default();
    for turn in 1..=moves {
        if let Some((id, action)) = playback.level.first_explorer().zip(feed.action_after(turn - 1)) {
            script.add(TimedOrder { turn, order: Order::Act { id, action } });
        }
    }
    playback.with_script(script).at_turn(moves).start(world);
    world.resource_mut::<Clock>().set_playing(plays_on);
}

fn timeline(
    mut canvas: Canvas,
    layout: Res<BoardLayout>,
    (hunt, playback): (Res<HuntState>, Res<Playback>),
    progress: Res<Progress>,
    fog: Res<Fog>,
) {
    let Driver::Agent(feed) = &hunt.driver else { return };
    let mut strip = canvas.region("timeline", layout.strip).padded(Margin::symmetric(4, 2)).leftward();
    let true_map =
        key_button("True map", HuntAction::ToggleTrueMap).mood(Mood::lit_if(fog.cover == FogCover::Thin));
    strip.add(true_map.at_least(56.0, strip.available_height()));
    let mut row = strip.rightward();
    let (width, moves) = (row.available_width() - AFTER_THE_TRACK, feed.moves());
    let marks = &vec![None; moves as usize + 1];
    Timeline { marks, placements: &[], now: progress.turn, pieces: &playback.level.pieces }
        .show(&mut row, width, SeekMove);
    words_beside(&mut row, 5).add(text(format!("{} of {moves}", progress.turn), Ink::SILVER));
}

fn exchange_panel(
    mut canvas: Canvas,
    layout: Res<BoardLayout>,
    (hunt, playback): (Res<HuntState>, Res<Playback>),
    progress: Res<Progress>,
) {
    let Driver::Agent(feed) = &hunt.driver else { return };
    let mut panel = canvas.region("hand", layout.hand).panel(&format!("Move {}", progress.turn + 1));
    let Some(view) = feed.view_after(progress.turn) else {
        let words =
            if feed.is_closed() { "The game ended before this move." } else { "Waiting for the agent..." };
        panel.middle().add(text(words, Ink::STEEL));
        return;
    };
    let mut row = panel.padded(Margin::symmetric(2, 0)).rightward().with_gap(8.0);
    draw_view(&mut row.column(row.available_height()), view);
    let answer = match feed.action_after(progress.turn) {
        Some(action) => {
            format!("It answers {}, for {action:?}.", char::from(playback.level.edition.letter(action)))
        }
        None if feed.is_closed() => "It never answered.".into(),
        None => "It has not answered yet.".into(),
    };
    let mut column = row.downward().with_gap(2.0);
    column.add(text("It is sent these 24 bytes:", Ink::STEEL));
    column.add(text(format!("\"{}\"", String::from_utf8_lossy(&view)), Ink::BONE).monospaced());
    column.add(text(answer, Ink::GOLD));
}

/// Draws the bytes where the agent sees them, around its own cell, which is not sent.
fn draw_view(square: &mut Ui, view: WireView) {
    let (corner, pitch) = (square.max_rect().min, (square.max_rect().height() / SIDE as f32).floor());
    let (before, after) = view.split_at(view.len() / 2);
    let cells = before.iter().map(Some).chain([None]).chain(after.iter().map(Some));
    for (nth, byte) in cells.enumerate() {
        let place = corner + pitch * vec2((nth % SIDE) as f32, (nth / SIDE) as f32);
        let cell = Rect::from_min_size(place, Vec2::splat(pitch - 1.0));
        square.fill(cell, Ink::MORTAR);
        let symbol = byte.map_or(text("^", Ink::GOLD), |&byte| text(char::from(byte), Ink::BONE));
        symbol.monospaced().paint(square, cell.center(), Align2::CENTER_CENTER);
    }
}

fn output_panel(mut tale: TalePanel, hunt: Res<HuntState>, progress: Res<Progress>) {
    let Driver::Agent(feed) = &hunt.driver else { return };
    if feed.notes().is_empty() {
        return tale.show_log(PREMISE);
    }
    let printed = match feed.notes().get(&(progress.turn + 1)) {
        Some(note) => text(note, Ink::BONE),
        None => text("Nothing, or nothing that was kept.", Ink::STEEL),
    };
    tale.show_printout("What it printed", printed.monospaced());
}
