//! A shape as plain data.

use super::{Geometry, Outline, ShapeFilter, ShapeMass, collect_points};
use crate::math::{Bb, Vect};
use crate::property::builders;

crate::serial::stored! {
    first_fields: 11, serde(deny_unknown_fields);

    /// A shape as plain data, for [`Space::add_shape`](crate::Space::add_shape).
    ///
    /// The fields are those of [`Shape`](crate::Shape), and the geometry is in the coordinates of the body.
    /// Building never panics; adding checks.
    ///
    /// ```
    /// use chipmunk::{BodyDef, ShapeDef, Space};
    ///
    /// let mut space = Space::new();
    /// let hammer = space.add_body(BodyDef::from_shapes())?;
    /// space.add_shape(hammer, ShapeDef::segment([0.0, 0.0], [40.0, 0.0]).radius(2.0).mass(1.0))?;
    /// space.add_shape(hammer, ShapeDef::centered_rect(10.0, 20.0).offset([40.0, 0.0]).mass(4.0))?;
    /// assert_eq!(space[hammer].mass(), 5.0);
    /// # Ok::<(), chipmunk::Error>(())
    /// ```
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct ShapeDef {
        /// Its figure.
        #[mark(Variant)]
        #[cfg_attr(feature = "serde", serde(deserialize_with = "crate::serial::exact::deserialize"))]
        pub geometry: Geometry,
        /// For a segment: the points before `a` and after `b`. None by default. See
        /// [`Shape::set_neighbors`](crate::Shape::set_neighbors).
        #[cfg_attr(
            feature = "serde",
            serde(default, deserialize_with = "crate::serial::exact::optional")
        )]
        pub neighbors: Option<[Vect; 2]>,
        /// None by default.
        #[cfg_attr(
            feature = "serde",
            serde(default, deserialize_with = "crate::serial::exact::deserialize")
        )]
        pub mass: ShapeMass,
        /// Zero by default. See [`Shape::elasticity`](crate::Shape::elasticity).
        #[cfg_attr(feature = "serde", serde(default, with = "crate::serial::real"))]
        pub elasticity: f64,
        /// Zero by default. See [`Shape::friction`](crate::Shape::friction).
        #[cfg_attr(feature = "serde", serde(default, with = "crate::serial::real"))]
        pub friction: f64,
        /// In length a second. Zero by default.
        #[cfg_attr(feature = "serde", serde(default))]
        pub surface_velocity: Vect,
        /// Off by default. See [`Shape::is_sensor`](crate::Shape::is_sensor).
        #[cfg_attr(feature = "serde", serde(default))]
        pub sensor: bool,
        /// Zero by default. See [`Shape::collision_type`](crate::Shape::collision_type).
        #[cfg_attr(feature = "serde", serde(default, with = "crate::serial::whole"))]
        pub collision_type: u64,
        /// It meets everything by default.
        #[cfg_attr(feature = "serde", serde(default))]
        pub filter: ShapeFilter,
        /// Off by default. See [`Shape::has_contact_events`](crate::Shape::has_contact_events).
        #[cfg_attr(feature = "serde", serde(default))]
        pub contact_events: bool,
        /// Zero by default.
        #[cfg_attr(feature = "serde", serde(default, with = "crate::serial::whole"))]
        pub user_data: u64,
        /// The way that its only solid side faces. None by default. See [`Shape::one_way`](crate::Shape::one_way).
        #[cfg_attr(feature = "serde", serde(default))]
        pub one_way: Option<Vect>,
        /// Off by default. See [`Shape::is_seamless`](crate::Shape::is_seamless).
        #[cfg_attr(feature = "serde", serde(default))]
        pub seamless: bool,
        /// In length a second. Infinite by default. See [`Shape::hit_threshold`](crate::Shape::hit_threshold).
        #[cfg_attr(feature = "serde", serde(default = "no_hits", with = "crate::serial::real"))]
        pub hit_threshold: f64,
        /// Off by default. See [`Shape::senses_tunneling`](crate::Shape::senses_tunneling).
        #[cfg_attr(feature = "serde", serde(default))]
        pub senses_tunneling: bool,
    }
}

fn no_hits() -> f64 {
    f64::INFINITY
}

impl From<Geometry> for ShapeDef {
    fn from(geometry: Geometry) -> Self {
        Self {
            geometry,
            neighbors: None,
            mass: ShapeMass::default(),
            elasticity: 0.0,
            friction: 0.0,
            surface_velocity: Vect::ZERO,
            sensor: false,
            collision_type: 0,
            filter: ShapeFilter::ALL,
            contact_events: false,
            senses_tunneling: false,
            user_data: 0,
            one_way: None,
            seamless: false,
            hit_threshold: no_hits(),
        }
    }
}

impl ShapeDef {
    /// A disc about the body's origin.
    #[doc(alias = "cpCircleShapeNew")]
    #[must_use]
    pub fn circle(radius: f64) -> Self {
        Geometry::Circle { offset: Vect::ZERO, radius }.into()
    }

    /// A line. With a [`radius`](Self::radius) it is a capsule.
    #[doc(alias = "cpSegmentShapeNew", alias = "capsule")]
    #[must_use]
    pub fn segment(a: impl Into<Vect>, b: impl Into<Vect>) -> Self {
        Geometry::Segment { a: a.into(), b: b.into(), radius: 0.0 }.into()
    }

    /// A rectangle with these left, bottom, right and top edges. For a width and a height, see
    /// [`centered_rect`](Self::centered_rect).
    #[doc(alias = "cpBoxShapeNew2")]
    #[must_use]
    pub fn rect(bb: Bb) -> Self {
        Geometry::rect(bb).into()
    }

    /// A rectangle about the body's origin.
    #[doc(alias = "cpBoxShapeNew", alias = "box", alias = "cuboid")]
    #[must_use]
    pub fn centered_rect(width: f64, height: f64) -> Self {
        Self::rect(Bb::new(-width / 2.0, -height / 2.0, width / 2.0, height / 2.0))
    }

    fn outlined(points: impl IntoIterator<Item: Into<Vect>>, outline: Outline) -> Self {
        Geometry::Polygon { vertices: collect_points(points), radius: 0.0, outline }.into()
    }

    /// A convex polygon, in either winding. Adding it is refused if it is concave beyond
    /// [`CONCAVITY_TOLERANCE`](crate::limits::CONCAVITY_TOLERANCE).
    #[doc(alias = "cpPolyShapeNew")]
    #[must_use]
    pub fn polygon(vertices: impl IntoIterator<Item: Into<Vect>>) -> Self {
        Self::outlined(vertices, Outline::Convex)
    }

    /// The smallest convex polygon that holds all the points.
    #[must_use]
    pub fn convex_hull(points: impl IntoIterator<Item: Into<Vect>>) -> Self {
        Self::outlined(points, Outline::Hull)
    }

    /// A convex polygon with exactly these vertices, counter-clockwise when y points up. Their
    /// order changes the last bits of results.
    #[doc(alias = "cpPolyShapeNewRaw")]
    #[must_use]
    pub fn polygon_raw(vertices: impl IntoIterator<Item: Into<Vect>>) -> Self {
        Self::outlined(vertices, Outline::Raw)
    }

    /// Sets the radius of a circle, or grows a segment or polygon by it on all sides.
    ///
    /// Chipmunk 7.0.3 has two bugs with a rounded polygon. A circle that sinks into one is pushed
    /// out only to a depth of twice this radius, and the polygon's moment leaves the radius out.
    #[must_use]
    pub fn radius(mut self, radius: f64) -> Self {
        let (Geometry::Circle { radius: own, .. }
        | Geometry::Segment { radius: own, .. }
        | Geometry::Polygon { radius: own, .. }) = &mut self.geometry;
        *own = radius;
        self
    }

    /// Moves the geometry on its body.
    #[must_use]
    pub fn offset(mut self, offset: impl Into<Vect>) -> Self {
        let by = offset.into();
        match &mut self.geometry {
            Geometry::Circle { offset, .. } => *offset += by,
            Geometry::Segment { a, b, .. } => (*a, *b) = (*a + by, *b + by),
            Geometry::Polygon { vertices, .. } => {
                vertices.iter_mut().for_each(|vertex| *vertex += by)
            }
        }
        self.neighbors = self.neighbors.map(|points| points.map(|point| point + by));
        self
    }

    /// Sets [`neighbors`](#structfield.neighbors).
    #[must_use]
    pub fn neighbors(mut self, previous: impl Into<Vect>, next: impl Into<Vect>) -> Self {
        self.neighbors = Some([previous.into(), next.into()]);
        self
    }

    /// Makes it a one-way platform, whose solid side faces `direction`: up, for a ledge. See
    /// [`Shape::one_way`](crate::Shape::one_way).
    #[must_use]
    pub fn one_way(mut self, direction: impl Into<Vect>) -> Self {
        self.one_way = Some(direction.into());
        self
    }

    /// Gives it this mass in all. See [`ShapeMass`].
    #[must_use]
    pub fn mass(mut self, mass: f64) -> Self {
        self.mass = ShapeMass::Total(mass);
        self
    }

    /// Gives it this mass for each unit of area. See [`ShapeMass`].
    #[must_use]
    pub fn density(mut self, density: f64) -> Self {
        self.mass = ShapeMass::Density(density);
        self
    }

    builders! {
        #[doc(alias = "restitution")]
        elasticity: f64, friction: f64, surface_velocity: Vect, sensor: bool, collision_type: u64,
        filter: ShapeFilter, contact_events: bool, user_data: u64, seamless: bool,
        hit_threshold: f64,
        senses_tunneling: bool,
    }
}
