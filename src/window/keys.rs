//! From a key that was pressed to what it means, and from a meaning to the key to show for it.

use std::collections::BTreeMap;

use bevy::{
    input::keyboard::{Key, KeyboardInput},
    prelude::*,
};

use super::{
    bindings::{BINDINGS, Binding, bindings_on},
    intent::Intent,
    key_labels::{KeyLabels, qwerty_sign},
    keyboard::{Keyboard, key_of},
    screen::Screen,
};

const SHORTCUTS: [(char, Intent); 6] = [
    ('S', Intent::Save),
    ('Z', Intent::Undo),
    ('Y', Intent::Redo),
    ('C', Intent::Copy),
    ('X', Intent::Cut),
    ('V', Intent::Paste),
];

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Keymap>();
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

    pub fn meaning(&self, screen: Screen, input: &KeyboardInput, keyboard: &Keyboard) -> Option<Intent> {
        let intent = match keyboard.has_control() {
            true => shortcut(input, keyboard.has_shift())?,
            false => bindings_on(screen).find(|binding| self.keys(binding).contains(&key_of(input)))?.intent,
        };
        (intent.repeats() || !input.repeat).then_some(intent)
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

    /// What is printed on the key for an intent.
    pub fn cap(&self, screen: Screen, intent: Intent, labels: &KeyLabels) -> String {
        if let Some((letter, _)) = SHORTCUTS.iter().find(|shortcut| shortcut.1 == intent) {
            return format!("Ctrl+{letter}");
        }
        let binding = bindings_on(screen).chain(BINDINGS).find(|binding| binding.intent == intent);
        binding.map_or(String::new(), |binding| labels.of(self.keys(binding)[0]))
    }
}

/// A shortcut goes by its letter, as in every other program, or by place if the letters are not Latin.
fn shortcut(input: &KeyboardInput, shift: bool) -> Option<Intent> {
    let letter = match &input.logical_key {
        Key::Character(text) if text.is_ascii() => text.chars().next()?,
        _ => qwerty_sign(input.key_code)?,
    };
    let &(_, intent) = SHORTCUTS.iter().find(|shortcut| shortcut.0.eq_ignore_ascii_case(&letter))?;
    Some(if shift && intent == Intent::Undo { Intent::Redo } else { intent })
}

#[cfg(test)]
mod tests {
    use bevy::{input::ButtonState::Pressed, window::WindowEvent};
    use proptest::prelude::{prop, prop_assert_eq, proptest};

    use super::*;
    use crate::{grid::Heading, pieces::Action, window::keyboard::tests::input};

    fn meaning(keymap: &Keymap, screen: Screen, key: KeyCode) -> Option<Intent> {
        keymap.meaning(screen, &input(key, Key::Character("?".into()), Pressed), &Keyboard::default())
    }

    fn named(name: &str) -> &'static Binding {
        BINDINGS.iter().find(|binding| binding.name == name).unwrap()
    }

    #[test]
    fn game_keys_go_by_place_and_shortcuts_by_letter() {
        let mut keyboard = Keyboard::default();
        let meaning = |key, letter: &str, keyboard: &Keyboard| {
            Keymap::default().meaning(
                Screen::Play,
                &input(key, Key::Character(letter.into()), Pressed),
                keyboard,
            )
        };
        // On AZERTY, Z is where W would be.
        assert_eq!(meaning(KeyCode::KeyW, "z", &keyboard), Some(Intent::Act(Action::Forward)));
        keyboard.follow(&WindowEvent::KeyboardInput(input(KeyCode::ControlLeft, Key::Control, Pressed)));
        assert_eq!(meaning(KeyCode::KeyW, "z", &keyboard), Some(Intent::Undo));
        assert_eq!(meaning(KeyCode::KeyS, "ы", &keyboard), Some(Intent::Save));
    }

    #[test]
    fn taking_another_bindings_key_swaps_the_two() {
        let mut keymap = Keymap::default();
        assert_eq!(keymap.rebind(named("Restart"), KeyCode::KeyZ), Ok(vec!["Rewind"]));
        let meanings = [KeyCode::KeyZ, KeyCode::KeyR].map(|key| meaning(&keymap, Screen::Play, key));
        assert_eq!(meanings, [Some(Intent::Restart), Some(Intent::Rewind)]);
    }

    #[test]
    fn flying_up_with_the_up_arrow_leaves_boards_their_up() {
        let mut chosen = Keymap::default();
        assert_eq!(chosen.rebind(named("Fly up"), KeyCode::ArrowUp), Ok(vec!["Second ship up"]));
        // The first release stored this for the same choice.
        let stored = [("Fly up", KeyCode::ArrowUp), ("Second ship up", KeyCode::KeyW), ("Up", KeyCode::KeyW)];
        for keymap in [chosen, Keymap::new(stored.map(|(name, key)| (name.into(), key)).into())] {
            assert_eq!(meaning(&keymap, Screen::Play, KeyCode::ArrowUp), Some(Intent::Nudge(Heading::North)));
            assert_eq!(meaning(&keymap, Screen::Saucer, KeyCode::ArrowUp), Some(named("Fly up").intent));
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
                for &screen in binding.screens {
                    prop_assert_eq!(meaning(&keymap, screen, keymap.keys(binding)[0]), Some(binding.intent));
                }
            }
        }
    }
}
