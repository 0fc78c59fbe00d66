//! From a player's input and a character's surroundings to its velocity.

use super::surroundings::{Surface, Surroundings};
use super::walking::Walk;
use super::{Footing, Platformer, PlatformerInput, Timer};
use crate::math::{self, lerp_const};
use crate::{Body, BodyType, Vect};

/// What holds for one update.
#[derive(Clone, Copy)]
pub struct Step {
    pub input: PlatformerInput,
    /// Its strength.
    pub gravity: f64,
    pub dt: f64,
}

impl Platformer {
    /// The least change of velocity that is a blow from outside, not the solver's bearing its weight.
    fn jolt(&self, step: Step) -> f64 {
        (2.0 * step.gravity * step.dt).max(self.def.run_speed / 8.0)
    }

    /// What it gets back of the velocity that it held back, unless a blow has come between.
    pub(super) fn regained(&self, pushed_to: Vect, step: Step) -> Vect {
        let is_undisturbed =
            |axis: &Vect| (pushed_to - self.given).dot(*axis).abs() < self.jolt(step);
        let axes = [self.up, self.right].into_iter().filter(is_undisturbed);
        axes.map(|axis| axis * self.held_back.dot(axis)).sum()
    }

    pub(super) fn listen(&mut self, Step { input, dt, .. }: Step) {
        for timer in [&mut self.grace, &mut self.jump_wish, &mut self.no_steering] {
            timer.tick(dt);
        }
        if input.jump && !self.jump_was_held {
            self.jump_wish = Timer(Some(self.def.jump_buffer));
        }
        self.jump_was_held = input.jump;
    }

    pub(super) fn steer(
        &mut self,
        body: &Body,
        mut velocity: Vect,
        around: &Surroundings,
        step: Step,
    ) -> Vect {
        let last = self.ground;
        let ground = self.find_footing(&mut velocity, around, step);
        velocity = match ground {
            Some(ground) => self.run_on(velocity, ground, step),
            None => self.fly(velocity, step),
        };
        velocity = self.jump(velocity, step);

        let Some(ground) = ground.filter(|_| self.ground.is_some()) else {
            let wanted = around.slide(velocity, None);
            self.given = around.approach(wanted, None, |_| true);
            (self.held_back, self.anchor) = (wanted - self.given, None);
            return self.given;
        };
        let slip = self.keep_place(body, velocity, last, &ground, around);
        self.walk(velocity, slip, &ground, around);

        // Its weight acts square to the ground, so that the solver has no slide to make of it, and
        // only while the ground is there to bear it.
        let weight = if around.bears(&ground, self.given) { step.gravity * step.dt } else { 0.0 };
        self.given - ground.footing.normal * weight
    }

    /// Finds its ground and wall, and returns the ground.
    fn find_footing(
        &mut self,
        velocity: &mut Vect,
        around: &Surroundings,
        step: Step,
    ) -> Option<Surface> {
        let (moving, jolt) = (*velocity, self.jolt(step));
        let stays_on = |footing: &Footing| (moving - footing.velocity).dot(footing.normal) <= jolt;
        let last = self.ground.filter(stays_on);
        let holds = |footing: &Footing| last.is_some() || stays_on(footing);
        let ground = around.ground(step.input.run, holds).or_else(|| match last {
            Some(last) => around.ground_after(&last, moving),
            None => around.ground_below(0.0).filter(|ground| stays_on(&ground.footing)),
        });
        match (last, ground) {
            // It keeps up with a platform, however sharply that turns.
            (Some(last), Some(now)) if !now.yields && around.is_one_piece(&last, &now) => {
                *velocity += now.footing.velocity - last.velocity;
            }
            // Following a ledge's rounded corner must not throw it downwards.
            (Some(last), None) => {
                *velocity += self.up * (last.velocity - moving).dot(self.up).max(0.0)
            }
            _ => {}
        }
        self.ground = ground.map(|ground| ground.footing);
        self.wall = around.wall(step.input.run).filter(stays_on);
        self.clinging = false;

        let wall = self.wall.filter(|_| self.def.wall_jump_height > 0.0);
        if let Some(foothold) = self.ground.or(wall) {
            (self.foothold, self.grace) = (Some(foothold), Timer(Some(self.def.grace_time)));
        }
        ground
    }

    /// The change of speed to the right that a step of running makes.
    fn run(&self, velocity: Vect, acceleration: f64, step: Step) -> f64 {
        let speed = (velocity - self.carried).dot(self.right);
        lerp_const(speed, step.input.run * self.def.run_speed, acceleration * step.dt) - speed
    }

    fn run_on(&mut self, velocity: Vect, ground: Surface, step: Step) -> Vect {
        let Footing { normal, velocity: carried, .. } = ground.footing;
        (self.carried, self.jumping, self.no_steering) = (carried, false, Timer(None));
        let forward = self.right - self.up * (normal.dot(self.right) / normal.dot(self.up));
        let gain = self.run(velocity, self.def.ground_acceleration, step);
        if ground.yields && ground.touches {
            // The solver shares out its landing with what it lands on.
            return velocity + forward * gain;
        }
        carried + forward * ((velocity - carried).dot(self.right) + gain)
    }

    /// How far to the right it must go to be back at its place on moving ground. It follows that
    /// ground a step late and in straight lines, so without this it would creep away.
    fn keep_place(
        &mut self,
        body: &Body,
        velocity: Vect,
        last: Option<Footing>,
        ground: &Surface,
        around: &Surroundings,
    ) -> f64 {
        let (platform, tangent) = (&around.space[ground.body], ground.footing.normal.perp());
        let is_left_alone = around.contacts.iter().all(|contact| contact.body == ground.body);
        let is_idle =
            (velocity - ground.motion).dot(self.right).abs() * around.dt < around.skin() / 64.0;
        let anchor = self.anchor.take();
        if !is_left_alone || !is_idle || platform.body_type() == BodyType::Static {
            return 0.0;
        }
        let slip = anchor.zip(last).and_then(|(anchor, last)| {
            let slip = (platform.local_to_world(anchor) - body.position()).dot(tangent);
            // More than the ground can have caused is the game's doing.
            let turning = platform.angular_velocity().abs() * around.figure.height;
            let speed = ground.motion.length() + last.velocity.length() + turning;
            let is_creep = slip.abs() <= 2.0 * speed * around.dt + around.skin();
            (is_creep && around.is_one_piece(&last, ground)).then_some(slip)
        });
        self.anchor = slip.and(anchor).or(Some(platform.world_to_local(body.position())));
        slip.map_or(0.0, |slip| {
            (tangent * slip - ground.footing.normal * ground.room).dot(self.right)
        })
    }

    /// Turns its velocity over the ground into the one that takes it where that ground leads.
    fn walk(&mut self, velocity: Vect, slip: f64, ground: &Surface, around: &Surroundings) {
        let distance = (velocity - ground.motion).dot(self.right) * around.dt + slip;
        let walk = Walk::new(around, ground, distance);
        let is_held_back = around.contacts.iter().any(|contact| walk.leads_past(contact));
        let is_climbing = walk.has_stepped_up || is_held_back;
        let wanted = if is_climbing { velocity } else { around.slide(velocity, self.ground) };
        self.given = if ground.yields && ground.touches && !is_climbing {
            let tangent = ground.footing.normal.perp();
            let back = tangent * (slip / tangent.dot(self.right) / around.dt);
            around.approach(wanted + back, self.ground, |_| true)
        } else {
            // The solver would keep it off a stair that it touches, so then it only rises at first.
            let way =
                if is_held_back { self.up * walk.end.dot(self.up).max(0.0) } else { walk.end };
            // A contact with the stair's edge would steer its next step.
            let clearance = if is_climbing { 2.0 * around.skin() } else { 0.0 };
            let planned = ground.motion + (way + self.up * clearance) * (1.0 / around.dt);
            // The walk has allowed for all that moves as its ground does.
            let moves_apart = |it: &Surface| it.body != ground.body && it.motion != ground.motion;
            around.approach(planned, self.ground, moves_apart)
        };
        self.held_back = wanted - self.given;
    }

    fn fly(&mut self, mut velocity: Vect, step: Step) -> Vect {
        if !self.no_steering.runs() {
            velocity += self.right * self.run(velocity, self.def.air_acceleration, step);
        }
        let rise = velocity.dot(self.up);
        let mut next =
            math::max(rise - step.gravity * step.dt, math::min(rise, -self.def.max_fall_speed));
        if let Some(wall) = self.wall {
            let wall_rise = wall.velocity.dot(self.up);
            if step.input.cling && next <= wall_rise {
                self.clinging = true;
                return wall.velocity;
            }
            if step.input.run * wall.normal.dot(self.right) < 0.0 {
                next = math::max(next, wall_rise - self.def.wall_slide_speed);
            }
        }
        velocity + self.up * (next - rise)
    }

    fn jump(&mut self, mut velocity: Vect, step: Step) -> Vect {
        if let Some(from) = self.foothold.filter(|_| self.grace.runs() && self.jump_wish.runs()) {
            let off_wall = from.normal.dot(self.up) < self.level();
            let height = if off_wall { self.def.wall_jump_height } else { self.def.jump_height };
            // A body moves before gravity slows it, which adds half a step of rise.
            let speed = (2.0 * step.gravity * height).sqrt() - step.gravity * step.dt / 2.0;
            velocity += self.up * (speed - (velocity - from.velocity).dot(self.up)).max(0.0);
            if off_wall {
                let away = self.def.wall_jump_speed.copysign(from.normal.dot(self.right));
                velocity += self.right * (away - (velocity - from.velocity).dot(self.right));
                self.no_steering = Timer(Some(self.def.wall_jump_time));
            }
            (self.ground, self.foothold, self.jump_wish) = (None, None, Timer(None));
            (self.carried, self.jumping, self.clinging) = (from.velocity, true, false);
        }
        let rise = (velocity - self.carried).dot(self.up);
        if self.jumping && !step.input.jump && rise > 0.0 {
            velocity -= self.up * (rise * (1.0 - self.def.jump_cut));
        }
        self.jumping &= step.input.jump && rise > 0.0;
        velocity
    }
}
