//! Blowing bodies away from a point.

use std::collections::BTreeMap;

use crate::check::{OrPanic, Rule};
use crate::{
    Body, BodyId, BodyType, LockedSpace, PointHit, Shape, ShapeFilter, Space, SpaceView, Subject,
    Vect,
};

const SUBJECT: Subject = Subject::Named("explosion");

/// What an [explosion](Space::explode) did to one body.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Blast {
    /// The body.
    pub body: BodyId,
    /// Its point nearest to the explosion, in world coordinates.
    pub point: Vect,
    /// The impulse that it got there.
    pub impulse: Vect,
    /// From 1 at the explosion's centre down to 0 at its radius, as for working out damage.
    pub strength: f64,
}

/// How much of the line along `across` the shapes cover, with any gaps between them.
fn width(shapes: &[(&Shape, PointHit)], across: Vect) -> f64 {
    let figures = shapes.iter().filter_map(|(shape, _)| shape.world_geometry().into_convex());
    let (mut low, mut high) = (f64::INFINITY, f64::NEG_INFINITY);
    for figure in figures {
        for along in figure.core().iter().map(|point| point.dot(across)) {
            (low, high) = (low.min(along - figure.radius()), high.max(along + figure.radius()));
        }
    }
    high - low
}

#[track_caller]
fn blasts(
    space: &SpaceView,
    center: Vect,
    radius: f64,
    pressure: f64,
    filter: ShapeFilter,
) -> Vec<Blast> {
    SUBJECT.vect("center", center).or_panic();
    SUBJECT.length("radius", radius).or_panic();
    SUBJECT.number("impulse_per_length", pressure, Rule::Finite).or_panic();
    SUBJECT.number("the greatest impulse", pressure * radius * 4.0, Rule::Finite).or_panic();

    let mut caught = BTreeMap::<_, Vec<_>>::new();
    for (id, hit) in space.point_query(center, radius, filter) {
        let shape = &space[id];
        if !shape.is_sensor() && space[shape.body()].body_type() == BodyType::Dynamic {
            caught.entry(shape.body()).or_default().push((shape, hit));
        }
    }
    let blast = |(body, shapes): (BodyId, Vec<(&Shape, PointHit)>)| {
        let nearest = shapes.iter().min_by(|a, b| a.1.distance.total_cmp(&b.1.distance))?.1;
        let (point, direction, strength) = if nearest.distance >= 0.0 {
            (nearest.point, -nearest.gradient, 1.0 - nearest.distance / radius)
        } else {
            let middle = space[body].local_to_world(space[body].center_of_gravity());
            (center, (middle - center).normalize(), 1.0)
        };
        let exposed = width(&shapes, direction.perp()).min(2.0 * radius);
        let impulse = direction * (pressure * exposed * strength);
        (point.is_finite() && impulse.is_finite()).then_some(Blast {
            body,
            point,
            impulse,
            strength,
        })
    };
    caught.into_iter().filter_map(blast).collect()
}

impl Blast {
    fn strike(&self, body: &mut Body) {
        // A body whose shapes have no mass yet would diverge.
        if (body.inverse_mass() + body.inverse_moment()).is_finite() {
            body.apply_impulse_at_world_point(self.impulse, self.point);
        }
    }
}

impl<S> Space<S> {
    /// Blows dynamic bodies away from a point, wakes them, and tells what it did to each, in the
    /// order of their ids.
    ///
    /// A body is pushed once, at its nearest point. It gets `impulse_per_length` for each unit of
    /// the width that it shows the explosion, fading evenly to nothing at `radius`. So a plank
    /// catches more side on than end on. A negative impulse pulls.
    ///
    /// Sensors catch nothing, and walls give no shelter. A body that covers the centre is pushed
    /// towards its own centre of gravity.
    ///
    /// ```
    /// use chipmunk::{BodyDef, ShapeDef, ShapeFilter, Space, vect};
    ///
    /// let mut space = Space::new();
    /// let barrel = space.add_body(BodyDef::from_shapes().position([60.0, 0.0]))?;
    /// space.add_shape(barrel, ShapeDef::circle(10.0).mass(2.0))?;
    ///
    /// let blasts = space.explode([0.0, 0.0], 100.0, 30.0, ShapeFilter::ALL);
    /// assert_eq!((blasts[0].body, blasts[0].strength), (barrel, 0.5));
    /// assert!(space[barrel].velocity().near(vect(150.0, 0.0), 1e-9));
    /// # Ok::<(), chipmunk::Error>(())
    /// ```
    ///
    /// # Panics
    ///
    /// Unless all numbers are finite, and the radius is from zero to
    /// [`MAX_EXTENT`](crate::limits::MAX_EXTENT).
    #[doc(alias = "b2World_Explode", alias = "radial_impulse")]
    #[track_caller]
    pub fn explode(
        &mut self,
        center: impl Into<Vect>,
        radius: f64,
        impulse_per_length: f64,
        filter: ShapeFilter,
    ) -> Vec<Blast> {
        let blasts = blasts(self, center.into(), radius, impulse_per_length, filter);
        blasts.iter().for_each(|blast| blast.strike(&mut self[blast.body]));
        blasts
    }
}

impl<S> LockedSpace<S> {
    /// As [`Space::explode`].
    ///
    /// # Panics
    ///
    /// As for [`Space::explode`].
    #[track_caller]
    pub fn explode(
        &mut self,
        center: impl Into<Vect>,
        radius: f64,
        impulse_per_length: f64,
        filter: ShapeFilter,
    ) -> Vec<Blast> {
        let blasts = blasts(self, center.into(), radius, impulse_per_length, filter);
        blasts.iter().for_each(|blast| blast.strike(&mut self[blast.body]));
        blasts
    }
}
