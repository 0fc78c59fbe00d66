//! Springs report what they gave, and give no more than their `max_force`.

use chipmunk::{BodyDef, ConstraintDef, Error, Stepper, Vect};

use super::corrected;
use crate::fixtures::{DT, bits, run, seeded};

#[test]
fn a_spring_reports_the_size_of_its_impulse_which_keeps_to_its_limit() -> Result<(), Error> {
    let mut limited = 0;
    for (seed, mut random) in seeded(20) {
        let mut space = corrected();
        let mut springs = Vec::new();
        for _ in 0..9 {
            let (is_rotary, has_limit) = (random.bool(), random.bool());
            let mut number = |most: f64| random.f64() * most;
            let def = BodyDef::dynamic(2.0, 3.0).position([number(9.0), 1.0]).angle(number(4.0));
            let body =
                space.add_body(def.velocity([number(9.0), 0.0]).angular_velocity(number(9.0)))?;
            let (rest, stiffness, damping) = (number(5.0), number(50.0), number(20.0));
            let spring = match is_rotary {
                true => ConstraintDef::damped_rotary_spring(rest, stiffness, damping),
                false => {
                    ConstraintDef::damped_spring(Vect::ZERO, Vect::ZERO, rest, stiffness, damping)
                }
            };
            let spring = spring.max_force(if has_limit { number(60.0) } else { f64::INFINITY });
            let [a, b] = [body, space.static_body()];
            let [a, b] = if random.bool() { [a, b] } else { [b, a] };
            springs.push((body, space.add_constraint(a, b, spring)?));
        }
        let mut tuned = space.clone();
        tuned.set_stepper(Stepper::Tuned);
        for _ in 0..20 {
            let before = space.clone();
            run(&mut space, 1);
            run(&mut tuned, 1);
            assert_eq!(bits(&space), bits(&tuned), "seed {seed}");
            assert_eq!(space.checksum(), tuned.checksum(), "seed {seed}");
            for &(body, spring) in &springs {
                let (old, new, limit) =
                    (&before[body], &space[body], space[spring].max_force() * DT);
                let turn = (new.angular_velocity() - old.angular_velocity()).abs();
                let given = 2.0 * new.velocity().dist(old.velocity()) + 3.0 * turn;
                assert!((space[spring].impulse() - given).abs() < 1e-9, "seed {seed}");
                assert!(given < limit + 1e-9, "seed {seed}");
                limited += usize::from(given > limit - 1e-9);
            }
        }
    }
    assert!(limited > 200);
    Ok(())
}

#[test]
fn a_spring_within_its_limit_moves_as_in_c() -> Result<(), Error> {
    let mut space = corrected();
    let body = space.add_body(BodyDef::dynamic(2.0, 3.0).position([9.0, 2.0]).angle(1.0))?;
    let linear = ConstraintDef::damped_spring([1.0, 0.0], Vect::ZERO, 3.0, 40.0, 2.0);
    for spring in [linear, ConstraintDef::damped_rotary_spring(0.0, 10.0, 5.0)] {
        space.add_constraint(body, space.static_body(), spring.max_force(1e6))?;
    }
    let mut plain = space.clone();
    plain.set_corrections(false);
    run(&mut space, 100);
    run(&mut plain, 100);
    assert_eq!(bits(&space), bits(&plain));
    Ok(())
}
