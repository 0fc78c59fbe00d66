//! Geometry, against raw calls to C where C survives, and on the input that it does not.

mod convexity;
mod decomposition;
mod hull;
mod march;
mod measure;
mod outlines;
mod overlap;
mod polyline;
mod raw;
mod simplify;

use std::f64::consts::TAU;
use std::fmt::Debug;
use std::thread;

use chipmunk::geometry::Polyline;
use chipmunk::{Error, Vect, vect};
use fastrand::Rng;

/// Compares as printed, which tells apart every two numbers but NaNs, signed zeros included.
#[track_caller]
fn assert_same_bits<T: Debug + ?Sized>(ours: &T, theirs: &T) {
    assert_eq!(format!("{ours:?}"), format!("{theirs:?}"));
}

#[track_caller]
fn assert_refused<T: Debug>(result: Result<T, Error>, cause: &str) {
    let message = result.unwrap_err().to_string();
    assert!(message.contains(cause), "{message}");
}

fn on_small_stack<T: Send>(job: impl FnOnce() -> T + Send) -> T {
    on_stack_of(32 << 10, job)
}

fn on_stack_of<T: Send>(bytes: usize, job: impl FnOnce() -> T + Send) -> T {
    let thread = thread::Builder::new().stack_size(bytes);
    thread::scope(|scope| thread.spawn_scoped(scope, job).unwrap().join().unwrap())
}

fn point(rng: &mut Rng) -> Vect {
    vect(rng.f64() * 20.0 - 10.0, rng.f64() * 20.0 - 10.0)
}

/// One of so few points that repeats and straight lines are common.
fn grid_point(rng: &mut Rng) -> Vect {
    let mut coordinate = || rng.choice([-1.0, -0.0, 0.0, 1.0, 2.0]).unwrap();
    vect(coordinate(), coordinate())
}

fn points(rng: &mut Rng, least: usize) -> Vec<Vect> {
    let next = if rng.bool() { point } else { grid_point };
    (0..rng.usize(least..40)).map(|_| next(rng)).collect()
}

fn tolerance(rng: &mut Rng) -> f64 {
    if rng.bool() { 0.0 } else { rng.f64() * 3.0 }
}

fn around_origin(count: usize, mut radius: impl FnMut(usize) -> f64) -> Polyline {
    Polyline::closed((0..count).map(|i| Vect::for_angle(TAU * i as f64 / count as f64) * radius(i)))
}
