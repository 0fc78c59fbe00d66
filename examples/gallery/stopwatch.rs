//! The time that some work takes.

use std::time::Duration;

#[cfg(not(target_family = "wasm"))]
pub fn timed<R>(work: impl FnOnce() -> R) -> (R, Duration) {
    let start = std::time::Instant::now();
    (work(), start.elapsed())
}

/// `Instant` panics in a browser, so the page lends its clock.
#[cfg(target_family = "wasm")]
pub fn timed<R>(work: impl FnOnce() -> R) -> (R, Duration) {
    #[link(wasm_import_module = "page")]
    unsafe extern "C" {
        safe fn seconds() -> f64;
    }
    let start = seconds();
    (work(), Duration::from_secs_f64(seconds() - start))
}
