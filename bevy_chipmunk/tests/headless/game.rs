//! An app that a test plays tick by tick.

use std::time::Duration;

use bevy_ecs::component::Mutable;
use bevy_ecs::system::RunSystemOnce;
use bevy_time::{TimePlugin, TimeUpdateStrategy};

use crate::prelude::*;

/// The seconds of Bevy's default tick.
pub const TICK: f32 = 1.0 / 64.0;

pub struct Game(pub App);

#[derive(Resource)]
struct Log<M: Message>(Vec<M>);

fn log<M: Message + Clone>(app: &mut App) {
    app.insert_resource(Log::<M>(Vec::new()));
    app.add_systems(Last, |mut new: MessageReader<M>, mut log: ResMut<Log<M>>| {
        log.0.extend(new.read().cloned());
    });
}

pub fn at(x: f32, y: f32) -> Transform {
    Transform::from_xyz(x, y, 0.0)
}

/// A dynamic square, 20 wide.
pub fn block(x: f32, y: f32) -> impl Bundle {
    (RigidBody::Dynamic, Collider::rectangle(20.0, 20.0), at(x, y))
}

/// A dynamic disc, 20 wide.
pub fn ball(x: f32, y: f32) -> impl Bundle {
    (RigidBody::Dynamic, Collider::circle(10.0), at(x, y))
}

#[track_caller]
pub fn assert_near(actual: Vec2, expected: impl Into<Vec2>, tolerance: f32) {
    let expected = expected.into();
    assert!(
        actual.distance(expected) <= tolerance,
        "{actual} is not within {tolerance} of {expected}"
    );
}

impl Game {
    pub fn with(plugin: ChipmunkPlugin) -> Self {
        let mut app = App::new();
        app.add_plugins((TimePlugin, TransformPlugin, plugin));
        log::<CollisionStart>(&mut app);
        log::<CollisionEnd>(&mut app);
        log::<JointBroken>(&mut app);
        log::<PhysicsError>(&mut app);
        let mut game = Self(app);
        game.frame(0.0);
        game
    }

    pub fn new() -> Self {
        Self::with(ChipmunkPlugin::default())
    }

    pub fn weightless() -> Self {
        let mut game = Self::new();
        game.0.insert_resource(Gravity(Vec2::ZERO));
        game
    }

    pub fn with_floor() -> Self {
        let mut game = Self::new();
        game.add_floor();
        game
    }

    /// Its top is at zero.
    pub fn add_floor(&mut self) -> Entity {
        self.spawn((Collider::rectangle(4000.0, 100.0), at(0.0, -50.0)))
    }

    pub fn world(&mut self) -> &mut World {
        self.0.world_mut()
    }

    pub fn spawn(&mut self, bundle: impl Bundle) -> Entity {
        self.world().spawn(bundle).id()
    }

    pub fn entity(&mut self, entity: Entity) -> EntityWorldMut<'_> {
        self.world().entity_mut(entity)
    }

    /// Plays one frame that lasts for so many ticks.
    pub fn frame(&mut self, ticks: f32) {
        self.0.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs_f32(
            ticks * TICK,
        )));
        self.0.update();
    }

    pub fn run(&mut self, ticks: u32) {
        (0..ticks).for_each(|_| self.frame(1.0));
    }

    pub fn get<T: Component>(&self, entity: Entity) -> &T {
        self.0.world().get(entity).unwrap()
    }

    pub fn edit<T: Component<Mutability = Mutable>>(&mut self, entity: Entity) -> Mut<'_, T> {
        self.world().get_mut(entity).unwrap()
    }

    /// Where it is drawn.
    pub fn position(&self, entity: Entity) -> Vec2 {
        self.get::<GlobalTransform>(entity).translation().truncate()
    }

    pub fn velocity(&self, entity: Entity) -> Vec2 {
        self.get::<LinearVelocity>(entity).0
    }

    pub fn physics(&mut self) -> Mut<'_, Physics> {
        self.world().resource_mut()
    }

    pub fn space(&self) -> &chipmunk::Space {
        self.0.world().resource::<Physics>().space()
    }

    pub fn body_id(&self, entity: Entity) -> Option<chipmunk::BodyId> {
        self.0.world().resource::<Physics>().body_id(entity)
    }

    pub fn body(&self, entity: Entity) -> &chipmunk::Body {
        &self.space()[self.body_id(entity).unwrap()]
    }

    /// The messages since the last call.
    pub fn take<M: Message>(&mut self) -> Vec<M> {
        std::mem::take(&mut self.world().resource_mut::<Log<M>>().0)
    }

    pub fn query<R: 'static>(
        &mut self,
        ask: impl Fn(&SpatialQuery) -> R + Send + Sync + 'static,
    ) -> R {
        self.world().run_system_once(move |query: SpatialQuery| ask(&query)).unwrap()
    }

    pub fn colliders_at(&mut self, x: f32, y: f32) -> Vec<Entity> {
        self.query(move |query| query.point_intersections(vec2(x, y), &SpatialFilter::default()))
    }
}
