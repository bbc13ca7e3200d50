//! The panels around the field: the score, each ship's gun and nukes, the keys, and the pause.

use std::time::Duration;

use bevy::prelude::{App, In, IntoScheduleConfigs, IntoSystem, Res, in_state, resource_exists};
use bevy_egui::egui::{Align2, Color32, Margin, Ui, vec2};

use super::actions::RaidAction;
use crate::{
    net::{
        link::round_trip,
        matches::{Match, Rival},
        saucer::{Mission, Pilot},
    },
    pieces::craft::TICKS_A_SECOND,
    saucer::{
        Seat::{self, First, Second},
        Ship,
        Steer::{Down, Up},
    },
    window::{
        art::{Ink, font, ship_sprite},
        hud::AbsenceDialog,
        input::{Control::*, InputDevice, KeyLabels, Keymap},
        session::SkyOnShow,
        sky_view::card_sprite,
        state::{Overlay, Screen},
        ui::{
            AddPanels, Canvas, Containers, KeyList, Mood, Painting, Stage, bar_with_dial, button_row, footer,
            heading, help_page, icon, key_button, meter, text,
        },
    },
};

const GAUGE_WIDTH: f32 = 122.0;
const HELP: &str = "Clear the last wave before either ship loses its last heart. A shield lets only the ship of its \
                    colour through. Fly into a crate to take it. A Fireball or an ArrowWall drifts back at you, and spares no one.";
const FIRST_SHIPS_KEYS: KeyList = &[
    (&[Steer(First, Up), Steer(First, Down)], "Fly, or hold near the ship"),
    (&[Fire(First)], "Fire ahead; a click aims"),
    (&[Nuke(First)], "Nuke every saucer"),
    (&[PlaceCard(First)], "Place a card, or right click"),
    (&[PauseRaid], "Pause, on one machine"),
    (&[Rematch], "Rematch"),
];
const SECOND_SHIPS_KEYS: KeyList = &[
    (&[Steer(Second, Up), Steer(Second, Down)], "A second player flies"),
    (&[Fire(Second)], "... fires"),
    (&[Nuke(Second)], "... nukes"),
    (&[PlaceCard(Second)], "... and places a card"),
    (&[Back], "Go back"),
    (&[QuitRaid], "Quit"),
];

pub(super) fn plugin(app: &mut App) {
    let panels = (
        round_trip.pipe(top_bar),
        raid_footer,
        pause_dialog.run_if(in_state(Overlay::None)),
        absence_dialog,
        countdown,
    );
    app.add_panels(Screen::Saucer, panels.run_if(resource_exists::<Mission>));
    app.add_help(Screen::Saucer, |mut canvas: Canvas| {
        help_page(&mut canvas, HELP, &[FIRST_SHIPS_KEYS], &[SECOND_SHIPS_KEYS]);
    });
}

fn top_bar(
    In(round_trip): In<Option<Duration>>,
    mut canvas: Canvas,
    mission: Res<Mission>,
    shown: Res<SkyOnShow>,
) {
    let sky = &shown.sky;
    let [mut left, mut right] = bar_with_dial(&mut canvas, "SCORE", sky.tally.score);
    let seconds = sky.tally.tick / TICKS_A_SECOND;
    let round_trip =
        round_trip.map_or(String::new(), |time| format!("  ·  round trip {} ms", time.as_millis()));
    let waves = &mission.raid.waves;
    let to_come =
        match (mission.raid.last_wave(), waves.iter().filter(|wave| wave.after > sky.tally.tick).count()) {
            (None, _) => format!("saucers: {}", sky.saucers.len()),
            (_, 0) => format!("last wave: {} left", sky.saucers.len()),
            (_, later) => format!("wave {} of {}", waves.len() - later, waves.len()),
        };
    let status = format!("{}:{:02}  ·  {to_come}{round_trip}", seconds / 60, seconds % 60);
    heading(&mut left, &mission.raid.name, &status);

    right.add_space(2.0);
    for seat in [Second, First] {
        let mut gauge = right.column(GAUGE_WIDTH).rightward();
        right.add_space(8.0);
        if mission.crew[seat as usize] != Pilot::Absent {
            ship_gauge(&mut gauge, seat, &mission, &shown);
        }
    }
}

/// Draws a ship with its pilot's name and, while it flies, how far its gun has reloaded and its nukes.
fn ship_gauge(row: &mut Ui, seat: Seat, mission: &Mission, shown: &SkyOnShow) {
    let ship = shown.sky.ship(seat);
    row.add(icon(ship_sprite(seat)).tinted(greyed_unless(ship.is_some())));
    let mut details = row.padded(Margin { left: 5, right: 2, top: 4, bottom: 0 });
    let mut gun = details.padded(Margin { top: 1, ..Margin::ZERO }).with_gap(4.0);
    let mut label = gun.row(font::SIZE).with_gap(1.0);
    label.add(match mission.crew[seat as usize] {
        Pilot::Player if mission.crew == [Pilot::Player; 2] => {
            text(["Blue", "Gold"][seat as usize], Ink::BONE)
        }
        Pilot::Player => text("You", Ink::GOLD),
        Pilot::Peer => text("Friend", Ink::STEEL),
        _ => text("Bot", Ink::STEEL),
    });
    let Some(Ship { may_fire, nukes, hearts, card, .. }) = ship else { return };
    for nth in (0..mission.raid.hearts).filter(|_| mission.raid.hearts > 1) {
        label.add(icon(if nth < hearts { "heart" } else { "heart_lost" }));
    }
    if let Some(card) = card {
        let corner = row.max_rect().left_bottom() + vec2(0.0, -1.0);
        let plate = Align2::LEFT_BOTTOM.anchor_size(corner, vec2(20.0, 20.0));
        row.plate(plate, Ink::PANEL, Ink::GOLD);
        icon(&card_sprite(card)).paint(row, plate.center(), Align2::CENTER_CENTER);
    }
    let wait = (f64::from(may_fire) - shown.time).max(0.0) as f32 / f32::from(mission.raid.reload);
    let ink = if wait > 0.0 { Ink::LIT_STONE } else { [Ink::SKY, Ink::GOLD][seat as usize] };
    meter(&mut gun, vec2(52.0, 8.0), 2.0, 1.0 - wait, ink);

    let nuke = icon("nuke").tinted(greyed_unless(nukes > 0));
    let mut stock = details.leftward().column(nuke.size(row).x.max(12.0)).downward().with_gap(1.0);
    stock.add(nuke);
    stock.add(text(format!("×{nukes}"), Ink::SILVER));
}

fn greyed_unless(is_there: bool) -> Color32 {
    if is_there { Color32::WHITE } else { Ink::STONE.into() }
}

fn raid_footer(
    mut canvas: Canvas,
    (keymap, labels): (Res<Keymap>, Res<KeyLabels>),
    (mission, current): (Res<Mission>, Res<Match>),
    shown: Res<SkyOnShow>,
) {
    if current.has_ended() {
        return footer(&mut canvas, "", &[(QuitRaid, "Quit")]);
    }
    // Two players at one machine use the keyboard, or at least the second does.
    let is_shared = mission.crew == [Pilot::Player; 2];
    let name = |control| if is_shared { keymap.key_name(control, &labels) } else { canvas.key_name(control) };
    let keys_of = |seat| [Steer(seat, Up), Steer(seat, Down), Fire(seat), Nuke(seat)].map(name);
    let holder = shown
        .sky
        .ships
        .iter()
        .find(|ship| ship.card.is_some() && mission.crew[ship.seat as usize] == Pilot::Player);
    let advice = if *canvas.device == InputDevice::Touch {
        match holder.and_then(|ship| ship.card) {
            Some(card) => format!("Card places the {card:?}. It drifts back at you, and spares no one."),
            None => "Hold a finger on the sky to shoot there, or near your ship to fly it.".into(),
        }
    } else if let Some(&Ship { seat, card: Some(card), .. }) = holder {
        let keys = if is_shared { seat } else { First };
        let click = if keys == First && *canvas.device == InputDevice::KeysAndMouse {
            ", or a right click,"
        } else {
            ""
        };
        format!(
            "{}{click} places the {card:?}. It drifts back at you, and spares no one.",
            name(PlaceCard(keys))
        )
    } else if is_shared {
        let [blue, gold] =
            Seat::BOTH.map(keys_of).map(|[up, down, fire, nuke]| format!("{up} and {down}, {fire}, {nuke}"));
        format!("Blue: {blue}.    Gold: {gold}.")
    } else {
        let [up, down, fire, _] = keys_of(First);
        let mouse = if *canvas.device == InputDevice::KeysAndMouse { " Click to shoot there." } else { "" };
        format!("{up} and {down} fly, and {fire} shoots ahead.{mouse}")
    };
    let mut keys = vec![if current.rival != Rival::Here { (QuitRaid, "Quit") } else { (PauseRaid, "Pause") }];
    // Fingers have a pad for it.
    if !canvas.layout.is_for_fingers() {
        keys.insert(0, (Nuke(First), "Nuke"));
    }
    footer(&mut canvas, &advice, &keys);
}

fn pause_dialog(mut canvas: Canvas, stage: Res<Stage>, current: Res<Match>) {
    if current.is_paused() {
        canvas.region("pause", stage.rect).dialog(170.0, "Paused", |ui| {
            button_row(
                &mut ui.control_row(20.0),
                0.0,
                [key_button("Fly on", RaidAction::TogglePause).mood(Mood::Lit)],
            );
        });
    }
}

fn absence_dialog(mut canvas: Canvas, stage: Res<Stage>, current: Res<Match>, dialog: AbsenceDialog) {
    let who = if current.rival == Rival::Host { "The blue ship's pilot" } else { "The gold ship's pilot" };
    let buttons = [key_button("A bot instead", RaidAction::FlyOn), key_button("Leave", RaidAction::Leave)];
    dialog.show(&mut canvas.region("absence", stage.rect), who, buttons);
}

fn countdown(mut canvas: Canvas, stage: Res<Stage>, current: Res<Match>) {
    if current.is_playing() && !current.countdown.is_zero() && !current.is_held_up() {
        let words = format!("Get ready: {}", current.countdown.as_secs_f32().ceil());
        canvas.region("countdown", stage.rect).middle().add(text(words, Ink::GOLD).large());
    }
}
