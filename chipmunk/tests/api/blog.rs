//! What the blog post says about steering a ball, claim by claim.

use chipmunk::{Bb, BodyDef, BodyId, ShapeDef, Space, Vect, vect};

const DT: f64 = 1.0 / 60.0;
const SPEED: f64 = 120.0;

/// The post's program, with the parts that it suggests changing.
struct Setup {
    start: Vect,
    moment: f64,
    shape: ShapeDef,
    wall_elasticity: f64,
    steered_inside: bool,
}

impl Default for Setup {
    fn default() -> Self {
        Self {
            start: vect(120.0, 120.0),
            moment: 200.0,
            shape: ShapeDef::circle(20.0).friction(1.0),
            wall_elasticity: 0.2,
            steered_inside: true,
        }
    }
}

impl Setup {
    /// The state is the sideways speed that the player asks for.
    fn build(self) -> (Space<f64>, BodyId) {
        let mut space = Space::with_state(0.0);
        space.set_gravity([0.0, 100.0]);
        let ball = space.add_body(BodyDef::dynamic(1.0, self.moment).position(self.start)).unwrap();
        space.add_shape(ball, self.shape.elasticity(1.0)).unwrap();
        for wall in [Bb::new(40.0, 400.0, 599.0, 479.0), Bb::new(300.0, 300.0, 340.0, 399.0)] {
            let wall = ShapeDef::rect(wall).elasticity(self.wall_elasticity).friction(1.0);
            space.add_shape(space.static_body(), wall).unwrap();
        }
        if self.steered_inside {
            let steering = space.set_velocity_func(ball, |body, gravity, _, dt, cx| {
                body.set_velocity(vect(cx.state, body.velocity().y) + gravity * dt);
            });
            steering.unwrap();
        }
        (space, ball)
    }

    /// How deep the ball is in the pillar after each step of pushing against it.
    fn depths_in_the_pillar(self) -> Vec<f64> {
        let inside = self.steered_inside;
        let (mut space, ball) = Self { start: vect(120.0, 380.0), ..self }.build();
        *space.state_mut() = SPEED;
        let step = |_| {
            if !inside {
                let body = &mut space[ball];
                body.set_velocity([SPEED, body.velocity().y]);
            }
            space.step(DT).unwrap();
            space[ball].position().x - 280.0
        };
        (0..300).map(step).collect()
    }

    /// The steps until a body placed 4 px past the pillar's corner has dropped by its radius.
    fn steps_on_the_corner(self) -> Option<usize> {
        let (mut space, ball) = Self { start: vect(296.0, 280.0), ..self }.build();
        (1..=3000).find(|_| {
            space.step(DT).unwrap();
            space[ball].position().y > 300.0
        })
    }

    fn steps_sunk_in_the_floor(self) -> usize {
        let (mut space, ball) = self.build();
        let sunk = |_: &usize| {
            space.step(DT).unwrap();
            space[ball].position().y - 380.0 > 0.2
        };
        (0..600).filter(sunk).count()
    }
}

#[test]
fn steering_from_outside_sinks_the_ball_into_the_pillar() {
    let depths = Setup { steered_inside: false, ..Setup::default() }.depths_in_the_pillar();
    let deepest = depths.into_iter().fold(0.0, f64::max);
    assert!((19.0..21.0).contains(&deepest), "{deepest}");
}

#[test]
fn steering_from_inside_leaves_it_at_the_collision_slop() {
    let depths = Setup::default().depths_in_the_pillar();
    assert!(depths.iter().all(|&depth| depth <= SPEED * DT + 1e-9), "one step's travel at most");
    assert!((depths[299] - 0.1).abs() < 1e-6, "{}", depths[299]);
}

#[test]
fn the_steered_ball_lingers_on_a_corner_about_ten_times_as_long() {
    let steered = Setup::default().steps_on_the_corner().unwrap();
    let free = Setup { steered_inside: false, ..Setup::default() }.steps_on_the_corner().unwrap();
    assert!((8 * free..=12 * free).contains(&steered), "{steered} against {free}");
}

#[test]
fn less_friction_alone_hardly_changes_the_lingering() {
    let usual = Setup::default().steps_on_the_corner().unwrap();
    let shape = ShapeDef::circle(20.0).friction(0.1);
    let slippery = Setup { shape, ..Setup::default() }.steps_on_the_corner().unwrap();
    assert!(usual.abs_diff(slippery) < usual / 10, "{slippery} against {usual}");
}

#[test]
fn an_infinite_moment_keeps_a_ball_or_a_box_on_the_corner() {
    for shape in [ShapeDef::circle(20.0), ShapeDef::centered_rect(40.0, 40.0)] {
        let setup = Setup { shape: shape.friction(1.0), moment: f64::INFINITY, ..Setup::default() };
        assert_eq!(setup.steps_on_the_corner(), None);
    }
}

#[test]
fn a_box_that_can_turn_lingers_about_as_long_as_the_ball() {
    let ball = Setup::default().steps_on_the_corner().unwrap();
    let shape = ShapeDef::centered_rect(40.0, 40.0).friction(1.0);
    let square = Setup { shape, ..Setup::default() }.steps_on_the_corner().unwrap();
    assert!(ball.abs_diff(square) < ball / 10, "{square} against {ball}");
}

#[test]
fn without_elasticity_the_ball_stays_sunk_after_landing() {
    let bouncy = Setup::default().steps_sunk_in_the_floor();
    let dead = Setup { wall_elasticity: 0.0, ..Setup::default() }.steps_sunk_in_the_floor();
    assert_eq!(bouncy, 3);
    assert!((25..=35).contains(&dead), "{dead}");
}

#[test]
fn speed_limits_are_offered_but_off_by_default() {
    let mut space = Space::new();
    let fast = BodyDef::dynamic(1.0, 1.0).velocity([0.0, 4096.0]).angular_velocity(-500.0);
    let ids =
        [fast, fast.speed_limit(64.0).spin_limit(2.0)].map(|def| space.add_body(def).unwrap());
    space.step(DT).unwrap();
    let speeds = ids.map(|id| (space[id].velocity().y, space[id].angular_velocity()));
    assert_eq!(speeds, [(4096.0, -500.0), (64.0, -2.0)]);
}

#[test]
fn the_inverse_mass_and_moment_are_within_reach() {
    let (space, ball) = Setup::default().build();
    assert_eq!((space[ball].inverse_mass(), space[ball].inverse_moment()), (1.0, 1.0 / 200.0));
}

#[test]
fn damping_is_the_spaces_to_the_power_dt_whatever_the_body_touches() {
    for height in [120.0, 380.05] {
        let (mut space, ball) = Setup { start: vect(120.0, height), ..Setup::default() }.build();
        space.set_damping(0.25);
        space.set_velocity_func(ball, |_, _, damping, _, cx| cx.state = damping).unwrap();
        space.step(0.5).unwrap();
        assert_eq!(*space.state(), 0.5);
    }
}

#[test]
fn a_velocity_function_reads_contacts_and_so_can_cling_to_a_wall() {
    let start = vect(270.0, 310.0);
    let (mut space, ball) = Setup { start, ..Setup::default() }.build();
    let clinging = space.set_velocity_func(ball, |body, gravity, _, dt, _| {
        let on_wall = body.contacts().any(|contact| contact.normal().x > 0.9);
        let fall = if on_wall { 0.0 } else { body.velocity().y + gravity.y * dt };
        body.set_velocity([SPEED, fall]);
    });
    clinging.unwrap();
    (0..300).for_each(|_| space.step(DT).unwrap());
    assert!(space[ball].position().near([280.0, 310.0].into(), 1.0), "{:?}", &space[ball]);
}
