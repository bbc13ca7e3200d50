//! Components whose types are not known to the code that copies, compares and sends them.

use std::{any::Any, fmt::Debug, sync::Arc};

use bevy::prelude::*;
use serde::{Serialize, de::DeserializeOwned};

/// A copy of one component, of any type. It is cheap to clone.
#[derive(Clone, Debug)]
pub struct ComponentValue(Arc<dyn ErasedComponent>);

trait ErasedComponent: Any + Debug + Send + Sync {
    fn insert_into(&self, entity: &mut EntityCommands);
    fn spawn<'a>(&self, commands: &'a mut Commands) -> EntityCommands<'a>;

    fn equals(&self, other: &ComponentValue) -> bool;
}

impl<T: Component + Clone + Debug + PartialEq> ErasedComponent for T {
    fn insert_into(&self, entity: &mut EntityCommands) {
        entity.insert(self.clone());
    }

    fn spawn<'a>(&self, commands: &'a mut Commands) -> EntityCommands<'a> {
        commands.spawn(self.clone())
    }

    fn equals(&self, other: &ComponentValue) -> bool {
        other.get() == Some(self)
    }
}

impl ComponentValue {
    pub fn new(component: impl Component + Clone + Debug + PartialEq) -> Self {
        Self(Arc::new(component))
    }

    /// Returns the component, if it is of this type.
    pub fn get<T: Component>(&self) -> Option<&T> {
        (&*self.0 as &dyn Any).downcast_ref()
    }

    /// Spawns an entity that has only this component.
    pub fn spawn<'a>(&self, commands: &'a mut Commands) -> EntityCommands<'a> {
        self.0.spawn(commands)
    }

    pub fn insert_into(&self, entity: &mut EntityCommands) {
        self.0.insert_into(entity);
    }
}

impl PartialEq for ComponentValue {
    fn eq(&self, other: &Self) -> bool {
        self.0.equals(other)
    }
}

/// How to copy one type of component from an entity, and how to send it to another machine.
pub struct ComponentType {
    pub copy_from: fn(EntityRef) -> Option<ComponentValue>,
    pub remove_from: fn(&mut EntityCommands),
    /// Returns `None` for a value of another type, and for a secret.
    pub encode: fn(&ComponentValue) -> Option<String>,
    pub decode: fn(&str) -> Option<ComponentValue>,
}

impl ComponentType {
    /// A component that is sent to whoever can see its piece. It must not hold a cell, since the hero of a
    /// duel counts cells from another corner.
    pub const fn public<T>() -> Self
    where
        T: Component + Clone + Debug + PartialEq + Serialize + DeserializeOwned,
    {
        Self {
            encode: |value| ron::to_string(value.get::<T>()?).ok(),
            decode: |text| ron::from_str::<T>(text).ok().map(ComponentValue::new),
            ..Self::secret::<T>()
        }
    }

    /// A component that never leaves this machine, such as dice or an explorer's thoughts.
    pub const fn secret<T: Component + Clone + Debug + PartialEq>() -> Self {
        Self {
            copy_from: |entity| entity.get::<T>().cloned().map(ComponentValue::new),
            remove_from: |entity| {
                entity.remove::<T>();
            },
            encode: |_| None,
            decode: |_| None,
        }
    }
}
