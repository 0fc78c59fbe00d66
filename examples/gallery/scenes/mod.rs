//! The scenes, and the keys that pick them.

mod blog;
mod bridge;
mod bullets;
mod buoyancy;
mod car;
mod conveyor;
mod dig;
mod joints;
mod planet;
mod platformer;
mod pyramid;
mod ragdoll;
mod rays;
mod sleep;
mod slice;
mod tumbler;
mod warehouse;
mod welds;

use anyhow::Context;
use chipmunk_examples::Key;

use crate::scene::Scene;
use crate::show::{self, Show};

pub const SCENES: &[Entry] = &[
    entry::<blog::Blog>(Key::A, "blog"),
    entry::<pyramid::Pyramid>(Key::B, "pyramid"),
    entry::<tumbler::Tumbler>(Key::C, "tumbler"),
    entry::<joints::Joints>(Key::D, "joints"),
    entry::<car::Car>(Key::E, "car"),
    entry::<bridge::Bridge>(Key::F, "bridge"),
    entry::<conveyor::Conveyor>(Key::G, "conveyor"),
    entry::<planet::Planet>(Key::H, "planet"),
    entry::<buoyancy::Buoyancy>(Key::I, "buoyancy"),
    entry::<slice::Slice>(Key::J, "slice"),
    entry::<dig::Dig>(Key::K, "dig"),
    entry::<rays::Rays>(Key::L, "rays"),
    entry::<sleep::Sleep>(Key::M, "sleep"),
    entry::<bullets::Bullets>(Key::N, "bullets"),
    entry::<platformer::Level>(Key::P, "platformer"),
    entry::<warehouse::Warehouse>(Key::W, "warehouse"),
    entry::<ragdoll::Ragdoll>(Key::R, "ragdoll"),
    entry::<welds::Welds>(Key::S, "welds"),
];

pub struct Entry {
    pub key: Key,
    pub name: &'static str,
    pub about: &'static str,
    pub keys: &'static str,
    pub start: fn() -> Result<Box<dyn Show>, chipmunk::Error>,
}

const fn entry<S: Scene>(key: Key, name: &'static str) -> Entry {
    Entry { key, name, about: S::ABOUT, keys: S::KEYS, start: show::start::<S> }
}

pub fn find(name: &str) -> anyhow::Result<&'static Entry> {
    SCENES.iter().find(|entry| entry.name == name).with_context(|| {
        let known: Vec<_> = SCENES.iter().map(|entry| entry.name).collect();
        format!("there is no scene '{name}'; the scenes are {}", known.join(", "))
    })
}
