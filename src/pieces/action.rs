//! Bounty's actions, and what each does to the cell ahead.

use std::fmt;

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::{Edition, Item, Tile};
use crate::grid::{Cell, Heading};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, VariantArray)]
pub enum Action {
    Left,
    Right,
    Forward,
    Chop,
    Open,
    Blast,
    Wait,
}

/// What an explorer is carrying.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Bag {
    pub axe: bool,
    pub key: bool,
    pub gold: bool,
    pub dynamite: u32,
    pub stones: u32,
    /// A raft stays in the bag while it is afloat, and is lost on landing.
    pub raft: bool,
}

/// Someone who takes actions. A boat is carried like a tool: the cell under it is water.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Walker {
    pub cell: Cell,
    pub heading: Heading,
    pub bag: Bag,
    pub afloat: bool,
    /// Whether felling a tree gives it a raft.
    pub builds_rafts: bool,
}

/// What came of an action.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Effect {
    Nothing,
    Turned,
    /// The walker stepped onto this tile, and took whatever lay there.
    Stepped(Tile),
    /// The walker stepped onto water, and laid a stone there.
    LaidStone,
    /// The walker stepped onto water, and launched its raft.
    Launched,
    /// The walker removed this obstacle with the axe or the key.
    Cleared(Tile),
    Blasted(Tile),
    /// The walker stepped into water or off the map, and died.
    Perished(Tile),
}

impl Effect {
    /// Whether the walker went into the cell ahead, and lived.
    pub fn is_a_step(self) -> bool {
        matches!(self, Self::Stepped(_) | Self::LaidStone | Self::Launched)
    }
}

impl Action {
    /// Returns the action's letter in 2015's edition, which is also how it is stored.
    pub fn letter(self) -> u8 {
        b"LRFCOB?"[self as usize]
    }

    /// Reads a stored action. A byte that names none is a wasted move.
    pub fn from_letter(letter: u8) -> Self {
        Edition::Bounty.action(letter)
    }

    #[inline]
    pub fn effect(self, ahead: Tile, bag: Bag, afloat: bool) -> Effect {
        match (self, ahead) {
            (Self::Left | Self::Right, _) => Effect::Turned,
            (Self::Forward, Tile::OffMap) => Effect::Perished(ahead),
            (Self::Forward, Tile::Water) if afloat => Effect::Stepped(ahead),
            (Self::Forward, Tile::Water) if bag.stones > 0 => Effect::LaidStone,
            (Self::Forward, Tile::Water) if bag.raft => Effect::Launched,
            (Self::Forward, Tile::Water) => Effect::Perished(ahead),
            (Self::Forward, _) if !ahead.is_obstacle() => Effect::Stepped(ahead),
            (Self::Chop, Tile::Tree) if bag.axe => Effect::Cleared(ahead),
            (Self::Open, Tile::Door) if bag.key => Effect::Cleared(ahead),
            (Self::Blast, _) if ahead.is_obstacle() && bag.dynamite > 0 => Effect::Blasted(ahead),
            _ => Effect::Nothing,
        }
    }
}

impl Bag {
    pub fn add(&mut self, item: Item) {
        match item {
            Item::Axe => self.axe = true,
            Item::Key => self.key = true,
            Item::Dynamite => self.dynamite += 1,
            Item::Gold => self.gold = true,
            Item::Stone => self.stones += 1,
        }
    }

    pub fn count(self, item: Item) -> u32 {
        match item {
            Item::Axe => self.axe.into(),
            Item::Key => self.key.into(),
            Item::Dynamite => self.dynamite,
            Item::Gold => self.gold.into(),
            Item::Stone => self.stones,
        }
    }

    /// Counts the sticks of dynamite and the stones.
    pub fn supplies(self) -> u32 {
        self.dynamite + self.stones
    }

    /// Says whether the bag's bearer can step onto this tile, if need be after using the axe or the key, but
    /// without a stone or a launch.
    pub fn can_enter(self, tile: Tile, afloat: bool) -> bool {
        matches!(Action::Forward.effect(tile, self, afloat), Effect::Stepped(_))
            || self.clears(tile).is_some()
    }

    /// Returns the action that removes this obstacle without spending anything, if there is one.
    pub fn clears(self, obstacle: Tile) -> Option<Action> {
        let works = |tool: &Action| tool.effect(obstacle, self, false) != Effect::Nothing;
        [Action::Chop, Action::Open].into_iter().find(works)
    }
}

impl fmt::Display for Bag {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let entry = |item| match (item, self.count(item)) {
            (_, 0) => None,
            (Item::Dynamite, count) => Some(format!("{count} dynamite")),
            (Item::Stone, count @ 2..) => Some(format!("{count} stones")),
            _ => Some(Tile::Item(item).name().into()),
        };
        let mut held: Vec<String> = Item::VARIANTS.iter().copied().filter_map(entry).collect();
        held.extend(self.raft.then(|| "a raft".into()));
        if held.is_empty() { write!(f, "nothing") } else { write!(f, "{}", held.join(", ")) }
    }
}

impl Walker {
    pub fn new(cell: Cell, heading: Heading) -> Self {
        Self { cell, heading, bag: Bag::default(), afloat: false, builds_rafts: false }
    }

    /// Returns this walker as it would be in an edition.
    pub fn under(self, edition: Edition) -> Self {
        Self { builds_rafts: edition.has_rafts(), ..self }
    }

    pub fn is_on_a_raft(self) -> bool {
        self.afloat && self.bag.raft
    }

    pub fn ahead(self) -> Cell {
        self.cell.step(self.heading)
    }

    /// Returns the next action for going that way: a turn, a tool for the tile `ahead`, or a step. It waits
    /// rather than take a fatal step.
    pub fn toward(self, way: Heading, ahead: Tile) -> Action {
        match way {
            _ if way == self.heading
                && matches!(Action::Forward.effect(ahead, self.bag, self.afloat), Effect::Perished(_)) =>
            {
                Action::Wait
            }
            _ if way == self.heading => self.bag.clears(ahead).unwrap_or(Action::Forward),
            _ if way == self.heading.left() => Action::Left,
            _ => Action::Right,
        }
    }

    /// Takes an action. `ahead` is the tile in front, and `change` is told of each cell that becomes
    /// something else.
    #[inline]
    pub fn act(&mut self, action: Action, ahead: Tile, mut change: impl FnMut(Cell, Tile)) -> Effect {
        let effect = action.effect(ahead, self.bag, self.afloat);
        let next = self.ahead();
        match effect {
            Effect::Nothing => {}
            Effect::Turned if action == Action::Left => self.heading = self.heading.left(),
            Effect::Turned => self.heading = self.heading.right(),
            Effect::Cleared(tile) => {
                self.bag.raft |= tile == Tile::Tree && self.builds_rafts;
                change(next, Tile::Floor);
            }
            Effect::Blasted(_) => {
                self.bag.dynamite -= 1;
                change(next, Tile::Floor);
            }
            Effect::Perished(_) => self.cell = next,
            Effect::LaidStone => {
                self.bag.stones -= 1;
                self.cell = next;
                change(next, Tile::SteppingStone);
            }
            Effect::Launched => {
                self.cell = next;
                self.afloat = true;
            }
            Effect::Stepped(tile) => {
                // A boat stays where it is left, and a raft breaks up.
                if self.afloat && tile != Tile::Water && !std::mem::take(&mut self.bag.raft) {
                    change(self.cell, Tile::Boat);
                }
                self.cell = next;
                self.afloat = tile.is_wet();
                match tile {
                    Tile::Boat => change(next, Tile::Water),
                    Tile::Item(item) => {
                        self.bag.add(item);
                        change(next, Tile::Floor);
                    }
                    _ => {}
                }
            }
        }
        effect
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_walker_sent_toward_water_waits_unless_it_is_afloat() {
        let ashore = Walker::new(Cell::new(0, 0), Heading::East);
        let actions = [ashore, Walker { afloat: true, ..ashore }]
            .map(|walker| walker.toward(Heading::East, Tile::Water));
        assert_eq!(actions, [Action::Wait, Action::Forward]);
    }
}
