//! Fingers on the stage.
//!
//! A finger cannot hover, so where a click would place or lift a hazard, the first tap on a cell points at it and a
//! second tap clicks it. Otherwise one tap does both. In the editor one finger draws. Anywhere, two fingers pan and zoom.

use std::collections::BTreeMap;

use bevy::{input::touch::TouchPhase, prelude::*};

use super::{Lens, StagePointer, fitting::CameraAction};
use crate::{
    grid::Cell,
    window::{
        input::TouchEvent,
        notices::Notices,
        session::{Aim, Liftable},
        state::Overlay,
        ui::{Layout, Stage, StageUse},
    },
};

/// The camera zooms by one step each time that two fingers have parted or closed by this factor.
const PINCH_A_STEP: f32 = 1.35;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(follow_the_fingers.run_if(in_state(Overlay::None)));
    app.add_observer(explain_the_second_tap);
}

#[derive(Default)]
struct Fingers {
    /// Where each finger that came down on the stage now is, in the screen's pixels.
    places: BTreeMap<u64, Vec2>,
    gesture: Gesture,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Gesture {
    #[default]
    Pointing,
    /// One finger has come down on a cell that needs no more pointing at, and clicks it if it lifts there.
    Confirming(Cell),
    /// One finger has come down on this cell of the editor. It draws once it leaves it or lifts, unless a second
    /// finger comes first.
    AboutToDraw(Cell),
    Drawing,
    /// Two fingers were this far apart when the zoom last changed.
    Pinching(f32),
}

/// A finger has pointed at a cell and lifted.
#[derive(Event)]
struct FirstTap;

impl Fingers {
    fn spread(&self) -> f32 {
        let mut places = self.places.values();
        places.next().zip(places.next()).map_or(0.0, |(first, second)| first.distance(*second))
    }
}

fn follow_the_fingers(
    touch: On<TouchEvent>,
    window: Single<&Window>,
    lens: Single<&Lens>,
    (layout, stage): (Res<Layout>, Res<Stage>),
    (aim, liftable): (Single<&Aim>, Res<Liftable>),
    mut fingers: Local<Fingers>,
    mut commands: Commands,
) {
    let TouchEvent(TouchInput { id, phase, position, .. }) = *touch;
    let position = position * window.scale_factor();
    let cell = layout.in_pixels(stage.rect).contains(position).then(|| lens.cell_at(position));
    let needs_two_taps = aim.hazard.is_some() || !liftable.is_empty();
    if phase == TouchPhase::Started {
        let Some(cell) = cell else { return };
        fingers.places.insert(id, position);
        if fingers.places.len() > 1 {
            fingers.gesture = Gesture::Pinching(fingers.spread());
            return commands.trigger(StagePointer::Released);
        }
        fingers.gesture = match stage.used_for {
            StageUse::Edit => Gesture::AboutToDraw(cell),
            StageUse::Play if needs_two_taps && aim.cell != Some(cell) => Gesture::Pointing,
            StageUse::Play | StageUse::Show => Gesture::Confirming(cell),
        };
        return commands.trigger(StagePointer::Moved(Some(cell)));
    }

    let Some(last_position) = fingers.places.remove(&id) else { return };
    if phase == TouchPhase::Moved {
        fingers.places.insert(id, position);
    }
    if let Gesture::AboutToDraw(first) = fingers.gesture
        && (phase == TouchPhase::Ended || cell != Some(first))
    {
        fingers.gesture = Gesture::Drawing;
        commands.trigger(StagePointer::Pressed);
    }
    match (phase, fingers.gesture) {
        (TouchPhase::Moved, Gesture::Pinching(spread)) if fingers.places.len() > 1 => {
            commands.trigger(CameraAction::Pan((position - last_position) / 2.0));
            let growth = fingers.spread() / spread;
            if growth.max(growth.recip()) > PINCH_A_STEP {
                fingers.gesture = Gesture::Pinching(fingers.spread());
                commands.trigger(if growth > 1.0 { CameraAction::ZoomIn } else { CameraAction::ZoomOut });
            }
        }
        (_, Gesture::Pinching(_) | Gesture::AboutToDraw(_)) => {}
        (TouchPhase::Moved, _) => commands.trigger(StagePointer::Moved(cell)),
        (TouchPhase::Ended, Gesture::Confirming(confirmed)) if cell == Some(confirmed) => {
            commands.trigger(StagePointer::Pressed);
            commands.trigger(StagePointer::Released);
            // Left where it is, the aim would make the next tap on this cell a second one too.
            if needs_two_taps {
                commands.trigger(StagePointer::Moved(None));
            }
        }
        (_, Gesture::Drawing) => commands.trigger(StagePointer::Released),
        _ => commands.trigger(FirstTap),
    }
}

fn explain_the_second_tap(
    _: On<FirstTap>,
    aim: Single<&Aim>,
    mut notices: ResMut<Notices>,
    mut has_been_explained: Local<bool>,
) {
    if aim.hazard.is_some() && !std::mem::replace(&mut *has_been_explained, true) {
        notices.tell("Tap the same cell again to put it there.");
    }
}
