//! Two real windows, joined to each other.

use serde_json::{Value, json};

use super::Desktop;
use crate::support::{Scratch, wait_for};

fn result(desktop: &Desktop) -> Value {
    serde_json::from_str(&format!("{{{}", desktop.printed("stdout", "{"))).unwrap()
}

#[test]
fn a_guest_types_the_address_and_shoots_while_the_hosts_window_is_hidden() {
    let scratch = Scratch::new();
    // Only an aimed shot can reach the first of these, and the second hits the host's ship.
    let level = "Saucer(reload: 5, waves: [(count: 1, at: (83, 12), pace: 9, replaced: false), (count: 1, at: (83, 5), pace: 3)])";
    scratch.write("level.ron", level);
    let mut host = Desktop::open_in(scratch, "saucer level.ron --bind 127.0.0.1 -p 0 --password pq --json");
    let guest = host.beside("saucer -c --json");
    host.xdotool("key p");
    let port = host.printed("stderr", "listening on port ");
    host.xdotool("search --name Hollow windowunmap");

    guest.xdotool(&format!("type 127.0.0.1:{port}"));
    guest.click_on("Password field");
    guest.find("Password field, focused");
    guest.xdotool("type pq");
    guest.xdotool("key Return");
    guest.printed("stderr", "joined");
    let (x, y) = guest.cell(70, 13);
    guest.xdotool(&format!("keydown s mousemove {x} {y} mousedown 1"));
    let ending = result(&guest);
    assert_eq!(ending, result(&host));
    assert_eq!(json!([ending["outcome"], ending["ticks"], ending["players"]]), json!(["game-over", 216, 1]));
    assert!(ending["score"].as_u64() >= Some(17), "{ending}");

    host.xdotool("search --name Hollow windowmap --sync windowfocus --sync key q");
    assert_eq!(host.game.exit_code(), Some(0));
}

#[test]
fn a_keepers_click_burns_a_hero_who_walks_into_a_dead_end() {
    let scratch = Scratch::new();
    let arena = r#"Board(hand: [Fireball], turns: 40, duel: (pace: 0, clock: 600),
        map: ["**********", "*>   *  g*", "*        *", "*        *", "**********"])"#;
    scratch.write("arena.ron", arena);
    let mut keeper = Desktop::open_in(scratch, "duel arena.ron --side keeper --bind 127.0.0.1 -p 0 --json");
    keeper.xdotool("key p");
    let port = keeper.printed("stderr", "listening on port ");
    let mut hero = keeper.beside(&format!("duel -c -a 127.0.0.1 -p {port} --json"));
    hero.go_to("Duel", "key p");
    keeper.find("Click a cell to mark it");
    keeper.click(keeper.cell(4, 1));
    keeper.settle();
    hero.xdotool("keydown Right");
    let ending = json!({"outcome": "keeper-won", "turns": 7});
    assert_eq!((&result(&hero), &result(&keeper)), (&ending, &ending));

    // Both watch it again, swap seats, and the host leaves the guest to finish against a bot.
    hero.xdotool("keyup Right");
    for desktop in [&mut hero, &mut keeper] {
        desktop.xdotool("key Return");
        desktop.settle();
        desktop.xdotool("key Tab");
        desktop.settle();
    }
    hero.find("Fireball");
    keeper.go_to("Menu", "key Escape Left Return");
    wait_for("the second ending", || hero.read("stdout").contains("peer-left"));
    hero.xdotool("key Return");
    wait_for("the third", || {
        hero.xdotool("key period");
        hero.read("stdout").contains("hero-won")
    });
}
