//! The news in words, for the window's log and for `run`.

use super::{Cause, Change, Fate, Hit, News, Outcome, Progress, Who};
use crate::{
    level::{Goal, Level},
    pieces::{Catalogue, Effect, Tile},
};

/// Puts news into a sentence, or returns `None` if it is not worth one.
pub fn tell(news: News, level: &Level) -> Option<String> {
    let pieces = &level.pieces;
    let first_mention = |who: Who| pieces[who.kind].in_a_sentence(true);
    let name = |who: Who| pieces[who.kind].in_a_sentence(false);
    let sentence = match news {
        News::Placed(placement) => match &pieces[placement.hazard] {
            hazard if level.duel.is_some() => format!("the keeper's {} is coming.", hazard.name),
            hazard => format!("you {} {} {}.", hazard.words.verb, hazard.name.article(), hazard.name),
        },
        News::Unleashed(placement) => pieces[placement.hazard].words.comes.clone()?,
        News::Hit(Hit { target, by: Cause::Reaction(own), damage, .. }) if own.id == target.id => {
            format!("{} loses {damage} health.", first_mention(target))
        }
        News::Hit(Hit { target, by, damage, .. }) => {
            let attack = match by {
                Cause::Blow(attacker) => format!("{} hits", first_mention(attacker)),
                Cause::Hazard(hazard) => pieces[hazard].words.hits.clone(),
                Cause::Reaction(_) | Cause::Relic(_) | Cause::Status(_) => {
                    format!("{} hurts", culprit(by, pieces))
                }
            };
            let amount = if damage > 0 { format!(" for {damage}") } else { String::new() };
            format!("{attack} {}{amount}.", first_mention(target))
        }
        News::Acted { who, effect, .. } => {
            let (deed, tile) = match effect {
                Effect::Stepped(tile @ Tile::Item(_)) => ("takes", tile),
                Effect::Stepped(tile @ Tile::Boat) => ("boards", tile),
                Effect::LaidStone => ("lays", Tile::SteppingStone),
                Effect::Launched => return Some(capitalised(format!("{} launches the raft.", name(who)))),
                Effect::Cleared(tile @ Tile::Tree) => ("fells", tile),
                Effect::Cleared(tile) => ("opens", tile),
                Effect::Blasted(tile) => ("blasts", tile),
                _ => return None,
            };
            format!("{} {deed} {}.", name(who), tile.name())
        }
        News::Found { who, placement } => {
            format!("{} takes the {}!", name(who), pieces[placement.hazard].name)
        }
        News::Befell { who, cell, change } => match change {
            Change::Healed(amount) => format!("{} heals {amount}.", name(who)),
            Change::Moved(from) if from.distance(cell) == 1 => format!("{} is pushed aside.", name(who)),
            Change::Moved(_) => format!("{} is whisked away.", name(who)),
            Change::Summoned => format!("{} appears.", first_mention(who)),
            Change::Afflicted(status) => format!("{} gets {}.", name(who), pieces[status].name),
            Change::Became(old) => {
                format!("{} becomes {}!", pieces[old].in_a_sentence(false), first_mention(who))
            }
            Change::Brawled => format!("{} starts a brawl!", first_mention(who)),
            Change::Swerved => return None,
        },
        News::Gone { who, fate: Fate::Killed(Cause::Reaction(own)), .. } if own.id == who.id => {
            format!("{} dies!", name(who))
        }
        News::Gone { who, fate, .. } => {
            let who = name(who);
            match fate {
                Fate::Saved if level.goal == Goal::Gold => format!("{who} brings the gold home!"),
                Fate::Saved if level.goal == Goal::Stairs => format!("{who} goes down the stairs."),
                Fate::Saved => format!("{who} reaches the emerald!"),
                Fate::Killed(Cause::Blow(killer)) => format!("{} slays {who}!", name(killer)),
                Fate::Killed(Cause::Hazard(hazard)) => format!("{who} {}!", pieces[hazard].words.kills),
                Fate::Killed(cause) => format!("{who} falls to {}!", culprit(cause, pieces)),
                Fate::Perished(Tile::Water) => format!("{who} drowns!"),
                Fate::Perished(_) => format!("{who} falls off the map!"),
                Fate::WanderedOff => return None,
            }
        }
        News::Began | News::TurnEnded { .. } | News::Ordered(_) | News::RelicActed { .. } => return None,
    };
    Some(capitalised(sentence))
}

/// Names whatever has caused a wound, as in "a borc", "the Fireball" or "Poison".
pub fn culprit(cause: Cause, pieces: &Catalogue) -> String {
    match cause {
        Cause::Blow(who) | Cause::Reaction(who) => pieces[who.kind].in_a_sentence(true),
        Cause::Hazard(_) | Cause::Relic(_) => format!("the {}", cause.name(pieces)),
        Cause::Status(_) => cause.name(pieces).to_string(),
    }
}

pub fn goal(level: &Level) -> String {
    let heroes = if level.save == 1 { "one hero".into() } else { format!("{} heroes", level.save) };
    let task = match level.goal {
        Goal::Cave => format!("Bring {heroes} to the emerald"),
        Goal::Stairs => "Bring the heroes to the stairs".into(),
        Goal::Gold => "Find the gold and bring it home".into(),
        Goal::Defeat(kind)
            if level.boss.is_none() && level.roles().filter(|role| role.kind == kind).count() > 1 =>
        {
            format!("Defeat every {}", level.pieces[kind].name)
        }
        Goal::Defeat(kind) => format!("Defeat {}", level.pieces[kind].in_a_sentence(false)),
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
