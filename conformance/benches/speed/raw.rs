//! Replays the benchmarks' scenes on the C library, with no wrapper. It knows only their commands.

use std::collections::HashMap;
use std::ffi::c_void;

use anyhow::{Result, bail};
use chipmunk_sys::*;
use conformance::{BodyState, Words};

/// A C space, which owns all that is in it.
pub struct RawSpace {
    space: *mut cpSpace,
    /// Oldest first, without the ground.
    bodies: Vec<*mut cpBody>,
    names: Names,
    /// What the functions of bodies read, through their user data.
    input: *mut Input,
}

#[derive(Default)]
struct Names {
    bodies: HashMap<String, *mut cpBody>,
    shapes: HashMap<String, *mut cpShape>,
    joints: HashMap<String, *mut cpConstraint>,
}

#[derive(Clone, Copy, Default)]
struct Input {
    steering: f64,
    jump: bool,
    speed_limit: f64,
    spin_limit: f64,
}

fn number(words: &mut Words<'_>) -> Result<f64> {
    words.number("an argument")
}

fn vector(words: &mut Words<'_>) -> Result<cpVect> {
    Ok(cpVect { x: number(words)?, y: number(words)? })
}

impl RawSpace {
    pub fn new() -> Self {
        // SAFETY: the space is live until `drop`.
        let (space, ground) = unsafe {
            let space = cpSpaceNew();
            (space, cpSpaceGetStaticBody(space))
        };
        let names = Names { bodies: [("ground".into(), ground)].into(), ..Names::default() };
        Self { space, bodies: Vec::new(), names, input: Box::into_raw(Box::default()) }
    }

    pub fn step(&mut self, dt: f64) {
        // SAFETY: the space is live.
        unsafe { cpSpaceStep(self.space, dt) };
    }

    pub fn states(&self) -> impl Iterator<Item = BodyState> {
        // SAFETY: the list holds live bodies.
        self.bodies.iter().map(|&body| unsafe {
            let (p, v) = (cpBodyGetPosition(body), cpBodyGetVelocity(body));
            let numbers =
                [p.x, p.y, cpBodyGetAngle(body), v.x, v.y, cpBodyGetAngularVelocity(body)];
            BodyState { numbers, asleep: cpBodyIsSleeping(body) != 0 }
        })
    }

    /// Frees the names, so that only what a C program would hold is left.
    pub fn forget_names(&mut self) {
        self.names = Names::default();
    }

    pub fn execute(&mut self, line: &str) -> Result<()> {
        let words = &mut Words::new(line);
        if words.is_empty() {
            return Ok(());
        }
        let (space, input) = (self.space, self.input);
        // SAFETY: the benchmarks' scenes are sound C programs, which never name what they removed.
        unsafe {
            match words.word("a command")? {
                "print" | "hash" => {}
                "input" => {
                    ((*input).steering, (*input).jump) = (number(words)?, words.flag("jump")?)
                }
                "spatial_hash" => {
                    cpSpaceUseSpatialHash(space, number(words)?, words.integer("the count")?);
                }
                "handler" => add_handler(space, words)?,
                command => self.execute_on(words.word("a name")?, command, words)?,
            }
        }
        words.end()
    }

    /// # Safety
    /// The call must be one that C allows.
    unsafe fn execute_on(
        &mut self,
        name: &str,
        command: &str,
        words: &mut Words<'_>,
    ) -> Result<()> {
        let (space, names) = (self.space, &mut self.names);
        // SAFETY: the caller's.
        unsafe {
            match command {
                "body" => {
                    let dynamic =
                        words.choice("a type", &[("dynamic", true), ("kinematic", false)])?;
                    let body = if dynamic {
                        cpBodyNew(number(words)?, number(words)?)
                    } else {
                        cpBodyNewKinematic()
                    };
                    self.bodies.push(cpSpaceAddBody(space, body));
                    names.bodies.insert(name.into(), body);
                }
                "shape" => {
                    let shape = new_shape(names.bodies[words.word("a body")?], words)?;
                    names.shapes.insert(name.into(), cpSpaceAddShape(space, shape));
                }
                "joint" => {
                    let (a, b) = (words.word("a body")?, words.word("a body")?);
                    words.choice("a kind of joint", &[("pivot_at", ())])?;
                    let joint = cpPivotJointNew(names.bodies[a], names.bodies[b], vector(words)?);
                    names.joints.insert(name.into(), cpSpaceAddConstraint(space, joint));
                }
                "set" => match words.word("a field")? {
                    "gravity" => cpSpaceSetGravity(space, vector(words)?),
                    "iterations" => cpSpaceSetIterations(space, words.integer("the count")?),
                    "sleep_time_threshold" => cpSpaceSetSleepTimeThreshold(space, number(words)?),
                    "position" => cpBodySetPosition(names.bodies[name], vector(words)?),
                    "velocity" => cpBodySetVelocity(names.bodies[name], vector(words)?),
                    "angular_velocity" => {
                        cpBodySetAngularVelocity(names.bodies[name], number(words)?)
                    }
                    "elasticity" => cpShapeSetElasticity(names.shapes[name], number(words)?),
                    "friction" => cpShapeSetFriction(names.shapes[name], number(words)?),
                    "collision_type" => {
                        cpShapeSetCollisionType(names.shapes[name], words.integer("the type")?);
                    }
                    "collide_bodies" => {
                        cpConstraintSetCollideBodies(names.joints[name], words.integer("a flag")?);
                    }
                    other => bail!("raw C cannot set {other}"),
                },
                "velocity_func" => {
                    let limited =
                        words.choice("a function", &[("limit", true), ("blog", false)])?;
                    if limited {
                        let input = &mut *self.input;
                        (input.speed_limit, input.spin_limit) = (number(words)?, number(words)?);
                    }
                    let body = names.bodies[name];
                    cpBodySetUserData(body, self.input.cast());
                    cpBodySetVelocityUpdateFunc(body, Some(if limited { limit } else { blog }));
                }
                "remove" => {
                    let body = names.bodies[name];
                    self.bodies.retain(|&other| other != body);
                    while let Some(shape) = (*body).shapeList.as_mut().map(std::ptr::from_mut) {
                        cpSpaceRemoveShape(space, shape);
                        cpShapeFree(shape);
                    }
                    cpSpaceRemoveBody(space, body);
                    cpBodyFree(body);
                }
                other => bail!("raw C has no command {other}"),
            }
        }
        Ok(())
    }
}

impl Drop for RawSpace {
    fn drop(&mut self) {
        unsafe extern "C" fn collect<T>(object: *mut T, list: *mut c_void) {
            // SAFETY: it is one of the lists below.
            unsafe { (*list.cast::<Vec<*mut T>>()).push(object) };
        }
        let (mut shapes, mut joints) =
            (Vec::<*mut cpShape>::new(), Vec::<*mut cpConstraint>::new());
        // SAFETY: each object is freed once, after the space. No joint of these scenes sleeps.
        unsafe {
            cpSpaceEachShape(self.space, Some(collect), (&raw mut shapes).cast());
            cpSpaceEachConstraint(self.space, Some(collect), (&raw mut joints).cast());
            cpSpaceFree(self.space);
            shapes.into_iter().for_each(|shape| cpShapeFree(shape));
            joints.into_iter().for_each(|joint| cpConstraintFree(joint));
            self.bodies.iter().for_each(|&body| cpBodyFree(body));
            drop(Box::from_raw(self.input));
        }
    }
}

/// # Safety
/// The body must be live.
unsafe fn new_shape(body: *mut cpBody, words: &mut Words<'_>) -> Result<*mut cpShape> {
    // SAFETY: the caller's.
    Ok(unsafe {
        match words.word("a kind of shape")? {
            "circle" => cpCircleShapeNew(body, number(words)?, vector(words)?),
            "segment" => cpSegmentShapeNew(body, vector(words)?, vector(words)?, number(words)?),
            "box" => cpBoxShapeNew(body, number(words)?, number(words)?, number(words)?),
            "rect" => {
                let chipmunk::Bb { l, b, r, t } = words.bb()?;
                cpBoxShapeNew2(body, cpBB { l, b, r, t }, number(words)?)
            }
            "poly" => {
                let (radius, mut points) = (number(words)?, Vec::new());
                while !words.is_empty() {
                    points.push(vector(words)?);
                }
                cpPolyShapeNew(
                    body,
                    points.len() as i32,
                    points.as_ptr(),
                    cpTransformIdentity,
                    radius,
                )
            }
            other => bail!("raw C has no shape {other}"),
        }
    })
}

/// # Safety
/// The space must be live.
unsafe fn add_handler(space: *mut cpSpace, words: &mut Words<'_>) -> Result<()> {
    let rejects = words.choice("a behaviour", &[("reject", true), ("belt", false)])?;
    let first = words.integer("a type")?;
    // SAFETY: the caller's.
    unsafe {
        if rejects {
            let second = words.integer("a type")?;
            (*cpSpaceAddCollisionHandler(space, first, second)).beginFunc = Some(reject);
        } else {
            (*cpSpaceAddWildcardHandler(space, first)).preSolveFunc = Some(belt);
        }
    }
    Ok(())
}

extern "C" fn reject(_: *mut cpArbiter, _: *mut cpSpace, _: *mut c_void) -> cpBool {
    cpFalse
}

unsafe extern "C" fn belt(arbiter: *mut cpArbiter, _: *mut cpSpace, _: *mut c_void) -> cpBool {
    // SAFETY: C passes a live arbiter.
    unsafe {
        cpArbiterSetFriction(arbiter, 0.75);
        cpArbiterSetRestitution(arbiter, 0.25);
        cpArbiterSetSurfaceVelocity(arbiter, cpVect { x: 40.0, y: 0.0 });
    }
    cpTrue
}

unsafe extern "C" fn blog(body: *mut cpBody, gravity: cpVect, damping: f64, dt: f64) {
    // SAFETY: C passes a live body, whose user data is the input.
    unsafe {
        let input = *(*body).userData.cast::<Input>();
        let (x, y) = (input.steering * 120.0 + gravity.x * dt, (*body).v.y + gravity.y * dt);
        cpBodySetVelocity(body, cpVect { x, y });
        cpBodySetAngularVelocity(body, (*body).w * damping);
        if input.jump {
            cpBodySetVelocity(body, cpVect { x: 0.0, y: -100.0 });
        }
    }
}

unsafe extern "C" fn limit(body: *mut cpBody, gravity: cpVect, damping: f64, dt: f64) {
    // SAFETY: C passes a live body, whose user data is the input.
    unsafe {
        let Input { speed_limit, spin_limit, .. } = *(*body).userData.cast();
        cpBodyUpdateVelocity(body, gravity, damping, dt);
        let velocity = chipmunk::vect((*body).v.x, (*body).v.y);
        if velocity.length_sq() > speed_limit * speed_limit {
            let chipmunk::Vect { x, y } = velocity.normalize() * speed_limit;
            cpBodySetVelocity(body, cpVect { x, y });
        }
        if (*body).w.abs() > spin_limit {
            cpBodySetAngularVelocity(body, spin_limit.copysign((*body).w));
        }
    }
}
