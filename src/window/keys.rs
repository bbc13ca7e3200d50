//! The keys, by their place on the keyboard, so that any layout works.

use bevy::{input::keyboard::KeyboardInput, prelude::*};

use super::intent::Intent;
use crate::{grid::Heading, pieces::Action};

struct Binding {
    keys: &'static [KeyCode],
    /// What is printed on the first of them, on a QWERTY keyboard.
    cap: &'static str,
    intent: Intent,
}

const fn bind(keys: &'static [KeyCode], cap: &'static str, intent: Intent) -> Binding {
    Binding { keys, cap, intent }
}

const BINDINGS: &[Binding] = {
    use KeyCode::*;
    &[
        bind(&[Escape], "Esc", Intent::Back),
        bind(&[F1], "F1", Intent::Help),
        bind(&[F11], "F11", Intent::FullScreen),
        bind(&[Enter, NumpadEnter], "Enter", Intent::Confirm),
        bind(&[ArrowLeft], "←", Intent::Nudge(Heading::West)),
        bind(&[ArrowUp], "↑", Intent::Nudge(Heading::North)),
        bind(&[ArrowDown], "↓", Intent::Nudge(Heading::South)),
        bind(&[ArrowRight], "→", Intent::Nudge(Heading::East)),
        bind(&[Digit1, Numpad1], "1", Intent::Pick(0)),
        bind(&[Digit2, Numpad2], "2", Intent::Pick(1)),
        bind(&[Digit3, Numpad3], "3", Intent::Pick(2)),
        bind(&[Digit0, Numpad0], "0", Intent::PutBack),
        bind(&[Space], "Space", Intent::PlayPause),
        bind(&[Period], ".", Intent::Step),
        bind(&[KeyZ], "Z", Intent::Rewind),
        bind(&[KeyF], "F", Intent::Speed),
        bind(&[KeyR], "R", Intent::Restart),
        bind(&[KeyN], "N", Intent::NewDice),
        bind(&[Tab], "Tab", Intent::TakeOver),
        bind(&[KeyW], "W", Intent::Act(Action::Forward)),
        bind(&[KeyA], "A", Intent::Act(Action::Left)),
        bind(&[KeyD], "D", Intent::Act(Action::Right)),
        bind(&[KeyC], "C", Intent::Act(Action::Chop)),
        bind(&[KeyO], "O", Intent::Act(Action::Open)),
        bind(&[KeyB], "B", Intent::Act(Action::Blast)),
        bind(&[KeyM], "M", Intent::Reveal),
        bind(&[KeyH], "H", Intent::Borrow),
        bind(&[Equal, NumpadAdd], "+", Intent::Zoom(1)),
        bind(&[Minus, NumpadSubtract], "-", Intent::Zoom(-1)),
        bind(&[Home], "Home", Intent::Recentre),
    ]
};

pub fn meaning(key: &KeyboardInput) -> Option<Intent> {
    let intent = BINDINGS.iter().find(|binding| binding.keys.contains(&key.key_code))?.intent;
    let repeats = matches!(
        intent,
        Intent::Nudge(_) | Intent::Step | Intent::Rewind | Intent::Zoom(_) | Intent::Act(Action::Forward)
    );
    (repeats || !key.repeat).then_some(intent)
}

pub fn cap(intent: Intent) -> &'static str {
    BINDINGS.iter().find(|binding| binding.intent == intent).map_or("", |binding| binding.cap)
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn no_key_means_two_things() {
        let mut seen = HashSet::new();
        for key in BINDINGS.iter().flat_map(|binding| binding.keys) {
            assert!(seen.insert(key), "{key:?}");
        }
    }
}
