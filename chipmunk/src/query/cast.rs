//! Finding what a shape would meet on its way.

use crate::check::OrPanic;
use crate::data::{CastHit, QUERY};
use crate::engine::{Probe, RawShape, Region, SpaceView, Tier};
use crate::geometry::swept_box::SweptBox;
use crate::geometry::time_of_impact::{Convex, Sweep, Touch};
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

/// A probe on its way, with room for one obstacle at a time.
struct Cast<'a> {
    probe: &'a Probe,
    swept: SweptBox,
    mover: Convex,
    obstacle: Convex,
    sweep: Sweep,
}

impl<'a> Cast<'a> {
    #[track_caller]
    fn new(probe: &'a Probe, translation: Vect) -> Option<Self> {
        let translation = QUERY.point("translation", translation).or_panic();
        let mover = probe.world_geometry().into_convex()?;
        let swept = SweptBox::new(mover.bb(), translation);
        Some(Self { probe, swept, mover, obstacle: Convex::default(), sweep: Sweep::default() })
    }

    /// It may skip a shape that is met only past the fraction `exit`.
    fn test(&mut self, shape: &RawShape, exit: f64) -> Option<(ShapeId, CastHit)> {
        if shape.is_sensor() || !self.swept.reaches(shape.bb(), exit) || !self.probe.may_meet(shape)
        {
            return None;
        }
        self.obstacle.load(shape, None)?;
        self.sweep.renew(&self.mover, &self.obstacle);
        Some((shape.id(), CastHit::of(&self.sweep, self.swept.shift)?))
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
        let mut cast = Cast::new(probe, translation.into())?;
        let rank = |&(id, hit): &(ShapeId, CastHit)| (!hit.started_inside, hit.fraction, id);
        let (mut first, mut exit) = (None, 1.0);
        for mut walk in Tier::BOTH.map(|tier| self.raw.search(tier, Region::Sweep(cast.swept))) {
            while let Some(shape) = walk.next_before(exit) {
                if let Some(found) = cast.test(shape, exit)
                    && first.is_none_or(|first| rank(&found) < rank(&first))
                {
                    (first, exit) = (Some(found), found.1.fraction);
                }
            }
        }
        first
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
        Cast::new(probe, translation.into()).into_iter().flat_map(move |mut cast| {
            let [resting, moving] =
                Tier::BOTH.map(|tier| self.raw.search(tier, Region::Sweep(cast.swept)));
            moving.chain(resting).filter_map(move |shape| cast.test(shape, 1.0))
        })
    }
}
