//! A list whose copies share the parts that did not change between them.

use std::sync::{Arc, OnceLock};

const CHUNK: usize = 32;

/// Values in numbered slots. Writing costs no more than in a `Vec`.
pub struct Table<T> {
    slots: Vec<Option<T>>,
    free: Vec<usize>,
    /// For each chunk: its last copy, unless it has been written since.
    copies: Vec<Option<Arc<Chunk<T>>>>,
}

struct Chunk<T> {
    slots: Box<[Option<T>]>,
    digest: OnceLock<u64>,
}

pub struct FrozenTable<T>(Vec<Arc<Chunk<T>>>);

impl<T> FrozenTable<T> {
    /// The sum of the values' digests, so their slots play no part. Each chunk remembers its share,
    /// so `of` must always be the same.
    pub fn digest(&self, of: fn(&T) -> u64) -> u64 {
        let share =
            |chunk: &Chunk<T>| chunk.slots.iter().flatten().map(of).fold(0, u64::wrapping_add);
        self.0.iter().map(|it| *it.digest.get_or_init(|| share(it))).fold(0, u64::wrapping_add)
    }
}

impl<T> Default for Table<T> {
    fn default() -> Self {
        Self { slots: Vec::new(), free: Vec::new(), copies: Vec::new() }
    }
}

impl<T: Clone> Table<T> {
    #[inline]
    pub fn get(&self, slot: usize) -> Option<&T> {
        self.slots.get(slot)?.as_ref()
    }

    #[inline]
    pub fn get_mut(&mut self, slot: usize) -> Option<&mut T> {
        *self.copies.get_mut(slot / CHUNK)? = None;
        self.slots[slot].as_mut()
    }

    pub fn insert(&mut self, value: T) -> usize {
        let slot = self.free.pop().unwrap_or_else(|| {
            let first = self.slots.len();
            self.slots.resize(first + CHUNK, None);
            self.copies.push(None);
            self.free.extend((first + 1..first + CHUNK).rev());
            first
        });
        (self.slots[slot], self.copies[slot / CHUNK]) = (Some(value), None);
        slot
    }

    pub fn remove(&mut self, slot: usize) {
        (self.slots[slot], self.copies[slot / CHUNK]) = (None, None);
        self.free.push(slot);
    }

    pub fn capacity(&self) -> usize {
        self.slots.len()
    }

    pub fn iter(&self) -> impl Iterator<Item = (usize, &T)> {
        self.slots.iter().enumerate().filter_map(|(slot, value)| Some((slot, value.as_ref()?)))
    }

    pub fn freeze(&mut self) -> FrozenTable<T> {
        let chunks = self.copies.iter_mut().zip(self.slots.chunks(CHUNK));
        let new = |live: &[_]| Arc::new(Chunk { slots: live.into(), digest: OnceLock::new() });
        FrozenTable(
            chunks.map(|(copy, live)| copy.get_or_insert_with(|| new(live)).clone()).collect(),
        )
    }

    pub fn thaw(&mut self, FrozenTable(chunks): &FrozenTable<T>) {
        self.slots.resize(chunks.len() * CHUNK, None);
        self.copies.resize(chunks.len(), None);
        for ((copy, live), chunk) in
            self.copies.iter_mut().zip(self.slots.chunks_mut(CHUNK)).zip(chunks)
        {
            if !copy.as_ref().is_some_and(|copy| Arc::ptr_eq(copy, chunk)) {
                live.clone_from_slice(&chunk.slots);
                *copy = Some(chunk.clone());
            }
        }
        self.free.clear();
        self.free.extend((0..self.slots.len()).rev().filter(|&slot| self.slots[slot].is_none()));
    }
}
