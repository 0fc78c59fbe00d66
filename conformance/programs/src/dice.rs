//! From bytes to choices and numbers.

use chipmunk::{Vect, vect};

/// The bytes of one instruction. A fixed length keeps a fuzzer's mutation from shifting the rest.
pub const INSTRUCTION_BYTES: usize = 16;

#[rustfmt::skip]
pub const EXTREMES: [f64; 16] = [
    0.0, 5e-324, 1e-300, 1e-150, 1e-30, 1e-9, 1.0, 1e9, 1e18, 1e30, 1e100, 1e150, 1e300,
    f64::MAX, f64::INFINITY, f64::NAN,
];

/// What a program may contain.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Dialect {
    /// Anything, with numbers up to infinity and NaN.
    Wild,
    /// Any call that does not overflow, with numbers of a size that games use.
    #[default]
    Tame,
    /// Tame, and only what C offers and survives.
    C,
}

/// Hands out the bytes of an instruction, and then random ones that are seeded by them.
#[derive(Clone, Debug)]
pub struct Dice {
    bytes: std::array::IntoIter<u8, INSTRUCTION_BYTES>,
    more: fastrand::Rng,
    /// The least byte that stands for an extreme in a wild program. A few instructions are full of them.
    wild_from: u8,
    pub dialect: Dialect,
}

impl Dice {
    pub fn new(bytes: [u8; INSTRUCTION_BYTES], dialect: Dialect) -> Self {
        let seed = bytes.iter().fold(0_u64, |seed, &byte| seed.wrapping_mul(257) ^ u64::from(byte));
        let wild_from = if bytes[INSTRUCTION_BYTES - 1] >= 232 { 176 } else { 252 };
        Self { bytes: bytes.into_iter(), more: fastrand::Rng::with_seed(seed), wild_from, dialect }
    }

    pub fn seeded(seed: u64, dialect: Dialect) -> Self {
        let mut rng = fastrand::Rng::with_seed(seed);
        Self::new(rng.u128(..).to_le_bytes(), dialect)
    }

    pub fn byte(&mut self) -> u8 {
        self.bytes.next().unwrap_or_else(|| self.more.u8(..))
    }

    pub fn below(&mut self, end: usize) -> usize {
        usize::from(self.byte()) % end
    }

    /// Never for a zero byte, so that blank input is plain.
    pub fn one_in(&mut self, chances: usize) -> bool {
        self.below(chances) == chances - 1
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    fn goes_wild(&self, byte: u8) -> bool {
        self.dialect == Dialect::Wild && byte >= self.wild_from
    }

    /// On a coarse grid, so that edges and centres often coincide exactly.
    pub fn number(&mut self, low: f64, high: f64) -> f64 {
        let byte = self.byte();
        if self.goes_wild(byte) {
            return self.pick(&EXTREMES) * self.pick(&[1.0, 1.0, -1.0]);
        }
        let number = low + (high - low) * f64::from(byte % 41) / 40.0;
        if number == 0.0 && low < 0.0 && byte > 127 { -0.0 } else { number }
    }

    pub fn signed(&mut self, size: f64) -> f64 {
        self.number(-size, size)
    }

    /// `usual` three times in four.
    pub fn rarely(&mut self, usual: f64, low: f64, high: f64) -> f64 {
        if self.one_in(4) { self.number(low, high) } else { usual }
    }

    /// From one to `most`, or else past every limit.
    pub fn count(&mut self, most: u8) -> u32 {
        let byte = self.byte();
        if self.goes_wild(byte) { self.pick(&[0, u32::MAX]) } else { u32::from(byte % most) + 1 }
    }

    pub fn vect(&mut self, size: f64) -> Vect {
        vect(self.signed(size), self.signed(size))
    }

    /// A point in the pit where bodies gather.
    pub fn place(&mut self) -> Vect {
        vect(self.signed(40.0), self.number(0.0, 30.0))
    }

    pub fn collision_type(&mut self) -> u64 {
        let byte = self.byte();
        if self.goes_wild(byte) { u64::MAX - u64::from(byte % 2) } else { u64::from(byte % 3) }
    }
}
