//! What any game for two says of the other player: that they are missing, and whether they want a rematch.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::egui::Ui;

use crate::{
    board::tale::capitalised,
    net::{
        link::{Absence, HostAddress, Link, SeatLost},
        matches::{Match, Rival, Seating},
    },
    window::{
        art::Ink,
        input::{AddActions, Control, ScreenAction},
        notices::Notices,
        state::Overlay,
        ui::{Button, Containers, Mood, button_row, key_button, text},
    },
};

pub(super) fn plugin(app: &mut App) {
    app.add_actions::<OpenTheSeat, _>(resource_exists::<Absence>.and_then(in_state(Overlay::None)));
    app.add_observer(|_: On<OpenTheSeat>, mut absence: If<ResMut<Absence>>| absence.is_seat_open ^= true);
    app.add_observer(|lost: On<SeatLost>, mut notices: ResMut<Notices>| {
        notices.tell(capitalised(lost.0.clone()) + ".")
    });
}

/// The host agrees that someone else may take the seat, or takes that back.
#[derive(Event, Clone, Copy, Debug, PartialEq)]
struct OpenTheSeat;

impl ScreenAction for OpenTheSeat {
    const CONTROLS: &[(Control, Self)] = &[(Control::OpenTheSeat, Self)];
}

/// A system that has this runs only while the peer is missing.
#[derive(SystemParam)]
pub struct AbsenceDialog<'w> {
    absence: If<Res<'w, Absence>>,
    host: If<Res<'w, HostAddress>>,
    current: If<Res<'w, Match>>,
    time: Res<'w, Time<Real>>,
}

impl AbsenceDialog<'_> {
    /// Shows it if a match is being held up. `who` begins a sentence.
    pub fn show<A: ScreenAction>(
        &self,
        ui: &mut Ui,
        who: &str,
        buttons: impl IntoIterator<Item = Button<A>>,
    ) {
        if !self.current.is_held_up() {
            return;
        }
        let seconds = self.time.elapsed().saturating_sub(self.absence.since).as_secs();
        let (address, is_host, is_open) =
            (self.host.0.0, self.current.rival == Rival::Guest, self.absence.is_seat_open);
        let remedy = match (is_host, is_open) {
            (false, _) => format!("Calling {address} again..."),
            (true, false) => format!("Only they can join again, at {address}."),
            (true, true) => format!("Anyone can take the seat, at {address}."),
        };
        ui.dialog(290.0, "Paused", |ui| {
            ui.row(14.0).middle().add(text(format!("{who} has been missing for {seconds} s."), Ink::BONE));
            ui.row(18.0).middle().add(text(remedy, Ink::STEEL));
            if is_host {
                let open =
                    key_button("Let someone else take the seat", OpenTheSeat).mood(Mood::lit_if(is_open));
                button_row(&mut ui.control_row(20.0), 0.0, [open]);
                ui.add_space(3.0);
            }
            button_row(&mut ui.control_row(20.0), 3.0, buttons);
        });
    }
}

/// Says how a rematch stands, unless nobody has asked for one and both could.
pub fn on_a_rematch(current: &Match, link: &Link) -> Option<&'static str> {
    match (current.their_vote, current.our_vote) {
        _ if !current.is_the_rival_present(link) => Some("The other player has left."),
        (Some(Seating::Swapped), _) => Some("Your friend wants to swap seats!"),
        (Some(Seating::Same), _) => Some("Your friend wants a rematch!"),
        (None, ours) => ours.map(|_| "Waiting for your friend to agree..."),
    }
}
