//! The ring of buffers in which C keeps the contacts of the last few steps.

use std::iter::successors;

use chipmunk_sys as sys;
use sys::private::cpContactBuffer;

use super::links::links;
use super::{Ptr, WorldPtr};

pub type BufferPtr = Ptr<cpContactBuffer>;

#[cfg(feature = "serde")]
pub const CONTACTS_PER_BUFFER: usize = (size_of::<cpContactBuffer>()
    - std::mem::offset_of!(cpContactBuffer, contacts))
    / size_of::<chipmunk_sys::cpContact>();

links!(BufferPtr {
    next_in_ring: header.next -> BufferPtr;
});

impl WorldPtr {
    /// The buffer that is being filled. There is none before the first step.
    #[inline]
    pub fn newest_buffer(self) -> Option<BufferPtr> {
        // SAFETY: LIVE; a header is the start of its buffer.
        unsafe { Ptr::nullable(self.space().contactBuffersHead.cast()) }
    }

    #[inline]
    pub fn start_contact_buffer(self) {
        // SAFETY: LIVE.
        unsafe { sys::cpSpacePushFreshContactBuffer(self.space().raw()) }
    }

    /// The next two free slots, in a fresh buffer if need be.
    #[inline]
    pub fn contact_room(self) -> [Ptr<sys::cpContact>; 2] {
        loop {
            if let Some(buffer) = self.newest_buffer() {
                let used = buffer.header.numContacts as usize;
                if used + 2 <= buffer.contacts.len() {
                    // SAFETY: LIVE; both lie within the buffer.
                    return unsafe {
                        let first = (&raw mut (*buffer.raw()).contacts).cast::<sys::cpContact>();
                        [Ptr::new(first.add(used)), Ptr::new(first.add(used + 1))]
                    };
                }
            }
            self.start_contact_buffer();
        }
    }

    /// Takes slots of [`contact_room`](Self::contact_room), or gives them back.
    #[inline]
    pub fn claim_contacts(self, count: i32) {
        if let Some(mut buffer) = self.newest_buffer() {
            buffer.header.numContacts = buffer.header.numContacts.wrapping_add_signed(count);
        }
    }

    /// The newest buffer, then the others from the oldest on.
    pub fn contact_buffers(self) -> impl Iterator<Item = BufferPtr> {
        let newest = self.newest_buffer();
        successors(newest, move |buffer| {
            Some(buffer.next_in_ring()).filter(|&next| Some(next) != newest)
        })
    }
}
