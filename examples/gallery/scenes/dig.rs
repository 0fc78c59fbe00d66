//! Ground kept as a grid of numbers, whose outline marching squares traces anew after each bite.

use chipmunk::geometry::{Polyline, PolylineSet, march_soft};
use chipmunk::{Bb, BodyDef, BodyId, Error, ShapeDef, Space, Vect, vect};

use crate::input::Input;
use crate::kit::{add_line, add_room, add_thing, solid};
use crate::painter::Painter;
use crate::palette::{CHALK, glass, rainbow};
use crate::scene::Scene;

/// It reaches past the stage, so that every outline closes.
const BOUNDS: Bb = Bb::new(-20.0, 100.0, 820.0, 620.0);
const CELL: f64 = 10.0;
const COLUMNS: usize = 85;
const ROWS: usize = 53;
const SPADE: f64 = 28.0;
const CAVE: Vect = vect(520.0, 470.0);

#[derive(Clone)]
pub struct Dig {
    /// How far each point of the grid lies inside the ground. It is negative in the air.
    depths: Vec<f64>,
    outlines: Vec<Polyline>,
    ground: BodyId,
    balls: Vec<BodyId>,
    spade: Vect,
}

fn grid() -> impl Iterator<Item = Vect> {
    let cell = |i| vect((i % COLUMNS) as f64, (i / COLUMNS) as f64);
    (0..COLUMNS * ROWS).map(move |i| vect(BOUNDS.l, BOUNDS.b) + cell(i) * CELL)
}

fn first_depth(point @ Vect { x, y }: Vect) -> f64 {
    let surface = y - 215.0 - 45.0 * ((x - 260.0) / 120.0).cos();
    let cave = vect((x - CAVE.x) / 2.6, y - CAVE.y).length() - 62.0;
    let pocket = point.dist(vect(140.0, 440.0)) - 45.0;
    [surface, cave, pocket, x + 15.0, 815.0 - x, 615.0 - y].into_iter().fold(f64::MAX, f64::min)
}

impl Dig {
    fn trace(&mut self, space: &mut Space) -> Result<(), Error> {
        let sample = |Vect { x, y }| {
            let [column, row] = [x - BOUNDS.l, y - BOUNDS.b].map(|v| (v / CELL).round() as usize);
            self.depths[row * COLUMNS + column]
        };
        let mut lines = PolylineSet::new();
        march_soft(BOUNDS, COLUMNS, ROWS, 0.0, |a, b| lines.collect_segment(a, b), sample)?;
        self.outlines = lines.simplify(0.4)?.into();

        // The old segments go with their body.
        space.remove(self.ground)?;
        self.ground = space.add_body(BodyDef::fixed())?;
        self.outlines.iter().try_for_each(|line| add_line(space, self.ground, line, 0x8a7565))
    }

    fn in_the_cave(&self, space: &Space) -> usize {
        self.balls.iter().filter(|&&ball| space[ball].position().y > CAVE.y - 62.0).count()
    }
}

impl Scene for Dig {
    type State = ();

    const ABOUT: &str = "marching squares turns a grid into ground";
    const KEYS: &str = "Mouse: dig";
    const PICTURE_STEP: u32 = 185;

    fn build(space: &mut Space) -> Result<Self, Error> {
        add_room(space)?;
        let mut balls = Vec::new();
        for i in 0..60 {
            let place = vect(180.0 + 15.0 * f64::from(i % 12), 150.0 + 15.0 * f64::from(i / 12));
            let ball = solid(ShapeDef::circle(7.0), rainbow(i % 12 / 2)).friction(0.1);
            balls.push(add_thing(space, place, ball)?);
        }
        let (depths, ground) =
            (grid().map(first_depth).collect(), space.add_body(BodyDef::fixed())?);
        let mut dig = Self { depths, outlines: Vec::new(), ground, balls, spade: Vect::ZERO };
        dig.trace(space).map(|()| dig)
    }

    fn update(&mut self, space: &mut Space, input: &Input) -> Result<(), Error> {
        let last = std::mem::replace(&mut self.spade, input.mouse);
        if !input.tool {
            return Ok(());
        }
        // The whole way since the last step is dug, however fast the mouse moves.
        for (depth, point) in self.depths.iter_mut().zip(grid()) {
            let nearest = if last == input.mouse {
                last
            } else {
                point.closest_point_on_segment(last, input.mouse)
            };
            *depth = depth.min(point.dist(nearest) - SPADE);
        }
        self.trace(space)
    }

    fn script(&self, _: &Space, step: u32) -> Input {
        let share = (f64::from(step) / 60.0 - 1.0).clamp(0.0, 1.0);
        let bend = vect(0.0, 110.0 * share * (1.0 - share));
        Input::pointing(
            vect(430.0, 440.0).lerp(vect(260.0, 255.0), share) + bend,
            (60..=120).contains(&step),
        )
    }

    fn draw(&self, space: &Space, painter: &mut Painter<'_>) {
        painter.region(&self.outlines, 0x4a3f3b);
        painter.space(space);
        if self.spade.y > BOUNDS.b {
            painter.disc(self.spade, SPADE, glass(CHALK, 235));
        }
    }

    fn status(&self, space: &Space) -> String {
        format!("{} of {} balls in the cave", self.in_the_cave(space), self.balls.len())
    }
}

#[test]
fn the_balls_reach_the_cave_only_through_a_tunnel() {
    let mut run = crate::run::Run::<Dig>::after(0);
    run.wait(120);
    assert_eq!(run.scene().in_the_cave(&run.space), 0);
    let run = crate::run::Run::<Dig>::after(420);
    assert!(run.scene().in_the_cave(&run.space) > 45, "{}", run.scene().status(&run.space));
}
