//! A hash on which peers agree, whatever their platforms.

use std::fmt::{self, Write};
use std::hash::{Hash, Hasher};

use crate::ledger::{Lists, Record};

/// The standard hashers change with the release, the word size or the byte order.
#[derive(Default)]
pub struct Digest(u64);

impl Hasher for Digest {
    fn finish(&self) -> u64 {
        self.0
    }

    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_u64(byte.into()));
    }

    /// One round of SplitMix64.
    fn write_u64(&mut self, word: u64) {
        let mut bits = (self.0 ^ word).wrapping_add(0x9e37_79b9_7f4a_7c15);
        bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        self.0 = bits ^ bits >> 31;
    }
}

impl Write for Digest {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.write(text.as_bytes());
        Ok(())
    }
}

impl Lists {
    pub fn add_to(&self, digest: &mut Digest) {
        // The bodies' nesting follows from the components.
        let Self { writes, characters, touching, nested: _ } = self;
        // A `Platformer` shows all its fields only as text, in which numbers are exact and ids have
        // no mark of their space.
        _ = write!(digest, "{writes:?}{characters:?}");
        for (&[a, b], &count) in touching.iter() {
            [a.0, b.0, count.into()].into_iter().for_each(|word| digest.write_u64(word));
        }
    }
}

impl Record {
    /// Of which objects the key has, and of the values against which writes are found. Its settings
    /// are in the space, or only concern drawing.
    pub fn digest(&self) -> u64 {
        let mut digest = Digest::default();
        digest.write_u64(self.key.0);
        if let Some(body) = &self.body {
            body.id.hash(&mut digest);
            let motion = body.velocity.extend(body.spin).to_array();
            let pose = body.local.position.to_array().into_iter();
            for number in pose.chain(body.local.rotation.to_array()).chain(motion) {
                // Zeros of either sign compare as equal.
                digest.write_u64((number + 0.0).to_bits().into());
            }
        }
        let shape = self.collider.as_ref().and_then(|collider| collider.shapes().next());
        shape.unwrap_or_default().hash(&mut digest);
        self.joint.as_ref().map(|joint| joint.id).unwrap_or_default().hash(&mut digest);
        digest.finish()
    }
}
