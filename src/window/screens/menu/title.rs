//! The title page: three ways in that lead, above small groups of all the others.

use bevy_egui::egui::{Margin, Ui, Vec2, vec2};

use super::{
    Choice, Entry, Menu, Shelf,
    panels::respond,
    shelves::{CAMPAIGN, CLASSIC},
};
use crate::{
    descent::Run,
    level_file::Library,
    window::{
        art::Ink,
        navigation::UnfinishedGame,
        ui::{Containers, Mood, button_face, text},
    },
};

const LEADING_BUTTON: Vec2 = vec2(170.0, 38.0);
const SMALL_BUTTON_HEIGHT: f32 = 18.0;
const AROUND_A_LABEL: f32 = 10.0;
const BETWEEN_GROUPS: f32 = 12.0;

/// Where on the title page an entry stands.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum TitleGroup {
    Leading,
    Classic,
    OtherGames,
    Making,
    Program,
}

impl TitleGroup {
    fn of(choice: &Choice) -> Self {
        match choice {
            Choice::Continue | Choice::Descent => Self::Leading,
            Choice::Shelf(Shelf::Folder(folder)) if folder == CAMPAIGN => Self::Leading,
            Choice::Shelf(Shelf::Folder(folder)) if folder == "crossings" => Self::Classic,
            Choice::Level(_) => Self::Classic,
            Choice::Shelf(Shelf::Editor | Shelf::OwnLevels) => Self::Making,
            Choice::Settings | Choice::Quit | Choice::Files => Self::Program,
            _ => Self::OtherGames,
        }
    }
}

/// Continue leads to the game that was left since the window opened, or else to the saved run.
pub(super) fn entries(
    library: &Library,
    unfinished: Option<&UnfinishedGame>,
    run: Option<&Run>,
    last: Entry,
) -> Vec<Entry> {
    let left_off = unfinished.map(|game| &game.level).or(run.map(|run| &run.hall.level));
    let mut entries: Vec<_> = left_off
        .map(|level| Entry::new("Continue", Choice::Continue).about(&level.name))
        .into_iter()
        .collect();
    entries.push(Entry::new("The Descent", Choice::Descent).about("Nine halls, one card a turn"));
    entries.push(Entry::new("Classic", Choice::Level(CLASSIC.into())));
    for shelf in Shelf::all(library) {
        entries.push(Entry::new(shelf.title(), Choice::Shelf(shelf)).about("Set the fires, then watch"));
    }
    entries.extend([Entry::new("Settings", Choice::Settings), last]);
    entries.sort_by_key(|entry| TitleGroup::of(&entry.choice));
    entries
}

/// Counts the entries of the upper row.
pub(super) fn leading_count(menu: &Menu) -> usize {
    menu.entries.partition_point(|entry| TitleGroup::of(&entry.choice) == TitleGroup::Leading)
}

/// Says what the highlighted entry is, for the footer.
pub(super) fn advice(menu: &Menu) -> &'static str {
    match menu.highlighted() {
        Some(Choice::Level(_)) => "The original game, with dice. Cards may be played at any time.",
        Some(Choice::Descent) => "A run of about 25 minutes, which is saved after every turn.",
        Some(Choice::Shelf(Shelf::Packs)) => {
            "Sets of levels with pieces of their own, from you or from a friend."
        }
        Some(Choice::Files) => "Save everything as one zip, or open a file.",
        _ => "Click, or use the arrow keys.",
    }
}

pub(super) fn buttons(ui: &mut Ui, menu: &Menu) {
    let mut rows = ui.padded(Margin::symmetric(6, 4)).with_gap(5.0);
    let (leading, others) = menu.entries.split_at(leading_count(menu));
    let mut row =
        centred_row(&mut rows, LEADING_BUTTON.y, (LEADING_BUTTON.x + 6.0) * leading.len() as f32 - 6.0);
    for (place, entry) in leading.iter().enumerate() {
        let is_lit = place == menu.highlight;
        let (response, mut face, ink) = button_face(&mut row, LEADING_BUTTON, Mood::lit_if(is_lit));
        let mut lines = face.downward();
        lines.add(text(&entry.label, if is_lit { ink } else { Ink::GOLD }).large().rows(1));
        lines.add(text(&entry.about, if is_lit { ink } else { Ink::STEEL }).rows(1));
        respond(&row, &response, menu, place);
        row.add_space(6.0);
    }

    let group = |entry: &Entry| TitleGroup::of(&entry.choice);
    let gaps = BETWEEN_GROUPS * (others.chunk_by(|a, b| group(a) == group(b)).count() - 1) as f32;
    let widths: Vec<_> =
        others.iter().map(|entry| text(&entry.label, Ink::BONE).size(&rows).x + AROUND_A_LABEL).collect();
    // A library with many folders gets narrower buttons.
    let squeeze = ((rows.available_width() - gaps) / widths.iter().sum::<f32>()).min(1.0);
    let mut row = centred_row(&mut rows, SMALL_BUTTON_HEIGHT, squeeze * widths.iter().sum::<f32>() + gaps);
    for (nth, entry) in others.iter().enumerate() {
        if nth > 0 && group(&others[nth - 1]) != group(entry) {
            row.add_space(BETWEEN_GROUPS);
        }
        let place = leading.len() + nth;
        let size = vec2((squeeze * widths[nth]).floor(), SMALL_BUTTON_HEIGHT);
        let (response, mut face, ink) = button_face(&mut row, size, Mood::lit_if(place == menu.highlight));
        face.middle().add(text(&entry.label, ink).rows(1));
        respond(&row, &response, menu, place);
    }
}

fn centred_row(rows: &mut Ui, height: f32, width: f32) -> Ui {
    let mut row = rows.row(height);
    row.add_space(((row.available_width() - width) / 2.0).round().max(0.0));
    row
}
