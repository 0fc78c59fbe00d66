//! The ring of buffers in which C keeps the contacts of the last few steps.

use std::iter::successors;

use chipmunk_sys::private::cpContactBuffer;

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

    /// The newest buffer, then the others from the oldest on.
    pub fn contact_buffers(self) -> impl Iterator<Item = BufferPtr> {
        let newest = self.newest_buffer();
        successors(newest, move |buffer| {
            Some(buffer.next_in_ring()).filter(|&next| Some(next) != newest)
        })
    }
}
