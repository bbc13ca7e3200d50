//! The hazard that the player holds, and the cell that it is held over.

use std::sync::Arc;

use bevy::prelude::*;

use super::{Helm, Reset, Session, session};
use crate::{
    board::{CurrentLevel, Order, Outcome, Placer, Progress, sighting::DuelSeat},
    grid::Cell,
    level::Level,
    pieces::{Hazard, Placement},
    window::{
        Frame,
        intent::Intent,
        screen::{Screen, attending},
    },
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Aim>().add_observer(take_aim.run_if(attending(Screen::Play)));
    app.add_systems(Update, start_afresh.in_set(Frame::Arrange).run_if(on_message::<Reset>));
    app.add_systems(Update, draw_next.in_set(Frame::Arrange).run_if(in_state(Screen::Play)));
}

#[derive(Resource, Clone, Copy, Default, PartialEq)]
pub struct Aim {
    pub hazard: Option<Hazard>,
    pub cell: Option<Cell>,
    /// The arrow keys moved it last, so the view should follow it.
    pub by_keys: bool,
}

impl Aim {
    pub fn placement(self) -> Option<Placement> {
        Some(self.hazard?.at(self.cell?))
    }

    /// The player's own hazard that a click would pick up again: any with an empty hand, and
    /// otherwise only the twin of the one held, which could not be placed there anyway.
    pub fn to_lift(self, session: &Session) -> Option<Placement> {
        let kinds = [Hazard::Fireball, Hazard::RollingFireball, Hazard::ArrowWall];
        let liftable = kinds.into_iter().filter(|&kind| self.hazard.is_none_or(|held| held == kind));
        liftable.filter_map(|kind| Some(kind.at(self.cell?))).find(|&placement| session.may_lift(placement))
    }
}

/// What has just been picked up, and is to be held once the board is set out again.
#[derive(Resource)]
struct Lifted(Hazard);

/// One card for each kind that the level deals. A card keeps its place, and its key, once spent.
pub fn cards(level: &Level) -> Vec<Hazard> {
    let mut kinds: Vec<_> = Hazard::ALL.into_iter().filter(|kind| level.hand.contains(kind)).collect();
    kinds.sort_by_key(|kind| level.hand.iter().position(|dealt| dealt == kind));
    kinds
}

fn take_aim(
    intent: On<Intent>,
    (setting, session, progress): (Res<CurrentLevel>, Res<Session>, Res<Progress>),
    placer: Placer,
    mut aim: ResMut<Aim>,
    mut commands: Commands,
) {
    match *intent {
        _ if matches!(session.helm, Helm::Duel(DuelSeat::Hero) | Helm::Replay(_)) => {
            (aim.hazard, aim.by_keys) = (None, false)
        }
        Intent::Nudge(_) if matches!(session.helm, Helm::Player) && aim.hazard.is_none() => {}
        Intent::Point(cell) => *aim = Aim { cell, by_keys: false, ..*aim },
        Intent::Nudge(heading) => {
            let last = setting.map.area().max;
            let cell = aim.cell.map_or(Cell::new(last.x / 2, last.y / 2), |cell| cell.step(heading));
            let cell = setting.map.area().nearest(cell);
            *aim = Aim { cell: Some(cell), by_keys: true, ..*aim };
        }
        Intent::Pick(place) => {
            let card = cards(&setting).get(place).copied().filter(|&card| placer.allows(card).is_ok());
            aim.hazard = card.or(aim.hazard);
        }
        Intent::Cycle => {
            let playable: Vec<_> =
                cards(&setting).into_iter().filter(|&card| placer.allows(card).is_ok()).collect();
            let held = playable.iter().position(|&card| Some(card) == aim.hazard);
            aim.hazard = playable.get(held.map_or(0, |place| place + 1)).copied();
        }
        // It leads on to the next level.
        Intent::Confirm if progress.outcome == Some(Outcome::Won) => {}
        Intent::PutBack | Intent::Click | Intent::Confirm if let Some(placed) = aim.to_lift(&session) => {
            let lifted = session.clone().lifted(placed);
            commands.queue(|world: &mut World| lifted.start(world));
            commands.insert_resource(Lifted(placed.hazard()));
        }
        Intent::PutBack => aim.hazard = None,
        Intent::Click | Intent::Confirm if !session.is_duel() => {
            if let Some(placement) = aim.placement() {
                // The tip beside the cursor already says why a cell is refused.
                commands.queue(move |world: &mut World| _ = session::order(world, Order::Place(placement)));
                commands.run_system_cached(draw_next);
            }
        }
        _ => {}
    }
}

fn start_afresh(
    setting: Res<CurrentLevel>,
    placer: Placer,
    lifted: Option<Res<Lifted>>,
    mut aim: ResMut<Aim>,
    mut aimed_at: Local<Option<Arc<Level>>>,
    mut commands: Commands,
) {
    // A cell of one level means nothing in the next.
    if aimed_at.replace(setting.level.clone()).is_some_and(|last| last.map != setting.map) {
        aim.cell = None;
    }
    aim.hazard = lifted.map(|lifted| lifted.0).or_else(|| first_allowed(&setting, &placer));
    commands.remove_resource::<Lifted>();
}

/// A card that can no longer be played gives way to the next that can.
fn draw_next(session: Res<Session>, placer: Placer, mut aim: ResMut<Aim>) {
    let next = match (&session.helm, aim.hazard) {
        (Helm::Replay(_), _) => None,
        (_, Some(held)) if placer.allows(held).is_ok() => return,
        // A keeper's hand refills, and no time is to be lost in picking the card up.
        (Helm::Duel(_), _) | (_, Some(_)) => first_allowed(&session.level, &placer),
        (_, None) => return,
    };
    let held = Aim { hazard: next, ..*aim };
    aim.set_if_neq(held);
}

pub(super) fn first_allowed(level: &Level, placer: &Placer) -> Option<Hazard> {
    cards(level).into_iter().find(|&card| placer.allows(card).is_ok())
}
