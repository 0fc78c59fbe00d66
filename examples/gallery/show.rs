//! Any scene behind one interface, with its past.

use std::collections::VecDeque;
use std::mem;
use std::time::Duration;

use chipmunk::{BodyId, Error, FixedStep, Space, SpaceView, Stepper, Vect};
use chipmunk_examples::Canvas;

use crate::input::Input;
use crate::painter::Painter;
use crate::run::Run;
use crate::scene::{DT, Scene};

/// A copy is kept of every second step, so time runs backwards twice as fast.
const STEPS_PER_COPY: u32 = 2;
/// Copies cost memory in proportion to their shapes, so a large scene has a shorter past.
const REMEMBERED_SHAPES: usize = 100_000;
const MAX_COPIES: usize = 900;

/// A scene of any type.
pub trait Show {
    /// Takes the steps that are due after `seconds`. The first one uses up the pressed keys.
    fn advance(&mut self, input: &mut Input, seconds: f64) -> Result<(), Error>;
    /// Follows the scene's script, by default up to its picture.
    fn autoplay(&mut self, steps: Option<u32>) -> Result<(), Error>;
    fn rewind(&mut self);
    fn set_stepper(&mut self, stepper: Stepper);
    fn draw(&self, canvas: &mut Canvas, contacts: bool);
    fn space(&self) -> &SpaceView;
    fn steps(&self) -> u32;
    /// The recent average.
    fn step_time(&self) -> Duration;
    fn status(&self) -> String;
}

pub fn start<S: Scene>() -> Result<Box<dyn Show>, Error> {
    let (now, clock) = (Run::<S>::new()?, FixedStep::new(DT).with_max_steps(3));
    Ok(Box::new(Timeline { now, past: VecDeque::new(), clock, step_time: None }))
}

struct Timeline<S: Scene> {
    now: Run<S>,
    past: VecDeque<Run<S>>,
    clock: FixedStep,
    step_time: Option<Duration>,
}

impl<S: Scene> Timeline<S> {
    fn camera(&self) -> Vect {
        let Run { space, driver } = &self.now;
        driver.scene.camera(space, |body: BodyId| self.clock.pose(&space[body]).position)
    }
}

fn average(so_far: &mut Option<Duration>, latest: Duration) {
    *so_far = Some(so_far.map_or(latest, |old| (old * 15 + latest) / 16));
}

impl<S: Scene> Show for Timeline<S> {
    fn advance(&mut self, input: &mut Input, seconds: f64) -> Result<(), Error> {
        let mouse = input.mouse + self.camera();
        let Self { now: Run { space, driver }, past, clock, step_time } = self;
        let step = |space: &mut Space<S::State>, _| {
            if driver.steps.is_multiple_of(STEPS_PER_COPY) {
                past.push_back(Run { space: space.clone(), driver: driver.clone() });
                let room = MAX_COPIES.min(REMEMBERED_SHAPES / space.shapes().len().max(1));
                past.drain(..past.len().saturating_sub(room));
            }
            let input = Input { mouse, pressed: mem::take(&mut input.pressed), ..input.clone() };
            driver.step(space, input).map(|time| average(step_time, time))
        };
        clock.advance_with(space, seconds, step).map(drop)
    }

    fn autoplay(&mut self, steps: Option<u32>) -> Result<(), Error> {
        for _ in 0..steps.unwrap_or(S::PICTURE_STEP) {
            average(&mut self.step_time, self.now.step_by_script()?);
        }
        Ok(())
    }

    fn rewind(&mut self) {
        if let Some(earlier) = self.past.pop_back() {
            self.now = earlier;
        }
    }

    fn set_stepper(&mut self, stepper: Stepper) {
        if self.now.space.stepper() != stepper {
            self.now.space.set_stepper(stepper);
        }
    }

    fn draw(&self, canvas: &mut Canvas, contacts: bool) {
        let mut painter = Painter { canvas, clock: &self.clock, camera: self.camera(), contacts };
        self.now.driver.scene.draw(&self.now.space, &mut painter);
    }

    fn space(&self) -> &SpaceView {
        &self.now.space
    }

    fn steps(&self) -> u32 {
        self.now.driver.steps
    }

    fn step_time(&self) -> Duration {
        self.step_time.unwrap_or_default()
    }

    fn status(&self) -> String {
        self.now.driver.scene.status(&self.now.space)
    }
}
