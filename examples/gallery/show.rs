//! Any scene behind one interface, with its past.

use std::mem;
use std::time::Duration;

use chipmunk::{BodyId, Error, FixedStep, Space, SpaceView, Stepper, Vect};

use crate::history::{History, Place};
use crate::input::Input;
use crate::painter::{Painter, Surface};
use crate::run::Run;
use crate::scene::{DT, Scene};

/// A scene of any type.
pub trait Show {
    /// Takes the steps that are due after `seconds`. The first one uses up the pressed keys.
    fn advance(&mut self, input: &mut Input, seconds: f64) -> Result<(), Error>;
    /// Follows the scene's script, by default up to its picture.
    fn autoplay(&mut self, steps: Option<u32>) -> Result<(), Error>;
    fn place(&self) -> Place;
    /// Goes back to a moment of the history, or forward again.
    fn seek(&mut self, moment: usize);
    fn set_stepper(&mut self, stepper: Stepper);
    fn set_corrections(&mut self, corrections: bool);
    fn draw(&self, surface: &mut dyn Surface, contacts: bool);
    fn space(&self) -> &SpaceView;
    fn checksum(&self) -> u64;
    fn steps(&self) -> u32;
    /// The recent average.
    fn step_time(&self) -> Duration;
    fn status(&self) -> String;
}

pub fn start<S: Scene>() -> Result<Box<dyn Show>, Error> {
    let (now, clock) = (Run::<S>::new()?, FixedStep::new(DT).with_max_steps(3));
    Ok(Box::new(Timeline { now, history: History::new(), clock, step_time: None }))
}

struct Timeline<S: Scene> {
    now: Run<S>,
    history: History<S>,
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
        let Self { now: Run { space, driver }, history, clock, step_time } = self;
        let step = |space: &mut Space<S::State>, _| {
            history.record(space, driver);
            let pressed = mem::take(&mut input.pressed);
            // However short a tap was, the key is held for one step.
            let held = [&input.held[..], &pressed].concat();
            let input = Input { mouse, held, pressed, ..*input };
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

    fn place(&self) -> Place {
        self.history.place(&self.now.driver)
    }

    fn seek(&mut self, moment: usize) {
        self.history.seek(&mut self.now, moment);
    }

    fn set_stepper(&mut self, stepper: Stepper) {
        if self.now.space.stepper() != stepper {
            self.now.space.set_stepper(stepper);
        }
    }

    fn set_corrections(&mut self, corrections: bool) {
        self.now.space.set_corrections(corrections);
    }

    fn draw(&self, surface: &mut dyn Surface, contacts: bool) {
        let mut painter = Painter { surface, clock: &self.clock, camera: self.camera(), contacts };
        self.now.driver.scene.draw(&self.now.space, &mut painter);
    }

    fn space(&self) -> &SpaceView {
        &self.now.space
    }

    fn checksum(&self) -> u64 {
        self.now.space.checksum()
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
