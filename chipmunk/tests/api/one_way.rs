//! One-way shapes, with plain bodies. Each test runs with y up and y down.

use chipmunk::{
    BodyDef, BodyId, ContactEventKind, Error, ShapeDef, ShapeId, Space, Stepper, Vect, vect,
};

/// Its methods speak in coordinates where y points up.
struct Yard {
    space: Space,
    up: f64,
}

/// Each is 20 high.
fn loads() -> [ShapeDef; 3] {
    let capsule = ShapeDef::segment([-5.0, 0.0], [5.0, 0.0]).radius(10.0);
    [ShapeDef::centered_rect(20.0, 20.0), ShapeDef::circle(10.0), capsule].map(|it| it.mass(1.0))
}

fn in_every_yard(mut test: impl FnMut(Yard, ShapeDef) -> Result<(), Error>) -> Result<(), Error> {
    for (up, load) in [1.0, -1.0].into_iter().flat_map(|up| loads().map(|load| (up, load))) {
        println!("{:?}, with up at y = {up}", load.geometry);
        let mut space = Space::new();
        space.set_gravity([0.0, -900.0 * up]);
        test(Yard { space, up }, load)?;
    }
    Ok(())
}

impl Yard {
    fn flip(&self, at: impl Into<Vect>) -> Vect {
        let at = at.into();
        vect(at.x, at.y * self.up)
    }

    fn copy(&self) -> Self {
        Self { space: self.space.clone(), ..*self }
    }

    /// Its top is at height zero.
    fn add_ledge(&mut self, on: BodyId, [l, r]: [f64; 2], thick: f64) -> Result<ShapeId, Error> {
        let def = if thick == 0.0 {
            ShapeDef::segment([l, 0.0], [r, 0.0])
        } else {
            ShapeDef::centered_rect(r - l, thick).offset(self.flip([(l + r) / 2.0, -thick / 2.0]))
        };
        self.space.add_shape(on, def.friction(1.0).one_way([0.0, self.up]))
    }

    fn add_floor(&mut self) -> Result<ShapeId, Error> {
        self.add_ledge(self.space.static_body(), [-200.0, 200.0], 6.0)
    }

    fn throw(&mut self, load: &ShapeDef, from: [f64; 2], way: [f64; 2]) -> Result<BodyId, Error> {
        let def = BodyDef::from_shapes().position(self.flip(from)).velocity(self.flip(way));
        let body = self.space.add_body(def)?;
        self.space.add_shape(body, load.clone()).map(|_| body)
    }

    fn play(&mut self, steps: u32) -> Result<(), Error> {
        (0..steps).try_for_each(|_| self.space.step(1.0 / 60.0))
    }

    fn height(&self, body: BodyId) -> f64 {
        self.flip(self.space[body].position()).y
    }

    #[track_caller]
    fn assert_on_top(&self, body: BodyId) {
        assert!((9.0..16.0).contains(&self.height(body)), "{:?}", &self.space[body]);
    }
}

#[test]
fn what_lands_stays_on_top_however_deep_it_goes_and_over_every_seam() -> Result<(), Error> {
    let mut random = fastrand::Rng::with_seed(1);
    in_every_yard(|yard, load| {
        for thick in [0.0, 6.0, 32.0].repeat(8) {
            let mut yard = yard.copy();
            for left in (-8..8).map(|piece| f64::from(piece) * 32.0) {
                yard.add_ledge(yard.space.static_body(), [left, left + 32.0], thick)?;
            }
            let way = [random.f64() * 300.0 - 150.0, random.f64() * -950.0];
            let load = load.clone().friction(random.f64() * f64::from(random.u8(..2)));
            let body = yard.throw(&load, [f64::from(random.i8(-16..16)), 40.0], way)?;
            yard.space[body].set_angular_velocity(f64::from(random.i8(-1..=1)) * 4.0);
            yard.play(70)?;
            assert!(yard.height(body) > 8.0, "{:?} at {way:?}, on {thick}", &yard.space[body]);
        }
        Ok(())
    })
}

#[test]
fn what_comes_from_below_or_from_the_side_flies_as_if_nothing_were_there() -> Result<(), Error> {
    in_every_yard(|yard, load| {
        // Through it, not quite through it, and into its end.
        for (from, way, steps) in [
            ([0.0, -30.0], [20.0, 400.0], 40),
            ([0.0, -30.0], [20.0, 240.0], 60),
            ([-230.0, 2.0], [600.0, 0.0], 30),
        ] {
            let mut yard = yard.copy();
            let body = yard.throw(&load, from, way)?;
            let mut empty = yard.copy();
            yard.add_floor()?;
            yard.play(steps)?;
            empty.play(steps)?;
            assert_eq!(yard.space[body].to_def(), empty.space[body].to_def());
        }
        Ok(())
    })
}

#[test]
fn a_body_does_not_hang_by_its_head() -> Result<(), Error> {
    in_every_yard(|mut yard, load| {
        yard.add_floor()?;
        let body = yard.throw(&load, [0.0, -40.0], [0.0, 270.0])?;
        yard.space.add_shape(body, load.offset(yard.flip([0.0, 20.0])))?;
        yard.play(60)?;
        assert!(yard.height(body) < -100.0);
        Ok(())
    })
}

#[test]
fn one_sleeper_drops_through_and_the_other_stays() -> Result<(), Error> {
    in_every_yard(|mut yard, load| {
        yard.space.set_sleep_time_threshold(0.2);
        let floor = yard.add_floor()?;
        let dropper = yard.throw(&load, [-50.0, 9.5], [0.0; 2])?;
        let other = yard.throw(&load, [50.0, 10.0], [0.0; 2])?;
        yard.play(40)?;
        assert!(yard.space[dropper].is_sleeping() && yard.space[other].is_sleeping());
        yard.space[dropper].set_drops_through(true);
        yard.play(6)?;
        yard.space[dropper].set_drops_through(false);
        yard.play(30)?;
        assert!(yard.height(dropper) < -100.0);
        yard.assert_on_top(other);

        let down = yard.flip([0.0, -1.0]);
        yard.space[floor].set_one_way(Some(down));
        yard.play(30)?;
        assert!(yard.height(other) < -50.0);
        Ok(())
    })
}

#[test]
fn it_moves_and_turns_with_its_body() -> Result<(), Error> {
    in_every_yard(|mut yard, load| {
        let lift = yard.space.add_body(BodyDef::kinematic().velocity(yard.flip([0.0, 500.0])))?;
        yard.add_ledge(lift, [-200.0, 200.0], 0.0)?;
        let body = yard.throw(&load.friction(1.0), [0.0, 100.0], [0.0; 2])?;
        let offset =
            |yard: &Yard| yard.flip(yard.space[lift].world_to_local(yard.space[body].position()));
        yard.play(60)?;
        yard.space[lift].set_angular_velocity(0.3);
        yard.play(40)?;
        assert!((offset(&yard).y - 10.0).abs() < 0.5, "{:?}", offset(&yard));

        yard.space.reset_body(lift, [0.0, 0.0], std::f64::consts::PI)?;
        yard.space.reset_body(body, yard.flip([0.0, 30.0]), 0.0)?;
        yard.play(40)?;
        assert!(yard.height(body) < -100.0);
        Ok(())
    })
}

#[test]
fn only_the_landing_is_an_event_but_a_sensor_notices_it_from_any_side() -> Result<(), Error> {
    in_every_yard(|mut yard, load| {
        yard.add_floor()?;
        let load = load.contact_events(true);
        let solid = yard.throw(&load, [-50.0, -30.0], [0.0, 330.0])?;
        let sensor = yard.throw(&load.sensor(true), [50.0, -30.0], [0.0, 200.0])?;
        let mut met = Vec::new();
        for _ in 0..60 {
            yard.play(1)?;
            let began = yard.space.contact_events().filter(|it| it.kind == ContactEventKind::Began);
            met.extend(began.map(|event| event.contact.bodies[0]));
        }
        assert_eq!(met, [sensor, solid]);
        Ok(())
    })
}

#[test]
fn a_one_way_table_stands_on_the_floor() -> Result<(), Error> {
    in_every_yard(|mut yard, load| {
        yard.add_floor()?;
        let table = yard.throw(&load.one_way([0.0, yard.up]), [0.0, 20.0], [0.0; 2])?;
        yard.play(60)?;
        yard.assert_on_top(table);
        Ok(())
    })
}

#[test]
fn a_copy_on_the_other_stepper_plays_on_to_the_same_bits() -> Result<(), Error> {
    in_every_yard(|mut yard, load| {
        let floor = yard.add_floor()?;
        assert_eq!(yard.space[floor].to_def().one_way, Some(yard.flip([0.0, 1.0])));
        let dropper = yard.throw(&load, [60.0, 30.0], [0.0; 2])?;
        yard.space[dropper].set_drops_through(true);
        yard.throw(&load, [0.0, -30.0], [10.0, 330.0])?;
        yard.throw(&load, [5.0, 60.0], [0.0, -100.0])?;
        yard.space.set_stepper(Stepper::Tuned);
        for _ in 0..12 {
            let mut twin = yard.copy();
            twin.space.set_stepper(Stepper::Stock);
            yard.play(5)?;
            twin.play(5)?;
            assert_eq!(twin.space.checksum(), yard.space.checksum());
        }
        Ok(())
    })
}

#[test]
fn a_direction_that_is_none_is_refused() {
    let mut space = Space::new();
    for direction in [[0.0, 0.0], [f64::NAN, 1.0], [0.0, f64::INFINITY]] {
        let added = space.add_shape(space.static_body(), ShapeDef::circle(1.0).one_way(direction));
        assert!(added.unwrap_err().to_string().contains("one_way"));
    }
}
