//! How a screen says what each control means on it.

use std::fmt::Debug;

use bevy::{ecs::event::GlobalTrigger, prelude::*};

use super::Control;

/// An event that lists what the player can do on one screen, or in one part of it.
///
/// A key triggers an action through [`Self::CONTROLS`], and a button on a panel triggers it directly.
pub trait ScreenAction: for<'a> Event<Trigger<'a> = GlobalTrigger> + Copy + Debug + PartialEq {
    /// What each control means. The first control for an action is the one that its button shows.
    const CONTROLS: &'static [(Control, Self)];

    fn for_control(wanted: Control) -> Option<Self> {
        Self::CONTROLS.iter().find(|&&(control, _)| control == wanted).map(|&(_, action)| action)
    }

    fn control(self) -> Option<Control> {
        Self::CONTROLS.iter().find(|&&(_, action)| action == self).map(|&(control, _)| control)
    }
}

pub trait AddActions {
    /// Turns controls into these actions for as long as the condition holds.
    fn add_actions<A: ScreenAction, M>(&mut self, condition: impl SystemCondition<M>) -> &mut Self;
}

impl AddActions for App {
    fn add_actions<A: ScreenAction, M>(&mut self, condition: impl SystemCondition<M>) -> &mut Self {
        self.add_observer(translate::<A>.run_if(condition))
    }
}

fn translate<A: ScreenAction>(control: On<Control>, mut commands: Commands) {
    if let Some(action) = A::for_control(*control) {
        debug!("{:?} means {action:?}", *control);
        commands.trigger(action);
    }
}
