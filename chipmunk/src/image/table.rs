//! Records by slot, in two tiers: hot ones, which every snapshot copies, and cold ones, which
//! snapshots share for as long as nothing writes to their objects.

use crate::trie::Trie;

/// Records with their hashes.
pub struct Cold<R> {
    records: Trie<(R, u64)>,
    sum: u64,
}

impl<R> Default for Cold<R> {
    fn default() -> Self {
        Self { records: Trie::default(), sum: 0 }
    }
}

impl<R> Clone for Cold<R> {
    fn clone(&self) -> Self {
        Self { records: self.records.clone(), sum: self.sum }
    }
}

impl<R> Cold<R> {
    #[inline]
    fn set(&mut self, slot: u32, new: Option<(R, u64)>) {
        let hashes = [self.records.get(slot), new.as_ref()].map(|it| it.map(|&(_, hash)| hash));
        if hashes != [None; 2] {
            self.sum =
                self.sum.wrapping_sub(hashes[0].unwrap_or(0)).wrapping_add(hashes[1].unwrap_or(0));
            self.records.set(slot, new);
        }
    }
}

/// What a slot holds now.
pub struct Reading<R> {
    pub record: R,
    pub hash: u64,
    /// Whether a step may write to it without marking it.
    pub is_hot: bool,
}

/// No slot is in both tiers.
pub struct TieredTable<R> {
    pub cold: Cold<R>,
    /// In ascending order.
    hot: Vec<(u32, R)>,
    /// Of all hashes, so it does not depend on which tier a record is in.
    pub sum: u64,
}

impl<R> TieredTable<R> {
    /// Reads the slots that may differ from `base`, which ascend, and brings that up to date.
    #[inline]
    pub fn new(
        base: &mut Cold<R>,
        slots: &[u32],
        most_hot: usize,
        read: impl Fn(u32) -> Option<Reading<R>>,
    ) -> Self {
        let (mut hot, mut sum) = (Vec::with_capacity(slots.len().min(most_hot)), 0_u64);
        for &slot in slots {
            match read(slot) {
                Some(Reading { record, hash, is_hot: true }) => {
                    base.set(slot, None);
                    hot.push((slot, record));
                    sum = sum.wrapping_add(hash);
                }
                reading => base.set(slot, reading.map(|it| (it.record, it.hash))),
            }
        }
        Self { cold: base.clone(), hot, sum: sum.wrapping_add(base.sum) }
    }

    pub fn hot_slots(&self) -> impl Iterator<Item = u32> {
        self.hot.iter().map(|&(slot, _)| slot)
    }

    /// Names each slot whose record is not the very one that `base` has.
    pub fn compare(&self, base: &Cold<R>, mut differs: impl FnMut(u32)) {
        self.hot_slots().for_each(&mut differs);
        self.cold.records.compare(&base.records, differs);
    }

    /// The records of some slots, which ascend and include all hot ones.
    pub fn look_up(&self, slots: &[u32]) -> Vec<(u32, Option<&R>)> {
        let mut hot = self.hot.iter().peekable();
        let find = |&slot: &u32| match hot.next_if(|&&(own, _)| own == slot) {
            Some((_, record)) => (slot, Some(record)),
            None => (slot, self.cold.records.get(slot).map(|(record, _)| record)),
        };
        slots.iter().map(find).collect()
    }
}
