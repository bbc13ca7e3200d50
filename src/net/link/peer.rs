//! The one who was admitted: talking to them, and taking leave of them.

use std::time::Duration;

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_replicon::prelude::*;

use super::{Link, hang_up};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Last, hang_up.run_if(is_time_to_hang_up));
}

#[derive(Resource)]
pub(super) struct HangUpAt(Duration);

fn is_time_to_hang_up(time: Res<Time<Real>>, due: Option<Res<HangUpAt>>) -> bool {
    due.as_deref().is_some_and(|&HangUpAt(moment)| time.elapsed() > moment)
}

/// Hangs up after a moment, which leaves time for the last messages to be sent, and sent again if they are
/// lost.
pub fn hang_up_soon(world: &mut World) {
    let now = world.resource::<Time<Real>>().elapsed();
    match world.resource() {
        Link::Joined => world.insert_resource(HangUpAt(now + Duration::from_millis(450))),
        _ => hang_up(world),
    }
}

/// A host's messages from its guest. Those from any other caller are dropped.
#[derive(SystemParam)]
pub struct FromGuest<'w, 's, M: Message> {
    messages: MessageReader<'w, 's, FromClient<M>>,
    guest: Query<'w, 's, (), With<AuthorizedClient>>,
}

impl<M: Message> FromGuest<'_, '_, M> {
    pub fn read(&mut self) -> impl Iterator<Item = &M> {
        let is_admitted =
            |from: &&FromClient<M>| from.client_id.entity().is_some_and(|client| self.guest.contains(client));
        self.messages.read().filter(is_admitted).map(|from| &from.message)
    }
}

pub trait ToGuest {
    /// Sends a message to the guest. Replicon sends it only to a client that was admitted.
    fn tell_guest(&mut self, message: impl Message);
}

impl ToGuest for World {
    fn tell_guest(&mut self, message: impl Message) {
        if *self.resource::<Link>() == Link::Joined {
            self.write_message(ToClients { targets: SendTargets::CLIENTS_ONLY, message });
        }
    }
}

/// This system returns the round-trip time to the peer, which includes up to 50 ms of waiting for its next
/// packet.
pub fn round_trip(
    link: Res<Link>,
    as_guest: Res<ClientStats>,
    as_host: Query<&ConnectedClientStats, With<AuthorizedClient>>,
) -> Option<Duration> {
    let seconds = as_host.iter().next().map_or(as_guest.rtt, |stats| stats.rtt);
    Duration::try_from_secs_f64(seconds).ok().filter(|_| *link == Link::Joined)
}
