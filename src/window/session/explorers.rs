//! What the explorers have seen, and what each means to do on the coming turn.

use bevy::prelude::*;

use super::Purpose;
use crate::{
    board::{self, Chronicle, CurrentLevel, Explore, Progress, Roster, Terrain, Who},
    explorer::Intention,
    grid::{Area, Cell, Grid},
    level::Level,
    pieces::{SIGHT, Walker},
    window::state::FrameSet,
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<ExplorerPlans>().init_resource::<Fog>();
    let explorers_think = |purpose: Res<Purpose>| matches!(*purpose, Purpose::Play | Purpose::Preview);
    // The chronicle changes with every order and every turn, and not otherwise.
    let is_due = resource_changed::<Chronicle>.and_then(explorers_think);
    app.add_systems(Update, ask_the_explorers.in_set(FrameSet::Derive).run_if(is_due));
}

#[derive(Resource, Default)]
pub struct ExplorerPlans {
    /// There is one for each explorer on the board.
    pub all: Vec<ExplorerPlan>,
    /// The plan of the explorer that the player may take over, while it is on the board.
    pub first: Option<ExplorerPlan>,
}

/// While this exists, whoever leads the first explorer is not to see the way that it would go.
#[derive(Resource)]
pub struct BlindLead;

#[derive(Clone)]
pub struct ExplorerPlan {
    pub walker: Walker,
    pub intention: Intention,
    pub path: Vec<Cell>,
}

/// What hides the cells that no explorer has seen.
#[derive(Resource, Default)]
pub struct Fog {
    /// It is empty in a game that has no fog.
    pub seen: Grid<bool>,
    pub cover: FogCover,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum FogCover {
    #[default]
    Thick,
    /// The true map shows through.
    Thin,
    /// It is not drawn at all, as behind a menu.
    Clear,
}

impl Fog {
    /// Hides all but what the level's explorers see before they have moved.
    pub fn at_the_start(level: &Level) -> Self {
        let mut seen = Grid::over(level.map.area(), false);
        for role in level.cast.iter().filter(|role| role.stats.explores()) {
            let Area { min, max } = role.area.grown(SIGHT);
            seen.fill(Area { min: seen.area().nearest(min), max: seen.area().nearest(max) }, true);
        }
        Self { seen, cover: FogCover::Thick }
    }

    pub fn hides(&self, cell: Cell) -> bool {
        self.cover == FogCover::Thick && self.seen.get(cell) == Some(&false)
    }
}

/// Readies the fog for a game that is about to be shown. Going back in a game leaves a thin fog thin.
pub(super) fn reset(world: &mut World, purpose: Purpose) {
    world.insert_resource(ExplorerPlans::default());
    world.remove_resource::<BlindLead>();
    let cover = match world.resource::<Fog>().cover {
        _ if purpose != Purpose::Play => FogCover::Clear,
        FogCover::Thin => FogCover::Thin,
        FogCover::Thick | FogCover::Clear => FogCover::Thick,
    };
    world.insert_resource(Fog { seen: default(), cover });
}

/// A mind looks and plans at the start of a turn, so a copy of it is asked a turn early.
fn ask_the_explorers(world: &mut World) {
    let level = world.resource::<CurrentLevel>().clone();
    let heroes = world.resource::<Roster>().heroes().iter().map(|&hero| world.entity(hero));
    let explorers: Vec<_> =
        heroes.filter_map(|hero| Some((hero.get::<Who>()?.id, hero.get::<Explore>()?.clone()))).collect();
    let is_running = world.resource::<Progress>().outcome.is_none();

    let mut plans = ExplorerPlans::default();
    let mut seen = Grid::default();
    if is_running && !explorers.is_empty() {
        seen = Grid::over(world.resource::<Terrain>().area(), false);
    }
    for (id, mut explore) in explorers {
        let is_first = level.first_explorer() == Some(id);
        let is_led_blind = world.contains_resource::<BlindLead>();
        let thinks = is_running && !(is_first && is_led_blind);
        let mut path = Vec::new();
        if thinks && let Some(view) = board::view_of(world, id) {
            explore.mind.observe(&view);
            explore.mind.decide();
            path.extend(explore.mind.path().into_iter().map(|cell| explore.on_board(cell)));
        }
        let remembered = explore.mind.seen().map(|cell| explore.on_board(cell));
        for cell in remembered.chain(explore.walker.cell.around(SIGHT).cells()) {
            if let Some(is_seen) = seen.get_mut(cell) {
                *is_seen = true;
            }
        }
        let plan = ExplorerPlan { walker: explore.walker, intention: explore.mind.intention(), path };
        if is_first {
            plans.first = Some(plan.clone());
        }
        plans.all.push(plan);
    }
    world.insert_resource(plans);
    world.resource_mut::<Fog>().seen = seen;
}
