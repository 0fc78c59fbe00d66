//! The ring of buffers that holds the contacts of the last few steps.
//!
//! It turns just as C's does, since an arbiter that wakes reads whatever its old slots hold by
//! then. But a buffer takes memory only as it fills.

use std::collections::VecDeque;

use chipmunk_sys::cpContact;

use crate::engine::memory::{ArbiterPtr, Ptr, WorldPtr};
use crate::image::BLANK;

/// What C fits into 32 KiB.
pub const CONTACTS_PER_BUFFER: usize = 341;

/// Growing a buffer means a pass over all arbiters. Past this many of either, it grows just once.
const FEW: usize = 64;

#[derive(Default)]
pub struct Buffer {
    pub stamp: u32,
    /// For the newest buffer, see [`WorldPtr::contacts_used`].
    pub used: u32,
    /// Those past its end are blank.
    pub contacts: Vec<cpContact>,
    /// It is as the last snapshot has it.
    pub is_unchanged: bool,
}

impl Buffer {
    /// Its contacts up to the last that is not blank.
    pub fn written(&self) -> &[cpContact] {
        let is_blank = |c: &cpContact| {
            let numbers = [c.r1.x, c.r1.y, c.r2.x, c.r2.y, c.nMass, c.tMass, c.jnAcc, c.jtAcc];
            c.hash == 0 && numbers.iter().all(|number| number.to_bits() == 0)
        };
        let last = self.contacts.iter().rposition(|contact| !is_blank(contact));
        &self.contacts[..last.map_or(0, |last| last + 1)]
    }

    /// Replaces its contacts. It may move, so no arbiter may point into it.
    pub fn fill<'a>(&mut self, runs: impl Iterator<Item = &'a [cpContact]>) {
        let room = self.contacts.len();
        self.contacts.clear();
        runs.for_each(|run| self.contacts.extend_from_slice(run));
        let len = self.contacts.len();
        self.resize(if len > FEW { CONTACTS_PER_BUFFER } else { len.max(room) });
    }

    fn resize(&mut self, len: usize) {
        self.contacts.reserve_exact(len.saturating_sub(self.contacts.len()));
        self.contacts.resize(len, BLANK);
    }
}

#[derive(Default)]
pub struct Ring {
    pub buffers: Vec<Buffer>,
    /// Indexes of the buffers, from the oldest to the one that is being filled.
    pub order: VecDeque<u32>,
}

impl WorldPtr {
    pub fn contacts_used(self, buffer: u32) -> u32 {
        if self.ring.order.back() == Some(&buffer) {
            self.shared.contacts_used
        } else {
            self.ring.buffers[buffer as usize].used
        }
    }

    /// Shows C the newest buffer, with the count that it holds itself.
    #[inline]
    pub fn open_newest_buffer(mut self) {
        let world = &mut *self;
        let newest = world.ring.order.back().copied().unwrap_or(0);
        let shared = &mut world.shared;
        world.newest_buffer = newest;
        (shared.contacts, shared.contacts_used, shared.contact_room) =
            match world.ring.buffers.get_mut(newest as usize) {
                Some(it) => (it.contacts.as_mut_ptr(), it.used, it.contacts.len() as u32),
                None => (std::ptr::null_mut(), 0, 0),
            };
    }

    pub fn start_contact_buffer(mut self) {
        let (now, persistence) = (self.space().stamp, self.space().collisionPersistence);
        let used = self.shared.contacts_used;
        let Ring { buffers, order } = &mut self.ring;
        if let Some(&newest) = order.back() {
            buffers[newest as usize].used = used;
        }
        let has_expired =
            |&oldest: &u32| now.wrapping_sub(buffers[oldest as usize].stamp) > persistence;
        let expired = if order.front().is_some_and(has_expired) { order.pop_front() } else { None };
        let newest = expired.unwrap_or_else(|| {
            buffers.push(Buffer::default());
            buffers.len() as u32 - 1
        });
        order.push_back(newest);
        let newest = &mut buffers[newest as usize];
        (newest.stamp, newest.used, newest.is_unchanged) = (now, 0, false);
        self.open_newest_buffer();
    }

    /// Leaves two free slots in the newest buffer.
    #[cold]
    pub fn make_contact_room(mut self) {
        if self.ring.order.is_empty()
            || self.shared.contacts_used as usize + 2 > CONTACTS_PER_BUFFER
        {
            self.start_contact_buffer();
        }
        let (newest, used) = (self.newest_buffer, self.shared.contacts_used);
        let room = self.shared.contact_room as usize;
        if used as usize + 2 > room {
            let wanted = (2 * room).max(used as usize + 8);
            let is_small = wanted <= FEW && self.arbiters.len() <= FEW;
            self.ring.buffers[newest as usize].used = used;
            self.grow_buffer(newest, if is_small { wanted } else { CONTACTS_PER_BUFFER });
            self.open_newest_buffer();
        }
    }

    /// Moves the arbiters' pointers along with it.
    fn grow_buffer(mut self, index: u32, len: usize) {
        let buffer = &mut self.ring.buffers[index as usize];
        let (old, was_empty) = (buffer.contacts.as_ptr().addr(), buffer.contacts.is_empty());
        buffer.resize(len);
        let new = buffer.contacts.as_mut_ptr();
        if !was_empty {
            for mut arbiter in self.arbiters.in_use().filter(|it| it.buffer() == Some(index)) {
                arbiter.contacts = new.wrapping_byte_add(arbiter.contacts.addr() - old);
            }
        }
    }

    /// The next two free slots, in a fresh buffer if need be.
    #[inline]
    pub fn contact_room(self) -> [Ptr<cpContact>; 2] {
        if self.shared.contacts_used + 2 > self.shared.contact_room {
            self.make_contact_room();
        }
        // SAFETY: LIVE; both lie within the newest buffer.
        unsafe {
            let first = self.shared.contacts.add(self.shared.contacts_used as usize);
            [Ptr::new(first), Ptr::new(first.add(1))]
        }
    }

    /// Takes slots of [`contact_room`](Self::contact_room), or gives them back.
    #[inline]
    pub fn claim_contacts(mut self, count: i32) {
        self.shared.contacts_used = self.shared.contacts_used.wrapping_add_signed(count);
    }

    /// Moves the contacts of a dormant arbiter back into the ring.
    pub fn return_to_ring(mut self, mut arbiter: ArbiterPtr) {
        let (contacts, count) = arbiter.copy_contacts();
        arbiter.drop_contacts();
        let room = self.contact_room();
        room.into_iter().zip(&contacts[..count]).for_each(|(mut slot, contact)| *slot = *contact);
        self.claim_contacts(count as i32);
        (arbiter.contacts, arbiter.count) = (room[0].raw(), count as i32);
        let newest = self.newest_buffer;
        arbiter.extra().buffer = newest;
        self.ring.buffers[newest as usize].is_unchanged = false;
    }

    /// For a copy: points an arbiter at slots of the ring. The newest buffer must be opened next.
    pub fn point_into_ring(mut self, mut arbiter: ArbiterPtr, buffer: u32, first: u32, count: u32) {
        let end = (first + count) as usize;
        if end > self.ring.buffers[buffer as usize].contacts.len() {
            self.grow_buffer(buffer, CONTACTS_PER_BUFFER.max(end));
        }
        let start = self.ring.buffers[buffer as usize].contacts.as_mut_ptr();
        (arbiter.contacts, arbiter.count) = (start.wrapping_add(first as usize), count as i32);
        arbiter.extra().buffer = buffer;
    }
}

impl ArbiterPtr {
    /// The buffer that holds its contacts, if it has any in the ring.
    pub fn buffer(self) -> Option<u32> {
        (self.count > 0 && !self.extra().dormant).then(|| self.extra().buffer)
    }

    /// Its contacts, to be changed outside the step that made them.
    pub fn edit_contacts(self) -> impl Iterator<Item = Ptr<cpContact>> {
        if let Some(buffer) = self.edit().buffer() {
            self.world().ring.buffers[buffer as usize].is_unchanged = false;
        }
        self.contacts()
    }

    /// Its buffer, and the slot of its first contact there.
    pub fn place_in_ring(self) -> Option<(u32, u32)> {
        let buffer = self.buffer()?;
        let start = self.world().ring.buffers[buffer as usize].contacts.as_ptr().addr();
        Some((buffer, ((self.contacts.addr() - start) / size_of::<cpContact>()) as u32))
    }
}
