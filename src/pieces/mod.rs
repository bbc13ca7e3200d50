//! The things that the games are made of, and what each does to one cell.

mod action;
pub mod craft;
mod dice;
mod hazard;
mod kind;
mod tile;
mod view;

pub use action::{Action, Bag, Effect, Walker};
pub use dice::Dice;
pub use hazard::{BadSite, Hazard, Placement};
pub use kind::{Gait, Kind, Side, Stats};
pub use tile::{Item, Map, Tile};
pub use view::{Flare, SIGHT, Sight, View, WireView};
