//! The packed copies of bodies on which the solver works.
//!
//! A body of infinite mass takes every impulse times zero, which as a rule changes nothing. Each
//! of its contacts and joints gets a seat of its own, so that the ground does not put them all in
//! one queue. Whether the rule held is checked afterwards.

use chipmunk_sys::cpVect;

use super::motions::{DRIFT, Motion, Motions, SPINS, VELOCITY, motion_of};
use crate::raw::BodyPtr;

/// Of the numbers that the solver changes.
#[inline]
fn bits([[a, b], [c, d], [e, f], _]: Motion) -> [u64; 6] {
    [a, b, c, d, e, f].map(f64::to_bits)
}

struct Seat {
    body: BodyPtr,
    /// The first level on which it is not yet taken.
    free_from: u32,
}

#[derive(Default)]
pub struct Seats {
    seats: Vec<Seat>,
    /// By a body's slot. Each is a guess until the seat has been seen to hold that body.
    guesses: Vec<u32>,
    /// The seats that are not their body's only one.
    copies: Vec<u32>,
    motions: Motions,
}

impl Seats {
    pub fn clear(&mut self, body_slots: usize) {
        self.seats.clear();
        self.copies.clear();
        self.guesses.resize(body_slots, 0);
    }

    #[inline(always)]
    pub fn of(&mut self, body: BodyPtr) -> u32 {
        let guess = &mut self.guesses[body.slot() as usize];
        if self.seats.get(*guess as usize).is_some_and(|seat| seat.body == body) {
            return *guess;
        }
        let seat = self.seats.len() as u32;
        self.seats.push(Seat { body, free_from: 0 });
        // Adding zero does change a negative zero.
        if body.is_dynamic() || bits(motion_of(body)).contains(&(-0.0_f64).to_bits()) {
            *guess = seat;
        } else {
            *guess = u32::MAX;
            self.copies.push(seat);
        }
        seat
    }

    /// Takes the first level, from `floor` on, that follows all earlier uses of both seats.
    #[inline]
    pub fn next_level(&mut self, pair: [u32; 2], floor: u32) -> u32 {
        let [a, b] = pair.map(|seat| seat as usize);
        let level = floor.max(self.seats[a].free_from).max(self.seats[b].free_from);
        (self.seats[a].free_from, self.seats[b].free_from) = (level + 1, level + 1);
        level
    }

    pub fn load(&mut self) -> &mut [f64] {
        self.motions.load(self.seats.iter().map(|seat| seat.body))
    }

    /// Whether every copy is still like its body, so that C would have computed the same.
    pub fn copies_held(&self) -> bool {
        self.copies.iter().map(|&seat| seat as usize).all(|seat| {
            bits(self.motions.by_seat()[seat]) == bits(motion_of(self.seats[seat].body))
        })
    }

    pub fn store(&self) {
        let vect = |[x, y]: [f64; 2]| cpVect { x, y };
        for (&Seat { mut body, .. }, motion) in self.seats.iter().zip(self.motions.by_seat()) {
            (body.v, body.v_bias) = (vect(motion[VELOCITY]), vect(motion[DRIFT]));
            [body.w, body.w_bias] = motion[SPINS];
        }
    }
}
