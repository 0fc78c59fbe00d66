//! One number for the whole state of a space.

use crate::engine::Space;
use crate::image::wire::{Sink, Wire, bits_of};

/// Each round is a bijection of the sum, so a single changed number always changes the result.
struct Sum(u64);

impl Sink for Sum {
    const IS_CHECKSUM: bool = true;

    #[inline]
    fn whole(&mut self, number: u64) {
        let mixed = (self.0 ^ number).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        self.0 = mixed ^ mixed >> 32;
    }

    #[inline]
    fn real(&mut self, number: f64) {
        self.whole(bits_of(number));
    }
}

impl<S> Space<S> {
    /// A hash of all that decides the space's future, hidden solver state included. Peers that
    /// made the same calls have the same checksum, so a difference shows a desync.
    ///
    /// It is the same in every process, with either [`Stepper`](crate::Stepper), and in a clone or
    /// a loaded copy. It leaves out your state and the objects' user data, which may hold ids, and
    /// those differ between spaces. It is no defence against a peer who cheats.
    ///
    /// It reads the whole space, and stays the same from release to release, so it is the one to
    /// store. To compare every frame, use [`Snapshot::digest`](crate::Snapshot::digest).
    #[must_use]
    pub fn checksum(&self) -> u64 {
        let mut sum = Sum(1);
        self.engine.image().put(&mut sum);
        sum.0
    }
}
