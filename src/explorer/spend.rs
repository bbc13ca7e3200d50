//! What cannot be undone. Every search of the explorer's asks the rules what an entry would spend, through
//! [`enter`], and so none of them has cases of its own for dynamite, stones or rafts.

use std::ops::{Index, IndexMut};

use crate::pieces::{Action, Effect, Item, Tile, Walker};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spend {
    Dynamite,
    Stone,
    /// A tree gives one raft, and none if a raft is already held.
    Tree,
    Launch,
    Landing,
    /// A stone that is picked up must be laid before a raft can be launched.
    EmptyHands,
}

impl Spend {
    /// Returns what an action spent, given the walker as it was before.
    pub fn of(effect: Effect, walker: &Walker) -> Option<Self> {
        match effect {
            Effect::Blasted(_) => Some(Self::Dynamite),
            Effect::LaidStone => Some(Self::Stone),
            Effect::Launched => Some(Self::Launch),
            _ if !walker.builds_rafts => None,
            Effect::Cleared(Tile::Tree) => Some(Self::Tree),
            Effect::Stepped(Tile::Item(Item::Stone)) if !walker.afloat => Some(Self::EmptyHands),
            Effect::Stepped(tile) if walker.afloat && tile != Tile::Water => Some(Self::Landing),
            _ => None,
        }
    }

    /// Whether this uses up something that is counted in the bag.
    pub fn is_a_supply(self) -> bool {
        matches!(self, Self::Dynamite | Self::Stone)
    }

    /// Finishes a sentence that begins with "I will".
    pub fn words(self) -> &'static str {
        match self {
            Self::Dynamite => "use dynamite",
            Self::Stone => "lay a stone",
            Self::Tree => "fell a tree",
            Self::Launch => "launch the raft",
            Self::Landing => "go ashore",
            Self::EmptyHands => "pick up a stone",
        }
    }
}

/// How many times each kind of spend may be made.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Allowance([u8; 6]);

impl Allowance {
    pub const NOTHING: Self = Self([0; 6]);
    pub const ANYTHING: Self = Self([u8::MAX; 6]);

    pub fn with(mut self, spend: Spend, times: u32) -> Self {
        self[spend] = times.try_into().unwrap_or(u8::MAX);
        self
    }

    /// Returns what is left after an entry, or `None` if this does not allow it.
    pub fn after(mut self, entry: &WayIn) -> Option<Self> {
        for spend in entry.spends() {
            self[spend] = self[spend].checked_sub(1)?;
        }
        Some(self)
    }
}

impl Index<Spend> for Allowance {
    type Output = u8;

    fn index(&self, spend: Spend) -> &u8 {
        &self.0[spend as usize]
    }
}

impl IndexMut<Spend> for Allowance {
    fn index_mut(&mut self, spend: Spend) -> &mut u8 {
        &mut self.0[spend as usize]
    }
}

/// The one way into a cell: a step, after clearing what stands there.
#[derive(Clone, Copy)]
pub struct WayIn {
    pub clearing: Option<Action>,
    /// This is the walker once it is in the cell, with whatever lay there.
    pub walker: Walker,
    spends: [Option<Spend>; 2],
}

impl WayIn {
    pub fn spends(&self) -> impl Iterator<Item = Spend> + use<> {
        self.spends.into_iter().flatten()
    }

    pub fn is_free(&self) -> bool {
        matches!(self.spends, [None, None])
    }

    /// Whether this is a launch or a landing, after which what was in reach is no longer.
    pub fn is_a_voyage(&self) -> bool {
        matches!(self.spends[1], Some(Spend::Launch | Spend::Landing))
    }
}

/// Works out how a walker would get into the cell ahead of it, which holds `tile`.
#[inline]
pub fn enter(mut walker: Walker, tile: Tile) -> Option<WayIn> {
    let mut spends = [None; 2];
    let mut clearing = None;
    if tile.is_obstacle() {
        let action = walker.bag.clears(tile).or((walker.bag.dynamite > 0).then_some(Action::Blast))?;
        let before = walker;
        spends[0] = Spend::of(walker.act(action, tile, |_, _| {}), &before);
        clearing = Some(action);
    }
    let before = walker;
    let effect = walker.act(Action::Forward, if clearing.is_some() { Tile::Floor } else { tile }, |_, _| {});
    spends[1] = Spend::of(effect, &before);
    effect.is_a_step().then_some(WayIn { clearing, walker, spends })
}

/// A search tells apart this many states of a walker in one place. See [`stage`].
pub const STAGES: usize = 3;

/// Numbers the stages of a voyage: without a raft, carrying one, and afloat on it.
pub fn stage(walker: &Walker) -> usize {
    if walker.bag.raft { 1 + usize::from(walker.afloat) } else { 0 }
}
