//! What scenes cannot say, done through the safe API and through raw calls, and compared bit for bit.
//!
//! Every `unsafe` block here rests on TWIN: a [`Twin`] keeps all its C objects alive until it is
//! dropped, and the tests make only calls that C allows.

mod changes;
mod contacts;
mod definitions;
mod idioms;
mod order;
mod random;
mod twin;

use std::fmt::Debug;

use chipmunk::{ContactPointSet, Vect, vect};
use chipmunk_sys::{cpContactPointSet, cpVect};
use fastrand::Rng;

use self::twin::Twin;

/// Runs a case once for each of several seeds. A failing test shows the seed as its last output.
fn for_each_seed(case: impl Fn(&mut Rng)) {
    for seed in 0..12 {
        println!("seed {seed}");
        case(&mut Rng::with_seed(seed));
    }
}

/// Compares as printed, which tells apart every two numbers but NaNs, signed zeros included.
#[track_caller]
fn assert_same<T: Debug>(ours: T, theirs: T) {
    assert_eq!(format!("{ours:?}"), format!("{theirs:?}"));
}

fn to_c(Vect { x, y }: Vect) -> cpVect {
    cpVect { x, y }
}

fn from_c(cpVect { x, y }: cpVect) -> Vect {
    vect(x, y)
}

/// A normal, and each contact's two points and distance.
type Points = (Vect, Vec<(Vect, Vect, f64)>);

fn points(set: &ContactPointSet) -> Points {
    (set.normal, set.points().iter().map(|p| (p.point_a, p.point_b, p.distance)).collect())
}

fn c_points(set: &cpContactPointSet) -> Points {
    let used = set.points[..set.count as usize].iter();
    (from_c(set.normal), used.map(|p| (from_c(p.pointA), from_c(p.pointB), p.distance)).collect())
}
