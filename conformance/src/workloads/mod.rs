//! The benchmarks' scenes, as plain data that any engine can build. Each prints as a scene.

mod scenes;

use std::f64::consts::FRAC_PI_3;
use std::fmt;

use chipmunk::{Bb, Vect, vect};

pub use self::scenes::{
    GAME_LIKE, Maker, PLAIN, crates_on_ledges, game, mixed, pile, rollback_level,
};

/// The length of every step, in seconds.
pub const DT: f64 = 1.0 / 60.0;
/// The steps of one `step` line, which benchmarks time as a whole.
pub const BLOCK: usize = 10;
/// Half the thickness of the walls of a room.
const WALL_RADIUS: f64 = 20.0;

/// The outline of a [`Thing`].
#[derive(Clone, Copy, Debug)]
pub enum Figure {
    /// A circle.
    Circle,
    /// A square, whose side is twice the radius.
    Square,
    /// A regular hexagon.
    Hexagon,
}

/// What a shape is made of. A contact multiplies the coefficients of its two shapes.
#[derive(Clone, Copy, Debug)]
pub struct Material {
    /// Its restitution.
    pub elasticity: f64,
    /// Its coefficient of friction.
    pub friction: f64,
}

impl Material {
    const DULL: Self = Self { elasticity: 0.0, friction: 0.6 };
    const ROUGH: Self = Self { elasticity: 0.0, friction: 0.8 };
    const SLIPPERY: Self = Self { elasticity: 0.0, friction: 0.0 };
    const ELASTIC: Self = Self { elasticity: 1.0, friction: 0.0 };

    fn write(self, f: &mut fmt::Formatter<'_>, shape: &str) -> fmt::Result {
        writeln!(f, "set {shape} elasticity {}", self.elasticity)?;
        writeln!(f, "set {shape} friction {}", self.friction)
    }
}

/// A body with one shape.
#[derive(Clone, Copy, Debug)]
pub struct Thing {
    /// Its outline.
    pub figure: Figure,
    /// Its size.
    pub radius: f64,
    /// Its mass.
    pub mass: f64,
    /// Of its shape.
    pub material: Material,
    /// Where it starts.
    pub position: Vect,
    /// How it starts to move.
    pub velocity: Vect,
}

impl Thing {
    fn new(figure: Figure, radius: f64, position: Vect) -> Self {
        Self { figure, radius, mass: 1.0, material: Material::DULL, position, velocity: Vect::ZERO }
    }

    fn made_of(self, material: Material) -> Self {
        Self { material, ..self }
    }

    /// Its moment of inertia.
    pub fn moment(&self) -> f64 {
        let spread = match self.figure {
            Figure::Circle => 1.0 / 2.0,
            Figure::Square => 2.0 / 3.0,
            Figure::Hexagon => 5.0 / 12.0,
        };
        self.mass * self.radius * self.radius * spread
    }

    /// The corners that it has as a hexagon.
    pub fn hexagon(&self) -> [Vect; 6] {
        std::array::from_fn(|corner| Vect::for_angle(corner as f64 * FRAC_PI_3) * self.radius)
    }
}

/// A pivot joint between two things, which do not collide.
#[derive(Clone, Copy, Debug)]
pub struct Pivot {
    /// The index of the first, or `None` for the ground.
    pub above: Option<usize>,
    /// The index of the second.
    pub below: usize,
    /// Where they are joined, in the world.
    pub point: Vect,
}

/// A scene for a benchmark.
#[derive(Clone, Debug)]
pub struct Workload {
    /// The space's gravity.
    pub gravity: Vect,
    /// The solver's iterations.
    pub iterations: u32,
    /// The seconds of rest after which a body sleeps, if any does.
    pub sleep_after: Option<f64>,
    /// The size of a cell and the number of cells, if the broad phase is the spatial hash.
    pub spatial_hash: Option<(f64, u32)>,
    /// Of the walls and the ledges.
    pub ground: Material,
    /// Half the thickness of a wall.
    pub wall_radius: f64,
    /// The ends of static segments.
    pub walls: Vec<[Vect; 2]>,
    /// Static rectangles.
    pub ledges: Vec<Bb>,
    /// The moving bodies.
    pub things: Vec<Thing>,
    /// The joints.
    pub pivots: Vec<Pivot>,
    /// How many steps to take: a multiple of [`BLOCK`].
    pub steps: usize,
}

impl Default for Workload {
    fn default() -> Self {
        Self {
            gravity: vect(0.0, -100.0),
            iterations: 10,
            sleep_after: None,
            spatial_hash: None,
            ground: Material::DULL,
            wall_radius: WALL_RADIUS,
            walls: Vec::new(),
            ledges: Vec::new(),
            things: Vec::new(),
            pivots: Vec::new(),
            steps: 600,
        }
    }
}

impl fmt::Display for Workload {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let pair = |v: Vect| format!("{} {}", v.x, v.y);
        writeln!(f, "set space gravity {}", pair(self.gravity))?;
        writeln!(f, "set space iterations {}", self.iterations)?;
        if let Some(seconds) = self.sleep_after {
            writeln!(f, "set space sleep_time_threshold {seconds}")?;
        }
        if let Some((cell_size, cells)) = self.spatial_hash {
            writeln!(f, "spatial_hash {cell_size} {cells}")?;
        }
        for (i, &[a, b]) in self.walls.iter().enumerate() {
            writeln!(
                f,
                "shape wall{i} ground segment {} {} {}",
                pair(a),
                pair(b),
                self.wall_radius
            )?;
            self.ground.write(f, &format!("wall{i}"))?;
        }
        for (i, Bb { l, b, r, t }) in self.ledges.iter().enumerate() {
            writeln!(f, "shape ledge{i} ground rect {l} {b} {r} {t} 0")?;
            self.ground.write(f, &format!("ledge{i}"))?;
        }
        for (i, thing) in self.things.iter().enumerate() {
            let geometry = match thing.figure {
                Figure::Circle => format!("circle {} 0 0", thing.radius),
                Figure::Square => format!("box {0} {0} 0", 2.0 * thing.radius),
                Figure::Hexagon => format!("poly 0 {}", thing.hexagon().map(pair).join(" ")),
            };
            writeln!(f, "body b{i} dynamic {} {}", thing.mass, thing.moment())?;
            writeln!(f, "set b{i} position {}", pair(thing.position))?;
            writeln!(f, "shape b{i}.0 b{i} {geometry}")?;
            thing.material.write(f, &format!("b{i}.0"))?;
            writeln!(f, "set b{i} velocity {}", pair(thing.velocity))?;
        }
        for &Pivot { above, below, point } in &self.pivots {
            let above = above.map_or("ground".into(), |above| format!("b{above}"));
            writeln!(f, "joint b{below}.j {above} b{below} pivot_at {}", pair(point))?;
            writeln!(f, "set b{below}.j collide_bodies 0")?;
        }
        (0..self.steps / BLOCK).try_for_each(|_| writeln!(f, "step {BLOCK} {DT}"))?;
        writeln!(f, "hash")
    }
}
