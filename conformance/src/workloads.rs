//! The benchmarks' scenes, as plain data that any engine can build. Each prints as a scene.

use std::f64::consts::FRAC_PI_3;
use std::fmt;
use std::ops::Range;

use chipmunk::{Vect, vect};
use fastrand::Rng;

/// The length of every step, in seconds.
pub const DT: f64 = 1.0 / 60.0;
/// The steps of one `step` line, which benchmarks time as a whole.
pub const BLOCK: usize = 10;
/// Half the thickness of a wall.
pub const WALL_RADIUS: f64 = 20.0;

/// Makes a workload, always the same.
pub type Maker = fn() -> Workload;

/// The workloads that need nothing but bodies, contacts and pivots.
pub const PLAIN: [(&str, Maker); 6] = [
    ("circles", || pile(40, 25, &[Figure::Circle])),
    ("mixed", || mixed(40, 25)),
    ("pyramid", pyramid),
    ("ten_thousand", || Workload { steps: 300, ..pile(200, 50, &[Figure::Circle]) }),
    ("chains", chains),
    ("bounce", bounce),
];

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

/// A body of mass 1 with one shape.
#[derive(Clone, Copy, Debug)]
pub struct Thing {
    /// Its outline.
    pub figure: Figure,
    /// Its size.
    pub radius: f64,
    /// Where it starts.
    pub position: Vect,
    /// How it starts to move.
    pub velocity: Vect,
}

impl Thing {
    fn new(figure: Figure, radius: f64, position: Vect) -> Self {
        Self { figure, radius, position, velocity: Vect::ZERO }
    }

    /// Its moment of inertia.
    pub fn moment(&self) -> f64 {
        let spread = match self.figure {
            Figure::Circle => 1.0 / 2.0,
            Figure::Square => 2.0 / 3.0,
            Figure::Hexagon => 5.0 / 12.0,
        };
        self.radius * self.radius * spread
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
    /// Of every shape.
    pub elasticity: f64,
    /// Of every shape.
    pub friction: f64,
    /// The ends of static segments.
    pub walls: Vec<[Vect; 2]>,
    /// The moving bodies.
    pub things: Vec<Thing>,
    /// The joints.
    pub pivots: Vec<Pivot>,
    /// How many steps to take: a multiple of [`BLOCK`].
    pub steps: usize,
}

impl Default for Workload {
    fn default() -> Self {
        let (walls, things, pivots) = Default::default();
        let gravity = vect(0.0, -100.0);
        Self { gravity, elasticity: 0.0, friction: 0.6, walls, things, pivots, steps: 600 }
    }
}

impl fmt::Display for Workload {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let pair = |v: Vect| format!("{} {}", v.x, v.y);
        let surface = |shape: String| {
            let Self { elasticity, friction, .. } = self;
            format!("set {shape} elasticity {elasticity}\nset {shape} friction {friction}")
        };
        writeln!(f, "set space gravity {}", pair(self.gravity))?;
        for (i, &[a, b]) in self.walls.iter().enumerate() {
            writeln!(f, "shape wall{i} ground segment {} {} {WALL_RADIUS}", pair(a), pair(b))?;
            writeln!(f, "{}", surface(format!("wall{i}")))?;
        }
        for (i, thing) in self.things.iter().enumerate() {
            let geometry = match thing.figure {
                Figure::Circle => format!("circle {} 0 0", thing.radius),
                Figure::Square => format!("box {0} {0} 0", 2.0 * thing.radius),
                Figure::Hexagon => format!("poly 0 {}", thing.hexagon().map(pair).join(" ")),
            };
            writeln!(f, "body b{i} dynamic 1 {}", thing.moment())?;
            writeln!(f, "set b{i} position {}", pair(thing.position))?;
            writeln!(f, "shape b{i}.0 b{i} {geometry}\n{}", surface(format!("b{i}.0")))?;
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

fn seeded() -> Rng {
    Rng::with_seed(703)
}

fn uniform(rng: &mut Rng, range: Range<f64>) -> f64 {
    range.start + rng.f64() * (range.end - range.start)
}

/// The left wall, the floor, the right wall and the roof.
fn room(width: f64, height: f64) -> [[Vect; 2]; 4] {
    let (low, right, top) = (-WALL_RADIUS, width + WALL_RADIUS, height + WALL_RADIUS);
    let corners = [vect(low, top), vect(low, low), vect(right, low), vect(right, top)];
    std::array::from_fn(|side| [corners[side], corners[(side + 1) % 4]])
}

/// Staggered rows of things, a little apart, that drop into a box.
pub fn pile(columns: usize, rows: usize, figures: &[Figure]) -> Workload {
    const GAP: f64 = 11.3;
    let mut rng = seeded();
    let things = (0..columns * rows).map(|i| {
        let (row, column) = ((i / columns) as f64, (i % columns) as f64);
        let x = 1.0 + GAP * (0.5 + column + row % 2.0 / 2.0) + uniform(&mut rng, -0.3..0.3);
        let figure = figures[rng.u32(..figures.len() as u32) as usize];
        Thing::new(figure, uniform(&mut rng, 4.5..5.3), vect(x, GAP * (0.5 + row)))
    });
    let walls = room((columns as f64 + 0.5) * GAP + 2.0, rows as f64 * GAP * 2.0)[..3].to_vec();
    Workload { walls, things: things.collect(), ..Workload::default() }
}

/// A pile of squares and hexagons.
pub fn mixed(columns: usize, rows: usize) -> Workload {
    pile(columns, rows, &[Figure::Square, Figure::Hexagon])
}

fn pyramid() -> Workload {
    let places = (0..40).flat_map(|row| (0..40 - row).map(move |i| (f64::from(row), f64::from(i))));
    let square = |(row, i): (f64, f64)| {
        Thing::new(Figure::Square, 5.0, vect(i * 10.5 + row * 5.25, 5.0 + row * 10.0))
    };
    let walls = vec![[vect(-500.0, -WALL_RADIUS), vect(1000.0, -WALL_RADIUS)]];
    Workload { friction: 0.8, walls, things: places.map(square).collect(), ..Workload::default() }
}

fn chains() -> Workload {
    let (mut rng, mut workload) = (seeded(), Workload::default());
    for chain in 0..50 {
        let tilt = Vect::for_angle(0.5 + uniform(&mut rng, -0.02..0.02));
        let along =
            |links: f64| vect(f64::from(chain) * 30.0, 0.0) + vect(tilt.y, -tilt.x) * 10.0 * links;
        for link in 0..40 {
            let below = workload.things.len();
            let above = (link > 0).then(|| below - 1);
            workload.things.push(Thing::new(Figure::Circle, 4.0, along(f64::from(link) + 0.5)));
            workload.pivots.push(Pivot { above, below, point: along(link.into()) });
        }
    }
    workload
}

fn bounce() -> Workload {
    let mut rng = seeded();
    let mut jitter =
        |most: f64| vect(uniform(&mut rng, -most..most), uniform(&mut rng, -most..most));
    let things = (0..2000).map(|i| {
        let cell = vect(f64::from(i % 50) + 0.5, f64::from(i / 50) + 0.5) * 30.0;
        Thing { velocity: jitter(60.0), ..Thing::new(Figure::Circle, 5.0, cell + jitter(5.0)) }
    });
    Workload {
        gravity: Vect::ZERO,
        elasticity: 1.0,
        friction: 0.0,
        walls: room(1500.0, 1200.0).to_vec(),
        things: things.collect(),
        ..Workload::default()
    }
}

/// A pile with what games switch on: sleeping, handlers, speed limits, a kinematic paddle and
/// removals.
pub fn game() -> String {
    let heap = pile(40, 25, &[Figure::Circle, Figure::Square, Figure::Hexagon]);
    let (mut rng, count) = (seeded(), heap.things.len());
    let mut scene = Workload { steps: 0, ..heap }.to_string();
    scene += "set space sleep_time_threshold 0.5\nhandler reject 1 2\nhandler belt 3\n\
        body paddle kinematic\nset paddle position 230 320\nset paddle angular_velocity 1\n\
        shape paddle.0 paddle box 260 8 0\n";
    for i in (0..count).step_by(10) {
        let (kind, next) = (rng.u32(1..=3), i + 1);
        scene += &format!("set b{i}.0 collision_type {kind}\nvelocity_func b{next} limit 80 5\n");
    }
    for i in rng.choose_multiple(0..count, 60) {
        scene += &format!("remove b{i}\nstep {BLOCK} {DT}\nhash\n");
    }
    scene
}
