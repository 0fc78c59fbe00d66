//! Ragdolls: revolute joints with limits, a motor at rest for friction, and springs for muscles.

use chipmunk::{Bb, BodyId, ConstraintDef, Error, ShapeDef, ShapeFilter, Space, Vect, vect};
use chipmunk_examples::{Key, Rgb};

use crate::input::Input;
use crate::kit::{FLOOR, add_room, add_thing, add_wall, solid};
use crate::palette::{AMBER, CHALK, CORAL, LILAC, SAGE, SKY, TEAL};
use crate::scene::Scene;

const MOST_DOLLS: usize = 24;

/// A capsule that hangs on an earlier one by its first end. The figure faces right.
struct Bone {
    parent: usize,
    ends: [[f64; 2]; 2],
    radius: f64,
    limits: [f64; 2],
}

const HIPS: [[f64; 2]; 2] = [[0.0, 0.0], [0.0, -10.0]];
const BONES: [Bone; 10] = [
    Bone { parent: 0, ends: [[0.0, -14.0], [0.0, -32.0]], radius: 8.0, limits: [-0.3, 0.7] },
    Bone { parent: 1, ends: [[0.0, -48.0], [0.0, -51.0]], radius: 9.0, limits: [-0.5, 0.6] },
    Bone { parent: 0, ends: [[0.0, 4.0], [4.0, 30.0]], radius: 5.5, limits: [-1.7, 0.5] },
    Bone { parent: 3, ends: [[4.0, 30.0], [2.0, 56.0]], radius: 4.5, limits: [0.0, 2.0] },
    Bone { parent: 0, ends: [[0.0, 4.0], [-4.0, 30.0]], radius: 5.5, limits: [-1.9, 0.3] },
    Bone { parent: 5, ends: [[-4.0, 30.0], [-9.0, 56.0]], radius: 4.5, limits: [0.0, 2.0] },
    Bone { parent: 1, ends: [[0.0, -32.0], [8.0, -12.0]], radius: 4.5, limits: [-2.5, 1.2] },
    Bone { parent: 7, ends: [[8.0, -12.0], [19.0, 6.0]], radius: 4.0, limits: [-2.2, 0.0] },
    Bone { parent: 1, ends: [[0.0, -32.0], [-8.0, -12.0]], radius: 4.5, limits: [-3.0, 0.6] },
    Bone { parent: 9, ends: [[-8.0, -12.0], [-10.0, 9.0]], radius: 4.0, limits: [-2.2, 0.0] },
];

fn add_doll(space: &mut Space, at: Vect, group: u64, colour: Rgb) -> Result<BodyId, Error> {
    let add_bone = |space: &mut Space, [from, to]: [[f64; 2]; 2], radius, colour| {
        let half = (Vect::from(to) - Vect::from(from)) / 2.0;
        let capsule = solid(ShapeDef::segment(-half, half).radius(radius), colour);
        // Shapes of one group pass through each other.
        let capsule = capsule.friction(0.35).filter(ShapeFilter::ALL.group(group));
        let body = add_thing(space, at + Vect::from(from) + half, capsule)?;
        space[body].set_velocity([220.0, -40.0]);
        Ok::<_, Error>(body)
    };
    let mut bodies = vec![add_bone(space, HIPS, 8.0, colour)?];
    for (index, Bone { parent, ends, radius, limits: [min, max] }) in BONES.into_iter().enumerate()
    {
        let bone = add_bone(space, ends, radius, if index == 1 { CHALK } else { colour })?;
        let joint = ConstraintDef::revolute_at(at + Vect::from(ends[0])).limits(min, max);
        space.add_constraint(bodies[parent], bone, joint.motor(0.0, 400.0).spring(0.0, 0.7))?;
        bodies.push(bone);
    }
    Ok(bodies[0])
}

#[derive(Clone)]
pub struct Ragdoll {
    dolls: Vec<BodyId>,
}

impl Ragdoll {
    fn throw(&mut self, space: &mut Space) -> Result<(), Error> {
        let count = self.dolls.len();
        let colour = [CORAL, TEAL, AMBER, SKY, LILAC, SAGE][count % 6];
        let start = vect(70.0, 190.0 - 20.0 * (count % 3) as f64);
        self.dolls.push(add_doll(space, start, count as u64 + 1, colour)?);
        Ok(())
    }
}

impl Scene for Ragdoll {
    type State = ();

    const ABOUT: &str = "revolute joints with limits, friction and springs";
    const KEYS: &str = "Space: throw a doll   Up: tense their muscles";
    const PICTURE_STEP: u32 = 230;

    fn build(space: &mut Space) -> Result<Self, Error> {
        // The joints at the bottom of a heap of dolls bear a heavy load.
        space.set_iterations(20);
        add_room(space)?;
        for stair in (0..7).map(f64::from) {
            let left = 60.0 * stair;
            let bb = Bb::new(left, 280.0 + 40.0 * stair, left + 60.0, FLOOR + 1.0);
            add_wall(space, ShapeDef::rect(bb))?;
        }
        let mut scene = Self { dolls: Vec::new() };
        scene.throw(space).map(|()| scene)
    }

    fn update(&mut self, space: &mut Space, input: &Input) -> Result<(), Error> {
        if input.pressed(Key::Space) && self.dolls.len() < MOST_DOLLS {
            self.throw(space)?;
        }
        let frequency = if input.held.contains(&Key::Up) { 12.0 } else { 0.0 };
        let joints: Vec<_> = space.constraints().map(|joint| joint.id()).collect();
        for joint in joints {
            if let Some(hinge) = space[joint].as_revolute_mut() {
                hinge.set_frequency(frequency);
            }
        }
        Ok(())
    }

    fn script(&self, _: &Space, step: u32) -> Input {
        Input::press_if(step % 50 == 49 && step < 250, Key::Space)
    }

    fn status(&self, space: &Space) -> String {
        format!("{} dolls, and {} joints", self.dolls.len(), space.constraints().len())
    }
}

#[test]
fn the_dolls_tumble_down_in_one_piece_and_come_to_rest() {
    let run = crate::run::Run::<Ragdoll>::after(600);
    assert_eq!(run.scene().dolls.len(), 6);
    for hinge in run.space.constraints().filter_map(|joint| joint.as_revolute()) {
        let [a, b] = [hinge.body_a(), hinge.body_b()].map(|body| &run.space[body]);
        let gap = a.local_to_world(hinge.anchor_a()).dist(b.local_to_world(hinge.anchor_b()));
        let (limits, angle) = (hinge.limits(), hinge.angle());
        assert!(
            gap < 1.0 && angle > limits.min - 0.1 && angle < limits.max + 0.1,
            "{gap} {angle} {hinge:?}"
        );
        assert!(b.velocity().length() < 10.0, "{b:?}");
    }
}
