//! Heroes and crates on random courses.

use chipmunk::{Geometry, Stepper};
use fastrand::Rng;

use super::course::{Course, STEP};
use super::*;
use crate::fixtures::seeds;

/// A hero or a crate, and what is known of it.
struct Load {
    body: BodyId,
    /// For each ledge, whether it has to stay above that.
    is_above: Vec<bool>,
    /// Its place, and the steps for which it has kept that.
    rest: (Vect, u32),
}

struct Run {
    level: Level,
    course: Course,
    /// The hero is the first.
    loads: Vec<Load>,
    steps: u32,
}

/// What went wrong.
type Verdict = Result<(), Box<dyn std::error::Error>>;

fn ensure(holds: bool, fault: &str) -> Verdict {
    if holds { Ok(()) } else { Err(fault.into()) }
}

/// The `known` seeds once failed.
fn in_random_runs(count: u64, known: &[u64], test: impl Fn(&mut Run) -> Verdict) {
    let faults = seeds(count).chain(known.iter().copied()).filter_map(|seed| {
        let mut run = Run::new(seed).unwrap();
        let fault = test(&mut run).err()?;
        let (feet, sections) = (run.level.feet(), &run.course.sections);
        Some(format!("seed {seed}, step {}: {fault}; hero at {feet:.2}; {sections:.0?}", run.steps))
    });
    let faults: Vec<_> = faults.collect();
    assert!(faults.is_empty(), "{} runs failed:\n{}", faults.len(), faults.join("\n"));
}

impl Run {
    fn new(seed: u64) -> Result<Self, Error> {
        let mut random = Rng::with_seed(seed);
        let mut level = Level::new([1.0, -1.0][(seed / 3 % 2) as usize], (seed % 3) as usize)?;
        level.tune(|def| def.step_height(STEP))?;
        level.space.set_corrections(random.bool());
        level.space.set_stepper(if random.bool() { Stepper::Stock } else { Stepper::Tuned });
        let course = Course::build(&mut level, random)?;
        let mut run = Self { level, course, loads: Vec::new(), steps: 0 };
        run.watch(run.level.body);
        Ok(run)
    }

    fn watch(&mut self, body: BodyId) {
        self.loads.push(Load { body, is_above: Vec::new(), rest: (Vect::ZERO, 0) });
    }

    /// Somewhere above all of the ground there.
    fn place_in_the_air(&mut self) -> Vect {
        let x = self.course.number(16.0, self.course.end().x - 16.0);
        vect(x, self.course.heights_near(x, 64.0)[1] + self.course.number(70.0, 100.0))
    }

    fn add_crate(&mut self) -> Result<(), Error> {
        let place = self.place_in_the_air();
        // On thin segments, small bodies need the guard.
        let def = BodyDef::from_shapes().position(self.level.flip(place)).tunneling_guard(true);
        let size = self.course.number(16.0, 24.0);
        let figure = match self.course.random.u8(..3) {
            0 => ShapeDef::circle(size / 2.0),
            _ => ShapeDef::centered_rect(size, size),
        };
        if self
            .level
            .space
            .shape_cast_first(&figure.to_probe(Transform::translate(def.position))?, Vect::ZERO)
            .is_none()
        {
            let body = self.level.space.add_body(def)?;
            self.level
                .space
                .add_shape(body, figure.mass(self.course.number(0.5, 3.0)).friction(0.5))?;
            self.watch(body);
        }
        Ok(())
    }

    fn step(&mut self, input: PlatformerInput) -> Verdict {
        self.steps += 1;
        for &mover in self.course.movers.iter().filter(|_| self.steps.is_multiple_of(60)) {
            let mover = &mut self.level.space[mover];
            mover.set_velocity(-mover.velocity());
            mover.set_angular_velocity(-mover.angular_velocity());
        }
        self.level.play(input, 1)?;
        (0..self.loads.len()).try_for_each(|index| {
            let who = if index == 0 { "the hero" } else { "a crate" };
            let place = self.level.flip(self.level.space[self.loads[index].body].position());
            self.check(index).map_err(|fault| format!("{who} at {place:.2} {fault}").into())
        })
    }

    fn check(&mut self, index: usize) -> Verdict {
        let (Self { level, course, .. }, load) = (&*self, &self.loads[index]);
        let body = &level.space[load.body];
        let Vect { x, y } = level.flip(body.position());
        ensure((0.0..course.end().x).contains(&x), "is in a wall")?;
        ensure(y > course.heights_near(x, 1.0)[0] - 2.0, "has fallen through the ground")?;

        let mut is_above = Vec::new();
        for (number, ledge) in course.ledges.iter().enumerate() {
            let [from, to] =
                ledge.ends.map(|end| level.space[ledge.body].local_to_world(level.flip(end)));
            let (share, normal) =
                ((x - from.x) / (to.x - from.x), (to - from).normalize().perp() * level.up);
            let is_over = (0.15..0.85).contains(&share) && !body.drops_through();
            let was_above = is_over && load.is_above.get(number) == Some(&true);
            let height = (body.position() - from).dot(normal);
            ensure(!was_above || height > -8.0, "has fallen through a ledge")?;
            is_above.push(was_above || is_over && height >= self.reach(load.body, -normal) + 0.1);
        }

        let hero = Some(level.hero()).filter(|_| index == 0);
        let is_still =
            body.position().near(load.rest.0, 0.2) && !hero.is_some_and(Platformer::is_clinging);
        let rest = if is_still { (load.rest.0, load.rest.1 + 1) } else { (body.position(), 0) };
        if rest.1 == 10 {
            ensure(self.is_supported(load.body)?, "stands on nothing")?;
        }
        if let Some(ground) = hero.and_then(Platformer::ground) {
            let mut probe = level.space[body.shapes().next().unwrap()].to_probe();
            // A box may be at the very edge of that shape.
            probe.set_transform(body.transform() * Transform::scale(1.001, 1.0))?;
            let mut below = level.space.shape_cast(&probe, level.flip([0.0, -3.0 * STEP]));
            ensure(below.any(|(shape, _)| shape == ground.shape), "takes the air for ground")?;
        }
        (self.loads[index].is_above, self.loads[index].rest) = (is_above, rest);
        Ok(())
    }

    /// How far a body reaches from its origin in a direction.
    fn reach(&self, body: BodyId, direction: Vect) -> f64 {
        let body = &self.level.space[body];
        let geometry = self.level.space[body.shapes().next().unwrap()].geometry();
        let core = match &geometry {
            Geometry::Circle { offset, .. } => vec![*offset],
            Geometry::Segment { a, b, .. } => vec![*a, *b],
            Geometry::Polygon { vertices, .. } => vertices.clone(),
        };
        let reaches = core.into_iter().map(|point| body.transform().vect(point).dot(direction));
        reaches.fold(f64::MIN, f64::max) + geometry.radius()
    }

    /// Whether something is under a body. A slightly slimmer copy of it misses the seams of walls.
    fn is_supported(&self, body: BodyId) -> Result<bool, Error> {
        let space = &self.level.space;
        let geometry = space[space[body].shapes().next().unwrap()].geometry();
        let (radius, slimmer) = (geometry.radius(), Transform::scale(0.989, 0.989));
        let probe = ShapeDef::from(geometry)
            .radius(radius * 0.989)
            .to_probe(space[body].transform() * slimmer)?;
        let mut hits = space.shape_cast(&probe, self.level.flip([0.0, -2.0]));
        Ok(hits.any(|(shape, _)| space[shape].body() != body))
    }

    /// Runs towards one end, and has to get on all the while. It jumps only to get out of a
    /// pit, and drops only from a platform that leads nowhere.
    fn run_along(&mut self, run: f64, steps: u32, check: impl Fn(&Level) -> Verdict) -> Verdict {
        let goal = if run > 0.0 { self.course.end().x - 11.0 } else { 11.0 };
        let left = |level: &Level| (goal - level.feet().x) * run.signum();
        let mut best = (left(&self.level), 0);
        for step in 0..steps {
            if left(&self.level) <= 0.0 {
                break;
            }
            let (feet, was_held) = (self.level.feet(), self.level.space.state().input.jump);
            let is_down =
                self.course.pits.iter().any(|pit| pit.contains_vect(feet) && feet.y < pit.b + 2.0);
            let jump = if self.level.is_grounded() { is_down && !was_held } else { was_held };
            let ground = self.level.hero().ground().and_then(|it| self.level.space.get(it.shape));
            let drop = step - best.1 > 10
                && ground.is_some_and(|it| self.course.movers.contains(&it.body()));
            self.step(IDLE.run(run).jump(jump).drop(drop))?;
            check(&self.level)?;
            if left(&self.level) < best.0 - 0.5 {
                best = (left(&self.level), step);
            }
            let patience = if self.course.movers.is_empty() { 5 } else { 120 };
            ensure(step - best.1 <= patience, "the hero is stuck")?;
        }
        Ok(())
    }
}

#[test]
fn it_walks_any_course_from_end_to_end_without_leaving_the_ground_or_sinking_in() {
    in_random_runs(12, &[2294, 6260, 7325], |run| {
        let pace = run.course.pick(&[0.15, 0.5, 1.0, 1.0, 2.5]) * 240.0;
        run.level.tune(|def| def.run_speed(pace))?;
        let way = run.course.pick(&[1.0, -1.0]);
        let start = if way > 0.0 { Vect::ZERO } else { run.course.end() };
        run.level.land_at(start.x + way * run.course.number(12.0, 30.0), start.y + 1.0)?;
        run.run_along(way, 1500, |level| {
            ensure(level.is_grounded(), "the hero has left the ground")?;
            ensure(level.deepest <= 0.2, "the hero has sunk in")
        })
    });
}

#[test]
fn under_random_input_nothing_falls_through_or_stands_on_nothing_and_it_can_still_walk_on() {
    in_random_runs(12, &[3285, 7232], |run| {
        run.course.add_platforms(&mut run.level)?;
        let place = run.place_in_the_air();
        run.level.put(place.x, place.y + 200.0)?;
        (0..run.course.random.u8(..5)).try_for_each(|_| run.add_crate())?;
        for _ in 0..24 {
            let random = &mut run.course.random;
            let input = random_input(random).drop(random.u8(..8) == 0);
            let input =
                if random.u8(..4) == 0 { input.run(input.run * random.f64()) } else { input };
            (0..random.u8(1..40)).try_for_each(|_| run.step(input))?;
        }
        for load in run.loads.drain(1..) {
            run.level.space.remove(load.body)?;
        }
        // The hero may have stood on one of them, and takes a step to start falling.
        run.loads[0].rest.1 = 0;
        let way = run.course.pick(&[1.0, -1.0]);
        run.run_along(way, 600, |_| Ok(()))
    });
}
