//! The hash of one record. A snapshot's digest is the sum of these.

use super::wire::{Sink, Wire, bits_of};

const FACTORS: [u64; 2] = [0xA076_1D64_78BD_642F, 0xE703_7ED1_A0B4_28DB];

/// Both halves of a product, so that the top bits of a word reach the bottom of the result.
#[inline]
fn fold(word: u64, factor: u64) -> u64 {
    let product = u128::from(word) * u128::from(factor);
    product as u64 ^ (product >> 64) as u64
}

/// It has two lanes that take turns, since each round must wait for its product.
pub struct Digest([u64; 2]);

impl Digest {
    /// For the record in a slot of a table. Equal records in different places hash differently.
    #[inline]
    pub fn new(table: u32, slot: u32) -> Self {
        Self([fold(!(u64::from(table) << 32 | u64::from(slot)), FACTORS[1]), FACTORS[0]])
    }

    #[inline]
    pub fn add(&mut self, value: &impl Wire) -> &mut Self {
        value.put(self);
        self
    }

    #[inline]
    pub fn finish(&self) -> u64 {
        fold(fold(self.0[0], FACTORS[1]) ^ self.0[1], FACTORS[0])
    }
}

impl Sink for Digest {
    const IS_CHECKSUM: bool = true;

    #[inline]
    fn whole(&mut self, number: u64) {
        self.0 = [self.0[1], fold(self.0[0] ^ number, FACTORS[0]).wrapping_add(FACTORS[1])];
    }

    #[inline]
    fn real(&mut self, number: f64) {
        self.whole(bits_of(number));
    }
}
