//! Random definitions.

use std::f64::consts::TAU;

use chipmunk::{
    Bb, BodyDef, BodyType, BroadPhase, ConstraintDef, Geometry, Outline, ShapeDef, ShapeFilter,
    SpaceDef, Vect,
};

use crate::dice::{Dialect, Dice};

const UNLIMITED: f64 = f64::INFINITY;

impl Dice {
    /// Mostly with a generous idea of rest, so that bodies sleep within a few steps.
    pub fn space_def(&mut self) -> SpaceDef {
        let def = SpaceDef::default().gravity([0.0, -200.0]).iterations(self.pick(&[3, 1, 5, 10]));
        let def = def.sleep_time_threshold(self.pick(&[0.05, 0.01, 0.1, UNLIMITED]));
        let def = def.idle_speed_threshold(self.pick(&[30.0, 10.0, 100.0, 0.0]));
        let def = def.corrections(self.dialect != Dialect::C && self.one_in(3));
        let hash = BroadPhase::SpatialHash { cell_size: 20.0, cells: self.pick(&[50, 5, 200]) };
        if self.one_in(4) { def.broad_phase(hash) } else { def }
    }

    pub fn body_type(&mut self) -> BodyType {
        self.pick(&[BodyType::Dynamic, BodyType::Kinematic, BodyType::Static])
    }

    pub fn body_def(&mut self) -> BodyDef {
        let mut def = match self.below(12) {
            0..7 => BodyDef::dynamic(self.number(1.0, 5.0), self.number(20.0, 100.0)),
            7 => BodyDef::dynamic(self.number(1.0, 5.0), UNLIMITED),
            8..10 => BodyDef::from_shapes(),
            10 => BodyDef::kinematic(),
            _ => BodyDef::fixed(),
        };
        def = def.position(self.place()).angle(self.rarely(0.0, -4.0, 4.0));
        if self.one_in(4) {
            def = def.velocity(self.vect(60.0)).angular_velocity(self.signed(4.0));
        }
        if self.one_in(8) {
            def = def.center_of_gravity(self.vect(3.0));
            def = def.force(self.vect(100.0)).torque(self.signed(100.0));
        }
        if self.one_in(6) && self.dialect != Dialect::C {
            def = def.speed_limit(self.rarely(UNLIMITED, 0.0, 50.0));
            def = def.spin_limit(self.rarely(UNLIMITED, 0.0, 2.0));
            def = def.linear_damping(self.rarely(0.0, 0.0, 8.0));
            def = def.gravity_scale(self.rarely(1.0, 0.0, 3.0));
            def = def.tunneling_guard(self.one_in(2)).velocity(self.vect(2000.0));
        }
        def
    }

    /// Convex and counter-clockwise, except now and then for a hull.
    pub fn outline(&mut self) -> (Vec<Vect>, Outline) {
        let (count, outline) =
            (self.below(7) + 3, self.pick(&[Outline::Convex, Outline::Raw, Outline::Hull]));
        if self.one_in(4) {
            let count = if self.dialect == Dialect::Wild { count - 3 } else { count };
            return ((0..count).map(|_| self.vect(10.0)).collect(), outline);
        }
        let (radius, centre) = (self.number(4.0, 12.0), self.vect(2.0));
        let corner = |index| centre + Vect::for_angle(TAU * index as f64 / count as f64) * radius;
        ((0..count).map(corner).collect(), outline)
    }

    pub fn filter(&mut self) -> ShapeFilter {
        if !self.one_in(6) {
            return ShapeFilter::ALL;
        }
        ShapeFilter::new(self.pick(&[0, 1, 2]), self.pick(&[1, 2, 3]), self.pick(&[3, 2, 1, 0]))
    }

    fn figure(&mut self) -> ShapeDef {
        match self.below(8) {
            0..2 => return ShapeDef::circle(self.number(2.0, 12.0)),
            2 => return ShapeDef::circle(self.number(2.0, 12.0)).offset(self.vect(5.0)),
            3..5 => ShapeDef::centered_rect(self.number(4.0, 24.0), self.number(4.0, 24.0)),
            5 => {
                let def = ShapeDef::segment(self.vect(15.0), self.vect(15.0)).radius(2.0);
                if self.one_in(3) { def.neighbors(self.vect(30.0), self.vect(30.0)) } else { def }
            }
            _ => {
                let (vertices, outline) = self.outline();
                Geometry::Polygon { vertices, radius: 0.0, outline }.into()
            }
        }
        .radius(self.rarely(0.5, 0.0, 4.0))
    }

    pub fn shape_def(&mut self) -> ShapeDef {
        let def = self.figure().collision_type(self.collision_type()).sensor(self.one_in(10));
        let def = match self.below(6) {
            4 => def.mass(self.number(0.0, 4.0)),
            5 => def.density(self.number(0.0, 0.04)),
            _ => def,
        };
        let def = def.friction(self.number(0.0, 1.0)).elasticity(self.rarely(0.0, 0.0, 1.0));
        let def = def.filter(self.filter()).contact_events(self.one_in(3));
        let def = def.senses_tunneling(self.dialect != Dialect::C && self.one_in(2));
        if self.one_in(8) { def.surface_velocity(self.vect(20.0)) } else { def }
    }

    pub fn ratio(&mut self) -> f64 {
        self.number(0.5, 2.5) * self.pick(&[1.0, -1.0])
    }

    /// One of the kinds that C lacks.
    fn added_joint(&mut self, a: Vect, b: Vect) -> ConstraintDef {
        let (point, axis) = (self.place(), self.vect(1.0));
        let undriven = [
            ConstraintDef::weld(a, b),
            ConstraintDef::weld_at(point),
            ConstraintDef::mouse(b, point),
            ConstraintDef::mouse_at(point),
        ];
        let driven = [
            ConstraintDef::revolute(a, b),
            ConstraintDef::revolute_at(point),
            ConstraintDef::prismatic(a, b, axis),
            ConstraintDef::prismatic_at(point, axis),
            ConstraintDef::wheel(a, b, axis),
            ConstraintDef::wheel_at(point, axis),
        ];
        let is_driven = !self.one_in(3);
        let mut def = if is_driven { self.pick(&driven) } else { self.pick(&undriven) };
        if self.one_in(2) {
            let target = if is_driven { self.signed(2.0) } else { 0.0 };
            def = def.spring_towards(target, self.number(0.0, 20.0), self.number(0.0, 2.0));
        }
        if is_driven && self.one_in(2) {
            def = def.limits(self.number(-2.0, 0.0), self.rarely(UNLIMITED, 0.0, 2.0));
        }
        if is_driven && self.one_in(2) {
            def = def.motor(self.signed(4.0), self.number(0.0, 2000.0));
        }
        def
    }

    pub fn constraint_def(&mut self) -> ConstraintDef {
        let kind = self.below(if self.dialect == Dialect::C { 11 } else { 16 });
        let (a, b) = (self.vect(5.0), self.vect(5.0));
        let def = match kind {
            0 => ConstraintDef::pin(a, b),
            1 => ConstraintDef::slide(a, b, self.number(0.0, 20.0), self.number(10.0, 50.0)),
            2 => ConstraintDef::pivot(a, b),
            3 => ConstraintDef::pivot_at(self.place()),
            4 => ConstraintDef::groove(a, self.vect(30.0), b),
            5 => {
                let (length, stiffness) = (self.number(0.0, 40.0), self.number(0.0, 40.0));
                ConstraintDef::damped_spring(a, b, length, stiffness, self.number(0.0, 4.0))
            }
            6 => {
                let (angle, stiffness) = (self.signed(2.0), self.number(0.0, 200.0));
                ConstraintDef::damped_rotary_spring(angle, stiffness, self.number(0.0, 40.0))
            }
            7 => ConstraintDef::rotary_limit(self.number(-1.0, 0.5), self.number(0.0, 1.0)),
            8 => ConstraintDef::ratchet(self.signed(1.0), self.ratio() / 4.0),
            9 => ConstraintDef::gear(self.signed(1.0), self.ratio()),
            10 => ConstraintDef::simple_motor(self.signed(4.0)),
            _ => self.added_joint(a, b),
        };
        let def = if self.dialect != Dialect::C && self.one_in(4) {
            def.break_force(self.number(0.0, 8000.0))
                .break_torque(self.rarely(UNLIMITED, 0.0, 8000.0))
        } else {
            def
        };
        let def = def.collide_bodies(!self.one_in(3));
        let def = def.max_force(self.rarely(UNLIMITED, 0.0, 2000.0));
        let def = def.max_bias(self.rarely(UNLIMITED, 0.0, 40.0));
        def.error_bias(self.rarely(def.error_bias, 0.0, 1.0))
    }

    pub fn bb(&mut self) -> Bb {
        let corner = self.place();
        Bb::new(corner.x - self.number(0.0, 40.0), corner.y - 20.0, corner.x, corner.y)
    }
}
