//! Who may have the guest's seat, and what a caller is told who may not.

use std::time::Duration;

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_replicon::{prelude::*, shared::backend::connected_client::NetworkId};
use bevy_replicon_renet::RenetClient;
use serde::{Deserialize, Serialize};

use super::{
    Absence, GuestReturned, HostAddress, Link, LogLine, Patience,
    absence::{HostsPatience, give_up},
    hang_up,
    listener::Listener,
    seat_keys::SeatKey,
    socket::TIMEOUT,
};
use crate::level::printable;

/// Raise this with any change to what a message means, or to a rule that a guest predicts with.
///
/// Renaming or moving a message's type also keeps older builds out, since replicon hashes its full name.
const VERSION: u32 = 5;

pub(super) fn plugin(app: &mut App) {
    app.add_server_message::<JoinVerdict>(Channel::Ordered).make_message_independent::<JoinVerdict>();
    app.add_client_message::<Hello>(Channel::Ordered).add_observer(note_a_caller);
    app.add_systems(OnEnter(ClientState::Connected), |mut hellos: MessageWriter<Hello>| {
        hellos.write(Hello);
    });
    app.add_systems(
        PreUpdate,
        (hear_hellos, seat_a_candidate.run_if(resource_exists::<Listener>), turn_away)
            .chain()
            .in_set(Admitting)
            .after(ServerSystems::Receive)
            .run_if(in_state(ServerState::Running)),
    );
    let is_calling = resource_exists::<RenetClient>
        .and_then(|link: Res<Link>| matches!(*link, Link::Calling | Link::Dropped));
    app.add_systems(PreUpdate, hear.after(ClientSystems::Receive).run_if(is_calling));
}

/// This set, in `PreUpdate`, seats a guest. A mode that tells the guest things in that schedule runs after it.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Admitting;

/// What the two ends must agree on.
#[derive(Resource, Clone)]
pub struct Terms {
    pub(super) version: u32,
    pub(super) mode: String,
    pub(super) password: String,
}

impl Terms {
    pub fn new(mode: &str, password: &str) -> Self {
        // A Mac and a PC may spell the same accented letter in different ways.
        let password = unicode_normalization::UnicodeNormalization::nfc(password).collect();
        Self { version: VERSION, mode: mode.into(), password }
    }
}

/// The guest's seat has gone to someone who came another way.
#[derive(Resource)]
pub struct Occupied;

/// On a host, this is the key of the guest who was last seated.
#[derive(Resource)]
pub(super) struct SeatHolder(SeatKey);

/// A guest that was calling again has been refused, for this reason.
#[derive(Event)]
pub struct SeatLost(pub String);

/// A guest's first message, which says that it is ready to be sent the game.
#[derive(Message, Serialize, Deserialize)]
struct Hello;

/// The host's word to a client that has connected.
#[derive(Message, Serialize, Deserialize)]
struct JoinVerdict(Result<(), JoinRefusal>);

#[derive(Clone, Debug, thiserror::Error, Serialize, Deserialize)]
pub(super) enum JoinRefusal {
    #[error("the host runs another version of the game: you both need the same")]
    OtherVersion,
    #[error("the host is playing another mode: {}", printable(&.0.chars().take(40).collect::<String>()))]
    OtherMode(String),
    #[error("wrong password")]
    WrongPassword,
    #[error("that game has no password: join it without one")]
    NeedsNoPassword,
    #[error("the host has had too many wrong passwords: try again in a few seconds")]
    TooManyGuesses,
    #[error("the game is full: it has two players already")]
    Full,
    #[error("the seat is being kept for the player who dropped out, unless the host opens it")]
    SeatKept,
    #[error("nobody is listening there: check the address and the port, and start the host first")]
    NobodyThere,
    #[error("the host answered, but then fell silent or hung up")]
    FellSilent,
}

/// How the guest's seat stands, on a host.
#[derive(SystemParam)]
pub(super) struct GuestSeat<'w> {
    link: Res<'w, Link>,
    patience: Res<'w, Patience>,
    occupied: Option<Res<'w, Occupied>>,
    absence: Option<Res<'w, Absence>>,
    holder: Option<Res<'w, SeatHolder>>,
}

impl GuestSeat<'_> {
    /// Says why the caller with this key cannot have it. Its own player need not wait to be missed.
    pub fn refusal(&self, key: SeatKey) -> Option<JoinRefusal> {
        let is_free = *self.link == Link::Listening && self.occupied.is_none();
        let is_kept = self.link.has_a_peer() && self.patience.limit() > Duration::ZERO;
        let is_theirs = is_kept && self.holder.as_ref().is_some_and(|holder| holder.0 == key);
        match &self.absence {
            _ if is_free || is_theirs => None,
            Some(absence) => (!absence.is_seat_open).then_some(JoinRefusal::SeatKept),
            None => Some(JoinRefusal::Full),
        }
    }
}

/// Marks a client that has no seat. It is disconnected at this time, when it will have heard why.
#[derive(Component)]
struct Unseated(Duration);

/// Marks a client that has said [`Hello`], and has still to be told whether the seat is its own.
#[derive(Component)]
struct Candidate;

fn note_a_caller(added: On<Add, ConnectedClient>, time: Res<Time<Real>>, mut commands: Commands) {
    commands.entity(added.entity).insert(Unseated(time.elapsed() + TIMEOUT));
}

fn hear_hellos(
    mut hellos: MessageReader<FromClient<Hello>>,
    unseated: Query<(), With<Unseated>>,
    mut commands: Commands,
) {
    for client in
        hellos.read().filter_map(|hello| hello.client_id.entity()).filter(|&client| unseated.contains(client))
    {
        commands.entity(client).insert(Candidate);
    }
}

fn tell(commands: &mut Commands, client: Entity, message: impl Message) {
    commands.write_message(ToClients { targets: SendTargets::Single(client.into()), message });
}

/// Answers one candidate in each frame, so that the next finds the seat as this one left it.
fn seat_a_candidate(
    seat: GuestSeat,
    listener: Res<Listener>,
    candidates: Query<(Entity, &NetworkId), With<Candidate>>,
    seated: Query<Entity, With<AuthorizedClient>>,
    mut commands: Commands,
) {
    let with_its_key = |(entity, id): (Entity, &NetworkId)| Some((entity, listener.seat_key_of(id.get())?));
    let Some((entity, key)) = candidates.iter().find_map(with_its_key) else { return };
    commands.entity(entity).remove::<Candidate>();
    if let Some(refusal) = seat.refusal(key) {
        return tell(&mut commands, entity, JoinVerdict(Err(refusal)));
    }
    for client in &seated {
        commands.entity(client).remove::<AuthorizedClient>();
        commands.write_message(DisconnectRequest { client });
    }
    if seat.link.has_a_peer() {
        commands.write_message(GuestReturned);
    }
    commands.insert_resource(Link::Joined);
    commands.insert_resource(SeatHolder(key));
    commands.remove_resource::<Absence>();
    commands.entity(entity).remove::<Unseated>().insert(AuthorizedClient);
    tell(&mut commands, entity, JoinVerdict(Ok(())));
    tell(&mut commands, entity, HostsPatience(seat.patience.limit()));
}

fn turn_away(
    time: Res<Time<Real>>,
    callers: Query<(Entity, &Unseated)>,
    mut requests: MessageWriter<DisconnectRequest>,
) {
    let overdue = callers.iter().filter(|&(_, &Unseated(due))| time.elapsed() > due);
    requests.write_batch(overdue.map(|(client, _)| DisconnectRequest { client }));
}

fn hear(
    mut answers: MessageReader<JoinVerdict>,
    client: Res<RenetClient>,
    mut link: ResMut<Link>,
    mut commands: Commands,
) {
    let refusal = match answers.read().next() {
        Some(JoinVerdict(Ok(()))) => return *link = Link::Joined,
        Some(JoinVerdict(Err(refusal))) => refusal.clone(),
        None if client.is_disconnected() && *link == Link::Calling => JoinRefusal::FellSilent,
        None => return,
    };
    commands.queue(|world: &mut World| be_refused(world, refusal));
}

/// A guest that is calling again goes on until its patience runs out, unless the host itself says no.
pub(super) fn be_refused(world: &mut World, refusal: JoinRefusal) {
    let &HostAddress(address) = world.resource();
    if *world.resource::<Link>() != Link::Dropped {
        hang_up(world);
        return world.insert_resource(Link::Failed(format!("cannot join {address}: {refusal}")));
    }
    let why = match refusal {
        JoinRefusal::NobodyThere | JoinRefusal::FellSilent | JoinRefusal::TooManyGuesses => return,
        JoinRefusal::Full | JoinRefusal::SeatKept => "the host has given your seat to someone else".into(),
        refusal => format!("cannot join again: {refusal}"),
    };
    world.write_message(LogLine(why.clone()));
    world.trigger(SeatLost(why));
    give_up(world);
}
