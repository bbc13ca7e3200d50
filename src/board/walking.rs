//! What gaits share: a look at the board, the way of marching forward, and a record of their reasons.

use std::collections::BTreeMap;

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{CurrentLevel, Meter, Roster, Terrain, Who, actor::Step};
use crate::{
    grid::{Area, Cell},
    pieces::{Dice, Side},
};

/// A walker that heads for something notices it this many columns ahead.
const NOTICES_FROM: i32 = 4;

/// Why each actor took its step, by its id. Gaits write here only in a world that has this resource.
#[derive(Resource, Default, Deref)]
pub struct Reasons(BTreeMap<u32, Reason>);

#[derive(Clone, Debug, PartialEq)]
pub struct Reason {
    /// The cells that the actor chose among, each with its heat.
    pub weighed: Vec<(Cell, i32)>,
    /// This is `None` if the actor takes no step, or if its dice decide.
    pub chosen: Option<Cell>,
    /// It finishes a sentence that begins with "because".
    pub why: &'static str,
}

#[derive(SystemParam)]
pub(super) struct Surroundings<'w> {
    level: Res<'w, CurrentLevel>,
    terrain: Res<'w, Terrain>,
    roster: Res<'w, Roster>,
    reasons: Option<ResMut<'w, Reasons>>,
}

impl Surroundings<'_> {
    pub fn meter(&self) -> &Meter {
        &self.roster.meter
    }

    pub fn area(&self) -> Area {
        self.terrain.area()
    }

    /// Whether someone of that side may step onto the cell.
    pub fn is_open(&self, cell: Cell, side: Side) -> bool {
        self.terrain.at(cell).is_open_to(side) && !self.roster.is_blocked(cell)
    }

    pub fn heat(&self, cell: Cell) -> i32 {
        self.roster.exposure(cell).heat
    }

    pub fn crowd(&self, side: Side, cell: Cell) -> &[(u32, Entity)] {
        self.roster.crowd(side, cell)
    }

    /// Whether any trigger may be waiting for someone to swerve.
    pub fn is_swerving_heard(&self) -> bool {
        self.roster.is_news_heard
    }

    /// Returns the step, having noted why it is taken.
    pub fn decide(&mut self, who: Who, step: Step, why: &'static str) -> Step {
        let chosen = if let Step::To(cell) = step { Some(cell) } else { None };
        self.note(who, chosen, chosen, why);
        step
    }

    /// Returns the step to `chosen`, having noted which cells were weighed and why that one won. With no heat
    /// anywhere, the walker would have stepped to `if_cold`.
    pub fn decide_among(
        &mut self,
        who: Who,
        weighed: impl IntoIterator<Item = Cell>,
        [chosen, if_cold]: [Cell; 2],
        why: &'static str,
    ) -> Step {
        self.note(who, weighed, Some(chosen), why);
        if chosen == if_cold { Step::To(chosen) } else { Step::Swerve(chosen) }
    }

    #[inline(always)]
    fn note(
        &mut self,
        who: Who,
        cells: impl IntoIterator<Item = Cell>,
        chosen: Option<Cell>,
        why: &'static str,
    ) {
        if let Some(reasons) = &mut self.reasons {
            let weighed = cells.into_iter().map(|cell| (cell, self.roster.exposure(cell).heat)).collect();
            reasons.0.insert(who.id, Reason { weighed, chosen, why });
        }
    }

    /// Marches to whichever open cell ahead the dice pick.
    pub fn advance_by_dice(&mut self, who: Who, cell: Cell, dice: &mut Dice) -> Step {
        self.advance(who, cell, |surroundings, open| {
            surroundings.note(who, open.iter().copied(), None, "the dice will decide");
            Step::To(dice.pick(open))
        })
    }

    /// Marches straight on if that cell is open, and otherwise to the upper one, or else the lower.
    pub fn advance_straight(&mut self, who: Who, cell: Cell) -> Step {
        self.advance(who, cell, |surroundings, open| {
            let why = if open[0].y == cell.y { "it pays heat no heed" } else { "the way ahead is blocked" };
            surroundings.decide(who, Step::To(open[0]), why)
        })
    }

    /// Marches to the open cell ahead whose heat has the least `dislike`. Among equals it goes straight on,
    /// or else takes the upper. `why` is the reason for when one cell is better than all the others.
    pub fn advance_to_least(
        &mut self,
        who: Who,
        cell: Cell,
        dislike: fn(i32) -> i32,
        why: &'static str,
    ) -> Step {
        self.advance(who, cell, |surroundings, open| {
            let score = |next: &Cell| dislike(surroundings.heat(*next));
            let best = open.iter().copied().min_by_key(score).unwrap_or(cell);
            let why = match open.iter().filter(|next| score(next) == score(&best)).count() {
                _ if open.len() == 1 => "only that cell is open",
                1 => why,
                _ if best.y == cell.y => "no cell ahead is better",
                _ => "of two equal cells it takes the upper",
            };
            surroundings.decide_among(who, open.iter().copied(), [best, open[0]], why)
        })
    }

    /// Marches to the coolest open cell ahead. Among equals it takes the one that is nearest to this row, and `why` is
    /// its reason for that.
    pub fn advance_toward(&mut self, who: Who, cell: Cell, row: i32, why: &'static str) -> Step {
        self.advance(who, cell, |surroundings, open| {
            let rows_off = |next: &Cell| next.y.abs_diff(row);
            let if_cold = open.iter().copied().min_by_key(rows_off).unwrap_or(cell);
            let coolest = open.iter().copied().min_by_key(|next| (surroundings.heat(*next), rows_off(next)));
            let chosen = coolest.unwrap_or(cell);
            let why = if chosen == if_cold { why } else { "that cell is the coolest" };
            surroundings.decide_among(who, open.iter().copied(), [chosen, if_cold], why)
        })
    }

    /// Finds the row of the nearest wanted cell that a marcher could come to in its next few steps. Among equals it
    /// takes the nearest row, and then the upper.
    pub fn nearest_row_ahead(&self, who: Who, from: Cell, is_wanted: impl Fn(Cell) -> bool) -> Option<i32> {
        self.meter().add((NOTICES_FROM * (NOTICES_FROM + 2)) as usize);
        let column = |ahead: i32| {
            let middle = self.level.wrapped(from + Cell::new(ahead * who.side.forward(), 0));
            let rows = [0].into_iter().chain((1..=ahead).flat_map(|rows| [-rows, rows]));
            rows.map(move |down| middle + Cell::new(0, down))
        };
        (1..=NOTICES_FROM).flat_map(column).find(|&cell| is_wanted(cell)).map(|cell| cell.y)
    }

    /// Decides a marcher's step. If any cells ahead are open, `choose` is given them in this order: straight
    /// on, the upper, the lower.
    pub fn advance(&mut self, who: Who, cell: Cell, choose: impl FnOnce(&mut Self, &[Cell]) -> Step) -> Step {
        if who.side == Side::Monsters && cell.x <= 1 && !self.level.wraps {
            return self.decide(who, Step::OffTheBoard, "it has reached the west edge, and leaves");
        }
        let mut open = [cell; 3];
        let mut count = 0;
        for next in self.ahead(who.side, cell) {
            open[count] = next;
            count += usize::from(self.is_open(next, who.side));
        }
        if count == 0 { self.detour(who, cell) } else { choose(self, &open[..count]) }
    }

    /// Steps along the column toward the nearest row with a way forward, taking the upper on a tie.
    fn detour(&mut self, who: Who, cell: Cell) -> Step {
        let is_open = |cell: &Cell| self.is_open(*cell, who.side);
        let mut rows_searched = 0;
        let way_out = |down: i32| {
            let column = (1..).map(|rows| cell + Cell::new(0, down * rows)).take_while(is_open);
            let mut column = column.inspect(|_| rows_searched += 1);
            Some((column.position(|from| self.ahead(who.side, from).iter().any(is_open))?, down))
        };
        let nearest = [-1, 1].into_iter().filter_map(way_out).min();
        self.meter().add(rows_searched);
        match nearest {
            Some((_, down)) => {
                let why = "nothing ahead is open, and that way lies the nearest gap";
                self.decide(who, Step::To(cell + Cell::new(0, down)), why)
            }
            None => self.decide(who, Step::Stay, "it has no way forward"),
        }
    }

    /// Lists the three cells ahead: straight on, the upper and the lower.
    pub fn ahead(&self, side: Side, cell: Cell) -> [Cell; 3] {
        let straight_on = self.level.wrapped(cell + Cell::new(side.forward(), 0));
        [0, -1, 1].map(|down| straight_on + Cell::new(0, down))
    }
}

#[cfg(test)]
mod tests {
    use crate::board::tests::*;

    #[test]
    fn a_reason_gives_the_cells_that_were_weighed_and_keeps_the_dice_secret() {
        let mut game = game(
            r#"map: ["   E", "    ", " *  "], hazards: [(kind: Ember, at: (1, 1))],
               cast: [(kind: Timmy, at: (0, 1), gait: Wary), (kind: Harold, at: (0, 1))]"#,
        );
        game.init_resource::<Reasons>();
        game.step();
        let weighed = vec![(Cell::new(1, 1), 1), (Cell::new(1, 0), 0)];
        let reasons = game.resource::<Reasons>();
        let chosen = Some(Cell::new(1, 0));
        assert_eq!(reasons[&0], Reason { weighed: weighed.clone(), chosen, why: "that cell is the coolest" });
        assert_eq!((&reasons[&1].weighed, reasons[&1].chosen), (&weighed, None));
    }
}
