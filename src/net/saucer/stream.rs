//! The guest's controls on their way to the host: one for each tick, numbered, and repeated in
//! every packet until the host has obeyed them. So a lost packet costs no resend.

use std::collections::VecDeque;

use bevy::prelude::*;
use bevy_replicon::prelude::*;
use serde::{Deserialize, Serialize};

use super::mission::{hosting, visiting};
use crate::{
    net::{
        link::{FromGuest, Sending},
        matches::is_moving,
    },
    saucer::Controls,
};

/// A guest predicts at most this many ticks ahead of a host that has fallen silent.
const MOST_UNCONFIRMED: usize = 30;
const MOST_IN_A_PACKET: usize = 10;
/// The host queues this many controls, which is enough to ride out a lost packet and some jitter. More would
/// only be delay.
const MOST_WAITING: usize = 6;

pub(super) fn plugin(app: &mut App) {
    app.replicate::<Obeyed>().add_client_message::<Steering>(Channel::Unreliable);
    app.init_resource::<Unconfirmed>().init_resource::<Inbox>();
    app.add_systems(PreUpdate, receive.after(ServerSystems::Receive).run_if(hosting));
    app.add_systems(PreUpdate, confirm.after(ClientSystems::Receive).run_if(visiting));
    app.add_systems(PostUpdate, send.in_set(Sending).run_if(visiting.and_then(is_moving)));
}

/// How many of the guest's controls the host has used. It rides on the tally, to arrive with it.
#[derive(Component, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Obeyed(pub u32);

/// One packet of the guest's latest controls.
#[derive(Message, Serialize, Deserialize)]
pub(super) struct Steering {
    /// This is the number of the first of the controls, and the rest follow on.
    pub first: u32,
    pub controls: Vec<Controls>,
}

/// The guest's controls that its copy of the sky does not yet show.
#[derive(Resource, Default)]
pub(super) struct Unconfirmed {
    given: u32,
    pub controls: VecDeque<Controls>,
}

impl Unconfirmed {
    pub fn push(&mut self, controls: Controls) {
        self.given += 1;
        self.controls.push_back(controls);
        self.keep_last(MOST_UNCONFIRMED);
    }

    fn keep_last(&mut self, count: usize) {
        self.controls.drain(..self.controls.len().saturating_sub(count));
    }
}

/// The host's queue of the guest's controls. However many arrive, one is obeyed each tick.
#[derive(Resource, Default)]
pub(super) struct Inbox {
    received: u32,
    waiting: VecDeque<Controls>,
}

impl Inbox {
    pub fn take(&mut self) -> (Controls, Obeyed) {
        (self.waiting.pop_front().unwrap_or_default(), Obeyed(self.received - self.waiting.len() as u32))
    }

    /// Drops the waiting controls, since what was meant for the last game must not steer the next.
    pub fn skip(&mut self) -> Obeyed {
        self.waiting.clear();
        Obeyed(self.received)
    }

    fn accept(&mut self, Steering { first, controls }: &Steering) {
        for (number, &controls) in (*first..u32::MAX).zip(controls) {
            if number >= self.received {
                self.received = number + 1;
                self.waiting.push_back(controls);
            }
            if self.waiting.len() > MOST_WAITING {
                self.waiting[1] = self.waiting[0].then(self.waiting[1]);
                self.waiting.pop_front();
            }
        }
    }
}

pub(super) fn reset(world: &mut World) {
    world.insert_resource(Unconfirmed::default());
    world.insert_resource(Inbox::default());
}

fn send(unconfirmed: Res<Unconfirmed>, mut packets: MessageWriter<Steering>) {
    let older = unconfirmed.controls.len().saturating_sub(MOST_IN_A_PACKET);
    let controls: Vec<_> = unconfirmed.controls.range(older..).copied().collect();
    packets.write(Steering { first: unconfirmed.given - controls.len() as u32, controls });
}

fn receive(mut packets: FromGuest<Steering>, mut inbox: ResMut<Inbox>) {
    for steering in packets.read() {
        inbox.accept(steering);
    }
}

fn confirm(obeyed: Single<&Obeyed>, mut unconfirmed: ResMut<Unconfirmed>) {
    let &Obeyed(count) = *obeyed;
    let left = unconfirmed.given.saturating_sub(count);
    unconfirmed.keep_last(left as usize);
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shots(first: u32, count: u32) -> Steering {
        let shot = |number: u32| Controls { fire: Some((number as i16, 0)), ..default() };
        Steering { first, controls: (0..count).map(|nth| shot(first.wrapping_add(nth))).collect() }
    }

    #[test]
    fn repeated_and_reordered_packets_are_obeyed_once_and_in_order() {
        let mut inbox = Inbox::default();
        for packet in &[shots(0, 2), shots(0, 4), shots(0, 3), shots(2, 3)] {
            inbox.accept(packet);
        }
        let obeyed = [(); 6]
            .map(|()| inbox.take())
            .map(|(controls, Obeyed(count))| (controls.fire.map(|(x, _)| x), count));
        assert_eq!(obeyed, [(Some(0), 1), (Some(1), 2), (Some(2), 3), (Some(3), 4), (Some(4), 5), (None, 5)]);
    }

    #[test]
    fn a_flood_does_not_grow_the_queue() {
        let mut inbox = Inbox::default();
        for packet in &[shots(0, 10_000), shots(u32::MAX - 3, 10)] {
            inbox.accept(packet);
        }
        assert_eq!(inbox.waiting.len(), MOST_WAITING);
    }
}
