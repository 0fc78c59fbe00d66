//! What the player does.

use chipmunk::Vect;
use chipmunk_examples::{Key, Keys};

/// The keyboard and the mouse during one step.
#[derive(Clone, Debug, Default)]
pub struct Input {
    pub held: Vec<Key>,
    /// The keys that have gone down since the last step.
    pub pressed: Vec<Key>,
    /// In the window's coordinates at first, and in the world's when a scene gets it.
    pub mouse: Vect,
    /// The left button, which drags bodies.
    pub grab: bool,
    /// The scene's own tool: the right button, or the left one when it holds no body.
    pub tool: bool,
    /// The mouse is a finger, which aims less well.
    pub finger: bool,
}

impl Input {
    pub fn holding(keys: &[Key]) -> Self {
        Self { held: keys.to_vec(), ..Self::default() }
    }

    /// A press of `key` if `now`, or else nothing.
    pub fn press_if(now: bool, key: Key) -> Self {
        Self { pressed: Vec::from_iter(now.then_some(key)), ..Self::default() }
    }

    pub fn pointing(mouse: Vect, tool: bool) -> Self {
        Self { mouse, tool, ..Self::default() }
    }

    pub fn pressed(&self, key: Key) -> bool {
        self.pressed.contains(&key)
    }

    /// The arrows and the space bar.
    pub fn keys(&self) -> Keys {
        self.held[..].into()
    }
}
