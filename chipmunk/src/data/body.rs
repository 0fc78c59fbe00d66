//! A body as plain data.

use crate::check::Rule;
use crate::error::{Error, Subject};
use crate::math::Vect;
use crate::property::builders;

/// What moves a body.
#[doc(alias = "cpBodyType")]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub enum BodyType {
    /// Gravity, forces, collisions and joints.
    #[default]
    Dynamic,
    /// Its own velocity alone. It pushes dynamic bodies, and keeps them awake.
    Kinematic,
    /// Nothing. After moving one by hand, reindex its shapes, or use
    /// [`teleport`](crate::Space::teleport).
    Static,
}

crate::serial::stored! {
    first_fields: 14, serde(default, deny_unknown_fields);

    /// A body as plain data, for [`Space::add_body`](crate::Space::add_body).
    ///
    /// The fields are those of [`Body`](crate::Body). Building never panics; adding checks.
    ///
    /// ```
    /// use chipmunk::{BodyDef, Space};
    ///
    /// let mut space = Space::new();
    /// let def = BodyDef::dynamic(2.0, 100.0).position([10.0, 0.0]).speed_limit(500.0);
    /// let body = space.add_body(def)?;
    /// assert_eq!(space[body].to_def(), def);
    /// # Ok::<(), chipmunk::Error>(())
    /// ```
    #[derive(Clone, Copy, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct BodyDef {
        /// Dynamic by default.
        #[mark(Variant)]
        #[cfg_attr(feature = "serde", serde(deserialize_with = "crate::serial::exact::deserialize"))]
        pub body_type: BodyType,
        /// Zero by default, for a body whose shapes have mass. Only dynamic bodies use it.
        #[cfg_attr(feature = "serde", serde(with = "crate::serial::real"))]
        pub mass: f64,
        /// In mass × length². Zero by default; infinite for a body that never turns. Only dynamic
        /// bodies use it.
        #[cfg_attr(feature = "serde", serde(with = "crate::serial::real"))]
        pub moment: f64,
        /// In the body's coordinates. Zero by default.
        pub center_of_gravity: Vect,
        /// In radians. Zero by default.
        #[cfg_attr(feature = "serde", serde(with = "crate::serial::real"))]
        pub angle: f64,
        /// Of the body's origin. Zero by default.
        pub position: Vect,
        /// In length a second. Zero by default.
        pub velocity: Vect,
        /// In radians a second. Zero by default.
        #[cfg_attr(feature = "serde", serde(with = "crate::serial::real"))]
        pub angular_velocity: f64,
        /// For the first step. Zero by default.
        pub force: Vect,
        /// For the first step. Zero by default.
        #[cfg_attr(feature = "serde", serde(with = "crate::serial::real"))]
        pub torque: f64,
        /// In length a second. Infinite by default.
        #[cfg_attr(feature = "serde", serde(with = "crate::serial::real"))]
        pub speed_limit: f64,
        /// In radians a second. Infinite by default.
        #[cfg_attr(feature = "serde", serde(with = "crate::serial::real"))]
        pub spin_limit: f64,
        /// Off by default. See [`Body::tunneling_guard`](crate::Body::tunneling_guard).
        pub tunneling_guard: bool,
        /// Zero by default.
        #[cfg_attr(feature = "serde", serde(with = "crate::serial::whole"))]
        pub user_data: u64,
        /// Off by default. See [`Body::drops_through`](crate::Body::drops_through).
        pub drops_through: bool,
        /// Zero by default. See [`Body::linear_damping`](crate::Body::linear_damping).
        #[cfg_attr(feature = "serde", serde(with = "crate::serial::real"))]
        pub linear_damping: f64,
        /// Zero by default. See [`Body::angular_damping`](crate::Body::angular_damping).
        #[cfg_attr(feature = "serde", serde(with = "crate::serial::real"))]
        pub angular_damping: f64,
        /// 1 by default. See [`Body::gravity_scale`](crate::Body::gravity_scale).
        #[cfg_attr(feature = "serde", serde(with = "crate::serial::real"))]
        pub gravity_scale: f64,
    }
}

impl Default for BodyDef {
    fn default() -> Self {
        Self::from_shapes()
    }
}

impl BodyDef {
    /// A dynamic body. [`geometry`](crate::geometry) has the moments of common figures.
    ///
    /// As in C, a shape with a mass or density replaces both numbers; it does not add to them.
    #[doc(alias = "cpBodyNew")]
    #[must_use]
    pub const fn dynamic(mass: f64, moment: f64) -> Self {
        Self {
            body_type: BodyType::Dynamic,
            mass,
            moment,
            center_of_gravity: Vect::ZERO,
            angle: 0.0,
            position: Vect::ZERO,
            velocity: Vect::ZERO,
            angular_velocity: 0.0,
            force: Vect::ZERO,
            torque: 0.0,
            speed_limit: f64::INFINITY,
            spin_limit: f64::INFINITY,
            tunneling_guard: false,
            user_data: 0,
            drops_through: false,
            linear_damping: 0.0,
            angular_damping: 0.0,
            gravity_scale: 1.0,
        }
    }

    /// A dynamic body that takes its mass, moment and centre of gravity from its shapes. Give at
    /// least one of them a [mass](crate::ShapeDef::mass) or [density](crate::ShapeDef::density).
    #[must_use]
    pub const fn from_shapes() -> Self {
        Self::dynamic(0.0, 0.0)
    }

    /// A kinematic body.
    #[doc(alias = "cpBodyNewKinematic")]
    #[must_use]
    pub const fn kinematic() -> Self {
        Self { body_type: BodyType::Kinematic, ..Self::from_shapes() }
    }

    /// A static body, besides [the space's own](crate::SpaceView::static_body).
    #[doc(alias = "cpBodyNewStatic", alias = "static", alias = "static_body")]
    #[must_use]
    pub const fn fixed() -> Self {
        Self { body_type: BodyType::Static, ..Self::from_shapes() }
    }

    builders! {
        body_type: BodyType, mass: f64, moment: f64, center_of_gravity: Vect, angle: f64,
        position: Vect, velocity: Vect, angular_velocity: f64, force: Vect, torque: f64,
        speed_limit: f64, spin_limit: f64, tunneling_guard: bool, user_data: u64,
        drops_through: bool,
        linear_damping: f64, angular_damping: f64, gravity_scale: f64,
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        let def = Subject::Named("body definition");
        let dynamic = self.body_type == BodyType::Dynamic;
        def.number(
            "mass",
            self.mass,
            if dynamic { Rule::NonNegative } else { Rule::NonNegativeOrInfinite },
        )?;
        def.number("moment", self.moment, Rule::NonNegativeOrInfinite)?;
        def.vect("center_of_gravity", self.center_of_gravity)?;
        def.number("angle", self.angle, Rule::Finite)?;
        def.vect("position", self.position)?;
        def.vect("velocity", self.velocity)?;
        def.number("angular_velocity", self.angular_velocity, Rule::Finite)?;
        def.vect("force", self.force)?;
        def.number("torque", self.torque, Rule::Finite)?;
        def.number("speed_limit", self.speed_limit, Rule::NonNegativeOrInfinite)?;
        def.number("spin_limit", self.spin_limit, Rule::NonNegativeOrInfinite)?;
        def.number("linear_damping", self.linear_damping, Rule::NonNegative)?;
        def.number("angular_damping", self.angular_damping, Rule::NonNegative)?;
        def.number("gravity_scale", self.gravity_scale, Rule::Finite)?;
        Ok(())
    }
}
