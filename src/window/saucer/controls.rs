//! Keys, clicks and sticks become a ship's controls, latched until the next tick takes them.

use bevy::prelude::*;

use crate::{
    grid::Cell,
    net::saucer::{Mission, MissionStage, Pilot, Sticks},
    saucer::{Controls, Seat},
    window::{
        Frame,
        gamepad::Held,
        intent::Intent,
        layout::Layout,
        lobby,
        screen::{Help, Home, Screen, attending},
        stage::Lens,
    },
};

pub(super) fn plugin(app: &mut App) {
    let at_the_controls = || attending(Screen::Saucer).and_then(resource_exists::<Mission>);
    app.init_resource::<Sights>().add_observer(obey.run_if(at_the_controls()));
    app.add_systems(Update, (aim, hold).chain().before(Frame::Input).run_if(at_the_controls()));
    app.add_systems(OnEnter(Help::Shown), pause.run_if(resource_exists::<Mission>));
}

/// The cell of the field that the pointer, or a gamepad's right stick, aims at.
#[derive(Resource, Default)]
pub struct Sights(pub Option<Cell>);

fn aim(
    window: Single<&Window>,
    (lens, layout, showing): (Res<Lens>, Res<Layout>, Res<super::Showing>),
    (mission, pads): (Res<Mission>, Query<&Gamepad>),
    mut sights: ResMut<Sights>,
) {
    let pointer = window.physical_cursor_position().filter(|&pixel| layout.stage_pixels().contains(pixel));
    let tilt = pads.iter().map(Gamepad::right_stick).find(|tilt| tilt.length() > 0.3);
    let ship = own(&mission, Seat::First).and_then(|seat| showing.sky.ship(seat));
    sights.0 = match tilt.zip(ship) {
        Some((tilt, ship)) => Some(ship.nose() + Cell::new(30, (-14.0 * tilt.y) as i32)),
        None => pointer.map(|pixel| lens.cell_at(pixel)),
    };
}

/// The ship that those keys fly. A lone player may use either set.
fn own(mission: &Mission, keys: Seat) -> Option<Seat> {
    [keys, Seat::First, Seat::Second].into_iter().find(|&seat| mission.crew[seat as usize] == Pilot::Player)
}

fn hold(
    held: Held,
    mouse: Res<ButtonInput<MouseButton>>,
    mission: Res<Mission>,
    sights: Res<Sights>,
    mut sticks: ResMut<Sticks>,
) {
    let aiming = mouse.pressed(MouseButton::Left)
        || held.pads.iter().any(|pad| pad.pressed(GamepadButton::RightTrigger2));
    for intent in
        held.intents().chain(aiming.then_some(Intent::Click)).filter(|it| !matches!(it, Intent::Nuke(_)))
    {
        latch(intent, &mission, &sights, &mut sticks);
    }
}

fn latch(intent: Intent, mission: &Mission, sights: &Sights, sticks: &mut Sticks) {
    let (keys, controls) = match intent {
        Intent::Steer(keys, steer) => (keys, Controls { steer, ..default() }),
        Intent::Fire(keys) => (keys, Controls { fire: Controls::STRAIGHT_AHEAD, ..default() }),
        Intent::Nuke(keys) => (keys, Controls { nuke: true, ..default() }),
        Intent::Click => (Seat::First, Controls { fire: sights.0.and_then(Controls::at), ..default() }),
        _ => return,
    };
    if let Some(seat) = own(mission, keys).filter(|_| mission.stage == MissionStage::Flying) {
        sticks.0[seat as usize] = sticks.0[seat as usize].then(controls);
    }
}

fn obey(
    intent: On<Intent>,
    mut mission: ResMut<Mission>,
    sights: Res<Sights>,
    mut sticks: ResMut<Sticks>,
    mut commands: Commands,
) {
    match *intent {
        Intent::Start if mission.stage == MissionStage::Paused => mission.stage = MissionStage::Flying,
        Intent::Start => commands.run_system_cached(pause),
        Intent::Restart if mission.has_peer() => commands.queue(Mission::ask_for_rematch),
        Intent::Restart => mission.stage = MissionStage::Waiting,
        Intent::Quit => commands.run_system_cached(lobby::quit),
        Intent::Back => commands
            .run_system_cached(|home: Res<Home>, mut next: ResMut<NextState<Screen>>| next.set(home.0)),
        intent => latch(intent, &mission, &sights, &mut sticks),
    }
}

/// One player cannot stop the other's game.
fn pause(mut mission: ResMut<Mission>) {
    if mission.stage == MissionStage::Flying && !mission.has_peer() {
        mission.stage = MissionStage::Paused;
    }
}
