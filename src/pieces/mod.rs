//! The things that the games are made of, and what each does to one cell.

mod action;
mod appearance;
mod behaviour;
mod catalogue;
mod component;
pub mod craft;
mod dice;
mod edition;
mod hazard;
mod kind;
mod name;
mod tile;
mod view;

pub use action::{Action, Bag, Effect, Walker};
pub use appearance::{Appearance, PixelArt, Tone, Voice, palette};
pub use behaviour::{Ability, Arguments, Behaviour, Decider, Parameter, PhasedSystem, Slot};
pub use catalogue::Catalogue;
pub use component::{ComponentType, ComponentValue};
pub use dice::Dice;
pub use edition::Edition;
pub use hazard::{BadSite, Hazard, HazardDefinition, HazardWords, Placement, Span, Touch};
pub use kind::{Kind, KindDefinition, Naming, Side, Stats};
pub use name::PieceName;
pub use tile::{Item, Map, Tile};
pub use view::{Flare, SIGHT, Sight, View, WireView};
