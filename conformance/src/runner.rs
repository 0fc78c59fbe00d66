use std::any::Any;
use std::fmt;
use std::io::Write;
use std::mem::take;
use std::num::NonZeroU64;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};
use chipmunk::{Body, BodyId, ObjectId, Space, Stepper, Vect};

use crate::callbacks::{Callbacks, Function, Handler, Motion};
use crate::names::Names;
use crate::output::Line;
use crate::{BodyState, Fnv, State, Words, building, fields, queries, timed};

/// Which stepper takes each step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Stepping {
    /// Always [`Stepper::Stock`].
    Stock,
    /// Always [`Stepper::Tuned`].
    #[default]
    Tuned,
    /// The two in turn.
    Alternating,
    /// Always [`Stepper::Auto`].
    Auto,
}

/// How to replay a scene. Only `decimal` may change the output.
#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    /// Prints readable numbers in place of their bits.
    pub decimal: bool,
    /// Measures [`Runner::step_time`].
    pub time: bool,
    /// Which stepper takes each step.
    pub stepping: Stepping,
    /// Carries on with a clone after every so many steps.
    pub fork: Option<NonZeroU64>,
    /// Saves and loads the space after every so many steps.
    pub reload: Option<NonZeroU64>,
    /// Takes a snapshot after every so many steps, tries another future, and restores it.
    pub rewind: Option<NonZeroU64>,
}

/// A line that is bad, or that the library refused.
#[derive(Debug)]
pub struct LineError {
    /// Its number, from 1.
    pub line: usize,
    /// What is wrong.
    pub cause: anyhow::Error,
}

impl fmt::Display for LineError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}: {:#}", self.line, self.cause)
    }
}

impl std::error::Error for LineError {}

/// A space, and what the lines so far have put into it.
#[derive(Debug)]
pub struct Runner {
    space: Space<State>,
    names: Names,
    /// Oldest first, and with the removed ones.
    bodies: Vec<BodyId>,
    callbacks: Callbacks,
    options: Options,
    steps: u64,
    step_time: Duration,
}

impl Runner {
    /// Starts with an empty space.
    pub fn new(options: Options) -> Self {
        let mut space = Space::default();
        space.set_stepper(match options.stepping {
            Stepping::Stock | Stepping::Alternating => Stepper::Stock,
            Stepping::Tuned => Stepper::Tuned,
            Stepping::Auto => Stepper::Auto,
        });
        let mut names = Names::default();
        names.insert("ground", space.static_body());
        let (bodies, callbacks, steps, step_time) = Default::default();
        Self { space, names, bodies, callbacks, options, steps, step_time }
    }

    /// The space as the lines so far have left it.
    pub fn space_mut(&mut self) -> &mut Space<State> {
        &mut self.space
    }

    /// Keeps the space, and drops the names.
    pub fn into_space(self) -> Space<State> {
        self.space
    }

    /// What the command `hash` would print now.
    pub fn hash(&self) -> Fnv {
        Fnv::of_bodies(self.bodies().map(BodyState::from))
    }

    /// The thread's CPU time inside steps so far, if [`Options::time`] is on.
    pub fn step_time(&self) -> Duration {
        self.step_time
    }

    /// The space as bytes.
    ///
    /// # Errors
    /// Fails if the library does.
    pub fn save(&self) -> Result<Vec<u8>> {
        postcard::to_allocvec(&self.space).context("saving the space")
    }

    /// Drops the space for one that was saved after the same lines, and gives that its callbacks.
    ///
    /// # Errors
    /// Fails if the bytes are not a saved space.
    pub fn load(&mut self, bytes: &[u8]) -> Result<()> {
        self.space = Space::default();
        self.space = postcard::from_bytes(bytes).context("loading the space")?;
        self.callbacks.attach_again(&mut self.space)
    }

    /// Carries out the lines of `scene`, and writes what they print to `out`.
    ///
    /// # Errors
    /// Stops at the first line that is bad, or at which the library fails or panics.
    pub fn run(&mut self, scene: &str, out: &mut dyn Write) -> Result<(), LineError> {
        let scene = scene.strip_prefix('\u{feff}').unwrap_or(scene);
        for (text, line) in scene.lines().flat_map(|text| text.split('\r')).zip(1..) {
            catch_unwind(AssertUnwindSafe(|| self.execute(&mut Words::new(text), out)))
                .unwrap_or_else(|panic| Err(anyhow!("{}", panic_message(&*panic))))
                .map_err(|cause| LineError { line, cause })?;
        }
        Ok(())
    }

    fn execute(&mut self, words: &mut Words<'_>, out: &mut dyn Write) -> Result<()> {
        if words.is_empty() {
            return Ok(());
        }
        match words.word("a command")? {
            command @ ("body" | "shape" | "joint") => self.add(command, words)?,
            "set" => self.set(words)?,
            "get" => self.get(words, out)?,
            "spatial_hash" => self
                .space
                .use_spatial_hash(words.number("the cell size")?, words.integer("the count")?)?,
            "apply" => self.apply(words)?,
            command @ ("sleep" | "wake" | "reindex") => {
                let body = self.names.body(&self.space, words)?;
                match command {
                    "sleep" => self.space.sleep(body)?,
                    "wake" => self.space[body].activate(),
                    _ => self.space.reindex_shapes_for_body(body)?,
                }
            }
            command @ ("remove" | "detach" | "attach") => {
                self.restructure(command, words.word("a name")?)?;
                self.flush(Vec::new(), out)?;
            }
            "input" => {
                let state = self.space.state_mut();
                (state.steering, state.jump) = (words.number("x")?, words.word("jump")? == "1");
            }
            command @ ("velocity_func" | "position_func" | "spring_func" | "breakable") => {
                let function = self.read_function(command, words)?;
                self.callbacks.set(&mut self.space, function)?;
            }
            "handler" => self.callbacks.add_handler(&mut self.space, Handler::read(words)?),
            "step" => {
                let (count, dt) =
                    (words.integer::<u64>("the count")?, words.number("the time step")?);
                words.end()?;
                (0..count).try_for_each(|_| self.step(dt, out))?;
            }
            "print" => words.end().and_then(|()| self.print(out))?,
            "hash" => {
                words.end()?;
                writeln!(out, "hash {}", self.hash())?;
            }
            "query" => {
                let hits = queries::run(&self.space, &self.names, self.options.decimal, words)?;
                words.end()?;
                self.flush(hits, out)?;
            }
            other => bail!("{other:?} is not a command"),
        }
        words.end()
    }

    fn add(&mut self, command: &str, words: &mut Words<'_>) -> Result<()> {
        let Self { space, names, .. } = self;
        let name = names.unused(space, words)?;
        let id: ObjectId = match command {
            "body" => {
                let body = space.add_body(building::body(words)?)?;
                self.bodies.push(body);
                body.into()
            }
            "shape" => space.add_shape(names.body(space, words)?, building::shape(words)?)?.into(),
            _ => {
                let (a, b) = (names.body(space, words)?, names.body(space, words)?);
                space.add_constraint(a, b, building::joint(words)?)?.into()
            }
        };
        names.insert(name, id);
        Ok(())
    }

    fn set(&mut self, words: &mut Words<'_>) -> Result<()> {
        let (name, field) = (words.word("a name")?, words.word("a field")?);
        if name == "space" {
            return fields::set_space(&mut self.space, field, words);
        }
        let id = self.names.require(&self.space, name)?;
        fields::set(&mut self.space, id, field, words)
    }

    fn get(&self, words: &mut Words<'_>, out: &mut dyn Write) -> Result<()> {
        let (name, field) = (words.word("a name")?, words.word("a field")?);
        words.end()?;
        if let Some(id) = self.names.find(&self.space, name) {
            let line = fields::get(&self.space, id, field, self.line(name).word(field))?;
            writeln!(out, "{}", line.finish())?;
        }
        Ok(())
    }

    fn apply(&mut self, words: &mut Words<'_>) -> Result<()> {
        type Push = fn(&mut Body, Vect, Vect);
        let forces: [Push; 2] =
            [Body::apply_force_at_world_point, Body::apply_force_at_local_point];
        let impulses: [Push; 2] =
            [Body::apply_impulse_at_world_point, Body::apply_impulse_at_local_point];

        let body = self.names.body(&self.space, words)?;
        let [world, local] = words.choice("a push", &[("force", forces), ("impulse", impulses)])?;
        let push = words.choice("a frame", &[("world", world), ("local", local)])?;
        push(&mut self.space[body], words.vect("the vector")?, words.vect("the point")?);
        Ok(())
    }

    fn restructure(&mut self, command: &str, name: &str) -> Result<()> {
        let Self { space, names, .. } = self;
        if command == "remove" {
            return Ok(names.find(space, name).map_or(Ok(()), |id| space.remove(id))?);
        }
        let id = names.require(space, name)?;
        let attached = match id {
            ObjectId::Body(body) => space[body].is_attached(),
            ObjectId::Shape(shape) => space[shape].is_attached(),
            ObjectId::Constraint(joint) => space[joint].is_attached(),
        };
        ensure!(attached == (command == "detach"), "{name:?} is {command}ed already");
        Ok(if attached { space.detach(id) } else { space.attach(id) }?)
    }

    fn read_function(&self, command: &str, words: &mut Words<'_>) -> Result<Function> {
        let Self { space, names, .. } = self;
        Ok(match command {
            "velocity_func" => Function::Velocity(names.body(space, words)?, Motion::read(words)?),
            "position_func" => {
                let body = names.body(space, words)?;
                words.choice("a position function", &[("wrap", ())])?;
                Function::Wrap { body, edge: words.number("the edge")? }
            }
            "spring_func" => {
                let spring = names.joint(space, words)?;
                words.choice("a spring function", &[("clamp", ())])?;
                Function::Clamp { spring, most: words.number("the greatest stretch")? }
            }
            _ => Function::Breakable {
                joint: names.joint(space, words)?,
                force: words.number("the force")?,
            },
        })
    }

    fn step(&mut self, dt: f64, out: &mut dyn Write) -> Result<()> {
        if self.options.stepping == Stepping::Alternating {
            let even = self.steps.is_multiple_of(2);
            self.space.set_stepper(if even { Stepper::Tuned } else { Stepper::Stock });
        }
        if self.options.time {
            let (result, time) = timed(|| self.space.step(dt));
            self.step_time += time;
            result?;
        } else {
            self.space.step(dt)?;
        }
        self.steps += 1;

        let mut removals = Vec::new();
        for id in take(&mut self.space.state_mut().doomed) {
            if self.space.contains(id) {
                self.space.remove(id)?;
                removals.push(self.line("removed").word(self.names.of(id)));
            }
        }
        self.flush(removals, out)?;

        let due = |every: Option<NonZeroU64>| every.is_some_and(|n| self.steps % n == 0);
        if due(self.options.fork) {
            self.space = self.space.clone();
        }
        let rewinds = due(self.options.rewind);
        if due(self.options.reload) {
            self.load(&self.save()?)?;
        }
        if rewinds {
            self.try_another_future(dt)?;
        }
        Ok(())
    }

    /// Wakes one body and removes another, steps on, and undoes all that.
    fn try_another_future(&mut self, dt: f64) -> Result<()> {
        let snapshot = self.space.snapshot();
        let pick = |turn: u64| self.bodies.get(turn as usize % self.bodies.len().max(1)).copied();
        let [woken, removed] = [self.steps, 7 * self.steps].map(pick);
        if let Some(body) = woken.and_then(|body| self.space.get_mut(body)) {
            body.activate();
        }
        self.space.step(dt)?;
        if let Some(body) = removed.filter(|&body| self.space.contains(body)) {
            self.space.remove(body)?;
        }
        self.space.step(dt)?;
        self.space.restore(&snapshot);
        Ok(())
    }

    /// Writes `lines` and the waiting events, sorted.
    fn flush(&mut self, lines: Vec<Line>, out: &mut dyn Write) -> Result<()> {
        let events = self.space.state_mut().events.drain(..);
        let events = events.map(|event| event.to_line(&self.names, self.options.decimal));
        let mut lines: Vec<_> = events.chain(lines).map(Line::finish).collect();
        lines.sort_unstable();
        Ok(lines.iter().try_for_each(|line| writeln!(out, "{line}"))?)
    }

    fn print(&self, out: &mut dyn Write) -> Result<()> {
        for body in self.bodies() {
            let BodyState { numbers, asleep } = body.into();
            let line = self.line("body").word(self.names.of(body.id()));
            let line = numbers.into_iter().fold(line, Line::number).word(u8::from(asleep));
            writeln!(out, "{}", line.finish())?;
        }
        Ok(())
    }

    fn bodies(&self) -> impl Iterator<Item = &Body> {
        self.bodies.iter().filter_map(|&body| self.space.get(body))
    }

    fn line(&self, first: &str) -> Line {
        Line::new(first, self.options.decimal)
    }
}

fn panic_message(panic: &(dyn Any + Send)) -> &str {
    let formatted = panic.downcast_ref::<String>().map(String::as_str);
    formatted.or(panic.downcast_ref().copied()).unwrap_or("a panic without a message")
}
