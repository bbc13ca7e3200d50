//! The rows of the settings: the choices, then buttons that save everything and reset the keys, then each key.

use crate::window::{
    input::{BINDINGS, Binding},
    platform::Conventions,
    saves::Settings,
    ui::wrap_round,
};

#[derive(Clone, Copy)]
pub(super) enum SettingsRow {
    Choice(&'static SettingsChoice),
    SaveEverything,
    ResetKeys,
    Key(&'static Binding),
}

/// A setting that has one of a few answers.
pub(super) struct SettingsChoice {
    pub label: &'static str,
    pub answers: &'static [&'static str],
    pub is_offered: fn(Conventions) -> bool,
    get: fn(&Settings) -> usize,
    pub set: fn(&mut Settings, usize),
}

const CHOICES: &[SettingsChoice] = &[
    SettingsChoice {
        label: "Volume",
        answers: &["Off", "1", "2", "3", "4", "5"],
        is_offered: |_| true,
        get: |settings| settings.volume,
        set: |settings, answer| settings.volume = answer,
    },
    SettingsChoice {
        label: "Music",
        answers: &["Off", "1", "2", "3", "4", "5"],
        is_offered: |_| true,
        get: |settings| settings.music,
        set: |settings, answer| settings.music = answer,
    },
    SettingsChoice {
        label: "Speed",
        answers: &["×1", "×2", "×4", "×8", "×32"],
        is_offered: |_| true,
        get: |settings| settings.speed,
        set: |settings, answer| settings.speed = answer,
    },
    SettingsChoice {
        label: "Interface",
        answers: &["Large", "Medium", "Small"],
        is_offered: |_| true,
        get: |settings| settings.scale,
        set: |settings, answer| settings.scale = answer,
    },
    SettingsChoice {
        label: "Full screen",
        answers: &["Off", "On"],
        is_offered: |machine| machine.has_full_screen,
        get: |settings| settings.full_screen.into(),
        set: |settings, answer| settings.full_screen = answer > 0,
    },
    SettingsChoice {
        label: "Motion",
        answers: &["Full", "Reduced"],
        is_offered: |_| true,
        get: |settings| settings.reduced_motion.into(),
        set: |settings, answer| settings.reduced_motion = answer > 0,
    },
];

impl SettingsRow {
    pub const COUNT: usize = CHOICES.len() + 2 + BINDINGS.len();

    pub fn at(place: usize) -> Self {
        match place.checked_sub(CHOICES.len()) {
            None => Self::Choice(&CHOICES[place]),
            Some(0) => Self::SaveEverything,
            Some(1) => Self::ResetKeys,
            Some(after_the_choices) => Self::Key(&BINDINGS[after_the_choices - 2]),
        }
    }
}

impl SettingsChoice {
    /// A stored number beyond the last answer counts as the last.
    pub fn chosen(&self, settings: &Settings) -> usize {
        (self.get)(settings).min(self.answers.len() - 1)
    }

    pub fn change(&self, settings: &mut Settings, steps: i32) {
        (self.set)(settings, wrap_round(self.chosen(settings), steps, self.answers.len()));
    }
}
