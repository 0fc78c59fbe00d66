//! Rapier, in both precisions.

macro_rules! rapier {
    ($module:ident, $rapier:ident) => {
        pub mod $module {
            use std::time::Duration;

            use conformance::timed;
            use conformance::workloads::{DT, Figure, Material, Workload};
            use $rapier::prelude::*;

            use crate::{Engine, METRES_PER_UNIT, mean};

            fn length(units: f64) -> Real {
                (units * METRES_PER_UNIT) as Real
            }

            fn scaled(units: chipmunk::Vect) -> Vector {
                Vector::new(length(units.x), length(units.y))
            }

            /// Chipmunk multiplies two shapes' coefficients, where Rapier would take their mean.
            fn made_of(material: Material, collider: ColliderBuilder) -> ColliderBuilder {
                collider
                    .friction(material.friction as Real)
                    .friction_combine_rule(CoefficientCombineRule::Multiply)
                    .restitution(material.elasticity as Real)
                    .restitution_combine_rule(CoefficientCombineRule::Multiply)
            }

            pub fn build(workload: &Workload) -> Box<dyn Engine> {
                let mut world = PhysicsWorld::new();
                world.gravity = scaled(workload.gravity);
                world.integration_parameters.dt = DT as Real;
                world.integration_parameters.max_ccd_substeps = 0;

                let ground = world.insert_body(RigidBodyBuilder::fixed());
                let radius = length(workload.wall_radius);
                for [a, b] in workload.walls.iter().map(|ends| ends.map(scaled)) {
                    let wall = if radius > 0.0 {
                        ColliderBuilder::capsule_from_endpoints(a, b, radius)
                    } else {
                        ColliderBuilder::segment(a, b)
                    };
                    world.insert_collider(made_of(workload.ground, wall), Some(ground));
                }
                for ledge in &workload.ledges {
                    let (width, height) = (length(ledge.r - ledge.l), length(ledge.t - ledge.b));
                    let outline = ColliderBuilder::cuboid(width / 2.0, height / 2.0)
                        .translation(scaled(ledge.center()));
                    world.insert_collider(made_of(workload.ground, outline), Some(ground));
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
                        .can_sleep(workload.sleep_after.is_some());
                    let collider = made_of(thing.material, collider).mass(thing.mass as Real);
                    bodies.push(world.insert(body, collider).0);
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

                /// The clones are moved back in, so this is one copy, where a game would need two.
                fn roll_back(&mut self, steps: usize) -> Option<Duration> {
                    let (parts, taking) = timed(|| {
                        let Self { islands, broad_phase, narrow_phase, bodies, colliders, .. } =
                            self;
                        let phases = (broad_phase.clone(), narrow_phase.clone());
                        (islands.clone(), phases, bodies.clone(), colliders.clone())
                    });
                    (0..steps).for_each(|_| Engine::step(self));
                    let ((), restoring) = timed(|| {
                        let phases;
                        (self.islands, phases, self.bodies, self.colliders) = parts;
                        (self.broad_phase, self.narrow_phase) = phases;
                    });
                    Some(taking + restoring)
                }
            }
        }
    };
}

rapier!(single, rapier2d);
rapier!(double, rapier2d_f64);
