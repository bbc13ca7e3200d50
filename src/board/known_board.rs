//! The board that one seat of a duel puts together from its sightings.

use std::sync::Arc;

use bevy::prelude::*;

use super::{
    Arms, Change, Explore, Hand, Health, News, Progress, Snapshot, Terrain,
    actor::Actor,
    behaviours::{self, explore, wary::Wary},
    hazards::SavedHazard,
    sighting::{DuelBriefing, DuelSeat, Sighting},
};
use crate::{
    grid::{Cell, Grid},
    level::{Level, Role, limits, printable},
    pieces::{Catalogue, ComponentValue, Effect, Map, Relic, SIGHT, Side, Stats, Tile, Walker},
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
    sites: Vec<Cell>,
    has_seen_the_gold: bool,
}

impl KnownBoard {
    /// `pieces` must have been read from the briefing's definitions.
    pub fn new(briefing: DuelBriefing, pieces: Arc<Catalogue>) -> Option<Self> {
        let DuelBriefing {
            seat,
            definitions: _,
            mut relics,
            name,
            look,
            hero: kind,
            size: (width, height),
            home: (x, y),
            heading,
            health,
            turns,
            rules,
            cards,
            mut sites,
        } = briefing;
        relics.retain(|&Relic(place)| usize::from(place) < pieces.relics.len());
        let pieces = pieces.holding(&relics);
        let mut map = Map::filled(width.into(), height.into(), Tile::OffMap);
        let home = Cell::new(x.into(), y.into());
        *map.get_mut(home).filter(|_| rules.are_sound())? = Tile::Floor;
        let stats =
            Stats { health: health.max(1).into(), gait: &explore::BEHAVIOUR, ..pieces[kind].stats.clone() };
        let hero = Role { kind, side: Side::Heroes, stats, area: home.around(0), heading, wounds: 0 };
        let turns = turns.min(limits::NUMBER);
        let name = printable(&name).chars().take(80).collect();
        // The window offers a card for each kind in a level's hand.
        let level = Level {
            look,
            turns,
            hand: cards,
            duel: Some(rules),
            ..Level::bare(name, pieces, map.clone(), vec![hero])
        };
        sites.retain(|&site| map.area().contains(site));
        sites.truncate(map.cell_count());
        let seen = Grid::over(map.area(), false);
        Some(Self {
            seat,
            level: Arc::new(level),
            seen,
            map,
            last: default(),
            sites,
            has_seen_the_gold: false,
        })
    }

    pub fn hero(&self) -> Option<Walker> {
        self.last.hero
    }

    /// Lists the sites where the gold may still be, for all that the hero knows.
    pub fn unseen_sites(&self) -> impl Iterator<Item = Cell> {
        self.sites.iter().copied().filter(|&site| !self.has_seen_the_gold && !self.seen[site])
    }

    /// Returns whether anything has happened that a keeper would want to stop and think about: a card has come or
    /// has become playable, or the hero has been hurt, has taken something, or has seen the gold.
    pub fn take_in(&mut self, mut sighting: Sighting) -> bool {
        let area = self.map.area();
        let numbers = 0..=limits::NUMBER as i32;
        let is_near = |cell| area.grown(limits::SHAPE_SIDE as i32).contains(cell);
        for (cell, tile) in std::mem::take(&mut sighting.tiles) {
            if area.contains(cell) {
                self.map[cell] = tile;
            }
        }
        sighting.turn = sighting.turn.min(limits::NUMBER);
        sighting.hero.take_if(|walker| {
            !area.contains(walker.cell) || walker.bag.dynamite.max(walker.bag.stones) > limits::NUMBER
        });
        sighting.actors.retain(|(_, cell, Health { now, full }, Arms { strength, armour, ward }, _)| {
            area.contains(*cell)
                && [now, full].iter().all(|number| numbers.contains(number))
                && [strength, armour, ward].iter().all(|number| number.unsigned_abs() <= 4 * limits::NUMBER)
                && *full > 0
        });
        sighting.hazards.retain(|(placement, ..)| is_near(placement.cell));
        sighting.marks.retain(|(placement, _)| is_near(placement.cell));
        let mut has_a_hero = false;
        sighting
            .actors
            .retain(|(who, ..)| who.side != Side::Heroes || !std::mem::replace(&mut has_a_hero, true));
        sighting.actors.truncate(limits::ACTORS);
        sighting.hazards.truncate(limits::HAZARDS);
        sighting.marks.truncate(limits::HAZARDS);
        sighting.news.retain(|news| match *news {
            News::Began | News::Ordered(_) | News::RelicActed { .. } => false,
            News::TurnEnded { turn, .. } => turn == sighting.turn,
            News::Placed(placement) | News::Unleashed(placement) => is_near(placement.cell),
            News::Acted { walker, .. } => is_near(walker.cell),
            News::Hit(hit) => is_near(hit.cell) && numbers.contains(&hit.damage),
            News::Found { placement, .. } => is_near(placement.cell),
            News::Befell { cell, change: Change::Healed(healed), .. } => {
                is_near(cell) && numbers.contains(&healed)
            }
            News::Befell { cell, change: Change::Moved(from), .. } => is_near(cell) && is_near(from),
            News::Befell { cell, .. } => is_near(cell),
            News::Gone { cell, .. } => is_near(cell),
        });
        if let Some(hero) = sighting.hero {
            for cell in hero.cell.around(SIGHT).cells().filter(|&cell| area.contains(cell)) {
                self.seen[cell] = true;
            }
        }
        let had_seen_the_gold = self.has_seen_the_gold;
        self.has_seen_the_gold |=
            self.sites.iter().any(|&site| self.seen[site] && self.map[site] == Tile::GOLD);
        let in_play = |sighting: &Sighting| sighting.hazards.len() + sighting.marks.len();
        let is_notable = |news: &News| match news {
            News::Hit(hit) => hit.target.side == Side::Heroes && hit.damage > 0,
            News::Acted { effect, .. } => matches!(effect, Effect::Stepped(Tile::Item(_))),
            _ => false,
        };
        let is_eventful = sighting.hand.len() > self.last.hand.len()
            || (in_play(&sighting) < in_play(&self.last) && !sighting.hand.is_empty())
            || sighting.news.iter().any(is_notable)
            || self.has_seen_the_gold != had_seen_the_gold;
        self.last = sighting;
        is_eventful
    }

    /// Returns the board as this seat knows it. The monsters' dice are not known, so those that roll
    /// them are taken to be wary.
    pub fn snapshot(&self) -> Snapshot {
        let Sighting { turn, outcome, hero, actors, hazards, marks, hand, .. } = self.last.clone();
        let home = &self.level.cast[0];
        let mut snapshot = Snapshot::opening(&self.level, 0, &default());
        snapshot.actors.clear();
        for (who, cell, health, arms, sent) in actors {
            let mut components = sent.decode();
            match hero.filter(|_| who.side == Side::Heroes) {
                Some(walker) => {
                    let start = Walker::new(home.area.min, home.heading);
                    components.push(ComponentValue::new(Explore { walker, ..Explore::new(start) }));
                }
                None if !components.iter().any(is_a_gait) => components.push(ComponentValue::new(Wary)),
                None => {}
            }
            snapshot.actors.push(Actor { who, cell, health, arms, components });
        }
        snapshot.terrain = Terrain(self.map.clone());
        snapshot.hand = Hand(hand);
        snapshot.hazards = hazards
            .into_iter()
            .map(|(placement, fuse, sent)| SavedHazard { placement, fuse, components: sent.decode() })
            .collect();
        snapshot.marks = marks;
        snapshot.progress = Progress { turn, outcome, ..default() };
        snapshot
    }
}

fn is_a_gait(component: &ComponentValue) -> bool {
    behaviours::gait_component_types().any(|kind| component.is_a(kind))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{board::sighting::SightingBuilder, pieces::Hazard};

    #[test]
    fn a_keeper_is_sent_what_each_piece_remembers_but_not_its_dice() {
        let level = Level::of(
            r#"map: [">      ", "      g"], duel: (), hazards: [(kind: Frost, at: (4, 0)), (kind: Keg, at: (2, 1))],
               cast: [(kind: Dragon, at: (4, 1)), (kind: ElderDragon, at: (6, 0)), (kind: Dorc, at: (5, 1))]"#,
        );
        let (mut builder, briefing) = SightingBuilder::new(&level, DuelSeat::Keeper).unwrap();
        let mut known = KnownBoard::new(briefing, level.pieces.clone()).unwrap();
        let mut game = crate::board::Game::new(&level, 0);
        game.step();
        known.take_in(builder.look(&game, &[]));
        let (told, truth) = (known.snapshot(), Snapshot::take(&game));
        let is_alike = |nth: usize| told.actors[nth].components == truth.actors[nth].components;
        assert_eq!([0, 1, 2].map(is_alike), [true, true, false]);
        assert_eq!(truth.actors[0].components.len(), 2, "the Dragon sweeps, and is frozen");
        assert!(told.hazards == truth.hazards && told.marks == truth.marks && !told.marks.is_empty());
    }

    #[test]
    fn a_keeper_has_a_card_for_every_kind_that_it_can_be_dealt_and_a_hero_has_none() {
        for (fields, cards) in [
            (
                "hand: [ArrowWall, ArrowWall], duel: ()",
                &[Hazard::named("Fireball"), Hazard::named("ArrowWall")][..],
            ),
            ("duel: (refills: [ArrowWall])", &[Hazard::named("ArrowWall")]),
        ] {
            let level = Level::of(&format!(r#"map: [">   g"], {fields}"#));
            let hand = |seat| {
                let (_, briefing) = SightingBuilder::new(&level, seat).unwrap();
                KnownBoard::new(briefing, level.pieces.clone()).unwrap().level.hand.clone()
            };
            assert_eq!((&hand(DuelSeat::Keeper)[..], hand(DuelSeat::Hero)), (cards, Vec::new()));
        }
    }
}
