//! What the history keeps of a run, all by name, so that it can be read and watched whatever has changed since.

use serde::{Deserialize, Serialize};

use crate::{
    descent::{HallRecord, Ledger, Run, story},
    level_file::Shared,
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RunSummary {
    /// These three have the names as the player reads them.
    pub party: Vec<String>,
    pub deck: Vec<String>,
    pub relics: Vec<String>,
    pub score: u32,
    /// It tells what ended the run, among other things.
    pub tale: String,
    /// A coloured square for each hall, which tells how that went.
    pub squares: String,
    pub ledger: Ledger,
    /// The run's code, unless it is too large for one.
    pub replay: Option<String>,
}

impl RunSummary {
    pub fn of(run: &Run) -> Self {
        let (party, pieces) = (&run.party, run.pieces());
        Self {
            party: party.heroes.iter().map(|hero| pieces[hero.kind].name.to_string()).collect(),
            deck: party.deck.iter().map(|&card| pieces[card].name.to_string()).collect(),
            relics: party.relics.iter().map(|&relic| pieces[relic].name.to_string()).collect(),
            score: run.score(),
            tale: story::whole_tale(run),
            squares: run.records.iter().map(square_for).collect(),
            ledger: run.ledger(),
            replay: Shared::Run(run.shared()).to_code().ok(),
        }
    }
}

fn square_for(record: &HallRecord) -> char {
    match record {
        HallRecord { is_won: false, .. } => '💀',
        HallRecord { killers, .. } if !killers.is_empty() => '🟥',
        HallRecord { ledger, .. } if ledger.harm() > 0 => '🟨',
        _ => '🟩',
    }
}
