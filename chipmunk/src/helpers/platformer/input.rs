//! The controls of a character.

use crate::property::builders;

crate::serial::stored! {
    first_fields: 4, serde(default, deny_unknown_fields);

    /// What the player asks of a [`Platformer`](crate::Platformer) in one step. Give buttons as they are held.
    ///
    /// ```
    /// let leap = chipmunk::PlatformerInput::IDLE.run(1.0).jump(true);
    /// assert!(leap.jump && !leap.cling);
    /// ```
    #[derive(Clone, Copy, Debug, Default, PartialEq)]
    #[non_exhaustive]
    pub struct PlatformerInput {
        /// From -1 for left to 1 for right. More is clamped, and NaN counts as zero.
        #[cfg_attr(feature = "serde", serde(with = "crate::serial::real"))]
        pub run: f64,
        /// Jumps when pressed, and higher while held.
        #[mark(Bool)]
        pub jump: bool,
        /// Holds on to a wall, once the character has stopped rising.
        pub cling: bool,
        /// Falls through one-way platforms. A tap is enough for the one that it stands on.
        pub drop: bool,
    }
}

impl PlatformerInput {
    /// Nothing held, which is also the default.
    pub const IDLE: Self = Self { run: 0.0, jump: false, cling: false, drop: false };

    builders!(run: f64, jump: bool, cling: bool, drop: bool);
}
