//! An act: its route, and the plans from which its halls are made.

use std::{ops::RangeInclusive, sync::Arc};

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::Tune;
use crate::{
    grid::Cell,
    level::{Goal, Level, Scenery, SideGoal},
    pieces::{Hazard, Kind, Map, PieceName, Relic, Tile},
};

/// Every generated hall has this many rows of floor, with a wall above them and one below.
pub const HALL_ROWS: i32 = 5;

#[derive(Clone, Debug, PartialEq)]
pub struct Act {
    pub name: String,
    pub look: Scenery,
    pub music: Option<Tune>,
    /// Its plain halls, its lairs and its bosses' halls.
    pub halls: Vec<HallPlan>,
    /// A run makes one stop from each of these rows.
    pub route: Vec<Vec<StopPlan>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, VariantArray)]
pub enum StopKind {
    Hall,
    /// A harder hall, with a better prize.
    Lair,
    Boss,
    Shop,
    Camp,
    Event,
}

impl StopKind {
    pub fn is_a_hall(self) -> bool {
        matches!(self, Self::Hall | Self::Lair | Self::Boss)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum StopPlan {
    /// The seed chooses among those of this kind that the route does not name.
    Any(StopKind),
    /// This is a place in the act's list of halls.
    Named(usize),
}

#[derive(Clone, Debug, PartialEq)]
pub struct HallPlan {
    pub name: String,
    pub story: String,
    pub kind: StopKind,
    pub design: HallDesign,
}

#[derive(Clone, Debug, PartialEq)]
pub enum HallDesign {
    Generated(HallRecipe),
    Drawn(DrawnHall),
}

/// A hall that its maker has drawn as a level. It is the same on every seed.
#[derive(Clone, Debug, PartialEq)]
pub struct DrawnHall {
    /// Its cast has no heroes.
    pub level: Arc<Level>,
    /// The party's first hero starts on the first of these, and so on.
    pub starts: Vec<Cell>,
}

/// What the generator is asked to make.
#[derive(Clone, Debug, PartialEq)]
pub struct HallRecipe {
    /// The number of columns of floor.
    pub width: i32,
    /// The floor as the maker drew it, without the walls around it. With `None`, the generator draws one.
    pub floor: Option<Map>,
    /// The number of walls across a floor that the generator draws, each of which has two ways through it.
    pub walls: i32,
    /// A ring is open at both ends, and whoever walks off one comes in at the other.
    pub is_a_ring: bool,
    /// The torches go out after this many turns.
    pub turns: u32,
    pub monsters: usize,
    /// Those monsters are drawn from these.
    pub among: Vec<Kind>,
    /// These stand in the hall too, whatever else is drawn.
    pub with: Vec<Kind>,
    /// With a boss, the hall has no stairs and is won by defeating it.
    pub boss: Option<Kind>,
    /// These lie off the way that the heroes would take by themselves.
    pub finds: Vec<Hazard>,
    /// These lie anywhere.
    pub props: Vec<Hazard>,
    /// The hall has one of these, each of which is a place in the descent's list of goals.
    pub goals: Vec<usize>,
    /// The health that doing nothing should cost the descent's first party.
    pub toll: RangeInclusive<i32>,
}

/// An optional goal, with all that a hall needs for it.
#[derive(Clone, Debug, PartialEq)]
pub struct GoalPlan {
    pub name: PieceName,
    pub goal: SideGoal,
    /// This holds in the hall, and does the counting unless one of the other pieces does.
    pub rule: Option<Relic>,
    pub finds: Vec<Hazard>,
    pub props: Vec<Hazard>,
    pub with: Vec<Kind>,
}

impl DrawnHall {
    /// Its map may have only these.
    pub const TILES: [Tile; 6] =
        [Tile::Floor, Tile::WetFloor, Tile::Wall, Tile::Water, Tile::Tree, Tile::Cave];
}

impl HallPlan {
    /// Lists the kinds that may be in it, besides its boss. One may be listed twice.
    pub fn monsters(&self) -> Vec<Kind> {
        match &self.design {
            HallDesign::Generated(recipe) => [recipe.among.as_slice(), &recipe.with].concat(),
            HallDesign::Drawn(drawn) => {
                drawn.level.roles().map(|role| role.kind).filter(|&kind| Some(kind) != self.boss()).collect()
            }
        }
    }

    /// Returns the monster whose defeat wins the hall, if that is how it is won.
    pub fn boss(&self) -> Option<Kind> {
        match &self.design {
            HallDesign::Generated(recipe) => recipe.boss,
            HallDesign::Drawn(drawn) if let Goal::Defeat(boss) = drawn.level.goal => Some(boss),
            HallDesign::Drawn(_) => None,
        }
    }
}

impl Act {
    pub fn kind_of(&self, stop: StopPlan) -> StopKind {
        match stop {
            StopPlan::Any(kind) => kind,
            StopPlan::Named(place) => self.halls[place].kind,
        }
    }

    /// Lists the places of the halls that the seed may choose for a stop of this kind.
    pub fn halls_to_draw(&self, kind: StopKind) -> Vec<usize> {
        let is_named = |place| self.route.iter().flatten().any(|&stop| stop == StopPlan::Named(place));
        (0..self.halls.len()).filter(|&place| self.halls[place].kind == kind && !is_named(place)).collect()
    }
}
