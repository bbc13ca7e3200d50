//! Having a hazard land on a cell when this turn ends, if the map allows it and there is room.

use bevy::prelude::*;

use super::{EffectRequest, EffectType, run};
use crate::{
    board::{Fuse, News, hazards::HazardCommands},
    grid::Cell,
    level::limits,
    pieces::{Focus, Hazard, Parameter, Slot, Term},
};

pub static EFFECT: EffectType = EffectType {
    term: Term {
        name: "Place",
        parameters: &[Parameter::Hazard],
        holders: Slot::ANY_PIECE,
        focus: Some(Focus::Cell),
        about: "{a hazard} lands there",
    },
    apply: |world, request| run(world, place, request),
};

fn place(In(EffectRequest { subject, arguments, .. }): In<EffectRequest>, mut hazards: HazardCommands) {
    hazards.unleash(arguments.hazard, subject.cell);
}

impl HazardCommands<'_, '_> {
    /// Whether the map allows that hazard on that cell.
    pub(super) fn may_unleash(&self, hazard: Hazard, cell: Cell) -> bool {
        self.level.pieces.check_site(self.level.pieces[hazard].at(cell), &self.terrain).is_ok()
    }

    pub(super) fn unleash(&mut self, hazard: Hazard, cell: Cell) {
        let count = self.roster().hazards().len() + self.roster().marks().len();
        if count < limits::HAZARDS && self.may_unleash(hazard, cell) {
            let hazard = &self.level.pieces[hazard];
            self.board.roster.marks.push((hazard.at(cell), Fuse::new(hazard, self.progress.turn + 1)));
            self.board.news.write(News::Unleashed(hazard.at(cell)));
        }
    }
}
