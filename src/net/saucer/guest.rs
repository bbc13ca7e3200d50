//! The side that joins, and the prediction that lets any ship answer its pilot at once.

use bevy::prelude::*;
use bevy_replicon::prelude::*;

use super::{
    Mission, Sticks,
    mission::{Briefing, visiting},
    stream::Unconfirmed,
};
use crate::{
    level_file::Source,
    net::{
        link::{Link, hang_up},
        matches::{Match, is_moving},
    },
    saucer::{Controls, Flight, Seat, Sky},
};

pub(super) fn plugin(app: &mut App) {
    app.add_server_message::<Briefing>(Channel::Ordered).init_resource::<PredictionWorld>();
    app.add_systems(Update, hear_briefing.in_set(Briefed).run_if(visiting));
    app.add_systems(FixedUpdate, steer.run_if(visiting.and_then(is_moving)));
}

/// This set hears that a game begins. A game's beginning and its end can arrive together, and must be heard
/// in that order.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Briefed;

/// A second world, in which the rules are run ahead of the host.
#[derive(Resource, Default, Deref, DerefMut)]
struct PredictionWorld(Flight);

/// Returns the sky a tick from now, if the players keep to what they are doing. This is what the window
/// draws.
///
/// A guest's sky is also ahead by the controls still on their way, so it shows the very tick on which the
/// host will obey the next. Only the host decides the score and the end of the game.
pub fn predict_sky(world: &mut World) -> Option<Sky> {
    let &Sticks(sticks) = world.resource();
    look_ahead(world, Some(sticks))
}

fn look_ahead(world: &mut World, last: Option<[Controls; 2]>) -> Option<Sky> {
    let sky = Sky::of(world)?;
    let Mission { raid, .. } = world.get_resource()?;
    if !world.resource::<Match>().is_moving() {
        return Some(sky);
    }
    let unconfirmed = world.resource::<Unconfirmed>().controls.iter().map(|&own| [default(), own]);
    let ticks: Vec<_> = unconfirmed.chain(last).collect();
    let raid = raid.clone();
    let score = sky.tally.score;
    let mut sky = world.resource_mut::<PredictionWorld>().predict(&raid, sky, ticks.into_iter());
    sky.tally.score = score;
    Some(sky)
}

fn steer(world: &mut World) {
    let controls = Mission::take_controls(world, Seat::Second, |world| look_ahead(world, None));
    world.resource_mut::<Unconfirmed>().push(controls);
}

fn hear_briefing(
    mut briefings: MessageReader<Briefing>,
    (mut mission, mut current): (ResMut<Mission>, ResMut<Match>),
    mut unconfirmed: ResMut<Unconfirmed>,
    mut commands: Commands,
) {
    let Some(Briefing { text, is_under_way }) = briefings.read().last() else { return };
    match Source::decode("from-the-host.ron", text.as_bytes()).and_then(|source| source.parse_raid()) {
        Ok(raid) => {
            mission.raid = raid;
            mission.text.clone_from(text);
            mission.outcome = None;
            current.begin(*is_under_way);
            unconfirmed.controls.clear();
        }
        Err(error) => {
            commands.queue(hang_up);
            commands.insert_resource(Link::Failed(format!("the host's level is not valid\n{error}")));
        }
    }
}
