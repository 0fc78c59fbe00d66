//! A heap of tumbling boxes, in which one wrong bit soon moves every box.

use chipmunk_sys::*;

const BOXES: u32 = 60;
const STEPS: u32 = 900;
const HALF_WIDTH: f64 = 60.0;

fn vect(x: f64, y: f64) -> cpVect {
    cpVect { x, y }
}

/// Each box's x, y and angle at the end.
pub fn poses() -> Vec<[f64; 3]> {
    // SAFETY: every pointer comes from a constructor here, and is freed once, after its last use.
    unsafe {
        let space = cpSpaceNew();
        cpSpaceSetGravity(space, vect(0.0, -100.0));
        cpSpaceSetDamping(space, 0.9);

        let corners = [(-1.0, 900.0), (-1.0, 0.0), (1.0, 0.0), (1.0, 900.0)];
        let corners = corners.map(|(side, y)| vect(side * HALF_WIDTH, y));
        let ground = cpSpaceGetStaticBody(space);
        let walls = corners.windows(2).map(|ends| cpSegmentShapeNew(ground, ends[0], ends[1], 2.0));
        let mut shapes: Vec<_> = walls.collect();

        let mut bodies = Vec::new();
        for index in 0..BOXES {
            let body = cpSpaceAddBody(space, cpBodyNew(1.0, cpMomentForBox(1.0, 12.0, 9.0)));
            let (column, height) = (f64::from(index * 3 % 7), f64::from(index));
            cpBodySetPosition(body, vect(column * 13.1 - 40.0, 20.0 + height * 11.0));
            cpBodySetAngle(body, height * 0.37);
            shapes.push(cpBoxShapeNew(body, 12.0, 9.0, 0.25));
            bodies.push(body);
        }
        for &shape in &shapes {
            cpShapeSetFriction(cpSpaceAddShape(space, shape), 0.7);
        }
        // A spring brings `exp` in, beside the `sin`, `cos` and `pow` of every step.
        let spring = cpDampedSpringNew(bodies[0], bodies[9], cpvzero, cpvzero, 30.0, 5.0, 0.3);
        cpSpaceAddConstraint(space, spring);

        for _ in 0..STEPS {
            cpSpaceStep(space, 1.0 / 60.0);
        }
        let poses = bodies.iter().map(|&body| [(*body).p.x, (*body).p.y, (*body).a]).collect();

        cpSpaceFree(space);
        cpConstraintFree(spring);
        shapes.into_iter().for_each(|shape| cpShapeFree(shape));
        bodies.into_iter().for_each(|body| cpBodyFree(body));
        poses
    }
}

#[test]
fn the_boxes_land_in_a_heap_between_the_walls() {
    let poses = poses();
    for &[x, y, _] in &poses {
        assert!(x.abs() < HALF_WIDTH && (0.0..150.0).contains(&y), "a box is at ({x}, {y})");
    }
    assert!(poses.iter().any(|&[_, y, _]| y > 50.0), "no box rests on others");
}
