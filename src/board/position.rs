//! A snapshot as it is stored: each piece by its name, and each number in a named field.
//!
//! It leaves out the map, which only an explorer can change.

use std::{collections::BTreeMap, sync::Arc};

use anyhow::{Context, ensure};
use serde::{Deserialize, Serialize};

use super::{
    Arms, Fuse, Hand, Health, Outcome, Pile, Progress, SavedHeroes, Snapshot, Statuses, Who, actor::Actor,
    behaviours::component_types, hazards::SavedHazard, state::SpawnerDice, statuses::Affliction,
};
use crate::{
    grid::Cell,
    level::{Level, limits},
    pieces::{Catalogue, ComponentValue, Dice, Hazard, Map, Placement},
};

/// No turn or number of a position is larger, so that no sum of them overflows.
const MOST: u32 = 100 * limits::NUMBER;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Position {
    turns_played: u32,
    outcome: Option<Outcome>,
    treasures: u32,
    gold: u32,
    counted: u32,
    first_exit: Option<Cell>,
    next_id: u32,
    hand: Vec<String>,
    pile: Vec<String>,
    actors: Vec<StoredActor>,
    saved_heroes: Vec<StoredIdentity>,
    hazards: Vec<StoredHazard>,
    marks: Vec<StoredHazard>,
    spawner_dice: Vec<Dice>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct StoredIdentity {
    id: u32,
    kind: String,
    is_quarry: bool,
    health: i32,
    full_health: i32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct StoredActor {
    who: StoredIdentity,
    at: Cell,
    strength: i32,
    armour: i32,
    ward: i32,
    statuses: Vec<StoredAffliction>,
    state: StoredComponents,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct StoredAffliction {
    status: String,
    given_on: u32,
    until: u32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct StoredHazard {
    kind: String,
    at: Cell,
    from: u32,
    until: Option<u32>,
    is_played: bool,
    state: StoredComponents,
}

/// What a piece has from its behaviours, each under the name of its type.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(transparent)]
struct StoredComponents(BTreeMap<String, String>);

impl Position {
    pub fn of(snapshot: &Snapshot) -> Self {
        let pieces = &snapshot.level.pieces;
        let name = |&card: &Hazard| pieces[card].name.written().to_owned();
        let lit = |hazard: &SavedHazard| {
            StoredHazard::of(hazard.placement, hazard.fuse, &hazard.components, pieces)
        };
        let Progress { turn, treasures, gold, counted, first_exit, outcome, next_id, .. } = snapshot.progress;
        Self {
            turns_played: turn,
            outcome,
            treasures,
            gold,
            counted,
            first_exit,
            next_id,
            hand: snapshot.hand.iter().map(name).collect(),
            pile: snapshot.pile.iter().map(name).collect(),
            actors: snapshot.actors.iter().map(|actor| StoredActor::of(actor, pieces)).collect(),
            saved_heroes: snapshot
                .saved_heroes
                .iter()
                .map(|&(who, health)| StoredIdentity::of(who, health, pieces))
                .collect(),
            hazards: snapshot.hazards.iter().map(lit).collect(),
            marks: snapshot
                .marks
                .iter()
                .map(|&(mark, fuse)| StoredHazard::of(mark, fuse, &[], pieces))
                .collect(),
            spawner_dice: snapshot.spawner_dice.to_vec(),
        }
    }

    /// Fails if the rules could not play on from here in that level.
    pub fn in_level(&self, level: &Arc<Level>, seed: u64) -> anyhow::Result<Snapshot> {
        let (pieces, map) = (&level.pieces, &level.map);
        let card = |name: &String| Ok(pieces.hazard(name).context("there is no such card")?.id);
        let mark = |mark: &StoredHazard| mark.read(pieces, map).map(|mark| (mark.placement, mark.fuse));
        let ids = self.actors.iter().map(|actor| actor.who.id).chain([self.next_id]);
        ensure!(ids.is_sorted_by(|older, newer| older < newer), "its actors are out of order");
        ensure!(
            self.turns_played <= level.turns
                && [self.treasures, self.gold, self.counted, self.next_id].iter().all(|&count| count <= MOST),
            "it has gone too far"
        );
        ensure!(self.spawner_dice.len() == level.spawners.len(), "its dice do not fit its spawners");
        Ok(Snapshot {
            progress: Progress {
                turn: self.turns_played,
                saved: self.saved_heroes.len(),
                treasures: self.treasures,
                gold: self.gold,
                counted: self.counted,
                first_exit: self.first_exit,
                outcome: self.outcome,
                next_id: self.next_id,
            },
            hand: Hand(all(&self.hand, card)?),
            pile: Pile(all(&self.pile, card)?.into()),
            actors: all(&self.actors, |actor| actor.read(pieces, map))?,
            saved_heroes: SavedHeroes(all(&self.saved_heroes, |hero| hero.read(pieces))?),
            hazards: all(&self.hazards, |hazard| hazard.read(pieces, map))?,
            marks: all(&self.marks, mark)?,
            spawner_dice: SpawnerDice(self.spawner_dice.clone()),
            ..Snapshot::opening(level, seed, &Default::default())
        })
    }
}

fn all<S, T>(stored: &[S], read: impl Fn(&S) -> anyhow::Result<T>) -> anyhow::Result<Vec<T>> {
    stored.iter().map(read).collect()
}

impl StoredIdentity {
    fn of(Who { id, kind, is_quarry, .. }: Who, health: Health, pieces: &Catalogue) -> Self {
        let kind = pieces[kind].name.written().into();
        Self { id, kind, is_quarry, health: health.now, full_health: health.full }
    }

    fn read(&self, pieces: &Catalogue) -> anyhow::Result<(Who, Health)> {
        let &Self { id, is_quarry, health: now, full_health: full, .. } = self;
        let kind = pieces.kind(&self.kind).context("there is no such kind")?;
        ensure!((1..=full).contains(&now) && full <= limits::NUMBER as i32, "a health is out of range");
        Ok((Who { id, kind: kind.id, side: kind.side, is_quarry }, Health { now, full }))
    }
}

impl StoredActor {
    fn of(actor: &Actor, pieces: &Catalogue) -> Self {
        let affliction = |&Affliction { status, given_on, until }| StoredAffliction {
            status: pieces[status].name.written().into(),
            given_on,
            until,
        };
        let Arms { strength, armour, ward } = actor.arms;
        Self {
            who: StoredIdentity::of(actor.who, actor.health, pieces),
            at: actor.cell,
            strength,
            armour,
            ward,
            statuses: actor
                .component::<Statuses>()
                .iter()
                .flat_map(|all| all.iter())
                .map(affliction)
                .collect(),
            state: StoredComponents::of(&actor.components),
        }
    }

    fn read(&self, pieces: &Catalogue, map: &Map) -> anyhow::Result<Actor> {
        let &Self { at: cell, strength, armour, ward, .. } = self;
        let (who, health) = self.who.read(pieces)?;
        ensure!(map.area().contains(cell), "an actor is off the map");
        ensure!(
            [strength, armour, ward].iter().all(|number| number.unsigned_abs() <= MOST),
            "a number is out of range"
        );
        let statuses = all(&self.statuses, |&StoredAffliction { ref status, given_on, until }| {
            Ok(Affliction {
                status: pieces.status(status).context("there is no such status")?,
                given_on,
                until,
            })
        })?;
        let mut components = self.state.read()?;
        components.extend((!statuses.is_empty()).then(|| ComponentValue::new(Statuses(statuses))));
        Ok(Actor { who, cell, health, arms: Arms { strength, armour, ward }, components })
    }
}

impl StoredHazard {
    fn of(placement: Placement, fuse: Fuse, components: &[ComponentValue], pieces: &Catalogue) -> Self {
        let (kind, Fuse { from, until, is_played }) = (pieces[placement.hazard].name.written().into(), fuse);
        Self { kind, at: placement.cell, from, until, is_played, state: StoredComponents::of(components) }
    }

    fn read(&self, pieces: &Catalogue, map: &Map) -> anyhow::Result<SavedHazard> {
        let &Self { at, from, until, is_played, .. } = self;
        let hazard = pieces.hazard(&self.kind).context("there is no such hazard")?;
        ensure!(map.area().contains(at), "a hazard is off the map");
        ensure!(
            (1..=MOST).contains(&from) && until.is_none_or(|last| (from..=MOST).contains(&last)),
            "a fuse is out of range"
        );
        Ok(SavedHazard {
            placement: hazard.at(at),
            fuse: Fuse { from, until, is_played },
            components: self.state.read()?,
        })
    }
}

impl StoredComponents {
    /// Statuses are left out, since they must be stored by their names.
    fn of(components: &[ComponentValue]) -> Self {
        let encode =
            |value| component_types().find_map(|kind| Some((kind.name.to_owned(), (kind.encode)(value)?)));
        Self(components.iter().filter(|value| value.get::<Statuses>().is_none()).filter_map(encode).collect())
    }

    fn read(&self) -> anyhow::Result<Vec<ComponentValue>> {
        let components: Vec<_> =
            component_types().filter_map(|kind| (kind.decode)(self.0.get(kind.name)?)).collect();
        ensure!(components.len() == self.0.len(), "a piece's state cannot be read");
        Ok(components)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::board::{
        Game, Order, give,
        tests::{any_level, any_level_with_triggers, any_placements},
    };

    proptest! {
        #![proptest_config(crate::seeded(96))]

        #[test]
        fn every_position_reads_back_as_it_was_stored(
            level in prop_oneof![any_level(), any_level_with_triggers()].prop_filter("a hall", |level| !level.has_explorer()),
            seed: u64, placements in any_placements(),
        ) {
            let mut game = Game::new(&level, seed);
            for (name, cell) in placements {
                let _ = give(&mut game, Order::Place(level.pieces.hazard(name).unwrap().at(cell)));
                game.step();
                let now = Snapshot::take(&game);
                let stored: Position = ron::from_str(&ron::to_string(&Position::of(&now)).unwrap()).unwrap();
                prop_assert_eq!(stored.in_level(&level, seed).unwrap(), now);
            }
        }
    }
}
