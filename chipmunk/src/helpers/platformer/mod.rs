//! A character that runs and jumps.

mod def;
mod input;
mod surroundings;

pub use self::def::PlatformerDef;
pub use self::input::PlatformerInput;
use self::surroundings::{Surface, Surroundings, is_in_reach};
use crate::math::{self, lerp_const};
use crate::{Body, BodyId, EditableArbiter, Error, ShapeId, SpaceView, Vect, vect};

crate::serial::stored! {
    first_fields: 3, serde(deny_unknown_fields);

    /// The ground or wall that a [`Platformer`] is on.
    #[derive(Clone, Copy, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct Footing {
        /// The shape.
        #[mark(Id)]
        pub shape: ShapeId,
        /// Out of its surface, of length one.
        pub normal: Vect,
        /// How fast its surface moves there, a conveyor's motion included.
        pub velocity: Vect,
    }
}

/// The seconds left of something, if it is under way.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Timer(
    #[cfg_attr(feature = "serde", serde(with = "crate::serial::real::optional"))] Option<f64>,
);

impl Timer {
    fn tick(&mut self, dt: f64) {
        self.0 = self.0.map(|left| left - dt).filter(|&left| left > -dt / 2.0);
    }

    fn runs(self) -> bool {
        self.0.is_some()
    }
}

crate::serial::stored! {
    first_fields: 16, serde(default, deny_unknown_fields);

    /// A controller for the hero of a platform game.
    ///
    /// It runs, steers in the air, jumps, stands still on slopes and corners, rides platforms and
    /// conveyors, pushes crates, and slides down, clings to and jumps off walls. It looks a step ahead,
    /// so it does not sink into what it runs or falls against: in a static shape it stays within twice
    /// the [collision slop](SpaceView::collision_slop).
    ///
    /// It is plain data. Keep it in the space's state, where it is rewound and saved with the space,
    /// and call [`update`](Self::update) from the velocity function of a dynamic body. Give that body
    /// an infinite moment, and shapes without friction or elasticity.
    ///
    /// Up is against gravity. Right starts out along the x axis, and turns as gravity does.
    ///
    /// ```
    /// use chipmunk::{BodyDef, Platformer, PlatformerInput, ShapeDef, Space};
    ///
    /// #[derive(Clone, Default)]
    /// struct Game { hero: Platformer, input: PlatformerInput }
    ///
    /// let mut space = Space::with_state(Game::default());
    /// space.set_gravity([0.0, -1500.0]);
    /// space.add_shape(space.static_body(), ShapeDef::segment([-500.0, 0.0], [500.0, 0.0]))?;
    ///
    /// let hero = space.add_body(BodyDef::dynamic(1.0, f64::INFINITY).position([0.0, 40.0]))?;
    /// space.add_shape(hero, ShapeDef::centered_rect(20.0, 30.0))?;
    /// space.set_velocity_func(hero, |body, gravity, _, dt, cx| {
    ///     cx.state.hero.update(body, cx.state.input, gravity, dt, &cx.space);
    /// })?;
    ///
    /// space.state_mut().input.run = 1.0;
    /// for _ in 0..60 {
    ///     space.step(1.0 / 60.0)?;
    /// }
    /// assert!(space.state().hero.ground().is_some());
    /// assert_eq!(space[hero].velocity().x.round(), 240.0);
    /// # Ok::<(), chipmunk::Error>(())
    /// ```
    #[doc(alias = "character")]
    #[derive(Clone, Debug, PartialEq)]
    pub struct Platformer {
        #[cfg_attr(feature = "serde", serde(deserialize_with = "PlatformerDef::deserialize_checked"))]
        def: PlatformerDef,
        up: Vect,
        right: Vect,
        ground: Option<Footing>,
        wall: Option<Footing>,
        #[mark(Bool)]
        clinging: bool,
        /// What it last stood on or touched, and can jump from while `grace` runs.
        foothold: Option<Footing>,
        grace: Timer,
        jump_wish: Timer,
        no_steering: Timer,
        jump_was_held: bool,
        /// Whether it rises from a jump that has not been cut short.
        jumping: bool,
        /// The velocity of what it last stood on or jumped from. In the air it steers relative to that.
        carried: Vect,
        /// The velocity that it was last given, and what was held back of it to arrive gently.
        given: Vect,
        held_back: Vect,
        /// Its body, while that is to fall through one-way platforms.
        dropping: Option<BodyId>,
    }
}

impl Default for Platformer {
    fn default() -> Self {
        Self {
            def: PlatformerDef::default(),
            up: vect(0.0, 1.0),
            right: vect(1.0, 0.0),
            ground: None,
            wall: None,
            clinging: false,
            foothold: None,
            grace: Timer(None),
            jump_wish: Timer(None),
            no_steering: Timer(None),
            jump_was_held: false,
            jumping: false,
            carried: Vect::ZERO,
            given: Vect::ZERO,
            held_back: Vect::ZERO,
            dropping: None,
        }
    }
}

impl Platformer {
    /// A controller with these settings.
    ///
    /// # Errors
    ///
    /// If a setting is negative, NaN or past its stated bound. Only the accelerations and the
    /// speeds of falling and sliding may be infinite. Heights and the other speeds may be at most
    /// [`MAX_EXTENT`](crate::limits::MAX_EXTENT).
    pub fn new(def: PlatformerDef) -> Result<Self, Error> {
        def.check().map(|()| Self { def, ..Self::default() })
    }

    /// Its settings.
    #[must_use]
    pub fn def(&self) -> PlatformerDef {
        self.def
    }

    /// Changes its settings, even in mid-jump.
    ///
    /// # Errors
    ///
    /// As for [`new`](Self::new).
    pub fn set_def(&mut self, def: PlatformerDef) -> Result<(), Error> {
        def.check().map(|()| self.def = def)
    }

    /// The ground that it stands on.
    #[must_use]
    pub fn ground(&self) -> Option<Footing> {
        self.ground
    }

    /// The wall that it touches: a surface within 17° of upright, on a body that is not dynamic.
    #[must_use]
    pub fn wall(&self) -> Option<Footing> {
        self.wall
    }

    /// Whether it holds on to its [`wall`](Self::wall).
    #[must_use]
    pub fn is_clinging(&self) -> bool {
        self.clinging
    }

    /// Makes a platform solid from above only, for the character and every other body. Return it
    /// from `pre_solve` in the wildcard handler of your [`one_way_type`](PlatformerDef#structfield.one_way_type).
    ///
    /// ```
    /// use chipmunk::{Platformer, PlatformerDef, Space};
    ///
    /// const LEDGE: u64 = 7;
    ///
    /// let hero = Platformer::new(PlatformerDef::default().one_way_type(LEDGE))?;
    /// let mut space = Space::with_state(hero);
    /// space.add_wildcard_handler(LEDGE).pre_solve(|arbiter, cx| cx.state.one_way(arbiter));
    /// # Ok::<(), chipmunk::Error>(())
    /// ```
    pub fn one_way(&self, arbiter: &mut EditableArbiter) -> bool {
        let from_above = arbiter.normal().dot(self.up) >= self.level();
        (from_above && self.dropping != Some(arbiter.bodies()[1])) || arbiter.ignore()
    }

    /// Sets the body's velocity for one step, in place of [`Body::update_velocity`]. Forces and
    /// impulses still act on it, as do its own [gravity scale](Body::gravity_scale) and
    /// [damping](Body::linear_damping). The space's damping does not, and it stays awake.
    ///
    /// A body that would move by more than [`MAX_EXTENT`](crate::limits::MAX_EXTENT) in the step has
    /// [`Diverged`](Error::Diverged). The controller then forgets what it was doing, so
    /// [`reset_body`](crate::Space::reset_body) is the whole cure.
    ///
    /// # Panics
    ///
    /// Unless `gravity` and `dt` are finite. With a `dt` of zero or less it does nothing.
    #[track_caller]
    pub fn update(
        &mut self,
        body: &mut Body,
        input: PlatformerInput,
        gravity: impl Into<Vect>,
        dt: f64,
        space: &SpaceView,
    ) {
        if dt <= 0.0 {
            return;
        }
        let (gravity, pushed_to) = (gravity.into(), body.velocity());
        body.update_velocity(gravity, 1.0, dt);
        let gravity = gravity * body.gravity_scale();
        if !is_in_reach(body.velocity() * dt) {
            return self.diverge(body);
        }
        let run = if input.run.is_nan() { 0.0 } else { input.run.clamp(-1.0, 1.0) };
        let step = Step { input: input.run(run), gravity: gravity.length(), dt };
        self.orient(gravity);
        self.listen(body, step);

        let mut velocity = body.velocity() - gravity * dt;
        if pushed_to.near(self.given, self.jolt(step)) {
            velocity += self.held_back;
        }
        let velocity = self.steer(velocity, &Surroundings::new(self, body, dt, space), step);
        if is_in_reach(velocity * dt) { body.set_velocity(velocity) } else { self.diverge(body) }
    }

    fn diverge(&mut self, body: &mut Body) {
        // No setter takes an infinite velocity, but one can overflow, and the step then reports it.
        body.set_velocity([f64::MAX, f64::MAX]);
        body.update_velocity(Vect::ZERO, 2.0, 0.0);
        let Self { def, up, right, .. } = *self;
        *self = Self { def, ..Self::default() };
        if up.is_finite() && right.is_finite() {
            (self.up, self.right) = (up, right);
        }
    }

    /// The cosine of the steepest ground, with room for rounding.
    fn level(&self) -> f64 {
        Vect::for_angle(self.def.max_slope).x - 1e-9
    }

    /// The least change of velocity that is a blow from outside, not the solver's bearing its weight.
    fn jolt(&self, step: Step) -> f64 {
        (2.0 * step.gravity * step.dt).max(self.def.run_speed / 8.0)
    }

    fn orient(&mut self, gravity: Vect) {
        if gravity.length_sq().is_normal() {
            self.up = -gravity.normalize();
            let right = self.up.rperp();
            self.right = if right.dot(self.right) < 0.0 { -right } else { right };
        }
    }

    fn listen(&mut self, body: &Body, Step { input, dt, .. }: Step) {
        for timer in [&mut self.grace, &mut self.jump_wish, &mut self.no_steering] {
            timer.tick(dt);
        }
        if input.jump && !self.jump_was_held {
            self.jump_wish = Timer(Some(self.def.jump_buffer));
        }
        self.jump_was_held = input.jump;
        self.dropping = input.drop.then(|| body.id());
    }

    fn steer(&mut self, mut velocity: Vect, around: &Surroundings, step: Step) -> Vect {
        let ground = self.find_footing(&mut velocity, around, step);
        velocity = match ground {
            Some(ground) => self.walk(velocity, ground, step),
            None => self.fly(velocity, step),
        };
        velocity = self.jump(velocity, step);

        let ground = ground.filter(|_| self.ground.is_some());
        let wanted = around.slide(velocity, self.ground);
        let settle = ground.map_or(0.0, |it| it.room / it.footing.normal.dot(self.up) / step.dt);
        self.given = around.approach(wanted - self.up * settle, self.ground);
        self.held_back = wanted - self.given;

        // Its weight acts square to the ground, so that the solver has no slide to make of it, and
        // only while the ground is there to bear it.
        let bearer = ground.filter(|ground| around.bears(ground, self.given));
        self.given - bearer.map_or(Vect::ZERO, |it| it.footing.normal * (step.gravity * step.dt))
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
        let ground = around.ground(step.input.run, |footing| last.is_some() || stays_on(footing));
        let ground =
            ground.or_else(|| around.ground_below(moving.length() + last?.velocity.length()));
        match (last, ground) {
            // It keeps up with a platform, however sharply that turns.
            (Some(last), Some(now)) if !now.yields && last.shape == now.footing.shape => {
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

    fn walk(&mut self, velocity: Vect, ground: Surface, step: Step) -> Vect {
        let Footing { normal, velocity: carried, .. } = ground.footing;
        (self.carried, self.jumping, self.no_steering) = (carried, false, Timer(None));
        let forward = self.right - self.up * (normal.dot(self.right) / normal.dot(self.up));
        let gain = self.run(velocity, self.def.ground_acceleration, step);
        if ground.yields && ground.room == 0.0 {
            // The solver shares out its landing with what it lands on.
            return velocity + forward * gain;
        }
        carried + forward * ((velocity - carried).dot(self.right) + gain)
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

/// What holds for one update.
#[derive(Clone, Copy)]
struct Step {
    input: PlatformerInput,
    /// Its strength.
    gravity: f64,
    dt: f64,
}
