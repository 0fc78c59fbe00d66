//! The past of a run, for rewinding in the window and scrubbing on the web page.

use std::collections::VecDeque;

use chipmunk::{Snapshot, Space};

use crate::run::{Driver, Run};
use crate::scene::Scene;

/// A moment is kept of every second step, so time runs backwards twice as fast. In a crowd it is
/// every fourth.
const STEPS_PER_MOMENT: u32 = 2;
const CROWD: usize = 500;
/// A snapshot costs memory for what moves, so a busy scene has a shorter past.
const REMEMBERED_BODIES: usize = 50_000;
const MAX_MOMENTS: usize = 900;

/// Moments in order, numbered from the oldest. Those after the one that a run went back to are
/// kept until it takes a step.
pub struct History<S: Scene> {
    moments: VecDeque<Moment<S>>,
}

/// Where a run stands in its history.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Place {
    pub moment: usize,
    pub last: usize,
}

struct Moment<S: Scene> {
    space: Snapshot<S::State>,
    driver: Driver<S>,
}

impl<S: Scene> Moment<S> {
    fn of(space: &mut Space<S::State>, driver: &Driver<S>) -> Self {
        Self { space: space.snapshot(), driver: driver.clone() }
    }

    fn restore(&self, run: &mut Run<S>) {
        run.space.restore(&self.space);
        run.driver.clone_from(&self.driver);
    }
}

impl<S: Scene> History<S> {
    pub fn new() -> Self {
        Self { moments: VecDeque::new() }
    }

    /// To be called before each step.
    pub fn record(&mut self, space: &mut Space<S::State>, driver: &Driver<S>) {
        self.moments.truncate(self.place(driver).moment);
        let moving = space.moved_bodies().count();
        if driver.steps.is_multiple_of(STEPS_PER_MOMENT << u32::from(moving > CROWD)) {
            self.moments.push_back(Moment::of(space, driver));
            let room = MAX_MOMENTS.min(REMEMBERED_BODIES / moving.max(1));
            self.moments.drain(..self.moments.len().saturating_sub(room));
        }
    }

    /// The present counts as a moment.
    pub fn place(&self, driver: &Driver<S>) -> Place {
        let moment = self.moments.partition_point(|kept| kept.driver.steps < driver.steps);
        Place { moment, last: moment.max(self.moments.len().saturating_sub(1)) }
    }

    /// Takes the run to a moment, or to the last one if there are fewer.
    pub fn seek(&mut self, run: &mut Run<S>, moment: usize) {
        let place = self.place(&run.driver);
        if place.moment == self.moments.len() {
            self.moments.push_back(Moment::of(&mut run.space, &run.driver));
        }
        self.moments[moment.min(place.last)].restore(run);
    }
}
