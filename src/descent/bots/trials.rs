//! What a card, a relic or a pair of cards is worth: the same halls are played with it and without.

use rayon::prelude::*;
use serde::Serialize;

use super::DescentBot;
use crate::{
    descent::{HallRequest, Party},
    level::descent::{Build, Descent, RunStart},
    pieces::{Dice, Hazard},
};

/// The shop sells health at about this price.
const GOLD_FOR_A_POINT_OF_HEALTH: f64 = 4.0;
/// Each hero comes in with this much to heal.
const WOUNDS: i32 = 3;
/// A build is tried with the descent's `deck`, and this many of its own cards.
const CARDS_OF_A_BUILD: usize = 4;

/// A bot, and the halls that it plays. Each seed gives one hall that has no boss, and a party to go into it.
pub struct Trials<'a> {
    pub bot: DescentBot,
    pub descent: &'a Descent,
    pub seeds: Vec<u64>,
}

/// How much better a hall went, in health. Gold counts for the health that it would buy.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Gain {
    pub gain: f64,
    /// The standard error.
    pub error: f64,
}

#[derive(Debug, PartialEq, Serialize)]
pub struct TrialResult<'a> {
    pub build: &'a str,
    /// One card or relic, or else a pair of cards.
    pub pieces: Vec<&'a str>,
    #[serde(flatten)]
    pub gain: Gain,
}

impl<'a> Trials<'a> {
    /// Tries each build with two more of each card, and with each relic.
    pub fn of_pieces(&self, build: &'a Build) -> Vec<TrialResult<'a>> {
        let (descent, pieces) = (self.descent, &self.descent.pieces);
        let with = |change: &(dyn Fn(&mut Party) + Sync)| {
            self.outcomes(|party, dice| {
                let mut cards = build.cards.clone();
                dice.shuffle(&mut cards);
                party.deck.extend(cards.into_iter().take(CARDS_OF_A_BUILD));
                change(party);
            })
        };
        let usual = with(&|_| {});
        let cards = descent
            .different_cards()
            .into_iter()
            .map(|card| (&pieces[card].name, with(&|party| party.deck.extend([card; 2]))));
        let relics = descent
            .relics
            .iter()
            .map(|&relic| (&pieces[relic].name, with(&|party| party.relics.push(relic))));
        let build = build.name.in_commands();
        cards
            .chain(relics)
            .map(|(name, outcomes)| TrialResult {
                build,
                pieces: vec![name.in_commands()],
                gain: Gain::of(&outcomes, &usual),
            })
            .collect()
    }

    /// Tries two each of every pair of a build's cards, against four of whichever of them does better alone.
    pub fn of_pairs(&self, build: &'a Build) -> Vec<TrialResult<'a>> {
        let with = |pair: [Hazard; 2]| self.outcomes(|party, _| party.deck.extend(pair.repeat(2)));
        let alone: Vec<_> = build.cards.iter().map(|&card| (card, with([card; 2]))).collect();
        let mut findings = Vec::new();
        for (place, (second, of_the_second)) in alone.iter().enumerate() {
            for (first, of_the_first) in &alone[..place] {
                let better =
                    if mean(of_the_first) > mean(of_the_second) { of_the_first } else { of_the_second };
                findings.push(TrialResult {
                    build: build.name.in_commands(),
                    pieces: [first, second].map(|&card| self.descent.pieces[card].name.in_commands()).into(),
                    gain: Gain::of(&with([*first, *second]), better),
                });
            }
        }
        findings
    }

    /// Plays each hall with a party that has the descent's `deck` alone, until `equip` adds to it.
    fn outcomes(&self, equip: impl Fn(&mut Party, &mut Dice) + Sync) -> Vec<f64> {
        let descent = self.descent;
        let plans = descent.acts.iter().flat_map(|act| act.halls.iter().map(|plan| (act.look, plan)));
        let plans: Vec<_> = plans.filter(|(_, plan)| plan.boss().is_none()).collect();
        let play = |&seed: &u64| {
            let mut dice = Dice::new(seed);
            let (look, plan) = *plans.get(seed.checked_rem(plans.len() as u64)? as usize)?;
            let mut places: Vec<_> = (0..descent.heroes.len()).collect();
            dice.shuffle(&mut places);
            let start = RunStart { heroes: descent.names_of(&places[..descent.party_size]), ..seed.into() };
            let mut party = Party { deck: descent.deck.clone(), ..Party::setting_out(descent, &start) };
            party.heroes.iter_mut().for_each(|hero| hero.health = (hero.health - WOUNDS).max(1));
            let request = HallRequest { descent, plan, look, exits: 2, rank: 1, dice: dice.split() };
            equip(&mut party, &mut dice);
            let hall = self.bot.play_a_hall(request.make_for(&party).0);
            Some(
                f64::from(hall.healths().iter().sum::<i32>())
                    + f64::from(hall.gold()) / GOLD_FOR_A_POINT_OF_HEALTH,
            )
        };
        self.seeds.par_iter().filter_map(play).collect()
    }
}

impl Gain {
    fn of(outcomes: &[f64], usual: &[f64]) -> Self {
        let differences: Vec<_> = outcomes.iter().zip(usual).map(|(own, usual)| own - usual).collect();
        let gain = mean(&differences);
        let squares: Vec<_> = differences.iter().map(|difference| (difference - gain).powi(2)).collect();
        Self { gain, error: (mean(&squares) / differences.len().saturating_sub(1).max(1) as f64).sqrt() }
    }
}

fn mean(numbers: &[f64]) -> f64 {
    numbers.iter().sum::<f64>() / numbers.len().max(1) as f64
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::descent::tests::{TOUR, descent};

    #[test]
    fn a_gain_has_the_standard_error_of_its_differences() {
        assert_eq!(Gain::of(&[3.0, 9.0], &[2.0, 4.0]), Gain { gain: 3.0, error: 2.0 });
    }

    #[test]
    fn a_relic_that_heals_is_found_to_be_worth_what_it_heals_and_one_that_does_nothing_is_not() {
        let text = TOUR.replace("Ward(Heroes, 2)", "When(Every(99), On(Everyone(Heroes), Heal(2)))");
        let descent = descent(&text.replace("prizes:", "builds: [(name: Any, cards: [Keg, Oil])], prizes:"));
        let trials = Trials { bot: DescentBot::Idle, descent: &descent, seeds: vec![1, 2, 3] };
        let findings = trials.of_pieces(&descent.builds[0]);
        let gain_of = |name| findings.iter().find(|finding| finding.pieces == [name]).unwrap().gain.gain;
        assert_eq!([gain_of("cape"), gain_of("helm"), gain_of("keg")], [4.0, 0.0, 0.0]);
        assert_eq!(trials.of_pairs(&descent.builds[0])[0].pieces, ["keg", "oil"]);
    }
}
