//! Keeping what cannot be simulated out of a step, and overflow from spreading beyond one.

use chipmunk_sys as sys;

use crate::body::{Body, fitness};
use crate::check::Rule;
use crate::constraint::Constraint;
use crate::error::{Error, Subject};
use crate::id::BodyId;
use crate::math::{Transform, Vect};
use crate::raw::{BodyPtr, WorldPtr};
use crate::space::Space;
use crate::space::structure::{Object, Part};

fn scrub(number: &mut f64) {
    if !number.is_finite() {
        *number = 0.0;
    }
}

/// A static body takes every impulse times zero, and infinity times zero is NaN.
fn repair_static(mut body: BodyPtr) {
    let sys::cpBody { v, w, v_bias, w_bias, .. } = &mut *body;
    [&mut v.x, &mut v.y, w, &mut v_bias.x, &mut v_bias.y, w_bias].into_iter().for_each(scrub);
}

impl WorldPtr {
    /// A refusal changes nothing, so static bodies are repaired only once the step is certain.
    pub(super) fn refuse_unfit(self) -> Result<(), Error> {
        let mut poisoned = Vec::new();
        let verdict = self.examine_suspects(&mut poisoned);
        for body in poisoned {
            if verdict.is_ok() { repair_static(body) } else { self.suspect(body.id()) }
        }
        verdict
    }

    fn examine_suspects(mut self, poisoned: &mut Vec<BodyPtr>) -> Result<(), Error> {
        while let Some(&id) = self.suspects.first() {
            match self.object(id) {
                Ok(Object::Body(body)) if body.is_attached() || !body.is_dynamic() => {
                    let in_place = Vect::from_c(body.p).is_finite() && body.a.is_finite();
                    match fitness::check_body(body) {
                        Err(Error::Diverged(_)) if body.is_static() && in_place => {
                            poisoned.push(body)
                        }
                        verdict => verdict?,
                    }
                }
                Ok(Object::Part(Part::Constraint(joint))) if joint.is_attached() => {
                    fitness::check_constraint(joint)?
                }
                _ => {}
            }
            self.suspects.pop_first();
        }
        Ok(())
    }

    /// Looks for bodies that the step has made diverge, and cleans what else they have touched.
    pub(super) fn contain_divergence(self) -> Result<(), Error> {
        if self.moving_bodies().as_slice().iter().all(|&body| fitness::is_finite(body)) {
            return Ok(());
        }
        self.scrub_impulses();
        let bodies: Vec<_> = self.bodies.iter().collect();
        bodies.iter().copied().filter(|body| body.is_static()).for_each(repair_static);
        bodies.into_iter().for_each(fitness::note_overflow);
        let diverged = self.moving_bodies().iter().filter(|&body| !fitness::is_finite(body));
        // A kinematic body only ever catches it from a dynamic one.
        diverged
            .min_by_key(|body| (!body.is_dynamic(), body.id()))
            .map_or(Ok(()), |body| Err(Error::Diverged(body.id())))
    }

    /// C starts contacts from what it finds in recycled memory, so none may hold NaN.
    fn scrub_impulses(self) {
        for mut buffer in self.contact_buffers() {
            for contact in &mut buffer.contacts {
                scrub(&mut contact.jnAcc);
                scrub(&mut contact.jtAcc);
            }
        }
        for joint in self.constraints.iter() {
            joint.impulses().for_each(|mut impulse| scrub(&mut impulse));
            if let Some(ratchet) = Constraint::at(joint).as_ratchet() {
                scrub(&mut ratchet.fields().angle);
            }
        }
    }
}

impl<S> Space<S> {
    /// Puts a body at rest in a new place, with nothing left of its past: no velocity, no force,
    /// and none of the impulses that its contacts and joints carry from step to step. This is
    /// the cure for a body that has [`Diverged`](Error::Diverged).
    ///
    /// # Errors
    ///
    /// If the body is not in the space, or the position or angle is not finite.
    pub fn reset_body(
        &mut self,
        body: BodyId,
        position: impl Into<Vect>,
        angle: f64,
    ) -> Result<(), Error> {
        let mut c = self.world().body(body)?;
        let position = Subject::from(body).vect("position", position)?;
        Subject::from(body).number("angle", angle, Rule::Finite)?;

        let zero = Vect::ZERO.to_c();
        (c.p, c.v, c.v_bias, c.f) = (zero, zero, zero, zero);
        (c.a, c.w, c.w_bias, c.t) = (0.0, 0.0, 0.0, 0.0);
        c.transform = Transform::IDENTITY.to_c();
        c.constraints().flat_map(|joint| joint.impulses()).for_each(|mut impulse| *impulse = 0.0);
        for mut contact in c.arbiters().flat_map(|arbiter| arbiter.contacts()) {
            (contact.jnAcc, contact.jtAcc) = (0.0, 0.0);
        }
        Body::at_mut(c).activate();
        self.teleport(body, position, angle)
    }
}
