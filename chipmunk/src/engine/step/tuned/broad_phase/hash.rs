//! The broad phase of a space that uses the spatial hash.

use chipmunk_sys::private as c;

use super::{Candidate, SHAPES_AT_ONCE, hand_over};
use crate::engine::broad_phase::hash::{HandlePtr, HashPtr};
use crate::engine::broad_phase::tree::TreesPtr;
use crate::engine::memory::ShapePtr;
use crate::engine::memory::prefetch::looking_ahead;
use crate::engine::step::tuned::shapes;

#[derive(Default)]
pub struct HashSearch {
    handles: Vec<HandlePtr>,
    shapes: Vec<ShapePtr>,
}

impl HashSearch {
    /// Hands over the pairs to be tested, in C's order: those of two moving shapes, then the rest.
    /// `list` lends its room for them. Meanwhile queries scan the moving shapes, so the search may
    /// run ahead of the callbacks.
    pub fn run(
        &mut self,
        [resting, moving]: [HashPtr; 2],
        list: TreesPtr,
        mut take: impl FnMut(&mut [Candidate]),
    ) {
        self.handles.clear();
        moving.handles().iter().for_each(|handle| self.handles.push(handle));
        self.shapes.clear();
        self.shapes.extend(self.handles.iter().filter_map(|handle| handle.shape()));
        looking_ahead(&self.shapes, shapes::prefetch_outline, shapes::prefetch_placement)
            .for_each(|shape| _ = shapes::follow_body(shape));

        // SAFETY: LIVE.
        unsafe { c::cprs_hash_empty_table(moving.raw()) };
        let mut search = |hash: HashPtr, find: unsafe extern "C" fn(_, _, _, _)| {
            for run in self.handles.chunks(SHAPES_AT_ONCE) {
                // SAFETY: LIVE, CHECKED and LOCKED; each handle of the moving hash comes once.
                unsafe { find(hash.raw(), run.as_ptr().cast(), run.len() as u32, list.raw()) };
                hand_over(list, &mut take);
            }
        };
        search(moving, c::cprs_hash_enter);
        if resting.handles().0.entries > 0 {
            search(resting, c::cprs_hash_search);
        }
    }
}
