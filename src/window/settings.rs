//! The settings: changing them, keeping them, and putting them into effect. `panels` draws them.

use bevy::{
    input::keyboard::KeyboardInput,
    prelude::*,
    window::{MonitorSelection, WindowMode},
};

use super::{
    Frame,
    bindings::{BINDINGS, Binding},
    intent::{Deaf, Intent},
    keyboard::key_of,
    keys::Keymap,
    notice::Notices,
    play::Clock,
    screen::{Screen, attending},
};
use crate::{
    grid::Heading,
    store::{Settings, Stored},
};

pub struct Dial {
    pub label: &'static str,
    pub answers: &'static [&'static str],
    pub get: fn(&Settings) -> usize,
    pub set: fn(&mut Settings, usize),
}

pub const DIALS: [Dial; 5] = [
    Dial {
        label: "Volume",
        answers: &["Off", "1", "2", "3", "4", "5"],
        get: |it| it.volume,
        set: |it, to| it.volume = to,
    },
    Dial {
        label: "Speed",
        answers: &["×1", "×2", "×4", "×8", "×32"],
        get: |it| it.speed,
        set: |it, to| it.speed = to,
    },
    Dial {
        label: "Interface",
        answers: &["Large", "Medium", "Small"],
        get: |it| it.scale,
        set: |it, to| it.scale = to,
    },
    Dial {
        label: "Full screen",
        answers: &["Off", "On"],
        get: |it| it.full_screen.into(),
        set: |it, to| it.full_screen = to > 0,
    },
    Dial {
        label: "Motion",
        answers: &["Full", "Reduced"],
        get: |it| it.reduced_motion.into(),
        set: |it, to| it.reduced_motion = to > 0,
    },
];
/// The dials, then this row, then one for each binding.
pub const RESET_ROW: usize = DIALS.len();
pub const ROWS: usize = RESET_ROW + 1 + BINDINGS.len();

pub(super) fn plugin(app: &mut App) {
    let (settings, trouble) = Stored::<Settings>::open(Settings::file());
    trouble.into_iter().for_each(|line| app.world_mut().resource_mut::<Notices>().tell(line));
    app.insert_resource(settings).init_resource::<Highlight>();
    app.add_observer(navigate.run_if(attending(Screen::Settings))).add_observer(toggle_full_screen);
    app.add_systems(
        Update,
        (rebind, apply.run_if(resource_changed::<Stored<Settings>>)).chain().in_set(Frame::Play),
    );
}

#[derive(Resource, Default)]
pub struct Highlight(pub usize);

/// A run condition: things may move for the look of it.
pub fn lively(settings: Res<Stored<Settings>>) -> bool {
    !settings.reduced_motion
}

pub fn binding_in(row: usize) -> Option<&'static Binding> {
    BINDINGS.get(row.checked_sub(RESET_ROW + 1)?)
}

fn navigate(
    intent: On<Intent>,
    mut highlight: ResMut<Highlight>,
    mut settings: ResMut<Stored<Settings>>,
    mut commands: Commands,
) {
    let row = highlight.0;
    match (*intent, DIALS.get(row)) {
        (Intent::Back, _) => commands.set_state(Screen::Menu),
        (Intent::Pick(row), _) => highlight.0 = row.min(ROWS - 1),
        (Intent::Nudge(Heading::North), _) => highlight.0 = (row + ROWS - 1) % ROWS,
        (Intent::Nudge(Heading::South), _) => highlight.0 = (row + 1) % ROWS,
        (Intent::Nudge(_) | Intent::Confirm, Some(dial)) => {
            let (count, is_back) = (dial.answers.len(), *intent == Intent::Nudge(Heading::West));
            let turned = ((dial.get)(&settings).min(count - 1) + if is_back { count - 1 } else { 1 }) % count;
            (dial.set)(&mut settings, turned);
        }
        (Intent::Confirm, None) if row == RESET_ROW => settings.keys.clear(),
        (Intent::Confirm, None) => return commands.insert_resource(Deaf),
        _ => return,
    }
    commands.remove_resource::<Deaf>();
}

fn toggle_full_screen(intent: On<Intent>, mut settings: ResMut<Stored<Settings>>) {
    if *intent == Intent::FullScreen {
        settings.full_screen = !settings.full_screen;
    }
}

fn rebind(
    mut keys: MessageReader<KeyboardInput>,
    (deaf, highlight, keymap): (Option<Res<Deaf>>, Res<Highlight>, Res<Keymap>),
    (mut settings, mut notices): (ResMut<Stored<Settings>>, ResMut<Notices>),
    mut commands: Commands,
) {
    let pressed = keys.read().filter(|key| key.state.is_pressed() && !key.repeat).last().map(key_of);
    // The key that asked for this is not the answer.
    let binding = binding_in(highlight.0).filter(|_| deaf.is_some_and(|deaf| !deaf.is_added()));
    let Some((key, binding)) = pressed.zip(binding) else { return };
    commands.remove_resource::<Deaf>();
    if key == KeyCode::Escape {
        return;
    }
    let mut changed = keymap.clone();
    match changed.rebind(binding, key) {
        Ok(displaced) => {
            for other in displaced {
                notices.tell(format!("\"{other}\" had that key, so it gets this one's old key."));
            }
            settings.keys.clone_from(changed.choices());
        }
        Err(why) => notices.tell(format!("That key cannot be swapped: {why}")),
    }
}

fn apply(
    mut settings: ResMut<Stored<Settings>>,
    (mut keymap, mut clock): (ResMut<Keymap>, ResMut<Clock>),
    mut window: Single<&mut Window>,
    mut speed: Local<Option<usize>>,
    mut notices: ResMut<Notices>,
) {
    *keymap = Keymap::new(settings.keys.clone());
    // A speed chosen in play holds until this setting itself is changed.
    if speed.replace(settings.speed) != Some(settings.speed) {
        clock.set_gear(settings.speed);
    }
    window.mode = if settings.full_screen {
        WindowMode::BorderlessFullscreen(MonitorSelection::Current)
    } else {
        WindowMode::Windowed
    };
    if let Some(Err(trouble)) = (!settings.is_added()).then(|| settings.bypass_change_detection().save()) {
        notices.tell(trouble);
    }
}
