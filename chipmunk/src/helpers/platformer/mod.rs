//! A character that runs and jumps.

mod def;
mod figure;
mod input;
mod sliding;
mod steering;
mod surroundings;
mod walking;

pub use self::def::PlatformerDef;
use self::figure::is_in_reach;
pub use self::input::PlatformerInput;
use self::steering::Step;
use self::surroundings::Surroundings;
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
    /// It runs, steers in the air, jumps, stands still on slopes and corners, takes stairs, rides
    /// platforms and conveyors, pushes crates, drops through [one-way platforms](crate::Shape::one_way),
    /// and slides down, clings to and jumps off walls. It looks a step ahead,
    /// so it does not sink into what it runs or falls against: in a static shape it stays within twice
    /// the [collision slop](SpaceView::collision_slop).
    ///
    /// It is plain data. Keep it in the space's state, where it is rewound and saved with the space,
    /// and call [`update`](Self::update) from the velocity function of a dynamic body, or from a step's
    /// hooks. Give that body an infinite moment, and shapes without friction or elasticity.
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
        /// The velocity that it was last given, and what that lacks of its true one: it arrives
        /// gently, and takes a stair in one step.
        given: Vect,
        held_back: Vect,
        /// Its body, while that is to fall through one-way platforms.
        dropping: Option<BodyId>,
        /// Whether it has been given a gravity, and so knows where up is.
        is_oriented: bool,
        /// Where it stands idle on moving ground, in the coordinates of that ground's body.
        anchor: Option<Vect>,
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
            is_oriented: false,
            anchor: None,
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

    /// Makes a platform solid from above only, for every character and every other body. Return it
    /// from `pre_solve` in the wildcard handler of your [`one_way_type`](PlatformerDef#structfield.one_way_type).
    ///
    /// Above is against gravity, however the platform lies. If its top is always the same side,
    /// [`ShapeDef::one_way`](crate::ShapeDef::one_way) is simpler, and needs no handler.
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
        let up = self.is_oriented.then_some(self.up).or(arbiter.raw.up()).unwrap_or(self.up);
        let holds = arbiter.raw.hold_from(up) && arbiter.normal().dot(up) >= self.level();
        // A crate that tips over a seam meets a piece sideways, and must be asked about again.
        holds || !arbiter.raw.is_shallow(up) && arbiter.ignore()
    }

    /// Sets the body's velocity for one step, in place of [`Body::update_velocity`]. Forces and
    /// impulses still act on it, as do its own [gravity scale](Body::gravity_scale) and
    /// [damping](Body::linear_damping). The space's damping does not, and it stays awake.
    /// It makes the body's shapes [seamless](crate::Shape::is_seamless), and sets
    /// [`drops_through`](Body::drops_through) while it drops.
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
        self.listen(step);

        let velocity = body.velocity() - gravity * dt + self.regained(pushed_to, step);
        let mut around = Surroundings::felt(self, body, dt, space);
        let was_dropping = self.dropping.is_some();
        let drops = input.drop || was_dropping && around.is_starting_to_drop();
        // While it has no wish of its own, the body's setting is the game's.
        around.dropping = drops || around.dropping && !was_dropping;
        self.dropping = drops.then(|| body.id());

        let (velocity, dropping) = (self.steer(body, velocity, &around, step), around.dropping);
        body.set_drops_through(dropping);
        body.raw.make_seamless();
        if is_in_reach(velocity * dt) { body.set_velocity(velocity) } else { self.diverge(body) }
    }

    /// Forgets what it was doing, and finds the [`ground`](Self::ground) under the body as that
    /// lies now. Call it after spawning or teleporting the body, to know that before the next step.
    ///
    /// ```
    /// use chipmunk::{BodyDef, Platformer, ShapeDef, Space};
    ///
    /// let mut space = Space::new();
    /// space.add_shape(space.static_body(), ShapeDef::segment([-50.0, 0.0], [50.0, 0.0]))?;
    /// let body = space.add_body(BodyDef::dynamic(1.0, f64::INFINITY).position([0.0, 10.0]))?;
    /// space.add_shape(body, ShapeDef::circle(10.0))?;
    ///
    /// let mut hero = Platformer::default();
    /// hero.reset(&space[body], [0.0, -1500.0], &space);
    /// assert!(hero.ground().is_some());
    /// # Ok::<(), chipmunk::Error>(())
    /// ```
    #[doc(alias = "spawn", alias = "respawn")]
    pub fn reset(&mut self, body: &Body, gravity: impl Into<Vect>, space: &SpaceView) {
        self.forget();
        self.orient(gravity.into() * body.gravity_scale());
        // It only looks, so the length of a step plays no part.
        let mut around = Surroundings::seen(self, body, 1.0, space);
        around.dropping &= self.dropping.is_none();
        self.ground = around.ground_below(0.0).map(|ground| ground.footing);
        self.carried = self.ground.map_or(Vect::ZERO, |ground| ground.velocity);
    }

    fn diverge(&mut self, body: &mut Body) {
        // No setter takes an infinite velocity, but one can overflow, and the step then reports it.
        body.set_velocity([f64::MAX, f64::MAX]);
        body.update_velocity(Vect::ZERO, 2.0, 0.0);
        self.forget();
    }

    fn forget(&mut self) {
        // The next update needs `dropping` to undo what it has set on the body.
        let Self { def, up, right, dropping, is_oriented, .. } = *self;
        *self = Self { def, dropping, ..Self::default() };
        if up.is_finite() && right.is_finite() {
            (self.up, self.right, self.is_oriented) = (up, right, is_oriented);
        }
    }

    fn orient(&mut self, gravity: Vect) {
        if gravity.length_sq().is_normal() {
            (self.up, self.is_oriented) = (-gravity.normalize(), true);
            let right = self.up.rperp();
            self.right = if right.dot(self.right) < 0.0 { -right } else { right };
        }
    }

    /// The cosine of the steepest ground, with room for rounding.
    fn level(&self) -> f64 {
        Vect::for_angle(self.def.max_slope).x - 1e-9
    }
}
