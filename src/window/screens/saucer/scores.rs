//! Keeping each raid's best score, and whether it has been won.

use bevy::prelude::*;

use super::RaidRequest;
use crate::{
    net::saucer::{Mission, Pilot, RaidOutcome, RaidResult},
    window::{
        navigation::{LevelLibrary, Origin},
        platform::{Storage, Stored},
        saves::{Achievements, LevelKey},
        state::FrameSet,
    },
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, record.in_set(FrameSet::Derive).run_if(on_message::<RaidResult>));
}

/// The best score before the game that has just ended. It is on the lobby's entity.
#[derive(Component)]
pub(super) struct BestBefore(pub Option<u32>);

/// A guest flies a level that it has no name for, and a bot's game is no one's.
fn record(
    mut results: MessageReader<RaidResult>,
    mission: If<Res<Mission>>,
    origin: Res<Origin>,
    (library, storage): (Res<LevelLibrary>, Res<Storage>),
    lobby: Single<Entity, With<RaidRequest>>,
    mut achievements: ResMut<Stored<Achievements>>,
    mut commands: Commands,
) {
    let Some(result) = results
        .read()
        .last()
        .filter(|result| matches!(result.outcome, RaidOutcome::Won | RaidOutcome::GameOver))
    else {
        return;
    };
    if mission.crew[0] == Pilot::Player
        && let Origin::Named(name) = &*origin
        && let Ok(source) = library.source(name)
    {
        let name = LevelKey::new(name, &source, &mission.raid.name, &storage);
        commands.entity(*lobby).insert(BestBefore(achievements.best_score(&name)));
        achievements.record_score(&name, result.score);
        if result.outcome == RaidOutcome::Won {
            achievements.record(&name, 0);
        }
    }
}
