//! The things that the games are made of, and what each does to one cell.

mod action;
mod appearance;
mod behaviour;
mod catalogue;
mod component;
pub mod craft;
mod dice;
mod edition;
mod explaining;
mod hazard;
mod kind;
mod name;
mod passive;
mod reaction;
mod tile;
mod view;

pub use action::{Action, Bag, Effect, Walker};
pub use appearance::{Appearance, PixelArt, Tone, Voice, palette};
pub use behaviour::{Behaviour, Birth, Decider, PhasedSystem, Slot, TurnPhase};
pub use catalogue::{Catalogue, PieceId};
pub use component::{ComponentType, ComponentValue};
pub use dice::Dice;
pub use edition::Edition;
pub use explaining::in_turns;
pub use hazard::{BadSite, Hazard, HazardDefinition, HazardWords, Placement, Span, Touch};
pub use kind::{Kind, KindDefinition, Naming, Side, Stats};
pub use name::PieceName;
pub use passive::{ActorNumber, HazardNumber, Modifier, PassiveDefinition, Relic, Status, WhichHazards};
pub use reaction::{Arguments, Conduct, Consequence, Focus, Parameter, Phrase, Reaction, Term, Whom};
pub use tile::{Item, Map, Tile};
pub use view::{Exchange, Flare, SIGHT, Sight, View, WireView};
