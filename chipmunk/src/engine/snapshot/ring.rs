//! The contact ring in a snapshot. A step fills the start of one buffer or a few, and all the rest
//! is shared with the snapshot before.

use std::collections::VecDeque;
use std::sync::Arc;

use chipmunk_sys::cpContact;

use crate::engine::memory::WorldPtr;

const CONTACTS_PER_RUN: usize = 32;

#[derive(Default)]
struct FrozenBuffer {
    stamp: u32,
    used: u32,
    runs: Vec<Arc<[cpContact]>>,
}

#[derive(Clone, Default)]
pub struct FrozenRing {
    buffers: Vec<Arc<FrozenBuffer>>,
    order: VecDeque<u32>,
}

fn bytes(contacts: &[cpContact]) -> &[u8] {
    const { assert!(size_of::<cpContact>() == 12 * size_of::<u64>()) };
    // SAFETY: a contact is twelve numbers of one size, so it has no padding.
    unsafe { std::slice::from_raw_parts(contacts.as_ptr().cast(), size_of_val(contacts)) }
}

impl FrozenRing {
    /// Catches up with the world's ring.
    pub fn update(&mut self, mut world: WorldPtr) {
        self.order.clone_from(&world.ring.order);
        self.buffers.resize_with(self.order.len(), Arc::default);
        for (frozen, index) in self.buffers.iter_mut().zip(0..) {
            let used = world.contacts_used(index);
            let buffer = &mut world.ring.buffers[index as usize];
            if std::mem::replace(&mut buffer.is_unchanged, true) {
                continue;
            }
            let runs = buffer.written().chunks(CONTACTS_PER_RUN).enumerate().map(|(place, run)| {
                let old = frozen.runs.get(place).filter(|old| bytes(old) == bytes(run));
                old.cloned().unwrap_or_else(|| run.into())
            });
            *frozen = Arc::new(FrozenBuffer { stamp: buffer.stamp, used, runs: runs.collect() });
        }
    }

    /// Gives the world the target's ring, and becomes that too. No arbiter may point into it.
    pub fn restore(&mut self, mut world: WorldPtr, target: &Self) {
        let ring = &mut world.ring;
        ring.order.clone_from(&target.order);
        ring.buffers.resize_with(target.buffers.len(), Default::default);
        self.buffers.resize_with(target.buffers.len(), Arc::default);
        for ((buffer, own), wanted) in
            ring.buffers.iter_mut().zip(&mut self.buffers).zip(&target.buffers)
        {
            if !(buffer.is_unchanged && Arc::ptr_eq(own, wanted)) {
                buffer.fill(wanted.runs.iter().map(|run| &**run));
                own.clone_from(wanted);
            }
            (buffer.stamp, buffer.used, buffer.is_unchanged) = (wanted.stamp, wanted.used, true);
        }
    }
}
