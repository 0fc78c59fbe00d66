use std::fmt::Write;

use chipmunk::{Body, Vect};

/// One line of output in the making.
#[derive(Debug)]
pub struct Line {
    text: String,
    decimal: bool,
}

impl Line {
    pub fn new(first: &str, decimal: bool) -> Self {
        Self { text: first.to_owned(), decimal }
    }

    pub fn word(mut self, word: impl std::fmt::Display) -> Self {
        write!(self.text, " {word}").expect("a string takes any text");
        self
    }

    pub fn number(self, number: f64) -> Self {
        if self.decimal {
            self.word(format_args!("{number:?}"))
        } else {
            self.word(format_args!("{:016x}", number.to_bits()))
        }
    }

    pub fn vect(self, vect: Vect) -> Self {
        self.number(vect.x).number(vect.y)
    }

    pub fn finish(self) -> String {
        self.text
    }
}

/// What `print` shows of a body, and `hash` covers.
#[derive(Clone, Copy, Debug)]
pub struct BodyState {
    /// Position, angle, velocity and angular velocity.
    pub numbers: [f64; 6],
    /// Whether it sleeps.
    pub asleep: bool,
}

impl From<&Body> for BodyState {
    fn from(body: &Body) -> Self {
        let (p, v) = (body.position(), body.velocity());
        let numbers = [p.x, p.y, body.angle(), v.x, v.y, body.angular_velocity()];
        Self { numbers, asleep: body.is_sleeping() }
    }
}

/// A 64-bit FNV-1a hash, which prints as 16 hex digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fnv(u64);

impl Fnv {
    /// The hash of some bytes.
    pub fn of(bytes: impl IntoIterator<Item = u8>) -> Self {
        let mix = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
        Self(bytes.into_iter().fold(0xcbf2_9ce4_8422_2325, mix))
    }

    /// What the command `hash` prints for these bodies.
    pub fn of_bodies(bodies: impl IntoIterator<Item = BodyState>) -> Self {
        Self::of(bodies.into_iter().flat_map(|body| {
            body.numbers.into_iter().flat_map(f64::to_le_bytes).chain([body.asleep.into()])
        }))
    }
}

impl std::fmt::Display for Fnv {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}
