//! The board that one seat of a duel puts together from its sightings.

use std::sync::Arc;

use bevy::prelude::*;

use super::{
    Arms, Explore, Fuses, Hand, Health, News, Progress, Snapshot, Terrain, Who,
    actor::{Actor, SavedGait},
    rules::{Sweep, Wary},
    sighting::{DuelBriefing, DuelSeat, Sighting},
};
use crate::{
    grid::{Cell, Grid},
    level::{Level, Role, limits, printable},
    pieces::{Gait, Kind, Map, SIGHT, Side, Stats, Tile, Walker},
};

/// All that one seat has been told. It checks what it hears, so nothing that a host says can make it unfit to
/// play on.
pub struct KnownBoard {
    pub seat: DuelSeat,
    /// This level has the duel's rules and the hero, on an empty map.
    pub level: Arc<Level>,
    pub map: Map,
    /// This marks the cells that the hero has seen.
    pub seen: Grid<bool>,
    pub last: Sighting,
}

impl KnownBoard {
    pub fn new(briefing: DuelBriefing) -> Option<Self> {
        let DuelBriefing {
            seat,
            name,
            size: (width, height),
            home: (x, y),
            heading,
            health,
            turns,
            rules,
            cards,
        } = briefing;
        let mut map = Map::filled(width.into(), height.into(), Tile::OffMap);
        let home = Cell::new(x.into(), y.into());
        *map.get_mut(home).filter(|_| rules.are_sound())? = Tile::Floor;
        let stats = Stats { health: health.max(1).into(), ..Kind::Explorer.stats() };
        let hero = Role { kind: Kind::Explorer, stats, area: home.around(0), heading };
        let name = printable(&name).chars().take(80).collect();
        // The window offers a card for each kind in a level's hand.
        let level =
            Level { turns, hand: cards, duel: Some(rules), ..Level::bare(name, map.clone(), vec![hero]) };
        Some(Self { seat, level: Arc::new(level), seen: Grid::over(map.area(), false), map, last: default() })
    }

    pub fn hero(&self) -> Option<Walker> {
        self.last.hero
    }

    pub fn take_in(&mut self, mut sighting: Sighting) {
        let area = self.map.area();
        let numbers = 0..=limits::NUMBER as i32;
        let is_near = |cell| area.grown(1).contains(cell);
        for (cell, tile) in std::mem::take(&mut sighting.tiles) {
            if area.contains(cell) {
                self.map[cell] = tile;
            }
        }
        sighting.turn = sighting.turn.min(limits::NUMBER);
        sighting.hero.take_if(|walker| !area.contains(walker.cell));
        sighting.actors.retain(|(_, cell, Health { now, full }, Arms { strength, armour })| {
            area.contains(*cell)
                && [now, full, strength, armour].iter().all(|number| numbers.contains(number))
                && *full > 0
        });
        sighting.hazards.retain(|placement| is_near(placement.cell()));
        sighting.fuses.retain(|fuse| is_near(fuse.placement.cell()));
        sighting.news.retain(|news| match *news {
            News::Began => false,
            News::TurnEnded { turn, .. } => turn == sighting.turn,
            News::Placed(placement) => is_near(placement.cell()),
            News::Acted { walker, .. } => is_near(walker.cell),
            News::Hit(hit) => is_near(hit.cell) && numbers.contains(&hit.damage),
            News::Gone { cell, .. } => is_near(cell),
        });
        if let Some(hero) = sighting.hero {
            for cell in hero.cell.around(SIGHT).cells().filter(|&cell| area.contains(cell)) {
                self.seen[cell] = true;
            }
        }
        self.last = sighting;
    }

    /// Returns the board as this seat knows it. The monsters' dice are not known, so they are taken to keep
    /// straight on.
    pub fn snapshot(&self) -> Snapshot {
        let Sighting { turn, outcome, hero, actors, hazards, fuses, hand, .. } = self.last.clone();
        let home = &self.level.cast[0];
        let actor = |(who, cell, health, arms): (Who, Cell, Health, Arms)| {
            let gait = match hero.filter(|_| who.side() == Side::Heroes) {
                Some(walker) => SavedGait::Explore(Explore {
                    walker,
                    ..Explore::new(Walker::new(home.area.min, home.heading))
                }),
                None if who.kind.stats().gait == Gait::Sweep => SavedGait::Sweep(Sweep::default()),
                None => SavedGait::Wary(Wary),
            };
            Actor { who, cell, health, arms, gait }
        };
        let mut snapshot = Snapshot::opening(&self.level, 0, &mut default());
        snapshot.actors = actors.into_iter().map(actor).collect();
        snapshot.terrain = Terrain(self.map.clone());
        snapshot.hand = Hand(hand);
        snapshot.hazards = hazards;
        snapshot.fuses = Fuses(fuses);
        snapshot.progress = Progress { turn, outcome, ..default() };
        snapshot
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{board::sighting::SightingBuilder, pieces::Hazard::*};

    #[test]
    fn a_keeper_has_a_card_for_every_kind_that_it_can_be_dealt_and_a_hero_has_none() {
        for (fields, cards) in [
            ("hand: [ArrowWall, ArrowWall], duel: ()", &[Fireball, ArrowWall][..]),
            ("duel: (refills: [ArrowWall])", &[ArrowWall]),
        ] {
            let level = Level::of(&format!(r#"map: [">   g"], {fields}"#));
            let hand = |seat| {
                let (_, briefing) = SightingBuilder::new(&level, seat).unwrap();
                KnownBoard::new(briefing).unwrap().level.hand.clone()
            };
            assert_eq!((&hand(DuelSeat::Keeper)[..], hand(DuelSeat::Hero)), (cards, Vec::new()));
        }
    }
}
