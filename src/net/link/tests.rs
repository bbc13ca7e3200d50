//! Whole apps in one thread, on loopback, with a clock that the test winds.

use std::time::{Duration, Instant};

use bevy::{state::app::StatesPlugin, time::TimeUpdateStrategy};

use super::*;

/// A frame is a tick.
pub fn app() -> App {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, StatesPlugin, crate::net::plugin));
    app.insert_resource(TimeUpdateStrategy::FixedTimesteps(1)).finish();
    app
}

pub fn dial(app: &mut App, host: Option<&App>, terms: Terms) {
    let port = host.map(|host| host.world().resource::<Venue>().0.port());
    let end = if host.is_some() { End::Guest } else { End::Host };
    open(app.world_mut(), Call { end, address: "127.0.0.1".into(), port: port.unwrap_or(0), terms }).unwrap();
}

/// Runs frames on each in turn, until the test passes.
pub fn until<const N: usize>(mut apps: [&mut App; N], mut test: impl FnMut(&mut [&mut App; N]) -> bool) {
    let deadline = Instant::now() + Duration::from_secs(60);
    while !test(&mut apps) {
        assert!(Instant::now() < deadline, "gave up waiting");
        apps.iter_mut().for_each(|app| app.update());
    }
}

fn link(app: &App) -> Link {
    app.world().resource::<Link>().clone()
}

fn call(host: &mut App, terms: Terms) -> App {
    let mut guest = app();
    dial(&mut guest, Some(host), terms);
    until([host, &mut guest], |[_, guest]| link(guest) != Link::Calling);
    guest
}

#[test]
fn each_refusal_has_its_reason_and_leaves_the_seat_free() {
    let (mut host, terms) = (app(), Terms::new("Chess", "swordfish"));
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
fn both_ends_can_start_again_after_hanging_up() {
    let (mut host, mut guest) = (app(), app());
    for _ in 0..2 {
        dial(&mut host, None, Terms::new("Chess", ""));
        dial(&mut guest, Some(&host), Terms::new("Chess", ""));
        until([&mut host, &mut guest], |apps| apps.iter().all(|app| link(app) == Link::Joined));
        hang_up(guest.world_mut());
        until([&mut host, &mut guest], |[host, _]| link(host) == Link::PeerLeft);
        (0..3).for_each(|_| host.update());
    }
}
