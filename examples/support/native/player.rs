//! Plays the blog program, from the keyboard or from a script.

use std::env;
use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use chipmunk::Vect;
use lexopt::ValueExt;

use crate::{Canvas, Key, Keys, Window, default_screenshot, or_usage, parse_flags};

const TOUR: &str = "none:300,right:300,space:80,right:120,none:100";

const USAGE: &str = "\
usage: blog [--keys SCRIPT] [--screenshot FILE.png]

Left and Right steer, Space floats, Escape quits. Either flag plays without a window.

  --keys SCRIPT          hold keys for so many steps, and print step, x, y and angle after each
                         stretch, as in none:300,right:300,left+space:80
  --screenshot FILE.png  save the last frame";

/// Calls `frame` to step and draw, until the user quits or the script on the command line ends.
/// It returns the position and the angle to report.
///
/// # Errors
///
/// If `frame` fails, or the picture cannot be shown or saved.
pub fn play(
    title: &str,
    mut frame: impl FnMut(Keys, &mut Canvas) -> Result<(Vect, f64)>,
) -> Result<()> {
    let (mut script, mut screenshot) = (None, None);
    let parsed = parse_flags(env::args_os(), |flag, parser| {
        match flag {
            "keys" => script = Some(parse_script(&parser.value()?.string()?)?),
            "screenshot" => screenshot = Some(PathBuf::from(parser.value()?)),
            _ => return Ok(false),
        }
        Ok(true)
    });
    or_usage(parsed, USAGE);

    let mut canvas = Canvas::new(640, 480);
    if script.is_none() && screenshot.is_none() {
        match Window::open(title, &canvas) {
            Ok(mut window) => {
                while window.is_open() {
                    frame(window.held_keys()[..].into(), &mut canvas)?;
                    window.show(&canvas)?;
                }
                return Ok(());
            }
            Err(error) => {
                let path = screenshot.insert(default_screenshot()?).display();
                eprintln!("No display ({error}): playing --keys {TOUR} --screenshot {path}");
            }
        }
    }

    let mut step = 0_u64;
    for (keys, steps) in script.map_or_else(|| parse_script(TOUR), Ok)? {
        for remaining in (0..steps).rev() {
            let (position, angle) = frame(keys, &mut canvas)?;
            step += 1;
            if remaining == 0 {
                println!("{step} {:?} {:?} {angle:?}", position.x, position.y);
            }
        }
    }
    screenshot.map_or(Ok(()), |path| canvas.save_png(path))
}

fn parse_script(script: &str) -> Result<Vec<(Keys, u32)>> {
    let stretch = |text| parse_stretch(text).with_context(|| format!("in '{text}' of --keys"));
    script.split(',').map(stretch).collect()
}

fn parse_stretch(stretch: &str) -> Result<(Keys, u32)> {
    let (names, steps) = stretch.split_once(':').context("expected KEYS:STEPS")?;
    let Ok(steps @ 1..) = steps.parse() else {
        bail!("the steps must be a whole number from 1 to {}", u32::MAX)
    };
    let mut held = Vec::new();
    for name in names.split('+') {
        match name {
            "none" => {}
            "left" => held.push(Key::Left),
            "right" => held.push(Key::Right),
            "space" => held.push(Key::Space),
            _ => bail!("the keys are none, left, right and space"),
        }
    }
    Ok((held[..].into(), steps))
}
