//! Handing out the window's events one at a time, in the order in which they happened.
//!
//! Each event is carried out in full before the next, any change of screen included. So a key and a
//! click that fall within one slow frame do just what they would have done in two.

use bevy::{
    ecs::{event::GlobalTrigger, message::MessageCursor},
    input::keyboard::{Key, KeyboardInput},
    prelude::*,
    window::WindowEvent,
};
use bevy_egui::input::EguiWantsInput;

use super::{
    Control, InputDevice, Keymap,
    bindings::screen_for_keys,
    keyboard::{Keyboard, key_of},
};
use crate::window::state::{FrameSet, apply_transitions};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, dispatch.in_set(FrameSet::Input));
}

/// The mouse has moved, left the window, or had a button or its wheel used.
#[derive(Event)]
pub struct MouseEvent(pub WindowEvent);

/// A finger has come down, moved or lifted.
#[derive(Event)]
pub struct TouchEvent(pub TouchInput);

/// While this exists, the next key triggers [`KeyCaptured`] instead of its usual control.
#[derive(Resource)]
pub struct AwaitingKeyBinding;

/// While this exists, letters are text and no shortcuts, although their field may have yet to be drawn.
#[derive(Resource)]
pub struct AwaitingText;

#[derive(Event)]
pub struct KeyCaptured(pub KeyCode);

fn dispatch(
    world: &mut World,
    mut cursor: Local<MessageCursor<WindowEvent>>,
    mut held_back: Local<Vec<Control>>,
) {
    for control in held_back.drain(..) {
        carry_out(world, control);
    }
    let events: Vec<_> = cursor.read(world.resource()).cloned().collect();
    for event in events {
        world.resource_mut::<Keyboard>().follow(&event);
        if let Some(device) = InputDevice::of(&event) {
            world.resource_mut::<InputDevice>().set_if_neq(device);
        }
        match &event {
            WindowEvent::KeyboardInput(key) if key.state.is_pressed() => held_back.extend(press(world, key)),
            WindowEvent::CursorMoved(_)
            | WindowEvent::CursorLeft(_)
            | WindowEvent::MouseButtonInput(_)
            | WindowEvent::MouseWheel(_) => carry_out(world, MouseEvent(event)),
            &WindowEvent::TouchInput(touch) => carry_out(world, TouchEvent(touch)),
            _ => {}
        }
    }
}

/// Returns a control that must wait for the next frame, since a text field has yet to get the letters
/// that were typed before it.
fn press(world: &mut World, key: &KeyboardInput) -> Option<Control> {
    if world.contains_resource::<AwaitingKeyBinding>() {
        if !key.repeat {
            world.remove_resource::<AwaitingKeyBinding>();
            carry_out(world, KeyCaptured(key_of(key)));
        }
        return None;
    }
    let screen = screen_for_keys(world.resource(), world.resource());
    let control = world.resource::<Keymap>().control_for(screen, key, world.resource())?;
    let is_typed =
        matches!(key.logical_key, Key::Character(_)) && !world.resource::<Keyboard>().has_shortcut_key();
    let outranks_typing = control.outranks_typing() && !is_typed;
    if world.resource::<EguiWantsInput>().wants_keyboard_input() {
        return outranks_typing.then_some(control);
    }
    if outranks_typing || !world.contains_resource::<AwaitingText>() {
        carry_out(world, control);
    }
    None
}

/// Triggers the event, and applies all that follows from it.
pub(super) fn carry_out(world: &mut World, event: impl for<'a> Event<Trigger<'a> = GlobalTrigger>) {
    world.trigger(event);
    world.flush();
    apply_transitions(world);
}
