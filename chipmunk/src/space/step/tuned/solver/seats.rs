//! The packed copies of bodies on which the solver works.
//!
//! A body of infinite mass takes every impulse times zero, which as a rule changes nothing. Each
//! of its contacts and joints gets a seat of its own, so that the ground does not put them all in
//! one queue. Whether the rule held is checked afterwards.

use chipmunk_sys::cpVect;

use super::make_room;
use crate::raw::BodyPtr;

pub const VELOCITY: usize = 0;
/// The hidden velocity that only parts overlapping shapes.
pub const DRIFT: usize = 1;
/// The angular counterparts of those two.
pub const SPINS: usize = 2;
/// Of the mass and the moment.
pub const INVERSES: usize = 3;

/// Those four pairs of numbers. Lanes load a pair at a time.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub struct Motion(pub [[f64; 2]; 4]);

impl Motion {
    #[inline]
    fn of(body: BodyPtr) -> Self {
        let (velocity, drift) = ([body.v.x, body.v.y], [body.v_bias.x, body.v_bias.y]);
        Self([velocity, drift, [body.w, body.w_bias], [body.m_inv, body.i_inv]])
    }

    #[inline]
    fn bits(self) -> [u64; 6] {
        let Self([[a, b], [c, d], [e, f], _]) = self;
        [a, b, c, d, e, f].map(f64::to_bits)
    }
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
    motions: Vec<Motion>,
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
        if body.is_dynamic() || Motion::of(body).bits().contains(&(-0.0_f64).to_bits()) {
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

    pub fn load(&mut self) -> &mut [Motion] {
        make_room(&mut self.motions, self.seats.len());
        self.motions.extend(self.seats.iter().map(|seat| Motion::of(seat.body)));
        &mut self.motions
    }

    /// Whether every copy is still like its body, so that C would have computed the same.
    pub fn copies_held(&self) -> bool {
        self.copies
            .iter()
            .map(|&seat| seat as usize)
            .all(|seat| self.motions[seat].bits() == Motion::of(self.seats[seat].body).bits())
    }

    pub fn store(&self) {
        let vect = |[x, y]: [f64; 2]| cpVect { x, y };
        for (&Seat { mut body, .. }, motion) in self.seats.iter().zip(&self.motions) {
            (body.v, body.v_bias) = (vect(motion.0[VELOCITY]), vect(motion.0[DRIFT]));
            [body.w, body.w_bias] = motion.0[SPINS];
        }
    }
}
