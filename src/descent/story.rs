//! A run in words.

use serde::{Deserialize, Serialize};

use super::{Feat, Hall, Ledger, PieceRecord, Run, RunStage};
use crate::{
    board::{Fate, News, tale},
    level::{Level, descent::Deed},
    pieces::{Catalogue, PieceId, Side},
};

/// What is remembered of a hall, so that it can be told of when it ends. A saved run holds one.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct HallStory {
    pub kills: usize,
    /// There is a sentence for the death of each hero, and of the boss.
    deaths: Vec<String>,
    /// What killed each hero, by its name on the command line.
    killers: Vec<String>,
    greatest_feat: Option<Feat>,
    #[serde(default)]
    pub ledger: Ledger,
}

impl HallStory {
    pub fn note(&mut self, turn: &[News], feats: &[Feat], level: &Level) {
        self.ledger.note_a_turn(turn, &level.pieces);
        for &news in turn {
            let News::Gone { who, fate: Fate::Killed(cause), .. } = news else { continue };
            if who.side == Side::Heroes {
                self.killers.push(cause.name(&level.pieces).in_commands().into());
            } else {
                self.kills += 1;
            }
            if who.side == Side::Heroes || who.is_quarry {
                self.deaths.extend(tale::tell(news, level));
            }
        }
        self.greatest_feat = self.greatest_feat.iter().chain(feats).max().cloned();
    }
}

/// Names what killed each hero who was lost in a hall that has ended. Those whom nothing struck were lost to `time`.
pub(super) fn killers(hall: &Hall) -> Vec<String> {
    let lost = hall.healths().into_iter().filter(|&health| health == 0).count();
    hall.story.killers.iter().cloned().chain(std::iter::repeat("time".into())).take(lost).collect()
}

/// Tells what mattered most in a hall that has ended: a death, or else what was done there and what it cost.
pub(super) fn highlight(hall: &Hall) -> String {
    let (story, pieces) = (&hall.story, &hall.level.pieces);
    if !story.deaths.is_empty() {
        return story.deaths.join(" ");
    } else if hall.healths().contains(&0) {
        return "The torches went out before everyone was through.".into();
    }
    let brawls = story.ledger.deeds(Deed::Brawls);
    let deed = match (&story.greatest_feat, best_weapon(&story.ledger, pieces)) {
        (Some(feat @ (Feat::Rescue(_) | Feat::NarrowEscape(_) | Feat::Kills(4..))), _) => feat.words(),
        (_, Some((name, kills))) if kills >= brawls => format!("{name} slew {kills}."),
        _ if brawls == 1 => "There was one brawl.".into(),
        _ if brawls > 1 => format!("There were {brawls} brawls."),
        _ => "They slipped past.".into(),
    };
    match worst_foe(&story.ledger, pieces) {
        Some((name, harm)) => format!("{deed} {name} cost them {harm}."),
        None => format!("{deed} Not a scratch."),
    }
}

/// Names the hero, the card or the relic that has killed the most monsters.
fn best_weapon(ledger: &Ledger, pieces: &Catalogue) -> Option<(String, u32)> {
    let is_a_monster = |piece| matches!(piece, PieceId::Kind(kind) if pieces[kind].side == Side::Monsters);
    foremost(ledger, pieces, |piece, record| if is_a_monster(piece) { 0 } else { record.kills })
}

fn worst_foe(ledger: &Ledger, pieces: &Catalogue) -> Option<(String, u32)> {
    foremost(ledger, pieces, |_, record| record.harm)
}

/// Names the piece that has the most of something, as a sentence would begin with it, unless none has any.
fn foremost(
    ledger: &Ledger,
    pieces: &Catalogue,
    count: impl Fn(PieceId, PieceRecord) -> u32,
) -> Option<(String, u32)> {
    let known = ledger.pieces.iter().filter_map(|(name, &record)| Some((pieces.piece(name)?, record)));
    let (piece, most) =
        known.map(|(piece, record)| (piece, count(piece, record))).max_by_key(|&(_, count)| count)?;
    let name = match piece {
        PieceId::Kind(kind) => pieces[kind].in_a_sentence(false),
        PieceId::Status(status) => pieces[status].name.to_string(),
        PieceId::Hazard(_) | PieceId::Relic(_) => format!("the {}", pieces.name_of(piece)),
    };
    (most > 0).then(|| (tale::capitalised(name), most))
}

/// Tells how a run has ended, or where it was left.
pub fn ending(run: &Run) -> String {
    let pieces = run.pieces();
    let names = |is_alive| -> String {
        let heroes = run.party.heroes.iter().filter(|hero| hero.is_alive() == is_alive);
        heroes.map(|hero| pieces[hero.kind].name.to_string()).collect::<Vec<_>>().join(" and ")
    };
    let (place, stop, stops) = (run.stop().name(&run.descent), run.path.len(), run.descent.stop_count());
    match (run.stage(), run.records.last()) {
        (RunStage::Won, _) if names(false).is_empty() => {
            format!("{} came through {place}, and home.", names(true))
        }
        (RunStage::Won, _) => format!("{} came home, and {} did not.", names(true), names(false)),
        (RunStage::Lost, Some(last)) => {
            let boss = last.boss.iter().filter(|boss| boss.health > 0);
            let left: String = boss
                .map(|boss| format!(" {} was left on {}.", tale::capitalised(boss.name.clone()), boss.health))
                .collect();
            format!("The way down ended in {place}, stop {stop} of {stops}. {}{left}", last.highlight)
        }
        _ => format!("{} turned back in {place}, stop {stop} of {stops}.", names(true)),
    }
}

/// Tells a run's own story: how it ended, what served it best, what cost it most, and its worst moment.
pub fn whole_tale(run: &Run) -> String {
    let (ledger, pieces) = (run.ledger(), run.pieces());
    let mut sentences = vec![ending(run)];
    let cleared = || run.records.iter().filter(|record| record.is_won);
    let bosses: Vec<_> = cleared().filter_map(|record| Some(record.boss.as_ref()?.name.as_str())).collect();
    if let Some((last, earlier)) = bosses.split_last() {
        let earlier = if earlier.is_empty() { String::new() } else { earlier.join(", ") + " and " };
        sentences.push(format!("They beat {earlier}{last}."));
    }
    sentences.extend(
        best_weapon(&ledger, pieces)
            .map(|(name, kills)| format!("{name} slew {kills} of the {} that died.", run.kills())),
    );
    sentences.extend(
        worst_foe(&ledger, pieces)
            .map(|(name, harm)| format!("{name} did them the most harm: {harm} of {}.", ledger.harm())),
    );
    let full_health: i32 = run.party.heroes.iter().map(|hero| hero.full_health).sum();
    let worst =
        cleared().filter(|record| 2 * record.health <= full_health).min_by_key(|record| record.health);
    sentences.extend(
        worst.map(|record| {
            format!("At their lowest they left {} with {} health.", record.name, record.health)
        }),
    );
    sentences.join(" ")
}
