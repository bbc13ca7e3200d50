//! The text port: the second ship flown over TCP, in the original game's framing.

mod client;
mod diff;
mod framing;

use std::net::TcpListener;

use bevy::prelude::*;
use client::TextClient;

use super::{Mission, MissionStage, ending::lose_peer};
use crate::{
    net::{
        link::{Link, LogLine, Occupied},
        listen,
    },
    saucer::{Controls, Seat, Sky},
};

/// Of those who have connected and not joined, the oldest gives way beyond this many.
const MOST_WAITING: usize = 8;

pub(super) fn plugin(app: &mut App) {
    let is_open = resource_exists::<TextPort>.and_then(resource_exists::<Mission>);
    app.add_systems(PreUpdate, admit.run_if(is_open.clone()));
    app.add_systems(PostUpdate, report.run_if(is_open.clone()));
    app.add_systems(FixedPostUpdate, report.run_if(is_open));
}

#[derive(Resource)]
pub struct TextPort {
    listener: TcpListener,
    waiting: Vec<TextClient>,
    pilot: Option<TextClient>,
}

impl TextPort {
    pub fn open(address: &str, port: u16) -> anyhow::Result<Self> {
        let listener = listen(address, port)?;
        listener.set_nonblocking(true)?;
        Ok(Self { listener, waiting: Vec::new(), pilot: None })
    }

    pub fn port(&self) -> u16 {
        self.listener.local_addr().map_or(0, |address| address.port())
    }

    pub(super) fn has_pilot(&self) -> bool {
        self.pilot.is_some()
    }

    pub(super) fn take_controls(world: &mut World) -> Controls {
        let mut controls = || {
            world.get_resource::<Self>()?.pilot.as_ref()?;
            let row = Sky::of(world)?.ship(Seat::Second)?.cell().y;
            Some(world.resource_mut::<Self>().pilot.as_mut()?.take_controls(row))
        };
        controls().unwrap_or_default()
    }
}

fn admit(mut port: ResMut<TextPort>, link: Res<Link>, mission: Res<Mission>, mut commands: Commands) {
    let TextPort { listener, waiting, pilot } = &mut *port;
    waiting.extend(listener.incoming().take(MOST_WAITING).map_while(Result::ok).flat_map(TextClient::new));
    for mut client in std::mem::take(waiting) {
        let is_free = pilot.is_none() && *link == Link::Listening && mission.stage == MissionStage::Waiting;
        let reason = match client.listen() {
            Ok(()) if !client.has_joined() => {
                waiting.push(client);
                continue;
            }
            Err(why) if !client.has_joined() => why,
            _ if !is_free => "the game is full".into(),
            // A client that joined and then erred in the same read is seated, and is found to have left as
            // soon as it is flying.
            _ => {
                commands.insert_resource(Occupied);
                *pilot = Some(client);
                continue;
            }
        };
        commands.write_message(LogLine(format!("closed a text connection: {reason}")));
    }
    waiting.drain(..waiting.len().saturating_sub(MOST_WAITING));
}

fn report(world: &mut World) {
    let stage = world.resource::<Mission>().stage;
    let sky = Sky::of(world).unwrap_or_default();
    let mut port = world.resource_mut::<TextPort>();
    if stage == MissionStage::Waiting {
        return;
    }
    let result = port.pilot.as_mut().map(|pilot| pilot.tell(sky).and(pilot.listen()));
    if stage != MissionStage::Flying {
        world.remove_resource::<TextPort>();
    } else if let Some(Err(why)) = result {
        world.remove_resource::<TextPort>();
        world.write_message(LogLine(format!("closed the text connection: {why}")));
        world.run_system_cached(lose_peer).expect("there is a mission");
    }
}
