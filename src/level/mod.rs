//! What a valid level holds, once `level_file` has read it.

pub mod descent;
mod duel;
pub mod limits;
mod possible;
mod printable;
pub mod raid;

use std::sync::Arc;

pub use duel::DuelRules;
pub use possible::PossiblePieces;
pub use printable::printable;
pub use raid::Raid;
use serde::{Deserialize, Serialize};
use strum::VariantArray;

use crate::{
    grid::{Area, Cell, Heading},
    pieces::{Catalogue, Dice, Edition, Hazard, Kind, Map, Placement, Side, Stats, Tile},
};

/// An entrance is announced this many turns ahead, and in a descent the player is shown all that they will bring.
pub const FORESIGHT: u32 = 3;

#[derive(Clone, Debug, PartialEq)]
pub enum AnyLevel {
    Board(Arc<Level>),
    Saucer(Arc<Raid>),
    Descent(Arc<descent::Descent>),
}

impl AnyLevel {
    pub fn name(&self) -> &str {
        match self {
            Self::Board(level) => &level.name,
            Self::Saucer(raid) => &raid.name,
            Self::Descent(descent) => &descent.name,
        }
    }
}

/// A valid board level.
#[derive(Clone, Debug, PartialEq)]
pub struct Level {
    pub name: String,
    pub pieces: Arc<Catalogue>,
    pub map: Map,
    pub look: Scenery,
    /// The map's symbols decide this, unless a command is told otherwise.
    pub edition: Edition,
    /// The listed cast, then the map's Explorers in reading order.
    pub cast: Vec<Role>,
    pub spawners: Vec<Spawner>,
    pub entrances: Vec<Entrance>,
    pub hazards: Vec<Placement>,
    pub hand: Vec<Hazard>,
    pub deck: Option<Deck>,
    pub placing: Placing,
    pub seed: Option<u64>,
    pub goal: Goal,
    /// The id of the only one who must be defeated, where others of its kind need not be.
    pub boss: Option<u32>,
    pub save: usize,
    pub turns: u32,
    pub par: Option<u32>,
    pub chapter: Option<String>,
    pub story: Option<String>,
    pub hint: Option<String>,
    pub duel: Option<DuelRules>,
    /// Whether whoever steps off the east or the west edge comes in at the other.
    pub wraps: bool,
    pub first_served: FirstServed,
    pub side_goal: Option<SideGoal>,
}

/// Which of several actors on one cell comes first to what lies there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray)]
pub enum FirstServed {
    Oldest,
    /// The one who has lost the most health does, or else the one who has the least left.
    Neediest,
}

/// Something that a hall pays for, and that the player may ignore.
#[derive(Clone, Debug, PartialEq)]
pub struct SideGoal {
    pub words: String,
    /// The `Count` effect must happen this many times. With 0, it must not happen at all.
    pub needs: u32,
    pub gold: u32,
}

/// Someone who comes onto the board, at the start or from a spawner.
#[derive(Clone, Debug, PartialEq)]
pub struct Role {
    pub kind: Kind,
    pub side: Side,
    pub stats: Stats,
    /// Holds at least one cell that is open to its side.
    pub area: Area,
    pub heading: Heading,
    /// It comes on with this much less than its full health.
    pub wounds: i32,
}

/// A monster who comes on at a set turn.
#[derive(Clone, Debug, PartialEq)]
pub struct Entrance {
    pub turn: u32,
    pub role: Role,
}

/// Cards that are drawn as the game goes on. A card that is played goes under the pile.
#[derive(Clone, Debug, PartialEq)]
pub struct Deck {
    /// The first of these is drawn first.
    pub pile: Vec<Hazard>,
    /// No card is drawn while the hand has this many.
    pub holds: usize,
    pub draw_every: u32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Spawner {
    /// It picks among these, each of which is as likely as the others.
    pub roles: Vec<Role>,
    pub chance: f64,
    /// The rules ask this every turn, and the list of roles may be long.
    may_bring_a_hero: bool,
}

impl Spawner {
    pub fn new(roles: Vec<Role>, chance: f64) -> Self {
        let may_bring_a_hero = Dice::can_happen(chance) && roles.iter().any(|role| role.side == Side::Heroes);
        Self { roles, chance, may_bring_a_hero }
    }

    pub fn may_bring_a_hero(&self) -> bool {
        self.may_bring_a_hero
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray)]
pub enum Placing {
    Anytime,
    /// Hazards may be placed only before turn 1.
    Before,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    Cave,
    /// A hero must bring the gold back to the cell where it started.
    Gold,
    /// Every monster of this kind must die.
    Defeat(Kind),
    /// The cave is a flight of stairs, and the game goes on until no hero is left above them.
    Stairs,
}

/// How a level's ground and walls are drawn. It makes no difference to the rules.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, VariantArray)]
pub enum Scenery {
    Cavern,
    Ice,
    Ruins,
    Forge,
    #[default]
    Meadow,
}

impl Level {
    /// A level with nothing but a map and whoever is drawn on it.
    pub fn bare(name: String, pieces: Arc<Catalogue>, map: Map, cast: Vec<Role>) -> Self {
        Self {
            name,
            pieces,
            map,
            look: Scenery::default(),
            edition: Edition::default(),
            cast,
            spawners: Vec::new(),
            entrances: Vec::new(),
            hazards: Vec::new(),
            hand: Vec::new(),
            deck: None,
            placing: Placing::Anytime,
            seed: None,
            goal: Goal::Gold,
            boss: None,
            save: 1,
            turns: 10_000,
            par: None,
            chapter: None,
            story: None,
            hint: None,
            duel: None,
            wraps: false,
            first_served: FirstServed::Oldest,
            side_goal: None,
        }
    }

    /// Returns the cell that a step to this one ends on, which is another only beyond the edge of a level that wraps.
    pub fn wrapped(&self, cell: Cell) -> Cell {
        if self.wraps { Cell::new(cell.x.rem_euclid(self.map.width()), cell.y) } else { cell }
    }

    /// Whether an actor who comes on with this id and kind must be defeated for the level to be won.
    pub fn is_quarry(&self, id: u32, kind: Kind) -> bool {
        self.boss.map_or(self.goal == Goal::Defeat(kind), |boss| boss == id)
    }

    /// Returns the level with a hand of three Fireballs and three ArrowWalls, for a player who is dealt none.
    pub fn with_borrowed_hand(self) -> Self {
        let lent = ["Fireball", "ArrowWall"].into_iter().filter_map(|name| self.pieces.hazard(name));
        Self { hand: lent.flat_map(|hazard| [hazard.id; 3]).collect(), ..self }
    }

    /// Returns the level under an edition's rules, or finishes a sentence about the level that says why it cannot be.
    pub fn in_edition(self, edition: Edition) -> Result<Self, String> {
        let has = |wanted| self.map.iter().any(|(_, &tile)| tile == wanted);
        let foreign =
            Tile::WRITTEN.into_iter().find(|&tile| !edition.has(tile) && has(tile)).map(Tile::symbol);
        let treasure = (self.edition.has_rafts() && !edition.has_rafts()).then_some(Edition::TREASURE);
        match foreign.or(treasure) {
            Some(symbol) => Err(format!(
                "has a {symbol} on its map, which the {edition} edition does not: name another edition, or none"
            )),
            None => Ok(Self { edition, ..self }),
        }
    }

    /// The seed that was asked for, else the level's own, else a fresh one.
    pub fn seed_or(&self, asked: Option<u64>) -> u64 {
        asked.or(self.seed).unwrap_or_else(fresh_seed)
    }

    /// Whether the seed makes any difference.
    pub fn rolls_dice(&self) -> bool {
        let is_chancy = |Role { stats, area, .. }: &Role| stats.roll_dice() || area.min != area.max;
        !self.spawners.is_empty()
            || self.duel.is_some()
            || self.roles().any(is_chancy)
            || self.possible_pieces().brought_on.iter().any(|&kind| self.pieces[kind].stats.roll_dice())
    }

    /// Whether a player could work out all that will happen, and may go back to change it.
    pub fn is_puzzle(&self) -> bool {
        (self.seed.is_some() || !self.rolls_dice()) && !self.has_explorer() && self.deck.is_none()
    }

    /// Whether more heroes may yet appear.
    pub fn spawns_heroes(&self) -> bool {
        self.spawners.iter().any(Spawner::may_bring_a_hero)
    }

    pub fn has_explorer(&self) -> bool {
        self.first_explorer().is_some()
    }

    /// The id of the one that a person or an outside agent moves.
    pub fn first_explorer(&self) -> Option<u32> {
        self.cast.iter().position(|role| role.stats.explores()).map(|id| id as u32)
    }

    /// Lists the cast, and then everyone who may come on later.
    pub fn roles(&self) -> impl Iterator<Item = &Role> {
        let spawned = self.spawners.iter().flat_map(|spawner| &spawner.roles);
        self.cast.iter().chain(spawned).chain(self.entrances.iter().map(|entrance| &entrance.role))
    }

    /// Lists the entrances that the player is shown once this many turns have been played.
    pub fn announced_entrances(&self, turn: u32) -> impl Iterator<Item = &Entrance> {
        self.entrances.iter().filter(move |entrance| (turn + 1..=turn + FORESIGHT).contains(&entrance.turn))
    }

    /// Lists the soonest of those on each cell.
    pub fn next_entrances(&self, turn: u32) -> impl Iterator<Item = &Entrance> {
        let mut announced: Vec<_> = self.announced_entrances(turn).collect();
        announced.sort_by_key(|entrance| (entrance.role.area.min, entrance.turn));
        announced.dedup_by_key(|entrance| entrance.role.area.min);
        announced.into_iter()
    }

    /// Lists the cards of the hand, and then those of the pile.
    pub fn cards(&self) -> impl Iterator<Item = Hazard> {
        self.hand.iter().chain(self.deck.iter().flat_map(|deck| &deck.pile)).copied()
    }
}

/// Short enough to read off the screen and type again.
pub fn fresh_seed() -> u64 {
    rand::random_range(0..1_000_000_000)
}
