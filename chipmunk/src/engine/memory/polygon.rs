//! The planes of a polygon, which lie inside it or on C's heap.

use chipmunk_sys as sys;

use super::Ptr;

impl Ptr<sys::cpPolyShape> {
    /// Its vertices and normals in world coordinates, and then the same in the body's.
    #[inline]
    pub fn planes(&self) -> &[sys::cpSplittingPlane] {
        // SAFETY: LIVE and BRIEF; C keeps two planes for each vertex.
        unsafe { std::slice::from_raw_parts(self.planes, 2 * self.count as usize) }
    }

    #[inline]
    pub fn planes_mut(&mut self) -> &mut [sys::cpSplittingPlane] {
        // SAFETY: LIVE and BRIEF; C keeps two planes for each vertex.
        unsafe { std::slice::from_raw_parts_mut(self.planes, 2 * self.count as usize) }
    }

    #[inline]
    pub fn world_planes(&self) -> &[sys::cpSplittingPlane] {
        &self.planes()[..self.count as usize]
    }

    #[inline]
    pub fn local_planes(&self) -> &[sys::cpSplittingPlane] {
        &self.planes()[self.count as usize..]
    }

    /// Until it is next placed, a polygon with new vertices shows whatever its memory held. A copy
    /// carries only the planes in use, so the others must be the same everywhere.
    pub fn clear_spare_planes(mut self) {
        let used = Some(self.planes().len()).filter(|&used| used <= self._planes.len());
        let zero = sys::cpVect { x: 0.0, y: 0.0 };
        self._planes[used.unwrap_or(0)..].fill(sys::cpSplittingPlane { v0: zero, n: zero });
    }

    /// Replaces [`planes`](Self::planes), in the place where C would keep that many.
    pub fn set_planes(mut self, planes: &[sys::cpSplittingPlane]) {
        assert!(planes.len().is_multiple_of(2));
        let inline = self._planes.len();
        // SAFETY: LIVE. The polygon owns its planes, which are on C's heap if they do not fit in it.
        unsafe {
            if 2 * self.count as usize != planes.len() {
                sys::cpShapeDestroy(self.raw().cast());
                self.count = (planes.len() / 2) as i32;
                self.planes = match planes.len() <= inline {
                    true => (&raw mut (*self.raw())._planes).cast(),
                    false => sys::private::cprs_allocate(size_of_val(planes)).cast(),
                };
            }
            self.planes.copy_from_nonoverlapping(planes.as_ptr(), planes.len());
        }
    }
}
