use std::collections::BTreeSet;

use bevy::prelude::*;

use super::{messages::SeatMessage, *};
use crate::{
    board::{AllHazards, Game, Hand, Order, Who, sighting::DuelSeat},
    grid::Cell,
    level_file::Source,
    net::{
        link::{
            Absence, Link, Patience, Terms,
            tests::{app, dial, until},
        },
        matches::{Match, Rival, Seating, ask_for_rematch},
    },
    pieces::{Action, Tile},
};

const ARENA: &str = r#"Board(name: "Secret", hand: [Fireball, Fireball], turns: 90, duel: (pace: 0, clock: 600),
    map: ["**************", "*>    T     g*", "*  *     *   *", "*k      a    *", "*******  *****", "*******  *****"],
    cast: [(kind: Porc, at: (11, 3), gait: Sweep)])"#;

fn seated(arena: &str, seat: DuelSeat, controller: Controller, rival: Rival) -> App {
    let mut app = app();
    sit_down(app.world_mut(), DuelSetup::new(&Source::new("a.ron", arena.into()), seat, controller), rival);
    app
}

/// A host in that seat and its guest, once the guest has seen the board.
fn pair(arena: &str, seat: DuelSeat, [hosts, guests]: [Controller; 2]) -> (App, App) {
    let mut host = seated(arena, seat, hosts, Rival::Guest);
    let mut guest = seated(arena, seat, guests, Rival::Host);
    setup(&mut host).seed = Some(5);
    dial(&mut host, None, Terms::new(MODE, ""));
    dial(&mut guest, Some(&host), Terms::new(MODE, ""));
    until([&mut host, &mut guest], |[_, guest]| {
        player(guest).is_some_and(|player| player.board.hero().is_some())
    });
    (host, guest)
}

fn setup(app: &mut App) -> &mut DuelSetup {
    app.world_mut().resource_mut::<DuelSetup>().into_inner()
}

fn player(app: &App) -> Option<&Player> {
    app.world().get_resource()
}

fn record(app: &App) -> Option<&MatchRecord> {
    app.world().get_resource()
}

fn turn(app: &App) -> u32 {
    player(app).unwrap().turn()
}

fn result(app: &App) -> Option<DuelResult> {
    app.world().resource::<DuelSetup>().result
}

#[test]
fn a_joining_hero_holds_nothing_that_it_has_not_seen_until_the_end() {
    let (mut host, mut guest) = pair(ARENA, DuelSeat::Keeper, [Controller::Bot; 2]);
    let mut trail = Vec::<Cell>::new();
    let mut most_known = 0;
    let mut actor_counts = BTreeSet::new();
    until([&mut host, &mut guest], |[_, guest]| {
        assert!(setup(guest).seed.is_none() && setup(guest).arena.text().is_empty());
        let known = &player(guest).unwrap().board;
        let Some(hero) = known.hero() else { return result(guest).is_some() };
        assert!(record(guest).is_none() && known.level.name != "Secret" && known.level.cast.len() == 1);
        trail.push(hero.cell);
        let cells: Vec<_> =
            known.map.iter().filter(|&(_, &tile)| tile != Tile::OffMap).map(|(cell, _)| cell).collect();
        assert!(cells.iter().all(|&cell| trail.iter().any(|&stood| stood.distance(cell) <= 2)));
        most_known = cells.len();

        let mut board = Game::new(&known.level, 0);
        board.resume(&known.snapshot());
        let actors: Vec<_> = board.query_filtered::<&Cell, With<Who>>().iter(&board).copied().collect();
        assert!(actors.iter().all(|cell| cell.distance(hero.cell) <= 2), "{actors:?}");
        actor_counts.insert(actors.len());
        assert!(AllHazards::in_world(&board).all(|(placement, _)| placement.cell.distance(hero.cell) <= 3));
        assert!(board.resource::<Hand>().is_empty());
        result(guest).is_some()
    });
    assert!(most_known > 40);
    assert_eq!(Vec::from_iter(actor_counts), [1, 2], "the Porc is on the hero's board only while in view");
    assert_eq!((result(&guest), record(&guest).unwrap().seed), (result(&host), 5));
}

#[test]
fn a_bad_order_is_dropped_and_its_sender_told_why() {
    let (mut host, mut guest) = pair(ARENA, DuelSeat::Hero, [Controller::Idle, Controller::Person]);
    // The guest lets turn 0 pass. From then on the test answers for it.
    guest.update();
    guest.world_mut().remove_resource::<Player>();
    let place = |text: &str| Some(Order::Place(text.parse().unwrap()));
    let mut heard = guest.world().resource::<Messages<DuelNews>>().get_cursor_current();
    let answers = [
        (SeatMessage(1, place("fireball:3,2")), "in a wall"),
        (SeatMessage(2, Some(Order::Act { id: 1, action: Action::Forward })), "for the other seat"),
        (SeatMessage(3, place("fireball:2147483647,1")), "off the map"),
        (SeatMessage(0, place("fireball:5,2")), "too late"),
    ];
    for (played, (answer, reason)) in (1..).zip(answers) {
        until([&mut host, &mut guest], |[host, _]| turn(host) == played);
        guest.world_mut().write_message(answer);
        until([&mut host, &mut guest], |[_, guest]| {
            let is_the_refusal =
                |news: &DuelNews| matches!(news, DuelNews::Trouble(why) if why.contains(reason));
            heard.read(guest.world().resource()).any(is_the_refusal)
        });
    }
    assert_eq!(player(&host).unwrap().board.hero().unwrap().cell, Cell::new(31, 31));
}

#[test]
fn a_rematch_swaps_the_seats() {
    let (mut host, mut guest) = pair(ARENA, DuelSeat::Hero, [Controller::Bot, Controller::Idle]);
    until([&mut host, &mut guest], |[_, guest]| result(guest).is_some());
    assert_eq!(result(&guest).unwrap().outcome, DuelOutcome::HeroWon);
    ask_for_rematch(host.world_mut(), Seating::Swapped);
    ask_for_rematch(guest.world_mut(), Seating::Same);
    until([&mut host, &mut guest], |apps| {
        apps.iter().all(|app| app.world().resource::<Match>().their_vote.is_some())
    });
    assert!(result(&host).is_some(), "they have not agreed");
    ask_for_rematch(guest.world_mut(), Seating::Swapped);
    until([&mut host, &mut guest], |[_, guest]| result(guest).is_none());
    assert_eq!([setup(&mut host).seat, setup(&mut guest).seat], [DuelSeat::Keeper, DuelSeat::Hero]);
    assert!(record(&guest).is_none());
}

#[test]
fn whoever_is_left_may_finish_against_a_bot() {
    for seat in [DuelSeat::Hero, DuelSeat::Keeper] {
        for host_stays in [true, false] {
            let (mut host, mut guest) = pair(ARENA, seat, [Controller::Bot; 2]);
            until([&mut host, &mut guest], |[_, guest]| turn(guest) >= 5);
            let (stays, leaves) = if host_stays { (&mut host, &mut guest) } else { (&mut guest, &mut host) };
            abandon(leaves.world_mut());
            until([stays, leaves], |[stays, _]| {
                *stays.world().resource::<Link>() == Link::PeerLeft && result(stays).is_some()
            });
            finish_against_a_bot(stays.world_mut()).unwrap();
            until([stays], |[stays]| result(stays).is_some());
            let DuelResult { outcome, turns } = result(stays).unwrap();
            assert!(
                outcome != DuelOutcome::PeerLeft && turns > 20,
                "{seat:?}, {host_stays}: {outcome:?} after {turns}"
            );
        }
    }
}

#[test]
fn an_edit_restarts_a_match_against_a_bot_on_the_same_dice() {
    let mut app = seated(ARENA, DuelSeat::Keeper, Controller::Idle, Rival::Here);
    setup(&mut app).most_turns = Some(3);
    let [before, after] = [ARENA.to_owned(), ARENA.replace("Secret", "Edited")].map(|text| {
        change_arena(app.world_mut(), &Source::new("a.ron", text));
        until([&mut app], |[app]| result(app).is_some());
        record(&app).unwrap().clone()
    });
    assert_eq!((after.seed, after.level().unwrap().name.as_str()), (before.seed, "Edited"));
}

#[test]
fn the_clock_runs_against_a_friend_and_not_against_a_bot() {
    let arena = ARENA.replace("clock: 600", "clock: 1");
    let (mut host, mut guest) = pair(&arena, DuelSeat::Hero, [Controller::Person; 2]);
    let mut alone = seated(&arena, DuelSeat::Hero, Controller::Person, Rival::Here);
    host.world_mut().resource_mut::<Match>().set_paused(true);
    until([&mut host, &mut guest, &mut alone], |[host, ..]| turn(host) == 3);
    assert_eq!(turn(&alone), 0);
}

/// Plays a few turns with a host who would wait, and returns the host alone, with what its guest had come to know.
fn deserted(seat: DuelSeat) -> (App, Player) {
    let (mut host, mut guest) = pair(ARENA, seat, [Controller::Bot; 2]);
    host.world_mut().resource_mut::<Patience>().own = Some(std::time::Duration::MAX);
    until([&mut host, &mut guest], |[_, guest]| turn(guest) >= 9);
    let player = guest.world_mut().remove_resource().unwrap();
    until([&mut host], |[host]| *host.world().resource::<Link>() == Link::Dropped);
    (host, player)
}

#[test]
fn a_hero_who_comes_back_is_told_what_it_had_seen_and_no_more() {
    let (mut host, before) = deserted(DuelSeat::Keeper);
    host.world_mut().resource_mut::<Absence>().is_seat_open = true;
    let mut guest = seated(ARENA, DuelSeat::Keeper, Controller::Person, Rival::Host);
    dial(&mut guest, Some(&host), Terms::new(MODE, ""));
    until([&mut host, &mut guest], |[host, guest]| {
        player(guest).is_some_and(|player| player.turn() == turn(host))
    });
    let (known, keepers) = (&player(&guest).unwrap().board, &player(&host).unwrap().board);
    let shift = known.level.cast[0].area.min - keepers.level.cast[0].area.min;
    for (cell, &tile) in known.map.iter() {
        assert_eq!(tile != Tile::OffMap, keepers.seen.at(cell - shift), "{cell}");
        assert!(known.seen[cell] || !before.board.seen[cell]);
    }
    assert!(known.seat == DuelSeat::Hero && record(&guest).is_none() && result(&guest).is_none());
}

#[test]
fn a_host_can_seat_a_bot_instead_of_waiting() {
    let (mut host, _) = deserted(DuelSeat::Hero);
    finish_against_a_bot(host.world_mut()).unwrap();
    until([&mut host], |[host]| result(host).is_some());
    assert_ne!(result(&host).unwrap().outcome, DuelOutcome::PeerLeft);
}
