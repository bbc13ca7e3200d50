//! The settings, as one list.

use bevy::prelude::{App, IntoScheduleConfigs, Res, ResMut, in_state};
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{Align2, Rect, vec2},
};

use super::{
    Coat, footer,
    pen::{Easel, Mood},
    top_bar,
};
use crate::{
    store::{Settings, Stored},
    window::{
        art::Ink,
        intent::{Deaf, Intent},
        keys::Keymap,
        screen::Screen,
        settings::{DIALS, Highlight, ROWS, binding_in},
    },
};

const LABELS: f32 = 130.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, settings.in_set(Coat::Panels).run_if(in_state(Screen::Settings)));
}

fn settings(
    mut easel: Easel,
    highlight: Res<Highlight>,
    keymap: Res<Keymap>,
    deaf: Option<Res<Deaf>>,
    mut settings: ResMut<Stored<Settings>>,
) {
    let layout = *easel.layout;
    let mut pen = easel.pen("settings");
    top_bar::banner(&pen, layout.top_bar, "Settings");
    let room = pen.panel(
        Rect::from_center_size(layout.choices.center().round(), vec2(440.0, layout.choices.height())),
        "As you like it",
    );
    pen.list(room.shrink(3.0), (ROWS, 21.0), highlight.0, |pen, row, rect| {
        let (rect, is_here) = (rect.shrink2(vec2(2.0, 1.0)), row == highlight.0);
        if let Some(dial) = DIALS.get(row) {
            let lit = (dial.get)(&settings).min(dial.answers.len() - 1);
            if let Some(answer) =
                pen.segments(pen.label(rect, LABELS, dial.label, is_here), dial.label, dial.answers, lit)
            {
                (dial.set)(&mut settings, answer);
                pen.mean(Intent::Pick(row));
            }
            return;
        }
        let (label, words) = match binding_in(row) {
            Some(binding) if is_here && deaf.is_some() => (binding.name, "Press a key, or Esc".into()),
            Some(binding) => (binding.name, pen.labels.of(keymap.keys(binding)[0])),
            None => ("Keys", "Reset them all".into()),
        };
        let (button, rest) = pen.label(rect, LABELS, label, is_here).split_left_right_at_fraction(0.45);
        let screen = binding_in(row).map_or("", |binding| match binding.screens {
            [Screen::Play] => "on a board",
            [Screen::Editor] => "in the editor",
            [Screen::Lobby] => "in a lobby",
            [Screen::Saucer] => "in Saucer Shoot",
            [Screen::Play, Screen::Editor] => "on a board, and in the editor",
            [Screen::Play, Screen::Menu] => "in a long story",
            screens if screens.contains(&Screen::Saucer) => "anywhere",
            _ => "anywhere but Saucer Shoot",
        });
        pen.text(rest.left_center() + vec2(8.0, 1.0), Align2::LEFT_CENTER, screen, Ink::LIT_STONE);
        if pen.press(
            button.with_max_x(button.right().round()),
            row,
            &words,
            Mood::lit_if(is_here && deaf.is_some()),
        ) {
            pen.mean(Intent::Pick(row));
            pen.mean(Intent::Confirm);
        }
    });
    footer::strip(&mut pen, layout.footer, "Changes are kept as you make them.", &[(Intent::Confirm, "Set")]);
}
