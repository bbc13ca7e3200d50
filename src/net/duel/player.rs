//! The player at this machine: what it has been told, and its one answer to each turn.

use std::{collections::VecDeque, time::Duration};

use bevy::prelude::*;

use super::Controller;
use crate::{
    analysis::keeper::{Keeper, Strength},
    board::{
        Change, Game, KnownBoard, News, Order, Who,
        sighting::{DuelSeat, Sighting},
        view_of,
    },
    explorer::Mind,
    grid::Heading,
    net::matches::Rival,
    pieces::{Action, Placement},
};

/// More would have the hero walk on long after the keys were let go.
const MOST_WISHES: usize = 3;
/// Against a person, a keeper who has not clicked by this share of a turn lets it pass. A later click counts for the next.
const THINKING: f32 = 0.6;
/// On the board that a seat knows, the hero is the only one of the cast.
const HERO_ID: u32 = 0;

/// What a person wants done. It becomes an order when its turn comes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Wish {
    Act(Action),
    /// The hero takes whatever action then leads that way.
    Head(Heading),
    Place(Placement),
    /// The keeper lets one turn go by.
    Pass,
}

/// It exists from the first briefing, and each match replaces it.
#[derive(Resource)]
pub struct Player {
    pub board: KnownBoard,
    pub wishes: VecDeque<Wish>,
    /// The time on the duel's clock when it last saw the board.
    pub seen_at: Duration,
    pub has_answered: bool,
    /// A keeper who plays against a bot is letting turns go by, until something happens.
    pub is_running_on: bool,
    bot: Option<SeatBot>,
}

/// A bot plays on the board as it has been told of it, as a person does.
struct SeatBot {
    game: Game,
    hero: Mind,
    keeper: Keeper,
}

impl Player {
    pub(super) fn new(board: KnownBoard, controller: Controller, strength: Strength) -> Self {
        let bot = (controller == Controller::Bot).then(|| SeatBot {
            game: Game::new(&board.level, 0),
            hero: Mind::default(),
            keeper: Keeper::new(&board.level, 0, strength),
        });
        Self {
            board,
            wishes: VecDeque::new(),
            seen_at: Duration::ZERO,
            has_answered: true,
            is_running_on: false,
            bot,
        }
    }

    /// The number of turns that it has seen played.
    pub fn turn(&self) -> u32 {
        self.board.last.turn
    }

    pub fn wish(&mut self, wish: Wish) {
        if self.wishes.len() < MOST_WISHES {
            self.wishes.push_back(wish);
        }
    }

    pub(super) fn see(&mut self, sighting: Sighting, heros_action: Option<Action>, now: Duration) {
        self.seen_at = now;
        // A game that is over needs no answer.
        self.has_answered = sighting.outcome.is_some();
        self.is_running_on &= !self.board.take_in(sighting);
        if let Some(SeatBot { game, hero, .. }) = &mut self.bot {
            game.resume(&self.board.snapshot());
            if let Some(action) = heros_action {
                hero.follow(action, hero.ahead());
            }
            let (home, KnownBoard { map, last, .. }) = (&self.board.level.cast[0], &self.board);
            for &news in &last.news {
                if let News::Befell { who: Who { id: HERO_ID, .. }, cell, change: Change::Moved(_) } = news {
                    hero.find_itself_on(home.heading.unorient(cell - home.area.min), map.at(cell));
                }
            }
            if let Some(view) = view_of(game, HERO_ID) {
                hero.observe(&view);
            }
        }
    }

    /// Returns its answer once it has one for this turn: an order, or no order if it chooses to wait.
    pub(super) fn answer(
        &mut self,
        controller: Controller,
        rival: Rival,
        now: Duration,
    ) -> Option<Option<Order>> {
        if self.has_answered {
            return None;
        }
        let KnownBoard { seat, level, map, .. } = &self.board;
        let act = |action| Order::Act { id: HERO_ID, action };
        let has_thought = (now - self.seen_at).as_secs_f32() >= THINKING * level.duel.as_ref()?.pace;
        let lets_it_pass = if rival == Rival::Here { self.is_running_on } else { has_thought };
        let order = match (&mut self.bot, seat) {
            (Some(bot), DuelSeat::Hero) => Some(act(bot.hero.decide())),
            (Some(bot), DuelSeat::Keeper) => bot.keeper.decide(&bot.game).map(Order::Place),
            (None, _) => match self.wishes.pop_front() {
                Some(Wish::Act(action)) => Some(act(action)),
                Some(Wish::Head(way)) => {
                    self.board.hero().map(|hero| act(hero.toward(way, map.at(hero.ahead()))))
                }
                Some(Wish::Place(placement)) => Some(Order::Place(placement)),
                Some(Wish::Pass) => None,
                None if controller == Controller::Idle || (*seat == DuelSeat::Keeper && lets_it_pass) => None,
                None => return None,
            },
        };
        self.has_answered = true;
        Some(order)
    }
}
