//! The settings of a space as plain data.

use super::default_bias;
use crate::check::Rule;
use crate::error::{Error, Subject};
use crate::limits::{MAX_COLLISION_PERSISTENCE, MAX_HASH_CELLS, MAX_ITERATIONS};
use crate::math::Vect;
use crate::property::builders;

/// Which code carries out a step. All give the same bits and the same callbacks.
///
/// ```
/// let mut space = chipmunk::Space::new();
/// space.set_stepper(chipmunk::Stepper::Stock);
/// space.step(1.0 / 60.0)?;
/// # Ok::<(), chipmunk::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Stepper {
    /// Chipmunk's own step.
    Stock,
    /// A faster step, which solves independent contacts side by side in vector lanes.
    /// It is Rust, and so is only fast when this crate is compiled with optimisations.
    Tuned,
    /// In each step, whichever of the two is faster: `Stock` if only a few bodies are awake, if the
    /// target has no vector instructions, or if this crate's `opt-level` is not 2 or 3.
    #[default]
    Auto,
}

/// How a space finds the pairs of shapes that might touch. The choice changes results.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case", deny_unknown_fields))]
#[non_exhaustive]
pub enum BroadPhase {
    /// A tree of bounding boxes, which needs no tuning.
    #[default]
    Tree,
    /// A grid. See [`Space::use_spatial_hash`](crate::Space::use_spatial_hash).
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
    pub(crate) fn check(self, subject: Subject) -> Result<(), Error> {
        let Self::SpatialHash { cell_size, cells } = self else { return Ok(()) };
        subject.number("cell_size", cell_size, Rule::Positive)?;
        subject.length("cell_size", cell_size)?;
        subject.at_most("cells", cells.into(), MAX_HASH_CELLS.into())
    }
}

crate::serial::stored! {
    first_fields: 10, serde(default, deny_unknown_fields);

    /// The settings of a space as plain data, for [`Space::from_def`](crate::Space::from_def).
    ///
    /// Each field is described at its getter on [`SpaceView`](crate::SpaceView). Building never panics.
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
        /// Off by default.
        pub corrections: bool,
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
            stepper: Stepper::Auto,
            corrections: false,
        }
    }
}

impl SpaceDef {
    builders! {
        gravity: Vect, iterations: u32, damping: f64, idle_speed_threshold: f64,
        sleep_time_threshold: f64, collision_slop: f64, collision_bias: f64,
        collision_persistence: u32, broad_phase: BroadPhase, stepper: Stepper, corrections: bool,
    }

    /// Sets the lengths and speeds to suit a world in which a metre is so many units. See
    /// [`Space::set_units_per_meter`](crate::Space::set_units_per_meter).
    ///
    /// Unless the number is finite and above zero, they become NaN, and the definition is refused.
    #[doc(alias = "length_unit")]
    #[must_use]
    pub const fn units_per_meter(self, units: f64) -> Self {
        let units = if units > 0.0 && units.is_finite() { units } else { f64::NAN };
        self.collision_slop(units / 1000.0).idle_speed_threshold(units / 20.0)
    }

    pub(crate) fn check(&self, subject: Subject) -> Result<(), Error> {
        let persistence = self.collision_persistence;
        subject.vect("gravity", self.gravity)?;
        count(subject, "iterations", self.iterations, MAX_ITERATIONS)?;
        count(subject, "collision_persistence", persistence, MAX_COLLISION_PERSISTENCE)?;
        subject.number("damping", self.damping, Rule::NonNegative)?;
        subject.number("idle_speed_threshold", self.idle_speed_threshold, Rule::Number)?;
        subject.number(
            "sleep_time_threshold",
            self.sleep_time_threshold,
            Rule::PositiveOrInfinite,
        )?;
        subject.number("collision_slop", self.collision_slop, Rule::UpperBound)?;
        subject.number("collision_bias", self.collision_bias, Rule::NonNegative)?;
        self.broad_phase.check(subject)
    }
}
