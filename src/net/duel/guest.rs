//! Hearing the host. The host's own seat hears it in just the same way.

use std::time::Duration;

use super::{Duel, DuelNews, Stage, player::Player, words::Word};
use crate::{board::KnownBoard, level::printable};

impl Duel {
    pub(super) fn hear(&mut self, word: Word, now: Duration) -> Option<DuelNews> {
        match word {
            Word::Briefing(briefing) => {
                self.seat = briefing.seat;
                self.player = Some(Player::new(KnownBoard::new(briefing)?, self.pilot, self.strength));
                (self.stage, self.eager, self.dossier) = (Stage::Playing, [false; 2], None);
                Some(DuelNews::Began)
            }
            Word::Turn(sighting, acted, orders) => {
                if let Some(dossier) = &mut self.dossier {
                    dossier.orders.extend(orders);
                    dossier.turns = sighting.turn;
                }
                let player = self.player.as_mut()?;
                player.hear(*sighting, acted, now);
                Some(DuelNews::Sighted(player.recollection.last.news.clone()))
            }
            Word::Dossier(dossier) => {
                self.dossier = Some(dossier);
                None
            }
            Word::Rebuke(why) => Some(DuelNews::Rebuked(printable(&why).chars().take(200).collect())),
            Word::Ending(debrief) => {
                self.stage = Stage::Ended { debrief, at: now, heard: false };
                Some(DuelNews::Ended(debrief))
            }
        }
    }
}
