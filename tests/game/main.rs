//! Drives `hollow` from outside, as its users do. It is one binary because each links Bevy anew.

mod bad_input;
mod bounty;
mod commands;
#[cfg(feature = "window")]
mod desktop;
mod peers;
mod relay;
mod saucer;
mod support;
mod tournament;
#[cfg(feature = "window")]
mod window;
#[cfg(feature = "window")]
mod window_for_two;
