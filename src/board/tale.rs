//! The news in words, for the window's log and for `run`.

use super::{Cause, Fate, Hit, News, Outcome, Progress};
use crate::{
    level::{Goal, Level},
    pieces::{Effect, Hazard, Kind, Tile},
};

/// Puts news into a sentence, or returns `None` if it is not worth one.
pub fn tell(news: News, level: &Level) -> Option<String> {
    let sentence = match news {
        News::Placed(placement) if level.duel.is_some() => {
            format!("the keeper's {:?} is coming.", placement.hazard())
        }
        News::Placed(placement) => match placement.hazard() {
            Hazard::Fireball => "you cast a Fireball.".into(),
            Hazard::ArrowWall => "you raise an ArrowWall.".into(),
            Hazard::RollingFireball => "you loose a RollingFireball.".into(),
        },
        News::Hit(Hit { target, by, damage, .. }) => {
            let attack = match by {
                Cause::Blow(attacker) => format!("{} hits", name(attacker.kind, "a")),
                Cause::Hazard(Hazard::ArrowWall) => "arrows hit".into(),
                Cause::Hazard(_) => "fire burns".into(),
            };
            format!("{attack} {} for {damage}.", name(target.kind, "a"))
        }
        News::Acted { who, effect, .. } => {
            let (deed, tile) = match effect {
                Effect::Stepped(tile @ Tile::Item(_)) => ("takes", tile),
                Effect::Stepped(tile @ Tile::Boat) => ("boards", tile),
                Effect::Cleared(tile @ Tile::Tree) => ("fells", tile),
                Effect::Cleared(tile) => ("opens", tile),
                Effect::Blasted(tile) => ("blasts", tile),
                _ => return None,
            };
            format!("{} {deed} {}.", name(who.kind, "the"), tile.name())
        }
        News::Gone { who, fate, .. } => {
            let who = name(who.kind, "the");
            match fate {
                Fate::Saved if level.goal == Goal::Cave => format!("{who} reaches the emerald!"),
                Fate::Saved => format!("{who} brings the gold home!"),
                Fate::Killed(Cause::Blow(killer)) => format!("{} slays {who}!", name(killer.kind, "the")),
                Fate::Killed(Cause::Hazard(Hazard::ArrowWall)) => format!("{who} falls to the arrows!"),
                Fate::Killed(Cause::Hazard(_)) => format!("{who} dies in the flames!"),
                Fate::Perished(Tile::Water) => format!("{who} drowns!"),
                Fate::Perished(_) => format!("{who} falls off the map!"),
                Fate::WanderedOff => return None,
            }
        }
        News::Began | News::TurnEnded { .. } => return None,
    };
    Some(capitalised(sentence))
}

pub fn goal(level: &Level) -> String {
    let heroes = if level.save == 1 { "one hero".into() } else { format!("{} heroes", level.save) };
    let task = match level.goal {
        Goal::Cave => format!("Bring {heroes} to the emerald"),
        Goal::Gold => "Find the gold and bring it home".into(),
    };
    if level.turns < 1000 { format!("{task} in {} turns", level.turns) } else { task }
}

/// Says why the game ended as it did.
pub fn verdict(outcome: Outcome, progress: &Progress, level: &Level) -> String {
    let Progress { turn, .. } = progress;
    match outcome {
        Outcome::Won if level.duel.is_some() => format!("The hero won on turn {turn}."),
        Outcome::TooFewHeroes if level.duel.is_some() => {
            format!("The keeper won: the hero fell on turn {turn}.")
        }
        Outcome::OutOfTurns if level.duel.is_some() => "The keeper won: time has run out.".into(),
        Outcome::Won => format!("Won on turn {turn}."),
        Outcome::TooFewHeroes if level.save == 1 => format!("Lost on turn {turn}: no hero is left."),
        Outcome::TooFewHeroes => format!("Lost on turn {turn}: too few heroes are left."),
        Outcome::OutOfTurns => format!("Lost on turn {turn}: time has run out."),
    }
}

pub fn capitalised(mut sentence: String) -> String {
    if let Some(first) = sentence.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    sentence
}

/// Names a kind in a sentence. `article` is used only for the kinds that come in numbers.
fn name(kind: Kind, article: &str) -> String {
    match kind {
        Kind::Timmy | Kind::Harold => format!("{kind:?}"),
        Kind::Explorer | Kind::Dragon => format!("the {kind:?}"),
        Kind::Dorc | Kind::Borc | Kind::Porc => format!("{article} {kind:?}").to_lowercase(),
    }
}
