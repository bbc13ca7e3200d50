//! The dialog that covers a game for two while the other player is missing.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::egui::Ui;

use crate::{
    net::link::{Absence, HostAddress},
    window::{
        art::Ink,
        input::ScreenAction,
        ui::{Button, Containers, button_row, text},
    },
};

/// A system that has this runs only while the peer is missing.
#[derive(SystemParam)]
pub struct AbsenceDialog<'w> {
    absence: If<Res<'w, Absence>>,
    host: If<Res<'w, HostAddress>>,
    time: Res<'w, Time<Real>>,
}

impl AbsenceDialog<'_> {
    /// `who` begins a sentence. `is_guest` says whether it is this machine that must call again.
    pub fn show<A: ScreenAction>(
        &self,
        ui: &mut Ui,
        who: &str,
        is_guest: bool,
        buttons: impl IntoIterator<Item = Button<A>>,
    ) {
        let seconds = self.time.elapsed().saturating_sub(self.absence.since).as_secs();
        let address = self.host.0.0;
        let remedy = if is_guest {
            format!("Calling {address} again...")
        } else {
            format!("They can join again at {address}.")
        };
        ui.dialog(290.0, "Paused", |ui| {
            ui.row(14.0).middle().add(text(format!("{who} has been missing for {seconds} s."), Ink::BONE));
            ui.row(18.0).middle().add(text(remedy, Ink::STEEL));
            button_row(&mut ui.control_row(20.0), 3.0, buttons);
        });
    }
}
