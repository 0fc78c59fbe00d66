//! What the plugin has put in the space, and for which entities.
//!
//! `Prepare` compares components with these records and mends the differences. So examining an
//! entity that has not changed does nothing, and peers agree however many they examine.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use bevy_ecs::entity::{Entity, EntityHashMap};
use bevy_math::Vec2;
use chipmunk::{
    Body, BodyId, BodyType, ConstraintDef, ConstraintId, Platformer, PlatformerInput, Pose, Shape,
    ShapeId, TileLayer,
};
use rustc_hash::FxHashMap;

use crate::frame::{Affine, Frame, LocalPose};
use crate::table::Table;
use crate::{Collider, CollisionLayers, Forces, PhysicsKey, RigidBody, Smoothing};

/// All that one key has in the space.
#[derive(Clone)]
pub struct Record {
    pub key: PhysicsKey,
    pub body: Option<BodyRecord>,
    pub collider: Option<Arc<ColliderRecord>>,
    pub joint: Option<Arc<JointRecord>>,
}

#[derive(Clone)]
pub struct BodyRecord {
    pub id: BodyId,
    /// The components, as the plugin last saw or wrote them.
    pub local: LocalPose,
    pub velocity: Vec2,
    pub spin: f32,
    /// The pose of the world that `local` stands for.
    pub pose: Pose,
    pub parent: Option<Box<Frame>>,
    pub settings: BodySettings,
}

#[derive(Clone, Copy, PartialEq)]
pub struct BodySettings {
    pub kind: RigidBody,
    pub mass: Option<f32>,
    pub gravity_scale: f32,
    pub linear_damping: f32,
    pub angular_damping: f32,
    pub is_locked: bool,
    pub is_bullet: bool,
    pub drops_through: bool,
    pub smoothing: Smoothing,
    /// How many of its ancestors are bodies.
    pub nesting: u16,
}

#[derive(Clone)]
pub struct ColliderRecord {
    pub collider: Collider,
    pub settings: ColliderSettings,
    pub material: Material,
    /// It has neither if the space refused them. That is remembered, since each try may use up ids.
    pub pieces: Vec<ShapeId>,
    pub tiles: Option<TileLayer>,
}

impl ColliderRecord {
    pub fn shapes(&self) -> impl Iterator<Item = ShapeId> {
        self.pieces.iter().copied().chain(self.tiles.iter().flat_map(TileLayer::shapes))
    }
}

/// What a collider's shapes are made anew for.
#[derive(Clone, Copy, PartialEq)]
pub struct ColliderSettings {
    pub body: BodyId,
    pub body_key: Option<PhysicsKey>,
    pub place: Affine,
    pub is_sensor: bool,
    pub layers: CollisionLayers,
    pub one_way: Option<Vec2>,
    /// Whether its entity asks for events, and whether its body does, if that is another.
    pub listens: [bool; 2],
}

#[derive(Clone, Copy, PartialEq)]
pub struct Material {
    pub friction: f32,
    pub restitution: f32,
    pub density: f32,
}

#[derive(Clone)]
pub struct JointRecord {
    pub def: ConstraintDef,
    pub bodies: [BodyId; 2],
    pub id: ConstraintId,
    /// How its bodies could move when a step threw it out. It is not tried again until that changes.
    pub unsolvable_for: Option<[Freedom; 2]>,
}

/// A body's type, and whether it can be turned.
pub type Freedom = (BodyType, bool);

/// What the game wrote, until the velocity phase of the next step.
#[derive(Clone, Copy, Debug, Default)]
pub struct Writes {
    /// Along x, along y, and about z.
    pub velocity: [Option<f32>; 3],
    pub forces: Option<Forces>,
}

/// The lists that a snapshot copies whole.
#[derive(Clone, Default)]
pub struct Lists {
    pub writes: BTreeMap<PhysicsKey, Writes>,
    pub characters: BTreeMap<PhysicsKey, (Platformer, PlatformerInput)>,
    /// The bodies below other bodies, outermost first.
    pub nested: BTreeSet<(u16, PhysicsKey)>,
    /// For colliders with events, in both orders: how many pairs of their shapes touch.
    pub touching: Arc<BTreeMap<[PhysicsKey; 2], u32>>,
}

/// The records, and their links to this world's entities.
#[derive(Default)]
pub struct Ledger {
    pub records: Table<Record>,
    slots: FxHashMap<PhysicsKey, usize>,
    /// By slot. One that has given up its key stays until the record goes, for events to name.
    entities: Vec<Entity>,
    keys: EntityHashMap<PhysicsKey>,
}

impl Ledger {
    pub fn get(&self, key: PhysicsKey) -> Option<&Record> {
        self.records.get(self.slot(key)?)
    }

    pub fn get_mut(&mut self, key: PhysicsKey) -> Option<&mut Record> {
        self.records.get_mut(self.slot(key)?)
    }

    pub fn slot(&self, key: PhysicsKey) -> Option<usize> {
        self.slots.get(&key).copied()
    }

    pub fn body(&self, key: PhysicsKey) -> Option<&BodyRecord> {
        self.get(key)?.body.as_ref()
    }

    pub fn body_mut(&mut self, key: PhysicsKey) -> Option<&mut BodyRecord> {
        self.get_mut(key)?.body.as_mut()
    }

    pub fn collider(&self, key: PhysicsKey) -> Option<&ColliderRecord> {
        self.get(key)?.collider.as_deref()
    }

    pub fn joint(&self, key: PhysicsKey) -> Option<&JointRecord> {
        self.get(key)?.joint.as_deref()
    }

    /// The key, entity and record of a body, unless the game added that to the space itself. Its
    /// user data is its slot, which spares the write-back a search.
    #[inline]
    pub fn find_body(&mut self, body: &Body) -> Option<(PhysicsKey, Entity, &mut BodyRecord)> {
        let slot = body.user_data() as usize;
        let Record { key, body: record, .. } = self.records.get_mut(slot)?;
        let record = record.as_mut().filter(|record| record.id == body.id())?;
        Some((*key, self.entities[slot], record))
    }

    pub fn key(&self, entity: Entity) -> Option<PhysicsKey> {
        self.keys.get(&entity).copied()
    }

    /// The entity that has the key, or last had it.
    pub fn entity(&self, key: PhysicsKey) -> Option<Entity> {
        Some(self.entities[self.slot(key)?])
    }

    pub fn entity_of(&self, shape: &Shape) -> Option<Entity> {
        self.entity(PhysicsKey::from_user_data(shape.user_data()))
    }

    /// The entity that has the key now.
    pub fn holder(&self, key: PhysicsKey) -> Option<Entity> {
        self.entity(key).filter(|&entity| self.key(entity) == Some(key))
    }

    pub fn link(&mut self, key: PhysicsKey, entity: Entity) {
        let empty = Record { key, body: None, collider: None, joint: None };
        let slot = *self.slots.entry(key).or_insert_with(|| self.records.insert(empty));
        self.entities.resize(self.records.capacity(), Entity::PLACEHOLDER);
        self.entities[slot] = entity;
        self.keys.insert(entity, key);
    }

    pub fn unlink(&mut self, entity: Entity) {
        self.keys.remove(&entity);
    }

    pub fn remove(&mut self, key: PhysicsKey) {
        if let Some(slot) = self.slots.remove(&key) {
            self.records.remove(slot);
        }
    }

    /// After the records were replaced: links each to the first of `entities` that has its key.
    pub fn relink(&mut self, entities: impl Iterator<Item = (PhysicsKey, Entity)>) {
        self.slots.clear();
        self.slots.extend(self.records.iter().map(|(slot, record)| (record.key, slot)));
        self.keys.clear();
        self.entities.clear();
        self.entities.resize(self.records.capacity(), Entity::PLACEHOLDER);
        for (key, entity) in entities {
            if self.entity(key) == Some(Entity::PLACEHOLDER) {
                self.link(key, entity);
            }
        }
    }
}
