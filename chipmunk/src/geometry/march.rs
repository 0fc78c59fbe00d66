//! Marching squares: the outlines of where a function is above a threshold.

use std::any::Any;
use std::ffi::{c_ulong, c_void};
use std::panic::{self, AssertUnwindSafe};

use chipmunk_sys::{cpBB, cpMarchSampleFunc, cpMarchSegmentFunc, cpVect};

use crate::check::Rule;
use crate::error::{Error, Subject};
use crate::limits::{MAX_SAMPLES, MAX_SAMPLES_PER_AXIS};
use crate::math::{Bb, Vect};

const SUBJECT: Subject = Subject::Named("marching squares");

/// Traces smooth outlines around the places in `bb` where `sample` is above `threshold`.
///
/// `sample` is called on a grid of `x_samples` by `y_samples` points that includes the edges of `bb`. `segment` gets
/// the two ends of each piece of outline, with the solid on its left; a [`PolylineSet`](super::PolylineSet) joins
/// them up. The [module](super) has an example.
///
/// # Errors
///
/// Before any closure is called: if an axis has fewer than 2 samples or more than [`MAX_SAMPLES_PER_AXIS`], the grid
/// has more than [`MAX_SAMPLES`], an edge of `bb` is NaN or past [`MAX_EXTENT`](crate::limits::MAX_EXTENT), or
/// `threshold` is not finite.
///
/// Midway: if `sample` gives a number that is not finite. Neither closure is called after that.
///
/// # Panics
///
/// If a closure panics. Neither is called again.
#[doc(alias = "cpMarchSoft")]
pub fn march_soft(
    bb: Bb,
    x_samples: usize,
    y_samples: usize,
    threshold: f64,
    mut segment: impl FnMut(Vect, Vect),
    mut sample: impl FnMut(Vect) -> f64,
) -> Result<(), Error> {
    let march =
        March { segment: &mut segment, sample: &mut sample, rule: Rule::Finite, stop: None };
    march.run(chipmunk_sys::cpMarchSoft, bb, [x_samples, y_samples], threshold)
}

/// As [`march_soft`], but the outlines run along the axes, halfway between samples: for tiles and pixel art.
///
/// # Errors
///
/// As [`march_soft`], except that samples may be infinite.
///
/// # Panics
///
/// If a closure panics. Neither is called again.
#[doc(alias = "cpMarchHard")]
pub fn march_hard(
    bb: Bb,
    x_samples: usize,
    y_samples: usize,
    threshold: f64,
    mut segment: impl FnMut(Vect, Vect),
    mut sample: impl FnMut(Vect) -> f64,
) -> Result<(), Error> {
    let march =
        March { segment: &mut segment, sample: &mut sample, rule: Rule::Number, stop: None };
    march.run(chipmunk_sys::cpMarchHard, bb, [x_samples, y_samples], threshold)
}

type Routine = unsafe extern "C" fn(
    cpBB,
    c_ulong,
    c_ulong,
    f64,
    cpMarchSegmentFunc,
    *mut c_void,
    cpMarchSampleFunc,
    *mut c_void,
);

struct March<'a> {
    segment: &'a mut dyn FnMut(Vect, Vect),
    sample: &'a mut dyn FnMut(Vect) -> f64,
    /// What a sample must be.
    rule: Rule,
    /// C cannot be interrupted, so once this is set it runs to its end without the closures.
    stop: Option<Stop>,
}

enum Stop {
    BadSample(Error),
    Panic(Box<dyn Any + Send>),
}

impl March<'_> {
    fn run(
        mut self,
        routine: Routine,
        bb: Bb,
        samples: [usize; 2],
        threshold: f64,
    ) -> Result<(), Error> {
        check_grid(bb, samples)?;
        SUBJECT.number("threshold", threshold, Rule::Finite)?;
        let [columns, rows] = samples.map(|count| count as c_ulong);
        let this = (&raw mut self).cast();
        // SAFETY: each axis has two samples or more. C calls the trampolines one at a time and only until it
        // returns, and meanwhile nothing else touches `self`.
        unsafe {
            routine(
                bb.to_c(),
                columns,
                rows,
                threshold,
                Some(on_segment),
                this,
                Some(on_sample),
                this,
            )
        };
        match self.stop {
            None => Ok(()),
            Some(Stop::BadSample(error)) => Err(error),
            Some(Stop::Panic(payload)) => panic::resume_unwind(payload),
        }
    }

    fn unless_stopped<T: Default>(
        &mut self,
        call: impl FnOnce(&mut Self) -> Result<T, Error>,
    ) -> T {
        if self.stop.is_none() {
            match panic::catch_unwind(AssertUnwindSafe(|| call(self))) {
                Ok(Ok(value)) => return value,
                Ok(Err(error)) => self.stop = Some(Stop::BadSample(error)),
                Err(payload) => self.stop = Some(Stop::Panic(payload)),
            }
        }
        T::default()
    }
}

fn check_grid(bb: Bb, [columns, rows]: [usize; 2]) -> Result<(), Error> {
    for corner in [[bb.l, bb.b], [bb.r, bb.t]] {
        SUBJECT.point("an edge of the box", corner)?;
    }
    for (field, count) in [("x_samples", columns), ("y_samples", rows)] {
        if count < 2 {
            return Err(SUBJECT.invalid(field, count as f64, "at least 2"));
        }
        SUBJECT.at_most(field, count as f64, MAX_SAMPLES_PER_AXIS as f64)?;
    }
    SUBJECT.at_most("the number of samples", columns as f64 * rows as f64, MAX_SAMPLES as f64)
}

unsafe extern "C" fn on_segment(a: cpVect, b: cpVect, march: *mut c_void) {
    // SAFETY: this is the pointer from `March::run`, which lends it to one trampoline at a time.
    let march = unsafe { &mut *march.cast::<March<'_>>() };
    march.unless_stopped(|march| {
        (march.segment)(Vect::from_c(a), Vect::from_c(b));
        Ok(())
    });
}

unsafe extern "C" fn on_sample(point: cpVect, march: *mut c_void) -> f64 {
    // SAFETY: as in `on_segment`.
    let march = unsafe { &mut *march.cast::<March<'_>>() };
    march.unless_stopped(|march| {
        SUBJECT.number("a sample", (march.sample)(Vect::from_c(point)), march.rule)
    })
}
