use bevy::prelude::*;

use super::{words::Reply, *};
use crate::{
    board::{Order, Who, sighting::DuelSeat},
    grid::Cell,
    level::Source,
    net::link::{
        Link, Terms,
        tests::{app, dial, until},
    },
    pieces::{Action, Tile},
};

const ARENA: &str = r#"Board(name: "Secret", hand: [Fireball, Fireball], turns: 90, duel: (pace: 0, clock: 600),
    map: ["**************", "*>    T     g*", "*  *     *   *", "*k      a    *", "*******  *****", "*******  *****"],
    cast: [(kind: Porc, at: (11, 3), gait: Sweep)])"#;

fn pair(seat: DuelSeat, pilots: [Pilot; 2]) -> (App, App) {
    let (source, (mut host, mut guest)) = (Source::new("a.ron", ARENA.into()), (app(), app()));
    let mut hosts = Duel::new(&source, seat, pilots[0], Rival::Guest);
    hosts.seed = Some(5);
    host.insert_resource(hosts);
    guest.insert_resource(Duel::new(&source, seat, pilots[1], Rival::Host));
    dial(&mut host, None, Terms::new(MODE, ""));
    dial(&mut guest, Some(&host), Terms::new(MODE, ""));
    until([&mut host, &mut guest], |[_, guest]| {
        duel(guest).player.as_ref().is_some_and(|it| it.recollection.hero().is_some())
    });
    (host, guest)
}

fn duel(app: &mut App) -> &mut Duel {
    app.world_mut().resource_mut::<Duel>().into_inner()
}

fn turn(app: &mut App) -> u32 {
    duel(app).player.as_ref().unwrap().recollection.last.turn
}

fn ending(app: &mut App) -> Option<Debrief> {
    if let Stage::Ended { debrief, .. } = duel(app).stage { Some(debrief) } else { None }
}

#[test]
fn a_joining_hero_holds_nothing_that_it_has_not_seen_until_the_end() {
    let (mut host, mut guest) = pair(DuelSeat::Keeper, [Pilot::Bot; 2]);
    let (mut trail, mut most_known) = (Vec::<Cell>::new(), 0);
    let mut actor_counts = std::collections::BTreeSet::new();
    until([&mut host, &mut guest], |[_, guest]| {
        let has_ended = ending(guest).is_some();
        let Duel { player: Some(player), dossier, seed, .. } = duel(guest) else { panic!("it was briefed") };
        let known = &player.recollection;
        let Some(hero) = known.hero() else { return has_ended };
        assert!(
            dossier.is_none()
                && seed.is_none()
                && known.level.name != "Secret"
                && known.level.cast.len() == 1
        );
        trail.push(hero.cell);
        let cells: Vec<_> = known.map.iter().filter(|it| *it.1 != Tile::OffMap).map(|it| it.0).collect();
        assert!(cells.iter().all(|&cell| trail.iter().any(|&stood| stood.distance(cell) <= 2)));
        most_known = cells.len();

        let mut board = crate::board::Game::new(&known.level, 0);
        board.resume(known.snapshot());
        let actors: Vec<_> = board.query_filtered::<&Cell, With<Who>>().iter(&board).copied().collect();
        assert!(actors.iter().all(|cell| cell.distance(hero.cell) <= 2), "{actors:?}");
        actor_counts.insert(actors.len());
        assert!(
            board
                .resource::<crate::board::Fuses>()
                .iter()
                .all(|it| it.placement.cell().distance(hero.cell) <= 3)
        );
        assert!(board.resource::<crate::board::Hand>().is_empty());
        has_ended
    });
    assert!(most_known > 40);
    assert_eq!(Vec::from_iter(actor_counts), [1, 2], "the Porc is on the hero's board only while in view");
    assert_eq!((ending(&mut guest), duel(&mut guest).dossier.as_ref().unwrap().seed), (ending(&mut host), 5));
}

#[test]
fn a_bad_order_is_dropped_and_its_sender_told_why() {
    let (mut host, mut guest) = pair(DuelSeat::Hero, [Pilot::Idle, Pilot::Person]);
    // It has already let turn 0 pass. From here on the test answers for it.
    duel(&mut guest).player.take();
    let place = |text: &str| Some(Order::Place(text.parse().unwrap()));
    let mut heard = guest.world().resource::<Messages<DuelNews>>().get_cursor_current();
    let replies = [
        (Reply::Order(1, place("fireball:3,2")), "in a wall"),
        (Reply::Order(2, Some(Order::Act { id: 1, action: Action::Forward })), "for the other seat"),
        (Reply::Order(3, place("fireball:2147483647,1")), "off the map"),
        (Reply::Order(0, place("fireball:5,2")), "too late"),
    ];
    for (played, (reply, reason)) in (1..).zip(replies) {
        until([&mut host, &mut guest], |[host, _]| turn(host) == played);
        guest.world_mut().write_message(reply);
        until([&mut host, &mut guest], |[_, guest]| {
            heard
                .read(guest.world().resource())
                .any(|news| matches!(news, DuelNews::Rebuked(why) if why.contains(reason)))
        });
    }
    assert_eq!(duel(&mut host).player.as_ref().unwrap().recollection.hero().unwrap().cell, Cell::new(31, 31));
}

#[test]
fn a_rematch_swaps_the_seats() {
    let (mut host, mut guest) = pair(DuelSeat::Hero, [Pilot::Bot, Pilot::Idle]);
    until([&mut host, &mut guest], |[_, guest]| ending(guest).is_some());
    assert_eq!(ending(&mut guest).unwrap().outcome, Outcome::HeroWon);
    [&mut host, &mut guest].into_iter().for_each(|app| duel(app).ask_for_rematch());
    until([&mut host, &mut guest], |[_, guest]| ending(guest).is_none());
    assert_eq!(
        (duel(&mut host).seat, duel(&mut guest).seat, duel(&mut guest).dossier.is_some()),
        (DuelSeat::Keeper, DuelSeat::Hero, false)
    );
}

#[test]
fn whoever_is_left_may_finish_against_a_bot() {
    for (seat, host_stays) in
        [DuelSeat::Hero, DuelSeat::Keeper].into_iter().flat_map(|seat| [(seat, true), (seat, false)])
    {
        let (mut host, mut guest) = pair(seat, [Pilot::Bot; 2]);
        until([&mut host, &mut guest], |[_, guest]| turn(guest) >= 5);
        let (stays, leaves) = if host_stays { (&mut host, &mut guest) } else { (&mut guest, &mut host) };
        abandon(leaves.world_mut());
        until([stays, leaves], |[stays, _]| {
            *stays.world().resource::<Link>() == Link::PeerLeft && ending(stays).is_some()
        });
        duel(stays).finish_against_a_bot().unwrap();
        until([stays], |[stays]| ending(stays).is_some());
        let Debrief { outcome, turns } = ending(stays).unwrap();
        assert!(
            outcome != Outcome::PeerLeft && turns > 20,
            "{seat:?}, {host_stays}: {outcome:?} after {turns}"
        );
    }
}

#[test]
fn an_edit_restarts_a_match_against_a_bot_on_the_same_dice() {
    let (mut app, source) = (app(), Source::new("a.ron", ARENA.into()));
    let mut alone = Duel::new(&source, DuelSeat::Keeper, Pilot::Idle, Rival::Bot);
    alone.turns = Some(3);
    app.insert_resource(alone);
    let [before, after] = [ARENA.to_owned(), ARENA.replace("Secret", "Edited")].map(|text| {
        duel(&mut app).change_arena(&Source::new("a.ron", text));
        until([&mut app], |[app]| ending(app).is_some());
        duel(&mut app).dossier.clone().unwrap()
    });
    assert_eq!((after.seed, after.level().unwrap().name.as_str()), (before.seed, "Edited"));
}

#[test]
fn a_pause_stops_the_clock_against_a_bot_but_not_against_a_friend() {
    let source = Source::new("a.ron", ARENA.replace("clock: 600", "clock: 1"));
    let (mut host, mut guest, mut alone) = (app(), app(), app());
    host.insert_resource(Duel::new(&source, DuelSeat::Hero, Pilot::Person, Rival::Guest));
    guest.insert_resource(Duel::new(&source, DuelSeat::Keeper, Pilot::Person, Rival::Host));
    alone.insert_resource(Duel::new(&source, DuelSeat::Hero, Pilot::Person, Rival::Bot));
    dial(&mut host, None, Terms::new(MODE, ""));
    dial(&mut guest, Some(&host), Terms::new(MODE, ""));
    duel(&mut host).is_paused = true;
    duel(&mut alone).is_paused = true;
    until([&mut host, &mut guest, &mut alone], |[host, ..]| duel(host).player.is_some() && turn(host) == 3);
    assert_eq!(turn(&mut alone), 0);
    duel(&mut alone).is_paused = false;
    alone.update();
    assert_eq!(turn(&mut alone), 0, "the pause is not charged to the turn");
    until([&mut alone], |[alone]| turn(alone) == 1);
}
