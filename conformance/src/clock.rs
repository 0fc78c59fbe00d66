use std::time::Duration;
#[cfg(not(any(unix, windows)))]
use std::time::Instant as Clock;

#[cfg(any(unix, windows))]
use cpu_time::ThreadTime as Clock;

/// Runs `work` and measures the thread's CPU time, or the wall's where a platform has no such clock.
pub fn timed<R>(work: impl FnOnce() -> R) -> (R, Duration) {
    let start = Clock::now();
    let result = work();
    (result, start.elapsed())
}
