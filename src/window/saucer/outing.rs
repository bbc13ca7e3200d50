//! Saucer Shoot's side of the lobby.

use bevy::prelude::*;

use super::Showing;
use crate::{
    level::{LevelError, Source},
    net::{
        link::{Link, LinkEnd, LogLine},
        saucer::{MODE, Mission, MissionStage, Pilot, TextPort, abandon},
    },
    window::{
        lobby::{Dispersed, Forgotten, Gathered, Lobby},
        screen::Screen,
    },
};

const COMPANIES: &[&str] = &["With a bot", "Alone", "Two here"];
const WINGMEN: [Pilot; 3] = [Pilot::Bot, Pilot::Absent, Pilot::Player];

pub(super) fn plugin(app: &mut App) {
    app.add_observer(muster.run_if(resource_exists::<Outing>));
    app.add_observer(
        (|_: On<Dispersed>, mut commands: Commands| commands.queue(abandon))
            .run_if(resource_exists::<Outing>),
    );
    let has_begun =
        |mission: Option<Res<Mission>>| mission.is_some_and(|mission| mission.stage != MissionStage::Waiting);
    let show = |mut commands: Commands| commands.set_state(Screen::Saucer);
    app.add_systems(PostUpdate, show.run_if(in_state(Screen::Lobby).and_then(has_begun)));
    app.add_observer(|_: On<Forgotten>, mut commands: Commands| commands.remove_resource::<Outing>());
}

/// What is to be flown, once the lobby has settled who flies it.
#[derive(Resource)]
pub struct Outing {
    pub mission: Mission,
    pub pilot: Pilot,
    pub text_port: Option<u16>,
}

impl Outing {
    pub fn new(source: &Source, seed: Option<u64>) -> Result<Self, LevelError> {
        let mut mission = Mission::new(source)?;
        mission.seed = seed;
        Ok(Self { mission, pilot: Pilot::Player, text_port: None })
    }

    /// Takes up an edit of the level: at once and on the same dice, unless someone else is flying.
    pub fn reload(world: &mut World, source: &Source) {
        world.resource_mut::<Self>().mission.change_level(source);
        let raid = world.resource::<Self>().mission.raid.clone();
        match world.get_resource_mut::<Mission>() {
            Some(mut mission) if !mission.has_peer() || mission.stage == MissionStage::Waiting => {
                mission.change_level(source)
            }
            Some(_) => {}
            None => world.insert_resource(Showing::preview(raid)),
        }
    }

    pub fn lobby(&self) -> Lobby {
        Lobby::new(MODE, &self.mission.raid.name, COMPANIES)
    }

    pub fn begin(self, world: &mut World) {
        world.insert_resource(Showing::preview(self.mission.raid.clone()));

        world.insert_resource(self);
        world.resource_mut::<NextState<Screen>>().set(Screen::Lobby);
    }
}

fn muster(_: On<Gathered>, outing: Res<Outing>, lobby: Res<Lobby>, mut commands: Commands) {
    let mut mission = outing.mission.clone();
    match lobby.end() {
        Some(end) => mission = mission.over_the_link(end, outing.pilot),
        None => mission.crew = [outing.pilot, WINGMEN[lobby.company]],
    }
    commands.insert_resource(mission);
    match outing
        .text_port
        .filter(|_| lobby.end() == Some(LinkEnd::Host))
        .map(|port| TextPort::open(&lobby.bind, port))
    {
        Some(Ok(port)) => {
            commands.write_message(LogLine(format!("taking a text bot on port {}", port.port())));
            commands.insert_resource(port);
        }
        Some(Err(error)) => {
            commands.queue(abandon);
            commands.insert_resource(Link::Failed(format!("{error:#}")));
        }
        None => {}
    }
}
