//! A gamepad's buttons trigger controls, as keys do. The left stick counts as the direction pad.

use bevy::{platform::collections::HashMap, prelude::*};

use super::{
    InputDevice,
    bindings::{bindings_on, screen_for_keys},
    dispatch::carry_out,
};
use crate::window::{
    platform::keep_awake,
    state::{FrameSet, Overlay, Screen},
};

/// The seconds before a held button first repeats.
const FIRST_REPEAT: f32 = 0.35;
const BETWEEN_REPEATS: f32 = 0.09;
/// A stick that is tilted further than this counts as a press of the direction pad.
const PRESSING_TILT: f32 = 0.5;
/// A stick that is tilted further than this is being touched.
const TOUCHING_TILT: f32 = 0.3;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (press_buttons, keep_awake.run_if(is_any_touched)).in_set(FrameSet::Input));
}

pub(super) fn is_down(pad: &Gamepad, button: GamepadButton) -> bool {
    let way = match button {
        GamepadButton::DPadUp => Vec2::Y,
        GamepadButton::DPadDown => Vec2::NEG_Y,
        GamepadButton::DPadLeft => Vec2::NEG_X,
        GamepadButton::DPadRight => Vec2::X,
        _ => Vec2::ZERO,
    };
    pad.pressed(button) || pad.just_pressed(button) || pad.left_stick().dot(way) > PRESSING_TILT
}

fn is_any_touched(pads: Query<&Gamepad>) -> bool {
    pads.iter().any(|pad| pad.get_pressed().next().is_some() || pad.left_stick().length() > TOUCHING_TILT)
}

/// `next_repeats` has the time at which each button that is down will next repeat.
fn press_buttons(
    (screen, overlay): (Res<State<Screen>>, Res<State<Overlay>>),
    pads: Query<&Gamepad>,
    time: Res<Time<Real>>,
    mut next_repeats: Local<HashMap<GamepadButton, f32>>,
    mut commands: Commands,
) {
    let now = time.elapsed_secs();
    for button in GamepadButton::all() {
        if !pads.iter().any(|pad| is_down(pad, button)) {
            next_repeats.remove(&button);
            continue;
        }
        let Some(binding) =
            bindings_on(screen_for_keys(&screen, &overlay)).find(|binding| binding.button == Some(button))
        else {
            continue;
        };
        let wait = match next_repeats.get(&button) {
            None => FIRST_REPEAT,
            Some(&due) if due < now && binding.control.repeats() => BETWEEN_REPEATS,
            Some(_) => continue,
        };
        next_repeats.insert(button, now + wait);
        commands.insert_resource(InputDevice::Gamepad);
        commands.queue(|world: &mut World| carry_out(world, binding.control));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        grid::Heading,
        saucer::{Seat, Steer},
        window::{input::Control, platform::Waker},
    };

    #[derive(Resource, Default)]
    struct Triggered(Vec<Control>);

    #[test]
    fn a_button_or_a_tilt_means_one_thing_once_on_each_screen() {
        for (screen, expected) in [
            (Screen::Menu, [Control::Confirm, Control::Arrow(Heading::North)]),
            (Screen::Saucer, [Control::Fire(Seat::First), Control::Steer(Seat::First, Steer::Up)]),
        ] {
            let mut app = App::new();
            app.add_plugins((bevy::state::app::StatesPlugin, plugin))
                .insert_state(screen)
                .init_state::<Overlay>();
            app.init_resource::<Time<Real>>().init_resource::<Waker>().init_resource::<Triggered>();
            app.add_observer(|control: On<Control>, mut log: ResMut<Triggered>| log.0.push(*control));
            let mut pad = Gamepad::default();
            pad.digital_mut().press(GamepadButton::South);
            pad.analog_mut().set(GamepadAxis::LeftStickY, 0.9);
            app.world_mut().spawn(pad);
            for _ in 0..3 {
                app.update();
            }
            assert_eq!(app.world().resource::<Triggered>().0, expected);
        }
    }
}
