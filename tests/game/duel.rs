//! `duel`, between real processes.

use serde_json::json;

use crate::{
    peers::{Peer, joining},
    relay::Relay,
    support::{Scratch, hollow, json_lines, refusal},
};

/// Its clock is so long that no order is ever late.
const SMALL_ARENA: &str = r#"Board(hand: [Fireball], turns: 40, duel: (refill: 8, pace: 0, clock: 600),
    map: ["**********", "*   *   g*", "*>       *", "*    *  g*", "**********"])"#;

#[test]
fn over_a_bad_connection_both_sides_agree_whichever_seat_hosts() {
    let scratch = Scratch::new();
    let arena = scratch.write("a.ron", SMALL_ARENA);
    let endings = ["hero", "keeper"].map(|side| {
        let (host, port) = Peer::host(&format!("duel {arena} --bot --seed 3 --side {side}"));
        let relay = Relay::to(&port);
        let (guest, host) = (Peer::guest("duel --bot", relay.port).result(), host.result());
        assert_eq!(guest, host);
        host
    });
    assert_eq!(endings[0], endings[1]);
    assert!(endings[0]["outcome"].as_str().unwrap().ends_with("-won"), "{endings:?}");
}

#[test]
fn a_side_without_a_bot_waits_until_the_host_stops_the_match() {
    let scratch = Scratch::new();
    let (host, port) = Peer::host(&format!("duel {} --ticks 4", scratch.write("a.ron", SMALL_ARENA)));
    assert!(refusal(&joining("saucer", &port)).contains("another mode: Duel"));
    let ending = json!({"outcome": "stopped", "turns": 4});
    assert_eq!((&Peer::guest("duel", port).result(), &host.result()), (&ending, &ending));
}

#[test]
fn run_and_odds_play_the_same_matches_bot_against_bot() {
    let setup = "duels/1-the-orchard --keeper strong --json";
    let is_won = |seed: &u32| hollow(&format!("run {setup} --seed {seed}")).contains(r#""outcome":"won""#);
    let won = (0..8).filter(is_won).count();
    assert_eq!(json_lines(&hollow(&format!("odds {setup} --games 8"))), [json!({"games": 8, "won": won})]);
    assert!(refusal("run classic --keeper weak").contains("is for duels"));
    assert!(refusal("duel classic --headless -p 0").contains("is no duel"));
}
