//! The true game: taking each seat's order, keeping the clock, and telling each what it may see.

use std::{sync::Arc, time::Duration};

use super::words::{Debrief, Dossier, Outcome, Word};
use crate::{
    analysis::keeper::{Keeper, Strength},
    board::{
        self, Game, News, Order,
        sighting::{DuelBriefing, DuelSeat, SightingBuilder},
    },
    level::{DuelRules, Level},
    pieces::Action,
};

pub(super) struct Match {
    level: Arc<Level>,
    game: Game,
    pub dossier: Dossier,
    /// By seat, as is the next.
    lookouts: [SightingBuilder; 2],
    has_answered: [bool; 2],
    /// A bot that sits at the true game. The hero's is the explorer's own mind.
    bot: Option<(DuelSeat, Keeper)>,
    action: Option<Action>,
    news: Vec<News>,
    turn_began: Duration,
}

impl Match {
    /// Played up to where the dossier ends. It comes with each seat's briefing.
    pub fn new(dossier: Dossier, now: Duration) -> anyhow::Result<(Self, [DuelBriefing; 2])> {
        let level = dossier.level()?;
        let [hero, keeper] = [DuelSeat::Hero, DuelSeat::Keeper]
            .map(|seat| SightingBuilder::new(&level, seat).expect("it is a duel"));
        let (mut game, mut orders) = (Game::new(&level, dossier.seed), dossier.orders.iter().peekable());
        while game.outcome().is_none() {
            while let Some(&(_, order)) = orders.next_if(|given| given.0 <= game.turn()) {
                let _ = board::give(&mut game, order);
            }
            if game.turn() == dossier.turns {
                break;
            }
            game.step();
        }
        let lookouts = [hero.0, keeper.0];
        Ok((
            Self {
                level,
                game,
                dossier,
                lookouts,
                has_answered: [false; 2],
                bot: None,
                action: None,
                news: Vec::new(),
                turn_began: now,
            },
            [hero.1, keeper.1],
        ))
    }

    pub fn seat_bot(&mut self, seat: DuelSeat, strength: Strength) {
        self.bot = Some((seat, Keeper::new(&self.level, self.dossier.seed, strength)));
    }

    /// Fails with why the order is dropped.
    pub fn take(&mut self, seat: DuelSeat, turn: u32, order: Option<Order>) -> Result<(), String> {
        if turn != self.game.turn() || std::mem::replace(&mut self.has_answered[seat as usize], true) {
            let why =
                if turn < self.game.turn() { "that order came too late" } else { "only one order a turn" };
            return order.map_or(Ok(()), |_| Err(why.into()));
        }
        match (seat, order) {
            (_, None) => {}
            (DuelSeat::Hero, Some(Order::Act { action, .. })) => self.action = Some(action),
            (DuelSeat::Keeper, Some(order @ Order::Place(placement))) => {
                self.give(order).map_err(|why| why.to_string())?;
                self.news.push(News::Placed(placement));
            }
            (_, Some(_)) => return Err("that order is for the other seat".into()),
        }
        Ok(())
    }

    fn give(&mut self, order: Order) -> Result<(), board::Refusal> {
        board::give(&mut self.game, order).map(|()| self.dossier.orders.push((self.game.turn(), order)))
    }

    pub fn is_due(&self, now: Duration) -> bool {
        let is_ready = |seat: DuelSeat| {
            self.has_answered[seat as usize] || self.bot.as_ref().is_some_and(|bot| bot.0 == seat)
        };
        let limit = |rules: &DuelRules| {
            if is_ready(DuelSeat::Hero) && is_ready(DuelSeat::Keeper) { rules.pace } else { rules.clock }
        };
        self.level.duel.as_ref().is_some_and(|rules| (now - self.turn_began).as_secs_f32() >= limit(rules))
    }

    pub fn play_turn(&mut self, now: Duration) -> [Word; 2] {
        let turn = self.game.turn();
        if let Some((DuelSeat::Keeper, keeper)) = &mut self.bot {
            let order = keeper.decide(&self.game).map(Order::Place);
            let _ = self.take(DuelSeat::Keeper, turn, order);
        }
        let is_own_master = matches!(self.bot, Some((DuelSeat::Hero, _)));
        let action = (!is_own_master).then(|| self.action.take().unwrap_or(Action::Wait));
        if let Some((id, action)) = self.level.first_explorer().zip(action) {
            let _ = self.give(Order::Act { id, action });
        }
        self.game.step();
        self.news.extend(self.game.news());
        (self.dossier.turns, self.has_answered, self.turn_began) = (self.game.turn(), [false; 2], now);
        let orders = self.dossier.orders.iter().copied().filter(|given| given.0 == turn).collect();
        self.tell(action, orders)
    }

    /// By seat.
    pub fn tell(&mut self, action: Option<Action>, orders: Vec<(u32, Order)>) -> [Word; 2] {
        let news = std::mem::take(&mut self.news);
        let [hero, keeper] =
            self.lookouts.each_mut().map(|lookout| Box::new(lookout.look(&self.game, &news)));
        [Word::Turn(hero, action, Vec::new()), Word::Turn(keeper, action, orders)]
    }

    /// If it is over, or has been played for as long as was asked.
    pub fn ending(&self, most_turns: Option<u32>) -> Option<Debrief> {
        let outcome = match self.game.outcome() {
            Some(board::Outcome::Won) => Outcome::HeroWon,
            Some(_) => Outcome::KeeperWon,
            None => most_turns.filter(|&most| self.game.turn() >= most).map(|_| Outcome::Stopped)?,
        };
        Some(Debrief { outcome, turns: self.game.turn() })
    }
}
