//! Plays a small game, and prints its checksum every second. `.ci/targets` compares that between
//! platforms, for what the scenes cannot hold because C lacks it: heroes, tiles, one-way platforms
//! and guarded bodies.

use anyhow::{Result, ensure};
use chipmunk::{
    BodyDef, BodyId, Platformer, PlatformerDef, PlatformerInput, ShapeDef, Space, Tile, TileMap,
    Transform,
};
use fastrand::Rng;

const LEVEL: [&str; 8] = [
    "################",
    "#..............#",
    "#..............#",
    "#..............#",
    "#..--......--..#",
    "#..............#",
    "#.=..lh#s......#",
    "################",
];

type Game = Space<Vec<(Platformer, PlatformerInput)>>;

fn add_level(space: &mut Game) -> Result<()> {
    let tile = |column: usize, row: usize| match LEVEL[row].as_bytes()[column] {
        b'#' => Tile::SOLID,
        b'=' => Tile::HALF,
        b'-' => Tile::HALF.one_way(),
        b'l' => Tile::LOW_SLOPE,
        b'h' => Tile::HIGH_SLOPE,
        b's' => Tile::SLOPE.flip_x(),
        _ => Tile::EMPTY,
    };
    let tiles = TileMap::from_tiles(16, 8, tile)?.with_transform(Transform::scale(32.0, 32.0));
    let ground = space.static_body();
    tiles.add_to(space, ground, |shape| shape.friction(1.0).elasticity(1.0))?;
    space.add_shape(ground, ShapeDef::circle(12.0).offset([400.0, 230.0]).elasticity(1.0))?;

    let wheel =
        space.add_body(BodyDef::kinematic().position([256.0, 110.0]).angular_velocity(0.3))?;
    space.add_shape(wheel, ShapeDef::centered_rect(90.0, 6.0).one_way([0.0, -1.0]))?;
    Ok(())
}

fn add_hero(space: &mut Game, x: f64, figure: ShapeDef) -> Result<BodyId> {
    let index = space.state().len();
    let hero = Platformer::new(PlatformerDef::default().step_height(16.0))?;
    space.state_mut().push((hero, PlatformerInput::IDLE));
    let body = space.add_body(BodyDef::dynamic(1.0, f64::INFINITY).position([x, 60.0]))?;
    space.add_shape(body, figure)?;
    space.set_velocity_func(body, move |body, gravity, _, dt, cx| {
        let (hero, input) = &mut cx.state[index];
        hero.update(body, *input, gravity, dt, &cx.space);
    })?;
    Ok(body)
}

fn add_bullet(space: &mut Game, y: f64, figure: ShapeDef) -> Result<BodyId> {
    let flight = BodyDef::from_shapes().position([60.0, y]).velocity([4000.0, 700.0]);
    let body = space.add_body(flight.angular_velocity(9.0).tunneling_guard(true))?;
    space.add_shape(body, figure.mass(0.01).elasticity(0.95))?;
    Ok(body)
}

fn main() -> Result<()> {
    for corrections in [false, true] {
        let mut space = Game::with_state(Vec::new());
        space.set_gravity([0.0, 1500.0]);
        space.set_corrections(corrections);
        add_level(&mut space)?;
        let bodies = [
            add_hero(&mut space, 110.0, ShapeDef::centered_rect(20.0, 30.0))?,
            add_hero(&mut space, 250.0, ShapeDef::circle(10.0))?,
            add_hero(&mut space, 390.0, ShapeDef::segment([0.0, -5.0], [0.0, 5.0]).radius(10.0))?,
            add_bullet(&mut space, 90.0, ShapeDef::circle(3.0))?,
            add_bullet(&mut space, 110.0, ShapeDef::centered_rect(8.0, 5.0))?,
        ];
        let mut random = Rng::with_seed(1);
        for step in 1..=600 {
            for (_, input) in space.state_mut().iter_mut().filter(|_| step % 15 == 0) {
                let run = PlatformerInput::IDLE.run(random.i8(-1..=1).into());
                *input = run.jump(random.bool()).drop(random.u8(..6) == 0);
            }
            space.step(1.0 / 60.0)?;
            if step % 60 == 0 {
                println!("corrections {corrections}, step {step}: {:016x}", space.checksum());
            }
        }
        let is_inside = |body: &BodyId| (32.0..224.0).contains(&space[*body].position().y);
        ensure!(bodies.iter().all(is_inside), "a body has left the level, and so proves little");
    }
    Ok(())
}
