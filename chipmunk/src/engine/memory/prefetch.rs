//! Asking for memory before it is needed. C's objects are large and scattered, so a step or a copy
//! spends more time waiting for them than computing.

/// How many items ahead a loop asks for an object, and for what that object points to.
const FAR: usize = 12;
const NEAR: usize = 6;

const LINE: usize = 64;

/// Starts to load a value into the processor's cache.
#[inline(always)]
pub fn prefetch<T>(value: &T) {
    let start = std::ptr::from_ref(value).cast::<u8>();
    prefetch_bytes(start, size_of::<T>());
    if size_of::<T>() > 16 {
        prefetch_line(start.wrapping_add(size_of::<T>() - 1));
    }
}

/// Asks for the first few fields of a C struct that extends this one.
#[inline(always)]
pub fn prefetch_past<T>(base: &T) {
    let end = std::ptr::from_ref(base).wrapping_add(1).cast::<u8>();
    prefetch_line(end);
    prefetch_line(end.wrapping_add(39));
}

#[inline(always)]
#[allow(unused_variables, reason = "other targets have no such instruction")]
fn prefetch_line(address: *const u8) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every such processor has the instruction, and it is only a hint.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(address.cast());
    }
    #[cfg(target_arch = "aarch64")]
    // SAFETY: as above.
    unsafe {
        std::arch::asm!("prfm pldl1keep, [{}]", in(reg) address, options(nostack, readonly, preserves_flags));
    }
}

/// Calls `far` and `near` with items that come some way after the one at `index`.
#[inline(always)]
pub fn look_ahead<T: Copy>(items: &[T], index: usize, far: impl Fn(T), near: impl Fn(T)) {
    if let Some(&item) = items.get(index + FAR) {
        far(item);
    }
    if let Some(&item) = items.get(index + NEAR) {
        near(item);
    }
}

/// The items, with [`look_ahead`] before each.
#[inline(always)]
pub fn looking_ahead<T: Copy>(
    items: &[T],
    far: impl Fn(T),
    near: impl Fn(T),
) -> impl Iterator<Item = T> {
    items.iter().enumerate().map(
        #[inline(always)]
        move |(index, &item)| {
            look_ahead(items, index, &far, &near);
            item
        },
    )
}

/// Prefetches this many bytes from `start` on, which need not be valid.
#[inline(always)]
pub fn prefetch_bytes<T>(start: *const T, bytes: usize) {
    (0..bytes)
        .step_by(LINE)
        .for_each(|offset| prefetch_line(start.cast::<u8>().wrapping_add(offset)));
}
