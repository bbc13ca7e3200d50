//! Making a hall. It depends on its plan, its dice and the rank, and never on how the party that enters it stands.
//!
//! Several layouts may be drawn, each of which is tried on the descent's own first party, playing no card.

mod floor;
mod monsters;

use super::{Hall, Outlook, Party};
use crate::{
    analysis::{Effort, forecast::Forecast},
    board::{Game, effects::reward},
    grid::{Cell, Heading},
    level::{
        Entrance, FirstServed, Goal, Level, Role, Scenery,
        descent::{Descent, GoalPlan, HALL_ROWS, HallPlan},
    },
    level_file::write_hall,
    pieces::{Dice, Hazard, KindDefinition, Map, Placement, Side, Stats, Tile},
};

const MOST_LAYOUTS: usize = 24;
/// No more layouts are drawn once trying them has taken as much work as this many turns of a small board.
const EFFORT: u64 = 20_000;
/// The heroes start in this column, and go one column a turn.
const FIRST_COLUMN: i32 = 1;

/// All that a hall is made from.
#[derive(Clone)]
pub struct HallRequest<'a> {
    pub descent: &'a Descent,
    pub plan: &'a HallPlan,
    pub look: Scenery,
    /// The number of stops that it leads to. The last hall has none.
    pub exits: usize,
    pub rank: usize,
    pub dice: Dice,
}

/// All of a hall but the party.
struct Furnishing<'a> {
    map: Map,
    /// The party's first hero starts in the first of these rows, and so on.
    starting_rows: Vec<i32>,
    goal: Option<&'a GoalPlan>,
    /// The boss, if there is one, is first.
    monsters: Vec<Role>,
    entrances: Vec<Entrance>,
    hazards: Vec<Placement>,
}

/// The cells on which the heroes would end each turn if nothing met them.
type IdleWalk = Vec<(u32, Cell)>;

impl<'a> HallRequest<'a> {
    /// Returns the hall with this party in it, and whether doing nothing there costs what the plan asks.
    pub fn make_for(&self, party: &Party) -> (Hall, bool) {
        let mut dice = self.dice.clone();
        let mut party = party.clone();
        dice.split().shuffle(&mut party.deck);
        let (layout, is_vetted) = self.best_layout(&mut dice);
        let level = self.level(&layout, &party);
        let text = write_hall(&level);
        (Hall::of(level, &text, self.descent), is_vetted)
    }

    /// Returns the first layout whose toll is as the plan asks, or else the one that comes nearest.
    fn best_layout(&self, dice: &mut Dice) -> (Furnishing<'a>, bool) {
        let goal = (!self.plan.goals.is_empty()).then(|| &self.descent.goals[dice.pick(&self.plan.goals)]);
        let first_party = Party { deck: Vec::new(), ..Party::first(self.descent) };
        let (least, most) = self.plan.toll.clone().into_inner();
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
        let map = floor::draw(self.plan, self.exits, dice);
        let (monsters, entrances, hazards) = Default::default();
        let mut layout = Furnishing { map, starting_rows, goal, monsters, entrances, hazards };
        self.post_the_boss(&mut layout);
        for &prop in self.plan.props.iter().chain(goal.iter().flat_map(|goal| &goal.props)) {
            self.lay(prop, &[], &mut layout, dice);
        }
        let walk = self.idle_walk(&layout, first_party);
        // A treasure would buy nothing after the last hall.
        let is_useful = |&&find: &&Hazard| {
            self.exits > 0 || !self.descent.pieces[find].conduct.has_effect(&reward::EFFECT.term)
        };
        for &find in goal.iter().flat_map(|goal| &goal.finds).chain(&self.plan.finds).filter(is_useful) {
            self.lay(find, &walk, &mut layout, dice);
        }
        self.post_the_monsters(&mut layout, &walk, dice);
        layout
    }

    /// Lays a hazard on a dry and empty cell, which is off the walk if any such is left.
    fn lay(&self, hazard: Hazard, walk: &[(u32, Cell)], layout: &mut Furnishing, dice: &mut Dice) {
        let is_free = |&cell: &Cell| layout.map[cell] == Tile::Floor && !layout.has_anything_on(cell);
        let mut cells: Vec<_> = floor::furnished_area(self.plan).cells().filter(is_free).collect();
        dice.shuffle(&mut cells);
        let is_trodden = |&cell: &Cell| walk.iter().any(|&(_, trodden)| trodden == cell);
        layout
            .hazards
            .extend(cells.into_iter().min_by_key(is_trodden).map(|cell| Placement { hazard, cell }));
    }

    fn idle_walk(&self, layout: &Furnishing, party: &Party) -> IdleWalk {
        let forecast = Forecast::ahead(&mut self.game(layout, party), self.plan.width as u32);
        forecast.journeys_of(Side::Heroes).flat_map(|journey| &journey.stops).copied().collect()
    }

    fn game(&self, layout: &Furnishing, party: &Party) -> Game {
        Hall::of(self.level(layout, party), "", self.descent).game()
    }

    fn level(&self, layout: &Furnishing, party: &Party) -> Level {
        let (descent, plan) = (self.descent, self.plan);
        let heroes = party.heroes.iter().zip(&layout.starting_rows).filter(|(hero, _)| hero.is_alive());
        let heroes = heroes.map(|(hero, &row)| Role {
            wounds: hero.wounds(),
            ..role(&descent.pieces[hero.kind], Cell::new(FIRST_COLUMN, row), hero.full_health, hero.strength)
        });
        let cast = heroes.chain(layout.monsters.iter().cloned()).collect();
        let of_the_goal = layout.goal.and_then(|goal| goal.rule);
        let relics: Vec<_> = descent
            .rules
            .iter()
            .copied()
            .chain(party.relics_in_force(descent, self.rank))
            .chain(of_the_goal)
            .collect();
        Level {
            story: Some(plan.story.clone()),
            look: self.look,
            entrances: layout.entrances.clone(),
            hazards: layout.hazards.clone(),
            hand: party.deck.clone(),
            goal: plan.boss.map_or(Goal::Cave, Goal::Defeat),
            turns: plan.turns,
            wraps: plan.is_a_ring,
            first_served: FirstServed::Neediest,
            side_goal: layout.goal.map(|goal| goal.goal.clone()),
            ..Level::bare(
                plan.name.clone(),
                descent.pieces.clone().holding(&relics),
                layout.map.clone(),
                cast,
            )
        }
    }
}

impl Furnishing<'_> {
    fn has_anything_on(&self, cell: Cell) -> bool {
        self.hazards.iter().any(|placed| placed.cell == cell)
            || self.monsters.iter().any(|role| role.area.min == cell)
    }
}

fn role(kind: &KindDefinition, cell: Cell, health: i32, strength: i32) -> Role {
    let stats = Stats { health, strength: strength..=strength, ..kind.stats };
    Role { kind: kind.id, side: kind.side, stats, area: cell.around(0), heading: Heading::East, wounds: 0 }
}
