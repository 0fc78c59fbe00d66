//! Every kind of query.

use chipmunk::{
    Bb, ContactPointSet, Error, PointHit, SegmentHit, ShapeDef, ShapeFilter, ShapeId, SpaceView,
    Transform, Vect,
};

use crate::choose::Chooser;
use crate::dice::Dialect;
use crate::observe::Sight;

#[derive(Clone, Debug)]
pub enum Query {
    Point(Vect, f64, ShapeFilter),
    Nearest(Vect, f64, ShapeFilter),
    Segment(Vect, Vect, f64, ShapeFilter),
    First(Vect, Vect, f64, ShapeFilter),
    Box(Bb, ShapeFilter),
    /// A shape query, and then a cast by the last vector.
    Probe(Box<ShapeDef>, Vect, f64, Vect),
    Pair(ShapeId, ShapeId),
    Everything,
}

impl Query {
    pub fn draw(from: &mut Chooser<'_>) -> Self {
        let kind = from.dice.below(if from.dice.dialect == Dialect::C { 5 } else { 8 });
        let dice = &mut *from.dice;
        let (start, end, filter) = (dice.place(), dice.place(), dice.filter());
        match kind {
            0 => Self::Point(start, dice.number(-5.0, 35.0), filter),
            1 => Self::Nearest(start, dice.number(-5.0, 35.0), filter),
            2 => Self::Segment(start, end, dice.rarely(0.0, 0.0, 4.0), filter),
            3 => Self::First(start, end, dice.rarely(0.0, 0.0, 4.0), filter),
            4 => Self::Box(dice.bb(), filter),
            5 => Self::Probe(Box::new(dice.shape_def()), start, dice.signed(4.0), end - start),
            6 => Self::Pair(from.shape(), from.shape()),
            _ => Self::Everything,
        }
    }

    pub fn ask(&self, space: &SpaceView) -> Result<Sight, Error> {
        let mut sight = Sight::default();
        let near = |sight: &mut Sight, (id, hit): (ShapeId, PointHit)| {
            sight.hit(id, hit.point, hit.gradient, hit.distance);
        };
        let met = |sight: &mut Sight, (id, hit): (ShapeId, SegmentHit)| {
            sight.hit(id, hit.point, hit.normal, hit.fraction);
        };
        let touched = |sight: &mut Sight, (id, set): (ShapeId, ContactPointSet)| {
            sight.word(id).point_set(&set);
        };
        let seen = &mut sight;
        match *self {
            Self::Point(point, reach, filter) => {
                space.point_query(point, reach, filter).for_each(|hit| near(seen, hit));
            }
            Self::Nearest(point, reach, filter) => {
                let nearest = space.point_query_nearest(point, reach, filter);
                nearest.into_iter().for_each(|hit| near(seen, hit));
            }
            Self::Segment(start, end, radius, filter) => {
                space.segment_query(start, end, radius, filter).for_each(|hit| met(seen, hit));
            }
            Self::First(start, end, radius, filter) => {
                let first = space.segment_query_first(start, end, radius, filter);
                first.into_iter().for_each(|hit| met(seen, hit));
            }
            Self::Box(bb, filter) => space.bb_query(bb, filter).for_each(|id| _ = seen.word(id)),
            Self::Probe(ref def, position, angle, translation) => {
                let probe = def.to_probe(Transform::rigid(position, angle))?;
                space.shape_query(&probe).for_each(|hit| touched(seen, hit));
                if let Some((id, hit)) = space.shape_cast_first(&probe, translation) {
                    seen.hit(id, hit.point, hit.normal, hit.fraction);
                }
            }
            Self::Pair(a, b) => {
                let find = |id: ShapeId| space.get(id).ok_or(Error::NotFound(id.into()));
                let (first, second) = (find(a)?, find(b)?);
                first.sensor_overlaps().for_each(|id| _ = seen.word(id));
                if let Some(shared) = first.overlap(second) {
                    seen.vects(&[shared.centroid]).numbers(&[shared.area]);
                }
                first.collide(second).into_iter().for_each(|set| touched(seen, (b, set)));
                space.shape_query(&first.to_probe()).for_each(|hit| touched(seen, hit));
            }
            Self::Everything => sight = Sight::of(space),
        }
        Ok(sight)
    }
}
