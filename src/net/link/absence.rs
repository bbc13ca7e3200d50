//! Noticing that the peer has fallen silent or gone, and keeping its seat for as long as this end is willing to.

use std::time::Duration;

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_replicon::{prelude::*, shared::backend::connected_client::NetworkId};
use bevy_replicon_renet::{
    RenetClient,
    netcode::{NetcodeClientTransport, NetcodeDisconnectReason},
};
use serde::{Deserialize, Serialize};

use super::{
    FromGuest, Link, LogLine, Sending, exchange::guest::OutgoingCall, hang_up, listener::Listener,
    socket::call_again,
};

/// A game is paused after this much silence, so that no one loses it while they cannot play.
const HICCUP: Duration = Duration::from_secs(1);
/// A guest with no patience of its own takes the host's, up to this much.
const MOST_BORROWED: Duration = Duration::from_secs(120);

pub(super) fn plugin(app: &mut App) {
    app.add_server_message::<HostsPatience>(Channel::Ordered).make_message_independent::<HostsPatience>();
    app.add_server_message::<HostHearsNothing>(Channel::Unreliable)
        .make_message_independent::<HostHearsNothing>();
    app.add_client_message::<GuestHearsNothing>(Channel::Unreliable);
    app.add_systems(
        PostUpdate,
        complain.in_set(Sending).before(ServerSystems::Send).run_if(resource_equals(Link::Joined)),
    );
    app.init_resource::<Patience>().add_message::<GuestReturned>();
    app.add_systems(PreUpdate, hear_the_hosts_patience.after(ClientSystems::Receive));
    // These run after `Update`, so that a mode first hears whatever was said on the way out.
    let systems = (watch.run_if(resource_equals(Link::Joined)), wait.run_if(resource_equals(Link::Dropped)));
    app.add_systems(Last, systems.chain());
}

/// How long this end waits for a peer that has dropped out.
#[derive(Resource, Default)]
pub struct Patience {
    pub own: Option<Duration>,
    /// Whether a host lets any caller have a seat that it is keeping, without being asked.
    pub opens_the_seat: bool,
    /// Only a guest has this. It does not wait for a host that would not wait for it.
    pub(super) hosts: Option<Duration>,
}

impl Patience {
    pub(super) fn limit(&self) -> Duration {
        match self.hosts {
            Some(Duration::ZERO) => Duration::ZERO,
            hosts => self.own.or(hosts.map(|hosts| hosts.min(MOST_BORROWED))).unwrap_or_default(),
        }
    }
}

/// Tells a guest that has just been admitted how long its seat would be kept.
#[derive(Message, Serialize, Deserialize)]
pub(super) struct HostsPatience(pub Duration);

/// These say that the sender has paused for want of packets. Its own may still arrive, and the peer must pause too.
#[derive(Message, Serialize, Deserialize)]
struct HostHearsNothing;

#[derive(Message, Serialize, Deserialize)]
struct GuestHearsNothing;

/// This exists while the peer is missing and its seat is kept. A mode plays no turn or tick meanwhile.
#[derive(Resource)]
pub struct Absence {
    pub since: Duration,
    /// Whether the host has agreed that someone else may take the seat.
    pub is_seat_open: bool,
}

/// On a host, a guest has taken the seat that was kept. It may be a new program, which knows nothing of the game.
#[derive(Message)]
pub struct GuestReturned;

/// The connection to the peer, at whichever end this is.
#[derive(SystemParam)]
struct PeerConnection<'w, 's> {
    to_host: Option<Res<'w, NetcodeClientTransport>>,
    client: Option<Res<'w, RenetClient>>,
    listener: Option<Res<'w, Listener>>,
    guest: Query<'w, 's, &'static NetworkId, With<AuthorizedClient>>,
}

impl PeerConnection<'_, '_> {
    /// Returns how long ago the peer was last heard, or `None` if the connection has ended.
    fn silence(&self) -> Option<Duration> {
        match (&self.to_host, &self.client) {
            (Some(transport), Some(client)) => {
                (!client.is_disconnected()).then(|| transport.time_since_last_received_packet())
            }
            _ => self.listener.as_ref()?.silence(self.guest.iter().next()?.get()),
        }
    }

    fn has_hung_up(&self) -> bool {
        let reason = self.to_host.as_ref().and_then(|transport| transport.disconnect_reason());
        reason == Some(NetcodeDisconnectReason::DisconnectedByServer)
            || self.listener.as_deref().is_some_and(Listener::has_the_guest_hung_up)
    }
}

fn hear_the_hosts_patience(
    mut told: MessageReader<HostsPatience>,
    client: Option<Res<RenetClient>>,
    mut patience: ResMut<Patience>,
) {
    if let Some(&HostsPatience(limit)) = told.read().last().filter(|_| client.is_some()) {
        patience.hosts = Some(limit);
    }
}

fn complain(peer: PeerConnection, mut commands: Commands) {
    if peer.silence().is_none_or(|silence| silence < HICCUP) {
        return;
    }
    if peer.listener.is_some() {
        commands.write_message(ToClients { targets: SendTargets::CLIENTS_ONLY, message: HostHearsNothing });
    } else {
        commands.write_message(GuestHearsNothing);
    }
}

#[derive(SystemParam)]
struct Complaints<'w, 's> {
    hosts: MessageReader<'w, 's, HostHearsNothing>,
    guests: FromGuest<'w, 's, GuestHearsNothing>,
    last_heard: Local<'s, Option<Duration>>,
}

impl Complaints<'_, '_> {
    /// A complaint holds for as long as silence takes to be noticed, so there is no gap if the peer then stops sending.
    fn is_the_peer_deaf(&mut self, now: Duration) -> bool {
        if self.hosts.read().count() + self.guests.read().count() > 0 {
            *self.last_heard = Some(now);
        }
        self.last_heard.is_some_and(|heard| now < heard + HICCUP * 6 / 5)
    }
}

fn watch(
    time: Res<Time<Real>>,
    patience: Res<Patience>,
    peer: PeerConnection,
    mut complaints: Complaints,
    absence: Option<Res<Absence>>,
    mut commands: Commands,
) {
    let is_patient = patience.limit() > Duration::ZERO && !peer.has_hung_up();
    let silence = peer.silence();
    match silence {
        None if !is_patient => return commands.queue(give_up),
        None => commands.insert_resource(Link::Dropped),
        Some(_) => {}
    }
    let is_deaf = complaints.is_the_peer_deaf(time.elapsed());
    if !is_patient || (silence.is_some_and(|silence| silence < HICCUP) && !is_deaf) {
        commands.remove_resource::<Absence>();
    } else if absence.is_none() {
        commands.insert_resource(Absence { since: time.elapsed(), is_seat_open: patience.opens_the_seat });
        commands.write_message(LogLine("paused: the other player is missing".into()));
    }
}

/// A guest calls again each time that its last call has come to nothing.
fn wait(
    time: Res<Time<Real>>,
    patience: Res<Patience>,
    absence: Res<Absence>,
    (client, call): (Option<Res<RenetClient>>, Option<Res<OutgoingCall>>),
    mut commands: Commands,
) {
    if time.elapsed() - absence.since > patience.limit() {
        commands.queue(give_up);
    } else if call.is_none() && client.is_some_and(|client| client.is_disconnected()) {
        commands.queue(call_again);
    }
}

/// Stops waiting for the peer, who is then taken to have left.
pub(super) fn give_up(world: &mut World) {
    hang_up(world);
    world.insert_resource(Link::PeerLeft);
}
