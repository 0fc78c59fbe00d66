//! Finding what a shape would meet on its way.

use crate::check::OrPanic;
use crate::data::{CastHit, QUERY};
use crate::engine::{Probe, SpaceView};
use crate::geometry::time_of_impact::{Sweep, Touch};
use crate::id::ShapeId;
use crate::math::Vect;

impl CastHit {
    fn of(sweep: &Sweep, translation: Vect) -> Option<Self> {
        let (depth, touch) = sweep.overlap();
        let started_inside = depth > sweep.noise();
        let (depth, (fraction, Touch { point, normal })) = if started_inside {
            (depth, (0.0, touch))
        } else {
            (0.0, sweep.entry(translation, 0.0)?)
        };
        Some(Self { fraction, point, normal, started_inside, overlap: depth })
    }
}

impl SpaceView {
    /// The first shape that a probe meets as it moves by `translation`, without turning.
    ///
    /// It skips sensors, what the probe's filter rejects, and the shape that the probe is a copy
    /// of. A shape that it overlaps at the start is met at once, while one that it only touches is
    /// met only if it moves into it. Of shapes met together, the lowest id wins. Unlike a thick
    /// [`segment_query`](Self::segment_query), it misses nothing that its edge clips.
    ///
    /// ```
    /// use chipmunk::{Bb, ShapeDef, Space, Transform, vect};
    ///
    /// let mut space = Space::new();
    /// let wall = space.add_shape(space.static_body(), ShapeDef::rect(Bb::new(60.0, -50.0, 62.0, 50.0)))?;
    ///
    /// let ball = ShapeDef::circle(10.0).to_probe(Transform::IDENTITY)?;
    /// let (shape, hit) = space.shape_cast_first(&ball, [100.0, 0.0]).unwrap();
    /// assert_eq!((shape, hit.fraction, hit.normal), (wall, 0.5, vect(-1.0, 0.0)));
    /// # Ok::<(), chipmunk::Error>(())
    /// ```
    ///
    /// # Panics
    ///
    /// If the translation is NaN, or past [`MAX_EXTENT`](crate::limits::MAX_EXTENT).
    #[doc(alias = "sweep")]
    #[must_use]
    #[track_caller]
    pub fn shape_cast_first(
        &self,
        probe: &Probe,
        translation: impl Into<Vect>,
    ) -> Option<(ShapeId, CastHit)> {
        self.shape_cast(probe, translation).min_by(|(a_id, a), (b_id, b)| {
            let overlaps_first = b.started_inside.cmp(&a.started_inside);
            overlaps_first.then(a.fraction.total_cmp(&b.fraction)).then(a_id.cmp(b_id))
        })
    }

    /// Every shape that [`shape_cast_first`](Self::shape_cast_first) chooses from, not sorted by distance.
    ///
    /// # Panics
    ///
    /// If the translation is NaN, or past [`MAX_EXTENT`](crate::limits::MAX_EXTENT).
    #[track_caller]
    pub fn shape_cast(
        &self,
        probe: &Probe,
        translation: impl Into<Vect>,
    ) -> impl Iterator<Item = (ShapeId, CastHit)> {
        let translation = QUERY.point("translation", translation).or_panic();
        probe.world_geometry().into_convex().into_iter().flat_map(move |mover| {
            self.candidates(mover.swept_bb(translation))
                .filter(|&shape| !shape.is_sensor() && probe.may_meet(shape))
                .filter_map(move |shape| {
                    let sweep = Sweep::new(&mover, &shape.world_geometry().into_convex()?);
                    Some((shape.id(), CastHit::of(&sweep, translation)?))
                })
        })
    }
}
