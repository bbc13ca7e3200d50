//! The sound that each piece of news makes.

use std::collections::BTreeSet;

use bevy::prelude::*;

use crate::{
    board::{Cause, CurrentLevel, Fate, Hit, News, Outcome},
    pieces::{Catalogue, Effect, Placement, Tile, Tone},
    window::{
        session::Happening,
        sound::{Cue, PieceSound},
        state::FrameSet,
        ui::{Stage, StageUse},
    },
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, sound_the_news.in_set(FrameSet::Animate));
}

fn sound_the_news(
    mut happenings: MessageReader<Happening>,
    level: Res<CurrentLevel>,
    stage: Res<Stage>,
    mut commands: Commands,
) {
    let news: Vec<_> = happenings.read().map(|Happening(news)| news).collect();
    // What plays behind a menu is not heard.
    if stage.used_for != StageUse::Play {
        return;
    }
    for cue in BTreeSet::from_iter(news.iter().filter_map(|news| cue_for(news))) {
        commands.trigger(cue);
    }
    let pieces = &level.pieces;
    let relics =
        news.iter().flat_map(|news| news.relics_at_work(pieces)).map(|relic| &pieces[relic].appearance.sound);
    let heard = news.iter().filter_map(|news| piece_heard_in(news, pieces)).chain(relics);
    for tones in BTreeSet::from_iter(heard.filter(|tones| !tones.is_empty())) {
        commands.trigger(PieceSound(tones.clone()));
    }
}

/// A piece is heard when it strikes, and a hazard also when it is placed.
fn piece_heard_in<'a>(news: &News, pieces: &'a Catalogue) -> Option<&'a Vec<Tone>> {
    match *news {
        News::Hit(Hit { by: Cause::Blow(attacker) | Cause::Reaction(attacker), .. }) => {
            Some(&pieces[attacker.kind].appearance.sound)
        }
        News::Hit(Hit { by: Cause::Hazard(hazard), .. }) | News::Placed(Placement { hazard, .. }) => {
            Some(&pieces[hazard].appearance.sound)
        }
        _ => None,
    }
}

fn cue_for(news: &News) -> Option<Cue> {
    Some(match *news {
        News::Placed(_) => Cue::Place,
        News::Acted { effect: Effect::Stepped(Tile::Item(_)), .. } | News::Found { .. } => Cue::Pickup,
        News::Acted { effect: Effect::Cleared(_), .. } => Cue::Chop,
        News::Acted { effect: Effect::Blasted(_), .. } => Cue::Explosion,
        News::Gone { who, fate: Fate::Killed(_), .. } if who.is_quarry => Cue::Nuke,
        News::Gone { fate: Fate::Killed(_) | Fate::Perished(_), .. } => Cue::Death,
        News::TurnEnded { outcome: Some(Outcome::Won), .. } => Cue::Victory,
        News::TurnEnded { outcome: Some(_), .. } => Cue::Defeat,
        _ => return None,
    })
}
