//! Fills a folder with first inputs for a fuzz target: `seed-corpus programs|load FOLDER`.

use std::error::Error;
use std::path::Path;
use std::{env, fs};

use chipmunk_programs::{Dialect, Program};

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let [target, folder] = &arguments[..] else { return Err("name a target and a folder".into()) };
    fs::create_dir_all(folder)?;
    for seed in 0..100 {
        let program = Program::seeded(seed, Dialect::Tame);
        let bytes = if target == "load" { program.save() } else { program.bytes().to_vec() };
        fs::write(Path::new(folder).join(format!("seed-{seed}")), bytes)?;
    }
    Ok(())
}
