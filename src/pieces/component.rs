//! Components whose types are not known to the code that copies, compares, stores and sends them.

use std::{
    any::{Any, TypeId},
    fmt::Debug,
    sync::Arc,
};

use bevy::{ecs::component::Mutable, prelude::*};
use serde::{Serialize, de::DeserializeOwned};

/// A component that a snapshot can hold.
pub trait PlainComponent: Component<Mutability = Mutable> + Clone + Debug + PartialEq {}

impl<T: Component<Mutability = Mutable> + Clone + Debug + PartialEq> PlainComponent for T {}

/// A copy of one component, of any type. It is cheap to clone.
#[derive(Clone, Debug)]
pub struct ComponentValue(Arc<dyn ErasedComponent>);

trait ErasedComponent: Any + Debug + Send + Sync {
    fn write_to(&self, entity: &mut EntityWorldMut);
    fn equals(&self, other: &ComponentValue) -> bool;
}

impl<T: PlainComponent> ErasedComponent for T {
    fn write_to(&self, entity: &mut EntityWorldMut) {
        if let Some(mut own) = entity.get_mut::<T>() {
            own.clone_from(self);
        } else {
            entity.insert(self.clone());
        }
    }

    fn equals(&self, other: &ComponentValue) -> bool {
        other.get() == Some(self)
    }
}

impl ComponentValue {
    pub fn new(component: impl PlainComponent) -> Self {
        Self(Arc::new(component))
    }

    /// Returns the component, if it is of this type.
    pub fn get<T: Component>(&self) -> Option<&T> {
        (&*self.0 as &dyn Any).downcast_ref()
    }

    pub fn is_a(&self, kind: &ComponentType) -> bool {
        (&*self.0 as &dyn Any).type_id() == kind.id
    }

    /// Gives the entity this component, in place of any of its type.
    pub fn write_to(&self, entity: &mut EntityWorldMut) {
        self.0.write_to(entity);
    }
}

impl PartialEq for ComponentValue {
    fn eq(&self, other: &Self) -> bool {
        self.0.equals(other)
    }
}

/// How to copy one type of component from an entity, and how to write it down.
pub struct ComponentType {
    id: TypeId,
    /// A saved run holds it under this name, which must never change.
    pub name: &'static str,
    /// Whether the other machine of a duel may be sent it.
    pub is_public: bool,
    pub copy_from: fn(EntityRef) -> Option<ComponentValue>,
    pub remove_from: fn(&mut EntityWorldMut),
    /// Returns `None` for a value of another type.
    pub encode: fn(&ComponentValue) -> Option<String>,
    pub decode: fn(&str) -> Option<ComponentValue>,
}

impl ComponentType {
    /// A component that is sent to whoever can see its piece. It must not hold a cell, since the hero of a
    /// duel counts cells from another corner.
    pub const fn public<T: PlainComponent + Serialize + DeserializeOwned>(name: &'static str) -> Self {
        Self { is_public: true, ..Self::secret::<T>(name) }
    }

    /// A component that may be saved but is never sent, such as dice.
    pub const fn secret<T: PlainComponent + Serialize + DeserializeOwned>(name: &'static str) -> Self {
        Self {
            name,
            encode: |value| ron::to_string(value.get::<T>()?).ok(),
            decode: |text| ron::from_str::<T>(text).ok().map(ComponentValue::new),
            ..Self::unwritten::<T>()
        }
    }

    /// A component that is neither saved nor sent. Only an explorer has one, and no hall of a run has an explorer.
    pub const fn unwritten<T: PlainComponent>() -> Self {
        Self {
            id: TypeId::of::<T>(),
            name: "",
            is_public: false,
            copy_from: |entity| entity.get::<T>().cloned().map(ComponentValue::new),
            remove_from: |entity| {
                entity.remove::<T>();
            },
            encode: |_| None,
            decode: |_| None,
        }
    }
}
