//! Making a fair hall: doing nothing in it costs dearly, and a search with the run's own deck finds a way
//! through.

use super::{
    Hall, Hero,
    floor_plan::{FloorPlan, MIDDLE_ROW, PlacedMonster},
    search::{SearchScope, Way, best_way, idle_way},
};
use crate::{
    analysis::{Monitor, forecast::Forecast},
    board::effects::reward,
    grid::Cell,
    level::{
        descent::{Act, Descent, HallPlan, Rank},
        limits,
    },
    pieces::{Dice, Hazard, Kind, Side, Tile},
};

const MOST_ATTEMPTS: usize = 300;
/// The generator gives up on fairness after this many searches have found no way.
const MOST_SEARCHES: usize = 24;
/// After this many searches in vain, a way that gives a hero up will do. After each as many more, a hall gets a
/// monster fewer and its boss a tenth less health.
const SEARCHES_BEFORE_EASING: usize = 3;
pub(super) const BREADTH: SearchScope = SearchScope { lines: 3, behind: 0, ahead: 4 };
const EFFORT_OF_A_SEARCH: u64 = 100_000;
/// No monster starts or enters nearer to the heroes than this many columns.
const WARNING: i32 = 5;
/// This share of the monsters is put in a row where it will meet a hero.
const SHARE_IN_THE_WAY: f64 = 0.6;

/// All that a hall is made from.
pub(super) struct HallRequest<'a> {
    pub descent: &'a Descent,
    /// The hall's place in the descent, counted from 0.
    pub depth: usize,
    pub handicap: Rank,
    /// The heroes who are alive.
    pub party: Vec<Hero>,
    pub deck: &'a [Hazard],
}

/// Returns the hall, and whether it is known to be fair.
pub(super) fn generate(request: &HallRequest, dice: &mut Dice, monitor: &Monitor) -> (Hall, bool) {
    let (act, plan) = request.descent.halls().nth(request.depth).expect("the run is not over");
    let health: i32 = request.party.iter().map(|hero| hero.health).sum();
    let loses_no_one = |way: &Way| way.is_won && way.survivors == request.party.len();
    let mut searches = 0;
    let mut attempts = 0;
    loop {
        attempts += 1;
        let may_lose_a_hero = searches >= SEARCHES_BEFORE_EASING;
        let will_do = |way: &Way| loses_no_one(way) || (way.is_won && may_lose_a_hero);
        let easing = (searches / SEARCHES_BEFORE_EASING).saturating_sub(1);
        let hall = request.lay_out(act, plan, easing, dice);
        let mut effort = monitor.allow(EFFORT_OF_A_SEARCH);
        let idle = idle_way(&hall);
        if !loses_no_one(&idle) || health - idle.health >= plan.toll {
            if will_do(&best_way(&hall, BREADTH, &mut effort, will_do)) {
                return (hall, true);
            }
            searches += 1;
        }
        if attempts == MOST_ATTEMPTS || searches == MOST_SEARCHES || monitor.is_cancelled() {
            return (hall, false);
        }
    }
}

impl HallRequest<'_> {
    fn lay_out(&self, act: &Act, plan: &HallPlan, easing: usize, dice: &mut Dice) -> Hall {
        let mut floor = FloorPlan::new(act, plan, &self.party, self.deck, dice);
        if let Some(boss) = plan.boss {
            let boss = self.monster(boss, Cell::new(plan.width + 1, MIDDLE_ROW), None);
            floor
                .monsters
                .push(PlacedMonster { health: (boss.health * (10 - easing as i32) / 10).max(1), ..boss });
        }
        for &prop in &act.props {
            let cell = dice.pick(&floor.free_cells());
            floor.hazards.push((prop, cell));
        }
        let trodden = self.trodden_cells(&floor);
        self.hide_finds(act, &mut floor, &trodden, dice);
        let count =
            (plan.monsters + self.handicap.monsters).min(limits::HALL_MONSTERS).saturating_sub(easing);
        let drawn: Vec<_> = (0..count).map(|_| dice.pick(&act.monsters)).collect();
        for (nth, &kind) in plan.with.iter().chain(&drawn).enumerate() {
            let has_entrance = nth >= plan.with.len() && nth % 2 == 1;
            let enters = has_entrance.then(|| dice.between(2..=plan.width - WARNING) as u32);
            self.post(kind, enters, &mut floor, &trodden, dice);
        }
        self.open(&floor)
    }

    fn open(&self, floor: &FloorPlan) -> Hall {
        let hall = Hall::open(self.descent, &floor.text(&self.descent.pieces), &floor.wounds());
        hall.unwrap_or_else(|error| panic!("the generator writes only valid halls: {error}"))
    }

    /// Lists the cells that the heroes would walk through if nothing met them.
    fn trodden_cells(&self, floor: &FloorPlan) -> Vec<Cell> {
        let forecast = Forecast::ahead(&mut self.open(floor).game(), 2 * floor.plan.width as u32);
        let heroes = forecast.journeys.values().filter(|journey| journey.who.side == Side::Heroes);
        heroes.flat_map(|journey| &journey.stops).map(|&(_, cell)| cell).collect()
    }

    /// A treasure would buy nothing after the last hall, so that has none.
    fn hide_finds(&self, act: &Act, floor: &mut FloorPlan, trodden: &[Cell], dice: &mut Dice) {
        let is_last = self.depth + 1 == self.descent.halls().count();
        let is_useful = |&&find: &&Hazard| {
            !(is_last && self.descent.pieces[find].conduct.has_effect(&reward::EFFECT.term))
        };
        for &find in act.finds.iter().filter(is_useful) {
            let mut cells = floor.free_cells();
            cells.retain(|cell| !trodden.contains(cell));
            if !cells.is_empty() {
                floor.hazards.push((find, dice.pick(&cells)));
            }
        }
    }

    /// Gives a monster a cell of its own, if one is left.
    fn post(
        &self,
        kind: Kind,
        enters: Option<u32>,
        floor: &mut FloorPlan,
        trodden: &[Cell],
        dice: &mut Dice,
    ) {
        // The heroes start in column 1, and go one column a turn.
        let heroes_column = enters.unwrap_or(1) as i32;
        let is_free = |cell: Cell| {
            let is_twin =
                |other: &PlacedMonster| other.cell == cell && other.enters.is_some() == enters.is_some();
            (heroes_column + WARNING..=floor.plan.width).contains(&cell.x)
                && floor.map[cell] != Tile::Wall
                && !floor.monsters.iter().any(is_twin)
                && floor.hazards.iter().all(|&(_, at)| at != cell)
        };
        let free: Vec<_> = floor.map.area().cells().filter(|&cell| is_free(cell)).collect();
        let will_meet = |cell: &Cell| trodden.contains(&Cell::new((cell.x + heroes_column) / 2, cell.y));
        let in_the_way: Vec<_> = free.iter().copied().filter(will_meet).collect();
        let cells = if dice.chance(SHARE_IN_THE_WAY) && !in_the_way.is_empty() { in_the_way } else { free };
        if !cells.is_empty() {
            floor.monsters.push(self.monster(kind, dice.pick(&cells), enters));
        }
    }

    fn monster(&self, kind: Kind, cell: Cell, enters: Option<u32>) -> PlacedMonster {
        let stats = &self.descent.pieces[kind].stats;
        let most = limits::NUMBER as i32;
        let health = (stats.health + self.handicap.health).min(most);
        let strength = (stats.strength.end() + self.handicap.strength).min(most);
        PlacedMonster { kind, cell, health, strength, enters }
    }
}
