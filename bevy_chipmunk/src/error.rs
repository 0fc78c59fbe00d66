//! Telling the game about bad values.

use std::fmt;

use bevy_ecs::prelude::*;
use rustc_hash::FxHashMap;

use crate::Physics;

/// A message that a value was refused. It is logged too, and not repeated while the value stays.
///
/// The body, collider or joint is left out of the simulation until the value is mended. Bad
/// [`Forces`](crate::Forces) are dropped, and bad [`Gravity`](crate::Gravity) is ignored.
#[derive(Message, Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PhysicsError {
    /// The entity with the value, unless that is the whole world's.
    pub entity: Option<Entity>,
    /// What is wrong with it.
    pub problem: String,
}

impl fmt::Display for PhysicsError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.entity {
            Some(entity) => write!(f, "entity {entity}: {}", self.problem),
            None => f.write_str(&self.problem),
        }
    }
}

impl std::error::Error for PhysicsError {}

#[derive(Default)]
pub(crate) struct Errors {
    known: FxHashMap<Option<Entity>, Vec<String>>,
    /// Known problems of what is being examined. Those that do not come up again are forgotten.
    in_doubt: FxHashMap<Option<Entity>, Vec<String>>,
    unsent: Vec<PhysicsError>,
}

impl Errors {
    pub fn reconsider(&mut self, entity: Option<Entity>) {
        if let Some(problems) = self.known.remove(&entity) {
            self.in_doubt.entry(entity).or_default().extend(problems);
        }
    }

    pub fn report(&mut self, entity: impl Into<Option<Entity>>, problem: impl ToString) {
        let (entity, problem) = (entity.into(), problem.to_string());
        let known = self.known.entry(entity).or_default();
        if known.contains(&problem) {
            return;
        }
        known.push(problem.clone());
        if !self.in_doubt.get(&entity).is_some_and(|old| old.contains(&problem)) {
            self.unsent.push(PhysicsError { entity, problem });
        }
    }
}

impl Physics {
    pub(crate) fn send_errors(&mut self, world: &mut World) {
        self.errors.in_doubt.clear();
        for error in self.errors.unsent.drain(..) {
            match error.entity.and_then(|entity| world.get::<Name>(entity)) {
                Some(name) => log::warn!("{name}, {error}"),
                None => log::warn!("{error}"),
            }
            world.write_message(error);
        }
    }
}

/// Refuses a number that is negative or not finite.
pub(crate) fn non_negative(component: &str, value: f32) -> Result<f32, String> {
    require(value.is_finite() && value >= 0.0, component, value, "finite, and zero or more")
}

pub(crate) fn require<T: fmt::Debug>(
    is_good: bool,
    component: &str,
    value: T,
    rule: &str,
) -> Result<T, String> {
    if is_good { Ok(value) } else { Err(format!("{component} is {value:?}, but must be {rule}")) }
}
