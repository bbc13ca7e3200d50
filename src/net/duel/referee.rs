//! The true game: taking each seat's order, playing the turn, and telling each seat what it may see.

use std::{sync::Arc, time::Duration};

use bevy::prelude::*;

use super::{Controller, DuelOutcome, DuelResult, MatchRecord, messages::HostMessage, routing::ToSeat};
use crate::{
    analysis::keeper::{Keeper, Strength},
    board::{
        self, Game, News, Order, Outcome, TimedOrder,
        sighting::{DuelSeat, SightingBuilder},
    },
    level::Level,
    pieces::{Action, Effect},
};

/// This many seconds are enough to see a step taken.
const BRISK_PACE: f32 = 0.18;

/// It exists on the host while a match is being played.
#[derive(Resource)]
pub(super) struct Referee {
    level: Arc<Level>,
    game: Game,
    pub record: MatchRecord,
    /// There is one for each seat, to work out what that seat may see.
    sightings: [SightingBuilder; 2],
    bot: Option<RefereesBot>,
    turn: OpenTurn,
}

/// A bot that sits at the true game.
enum RefereesBot {
    /// The explorer's own mind moves it.
    Hero,
    Keeper(Box<Keeper>),
}

/// What has been received for the turn that is about to be played.
#[derive(Default)]
struct OpenTurn {
    began: Duration,
    /// There is one for each seat.
    has_answered: [bool; 2],
    heros_action: Option<Action>,
    /// The keeper's placement is news that the game itself will have forgotten by the end of the turn.
    news: Vec<News>,
}

impl Referee {
    /// Plays the match up to where its record ends. Also returns each seat's briefing.
    pub fn new(record: MatchRecord, now: Duration) -> anyhow::Result<(Self, [ToSeat; 2])> {
        let level = record.level()?;
        let brief = |seat| {
            let (builder, briefing) = SightingBuilder::new(&level, seat).expect("it is a duel");
            (builder, ToSeat(seat, HostMessage::Briefing(briefing)))
        };
        let (heros_builder, heros_briefing) = brief(DuelSeat::Hero);
        let (keepers_builder, keepers_briefing) = brief(DuelSeat::Keeper);
        let referee = Self {
            game: record.on(level.clone()).game_after(record.turns),
            level,
            record,
            sightings: [heros_builder, keepers_builder],
            bot: None,
            turn: OpenTurn { began: now, ..default() },
        };
        Ok((referee, [heros_briefing, keepers_briefing]))
    }

    pub fn seat_a_bot(&mut self, seat: DuelSeat, strength: Strength) {
        self.bot = Some(match seat {
            DuelSeat::Hero => RefereesBot::Hero,
            DuelSeat::Keeper => {
                RefereesBot::Keeper(Box::new(Keeper::new(&self.level, self.record.seed, strength)))
            }
        });
    }

    /// Takes a seat's answer for the turn after this many. Fails with why its order is dropped.
    pub fn take_order(&mut self, seat: DuelSeat, turn: u32, order: Option<Order>) -> Result<(), String> {
        if turn != self.game.turn() || std::mem::replace(&mut self.turn.has_answered[seat as usize], true) {
            let why =
                if turn < self.game.turn() { "that order came too late" } else { "only one order a turn" };
            return order.map_or(Ok(()), |_| Err(why.into()));
        }
        match (seat, order) {
            (_, None) => {}
            (DuelSeat::Hero, Some(Order::Act { action, .. })) => self.turn.heros_action = Some(action),
            (DuelSeat::Keeper, Some(order @ Order::Place(placement))) => {
                self.give(order).map_err(|why| why.to_string())?;
                self.turn.news.push(News::Placed(placement));
            }
            (_, Some(_)) => return Err("that order is for the other seat".into()),
        }
        Ok(())
    }

    fn give(&mut self, order: Order) -> Result<(), board::Refusal> {
        board::give(&mut self.game, order)?;
        self.record.script.add(TimedOrder { turn: self.game.turn() + 1, order });
        Ok(())
    }

    /// A turn is played at the arena's pace once both seats have answered, and otherwise when its clock runs
    /// out. Against a bot there is no clock, and a person need not wait for the pace.
    pub fn is_turn_due(&self, now: Duration, controller: Controller) -> bool {
        let Some(rules) = &self.level.duel else { return false };
        let [hero_has_answered, keeper_has_answered] = self.turn.has_answered;
        let are_both_ready = match self.bot {
            Some(RefereesBot::Hero) => keeper_has_answered,
            Some(RefereesBot::Keeper(_)) => hero_has_answered,
            None => hero_has_answered && keeper_has_answered,
        };
        let seconds = match (are_both_ready, &self.bot) {
            (true, Some(_)) if controller == Controller::Person => rules.pace.min(BRISK_PACE),
            (true, _) => rules.pace,
            (false, Some(_)) => f32::INFINITY,
            (false, None) => rules.clock,
        };
        (now - self.turn.began).as_secs_f32() >= seconds
    }

    /// Returns what each seat is told of the turn.
    pub fn play_turn(&mut self, now: Duration) -> [ToSeat; 2] {
        let played = self.game.turn();
        if let Some(RefereesBot::Keeper(keeper)) = &mut self.bot {
            let order = keeper.decide(&self.game).map(Order::Place);
            let _ = self.take_order(DuelSeat::Keeper, played, order);
        }
        let OpenTurn { heros_action, mut news, .. } =
            std::mem::replace(&mut self.turn, OpenTurn { began: now, ..default() });
        let heros_action = match self.bot {
            Some(RefereesBot::Hero) => None,
            _ => Some(heros_action.unwrap_or(Action::Wait)),
        };
        if let Some((id, action)) = self.level.first_explorer().zip(heros_action) {
            let _ = self.give(Order::Act { id, action });
        }
        self.game.step();
        news.extend(self.game.news());
        // A hero that was frozen, or bumped into a hazard, has not done as it was told.
        let has_acted =
            news.iter().any(|news| matches!(news, News::Acted { effect, .. } if *effect != Effect::Nothing));
        let heros_action = heros_action.map(|action| if has_acted { action } else { Action::Wait });
        self.record.turns = self.game.turn();
        let orders = self.record.script.orders_for(played + 1).into();
        self.tell_the_seats(&news, heros_action, orders)
    }

    /// Returns what each seat is told of the board as it stands, before a turn is played.
    pub fn show_the_board(&mut self) -> [ToSeat; 2] {
        self.tell_the_seats(&[], None, Vec::new())
    }

    fn tell_the_seats(
        &mut self,
        news: &[News],
        heros_action: Option<Action>,
        orders: Vec<TimedOrder>,
    ) -> [ToSeat; 2] {
        [(DuelSeat::Hero, Vec::new()), (DuelSeat::Keeper, orders)].map(|(seat, orders)| {
            let sighting = Box::new(self.sightings[seat as usize].look(&self.game, news));
            ToSeat(seat, HostMessage::Turn { sighting, heros_action, orders, is_past: false })
        })
    }

    /// Returns the result if the match is over, or has been played for as long as was asked.
    pub fn result(&self, most_turns: Option<u32>) -> Option<DuelResult> {
        let turns = self.game.turn();
        let outcome = match self.game.outcome() {
            Some(Outcome::Won) => DuelOutcome::HeroWon,
            Some(_) => DuelOutcome::KeeperWon,
            None if most_turns.is_some_and(|most| turns >= most) => DuelOutcome::Stopped,
            None => return None,
        };
        Some(DuelResult { outcome, turns })
    }
}
