//! The title page: the ways in that lead, above a row of small buttons for all else.

use bevy_egui::egui::{Margin, Ui, Vec2, vec2};

use super::{
    Choice, Entry, Menu, Shelf,
    panels::respond,
    shelves::{CAMPAIGN, CLASSIC},
};
use crate::{
    descent::Run,
    window::{
        art::Ink,
        input::InputDevice,
        navigation::UnfinishedGame,
        ui::{Containers, Layout, Mood, button_face, text},
    },
};

const LEADING_BUTTON: Vec2 = vec2(170.0, 38.0);
const SMALL_BUTTON: Vec2 = vec2(76.0, 18.0);
const GAP: f32 = 5.0;
/// The small buttons are the last entries, and there are this many.
const SMALL_BUTTONS: usize = 5;

/// Continue leads to the game that was left since the window opened, or else to the saved run.
pub(super) fn entries(unfinished: Option<&UnfinishedGame>, run: Option<&Run>, last: Entry) -> Vec<Entry> {
    let left_off = unfinished.map(|game| &game.level).or(run.map(|run| &run.hall.level));
    let resume = left_off.map(|level| Entry::new("Continue", Choice::Continue).about(&level.name));
    let leading = [
        Entry::new("The Descent", Choice::Descent).about("Three acts, one card a turn"),
        Shelf::Folder(CAMPAIGN.into()).entry(),
        Entry::new("Classic", Choice::Level(CLASSIC.into())).about("The original, with dice"),
    ];
    let small: [_; SMALL_BUTTONS] = [
        Shelf::MoreGames.entry(),
        Shelf::Editor.entry(),
        Shelf::OwnLevels.entry(),
        Entry::new("Settings", Choice::Settings),
        last,
    ];
    resume.into_iter().chain(leading).chain(small).collect()
}

/// Counts the entries that have a large button.
pub(super) fn leading_count(menu: &Menu) -> usize {
    menu.entries.len().saturating_sub(SMALL_BUTTONS)
}

/// Says what the highlighted entry is, for the footer.
pub(super) fn advice(menu: &Menu, device: InputDevice) -> &'static str {
    match menu.highlighted() {
        Some(Choice::Level(_)) => "The original game, with dice. Cards may be played at any time.",
        Some(Choice::Descent) => "A run of about half an hour, which is saved after every turn.",
        Some(Choice::Shelf(Shelf::MoreGames)) => {
            "Crossings, a treasure hunt, a duel, a shooter, and packs of levels."
        }
        Some(Choice::Files) => "Save everything as one zip, or open a file.",
        _ => device.how_to_choose(),
    }
}

/// The height that the buttons take. In an upright window, each large one has a row of its own.
pub(super) fn buttons_height(layout: &Layout, menu: &Menu) -> f32 {
    let rows = if layout.is_upright { leading_count(menu) } else { 1 };
    rows as f32 * (layout.tappable(LEADING_BUTTON.y) + GAP) + layout.tappable(SMALL_BUTTON.y) + 2.0 * GAP
}

pub(super) fn buttons(ui: &mut Ui, layout: &Layout, menu: &Menu) {
    let mut rows = ui.padded(Margin::same(GAP as i8)).with_gap(GAP);
    let places: Vec<_> = (0..menu.entries.len()).collect();
    let (leading, small) = places.split_at(leading_count(menu));
    let (in_a_row, widest) =
        if layout.is_upright { (1, f32::MAX) } else { (leading.len(), LEADING_BUTTON.x) };
    for places in leading.chunks(in_a_row.max(1)) {
        centred_row(&mut rows.control_row(LEADING_BUTTON.y), widest, places, menu, |face, entry, ink| {
            let is_lit = ink == Ink::BARK;
            let mut lines = face.downward();
            lines.add(text(&entry.label, if is_lit { ink } else { Ink::GOLD }).large().rows(1));
            lines.add(text(&entry.about, if is_lit { ink } else { Ink::STEEL }).rows(1));
        });
    }
    centred_row(&mut rows.control_row(SMALL_BUTTON.y), SMALL_BUTTON.x, small, menu, |face, entry, ink| {
        face.middle().add(text(&entry.label, ink).rows(1));
    });
}

/// Adds a button for each of the entries at these places, all of one width, in the middle of the row.
fn centred_row(
    row: &mut Ui,
    widest: f32,
    places: &[usize],
    menu: &Menu,
    label: impl Fn(&mut Ui, &Entry, Ink),
) {
    let (room, count) = (row.available_width() + GAP, places.len() as f32);
    let size = vec2(((room / count).floor() - GAP).min(widest), row.available_height());
    row.add_space(((room - (size.x + GAP) * count) / 2.0).floor());
    for &place in places {
        let (response, mut face, ink) = button_face(row, size, Mood::lit_if(place == menu.highlight));
        label(&mut face, &menu.entries[place], ink);
        respond(row, &response, menu, place);
        row.add_space(GAP);
    }
}
