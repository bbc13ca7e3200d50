//! One hall as it is played: its level, what was done on each turn, and the board that has come of it.

mod feats;
mod outlook;
mod settled;

use std::sync::Arc;

use anyhow::{Context, ensure};
use bevy::prelude::*;
pub use feats::Feat;
pub use outlook::Outlook;
pub(super) use outlook::outlooks;

use super::{
    spelling::{read_play, spell_play},
    story::HallStory,
};
use crate::{
    analysis::forecast::Forecast,
    board::{
        Chronicle, CurrentLevel, Game, Hand, Health, News, Order, Outcome, Placer, Progress, Reasons, Record,
        Refusal, Roster, SavedHeroes, Snapshot, Timed, Who, give,
    },
    grid::{Area, Cell},
    level::{Deck, FORESIGHT, Goal, Level, descent::Descent},
    level_file::{PlayedHall, Source},
    pieces::{Hazard, Map, Placement, Side, Tile},
};

/// What the player does with a turn: place one card, or with `None` pass.
pub type Play = Option<Placement>;

#[derive(Clone, Debug, PartialEq)]
pub struct Hall {
    /// The hall as a level's file. Its `hand` is the whole deck, in the order of drawing.
    pub text: Arc<str>,
    pub level: Arc<Level>,
    pub plays: Vec<Play>,
    pub chronicle: Chronicle,
    pub(super) story: HallStory,
    pub(super) now: Snapshot,
}

/// What one turn has brought.
pub struct PlayedTurn {
    /// This leaves out the placing of the card.
    pub news: Vec<News>,
    /// What was worth a cheer.
    pub feats: Vec<Feat>,
}

impl Hall {
    /// Reads a hall, whose heroes come in with these wounds in the order of its cast.
    pub fn open(descent: &Descent, text: &str, wounds: &[i32]) -> anyhow::Result<Self> {
        let mut level = Source::new("hall.ron", text.into()).parse_hall(&descent.pieces)?;
        ensure!(level.duel.is_none() && !level.has_explorer(), "a hall cannot be a hunt or a duel");
        let heroes = level.cast.iter_mut().filter(|role| role.side == Side::Heroes);
        for (role, &wounds) in heroes.zip(wounds) {
            ensure!((0..role.stats.health).contains(&wounds), "a hero's wounds do not fit its health");
            role.wounds = wounds;
        }
        Ok(Self::of(level, text, descent))
    }

    /// Begins a hall whose hand is still the whole deck. `text` must read as that level.
    pub(super) fn of(mut level: Level, text: &str, descent: &Descent) -> Self {
        let pile = level.hand.split_off(descent.holds.min(level.hand.len()));
        level.deck = Some(Deck { pile, holds: descent.holds, draw_every: descent.draw_every });
        match level.goal {
            Goal::Cave => level.goal = Goal::Stairs,
            // The boss is the first of its kind in the cast.
            Goal::Defeat(kind) => {
                level.boss = (0..).zip(&level.cast).find(|(_, role)| role.kind == kind).map(|(id, _)| id)
            }
            _ => {}
        }
        let level = Arc::new(level);
        let now = Snapshot::opening(&level, level.seed.unwrap_or(0), &default());
        let chronicle = Chronicle::opening(&level);
        Self { text: text.into(), level, plays: Vec::new(), chronicle, story: default(), now }
    }

    /// Returns the board as it stands.
    pub fn board(&self) -> &Snapshot {
        &self.now
    }

    pub fn progress(&self) -> Progress {
        self.now.progress()
    }

    pub fn as_played(&self) -> PlayedHall {
        let heroes = self.level.cast.iter().filter(|role| role.side == Side::Heroes);
        PlayedHall {
            text: self.text.to_string(),
            wounds: heroes.map(|role| role.wounds).collect(),
            plays: self.plays.iter().map(|&play| spell_play(play, &self.level.pieces)).collect(),
        }
    }

    /// Returns a game of its own, which stands where this hall does.
    pub fn game(&self) -> Game {
        Game::at(&self.now)
    }

    /// Plays one turn. A card that the rules refuse changes nothing.
    pub fn play(&mut self, play: Play) -> Result<PlayedTurn, Refusal> {
        if self.progress().outcome.is_some() {
            return Err(Refusal::GameOver);
        }
        let mut game = self.game();
        give_play(&mut game, play)?;
        game.step();
        let news: Vec<_> = game.news().collect();
        let mut feats = feats::in_the_news(&news, &game);
        let before = std::mem::replace(&mut self.now, Snapshot::take(&game));
        if play.is_some() {
            let aided = Forecast::ahead(&mut game, FORESIGHT);
            game.resume(&before);
            feats.extend(feats::rescues(&Forecast::ahead(&mut game, 1), &news, &aided, &self.level.pieces));
        }
        self.plays.push(play);
        let whole_turn: Vec<_> = play.map(News::Placed).into_iter().chain(news.iter().copied()).collect();
        for &news in &whole_turn {
            self.chronicle.write_down(news, &self.level);
        }
        self.story.note(&whole_turn, &feats, &self.level);
        Ok(PlayedTurn { news, feats })
    }

    /// Returns the board with this card put down, and the turn not yet played.
    pub fn with_card(&self, placement: Placement) -> Result<Snapshot, Refusal> {
        let mut game = self.game();
        give_play(&mut game, Some(placement))?;
        Ok(Snapshot::take(&game))
    }

    /// Returns what the player is shown of the turns to come, if this is played now and nothing after it.
    pub fn forecast(&self, play: Play) -> Result<Forecast, Refusal> {
        let mut game = self.game();
        game.init_resource::<Reasons>();
        give_play(&mut game, play)?;
        Ok(Forecast::ahead(&mut game, FORESIGHT))
    }

    /// Lists all that may be played now, with passing first.
    pub fn open_plays(&self) -> Vec<Play> {
        open_plays(&mut self.game())
    }

    /// Lists each of those plays, with how things would stand at the end of its forecast.
    pub fn outlooks(&self) -> Vec<(Play, Outlook)> {
        let mut game = self.game();
        game.forget_news();
        outlooks(&mut game, &self.now)
    }

    pub fn gold(&self) -> u32 {
        self.progress().gold_won(&self.level)
    }

    pub fn hand(&self) -> Vec<Hazard> {
        self.now.hand().to_vec()
    }

    /// Lists the cards that are still to be drawn, with the next one first.
    pub fn pile(&self) -> Vec<Hazard> {
        self.now.pile().iter().copied().collect()
    }

    /// Returns the health of each hero who came in, in the order of the cast. One who is lost has 0.
    pub fn healths(&self) -> Vec<i32> {
        let living = living_heroes(&self.game());
        let ids = (0..).zip(&self.level.cast).filter(|(_, role)| role.side == Side::Heroes).map(|(id, _)| id);
        ids.map(|id| living.iter().find(|(who, _)| who.id == id).map_or(0, |(_, health)| health.now))
            .collect()
    }

    /// Counts the monsters that have died so far.
    pub fn kills(&self) -> usize {
        self.story.kills
    }

    pub fn is_won(&self) -> bool {
        self.progress().outcome == Some(Outcome::Won)
    }
}

/// Lists a hall's flights of stairs, from the upper. Each is a run of cave cells in one column.
pub fn stairs_of(map: &Map) -> Vec<Area> {
    let mut flights: Vec<Area> = Vec::new();
    for (cell, _) in map.iter().filter(|&(_, &tile)| tile == Tile::Cave) {
        match flights.iter_mut().find(|flight| flight.max + Cell::new(0, 1) == cell) {
            Some(flight) => flight.max = cell,
            None => flights.push(cell.around(0)),
        }
    }
    flights
}

/// Returns the place, from the upper, of the stairs that the first hero has gone down.
pub fn stairs_taken(progress: Progress, level: &Level) -> Option<usize> {
    let cell = progress.first_exit?;
    stairs_of(&level.map).iter().position(|flight| flight.contains(cell))
}

/// Reads a hall that someone has played.
pub(super) fn read_played(descent: &Descent, played: &PlayedHall) -> anyhow::Result<Record> {
    let CurrentLevel { level, seed } = Hall::open(descent, &played.text, &played.wounds)?.now.level().clone();
    let plays: Vec<_> =
        played.plays.iter().map(|play| read_play(play, &level.pieces)).collect::<Result<_, _>>()?;
    let script = (1..).zip(plays).filter_map(|(turn, play)| Some(Timed { placement: play?, turn })).collect();
    Ok(Record { level, seed, script })
}

/// Gives the order for a play, if it needs one.
pub(super) fn give_play(game: &mut Game, play: Play) -> Result<(), Refusal> {
    play.map_or(Ok(()), |placement| give(game, Order::Place(placement)))
}

fn open_plays(game: &mut Game) -> Vec<Play> {
    game.run_system_cached(list_plays).expect("a game has begun")
}

fn list_plays(level: Res<CurrentLevel>, hand: Res<Hand>, placer: Placer) -> Vec<Play> {
    let distinct = hand.iter().enumerate().filter(|&(place, card)| !hand[..place].contains(card));
    let sites = distinct.flat_map(|(_, &card)| level.pieces[card].sites(&level.map));
    [None].into_iter().chain(sites.filter(|&site| placer.check(site).is_ok()).map(Some)).collect()
}

/// Lists the heroes who have gone down, and those on the board unless time has run out on them.
fn living_heroes(game: &Game) -> Vec<(Who, Health)> {
    let mut living = game.resource::<SavedHeroes>().to_vec();
    let has_slain_the_boss =
        game.outcome() == Some(Outcome::Won) && game.resource::<CurrentLevel>().goal != Goal::Stairs;
    if game.outcome().is_none() || has_slain_the_boss {
        let heroes = game.resource::<Roster>().heroes().iter().map(|&hero| game.entity(hero));
        living
            .extend(heroes.map(|hero| hero.components::<(&Who, &Health)>()).map(|(&who, &left)| (who, left)));
    }
    living
}

/// Plays a descent's lesson as it tells the player to, and fails at the first step that cannot be taken.
pub fn check_lesson(descent: &Descent) -> anyhow::Result<()> {
    let Some(lesson) = &descent.lesson else { return Ok(()) };
    let mut hall = Hall::open(descent, &lesson.hall, &[]).context("the lesson cannot be played")?;
    for (number, step) in (1..).zip(&lesson.steps) {
        hall.play(step.play).with_context(|| format!("step {number} of the lesson cannot be played"))?;
    }
    Ok(())
}
