//! A small level that never stops changing, and never holds more than a dozen things.

use std::collections::VecDeque;

use anyhow::Result;
use chipmunk::{
    Bb, BodyDef, BodyId, ConstraintDef, Error, FixedStep, ShapeDef, ShapeId, Snapshot, Space,
    Stepper, Vect, vect,
};
use conformance::workloads::DT;
use fastrand::Rng;

const MOST_THINGS: usize = 12;
const MOST_BRICKS: usize = 4;
/// The side of the pit in which things live.
const PIT: f64 = 200.0;
/// Frames between two rewinds. A checkpoint is taken halfway.
const REWIND_PERIOD: u64 = 16;
/// Frames between two returns to the start of the level.
const RESTART_PERIOD: u64 = 400;

#[derive(Clone, Copy)]
pub struct Setup {
    pub stepper: Stepper,
    pub hashed: bool,
    /// A rewind rebuilds the space, which can both cause a leak and hide one.
    pub rewinds: bool,
}

/// What comes and goes, oldest first. It is the space's state, so that it rewinds too.
#[derive(Clone, Default)]
struct Cast {
    things: VecDeque<BodyId>,
    bricks: VecDeque<ShapeId>,
}

pub struct Game {
    space: Space<Cast>,
    /// The start of the level. All is asleep there, so the moving tree has to grow after a restart.
    start: Space<Cast>,
    /// In turns of two rewinds, one of these is used, and then the other.
    checkpoint: (Space<Cast>, Snapshot<Cast>),
    /// A static body in the pit, on which things land.
    shelf: BodyId,
    /// A static body far from the pit, where nothing ever looks for collisions.
    door: BodyId,
    clock: FixedStep,
    /// It is not rewound, so each replay takes another course.
    rng: Rng,
    rewinds: bool,
    frame: u64,
}

impl Game {
    pub fn new(Setup { stepper, hashed, rewinds }: Setup) -> Result<Self> {
        let mut space = Space::with_state(Cast::default());
        space.set_stepper(stepper);
        space.set_gravity([0.0, -400.0]);
        space.set_sleep_time_threshold(0.2);
        if hashed {
            space.use_spatial_hash(32.0, 1000)?;
        }
        let floor = Bb::new(0.0, -40.0, PIT, 0.0);
        let walls = [-40.0, PIT].map(|left| Bb::new(left, -40.0, left + 40.0, 2.0 * PIT));
        for side in walls.into_iter().chain([floor]) {
            space.add_shape(space.static_body(), ShapeDef::rect(side).friction(0.8))?;
        }
        let shelf = space.add_body(BodyDef::fixed().position([PIT / 2.0, PIT / 2.0]))?;
        space.add_shape(shelf, ShapeDef::centered_rect(60.0, 10.0).friction(0.8))?;
        let door = space.add_body(BodyDef::fixed().position([2000.0, 0.0]))?;
        space.add_shape(door, ShapeDef::centered_rect(40.0, 100.0))?;
        for x in [30.0, 100.0, 170.0] {
            let sleeper = space.add_body(BodyDef::from_shapes().position([x, 8.0]))?;
            space.add_shape(sleeper, ShapeDef::centered_rect(16.0, 16.0).mass(1.0))?;
            space.sleep(sleeper)?;
            space.state_mut().things.push_back(sleeper);
        }
        let (start, checkpoint) = (space.clone(), (space.clone(), space.clone().snapshot()));
        let (clock, rng) = (FixedStep::new(DT), Rng::with_seed(703));
        Ok(Self { space, start, checkpoint, shelf, door, clock, rng, rewinds, frame: 0 })
    }

    pub fn checksum(&self) -> u64 {
        self.space.checksum()
    }

    pub fn play_frame(&mut self) -> Result<()> {
        self.frame += 1;
        if self.rewinds {
            self.travel_in_time();
        }
        let swing = (self.frame % 100) as f64;
        self.space.teleport(self.door, [2000.0 + swing, 0.0], 0.0)?;
        // The frames in which nothing happens let things come to rest.
        match self.rng.u32(..32) {
            0..=2 => self.spawn()?,
            3 => self.remove()?,
            4 => self.teleport()?,
            5 => self.move_shelf()?,
            6 => self.lay_brick()?,
            7 | 8 => self.sleep()?,
            9 => self.wake(),
            _ => {}
        }
        self.clock.advance(&mut self.space, DT)?;
        Ok(())
    }

    /// Every copy and rewind. The live space is never replaced, which would free what it leaked.
    fn travel_in_time(&mut self) {
        let by_snapshot = self.frame.saturating_sub(1) / REWIND_PERIOD % 4 >= 2;
        if self.frame.is_multiple_of(RESTART_PERIOD) {
            self.space.clone_from(&self.start);
            self.checkpoint = (self.space.clone(), self.space.snapshot());
        } else if self.frame.is_multiple_of(REWIND_PERIOD) && by_snapshot {
            self.space.restore(&self.checkpoint.1);
        } else if self.frame.is_multiple_of(REWIND_PERIOD) {
            self.space.clone_from(&self.checkpoint.0);
        } else if self.frame.is_multiple_of(REWIND_PERIOD / 2) {
            self.checkpoint.0.clone_from(&self.space);
            self.checkpoint.1 = self.space.snapshot();
        }
    }

    fn any_spot(&mut self) -> Vect {
        vect(0.1 + 0.8 * self.rng.f64(), 0.1 + 0.4 * self.rng.f64()) * PIT
    }

    fn any_thing(&mut self) -> Option<BodyId> {
        self.rng.choice(&self.space.state().things).copied()
    }

    fn spawn(&mut self) -> Result<()> {
        let things = &mut self.space.state_mut().things;
        if things.len() == MOST_THINGS
            && let Some(oldest) = things.pop_front()
        {
            self.space.remove(oldest)?;
        }
        let (spot, partner) = (self.any_spot(), self.any_thing());
        let outline = if self.rng.bool() {
            ShapeDef::circle(8.0)
        } else {
            ShapeDef::centered_rect(16.0, 16.0)
        };
        let thing = self.space.add_body(BodyDef::from_shapes().position(spot))?;
        self.space.add_shape(thing, outline.mass(1.0).friction(0.8).contact_events(true))?;
        self.space.state_mut().things.push_back(thing);
        if let Some(partner) = partner
            && self.rng.u32(..4) == 0
        {
            let rope = ConstraintDef::slide(Vect::ZERO, Vect::ZERO, 0.0, PIT / 2.0);
            self.space.add_constraint(thing, partner, rope.max_force(1000.0))?;
        }
        Ok(())
    }

    fn remove(&mut self) -> Result<()> {
        let index = self.rng.usize(..MOST_THINGS);
        if let Some(thing) = self.space.state_mut().things.remove(index) {
            self.space.remove(thing)?;
        }
        Ok(())
    }

    fn teleport(&mut self) -> Result<()> {
        let (spot, angle) = (self.any_spot(), self.rng.f64());
        if let Some(thing) = self.any_thing() {
            self.space.teleport(thing, spot, angle)?;
        }
        Ok(())
    }

    fn move_shelf(&mut self) -> Result<()> {
        let spot = self.any_spot();
        Ok(self.space.teleport(self.shelf, spot, 0.0)?)
    }

    fn lay_brick(&mut self) -> Result<()> {
        let bricks = &mut self.space.state_mut().bricks;
        if bricks.len() == MOST_BRICKS
            && let Some(oldest) = bricks.pop_front()
        {
            self.space.remove(oldest)?;
        }
        let Vect { x, y } = self.any_spot();
        let outline = ShapeDef::rect(Bb::new(x - 10.0, y - 5.0, x + 10.0, y + 5.0)).friction(0.8);
        let brick = self.space.add_shape(self.space.static_body(), outline)?;
        self.space.state_mut().bricks.push_back(brick);
        Ok(())
    }

    fn sleep(&mut self) -> Result<()> {
        match self.any_thing().map(|thing| self.space.sleep(thing)) {
            // One that touches or is tied to another may not sleep alone.
            None | Some(Ok(()) | Err(Error::NotAllowed { .. })) => Ok(()),
            Some(Err(error)) => Err(error.into()),
        }
    }

    fn wake(&mut self) {
        if let Some(thing) = self.any_thing() {
            self.space[thing].activate();
        }
    }
}
