//! Taking a step, with the game's writes and hooks.

use bevy_ecs::prelude::*;
use bevy_ecs::system::{StaticSystemParam, SystemParam, SystemParamItem};
use bevy_time::{Fixed, Time};
use chipmunk::{
    Body, BodyId, BodyType, CollisionPhase, Context, EditableArbiter, Error, Pose, Shape, ShapeId,
    SpaceView, StepHooks, Vect,
};

use crate::ledger::{Ledger, Lists};
use crate::{CollisionHooks, ContactPair, Physics, PhysicsKey};

pub fn step(mut physics: ResMut<Physics>, time: Res<Time<Fixed>>) {
    physics.step(time.timestep().as_secs_f64(), None);
}

pub fn step_with_hooks<H: SystemParam + 'static>(
    mut physics: ResMut<Physics>,
    time: Res<Time<Fixed>>,
    hooks: StaticSystemParam<H>,
) where
    for<'w, 's> SystemParamItem<'w, 's, H>: CollisionHooks,
{
    physics.step(time.timestep().as_secs_f64(), Some(&mut hooks.into_inner()));
}

impl Physics {
    fn step(&mut self, dt: f64, mut game: Option<&mut dyn CollisionHooks>) {
        if self.is_paused() {
            let Some(left) = self.steps_asked.checked_sub(1) else {
                // The game goes on applying them, and they must not pile up.
                let forces = self.lists.writes.values_mut().filter_map(|it| it.forces.as_mut());
                return forces.for_each(|forces| forces.keep_only_impulses());
            };
            self.steps_asked = left;
        }

        let Lists { writes, characters, .. } = &self.lists;
        let keys =
            writes.keys().filter(|key| !characters.contains_key(key)).chain(characters.keys());
        let steered: Vec<_> = keys.filter_map(|&key| Some(self.ledger.body(key)?.id)).collect();
        for &id in &steered {
            self.space.get_mut(id).map(Body::activate);
        }

        let before = self.space.step_count();
        while self.space.step_count() == before {
            let Self { space, ledger, lists, .. } = self;
            let game = game.as_mut().map(|game| &mut **game as _);
            match space.step_with(dt, &mut Hooks { ledger, lists, steered: &steered, game }) {
                Ok(()) => break,
                Err(Error::Unsolvable(id)) => self.set_aside_unsolvable(id),
                Err(Error::Diverged(id)) => self.stop_diverged(id),
                Err(error) => {
                    self.errors.report(None, error);
                    break;
                }
            }
        }
        self.has_stepped |= self.space.step_count() != before;
        self.lists.writes.clear();
    }

    /// Puts a body at rest where it was last seen.
    pub(crate) fn stop_diverged(&mut self, id: BodyId) {
        let found = self.ledger.find_body(&self.space[id]);
        let (entity, pose) = found.map(|(_, entity, record)| (entity, record.pose)).unzip();
        let Pose { position, angle } = pose.unwrap_or_default();
        self.errors.report(entity, "its motion overflowed, so it was stopped");
        if self.space.reset_body(id, position, angle).is_err() {
            self.remove_from_space(id);
        }
    }
}

struct Hooks<'a> {
    ledger: &'a mut Ledger,
    lists: &'a mut Lists,
    steered: &'a [BodyId],
    game: Option<&'a mut dyn CollisionHooks>,
}

impl Hooks<'_> {
    fn ask(
        &mut self,
        arbiter: &mut EditableArbiter,
        space: &SpaceView,
        hook: impl FnOnce(&mut dyn CollisionHooks, ContactPair) -> bool,
    ) -> bool {
        let key = |shape: ShapeId| PhysicsKey::from_user_data(space[shape].user_data());
        let parties = arbiter.shapes().map(|shape| self.ledger.party(key(shape)));
        let (Some(game), [Some(a), Some(b)]) = (&mut self.game, parties) else { return true };
        hook(
            *game,
            ContactPair { colliders: [a.collider, b.collider], bodies: [a.body, b.body], arbiter },
        )
    }
}

impl StepHooks for Hooks<'_> {
    fn wants_phase(&self, phase: CollisionPhase) -> bool {
        self.game.is_some() && matches!(phase, CollisionPhase::Begin | CollisionPhase::PreSolve)
    }

    fn wants_shape(&self, shape: &Shape) -> bool {
        let game = self.game.as_ref();
        game.zip(self.ledger.entity_of(shape)).is_some_and(|(game, collider)| game.wants(collider))
    }

    fn wanted_bodies(&self) -> Option<&[BodyId]> {
        Some(self.steered)
    }

    fn begin(&mut self, arbiter: &mut EditableArbiter, cx: &mut Context) -> bool {
        self.ask(arbiter, &cx.space, |game, pair| game.begin(pair))
    }

    fn pre_solve(&mut self, arbiter: &mut EditableArbiter, cx: &mut Context) -> bool {
        self.ask(arbiter, &cx.space, |game, pair| game.pre_solve(pair))
    }

    fn velocity(
        &mut self,
        body: &mut Body,
        gravity: Vect,
        _: f64,
        dt: f64,
        cx: &mut Context,
    ) -> bool {
        let Some((key, ..)) = self.ledger.find_body(body) else { return true };
        if let Some(writes) = self.lists.writes.get_mut(&key) {
            writes.apply_velocity(body);
            if let Some(forces) = writes.forces.filter(|_| body.body_type() == BodyType::Dynamic) {
                forces.apply_to(body);
            }
        }
        let Some((platformer, input)) = self.lists.characters.get_mut(&key) else { return true };
        platformer.update(body, *input, gravity, dt, &cx.space);
        false
    }
}
