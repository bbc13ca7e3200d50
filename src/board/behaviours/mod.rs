//! What pieces can do. Each file here is one behaviour: a component, its systems, and a `BEHAVIOUR` that
//! describes them. A definition picks behaviours by name.

use bevy::prelude::*;

use crate::pieces::{Behaviour, ComponentType, ComponentValue};

/// Declares each file as a module, and lists its behaviour in `ALL`.
macro_rules! behaviours {
    ($($file:ident,)*) => {
        $(pub mod $file;)*

        /// Within one phase of a turn, the behaviours' systems run in this order.
        pub static ALL: &[&Behaviour] = &[$(&$file::BEHAVIOUR),*];
    };
}

behaviours! {
    march,
    wary,
    heedless,
    seek,
    hunt,
    sweep,
    guard,
    explore,
    casts,
    heals,
    treasure,
    freezes,
    kindles,
    rolls,
}

/// Lists every type of component that a behaviour can put on a piece.
pub(super) fn component_types() -> impl Iterator<Item = &'static ComponentType> {
    ALL.iter().flat_map(|behaviour| behaviour.component_types)
}

/// Copies all the components that a piece has from its behaviours.
pub(super) fn components_of(piece: EntityRef) -> Vec<ComponentValue> {
    component_types().filter_map(|component| (component.copy_from)(piece)).collect()
}
