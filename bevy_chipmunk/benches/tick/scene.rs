//! The scenes, as plain data that any engine can build.

use bevy_math::{Vec2, vec2};

pub const MOVING: usize = 1_000;
pub const IDLE: usize = 10_000;
pub const TICKS: usize = 400;
/// The width of every disc and square.
pub const SIZE: f32 = 20.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Scene {
    /// Discs and squares fall into a pit.
    Pile,
    /// They drift and spin without gravity, and seldom meet.
    Swarm,
}

/// The entities that stand by.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Idlers {
    None,
    Static,
    Asleep,
}

impl Idlers {
    pub const ALL: [Self; 3] = [Self::None, Self::Static, Self::Asleep];
}

pub struct Piece {
    pub is_disc: bool,
    pub position: Vec2,
    pub velocity: Vec2,
    pub spin: f32,
}

impl Scene {
    pub fn gravity(self) -> Vec2 {
        if self == Self::Pile { vec2(0.0, -981.0) } else { Vec2::ZERO }
    }

    /// The centre and the size of each.
    pub fn walls(self) -> Vec<(Vec2, Vec2)> {
        let side = |x| (vec2(x, 500.0), vec2(100.0, 1200.0));
        let pit = vec![(vec2(1250.0, -50.0), vec2(2800.0, 100.0)), side(-80.0), side(2580.0)];
        if self == Self::Pile { pit } else { Vec::new() }
    }

    pub fn pieces(self) -> impl Iterator<Item = Piece> {
        let mut rng = fastrand::Rng::with_seed(1);
        let (gap, speed) = if self == Self::Pile { (25.0, 20.0) } else { (100.0, 60.0) };
        (0..MOVING).map(move |index| {
            let [x, y, spin] = [(); 3].map(|()| rng.f32() * 2.0 - 1.0);
            let position = vec2((index % 100) as f32, (index / 100 + 1) as f32) * gap;
            Piece { is_disc: rng.bool(), position, velocity: vec2(x, y) * speed, spin }
        })
    }
}

/// Places far from the others, scattered so that no engine's tree suffers from their order.
pub fn idle_places() -> impl Iterator<Item = Vec2> {
    let cells = (0..IDLE).map(|index| index * 6_181 % IDLE);
    cells.map(|cell| vec2((cell % 100) as f32, -100.0 - (cell / 100) as f32) * 40.0)
}

/// In microseconds. A median is little moved by the machine's other work.
pub fn median(mut times: Vec<std::time::Duration>) -> f64 {
    times.sort();
    times[times.len() / 2].as_secs_f64() * 1e6
}
