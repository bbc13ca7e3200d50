//! The Explore gait: one Bounty action a turn, ordered from outside or chosen by its own mind.

use bevy::{ecs::system::SystemParam, prelude::*};

use crate::{
    board::{
        AllHazards, Arms, CurrentLevel, Fuse, Health, Meter, Progress, Roster, Terrain, Who, actor::Step,
    },
    explorer::Mind,
    grid::Cell,
    level::Goal,
    pieces::{
        Action, Behaviour, ComponentType, ComponentValue, Decider, Effect, Flare, Map, Placement, SIGHT,
        Side, Sight, Slot, Tile, Touch, TurnPhase, View, Walker,
    },
};

pub static BEHAVIOUR: Behaviour = Behaviour {
    name: "Explore",
    slot: Slot::Gait(Decider::Mind),
    about: "Finds its own way, and sees two cells around it.",
    component: |birth| {
        ComponentValue::new(Explore::new(Walker::new(birth.cell, birth.heading).under(birth.edition)))
    },
    component_types: &[ComponentType::unwritten::<Explore>()],
    systems: || vec![TurnPhase::Choose.runs(explore)],
};

/// An explorer sees a solid hazard as a fire this hot. It then goes round, and looks again later, which it
/// would not do for a wall.
const IMPASSABLE: i32 = u16::MAX as i32;

#[derive(Component, Clone, Debug, PartialEq)]
pub struct Explore {
    pub walker: Walker,
    /// This is where the explorer began. The mind counts its cells from here, and takes this heading for
    /// north.
    pub start: Walker,
    pub mind: Box<Mind>,
    /// An order overrules the mind for one turn.
    pub(in crate::board) order: Option<Action>,
}

impl Explore {
    pub(in crate::board) fn new(start: Walker) -> Self {
        Self { walker: start, start, mind: Box::new(Mind::new(start.builds_rafts)), order: None }
    }

    /// Returns where a cell of the mind's own map lies on the board.
    pub fn on_board(&self, cell: Cell) -> Cell {
        self.start.cell + self.start.heading.orient(cell)
    }

    /// Puts the explorer on a cell that it did not step onto. Its mind knows where that is.
    pub(in crate::board) fn be_moved(&mut self, cell: Cell, tile: Tile) {
        self.walker.cell = cell;
        self.mind.find_itself_on(self.start.heading.unorient(cell - self.start.cell), tile);
    }

    pub(in crate::board) fn is_home_with_gold(&self) -> bool {
        self.walker.bag.gold && self.walker.cell == self.start.cell
    }

    pub(in crate::board) fn act(
        &mut self,
        action: Action,
        terrain: &mut impl std::ops::DerefMut<Target = Terrain>,
    ) -> Effect {
        let ahead = Map::at(terrain, self.walker.ahead());
        self.mind.follow(action, ahead);
        self.walker.act(action, ahead, |cell, tile| terrain[cell] = tile)
    }
}

/// Makes an explorer's view.
#[derive(SystemParam)]
struct ViewBuilder<'w, 's> {
    level: Res<'w, CurrentLevel>,
    terrain: Res<'w, Terrain>,
    roster: Res<'w, Roster>,
    hazards: AllHazards<'w, 's>,
    progress: Res<'w, Progress>,
    arms: Query<'w, 's, &'static Arms>,
}

impl ViewBuilder<'_, '_> {
    fn view(&self, walker: Walker, health: Health, arms: Arms) -> View {
        let now = self.progress.turn;
        let flares = |(placement, fuse): (Placement, Fuse)| {
            let from = fuse.from.saturating_sub(now).max(1);
            let until = fuse.until.map_or(u32::MAX, |last| last.saturating_sub(now));
            let flare = move |Touch { cell, damage, .. }| Flare {
                cell: walker.heading.unorient(cell - walker.cell),
                damage,
                from,
                until,
            };
            self.level.pieces.reach(placement, &self.terrain).map(flare)
        };
        let comes_or_goes = |&(_, fuse): &(_, Fuse)| fuse.until.is_some() || !fuse.is_lit(now);
        let is_in_view =
            |&hazard: &_| flares(hazard).any(|flare| flare.cell.distance(Cell::new(0, 0)) <= SIGHT);
        let in_view = self.hazards.iter().filter(comes_or_goes).filter(is_in_view);
        let flares: Vec<_> = in_view.flat_map(flares).collect();
        let sight = |cell: Cell| {
            let passing = flares
                .iter()
                .filter(|flare| flare.from == 1 && flare.cell == walker.heading.unorient(cell - walker.cell));
            let foes =
                self.arms.iter_many(self.roster.crowd(Side::Monsters, cell).iter().map(|&(_, foe)| foe));
            let tile = match self.terrain.at(cell) {
                Tile::Cave if self.level.goal != Goal::Cave => Tile::Floor,
                tile => tile,
            };
            let blows = foes.map(|foe| foe.blow_on(arms)).fold(0, i32::saturating_add);
            let lasting = self.roster.exposure(cell).damage - passing.map(|flare| flare.damage).sum::<i32>();
            let is_blocked = self.roster.is_blocked(cell) && cell != walker.cell;
            Sight { tile, heat: if is_blocked { IMPASSABLE } else { lasting.max(0) }, blows }
        };
        let turns_left = self.level.duel.as_ref().map(|_| self.level.turns.saturating_sub(now));
        View { sights: View::cells(walker).map(sight), health: health.now, flares, turns_left }
    }
}

/// Returns what that explorer sees just now, if it is on the board.
pub fn view_of(world: &mut World, id: u32) -> Option<View> {
    let look = |In(id): In<u32>, explorers: Query<(&Who, &Explore, &Health, &Arms)>, views: ViewBuilder| {
        let (_, explore, &health, &arms) = explorers.iter().find(|(who, ..)| who.id == id)?;
        Some(views.view(explore.walker, health, arms))
    };
    world.run_system_cached_with(look, id).expect("a game has begun")
}

fn explore(mut explorers: Query<(&mut Explore, &Health, &Arms, &mut Step)>, views: ViewBuilder) {
    for (mut explore, &health, &arms, mut step) in &mut explorers {
        let view = views.view(explore.walker, health, arms);
        explore.mind.observe(&view);
        let spent_before = explore.mind.effort_spent();
        let action = explore.order.take().unwrap_or_else(|| explore.mind.decide());
        let bumps = action == Action::Forward && views.roster.is_blocked(explore.walker.ahead());
        *step = Step::Act(if bumps { Action::Wait } else { action });
        views.roster.meter.add(view.flares.len() + views.roster.hazards().len());
        views
            .roster
            .meter
            .add(Meter::VIEW + Meter::THOUGHT * (explore.mind.effort_spent() - spent_before) as usize);
    }
}

#[cfg(test)]
mod tests {
    use crate::{
        board::tests::*,
        pieces::{Action, Bag},
    };

    /// Returns the game after those actions. A gold out of reach keeps it from ending.
    fn after(row: &str, actions: &str) -> Game {
        let gold = if row.contains('$') { '$' } else { 'g' };
        let mut game = game(&format!(r#"map: ["{row}", "", "{gold}"]"#));
        for letter in actions.bytes() {
            give(&mut game, Order::Act { id: 0, action: Action::from_letter(letter) }).unwrap();
            game.step();
        }
        game
    }

    fn top_row(game: &Game) -> String {
        text::draw(game, None).lines().next().unwrap().into()
    }

    fn bag(game: &mut Game) -> Bag {
        game.query::<&Explore>().single(game).unwrap().walker.bag
    }

    #[test]
    fn obstacles_stop_it_and_need_their_own_tool() {
        for row in [">T", ">-", ">*"] {
            assert_eq!(top_row(&after(row, "FCOBFx")), row);
        }
        assert_eq!(top_row(&after(">a-", "FCOF")), " >-");
        assert_eq!(top_row(&after(">kT", "FCOF")), " >T");
    }

    #[test]
    fn the_axe_and_key_are_kept() {
        assert_eq!(top_row(&after(">akTT--", "FFCFcfOFof")), "      >");
    }

    #[test]
    fn dynamite_blasts_any_obstacle_and_is_spent_only_then() {
        let mut game = after(">dddd*T-~", "FBFFFBFBFBFB");
        assert_eq!((top_row(&game), bag(&mut game).dynamite), ("       >~".into(), 1));
    }

    #[test]
    fn a_boat_is_left_where_it_was_on_stepping_ashore_or_into_another() {
        assert_eq!(top_row(&after(">B~~B~ ", "FFFFFF")), " ~~B~B>");
    }

    #[test]
    fn a_stone_is_spent_on_the_first_water_and_stays_there() {
        assert_eq!(top_row(&after(">oo~~ ", "FFFFF")), "   OO>");
        assert_eq!(after(">o~~", "FFF").outcome(), Some(Outcome::TooFewHeroes));
    }

    #[test]
    fn a_felled_tree_is_a_raft_only_where_the_gold_is_a_dollar() {
        assert_eq!(top_row(&after(">aT~~ $", "FCFFFF")), "   ~~>$");
        assert_eq!(after(">aT~~ ", "FCFF").outcome(), Some(Outcome::TooFewHeroes));
    }

    #[test]
    fn a_raft_is_not_made_by_a_blast_and_does_not_outlast_a_landing() {
        for (row, actions) in [(">dT~$", "FBFF"), (">aT~T~$", "FCFFCFF"), (">aT~O~$", "FCFFFF")] {
            assert_eq!(after(row, actions).outcome(), Some(Outcome::TooFewHeroes), "{row}");
        }
    }

    #[test]
    fn a_stone_is_laid_before_a_raft_is_launched() {
        assert_eq!(top_row(&after(">aoT~~~ $", "FFCFFFFF")), "    O~~>$");
    }

    #[test]
    fn it_gets_out_of_the_way_of_a_pacing_dragon() {
        let rows = [r#""     ""#; 9].join(", ");
        for (dragon, start) in (0..9).flat_map(|dragon| [0, 4, 8].map(|start| (dragon, start))) {
            let mut game = game(&format!(
                r#"map: [{rows}, "****g"], turns: 300,
                   cast: [(kind: Dragon, at: (2, {dragon})), (kind: Explorer, at: (0, {start}))]"#
            ));
            assert_eq!(game.finish(), Outcome::Won, "from row {start}, with the Dragon on {dragon}");
        }
    }

    #[test]
    fn water_without_a_boat_and_the_edge_of_the_map_are_death() {
        for (row, actions) in [(">~", "F"), (">", "LF"), (">B", "FF")] {
            assert_eq!(after(row, actions).outcome(), Some(Outcome::TooFewHeroes), "{row}");
        }
    }

    #[test]
    fn it_is_saved_at_home_with_the_gold_and_not_before() {
        assert_eq!(after("> g", "FLLF").outcome(), None);
        assert_eq!(after(">g", "FLL").outcome(), None);
        assert_eq!(after(">g", "FLLF").outcome(), Some(Outcome::Won));
    }

    #[test]
    fn only_this_gait_picks_things_up() {
        let mut game = game(r#"map: [" a  E"], cast: [(kind: Timmy, at: (0, 0))]"#);
        game.step();
        game.step();
        assert_eq!(top_row(&game), " at E");
    }

    #[test]
    fn it_fights_and_burns_like_anyone() {
        let mut game = game(
            r#"map: ["  > g"], cast: [(kind: Porc, at: (3, 0), strength: 5)], hazards: [(kind: ArrowWall, at: (2, 0))]"#,
        );
        give(&mut game, Order::Act { id: 1, action: Action::Wait }).unwrap();
        assert_eq!(hits(&step(&mut game)), [(1, 3), (0, 4), (0, 1), (1, 1)]);
    }

    #[test]
    fn it_goes_round_a_boulder_or_waits_for_one_to_go() {
        for (rows, lasts) in [(r#""> g", "   ""#, ""), (r#""> g""#, "lasts: 9")] {
            let mut game = game(&format!(
                r#"map: [{rows}], hazards: [(kind: Rock, at: (1, 0))], turns: 40,
                   define: (hazards: [(name: "Rock", like: Boulder, {lasts})])"#
            ));
            while game.outcome().is_none() {
                assert!(!game.resource::<Roster>().is_blocked(actors(&game)[0].cell));
                game.step();
            }
            assert_eq!(game.outcome(), Some(Outcome::Won), "{rows}");
        }
    }

    #[test]
    fn only_an_explorer_takes_orders() {
        let mut game = game(r#"map: ["  E"], cast: [(kind: Timmy, at: (0, 0))]"#);
        assert_eq!(give(&mut game, Order::Act { id: 0, action: Action::Forward }), Err(Refusal::NoExplorer));
    }
}
