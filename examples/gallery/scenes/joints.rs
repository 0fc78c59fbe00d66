//! Each of the ten joints, in a cell of its own.

use chipmunk::{BodyId, ConstraintDef, Error, ShapeDef, Space, Vect, vect};
use chipmunk_examples::Rgb;

use crate::kit::{add_thing, block, regular, solid};
use crate::painter::Painter;
use crate::palette::{SHADOW, glass, rainbow};
use crate::scene::Scene;

/// Builds around a cell's centre, and returns the body that shows the joint at work.
type Exhibit = fn(&mut Cell<'_>) -> Result<BodyId, Error>;

const EXHIBITS: [(&str, Exhibit); 10] = [
    ("pin", |cell| {
        let pin = ConstraintDef::pin(cell.at(0.0, -70.0), Vect::ZERO);
        cell.hang(ShapeDef::circle(16.0), [38.0, 35.0], pin)
    }),
    ("slide", |cell| {
        let rope = ConstraintDef::slide(cell.at(0.0, -70.0), [0.0, -14.0], 20.0, 100.0);
        cell.hang(block(34.0, 34.0), [25.0, -30.0], rope)
    }),
    ("pivot", |cell| {
        let mut last = cell.space.static_body();
        for top in [-70.0, -25.0, 20.0] {
            let link = cell
                .add(ShapeDef::segment([0.0, -20.0], [0.0, 20.0]).radius(7.0), [0.0, top + 22.5])?;
            let pivot = ConstraintDef::pivot_at(cell.at(0.0, top)).collide_bodies(false);
            cell.space.add_constraint(last, link, pivot)?;
            last = link;
        }
        cell.space[last].set_velocity([130.0, 0.0]);
        Ok(last)
    }),
    ("groove", |cell| {
        let rail = ConstraintDef::groove(cell.at(-50.0, -50.0), cell.at(25.0, -30.0), [0.0, -22.0]);
        cell.hang(block(24.0, 60.0), [-50.0, -28.0], rail)
    }),
    ("damped spring", |cell| {
        let spring =
            ConstraintDef::damped_spring(cell.at(0.0, -70.0), [0.0, -12.0], 70.0, 80.0, 0.3);
        cell.hang(block(44.0, 30.0), [0.0, 0.0], spring)
    }),
    ("rotary spring", |cell| cell.lever(ConstraintDef::damped_rotary_spring(0.0, 6e5, 8e3))),
    ("rotary limit", |cell| cell.lever(ConstraintDef::rotary_limit(-0.6, 0.6))),
    ("ratchet", |cell| {
        let lever = cell.lever(ConstraintDef::ratchet(0.0, -0.25))?;
        cell.space[lever].set_velocity([0.0, -260.0]);
        Ok(lever)
    }),
    ("gear", |cell| {
        let small = cell.wheel(ShapeDef::circle(20.0), [0.0, -45.0])?;
        let large = cell.wheel(ShapeDef::circle(40.0), [0.0, 15.0])?;
        cell.space[small].set_angular_velocity(12.0);
        let gear = ConstraintDef::gear(0.0, -2.0).collide_bodies(false);
        cell.space.add_constraint(small, large, gear).map(|_| large)
    }),
    ("motor", |cell| {
        let rotor = cell.wheel(regular(3, 52.0), [0.0, 0.0])?;
        let motor = ConstraintDef::simple_motor(1.5).max_force(5e5);
        cell.space.add_constraint(rotor, cell.space.static_body(), motor).map(|_| rotor)
    }),
];

struct Cell<'a> {
    space: &'a mut Space,
    center: Vect,
    colour: Rgb,
}

impl Cell<'_> {
    fn at(&self, x: f64, y: f64) -> Vect {
        self.center + vect(x, y)
    }

    fn add(&mut self, shape: ShapeDef, [x, y]: [f64; 2]) -> Result<BodyId, Error> {
        add_thing(self.space, self.at(x, y), solid(shape, self.colour))
    }

    /// Adds a body that is joined to the static one.
    fn hang(
        &mut self,
        shape: ShapeDef,
        place: [f64; 2],
        joint: ConstraintDef,
    ) -> Result<BodyId, Error> {
        let body = self.add(shape, place)?;
        self.space.add_constraint(self.space.static_body(), body, joint).map(|_| body)
    }

    fn wheel(&mut self, shape: ShapeDef, [x, y]: [f64; 2]) -> Result<BodyId, Error> {
        self.hang(shape, [x, y], ConstraintDef::pivot_at(self.at(x, y)))
    }

    /// Adds a plank on a hinge at its left end, whose turning `joint` governs.
    fn lever(&mut self, joint: ConstraintDef) -> Result<BodyId, Error> {
        let hinge = ConstraintDef::pivot_at(self.at(-45.0, 0.0));
        let plank = self.hang(block(110.0, 18.0), [0.0, 0.0], hinge)?;
        self.space.add_constraint(self.space.static_body(), plank, joint).map(|_| plank)
    }
}

fn center(index: u32) -> Vect {
    vect(88.0 + 156.0 * f64::from(index % 5), 175.0 + 250.0 * f64::from(index / 5))
}

#[derive(Clone)]
pub struct Joints {
    bodies: Vec<BodyId>,
}

impl Scene for Joints {
    type State = ();

    const ABOUT: &str = "all ten kinds";
    const KEYS: &str = "Mouse: pull at them";
    const PICTURE_STEP: u32 = 80;

    fn build(space: &mut Space) -> Result<Self, Error> {
        let build = |(i, (_, exhibit)): (u32, (_, Exhibit))| {
            exhibit(&mut Cell { space, center: center(i), colour: rainbow(i) })
        };
        Ok(Self { bodies: (0..).zip(EXHIBITS).map(build).collect::<Result<_, _>>()? })
    }

    fn draw(&self, space: &Space, painter: &mut Painter<'_>) {
        for (i, (name, _)) in (0..).zip(EXHIBITS) {
            let card = [(-66.0, -102.0), (66.0, -102.0), (66.0, 124.0), (-66.0, 124.0)];
            painter.fill(&card.map(|corner| center(i) + corner.into()), 0.0, glass(SHADOW, 90));
            painter.label(center(i) + vect(0.0, 105.0), name);
        }
        painter.space(space);
    }

    fn status(&self, space: &Space) -> String {
        let [.., ratchet, _, motor] = self.bodies[..] else { unreachable!("there are ten") };
        let (angle, spin) = (space[ratchet].angle(), space[motor].angular_velocity());
        format!("the ratchet holds at {angle:.2} radians, and the motor turns {spin:.2} a second")
    }
}

#[test]
fn each_joint_does_its_job() {
    let run = crate::run::Run::<Joints>::after(240);
    let body = |i: u32| &run.space[run.scene().bodies[i as usize]];
    let place = |i, anchor: [f64; 2]| body(i).local_to_world(anchor) - center(i);
    let hook = vect(0.0, -70.0);
    let figures = [
        ("pin", place(0, [0.0, 0.0]).dist(hook), 111.0..113.0),
        ("slide", place(1, [0.0, -14.0]).dist(hook), 95.0..101.0),
        ("pivot", place(2, [0.0, 0.0]).dist(hook), 105.0..114.0),
        ("groove", place(3, [0.0, -22.0]).dist(vect(25.0, -30.0)), 0.0..10.0),
        ("damped spring", place(4, [0.0, -12.0]).dist(hook), 72.0..118.0),
        ("rotary spring", body(5).angle(), 0.15..0.5),
        ("rotary limit", body(6).angle(), 0.59..0.61),
        ("ratchet", body(7).angle(), -1.3..-0.2),
        ("gear", body(8).angular_velocity(), -1.3..-1.1),
        ("motor", body(9).angular_velocity(), 1.49..1.51),
    ];
    for (name, figure, expected) in figures {
        assert!(expected.contains(&figure), "{name}: {figure}");
    }
}
