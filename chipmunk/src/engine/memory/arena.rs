//! The table from ids to objects.

use super::Ptr;
use super::cell::{Object, next_birth};
use crate::error::{Error, Subject};
use crate::id::{Key, MAX_GENERATION};
use crate::limits::MAX_OBJECTS;

pub struct Slot<T> {
    /// Of the object, or of the next one if the slot is empty. A slot that has run out of
    /// generations is never used again.
    pub generation: u32,
    /// The empty slot that is to be used after this one.
    pub next_free: Option<u32>,
    pub object: Option<Ptr<T>>,
}

impl<T> Default for Slot<T> {
    fn default() -> Self {
        Self { generation: 0, next_free: None, object: None }
    }
}

/// It does not own its objects: the world frees them.
pub struct Arena<T> {
    pub mark: u32,
    pub slots: Vec<Slot<T>>,
    pub first_free: Option<u32>,
    pub len: usize,
}

impl<T: Object> Arena<T> {
    pub fn new(mark: u32) -> Self {
        Self { mark, slots: Vec::new(), first_free: None, len: 0 }
    }

    pub fn check_room(&self, field: &'static str) -> Result<(), Error> {
        let slots = self.slots.len() + usize::from(self.first_free.is_none());
        Subject::SPACE.at_most(field, slots as f64, MAX_OBJECTS as f64)
    }

    /// Gives the object its key. There must be room, and the object must be marked next.
    pub fn insert(&mut self, object: Ptr<T>) {
        let index = self.first_free.unwrap_or_else(|| {
            self.slots.push(Slot::default());
            self.slots.len() as u32 - 1
        });
        let slot = &mut self.slots[index as usize];
        (slot.object, self.first_free) = (Some(object), slot.next_free.take());
        object.header().key = Key::new(index, slot.generation, self.mark);
        object.header().birth = next_birth();
        self.len += 1;
    }

    /// The object must be marked.
    pub fn remove(&mut self, object: Ptr<T>) -> Ptr<T> {
        let slot = &mut self.slots[object.slot() as usize];
        slot.object = None;
        self.len -= 1;
        if slot.generation < MAX_GENERATION {
            slot.generation += 1;
            slot.next_free = self.first_free.replace(object.slot());
        }
        object
    }

    /// The empty slots, the next to be used first.
    pub fn free_slots(&self) -> impl Iterator<Item = u32> {
        std::iter::successors(self.first_free, |&slot| self.slots[slot as usize].next_free)
    }

    #[inline]
    pub fn get(&self, key: Key) -> Option<Ptr<T>> {
        let slot = self.slots.get(key.slot() as usize)?;
        slot.object.filter(|_| slot.generation == key.generation() && self.mark == key.mark())
    }

    #[inline]
    pub fn at(&self, slot: u32) -> Option<Ptr<T>> {
        self.slots.get(slot as usize)?.object
    }

    /// The object in a slot that is known to have one.
    #[inline]
    pub fn expect(&self, slot: u32) -> Ptr<T> {
        self.slots[slot as usize].object.expect("the slot is in use")
    }

    /// For a pass over all slots: prefetches an object that it will soon reach.
    #[inline]
    pub fn prefetch_after(&self, slot: u32) {
        self.slots
            .get(slot as usize + 4)
            .and_then(|slot| slot.object)
            .into_iter()
            .for_each(Ptr::prefetch);
    }

    pub fn iter(&self) -> impl Iterator<Item = Ptr<T>> {
        self.slots.iter().filter_map(|slot| slot.object)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_last_slot_is_given_out_and_then_only_freed_ones() {
        let mut arena = Arena::<chipmunk_sys::cpBody>::new(0);
        let retired = || Slot { generation: MAX_GENERATION, ..Slot::default() };
        arena.slots.reserve_exact(MAX_OBJECTS);
        arena.slots.resize_with(MAX_OBJECTS - 1, retired);
        assert!(arena.check_room("the number of bodies").is_ok());

        arena.slots.push(retired());
        let refusal = arena.check_room("the number of bodies").unwrap_err().to_string();
        assert!(
            refusal.contains("the number of bodies") && refusal.contains("16777216"),
            "{refusal}"
        );

        arena.first_free = Some(7);
        assert!(arena.check_room("the number of bodies").is_ok());
    }
}
