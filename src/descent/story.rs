//! A run in words.

use serde::{Deserialize, Serialize};

use super::{Feat, Hall, PlayedTurn, Run, RunStage};
use crate::{
    board::{Fate, News, tale},
    level::Level,
    pieces::Side,
};

/// What is remembered of a hall, so that it can be told of when it ends. A saved run holds one.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct HallStory {
    pub kills: usize,
    /// There is a sentence for the death of each hero, and of the boss.
    deaths: Vec<String>,
    /// What killed each hero, by its name on the command line.
    killers: Vec<String>,
    is_any_hero_hurt: bool,
    greatest_feat: Option<Feat>,
}

impl HallStory {
    pub fn note(&mut self, turn: &PlayedTurn, level: &Level) {
        for &news in &turn.news {
            match news {
                News::Gone { who, fate: Fate::Killed(cause), .. }
                    if who.side == Side::Heroes || who.is_quarry =>
                {
                    self.deaths.extend(tale::tell(news, level));
                    if who.side == Side::Heroes {
                        self.killers.push(cause.name(&level.pieces).in_commands().into());
                    }
                }
                News::Hit(hit) if hit.target.side == Side::Heroes && hit.damage > 0 => {
                    self.is_any_hero_hurt = true
                }
                _ => {}
            }
        }
        for feat in &turn.feats {
            if let Feat::Kills(count) = feat {
                self.kills += count;
            }
        }
        let is_notable = |feat: &Feat| !matches!(feat, Feat::Kills(1) | Feat::Treasure);
        let feats = self.greatest_feat.iter().chain(&turn.feats);
        self.greatest_feat = feats.max_by_key(|&feat| (is_notable(feat), feat)).cloned();
    }
}

/// Names what killed each hero who was lost in a hall that has ended. Those whom nothing struck were lost to `time`.
pub(super) fn killers(hall: &Hall) -> Vec<String> {
    let lost = hall.healths().into_iter().filter(|&health| health == 0).count();
    hall.story.killers.iter().cloned().chain(std::iter::repeat("time".into())).take(lost).collect()
}

/// Tells what mattered most in a hall that has ended: a hero's death, or else the greatest feat.
pub(super) fn highlight(hall: &Hall) -> String {
    let story = &hall.story;
    match &story.greatest_feat {
        _ if !story.deaths.is_empty() => story.deaths.join(" "),
        _ if hall.healths().contains(&0) => "The torches went out before everyone was through.".into(),
        Some(feat @ (Feat::Rescue(_) | Feat::NarrowEscape(_) | Feat::Kills(2..))) => feat.words(),
        Some(Feat::Combination) => "One fire led to another.".into(),
        _ if !story.is_any_hero_hurt => "No one got so much as a scratch.".into(),
        Some(Feat::Treasure) => "They went out of their way for a treasure.".into(),
        _ => "They came through, a little the worse for it.".into(),
    }
}

/// Tells how a run that is over has ended, in one sentence.
pub fn ending(run: &Run) -> String {
    let pieces = run.pieces();
    let names = |is_alive| -> String {
        let heroes = run.party.heroes.iter().filter(|hero| hero.is_alive() == is_alive);
        heroes.map(|hero| pieces[hero.kind].name.to_string()).collect::<Vec<_>>().join(" and ")
    };
    let place = &run.hall.level.name;
    match run.stage() {
        RunStage::Won if names(false).is_empty() => {
            format!("{} came through {place}, and home.", names(true))
        }
        RunStage::Won => format!("{} came home, and {} did not.", names(true), names(false)),
        _ => {
            format!("The way down ended in {place}, stop {} of {}.", run.path.len(), run.descent.stop_count())
        }
    }
}
