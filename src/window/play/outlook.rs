//! What the explorers know, and what each means to do on the coming turn.

use bevy::prelude::*;

use super::{Chronicle, Helm, Purpose, Session};
use crate::{
    board::{self, Explore, Progress, Roster, Terrain, Who},
    explorer::Intention,
    grid::{Cell, Grid},
    pieces::{SIGHT, Walker},
    window::Frame,
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Outlook>();
    // The chronicle changes with every order and turn, and not otherwise.
    app.add_systems(Update, look_ahead.in_set(Frame::Arrange).run_if(resource_changed::<Chronicle>));
}

#[derive(Resource, Default)]
pub struct Outlook {
    /// Every cell that an explorer has seen. It is empty in a level without one.
    pub seen: Grid<bool>,
    /// One for each explorer on the board.
    pub prospects: Vec<Prospect>,
    /// The one that the player may take over, while it is on the board.
    pub lead: Option<Prospect>,
}

#[derive(Clone)]
pub struct Prospect {
    pub walker: Walker,
    pub intention: Intention,
    pub path: Vec<Cell>,
}

impl Outlook {
    pub fn is_fogged(&self, cell: Cell) -> bool {
        self.seen.get(cell) == Some(&false)
    }
}

/// A mind looks and plans at the start of a turn, so a copy of it is asked a turn early.
fn look_ahead(world: &mut World) {
    let Session { level, helm, purpose, .. } = world.resource::<Session>().clone();
    if matches!(helm, Helm::Duel(_)) {
        return;
    } else if purpose == Purpose::Still || matches!(helm, Helm::Replay(_)) {
        return world.insert_resource(Outlook::default());
    }
    let heroes = world.resource::<Roster>().heroes().iter().map(|&hero| world.entity(hero));
    let explorers: Vec<_> =
        heroes.filter_map(|hero| Some((hero.get::<Who>()?.id, hero.get::<Explore>()?.clone()))).collect();
    let running = world.resource::<Progress>().outcome.is_none();

    let mut outlook = Outlook::default();
    if running && !explorers.is_empty() {
        outlook.seen = Grid::over(world.resource::<Terrain>().area(), false);
    }
    for (id, mut explore) in explorers {
        let is_lead = level.first_explorer() == Some(id);
        let thinks = running && !(is_lead && matches!(helm, Helm::Agent(_)));
        if let Some(view) = board::view_of(world, id).filter(|_| thinks) {
            explore.mind.observe(&view);
            explore.mind.decide();
        }
        let remembered = explore.mind.seen().map(|cell| explore.on_board(cell));
        for cell in remembered.chain(explore.walker.cell.around(SIGHT).cells()) {
            outlook.seen.get_mut(cell).into_iter().for_each(|seen| *seen = true);
        }
        let path =
            explore.mind.path().into_iter().map(|cell| explore.on_board(cell)).filter(|_| thinks).collect();
        let prospect = Prospect { walker: explore.walker, intention: explore.mind.intention(), path };
        outlook.lead = outlook.lead.or(is_lead.then(|| prospect.clone()));
        outlook.prospects.push(prospect);
    }
    world.insert_resource(outlook);
}
