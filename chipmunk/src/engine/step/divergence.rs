//! Keeping what cannot be simulated out of a step, and overflow from spreading beyond one.

use chipmunk_sys as sys;

use crate::engine::memory::{BodyPtr, WorldPtr};
use crate::engine::structure::{Object, Part};
use crate::engine::validation;
use crate::error::Error;
use crate::math::Vect;

fn scrub(number: &mut f64) {
    if !number.is_finite() {
        *number = 0.0;
    }
}

/// A static body takes every impulse times zero, and infinity times zero is NaN.
fn repair_static(body: BodyPtr) {
    let mut body = body.edit();
    let sys::cpBody { v, w, v_bias, w_bias, .. } = &mut *body;
    [&mut v.x, &mut v.y, w, &mut v_bias.x, &mut v_bias.y, w_bias].into_iter().for_each(scrub);
}

impl WorldPtr {
    /// A refusal changes nothing, so static bodies are repaired only once the step is certain.
    #[inline]
    pub fn validate(self) -> Result<(), Error> {
        if self.unvalidated.is_empty() { Ok(()) } else { self.validate_and_repair() }
    }

    fn validate_and_repair(mut self) -> Result<(), Error> {
        let mut poisoned = Vec::new();
        let verdict = self.validate_objects(&mut poisoned);
        for body in poisoned {
            if verdict.is_ok() {
                repair_static(body)
            } else {
                _ = self.unvalidated.insert(body.id().into())
            }
        }
        verdict
    }

    fn validate_objects(mut self, poisoned: &mut Vec<BodyPtr>) -> Result<(), Error> {
        while let Some(&id) = self.unvalidated.first() {
            match self.object(id) {
                Ok(Object::Body(body)) if body.is_attached() || !body.is_dynamic() => {
                    let in_place = Vect::from_c(body.p).is_finite() && body.a.is_finite();
                    match validation::check_body(body) {
                        Err(Error::Diverged(_)) if body.is_static() && in_place => {
                            poisoned.push(body)
                        }
                        verdict => verdict?,
                    }
                }
                Ok(Object::Part(Part::Constraint(joint))) if joint.is_attached() => {
                    validation::check_constraint(joint)?
                }
                _ => {}
            }
            self.unvalidated.pop_first();
        }
        Ok(())
    }

    /// Looks for bodies that the step has made diverge, and cleans what else they have touched.
    #[inline]
    pub fn contain_divergence(self) -> Result<(), Error> {
        let is_sound = self.moving_bodies().as_slice().iter().all(|&it| validation::is_finite(it));
        if is_sound { Ok(()) } else { self.clean_up_divergence() }
    }

    #[cold]
    fn clean_up_divergence(self) -> Result<(), Error> {
        self.scrub_impulses();
        let bodies: Vec<_> = self.bodies.iter().collect();
        bodies.iter().copied().filter(|body| body.is_static()).for_each(repair_static);
        bodies.into_iter().for_each(validation::note_overflow);
        let diverged = self.moving_bodies().iter().filter(|&body| !validation::is_finite(body));
        // A kinematic body only ever catches it from a dynamic one.
        diverged
            .min_by_key(|body| (!body.is_dynamic(), body.id()))
            .map_or(Ok(()), |body| Err(Error::Diverged(body.id())))
    }

    /// C starts contacts from what it finds in recycled memory, so none may hold NaN.
    fn scrub_impulses(mut self) {
        for buffer in &mut self.ring.buffers {
            buffer.is_unchanged = false;
            for contact in &mut buffer.contacts {
                scrub(&mut contact.jnAcc);
                scrub(&mut contact.jtAcc);
            }
        }
        for joint in self.constraints.iter() {
            joint.edit().for_each_carried(scrub);
        }
    }
}
