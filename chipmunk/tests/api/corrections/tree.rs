//! A tree that is sorted anew as it grows still finds everything, and is still copied exactly.

use chipmunk::{Bb, BodyDef, Error, ShapeDef, ShapeFilter, ShapeId, Space, Stepper, vect};

use super::corrected;
use crate::fixtures::{run, seeded};

#[test]
fn rows_of_shapes_survive_queries_clones_and_snapshots() -> Result<(), Error> {
    for (seed, mut random) in seeded(4) {
        let mut space = if random.bool() { corrected() } else { Space::new() };
        space.set_gravity([0.0, -100.0]);
        space.set_sleep_time_threshold(0.1);
        let (mut tiles, mut saved) = (Vec::<ShapeId>::new(), Vec::new());
        for round in 0..12 {
            let everywhere = ShapeDef::centered_rect(9000.0, 900.0).sensor(true);
            tiles.push(space.add_shape(space.static_body(), everywhere)?);
            for x in (0..40).map(|column| f64::from(round * 40 + column) * 4.0) {
                let tile = ShapeDef::centered_rect(4.0, 4.0).offset([x, 0.0]);
                tiles.push(space.add_shape(space.static_body(), tile)?);
                if round < 2 {
                    let ball = space.add_body(BodyDef::dynamic(1.0, 1.0).position([x, 4.0]))?;
                    space.add_shape(ball, ShapeDef::circle(1.9))?;
                }
            }
            for _ in 0..5 {
                space.remove(tiles.swap_remove(random.usize(0..tiles.len())))?;
            }
            space.set_corrections(space.corrections() || round == 4);

            let mut twin = space.clone();
            twin.set_stepper(Stepper::Tuned);
            run(&mut space, 3);
            run(&mut twin, 3);
            assert_eq!(space.checksum(), twin.checksum(), "seed {seed}");
            saved.push((space.snapshot(), space.checksum()));

            let window = Bb::for_circle(vect(random.f64() * f64::from(round) * 160.0, 0.0), 30.0);
            let expected = space.shapes().filter(|it| it.bb().intersects(window)).count();
            assert_eq!(space.bb_query(window, ShapeFilter::ALL).count(), expected, "seed {seed}");
        }
        random.shuffle(&mut saved);
        for (snapshot, checksum) in saved {
            space.restore(&snapshot);
            assert_eq!(space.checksum(), checksum, "seed {seed}");
        }
    }
    Ok(())
}
