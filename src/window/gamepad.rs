//! A gamepad's buttons as intents. The left stick counts as the direction pad.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{Frame, bindings::bindings_on, intent::Intent, keyboard::Keyboard, keys::Keymap, screen::Screen};

/// In seconds: before a held button first repeats, and between repeats.
const REPEAT: (f32, f32) = (0.35, 0.09);
const TILT: f32 = 0.5;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, press.in_set(Frame::Input));
}

/// What is being held down, on the keyboard or any gamepad.
#[derive(SystemParam)]
pub struct Held<'w, 's> {
    screen: Res<'w, State<Screen>>,
    keymap: Res<'w, Keymap>,
    keyboard: Res<'w, Keyboard>,
    pub pads: Query<'w, 's, &'static Gamepad>,
}

impl Held<'_, '_> {
    pub fn intents(&self) -> impl Iterator<Item = Intent> {
        let held = bindings_on(**self.screen).filter(|binding| {
            self.keyboard.is_any_down(self.keymap.keys(binding))
                || binding.button.is_some_and(|button| self.pads.iter().any(|pad| is_down(pad, button)))
        });
        held.map(|binding| binding.intent)
    }
}

fn is_down(pad: &Gamepad, button: GamepadButton) -> bool {
    let way = match button {
        GamepadButton::DPadUp => Vec2::Y,
        GamepadButton::DPadDown => Vec2::NEG_Y,
        GamepadButton::DPadLeft => Vec2::NEG_X,
        GamepadButton::DPadRight => Vec2::X,
        _ => Vec2::ZERO,
    };
    pad.pressed(button) || pad.just_pressed(button) || pad.left_stick().dot(way) > TILT
}

fn press(
    screen: Res<State<Screen>>,
    pads: Query<&Gamepad>,
    time: Res<Time<Real>>,
    mut until_repeat: Local<[Option<f32>; GamepadButton::all().len()]>,
    mut commands: Commands,
) {
    for (button, wait) in GamepadButton::all().into_iter().zip(until_repeat.iter_mut()) {
        let intent = bindings_on(**screen).find(|binding| binding.button == Some(button)).map(|it| it.intent);
        let left = wait.map(|wait| wait - time.delta_secs());
        *wait = match (intent.filter(|_| pads.iter().any(|pad| is_down(pad, button))), left) {
            (None, _) => None,
            (Some(intent), None) => {
                commands.trigger(intent);
                Some(REPEAT.0)
            }
            (Some(intent), Some(..0.0)) if intent.repeats() => {
                commands.trigger(intent);
                Some(REPEAT.1)
            }
            _ => left,
        };
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        grid::Heading,
        saucer::{Seat, Steer},
    };

    #[derive(Resource, Default)]
    struct Heard(Vec<Intent>);

    #[test]
    fn a_button_or_a_tilt_means_one_thing_once_on_each_screen() {
        for (screen, expected) in [
            (Screen::Menu, [Intent::Confirm, Intent::Nudge(Heading::North)]),
            (Screen::Saucer, [Intent::Fire(Seat::First), Intent::Steer(Seat::First, Steer::Up)]),
        ] {
            let mut app = App::new();
            app.add_plugins(plugin).insert_resource(State::new(screen)).init_resource::<Time<Real>>();
            app.init_resource::<Heard>()
                .add_observer(|it: On<Intent>, mut heard: ResMut<Heard>| heard.0.push(*it));
            let mut pad = Gamepad::default();
            pad.digital_mut().press(GamepadButton::South);
            pad.analog_mut().set(GamepadAxis::LeftStickY, 0.9);
            app.world_mut().spawn(pad);
            (0..3).for_each(|_| app.update());
            assert_eq!(app.world().resource::<Heard>().0, expected);
        }
    }
}
