//! What each scene holds.

use std::ops::Range;

use chipmunk::{Bb, Vect, vect};
use fastrand::Rng;

use super::{BLOCK, DT, Figure, Material, Pivot, Thing, WALL_RADIUS, Workload};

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

/// The workloads that resemble games: few bodies, thin terrain, the spatial hash, much asleep.
pub const GAME_LIKE: [(&str, Maker); 4] =
    [("small", small), ("hills", hills), ("hashed", hashed), ("level", level)];

const ALL_FIGURES: [Figure; 3] = [Figure::Circle, Figure::Square, Figure::Hexagon];

fn seeded() -> Rng {
    Rng::with_seed(703)
}

fn uniform(rng: &mut Rng, range: Range<f64>) -> f64 {
    range.start + rng.f64() * (range.end - range.start)
}

fn any_of(rng: &mut Rng, figures: &[Figure]) -> Figure {
    figures[rng.u32(..figures.len() as u32) as usize]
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
        let figure = any_of(&mut rng, figures);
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
            .made_of(Material::ROUGH)
    };
    let walls = vec![[vect(-500.0, -WALL_RADIUS), vect(1000.0, -WALL_RADIUS)]];
    Workload {
        ground: Material::ROUGH,
        walls,
        things: places.map(square).collect(),
        ..Workload::default()
    }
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
            .made_of(Material::ELASTIC)
    });
    Workload {
        gravity: Vect::ZERO,
        ground: Material::ELASTIC,
        walls: room(1500.0, 1200.0).to_vec(),
        things: things.collect(),
        ..Workload::default()
    }
}

/// Thin segments through the points. They are shuffled, since a row makes the tree a list.
fn terrain(points: &[Vect]) -> Workload {
    let mut walls: Vec<_> = points.windows(2).map(|ends| [ends[0], ends[1]]).collect();
    seeded().shuffle(&mut walls);
    Workload { ground: Material::ROUGH, wall_radius: 0.0, walls, ..Workload::default() }
}

/// A hundred things in a rough bowl.
fn small() -> Workload {
    let mut rng = seeded();
    let across = (-20..=20).map(|i| f64::from(i) * 10.0);
    let bowl: Vec<_> =
        across.map(|x| vect(x, x * x / 160.0 + uniform(&mut rng, -3.0..3.0))).collect();
    let things = (0..100).map(|i| {
        let x = (f64::from(i % 10) - 4.5) * 12.0 + uniform(&mut rng, -0.5..0.5);
        let y = 40.0 + f64::from(i / 10) * 12.0;
        Thing::new(any_of(&mut rng, &ALL_FIGURES), 5.0, vect(x, y))
    });
    Workload { things: things.collect(), steps: 3000, ..terrain(&bowl) }
}

/// Things one or two deep on long terrain, so that most contacts are with segments.
fn hills() -> Workload {
    let mut rng = seeded();
    let mut height = |x: f64| 20.0 * (1.0 + (x / 60.0).sin()) + uniform(&mut rng, -1.0..1.0);
    let skyline: Vec<_> =
        (0..=750).map(|i| f64::from(i) * 8.0).map(|x| vect(x, height(x))).collect();
    let things = (0..500).map(|i| {
        let position = vect(250.0 + f64::from(i) * 11.0, 55.0 + f64::from(i % 2) * 14.0);
        Thing::new(any_of(&mut rng, &ALL_FIGURES), 5.0, position)
    });
    Workload { things: things.collect(), ..terrain(&skyline) }
}

/// A heavy ball ploughs through 8,000 floating grains.
fn hashed() -> Workload {
    let mut rng = seeded();
    let circle =
        |radius, position| Thing::new(Figure::Circle, radius, position).made_of(Material::SLIPPERY);
    let grains = (0..8000).map(|i| {
        let cell = vect(f64::from(i % 160), f64::from(i / 160)) * 2.0;
        circle(0.95, cell + vect(uniform(&mut rng, -0.04..0.04), 0.0))
    });
    let ball = Thing { mass: 1e6, velocity: vect(200.0, 0.0), ..circle(8.0, vect(-30.0, 45.0)) };
    Workload {
        gravity: Vect::ZERO,
        iterations: 1,
        spatial_hash: Some((2.0, 20_000)),
        things: grains.chain([ball]).collect(),
        steps: 300,
        ..Workload::default()
    }
}

/// The middle of the top of a ledge.
fn ledge_top(column: u32, row: u32) -> Vect {
    vect(f64::from(column) * 50.0, f64::from(row) * 80.0)
}

/// A square of `side` by `side` ledges, each with a crate that is soon asleep.
pub fn crates_on_ledges(side: u32) -> Workload {
    let mut tops: Vec<_> = (0..side * side).map(|i| ledge_top(i % side, i / side)).collect();
    seeded().shuffle(&mut tops);
    let ledges = tops.iter().map(|top| Bb::new(top.x - 20.0, top.y - 10.0, top.x + 20.0, top.y));
    let crates = tops.iter().map(|&top| Thing::new(Figure::Square, 5.0, top + vect(-11.0, 4.95)));
    Workload {
        sleep_after: Some(0.1),
        ground: Material::ELASTIC,
        ledges: ledges.collect(),
        things: crates.collect(),
        ..Workload::default()
    }
}

/// 10,000 sleeping crates, and a ball that bounces for ever on each ledge of the diagonal.
fn level() -> Workload {
    const SIDE: u32 = 100;
    let mut level = Workload { steps: 3000, ..crates_on_ledges(SIDE) };
    level.things.extend((0..SIDE).map(|i| {
        Thing::new(Figure::Circle, 4.0, ledge_top(i, i) + vect(10.0, 30.0))
            .made_of(Material::ELASTIC)
    }));
    level
}

/// A level for rollback: a crate that is soon asleep on one ledge in 25, and 100 balls that bounce
/// for ever on others.
pub fn rollback_level(ledges: u32) -> Workload {
    let side = ledges.isqrt() + 1;
    let mut tops: Vec<_> = (0..ledges).map(|i| ledge_top(i % side, i / side)).collect();
    seeded().shuffle(&mut tops);
    let crates = tops
        .iter()
        .step_by(25)
        .map(|&top| Thing::new(Figure::Square, 5.0, top + vect(-11.0, 4.95)));
    let balls = (0..100).map(|i| {
        let height = 12.0 + 0.18 * i as f64;
        Thing::new(Figure::Circle, 4.0, tops[2 * i + 1] + vect(10.0, height))
            .made_of(Material::ELASTIC)
    });
    Workload {
        sleep_after: Some(0.1),
        ground: Material::ELASTIC,
        ledges: tops
            .iter()
            .map(|top| Bb::new(top.x - 20.0, top.y - 10.0, top.x + 20.0, top.y))
            .collect(),
        things: crates.chain(balls).collect(),
        steps: 60,
        ..Workload::default()
    }
}

/// A pile with what games switch on: sleeping, handlers, speed limits, a kinematic paddle and
/// removals.
pub fn game() -> String {
    let heap = pile(40, 25, &ALL_FIGURES);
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
