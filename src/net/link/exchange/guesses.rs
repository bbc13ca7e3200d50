//! Slowing those who guess at the password.

use std::{
    hash::{BuildHasher, RandomState},
    net::IpAddr,
    time::Duration,
};

/// Addresses share this many allowances, so that having many addresses buys only so many guesses.
const ALLOWANCES: usize = 32;
/// A person may mistype this often without waiting.
const FREE_GUESSES: u32 = 3;
pub(super) const BETWEEN_GUESSES: Duration = Duration::from_secs(2);

#[derive(Default)]
pub(super) struct GuessLimiter {
    hasher: RandomState,
    /// Each allowance is whole again at this time.
    whole_at: [Duration; ALLOWANCES],
}

impl GuessLimiter {
    pub fn allows(&self, address: IpAddr, now: Duration) -> bool {
        self.whole_at[self.place_of(address)] <= now + BETWEEN_GUESSES * (FREE_GUESSES - 1)
    }

    pub fn count_a_wrong_one(&mut self, address: IpAddr, now: Duration) {
        let whole_at = &mut self.whole_at[self.place_of(address)];
        *whole_at = now.max(*whole_at) + BETWEEN_GUESSES;
    }

    fn place_of(&self, address: IpAddr) -> usize {
        self.hasher.hash_one(address) as usize % ALLOWANCES
    }
}
