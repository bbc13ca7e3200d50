//! A run in words.

use super::{Feat, Hall, Run, RunStage};
use crate::{
    board::{Fate, News, tale},
    pieces::Side,
};

/// Tells what mattered most in a hall that has ended: a hero's death, or else the greatest feat.
pub(super) fn highlight(hall: &Hall) -> String {
    let level = &hall.level;
    let is_momentous = |news: &News| match *news {
        News::Gone { who, fate: Fate::Killed(_), .. } => {
            who.side == Side::Heroes || level.is_quarry(who.id, who.kind)
        }
        _ => false,
    };
    let deaths = hall.news.iter().flatten().copied().filter(is_momentous);
    let told: Vec<_> = deaths.filter_map(|news| tale::tell(news, level)).collect();
    let is_unhurt =
        |news: &News| !matches!(news, News::Hit(hit) if hit.target.side == Side::Heroes && hit.damage > 0);
    match hall
        .feats
        .iter()
        .flatten()
        .max_by_key(|&&feat| (!matches!(feat, Feat::Kills(1) | Feat::Treasure), feat))
    {
        _ if !told.is_empty() => told.join(" "),
        _ if hall.healths().contains(&0) => "The torches went out before everyone was through.".into(),
        Some(&feat @ (Feat::Rescue(_) | Feat::NarrowEscape(_) | Feat::Kills(2..))) => {
            feat.words(&level.pieces)
        }
        Some(Feat::Combination) => "One fire led to another.".into(),
        _ if hall.news.iter().flatten().all(is_unhurt) => "No one got so much as a scratch.".into(),
        Some(Feat::Treasure) => "They went out of their way for a treasure.".into(),
        _ => "They came through, a little the worse for it.".into(),
    }
}

/// Tells how a run that is over has ended, in one sentence.
pub fn ending(run: &Run) -> String {
    let pieces = run.pieces();
    let names = |is_alive| -> String {
        let heroes = run.party.iter().filter(|hero| hero.is_alive() == is_alive);
        heroes.map(|hero| pieces[hero.kind].name.to_string()).collect::<Vec<_>>().join(" and ")
    };
    let place = &run.hall.level.name;
    match run.stage() {
        RunStage::Won if names(false).is_empty() => {
            format!("{} came through {place}, and home.", names(true))
        }
        RunStage::Won => format!("{} came home, and {} did not.", names(true), names(false)),
        _ => format!(
            "The way down ended in {place}, hall {} of {}.",
            run.depth + 1,
            run.descent.halls().count()
        ),
    }
}
