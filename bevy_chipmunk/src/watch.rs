//! Picking the entities that may have changed. Whether they have is for `Prepare` to find.

use bevy_ecs::change_detection::Tick;
use bevy_ecs::component::ComponentId;
use bevy_ecs::entity::EntityHashSet;
use bevy_ecs::entity_disabling::DefaultQueryFilters;
use bevy_ecs::prelude::*;
use bevy_ecs::query::QueryFilter;
use bevy_ecs::world::DeferredWorld;
use bevy_transform::components::Transform;

use crate::Smoothing;
use crate::components::*;

type Markers = (
    LockedRotation,
    Bullet,
    DropThrough,
    Sensor,
    CollisionEventsEnabled,
    CollidingEntities,
    ChildOf,
);
type OfBodies = (
    (RigidBody, LinearVelocity, AngularVelocity, Mass, GravityScale, LinearDamping, AngularDamping),
    (Smoothing, Character, CharacterInput),
);
type OfColliders = (Collider, Friction, Restitution, ColliderDensity, CollisionLayers, OneWay);

/// What hooks and observers write. It stays in the world while `Physics` is borrowed from it.
#[derive(Resource)]
pub struct Inbox {
    pub next_key: PhysicsKey,
    edited: EntityHashSet,
}

impl Inbox {
    pub fn take_key(&mut self) -> PhysicsKey {
        let next = PhysicsKey(self.next_key.0 + 1);
        std::mem::replace(&mut self.next_key, next)
    }
}

fn note(world: &mut DeferredWorld, entity: Entity) {
    let matters = |it: EntityRef| it.contains::<PhysicsKey>() || it.contains::<Children>();
    if world.get_entity(entity).is_ok_and(matters)
        && let Some(mut inbox) = world.get_resource_mut::<Inbox>()
    {
        inbox.edited.insert(entity);
    }
}

fn on_insert<B: Bundle>(event: On<Insert<B>>, mut world: DeferredWorld) {
    note(&mut world, event.entity);
}

fn on_remove<B: Bundle>(event: On<Remove<B>>, mut world: DeferredWorld) {
    note(&mut world, event.entity);
}

/// Lists the entities whose component has changed since the world's last change tick.
type Scan = Box<dyn FnMut(&World, &mut Vec<Entity>) + Send + Sync>;

fn scan<T: Component>(world: &mut World) -> Scan {
    scan_among::<T, With<PhysicsKey>>(world)
}

/// It is what `Changed<T>` does, but whole tables and runs of ticks are ruled out at once.
fn scan_among<T: Component, F>(world: &mut World) -> Scan
where
    F: QueryFilter + bevy_ecs::query::ArchetypeFilter + 'static,
{
    const RUN: usize = 128;
    let mut state = world.query_filtered::<(Entity, Ref<T>), F>();
    Box::new(move |world, found| {
        let query = state.query(world);
        let Ok(tables) = query.contiguous_iter() else {
            found.extend(query.iter().filter(|(_, value)| value.is_changed()).map(|it| it.0));
            return;
        };
        for (entities, values) in tables {
            let (_, ticks) = ContiguousRef::split(values);
            if ticks.summary_tick_is_changed() == Some(false) {
                continue;
            }
            let age = |tick: Tick| ticks.this_run().get().wrapping_sub(tick.get());
            let is_new = |&tick: &Tick| age(tick) < age(ticks.last_run());
            // A new tick makes this negative, unless the last run is ancient. It vectorises well.
            let lead = |tick: &Tick| ticks.last_run().get().wrapping_sub(tick.get()).cast_signed();
            let ancient = age(ticks.last_run()).cast_signed();
            for (entities, run) in entities.chunks(RUN).zip(ticks.changed().chunks(RUN)) {
                if run.iter().fold(ancient, |signs, tick| signs | lead(tick)) < 0 {
                    found
                        .extend(entities.iter().zip(run).filter(|it| is_new(it.1)).map(|it| *it.0));
                }
            }
        }
    })
}

/// Scans that run together, and what they have found.
pub struct Scans {
    scans: Vec<Scan>,
    since: Tick,
    found: Vec<Entity>,
}

impl Scans {
    fn new(world: &World, scans: Vec<Scan>) -> Self {
        Self { scans, since: world.read_change_tick(), found: Vec::new() }
    }

    /// Notes the game's writes so far.
    pub fn catch_up(&mut self, world: &mut World) {
        world.last_change_tick_scope(self.since, |world| {
            self.scans.iter_mut().for_each(|scan| scan(world, &mut self.found));
        });
        // Frames may go by without a tick.
        if self.found.len() > 2 * world.entities().len() as usize {
            self.found.sort_unstable();
            self.found.dedup();
        }
        self.skip_own_writes(world);
    }

    /// Passes over all writes since `catch_up`.
    pub fn skip_own_writes(&mut self, world: &mut World) {
        self.since = world.increment_change_tick();
    }

    fn take(&mut self, world: &mut World) -> Vec<Entity> {
        self.catch_up(world);
        std::mem::take(&mut self.found)
    }
}

pub struct Watch {
    pub poses: Scans,
    pub velocities: Scans,
    controls: Scans,
    settings: Scans,
    /// The ancestors of physics entities. Only below these can a change matter.
    pub ancestors: EntityHashSet,
    /// Entities that wait for another, and are examined every time.
    pub waiting: Vec<Entity>,
    /// Whether all entities are to be examined.
    pub suspects_all: bool,
    disabling: Vec<ComponentId>,
}

pub struct Suspects {
    /// Anything about these may have changed.
    pub edited: Vec<Entity>,
    /// Only the velocities, forces and input of these may have.
    pub steered: Vec<Entity>,
}

impl Watch {
    pub fn new(world: &mut World) -> Self {
        let (next_key, edited) = (PhysicsKey::FIRST_COUNTED, EntityHashSet::new());
        world.insert_resource(Inbox { next_key, edited });
        world.add_observer(on_insert::<Markers>);
        world.add_observer(
            on_remove::<(Markers, OfBodies, OfColliders, Joint, PhysicsKey, Transform)>,
        );

        let poses = vec![scan_among::<Transform, Or<(With<PhysicsKey>, With<Children>)>>(world)];
        let velocities = [scan::<LinearVelocity>, scan::<AngularVelocity>].map(|new| new(world));
        let controls = [scan::<Forces>, scan::<CharacterInput>].map(|new| new(world));
        let settings = [
            scan::<PhysicsKey>,
            scan::<RigidBody>,
            scan::<Mass>,
            scan::<GravityScale>,
            scan::<LinearDamping>,
            scan::<AngularDamping>,
            scan::<Smoothing>,
            scan::<Character>,
            scan::<Collider>,
            scan::<Friction>,
            scan::<Restitution>,
            scan::<ColliderDensity>,
            scan::<CollisionLayers>,
            scan::<OneWay>,
            scan::<Joint>,
        ]
        .map(|new| new(world));
        Self {
            poses: Scans::new(world, poses),
            velocities: Scans::new(world, velocities.into()),
            controls: Scans::new(world, controls.into()),
            settings: Scans::new(world, settings.into()),
            ancestors: EntityHashSet::new(),
            waiting: Vec::new(),
            suspects_all: true,
            disabling: Vec::new(),
        }
    }

    /// Whether ordinary queries see the entity.
    pub fn is_enabled(&self, entity: EntityRef) -> bool {
        !self.disabling.iter().any(|&id| entity.contains_id(id))
    }

    pub fn take_suspects(&mut self, world: &mut World) -> Suspects {
        self.observe_disabling(world);
        let mut edited = self.poses.take(world);
        edited.append(&mut self.settings.take(world));
        edited.append(&mut self.waiting);
        edited.extend(world.resource_mut::<Inbox>().edited.drain());
        if self.suspects_all {
            self.ancestors.clear();
            edited = keyed_entities(world).map(|(_, entity)| entity).chain(edited).collect();
        }
        let mut steered = self.velocities.take(world);
        steered.append(&mut self.controls.take(world));
        Suspects { edited, steered }
    }

    /// A game can register disabling components at any time.
    fn observe_disabling(&mut self, world: &mut World) {
        let filters = world.get_resource::<DefaultQueryFilters>();
        let ids = filters.into_iter().flat_map(DefaultQueryFilters::disabling_ids);
        let new: Vec<_> = ids.filter(|id| !self.disabling.contains(id)).collect();
        for id in new {
            world.spawn(Observer::new(on_insert::<()>).with_component(id));
            world.spawn(Observer::new(on_remove::<()>).with_component(id));
            self.disabling.push(id);
            self.suspects_all = true;
        }
    }
}

/// Every entity with a key, disabled or not.
pub fn keyed_entities(world: &World) -> impl Iterator<Item = (PhysicsKey, Entity)> {
    let id = world.component_id::<PhysicsKey>();
    let archetypes =
        world.archetypes().iter().filter(move |it| id.is_some_and(|id| it.contains(id)));
    let entities = archetypes.flat_map(|archetype| archetype.entities()).map(|it| it.id());
    entities.filter_map(|entity| Some((*world.get(entity)?, entity)))
}
