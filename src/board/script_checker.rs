//! Finding a script's mistakes before it is played.

use std::sync::Arc;

use super::{
    AllHazards, Fuse, Game, Hand, Meter, Order, Progress, Refusal, Roster, Script, ScriptError, Terrain,
    behaviours::rolls, give, triggers,
};
use crate::{
    level::Level,
    pieces::{BadSite, Conduct, Placement, Reaction, Tile},
};

/// Checking one script may play this many turns of a small board. Its later orders are checked only as it is played.
const MOST_TURNS_CHECKED: usize = 50_000;

/// Checks scripts before they are played, by having the rules obey them on a copy of the level with no one on
/// it.
pub struct ScriptChecker {
    level: Arc<Level>,
    game: Game,
    /// Whether the real game has an explorer, who may clear an obstacle or move a boat.
    may_change: bool,
    /// Whether its actors can change which hazards are on the board, and so free a place.
    may_disturb: bool,
}

impl ScriptChecker {
    pub fn new(level: &Level) -> Self {
        let empty = Arc::new(Level { cast: Vec::new(), spawners: Vec::new(), ..level.clone() });
        Self {
            game: Game::without_news(&empty, 0),
            level: empty,
            may_change: level.has_explorer(),
            may_disturb: actors_may_disturb_hazards(level),
        }
    }

    /// Checks as [`Script::new`] does, and is quicker when there are many scripts for one level.
    pub fn check(&mut self, script: &Script) -> Result<(), ScriptError> {
        // What a duel's keeper holds depends on the match, so its orders are checked only as it is played.
        if self.level.duel.is_some() {
            return Ok(());
        }
        self.game.restart(&self.level, 0);
        let mut work_left = MOST_TURNS_CHECKED * Meter::TURN;
        for order in script.placements() {
            if self.play_until((order.turn - 1).min(self.level.turns), &mut work_left).is_none() {
                break;
            }
            self.place(order.placement).map_err(|why| order.refused(why, &self.game))?;
        }
        Ok(())
    }

    /// Returns the work that checking has taken since this was last called. See [`Game::take_work`].
    pub fn take_work(&mut self) -> u64 {
        self.game.take_work()
    }

    /// Plays up to that turn. Whenever the hazards have come to rest, it skips to the next turn on which one
    /// is lit or goes out. Returns `None` if the work runs out first.
    fn play_until(&mut self, turn: u32, work_left: &mut usize) -> Option<()> {
        while self.game.turn() < turn {
            let (before, marks_before) = (self.hazards(), self.game.resource::<Roster>().marks().len());
            *work_left = work_left.checked_sub(Meter::TURN + before.len() + marks_before)?;
            self.game.step();
            let now = self.game.turn();
            let is_at_rest =
                self.hazards() == before && self.game.resource::<Roster>().marks().len() == marks_before;
            let changes_on =
                |&(_, fuse): &(_, Fuse)| if fuse.is_lit(now) { fuse.until } else { Some(fuse.from - 1) };
            let next_change = before.iter().filter_map(changes_on).min();
            let mut progress = self.game.resource_mut::<Progress>();
            // With no heroes this game is lost at once, though the real one may go on.
            progress.outcome = None;
            if is_at_rest {
                progress.turn = next_change.map_or(turn, |change| turn.min(change - 1));
            }
        }
        Some(())
    }

    fn hazards(&self) -> Vec<(Placement, Fuse)> {
        AllHazards::in_world(&self.game).collect()
    }

    /// Places a hazard. If an explorer could have cleared the place by now, it is taken to have done so, and
    /// likewise if another actor could have.
    fn place(&mut self, placement: Placement) -> Result<(), Refusal> {
        let result = give(&mut self.game, Order::Place(placement));
        if result == Err(Refusal::Repeat) && self.may_disturb && self.game.turn() > 0 {
            self.game.resource_mut::<Hand>().play(placement.hazard);
            return Ok(());
        }
        let could_be_mended = match result {
            Err(Refusal::Site(BadSite::On(tile))) => tile.is_obstacle(),
            Err(Refusal::Site(BadSite::NoFooting)) => true,
            _ => false,
        };
        if could_be_mended && self.may_change && self.game.turn() > 0 {
            self.game.resource_mut::<Terrain>()[placement.cell] = Tile::Floor;
            return give(&mut self.game, Order::Place(placement));
        }
        result
    }
}

/// Rolling and kindling depend only on the map and on other hazards. Any other behaviour is taken to involve an
/// actor, and so are those two where an explorer can change the map.
fn actors_may_disturb_hazards(level: &Level) -> bool {
    let is_kindling = |reaction: &Reaction| {
        reaction.shorthand.is_some() && *reaction.trigger.term == triggers::CATCHES_FIRE.term
    };
    let involves_no_actor = |conduct: &Conduct| {
        conduct.behaviours.iter().all(|&behaviour| *behaviour == rolls::BEHAVIOUR)
            && conduct.reactions.iter().all(is_kindling)
    };
    let is_harmless =
        |conduct: &Conduct| conduct.is_empty() || (involves_no_actor(conduct) && !level.has_explorer());
    !level.possible_pieces().conducts(&level.pieces).all(is_harmless)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::{board::Timed, grid::Cell};

    fn refusal(fields: &str, orders: &[&str]) -> Option<Refusal> {
        let level = Level::of(&format!(
            r#"map: ["*   E"], cast: [(kind: Timmy, at: (1, 0))],
               hand: [Fireball, Fireball, RollingFireball, RollingFireball], {fields}"#
        ));
        let orders = orders.iter().map(|order| order.parse().unwrap()).collect();
        Script::new(&level, orders).err().map(|error| error.why)
    }

    #[test]
    fn a_mistake_is_found_even_on_a_turn_that_never_comes() {
        use crate::pieces::Tile::Wall;
        assert_eq!(refusal("", &["fireball:0,0@99"]), Some(Refusal::Site(BadSite::On(Wall))));
        assert_eq!(refusal("", &["arrow-wall:1@99"]), Some(Refusal::NotInHand));
        assert_eq!(refusal("", &["fireball:1,0", "fireball:1,0@99"]), Some(Refusal::Repeat));
        assert_eq!(refusal("placing: Before", &["fireball:1,0@99"]), Some(Refusal::TooLate));
        assert_eq!(refusal("", &["fireball:1,0@99"]), None);
    }

    #[test]
    fn a_rolling_fireball_frees_its_place() {
        assert_eq!(refusal("", &["rolling-fireball:3,0", "rolling-fireball:3,0@2"]), None);
        assert!(refusal("", &["rolling-fireball:3,0", "rolling-fireball:3,0"]).is_some());
    }

    #[test]
    fn a_rolling_fireball_takes_the_place_that_it_rolls_to() {
        let repeat = Some(Refusal::Repeat);
        assert_eq!(refusal("", &["rolling-fireball:3,0", "rolling-fireball:2,0@2"]), repeat);
        assert_eq!(refusal("", &["rolling-fireball:3,0", "rolling-fireball:2,0@4000000000"]), None);
    }

    #[test]
    fn a_tree_may_have_been_felled_after_turn_one() {
        let level = Level::of(r#"map: ["a>Tg"], hand: [Fireball]"#);
        let is_allowed = |order: &str| Script::new(&level, vec![order.parse().unwrap()]).is_ok();
        assert!(is_allowed("fireball:2,0@9") && !is_allowed("fireball:2,0"));
    }

    #[test]
    fn a_dragons_breath_may_have_burst_a_keg_after_turn_one() {
        let level = Level::of(
            r#"map: ["      E"], hand: [Keg, Keg],
               cast: [(kind: Timmy, at: (0, 0), gait: Guard, health: 99), (kind: ElderDragon, at: (5, 0))]"#,
        );
        let script = Script::new(&level, ["keg:3,0", "keg:3,0@6"].map(|order| order.parse().unwrap()).into());
        assert!(script.unwrap().finish(&mut Game::new(&level, 0)).is_ok());
    }

    #[test]
    fn checking_skips_the_turns_on_which_a_hazard_only_waits_to_go_out() {
        let level = Level::of(
            r#"map: [">  g"], hand: [Coal, Coal], turns: 1000000, define: (hazards: [(name: Coal, lasts: 900000)])"#,
        );
        let mut checker = ScriptChecker::new(&level);
        for (again, is_allowed) in [("coal:1,0@900000", false), ("coal:1,0@900001", true)] {
            let orders = ["coal:1,0", again].map(|order| Timed::read(order, &level.pieces).unwrap());
            assert_eq!(checker.check(&Script::from_iter(orders)).is_ok(), is_allowed);
        }
        assert!(checker.take_work() < 10_000);
    }

    #[test]
    fn checking_gives_up_on_hazards_that_never_rest_and_leaves_the_rest_to_the_game() {
        let (row, hand) = (format!(">g{}", " ".repeat(250)), "RollingFireball,".repeat(2_000));
        let level = Level::of(&format!("map: [{row:?}], turns: 1000000, hand: [{hand}]"));
        let work = |count: u32| {
            let mut checker = ScriptChecker::new(&level);
            let orders = (0..count).map(|nth| format!("rolling-fireball:251,0@{}", 1 + 300 * nth));
            checker.check(&orders.map(|order| order.parse::<Timed>().unwrap()).collect()).unwrap();
            checker.take_work()
        };
        assert_eq!(work(2_000), work(500));
    }

    proptest! {
        #![proptest_config(crate::seeded(200))]

        #[test]
        fn a_script_is_refused_exactly_when_its_game_would_refuse_it(
            orders in prop::collection::vec((prop::sample::select(&["Fireball", "ArrowWall", "RollingFireball", "Blast", "Keg"][..]), 1..6, 1..4_u32), 1..4),
        ) {
            // Timmy is walled in, so the game outlasts every order.
            let level = Level::of(
                r#"map: ["*:    ", "******", " *E***"], cast: [(kind: Timmy, at: (0, 2))], turns: 5,
                   hazards: [(kind: RollingFireball, at: (5, 0))],
                   hand: [Fireball, Fireball, ArrowWall, RollingFireball, RollingFireball, Blast, Blast, Keg, Keg]"#,
            );
            let mut orders: Vec<_> =
                orders.into_iter().map(|(hazard, x, turn)| Timed { placement: level.pieces.hazard(hazard).unwrap().at(Cell::new(x, 0)), turn }).collect();
            orders.sort_by_key(|order| order.turn);
            let played = Script::from_iter(orders.clone()).finish(&mut Game::new(&level, 0));
            prop_assert_eq!(Script::new(&level, orders).err(), played.err());
        }
    }
}
