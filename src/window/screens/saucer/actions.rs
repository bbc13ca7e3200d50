//! Keys, clicks and sticks become a ship's controls, which are held until the next tick takes them.

use bevy::prelude::*;

use crate::{
    grid::Cell,
    net::{
        matches::{Match, Rival, Seating, ask_for_rematch},
        saucer::{Mission, Pilot, RaidOutcome, Sticks, fly_on_with_a_bot},
    },
    saucer::{Controls, Seat, Steer},
    window::{
        camera::{Lens, StagePointer},
        input::{AddActions, Control, HeldControls, ScreenAction},
        navigation::{AddStake, OpenNextLevel, after_asking, go_home, quit_the_game_for_two},
        session::SkyOnShow,
        sky_view::Crosshair,
        state::{FrameSet, Overlay, Screen, has_focus},
        ui::{Layout, Stage},
    },
};

/// The right stick aims once it is tilted further than this.
const AIMING_TILT: f32 = 0.3;
/// The right stick aims this many columns ahead of the ship, and up to this many rows above or below it.
const STICK_REACH: Cell = Cell::new(30, 14);

/// From this far ahead, an ArrowWall is spent before it drifts back to the ships.
const FAR_AHEAD: Cell = Cell::new(42, 0);

pub(super) fn plugin(app: &mut App) {
    app.add_actions::<RaidAction, _>(has_focus(Screen::Saucer)).add_observer(run_the_mission);
    app.add_actions::<ShipAction, _>(has_focus(Screen::Saucer)).add_observer(work_the_ship);
    app.add_observer(place_on_a_right_click.run_if(in_state(Screen::Saucer)));
    app.add_systems(OnEnter(Screen::Saucer), |mut commands: Commands| {
        commands.spawn((Name::new("Crosshair"), Crosshair::default(), DespawnOnExit(Screen::Saucer)));
    });
    let at_the_controls = has_focus(Screen::Saucer).and_then(resource_exists::<Mission>);
    app.add_systems(
        Update,
        (aim, repeat_held_controls).chain().before(FrameSet::Input).run_if(at_the_controls),
    );
    app.add_systems(OnExit(Overlay::None), pause.run_if(resource_exists::<Mission>));
    app.add_stake(Screen::Saucer, raid_under_way);
}

#[derive(Event, Clone, Copy, Debug, PartialEq)]
pub(super) enum RaidAction {
    TogglePause,
    Rematch,
    /// Opens the next raid after a victory, or gives a missing pilot's ship to a bot.
    FlyOn,
    Leave,
    Quit,
}

impl ScreenAction for RaidAction {
    const CONTROLS: &[(Control, Self)] = &[
        (Control::PauseRaid, Self::TogglePause),
        (Control::Rematch, Self::Rematch),
        (Control::FlyOn, Self::FlyOn),
        (Control::Back, Self::Leave),
        (Control::QuitRaid, Self::Quit),
    ];
}

/// The seat says whose keys were used. A lone player's ship obeys both sets.
#[derive(Event, Clone, Copy, Debug, PartialEq)]
pub(super) enum ShipAction {
    Steer(Seat, Steer),
    FireAhead(Seat),
    FireAt(Cell),
    Nuke(Seat),
    /// Places the card at the crosshair or, if these keys have none, far ahead of the ship.
    Place(Seat),
}

impl ShipAction {
    /// Steering and firing go on for as long as they are held. A nuke or a card takes a fresh press.
    pub fn repeats(self) -> bool {
        !matches!(self, Self::Nuke(_) | Self::Place(_))
    }
}

impl ScreenAction for ShipAction {
    const CONTROLS: &[(Control, Self)] = {
        use Seat::*;
        &[
            (Control::Steer(First, Steer::Up), Self::Steer(First, Steer::Up)),
            (Control::Steer(First, Steer::Down), Self::Steer(First, Steer::Down)),
            (Control::Fire(First), Self::FireAhead(First)),
            (Control::Nuke(First), Self::Nuke(First)),
            (Control::Steer(Second, Steer::Up), Self::Steer(Second, Steer::Up)),
            (Control::Steer(Second, Steer::Down), Self::Steer(Second, Steer::Down)),
            (Control::Fire(Second), Self::FireAhead(Second)),
            (Control::Nuke(Second), Self::Nuke(Second)),
            (Control::PlaceCard(First), Self::Place(First)),
            (Control::PlaceCard(Second), Self::Place(Second)),
        ]
    };
}

fn run_the_mission(
    action: On<RaidAction>,
    mission: If<Res<Mission>>,
    mut current: If<ResMut<Match>>,
    mut commands: Commands,
) {
    match *action {
        RaidAction::TogglePause => {
            let is_paused = current.is_paused();
            current.set_paused(!is_paused);
        }
        RaidAction::Rematch if current.rival != Rival::Here => {
            commands.queue(|world: &mut World| ask_for_rematch(world, Seating::Same))
        }
        RaidAction::Rematch => commands
            .queue(after_asking("Start again", |world: &mut World| world.resource_mut::<Match>().restart())),
        RaidAction::FlyOn if current.is_held_up() => commands.queue(fly_on_with_a_bot),
        RaidAction::FlyOn if leads_on(&mission, &current) => commands.trigger(OpenNextLevel),
        RaidAction::FlyOn => {}
        RaidAction::Leave => commands.queue(after_asking("Leave", go_home)),
        RaidAction::Quit => commands.queue(after_asking("Quit", quit_the_game_for_two)),
    }
}

fn raid_under_way(current: Option<Res<Match>>) -> Option<&'static str> {
    current?.is_playing().then_some("raid")
}

/// Whether this mission has been won, on one machine, so that the next may be opened.
pub(super) fn leads_on(mission: &Mission, current: &Match) -> bool {
    current.rival == Rival::Here && mission.outcome == Some(RaidOutcome::Won)
}

fn pause(mut current: If<ResMut<Match>>) {
    current.set_paused(true);
}

fn work_the_ship(
    action: On<ShipAction>,
    mission: If<Res<Mission>>,
    current: If<Res<Match>>,
    crosshair: Single<&Crosshair>,
    shown: If<Res<SkyOnShow>>,
    mut sticks: ResMut<Sticks>,
) {
    let (keys, controls) = match *action {
        ShipAction::Steer(keys, steer) => (keys, Controls { steer, ..default() }),
        ShipAction::FireAhead(keys) => (keys, Controls { fire: Controls::STRAIGHT_AHEAD, ..default() }),
        ShipAction::FireAt(cell) => (Seat::First, Controls { fire: Controls::at(cell), ..default() }),
        ShipAction::Nuke(keys) => (keys, Controls { nuke: true, ..default() }),
        ShipAction::Place(keys) => {
            let ship = ship_flown_by(keys, &mission).and_then(|seat| shown.sky.ship(seat));
            let site =
                crosshair.cell.filter(|_| keys == Seat::First).or(ship.map(|ship| ship.nose() + FAR_AHEAD));
            (keys, Controls { place: site.and_then(Controls::at), ..default() })
        }
    };
    if let Some(seat) = ship_flown_by(keys, &mission).filter(|_| current.is_moving()) {
        let stick = &mut sticks.0[seat as usize];
        *stick = stick.then(controls);
    }
}

pub(super) fn ship_flown_by(keys: Seat, mission: &Mission) -> Option<Seat> {
    [keys, Seat::First, Seat::Second].into_iter().find(|&seat| mission.crew[seat as usize] == Pilot::Player)
}

fn place_on_a_right_click(pointer: On<StagePointer>, mut commands: Commands) {
    if *pointer == StagePointer::RightClicked {
        commands.trigger(ShipAction::Place(Seat::First));
    }
}

fn repeat_held_controls(held: HeldControls, crosshair: Single<&Crosshair>, mut commands: Commands) {
    for action in held.actions().filter(|action: &ShipAction| action.repeats()) {
        commands.trigger(action);
    }
    if let Some(cell) = crosshair.cell.filter(|_| held.is_button_down(GamepadButton::RightTrigger2)) {
        commands.trigger(ShipAction::FireAt(cell));
    }
}

/// Puts the crosshair where a gamepad's right stick points, or else under the mouse.
fn aim(
    window: Single<&Window>,
    lens: Single<&Lens>,
    (layout, stage): (Res<Layout>, Res<Stage>),
    mission: Res<Mission>,
    shown: If<Res<SkyOnShow>>,
    pads: Query<&Gamepad>,
    mut crosshair: Single<&mut Crosshair>,
) {
    let pointer =
        window.physical_cursor_position().filter(|&pixel| layout.in_pixels(stage.rect).contains(pixel));
    let tilt = pads.iter().map(Gamepad::right_stick).find(|tilt| tilt.length() > AIMING_TILT);
    let ship = ship_flown_by(Seat::First, &mission).and_then(|seat| shown.sky.ship(seat));
    crosshair.card = ship.and_then(|ship| ship.card);
    crosshair.cell = match tilt.zip(ship) {
        Some((tilt, ship)) => {
            Some(ship.nose() + Cell::new(STICK_REACH.x, (-STICK_REACH.y as f32 * tilt.y) as i32))
        }
        None => pointer.map(|pixel| lens.cell_at(pixel)),
    };
}
