//! Random levels, as an editor makes them. All of a course's ground can be walked from end to end.

use chipmunk::{Tile, TileMap};
use fastrand::Rng;

use super::*;

/// Under a bridge lies a pit this deep, from which the hero can jump back up.
const PIT: f64 = 48.0;
/// The hero's `step_height`.
pub const STEP: f64 = 8.0;

/// A straight stretch of one-way platform, in its body's coordinates.
pub struct Ledge {
    pub body: BodyId,
    pub ends: [Vect; 2],
}

pub struct Course {
    pub random: Rng,
    /// The outline of the solid ground from the left, give or take a bump.
    pub profile: Vec<Vect>,
    /// The names of its sections, and where each starts.
    pub sections: Vec<(f64, &'static str)>,
    pub pits: Vec<Bb>,
    pub ledges: Vec<Ledge>,
    /// The platforms that are to turn back every second.
    pub movers: Vec<BodyId>,
    /// Whether one-way platforms go by the handler, in place of the property.
    by_handler: bool,
}

type Section = fn(&mut Course, &mut Level) -> Result<(), Error>;

impl Course {
    /// It starts at the origin, and has a wall at each end.
    pub fn build(level: &mut Level, mut random: Rng) -> Result<Self, Error> {
        const SECTIONS: [(&str, Section); 11] = [
            ("tiles", Course::tiles),
            ("tile map", Course::tile_map),
            ("ramp", Course::ramp),
            ("ramp on a floor", Course::ramp_on_a_floor),
            ("stairs", Course::stairs),
            ("rounded pieces", Course::rounded_pieces),
            ("bumps", Course::bumps),
            ("chain", Course::chain),
            ("bridge", Course::bridge),
            ("machines", Course::machines),
            ("tunnel", Course::tunnel),
        ];
        let by_handler = random.u8(..4) == 0;
        let (sections, pits, ledges, movers) = Default::default();
        let profile = vec![Vect::ZERO];
        let mut course = Self { random, profile, sections, pits, ledges, movers, by_handler };
        course.wall(level, -32.0)?;
        course.block(level, 48.0, |def| def)?;
        for _ in 0..6 {
            let (name, section) = course.pick(&SECTIONS);
            course.sections.push((course.end().x, name));
            section(&mut course, level)?;
        }
        course.block(level, 48.0, |def| def)?;
        course.wall(level, 0.0)?;
        Ok(course)
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.random.u32(..choices.len() as u32) as usize]
    }

    /// Half of these are whole, as most of an editor's numbers are.
    pub fn number(&mut self, from: f64, to: f64) -> f64 {
        let number = from + (to - from) * self.random.f64();
        if self.random.bool() { number.round().clamp(from, to) } else { number }
    }

    pub fn end(&self) -> Vect {
        self.profile[self.profile.len() - 1]
    }

    /// The lowest and the highest ground within `reach` of a place.
    pub fn heights_near(&self, x: f64, reach: f64) -> [f64; 2] {
        let near =
            self.profile.windows(2).filter(|it| it[0].x <= x + reach && x - reach <= it[1].x);
        let heights = near.flat_map(|ends| {
            let share =
                |x: f64| ((x - ends[0].x) / (ends[1].x - ends[0].x).max(1e-9)).clamp(0.0, 1.0);
            [x - reach, x + reach].map(|x| ends[0].lerp(ends[1], share(x)).y)
        });
        heights.fold([f64::MAX, f64::MIN], |[low, high], y| [low.min(y), high.max(y)])
    }

    fn go(&mut self, right: f64, up: f64) -> [Vect; 2] {
        let from = self.end();
        self.profile.push(from + vect(right, up));
        [from, self.end()]
    }

    fn wall(&mut self, level: &mut Level, offset: f64) -> Result<(), Error> {
        let Vect { x, y } = self.end() + vect(offset, 0.0);
        for bottom in (-1..12).map(|row| y + f64::from(row) * 32.0) {
            level.add_block(x, bottom, x + 32.0, bottom + 32.0)?;
        }
        level.add_block(x, y + 384.0, x + 32.0, y + 1e5)
    }

    fn block(
        &mut self,
        level: &mut Level,
        width: f64,
        dress: impl Fn(ShapeDef) -> ShapeDef,
    ) -> Result<(), Error> {
        let [from, to] = self.go(width, 0.0);
        level.add(dress(level.rect(from.x, from.y - 64.0, to.x, to.y)))
    }

    fn tiles(&mut self, level: &mut Level) -> Result<(), Error> {
        let width = self.pick(&[8.0, 16.0, 32.0]);
        (0..self.random.u8(2..6)).try_for_each(|_| self.block(level, width, |def| def))
    }

    /// A hill of slopes on two rows of rock.
    fn tile_map(&mut self, level: &mut Level) -> Result<(), Error> {
        let steep: &[_] = &[(Tile::SLOPE, 32.0)];
        let gentle: &[_] = &[(Tile::LOW_SLOPE, 16.0), (Tile::HIGH_SLOPE, 16.0)];
        let mut hill = self.pick(&[steep, gentle]).to_vec();
        hill.extend(self.random.bool().then_some((Tile::SOLID, 0.0)));
        let down = self.pick(&[steep, gentle]).iter().rev();
        hill.extend(down.map(|&(tile, rise)| (tile.flip_x(), -rise)));

        let corner = level.flip(self.end() + vect(0.0, 32.0));
        let place = Transform::translate(corner) * Transform::scale(32.0, -32.0 * level.up);
        hill.iter().for_each(|&(_, rise)| _ = self.go(32.0, rise));
        let tile = |column: usize, row| if row == 0 { hill[column].0 } else { Tile::SOLID };
        let tiles = TileMap::from_tiles(hill.len(), 3, tile)?.with_transform(place);
        let ground = level.space.static_body();
        tiles.add_to(&mut level.space, ground, |shape| shape.friction(1.0)).map(drop)
    }

    /// Up or down, by as much as 45°.
    fn slope(&mut self, width: f64) -> f64 {
        let any = self.number(-width, width);
        self.pick(&[any, any, width, -width, width / 2.0, -width / 2.0])
    }

    fn ramp(&mut self, level: &mut Level) -> Result<(), Error> {
        let width = self.pick(&[16.0, 32.0]);
        let rise = self.slope(width);
        for _ in 0..self.random.u8(1..4) {
            let [from, to] = self.go(width, rise);
            let corners = [from, to, to - vect(0.0, 64.0), from - vect(0.0, 64.0)];
            level.add(ShapeDef::polygon(corners.map(|corner| level.flip(corner))))?;
        }
        Ok(())
    }

    /// A floor that runs on under a ramp, both of them segments.
    fn ramp_on_a_floor(&mut self, level: &mut Level) -> Result<(), Error> {
        let (rise, start) = (self.slope(32.0), self.end());
        if rise > 0.0 {
            self.go(32.0, 0.0);
        }
        let [from, to] = self.go(32.0, rise);
        if rise <= 0.0 {
            self.go(32.0, 0.0);
        }
        let low = from.y.min(to.y);
        level.add_chain(&[[start.x, low], [self.end().x, low]])?;
        level.add_chain(&[from.into(), to.into()])
    }

    fn stairs(&mut self, level: &mut Level) -> Result<(), Error> {
        let any = self.number(0.05, STEP);
        let rise = self.pick(&[0.5, any, any, STEP]) * self.pick(&[1.0, -1.0]);
        let tread = self.number(10.0, 32.0);
        // On a slope, a box is higher than the ground at the foot of a stair.
        self.block(level, 24.0, |def| def)?;
        for _ in 0..self.random.u8(1..5) {
            self.go(0.0, rise);
            self.block(level, tread, |def| def)?;
        }
        self.block(level, 24.0, |def| def)
    }

    fn rounded_pieces(&mut self, level: &mut Level) -> Result<(), Error> {
        let radius = self.number(1.0, 6.0);
        self.block(level, 24.0, |def| def)?;
        for _ in 0..self.random.u8(1..4) {
            let any = self.number(-STEP / 2.0, STEP / 2.0);
            let rise = self.pick(&[0.0, any]);
            self.go(0.0, rise);
            let [from, to] = self.go(32.0, 0.0);
            let inner = level.rect(from.x + radius, from.y - 64.0, to.x - radius, to.y - radius);
            level.add(inner.radius(radius))?;
        }
        self.block(level, 24.0, |def| def)
    }

    /// Pebbles and boulders that stick out of a floor.
    fn bumps(&mut self, level: &mut Level) -> Result<(), Error> {
        for _ in 0..2 {
            let (radius, height) = (self.number(2.0, 30.0), self.number(0.2, STEP));
            let center = self.end() + vect(32.0, height.min(radius) - radius);
            level.add(ShapeDef::circle(radius).offset(level.flip(center)))?;
            self.block(level, 64.0, |def| def)?;
        }
        Ok(())
    }

    fn chain(&mut self, level: &mut Level) -> Result<(), Error> {
        let (radius, has_neighbors) = (self.pick(&[0.0, 0.0, 2.0]), self.random.bool());
        let mut points = vec![self.end() - vect(9.0, 0.0), self.end()];
        for _ in 0..self.random.u8(2..7) {
            let width = self.number(4.0, 40.0);
            let rise = self.slope(width);
            points.push(self.go(width, rise)[1]);
        }
        points.push(self.end() + vect(9.0, 0.0));
        points.windows(4).try_for_each(|points| {
            let [before, a, b, after] =
                [0, 1, 2, 3].map(|at| level.flip(points[at] - vect(0.0, radius)));
            let segment = ShapeDef::segment(a, b).radius(radius);
            level.add(if has_neighbors { segment.neighbors(before, after) } else { segment })
        })
    }

    /// Flush one-way pieces from one point to another.
    fn ledge(&mut self, level: &mut Level, body: BodyId, ends: [Vect; 2]) -> Result<(), Error> {
        let (thickness, count) = (self.pick(&[0.0, 6.0, 16.0]), self.random.u8(1..5));
        for piece in 0..count {
            let [a, b] = [piece, piece + 1]
                .map(|at| ends[0].lerp(ends[1], f64::from(at) / f64::from(count)));
            let corners =
                [a, b, b - vect(0.0, thickness), a - vect(0.0, thickness)].map(|at| level.flip(at));
            let def = if thickness == 0.0 {
                ShapeDef::segment(corners[0], corners[1])
            } else {
                ShapeDef::polygon(corners)
            };
            let def = if self.by_handler {
                def.collision_type(ONE_WAY)
            } else {
                def.one_way([0.0, level.up])
            };
            level.space.add_shape(body, def.friction(1.0))?;
        }
        self.ledges.push(Ledge { body, ends });
        Ok(())
    }

    fn bridge(&mut self, level: &mut Level) -> Result<(), Error> {
        let (from, rise) = (self.end(), self.pick(&[0.0, 0.0, 16.0, -16.0]));
        level.add_block(from.x - 8.0, from.y - 96.0, from.x, from.y - 16.0)?;
        self.go(0.0, -PIT);
        self.block(level, 96.0, |def| def)?;
        let [_, to] = self.go(0.0, PIT + rise);
        level.add_block(to.x, to.y - 96.0, to.x + 8.0, to.y - 16.0)?;
        self.pits.push(Bb::new(from.x, from.y - PIT - 1.0, to.x, from.y.max(to.y)));
        self.ledge(level, level.space.static_body(), [from, to])
    }

    /// A conveyor, and hatches that are bodies of their own.
    fn machines(&mut self, level: &mut Level) -> Result<(), Error> {
        let belt = self.pick(&[-20.0, 20.0]);
        self.block(level, 32.0, |def| def.surface_velocity([belt, 0.0]))?;
        for _ in 0..2 {
            let ([from, to], hatch) =
                (self.go(32.0, 0.0), level.space.add_body(BodyDef::kinematic())?);
            level
                .space
                .add_shape(hatch, level.rect(from.x, from.y - 64.0, to.x, to.y).friction(1.0))?;
        }
        Ok(())
    }

    /// It may be just as high as the hero.
    fn tunnel(&mut self, level: &mut Level) -> Result<(), Error> {
        let Vect { x, y } =
            self.end() + vect(32.0, 2.0 * level.half_height + self.pick(&[0.0, 2.0]));
        for left in [x, x + 16.0] {
            level.add_block(left, y, left + 16.0, y + 16.0)?;
        }
        (0..3).try_for_each(|_| self.block(level, 32.0, |def| def))
    }

    /// Adds ledges, lifts, seesaws and ferries, too high to crush anything against the ground.
    pub fn add_platforms(&mut self, level: &mut Level) -> Result<(), Error> {
        for x in (1..).map(|index| f64::from(index) * 160.0) {
            if x > self.end().x - 160.0 {
                return Ok(());
            }
            let [_, ground] = self.heights_near(x, 160.0);
            let (def, height) = match self.random.u8(..4) {
                0 => (BodyDef::fixed(), self.number(4.0, 70.0)),
                1 => (
                    BodyDef::kinematic().velocity(level.flip([0.0, self.number(20.0, 120.0)])),
                    10.0,
                ),
                2 => (BodyDef::kinematic().velocity([self.number(20.0, 50.0), 0.0]), 60.0),
                _ => (BodyDef::kinematic().angle(-0.4).angular_velocity(0.8), 70.0),
            };
            let body = level.space.add_body(def.position(level.flip([x, ground + height])))?;
            if height >= 60.0 && self.random.u8(..3) == 0 {
                let place = level.flip([x, ground + 130.0]);
                level.space[body].set_position(place);
                level.space.add_shape(body, level.rect(-40.0, -20.0, 40.0, 0.0).friction(1.0))?;
            } else {
                self.ledge(level, body, [vect(-40.0, 0.0), vect(40.0, 0.0)])?;
            }
            self.movers.push(body);
        }
        Ok(())
    }
}
