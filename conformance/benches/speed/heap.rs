//! Watches the heap of Rust and C alike, by standing in for glibc's allocation functions.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicIsize, AtomicUsize};

use anyhow::{Result, ensure};

/// Off while anything is timed.
static WATCHING: AtomicBool = AtomicBool::new(false);
static ALLOCATIONS: AtomicUsize = AtomicUsize::new(0);
static HELD: AtomicIsize = AtomicIsize::new(0);
static PEAK: AtomicIsize = AtomicIsize::new(0);

/// What some work did to the heap. Bytes count from what was held when it began.
#[derive(Clone, Copy)]
pub struct Usage {
    pub allocations: usize,
    pub held: isize,
    pub peak: isize,
}

pub fn watch<R>(work: impl FnOnce() -> Result<R>) -> Result<(R, Usage)> {
    ensure!(cfg!(all(target_os = "linux", target_env = "gnu")), "watching the heap needs glibc");
    ALLOCATIONS.store(0, Relaxed);
    HELD.store(0, Relaxed);
    PEAK.store(0, Relaxed);
    WATCHING.store(true, Relaxed);
    let result = work();
    WATCHING.store(false, Relaxed);
    let (held, peak) = (HELD.load(Relaxed), PEAK.load(Relaxed));
    Ok((result?, Usage { allocations: ALLOCATIONS.load(Relaxed), held, peak }))
}

#[cfg(all(target_os = "linux", target_env = "gnu"))]
mod glibc {
    use std::ffi::{c_int, c_void};

    use super::{ALLOCATIONS, HELD, PEAK, Relaxed, WATCHING};

    unsafe extern "C" {
        safe fn __libc_malloc(size: usize) -> *mut c_void;
        safe fn __libc_calloc(count: usize, size: usize) -> *mut c_void;
        safe fn __libc_memalign(alignment: usize, size: usize) -> *mut c_void;
        fn __libc_realloc(block: *mut c_void, size: usize) -> *mut c_void;
        fn __libc_free(block: *mut c_void);
    }

    /// Counts a block in (with the sign 1) or out (with -1), and returns it.
    ///
    /// # Safety
    /// The block must be live or null.
    unsafe fn count(block: *mut c_void, sign: isize) -> *mut c_void {
        if WATCHING.load(Relaxed) {
            // SAFETY: the caller's.
            let change = sign * unsafe { libc::malloc_usable_size(block) }.cast_signed();
            PEAK.fetch_max(HELD.fetch_add(change, Relaxed) + change, Relaxed);
            ALLOCATIONS.fetch_add((sign > 0).into(), Relaxed);
        }
        block
    }

    #[unsafe(no_mangle)]
    extern "C" fn malloc(size: usize) -> *mut c_void {
        // SAFETY: the block is new.
        unsafe { count(__libc_malloc(size), 1) }
    }

    #[unsafe(no_mangle)]
    extern "C" fn calloc(items: usize, size: usize) -> *mut c_void {
        // SAFETY: the block is new.
        unsafe { count(__libc_calloc(items, size), 1) }
    }

    #[unsafe(no_mangle)]
    unsafe extern "C" fn posix_memalign(
        out: *mut *mut c_void,
        alignment: usize,
        size: usize,
    ) -> c_int {
        // SAFETY: the block is new, and the caller passes a place for it.
        unsafe {
            *out = count(__libc_memalign(alignment, size), 1);
            if (*out).is_null() { libc::ENOMEM } else { 0 }
        }
    }

    #[unsafe(no_mangle)]
    unsafe extern "C" fn realloc(block: *mut c_void, size: usize) -> *mut c_void {
        // SAFETY: the caller passes a live block or null.
        unsafe { count(__libc_realloc(count(block, -1), size), 1) }
    }

    #[unsafe(no_mangle)]
    unsafe extern "C" fn free(block: *mut c_void) {
        // SAFETY: the caller passes a live block or null.
        unsafe { __libc_free(count(block, -1)) }
    }
}
