//! Rounded shapes have their true centre and moment.

use chipmunk::{BodyDef, Error, ShapeDef, Space, Vect, vect};

use super::{Maker, corrected};
use crate::fixtures::seeded;

#[test]
fn the_measures_of_rounded_shapes_are_those_of_the_points_in_them() -> Result<(), Error> {
    const SAMPLES: i32 = 70;
    for (seed, random) in seeded(16) {
        let mut maker = Maker::new(random);
        let mut space = corrected();
        let body = space.add_body(BodyDef::from_shapes())?;
        let shape = space.add_shape(body, maker.figure().radius(1.0).mass(2.0))?;
        if maker.random.bool() {
            space.set_shape_radius(shape, 1.0 + maker.length(9))?;
        }
        let bb = space[shape].bb();
        let samples = (0..SAMPLES * SAMPLES).map(|index| {
            let [x, y] = [index % SAMPLES, index / SAMPLES]
                .map(|it| (f64::from(it) + maker.random.f64()) / f64::from(SAMPLES));
            vect(bb.l + x * bb.width(), bb.b + y * bb.height())
        });
        let inside: Vec<_> =
            samples.filter(|&it| space[shape].point_query(it).distance < 0.0).collect();
        let count = inside.len() as f64;
        let area = bb.area() * count / f64::from(SAMPLES * SAMPLES);
        let center = inside.iter().copied().sum::<Vect>() * (1.0 / count);
        let moment = 2.0 * inside.iter().map(|it| it.dist_sq(center)).sum::<f64>() / count;
        assert!((space[shape].area() / area - 1.0).abs() < 0.02, "seed {seed}");
        assert!(space[body].center_of_gravity().near(center, 0.02 * moment.sqrt()), "seed {seed}");
        assert!((space[body].moment() / moment - 1.0).abs() < 0.03, "seed {seed}");
    }
    Ok(())
}

#[test]
fn switching_weighs_shapes_again_but_keeps_what_was_set_by_hand() -> Result<(), Error> {
    let build = |mut space: Space| {
        let bodies = [(); 4].map(|()| space.add_body(BodyDef::from_shapes())).map(Result::unwrap);
        for body in bodies {
            let wedge = ShapeDef::polygon([[0.0, 0.0], [9.0, 0.0], [0.0, 2.0]]);
            space.add_shape(body, wedge.radius(10.0).mass(1.0))?;
            space
                .add_shape(body, ShapeDef::segment([0.0, 0.0], [0.0, 7.0]).radius(3.0).mass(2.0))?;
        }
        space[bodies[1]].set_moment(f64::INFINITY)?;
        space[bodies[2]].set_mass(50.0)?;
        space.detach(bodies[3])?;
        Ok::<_, Error>(space)
    };
    let measures = |space: &Space| -> Vec<_> {
        space
            .bodies()
            .map(|it| (it.mass(), it.moment(), it.center_of_gravity(), it.position()))
            .collect()
    };
    let (mut space, [off, on]) =
        (build(Space::new())?, [build(Space::new())?, build(corrected())?]);
    assert_ne!(measures(&off), measures(&on));
    space.set_corrections(true);
    assert_eq!(measures(&space), measures(&on));
    space.set_corrections(false);
    assert_eq!(measures(&space), measures(&off));
    Ok(())
}
