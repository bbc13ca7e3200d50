//! The next three turns, for whatever ending this one would play: on the board, and in words.

use bevy::prelude::*;
use bevy_egui::egui::{self, Margin, Sense, Ui};

use super::{
    DescentMode,
    forecast_words::ForecastTeller,
    hall::{CardChoice, HallAction},
    hall_layout::HallLayout,
    playing::Playing,
};
use crate::{
    analysis::forecast::{Forecast, Journey},
    board::{Chronicle, Placer},
    descent::Play,
    level::FORESIGHT,
    pieces::{Side, in_turns},
    window::{
        art::Ink,
        hud::draw_log,
        session::{Aim, QuietJourneys, ShownForecast},
        state::FrameSet,
        ui::{AddPanels, Canvas, Containers, Kit, Painting, Stage, as_many_as_fit, prose, text},
    },
};

const LABEL_WIDTH: f32 = 50.0;

pub(super) fn plugin(app: &mut App) {
    let forecast = forecast.in_set(FrameSet::Derive);
    app.init_resource::<CardDifference>().add_systems(Update, forecast.run_if(in_state(DescentMode::Hall)));
    app.add_systems(OnExit(DescentMode::Hall), |mut commands: Commands| {
        commands.insert_resource(ShownForecast::default());
        commands.insert_resource(QuietJourneys::default());
    });
    app.add_panels(DescentMode::Hall, (forecast_panel, frame_the_future));
}

/// What the card that is aimed or put down would change, in words.
#[derive(Resource, Default)]
pub(super) struct CardDifference(pub Option<String>);

/// Three turns of one hall take far less than a frame, so this needs no background task.
fn forecast(
    screen: Single<(&Playing, &CardChoice)>,
    aim: Single<&Aim>,
    chronicle: Res<Chronicle>,
    placer: Placer,
    mut last_play: Local<Play>,
    mut commands: Commands,
) {
    let (playing, choice) = *screen;
    let (hall, play) = (playing.hall(), choice.play(**aim, &placer));
    if std::mem::replace(&mut *last_play, play) == play && !chronicle.is_changed() {
        return;
    }
    let passing = hall.forecast(None).unwrap_or_default();
    let with_the_card = play.and_then(|_| hall.forecast(play).ok());
    let difference =
        with_the_card.as_ref().map(|forecast| teller(playing).on_the_difference(&passing, forecast));
    let shown = with_the_card.unwrap_or_else(|| passing.clone());
    commands.insert_resource(CardDifference(difference));
    commands.insert_resource(unchanged_monsters(&passing, &shown));
    commands.insert_resource(ShownForecast(shown));
}

fn teller(playing: &Playing) -> ForecastTeller<'_> {
    let exits = playing.run().iter().flat_map(|run| run.exits()).map(|stop| stop.kind).collect();
    ForecastTeller { level: &playing.hall().level, exits }
}

fn unchanged_monsters(passing: &Forecast, shown: &Forecast) -> QuietJourneys {
    let is_unchanged = |monster: &&Journey| {
        let usual = passing.journeys.get(&monster.who.id);
        usual.is_some_and(|usual| usual.stops == monster.stops && usual.wounds == monster.wounds)
    };
    QuietJourneys(
        shown.journeys_of(Side::Monsters).filter(is_unchanged).map(|monster| monster.who.id).collect(),
    )
}

/// Each turn has a row that says who is hurt and by what. Once the hall is over, the log takes their place.
fn forecast_panel(
    mut canvas: Canvas,
    layout: Res<HallLayout>,
    screen: Single<(&Playing, &CardChoice)>,
    forecast: Res<ShownForecast>,
) {
    let (playing, choice) = *screen;
    let hall = playing.hall();
    let mut region = canvas.region("forecast", layout.forecast);
    if hall.progress().outcome.is_some() {
        return draw_log(&mut region.panel("How it ended"), &hall.chronicle);
    }
    let (teller, mut rows) = (teller(playing), region.padded(2));
    let height = (rows.available_height() / FORESIGHT as f32).floor();
    for ahead in 1..=FORESIGHT {
        let (turn, is_on_show) = (hall.progress().turn + ahead, choice.turns_ahead == ahead);
        let is_fatal = forecast.journeys_of(Side::Heroes).any(|hero| hero.death() == Some(turn));
        let mut row = rows.row(height);
        let response = row.interact(row.max_rect(), row.next_auto_id(), Sense::CLICK);
        let edge = match (is_on_show, response.hovered()) {
            (true, _) => Ink::GOLD,
            _ if is_fatal => Ink::RED,
            (_, true) => Ink::STEEL,
            _ => Ink::MORTAR,
        };
        row.plate(row.max_rect(), if is_fatal { Ink::BLOOD } else { Ink::PANEL }, edge);
        draw_turn(&mut row, ahead, &teller.on_a_turn(&forecast, turn), &teller.in_brief(&forecast, turn));
        if response.clicked() {
            row.trigger(HallAction::LookAhead(if is_on_show { 0 } else { ahead }));
        }
    }
}

fn draw_turn(row: &mut Ui, ahead: u32, in_full: &[(String, Ink)], in_brief: &[(String, Ink)]) {
    let label = format!("In {}", in_turns(ahead));
    let mut row = row.padded(Margin { left: 4, right: 2, top: 1, bottom: 1 }).rightward();
    row.column(LABEL_WIDTH).rightward().add(text(label, Ink::BRASS));
    let room: egui::Vec2 = row.available_rect_before_wrap().size();
    let words = |sentences: &[(String, Ink)], separator| {
        as_many_as_fit(&row, room, separator, sentences.iter().map(|(words, ink)| prose(words, *ink)))
    };
    // Each sentence has a line of its own if it can, and a wound's causes are the first words to go.
    let (apart, together) = (words(in_full, "\n"), words(in_full, " "));
    let mut harms = in_full.iter().filter(|sentence| !in_brief.contains(sentence));
    let fitting = if apart.words().lines().count() == in_full.len() {
        apart
    } else if harms.all(|(sentence, _)| together.words().contains(sentence)) {
        together
    } else {
        words(in_brief, " ")
    };
    row.add_wrapped(fitting);
}

/// A board that is yet to come must not be taken for the present one.
fn frame_the_future(mut canvas: Canvas, stage: Res<Stage>, choice: Single<&CardChoice>) {
    if choice.turns_ahead > 0 {
        let ui = canvas.region("future", stage.rect);
        ui.fill(stage.rect, egui::Color32::from(Ink::NAVY).gamma_multiply(0.2));
        ui.outline(stage.rect, 2.0, Ink::GOLD);
        let words = text(format!("After {}", in_turns(choice.turns_ahead)), Ink::BARK);
        let tab = egui::Rect::from_min_size(stage.rect.min, words.size(&ui) + egui::vec2(12.0, 4.0));
        ui.fill(tab, Ink::GOLD);
        words.paint(&ui, tab.center(), egui::Align2::CENTER_CENTER);
    }
}
