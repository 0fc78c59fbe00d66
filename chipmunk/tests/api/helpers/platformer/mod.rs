//! Each test runs with y up and y down, and with a box, a ball and a capsule for a hero.

mod course;
mod ground;
mod jumps;
mod levels;
mod overflow;
mod platforms;
mod proof;
mod walls;

use chipmunk::{
    Bb, BodyDef, BodyId, Error, Platformer, PlatformerDef, PlatformerInput, ShapeDef, Space,
    Transform, Vect, vect,
};

const DT: f64 = 1.0 / 60.0;
const ONE_WAY: u64 = 9;
const IDLE: PlatformerInput = PlatformerInput::IDLE;
const RIGHT: PlatformerInput = IDLE.run(1.0);
const LEFT: PlatformerInput = IDLE.run(-1.0);
const JUMP: PlatformerInput = IDLE.jump(true);

#[derive(Clone)]
struct Game {
    hero: Platformer,
    input: PlatformerInput,
}

/// A space with a hero who is 20 wide. Its methods speak in coordinates where y points up.
struct Level {
    space: Space<Game>,
    body: BodyId,
    up: f64,
    half_height: f64,
    /// The most that the hero has been inside anything.
    deepest: f64,
}

fn in_every_level(test: impl Fn(&mut Level) -> Result<(), Error>) -> Result<(), Error> {
    for up in [1.0, -1.0] {
        for (figure, name) in ["box", "ball", "capsule"].into_iter().enumerate() {
            println!("a {name}, with up at y = {up}");
            test(&mut Level::new(up, figure)?)?;
        }
    }
    Ok(())
}

impl Level {
    fn new(up: f64, figure: usize) -> Result<Self, Error> {
        let (figure, half_height) = match figure {
            0 => (ShapeDef::centered_rect(20.0, 30.0), 15.0),
            1 => (ShapeDef::circle(10.0), 10.0),
            _ => (ShapeDef::segment([0.0, -5.0], [0.0, 5.0]).radius(10.0), 15.0),
        };
        let hero = Platformer::new(PlatformerDef::default().one_way_type(ONE_WAY))?;
        let mut space = Space::with_state(Game { hero, input: IDLE });
        space.set_gravity([0.0, -1500.0 * up]);
        let body = space.add_body(BodyDef::dynamic(1.0, f64::INFINITY))?;
        space.add_shape(body, figure)?;
        space.set_velocity_func(body, |body, gravity, _, dt, cx| {
            cx.state.hero.update(body, cx.state.input, gravity, dt, &cx.space);
        })?;
        space.add_wildcard_handler(ONE_WAY).pre_solve(|arbiter, cx| cx.state.hero.one_way(arbiter));
        Ok(Self { space, body, up, half_height, deepest: 0.0 })
    }

    fn flip(&self, at: impl Into<Vect>) -> Vect {
        let at = at.into();
        vect(at.x, at.y * self.up)
    }

    fn rect(&self, l: f64, b: f64, r: f64, t: f64) -> ShapeDef {
        ShapeDef::rect(Bb::for_circle(self.flip([l, b]), 0.0).expand(self.flip([r, t])))
    }

    fn add(&mut self, def: ShapeDef) -> Result<(), Error> {
        self.space.add_shape(self.space.static_body(), def.friction(1.0)).map(drop)
    }

    fn add_block(&mut self, l: f64, b: f64, r: f64, t: f64) -> Result<(), Error> {
        self.add(self.rect(l, b, r, t))
    }

    fn add_chain(&mut self, points: &[[f64; 2]]) -> Result<(), Error> {
        points.windows(2).try_for_each(|ends| {
            self.add(ShapeDef::segment(self.flip(ends[0]), self.flip(ends[1])))
        })
    }

    /// Adds a floor at height zero, and stands the hero on it.
    fn add_floor(&mut self) -> Result<(), Error> {
        self.add_block(-2000.0, -20.0, 2000.0, 0.0)?;
        self.land_at(0.0, 1.0)
    }

    fn tune(&mut self, change: impl Fn(PlatformerDef) -> PlatformerDef) -> Result<(), Error> {
        let def = change(self.hero().def());
        self.space.state_mut().hero.set_def(def)
    }

    fn put(&mut self, x: f64, feet: f64) -> Result<(), Error> {
        self.space.state_mut().hero = Platformer::new(self.hero().def())?;
        self.space.reset_body(self.body, self.flip([x, feet + self.half_height]), 0.0)
    }

    fn land_at(&mut self, x: f64, feet: f64) -> Result<(), Error> {
        self.put(x, feet)?;
        self.play_until(IDLE, Self::is_grounded)?;
        self.play(IDLE, 2)
    }

    fn play(&mut self, input: PlatformerInput, steps: u32) -> Result<(), Error> {
        self.space.state_mut().input = input;
        for _ in 0..steps {
            self.space.step(DT)?;
            for contact in self.space[self.body].contacts() {
                // Chipmunk misjudges some depths, and a cast does not.
                let [own, other] = contact.shapes;
                let hits = self
                    .space
                    .shape_cast(&self.space[own].to_probe(), Vect::ZERO)
                    .collect::<Vec<_>>();
                let depths = hits.iter().filter(|hit| hit.0 == other).map(|hit| hit.1.overlap);
                self.deepest = depths.fold(self.deepest, f64::max);
            }
        }
        Ok(())
    }

    #[track_caller]
    fn play_until(
        &mut self,
        input: PlatformerInput,
        done: impl Fn(&Self) -> bool,
    ) -> Result<(), Error> {
        for _ in 0..600 {
            self.play(input, 1)?;
            if done(self) {
                return Ok(());
            }
        }
        panic!("it never happened; the hero's feet are at {:?}", self.feet());
    }

    /// Plays, and returns the greatest height of the hero's feet.
    fn peak(&mut self, input: PlatformerInput, steps: u32) -> Result<f64, Error> {
        (0..steps)
            .try_fold(f64::MIN, |peak, _| self.play(input, 1).map(|()| peak.max(self.feet().y)))
    }

    #[track_caller]
    fn assert_still(&mut self, input: PlatformerInput) -> Result<(), Error> {
        let start = self.feet();
        self.play(input, 120)?;
        assert!(self.feet().near(start, 1e-6), "from {start:?} to {:?}", self.feet());
        Ok(())
    }

    #[track_caller]
    fn assert_never_sank(&self) {
        assert!(self.deepest <= 2.0 * self.space.collision_slop(), "it sank by {}", self.deepest);
    }

    fn hero(&self) -> &Platformer {
        &self.space.state().hero
    }

    fn is_grounded(&self) -> bool {
        self.hero().ground().is_some()
    }

    fn feet(&self) -> Vect {
        self.flip(self.space[self.body].position()) - vect(0.0, self.half_height)
    }

    fn velocity(&self) -> Vect {
        self.flip(self.space[self.body].velocity())
    }
}

#[track_caller]
fn assert_near(value: f64, expected: f64, tolerance: f64) {
    assert!((value - expected).abs() <= tolerance, "{value} is not {expected} ± {tolerance}");
}

fn random_input(random: &mut fastrand::Rng) -> PlatformerInput {
    let run = random.i8(-1..=1).into();
    IDLE.run(run).jump(random.bool()).cling(random.u8(..4) == 0)
}

#[test]
fn bad_settings_are_refused_by_name() {
    let def = PlatformerDef::default();
    for (bad, name) in [
        (def.run_speed(f64::NAN), "run_speed"),
        (def.jump_height(-1.0), "jump_height"),
        (def.max_slope(50.0), "max_slope"),
        (def.jump_cut(2.0), "jump_cut"),
        (def.step_height(f64::INFINITY), "step_height"),
    ] {
        let mut hero = Platformer::default();
        assert!(hero.set_def(bad).unwrap_err().to_string().contains(name));
        assert_eq!(hero.def(), def);
    }
}

#[test]
fn a_clone_of_the_space_plays_on_to_the_same_bits() -> Result<(), Error> {
    in_every_level(|level| {
        level.add_chain(&[
            [-90.0, 900.0],
            [-90.0, 30.0],
            [-40.0, 0.0],
            [70.0, 0.0],
            [70.0, 900.0],
        ])?;
        level.add(level.rect(-30.0, 45.0, 30.0, 50.0).collision_type(ONE_WAY))?;
        level.land_at(0.0, 1.0)?;
        let mut random = fastrand::Rng::with_seed(2);
        for _ in 0..40 {
            let mut twin = Level { space: level.space.clone(), ..*level };
            let (input, steps) = (random_input(&mut random), random.u32(1..20));
            level.play(input, steps)?;
            twin.play(input, steps)?;
            assert_eq!(
                (twin.space.checksum(), twin.hero()),
                (level.space.checksum(), level.hero())
            );
        }
        Ok(())
    })
}

#[cfg(feature = "serde")]
#[test]
fn a_controller_survives_json_in_mid_jump() -> Result<(), Error> {
    in_every_level(|level| {
        level.tune(|def| def.max_fall_speed(f64::INFINITY))?;
        level.add_floor()?;
        for input in [RIGHT, JUMP] {
            level.play(input, 3)?;
            let json = serde_json::to_string(level.hero()).unwrap();
            assert_eq!(&serde_json::from_str::<Platformer>(&json).unwrap(), level.hero());
        }
        Ok(())
    })
}
