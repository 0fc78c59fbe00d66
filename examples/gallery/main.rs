//! The whole library at play: one window, in which letter keys pick a scene.
//!
//! Each file in `scenes/` is a small program to copy from. The rest is the frame around them.

#![forbid(unsafe_code)]

mod controls;
mod hand;
mod history;
mod input;
mod kit;
mod painter;
mod palette;
mod panel;
mod run;
mod scene;
mod scenes;
mod show;
mod stopwatch;

#[cfg(test)]
mod web {
    mod legend;
}

use std::env;
use std::ffi::OsString;
use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Context, Result};
use chipmunk_examples::{Canvas, Window, default_screenshot, or_usage, parse_flags};
use lexopt::ValueExt;

use crate::controls::Gallery;
use crate::input::Input;
use crate::scenes::{Entry, SCENES};

const USAGE: &str = "\
usage: gallery [--list] [--scene NAME] [--steps N] [--checksum] [--screenshot FILE.png]

Letter keys pick a scene, and Escape quits. The window lists the other keys.

  --list                 print each scene's key, name and subject
  --scene NAME           start with this scene
  --steps N              without a window, play so many steps of the scene's own script
  --checksum             without a window, print the space's checksum too
  --screenshot FILE.png  without a window, save the last frame";

struct Options {
    list: bool,
    scene: &'static Entry,
    steps: Option<u32>,
    checksum: bool,
    screenshot: Option<PathBuf>,
}

fn parse(arguments: impl IntoIterator<Item: Into<OsString>>) -> Result<Options> {
    let mut options =
        Options { list: false, scene: &SCENES[0], steps: None, checksum: false, screenshot: None };
    parse_flags(arguments, |flag, parser| {
        match flag {
            "list" => options.list = true,
            "scene" => options.scene = scenes::find(&parser.value()?.string()?)?,
            "steps" => {
                options.steps = Some(parser.value()?.parse().context("--steps takes a count")?)
            }
            "checksum" => options.checksum = true,
            "screenshot" => options.screenshot = Some(parser.value()?.into()),
            _ => return Ok(false),
        }
        Ok(true)
    })?;
    Ok(options)
}

fn main() -> Result<()> {
    run(or_usage(parse(env::args_os()), USAGE), &mut io::stdout())
}

fn run(
    Options { list, scene, steps, checksum, mut screenshot }: Options,
    out: &mut impl Write,
) -> Result<()> {
    if list {
        for Entry { key, name, about, .. } in SCENES {
            writeln!(out, "{key:?} {name:<11}{about}")?;
        }
        return Ok(());
    }

    let mut gallery = Gallery::new(scene)?;
    let mut canvas = Canvas::new(960, 600);
    if steps.is_none() && !checksum && screenshot.is_none() {
        match Window::open("Chipmunk gallery", &canvas) {
            Ok(window) => return play(gallery, canvas, window),
            Err(error) => {
                let path = screenshot.insert(default_screenshot()?).display();
                eprintln!(
                    "No display ({error}): playing --scene {} --screenshot {path}",
                    scene.name
                );
            }
        }
    }

    writeln!(out, "{}", gallery.autoplay(steps)?)?;
    if checksum {
        writeln!(out, "checksum {:016x}", gallery.show.checksum())?;
    }
    panel::draw(&gallery, &mut canvas);
    screenshot.map_or(Ok(()), |path| canvas.save_png(path))
}

fn play(mut gallery: Gallery, mut canvas: Canvas, mut window: Window) -> Result<()> {
    let mut last_frame = Instant::now();
    while window.is_open() {
        let seconds = last_frame.elapsed().as_secs_f64();
        last_frame = Instant::now();
        let (held, pressed, mouse) = (window.held_keys(), window.pressed_keys(), window.mouse());
        let [grab, tool] = window.buttons();
        gallery.frame(Input { held, pressed, mouse, grab, tool, finger: false }, seconds)?;
        panel::draw(&gallery, &mut canvas);
        window.show(&canvas)?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn output(arguments: &[&str]) -> Result<String> {
        let mut out = Vec::new();
        run(parse(["gallery"].iter().chain(arguments))?, &mut out)?;
        Ok(String::from_utf8(out)?)
    }

    #[test]
    fn the_list_has_a_line_for_each_scene() {
        let list = output(&["--list"]).unwrap();
        assert_eq!(list.lines().count(), SCENES.len());
        assert!(list.contains("\nB pyramid "), "{list}");
    }

    #[test]
    fn steps_and_a_screenshot_need_no_window() {
        let path = env::temp_dir().join(format!("gallery-{}.png", std::process::id()));
        let said =
            output(&["--scene", "slice", "--steps", "30", "--screenshot", path.to_str().unwrap()]);
        assert_eq!(said.unwrap(), "slice after 30 steps: 2 cuts\n");
        let picture = tiny_skia::Pixmap::load_png(&path).unwrap();
        std::fs::remove_file(path).unwrap();
        assert_eq!((picture.width(), picture.height()), (960, 600));
    }

    #[test]
    fn mistakes_are_named_and_an_unknown_scene_lists_the_known() {
        let complaint = |arguments| output(arguments).unwrap_err().to_string();
        let unknown = complaint(&["--scene", "nope"]);
        assert!(
            unknown.contains("'nope'") && SCENES.iter().all(|scene| unknown.contains(scene.name))
        );
        assert_eq!(complaint(&["--steps", "-1"]), "--steps takes a count");
        assert!(complaint(&["--fast"]).contains("--fast"));
    }
}
