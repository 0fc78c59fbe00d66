//! The settings of a space.

use super::{LockedSpace, Space, SpaceView, Stepper};
use crate::check::{OrPanic, Rule, describe};
use crate::constraint::default_bias;
use crate::error::{Error, Subject};
use crate::limits::{MAX_COLLISION_PERSISTENCE, MAX_HASH_CELLS, MAX_ITERATIONS};
use crate::math::Vect;
use crate::property::builders;
use crate::raw::WorldPtr;
use crate::raw::index::Index;

/// How a space finds the pairs of shapes that might touch. The choice changes results.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case", deny_unknown_fields))]
#[non_exhaustive]
pub enum BroadPhase {
    /// A tree of bounding boxes, which needs no tuning.
    #[default]
    Tree,
    /// A grid. See [`Space::use_spatial_hash`].
    SpatialHash {
        /// The side of a cell.
        #[cfg_attr(feature = "serde", serde(with = "crate::serial::real"))]
        cell_size: f64,
        /// The length of the table. C rounds it up to a prime.
        cells: u32,
    },
}

fn count(subject: Subject, field: &'static str, value: u32, limit: u32) -> Result<u32, Error> {
    if value == 0 {
        return Err(subject.invalid(field, 0.0, "at least 1"));
    }
    subject.at_most(field, value.into(), limit.into()).map(|()| value)
}

impl BroadPhase {
    pub(super) fn check(self, subject: Subject) -> Result<(), Error> {
        let Self::SpatialHash { cell_size, cells } = self else { return Ok(()) };
        subject.number("cell_size", cell_size, Rule::Positive)?;
        subject.length("cell_size", cell_size)?;
        subject.at_most("cells", cells.into(), MAX_HASH_CELLS.into())
    }
}

crate::serial::stored! {
    first_fields: 10, serde(default, deny_unknown_fields);

    /// The settings of a space as plain data, for [`Space::from_def`].
    ///
    /// Each field is described at its getter on [`SpaceView`]. Building never panics.
    ///
    /// ```
    /// use chipmunk::{Space, SpaceDef};
    ///
    /// let def = SpaceDef::default().gravity([0.0, -900.0]).sleep_time_threshold(0.5);
    /// let space = Space::from_def(def, ())?;
    /// assert_eq!(space.to_def(), def);
    /// # Ok::<(), chipmunk::Error>(())
    /// ```
    #[derive(Clone, Copy, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct SpaceDef {
        /// In length a second squared. Zero by default.
        pub gravity: Vect,
        /// 10 by default.
        pub iterations: u32,
        /// 1 by default.
        #[cfg_attr(feature = "serde", serde(with = "crate::serial::real"))]
        pub damping: f64,
        /// In length a second. Zero by default.
        #[cfg_attr(feature = "serde", serde(with = "crate::serial::real"))]
        pub idle_speed_threshold: f64,
        /// In seconds. Infinite by default.
        #[cfg_attr(feature = "serde", serde(with = "crate::serial::real"))]
        pub sleep_time_threshold: f64,
        /// A length. 0.1 by default.
        #[cfg_attr(feature = "serde", serde(with = "crate::serial::real"))]
        pub collision_slop: f64,
        /// 0.9⁶⁰ by default.
        #[cfg_attr(feature = "serde", serde(with = "crate::serial::real"))]
        pub collision_bias: f64,
        /// In steps. 3 by default.
        pub collision_persistence: u32,
        /// The tree by default.
        #[cfg_attr(feature = "serde", serde(deserialize_with = "crate::serial::exact::deserialize"))]
        pub broad_phase: BroadPhase,
        /// The stock step by default.
        #[mark(Variant)]
        #[cfg_attr(feature = "serde", serde(deserialize_with = "crate::serial::exact::deserialize"))]
        pub stepper: Stepper,
    }
}

impl Default for SpaceDef {
    fn default() -> Self {
        Self {
            gravity: Vect::ZERO,
            iterations: 10,
            damping: 1.0,
            idle_speed_threshold: 0.0,
            sleep_time_threshold: f64::INFINITY,
            collision_slop: 0.1_f32.into(),
            collision_bias: default_bias(),
            collision_persistence: 3,
            broad_phase: BroadPhase::Tree,
            stepper: Stepper::Stock,
        }
    }
}

macro_rules! settings {
    ($($(#[doc = $doc:literal])+ [$c_get:literal, $c_set:literal] $get:ident, $set:ident = $field:ident, $rule:ident;)*) => {
        impl SpaceView {$(
            $(#[doc = $doc])+
            #[doc(alias = $c_get)]
            #[must_use]
            pub fn $get(&self) -> f64 {
                self.world().space().$field
            }
        )*}

        impl SpaceDef {
            builders!($($get: f64),*);

            /// Checks all settings but the broad phase, and then stores them. It wakes nothing.
            pub(super) fn configure(&self, world: WorldPtr) -> Result<(), Error> {
                let def = Subject::Named("space definition");
                let mut space = *world.space();
                space.gravity = def.vect("gravity", self.gravity)?.to_c();
                space.iterations = count(def, "iterations", self.iterations, MAX_ITERATIONS)? as i32;
                space.collisionPersistence =
                    count(def, "collision_persistence", self.collision_persistence, MAX_COLLISION_PERSISTENCE)?;
                $(space.$field = def.number(stringify!($get), self.$get, Rule::$rule)?;)*
                self.broad_phase.check(def)?;
                *world.space() = space;
                Ok(())
            }
        }

        settings!(@setters Space $($c_set $get $set $field $rule)*);
        settings!(@setters LockedSpace $($c_set $get $set $field $rule)*);
    };

    (@setters $space:ident $($c_set:literal $get:ident $set:ident $field:ident $rule:ident)*) => {
        impl<S> $space<S> {
            /// Sets [`gravity`](SpaceView::gravity). As in C, it wakes about half of the sleeping
            /// groups; call [`activate`](crate::Body::activate) on the bodies to wake them all.
            ///
            /// # Panics
            ///
            /// Unless it is finite.
            #[doc(alias = "cpSpaceSetGravity")]
            #[track_caller]
            pub fn set_gravity(&mut self, gravity: impl Into<Vect>) {
                self.world().space().gravity = Subject::SPACE.vect("gravity", gravity).or_panic().to_c();
                self.world().group_roots().iter().for_each(|root| root.wake());
            }

            /// Sets [`iterations`](SpaceView::iterations).
            ///
            /// # Panics
            ///
            /// Unless it is between 1 and [`MAX_ITERATIONS`].
            #[doc(alias = "cpSpaceSetIterations")]
            #[track_caller]
            pub fn set_iterations(&mut self, iterations: u32) {
                self.world().space().iterations = count(Subject::SPACE, "iterations", iterations, MAX_ITERATIONS).or_panic() as i32;
            }

            /// Sets [`collision_persistence`](SpaceView::collision_persistence).
            ///
            /// # Panics
            ///
            /// Unless it is between 1 and [`MAX_COLLISION_PERSISTENCE`].
            #[doc(alias = "cpSpaceSetCollisionPersistence")]
            #[track_caller]
            pub fn set_collision_persistence(&mut self, steps: u32) {
                let checked = count(Subject::SPACE, "collision_persistence", steps, MAX_COLLISION_PERSISTENCE);
                self.world().space().collisionPersistence = checked.or_panic();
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
                    self.world().space().$field = Subject::SPACE.number(stringify!($get), $get, Rule::$rule).or_panic();
                }
            )*
        }
    };
}

settings! {
    /// The share of its velocity that a body keeps after a second. 1 by default.
    ["cpSpaceGetDamping", "cpSpaceSetDamping"]
    damping, set_damping = damping, NonNegative;

    /// The speed below which a body counts as resting, in length a second. Zero, the default,
    /// stands for the speed that gravity adds in one step.
    ["cpSpaceGetIdleSpeedThreshold", "cpSpaceSetIdleSpeedThreshold"]
    idle_speed_threshold, set_idle_speed_threshold = idleSpeedThreshold, Number;

    /// The seconds for which a group of bodies must rest before it falls asleep. Infinity, the
    /// default, turns sleeping off.
    ["cpSpaceGetSleepTimeThreshold", "cpSpaceSetSleepTimeThreshold"]
    sleep_time_threshold, set_sleep_time_threshold = sleepTimeThreshold, PositiveOrInfinite;

    /// How deep shapes may overlap uncorrected, which keeps resting contacts steady. 0.1 by default.
    ["cpSpaceGetCollisionSlop", "cpSpaceSetCollisionSlop"]
    collision_slop, set_collision_slop = collisionSlop, UpperBound;

    /// The share of an overlap that is left after a second. By default 0.9⁶⁰, which corrects a
    /// tenth in every sixtieth of a second.
    ["cpSpaceGetCollisionBias", "cpSpaceSetCollisionBias"]
    collision_bias, set_collision_bias = collisionBias, NonNegative;
}

impl SpaceDef {
    builders!(gravity: Vect, iterations: u32, collision_persistence: u32, broad_phase: BroadPhase, stepper: Stepper);
}

impl SpaceView {
    /// The acceleration of every dynamic body, in length a second squared. Zero by default.
    #[doc(alias = "cpSpaceGetGravity")]
    #[must_use]
    pub fn gravity(&self) -> Vect {
        Vect::from_c(self.world().space().gravity)
    }

    /// The solver's passes in a step. More make stacks and joints stiffer. 10 by default.
    #[doc(alias = "cpSpaceGetIterations")]
    #[must_use]
    pub fn iterations(&self) -> u32 {
        self.world().space().iterations as u32
    }

    /// The steps for which a contact is remembered after its shapes part. 3 by default.
    #[doc(alias = "cpSpaceGetCollisionPersistence")]
    #[must_use]
    pub fn collision_persistence(&self) -> u32 {
        self.world().space().collisionPersistence
    }

    /// The seconds of the step that is under way, or else of the last. Zero before the first.
    #[doc(alias = "cpSpaceGetCurrentTimeStep")]
    #[must_use]
    pub fn current_time_step(&self) -> f64 {
        self.world().space().curr_dt
    }

    /// How it finds pairs of shapes.
    #[must_use]
    pub fn broad_phase(&self) -> BroadPhase {
        match self.world().static_index() {
            Index::Tree(_) => BroadPhase::Tree,
            Index::Hash(hash) => {
                BroadPhase::SpatialHash { cell_size: hash.celldim, cells: hash.numcells as u32 }
            }
        }
    }

    /// Its settings.
    #[must_use]
    pub fn to_def(&self) -> SpaceDef {
        SpaceDef {
            gravity: self.gravity(),
            iterations: self.iterations(),
            damping: self.damping(),
            idle_speed_threshold: self.idle_speed_threshold(),
            sleep_time_threshold: self.sleep_time_threshold(),
            collision_slop: self.collision_slop(),
            collision_bias: self.collision_bias(),
            collision_persistence: self.collision_persistence(),
            broad_phase: self.broad_phase(),
            stepper: self.stepper(),
        }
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
        def.configure(space.world())?;
        if let BroadPhase::SpatialHash { cell_size, cells } = def.broad_phase {
            space.use_spatial_hash(cell_size, cells)?;
        }
        space.set_stepper(def.stepper);
        Ok(space)
    }

    /// Switches, for good, from the tree to a grid, which can be faster for many shapes of one
    /// size. Make `cell_size` about that size, and `cells` about ten times their number.
    ///
    /// # Errors
    ///
    /// Unless `cell_size` is above zero and within [`MAX_EXTENT`](crate::limits::MAX_EXTENT), and
    /// `cells` is within [`MAX_HASH_CELLS`].
    #[doc(alias = "cpSpaceUseSpatialHash")]
    pub fn use_spatial_hash(&mut self, cell_size: f64, cells: u32) -> Result<(), Error> {
        BroadPhase::SpatialHash { cell_size, cells }.check(Subject::SPACE)?;
        self.world().use_spatial_hash(cell_size, cells);
        Ok(())
    }
}
