//! The time of a step, against raw C.

use anyhow::{Context, Result};
use conformance::workloads::{self, Figure, GAME_LIKE, PLAIN, Workload};

use crate::engine::{ALL, Kind, race};

/// The blog scene is over in a fraction of a millisecond, so it gets so many times the rounds.
const BLOG_REPEATS: usize = 200;

pub fn names() -> impl Iterator<Item = &'static str> {
    PLAIN.into_iter().chain(GAME_LIKE).map(|(name, _)| name).chain(["game", "blog"])
}

pub fn scene(name: &str) -> Option<String> {
    match name {
        "game" => Some(workloads::game()),
        "blog" => Some(include_str!("../../scenes/blog.scene").into()),
        _ => PLAIN
            .iter()
            .chain(&GAME_LIKE)
            .find(|(known, _)| *known == name)
            .map(|(_, make)| make().to_string()),
    }
}

pub fn table(chosen: &[&str], rounds: usize) -> Result<()> {
    println!("Microseconds a step. Every hash agrees with raw C's.\n");
    println!("| scene        |     raw C |     Stock |     Tuned | Stock ÷ C | C ÷ Tuned |");
    println!("|--------------|----------:|----------:|----------:|----------:|----------:|");
    let mut plain_gains = Vec::new();
    for name in names().filter(|name| chosen.contains(name)) {
        let rounds = if name == "blog" { rounds * BLOG_REPEATS } else { rounds };
        let scene = scene(name).context("no such scene")?;
        let [c, stock, tuned] = race(&scene, ALL, rounds).context(name)?.map(|time| time * 1e6);
        let (cost, gain) = (stock / c, c / tuned);
        println!("| {name:<12} | {c:9.3} | {stock:9.3} | {tuned:9.3} | {cost:9.2} | {gain:9.2} |");
        plain_gains.extend(PLAIN.iter().any(|(plain, _)| *plain == name).then_some(gain));
    }
    if plain_gains.len() == PLAIN.len() {
        let mean = plain_gains.iter().product::<f64>().powf(1.0 / PLAIN.len() as f64);
        println!("\nThe geometric mean of C ÷ Tuned over the six plain scenes is {mean:.2}.");
    }
    Ok(())
}

/// The default stepper, on spaces so small that it has a choice to make.
pub fn tiny(rounds: usize) -> Result<()> {
    println!("Each stepper's time, over the stock one's.\n");
    println!("| scene                  | Stock, µs | Tuned |  Auto |");
    println!("|------------------------|----------:|------:|------:|");
    let row = |name: &str, scene: &str, rounds| {
        let [stock, tuned, auto] = race(scene, [Kind::Stock, Kind::Tuned, Kind::Auto], rounds)?;
        println!(
            "| {name:<22} | {:9.3} | {:5.2} | {:5.2} |",
            stock * 1e6,
            tuned / stock,
            auto / stock
        );
        anyhow::Ok(())
    };
    row("blog", &scene("blog").context("no such scene")?, rounds * BLOG_REPEATS)?;
    for figure in [Figure::Circle, Figure::Square] {
        for (columns, rows) in
            [(2, 1), (4, 1), (2, 2), (8, 1), (1, 8), (4, 3), (1, 12), (1, 24), (6, 4)]
        {
            let pile = Workload { steps: 600, ..workloads::pile(columns, rows, &[figure]) };
            row(&format!("{figure:?}s, {columns} by {rows}"), &pile.to_string(), 5 * rounds)?;
        }
    }
    Ok(())
}

/// The same pile, ten times as wide.
pub fn large(rounds: usize) -> Result<()> {
    const ROWS: usize = 50;
    println!("Milliseconds a step, over the first 150 steps of a pile of circles.\n");
    println!("| circles |   raw C |   Tuned | C ÷ Tuned |");
    println!("|--------:|--------:|--------:|----------:|");
    let mut gains = Vec::new();
    for count in [10_000, 100_000] {
        let pile =
            Workload { steps: 150, ..workloads::pile(count / ROWS, ROWS, &[Figure::Circle]) };
        let [c, tuned] = race(&pile.to_string(), [Kind::RawC, Kind::Tuned], rounds)?;
        println!("| {count:7} | {:7.2} | {:7.2} | {:9.2} |", c * 1e3, tuned * 1e3, c / tuned);
        gains.push(c / tuned);
    }
    println!("\nThe larger pile keeps {:.2} of the gain.", gains[1] / gains[0]);
    Ok(())
}
