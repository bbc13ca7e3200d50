//! Questions about a level, answered by playing it.

pub mod hunts;
pub mod odds;
