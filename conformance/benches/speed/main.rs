//! Benchmarks against raw C. Times are the thread's CPU time, and the best of several rounds.

mod asleep;
mod bullets;
mod copies;
mod corrections;
mod engine;
mod features;
mod heap;
mod memory;
mod ragdolls;
mod raw;
mod rollback;
mod steps;
mod structure;
mod tiles;

use std::num::NonZeroUsize;

use anyhow::{Context, Result, bail, ensure};
use conformance::Words;
use lexopt::prelude::*;

/// Takes the number of rounds.
type Section = fn(usize) -> Result<()>;

const SECTIONS: &[(&str, Section)] = &[
    ("memory", |_| memory::peak()),
    ("allocations", |_| memory::allocations()),
    ("tiny", steps::tiny),
    ("large", steps::large),
    ("ragdolls", ragdolls::table),
    ("asleep", asleep::table),
    ("features", features::table),
    ("bullets", bullets::table),
    ("adding", structure::adding),
    ("removal", structure::removal),
    ("structure", structure::growth::table),
    ("copies", copies::table),
    ("rollback", rollback::tables),
    ("corrections", corrections::tables),
    ("tiles", |_| Ok(tiles::table()?)),
];

fn section_names() -> impl Iterator<Item = &'static str> {
    SECTIONS.iter().map(|&(name, _)| name)
}

fn usage() -> String {
    format!(
        "usage: cargo bench -p conformance -- [--rounds N] [NAME]...\n       \
         cargo bench -p conformance -- --engine c|stock|tuned [--after N] --steps N SCENE\n       \
         cargo bench -p conformance -- --print SCENE\n\n\
         Scenes, all timed if nothing is named: {}\nSections: {}",
        steps::names().collect::<Vec<_>>().join(" "),
        section_names().collect::<Vec<_>>().join(" ")
    )
}

fn main() -> Result<()> {
    let (mut optimised, mut rounds, mut chosen) = (false, 3, Vec::new());
    let (mut alone, mut after, mut count) = (None, 0, None);
    let mut parser = lexopt::Parser::from_env();
    while let Some(argument) = parser.next()? {
        match argument {
            Long("bench") => optimised = true,
            Long("rounds") => rounds = parser.value()?.parse::<NonZeroUsize>()?.get(),
            Long("engine") => {
                let name = parser.value()?.string()?;
                alone = Some(Words::new(&name).choice("an engine", &engine::NAMED)?);
            }
            Long("after") => after = parser.value()?.parse()?,
            Long("steps") => count = Some(parser.value()?.parse::<usize>()?),
            Long("print") => {
                print!("{}", steps::scene(&parser.value()?.string()?).with_context(usage)?);
                return Ok(());
            }
            Value(name) => chosen.push(name.string()?),
            _ => return Err(argument.unexpected()).with_context(usage),
        }
    }
    // `cargo test --all-targets` runs this too, but without `--bench`.
    if !optimised {
        return Ok(());
    }

    if let Some(kind) = alone {
        let [name] = &chosen[..] else { bail!("--engine takes one scene\n{}", usage()) };
        let scene = steps::scene(name).with_context(usage)?;
        let count = count.context("--engine needs --steps")?;
        println!("hash {}", engine::solo(&scene, kind, after..after + count)?);
        return Ok(());
    }
    ensure!(after == 0 && count.is_none(), "--after and --steps need --engine");
    if chosen.is_empty() {
        chosen = steps::names().map(str::to_owned).collect();
    }
    let chosen: Vec<_> = chosen.iter().map(String::as_str).collect();
    for name in &chosen {
        let known = steps::names().chain(section_names()).any(|known| known == *name);
        ensure!(known, "no scene or section is named {name:?}\n{}", usage());
    }
    if steps::names().any(|name| chosen.contains(&name)) {
        steps::table(&chosen, rounds)?;
    }
    SECTIONS.iter().filter(|(name, _)| chosen.contains(name)).try_for_each(|(name, run)| {
        println!("\n## {name}\n");
        run(rounds)
    })
}
