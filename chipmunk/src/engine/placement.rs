//! Changing the type or place of a body in ways that its contacts and the broad phase must follow.

use std::ptr::null_mut;

use chipmunk_sys as sys;

use super::broad_phase::{Region, Tier};
use super::memory::{ArbiterPtr, BodyPtr, ShapePtr, WorldPtr};
use super::validation;
use crate::data::{BodyType, ShapeFilter};
use crate::error::Error;
use crate::geometry::manifold::{Manifold, ManifoldPoint};
use crate::image::{BLANK, Report};
use crate::math::{Bb, Transform, Vect};

impl BodyPtr {
    pub fn body_type(self) -> BodyType {
        match (self.is_dynamic(), self.is_static()) {
            (true, _) => BodyType::Dynamic,
            (false, false) => BodyType::Kinematic,
            (false, true) => BodyType::Static,
        }
    }

    pub fn set_position(self, position: Vect) {
        self.disturb();
        self.extra().jumped[0] |= !self.world().is_locked() && position != self.pose().position;
        // SAFETY: LIVE; the body is awake.
        self.edit().placing(|| unsafe { sys::cpBodySetPosition(self.raw(), position.to_c()) });
        self.note_placed();
        validation::note_overflow(self);
    }

    pub fn set_angle(self, angle: f64) {
        self.disturb();
        self.extra().jumped[1] |= !self.world().is_locked() && angle != self.a;
        // SAFETY: LIVE; the body is awake.
        self.edit().placing(|| unsafe { sys::cpBodySetAngle(self.raw(), angle) });
        self.note_placed();
    }

    /// C files a sleeper's contacts and joints by the types of their bodies, so whatever sleeps and
    /// would be misfiled by the change must wake first.
    fn wake_for_new_type(self, body_type: BodyType) {
        let by_contact = self.arbiters().map(|arbiter| arbiter.other(self));
        let misfiled =
            self.constraints().filter(|it| it.body_a() == self || body_type == BodyType::Dynamic);
        let partners = by_contact.chain(misfiled.map(|joint| joint.other(self)));
        std::iter::once(self).chain(partners).filter(|it| it.is_sleeping()).for_each(Self::wake);
    }
}

impl ShapePtr {
    /// Brings it to where its body is.
    pub fn follow_body(self) {
        // SAFETY: LIVE.
        unsafe { sys::cpShapeCacheBB(self.edit().raw()) };
    }

    /// Whether a step would test the two against each other.
    pub fn may_collide_with(self, other: Self) -> bool {
        let [own, other_body] = [self.body(), other.body()];
        own != other_body
            && !ShapeFilter::from_c(self.filter).rejects(ShapeFilter::from_c(other.filter))
            && !own.is_kept_from(other_body)
    }
}

impl ArbiterPtr {
    /// Where its shapes touch now.
    fn find_points(self) -> Manifold {
        let [a, b] = self.shapes();
        if a.world().corrects([a, b]) {
            return a.manifold_with(b, 0.0);
        }
        let mut found = [BLANK; 2];
        // SAFETY: LIVE; there is room for two contacts.
        let info = unsafe { sys::cpCollide(self.a, self.b, 0, found.as_mut_ptr()) };
        let mut manifold = Manifold::new(Vect::from_c(info.n));
        for contact in &found[..info.count as usize] {
            let (on_a, on_b) = (Vect::from_c(contact.r1), Vect::from_c(contact.r2));
            manifold.push(ManifoldPoint { on_a, on_b, feature: contact.hash });
        }
        manifold
    }

    /// Moves its points to where the shapes touch now, and tells whether they do. The next step
    /// starts from the same impulses either way.
    fn follow_shapes(mut self) -> bool {
        let found = self.find_points();
        let Some(last) = found.points().len().checked_sub(1) else { return false };
        let [a, b] = self.bodies().map(|body| Vect::from_c(body.p));
        self.n = found.normal.to_c();
        for (index, mut contact) in self.edit_contacts().enumerate() {
            let new = found.points()[index.min(last)];
            (contact.r1, contact.r2) = ((new.on_a - a).to_c(), (new.on_b - b).to_c());
        }
        true
    }
}

impl WorldPtr {
    pub fn set_body_type(self, mut body: BodyPtr, new: BodyType) -> Result<(), Error> {
        let old = body.body_type();
        if old == new {
            return Ok(());
        }
        self.refuse_static_body(body)?;
        if !body.is_attached()
            && (body.first_shape().is_some() || body.first_constraint().is_some())
        {
            let problem = "it is detached, but its shapes or joints are not: attach it first";
            return Err(Error::not_allowed(body.id(), problem));
        }
        body.wake_for_new_type(new);
        body.forget_what_was_set();
        let changes_tier =
            body.is_attached() && (old == BodyType::Static || new == BodyType::Static);
        if changes_tier {
            self.array_for(body).delete(body);
        }
        // Outside a space, C changes just the body.
        let space = std::mem::replace(&mut body.space, null_mut());
        // SAFETY: LIVE and GRAPH; neither it nor anything that it touches sleeps.
        unsafe { sys::cpBodySetType(body.raw(), new.to_c()) };
        body.space = space;
        if changes_tier {
            self.array_for(body).push(body);
            for shape in body.shapes() {
                if body.is_static() {
                    self.transfer(shape, Tier::Resting)
                } else {
                    self.set_in_motion(shape)
                }
            }
            let contacts: Vec<_> = body.arbiters().collect();
            contacts.into_iter().rev().for_each(|arbiter| self.number_link(arbiter.edit()));
        }
        if body.is_on_standby() {
            body.weigh_waiting_shapes();
        }
        body.disturb_with_shapes();
        validation::watch_body(body);
        Ok(())
    }

    pub fn reindex_shape(self, shape: ShapePtr) {
        let before = self.minds_sleepers().then(|| shape.geometry(true));
        shape.follow_body();
        if shape.is_attached() {
            self.reindex(shape);
            self.report_partings_at_rest(shape);
        }
        if before.is_some_and(|before| before != shape.geometry(true)) {
            shape.disturb();
        }
    }

    pub fn reindex_static(self) {
        let shapes: Vec<_> = self.shapes_in(Tier::Resting).collect();
        if self.has_corrections() {
            return shapes.into_iter().for_each(|shape| self.reindex_shape(shape));
        }
        shapes.iter().for_each(|shape| shape.follow_body());
        self.reindex_all_resting();
        shapes.into_iter().for_each(|shape| self.report_partings_at_rest(shape));
    }

    pub fn teleport(self, body: BodyPtr, position: Vect, angle: f64) {
        if !body.is_dynamic() {
            body.wake_touching(None);
            body.constraints().for_each(|joint| joint.other(body).wake());
        }
        body.set_angle(angle);
        body.set_position(position);
        body.shapes().for_each(|shape| self.reindex_shape(shape));
        let contacts: Vec<_> = body.arbiters().collect();
        contacts.into_iter().filter(|it| !it.follow_shapes()).for_each(|it| self.drop_contact(it));
        if body.is_static() && !self.island_roots().is_empty() {
            body.shapes().for_each(|shape| self.wake_newly_met_or_left(shape));
        }
    }

    /// Takes a contact out of sight. The next step treats the pair as it would have anyway.
    fn drop_contact(self, mut arbiter: ArbiterPtr) {
        arbiter.state = sys::CP_ARBITER_STATE_NORMAL;
        self.unlist(arbiter);
    }

    /// No step tests a static shape against a sleeper, so one that it has met or left must wake.
    fn wake_newly_met_or_left(self, shape: ShapePtr) {
        let is_over = |it: ArbiterPtr| it.has_parted() || it.extra().report == Report::Ended;
        let known = shape.arbiters().filter(|it| !it.has_parted()).map(|it| it.other_shape(shape));
        let mut changed: Vec<_> = known.filter(|&other| shape.collide(other).is_none()).collect();
        changed.extend(self.walk(Tier::Resting, Region::Box(Bb::from_c(shape.bb))).filter(
            |&other| {
                other.body().is_sleeping()
                    && self.known_arbiter([shape, other]).is_none_or(is_over)
                    && shape.may_collide_with(other)
                    && shape.collide(other).is_some()
            },
        ));
        changed.retain(|other| other.body().is_sleeping());
        changed.sort_unstable_by_key(|other| other.hashid);
        changed.into_iter().for_each(|other| other.body().wake());
    }

    pub fn reset_body(self, body: BodyPtr, position: Vect, angle: f64) {
        let (mut body, zero) = (body.edit(), Vect::ZERO.to_c());
        (body.p, body.v, body.v_bias, body.f) = (zero, zero, zero, zero);
        (body.a, body.w, body.w_bias, body.t) = (0.0, 0.0, 0.0, 0.0);
        body.transform = Transform::IDENTITY.to_c();
        body.constraints().for_each(|joint| joint.edit().forget_impulses());
        for mut contact in body.arbiters().flat_map(|arbiter| arbiter.edit_contacts()) {
            (contact.jnAcc, contact.jtAcc) = (0.0, 0.0);
        }
        body.wake();
        self.teleport(body, position, angle);
    }
}
