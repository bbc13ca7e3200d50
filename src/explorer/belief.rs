//! What the explorer has seen. The map grows as it walks, in whichever direction that is.

use super::{HOME, menace::Menaces};
use crate::{
    grid::{Area, Cell, Grid},
    pieces::{Bag, Item, SIGHT, Tile, View, Walker},
};

const GROWTH: i32 = 8;

const COUNTED: [Tile; 6] = [
    Tile::Tree,
    Tile::Boat,
    Tile::Item(Item::Axe),
    Tile::Item(Item::Key),
    Tile::Item(Item::Dynamite),
    Tile::Item(Item::Stone),
];

#[derive(Clone, Debug, PartialEq)]
pub struct Belief {
    spots: Grid<Spot>,
    /// The smallest rectangle around every cell that has been seen, even those off the map.
    pub seen: Area,
    /// The smallest rectangle around the seen cells that are on the map.
    pub on_map: Area,
    /// The smallest rectangle around the seen cells that are dry land.
    pub land: Area,
    /// The cells where the explorer has seen the emerald's cave, or gold that no one has taken.
    pub prizes: Vec<Cell>,
    /// This counts the cells that hold each of the [`COUNTED`] tiles.
    counts: [u32; COUNTED.len()],
    /// This grows whenever an item, a boat or a prize comes into view.
    finds: u32,
    has_seen_a_foe: bool,
    /// Each foe in view, and what its blow would cost.
    foes: Vec<(Cell, i32)>,
    pub menaces: Menaces,
    has_seen_fire: bool,
    has_forgotten_fire: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Spot {
    tile: Option<Tile>,
    /// This counts the cells in view from here that have already been seen.
    seen_around: u8,
    heat: u16,
}

pub fn is_prize(tile: Tile) -> bool {
    tile == Tile::GOLD || tile == Tile::Cave
}

impl Default for Belief {
    fn default() -> Self {
        let here = HOME.around(0);
        let mut belief = Self {
            spots: Grid::over(HOME.around(GROWTH), Spot::default()),
            seen: here,
            on_map: here,
            land: here,
            prizes: Vec::new(),
            counts: [0; COUNTED.len()],
            finds: 0,
            has_seen_a_foe: false,
            foes: Vec::new(),
            menaces: Menaces::default(),
            has_seen_fire: false,
            has_forgotten_fire: false,
        };
        belief.set(HOME, Tile::Floor);
        belief
    }
}

impl Belief {
    pub fn tile(&self, cell: Cell) -> Option<Tile> {
        self.spots.at(cell).tile
    }

    pub fn heat(&self, cell: Cell) -> i32 {
        self.spots.at(cell).heat.into()
    }

    /// Adds up the blows of the foes that are on this cell, or could step onto it. A menace that is only passing
    /// is left out.
    pub fn threat(&self, cell: Cell) -> i32 {
        let near = self.foes.iter().filter(|(foe, _)| foe.distance(cell) <= 1);
        near.fold(0, |sum, &(_, blow)| sum.saturating_add(blow))
    }

    pub fn has_seen_fire(&self) -> bool {
        self.has_seen_fire
    }

    /// Whether anything has been seen that could make one route dearer than it was.
    pub fn has_seen_danger(&self) -> bool {
        self.has_seen_fire || self.has_seen_a_foe
    }

    /// Counts the cells known to hold a tree, a boat or an item other than the gold.
    pub fn count(&self, tile: Tile) -> u32 {
        COUNTED.iter().position(|&counted| counted == tile).map_or(0, |nth| self.counts[nth])
    }

    pub fn finds(&self) -> u32 {
        self.finds
    }

    /// Returns a walker's bag with everything in it that has been seen, and a raft if one might be had.
    pub fn best_bag(&self, walker: Walker) -> Bag {
        let lying = |item| self.count(Tile::Item(item));
        let axe = walker.bag.axe || lying(Item::Axe) > 0;
        Bag {
            axe,
            key: walker.bag.key || lying(Item::Key) > 0,
            gold: walker.bag.gold,
            dynamite: walker.bag.dynamite + lying(Item::Dynamite),
            stones: walker.bag.stones + lying(Item::Stone),
            raft: walker.bag.raft || (walker.builds_rafts && axe && self.count(Tile::Tree) > 0),
        }
    }

    /// Returns the walker to make plans for. Where no raft can be had, a stone does no harm in the hand, and a
    /// search is much smaller for knowing it.
    pub fn as_planned(&self, walker: Walker) -> Walker {
        Walker { builds_rafts: self.best_bag(walker).raft, ..walker }
    }

    pub fn unseen_around(&self, cell: Cell) -> i32 {
        (2 * SIGHT + 1).pow(2) - i32::from(self.spots.at(cell).seen_around)
    }

    /// Whether the map's edge has been seen to lie short of this cell. With ragged rows, that is
    /// only a good guess.
    pub fn is_past_the_edge(&self, cell: Cell) -> bool {
        self.is_beyond(self.on_map, cell)
    }

    /// Whether this lies outside `area`, on a side where the map's edge has been seen.
    pub fn is_beyond(&self, area: Area, cell: Cell) -> bool {
        let Self { seen, on_map, .. } = self;
        (cell.x < area.min.x && seen.min.x < on_map.min.x)
            || (cell.x > area.max.x && seen.max.x > on_map.max.x)
            || (cell.y < area.min.y && seen.min.y < on_map.min.y)
            || (cell.y > area.max.y && seen.max.y > on_map.max.y)
    }

    /// Adds a view to the map, and returns whether it held anything new.
    pub fn observe(&mut self, view: &View, walker: Walker) -> bool {
        let mut has_changed = false;
        let mut foes = Vec::new();
        self.menaces.observe(view, walker);
        for (cell, sight) in View::cells(walker).into_iter().zip(view.sights) {
            // The protocol leaves its own cell out, and it knows what it stands on.
            if cell != walker.cell && self.tile(cell) != Some(sight.tile) {
                self.set(cell, sight.tile);
                self.finds += u32::from(matches!(sight.tile, Tile::Item(_) | Tile::Boat | Tile::Cave));
                has_changed = true;
                self.has_forgotten_fire = false;
            }
            let heat = sight.heat.try_into().unwrap_or(u16::MAX);
            has_changed |= std::mem::replace(&mut self.spots[cell].heat, heat) != heat;
            self.has_seen_fire |= heat > 0;
            self.has_seen_a_foe |= sight.blows > 0;
            if sight.blows > 0 && !self.menaces.is_passing(cell) {
                foes.push((cell, sight.blows));
            }
        }
        has_changed |= foes != self.foes;
        self.foes = foes;
        has_changed
    }

    /// Forgets the fire that is out of sight, and returns whether it did. It does so only once until a new
    /// tile is seen.
    pub fn forget_old_fire(&mut self, from: Cell) -> bool {
        if self.has_forgotten_fire {
            return false;
        }
        for cell in self.seen.cells().filter(|cell| cell.distance(from) > SIGHT) {
            self.spots[cell].heat = 0;
        }
        self.has_forgotten_fire = true;
        true
    }

    pub fn set(&mut self, cell: Cell, tile: Tile) {
        if !self.spots.area().grown(-SIGHT).contains(cell) {
            let mut larger = Grid::over(self.seen.including(cell).grown(GROWTH), Spot::default());
            self.seen.grown(SIGHT).cells().for_each(|cell| larger[cell] = self.spots[cell]);
            self.spots = larger;
        }
        let old = self.spots[cell].tile.replace(tile);
        for (counted, count) in COUNTED.into_iter().zip(&mut self.counts) {
            *count = *count + u32::from(tile == counted) - u32::from(old == Some(counted));
        }
        match old {
            None => cell.around(SIGHT).cells().for_each(|near| self.spots[near].seen_around += 1),
            Some(old) if is_prize(old) => self.prizes.retain(|&prize| prize != cell),
            Some(_) => {}
        }
        self.seen = self.seen.including(cell);
        if tile != Tile::OffMap {
            self.on_map = self.on_map.including(cell);
        }
        if !matches!(tile, Tile::OffMap | Tile::Water | Tile::Wall) {
            self.land = self.land.including(cell);
        }
        if is_prize(tile) {
            self.prizes.push(cell);
        }
    }

    pub fn draw(&self, walker: Walker) -> String {
        let symbol = |cell| match self.tile(cell) {
            _ if cell == walker.cell => walker.heading.symbol(),
            _ if cell == HOME => 'H',
            tile => tile.map_or('?', Tile::symbol),
        };
        let Area { min, max } = self.on_map;
        let mut picture = String::new();
        for y in min.y..=max.y {
            picture.extend((min.x..max.x + 1).map(|x| symbol(Cell::new(x, y))));
            picture.push('\n');
        }
        picture
    }
}
