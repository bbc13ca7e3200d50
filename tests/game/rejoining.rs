//! A dropped link, between real processes and through the bad connection.

use serde_json::Value;

use crate::{
    peers::{Peer, joining},
    relay::Relay,
    support::{Scratch, command, refusal},
};

/// Two bots win it in some eight seconds.
const RAID: &str = "Saucer(hearts: 5, reload: 8, waves: [(count: 6, at: (83, 2), to: (99, 22), pace: 2, replaced: false, escapes: Return),
    (count: 1, after: 150, at: (83, 12), pace: 1, holds: 60, health: 4, shield: Turns, shoots: 40, replaced: false)])";
const ARENA: &str = r#"Board(hand: [Fireball], turns: 40, duel: (refill: 8, pace: 0.25, clock: 600),
    map: ["************", "*   *     g*", "*>         *", "*    *    g*", "************"])"#;

/// Plays each mode, with the guest in each seat, and lets `trouble` happen once it has begun. That returns the
/// guest that plays on.
fn in_every_mode(trouble: fn(&mut Peer, Peer, &Relay, &str) -> Peer) {
    let scratch = Scratch::new();
    let (raid, arena) = (scratch.write("raid.ron", RAID), scratch.write("arena.ron", ARENA));
    let games = [
        ("saucer", raid),
        ("duel", format!("{arena} --side hero")),
        ("duel", format!("{arena} --side keeper")),
    ];
    std::thread::scope(|scope| {
        for (mode, level) in &games {
            scope.spawn(move || {
                let (mut host, port) =
                    Peer::host(&format!("{mode} {level} --bot --seed 3 --password pq --wait 100"));
                let relay = Relay::to(&port);
                let guests_command = format!("{mode} --bot --password pq");
                let mut guest = Peer::guest(&guests_command, relay.port);
                guest.logged("joined");
                relay.wait_for_packets(60);
                let guest = trouble(&mut host, guest, &relay, &guests_command);
                let (guests, hosts): (Value, Value) = (guest.result(), host.result());
                assert_eq!(guests, hosts, "{mode} {level}");
                assert!(hosts["outcome"].as_str().unwrap().ends_with("won"), "{mode} {level}: {hosts}");
            });
        }
    });
}

#[test]
fn a_guest_that_is_killed_takes_its_seat_again_with_the_password() {
    in_every_mode(|host, mut guest, relay, command| {
        guest.process.0.kill().unwrap();
        host.logged("paused");
        assert!(refusal(&joining(&command.replace("pq", "qp"), relay.port)).contains("wrong password"));
        Peer::guest(command, relay.port)
    });
}

#[test]
fn a_guest_that_is_restarted_at_once_is_not_told_that_the_game_is_full() {
    in_every_mode(|_, mut guest, relay, command| {
        guest.process.0.kill().unwrap();
        Peer::guest(command, relay.port)
    });
}

#[test]
fn a_blackout_of_twenty_seconds_only_pauses_the_game() {
    in_every_mode(|host, guest, relay, _| {
        relay.black_out_for(20);
        host.logged("paused");
        guest
    });
}

#[test]
fn a_host_waits_only_as_long_as_it_was_told_to() {
    let (host, port) = Peer::host("saucer saucer/practice --wait 2");
    let mut guest = Peer::guest("saucer", port);
    guest.logged("joined");
    guest.process.0.kill().unwrap();
    assert_eq!(host.result()["outcome"], "peer-left");
}

#[test]
fn another_user_gets_a_kept_seat_only_if_the_host_has_opened_it() {
    for (flag, said) in [("", "the seat is being kept"), ("--open-seat", "both players are here")] {
        let (mut host, port) = Peer::host(&format!("saucer saucer/practice --wait 100 {flag}"));
        let mut guest = Peer::guest("saucer", &port);
        guest.logged("joined");
        guest.process.0.kill().unwrap();
        host.logged("paused");
        let home = Scratch::new();
        let mut stranger =
            Peer::start(command(&joining("saucer", &port)).env("XDG_DATA_HOME", home.path("")));
        assert!(stranger.logged("").contains(said));
    }
}
