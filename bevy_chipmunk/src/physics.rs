//! The resources.

use std::fmt;

use bevy_ecs::prelude::*;
use bevy_math::Vec2;
use chipmunk::{BodyId, ConstraintId, ShapeId, Space};
use rustc_hash::FxHashMap;

use crate::PhysicsKey;
use crate::components::wrappers;
use crate::error::Errors;
use crate::events::Party;
use crate::ledger::{Ledger, Lists};
use crate::smoothing::Smoother;
use crate::watch::Watch;
use crate::writeback::MotionQuery;

/// The acceleration of dynamic bodies, in units a second squared. By default it is 9.81 metres
/// downwards, in the plugin's [length unit](crate::ChipmunkPlugin::with_length_unit).
#[derive(Resource, Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect), reflect(Resource, Clone, Debug))]
pub struct Gravity(pub Vec2);

wrappers!(Gravity: Vec2);

/// The simulation of one Bevy world: its space, and whether that runs.
#[derive(Resource)]
pub struct Physics {
    pub(crate) space: Space,
    pub(crate) ledger: Ledger,
    pub(crate) lists: Lists,
    /// Colliders that went while they touched something, until their contacts have been ended.
    pub(crate) departed: FxHashMap<PhysicsKey, Party>,
    pub(crate) watch: Watch,
    pub(crate) smoother: Smoother,
    pub(crate) motions: MotionQuery,
    pub(crate) errors: Errors,
    pub(crate) length_unit: f64,
    pub(crate) steps_asked: u32,
    /// Whether a step has been taken that has not been written back.
    pub(crate) has_stepped: bool,
    is_paused: bool,
}

impl Physics {
    pub(crate) fn new(world: &mut World, space: Space, length_unit: f64) -> Self {
        Self {
            space,
            ledger: Ledger::default(),
            lists: Lists::default(),
            departed: FxHashMap::default(),
            watch: Watch::new(world),
            smoother: Smoother::new(world),
            motions: world.query(),
            errors: Errors::default(),
            length_unit,
            steps_asked: 0,
            has_stepped: false,
            is_paused: false,
        }
    }

    /// The space, for all that the components do not tell, such as contacts and sleep.
    #[must_use]
    pub fn space(&self) -> &Space {
        &self.space
    }

    /// The space, to change its settings or to add objects of your own. Leave the plugin's objects
    /// in it, with their user data.
    pub fn space_mut(&mut self) -> &mut Space {
        &mut self.space
    }

    /// The id of an entity's body, while that is in the simulation.
    #[must_use]
    pub fn body_id(&self, entity: Entity) -> Option<BodyId> {
        Some(self.ledger.body(self.ledger.key(entity)?)?.id)
    }

    /// The ids of the shapes that an entity's collider is made of.
    pub fn shape_ids(&self, entity: Entity) -> impl Iterator<Item = ShapeId> {
        let collider = self.ledger.key(entity).and_then(|key| self.ledger.collider(key));
        collider.into_iter().flat_map(|collider| collider.shapes())
    }

    /// The id of an entity's joint, while that holds.
    #[must_use]
    pub fn constraint_id(&self, entity: Entity) -> Option<ConstraintId> {
        Some(self.ledger.joint(self.ledger.key(entity)?)?.id).filter(|&id| self.space.contains(id))
    }

    /// The entity of a body.
    #[must_use]
    pub fn entity_of_body(&self, body: BodyId) -> Option<Entity> {
        let key = self.ledger.records.get(self.space.get(body)?.user_data() as usize)?.key;
        self.ledger.entity(key).filter(|_| self.ledger.body(key).is_some_and(|it| it.id == body))
    }

    /// The entity whose collider a shape is part of.
    #[must_use]
    pub fn entity_of_shape(&self, shape: ShapeId) -> Option<Entity> {
        self.ledger.entity_of(self.space.get(shape)?)
    }

    /// Stops the steps. Changes to components still reach the space, in every frame.
    ///
    /// Bodies are then drawn at their true poses, and your fixed systems go on. For a game's pause
    /// key, pause `Time<Virtual>`, which holds both.
    pub fn pause(&mut self) {
        self.is_paused = true;
    }

    /// Lets the steps go on.
    pub fn resume(&mut self) {
        (self.is_paused, self.steps_asked) = (false, 0);
    }

    /// Whether it is [paused](Self::pause).
    #[must_use]
    pub fn is_paused(&self) -> bool {
        self.is_paused
    }

    /// While it is paused, lets one more tick take its step.
    pub fn step_once(&mut self) {
        self.steps_asked += u32::from(self.is_paused);
    }

    /// For a [schedule that you run yourself](crate::ChipmunkPlugin::in_schedule): the share of a
    /// tick that has passed since the last, from 0 to 1. Poses are smoothed once you set it.
    pub fn set_overstep(&mut self, fraction: f32) {
        self.smoother.overstep = (!fraction.is_nan()).then(|| fraction.clamp(0.0, 1.0));
    }
}

impl fmt::Debug for Physics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Physics")
            .field("space", &self.space)
            .field("is_paused", &self.is_paused)
            .finish_non_exhaustive()
    }
}
