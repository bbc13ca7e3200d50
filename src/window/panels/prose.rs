//! Text, set in the game's lettering, with the names of things in their own colours.

use bevy_egui::egui::{
    Align, FontId, TextFormat,
    text::{LayoutJob, TextWrapping},
};

use crate::{
    pieces::Kind,
    window::art::{Ink, font, kind_ink, kind_sprite},
};

pub const PREMISE: &str = "The heroes walk by themselves, and fight whatever they meet. You are Lady Gwendolyn: \
                           all you may do is place hazards, which hurt friend and foe alike.";

pub const HUNT_PREMISE: &str = "The Explorer sees only two cells around it. An axe fells trees, a key opens doors, \
                                and dynamite blasts anything, once.";

pub const DUEL_PREMISE: &str = "The hero wins by bringing the gold home. The keeper wins if the hero dies, or \
                                runs out of turns.";

pub fn plain(text: &str, ink: Ink) -> LayoutJob {
    enlarged(text, ink, 1.0)
}

pub fn enlarged(text: &str, ink: Ink, times: f32) -> LayoutJob {
    LayoutJob::single_section(text.into(), format(ink, times))
}

pub fn coloured(text: &str, ink: Ink) -> LayoutJob {
    let mut job = LayoutJob::default();
    for word in text.split_inclusive([' ', '\n']) {
        let (name, rest) = word.split_at(word.trim_end_matches(|c: char| !c.is_alphabetic()).len());
        job.append(name, 0.0, format(ink_of(name).unwrap_or(ink), 1.0));
        job.append(rest, 0.0, format(ink, 1.0));
    }
    job
}

/// At most `rows` lines of `width`, ending in an ellipsis if there is more.
pub fn within(job: LayoutJob, width: f32, rows: usize) -> LayoutJob {
    let wrap =
        TextWrapping { max_width: width, max_rows: rows, break_anywhere: rows == 1, ..Default::default() };
    LayoutJob { wrap, ..job }
}

pub fn centred(job: LayoutJob) -> LayoutJob {
    LayoutJob { halign: Align::Center, ..job }
}

fn format(ink: Ink, times: f32) -> TextFormat {
    let size = font::SIZE * times;
    TextFormat { line_height: Some(size), ..TextFormat::simple(FontId::proportional(size), ink.into()) }
}

fn ink_of(name: &str) -> Option<Ink> {
    let kind = Kind::ALL.into_iter().find(|&kind| kind_sprite(kind).eq_ignore_ascii_case(name));
    Some(match name.to_ascii_lowercase().as_str() {
        _ if let Some(kind) = kind => kind_ink(kind),
        "emerald" => Ink::GLINT,
        "fireball" | "rollingfireball" | "arrowwall" | "gold" => Ink::GOLD,
        _ => return None,
    })
}
