//! Where and when a hall's monsters come on, so that some of them meet the heroes on every turn up to the last.

use super::{
    floor::MIDDLE_ROW,
    layout::{FIRST_COLUMN, Furnishing, IdleWalk, LayoutMaker},
    role,
};
use crate::{
    board::behaviours::{guard, sweep},
    grid::Cell,
    level::{Entrance, Role, descent::HALL_ROWS},
    pieces::{Dice, Kind, Side},
};

/// No monster is posted to meet a hero before this turn.
const FIRST_MEETING: i32 = 3;
/// One that comes through a hatch has this many steps to take before it meets the heroes, if there is room for them.
const APPROACH: i32 = 3;
/// This share of the monsters is put in a row where it will meet a hero.
const SHARE_IN_THE_WAY: f64 = 0.55;

/// Where a monster comes on, and on which turn. With `None`, it is there from the start.
struct Post {
    column: i32,
    enters: Option<u32>,
}

impl LayoutMaker<'_> {
    pub(super) fn post_the_boss(&self, layout: &mut Furnishing) {
        let column = self.recipe.width + i32::from(!self.recipe.is_a_ring);
        layout
            .monsters
            .extend(self.recipe.boss.map(|boss| self.monster(boss, Cell::new(column, MIDDLE_ROW))));
    }

    /// Every monster that the recipe, the goal and the rank ask for is posted, if need be on a cell with another.
    pub(super) fn post_the_monsters(&self, layout: &mut Furnishing, walk: &IdleWalk, dice: &mut Dice) {
        let recipe = self.recipe;
        let of_the_goal = layout.goal.into_iter().flat_map(|goal| &goal.with);
        let handicap = self.request.descent.handicap(self.request.rank);
        let of_the_rank = handicap.with.iter().filter(|_| recipe.boss.is_none());
        for &kind in recipe.with.iter().chain(of_the_goal).chain(of_the_rank) {
            self.post(kind, Post { column: recipe.width, enters: None }, &[], layout, dice);
        }
        let count = recipe.monsters + handicap.monsters;
        let last_meeting = if recipe.is_a_ring { recipe.turns as i32 - APPROACH } else { recipe.width - 2 };
        let turns = (last_meeting - FIRST_MEETING + 1) as usize;
        for nth in 0..count {
            let kind = dice.pick(&recipe.among);
            let meeting = FIRST_MEETING + ((nth * turns + dice.below(turns)) / count) as i32;
            let heroes = walk.iter().filter(|&&(turn, _)| turn as i32 == meeting.min(recipe.width));
            let rows: Vec<_> = if dice.chance(SHARE_IN_THE_WAY) {
                heroes.map(|(_, cell)| cell.y).collect()
            } else {
                Vec::new()
            };
            self.post(kind, self.post_for(kind, meeting, layout.map.width()), &rows, layout, dice);
        }
    }

    /// Works back from the turn on which it is to meet the heroes.
    fn post_for(&self, kind: Kind, meeting: i32, map_width: i32) -> Post {
        let gait = self.request.descent.pieces[kind].stats.gait;
        let keeps_its_column = *gait == guard::BEHAVIOUR || *gait == sweep::BEHAVIOUR;
        let meeting_column = FIRST_COLUMN + meeting;
        let steps_to_take = |turns: i32| if keeps_its_column { 0 } else { turns };
        let from_the_start = meeting_column + steps_to_take(meeting);
        if from_the_start <= self.recipe.width {
            return Post { column: from_the_start, enters: None };
        }
        let turns =
            if self.recipe.is_a_ring { APPROACH } else { APPROACH.min(self.recipe.width - meeting_column) };
        Post {
            column: (meeting_column + steps_to_take(turns)) % map_width,
            enters: Some((meeting - turns + 1) as u32),
        }
    }

    /// Puts a monster in the best row of its column: one of its own, where no prop is in its way, and a wanted one.
    fn post(
        &self,
        kind: Kind,
        Post { column, enters }: Post,
        wanted_rows: &[i32],
        layout: &mut Furnishing,
        dice: &mut Dice,
    ) {
        let is_taken = |cell| match enters {
            None => layout.monsters.iter().any(|other| other.area.min == cell),
            Some(turn) => {
                layout.entrances.iter().any(|other| (other.turn, other.role.area.min) == (turn, cell))
            }
        };
        let has_a_prop_ahead = |cell: Cell| {
            let ahead = layout.hazards.iter().filter(|placed| {
                placed.cell.y == cell.y && (0..=APPROACH).contains(&(cell.x - placed.cell.x))
            });
            ahead.into_iter().any(|placed| placed.cell == cell || self.recipe.props.contains(&placed.hazard))
        };
        let cells = (1..=HALL_ROWS).map(|row| Cell::new(column, row));
        let mut cells: Vec<_> = cells.filter(|&cell| layout.map[cell].is_open_to(Side::Monsters)).collect();
        dice.shuffle(&mut cells);
        let dislike = |&cell: &Cell| (is_taken(cell), has_a_prop_ahead(cell), !wanted_rows.contains(&cell.y));
        let role = self
            .monster(kind, cells.into_iter().min_by_key(dislike).expect("every column has a way through"));
        match enters {
            Some(turn) => layout.entrances.push(Entrance { turn, role }),
            None => layout.monsters.push(role),
        }
    }

    fn monster(&self, kind: Kind, cell: Cell) -> Role {
        let kind = &self.request.descent.pieces[kind];
        let mut monster = role(kind, cell, kind.stats.health, *kind.stats.strength.end());
        self.request.raise_to_the_rank(&mut monster.stats);
        monster
    }
}
