//! The explorer as a Bounty agent, with a log of its thinking.

use std::{io::Write, sync::Arc};

use anyhow::{Context, anyhow};
use strum::VariantArray;

use super::{BountyConnection, BountyEnding, BountyGame};
use crate::{
    explorer::{Intention, Mind},
    level::Level,
    pieces::{Action, Edition, Tile, View, WireView},
};

/// Why the explorer stopped playing.
pub enum AgentExit {
    Won {
        moves: u32,
    },
    /// The engine closed first: it had allowed too few moves.
    Stopped {
        moves: u32,
    },
    GaveUp(Intention),
}

/// A mind that is sent views as bytes, and works out from them which edition it is playing.
struct WireAgent {
    mind: Mind,
    /// These editions agree with all that it has seen. It trusts to a raft once they all have rafts, or when
    /// one of them does and nothing else is left to try.
    editions: Vec<Edition>,
    has_felled_a_tree: bool,
    /// This is why it would have given up, if it has staked the game on a raft instead.
    despair: Option<Intention>,
    /// This is the letter that it has just tried on a door.
    tried_to_open: Option<u8>,
}

impl WireAgent {
    fn new(edition: Option<Edition>) -> Self {
        let editions = edition.map_or(Edition::VARIANTS.to_vec(), |edition| vec![edition]);
        let mind = Mind::new(edition.is_some_and(Edition::has_rafts));
        Self { mind, editions, has_felled_a_tree: false, despair: None, tried_to_open: None }
    }

    /// Returns the byte to answer a view with, or `None` to give up.
    fn answer(&mut self, bytes: WireView) -> anyhow::Result<Option<u8>> {
        let foreign =
            |byte: u8| anyhow!("this is no Bounty engine: its view holds '{}'", byte.escape_ascii());
        let view = View::from_wire(bytes).map_err(foreign)?;
        self.rule_out(|edition| {
            view.to_wire(edition) != bytes || view.sights.iter().any(|sight| !edition.has(sight.tile))
        });
        self.mind.observe(&view);
        if let Some(letter) = self.tried_to_open.take() {
            let has_opened = self.mind.ahead() != Tile::Door;
            self.rule_out(|edition| (edition.letter(Action::Open) == letter) != has_opened);
        }
        if !self.mind.walker().builds_rafts && self.editions.iter().all(|edition| edition.has_rafts()) {
            self.mind.learn_of_rafts(self.has_felled_a_tree);
        }
        self.mind.suspect_rafts(self.editions.iter().any(|edition| edition.has_rafts()));
        let mut action = self.mind.decide();
        if self.mind.intention().is_stuck() && self.might_sail() {
            self.despair = Some(self.mind.intention());
            self.mind.learn_of_rafts(self.has_felled_a_tree);
            action = self.mind.decide();
        }
        let letter = self.editions[0].letter(action);
        self.has_felled_a_tree |= action == Action::Chop;
        self.tried_to_open = (action == Action::Open).then_some(letter);
        self.mind.follow(action, self.mind.ahead());
        Ok((!self.mind.intention().is_stuck()).then_some(letter))
    }

    fn might_sail(&self) -> bool {
        let walker = self.mind.walker();
        walker.bag.axe && !walker.builds_rafts && self.editions.iter().any(|edition| edition.has_rafts())
    }

    /// A level of this game's own may mix what no edition does, and then tells nothing.
    fn rule_out(&mut self, is_wrong: impl Fn(Edition) -> bool) {
        if !self.editions.iter().all(|&edition| is_wrong(edition)) {
            self.editions.retain(|&edition| !is_wrong(edition));
        }
    }
}

/// Plays a game. With no `edition`, it tells which it is in from what it sees.
pub fn play(
    mut connection: BountyConnection,
    edition: Option<Edition>,
    mut log: impl Write,
) -> anyhow::Result<AgentExit> {
    let mut agent = WireAgent::new(edition);
    let mut moves = 0;
    while let Some(view) = connection.view()? {
        let plans_before = agent.mind.plans_made();
        let answer = agent.answer(view)?;
        let (why, walker) = (agent.mind.intention(), agent.mind.walker());
        if agent.mind.plans_made() != plans_before || answer.is_none() {
            let entry = format!("Move {}: {why}\nBag: {}\n{}\n", moves + 1, walker.bag, agent.mind.draw());
            log.write_all(entry.as_bytes()).context("cannot write the log")?;
        }
        let Some(letter) = answer else { return Ok(AgentExit::GaveUp(why)) };
        connection.answer(letter);
        moves += 1;
    }
    if agent.mind.is_home_with_gold() {
        return Ok(AgentExit::Won { moves });
    }
    Ok(agent.despair.map_or(AgentExit::Stopped { moves }, AgentExit::GaveUp))
}

/// Returns the moves in which the explorer wins, if it does when it is told no more than any other agent.
pub fn explorer_moves(level: &Arc<Level>) -> Option<u32> {
    moves_to_win(level, WireAgent::new(Some(level.edition)))
}

fn moves_to_win(level: &Arc<Level>, mut agent: WireAgent) -> Option<u32> {
    let mut game = BountyGame::new(level);
    loop {
        match game.view() {
            Ok(view) => game.act(level.edition.action(agent.answer(view.to_wire(level.edition)).ok()??)),
            Err(BountyEnding::Won(moves)) => return Some(moves),
            Err(_) => return None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::level_file::Source;

    /// Returns the moves that it takes when it is told the edition, and when it is not.
    fn moves(edition: Edition, map: &str) -> [Option<u32>; 2] {
        let level = Source::new("a.in", map.into()).parse().unwrap();
        let level = BountyGame::prepare_level(&level, Some(edition), None).unwrap();
        [Some(edition), None].map(|told| moves_to_win(&level, WireAgent::new(told)))
    }

    #[test]
    fn it_learns_the_unlock_letter_for_one_move() {
        assert_eq!(moves(Edition::Bounty, ">k-  g"), [Some(13), Some(13)]);
        assert_eq!(moves(Edition::Stepping, ">k-  g"), [Some(13), Some(14)]);
    }

    #[test]
    fn untold_it_leaves_stones_for_later_where_a_raft_is_the_better_bet() {
        let level = crate::level_file::Library::default().open("hunts/12-empty-hands".as_ref()).unwrap();
        let level = BountyGame::prepare_level(&level, None, None).unwrap();
        assert!(moves_to_win(&level, WireAgent::new(None)).is_some());
    }

    #[test]
    fn it_trusts_a_raft_when_it_knows_of_rafts_or_has_no_other_way() {
        for map in [">aT ~$T", ">aT ~~~$T"] {
            assert!(moves(Edition::Raft, map).iter().all(Option::is_some), "{map}");
        }
        let the_long_way_round = ">aT ~g\n*** ~ \n*** ~ \n*** ~ \n***   ";
        assert!(moves(Edition::Bounty, the_long_way_round).iter().all(Option::is_some));
    }
}
