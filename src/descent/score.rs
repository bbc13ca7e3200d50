//! What a run is worth.

use super::Run;

const A_HALL: u64 = 100;
const A_BOSS: u64 = 200;
const A_WIN: u64 = 500;
/// This is for each point of health that comes home.
const A_POINT_OF_HEALTH: u64 = 20;
/// Each rank above the first adds this percentage.
const A_RANK: u64 = 10;

impl Run {
    /// Lists what its score is made of, leaving out whatever has earned nothing. Each part has words for the player.
    pub fn score_in_parts(&self) -> Vec<(&'static str, u64)> {
        let cleared = || self.records.iter().filter(|record| record.is_won);
        let if_won = |points| if self.is_won() { points } else { 0 };
        let mut parts = vec![
            ("halls", A_HALL * cleared().count() as u64),
            ("bosses", A_BOSS * cleared().filter(|record| record.boss.is_some()).count() as u64),
            ("gold won", self.records.iter().map(|record| u64::from(record.gold)).sum()),
            ("coming home", if_won(A_WIN)),
            ("health left", if_won(A_POINT_OF_HEALTH * u64::from(self.party.health().unsigned_abs()))),
        ];
        let sum: u64 = parts.iter().map(|&(_, points)| points).sum();
        parts.push(("rank", sum * A_RANK * (self.start.rank as u64 - 1) / 100));
        parts.retain(|&(_, points)| points > 0);
        parts
    }

    pub fn score(&self) -> u32 {
        self.score_in_parts().iter().map(|&(_, points)| points).sum::<u64>().try_into().unwrap_or(u32::MAX)
    }
}
