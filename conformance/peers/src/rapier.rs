//! Rapier, in both precisions.

macro_rules! rapier {
    ($module:ident, $rapier:ident) => {
        pub mod $module {
            use conformance::workloads::{DT, Figure, WALL_RADIUS, Workload};
            use $rapier::prelude::*;

            use crate::{Engine, METRES_PER_UNIT, mean};

            fn length(units: f64) -> Real {
                (units * METRES_PER_UNIT) as Real
            }

            fn scaled(units: chipmunk::Vect) -> Vector {
                Vector::new(length(units.x), length(units.y))
            }

            pub fn build(workload: &Workload) -> Box<dyn Engine> {
                let mut world = PhysicsWorld::new();
                world.gravity = scaled(workload.gravity);
                world.integration_parameters.dt = DT as Real;
                world.integration_parameters.max_ccd_substeps = 0;
                // Chipmunk multiplies two shapes' coefficients, where Rapier takes their mean.
                let surface = |collider: ColliderBuilder| {
                    collider
                        .friction(workload.friction.powi(2) as Real)
                        .restitution(workload.elasticity.powi(2) as Real)
                };

                let ground = world.insert_body(RigidBodyBuilder::fixed());
                for &[a, b] in &workload.walls {
                    let wall = ColliderBuilder::capsule_from_endpoints(
                        scaled(a),
                        scaled(b),
                        length(WALL_RADIUS),
                    );
                    world.insert_collider(surface(wall), Some(ground));
                }
                let mut bodies = Vec::new();
                for thing in &workload.things {
                    let radius = length(thing.radius);
                    let collider = match thing.figure {
                        Figure::Circle => ColliderBuilder::ball(radius),
                        Figure::Square => ColliderBuilder::cuboid(radius, radius),
                        Figure::Hexagon => {
                            ColliderBuilder::convex_hull(&thing.hexagon().map(scaled))
                                .expect("a hexagon has a hull")
                        }
                    };
                    let body = RigidBodyBuilder::dynamic()
                        .translation(scaled(thing.position))
                        .linvel(scaled(thing.velocity))
                        .can_sleep(false);
                    bodies.push(world.insert(body, surface(collider).mass(1.0)).0);
                }
                for pivot in &workload.pivots {
                    let [a, b] =
                        [pivot.above.map_or(ground, |above| bodies[above]), bodies[pivot.below]];
                    let anchor = |body: RigidBodyHandle| {
                        scaled(pivot.point) - world.bodies[body].translation()
                    };
                    let joint = RevoluteJointBuilder::new()
                        .local_anchor1(anchor(a))
                        .local_anchor2(anchor(b))
                        .contacts_enabled(false);
                    world.insert_impulse_joint(a, b, joint);
                }
                Box::new(world)
            }

            impl Engine for PhysicsWorld {
                fn step(&mut self) {
                    PhysicsWorld::step(self);
                }

                fn mean_height(&self) -> f64 {
                    let moving = self.bodies.iter().filter(|(_, body)| body.is_dynamic());
                    mean(moving.map(|(_, body)| f64::from(body.translation().y))) / METRES_PER_UNIT
                }
            }
        }
    };
}

rapier!(single, rapier2d);
rapier!(double, rapier2d_f64);
