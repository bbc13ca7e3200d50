//! From a key that was pressed to its control, and from a control to the key to show for it.

use std::collections::BTreeMap;

use bevy::{
    input::keyboard::{Key, KeyboardInput},
    prelude::*,
};

use super::{
    Control,
    bindings::{BINDINGS, Binding, bindings_on},
    key_labels::{KeyLabels, qwerty_sign},
    keyboard::{Keyboard, key_of},
};
use crate::window::{
    platform::Stored,
    saves::Settings,
    state::{FrameSet, Screen},
};

/// The controls that a letter triggers with Ctrl, or on a Mac with Cmd. They cannot be changed.
const SHORTCUTS: [(char, Control); 6] = [
    ('S', Control::Save),
    ('Z', Control::Undo),
    ('Y', Control::Redo),
    ('C', Control::Copy),
    ('X', Control::Cut),
    ('V', Control::Paste),
];

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Keymap>();
    app.add_systems(
        Update,
        follow_settings.before(FrameSet::Input).run_if(resource_changed::<Stored<Settings>>),
    );
}

fn follow_settings(settings: Res<Stored<Settings>>, keyboard: Res<Keyboard>, mut keymap: ResMut<Keymap>) {
    let mut choices = settings.keys.clone();
    choices.retain(|_, key| keyboard.can_bind(*key));
    *keymap = Keymap::new(choices);
}

/// The keys that the player has chosen instead of the usual ones, by their bindings' names.
#[derive(Resource, Clone, Default)]
pub struct Keymap(BTreeMap<String, KeyCode>);

impl Keymap {
    /// A choice is passed over if it would not work, because an earlier binding has that key somewhere.
    pub fn new(choices: BTreeMap<String, KeyCode>) -> Self {
        let mut keymap = Self(choices);
        while let Some(binding) = BINDINGS
            .iter()
            .find(|binding| keymap.0.contains_key(binding.name) && keymap.rival_of(binding).is_some())
        {
            keymap.0.remove(binding.name);
        }
        keymap
    }

    pub fn choices(&self) -> &BTreeMap<String, KeyCode> {
        &self.0
    }

    pub fn keys(&self, binding: &Binding) -> &[KeyCode] {
        self.0.get(binding.name).map_or(binding.keys, std::slice::from_ref)
    }

    pub(super) fn control_for(
        &self,
        screen: Screen,
        input: &KeyboardInput,
        keyboard: &Keyboard,
    ) -> Option<Control> {
        let control = if keyboard.has_shortcut_key() {
            shortcut(input, keyboard.has_shift())?
        } else {
            bindings_on(screen).find(|binding| self.keys(binding).contains(&key_of(input)))?.control
        };
        (control.repeats() || !input.repeat).then_some(control)
    }

    /// Gives a binding this key, and gives its old key to any that it takes this one from. Returns those.
    ///
    /// If one of them could not use the old key, nothing changes, and the error says why.
    pub fn rebind(&mut self, binding: &Binding, key: KeyCode) -> Result<Vec<&'static str>, String> {
        let is_displaced =
            |other: &&Binding| other.shares_a_screen_with(binding) && self.keys(other).contains(&key);
        let others = BINDINGS.iter().filter(|other| other.name != binding.name);
        let displaced: Vec<_> = others.filter(is_displaced).map(|other| other.name).collect();
        let mut changed = self.clone();
        changed.0.extend(displaced.iter().map(|&name| (name.into(), self.keys(binding)[0])));
        changed.0.insert(binding.name.into(), key);
        for loser in BINDINGS.iter().filter(|loser| self.rival_of(loser).is_none()) {
            if let Some(winner) = changed.rival_of(loser) {
                return Err(format!("\"{}\" and \"{}\" would then share a key.", winner.name, loser.name));
            }
        }
        *self = changed;
        Ok(displaced)
    }

    /// A binding that comes before this one, and has one of its keys on one of its screens.
    fn rival_of(&self, binding: &Binding) -> Option<&'static Binding> {
        BINDINGS.iter().take_while(|earlier| earlier.name != binding.name).find(|earlier| {
            earlier.shares_a_screen_with(binding)
                && self.keys(earlier).iter().any(|key| self.keys(binding).contains(key))
        })
    }

    /// What is printed on the key for a control. If it has a shortcut, that is shown instead.
    pub fn key_name(&self, control: Control, labels: &KeyLabels) -> String {
        if let Some((letter, _)) = SHORTCUTS.iter().find(|&&(_, own)| own == control) {
            return labels.of_shortcut(*letter);
        }
        let bindings = BINDINGS.iter().filter(|binding| binding.control == control);
        let mut keys = bindings.map(|binding| self.keys(binding)[0]);
        keys.find(|key| !labels.conventions.reserved_keys.contains(key))
            .map_or(String::new(), |key| labels.of(key))
    }
}

/// A shortcut goes by its letter, as in every other program, or by place if the letters are not Latin.
fn shortcut(input: &KeyboardInput, shift: bool) -> Option<Control> {
    let letter = match &input.logical_key {
        Key::Character(text) if text.is_ascii() => text.chars().next()?,
        _ => qwerty_sign(input.key_code)?,
    };
    let &(_, control) = SHORTCUTS.iter().find(|(own, _)| own.eq_ignore_ascii_case(&letter))?;
    Some(match control {
        Control::Undo if shift => Control::Redo,
        Control::Save if shift => Control::SaveAs,
        control => control,
    })
}

#[cfg(test)]
mod tests {
    use bevy::{input::ButtonState::Pressed, window::WindowEvent};
    use proptest::prelude::{prop, prop_assert_eq, proptest};

    use super::*;
    use crate::{grid::Heading, pieces::Action, window::input::keyboard::tests::input};

    fn meaning(keymap: &Keymap, screen: Screen, key: KeyCode) -> Option<Control> {
        keymap.control_for(screen, &input(key, Key::Character("?".into()), Pressed), &Keyboard::default())
    }

    fn named(name: &str) -> &'static Binding {
        BINDINGS.iter().find(|binding| binding.name == name).unwrap()
    }

    #[test]
    fn game_keys_go_by_place_and_shortcuts_by_letter() {
        let mut keyboard = Keyboard::default();
        let meaning = |key, letter: &str, keyboard: &Keyboard| {
            Keymap::default().control_for(
                Screen::Play,
                &input(key, Key::Character(letter.into()), Pressed),
                keyboard,
            )
        };
        // On AZERTY, Z is where W would be.
        assert_eq!(meaning(KeyCode::KeyW, "z", &keyboard), Some(Control::Explorer(Action::Forward)));
        keyboard.follow(&WindowEvent::KeyboardInput(input(KeyCode::ControlLeft, Key::Control, Pressed)));
        assert_eq!(meaning(KeyCode::KeyW, "z", &keyboard), Some(Control::Undo));
        assert_eq!(meaning(KeyCode::KeyS, "ы", &keyboard), Some(Control::Save));
    }

    #[test]
    fn taking_another_bindings_key_swaps_the_two() {
        let mut keymap = Keymap::default();
        assert_eq!(keymap.rebind(named("Restart"), KeyCode::KeyZ), Ok(vec!["Rewind"]));
        let meanings = [KeyCode::KeyZ, KeyCode::KeyR].map(|key| meaning(&keymap, Screen::Play, key));
        assert_eq!(meanings, [Some(Control::Restart), Some(Control::Rewind)]);
    }

    #[test]
    fn flying_up_with_the_up_arrow_leaves_boards_their_up() {
        let mut chosen = Keymap::default();
        assert_eq!(chosen.rebind(named("Fly up"), KeyCode::ArrowUp), Ok(vec!["Second ship up"]));
        // The first release stored this for the same choice.
        let stored = [("Fly up", KeyCode::ArrowUp), ("Second ship up", KeyCode::KeyW), ("Up", KeyCode::KeyW)];
        for keymap in [chosen, Keymap::new(stored.map(|(name, key)| (name.into(), key)).into())] {
            assert_eq!(
                meaning(&keymap, Screen::Play, KeyCode::ArrowUp),
                Some(Control::Arrow(Heading::North))
            );
            assert_eq!(meaning(&keymap, Screen::Saucer, KeyCode::ArrowUp), Some(named("Fly up").control));
        }
    }

    proptest! {
        #![proptest_config(crate::seeded(100))]

        #[test]
        fn no_choice_of_keys_leaves_a_binding_without_one(
            choices in prop::collection::vec((0..BINDINGS.len(), 0..BINDINGS.len()), 1..8),
        ) {
            let mut keymap = Keymap::default();
            for (binding, key) in choices {
                let _ = keymap.rebind(&BINDINGS[binding], BINDINGS[key].keys[0]);
            }
            for binding in BINDINGS {
                for &screen in binding.scope.screens() {
                    prop_assert_eq!(meaning(&keymap, screen, keymap.keys(binding)[0]), Some(binding.control));
                }
            }
        }
    }

    #[test]
    fn cmd_makes_a_shortcut_only_on_a_mac() {
        for has_command_key in [false, true] {
            let mut keyboard = Keyboard::default();
            keyboard.conventions.has_command_key = has_command_key;
            keyboard.follow(&WindowEvent::KeyboardInput(input(KeyCode::SuperLeft, Key::Super, Pressed)));
            let press = input(KeyCode::KeyS, Key::Character("s".into()), Pressed);
            let control = Keymap::default().control_for(Screen::Editor, &press, &keyboard);
            assert_eq!(control, has_command_key.then_some(Control::Save));
        }
    }

    #[test]
    fn a_key_is_named_as_this_machine_has_it() {
        let names = |labels: &KeyLabels| {
            [Control::Help, Control::TryOut, Control::Save]
                .map(|control| Keymap::default().key_name(control, labels))
        };
        let mut labels = KeyLabels::default();
        labels.conventions.has_command_key = false;
        assert_eq!(names(&labels), ["F1", "F5", "Ctrl+S"]);
        labels.conventions.has_command_key = true;
        labels.conventions.reserved_keys = &[KeyCode::F1, KeyCode::F5];
        assert_eq!(names(&labels), ["/", "L", "Cmd+S"]);
    }
}
