//! The definitions of all the pieces that a level can use: the built-in ones, and then its own.

use std::{
    ops::Index,
    sync::{Arc, LazyLock},
};

use super::{
    Appearance, BadSite, Conduct, Hazard, HazardDefinition, Kind, KindDefinition, Map, Modifier,
    PassiveDefinition, PieceName, Placement, Relic, Span, Status, Tile, Touch,
};
use crate::grid::Cell;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Catalogue {
    /// Each definition stands at the place that its id names.
    pub kinds: Vec<KindDefinition>,
    pub hazards: Vec<HazardDefinition>,
    pub relics: Vec<PassiveDefinition>,
    pub statuses: Vec<PassiveDefinition>,
    /// The relics that hold in this game. What they do to hazards is already in those hazards' definitions.
    pub held: Vec<Relic>,
    /// The text of each `define` that was added to the built-in pieces, for a host to send to its guest.
    pub sources: Vec<String>,
}

/// A piece of any sort.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum PieceId {
    Kind(Kind),
    Hazard(Hazard),
    Relic(Relic),
    Status(Status),
}

/// An id past the end wraps round to the start, so that no id from another machine can cause a panic.
impl Index<Kind> for Catalogue {
    type Output = KindDefinition;

    fn index(&self, Kind(place): Kind) -> &KindDefinition {
        &self.kinds[usize::from(place) % self.kinds.len()]
    }
}

impl Index<Hazard> for Catalogue {
    type Output = HazardDefinition;

    fn index(&self, Hazard(place): Hazard) -> &HazardDefinition {
        &self.hazards[usize::from(place) % self.hazards.len()]
    }
}

/// There may be no relic or status at all, so an id past the end stands for one that does nothing.
static INERT: LazyLock<PassiveDefinition> = LazyLock::new(PassiveDefinition::default);

impl Index<Relic> for Catalogue {
    type Output = PassiveDefinition;

    fn index(&self, Relic(place): Relic) -> &PassiveDefinition {
        self.relics.get(usize::from(place)).unwrap_or(&INERT)
    }
}

impl Index<Status> for Catalogue {
    type Output = PassiveDefinition;

    fn index(&self, Status(place): Status) -> &PassiveDefinition {
        self.statuses.get(usize::from(place)).unwrap_or(&INERT)
    }
}

impl Catalogue {
    /// Returns the pieces as they are in a game with these relics too. One that is held already adds nothing.
    pub fn holding(mut self: Arc<Self>, relics: &[Relic]) -> Arc<Self> {
        for &relic in relics {
            if self.held.contains(&relic) {
                continue;
            }
            let modifiers = self[relic].conduct.modifiers.clone();
            let pieces = Arc::make_mut(&mut self);
            pieces.held.push(relic);
            for modifier in modifiers {
                let Modifier::Hazards { number, which, by } = modifier else { continue };
                for hazard in pieces.hazards.iter_mut().filter(|hazard| which.includes(hazard)) {
                    hazard.modify(number, by);
                }
            }
        }
        self
    }

    pub fn name_of(&self, piece: PieceId) -> &PieceName {
        match piece {
            PieceId::Kind(kind) => &self[kind].name,
            PieceId::Hazard(hazard) => &self[hazard].name,
            PieceId::Relic(relic) => &self[relic].name,
            PieceId::Status(status) => &self[status].name,
        }
    }

    pub fn appearance_of(&self, piece: PieceId) -> &Appearance {
        match piece {
            PieceId::Kind(kind) => &self[kind].appearance,
            PieceId::Hazard(hazard) => &self[hazard].appearance,
            PieceId::Relic(relic) => &self[relic].appearance,
            PieceId::Status(status) => &self[status].appearance,
        }
    }

    pub fn conduct_of(&self, piece: PieceId) -> &Conduct {
        match piece {
            PieceId::Kind(kind) => &self[kind].conduct,
            PieceId::Hazard(hazard) => &self[hazard].conduct,
            PieceId::Relic(relic) => &self[relic].conduct,
            PieceId::Status(status) => &self[status].conduct,
        }
    }

    /// Finds a piece of any sort by its name.
    pub fn piece(&self, name: &str) -> Option<PieceId> {
        let kind = self.kind(name).map(|kind| PieceId::Kind(kind.id));
        let hazard = self.hazard(name).map(|hazard| PieceId::Hazard(hazard.id));
        kind.or(hazard).or(self.relic(name).map(PieceId::Relic)).or(self.status(name).map(PieceId::Status))
    }

    pub fn relic(&self, name: &str) -> Option<Relic> {
        self.relics.iter().rposition(|relic| relic.name.matches(name)).map(|place| Relic(place as u16))
    }

    pub fn status(&self, name: &str) -> Option<Status> {
        self.statuses.iter().rposition(|status| status.name.matches(name)).map(|place| Status(place as u16))
    }

    /// Lists the conduct of every piece that is defined.
    pub fn conducts(&self) -> impl Iterator<Item = &Conduct> {
        let on_cells = self
            .kinds
            .iter()
            .map(|kind| &kind.conduct)
            .chain(self.hazards.iter().map(|hazard| &hazard.conduct));
        on_cells.chain(self.relics.iter().chain(&self.statuses).map(|passive| &passive.conduct))
    }

    /// Finds a kind by its name. A later definition hides an earlier one of the same name.
    pub fn kind(&self, name: &str) -> Option<&KindDefinition> {
        self.kinds.iter().rfind(|kind| kind.name.matches(name))
    }

    /// Finds a hazard by its name. A later definition hides an earlier one of the same name.
    pub fn hazard(&self, name: &str) -> Option<&HazardDefinition> {
        self.hazards.iter().rfind(|hazard| hazard.name.matches(name))
    }

    /// Lists the kinds that are not hidden.
    pub fn named_kinds(&self) -> impl Iterator<Item = &KindDefinition> {
        self.kinds
            .iter()
            .filter(|kind| self.kind(kind.name.written()).is_some_and(|found| found.id == kind.id))
    }

    /// Lists the hazards that are not hidden.
    pub fn named_hazards(&self) -> impl Iterator<Item = &HazardDefinition> {
        let is_found = |hazard: &&HazardDefinition| {
            self.hazard(hazard.name.written()).is_some_and(|found| found.id == hazard.id)
        };
        self.hazards.iter().filter(is_found)
    }

    pub fn check_site(&self, placement: Placement, map: &Map) -> Result<(), BadSite> {
        self[placement.hazard].check_site(placement.cell, map)
    }

    /// Lists what a placed hazard does to each cell.
    pub fn reach<'a>(&'a self, placement: Placement, map: &Map) -> impl Iterator<Item = Touch> + use<'a> {
        self[placement.hazard].reach(placement.cell, map)
    }

    /// Lists the part of a hazard's reach that is worth drawing, which leaves out obstacles and what is off
    /// the map.
    pub fn exposed(&self, placement: Placement, map: &Map) -> impl Iterator<Item = Touch> {
        self.reach(placement, map)
            .filter(|touch| map.at(touch.cell) != Tile::OffMap && !map[touch.cell].is_obstacle())
    }

    /// Writes a placement as the command line and JSON have it, such as `fireball:2,3`.
    pub fn spell(&self, Placement { hazard, cell: Cell { x, y } }: Placement) -> String {
        let name = self[hazard].name.in_commands();
        match self[hazard].span {
            Span::Cell => format!("{name}:{x},{y}"),
            Span::Column => format!("{name}:{x}"),
            Span::Row => format!("{name}:{y}"),
        }
    }

    /// Reads a hazard's name from the command line. Fails with the names that there are.
    pub fn read_hazard(&self, name: &str) -> Result<&HazardDefinition, String> {
        self.hazard(name).ok_or_else(|| {
            let names: Vec<_> = self.named_hazards().map(|hazard| hazard.name.in_commands()).collect();
            format!("there is no such hazard: choose from {}", names.join(", "))
        })
    }

    /// Reads what [`Self::spell`] writes. Fails with how it should have been written.
    pub fn read_placement(&self, text: &str) -> Result<Placement, String> {
        let (name, place) = text.split_once(':').unwrap_or((text, ""));
        let hazard = self.read_hazard(name)?;
        let numbers: Result<Vec<i32>, _> = place.split(',').map(|number| number.trim().parse()).collect();
        let form = match (hazard.span, numbers.as_deref()) {
            (Span::Cell, Ok(&[x, y])) => return Ok(hazard.at(Cell::new(x, y))),
            (Span::Column | Span::Row, Ok(&[line])) => return Ok(hazard.at(Cell::new(line, line))),
            (Span::Cell, _) => "X,Y",
            (Span::Column, _) => "X",
            (Span::Row, _) => "Y",
        };
        Err(format!("this placement is written {}:{form}", hazard.name.in_commands()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::level_file::built_in_pieces;

    #[test]
    fn a_placement_reads_back_as_it_is_written() {
        let pieces = built_in_pieces();
        for text in ["fireball:2,3", "rolling-fireball:10,0", "arrow-wall:12", "dragon-breath:4"] {
            assert_eq!(pieces.spell(pieces.read_placement(text).unwrap()), text);
        }
        assert_eq!(pieces.read_placement("ArrowWall: 4"), pieces.read_placement("arrow-wall:4"));
    }

    #[test]
    fn a_placement_needs_the_numbers_of_its_kind() {
        for text in ["fireball", "fireball:2", "arrow-wall:2,3", "fireball:a,b", "catapult:1,1"] {
            assert!(built_in_pieces().read_placement(text).is_err(), "{text}");
        }
    }

    #[test]
    fn nothing_lands_on_an_obstacle_and_no_fire_on_wet_floor() {
        for (name, expected) in [("Fireball", ":*T-"), ("Frost", "*T-")] {
            let hazard = built_in_pieces().hazard(name).unwrap();
            let is_refused =
                |&tile: &Tile| hazard.check_site(Cell::new(0, 0), &Map::filled(1, 1, tile)).is_err();
            assert_eq!(
                Tile::WRITTEN.into_iter().filter(is_refused).map(Tile::symbol).collect::<String>(),
                expected
            );
        }
    }
}
