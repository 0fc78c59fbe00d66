//! Turning the contacts of shapes into collisions of colliders.

use std::collections::BTreeSet;
use std::sync::Arc;

use bevy_ecs::prelude::*;
use bevy_math::Vec2;
use chipmunk::{Contact, ContactEventKind};

use crate::frame::to_vec2;
use crate::ledger::Ledger;
use crate::{CollidingEntities, Joint, Physics, PhysicsKey};

/// Two colliders began to touch, of which one is a [`Sensor`](crate::Sensor) or
/// [asks for events](crate::CollisionEventsEnabled).
///
/// As a message it comes once, led by a collider that asked. As an observer event it comes to each
/// collider and body that asked, led by its own collider.
#[derive(Message, EntityEvent, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct CollisionStart {
    /// The entity that asked: `collider` or `body`.
    pub entity: Entity,
    /// One collider.
    pub collider: Entity,
    /// Its body, if it has one.
    pub body: Option<Entity>,
    /// The other collider.
    pub other_collider: Entity,
    /// The other's body, if it has one.
    pub other_body: Option<Entity>,
    /// Where they touch, in the world.
    pub point: Vec2,
    /// From `collider` towards the other, of length one.
    pub normal: Vec2,
    /// The impulse on `collider` in this step. A sensor has none.
    pub impulse: Vec2,
}

/// Two colliders parted, or one was despawned or disabled. It comes as [`CollisionStart`] does,
/// and its entities may be gone.
#[derive(Message, EntityEvent, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CollisionEnd {
    /// The entity that asked: `collider` or `body`.
    pub entity: Entity,
    /// One collider.
    pub collider: Entity,
    /// Its body, if it has one.
    pub body: Option<Entity>,
    /// The other collider.
    pub other_collider: Entity,
    /// The other's body, if it has one.
    pub other_body: Option<Entity>,
}

/// A joint was loaded past its `break_force` or `break_torque`, and its entity has lost its
/// [`Joint`]. It comes as a message, and as an observer event on that entity.
#[derive(Message, EntityEvent, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct JointBroken {
    /// The entity that had the joint.
    pub entity: Entity,
    /// Its first body.
    pub body_a: Entity,
    /// Its second body.
    pub body_b: Entity,
}

/// One side of a collision.
#[derive(Clone, Copy)]
pub(crate) struct Party {
    pub collider: Entity,
    pub body: Option<Entity>,
    listens: [bool; 2],
}

impl Party {
    /// A collider that went before a rewind, and is not known since.
    const UNKNOWN: Self = Self { collider: Entity::PLACEHOLDER, body: None, listens: [false; 2] };

    fn listeners(self) -> impl Iterator<Item = Entity> {
        let entities = [Some(self.collider), self.body].into_iter().zip(self.listens);
        entities.filter_map(|(entity, listens)| entity.filter(|_| listens))
    }
}

impl Ledger {
    pub(crate) fn party(&self, key: PhysicsKey) -> Option<Party> {
        let settings = &self.collider(key)?.settings;
        let body = settings.body_key.and_then(|key| self.entity(key));
        Some(Party { collider: self.entity(key)?, body, listens: settings.listens })
    }
}

/// The events of one step. Each collision is there for each of its listeners.
#[derive(Default)]
pub(crate) struct Events {
    ends: Vec<Vec<CollisionEnd>>,
    starts: Vec<Vec<CollisionStart>>,
    breaks: Vec<JointBroken>,
}

/// For each entity that listens: that, its own side, the other side, and -1 if those are swapped.
fn views([a, b]: [Party; 2]) -> impl Iterator<Item = (Entity, Party, Party, f32)> {
    let sides = [(a, b, 1.0), (b, a, -1.0)].into_iter();
    sides.flat_map(|(own, other, sign)| own.listeners().map(move |it| (it, own, other, sign)))
}

impl Events {
    fn start(&mut self, parties: [Party; 2], contact: &Contact) {
        let middles = contact.points().iter().map(|it| to_vec2(it.point_a.lerp(it.point_b, 0.5)));
        let point = middles.sum::<Vec2>() / contact.points().len().max(1) as f32;
        let event = |(entity, own, other, sign): (Entity, Party, Party, f32)| CollisionStart {
            entity,
            collider: own.collider,
            body: own.body,
            other_collider: other.collider,
            other_body: other.body,
            point,
            normal: to_vec2(contact.normal()) * sign,
            impulse: to_vec2(contact.total_impulse) * sign,
        };
        self.starts.push(views(parties).map(event).collect());
    }

    fn end(&mut self, parties: [Party; 2]) {
        let event = |(entity, own, other, _): (Entity, Party, Party, f32)| CollisionEnd {
            entity,
            collider: own.collider,
            body: own.body,
            other_collider: other.collider,
            other_body: other.body,
        };
        self.ends.push(views(parties).map(event).collect());
    }

    pub fn send(self, world: &mut World) {
        world.write_message_batch(self.ends.iter().filter_map(|views| views.first().copied()));
        world.write_message_batch(self.starts.iter().filter_map(|views| views.first().copied()));
        world.write_message_batch(self.breaks.iter().copied());
        for event in self.breaks {
            if let Ok(mut entity) = world.get_entity_mut(event.entity) {
                entity.remove::<Joint>();
            }
            world.trigger(event);
        }
        self.ends.into_iter().flatten().for_each(|event| world.trigger(event));
        self.starts.into_iter().flatten().for_each(|event| world.trigger(event));
        world.flush();
    }
}

impl Physics {
    /// The colliders that one with events touches, in order.
    fn touched_by(&self, key: PhysicsKey) -> impl Iterator<Item = PhysicsKey> {
        let pairs = self.lists.touching.range([key, PhysicsKey(0)]..=[key, PhysicsKey(u64::MAX)]);
        pairs.map(|(&[_, other], _)| other)
    }

    /// Before a collider's shapes are removed. The next step reports the end of their contacts.
    pub(crate) fn note_departure(&mut self, key: PhysicsKey) {
        if self.touched_by(key).next().is_some()
            && let Some(party) = self.ledger.party(key)
        {
            self.departed.entry(key).or_insert(party);
        }
    }

    pub(crate) fn collect_events(&mut self, world: &mut World) -> Events {
        let mut events = Events { breaks: self.collect_breaks(world), ..Events::default() };
        self.collect_collisions(world, &mut events);
        events
    }

    fn collect_breaks(&mut self, world: &World) -> Vec<JointBroken> {
        let broken = self.space.break_events().filter_map(|event| {
            let key = PhysicsKey::from_user_data(event.user_data);
            self.ledger.get_mut(key)?.joint = None;
            let entity = self.ledger.holder(key)?;
            let &Joint { body_a, body_b, .. } = world.get(entity)?;
            Some(JointBroken { entity, body_a, body_b })
        });
        broken.collect()
    }

    fn collect_collisions(&mut self, world: &mut World, events: &mut Events) {
        let mut changed = BTreeSet::new();
        // Meetings are counted first, so a collision lasts from one tile to the next, and while a
        // collider is made anew.
        let is_meeting = |event: &chipmunk::ContactEvent| event.kind == ContactEventKind::Began;
        let partings = self.space.contact_events().filter(|event| !is_meeting(event));
        for event in self.space.contact_events().filter(is_meeting).chain(partings) {
            let keys @ [a, b] = event.shape_user_data.map(PhysicsKey::from_user_data);
            let touching = Arc::make_mut(&mut self.lists.touching);
            let before = touching.get(&keys).copied().unwrap_or(0);
            let now = if is_meeting(&event) { before + 1 } else { before.saturating_sub(1) };
            if before == 0 {
                let [Some(a), Some(b)] = keys.map(|key| self.ledger.party(key)) else { continue };
                if now > 0 {
                    events.start([a, b], &event.contact);
                }
            } else if now == 0 {
                let party =
                    |key| self.departed.get(&key).copied().or_else(|| self.ledger.party(key));
                events.end(keys.map(|key| party(key).unwrap_or(Party::UNKNOWN)));
            }
            for pair in [[a, b], [b, a]] {
                if now == 0 {
                    touching.remove(&pair)
                } else {
                    touching.insert(pair, now)
                };
            }
            if before == 0 || now == 0 {
                changed.extend(keys);
            }
        }

        // A collider that was made anew may touch the same others, but from another body.
        changed.extend(self.departed.keys());
        let old_bodies =
            self.departed.drain().filter_map(|(_, party)| self.ledger.key(party.body?));
        let bodies = changed.iter().filter_map(|&key| self.ledger.collider(key)?.settings.body_key);
        let bodies: Vec<_> = bodies.chain(old_bodies).collect();
        changed.extend(bodies);
        for key in changed {
            if let Some(entity) = self.ledger.holder(key) {
                self.write_colliding_entities(world, key, entity);
            }
        }
    }

    pub(crate) fn write_colliding_entities(
        &self,
        world: &mut World,
        key: PhysicsKey,
        entity: Entity,
    ) {
        let Some(mut colliding) = world.get_mut::<CollidingEntities>(entity) else { return };
        let body = self.ledger.body(key).and_then(|record| self.space.get(record.id));
        let shapes = body.into_iter().flat_map(|body| body.shapes());
        let own = shapes.map(|shape| PhysicsKey::from_user_data(self.space[shape].user_data()));
        let own: BTreeSet<_> = own.chain([key]).collect();
        let others: BTreeSet<_> = own.into_iter().flat_map(|key| self.touched_by(key)).collect();
        let entities = others.into_iter().filter_map(|key| {
            self.ledger.entity(key).or_else(|| Some(self.departed.get(&key)?.collider))
        });
        colliding.set_if_neq(CollidingEntities(entities.collect()));
    }
}
