//! The hero of a platform game.

use bevy_ecs::entity::Entity;
#[cfg(feature = "reflect")]
use bevy_ecs::reflect::ReflectComponent;
use bevy_math::Vec2;
#[cfg(feature = "reflect")]
use bevy_reflect::{ReflectDeserialize, ReflectSerialize};
use chipmunk::{PlatformerDef, PlatformerInput};

use super::RigidBody;

#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(
    feature = "reflect",
    derive(bevy_reflect::Reflect, serde::Serialize, serde::Deserialize)
)]
#[cfg_attr(feature = "reflect", reflect(opaque, Clone, Debug, PartialEq, Serialize, Deserialize))]
struct CharacterDef(PlatformerDef);

/// The ground or wall that a [`Character`] is on.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Footing {
    /// The collider.
    pub collider: Entity,
    /// Out of its surface, of length one.
    pub normal: Vec2,
    /// How fast its surface moves there.
    pub velocity: Vec2,
}

components! {
    /// Makes a dynamic body run and jump as its [`CharacterInput`] says, with a
    /// [`Platformer`](chipmunk::Platformer). It does not turn, and up is against gravity.
    ///
    /// It knows its ground from the moment that it is spawned or teleported. Write its
    /// [`LinearVelocity`](crate::LinearVelocity) to knock it back.
    #[derive(Default)]
    #[component(summary_tick)]
    #[require(RigidBody, CharacterInput)]
    pub struct Character {
        def: CharacterDef,
        #[cfg_attr(feature = "reflect", reflect(ignore, clone))]
        pub(crate) ground: Option<Footing>,
        #[cfg_attr(feature = "reflect", reflect(ignore, clone))]
        pub(crate) wall: Option<Footing>,
        #[cfg_attr(feature = "reflect", reflect(ignore, clone))]
        pub(crate) is_clinging: bool,
    }

    /// What the player asks of a [`Character`]. Set each button for as long as it is held.
    #[derive(Copy, Default)]
    #[component(summary_tick)]
    pub struct CharacterInput {
        /// From -1 for left to 1 for right. More is clamped, and NaN counts as zero.
        pub run: f32,
        /// Jumps when pressed, and higher while held.
        pub jump: bool,
        /// Holds on to a wall.
        pub cling: bool,
        /// Falls through [`OneWay`](crate::OneWay) colliders.
        pub drop: bool,
    }
}

impl Character {
    /// A character that handles as `def` says.
    #[must_use]
    pub fn new(def: PlatformerDef) -> Self {
        Self { def: CharacterDef(def), ..Self::default() }
    }

    /// How it handles.
    #[must_use]
    pub fn def(&self) -> &PlatformerDef {
        &self.def.0
    }

    /// How it handles, to change even in mid-jump.
    pub fn def_mut(&mut self) -> &mut PlatformerDef {
        &mut self.def.0
    }

    /// The ground that it stands on.
    #[must_use]
    pub fn ground(&self) -> Option<Footing> {
        self.ground
    }

    /// The wall that it touches.
    #[must_use]
    pub fn wall(&self) -> Option<Footing> {
        self.wall
    }

    /// Whether it holds on to its [`wall`](Self::wall).
    #[must_use]
    pub fn is_clinging(&self) -> bool {
        self.is_clinging
    }
}

impl From<CharacterInput> for PlatformerInput {
    fn from(CharacterInput { run, jump, cling, drop }: CharacterInput) -> Self {
        Self::IDLE.run(run.into()).jump(jump).cling(cling).drop(drop)
    }
}
