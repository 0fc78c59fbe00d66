//! What a scene has to provide.

use chipmunk::{BodyId, Error, Space, Vect};

use crate::input::Input;
use crate::painter::Painter;

/// The seconds in a step.
pub const DT: f64 = 1.0 / 60.0;

/// A small program. It is cloned along with its space, which is all that rewinding takes.
///
/// The stage is 800 by 600 pixels, and y points down.
pub trait Scene: Clone + 'static {
    /// What the space's callbacks need.
    type State: Clone + Default;

    /// One line that says what is shown.
    const ABOUT: &str;
    /// The scene's own keys, as in `Left, Right: steer   1: friction   Mouse: aim`. Three spaces or
    /// a line break part them. The web page makes its buttons from this.
    const KEYS: &str;
    /// The steps of [`script`](Self::script) that lead to a good picture.
    const PICTURE_STEP: u32;

    /// Fills a space that has gravity, corrections and nothing else.
    fn build(space: &mut Space<Self::State>) -> Result<Self, Error>;

    /// Runs before each step.
    fn update(&mut self, _space: &mut Space<Self::State>, _input: &Input) -> Result<(), Error> {
        Ok(())
    }

    /// What a player might do in this step, for playing without a window.
    fn script(&self, _space: &Space<Self::State>, _step: u32) -> Input {
        Input::default()
    }

    /// The point of the world at the stage's top left corner.
    fn camera(&self, _space: &Space<Self::State>, _position: impl Fn(BodyId) -> Vect) -> Vect {
        Vect::ZERO
    }

    /// Paints the space, and whatever lies behind it or in front.
    fn draw(&self, space: &Space<Self::State>, painter: &mut Painter<'_>) {
        painter.space(space);
    }

    /// One line that says how things stand.
    fn status(&self, space: &Space<Self::State>) -> String;
}
