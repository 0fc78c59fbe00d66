//! Marching squares, with closures for C's callbacks.

use std::any::Any;
use std::ffi::{c_ulong, c_void};
use std::panic::{self, AssertUnwindSafe};

use chipmunk_sys::{cpMarchHard, cpMarchSoft, cpVect};

use crate::error::{Error, Subject};
use crate::limits::{MAX_SAMPLES, MAX_SAMPLES_PER_AXIS};
use crate::math::{Bb, Vect};

pub(crate) const SUBJECT: Subject = Subject::Named("marching squares");

#[derive(Clone, Copy)]
pub(crate) enum Style {
    Soft,
    Hard,
}

/// Numbers of samples that C can take.
pub(crate) struct Grid([c_ulong; 2]);

impl Grid {
    pub(crate) fn new(samples @ [columns, rows]: [usize; 2]) -> Result<Self, Error> {
        for (field, count) in [("x_samples", columns), ("y_samples", rows)] {
            if count < 2 {
                return Err(SUBJECT.invalid(field, count as f64, "at least 2"));
            }
            SUBJECT.at_most(field, count as f64, MAX_SAMPLES_PER_AXIS as f64)?;
        }
        SUBJECT.at_most(
            "the number of samples",
            columns as f64 * rows as f64,
            MAX_SAMPLES as f64,
        )?;
        Ok(Self(samples.map(|count| count as c_ulong)))
    }

    /// The first error or panic of a closure ends all calls, and comes out once C has returned.
    pub(crate) fn march(
        self,
        style: Style,
        bb: Bb,
        threshold: f64,
        segment: &mut dyn FnMut(Vect, Vect),
        sample: &mut dyn FnMut(Vect) -> Result<f64, Error>,
    ) -> Result<(), Error> {
        let routine = match style {
            Style::Soft => cpMarchSoft,
            Style::Hard => cpMarchHard,
        };
        let Self([columns, rows]) = self;
        let mut march = March { segment, sample, stop: None };
        let data = (&raw mut march).cast();
        // SAFETY: each axis has two samples or more, and few enough for C's buffer. C calls the trampolines one at
        // a time and only until it returns, and meanwhile nothing else touches `march`.
        unsafe {
            routine(
                bb.to_c(),
                columns,
                rows,
                threshold,
                Some(on_segment),
                data,
                Some(on_sample),
                data,
            )
        };
        match march.stop {
            None => Ok(()),
            Some(Stop::BadSample(error)) => Err(error),
            Some(Stop::Panic(payload)) => panic::resume_unwind(payload),
        }
    }
}

struct March<'a> {
    segment: &'a mut dyn FnMut(Vect, Vect),
    sample: &'a mut dyn FnMut(Vect) -> Result<f64, Error>,
    /// C cannot be interrupted, so once this is set it runs to its end without the closures.
    stop: Option<Stop>,
}

enum Stop {
    BadSample(Error),
    Panic(Box<dyn Any + Send>),
}

impl March<'_> {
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

unsafe extern "C" fn on_segment(a: cpVect, b: cpVect, march: *mut c_void) {
    // SAFETY: this is the pointer from `Grid::march`, which lends it to one trampoline at a time.
    let march = unsafe { &mut *march.cast::<March<'_>>() };
    march.unless_stopped(|march| {
        (march.segment)(Vect::from_c(a), Vect::from_c(b));
        Ok(())
    });
}

unsafe extern "C" fn on_sample(point: cpVect, march: *mut c_void) -> f64 {
    // SAFETY: as in `on_segment`.
    let march = unsafe { &mut *march.cast::<March<'_>>() };
    march.unless_stopped(|march| (march.sample)(Vect::from_c(point)))
}
