//! A window that shows a canvas.

use anyhow::{Result, anyhow};
use chipmunk::Vect;
use minifb::{MouseButton, MouseMode, WindowOptions};

use super::keyboard::Keyboard;
use crate::{Canvas, Key, Rgb};

/// A window that runs at 60 frames a second.
#[derive(Debug)]
pub struct Window {
    window: minifb::Window,
    pixels: Vec<Rgb>,
    keyboard: Keyboard,
}

impl Window {
    /// Opens a window as large as `canvas`.
    ///
    /// # Errors
    ///
    /// If there is no display.
    pub fn open(title: &str, canvas: &Canvas) -> Result<Self> {
        let [width, height] = canvas.size();
        let mut window = minifb::Window::new(title, width, height, WindowOptions::default())
            .map_err(|error| anyhow!("{error}"))?;
        let keyboard = Keyboard::default();
        window.set_input_callback(Box::new(keyboard.clone()));
        window.set_target_fps(60);
        Ok(Self { window, pixels: Vec::new(), keyboard })
    }

    /// False once the user has closed the window or pressed Escape.
    #[must_use]
    pub fn is_open(&self) -> bool {
        self.window.is_open() && !self.keyboard.has_escaped()
    }

    /// The keys that are down. Losing the focus releases them all.
    #[must_use]
    pub fn held_keys(&self) -> Vec<Key> {
        self.keyboard.held().into_iter().filter_map(Key::from_minifb).collect()
    }

    /// The keys that went down since the last frame, without the keyboard's repeats.
    pub fn pressed_keys(&mut self) -> Vec<Key> {
        self.keyboard.take_presses().into_iter().filter_map(Key::from_minifb).collect()
    }

    /// Where the mouse is, in pixels, held to the window's edges.
    #[must_use]
    pub fn mouse(&self) -> Vect {
        self.window.get_mouse_pos(MouseMode::Clamp).map(Vect::from).unwrap_or_default()
    }

    /// Whether the left and the right button of the mouse are down.
    #[must_use]
    pub fn buttons(&self) -> [bool; 2] {
        [MouseButton::Left, MouseButton::Right].map(|button| self.window.get_mouse_down(button))
    }

    /// Shows `canvas`, waits for the next frame, and reads the keyboard and the mouse.
    ///
    /// # Errors
    ///
    /// If the display refuses the picture.
    pub fn show(&mut self, canvas: &Canvas) -> Result<()> {
        let [width, height] = canvas.size();
        canvas.copy_to(&mut self.pixels);
        self.window
            .update_with_buffer(&self.pixels, width, height)
            .map_err(|error| anyhow!("cannot show the picture: {error}"))?;
        self.keyboard.set_focus(self.window.is_active());
        Ok(())
    }
}
