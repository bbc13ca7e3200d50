//! Packets leave at a fixed rate, whatever the frame rate: renet sends an acknowledgement each
//! time that it is asked to send, even when idle.

use std::time::Duration;

use bevy::{prelude::*, time::common_conditions::on_real_timer};
use bevy_replicon::prelude::*;
use bevy_replicon_renet::RenetSend;

const BETWEEN_PACKETS: Duration = Duration::from_millis(50);

pub(super) fn plugin(app: &mut App) {
    let due = || on_real_timer(BETWEEN_PACKETS);
    app.configure_sets(
        PostUpdate,
        (
            Sending.before(ClientSystems::Send).run_if(due()),
            ServerSystems::IncrementTick.run_if(due()),
            RenetSend.run_if(due()),
        ),
    );
}

/// Systems in this set run in `PostUpdate`, on just the frames in which a packet leaves.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Sending;
