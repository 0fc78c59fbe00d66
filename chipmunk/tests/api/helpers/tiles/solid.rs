//! A map acts as one solid.

use std::f64::consts::TAU;

use chipmunk::BodyId;
use fastrand::Rng;

use super::*;
use crate::fixtures::{between, seeded};
use crate::seams::{any_figure, any_space, play};

/// Ground from x = -192 to 192 and y = -192 to 0: tiles of some size, or else one block.
fn rock(random: &mut Rng, is_tiled: bool, tilt: f64) -> Result<Space, Error> {
    let (mut space, count) = (any_space(random)?, [6, 12, 24][random.usize(..3)]);
    let ground = space.add_body(BodyDef::fixed().angle(tilt))?;
    let side = 192.0 / count as f64;
    let (height, first_row) = if random.bool() { (side, -192.0) } else { (-side, 0.0) };
    let place = Transform::translate([-192.0, first_row]) * Transform::scale(side, height);
    if is_tiled {
        let tiles = TileMap::from_fn(2 * count, count, |_, _| true)?.with_transform(place);
        tiles.add_to(&mut space, ground, |shape| shape)?;
    } else {
        space.add_shape(
            ground,
            ShapeDef::rect(Bb::new(-192.0, -192.0, 192.0, 0.0)).seamless(true),
        )?;
    }
    Ok(space)
}

#[test]
fn what_falls_or_is_put_in_the_rock_comes_out_as_from_one_block() -> Result<(), Error> {
    for (seed, random) in seeded(150) {
        let end = |is_tiled| -> Result<[Vect; 2], Error> {
            let random = &mut random.clone();
            let tilt = if random.bool() { 0.0 } else { between(random, 0.0, TAU) };
            let (mut space, turn) = (rock(random, is_tiled, tilt)?, Vect::for_angle(tilt));
            space.set_gravity(vect(0.0, -900.0).rotate(turn));
            let mut start = vect(between(random, -50.0, 50.0), between(random, -60.0, 40.0));
            if random.bool() {
                start = vect((start.x / 8.0).round() * 8.0, start.y.round());
            }
            let velocity = vect(between(random, -60.0, 60.0), between(random, -1500.0, 0.0));
            let def = BodyDef::dynamic(1.0, f64::INFINITY).angle(tilt).position(start.rotate(turn));
            let body = space.add_body(def.velocity(velocity.rotate(turn)))?;
            let size = between(random, 2.0, 25.0);
            space.add_shape(body, any_figure(random, size))?;
            play(&mut space, 30).map(|()| [space[body].position(), space[body].velocity()])
        };
        let (tiled, one) = (end(true)?, end(false)?);
        let is_same = tiled[0].near(one[0], 1e-3) && tiled[1].near(one[1], 1e-3);
        assert!(is_same, "seed {seed}: {tiled:?}, but {one:?} from one block");
    }
    Ok(())
}

/// A room among thick walls, with lumps of every figure in it.
fn cave(random: &mut Rng, side: f64) -> Result<TileMap, Error> {
    let tiles = TileMap::from_tiles(20, 20, |column, row| {
        let from_middle = (column as f64 - 9.5).abs().max((row as f64 - 9.5).abs());
        match from_middle {
            4.0.. => Tile::SOLID,
            3.0.. if random.bool() => any_tile(random),
            _ => Tile::EMPTY,
        }
    })?;
    let scale = Transform::scale(side, if random.bool() { side } else { -side });
    Ok(tiles.with_transform(scale * Transform::translate([-10.0, -10.0])))
}

/// How far the middle of a body is from the rock.
fn clearance(space: &Space, body: BodyId) -> f64 {
    let near = space.point_query(space[body].position(), 100.0, ShapeFilter::ALL);
    let rock = near.filter(|&(shape, _)| space[shape].body() == space.static_body());
    rock.map(|(_, hit)| hit.distance).fold(f64::INFINITY, f64::min)
}

#[test]
fn what_is_shot_or_buried_in_a_cave_ends_in_the_open() -> Result<(), Error> {
    // These come up under an inner corner, with their middle on a seam.
    let awkward = [324, 449, 738, 793].map(|seed| (seed, Rng::with_seed(seed)));
    for (seed, mut random) in seeded(40).chain(awkward) {
        let mut space = any_space(&mut random)?;
        let ground = space.static_body();
        cave(&mut random, 32.0)?.add_to(&mut space, ground, |shape| shape.friction(1.0))?;
        space.set_gravity([0.0, -900.0]);
        let (size, way) = (between(&mut random, 2.0, 12.0), Vect::for_angle(TAU * random.f64()));
        let (start, speed) = if random.bool() { (0.0, 2000.0) } else { (170.0, 0.0) };
        let def = BodyDef::from_shapes().position(way * start).angle(TAU * random.f64());
        let body = space.add_body(def.velocity(way * speed * random.f64()))?;
        space.add_shape(body, any_figure(&mut random, size).mass(1.0).friction(0.5))?;
        play(&mut space, 150)?;

        let (at, clearance) = (space[body].position(), clearance(&space, body));
        assert!(at.x.abs().max(at.y.abs()) < 128.0, "seed {seed}: at {at}");
        // The nearest opening may be a pocket that is smaller than the body.
        let normals: Vec<_> = space[body].contacts().map(|contact| contact.normal()).collect();
        let is_wedged = normals.iter().any(|a| normals.iter().any(|&b| a.dot(b) < -0.8));
        assert!(clearance > 0.0 || is_wedged, "seed {seed}: at {at}");
    }
    Ok(())
}

#[test]
fn a_crate_that_is_shoved_at_a_wall_stays_outside() -> Result<(), Error> {
    for (seed, mut random) in seeded(25) {
        let mut space = rock(&mut random, true, 0.0)?;
        let x = between(&mut random, -50.0, 50.0);
        let [light, heavy] = [(1.0, 15.0), (20.0, 50.0)].map(|(mass, y)| {
            let body = space.add_body(BodyDef::dynamic(mass, f64::INFINITY).position([x, y]))?;
            space.add_shape(body, ShapeDef::centered_rect(20.0, 20.0)).map(|_| body)
        });
        let (light, heavy) = (light?, heavy?);
        for _ in 0..30 {
            space[heavy].set_velocity([0.0, -200.0]);
            space.step(1.0 / 60.0)?;
        }
        space.remove(heavy)?;
        play(&mut space, 80)?;
        assert!(space[light].position().y > 9.8, "seed {seed}: {}", space[light].position());
    }
    Ok(())
}

#[test]
fn a_stack_across_a_seam_stands_and_sleeps() -> Result<(), Error> {
    for (seed, mut random) in seeded(10) {
        let mut space = any_space(&mut random)?;
        space.set_gravity([0.0, 900.0]);
        space.set_sleep_time_threshold(0.5);
        let (ground, x) = (space.static_body(), between(&mut random, 54.0, 74.0));
        let floor = map(&["####"])?.with_transform(Transform::scale(32.0, 32.0));
        floor.add_to(&mut space, ground, |shape| shape.friction(1.0))?;
        let mut top = ground;
        for y in [-11.0, -32.0, -53.0] {
            let def = BodyDef::from_shapes().angle(between(&mut random, -0.02, 0.02));
            top = space.add_body(def.position([x, y]))?;
            space.add_shape(top, ShapeDef::centered_rect(20.0, 20.0).mass(1.0).friction(0.7))?;
        }
        play(&mut space, 120)?;
        let at = space[top].position();
        assert!(space[top].is_sleeping() && at.near(vect(x, -50.0), 2.0), "seed {seed}: {at}");
    }
    Ok(())
}

#[test]
fn what_slides_down_slopes_gains_speed_evenly() -> Result<(), Error> {
    for (seed, mut random) in seeded(60) {
        let run = random.usize(1..=2);
        let ramp = [&[Tile::SLOPE][..], &[Tile::LOW_SLOPE, Tile::HIGH_SLOPE]][run - 1];
        let [flip_x, flip_y] = [random.bool(), random.bool()];
        let tiles = TileMap::from_tiles(12 * run, 12, |column, row| {
            let x = if flip_x { 12 * run - 1 - column } else { column };
            let height = if flip_y { row } else { 11 - row };
            let tile = if height == x / run { ramp[x % run] } else { (height < x / run).into() };
            let tile = if flip_x { tile.flip_x() } else { tile };
            if flip_y { tile.flip_y() } else { tile }
        })?;
        let mut space = space_of(&tiles.with_transform(Transform::scale(32.0, 32.0)))?;
        let [right, up] = [flip_x, !flip_y].map(|is_flipped| if is_flipped { -1.0 } else { 1.0 });
        let uphill = vect(right * run as f64, up).normalize();
        let normal = vect(-right, up * run as f64).normalize();
        space.set_gravity([0.0, -900.0 * up]);

        let middle = vect(192.0 * run as f64, 192.0);
        let start = middle
            + uphill * between(&mut random, 50.0, 100.0)
            + normal * between(&mut random, 9.9, 30.0);
        let def = BodyDef::dynamic(1.0, f64::INFINITY).position(start).angle(uphill.to_angle());
        let body = space.add_body(def)?;
        space.add_shape(body, any_figure(&mut random, 10.0))?;
        play(&mut space, 40)?;
        let expected = uphill * (space.gravity().dot(uphill) * 40.0 / 60.0);
        assert!(space[body].velocity().near(expected, 1e-3), "seed {seed}");
    }
    Ok(())
}

#[test]
fn one_way_tiles_hold_what_comes_from_their_top() -> Result<(), Error> {
    let ledge = Tile::SOLID.one_way();
    let tops = [
        (ledge, -Vect::Y),
        (ledge.flip_y(), Vect::Y),
        (ledge.transpose(), -Vect::X),
        (ledge.flip_y().transpose(), Vect::X),
    ];
    for ((tile, top), scale) in tops.into_iter().flat_map(|it| [(it, 32.0), (it, -32.0)]) {
        let place = Transform::scale(32.0, scale) * Transform::translate([-0.5, -0.5]);
        let mut space = space_of(&TileMap::from_tiles(1, 1, |_, _| tile)?.with_transform(place))?;
        let up = place.vect(top).normalize();
        space.set_gravity(up * -900.0);
        let body =
            space.add_body(BodyDef::dynamic(1.0, 1.0).position(up * -30.0).velocity(up * 350.0))?;
        space.add_shape(body, ShapeDef::circle(5.0))?;
        play(&mut space, 90)?;
        assert!(
            space[body].position().near(up * 21.0, 0.2),
            "{tile:?}: {}",
            space[body].position()
        );
    }
    Ok(())
}

#[test]
fn each_tile_has_its_material_and_rock_under_water_is_solid() -> Result<(), Error> {
    const WATER: u8 = 7;
    let tiles = TileMap::from_tiles(9, 9, |_, row| {
        Tile::SOLID.with_material(if row < 5 { WATER } else { 0 })
    })?
    .with_transform(Transform::scale(32.0, 32.0))
    .with_material(0, |shape| shape.friction(0.5).radius(1.0))
    .with_material(WATER, |shape| shape.sensor(true));
    let mut space = space_of(&tiles)?;
    for row in 0..9 {
        let at = [144.0, 16.0 + 32.0 * f64::from(row)];
        let (shape, _) = space.point_query(at, 0.0, ShapeFilter::ALL).next().unwrap();
        let expected = if row < 5 { (true, 0.0) } else { (false, 0.5) };
        assert_eq!((space[shape].is_sensor(), space[shape].friction()), expected);
    }
    space.set_gravity([0.0, 900.0]);
    let stone = space.add_body(BodyDef::dynamic(1.0, 1.0).position([144.0, 0.0]))?;
    space.add_shape(stone, ShapeDef::circle(5.0))?;
    play(&mut space, 120)?;
    assert!(space[stone].position().near(vect(144.0, 154.0), 0.2), "{}", space[stone].position());
    Ok(())
}

#[test]
fn no_sight_line_between_the_middles_of_tiles_leads_through_the_rock() -> Result<(), Error> {
    let mut random = Rng::with_seed(8);
    let tiles = TileMap::from_fn(12, 12, |_, _| random.u8(..5) == 0)?;
    let space = space_of(&tiles.clone().with_transform(Transform::scale(32.0, 32.0)))?;
    let middle = |(x, y): (usize, usize)| vect(x as f64 + 0.5, y as f64 + 0.5) * 32.0;
    for (x, y) in (0..11).flat_map(|x| (0..11).map(move |y| (x, y))) {
        for [a, b] in [[(x, y), (x + 1, y + 1)], [(x + 1, y), (x, y + 1)]] {
            for (from, to) in
                [(a, b), (b, a)].into_iter().filter(|(_, to)| tiles.is_solid(to.0, to.1))
            {
                let hit =
                    space.segment_query_first(middle(from), middle(to), 0.0, ShapeFilter::ALL);
                assert!(hit.is_some(), "{from:?} to {to:?}");
            }
        }
    }
    Ok(())
}
