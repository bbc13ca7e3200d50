//! A caller states its terms, and the host admits it or says why not.

use std::time::Duration;

use bevy::prelude::*;
use bevy_replicon::prelude::*;
use bevy_replicon_renet::{
    RenetClient,
    netcode::{NetcodeClientTransport, NetcodeDisconnectReason},
};
use serde::{Deserialize, Serialize};

use super::{HostAddress, Link, hang_up, socket::TIMEOUT};
use crate::level::printable;

/// Raise this with any change to what a message means, or to a rule that a guest predicts with.
///
/// Renaming or moving a message's type also keeps older builds out, since replicon hashes its full name.
const VERSION: u32 = 2;

pub(super) fn plugin(app: &mut App) {
    // These two messages stay first and unchanged in every version, so that any version can tell another why
    // it is refused.
    app.add_client_message::<Hello>(Channel::Ordered);
    app.add_server_message::<JoinVerdict>(Channel::Ordered).make_message_independent::<JoinVerdict>();

    app.add_observer(note_caller).add_systems(OnEnter(ClientState::Connected), introduce);
    app.add_systems(
        PreUpdate,
        (answer, turn_away).after(ServerSystems::Receive).run_if(in_state(ServerState::Running)),
    );
    app.add_systems(PreUpdate, hear.after(ClientSystems::Receive).run_if(resource_equals(Link::Calling)));
}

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
    answered: bool,
}

fn note_caller(added: On<Add, ConnectedClient>, time: Res<Time<Real>>, mut commands: Commands) {
    commands.entity(added.entity).insert(PendingClient { since: time.elapsed(), answered: false });
}

fn introduce(terms: Res<Terms>, hash: Res<ProtocolHash>, mut hellos: MessageWriter<Hello>) {
    hellos.write(Hello(terms.clone(), *hash));
}

fn answer(
    mut hellos: MessageReader<FromClient<Hello>>,
    ours: Res<Terms>,
    our_hash: Res<ProtocolHash>,
    occupied: Option<Res<Occupied>>,
    mut link: ResMut<Link>,
    mut callers: Query<(Entity, &mut PendingClient)>,
    mut commands: Commands,
) {
    for FromClient { client_id, message: Hello(theirs, their_hash) } in hellos.read() {
        let caller = client_id.entity().and_then(|entity| callers.get_mut(entity).ok());
        let Some((entity, mut caller)) = caller.filter(|(_, caller)| !caller.answered) else { continue };
        caller.answered = true;
        let verdict = if (theirs.version, *their_hash) != (ours.version, *our_hash) {
            Err(JoinRefusal::OtherVersion)
        } else if theirs.mode != ours.mode {
            Err(JoinRefusal::OtherMode(ours.mode.clone()))
        } else if !ours.password.is_empty() && theirs.password != ours.password {
            Err(JoinRefusal::WrongPassword)
        } else if *link != Link::Listening || occupied.is_some() {
            Err(JoinRefusal::Full)
        } else {
            commands.entity(entity).remove::<PendingClient>().insert(AuthorizedClient);
            *link = Link::Joined;
            Ok(())
        };
        commands.write_message(ToClients {
            targets: SendTargets::Single(*client_id),
            message: JoinVerdict(verdict),
        });
    }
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
