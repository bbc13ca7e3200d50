//! A turn's greatest feat is cheered, in large words over the board and with a sound.

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, Align2},
};

use super::{DescentMode, playing::Playing, triumph::slain_boss};
use crate::{
    descent::Feat,
    window::{
        art::Ink,
        session::{Aim, Staging},
        sound::Cue,
        state::FrameSet,
        ui::{Canvas, Painting, Stage, UiLayer, text},
    },
};

const SECONDS_ON_SHOW: f32 = 1.6;

pub(super) fn plugin(app: &mut App) {
    let has_played_out = |staging: Res<Staging>| !staging.is_under_way();
    app.add_observer(cheer).add_systems(Update, age_cheers.in_set(FrameSet::Animate).run_if(has_played_out));
    app.add_systems(EguiPrimaryContextPass, draw_cheer.in_set(UiLayer::Tip));
}

/// A turn has been played, and has brought these feats.
#[derive(Event)]
pub(super) struct TurnPlayed(pub Vec<Feat>);

#[derive(Component)]
struct Cheer {
    words: String,
    ink: Ink,
    /// It is heard when the words appear.
    cue: Option<Cue>,
    /// This stays 0 until the turn has played out.
    seconds_shown: f32,
}

fn cheer(
    turn: On<TurnPlayed>,
    playing: Single<&Playing>,
    earlier: Query<Entity, With<Cheer>>,
    mut commands: Commands,
) {
    for entity in &earlier {
        commands.entity(entity).despawn();
    }
    // A single kill comes on most turns, and has its skull.
    let greatest = turn.0.iter().filter(|&feat| *feat != Feat::Kills(1)).max();
    let Some(feat) = greatest.filter(|_| slain_boss(playing.hall()).is_none()) else { return };
    let (ink, cue) = match feat {
        Feat::Kills(_) | Feat::Treasure => (Ink::GOLD, Some(Cue::Cheer)),
        Feat::Fall(_) => (Ink::RED, None),
        Feat::Combination => (Ink::FLAME, Some(Cue::Cheer)),
        Feat::Rescue(_) | Feat::NarrowEscape(_) => (Ink::GLINT, Some(Cue::Relief)),
    };
    let cheer = Cheer { words: feat.words(), ink, cue, seconds_shown: 0.0 };
    commands.spawn((Name::new("Cheer"), cheer, DespawnOnExit(DescentMode::Hall)));
}

fn age_cheers(time: Res<Time>, mut cheers: Query<(Entity, &mut Cheer)>, mut commands: Commands) {
    for (entity, mut cheer) in &mut cheers {
        cheer.seconds_shown += time.delta_secs();
        if cheer.seconds_shown > SECONDS_ON_SHOW {
            commands.entity(entity).despawn();
        } else if let Some(cue) = cheer.cue.take() {
            commands.trigger(cue);
        }
    }
}

/// The words hang on the north wall, where they hide nothing of the floor. They make way for a card's tip.
fn draw_cheer(mut canvas: Canvas, stage: Res<Stage>, cheer: Single<&Cheer>, aim: Single<&Aim>) {
    if cheer.seconds_shown > 0.0 && aim.hazard.is_none() {
        let ui = canvas.region("cheer", stage.rect);
        let words = text(&cheer.words, cheer.ink).large();
        let top = stage.rect.center_top() + egui::vec2(0.0, 1.0);
        let plate = Align2::CENTER_TOP.anchor_size(top.round(), words.size(&ui) + egui::vec2(20.0, 2.0));
        ui.plate(plate, Ink::NIGHT, cheer.ink);
        words.paint(&ui, plate.center(), Align2::CENTER_CENTER);
    }
}
