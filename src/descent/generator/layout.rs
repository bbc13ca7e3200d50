//! Laying out a hall from its recipe.
//!
//! Several layouts may be drawn, each of which is tried on the descent's own first party, playing no card.

use super::{HallRequest, floor};
use crate::{
    analysis::{Effort, forecast::Forecast},
    board::{Game, effects::reward},
    descent::{Hall, Outlook, Party},
    grid::Cell,
    level::{
        Entrance, Goal, Level, Role,
        descent::{GoalPlan, HALL_ROWS, HallRecipe},
    },
    pieces::{Dice, Hazard, Map, Placement, Side, Tile},
};

const MOST_LAYOUTS: usize = 24;
/// No more layouts are drawn once trying them has taken as much work as this many turns of a small board.
const EFFORT: u64 = 20_000;
/// The heroes start in this column, and go one column a turn.
pub(super) const FIRST_COLUMN: i32 = 1;

pub(super) struct LayoutMaker<'a> {
    pub request: &'a HallRequest<'a>,
    pub recipe: &'a HallRecipe,
}

/// All of a hall but the party.
pub(super) struct Furnishing<'a> {
    pub map: Map,
    /// The party's first hero starts in the first of these rows, and so on.
    starting_rows: Vec<i32>,
    pub goal: Option<&'a GoalPlan>,
    /// The boss, if there is one, is first.
    pub monsters: Vec<Role>,
    pub entrances: Vec<Entrance>,
    pub hazards: Vec<Placement>,
}

/// The cells on which the heroes would end each turn if nothing met them.
pub(super) type IdleWalk = Vec<(u32, Cell)>;

impl<'a> LayoutMaker<'a> {
    /// Returns the hall with this party in it, and whether doing nothing there costs what the recipe asks.
    pub fn make_for(&self, party: &Party, dice: &mut Dice) -> (Level, bool) {
        let (layout, is_vetted) = self.best_layout(dice);
        (self.level(&layout, party), is_vetted)
    }

    /// Returns the first layout whose toll is as the recipe asks, or else the one that comes nearest.
    fn best_layout(&self, dice: &mut Dice) -> (Furnishing<'a>, bool) {
        let goal = (!self.recipe.goals.is_empty())
            .then(|| &self.request.descent.goals[dice.pick(&self.recipe.goals)]);
        let first_party = Party { deck: Vec::new(), ..Party::first(self.request.descent) };
        let (least, most) = self.recipe.toll.clone().into_inner();
        let mut effort = Effort::of(EFFORT);
        let mut tried = Vec::new();
        for _ in 0..MOST_LAYOUTS {
            let layout = self.lay_out(goal, &first_party, dice);
            let mut game = self.game(&layout, &first_party);
            game.forget_news();
            let toll = effort.finish(&mut game).map(|_| first_party.health() - Outlook::of(&game).health);
            // No hall can cost more than all that the party has.
            let miss = toll
                .map_or(i32::MAX, |toll| (least.min(first_party.health()) - toll).max(toll - most).max(0));
            tried.push((layout, miss));
            if miss == 0 || toll.is_none() {
                break;
            }
        }
        let (layout, miss) = tried.into_iter().min_by_key(|&(_, miss)| miss).expect("at least one was drawn");
        (layout, miss == 0)
    }

    fn lay_out(&self, goal: Option<&'a GoalPlan>, first_party: &Party, dice: &mut Dice) -> Furnishing<'a> {
        let mut starting_rows: Vec<_> = (1..=HALL_ROWS).collect();
        dice.shuffle(&mut starting_rows);
        let map = floor::draw(self.recipe, self.request.exits, dice);
        let (monsters, entrances, hazards) = Default::default();
        let mut layout = Furnishing { map, starting_rows, goal, monsters, entrances, hazards };
        self.post_the_boss(&mut layout);
        for &prop in self.recipe.props.iter().chain(goal.iter().flat_map(|goal| &goal.props)) {
            self.lay(prop, &[], &mut layout, dice);
        }
        let walk = self.idle_walk(&layout, first_party);
        // A treasure would buy nothing after the last hall.
        let is_useful = |&&find: &&Hazard| {
            self.request.exits > 0
                || !self.request.descent.pieces[find].conduct.has_effect(&reward::EFFECT.term)
        };
        for &find in goal.iter().flat_map(|goal| &goal.finds).chain(&self.recipe.finds).filter(is_useful) {
            self.lay(find, &walk, &mut layout, dice);
        }
        self.post_the_monsters(&mut layout, &walk, dice);
        layout
    }

    /// Lays a hazard on a dry and empty cell, which is off the walk if any such is left.
    fn lay(&self, hazard: Hazard, walk: &[(u32, Cell)], layout: &mut Furnishing, dice: &mut Dice) {
        let is_free = |&cell: &Cell| layout.map[cell] == Tile::Floor && !layout.has_anything_on(cell);
        let mut cells: Vec<_> = floor::furnished_area(self.recipe).cells().filter(is_free).collect();
        dice.shuffle(&mut cells);
        let is_trodden = |&cell: &Cell| walk.iter().any(|&(_, trodden)| trodden == cell);
        layout
            .hazards
            .extend(cells.into_iter().min_by_key(is_trodden).map(|cell| Placement { hazard, cell }));
    }

    fn idle_walk(&self, layout: &Furnishing, party: &Party) -> IdleWalk {
        let forecast = Forecast::ahead(&mut self.game(layout, party), self.recipe.width as u32);
        forecast.journeys_of(Side::Heroes).flat_map(|journey| &journey.stops).copied().collect()
    }

    fn game(&self, layout: &Furnishing, party: &Party) -> Game {
        Hall::of(self.level(layout, party), "", self.request.descent).game()
    }

    fn level(&self, layout: &Furnishing, party: &Party) -> Level {
        let pieces = self.request.descent.pieces.clone();
        let empty = Level {
            look: self.request.look,
            entrances: layout.entrances.clone(),
            hazards: layout.hazards.clone(),
            goal: self.recipe.boss.map_or(Goal::Cave, Goal::Defeat),
            turns: self.recipe.turns,
            wraps: self.recipe.is_a_ring,
            side_goal: layout.goal.map(|goal| goal.goal.clone()),
            ..Level::bare(String::new(), pieces, layout.map.clone(), layout.monsters.clone())
        };
        let starts: Vec<_> = layout.starting_rows.iter().map(|&row| Cell::new(FIRST_COLUMN, row)).collect();
        self.request.let_in(party, empty, &starts, layout.goal.and_then(|goal| goal.rule).as_slice())
    }
}

impl Furnishing<'_> {
    fn has_anything_on(&self, cell: Cell) -> bool {
        self.hazards.iter().any(|placed| placed.cell == cell)
            || self.monsters.iter().any(|role| role.area.min == cell)
    }
}
