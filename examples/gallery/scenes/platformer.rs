//! A level for the platformer controller: tiles, crates, a slope, stairs, a shaft, a ferry and ledges.

use chipmunk::geometry::Polyline;
use chipmunk::{
    Bb, BodyDef, BodyId, Error, Platformer, PlatformerDef, PlatformerInput, ShapeDef, Space, Tile,
    TileMap, Transform, Vect, vect,
};
use chipmunk_examples::Key;

use crate::input::Input;
use crate::kit::{add_thing, add_wall, block, solid};
use crate::painter::Painter;
use crate::palette::{AMBER, CORAL, LILAC, NIGHT, SLATE, TEAL};
use crate::scene::Scene;

/// `#` is rock, `l` and `h` a slope, `s` stairs, `-` a one-way ledge, `x` a crate and `o` a coin.
const MAP: [&str; 14] = [
    "#                  #",
    "# o     o      o   #",
    "####          ###  #",
    "#               #  #",
    "# --            # o#",
    "#   o           #  #",
    "#   --    o     #  #",
    "#        ---    #o #",
    "#     --     o  #  #",
    "#           --  #  #",
    "#                  #",
    "#         o        #",
    "#  x   lh###s ######",
    "####################",
];
const TILE: f64 = 40.0;
const STAIR: f64 = TILE / 5.0;
const UP: Vect = vect(0.0, -1.0);
const COIN: u64 = 1;
const HERO: u64 = 2;

#[derive(Clone)]
pub struct Level {
    hero: BodyId,
    ferry: BodyId,
    rock: Vec<Polyline>,
}

#[derive(Clone, Default)]
pub struct Game {
    controller: Platformer,
    input: PlatformerInput,
    coins: u32,
}

/// They lead down to the right from a tile's corner.
fn add_stairs(space: &mut Space<Game>, corner: Vect) -> Result<(), Error> {
    (1..5).map(f64::from).try_for_each(|stair| {
        let step = Bb::new((stair - 1.0) * TILE / 4.0, stair * STAIR, stair * TILE / 4.0, TILE);
        add_wall(space, ShapeDef::rect(step.offset(corner))).map(drop)
    })
}

fn add_props(space: &mut Space<Game>, to_world: Transform) -> Result<(), Error> {
    for (row, line) in (0..).zip(MAP) {
        for (column, letter) in (0..).zip(line.chars()) {
            let center = to_world.point([f64::from(column) + 0.5, f64::from(row) + 0.5]);
            let ledge = ShapeDef::segment(center - vect(20.0, 17.0), center + vect(20.0, -17.0))
                .radius(3.0);
            let coin = ShapeDef::circle(6.0).offset(center).sensor(true);
            match letter {
                '-' => _ = add_wall(space, ledge.one_way(UP).user_data(TEAL.into()))?,
                's' => add_stairs(space, center - vect(TILE, TILE) * 0.5)?,
                'o' => _ = add_wall(space, coin.collision_type(COIN).user_data(AMBER.into()))?,
                'x' => _ = add_thing(space, center, solid(block(30.0, 30.0), LILAC).mass(0.6))?,
                _ => {}
            }
        }
    }
    Ok(())
}

impl Scene for Level {
    type State = Game;

    const ABOUT: &str = "a hero who never sinks in, and who can climb the shaft";
    const KEYS: &str =
        "Left, Right: run   Space: jump, off walls too   Up: cling   Down: drop through";
    const PICTURE_STEP: u32 = 255;

    fn build(space: &mut Space<Game>) -> Result<Self, Error> {
        space.set_gravity([0.0, 1500.0]);
        let to_world = Transform::translate([0.0, TILE]) * Transform::scale(TILE, TILE);
        let tiles = TileMap::from_tiles(20, 14, |column, row| match MAP[row].as_bytes()[column] {
            b'#' => Tile::SOLID,
            b'l' => Tile::LOW_SLOPE,
            b'h' => Tile::HIGH_SLOPE,
            _ => Tile::EMPTY,
        })?;
        let tiles = tiles.with_transform(to_world);
        tiles.add_to(space, space.static_body(), |tile| tile.friction(1.0))?;
        add_props(space, to_world)?;
        // The walls go on above the stage.
        for x in [0.0, 800.0 - TILE] {
            add_wall(space, ShapeDef::rect(Bb::new(x, -2000.0, x + TILE, TILE)))?;
        }

        let ferry =
            space.add_body(BodyDef::kinematic().position([300.0, 126.0]).velocity([70.0, 0.0]))?;
        space.add_shape(ferry, block(80.0, 12.0).friction(1.0).user_data(LILAC.into()))?;

        let hero = space.add_body(BodyDef::dynamic(1.0, f64::INFINITY).position([70.0, 540.0]))?;
        let figure = ShapeDef::centered_rect(10.0, 18.0).radius(6.0);
        space.add_shape(hero, figure.collision_type(HERO).user_data(CORAL.into()))?;
        let handling = PlatformerDef::default().jump_height(95.0).step_height(STAIR);
        space.state_mut().controller = Platformer::new(handling)?;
        space.set_velocity_func(hero, |body, gravity, _, dt, cx| {
            cx.state.controller.update(body, cx.state.input, gravity, dt, &cx.space);
        })?;

        space.add_collision_handler(COIN, HERO).begin(|arbiter, cx| {
            cx.space.remove(arbiter.shapes()[0]);
            cx.state.coins += 1;
            false
        });
        Ok(Self { hero, ferry, rock: tiles.outlines() })
    }

    fn update(&mut self, space: &mut Space<Game>, input: &Input) -> Result<(), Error> {
        let [jump, cling, drop] =
            [Key::Space, Key::Up, Key::Down].map(|key| input.held.contains(&key));
        space.state_mut().input =
            PlatformerInput::IDLE.run(input.keys().x).jump(jump).cling(cling).drop(drop);
        let ferry = &mut space[self.ferry];
        match ferry.position().x {
            ..240.0 => ferry.set_velocity([70.0, 0.0]),
            480.0.. => ferry.set_velocity([-70.0, 0.0]),
            _ => {}
        }
        Ok(())
    }

    /// Runs right, jumps over what is in the way, and goes up the shaft from wall to wall.
    fn script(&self, space: &Space<Game>, _: u32) -> Input {
        let (Game { controller, input, .. }, hero) = (space.state(), &space[self.hero]);
        let (Vect { x, y }, velocity) = (hero.position(), hero.velocity());
        let heading = match controller.wall() {
            _ if y < 106.0 && x < 640.0 => return Input::default(),
            _ if y < 106.0 => -1.0,
            _ if x < 685.0 || controller.ground().is_some() => 1.0,
            Some(wall) => wall.normal.x,
            None => velocity.x,
        };
        let blocked =
            controller.wall().is_some() || (controller.ground().is_some() && velocity.x < 1.0);
        let jump = if blocked { !input.jump && x > 100.0 && y > 106.0 } else { input.jump };
        let arrow = if heading < 0.0 { Key::Left } else { Key::Right };
        Input::holding(&[arrow, Key::Space][..1 + usize::from(jump)])
    }

    fn draw(&self, space: &Space<Game>, painter: &mut Painter<'_>) {
        painter.region(&self.rock, SLATE);
        painter.space(space);
        let face = painter.clock.pose(&space[self.hero]).position
            + vect(3.0 * space.state().input.run, -5.0);
        for side in [-4.0, 4.0] {
            painter.stroke(face + vect(side, -1.5), face + vect(side, 1.5), 1.5, NIGHT);
        }
    }

    fn status(&self, space: &Space<Game>) -> String {
        let Game { controller, coins, .. } = space.state();
        let place = match (controller.ground(), controller.wall()) {
            (Some(_), _) => "on the ground",
            (None, Some(_)) if controller.is_clinging() => "clinging to a wall",
            (None, Some(_)) => "against a wall",
            (None, None) => "in the air",
        };
        format!("{coins} of {} coins, {place}", MAP.concat().matches('o').count())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::run::Run;

    fn placed_at(position: [f64; 2]) -> (Run<Level>, BodyId) {
        let mut run = Run::<Level>::after(0);
        let hero = run.scene().hero;
        run.space.teleport(hero, position, 0.0).unwrap();
        (run, hero)
    }

    #[test]
    fn the_hero_climbs_the_shaft_and_never_sinks_into_the_rock() {
        let (mut run, hero) = placed_at([70.0, 540.0]);
        for _ in 0..600 {
            run.follow_script(1);
            for contact in
                run.space[hero].contacts().filter(|c| c.bodies[1] == run.space.static_body())
            {
                assert!(contact.points().iter().all(|point| point.distance > -0.2), "{contact:?}");
            }
        }
        let Game { controller, coins, .. } = run.space.state();
        assert!(run.space[hero].position().y < 106.0, "{:?}", &run.space[hero]);
        assert!(controller.ground().is_some() && *coins > 0);
    }

    #[test]
    fn the_hero_clings_to_a_wall() {
        let (mut run, hero) = placed_at([745.0, 300.0]);
        run.repeat(120, &Input::holding(&[Key::Right, Key::Up]));
        assert!(run.space[hero].position().y < 310.0);
        assert!(run.scene().status(&run.space).ends_with("clinging to a wall"));
    }

    #[test]
    fn the_hero_stands_on_a_ledge_until_told_to_drop() {
        let (mut run, hero) = placed_at([420.0, 290.0]);
        run.wait(60);
        assert!(run.space[hero].position().y < 320.0);
        run.repeat(30, &Input::holding(&[Key::Down]));
        assert!(run.space[hero].position().y > 360.0);
    }
}
