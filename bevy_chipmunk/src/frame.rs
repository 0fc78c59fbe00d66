//! Bevy's transforms, read in two dimensions.
//!
//! `GlobalTransform` is a frame old during a tick, and cannot be taken apart when a scale is zero.
//! So local transforms are multiplied here, with Chipmunk's portable arithmetic.

use bevy_ecs::prelude::*;
use bevy_math::{Quat, Vec2};
use bevy_transform::components::Transform;
pub use chipmunk::Transform as Affine;
use chipmunk::{Pose, Vect, vect};

pub fn to_vect(vector: Vec2) -> Vect {
    vect(vector.x.into(), vector.y.into())
}

pub fn to_vec2(vector: Vect) -> Vec2 {
    Vec2::new(vector.x as f32, vector.y as f32)
}

/// The entity, its parent, and so on. Bevy lets a cycle of parents be made, so there is a limit.
pub fn lineage(world: &World, entity: Entity) -> impl Iterator<Item = Entity> {
    const MAX_DEPTH: usize = 1024;
    let parent = |&child: &Entity| world.get::<ChildOf>(child).map(ChildOf::parent);
    std::iter::successors(Some(entity), parent).take(MAX_DEPTH)
}

/// The part of a `Transform` that the plugin writes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LocalPose {
    pub position: Vec2,
    pub rotation: Quat,
}

impl LocalPose {
    pub fn of(transform: &Transform) -> Self {
        Self { position: transform.translation.truncate(), rotation: transform.rotation }
    }

    /// Writes `new` over each field that still has the value in `self`. The others are the game's.
    #[inline]
    pub fn replace_in(self, transform: &mut Transform, new: Self) {
        replace(&mut transform.translation.x, self.position.x, new.position.x);
        replace(&mut transform.translation.y, self.position.y, new.position.y);
        replace(&mut transform.rotation, self.rotation, new.rotation);
    }

    /// The rotation about z with this cosine and sine. It is turned over if this pose is.
    #[inline]
    pub fn turned_to(self, Vect { x: cos, y: sin }: Vect) -> Quat {
        let larger = ((1.0 + cos.abs()) / 2.0).sqrt();
        let smaller = sin / (2.0 * larger);
        let (z, w) = if cos >= 0.0 { (smaller, larger) } else { (larger, smaller) };
        let (z, w) = (z as f32, w as f32);
        if is_turned_over(self.rotation) {
            Quat::from_xyzw(-z, w, 0.0, 0.0)
        } else {
            Quat::from_xyzw(0.0, 0.0, z, w)
        }
    }
}

#[inline]
pub fn replace<T: PartialEq>(field: &mut T, old: T, new: T) {
    if *field == old {
        *field = new;
    }
}

/// Whether it shows a sprite's back, which is a common way to mirror one.
fn is_turned_over(rotation: Quat) -> bool {
    rotation.x * rotation.x + rotation.y * rotation.y > 0.5
}

/// A product of transforms. The angle and the scale are kept beside the matrix, which cannot tell
/// a mirror in x from a half turn and a mirror in y.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Frame {
    pub matrix: Affine,
    pub angle: f64,
    scale: Vect,
    is_skewed: bool,
}

impl Frame {
    pub const WORLD: Self =
        Self { matrix: Affine::IDENTITY, angle: 0.0, scale: vect(1.0, 1.0), is_skewed: false };

    /// The frame of `entity` within `ancestor`, or else within the world.
    pub fn of(world: &World, entity: Entity, ancestor: Option<Entity>) -> Self {
        let below: Vec<_> = lineage(world, entity).take_while(|&it| Some(it) != ancestor).collect();
        below.into_iter().rev().filter_map(|it| world.get(it)).fold(Self::WORLD, Self::then)
    }

    /// The frame that the entity's `Transform` is in, unless that is the world.
    pub fn above(world: &World, entity: Entity) -> Option<Self> {
        world.get::<ChildOf>(entity).map(|link| Self::of(world, link.parent(), None))
    }

    /// The frame of a child.
    pub fn then(self, child: &Transform) -> Self {
        let mut scale = to_vect(child.scale.truncate());
        let [x, y, z, w] = child.rotation.to_array().map(f64::from);
        let half_turn = if is_turned_over(child.rotation) {
            scale.x = -scale.x;
            vect(y, -x)
        } else {
            vect(w, z)
        };
        let angle = half_turn.rotate(half_turn).to_angle();
        let rigid = Affine::rigid(to_vect(child.translation.truncate()), angle);
        Self {
            matrix: self.matrix * rigid * Affine::scale(scale.x, scale.y),
            angle: self.angle + self.handedness() * angle,
            scale: vect(self.scale.x * scale.x, self.scale.y * scale.y),
            is_skewed: self.is_skewed || self.scale.x.abs() != self.scale.y.abs() && angle != 0.0,
        }
    }

    /// -1 if it mirrors, and otherwise 1.
    pub fn handedness(&self) -> f64 {
        (self.scale.x * self.scale.y).signum()
    }

    pub fn origin(&self) -> Vect {
        vect(self.matrix.tx, self.matrix.ty)
    }

    /// What is left without the position and the angle, for a body's colliders to take up. Skew
    /// would change as a body turns, so only a static one has it.
    pub fn stretch(&self, is_static: bool) -> Affine {
        if is_static && self.is_skewed {
            Affine::rigid(self.origin(), self.angle).rigid_inverse() * self.matrix
        } else {
            Affine::scale(self.scale.x, self.scale.y)
        }
    }

    /// A pose of the world, as a child of this frame has it.
    pub fn localize(&self, Pose { position, angle }: Pose, old: LocalPose) -> LocalPose {
        LocalPose {
            position: to_vec2(self.matrix.inverse().point(position)),
            rotation: old.turned_to(Vect::for_angle((angle - self.angle) * self.handedness())),
        }
    }
}
