//! A set of small numbers.

/// The places of the bits that are set, in ascending order.
pub fn ones(words: impl Iterator<Item = u64>) -> impl Iterator<Item = u32> {
    words.zip((0..).step_by(64)).flat_map(|(mut word, first): (u64, u32)| {
        std::iter::from_fn(move || {
            let bit = (word != 0).then(|| word.trailing_zeros())?;
            word &= word - 1;
            Some(first + bit)
        })
    })
}

#[derive(Default)]
pub struct BitSet(Vec<u64>);

impl BitSet {
    /// Returns whether it is new.
    #[inline]
    pub fn insert(&mut self, number: u32) -> bool {
        let (word, bit) = (number as usize / 64, 1 << (number % 64));
        if word >= self.0.len() {
            self.0.resize(word + 1, 0);
        }
        let is_new = self.0[word] & bit == 0;
        self.0[word] |= bit;
        is_new
    }

    #[inline]
    pub fn remove(&mut self, number: u32) {
        if let Some(word) = self.0.get_mut(number as usize / 64) {
            *word &= !(1 << (number % 64));
        }
    }

    #[inline]
    pub fn contains(&self, number: u32) -> bool {
        self.0.get(number as usize / 64).is_some_and(|word| word >> (number % 64) & 1 != 0)
    }

    /// The least number that it lacks, given that it has all below `from`.
    #[inline]
    pub fn first_absent(&self, from: u32) -> u32 {
        let mut words = self.0.iter().zip(0..).skip(from as usize / 64);
        let open = words.find(|(word, _)| **word != u64::MAX);
        open.map_or(64 * self.0.len() as u32, |(word, index)| 64 * index + word.trailing_ones())
    }

    pub fn iter(&self) -> impl Iterator<Item = u32> {
        ones(self.0.iter().copied())
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }
}
