//! The packed copies of bodies on which the solver works.
//!
//! A body of infinite mass takes every impulse times zero, which as a rule changes nothing. Each
//! of its contacts and joints gets a solver body of its own, so that the ground does not put them all in
//! one queue. Whether the rule held is checked afterwards.

use chipmunk_sys::cpVect;

use super::motions::{BIAS, Motion, Motions, SPINS, VELOCITY, motion_of};
use crate::engine::memory::BodyPtr;

/// Of the numbers that the solver changes.
#[inline]
fn bits([[a, b], [c, d], [e, f], _]: Motion) -> [u64; 6] {
    [a, b, c, d, e, f].map(f64::to_bits)
}

struct SolverBody {
    body: BodyPtr,
    /// The first level on which it is not yet taken.
    free_from: u32,
}

#[derive(Default)]
pub struct SolverBodies {
    all: Vec<SolverBody>,
    /// By a body's slot. Each is a guess until the solver body has been seen to hold that body.
    guesses: Vec<u32>,
    /// The solver bodies that are not their body's only one.
    copies: Vec<u32>,
    motions: Motions,
}

impl SolverBodies {
    pub fn clear(&mut self, body_slots: usize) {
        self.all.clear();
        self.copies.clear();
        self.guesses.resize(body_slots, 0);
    }

    pub fn count(&self) -> usize {
        self.all.len()
    }

    #[inline(always)]
    pub fn of(&mut self, body: BodyPtr) -> u32 {
        let guess = &mut self.guesses[body.slot() as usize];
        if self.all.get(*guess as usize).is_some_and(|it| it.body == body) {
            return *guess;
        }
        let index = self.all.len() as u32;
        self.all.push(SolverBody { body, free_from: 0 });
        // Adding zero does change a negative zero.
        if body.is_dynamic() || bits(motion_of(body)).contains(&(-0.0_f64).to_bits()) {
            *guess = index;
        } else {
            *guess = u32::MAX;
            self.copies.push(index);
        }
        index
    }

    /// Takes the first level, from `floor` on, that follows all earlier uses of both solver bodies.
    #[inline]
    pub fn next_level(&mut self, pair: [u32; 2], floor: u32) -> u32 {
        let [a, b] = pair.map(|index| index as usize);
        let level = floor.max(self.all[a].free_from).max(self.all[b].free_from);
        (self.all[a].free_from, self.all[b].free_from) = (level + 1, level + 1);
        level
    }

    pub fn load(&mut self) -> &mut [f64] {
        self.motions.load(self.all.iter().map(|it| it.body))
    }

    /// Whether every copy is still like its body, so that C would have computed the same.
    pub fn copies_held(&self) -> bool {
        self.copies.iter().map(|&index| index as usize).all(|index| {
            let [now, then] =
                [self.motions.by_body()[index], motion_of(self.all[index].body)].map(bits);
            now.into_iter().zip(then).fold(0, |changed, (now, then)| changed | now ^ then) == 0
        })
    }

    pub fn store(&self) {
        let vect = |[x, y]: [f64; 2]| cpVect { x, y };
        for (&SolverBody { mut body, .. }, motion) in self.all.iter().zip(self.motions.by_body()) {
            (body.v, body.v_bias) = (vect(motion[VELOCITY]), vect(motion[BIAS]));
            [body.w, body.w_bias] = motion[SPINS];
        }
    }
}
