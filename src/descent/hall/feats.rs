//! What deserves a cheer, or a groan.

use serde::{Deserialize, Serialize};

use crate::{
    analysis::forecast::Forecast,
    board::{CurrentLevel, Fate, Game, News, SavedHeroes, effects::reward, triggers},
    pieces::{Catalogue, Hazard, Reaction, Side},
};

/// A hero who reaches the stairs with no more health than this has had a narrow escape.
const BARELY_ALIVE: i32 = 3;

/// They are listed from the least to the greatest. A hero is given by the name that the player reads.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Feat {
    /// This many monsters died in one turn.
    Kills(usize),
    Treasure,
    /// Fire set something off.
    Combination,
    /// The card that was played keeps this hero from dying on this very turn.
    Rescue(String),
    /// This hero reached the stairs barely alive.
    NarrowEscape(String),
    /// This hero died, which outweighs all else.
    Fall(String),
}

impl Feat {
    pub fn words(&self) -> String {
        match self {
            Self::Kills(1) => "Slain!".into(),
            Self::Kills(2) => "Two at a stroke!".into(),
            Self::Kills(3) => "Three at a stroke!".into(),
            Self::Kills(count) => format!("{count} at a stroke!"),
            Self::Fall(hero) => format!("{hero} has fallen!"),
            Self::Treasure => "Treasure!".into(),
            Self::Combination => "It catches fire!".into(),
            Self::Rescue(hero) => format!("{hero} cheats death!"),
            Self::NarrowEscape(hero) => format!("A narrow escape for {hero}!"),
        }
    }
}

/// Lists the feats of the turn that this game has just played.
pub(super) fn in_the_news(news: &[News], game: &Game) -> Vec<Feat> {
    let pieces = &game.resource::<CurrentLevel>().pieces;
    let mut feats = Vec::new();
    let mut kills = 0;
    for &news in news {
        match news {
            News::Gone { who, fate: Fate::Killed(_), .. } if who.side == Side::Monsters => kills += 1,
            News::Gone { who, fate: Fate::Killed(_), .. } => {
                feats.push(Feat::Fall(pieces[who.kind].name.to_string()))
            }
            News::Gone { who, fate: Fate::Saved, .. } => {
                let saved = game.resource::<SavedHeroes>();
                let is_narrow = saved.iter().any(|&(hero, health)| hero == who && health.now <= BARELY_ALIVE);
                feats.extend(is_narrow.then(|| Feat::NarrowEscape(pieces[who.kind].name.to_string())));
            }
            News::Unleashed(placement) if comes_of_kindling(placement.hazard, pieces) => {
                feats.push(Feat::Combination);
            }
            News::Found { placement, .. }
                if pieces[placement.hazard].conduct.has_effect(&reward::EFFECT.term) =>
            {
                feats.push(Feat::Treasure);
            }
            _ => {}
        }
    }
    feats.extend((kills > 0).then_some(Feat::Kills(kills)));
    feats
}

/// Compares what passing would have brought with this turn's news and the forecast that follows it.
pub(super) fn rescues(unaided: &Forecast, news: &[News], now: &Forecast, pieces: &Catalogue) -> Vec<Feat> {
    let is_fatal = |fate| matches!(fate, Some(Fate::Killed(_)));
    let doomed = unaided.journeys_of(Side::Heroes).filter(|journey| is_fatal(journey.fate));
    let lives = |id| match now.journeys.get(&id) {
        Some(journey) => !is_fatal(journey.fate),
        None => {
            news.iter().any(|news| matches!(news, News::Gone { who, fate: Fate::Saved, .. } if who.id == id))
        }
    };
    doomed
        .filter(|journey| lives(journey.who.id))
        .map(|journey| Feat::Rescue(pieces[journey.who.kind].name.to_string()))
        .collect()
}

fn comes_of_kindling(hazard: Hazard, pieces: &Catalogue) -> bool {
    let reactions = pieces.hazards.iter().flat_map(|fuel| &fuel.conduct.reactions);
    let kindling = reactions.filter(|reaction| *reaction.trigger.term == triggers::CATCHES_FIRE.term);
    pieces[hazard].is_fire
        && kindling.flat_map(Reaction::effects).any(|effect| effect.hazard() == Some(hazard))
}
