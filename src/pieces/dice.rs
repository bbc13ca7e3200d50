//! Portable dice. A level with a seed must play the same game in every release, so only the
//! generator's raw output is used: rand's distributions are free to change.

use std::ops::RangeInclusive;

use rand::{Rng, SeedableRng, rngs::Xoshiro256PlusPlus};
use serde::{Deserialize, Serialize};

use crate::grid::{Area, Cell};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Dice(Xoshiro256PlusPlus);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// Makes dice that depend on the seed and on each of these numbers, and on no other roll.
    pub fn for_purpose(seed: u64, purpose: &[u64]) -> Self {
        purpose.iter().fold(Self::new(seed), |mut dice, number| Self::new(dice.0.next_u64() ^ number))
    }

    /// Makes dice for someone else, whose rolls will not disturb these.
    pub fn split(&mut self) -> Self {
        Self::new(self.0.next_u64())
    }

    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.0.next_u64()) * bound as u128) >> 64) as usize
    }

    pub fn between(&mut self, range: RangeInclusive<i32>) -> i32 {
        range.start() + self.below((range.end() - range.start() + 1) as usize) as i32
    }

    pub fn cell_in(&mut self, Area { min, max }: Area) -> Cell {
        Cell::new(self.between(min.x..=max.x), self.between(min.y..=max.y))
    }

    /// Picks one of `choices`, which must not be empty.
    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    pub fn shuffle<T>(&mut self, things: &mut [T]) {
        for last in (1..things.len()).rev() {
            things.swap(last, self.below(last + 1));
        }
    }

    /// Returns true with the given probability, which is from 0 to 1.
    pub fn chance(&mut self, probability: f64) -> bool {
        self.0.next_u64() >> 32 < winning_rolls(probability)
    }

    /// Whether [`Self::chance`] is ever true with this probability.
    pub fn can_happen(probability: f64) -> bool {
        winning_rolls(probability) > 0
    }
}

/// Counts how many of the 2³² rolls come up true. Scaling by a power of two is exact on every machine.
fn winning_rolls(probability: f64) -> u64 {
    (probability * (1u64 << 32) as f64) as u64
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_range_is_covered_evenly() {
        let mut dice = Dice::new(1);
        let mut counts = [0; 4];
        for _ in 0..8000 {
            counts[(dice.between(8..=11) - 8) as usize] += 1;
        }
        assert!(counts.iter().all(|count| (1850..2150).contains(count)), "{counts:?}");
    }

    #[test]
    fn chances_of_none_and_all_are_certain() {
        let mut dice = Dice::new(2);
        assert!((0..1000).all(|_| dice.chance(1.0) && !dice.chance(0.0)));
    }
}
