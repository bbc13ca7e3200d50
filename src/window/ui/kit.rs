//! What widgets need from the game: its art, the names of its keys, and a way to trigger events.
//!
//! These are kept in egui's memory, so that a widget needs nothing but a `Ui`.

use std::sync::{Arc, Mutex, PoisonError};

use bevy::{
    ecs::{event::GlobalTrigger, world::CommandQueue},
    prelude::*,
};
use bevy_egui::{
    EguiContext, EguiPrimaryContextPass,
    egui::{Id, Response, Ui},
};

use super::{Layout, UiLayer};
use crate::window::{
    art::Art,
    input::{Control, InputDevice, KeyLabels, Keymap},
};

pub(super) fn plugin(app: &mut App) {
    let is_stale = resource_changed::<Keymap>
        .or_else(resource_changed::<KeyLabels>)
        .or_else(resource_changed::<InputDevice>)
        .or_else(resource_changed::<Layout>)
        .or_else(resource_changed::<Art>);
    app.add_systems(
        EguiPrimaryContextPass,
        (stock.run_if(is_stale).before(UiLayer::Backdrop), trigger_events.after(UiLayer::Help)),
    );
}

#[derive(Clone, Default)]
struct KeyNames(Arc<(Keymap, KeyLabels)>);

/// The events that widgets have triggered in this frame.
#[derive(Clone, Default)]
struct Outbox(Arc<Mutex<CommandQueue>>);

pub trait Kit {
    fn art(&self) -> Art;

    fn device(&self) -> InputDevice;

    /// Returns a control's usual length, or more if it is meant for fingers.
    fn tappable(&self, usual: f32) -> f32;

    /// What is printed on the player's key for this control. It is empty if their device has none.
    fn key_name(&self, control: Control) -> String;

    /// Whether a highlight should move to this widget. It follows the pointer only when that moves or clicks,
    /// so that a resting pointer does not fight the keys.
    fn is_drawn_to(&self, widget: &Response) -> bool;

    /// Triggers the event once every panel has been drawn.
    fn trigger(&self, event: impl for<'a> Event<Trigger<'a> = GlobalTrigger>);
}

impl Kit for Ui {
    fn art(&self) -> Art {
        self.data(|data| data.get_temp(Id::NULL)).expect("it is stocked before the first panel")
    }

    fn device(&self) -> InputDevice {
        self.data(|data| data.get_temp(Id::NULL)).unwrap_or_default()
    }

    fn tappable(&self, usual: f32) -> f32 {
        self.data(|data| data.get_temp::<Layout>(Id::NULL)).map_or(usual, |layout| layout.tappable(usual))
    }

    fn key_name(&self, control: Control) -> String {
        let KeyNames(names) = self.data(|data| data.get_temp(Id::NULL)).unwrap_or_default();
        let (keymap, labels) = &*names;
        self.device().key_name(control, keymap, labels)
    }

    fn is_drawn_to(&self, widget: &Response) -> bool {
        widget.clicked() || (widget.hovered() && self.input(|input| input.pointer.delta().length() > 0.0))
    }

    fn trigger(&self, event: impl for<'a> Event<Trigger<'a> = GlobalTrigger>) {
        let Outbox(queue) = self.data_mut(|data| data.get_temp_mut_or_default::<Outbox>(Id::NULL).clone());
        queue.lock().unwrap_or_else(PoisonError::into_inner).push(|world: &mut World| world.trigger(event));
    }
}

fn stock(
    mut context: Single<&mut EguiContext>,
    art: Res<Art>,
    layout: Res<Layout>,
    (device, keymap, labels): (Res<InputDevice>, Res<Keymap>, Res<KeyLabels>),
) {
    context.get_mut().data_mut(|data| {
        data.insert_temp(Id::NULL, art.clone());
        data.insert_temp(Id::NULL, *layout);
        data.insert_temp(Id::NULL, *device);
        data.insert_temp(Id::NULL, KeyNames(Arc::new((keymap.clone(), labels.clone()))));
    });
}

fn trigger_events(mut context: Single<&mut EguiContext>, mut commands: Commands) {
    if let Some(Outbox(queue)) = context.get_mut().data_mut(|data| data.remove_temp(Id::NULL)) {
        commands.append(&mut queue.lock().unwrap_or_else(PoisonError::into_inner));
    }
}
