//! What one seat of a duel may see of a turn.
//!
//! The hero's cells are counted on a canvas with home in its middle, so that not even the arena's
//! size is given away. It is told the sites where the gold may lie, but not which has it. For both seats the hero's id is 0.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::{
    Arms, Cause, Change, Explore, Fate, Fuse, Game, Hand, Health, Hit, News, Outcome, Snapshot, Who,
    actor::Actor, behaviours::public_component_types,
};
use crate::{
    grid::{Area, Cell, Grid, Heading},
    level::{DuelRules, Level, Scenery, limits::ARENA_SIDE},
    pieces::{ComponentValue, Hazard, Kind, Placement, Relic, SIGHT, Side, Tile, Walker},
};

const CANVAS: i32 = 2 * ARENA_SIDE - 1;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, clap::ValueEnum)]
pub enum DuelSeat {
    Hero,
    Keeper,
}

impl DuelSeat {
    pub fn other(self) -> Self {
        if self == Self::Hero { Self::Keeper } else { Self::Hero }
    }
}

/// What a seat is told before turn 1.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct DuelBriefing {
    pub seat: DuelSeat,
    /// The arena's own definitions of pieces, as they are written.
    pub definitions: Vec<String>,
    pub(super) relics: Vec<Relic>,
    pub(super) name: String,
    pub(super) look: Scenery,
    pub(super) hero: Kind,
    pub(super) size: (u8, u8),
    pub(super) home: (u8, u8),
    pub(super) heading: Heading,
    pub(super) health: u16,
    pub(super) turns: u32,
    pub(super) rules: DuelRules,
    /// One of each kind that this seat can ever hold.
    pub(super) cards: Vec<Hazard>,
    /// The gold lies on one of these.
    pub(super) sites: Vec<Cell>,
}

/// What a seat is told after each turn.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Sighting {
    pub turn: u32,
    pub outcome: Option<Outcome>,
    /// This has only the tiles that are new to the seat, or have changed since it was told of them.
    pub(super) tiles: Vec<(Cell, Tile)>,
    pub(super) hero: Option<Walker>,
    pub(super) actors: Vec<(Who, Cell, Health, Arms, SentComponents)>,
    pub(super) hazards: Vec<(Placement, Fuse, SentComponents)>,
    pub(super) marks: Vec<(Placement, Fuse)>,
    pub(super) hand: Vec<Hazard>,
    pub news: Vec<News>,
}

impl Sighting {
    /// Keeps only what a seat still needs once a later sighting has come: the ground, and where the hero was.
    pub fn fade(&mut self) {
        self.actors.retain(|(who, ..)| who.side == Side::Heroes);
        self.hazards = Vec::new();
        self.marks = Vec::new();
        self.news = Vec::new();
    }
}

/// A piece's components from behaviours, all but the secret ones. Each comes with its type's number.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct SentComponents(Vec<(usize, String)>);

impl SentComponents {
    fn new(components: &[ComponentValue]) -> Self {
        let encode = |value| {
            public_component_types().enumerate().find_map(|(nth, kind)| Some((nth, (kind.encode)(value)?)))
        };
        Self(components.iter().filter_map(encode).collect())
    }

    /// Returns those that can be read.
    pub fn decode(&self) -> Vec<ComponentValue> {
        self.0.iter().filter_map(|(nth, text)| (public_component_types().nth(*nth)?.decode)(text)).collect()
    }
}

/// Makes one seat's sightings on the host, leaving out whatever that seat may not see.
pub struct SightingBuilder {
    seat: DuelSeat,
    hero_id: u32,
    /// Adding this to a cell of the arena gives the cell that the seat is told.
    shift: Cell,
    /// This is where the hero was last, which outlasts its leaving the board.
    hero_cell: Cell,
    told: Grid<Option<Tile>>,
}

impl SightingBuilder {
    pub fn new(level: &Level, seat: DuelSeat) -> Option<(Self, DuelBriefing)> {
        let hero_id = level.first_explorer()?;
        let hero = &level.cast[hero_id as usize];
        let map = &level.map;
        let (name, (width, height), home) = match seat {
            DuelSeat::Hero => ("In the Fog", (CANVAS, CANVAS), Cell::new(CANVAS / 2, CANVAS / 2)),
            DuelSeat::Keeper => (level.name.as_str(), (map.width(), map.height()), hero.area.min),
        };
        let rules = level.duel.clone()?;
        let dealt: BTreeSet<_> = level.hand.iter().chain(&rules.refills).copied().collect();
        let cards = dealt.into_iter().filter(|_| seat == DuelSeat::Keeper).collect();
        let shift = home - hero.area.min;
        let sites =
            map.iter().filter(|&(_, &tile)| tile == Tile::GOLD).map(|(cell, _)| cell + shift).collect();
        let briefing = DuelBriefing {
            seat,
            definitions: level.pieces.sources.clone(),
            relics: level.pieces.held.clone(),
            name: name.into(),
            look: level.look,
            hero: hero.kind,
            size: (width as u8, height as u8),
            home: (home.x as u8, home.y as u8),
            heading: hero.heading,
            health: hero.stats.health.try_into().unwrap_or(u16::MAX),
            turns: level.turns,
            rules,
            cards,
            sites,
        };
        let hero_cell = hero.area.min;
        Some((Self { seat, hero_id, shift, hero_cell, told: Grid::over(map.area(), None) }, briefing))
    }

    /// Makes the next sighting. `news` is all that has happened since the last one.
    pub fn look(&mut self, game: &Game, news: &[News]) -> Sighting {
        let Snapshot { level, terrain, hand: Hand(hand), progress, actors, hazards, marks, .. } =
            Snapshot::take(game);
        let pieces = &level.pieces;
        let hero = actors.iter().find_map(Actor::component::<Explore>).map(|explore| explore.walker);
        self.hero_cell = hero.map_or(self.hero_cell, |walker| walker.cell);
        let field = if self.seat == DuelSeat::Hero { self.hero_cell.around(SIGHT) } else { terrain.area() };
        let is_in_view =
            |placement| pieces.reach(placement, &terrain).any(|touch| field.contains(touch.cell));
        let is_fresh =
            |&cell: &Cell| self.told.get_mut(cell).is_some_and(|told| told.replace(terrain[cell]) != *told);
        let fresh: Vec<_> = field.cells().filter(is_fresh).collect();

        let shifted = |placement: Placement| pieces[placement.hazard].at(placement.cell + self.shift);
        let seen = actors.iter().filter(|actor| field.contains(actor.cell));
        let told = |&news: &News| match news {
            News::Placed(placement) => is_in_view(placement).then(|| News::Placed(shifted(placement))),
            News::Unleashed(placement) => is_in_view(placement).then(|| News::Unleashed(shifted(placement))),
            news => self.retell(news, field),
        };
        Sighting {
            turn: progress.turn,
            outcome: progress.outcome,
            tiles: fresh.into_iter().map(|cell| (cell + self.shift, terrain[cell])).collect(),
            hero: hero.map(|walker| Walker { cell: walker.cell + self.shift, ..walker }),
            actors: seen
                .map(|Actor { who, cell, health, arms, components }| {
                    (self.alias(*who), *cell + self.shift, *health, *arms, SentComponents::new(components))
                })
                .collect(),
            hazards: hazards
                .iter()
                .filter(|hazard| is_in_view(hazard.placement))
                .map(|hazard| {
                    (shifted(hazard.placement), hazard.fuse, SentComponents::new(&hazard.components))
                })
                .collect(),
            marks: marks
                .iter()
                .filter(|&&(placement, _)| is_in_view(placement))
                .map(|&(placement, fuse)| (shifted(placement), fuse))
                .collect(),
            hand: if self.seat == DuelSeat::Keeper { hand } else { Vec::new() },
            news: news.iter().filter_map(told).collect(),
        }
    }

    fn alias(&self, who: Who) -> Who {
        Who { id: if who.id == self.hero_id { 0 } else { who.id + 1 }, ..who }
    }

    fn retell(&self, news: News, field: Area) -> Option<News> {
        let seen = |cell| field.contains(cell).then_some(cell + self.shift);
        let cause = |cause| match cause {
            Cause::Blow(who) => Cause::Blow(self.alias(who)),
            Cause::Reaction(who) => Cause::Reaction(self.alias(who)),
            Cause::Hazard(_) | Cause::Relic(_) | Cause::Status(_) => cause,
        };
        Some(match news {
            News::Began
            | News::Placed(_)
            | News::Unleashed(_)
            | News::Ordered(_)
            | News::RelicActed { .. } => return None,
            News::TurnEnded { .. } => news,
            News::Acted { who, effect, walker } => News::Acted {
                who: self.alias(who),
                effect,
                walker: Walker { cell: walker.cell + self.shift, ..walker },
            },
            News::Hit(hit) => News::Hit(Hit {
                target: self.alias(hit.target),
                by: cause(hit.by),
                cell: seen(hit.cell)?,
                ..hit
            }),
            News::Found { who, placement } => {
                let placement = Placement { cell: seen(placement.cell)?, ..placement };
                News::Found { who: self.alias(who), placement }
            }
            News::Befell { who, cell, change } => {
                // The hero is told of all that befalls itself, but not where anyone else came from in the fog.
                let is_the_hero = who.id == self.hero_id;
                let told = |cell| if is_the_hero { Some(cell + self.shift) } else { seen(cell) };
                let change =
                    if let Change::Moved(from) = change { Change::Moved(told(from)?) } else { change };
                News::Befell { who: self.alias(who), cell: told(cell)?, change }
            }
            News::Gone { who, cell, fate } => {
                let fate = if let Fate::Killed(by) = fate { Fate::Killed(cause(by)) } else { fate };
                News::Gone { who: self.alias(who), cell: seen(cell)?, fate }
            }
        })
    }
}
