//! Whole apps in one thread, on loopback, with a clock that the test winds.

use std::{
    net::{SocketAddr, UdpSocket},
    time::{Duration, Instant},
};

use bevy::{state::app::StatesPlugin, time::TimeUpdateStrategy};

use super::*;

mod privacy;
mod seats;

/// Makes an app in which each frame is one tick.
pub fn app() -> App {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, StatesPlugin, crate::net::plugin));
    app.insert_resource(TimeUpdateStrategy::FixedTimesteps(1)).finish();
    app
}

/// Calls that host or, with none, becomes one.
pub fn dial(app: &mut App, host: Option<&App>, terms: Terms) {
    let end = if host.is_some() { LinkEnd::Guest } else { LinkEnd::Host };
    open(
        app.world_mut(),
        Call { end, address: "127.0.0.1".into(), port: host.map_or(0, port), terms, listed_as: None },
    )
    .unwrap();
}

fn port(host: &App) -> u16 {
    host.world().resource::<HostAddress>().0.port()
}

/// A relay between a host and one guest, which carries packets only when the test says so.
pub struct ManualRelay {
    socket: UdpSocket,
    host: SocketAddr,
    guest: Option<SocketAddr>,
    /// This has every packet that it was given, and who sent it.
    recording: Vec<(LinkEnd, Vec<u8>)>,
}

impl ManualRelay {
    /// Makes a relay, and has the guest call the host through it.
    pub fn between(host: &App, guest: &mut App, terms: Terms) -> Self {
        let socket = UdpSocket::bind("127.0.0.1:0").unwrap();
        socket.set_nonblocking(true).unwrap();
        let port = socket.local_addr().unwrap().port();
        open(
            guest.world_mut(),
            Call { end: LinkEnd::Guest, address: "127.0.0.1".into(), port, terms, listed_as: None },
        )
        .unwrap();
        Self { socket, host: host.world().resource::<HostAddress>().0, guest: None, recording: Vec::new() }
    }

    /// Passes on what these ends have sent, and loses the rest.
    pub fn carry(&mut self, heard: &[LinkEnd]) {
        let mut buffer = [0; 2_000];
        while let Ok((length, from)) = self.socket.recv_from(&mut buffer) {
            let (sender, to) = if from == self.host {
                (LinkEnd::Host, self.guest.unwrap())
            } else {
                self.guest = Some(from);
                (LinkEnd::Guest, self.host)
            };
            self.recording.push((sender, buffer[..length].into()));
            if heard.contains(&sender) {
                self.socket.send_to(&buffer[..length], to).unwrap();
            }
        }
    }
}

/// Runs a frame of each app in turn, until the test passes.
pub fn until<const N: usize>(mut apps: [&mut App; N], mut test: impl FnMut(&mut [&mut App; N]) -> bool) {
    let deadline = Instant::now() + Duration::from_secs(60);
    while !test(&mut apps) {
        assert!(Instant::now() < deadline, "gave up waiting");
        for app in &mut apps {
            app.update();
        }
    }
}

fn link(app: &App) -> Link {
    app.world().resource::<Link>().clone()
}

fn refusal(guest: &App) -> String {
    if let Link::Failed(why) = link(guest) { why } else { panic!("it is {:?}", link(guest)) }
}

fn call(host: &mut App, terms: Terms) -> App {
    let mut guest = app();
    dial(&mut guest, Some(host), terms);
    until([host, &mut guest], |[_, guest]| link(guest) != Link::Calling);
    guest
}

#[test]
fn each_refusal_has_its_reason_and_leaves_the_seat_free() {
    let mut host = app();
    let terms = Terms::new("Chess", "swordfish");
    dial(&mut host, None, terms.clone());
    let mut later = terms.clone();
    later.version += 1;
    for (wrong, reason) in [
        (later, "another version"),
        (Terms::new("Draughts", "swordfish"), "another mode: Chess"),
        (Terms::new("Chess", ""), "wrong password"),
    ] {
        let link = link(&call(&mut host, wrong));
        assert!(matches!(&link, Link::Failed(why) if why.contains(reason)), "{link:?}");
    }
    let guest = call(&mut host, terms.clone());
    assert_eq!((link(&host), link(&guest)), (Link::Joined, Link::Joined));
    assert!(matches!(link(&call(&mut host, terms)), Link::Failed(why) if why.contains("full")));
}

#[test]
fn either_end_notices_silence_within_six_seconds() {
    let mut host = app();
    dial(&mut host, None, Terms::new("Chess", ""));
    let mut guest = call(&mut host, Terms::new("Chess", ""));
    // Each is run alone, and the guest before the host has hung up on it.
    for app in [&mut guest, &mut host] {
        let now = |app: &App| app.world().resource::<Time<Real>>().elapsed();
        let began = now(app);
        until([app], |[app]| link(app) == Link::PeerLeft);
        assert!(now(app) - began < Duration::from_secs(6));
    }
}

#[test]
fn neither_end_waits_for_a_peer_that_hangs_up() {
    for leaver in 0..2 {
        let (mut host, mut guest) = (app(), app());
        for app in [&mut host, &mut guest] {
            app.world_mut().resource_mut::<Patience>().own = Some(Duration::MAX);
        }
        dial(&mut host, None, Terms::new("Chess", ""));
        dial(&mut guest, Some(&host), Terms::new("Chess", ""));
        until([&mut host, &mut guest], |apps| apps.iter().all(|app| link(app) == Link::Joined));
        hang_up([&mut host, &mut guest][leaver].world_mut());
        until([&mut host, &mut guest], |apps| link(apps[1 - leaver]) != Link::Joined);
        assert_eq!(link([&host, &guest][1 - leaver]), Link::PeerLeft);
    }
}

#[test]
fn both_ends_can_start_again_after_hanging_up() {
    let (mut host, mut guest) = (app(), app());
    for _ in 0..2 {
        dial(&mut host, None, Terms::new("Chess", ""));
        dial(&mut guest, Some(&host), Terms::new("Chess", ""));
        until([&mut host, &mut guest], |apps| apps.iter().all(|app| link(app) == Link::Joined));
        hang_up(guest.world_mut());
        until([&mut host, &mut guest], |[host, _]| link(host) == Link::PeerLeft);
        for _ in 0..3 {
            host.update();
        }
    }
}

/// Linux answers for all of 127.0.0.0/8, and would by itself reply from 127.0.0.1.
#[cfg(target_os = "linux")]
#[test]
fn a_host_with_two_addresses_answers_from_the_one_that_was_called() {
    let (mut host, mut guest) = (app(), app());
    let call = |end, address: &str, port| Call {
        end,
        address: address.into(),
        port,
        terms: Terms::new("Chess", ""),
        listed_as: None,
    };
    open(host.world_mut(), call(LinkEnd::Host, "0.0.0.0", 0)).unwrap();
    open(guest.world_mut(), call(LinkEnd::Guest, "127.0.0.2", port(&host))).unwrap();
    until([&mut host, &mut guest], |[_, guest]| link(guest) != Link::Calling);
    assert_eq!(link(&guest), Link::Joined);
}

#[test]
fn a_guest_with_a_password_does_not_trust_a_host_that_has_none() {
    let mut host = app();
    dial(&mut host, None, Terms::new("Chess", ""));
    assert!(refusal(&call(&mut host, Terms::new("Chess", "swordfish"))).contains("has no password"));
}

#[test]
fn a_password_is_the_same_however_its_accents_are_spelled() {
    let mut host = app();
    dial(&mut host, None, Terms::new("Chess", "Zo\u{eb}"));
    assert_eq!(link(&call(&mut host, Terms::new("Chess", "Zoe\u{308}"))), Link::Joined);
}
