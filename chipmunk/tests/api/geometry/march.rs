use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};

use chipmunk::geometry::{march_hard, march_soft};
use chipmunk::limits::MAX_SAMPLES_PER_AXIS;
use chipmunk::{Bb, Vect};
use fastrand::Rng;

use super::{assert_refused, assert_same_bits, point, raw};

const SQUARE: Bb = Bb::new(-5.0, -5.0, 5.0, 5.0);

fn ripples(point: Vect) -> f64 {
    (point.x * point.y).sin()
}

#[test]
fn segments_are_those_of_c() {
    let mut rng = Rng::with_seed(3);
    let mut compared = 0;
    for _ in 0..100 {
        let area = SQUARE.offset(point(&mut rng));
        let (samples, threshold) = ([rng.u8(2..14), rng.u8(2..14)], rng.f64() - 0.5);
        let [x, y] = samples.map(usize::from);
        let (mut soft, mut hard) = (Vec::new(), Vec::new());
        march_soft(area, x, y, threshold, |a, b| soft.push((a, b)), ripples).unwrap();
        march_hard(area, x, y, threshold, |a, b| hard.push((a, b)), ripples).unwrap();
        assert_same_bits(&soft, &raw::march(false, area, samples, threshold, ripples));
        assert_same_bits(&hard, &raw::march(true, area, samples, threshold, ripples));
        compared += soft.len();
    }
    assert!(compared > 1_000);
}

#[test]
fn a_bad_grid_is_refused_before_any_call() {
    let march =
        |bb, x, y, threshold| march_soft(bb, x, y, threshold, |_, _| panic!(), |_| panic!());
    assert_refused(march(SQUARE, 0, 2, 0.0), "x_samples is 0.0, but must be at least 2");
    assert_refused(march(SQUARE, 2, 1, 0.0), "y_samples is 1.0");
    assert_refused(march(SQUARE, usize::MAX, 2, 0.0), "x_samples");
    assert_refused(
        march(SQUARE, MAX_SAMPLES_PER_AXIS, MAX_SAMPLES_PER_AXIS, 0.0),
        "the number of samples",
    );
    assert_refused(
        march(Bb { r: f64::INFINITY, ..SQUARE }, 2, 2, 0.0),
        "an edge of the box is inf",
    );
    assert_refused(march(SQUARE, 2, 2, f64::NAN), "threshold is NaN");
}

#[test]
fn a_sample_that_would_give_nan_stops_the_march() {
    let wall = |point: Vect| if point.x > 0.0 { f64::INFINITY } else { -1.0 };
    assert_refused(march_soft(SQUARE, 4, 4, 0.0, |_, _| panic!(), wall), "a sample is inf");
    assert_refused(march_hard(SQUARE, 4, 4, 0.0, |_, _| panic!(), |_| f64::NAN), "a sample is NaN");

    let mut segments = 0;
    march_hard(SQUARE, 4, 4, 0.0, |_, _| segments += 1, wall).unwrap();
    assert_eq!(segments, 3);
}

#[test]
fn a_panic_in_either_closure_comes_out_and_ends_all_calls() {
    for culprit in ["segment", "sample"] {
        let (failed, late_calls) = (Cell::new(false), Cell::new(0));
        let call = |name: &'static str, point: Vect| {
            late_calls.set(late_calls.get() + u32::from(failed.get()));
            if name == culprit && point.y > 0.0 {
                failed.set(true);
                panic::panic_any(name);
            }
            ripples(point)
        };
        let march = || {
            march_soft(
                SQUARE,
                9,
                9,
                0.0,
                |a, _| _ = call("segment", a),
                |point| call("sample", point),
            )
        };
        let payload = panic::catch_unwind(AssertUnwindSafe(march)).unwrap_err();
        assert_eq!((payload.downcast_ref(), late_calls.get()), (Some(&culprit), 0));
    }
}
