//! The sound that each piece of news makes.

use std::collections::BTreeSet;

use bevy::prelude::*;

use crate::{
    board::{Cause, Fate, Hit, News, Outcome},
    pieces::{Effect, Hazard, Tile},
    window::{
        sound::Cue,
        state::FrameSet,
        ui::{Stage, StageUse},
    },
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, sound_the_news.in_set(FrameSet::Animate));
}

fn sound_the_news(mut news: MessageReader<News>, stage: Res<Stage>, mut commands: Commands) {
    let cues: BTreeSet<_> = news.read().filter_map(cue_for).collect();
    // What plays behind a menu is not heard.
    if stage.used_for == StageUse::Play {
        for cue in cues {
            commands.trigger(cue);
        }
    }
}

fn cue_for(news: &News) -> Option<Cue> {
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
