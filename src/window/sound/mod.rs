//! Sound listens to the same news as the sprites do. With no audio device, there is silence.

mod cues;
mod speaker;
mod synth;

use std::{
    collections::{BTreeMap, BTreeSet},
    time::Duration,
};

use bevy::prelude::*;
use cues::Cue;
use rodio::buffer::SamplesBuffer;
use speaker::Speaker;

use super::{Frame, errand::Alarm, intent::Intent, saucer::SkyNews, screen::Screen};
use crate::{
    board::{Cause, Fate, Hit, News, Outcome},
    pieces::{Effect, Hazard, Tile},
    store::{Settings, Stored},
};

/// At high speed, one cue would otherwise pile up into a roar.
const GAP: Duration = Duration::from_millis(70);

pub(super) fn plugin(app: &mut App) {
    let sounds = Cue::ALL.map(|cue| speaker::clip(synth::samples(&cue.notes())));
    app.insert_resource(Band { sounds, due: default(), last_played: default() });
    app.add_plugins(speaker::plugin).add_observer(tick);
    app.add_systems(Update, (listen, play).chain().in_set(Frame::Animate));
}

#[derive(Resource)]
struct Band {
    sounds: [SamplesBuffer; Cue::ALL.len()],
    due: BTreeSet<Cue>,
    last_played: BTreeMap<Cue, Duration>,
}

fn tick(intent: On<Intent>, screen: Res<State<Screen>>, mut band: ResMut<Band>) {
    let is_choosing = matches!(screen.get(), Screen::Menu | Screen::Lobby | Screen::Settings);
    if is_choosing && matches!(*intent, Intent::Nudge(_) | Intent::Pick(_) | Intent::Confirm) {
        band.due.insert(Cue::Tick);
    }
}

fn listen(
    mut board: MessageReader<News>,
    mut sky: MessageReader<SkyNews>,
    screen: Res<State<Screen>>,
    mut band: ResMut<Band>,
) {
    let of_the_sky = |news: &SkyNews| match news {
        SkyNews::Fired => Cue::Shot,
        SkyNews::Nuked => Cue::Nuke,
        SkyNews::Killed(_) => Cue::Explosion,
        SkyNews::Lost(_) => Cue::Defeat,
    };
    // What plays behind a menu is not heard.
    let is_playing = matches!(screen.get(), Screen::Play | Screen::Saucer);
    band.due.extend(
        board.read().filter_map(of_the_board).chain(sky.read().map(of_the_sky)).filter(|_| is_playing),
    );
}

fn of_the_board(news: &News) -> Option<Cue> {
    Some(match *news {
        News::Placed(_) => Cue::Place,
        News::Hit(Hit { by: Cause::Blow(_), .. }) => Cue::Blow,
        News::Hit(Hit { by: Cause::Hazard(Hazard::ArrowWall), .. }) => Cue::Arrows,
        News::Hit(_) => Cue::Fire,
        News::Acted { effect: Effect::Stepped(Tile::Item(_)), .. } => Cue::Pickup,
        News::Acted { effect: Effect::Cleared(_), .. } => Cue::Chop,
        News::Acted { effect: Effect::Blasted(_), .. } => Cue::Explosion,
        News::Gone { fate: Fate::Killed(_) | Fate::Perished(_), .. } => Cue::Death,
        News::TurnEnded { outcome: Some(Outcome::Won), .. } => Cue::Victory,
        News::TurnEnded { outcome: Some(_), .. } => Cue::Defeat,
        _ => return None,
    })
}

fn play(
    time: Res<Time<Real>>,
    settings: Res<Stored<Settings>>,
    alarm: Res<Alarm>,
    mut band: ResMut<Band>,
    mut speaker: ResMut<Speaker>,
) {
    let now = time.elapsed();
    let volume = (settings.volume.min(5) as f32 / 5.0).powi(2);
    for cue in std::mem::take(&mut band.due) {
        if volume > 0.0 && band.last_played.get(&cue).is_none_or(|&last| now >= last + GAP) {
            band.last_played.insert(cue, now);
            speaker.play(&band.sounds[cue as usize], volume, &alarm);
        }
    }
}
