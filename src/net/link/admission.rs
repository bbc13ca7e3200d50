//! A caller states its terms, and the host admits it or says why not.

use std::time::Duration;

use bevy::prelude::*;
use bevy_replicon::prelude::*;
use bevy_replicon_renet::{
    RenetClient,
    netcode::{NetcodeClientTransport, NetcodeDisconnectReason},
};
use serde::{Deserialize, Serialize};

use super::{
    Absence, GuestReturned, HostAddress, Link, Patience,
    absence::{HostsPatience, give_up},
    hang_up,
    socket::TIMEOUT,
};
use crate::level::printable;

/// Raise this with any change to what a message means, or to a rule that a guest predicts with.
///
/// Renaming or moving a message's type also keeps older builds out, since replicon hashes its full name.
const VERSION: u32 = 4;
/// A caller for a seat that is taken waits this long, in case it is the same player, whose old program has died.
const TO_SEE_IF_THE_SEAT_IS_DEAD: Duration = Duration::from_secs(2);

pub(super) fn plugin(app: &mut App) {
    // These two messages stay first and unchanged in every version, so that any version can tell another why
    // it is refused.
    app.add_client_message::<Hello>(Channel::Ordered);
    app.add_server_message::<JoinVerdict>(Channel::Ordered).make_message_independent::<JoinVerdict>();

    app.add_observer(note_caller).add_systems(OnEnter(ClientState::Connected), introduce);
    app.add_systems(
        PreUpdate,
        (check_terms, answer, turn_away)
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
#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Terms {
    pub(super) version: u32,
    mode: String,
    pub password: String,
}

impl Terms {
    pub fn new(mode: &str, password: &str) -> Self {
        Self { version: VERSION, mode: mode.into(), password: password.into() }
    }
}

/// The guest's seat has gone to someone who came another way.
#[derive(Resource)]
pub struct Occupied;

/// A guest's first message, which asks to be admitted.
#[derive(Message, Serialize, Deserialize)]
struct Hello(Terms, ProtocolHash);

/// The host's answer to a [`Hello`].
#[derive(Message, Serialize, Deserialize)]
struct JoinVerdict(Result<(), JoinRefusal>);

#[derive(Debug, thiserror::Error, Serialize, Deserialize)]
enum JoinRefusal {
    #[error("the host runs another version of the game: you both need the same")]
    OtherVersion,
    #[error("the host is playing another mode: {}", printable(&.0.chars().take(40).collect::<String>()))]
    OtherMode(String),
    #[error("wrong password")]
    WrongPassword,
    #[error("the game is full: it has two players already")]
    Full,
}

/// Marks a client that is connected but not admitted. It gets one answer, and is disconnected after a
/// timeout.
#[derive(Component)]
struct PendingClient {
    since: Duration,
    has_spoken: bool,
}

/// Marks a caller whose terms are right, and who has still to be told whether the seat is free.
#[derive(Component)]
struct Candidate;

fn note_caller(added: On<Add, ConnectedClient>, time: Res<Time<Real>>, mut commands: Commands) {
    commands.entity(added.entity).insert(PendingClient { since: time.elapsed(), has_spoken: false });
}

fn introduce(terms: Res<Terms>, hash: Res<ProtocolHash>, mut hellos: MessageWriter<Hello>) {
    hellos.write(Hello(terms.clone(), *hash));
}

fn check_terms(
    mut hellos: MessageReader<FromClient<Hello>>,
    ours: Res<Terms>,
    our_hash: Res<ProtocolHash>,
    mut callers: Query<(Entity, &mut PendingClient)>,
    mut commands: Commands,
) {
    for FromClient { client_id, message: Hello(theirs, their_hash) } in hellos.read() {
        let caller = client_id.entity().and_then(|entity| callers.get_mut(entity).ok());
        let Some((entity, mut caller)) = caller.filter(|(_, caller)| !caller.has_spoken) else { continue };
        caller.has_spoken = true;
        if (theirs.version, *their_hash) != (ours.version, *our_hash) {
            tell(&mut commands, entity, JoinVerdict(Err(JoinRefusal::OtherVersion)));
        } else if theirs.mode != ours.mode {
            tell(&mut commands, entity, JoinVerdict(Err(JoinRefusal::OtherMode(ours.mode.clone()))));
        } else if !ours.password.is_empty() && theirs.password != ours.password {
            tell(&mut commands, entity, JoinVerdict(Err(JoinRefusal::WrongPassword)));
        } else {
            commands.entity(entity).insert(Candidate);
        }
    }
}

fn tell(commands: &mut Commands, client: Entity, message: impl Message) {
    commands.write_message(ToClients { targets: SendTargets::Single(client.into()), message });
}

/// Answers one candidate in each frame.
fn answer(
    time: Res<Time<Real>>,
    patience: Res<Patience>,
    (occupied, absence): (Option<Res<Occupied>>, Option<Res<Absence>>),
    mut link: ResMut<Link>,
    candidates: Query<(Entity, &PendingClient), With<Candidate>>,
    seated: Query<Entity, With<AuthorizedClient>>,
    mut commands: Commands,
) {
    let Some((entity, caller)) = candidates.iter().min_by_key(|(_, caller)| caller.since) else { return };
    if absence.is_some() {
        for client in &seated {
            commands.entity(client).remove::<AuthorizedClient>();
            commands.write_message(DisconnectRequest { client });
        }
        commands.write_message(GuestReturned);
    } else if *link != Link::Listening || occupied.is_some() {
        let may_be_dead = !seated.is_empty() && patience.limit() > Duration::ZERO;
        if !may_be_dead || time.elapsed() > caller.since + TO_SEE_IF_THE_SEAT_IS_DEAD {
            commands.entity(entity).remove::<Candidate>();
            tell(&mut commands, entity, JoinVerdict(Err(JoinRefusal::Full)));
        }
        return;
    }
    *link = Link::Joined;
    commands.remove_resource::<Absence>();
    commands.entity(entity).remove::<(Candidate, PendingClient)>().insert(AuthorizedClient);
    tell(&mut commands, entity, JoinVerdict(Ok(())));
    tell(&mut commands, entity, HostsPatience(patience.limit()));
}

fn turn_away(
    time: Res<Time<Real>>,
    callers: Query<(Entity, &PendingClient)>,
    mut requests: MessageWriter<DisconnectRequest>,
) {
    let overdue = callers.iter().filter(|(_, caller)| time.elapsed() > caller.since + TIMEOUT);
    requests.write_batch(overdue.map(|(client, _)| DisconnectRequest { client }));
}

fn hear(
    mut answers: MessageReader<JoinVerdict>,
    client: Res<RenetClient>,
    transport: Res<NetcodeClientTransport>,
    host: Res<HostAddress>,
    mut link: ResMut<Link>,
    mut commands: Commands,
) {
    let why = match answers.read().next() {
        Some(JoinVerdict(Ok(()))) => {
            *link = Link::Joined;
            return;
        }
        // A guest that is calling again goes on until its patience runs out, unless it is refused.
        Some(JoinVerdict(Err(_))) if *link == Link::Dropped => return commands.queue(give_up),
        None if *link == Link::Dropped => return,
        Some(JoinVerdict(Err(refusal))) => refusal.to_string(),
        None if client.is_disconnected() => match transport.disconnect_reason() {
            Some(NetcodeDisconnectReason::ConnectionRequestTimedOut) => {
                "nobody is listening there: check the address and the port, and start the host first"
            }
            Some(NetcodeDisconnectReason::ConnectionDenied) => {
                "the host has too many callers just now: try again in a few seconds"
            }
            _ => "the host answered, but then fell silent or hung up",
        }
        .into(),
        None => return,
    };
    commands.queue(hang_up);
    let HostAddress(address) = *host;
    commands.insert_resource(Link::Failed(format!("cannot join {address}: {why}")));
}
