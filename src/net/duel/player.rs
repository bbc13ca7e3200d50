//! The seat at this machine: what it has been told, and its one answer to each turn.

use std::{collections::VecDeque, time::Duration};

use crate::{
    analysis::keeper::{Keeper, Strength},
    board::{
        Game, KnownBoard, Order,
        sighting::{DuelSeat, Sighting},
        view_of,
    },
    explorer::Mind,
    grid::Heading,
    pieces::{Action, Placement},
};

/// More would have the hero walk on long after the keys were let go.
const MOST_WISHES: usize = 3;
/// A keeper who has not clicked by this share of a turn lets it pass; a later click counts for the next.
const THINKING: f32 = 0.6;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pilot {
    Person,
    Bot,
    Idle,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Wish {
    Act(Action),
    /// Whatever action leads that way, when its turn comes.
    Head(Heading),
    Place(Placement),
}

pub struct Player {
    pub recollection: KnownBoard,
    pub wishes: VecDeque<Wish>,
    pub heard_at: Duration,
    pub has_answered: bool,
    /// A bot plays on the board as it has been told of it, as a person does.
    bot: Option<(Game, Mind, Keeper)>,
}

impl Player {
    pub(super) fn new(recollection: KnownBoard, pilot: Pilot, strength: Strength) -> Self {
        let level = &recollection.level;
        let bot = (pilot == Pilot::Bot)
            .then(|| (Game::new(level, 0), Mind::default(), Keeper::new(level, 0, strength)));
        Self { recollection, wishes: VecDeque::new(), heard_at: Duration::ZERO, has_answered: true, bot }
    }

    pub fn wish(&mut self, wish: Wish) {
        if self.wishes.len() < MOST_WISHES {
            self.wishes.push_back(wish);
        }
    }

    pub(super) fn hear(&mut self, sighting: Sighting, acted: Option<Action>, now: Duration) {
        (self.heard_at, self.has_answered) = (now, sighting.outcome.is_some());
        self.recollection.take_in(sighting);
        if let Some((game, mind, _)) = &mut self.bot {
            game.resume(self.recollection.snapshot());
            acted.into_iter().for_each(|action| mind.follow(action, mind.ahead()));
            view_of(game, 0).into_iter().for_each(|view| mind.observe(&view));
        }
    }

    /// Its order or its choice to wait, once it has one for this turn.
    pub(super) fn answer(&mut self, pilot: Pilot, now: Duration) -> Option<Option<Order>> {
        let KnownBoard { seat, level, map, .. } = &self.recollection;
        let act = |action| Order::Act { id: 0, action };
        let has_pondered = (now - self.heard_at).as_secs_f32() >= THINKING * level.duel.as_ref()?.pace;
        let order = match (&mut self.bot, seat) {
            _ if self.has_answered => return None,
            (Some((_, mind, _)), DuelSeat::Hero) => Some(act(mind.decide())),
            (Some((game, _, keeper)), DuelSeat::Keeper) => keeper.decide(game).map(Order::Place),
            (None, _) => match self.wishes.pop_front() {
                Some(Wish::Act(action)) => Some(act(action)),
                Some(Wish::Head(way)) => {
                    self.recollection.hero().map(|hero| act(hero.toward(way, map.at(hero.ahead()))))
                }
                Some(Wish::Place(placement)) => Some(Order::Place(placement)),
                None if pilot == Pilot::Idle || (*seat == DuelSeat::Keeper && has_pondered) => None,
                None => return None,
            },
        };
        self.has_answered = true;
        Some(order)
    }
}
