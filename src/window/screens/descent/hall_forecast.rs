//! The next three turns, for whatever ending this one would play: on the board, and in words.

use bevy::prelude::*;

use super::{DescentMode, hall::CardChoice, hall_panels::HallLayout, playing::Playing};
use crate::{
    analysis::forecast::{Forecast, Journey},
    board::{Chronicle, CurrentLevel, Fate, Outcome, Placer, tale},
    descent::Play,
    level::Level,
    pieces::{Placement, Side},
    window::{
        art::Ink,
        session::{Aim, ShownForecast},
        state::FrameSet,
        ui::{AddPanels, Canvas, Containers, prose},
    },
};

pub(super) fn plugin(app: &mut App) {
    let forecast = forecast.in_set(FrameSet::Derive);
    app.add_systems(Update, forecast.run_if(in_state(DescentMode::Hall)));
    app.add_systems(OnExit(DescentMode::Hall), |mut shown: ResMut<ShownForecast>| *shown = default());
    app.add_panels(DescentMode::Hall, forecast_panel);
}

/// Three turns of one hall take far less than a frame, so this needs no background task.
fn forecast(
    screen: Single<(&Playing, &CardChoice)>,
    aim: Single<&Aim>,
    chronicle: Res<Chronicle>,
    placer: Placer,
    mut shown: ResMut<ShownForecast>,
    mut last_play: Local<Play>,
) {
    let (playing, choice) = *screen;
    let play = choice.play(**aim, &placer);
    if std::mem::replace(&mut *last_play, play) != play || chronicle.is_changed() {
        *shown = ShownForecast(playing.hall().forecast(play).unwrap_or_default());
    }
}

fn forecast_panel(mut canvas: Canvas, level: Res<CurrentLevel>, forecast: Res<ShownForecast>) {
    let room = HallLayout::new(&canvas.layout).forecast;
    let mut panel = canvas.region("forecast", room).panel("The next three turns");
    for (sentence, ink) in in_words(&forecast, &level) {
        if panel.available_height() > 0.0 {
            panel.add(prose(&sentence, ink).rows(1));
        }
    }
}

fn in_words(forecast: &Forecast, level: &Level) -> Vec<(String, Ink)> {
    let on_side = |side| forecast.journeys.values().filter(move |journey| journey.who.side == side);
    let mut lines: Vec<_> = on_side(Side::Heroes).flat_map(|hero| on_a_hero(hero, level)).collect();
    if let Some(boss) = on_side(Side::Monsters).find(|monster| monster.who.is_quarry) {
        let name = &level.pieces[boss.who.kind].name;
        lines.extend((damage(boss) > 0).then(|| (format!("The {name} loses {}.", damage(boss)), Ink::GOLD)));
    }
    match on_side(Side::Monsters).filter(|monster| matches!(monster.fate, Some(Fate::Killed(_)))).count() {
        0 => {}
        1 => lines.push(("One monster dies.".into(), Ink::GOLD)),
        count => lines.push((format!("{count} monsters die."), Ink::GOLD)),
    }
    match forecast.outcome {
        Some(Outcome::Won) => lines.push(("The hall is cleared.".into(), Ink::GLINT)),
        Some(Outcome::OutOfTurns) => lines.push(("The torches go out!".into(), Ink::RED)),
        Some(Outcome::TooFewHeroes) | None => {}
    }
    lines
}

/// Tells what the hero finds, and what harm it comes to and when.
fn on_a_hero(hero: &Journey, level: &Level) -> Vec<(String, Ink)> {
    let pieces = &level.pieces;
    let name = &pieces[hero.who.kind].name;
    let now = hero.stops.first().map_or(0, |&(turn, _)| turn);
    let when = |turn: u32| match turn - now {
        1 => "on this turn".into(),
        turns => format!("in {turns} turns"),
    };
    let find =
        |&(_, find): &(_, Placement)| (format!("{name} takes the {}.", pieces[find.hazard].name), Ink::GLINT);
    let mut lines: Vec<_> = hero.finds.iter().map(find).collect();
    let mut wounds = hero.wounds.iter().filter(|&&(.., damage)| damage > 0).map(|&(turn, ..)| turn);
    match (hero.fate, wounds.next(), wounds.next_back()) {
        (Some(Fate::Killed(cause)), Some(first), last) => {
            let killer = tale::culprit(cause, pieces);
            lines.push((format!("{name} DIES {},", when(last.unwrap_or(first))), Ink::RED));
            lines.push((format!("killed by {killer}."), Ink::RED));
        }
        (_, Some(first), Some(last)) if first != last => {
            let span = if first == now + 1 { "from now on".into() } else { format!("from turn {first}") };
            lines.push((format!("{name} loses {}, {span}.", damage(hero)), Ink::PINK));
        }
        (_, Some(first), _) => {
            lines.push((format!("{name} loses {} {}.", damage(hero), when(first)), Ink::PINK))
        }
        (_, None, _) => lines.push((format!("{name} is not hurt."), Ink::SILVER)),
    }
    lines
}

fn damage(journey: &Journey) -> i32 {
    journey.wounds.iter().map(|&(.., damage)| damage).sum()
}
