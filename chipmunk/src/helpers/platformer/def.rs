//! How a character handles.

use crate::check::Rule;
use crate::limits::MAX_EXTENT;
use crate::property::builders;
use crate::{Error, Subject};

const SUBJECT: Subject = Subject::Named("platformer definition");

crate::serial::stored! {
    first_fields: 14, serde(default, deny_unknown_fields);

    /// How a [`Platformer`](crate::Platformer) handles, as plain data.
    ///
    /// Times are in seconds. The defaults suit pixels: a character 30 tall, under a gravity of 1,500.
    ///
    /// ```
    /// use chipmunk::{Platformer, PlatformerDef};
    ///
    /// let on_ice = Platformer::new(PlatformerDef::default().ground_acceleration(300.0))?;
    /// assert_eq!(on_ice.def().run_speed, 240.0);
    /// # Ok::<(), chipmunk::Error>(())
    /// ```
    #[derive(Clone, Copy, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct PlatformerDef {
        /// Its top speed over the ground, measured level.
        /// By default 240.
        #[cfg_attr(feature = "serde", serde(with = "crate::serial::real"))]
        pub run_speed: f64,
        /// How fast it speeds up and stops on the ground. Times its mass, it is the force with which it
        /// pushes.
        /// By default 2,400.
        #[cfg_attr(feature = "serde", serde(with = "crate::serial::real"))]
        pub ground_acceleration: f64,
        /// How fast it steers in the air.
        /// By default 1,400.
        #[cfg_attr(feature = "serde", serde(with = "crate::serial::real"))]
        pub air_acceleration: f64,
        /// The speed past which gravity does not pull it.
        /// By default 900.
        #[cfg_attr(feature = "serde", serde(with = "crate::serial::real"))]
        pub max_fall_speed: f64,
        /// The steepest slope that counts as ground, in radians, up to 1.25.
        /// By default 0.875, just over 50°.
        #[cfg_attr(feature = "serde", serde(with = "crate::serial::real"))]
        pub max_slope: f64,
        /// How high it jumps while the button is held.
        /// By default 80.
        #[cfg_attr(feature = "serde", serde(with = "crate::serial::real"))]
        pub jump_height: f64,
        /// The share of its upward speed that it keeps when the button is let go, up to 1.
        /// By default 0.45.
        #[cfg_attr(feature = "serde", serde(with = "crate::serial::real"))]
        pub jump_cut: f64,
        /// For how long it can still jump after leaving a ledge or wall.
        /// By default 0.1.
        #[cfg_attr(feature = "serde", serde(with = "crate::serial::real"))]
        pub grace_time: f64,
        /// For how long a press of the button waits for something to jump from.
        /// By default 0.1.
        #[cfg_attr(feature = "serde", serde(with = "crate::serial::real"))]
        pub jump_buffer: f64,
        /// How fast it slides down a wall that it pushes against. Infinity turns that off.
        /// By default 90.
        #[cfg_attr(feature = "serde", serde(with = "crate::serial::real"))]
        pub wall_slide_speed: f64,
        /// How high it jumps off a wall. Zero turns that off.
        /// By default 70.
        #[cfg_attr(feature = "serde", serde(with = "crate::serial::real"))]
        pub wall_jump_height: f64,
        /// How fast a wall jump takes it away from the wall.
        /// By default 240.
        #[cfg_attr(feature = "serde", serde(with = "crate::serial::real"))]
        pub wall_jump_speed: f64,
        /// For how long it cannot steer after a wall jump.
        /// By default 0.15.
        #[cfg_attr(feature = "serde", serde(with = "crate::serial::real"))]
        pub wall_jump_time: f64,
        /// The collision type of platforms that [`Platformer::one_way`](crate::Platformer::one_way)
        /// makes one-way, if any. [One-way shapes](crate::Shape::one_way) need none.
        #[mark(Option)]
        #[cfg_attr(feature = "serde", serde(with = "crate::serial::whole::optional"))]
        pub one_way_type: Option<u64>,
        /// The highest stair that it walks up, and keeps to the ground down. Zero turns that off.
        /// By default `None`, which stands for a fifth of its own height.
        #[cfg_attr(feature = "serde", serde(with = "crate::serial::real::optional"))]
        pub step_height: Option<f64>,
    }
}

impl Default for PlatformerDef {
    fn default() -> Self {
        Self {
            run_speed: 240.0,
            ground_acceleration: 2400.0,
            air_acceleration: 1400.0,
            max_fall_speed: 900.0,
            max_slope: 0.875,
            jump_height: 80.0,
            jump_cut: 0.45,
            grace_time: 0.1,
            jump_buffer: 0.1,
            wall_slide_speed: 90.0,
            wall_jump_height: 70.0,
            wall_jump_speed: 240.0,
            wall_jump_time: 0.15,
            one_way_type: None,
            step_height: None,
        }
    }
}

impl PlatformerDef {
    builders!(
        run_speed: f64,
        ground_acceleration: f64,
        air_acceleration: f64,
        max_fall_speed: f64,
        max_slope: f64,
        jump_height: f64,
        jump_cut: f64,
        grace_time: f64,
        jump_buffer: f64,
        wall_slide_speed: f64,
        wall_jump_height: f64,
        wall_jump_speed: f64,
        wall_jump_time: f64,
    );

    /// Sets [`one_way_type`](#structfield.one_way_type).
    #[must_use]
    pub fn one_way_type(mut self, collision_type: u64) -> Self {
        self.one_way_type = Some(collision_type);
        self
    }

    /// Sets [`step_height`](#structfield.step_height).
    #[must_use]
    pub fn step_height(mut self, step_height: f64) -> Self {
        self.step_height = Some(step_height);
        self
    }

    pub(super) fn check(&self) -> Result<(), Error> {
        self.check_stored()?;
        SUBJECT.at_most("run_speed", self.run_speed, MAX_EXTENT)
    }

    /// A file of version 1 may hold any top speed, which a character need never have reached.
    fn check_stored(&self) -> Result<(), Error> {
        SUBJECT.number("run_speed", self.run_speed, Rule::NonNegative)?;
        SUBJECT.number(
            "ground_acceleration",
            self.ground_acceleration,
            Rule::NonNegativeOrInfinite,
        )?;
        SUBJECT.number("air_acceleration", self.air_acceleration, Rule::NonNegativeOrInfinite)?;
        SUBJECT.number("max_fall_speed", self.max_fall_speed, Rule::NonNegativeOrInfinite)?;
        SUBJECT.number("max_slope", self.max_slope, Rule::NonNegative)?;
        SUBJECT.length("jump_height", self.jump_height)?;
        SUBJECT.number("jump_cut", self.jump_cut, Rule::NonNegative)?;
        SUBJECT.number("grace_time", self.grace_time, Rule::NonNegative)?;
        SUBJECT.number("jump_buffer", self.jump_buffer, Rule::NonNegative)?;
        SUBJECT.number("wall_slide_speed", self.wall_slide_speed, Rule::NonNegativeOrInfinite)?;
        SUBJECT.length("wall_jump_height", self.wall_jump_height)?;
        SUBJECT.length("wall_jump_speed", self.wall_jump_speed)?;
        SUBJECT.number("wall_jump_time", self.wall_jump_time, Rule::NonNegative)?;
        SUBJECT.length("step_height", self.step_height.unwrap_or(0.0))?;
        if self.max_slope > 1.25 {
            return Err(SUBJECT.invalid("max_slope", self.max_slope, "at most 1.25 radians"));
        }
        if self.jump_cut > 1.0 {
            return Err(SUBJECT.invalid("jump_cut", self.jump_cut, "at most 1"));
        }
        Ok(())
    }

    #[cfg(feature = "serde")]
    pub(super) fn deserialize_checked<'de, D: serde::Deserializer<'de>>(
        deserializer: D,
    ) -> Result<Self, D::Error> {
        let def: Self = serde::Deserialize::deserialize(deserializer)?;
        def.check_stored().map(|()| def).map_err(serde::de::Error::custom)
    }
}
