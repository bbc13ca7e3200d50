//! The text port: the second ship flown over TCP, in the original game's framing.

mod client;
mod diff;
mod framing;

use std::{
    net::{TcpListener, ToSocketAddrs},
    str::FromStr,
};

use anyhow::ensure;
use bevy::prelude::*;
use client::TextClient;

use super::Mission;
use crate::{
    net::{
        Address,
        link::{Admitting, Link, LogLine, Occupied},
        listen,
        matches::{Match, MatchStage, RivalLeft},
        parse_port,
    },
    saucer::{Controls, Seat, Sky},
};

/// Of those who have connected and not joined, the oldest gives way beyond this many.
const MOST_WAITING: usize = 8;

pub(super) fn plugin(app: &mut App) {
    let is_open = resource_exists::<TextPort>.and_then(resource_exists::<Mission>);
    app.add_systems(PreUpdate, admit.before(Admitting).run_if(is_open.clone()));
    app.add_systems(PostUpdate, report.run_if(is_open.clone()));
    app.add_systems(FixedPostUpdate, report.run_if(is_open));
}

#[derive(Resource)]
pub struct TextPort {
    listener: TcpListener,
    waiting: Vec<TextClient>,
    pilot: Option<TextClient>,
}

/// Where a text port listens. It is typed as a port, or as an address with its port.
#[derive(Clone)]
pub struct TextPortPlace {
    /// Without one, it listens on loopback.
    pub machine: Option<String>,
    port: u16,
}

impl FromStr for TextPortPlace {
    type Err = anyhow::Error;

    fn from_str(typed: &str) -> anyhow::Result<Self> {
        Ok(match Address::parse(typed)? {
            Address { machine, port: Some(port) } => Self { machine: Some(machine), port },
            Address { port: None, .. } => Self { machine: None, port: parse_port(typed)? },
        })
    }
}

impl TextPort {
    /// The text protocol has no password, so in a game that has one the port is opened only to this machine.
    pub fn open(TextPortPlace { machine, port }: &TextPortPlace, password: &str) -> anyhow::Result<Self> {
        let machine = machine.as_deref().unwrap_or("127.0.0.1");
        let mut places = (machine, *port).to_socket_addrs().into_iter().flatten();
        ensure!(
            password.is_empty() || places.all(|place| place.ip().is_loopback()),
            "the text port cannot check a password, so it would let anyone in at {machine}: give --text-port 127.0.0.1:{port}"
        );
        let listener = listen(machine, *port)?;
        listener.set_nonblocking(true)?;
        Ok(Self { listener, waiting: Vec::new(), pilot: None })
    }

    pub fn port(&self) -> u16 {
        self.listener.local_addr().map_or(0, |address| address.port())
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

fn admit(mut port: ResMut<TextPort>, link: Res<Link>, current: Res<Match>, mut commands: Commands) {
    let TextPort { listener, waiting, pilot } = &mut *port;
    waiting.extend(listener.incoming().take(MOST_WAITING).map_while(Result::ok).flat_map(TextClient::new));
    for mut client in std::mem::take(waiting) {
        let is_free = pilot.is_none() && *link == Link::Listening && current.stage == MatchStage::Waiting;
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
    let stage = world.resource::<Match>().stage;
    let sky = Sky::of(world).unwrap_or_default();
    let mut port = world.resource_mut::<TextPort>();
    if stage == MatchStage::Waiting {
        return;
    }
    let result = port.pilot.as_mut().map(|pilot| pilot.tell(sky).and(pilot.listen()));
    if stage != MatchStage::Playing {
        world.remove_resource::<TextPort>();
    } else if let Some(Err(why)) = result {
        world.remove_resource::<TextPort>();
        world.write_message(LogLine(format!("closed the text connection: {why}")));
        world.trigger(RivalLeft);
        world.flush();
    }
}
