use bevy::prelude::*;

use super::{stream::Steering, *};
use crate::{
    level_file::Source,
    net::{
        link::{
            Link, LinkEnd, Patience, Terms,
            tests::{ManualRelay, app, dial, until},
        },
        matches::{Match, MatchStage, Seating, ask_for_rematch},
    },
    saucer::{Controls, Seat, Sky, Steer},
};

fn pair(fields: &str, tamper: impl FnOnce(&mut Mission)) -> (App, App) {
    let mission = |fields| Mission::new(&Source::new("test.ron", format!("Saucer({fields})"))).unwrap();
    let (mut host, mut guest) = (app(), app());
    let mut hosts = mission(fields).over_the_link(LinkEnd::Host, Pilot::Idle);
    tamper(&mut hosts);
    embark(host.world_mut(), hosts);
    embark(guest.world_mut(), mission("").over_the_link(LinkEnd::Guest, Pilot::Player));
    dial(&mut host, None, Terms::new(MODE, ""));
    dial(&mut guest, Some(&host), Terms::new(MODE, ""));
    (host, guest)
}

fn stage(app: &App) -> MatchStage {
    app.world().resource::<Match>().stage
}

fn sky(app: &mut App) -> Sky {
    Sky::of(app.world_mut()).unwrap_or_default()
}

fn row(sky: &Sky) -> i32 {
    sky.ship(Seat::Second).unwrap().cell().y
}

fn flying_pair(fields: &str) -> (App, App) {
    let (mut host, mut guest) = pair(fields, |_| {});
    until([&mut host, &mut guest], |[_, guest]| {
        stage(guest) == MatchStage::Playing && sky(guest).tally.tick > 10
    });
    (host, guest)
}

fn press(app: &mut App, controls: Controls) {
    app.world_mut().resource_mut::<Sticks>().0[1] = controls;
}

#[test]
fn the_guests_ship_answers_before_the_host_has_and_ends_where_the_host_says() {
    // The first ship is in the way on row 13, but the guest has not yet been told.
    let (mut host, mut guest) = flying_pair("waves: []");
    host.world_mut().resource_mut::<Mission>().crew[0] = Pilot::Player;
    for _ in 0..16 {
        host.world_mut().resource_mut::<Sticks>().0[0].steer = Steer::Down;
        host.update();
    }
    assert_eq!(sky(&mut host).ships[0].cell().y, 13);
    // So that the guest cannot hear of it, its frames are not run: only its ticks.
    let climb = Controls { steer: Steer::Up, fire: Controls::STRAIGHT_AHEAD, ..default() };
    press(&mut guest, climb);
    let at_once = predict_sky(guest.world_mut()).unwrap();
    assert_eq!((row(&at_once), at_once.bullets.len()), (18, 1));
    for _ in 0..10 {
        press(&mut guest, climb);
        guest.world_mut().run_schedule(FixedUpdate);
    }
    assert_eq!((row(&predict_sky(guest.world_mut()).unwrap()), row(&sky(&mut guest))), (14, 19));

    let now = sky(&mut host).tally.tick;
    until([&mut host, &mut guest], |[_, guest]| sky(guest).tally.tick > now + 30);
    assert_eq!((row(&sky(&mut host)), row(&predict_sky(guest.world_mut()).unwrap())), (16, 16));
}

#[test]
fn a_flood_of_controls_buys_no_speed_shots_or_nukes() {
    let (mut host, mut guest) = flying_pair("waves: [], ships: [(20, 5), (7, 22)]");
    let began = sky(&mut host).tally.tick;
    let all = Controls { steer: Steer::Up, fire: Some((i16::MAX, 20)), nuke: true, place: None };
    let mut first = 1_000;
    until([&mut host, &mut guest], |[host, guest]| {
        first += 100;
        guest.world_mut().write_message(Steering { first, controls: vec![all; 50] });
        sky(host).tally.tick >= began + 20
    });
    let sky = sky(&mut host);
    assert!((12..22).contains(&row(&sky)) && sky.bullets.len() == 1 && sky.ships[1].nukes == 0, "{sky:?}");
}

#[test]
fn a_rematch_needs_both_and_no_new_connection() {
    let (mut host, mut guest) = flying_pair("waves: [(count: 1, at: (83, 5), pace: 1)]");
    let is_done =
        |app: &&mut App| app.world().resource::<Mission>().is_done(app.world().resource(), &Link::Joined);
    until([&mut host, &mut guest], |apps| apps.iter().all(is_done));
    assert_eq!(sky(&mut host), sky(&mut guest));

    ask_for_rematch(guest.world_mut(), Seating::Same);
    until([&mut host, &mut guest], |[host, _]| host.world().resource::<Match>().their_vote.is_some());
    host.update();
    assert_ne!(stage(&host), MatchStage::Playing);
    ask_for_rematch(host.world_mut(), Seating::Same);
    until([&mut host, &mut guest], |[_, guest]| {
        stage(guest) == MatchStage::Playing && sky(guest).ships.len() == 2
    });
}

#[test]
fn whoever_is_left_waits_with_the_sky_held_and_can_fly_on_with_a_bot() {
    for host_stays in [true, false] {
        let (mut host, mut guest) =
            pair("hearts: 5, waves: [(count: 2, replaced: false, escapes: Return)]", |_| {});
        for app in [&mut host, &mut guest] {
            app.world_mut().resource_mut::<Patience>().own = Some(std::time::Duration::MAX);
        }
        until([&mut host, &mut guest], |[_, guest]| sky(guest).tally.tick > 10);
        let stays = if host_stays { &mut host } else { &mut guest };
        until([stays], |[stays]| *stays.world().resource::<Link>() == Link::Dropped);
        let held = sky(stays);
        (0..400).for_each(|_| stays.update());
        assert!(sky(stays) == held && held.tally.tick < 60 && held.saucers.len() == 2);
        fly_on_with_a_bot(stays.world_mut());
        until([stays], |[stays]| sky(stays).tally.won);
    }
}

#[test]
fn the_hosts_level_is_validated_like_a_file() {
    let (mut host, mut guest) = pair("", |mission| mission.text = "Saucer(reload: 0)".into());
    until([&mut host, &mut guest], |[_, guest]| matches!(guest.world().resource(), Link::Failed(_)));
    assert!(matches!(guest.world().resource(), Link::Failed(why) if why.contains("from-the-host.ron:1:16")));
}

#[test]
fn the_traffic_does_not_grow_with_the_frame_rate() {
    let bytes_a_second = |frames_a_second: u32| {
        let (mut host, mut guest) = flying_pair("");
        let frame = std::time::Duration::from_secs(1) / frames_a_second;
        for app in [&mut host, &mut guest] {
            app.insert_resource(bevy::time::TimeUpdateStrategy::ManualDuration(frame));
        }
        for _ in 0..7 * frames_a_second {
            host.update();
            guest.update();
        }
        let stats = guest.world().resource::<ClientStats>();
        stats.sent_bps + stats.received_bps
    };
    let (usual, fast) = (bytes_a_second(30), bytes_a_second(500));
    assert!(usual > 100.0 && fast < 1.2 * usual, "{usual} and {fast}");
}

#[test]
fn a_crowded_sky_rides_out_four_seconds_of_silence_either_way() {
    let mission =
        Mission::new(&Source::new("a.ron", include_str!("../../../tests/fixtures/faults/swarm.ron").into()));
    let mission = mission.unwrap();
    let (mut host, mut guest) = (app(), app());
    embark(host.world_mut(), mission.clone().over_the_link(LinkEnd::Host, Pilot::Idle));
    embark(guest.world_mut(), mission.over_the_link(LinkEnd::Guest, Pilot::Idle));
    dial(&mut host, None, Terms::new(MODE, ""));
    let mut relay = ManualRelay::between(&host, &mut guest, Terms::new(MODE, ""));
    let both = &[LinkEnd::Host, LinkEnd::Guest][..];
    for (heard, ticks) in
        [(both, 100), (&[LinkEnd::Host], 120), (both, 60), (&[LinkEnd::Guest], 120), (both, 60)]
    {
        let began = sky(&mut host).tally.tick;
        until([&mut host, &mut guest], |[host, _]| {
            relay.carry(heard);
            assert_ne!(*host.world().resource::<Link>(), Link::PeerLeft, "while hearing {heard:?}");
            sky(host).tally.tick >= began + ticks
        });
    }
    assert_eq!([stage(&host), stage(&guest)], [MatchStage::Playing; 2]);
    assert!(sky(&mut guest).tally.tick + 30 > sky(&mut host).tally.tick);
}

#[test]
fn both_pause_when_only_one_sides_packets_are_lost() {
    for heard in [LinkEnd::Guest, LinkEnd::Host] {
        let mission = Mission::new(&Source::new("a.ron", "Saucer(waves: [])".into())).unwrap();
        let (mut host, mut guest) = (app(), app());
        for (app, end) in [(&mut host, LinkEnd::Host), (&mut guest, LinkEnd::Guest)] {
            embark(app.world_mut(), mission.clone().over_the_link(end, Pilot::Idle));
            app.world_mut().resource_mut::<Patience>().own = Some(std::time::Duration::MAX);
        }
        dial(&mut host, None, Terms::new(MODE, ""));
        let mut relay = ManualRelay::between(&host, &mut guest, Terms::new(MODE, ""));
        // Each frame is a tick, and this returns how many of them the host played.
        let mut play = |heard: &[LinkEnd], frames, is_held_up| {
            let (began, mut frames_left) = (sky(&mut host).tally.tick, frames);
            until([&mut host, &mut guest], |_| {
                relay.carry(heard);
                frames_left -= 1;
                frames_left < 0
            });
            assert_eq!(
                [&host, &guest].map(|app| app.world().resource::<Match>().is_held_up()),
                [is_held_up; 2]
            );
            sky(&mut host).tally.tick - began
        };
        let both = [LinkEnd::Host, LinkEnd::Guest];
        assert!(play(&both, 100, false) > 50);
        assert!(play(&[heard], 45, true) < 40);
        assert_eq!(play(&[heard], 300, true), 0);
        assert!(play(&both, 300, false) > 100);
    }
}
