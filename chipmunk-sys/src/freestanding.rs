//! What `freestanding/stdlib.h` declares, for a target that has no C library.

extern crate alloc;

use alloc::alloc::{Layout, alloc_zeroed, dealloc};
use alloc::vec::Vec;
use core::ffi::{c_int, c_void};
use core::ptr::null_mut;

/// Rust's allocator must be told a block's layout again, so that is kept right before the block.
const HEADER: usize = size_of::<Layout>();
/// Enough for a double, the most that any of Chipmunk's types asks for.
const ALIGNMENT: usize = 8;

fn layout(size: usize) -> Option<Layout> {
    Layout::from_size_align(size.checked_add(HEADER)?, ALIGNMENT).ok()
}

/// The block inside an allocation, or null if there is none.
///
/// # Safety
/// `start` is null, or was allocated with `layout`, which came from [`layout`].
unsafe fn hand_out(start: *mut u8, layout: Layout) -> *mut c_void {
    if start.is_null() {
        return null_mut();
    }
    // SAFETY: the allocation begins with room for the header, and is aligned for it.
    unsafe {
        start.cast::<Layout>().write(layout);
        start.add(HEADER).cast()
    }
}

/// The allocation around a block.
///
/// # Safety
/// `block` came from [`hand_out`], and has not been freed.
unsafe fn take_back(block: *mut c_void) -> (*mut u8, Layout) {
    // SAFETY: `hand_out` wrote the header there.
    unsafe {
        let start = block.cast::<u8>().sub(HEADER);
        (start, start.cast::<Layout>().read())
    }
}

#[unsafe(export_name = "cprs_libc_calloc")]
extern "C" fn calloc(count: usize, size: usize) -> *mut c_void {
    let Some(layout) = count.checked_mul(size).and_then(layout) else { return null_mut() };
    // SAFETY: the header keeps the size above zero.
    unsafe { hand_out(alloc_zeroed(layout), layout) }
}

#[unsafe(export_name = "cprs_libc_realloc")]
unsafe extern "C" fn realloc(block: *mut c_void, size: usize) -> *mut c_void {
    if block.is_null() {
        return calloc(1, size);
    }
    let Some(new) = layout(size) else { return null_mut() };
    // SAFETY: C passes a live block of ours, and the new size makes a valid layout.
    unsafe {
        let (start, old) = take_back(block);
        hand_out(alloc::alloc::realloc(start, old, new.size()), new)
    }
}

#[unsafe(export_name = "cprs_libc_free")]
unsafe extern "C" fn free(block: *mut c_void) {
    if !block.is_null() {
        // SAFETY: C passes a live block of ours, and does not use it again.
        unsafe {
            let (start, layout) = take_back(block);
            dealloc(start, layout);
        }
    }
}

type Compare = unsafe extern "C" fn(*const c_void, *const c_void) -> c_int;

/// Only `cpBBTreeOptimize` and `cpSweep1D` sort. Equal items keep their order.
#[unsafe(export_name = "cprs_libc_qsort")]
unsafe extern "C" fn qsort(items: *mut c_void, count: usize, size: usize, compare: Compare) {
    // SAFETY: C passes `count` items of `size` bytes, and a function that compares two of them.
    // They are copied as bytes that may be padding, and never read here.
    unsafe {
        let mut order: Vec<_> = (0..count).map(|i| items.byte_add(i * size)).collect();
        order.sort_by(|&a, &b| compare(a, b).cmp(&0));
        let mut sorted = Vec::<u8>::with_capacity(count * size);
        for (i, item) in order.into_iter().enumerate() {
            sorted.as_mut_ptr().add(i * size).copy_from_nonoverlapping(item.cast(), size);
        }
        items.cast::<u8>().copy_from_nonoverlapping(sorted.as_ptr(), count * size);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn blocks_start_zeroed_and_keep_their_contents_as_they_grow() {
        // SAFETY: each access lies inside the block, which is freed once.
        unsafe {
            let block = calloc(3, 8).cast::<[f64; 3]>();
            assert_eq!(block.replace([1.0, 2.0, 3.0]), [0.0; 3]);
            let block = realloc(block.cast(), 1 << 20);
            assert!(realloc(block, usize::MAX).is_null());
            assert_eq!(block.cast::<[f64; 3]>().read(), [1.0, 2.0, 3.0]);
            free(block);
            free(realloc(null_mut(), 0));
            free(null_mut());
        }
        assert!(calloc(usize::MAX / 2 + 2, 2).is_null());
    }

    #[test]
    fn sorting_moves_whole_items_and_keeps_the_order_of_ties() {
        unsafe extern "C" fn by_first_byte(a: *const c_void, b: *const c_void) -> c_int {
            // SAFETY: both point at items of three bytes.
            unsafe { c_int::from(*a.cast::<u8>()) - c_int::from(*b.cast::<u8>()) }
        }
        let mut items = [*b"two", *b"one", *b"ten", *b"six"];
        // SAFETY: there are four items of three bytes.
        unsafe { qsort(items.as_mut_ptr().cast(), 4, 3, by_first_byte) };
        assert_eq!(items, [*b"one", *b"six", *b"two", *b"ten"]);
    }
}
