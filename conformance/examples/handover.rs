//! Hands a space from one process to another in the middle of a scene, as `.ci/targets` does
//! between platforms.
//!
//! `handover save SCENE FILE` stops at the middle `step` line and saves the space.
//! `handover load SCENE FILE` carries on from there with that space, and prints the whole output.

use std::{env, fs, io};

use anyhow::{Result, bail};
use conformance::{Options, Runner};

fn main() -> Result<()> {
    let arguments: Vec<_> = env::args().skip(1).collect();
    let (saving, scene, file) = match arguments.as_slice() {
        [mode, scene, file] if mode == "save" || mode == "load" => (mode == "save", scene, file),
        _ => bail!("usage: handover save|load SCENE FILE"),
    };
    let scene = fs::read_to_string(scene)?;
    let steps: Vec<_> = scene.match_indices("\nstep ").map(|(start, _)| start).collect();
    let Some(&middle) = steps.get(steps.len() / 2) else { bail!("the scene takes no step") };
    let (before, after) = scene.split_at(middle);

    let mut runner = Runner::new(Options::default());
    if saving {
        runner.run(before, &mut io::sink())?;
        fs::write(file, runner.save()?)?;
    } else {
        runner.run(before, &mut io::stdout())?;
        runner.load(&fs::read(file)?)?;
        runner.run(after, &mut io::stdout())?;
    }
    Ok(())
}
