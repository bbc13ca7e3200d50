//! Decisions as the command line and the stored forms write them, such as `pass`, `fireball:3,2` or `take:keg`.

use super::{Decision, DeckChange, Offer, Play, Reward, Run, run::BadDecision};
use crate::{
    board::Refusal,
    pieces::{Catalogue, Hazard, PieceName},
};

impl Run {
    /// Writes one of the decisions that are open now.
    pub fn spell(&self, decision: Decision) -> String {
        match decision {
            Decision::Play(play) => spell_play(play, self.pieces()),
            Decision::Take { offer, change } => {
                let card = change.map(|change| self.spell_the_card(change));
                [self.spell_the_offer(offer)].into_iter().chain(card).collect::<Vec<_>>().join(":")
            }
            Decision::Skip => "skip".into(),
            Decision::Go(exit) => format!("go:{}", exit + 1),
        }
    }

    /// Reads what [`Self::spell`] writes, in any letter case.
    pub fn read(&self, text: &str) -> Result<Decision, BadDecision> {
        let text = text.trim();
        if self.is_in_a_hall() {
            return read_play(text, self.pieces()).map(Decision::Play);
        }
        let is_meant = |&decision: &Decision| self.spell(decision).to_lowercase() == text.to_lowercase();
        self.decisions().into_iter().find(is_meant).ok_or(BadDecision::NotOffered)
    }

    /// An offer goes by its one reward. If it has more, or an earlier offer is written so, it goes by its number.
    fn spell_the_offer(&self, place: usize) -> String {
        let by_its_reward = |offer: &Offer| match offer.rewards[..] {
            [reward] => Some(spell_reward(reward, self.pieces())),
            _ => None,
        };
        let own = by_its_reward(&self.offers()[place]);
        let is_its_own = self.offers()[..place].iter().all(|earlier| by_its_reward(earlier) != own);
        own.filter(|_| is_its_own).unwrap_or_else(|| format!("choose:{}", place + 1))
    }

    /// A card's first upgrade goes by that card alone, and any other also by what it becomes.
    fn spell_the_card(&self, change: DeckChange) -> String {
        let name = |card: Hazard| self.pieces()[card].name.in_commands();
        let first_upgrade = self.descent.upgrades.iter().find(|&&(from, _)| from == change.card());
        match change {
            DeckChange::Upgrade { from, to } if first_upgrade != Some(&(from, to)) => {
                format!("{}:{}", name(from), name(to))
            }
            _ => name(change.card()).into(),
        }
    }
}

fn spell_reward(reward: Reward, pieces: &Catalogue) -> String {
    let of = |verb: &str, name: &PieceName| format!("{verb}:{}", name.in_commands());
    match reward {
        Reward::Card(card) => of("take", &pieces[card].name),
        Reward::Relic(relic) => of("relic", &pieces[relic].name),
        Reward::Training(hero, _) => of("train", &pieces[hero].name),
        Reward::Vigour(hero, _) => of("toughen", &pieces[hero].name),
        Reward::Revival(hero, _) => of("revive", &pieces[hero].name),
        Reward::Upgrade => "upgrade".into(),
        Reward::Removal => "remove".into(),
        Reward::Copy => "copy".into(),
        Reward::Rest(_) => "rest".into(),
        Reward::Wound(_) => "wound".into(),
        Reward::Gold(_) => "gold".into(),
    }
}

pub(super) fn spell_play(play: Play, pieces: &Catalogue) -> String {
    play.map_or("pass".into(), |placement| pieces.spell(placement))
}

pub(super) fn read_play(text: &str, pieces: &Catalogue) -> Result<Play, BadDecision> {
    match text.split_once(':') {
        None if text.eq_ignore_ascii_case("pass") => Ok(None),
        None if pieces.hazard(text).is_none() => {
            Err(BadDecision::Misspelt("write `pass`, or a card and its place, such as fireball:3,2".into()))
        }
        Some((name, _)) if pieces.hazard(name).is_none() => Err(Refusal::NotInHand.into()),
        _ => pieces.read_placement(text).map(Some).map_err(BadDecision::Misspelt),
    }
}
