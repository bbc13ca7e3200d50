//! Drives `hollow` from outside, as its users do. It is one binary because each links Bevy anew.

mod bad_input;
mod bounty;
mod check;
mod commands;
mod descent;
mod duel;
mod layers;
mod listing;
mod marking;
mod peers;
mod puzzles;
mod rejoining;
mod relay;
mod saucer;
mod sharing;
mod support;
#[cfg(feature = "window")]
mod window;
