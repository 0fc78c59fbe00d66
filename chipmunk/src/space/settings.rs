//! The settings of a space.

use crate::check::{OrPanic, Rule, describe};
use crate::data::{BroadPhase, SpaceDef, Stepper};
use crate::engine::{LockedSpace, RawWorld, Space, SpaceView};
use crate::error::{Error, Subject};
use crate::math::Vect;

#[track_caller]
fn update(world: &mut RawWorld, change: impl FnOnce(&mut SpaceDef)) {
    let mut def = world.settings();
    change(&mut def);
    world.configure(&def, Subject::SPACE).or_panic();
}

macro_rules! settings {
    ($($(#[doc = $doc:literal])+ [$c_get:literal, $c_set:literal] $get:ident, $set:ident, $rule:ident;)*) => {
        impl SpaceView {$(
            $(#[doc = $doc])+
            #[doc(alias = $c_get)]
            #[must_use]
            pub fn $get(&self) -> f64 {
                self.to_def().$get
            }
        )*}

        settings!(@setters Space $($c_set $get $set $rule)*);
        settings!(@setters LockedSpace $($c_set $get $set $rule)*);
    };

    (@setters $space:ident $($c_set:literal $get:ident $set:ident $rule:ident)*) => {
        impl<S> $space<S> {
            /// Sets [`gravity`](SpaceView::gravity). As in C, it wakes about half of the sleeping
            /// groups. With [corrections](Space::set_corrections), a change wakes them all.
            ///
            /// # Panics
            ///
            /// Unless it is finite.
            #[doc(alias = "cpSpaceSetGravity")]
            #[track_caller]
            pub fn set_gravity(&mut self, gravity: impl Into<Vect>) {
                let gravity = gravity.into();
                update(&mut self.view_mut().raw, |def| def.gravity = gravity);
                if !self.corrections() {
                    self.view_mut().raw.wake_every_other_island();
                }
            }

            /// Sets [`iterations`](SpaceView::iterations).
            ///
            /// # Panics
            ///
            /// Unless it is between 1 and [`MAX_ITERATIONS`](crate::limits::MAX_ITERATIONS).
            #[doc(alias = "cpSpaceSetIterations")]
            #[track_caller]
            pub fn set_iterations(&mut self, iterations: u32) {
                update(&mut self.view_mut().raw, |def| def.iterations = iterations);
            }

            /// Sets [`collision_persistence`](SpaceView::collision_persistence).
            ///
            /// # Panics
            ///
            /// Unless it is between 1 and [`MAX_COLLISION_PERSISTENCE`](crate::limits::MAX_COLLISION_PERSISTENCE).
            #[doc(alias = "cpSpaceSetCollisionPersistence")]
            #[track_caller]
            pub fn set_collision_persistence(&mut self, steps: u32) {
                update(&mut self.view_mut().raw, |def| def.collision_persistence = steps);
            }

            $(
                #[doc = concat!("Sets [`", stringify!($get), "`](SpaceView::", stringify!($get), ").")]
                ///
                /// # Panics
                ///
                #[doc = concat!("Unless it is ", describe!($rule), ".")]
                #[doc(alias = $c_set)]
                #[track_caller]
                pub fn $set(&mut self, $get: f64) {
                    update(&mut self.view_mut().raw, |def| def.$get = $get);
                }
            )*
        }
    };
}

settings! {
    /// The share of its velocity that a body keeps after a second. 1 by default.
    ["cpSpaceGetDamping", "cpSpaceSetDamping"]
    damping, set_damping, NonNegative;

    /// The speed below which a body counts as resting, in length a second. Zero, the default,
    /// stands for the speed that gravity adds in one step.
    ["cpSpaceGetIdleSpeedThreshold", "cpSpaceSetIdleSpeedThreshold"]
    idle_speed_threshold, set_idle_speed_threshold, Number;

    /// The seconds for which a group of bodies must rest before it falls asleep. Infinity, the
    /// default, turns sleeping off.
    ["cpSpaceGetSleepTimeThreshold", "cpSpaceSetSleepTimeThreshold"]
    sleep_time_threshold, set_sleep_time_threshold, PositiveOrInfinite;

    /// How deep shapes may overlap uncorrected, which keeps resting contacts steady. 0.1 by default.
    ["cpSpaceGetCollisionSlop", "cpSpaceSetCollisionSlop"]
    collision_slop, set_collision_slop, UpperBound;

    /// The share of an overlap that is left after a second. By default 0.9⁶⁰, which corrects a
    /// tenth in every sixtieth of a second.
    ["cpSpaceGetCollisionBias", "cpSpaceSetCollisionBias"]
    collision_bias, set_collision_bias, NonNegative;
}

impl SpaceView {
    /// The acceleration of every dynamic body, in length a second squared. Zero by default.
    #[doc(alias = "cpSpaceGetGravity")]
    #[must_use]
    pub fn gravity(&self) -> Vect {
        self.to_def().gravity
    }

    /// The solver's passes in a step. More make stacks and joints stiffer. 10 by default.
    #[doc(alias = "cpSpaceGetIterations")]
    #[must_use]
    pub fn iterations(&self) -> u32 {
        self.to_def().iterations
    }

    /// The steps for which a contact is remembered after its shapes part. 3 by default.
    #[doc(alias = "cpSpaceGetCollisionPersistence")]
    #[must_use]
    pub fn collision_persistence(&self) -> u32 {
        self.to_def().collision_persistence
    }

    /// The seconds of the step that is under way, or else of the last. Zero before the first.
    #[doc(alias = "cpSpaceGetCurrentTimeStep")]
    #[must_use]
    pub fn current_time_step(&self) -> f64 {
        self.raw.time_step()
    }

    /// How it finds pairs of shapes.
    #[must_use]
    pub fn broad_phase(&self) -> BroadPhase {
        self.to_def().broad_phase
    }

    /// Which code carries out its steps.
    #[must_use]
    pub fn stepper(&self) -> Stepper {
        self.to_def().stepper
    }

    /// Whether Chipmunk's own bugs are mended. See [`Space::set_corrections`].
    #[must_use]
    pub fn corrections(&self) -> bool {
        self.raw.has_corrections()
    }

    /// Its settings.
    #[inline]
    #[must_use]
    pub fn to_def(&self) -> SpaceDef {
        self.raw.settings()
    }
}

impl<S> Space<S> {
    /// An empty space with these settings.
    ///
    /// # Errors
    ///
    /// If a setting is one that its setter would refuse.
    pub fn from_def(def: SpaceDef, state: S) -> Result<Self, Error> {
        let mut space = Self::with_state(state);
        space.view_mut().raw.configure(&def, Subject::Named("space definition"))?;
        if def.broad_phase != BroadPhase::Tree {
            space.engine.set_broad_phase(def.broad_phase)?;
        }
        Ok(space)
    }

    /// Suits the space to a world in which a metre is so many units: 1 for metres, or about 100
    /// for pixels. Chipmunk's own defaults suit pixels only.
    ///
    /// It sets both settings that depend on the scale. [`collision_slop`](SpaceView::collision_slop)
    /// becomes a millimetre. [`idle_speed_threshold`](SpaceView::idle_speed_threshold) becomes five
    /// centimetres a second, so bodies can sleep without gravity too. It neither sets gravity nor
    /// turns sleeping on.
    ///
    /// ```
    /// let mut space = chipmunk::Space::new();
    /// space.set_units_per_meter(1.0);
    /// space.set_gravity([0.0, -9.8]);
    /// assert_eq!((space.collision_slop(), space.idle_speed_threshold()), (0.001, 0.05));
    /// ```
    ///
    /// # Panics
    ///
    /// Unless the number is finite and above zero.
    #[doc(
        alias = "length_unit",
        alias = "b2SetLengthUnitsPerMeter",
        alias = "scale",
        alias = "metre"
    )]
    #[track_caller]
    pub fn set_units_per_meter(&mut self, units: f64) {
        Subject::SPACE.number("units_per_meter", units, Rule::Positive).or_panic();
        update(&mut self.view_mut().raw, |def| *def = def.units_per_meter(units));
    }

    /// Picks the code that carries out its steps. It can be switched between any two.
    pub fn set_stepper(&mut self, stepper: Stepper) {
        update(&mut self.view_mut().raw, |def| def.stepper = stepper);
    }

    /// Mends the bugs of Chipmunk 7.0.3 itself. Turn it on unless you need C's very results, which
    /// you get with it off, the default. `docs/chipmunk-bugs.md` has an example of each bug.
    ///
    /// - Contacts and queries agree with the geometry, and the tree with the spatial hash.
    /// - Nothing catches on the seams between static shapes.
    /// - A sleeper wakes when anything changes that would move it, and motors keep it awake.
    /// - Rounded shapes have their true moment, and springs keep to their `max_force`.
    /// - The tree stays balanced, in whatever order shapes are added.
    ///
    /// It can be switched at any time. That weighs all rounded shapes again, and turning it on
    /// also sorts the tree and wakes all bodies.
    ///
    /// ```
    /// use chipmunk::{Bb, ShapeDef, ShapeFilter, Space};
    ///
    /// let mut space = Space::new();
    /// space.add_shape(space.static_body(), ShapeDef::rect(Bb::new(0.0, 0.0, 32.0, 32.0)))?;
    /// let through_corner = |space: &Space| {
    ///     space.segment_query_first([40.0, 40.0], [16.0, 16.0], 0.0, ShapeFilter::ALL)
    /// };
    /// assert!(through_corner(&space).is_none());
    /// space.set_corrections(true);
    /// assert!(through_corner(&space).is_some());
    /// # Ok::<(), chipmunk::Error>(())
    /// ```
    pub fn set_corrections(&mut self, corrections: bool) {
        update(&mut self.view_mut().raw, |def| def.corrections = corrections);
    }

    /// Switches, for good, from the tree to a grid, which can be faster for many shapes of one
    /// size. Make `cell_size` about that size, and `cells` about ten times their number.
    ///
    /// # Errors
    ///
    /// Unless `cell_size` is above zero and within [`MAX_EXTENT`](crate::limits::MAX_EXTENT), and
    /// `cells` is within [`MAX_HASH_CELLS`](crate::limits::MAX_HASH_CELLS).
    #[doc(alias = "cpSpaceUseSpatialHash")]
    pub fn use_spatial_hash(&mut self, cell_size: f64, cells: u32) -> Result<(), Error> {
        self.engine.set_broad_phase(BroadPhase::SpatialHash { cell_size, cells })
    }
}
