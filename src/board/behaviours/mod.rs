//! The gaits, and whatever else a trigger with an effect cannot say. Each file here is one behaviour: a component, its systems, and a `BEHAVIOUR` that
//! describes them. A definition picks behaviours by name.

use bevy::prelude::*;

use super::{Statuses, actor::ArrivedOn};
use crate::pieces::{Behaviour, ComponentType, ComponentValue, Slot};

modules! {
    /// Within one phase of a turn, the behaviours' systems run in this order.
    pub static ALL: [Behaviour] = BEHAVIOUR of [
        march,
        wary,
        heedless,
        seek,
        halt,
        covet,
        stalk,
        weave,
        hunt,
        sweep,
        guard,
        explore,
        freezes,
        rolls,
    ];
}

/// Lists every type of component that a piece can have from its behaviours, its reactions and its statuses.
pub(super) fn component_types() -> impl Iterator<Item = &'static ComponentType> {
    static OF_REACTIONS: [ComponentType; 2] =
        [ComponentType::public::<ArrivedOn>("ArrivedOn"), ComponentType::public::<Statuses>("Statuses")];
    ALL.iter().flat_map(|behaviour| behaviour.component_types).chain(&OF_REACTIONS)
}

/// Lists the types of component that gaits have.
pub(super) fn gait_component_types() -> impl Iterator<Item = &'static ComponentType> {
    ALL.iter()
        .filter(|behaviour| matches!(behaviour.slot, Slot::Gait(_)))
        .flat_map(|gait| gait.component_types)
}

/// Copies all the components that a piece has from its behaviours.
pub(super) fn components_of(piece: EntityRef) -> Vec<ComponentValue> {
    component_types().filter_map(|component| (component.copy_from)(piece)).collect()
}

/// Gives a piece these components, and takes away any others that it has from its behaviours. `basics` counts
/// the components that every such piece has besides.
pub(super) fn set_components(piece: &mut EntityWorldMut, components: &[ComponentValue], basics: usize) {
    for component in components {
        component.write_to(piece);
    }
    if piece.archetype().component_count() > basics + components.len() {
        for stale in component_types().filter(|kind| !components.iter().any(|component| component.is_a(kind)))
        {
            (stale.remove_from)(piece);
        }
    }
}

/// Lists the types of component that a duel's seats may be sent.
pub(super) fn public_component_types() -> impl Iterator<Item = &'static ComponentType> {
    component_types().filter(|kind| kind.is_public)
}
