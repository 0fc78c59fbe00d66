//! A scene under way.

use std::time::Duration;

use chipmunk::{Error, Space, Stepper};

use crate::hand::Hand;
use crate::input::Input;
use crate::scene::{DT, Scene};
use crate::stopwatch::timed;

/// Everything that changes as a scene plays, and so everything that rewinding restores.
pub struct Run<S: Scene> {
    pub space: Space<S::State>,
    pub driver: Driver<S>,
}

/// The part of a run that lies outside its space.
#[derive(Clone)]
pub struct Driver<S> {
    pub scene: S,
    pub steps: u32,
    hand: Hand,
}

impl<S: Scene> Run<S> {
    pub fn new() -> Result<Self, Error> {
        let mut space = Space::default();
        space.set_gravity([0.0, 600.0]);
        space.set_stepper(Stepper::Tuned);
        space.set_corrections(true);
        let driver = Driver { scene: S::build(&mut space)?, steps: 0, hand: Hand::Open };
        Ok(Self { space, driver })
    }

    pub fn step_by_script(&mut self) -> Result<Duration, Error> {
        let input = self.driver.scene.script(&self.space, self.driver.steps);
        self.driver.step(&mut self.space, input)
    }
}

impl<S: Scene> Driver<S> {
    /// Takes one step, and returns the time that the space needed for it.
    pub fn step(
        &mut self,
        space: &mut Space<S::State>,
        mut input: Input,
    ) -> Result<Duration, Error> {
        self.hand.follow(space, &input)?;
        input.tool |= self.hand == Hand::Empty;
        self.scene.update(space, &input)?;
        self.steps += 1;
        let (result, time) = timed(|| space.step(DT));
        result.map(|()| time)
    }
}

#[cfg(test)]
impl<S: Scene> Run<S> {
    /// A new run after so many steps of its script.
    pub fn after(steps: u32) -> Self {
        let mut run = Self::new().unwrap();
        // The bits are the same, and C is optimised even where Rust is not.
        run.space.set_stepper(Stepper::Stock);
        run.follow_script(steps);
        run
    }

    pub fn scene(&self) -> &S {
        &self.driver.scene
    }

    pub fn follow_script(&mut self, steps: u32) {
        (0..steps).for_each(|_| _ = self.step_by_script().unwrap());
    }

    pub fn repeat(&mut self, steps: u32, input: &Input) {
        (0..steps).for_each(|_| _ = self.driver.step(&mut self.space, input.clone()).unwrap());
    }

    pub fn wait(&mut self, steps: u32) {
        self.repeat(steps, &Input::default());
    }

    pub fn press(&mut self, key: chipmunk_examples::Key) {
        self.repeat(1, &Input::press_if(true, key));
    }
}
