//! Moving a shape to another body.

use chipmunk_sys as sys;

use super::memory::links::ShapeKind;
use super::memory::{BodyPtr, ShapePtr, WorldPtr};
use super::structure::{Object, Part};
use crate::error::{Error, Subject};
use crate::image::Change;
use crate::math::{Transform, Vect};

impl ShapePtr {
    /// Its centre, ends or corners, in its body's coordinates.
    fn map_points(self, mut map: impl FnMut(&mut sys::cpVect)) {
        match self.kind() {
            ShapeKind::Circle(mut circle) => map(&mut circle.c),
            ShapeKind::Segment(mut segment) => {
                map(&mut segment.a);
                map(&mut segment.b);
            }
            ShapeKind::Polygon(mut polygon) => {
                let count = polygon.count as usize;
                polygon.planes_mut()[count..].iter_mut().for_each(|plane| map(&mut plane.v0));
            }
        }
    }

    /// Refuses a move that would take it past the limits of a shape.
    fn check_shift(self, rigid: Transform) -> Result<(), Error> {
        let (subject, mut verdict) = (Subject::from(self.id()), Ok(()));
        self.map_points(|&mut point| {
            if let Err(error) =
                subject.point("its place on that body", rigid.point(Vect::from_c(point)))
            {
                verdict = Err(error);
            }
        });
        verdict
    }

    /// Moves a detached shape on its body. C's setters would turn a segment's normal round.
    fn shift(mut self, rigid: Transform) {
        let place = |point: &mut sys::cpVect| *point = rigid.point(Vect::from_c(*point)).to_c();
        let turn = |way: &mut sys::cpVect| *way = rigid.vect(Vect::from_c(*way)).to_c();
        self.map_points(place);
        place(&mut self.massInfo.cog);
        match self.kind() {
            ShapeKind::Circle(_) => {}
            ShapeKind::Segment(mut segment) => {
                let sys::cpSegmentShape { n, a_tangent, b_tangent, .. } = &mut *segment;
                [n, a_tangent, b_tangent].into_iter().for_each(turn);
            }
            ShapeKind::Polygon(mut polygon) => {
                let count = polygon.count as usize;
                polygon.planes_mut()[count..].iter_mut().for_each(|plane| turn(&mut plane.n));
            }
        }
        self.set_one_way(self.extra().one_way.map(|way| rigid.vect(way)));
    }
}

impl WorldPtr {
    /// It calls `separate` functions, so the state must be lent.
    pub fn set_shape_body(self, shape: ShapePtr, body: BodyPtr, stays: bool) -> Result<(), Error> {
        let (part, old) = (Part::Shape(shape), shape.body());
        if old == body {
            return Ok(());
        }
        let [from, to] = [old, body].map(|it| Transform::from_c(it.transform));
        let shift = stays.then(|| to.rigid_inverse() * from);
        shift.into_iter().try_for_each(|rigid| shape.check_shift(rigid))?;

        let returns = shape.is_attached() || part.place(old) > 0;
        self.announce(Change::Detach(part.id()), None);
        self.detach(Object::Part(part), false)?;
        part.unfile();
        shape.edit().body = body.raw();
        part.file([0; 2]);
        shift.into_iter().for_each(|rigid| shape.shift(rigid));
        shape.follow_body();
        if returns {
            self.announce(Change::Attach(part.id()), None);
            self.attach(Object::Part(part));
        }
        Ok(())
    }
}
