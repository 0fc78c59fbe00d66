//! The gate that writes pass, and the marks that it leaves for snapshots.

use super::Ptr;
use super::bits::BitSet;
use super::cell::Object;

/// The slots of one table that may differ from the last snapshot.
#[derive(Default)]
pub struct Marks {
    slots: Vec<u32>,
    set: BitSet,
}

impl Marks {
    #[inline]
    pub fn add(&mut self, slot: u32) {
        if self.set.insert(slot) {
            self.slots.push(slot);
        }
    }

    /// Unmarks them all, and adds them to `slots`.
    pub fn drain_into(&mut self, slots: &mut Vec<u32>) {
        self.slots.iter().for_each(|&slot| self.set.remove(slot));
        slots.append(&mut self.slots);
    }
}

impl<T: Object> Ptr<T> {
    /// The one gate: whatever writes to an object gets its pointer from here.
    #[inline]
    pub fn edit(self) -> Self {
        if let Some(mut world) = self.header().world
            && let Some(marks) = &mut world.marks
        {
            marks[T::TABLE].add(self.slot());
        }
        self
    }
}
